kind: ProviderConfig
doc: The credentials, and optionally the endpoints, with which the operator reaches AWS and Google Cloud.
model: operator/clusterwright/clouds/provider_config.py
columns:
  READY: .status.conditions[?(@.type=="Ready")].status
  AWS-ACCOUNT: .status.aws.accountID
  GCP-PROJECT: .status.gcp.project

definitions:
  SecretKeyRef:
    .namespace: {type: Namespace, required: true, doc: The namespace of the Secret.}
    .name: {type: SecretName, required: true, doc: The name of the Secret.}
    .key: {required: true, minLength: 1, maxLength: 253, doc: The key in the Secret's data.}
  Endpoint:
    doc: An address that replaces the cloud's own, such as the sandbox's. The installation must allow its host, with `run --allow-endpoint` or the chart's `allowedEndpoints`.
    .url: {required: true, maxLength: 2048, pattern: '^https?://[^\s/@]+(/\S*)?$', doc: 'The base URL, with its scheme.'}
  Role:
    .roleARN: {type: Arn, required: true, doc: The role to assume.}
    .roleSessionName: {pattern: '^[\w+=,.@-]{2,64}$', doc: The session name that CloudTrail shows.}
  Credentials:
    doc: Where the credentials come from.
    default: {source: Default}
    rules:
      source Secret needs secretRef, and secretRef needs source Secret: (self.source == 'Secret') == has(self.secretRef)
    .source: {default: Default}

spec:
  doc: One block for each cloud that is used.
  rules:
    set aws, gcp or both: has(self.aws) || has(self.gcp)
  .aws:
    doc: Access to AWS.
    rules:
      an endpoint never gets the operator's own credentials, so it needs source Secret, or WebIdentity with tokenSecretRef: >-
        !has(self.endpoint) || has(self.credentials.secretRef) || has(self.credentials.webIdentity.tokenSecretRef)
    .credentials:
      type: Credentials
      class: AwsCredentials
      rules:
        source WebIdentity needs webIdentity, and webIdentity needs source WebIdentity: >-
          (self.source == 'WebIdentity') == has(self.webIdentity)
      .source:
        doc: '`Default` is the SDK''s own chain, which covers IRSA and Pod Identity.'
        enum: [Default, Secret, WebIdentity]
      .secretRef: {type: SecretKeyRef, doc: An AWS credentials file in INI form.}
      .profile: {default: default, minLength: 1, maxLength: 256, doc: The section of that file to read.}
      .webIdentity:
        doc: A role to assume with an OIDC token.
        type: Role
        class: WebIdentity
        .tokenSecretRef: {type: SecretKeyRef, doc: 'The token. Without it, the token of the operator''s own pod is used.'}
    .assumeRoleChain:
      doc: Roles to assume one after the other, starting from the credentials.
      type: Role[]
      class: AssumeRole
      maxItems: 16
      .externalID: {minLength: 2, maxLength: 1224, doc: The value that the role's trust policy asks for.}
    .endpoint: {type: Endpoint}
    .expectedAccountID: {pattern: '^[0-9]{12}$', doc: The account that the credentials must lead to. Any other is refused.}
    .region: {type: AwsRegion, doc: "Where STS is called: by default us-east-1 for credentials from a Secret, and otherwise the operator's `AWS_REGION`. Resources name their own region, in the same partition."}
  .gcp:
    doc: Access to Google Cloud.
    rules:
      an endpoint never gets the operator's own credentials, so it needs source Secret: >-
        !has(self.endpoint) || has(self.credentials.secretRef)
    .project: {type: GcpProject, doc: The project of resources that name none.}
    .credentials:
      type: Credentials
      class: GcpCredentials
      .source:
        doc: '`Default` is application default credentials, which cover Workload Identity and federation.'
        enum: [Default, Secret]
      .secretRef: {type: SecretKeyRef, doc: A service-account key in JSON form.}
    .impersonateServiceAccount:
      doc: A service account to act as, starting from the credentials.
      .name: {required: true, minLength: 1, maxLength: 256, doc: Its e-mail address.}
      .delegates: {type: 'string[]', maxItems: 16, doc: 'The service accounts in between, in order.'}
    .endpoint: {type: Endpoint}

status:
  type: Status
  .aws:
    doc: The AWS identity in use.
    .accountID: Its account.
    .arn: Its ARN.
  .gcp:
    doc: The Google identity in use.
    .principal: Its e-mail address, where the credentials tell it.
    .project: The default project.
