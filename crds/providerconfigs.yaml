# Written by `make generate` from crds/schemas/. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: providerconfigs.clusterwright.io
  labels:
    app.kubernetes.io/part-of: clusterwright
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  group: clusterwright.io
  scope: Cluster
  names:
    kind: ProviderConfig
    listKind: ProviderConfigList
    singular: providerconfig
    plural: providerconfigs
    categories:
    - clusterwright
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: READY
      type: string
      jsonPath: .status.conditions[?(@.type=="Ready")].status
    - name: AWS-ACCOUNT
      type: string
      jsonPath: .status.aws.accountID
    - name: GCP-PROJECT
      type: string
      jsonPath: .status.gcp.project
    - name: AGE
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        description: The credentials, and optionally the endpoints, with which the operator reaches AWS and Google
          Cloud.
        type: object
        required:
        - spec
        x-kubernetes-preserve-unknown-fields: true
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            description: One block for each cloud that is used.
            type: object
            x-kubernetes-preserve-unknown-fields: true
            properties:
              aws:
                description: Access to AWS.
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties:
                  assumeRoleChain:
                    description: Roles to assume one after the other, starting from the credentials.
                    type: array
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      required:
                      - roleARN
                      properties:
                        externalID:
                          description: The value that the role's trust policy asks for.
                          type: string
                          maxLength: 1224
                          minLength: 2
                        roleARN:
                          description: The role to assume.
                          type: string
                          maxLength: 2048
                          pattern: '^arn:'
                        roleSessionName:
                          description: The session name that CloudTrail shows.
                          type: string
                          pattern: ^[\w+=,.@-]{2,64}$
                    maxItems: 16
                  credentials:
                    description: Where the credentials come from.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      profile:
                        description: The section of that file to read.
                        type: string
                        default: default
                        maxLength: 256
                        minLength: 1
                      secretRef:
                        description: An AWS credentials file in INI form.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        required:
                        - key
                        - name
                        - namespace
                        properties:
                          key:
                            description: The key in the Secret's data.
                            type: string
                            maxLength: 253
                            minLength: 1
                          name:
                            description: The name of the Secret.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          namespace:
                            description: The namespace of the Secret.
                            type: string
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      source:
                        description: '`Default` is the SDK''s own chain, which covers IRSA and Pod Identity.'
                        type: string
                        default: Default
                        enum:
                        - Default
                        - Secret
                        - WebIdentity
                      webIdentity:
                        description: A role to assume with an OIDC token.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        required:
                        - roleARN
                        properties:
                          roleARN:
                            description: The role to assume.
                            type: string
                            maxLength: 2048
                            pattern: '^arn:'
                          roleSessionName:
                            description: The session name that CloudTrail shows.
                            type: string
                            pattern: ^[\w+=,.@-]{2,64}$
                          tokenSecretRef:
                            description: The token. Without it, the token of the operator's own pod is used.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            required:
                            - key
                            - name
                            - namespace
                            properties:
                              key:
                                description: The key in the Secret's data.
                                type: string
                                maxLength: 253
                                minLength: 1
                              name:
                                description: The name of the Secret.
                                type: string
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                              namespace:
                                description: The namespace of the Secret.
                                type: string
                                maxLength: 63
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    default:
                      source: Default
                    x-kubernetes-validations:
                    - rule: (self.source == 'Secret') == has(self.secretRef)
                      message: source Secret needs secretRef, and secretRef needs source Secret
                    - rule: (self.source == 'WebIdentity') == has(self.webIdentity)
                      message: source WebIdentity needs webIdentity, and webIdentity needs source WebIdentity
                  endpoint:
                    description: An address that replaces the cloud's own, such as the sandbox's. The installation
                      must allow its host, with `run --allow-endpoint` or the chart's `allowedEndpoints`.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    required:
                    - url
                    properties:
                      url:
                        description: The base URL, with its scheme.
                        type: string
                        maxLength: 2048
                        pattern: ^https?://[^\s/@]+(/\S*)?$
                  expectedAccountID:
                    description: The account that the credentials must lead to. Any other is refused.
                    type: string
                    pattern: ^[0-9]{12}$
                  region:
                    description: 'Where STS is called: by default us-east-1 for credentials from a Secret, and otherwise
                      the operator''s `AWS_REGION`. Resources name their own region, in the same partition.'
                    type: string
                    maxLength: 32
                    pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                x-kubernetes-map-type: atomic
                x-kubernetes-validations:
                - rule: '!has(self.endpoint) || (has(self.credentials) && has(self.credentials.secretRef)) || (has(self.credentials)
                    && has(self.credentials.webIdentity) && has(self.credentials.webIdentity.tokenSecretRef))'
                  message: an endpoint never gets the operator's own credentials, so it needs source Secret, or
                    WebIdentity with tokenSecretRef
              gcp:
                description: Access to Google Cloud.
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties:
                  credentials:
                    description: Where the credentials come from.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      secretRef:
                        description: A service-account key in JSON form.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        required:
                        - key
                        - name
                        - namespace
                        properties:
                          key:
                            description: The key in the Secret's data.
                            type: string
                            maxLength: 253
                            minLength: 1
                          name:
                            description: The name of the Secret.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          namespace:
                            description: The namespace of the Secret.
                            type: string
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      source:
                        description: '`Default` is application default credentials, which cover Workload Identity
                          and federation.'
                        type: string
                        default: Default
                        enum:
                        - Default
                        - Secret
                    default:
                      source: Default
                    x-kubernetes-validations:
                    - rule: (self.source == 'Secret') == has(self.secretRef)
                      message: source Secret needs secretRef, and secretRef needs source Secret
                  endpoint:
                    description: An address that replaces the cloud's own, such as the sandbox's. The installation
                      must allow its host, with `run --allow-endpoint` or the chart's `allowedEndpoints`.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    required:
                    - url
                    properties:
                      url:
                        description: The base URL, with its scheme.
                        type: string
                        maxLength: 2048
                        pattern: ^https?://[^\s/@]+(/\S*)?$
                  impersonateServiceAccount:
                    description: A service account to act as, starting from the credentials.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    required:
                    - name
                    properties:
                      delegates:
                        description: The service accounts in between, in order.
                        type: array
                        items:
                          type: string
                        maxItems: 16
                      name:
                        description: Its e-mail address.
                        type: string
                        maxLength: 256
                        minLength: 1
                  project:
                    description: The project of resources that name none.
                    type: string
                    maxLength: 128
                    pattern: ^[a-z0-9][-a-z0-9.:]*$
                x-kubernetes-map-type: atomic
                x-kubernetes-validations:
                - rule: '!has(self.endpoint) || (has(self.credentials) && has(self.credentials.secretRef))'
                  message: an endpoint never gets the operator's own credentials, so it needs source Secret
            x-kubernetes-validations:
            - rule: has(self.aws) || has(self.gcp)
              message: set aws, gcp or both
          status:
            description: What the operator last saw. Only the operator writes it.
            type: object
            properties:
              aws:
                description: The AWS identity in use.
                type: object
                properties:
                  accountID:
                    description: Its account.
                    type: string
                  arn:
                    description: Its ARN.
                    type: string
              conditions:
                description: The object's health.
                type: array
                items:
                  type: object
                  required:
                  - lastTransitionTime
                  - reason
                  - status
                  - type
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                      format: date-time
                    message:
                      description: The cause and its remedy, for people.
                      type: string
                    observedGeneration:
                      description: The generation that this condition describes.
                      type: integer
                      format: int64
                    reason:
                      description: The cause, as one word for programs.
                      type: string
                    status:
                      description: '`True`, `False` or `Unknown`.'
                      type: string
                    type:
                      description: '`Ready`, `Synced`, `Stale`, `Reconciling` or `Stalled`.'
                      type: string
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - type
              gcp:
                description: The Google identity in use.
                type: object
                properties:
                  principal:
                    description: Its e-mail address, where the credentials tell it.
                    type: string
                  project:
                    description: The default project.
                    type: string
              observedGeneration:
                description: The generation that this status describes.
                type: integer
                default: -1
                format: int64
            default:
              observedGeneration: -1
