kind: AwsCluster
doc: A GKE on AWS cluster, managed through the GKE Multi-Cloud API. Google shuts this service down on 2027-03-17.
model: operator/clusterwright/kinds/aws_cluster/model.py

definitions:
  # The source says 64 bits, but the API's messages hold 32.
  Amount: {format: int32, minimum: 0, maximum: 2147483647}
  AwsId: {minLength: 1, maxLength: 128}
  Encryption:
    .kmsKeyArn: {type: Arn, doc: The KMS key.}
  Volume:
    rules:
      iops and throughput need volumeType GP3: >-
        !has(self.volumeType) || self.volumeType != 'GP2' || !(has(self.iops) || has(self.throughput))
    .sizeGib: {type: Amount, doc: The size in GiB.}
    .volumeType: The EBS volume type.
    .iops: {type: Amount, doc: 'I/O operations per second, for `GP3`.'}
    .throughput: {type: Amount, doc: 'MiB per second, for `GP3`.'}
    .kmsKeyArn: {type: Arn, doc: 'The KMS key. Without one, the region''s default EBS key is used.'}
  Switch:
    .enabled: {type: boolean, doc: Whether it is on.}

forProvider:
  .name: {type: GcpId, required: false, doc: The cluster's id. The default is the object's name.}
  .project: {type: GcpProject, required: false, doc: The Google Cloud project. The default is the ProviderConfig's.}
  .location: {type: GcpId, doc: 'The Google Cloud region that manages the cluster, such as `us-west1`.'}
  .awsRegion: {type: AwsRegion, doc: The AWS region in which it runs.}
  .description:
    doc: A note for people.
    maxLength: 255
    rules:
      at most 255 bytes are allowed: size(bytes(self)) <= 255
  .annotations: {type: Unmarked, maxProperties: 1024, doc: Annotations on the cluster. Those that others added are kept.}
  .ignoreErrorsOnDelete:
    type: boolean
    doc: Lets a deletion finish although Google cannot remove some AWS resources, which are then left behind.
  .fleet:
    doc: The fleet that the cluster joins.
    .project:
      doc: The number of the fleet's host project, bare or as `projects/NUMBER`. Google refuses a project id here.
      maxLength: 64
      pattern: ^(projects/)?[0-9]+$
      prefix: projects/
  .authorization:
    doc: Who gets the `cluster-admin` role.
    .adminUsers:
      doc: Google accounts.
      maxItems: 10
      .username: The account's e-mail address.
    .adminGroups:
      doc: Google groups.
      type: object[]
      maxItems: 10
      .group: {required: true, doc: The group's e-mail address.}
  .networking:
    doc: The cluster's network.
    .vpcId: {type: AwsId, doc: The VPC of the control plane and all node pools.}
    .podAddressCidrBlocks: {type: 'Cidr[]', minItems: 1, maxItems: 1, doc: The address range of pods.}
    .serviceAddressCidrBlocks: {type: 'Cidr[]', minItems: 1, maxItems: 1, doc: The address range of Services.}
    .perNodePoolSgRulesDisabled: Leaves the rules between node pools and control plane to your own security groups.
  .controlPlane:
    doc: The control plane's three replicas. Most changes here replace them one at a time.
    .version: A GKE version such as `1.30.3-gke.100`. An upgrade cannot skip a minor version.
    .instanceType: The EC2 instance type. Without one, Google picks by version.
    .iamInstanceProfile: The replicas' instance profile, by name or ARN.
    .subnetIds: {type: 'AwsId[]', set: true, minItems: 1, maxItems: 3, doc: 'The replicas'' subnets, each in a zone of its own.'}
    .securityGroupIds: {type: 'AwsId[]', doc: Security groups to attach beside those that Google makes.}
    # The ownership markers are annotations, so all 50 tags are the user's.
    .tags: {type: AwsTags, maxProperties: 50, doc: Tags for the control plane's AWS resources.}
    .rootVolume:
      doc: The system disk of each replica.
      type: Volume
      .kmsKeyArn: {pattern: '^(arn:|$)', doc: 'The KMS key. Without one, or with `""`, the region''s default EBS key is used.'}
    .mainVolume: {type: Volume, doc: The etcd disk of each replica.}
    .configEncryption: {type: Encryption, doc: Encryption of the replicas' configuration.}
    .databaseEncryption: {type: Encryption, doc: Encryption of Secrets in etcd.}
    .awsServicesAuthentication:
      doc: How Google gets into the AWS account.
      .roleArn: {type: Arn, doc: The role that Google's service agent assumes.}
      .roleSessionName: The session name that CloudTrail shows.
    .proxyConfig:
      doc: A proxy for outgoing HTTP and HTTPS.
      .secretArn: {type: Arn, doc: The Secrets Manager secret that holds the proxy's settings.}
      .secretVersion: Which version of that secret to use.
    .sshConfig:
      doc: SSH access to the replicas.
      .ec2KeyPair: An existing EC2 key pair, by name.
    .instancePlacement:
      doc: The hardware that the replicas run on.
      .tenancy: {enum: [TENANCY_UNSPECIFIED, DEFAULT, DEDICATED, HOST], doc: Whether it is shared with other AWS customers.}
  .binaryAuthorization:
    doc: Checks on images before they run.
    .evaluationMode:
      doc: Whether the project's Binary Authorization policy is enforced.
      enum: [EVALUATION_MODE_UNSPECIFIED, DISABLED, PROJECT_SINGLETON_POLICY_ENFORCE]
  .loggingConfig:
    doc: Delivery to Cloud Logging.
    .componentConfig:
      doc: Whose logs are sent.
      .enableComponents:
        doc: The sources of logs.
        type: string[]
        each: {enum: [COMPONENT_UNSPECIFIED, SYSTEM_COMPONENTS, WORKLOADS]}
  .monitoringConfig:
    doc: Collection of metrics.
    .managedPrometheusConfig: {type: Switch, doc: Google's managed Prometheus collectors.}
    # No update mask covers it.
    .cloudMonitoringConfig: {type: Switch, immutable: true, doc: 'System metrics in Cloud Monitoring. Google documents this for attached clusters only.'}

atProvider:
  .state: {type: Reported, doc: '`PROVISIONING`, `RUNNING`, `RECONCILING`, `STOPPING`, `ERROR` or `DEGRADED`.'}
  .reconciling: Whether Google is applying a change.
  .endpoint: The API server's host name, reachable from inside the VPC.
  .clusterCaCertificate: The cluster's certificate authority, in PEM form.
  .uid: Google's unique id of the cluster.
  .etag: Google's version token.
  .createTime: {type: Reported, doc: When the cluster was created.}
  .updateTime: {type: Reported, doc: When it last changed.}
  .errors:
    doc: What Google finds wrong with the cluster.
    type: object[]
    .message: Google's explanation.
  .fleet:
    .membership: The cluster's fleet membership, by its full name.
  .workloadIdentityConfig:
    doc: How the cluster's service accounts are known to Google Cloud.
    .identityProvider: The identity provider's id.
    .issuerUri: The OIDC issuer of their tokens.
    .workloadPool: The pool that they belong to.

notes:
  .administrators: {type: 'string[]', doc: Those in the spec whom the cluster has had. They can be restored without an approval.}
