# Written by `make generate` from crds/schemas/. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: awsclusters.clusterwright.io
  labels:
    app.kubernetes.io/part-of: clusterwright
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  group: clusterwright.io
  scope: Cluster
  names:
    kind: AwsCluster
    listKind: AwsClusterList
    singular: awscluster
    plural: awsclusters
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
    - name: SYNCED
      type: string
      jsonPath: .status.conditions[?(@.type=="Synced")].status
    - name: STATE
      type: string
      jsonPath: .status.atProvider.state
    - name: EXTERNAL-NAME
      type: string
      jsonPath: .status.externalName
    - name: AGE
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        description: A GKE on AWS cluster, managed through the GKE Multi-Cloud API. Google shuts this service down
          on 2027-03-17.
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
            description: The wanted resource, and how it is managed.
            type: object
            x-kubernetes-preserve-unknown-fields: true
            required:
            - forProvider
            properties:
              deletionPolicy:
                description: What deleting this object does to the cloud resource. `Orphan` always keeps it.
                type: string
                default: Delete
                enum:
                - Orphan
                - Delete
              deletionProtection:
                description: While true, a deletion of this object that would destroy its cloud resource is refused,
                  and a resource that has vanished is not created again unasked.
                type: boolean
                default: true
              forProvider:
                description: The settings of the cloud resource. A field that was never set is left as the cloud
                  has it.
                type: object
                x-kubernetes-preserve-unknown-fields: true
                required:
                - authorization
                - awsRegion
                - controlPlane
                - fleet
                - location
                - networking
                properties:
                  annotations:
                    description: Annotations on the cluster. Those that others added are kept.
                    type: object
                    additionalProperties:
                      type: string
                    nullable: true
                    maxProperties: 1024
                    x-kubernetes-validations:
                    - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                      message: 'keys that start with clusterwright- or aws: are reserved'
                  authorization:
                    description: Who gets the `cluster-admin` role.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    required:
                    - adminUsers
                    properties:
                      adminGroups:
                        description: Google groups.
                        type: array
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          required:
                          - group
                          properties:
                            group:
                              description: The group's e-mail address.
                              type: string
                        maxItems: 10
                      adminUsers:
                        description: Google accounts.
                        type: array
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          required:
                          - username
                          properties:
                            username:
                              description: The account's e-mail address.
                              type: string
                        maxItems: 10
                  awsRegion:
                    description: The AWS region in which it runs.
                    type: string
                    maxLength: 32
                    pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                  binaryAuthorization:
                    description: Checks on images before they run.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      evaluationMode:
                        description: Whether the project's Binary Authorization policy is enforced.
                        type: string
                        enum:
                        - EVALUATION_MODE_UNSPECIFIED
                        - DISABLED
                        - PROJECT_SINGLETON_POLICY_ENFORCE
                    nullable: true
                  controlPlane:
                    description: The control plane's three replicas. Most changes here replace them one at a time.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    required:
                    - awsServicesAuthentication
                    - configEncryption
                    - databaseEncryption
                    - iamInstanceProfile
                    - subnetIds
                    - version
                    properties:
                      awsServicesAuthentication:
                        description: How Google gets into the AWS account.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        required:
                        - roleArn
                        properties:
                          roleArn:
                            description: The role that Google's service agent assumes.
                            type: string
                            maxLength: 2048
                            pattern: '^arn:'
                          roleSessionName:
                            description: The session name that CloudTrail shows.
                            type: string
                      configEncryption:
                        description: Encryption of the replicas' configuration.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        required:
                        - kmsKeyArn
                        properties:
                          kmsKeyArn:
                            description: The KMS key.
                            type: string
                            maxLength: 2048
                            pattern: '^arn:'
                      databaseEncryption:
                        description: Encryption of Secrets in etcd.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        required:
                        - kmsKeyArn
                        properties:
                          kmsKeyArn:
                            description: The KMS key.
                            type: string
                            maxLength: 2048
                            pattern: '^arn:'
                      iamInstanceProfile:
                        description: The replicas' instance profile, by name or ARN.
                        type: string
                      instancePlacement:
                        description: The hardware that the replicas run on.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          tenancy:
                            description: Whether it is shared with other AWS customers.
                            type: string
                            enum:
                            - TENANCY_UNSPECIFIED
                            - DEFAULT
                            - DEDICATED
                            - HOST
                        nullable: true
                      instanceType:
                        description: The EC2 instance type. Without one, Google picks by version.
                        type: string
                      mainVolume:
                        description: The etcd disk of each replica.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          iops:
                            description: I/O operations per second, for `GP3`.
                            type: integer
                            format: int32
                            maximum: 2147483647
                            minimum: 0
                          kmsKeyArn:
                            description: The KMS key. Without one, the region's default EBS key is used.
                            type: string
                            maxLength: 2048
                            pattern: '^arn:'
                          sizeGib:
                            description: The size in GiB.
                            type: integer
                            format: int32
                            maximum: 2147483647
                            minimum: 0
                          throughput:
                            description: MiB per second, for `GP3`.
                            type: integer
                            format: int32
                            maximum: 2147483647
                            minimum: 0
                          volumeType:
                            description: The EBS volume type.
                            type: string
                            enum:
                            - VOLUME_TYPE_UNSPECIFIED
                            - GP2
                            - GP3
                        nullable: true
                        x-kubernetes-validations:
                        - rule: '!has(self.volumeType) || self.volumeType != ''GP2'' || !(has(self.iops) || has(self.throughput))'
                          message: iops and throughput need volumeType GP3
                      proxyConfig:
                        description: A proxy for outgoing HTTP and HTTPS.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        required:
                        - secretArn
                        - secretVersion
                        properties:
                          secretArn:
                            description: The Secrets Manager secret that holds the proxy's settings.
                            type: string
                            maxLength: 2048
                            pattern: '^arn:'
                          secretVersion:
                            description: Which version of that secret to use.
                            type: string
                      rootVolume:
                        description: The system disk of each replica.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          iops:
                            description: I/O operations per second, for `GP3`.
                            type: integer
                            format: int32
                            maximum: 2147483647
                            minimum: 0
                          kmsKeyArn:
                            description: The KMS key. Without one, or with `""`, the region's default EBS key is
                              used.
                            type: string
                            maxLength: 2048
                            pattern: ^(arn:|$)
                          sizeGib:
                            description: The size in GiB.
                            type: integer
                            format: int32
                            maximum: 2147483647
                            minimum: 0
                          throughput:
                            description: MiB per second, for `GP3`.
                            type: integer
                            format: int32
                            maximum: 2147483647
                            minimum: 0
                          volumeType:
                            description: The EBS volume type.
                            type: string
                            enum:
                            - VOLUME_TYPE_UNSPECIFIED
                            - GP2
                            - GP3
                        nullable: true
                        x-kubernetes-validations:
                        - rule: '!has(self.volumeType) || self.volumeType != ''GP2'' || !(has(self.iops) || has(self.throughput))'
                          message: iops and throughput need volumeType GP3
                      securityGroupIds:
                        description: Security groups to attach beside those that Google makes.
                        type: array
                        items:
                          type: string
                          maxLength: 128
                          minLength: 1
                      sshConfig:
                        description: SSH access to the replicas.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        required:
                        - ec2KeyPair
                        properties:
                          ec2KeyPair:
                            description: An existing EC2 key pair, by name.
                            type: string
                      subnetIds:
                        description: The replicas' subnets, each in a zone of its own.
                        type: array
                        items:
                          type: string
                          maxLength: 128
                          minLength: 1
                        maxItems: 3
                        minItems: 1
                      tags:
                        description: Tags for the control plane's AWS resources.
                        type: object
                        additionalProperties:
                          type: string
                          maxLength: 256
                        nullable: true
                        maxProperties: 50
                        x-kubernetes-validations:
                        - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                          message: 'keys that start with clusterwright- or aws: are reserved'
                        - rule: self.all(key, size(key) >= 1 && size(key) <= 128)
                          message: a tag key has 1 to 128 characters
                      version:
                        description: A GKE version such as `1.30.3-gke.100`. An upgrade cannot skip a minor version.
                        type: string
                  description:
                    description: A note for people.
                    type: string
                    maxLength: 255
                    x-kubernetes-validations:
                    - rule: size(bytes(self)) <= 255
                      message: at most 255 bytes are allowed
                  fleet:
                    description: The fleet that the cluster joins.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    required:
                    - project
                    properties:
                      project:
                        description: The number of the fleet's host project, bare or as `projects/NUMBER`. Google
                          refuses a project id here.
                        type: string
                        maxLength: 64
                        pattern: ^(projects/)?[0-9]+$
                  ignoreErrorsOnDelete:
                    description: Lets a deletion finish although Google cannot remove some AWS resources, which
                      are then left behind.
                    type: boolean
                  location:
                    description: The Google Cloud region that manages the cluster, such as `us-west1`.
                    type: string
                    maxLength: 63
                    pattern: ^[a-z][-a-z0-9]*$
                  loggingConfig:
                    description: Delivery to Cloud Logging.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      componentConfig:
                        description: Whose logs are sent.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          enableComponents:
                            description: The sources of logs.
                            type: array
                            items:
                              type: string
                              enum:
                              - COMPONENT_UNSPECIFIED
                              - SYSTEM_COMPONENTS
                              - WORKLOADS
                        nullable: true
                    nullable: true
                  monitoringConfig:
                    description: Collection of metrics.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      cloudMonitoringConfig:
                        description: System metrics in Cloud Monitoring. Google documents this for attached clusters
                          only.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          enabled:
                            description: Whether it is on.
                            type: boolean
                        nullable: true
                      managedPrometheusConfig:
                        description: Google's managed Prometheus collectors.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          enabled:
                            description: Whether it is on.
                            type: boolean
                        nullable: true
                    nullable: true
                  name:
                    description: The cluster's id. The default is the object's name.
                    type: string
                    maxLength: 63
                    pattern: ^[a-z][-a-z0-9]*$
                  networking:
                    description: The cluster's network.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    required:
                    - podAddressCidrBlocks
                    - serviceAddressCidrBlocks
                    - vpcId
                    properties:
                      perNodePoolSgRulesDisabled:
                        description: Leaves the rules between node pools and control plane to your own security
                          groups.
                        type: boolean
                      podAddressCidrBlocks:
                        description: The address range of pods.
                        type: array
                        items:
                          type: string
                          maxLength: 18
                          pattern: ^((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])/(3[0-2]|[12]?[0-9])$
                        maxItems: 1
                        minItems: 1
                      serviceAddressCidrBlocks:
                        description: The address range of Services.
                        type: array
                        items:
                          type: string
                          maxLength: 18
                          pattern: ^((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])/(3[0-2]|[12]?[0-9])$
                        maxItems: 1
                        minItems: 1
                      vpcId:
                        description: The VPC of the control plane and all node pools.
                        type: string
                        maxLength: 128
                        minLength: 1
                  project:
                    description: The Google Cloud project. The default is the ProviderConfig's.
                    type: string
                    maxLength: 128
                    pattern: ^[a-z0-9][-a-z0-9.:]*$
              managementPolicies:
                description: What the operator may do. `*` allows all but late initialisation, and an empty list
                  pauses the object.
                type: array
                items:
                  type: string
                  enum:
                  - Observe
                  - Create
                  - Update
                  - Delete
                  - LateInitialize
                  - '*'
                default:
                - '*'
                maxItems: 16
                x-kubernetes-validations:
                - rule: '!(''*'' in self) || self.all(policy, policy == ''*'')'
                  message: '''*'' cannot be combined with other policies'
                - rule: size(self) == 0 || '*' in self || 'Observe' in self
                  message: every other policy needs Observe beside it
                - rule: '!(''Delete'' in self && ''LateInitialize'' in self) || ''Create'' in self || ''Update''
                    in self'
                  message: Observe, Delete and LateInitialize is not a supported set, so add Create or Update, or
                    drop LateInitialize
              providerConfigRef:
                description: The ProviderConfig that holds the credentials.
                type: object
                x-kubernetes-preserve-unknown-fields: true
                required:
                - name
                properties:
                  name:
                    description: The name of the ProviderConfig.
                    type: string
                    maxLength: 253
                    minLength: 1
                  policy:
                    description: Accepted for Crossplane's manifests. The ProviderConfig is always needed and always
                      read anew.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      resolution:
                        description: With `Optional`, a missing target leaves the value unset instead of blocking.
                        type: string
                        default: Required
                        enum:
                        - Required
                        - Optional
                      resolve:
                        description: With `Always`, the target is looked up on every pass, even when a value is
                          known.
                        type: string
                        enum:
                        - Always
                        - IfNotPresent
                    x-kubernetes-map-type: atomic
                default:
                  name: default
              publishConnectionDetailsTo:
                description: A Secret in the operator's namespace to keep filled with the connection details.
                type: object
                x-kubernetes-preserve-unknown-fields: true
                required:
                - name
                properties:
                  configRef:
                    description: The secret store.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    required:
                    - name
                    properties:
                      name:
                        description: The name of the store.
                        type: string
                        maxLength: 253
                        minLength: 1
                        x-kubernetes-validations:
                        - rule: self == 'default'
                          message: the only store is default, a Kubernetes Secret in the operator's namespace
                      policy:
                        description: Accepted for Crossplane's manifests. The one store always exists.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          resolution:
                            description: With `Optional`, a missing target leaves the value unset instead of blocking.
                            type: string
                            default: Required
                            enum:
                            - Required
                            - Optional
                          resolve:
                            description: With `Always`, the target is looked up on every pass, even when a value
                              is known.
                            type: string
                            enum:
                            - Always
                            - IfNotPresent
                        x-kubernetes-map-type: atomic
                    default:
                      name: default
                  metadata:
                    description: What the Secret carries beside its data.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      annotations:
                        description: Annotations for the Secret.
                        type: object
                        additionalProperties:
                          type: string
                        nullable: true
                        maxProperties: 256
                        x-kubernetes-validations:
                        - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                          message: 'keys that start with clusterwright- or aws: are reserved'
                      labels:
                        description: Labels for the Secret.
                        type: object
                        additionalProperties:
                          type: string
                        nullable: true
                        maxProperties: 256
                        x-kubernetes-validations:
                        - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                          message: 'keys that start with clusterwright- or aws: are reserved'
                      type:
                        description: The type of the Secret.
                        type: string
                        maxLength: 253
                        x-kubernetes-validations:
                        - rule: self != 'kubernetes.io/service-account-token'
                          message: the type kubernetes.io/service-account-token is refused, as Kubernetes would
                            add a token to the Secret
                    nullable: true
                  name:
                    description: The name of the Secret.
                    type: string
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
              writeConnectionSecretToRef:
                description: A Secret to keep filled with the connection details.
                type: object
                x-kubernetes-preserve-unknown-fields: true
                required:
                - name
                - namespace
                properties:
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
          status:
            description: What the operator last saw. Only the operator writes it.
            type: object
            properties:
              approvals:
                description: The approval tokens that have been used, each with its part while its change is under
                  way.
                type: object
                additionalProperties:
                  type: string
              atProvider:
                description: What the cloud reports.
                type: object
                properties:
                  awsRegion:
                    description: The live value of `spec.forProvider.awsRegion`.
                    type: string
                  clusterCaCertificate:
                    description: The cluster's certificate authority, in PEM form.
                    type: string
                  controlPlane:
                    description: What the cloud reports.
                    type: object
                    properties:
                      databaseEncryption:
                        description: What the cloud reports.
                        type: object
                        properties:
                          kmsKeyArn:
                            description: The live value of `spec.forProvider.controlPlane.databaseEncryption.kmsKeyArn`.
                            type: string
                      mainVolume:
                        description: What the cloud reports.
                        type: object
                        properties:
                          iops:
                            description: The live value of `spec.forProvider.controlPlane.mainVolume.iops`.
                            type: integer
                          kmsKeyArn:
                            description: The live value of `spec.forProvider.controlPlane.mainVolume.kmsKeyArn`.
                            type: string
                          sizeGib:
                            description: The live value of `spec.forProvider.controlPlane.mainVolume.sizeGib`.
                            type: integer
                          throughput:
                            description: The live value of `spec.forProvider.controlPlane.mainVolume.throughput`.
                            type: integer
                          volumeType:
                            description: The live value of `spec.forProvider.controlPlane.mainVolume.volumeType`.
                            type: string
                      subnetIds:
                        description: The live value of `spec.forProvider.controlPlane.subnetIds`.
                        type: array
                        items:
                          type: string
                        maxItems: 1024
                  createTime:
                    description: When the cluster was created.
                    type: string
                  endpoint:
                    description: The API server's host name, reachable from inside the VPC.
                    type: string
                  errors:
                    description: What Google finds wrong with the cluster.
                    type: array
                    items:
                      type: object
                      properties:
                        message:
                          description: Google's explanation.
                          type: string
                  etag:
                    description: Google's version token.
                    type: string
                  fleet:
                    description: What the cloud reports.
                    type: object
                    properties:
                      membership:
                        description: The cluster's fleet membership, by its full name.
                        type: string
                      project:
                        description: The live value of `spec.forProvider.fleet.project`.
                        type: string
                  location:
                    description: The live value of `spec.forProvider.location`.
                    type: string
                  monitoringConfig:
                    description: What the cloud reports.
                    type: object
                    properties:
                      cloudMonitoringConfig:
                        description: What the cloud reports.
                        type: object
                        properties:
                          enabled:
                            description: The live value of `spec.forProvider.monitoringConfig.cloudMonitoringConfig.enabled`.
                            type: boolean
                  name:
                    description: The live value of `spec.forProvider.name`.
                    type: string
                  networking:
                    description: What the cloud reports.
                    type: object
                    properties:
                      podAddressCidrBlocks:
                        description: The live value of `spec.forProvider.networking.podAddressCidrBlocks`.
                        type: array
                        items:
                          type: string
                        maxItems: 1024
                      serviceAddressCidrBlocks:
                        description: The live value of `spec.forProvider.networking.serviceAddressCidrBlocks`.
                        type: array
                        items:
                          type: string
                        maxItems: 1024
                      vpcId:
                        description: The live value of `spec.forProvider.networking.vpcId`.
                        type: string
                  project:
                    description: The live value of `spec.forProvider.project`.
                    type: string
                  reconciling:
                    description: Whether Google is applying a change.
                    type: boolean
                  state:
                    description: '`PROVISIONING`, `RUNNING`, `RECONCILING`, `STOPPING`, `ERROR` or `DEGRADED`.'
                    type: string
                  uid:
                    description: Google's unique id of the cluster.
                    type: string
                  updateTime:
                    description: When it last changed.
                    type: string
                  workloadIdentityConfig:
                    description: How the cluster's service accounts are known to Google Cloud.
                    type: object
                    properties:
                      identityProvider:
                        description: The identity provider's id.
                        type: string
                      issuerUri:
                        description: The OIDC issuer of their tokens.
                        type: string
                      workloadPool:
                        description: The pool that they belong to.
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
              externalName:
                description: The cloud's identifier of the resource, once it exists.
                type: string
              guarded:
                description: The last values of fields whose removal would widen access, by field.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              lastHandledReconcileAt:
                description: The last value of the annotation `crossplane.io/reconcile-requested-at` that was acted
                  on.
                type: string
              location:
                description: Where the resource was found. It is never sought in another account or project.
                type: string
              observedGeneration:
                description: The generation that this status describes.
                type: integer
                default: -1
                format: int64
              ownsNothing:
                description: True while a protected object has nothing in the cloud to destroy, so that it may be
                  deleted.
                type: boolean
              parts:
                description: The cloud resources behind this object, by the key of each part.
                type: object
                additionalProperties:
                  type: object
                  properties:
                    addedIn:
                      description: The generation that added the part, until it has matched its spec.
                      type: integer
                      format: int64
                    address:
                      description: What finds it once it has left the spec.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    applied:
                      description: The fields that the spec has set. One that leaves the spec is undone.
                      type: array
                      items:
                        type: string
                    createdAt:
                      description: When its create call was sent, in seconds since the epoch.
                      type: integer
                      format: int64
                    creation:
                      description: '`Pending`, `Accepted`, `Failed` or `Replacing`, until a part that is being created
                        matches its spec.'
                      type: string
                    id:
                      description: The cloud's identifier of the part.
                      type: string
                    inputs:
                      description: A digest of what it follows outside the spec, which tells a new value from drift.
                      type: string
                    leftIn:
                      description: The generation that the part was first missing from.
                      type: integer
                      format: int64
                    message:
                      description: What the cloud says of its health.
                      type: string
                    needs:
                      description: The keys of the parts that it is built on. They are deleted after it.
                      type: array
                      items:
                        type: string
                    newborn:
                      description: Version 0.1.0 wrote this in place of `creation`.
                      type: boolean
                    notes:
                      description: What the cloud cannot tell of the part.
                      type: object
                      properties:
                        administrators:
                          description: Those in the spec whom the cluster has had. They can be restored without
                            an approval.
                          type: array
                          items:
                            type: string
                    operation:
                      description: The long-running operation that the last write began.
                      type: object
                      properties:
                        generation:
                          description: The generation that it was begun for.
                          type: integer
                          format: int64
                        id:
                          description: The cloud's identifier of the operation.
                          type: string
                        name:
                          description: The call that began it.
                          type: string
                        notes:
                          description: The part's notes once it has succeeded.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        step:
                          description: A digest of the change that it makes.
                          type: string
                    problem:
                      description: What keeps it from its spec.
                      type: string
                    settlesAt:
                      description: Until when reads may lack the result of an earlier edit, in seconds since the
                        epoch.
                      type: integer
                      format: int64
                    startedAt:
                      description: When a clean-up began during a deletion, in seconds since the epoch.
                      type: integer
                      format: int64
                    state:
                      description: Its state, in the cloud's own word.
                      type: string
                    token:
                      description: The idempotency token of a create call that has had no answer.
                      type: string
                    type:
                      description: The type of cloud resource.
                      type: string
                    waitsFor:
                      description: What it waits for.
                      type: string
              plan:
                description: The changes that are still needed to match the spec, in the order in which they will
                  be made.
                type: array
                items:
                  type: object
                  properties:
                    action:
                      description: What is done to it.
                      type: string
                    field:
                      description: The field that differs.
                      type: string
                    impact:
                      description: 'The worst that the change can do: `in-place`, `disruptive` or `destructive`.
                        It is `refused` for one that cannot be made.'
                      type: string
                    irreversible:
                      description: Whether a later edit could not take the change back.
                      type: boolean
                    live:
                      description: Its value in the cloud.
                      type: string
                    note:
                      description: Why the change waits or is refused, or what it loses.
                      type: string
                    part:
                      description: The part of the resource that changes.
                      type: string
                    wanted:
                      description: Its value in the spec.
                      type: string
                    widensAccess:
                      description: Whether the change lets more clients in, or lets them do more.
                      type: boolean
              references:
                description: The values that references and selectors resolved to.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              refusedGeneration:
                description: A generation that an earlier release refused. Its disruptive steps wait for approval.
                type: integer
              remedies:
                description: Edits that would end the problems that stall the object, in their order. Making one
                  is a person's decision.
                type: array
                items:
                  type: object
                  required:
                  - purpose
                  - reason
                  properties:
                    annotations:
                      description: The annotations to set.
                      type: object
                      additionalProperties:
                        type: string
                    labels:
                      description: The labels to set.
                      type: object
                      additionalProperties:
                        type: string
                    purpose:
                      description: What the edit brings about, as one word for programs, such as `Adopt` or `TakeOver`.
                      type: string
                    reason:
                      description: The reason of the problem, as in the `Stalled` condition.
                      type: string
                    removeAnnotations:
                      description: The annotations to remove, if they are set.
                      type: array
                      items:
                        type: string
                    spec:
                      description: The fields of `spec` to set, as a merge patch.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    target:
                      description: The object to edit, if it is not this one.
                      type: object
                      required:
                      - kind
                      - name
                      properties:
                        kind:
                          description: Its kind.
                          type: string
                        name:
                          description: Its name.
                          type: string
                        namespace:
                          description: Its namespace, if it has one.
                          type: string
              secrets:
                description: The connection Secrets that were written.
                type: array
                items:
                  type: object
                  properties:
                    name:
                      description: The name of the Secret.
                      type: string
                    namespace:
                      description: The namespace of the Secret.
                      type: string
            default:
              observedGeneration: -1
        x-kubernetes-validations:
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.awsRegion)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) &&
            has(oldSelf.spec.forProvider.awsRegion)) && self.spec.forProvider.awsRegion == oldSelf.spec.forProvider.awsRegion)
            || ((has(oldSelf.status) && has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.awsRegion))
            && self.spec.forProvider.awsRegion == oldSelf.status.atProvider.awsRegion)'
          message: 'awsRegion cannot change once the resource exists: restore the earlier value, or the live one
            in status.atProvider.awsRegion'
          fieldPath: .spec.forProvider.awsRegion
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.controlPlane) && has(self.spec.forProvider.controlPlane.databaseEncryption)
            && has(self.spec.forProvider.controlPlane.databaseEncryption.kmsKeyArn)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider)
            && has(oldSelf.spec.forProvider.controlPlane) && has(oldSelf.spec.forProvider.controlPlane.databaseEncryption)
            && has(oldSelf.spec.forProvider.controlPlane.databaseEncryption.kmsKeyArn)) && self.spec.forProvider.controlPlane.databaseEncryption.kmsKeyArn
            == oldSelf.spec.forProvider.controlPlane.databaseEncryption.kmsKeyArn) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.controlPlane) && has(oldSelf.status.atProvider.controlPlane.databaseEncryption)
            && has(oldSelf.status.atProvider.controlPlane.databaseEncryption.kmsKeyArn)) && self.spec.forProvider.controlPlane.databaseEncryption.kmsKeyArn
            == oldSelf.status.atProvider.controlPlane.databaseEncryption.kmsKeyArn)'
          message: 'controlPlane.databaseEncryption.kmsKeyArn cannot change once the resource exists: restore the
            earlier value, or the live one in status.atProvider.controlPlane.databaseEncryption.kmsKeyArn'
          fieldPath: .spec.forProvider.controlPlane.databaseEncryption.kmsKeyArn
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.controlPlane) && has(self.spec.forProvider.controlPlane.mainVolume) &&
            has(self.spec.forProvider.controlPlane.mainVolume.iops)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider)
            && has(oldSelf.spec.forProvider.controlPlane) && has(oldSelf.spec.forProvider.controlPlane.mainVolume)
            && has(oldSelf.spec.forProvider.controlPlane.mainVolume.iops)) && self.spec.forProvider.controlPlane.mainVolume.iops
            == oldSelf.spec.forProvider.controlPlane.mainVolume.iops) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.controlPlane) && has(oldSelf.status.atProvider.controlPlane.mainVolume)
            && has(oldSelf.status.atProvider.controlPlane.mainVolume.iops)) && self.spec.forProvider.controlPlane.mainVolume.iops
            == oldSelf.status.atProvider.controlPlane.mainVolume.iops)'
          message: 'controlPlane.mainVolume.iops cannot change once the resource exists: restore the earlier value,
            or the live one in status.atProvider.controlPlane.mainVolume.iops'
          fieldPath: .spec.forProvider.controlPlane.mainVolume.iops
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.controlPlane) && has(self.spec.forProvider.controlPlane.mainVolume) &&
            has(self.spec.forProvider.controlPlane.mainVolume.kmsKeyArn)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider)
            && has(oldSelf.spec.forProvider.controlPlane) && has(oldSelf.spec.forProvider.controlPlane.mainVolume)
            && has(oldSelf.spec.forProvider.controlPlane.mainVolume.kmsKeyArn)) && self.spec.forProvider.controlPlane.mainVolume.kmsKeyArn
            == oldSelf.spec.forProvider.controlPlane.mainVolume.kmsKeyArn) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.controlPlane) && has(oldSelf.status.atProvider.controlPlane.mainVolume)
            && has(oldSelf.status.atProvider.controlPlane.mainVolume.kmsKeyArn)) && self.spec.forProvider.controlPlane.mainVolume.kmsKeyArn
            == oldSelf.status.atProvider.controlPlane.mainVolume.kmsKeyArn)'
          message: 'controlPlane.mainVolume.kmsKeyArn cannot change once the resource exists: restore the earlier
            value, or the live one in status.atProvider.controlPlane.mainVolume.kmsKeyArn'
          fieldPath: .spec.forProvider.controlPlane.mainVolume.kmsKeyArn
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.controlPlane) && has(self.spec.forProvider.controlPlane.mainVolume) &&
            has(self.spec.forProvider.controlPlane.mainVolume.sizeGib)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider)
            && has(oldSelf.spec.forProvider.controlPlane) && has(oldSelf.spec.forProvider.controlPlane.mainVolume)
            && has(oldSelf.spec.forProvider.controlPlane.mainVolume.sizeGib)) && self.spec.forProvider.controlPlane.mainVolume.sizeGib
            == oldSelf.spec.forProvider.controlPlane.mainVolume.sizeGib) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.controlPlane) && has(oldSelf.status.atProvider.controlPlane.mainVolume)
            && has(oldSelf.status.atProvider.controlPlane.mainVolume.sizeGib)) && self.spec.forProvider.controlPlane.mainVolume.sizeGib
            == oldSelf.status.atProvider.controlPlane.mainVolume.sizeGib)'
          message: 'controlPlane.mainVolume.sizeGib cannot change once the resource exists: restore the earlier
            value, or the live one in status.atProvider.controlPlane.mainVolume.sizeGib'
          fieldPath: .spec.forProvider.controlPlane.mainVolume.sizeGib
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.controlPlane) && has(self.spec.forProvider.controlPlane.mainVolume) &&
            has(self.spec.forProvider.controlPlane.mainVolume.throughput)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider)
            && has(oldSelf.spec.forProvider.controlPlane) && has(oldSelf.spec.forProvider.controlPlane.mainVolume)
            && has(oldSelf.spec.forProvider.controlPlane.mainVolume.throughput)) && self.spec.forProvider.controlPlane.mainVolume.throughput
            == oldSelf.spec.forProvider.controlPlane.mainVolume.throughput) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.controlPlane) && has(oldSelf.status.atProvider.controlPlane.mainVolume)
            && has(oldSelf.status.atProvider.controlPlane.mainVolume.throughput)) && self.spec.forProvider.controlPlane.mainVolume.throughput
            == oldSelf.status.atProvider.controlPlane.mainVolume.throughput)'
          message: 'controlPlane.mainVolume.throughput cannot change once the resource exists: restore the earlier
            value, or the live one in status.atProvider.controlPlane.mainVolume.throughput'
          fieldPath: .spec.forProvider.controlPlane.mainVolume.throughput
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.controlPlane) && has(self.spec.forProvider.controlPlane.mainVolume) &&
            has(self.spec.forProvider.controlPlane.mainVolume.volumeType)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider)
            && has(oldSelf.spec.forProvider.controlPlane) && has(oldSelf.spec.forProvider.controlPlane.mainVolume)
            && has(oldSelf.spec.forProvider.controlPlane.mainVolume.volumeType)) && self.spec.forProvider.controlPlane.mainVolume.volumeType
            == oldSelf.spec.forProvider.controlPlane.mainVolume.volumeType) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.controlPlane) && has(oldSelf.status.atProvider.controlPlane.mainVolume)
            && has(oldSelf.status.atProvider.controlPlane.mainVolume.volumeType)) && self.spec.forProvider.controlPlane.mainVolume.volumeType
            == oldSelf.status.atProvider.controlPlane.mainVolume.volumeType)'
          message: 'controlPlane.mainVolume.volumeType cannot change once the resource exists: restore the earlier
            value, or the live one in status.atProvider.controlPlane.mainVolume.volumeType'
          fieldPath: .spec.forProvider.controlPlane.mainVolume.volumeType
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.controlPlane) && has(self.spec.forProvider.controlPlane.subnetIds)) ||
            ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.controlPlane) &&
            has(oldSelf.spec.forProvider.controlPlane.subnetIds)) && self.spec.forProvider.controlPlane.subnetIds.all(x,
            x in oldSelf.spec.forProvider.controlPlane.subnetIds) && oldSelf.spec.forProvider.controlPlane.subnetIds.all(x,
            x in self.spec.forProvider.controlPlane.subnetIds)) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.controlPlane) && has(oldSelf.status.atProvider.controlPlane.subnetIds))
            && self.spec.forProvider.controlPlane.subnetIds.all(x, x in oldSelf.status.atProvider.controlPlane.subnetIds)
            && oldSelf.status.atProvider.controlPlane.subnetIds.all(x, x in self.spec.forProvider.controlPlane.subnetIds))'
          message: 'controlPlane.subnetIds cannot change once the resource exists: restore the earlier value, or
            the live one in status.atProvider.controlPlane.subnetIds'
          fieldPath: .spec.forProvider.controlPlane.subnetIds
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.fleet) && has(self.spec.forProvider.fleet.project)) || ((has(oldSelf.spec)
            && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.fleet) && has(oldSelf.spec.forProvider.fleet.project))
            && (self.spec.forProvider.fleet.project == oldSelf.spec.forProvider.fleet.project || ''projects/'' +
            self.spec.forProvider.fleet.project == oldSelf.spec.forProvider.fleet.project || self.spec.forProvider.fleet.project
            == ''projects/'' + oldSelf.spec.forProvider.fleet.project)) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.fleet) && has(oldSelf.status.atProvider.fleet.project)) && (self.spec.forProvider.fleet.project
            == oldSelf.status.atProvider.fleet.project || ''projects/'' + self.spec.forProvider.fleet.project ==
            oldSelf.status.atProvider.fleet.project || self.spec.forProvider.fleet.project == ''projects/'' + oldSelf.status.atProvider.fleet.project))'
          message: 'fleet.project cannot change once the resource exists: restore the earlier value, or the live
            one in status.atProvider.fleet.project'
          fieldPath: .spec.forProvider.fleet.project
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.location)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.location))
            && self.spec.forProvider.location == oldSelf.spec.forProvider.location) || ((has(oldSelf.status) &&
            has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.location)) && self.spec.forProvider.location
            == oldSelf.status.atProvider.location)'
          message: 'location cannot change once the resource exists: restore the earlier value, or the live one
            in status.atProvider.location'
          fieldPath: .spec.forProvider.location
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.monitoringConfig) && has(self.spec.forProvider.monitoringConfig.cloudMonitoringConfig)
            && has(self.spec.forProvider.monitoringConfig.cloudMonitoringConfig.enabled)) || ((has(oldSelf.spec)
            && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.monitoringConfig) && has(oldSelf.spec.forProvider.monitoringConfig.cloudMonitoringConfig)
            && has(oldSelf.spec.forProvider.monitoringConfig.cloudMonitoringConfig.enabled)) && self.spec.forProvider.monitoringConfig.cloudMonitoringConfig.enabled
            == oldSelf.spec.forProvider.monitoringConfig.cloudMonitoringConfig.enabled) || ((has(oldSelf.status)
            && has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.monitoringConfig) && has(oldSelf.status.atProvider.monitoringConfig.cloudMonitoringConfig)
            && has(oldSelf.status.atProvider.monitoringConfig.cloudMonitoringConfig.enabled)) && self.spec.forProvider.monitoringConfig.cloudMonitoringConfig.enabled
            == oldSelf.status.atProvider.monitoringConfig.cloudMonitoringConfig.enabled)'
          message: 'monitoringConfig.cloudMonitoringConfig.enabled cannot change once the resource exists: restore
            the earlier value, or the live one in status.atProvider.monitoringConfig.cloudMonitoringConfig.enabled'
          fieldPath: .spec.forProvider.monitoringConfig.cloudMonitoringConfig.enabled
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.name)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.name))
            && self.spec.forProvider.name == oldSelf.spec.forProvider.name) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.name)) && self.spec.forProvider.name == oldSelf.status.atProvider.name)'
          message: 'name cannot change once the resource exists: restore the earlier value, or the live one in status.atProvider.name'
          fieldPath: .spec.forProvider.name
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.networking) && has(self.spec.forProvider.networking.podAddressCidrBlocks))
            || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.networking)
            && has(oldSelf.spec.forProvider.networking.podAddressCidrBlocks)) && self.spec.forProvider.networking.podAddressCidrBlocks
            == oldSelf.spec.forProvider.networking.podAddressCidrBlocks) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.networking) && has(oldSelf.status.atProvider.networking.podAddressCidrBlocks))
            && self.spec.forProvider.networking.podAddressCidrBlocks == oldSelf.status.atProvider.networking.podAddressCidrBlocks)'
          message: 'networking.podAddressCidrBlocks cannot change once the resource exists: restore the earlier
            value, or the live one in status.atProvider.networking.podAddressCidrBlocks'
          fieldPath: .spec.forProvider.networking.podAddressCidrBlocks
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.networking) && has(self.spec.forProvider.networking.serviceAddressCidrBlocks))
            || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.networking)
            && has(oldSelf.spec.forProvider.networking.serviceAddressCidrBlocks)) && self.spec.forProvider.networking.serviceAddressCidrBlocks
            == oldSelf.spec.forProvider.networking.serviceAddressCidrBlocks) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.networking) && has(oldSelf.status.atProvider.networking.serviceAddressCidrBlocks))
            && self.spec.forProvider.networking.serviceAddressCidrBlocks == oldSelf.status.atProvider.networking.serviceAddressCidrBlocks)'
          message: 'networking.serviceAddressCidrBlocks cannot change once the resource exists: restore the earlier
            value, or the live one in status.atProvider.networking.serviceAddressCidrBlocks'
          fieldPath: .spec.forProvider.networking.serviceAddressCidrBlocks
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.networking) && has(self.spec.forProvider.networking.vpcId)) || ((has(oldSelf.spec)
            && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.networking) && has(oldSelf.spec.forProvider.networking.vpcId))
            && self.spec.forProvider.networking.vpcId == oldSelf.spec.forProvider.networking.vpcId) || ((has(oldSelf.status)
            && has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.networking) && has(oldSelf.status.atProvider.networking.vpcId))
            && self.spec.forProvider.networking.vpcId == oldSelf.status.atProvider.networking.vpcId)'
          message: 'networking.vpcId cannot change once the resource exists: restore the earlier value, or the live
            one in status.atProvider.networking.vpcId'
          fieldPath: .spec.forProvider.networking.vpcId
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.project)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.project))
            && self.spec.forProvider.project == oldSelf.spec.forProvider.project) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.project)) && self.spec.forProvider.project == oldSelf.status.atProvider.project)'
          message: 'project cannot change once the resource exists: restore the earlier value, or the live one in
            status.atProvider.project'
          fieldPath: .spec.forProvider.project
