# Written by `make generate` from crds/schemas/. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: eksclusterconfigs.clusterwright.io
  labels:
    app.kubernetes.io/part-of: clusterwright
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  group: clusterwright.io
  scope: Cluster
  names:
    kind: EksClusterConfig
    listKind: EksClusterConfigList
    singular: eksclusterconfig
    plural: eksclusterconfigs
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
        description: An Amazon EKS cluster with its network, roles and nodes. `forProvider` is an eksctl file without
          `apiVersion` and `kind`.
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
                - metadata
                properties:
                  accessConfig:
                    description: Which IAM identities may use the cluster.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      accessEntries:
                        description: One entry for each identity.
                        type: array
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          required:
                          - principalARN
                          properties:
                            accessPolicies:
                              description: EKS access policies to associate.
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                required:
                                - accessScope
                                - policyARN
                                properties:
                                  accessScope:
                                    description: Where it applies.
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    required:
                                    - type
                                    properties:
                                      namespaces:
                                        description: The namespaces. A name may end in `*`.
                                        type: array
                                        items:
                                          type: string
                                      type:
                                        description: The whole cluster or some namespaces.
                                        type: string
                                        enum:
                                        - cluster
                                        - namespace
                                    x-kubernetes-validations:
                                    - rule: (self.type == 'namespace') == (has(self.namespaces) && size(self.namespaces)
                                        > 0)
                                      message: type namespace needs namespaces, and type cluster takes none
                                  policyARN:
                                    description: The policy.
                                    type: string
                                    maxLength: 2048
                                    pattern: '^arn:'
                              maxItems: 64
                            kubernetesGroups:
                              description: Groups that RBAC bindings can name.
                              type: array
                              items:
                                type: string
                            kubernetesUsername:
                              description: The user name that Kubernetes sees.
                              type: string
                            principalARN:
                              description: A role or user.
                              type: string
                              maxLength: 2048
                              pattern: '^arn:'
                            type:
                              description: '`STANDARD` (the default), or a node type such as `EC2_LINUX`.'
                              type: string
                        x-kubernetes-list-type: map
                        x-kubernetes-list-map-keys:
                        - principalARN
                        maxItems: 3000
                      authenticationMode:
                        description: Whether access entries, the `aws-auth` ConfigMap or both grant access. It can
                          only move towards `API`.
                        type: string
                        enum:
                        - CONFIG_MAP
                        - API_AND_CONFIG_MAP
                        - API
                      bootstrapClusterCreatorAdminPermissions:
                        description: Whether the identity that creates the cluster, which is the operator's, becomes
                          its administrator. It cannot change later. With false, list that identity in `accessEntries`,
                          or it cannot drain nodes or write service accounts.
                        type: boolean
                    nullable: true
                  addons:
                    description: EKS add-ons.
                    type: array
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      required:
                      - name
                      properties:
                        attachPolicy:
                          description: An inline policy document for that role.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          x-kubernetes-map-type: atomic
                        attachPolicyARNs:
                          description: Managed policies for the role that is created.
                          type: array
                          items:
                            type: string
                            maxLength: 2048
                            pattern: '^arn:'
                        configurationValues:
                          description: The add-on's own settings, as JSON or YAML text.
                          type: string
                        name:
                          description: The add-on, such as `vpc-cni`.
                          type: string
                          maxLength: 100
                          minLength: 1
                        namespaceConfig:
                          description: 'Not supported: add-ons run in their default namespace.'
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: add-ons run in their default namespace'
                        owners:
                          description: 'Not supported: an add-on is chosen by its name alone.'
                          type: array
                          items:
                            type: string
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: an add-on is chosen by its name alone'
                        permissionsBoundary:
                          description: The permissions boundary of that role.
                          type: string
                          maxLength: 2048
                          pattern: '^arn:'
                        podIdentityAssociations:
                          description: Roles for the add-on's service accounts through Pod Identity.
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            required:
                            - serviceAccountName
                            properties:
                              createServiceAccount:
                                description: 'Not supported: the add-on creates its own service accounts.'
                                type: boolean
                                x-kubernetes-validations:
                                - rule: 'false'
                                  message: 'not supported: the add-on creates its own service accounts'
                              disableSessionTags:
                                description: 'Not supported: EKS takes only a role for an add-on''s service account.'
                                type: boolean
                                x-kubernetes-validations:
                                - rule: 'false'
                                  message: 'not supported: EKS takes only a role for an add-on''s service account'
                              namespace:
                                description: The add-on's own namespace. No other is accepted.
                                type: string
                                maxLength: 63
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              permissionPolicy:
                                description: An inline policy document for that role.
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              permissionPolicyARNs:
                                description: Managed policies for that role.
                                type: array
                                items:
                                  type: string
                                  maxLength: 2048
                                  pattern: '^arn:'
                              permissionPolicyName:
                                description: The name of the inline policy.
                                type: string
                              permissionsBoundaryARN:
                                description: The permissions boundary of that role.
                                type: string
                                maxLength: 2048
                                pattern: '^arn:'
                              policy:
                                description: 'Not supported: EKS takes only a role for an add-on''s service account.'
                                type: string
                                x-kubernetes-validations:
                                - rule: 'false'
                                  message: 'not supported: EKS takes only a role for an add-on''s service account'
                              roleARN:
                                description: An existing role. Without one, a role is created.
                                type: string
                                maxLength: 2048
                                pattern: '^arn:'
                              roleName:
                                description: The name of the role that is created.
                                type: string
                                pattern: ^[\w+=,.@-]{1,64}$
                              serviceAccountName:
                                description: The service account's name.
                                type: string
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                              tags:
                                description: Tags on the role that is created.
                                type: object
                                additionalProperties:
                                  type: string
                                  maxLength: 256
                                maxProperties: 47
                                x-kubernetes-validations:
                                - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                                  message: 'keys that start with clusterwright- or aws: are reserved'
                                - rule: self.all(key, size(key) >= 1 && size(key) <= 128)
                                  message: a tag key has 1 to 128 characters
                              targetRoleARN:
                                description: 'Not supported: EKS takes only a role for an add-on''s service account.'
                                type: string
                                x-kubernetes-validations:
                                - rule: 'false'
                                  message: 'not supported: EKS takes only a role for an add-on''s service account'
                              wellKnownPolicies:
                                description: Ready-made permissions for common controllers.
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  autoScaler:
                                    description: For Cluster Autoscaler.
                                    type: boolean
                                  awsLoadBalancerController:
                                    description: For the AWS Load Balancer Controller.
                                    type: boolean
                                  certManager:
                                    description: For cert-manager's Route 53 challenges.
                                    type: boolean
                                  ebsCSIController:
                                    description: For the EBS CSI driver.
                                    type: boolean
                                  efsCSIController:
                                    description: For the EFS CSI driver.
                                    type: boolean
                                  externalDNS:
                                    description: For ExternalDNS with Route 53.
                                    type: boolean
                                  imageBuilder:
                                    description: For pushing images to ECR.
                                    type: boolean
                            x-kubernetes-validations:
                            - rule: '!has(self.roleARN) || !(has(self.roleName) || has(self.permissionPolicy) ||
                                has(self.permissionPolicyARNs) || has(self.wellKnownPolicies))'
                              message: roleARN names an existing role, so it excludes roleName, permission policies
                                and wellKnownPolicies
                          maxItems: 16
                        publishers:
                          description: 'Not supported: an add-on is chosen by its name alone.'
                          type: array
                          items:
                            type: string
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: an add-on is chosen by its name alone'
                        resolveConflicts:
                          description: What happens to settings that were changed inside the cluster. The default
                            is `overwrite` when the add-on is created, and `preserve` when it is updated.
                          type: string
                          enum:
                          - overwrite
                          - preserve
                          - none
                          - OVERWRITE
                          - PRESERVE
                          - NONE
                        serviceAccountRoleARN:
                          description: An existing role for the add-on's service account.
                          type: string
                          maxLength: 2048
                          pattern: '^arn:'
                        tags:
                          description: Tags on the add-on.
                          type: object
                          additionalProperties:
                            type: string
                            maxLength: 256
                          nullable: true
                          maxProperties: 47
                          x-kubernetes-validations:
                          - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                            message: 'keys that start with clusterwright- or aws: are reserved'
                          - rule: self.all(key, size(key) >= 1 && size(key) <= 128)
                            message: a tag key has 1 to 128 characters
                        types:
                          description: 'Not supported: an add-on is chosen by its name alone.'
                          type: array
                          items:
                            type: string
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: an add-on is chosen by its name alone'
                        useDefaultPodIdentityAssociations:
                          description: Gives the add-on the Pod Identity role that EKS recommends for it.
                          type: boolean
                        version:
                          description: A version, its beginning, or `latest`. Without one, the default for the cluster's
                            version is used.
                          type: string
                        wellKnownPolicies:
                          description: Ready-made permissions for common controllers.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            autoScaler:
                              description: For Cluster Autoscaler.
                              type: boolean
                            awsLoadBalancerController:
                              description: For the AWS Load Balancer Controller.
                              type: boolean
                            certManager:
                              description: For cert-manager's Route 53 challenges.
                              type: boolean
                            ebsCSIController:
                              description: For the EBS CSI driver.
                              type: boolean
                            efsCSIController:
                              description: For the EFS CSI driver.
                              type: boolean
                            externalDNS:
                              description: For ExternalDNS with Route 53.
                              type: boolean
                            imageBuilder:
                              description: For pushing images to ECR.
                              type: boolean
                          nullable: true
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys:
                    - name
                    maxItems: 100
                  addonsConfig:
                    description: Settings for all add-ons.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      autoApplyPodIdentityAssociations:
                        description: Gives each add-on the Pod Identity role that EKS recommends for it.
                        type: boolean
                      disableDefaultAddons:
                        description: Leaves out `vpc-cni`, `kube-proxy` and `coredns` unless `addons` lists them.
                        type: boolean
                    nullable: true
                  apiVersion:
                    description: 'Not supported: leave out the eksctl file''s apiVersion and kind.'
                    type: string
                    x-kubernetes-validations:
                    - rule: 'false'
                      message: 'not supported: leave out the eksctl file''s apiVersion and kind'
                  autoModeConfig:
                    description: EKS Auto Mode, in which AWS runs the nodes, load balancing and block storage.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      enabled:
                        description: Whether it is on.
                        type: boolean
                      nodePools:
                        description: The built-in pools. The default is both.
                        type: array
                        items:
                          type: string
                          enum:
                          - general-purpose
                          - system
                      nodeRoleARN:
                        description: An existing role for the nodes. Without one, a role is created.
                        type: string
                        maxLength: 2048
                        pattern: '^arn:'
                      permissionsBoundaryARN:
                        description: The permissions boundary of the role that is created.
                        type: string
                        maxLength: 2048
                        pattern: '^arn:'
                    nullable: true
                  availabilityZones:
                    description: The zones of a new VPC, whose order decides the subnets' ranges. Without any, zones
                      are chosen once.
                    type: array
                    items:
                      type: string
                      maxLength: 64
                      minLength: 1
                    maxItems: 8
                    minItems: 2
                    x-kubernetes-validations:
                    - rule: self.all(a, self.exists_one(b, a == b))
                      message: a zone may be listed only once
                  capabilities:
                    description: 'Not supported: EKS Capabilities are not managed.'
                    type: array
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    x-kubernetes-validations:
                    - rule: 'false'
                      message: 'not supported: EKS Capabilities are not managed'
                  cloudWatch:
                    description: Delivery to CloudWatch.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      clusterLogging:
                        description: The control plane's logs.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          enableTypes:
                            description: The logs to deliver. `all` and `*` mean every one. A log group that we
                              made is deleted with the cluster.
                            type: array
                            items:
                              type: string
                              enum:
                              - api
                              - audit
                              - authenticator
                              - controllerManager
                              - scheduler
                              - all
                              - '*'
                          logRetentionInDays:
                            description: How long they are kept.
                            type: integer
                            enum:
                            - 1
                            - 3
                            - 5
                            - 7
                            - 14
                            - 30
                            - 60
                            - 90
                            - 120
                            - 150
                            - 180
                            - 365
                            - 400
                            - 545
                            - 731
                            - 1096
                            - 1827
                            - 2192
                            - 2557
                            - 2922
                            - 3288
                            - 3653
                        nullable: true
                    nullable: true
                  controlPlaneScalingConfig:
                    description: Capacity that is set aside for the control plane.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      tier:
                        description: '`standard`, or a provisioned tier such as `tier-xl`.'
                        type: string
                    nullable: true
                  fargateProfiles:
                    description: Which pods run on Fargate. EKS cannot edit a profile, except for its tags.
                    type: array
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      required:
                      - name
                      - selectors
                      properties:
                        name:
                          description: The profile's name.
                          type: string
                          maxLength: 63
                          pattern: ^[0-9A-Za-z][-\w]*$
                          x-kubernetes-validations:
                          - rule: '!self.startsWith(''eks-'')'
                            message: names that start with eks- are reserved
                        podExecutionRoleARN:
                          description: An existing role for this profile. The default is the cluster's Fargate role.
                          type: string
                          maxLength: 2048
                          pattern: '^arn:'
                        selectors:
                          description: A pod runs on Fargate when any of these matches.
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            required:
                            - namespace
                            properties:
                              labels:
                                description: Labels that the pod must carry.
                                type: object
                                additionalProperties:
                                  type: string
                                maxProperties: 5
                              namespace:
                                description: The pod's namespace.
                                type: string
                                minLength: 1
                          maxItems: 5
                          minItems: 1
                        status:
                          description: 'Not supported: it is an output of eksctl.'
                          type: string
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: it is an output of eksctl'
                        subnets:
                          description: Private subnets for the pods. The default is all of the cluster's.
                          type: array
                          items:
                            type: string
                            maxLength: 128
                            minLength: 1
                        tags:
                          description: Tags on the profile.
                          type: object
                          additionalProperties:
                            type: string
                            maxLength: 256
                          nullable: true
                          maxProperties: 47
                          x-kubernetes-validations:
                          - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                            message: 'keys that start with clusterwright- or aws: are reserved'
                          - rule: self.all(key, size(key) >= 1 && size(key) <= 128)
                            message: a tag key has 1 to 128 characters
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys:
                    - name
                    maxItems: 100
                  gitops:
                    description: 'Not supported: install Flux in the new cluster with its connection Secret.'
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    x-kubernetes-validations:
                    - rule: 'false'
                      message: 'not supported: install Flux in the new cluster with its connection Secret'
                  iam:
                    description: The roles of the cluster and of its workloads.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      fargatePodExecutionRoleARN:
                        description: An existing role for Fargate profiles. Without one, a role is created.
                        type: string
                        maxLength: 2048
                        pattern: '^arn:'
                      fargatePodExecutionRolePermissionsBoundary:
                        description: The permissions boundary of the Fargate role that is created.
                        type: string
                        maxLength: 2048
                        pattern: '^arn:'
                      podIdentityAssociations:
                        description: Roles for service accounts through EKS Pod Identity, which needs the add-on
                          `eks-pod-identity-agent`.
                        type: array
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          required:
                          - namespace
                          - serviceAccountName
                          properties:
                            createServiceAccount:
                              description: Whether to create the ServiceAccount in the cluster.
                              type: boolean
                            disableSessionTags:
                              description: Leaves out the tags that EKS puts on each session.
                              type: boolean
                            namespace:
                              description: The service account's namespace.
                              type: string
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            permissionPolicy:
                              description: An inline policy document for that role.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              x-kubernetes-map-type: atomic
                            permissionPolicyARNs:
                              description: Managed policies for that role.
                              type: array
                              items:
                                type: string
                                maxLength: 2048
                                pattern: '^arn:'
                            permissionPolicyName:
                              description: The name of the inline policy.
                              type: string
                            permissionsBoundaryARN:
                              description: The permissions boundary of that role.
                              type: string
                              maxLength: 2048
                              pattern: '^arn:'
                            policy:
                              description: A session policy in JSON that narrows what the role allows.
                              type: string
                            roleARN:
                              description: An existing role. Without one, a role is created.
                              type: string
                              maxLength: 2048
                              pattern: '^arn:'
                            roleName:
                              description: The name of the role that is created.
                              type: string
                              pattern: ^[\w+=,.@-]{1,64}$
                            serviceAccountName:
                              description: The service account's name.
                              type: string
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            tags:
                              description: Tags on the association and on the role that is created.
                              type: object
                              additionalProperties:
                                type: string
                                maxLength: 256
                              nullable: true
                              maxProperties: 47
                              x-kubernetes-validations:
                              - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                                message: 'keys that start with clusterwright- or aws: are reserved'
                              - rule: self.all(key, size(key) >= 1 && size(key) <= 128)
                                message: a tag key has 1 to 128 characters
                            targetRoleARN:
                              description: A second role, often in another account, that the pods end up in.
                              type: string
                              maxLength: 2048
                              pattern: '^arn:'
                            wellKnownPolicies:
                              description: Ready-made permissions for common controllers.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                autoScaler:
                                  description: For Cluster Autoscaler.
                                  type: boolean
                                awsLoadBalancerController:
                                  description: For the AWS Load Balancer Controller.
                                  type: boolean
                                certManager:
                                  description: For cert-manager's Route 53 challenges.
                                  type: boolean
                                ebsCSIController:
                                  description: For the EBS CSI driver.
                                  type: boolean
                                efsCSIController:
                                  description: For the EFS CSI driver.
                                  type: boolean
                                externalDNS:
                                  description: For ExternalDNS with Route 53.
                                  type: boolean
                                imageBuilder:
                                  description: For pushing images to ECR.
                                  type: boolean
                              x-kubernetes-map-type: atomic
                          x-kubernetes-validations:
                          - rule: '!has(self.roleARN) || !(has(self.roleName) || has(self.permissionPolicy) || has(self.permissionPolicyARNs)
                              || has(self.wellKnownPolicies))'
                            message: roleARN names an existing role, so it excludes roleName, permission policies
                              and wellKnownPolicies
                        x-kubernetes-list-type: map
                        x-kubernetes-list-map-keys:
                        - namespace
                        - serviceAccountName
                        maxItems: 500
                      serviceAccounts:
                        description: Roles for service accounts through OIDC, each with its annotated ServiceAccount
                          in the cluster.
                        type: array
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          required:
                          - metadata
                          properties:
                            attachPolicy:
                              description: An inline policy document for that role.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            attachPolicyARNs:
                              description: Managed policies for the role that is created.
                              type: array
                              items:
                                type: string
                                maxLength: 2048
                                pattern: '^arn:'
                            attachRoleARN:
                              description: An existing role. Without one, a role is created.
                              type: string
                              maxLength: 2048
                              pattern: '^arn:'
                            metadata:
                              description: The ServiceAccount.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              required:
                              - name
                              properties:
                                annotations:
                                  description: Its annotations.
                                  type: object
                                  additionalProperties:
                                    type: string
                                  maxProperties: 256
                                  x-kubernetes-validations:
                                  - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                                    message: 'keys that start with clusterwright- or aws: are reserved'
                                labels:
                                  description: Its labels.
                                  type: object
                                  additionalProperties:
                                    type: string
                                  maxProperties: 256
                                  x-kubernetes-validations:
                                  - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                                    message: 'keys that start with clusterwright- or aws: are reserved'
                                name:
                                  description: Its name.
                                  type: string
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                namespace:
                                  description: Its namespace, which is created if missing. The default is `default`.
                                  type: string
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            permissionsBoundary:
                              description: The permissions boundary of that role.
                              type: string
                              maxLength: 2048
                              pattern: '^arn:'
                            roleName:
                              description: The name of the role that is created.
                              type: string
                              pattern: ^[\w+=,.@-]{1,64}$
                            roleOnly:
                              description: Creates the role but no ServiceAccount.
                              type: boolean
                            status:
                              description: 'Not supported: role ARNs are reported in status.atProvider.serviceAccounts.'
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              x-kubernetes-validations:
                              - rule: 'false'
                                message: 'not supported: role ARNs are reported in status.atProvider.serviceAccounts'
                            subjectPattern:
                              description: 'Not supported: a role trusts exactly one service account.'
                              type: string
                              x-kubernetes-validations:
                              - rule: 'false'
                                message: 'not supported: a role trusts exactly one service account'
                            tags:
                              description: Tags on that role.
                              type: object
                              additionalProperties:
                                type: string
                                maxLength: 256
                              maxProperties: 47
                              x-kubernetes-validations:
                              - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                                message: 'keys that start with clusterwright- or aws: are reserved'
                              - rule: self.all(key, size(key) >= 1 && size(key) <= 128)
                                message: a tag key has 1 to 128 characters
                            wellKnownPolicies:
                              description: Ready-made permissions for common controllers.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                autoScaler:
                                  description: For Cluster Autoscaler.
                                  type: boolean
                                awsLoadBalancerController:
                                  description: For the AWS Load Balancer Controller.
                                  type: boolean
                                certManager:
                                  description: For cert-manager's Route 53 challenges.
                                  type: boolean
                                ebsCSIController:
                                  description: For the EBS CSI driver.
                                  type: boolean
                                efsCSIController:
                                  description: For the EFS CSI driver.
                                  type: boolean
                                externalDNS:
                                  description: For ExternalDNS with Route 53.
                                  type: boolean
                                imageBuilder:
                                  description: For pushing images to ECR.
                                  type: boolean
                          x-kubernetes-validations:
                          - rule: '!has(self.attachRoleARN) || !(has(self.roleName) || has(self.attachPolicy) ||
                              has(self.attachPolicyARNs) || has(self.wellKnownPolicies))'
                            message: attachRoleARN names an existing role, so it excludes roleName, attached policies
                              and wellKnownPolicies
                        maxItems: 500
                      serviceRoleARN:
                        description: An existing role for the control plane. Without one, a role is created.
                        type: string
                        maxLength: 2048
                        pattern: '^arn:'
                      serviceRolePermissionsBoundary:
                        description: The permissions boundary of the control plane role that is created.
                        type: string
                        maxLength: 2048
                        pattern: '^arn:'
                      vpcResourceControllerPolicy:
                        description: Accepted only with eksctl's default.
                        type: boolean
                        x-kubernetes-validations:
                        - rule: self
                          message: 'not supported: only true is accepted'
                      withOIDC:
                        description: Registers the cluster's issuer with IAM, so that service accounts can assume
                          roles.
                        type: boolean
                    nullable: true
                    x-kubernetes-validations:
                    - rule: '!has(self.serviceAccounts) || size(self.serviceAccounts) == 0 || (has(self.withOIDC)
                        && self.withOIDC)'
                      message: serviceAccounts needs withOIDC to be true
                  iamIdentityMappings:
                    description: 'Not supported: aws-auth is not edited, so use accessConfig.accessEntries.'
                    type: array
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    x-kubernetes-validations:
                    - rule: 'false'
                      message: 'not supported: aws-auth is not edited, so use accessConfig.accessEntries'
                  identityProviders:
                    description: An OIDC provider whose users may sign in to the cluster.
                    type: array
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      required:
                      - clientID
                      - issuerURL
                      - name
                      - type
                      properties:
                        clientID:
                          description: The audience that tokens must carry.
                          type: string
                        groupsClaim:
                          description: The claim that holds the groups.
                          type: string
                        groupsPrefix:
                          description: What is put before each group.
                          type: string
                        issuerURL:
                          description: Where its discovery document is published.
                          type: string
                          pattern: ^https://
                        name:
                          description: A name for this provider.
                          type: string
                          minLength: 1
                        requiredClaims:
                          description: Claims that tokens must carry, with their values.
                          type: object
                          additionalProperties:
                            type: string
                          nullable: true
                        tags:
                          description: Tags on the provider's configuration.
                          type: object
                          additionalProperties:
                            type: string
                            maxLength: 256
                          nullable: true
                          maxProperties: 47
                          x-kubernetes-validations:
                          - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                            message: 'keys that start with clusterwright- or aws: are reserved'
                          - rule: self.all(key, size(key) >= 1 && size(key) <= 128)
                            message: a tag key has 1 to 128 characters
                        type:
                          description: The protocol.
                          type: string
                          enum:
                          - oidc
                        usernameClaim:
                          description: The claim that holds the user name.
                          type: string
                        usernamePrefix:
                          description: What is put before each user name.
                          type: string
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys:
                    - name
                    maxItems: 16
                  karpenter:
                    description: 'Not supported: install Karpenter with its own Helm chart.'
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    x-kubernetes-validations:
                    - rule: 'false'
                      message: 'not supported: install Karpenter with its own Helm chart'
                  kind:
                    description: 'Not supported: leave out the eksctl file''s apiVersion and kind.'
                    type: string
                    x-kubernetes-validations:
                    - rule: 'false'
                      message: 'not supported: leave out the eksctl file''s apiVersion and kind'
                  kubeAPIServerConfig:
                    description: 'Not supported: control plane components keep the settings of EKS.'
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    x-kubernetes-validations:
                    - rule: 'false'
                      message: 'not supported: control plane components keep the settings of EKS'
                  kubeControllerManagerConfig:
                    description: 'Not supported: control plane components keep the settings of EKS.'
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    x-kubernetes-validations:
                    - rule: 'false'
                      message: 'not supported: control plane components keep the settings of EKS'
                  kubeSchedulerConfig:
                    description: 'Not supported: control plane components keep the settings of EKS.'
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    x-kubernetes-validations:
                    - rule: 'false'
                      message: 'not supported: control plane components keep the settings of EKS'
                  kubernetesNetworkConfig:
                    description: Addresses inside the cluster.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      ipFamily:
                        description: The address family of pods and Services.
                        type: string
                        maxLength: 16
                        x-kubernetes-validations:
                        - rule: self.matches('^[iI][pP][vV]4$')
                          message: 'not supported: clusters are IPv4 only'
                      serviceIPv4CIDR:
                        description: The address range of Services. Without one, EKS picks.
                        type: string
                        maxLength: 18
                        pattern: ^((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])/(3[0-2]|[12]?[0-9])$
                      serviceIPv6CIDR:
                        description: 'Not supported: clusters are IPv4 only.'
                        type: string
                        x-kubernetes-validations:
                        - rule: 'false'
                          message: 'not supported: clusters are IPv4 only'
                    nullable: true
                  localZones:
                    description: 'Not supported: subnets are not created in Local Zones.'
                    type: array
                    items:
                      type: string
                    x-kubernetes-validations:
                    - rule: 'false'
                      message: 'not supported: subnets are not created in Local Zones'
                  managedNodeGroups:
                    description: Nodes that EKS manages. An edit to a group's instance types, image family, subnets,
                      role or `spot` replaces the group.
                    type: array
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      required:
                      - name
                      properties:
                        additionalVolumes:
                          description: More disks for each node.
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            required:
                            - volumeName
                            properties:
                              snapshotID:
                                description: The snapshot to fill it from.
                                type: string
                              volumeEncrypted:
                                description: Whether the disk is encrypted.
                                type: boolean
                              volumeIOPS:
                                description: I/O operations per second.
                                type: integer
                                minimum: 1
                              volumeKmsKeyID:
                                description: The KMS key. Its policy must admit the Auto Scaling service-linked
                                  role.
                                type: string
                              volumeName:
                                description: The device name, such as `/dev/xvda`.
                                type: string
                              volumeSize:
                                description: The disk's size in GiB.
                                type: integer
                                minimum: 0
                              volumeThroughput:
                                description: MiB per second.
                                type: integer
                                minimum: 1
                              volumeType:
                                description: The EBS volume type.
                                type: string
                                enum:
                                - gp2
                                - gp3
                                - io1
                                - io2
                                - sc1
                                - st1
                            x-kubernetes-validations:
                            - rule: '!has(self.volumeKmsKeyID) || (has(self.volumeEncrypted) && self.volumeEncrypted)'
                              message: volumeKmsKeyID needs volumeEncrypted to be true
                            - rule: '!has(self.volumeIOPS) || !has(self.volumeType) || self.volumeType in [''gp3'',
                                ''io1'', ''io2'']'
                              message: volumeIOPS needs the volumeType gp3, io1 or io2
                            - rule: '!has(self.volumeThroughput) || !has(self.volumeType) || self.volumeType ==
                                ''gp3'''
                              message: volumeThroughput needs the volumeType gp3
                          maxItems: 32
                        ami:
                          description: An image id. Without one, the family's image is looked up and pinned.
                          type: string
                          maxLength: 128
                          pattern: ^(ami-\w+|auto|auto-ssm)$
                        amiFamily:
                          description: The operating system. The default is `AmazonLinux2023`.
                          type: string
                          enum:
                          - AmazonLinux2023
                          - AmazonLinux2
                          - Bottlerocket
                          - BottlerocketFips
                          - Ubuntu2604
                          - UbuntuPro2604
                          - Ubuntu2404
                          - UbuntuPro2404
                          - Ubuntu2204
                          - UbuntuPro2204
                          - Ubuntu2004
                          - UbuntuPro2004
                          - WindowsServer2019CoreContainer
                          - WindowsServer2019FullContainer
                          - WindowsServer2022CoreContainer
                          - WindowsServer2022FullContainer
                          - WindowsServer2025CoreContainer
                          - WindowsServer2025FullContainer
                        asgSuspendProcesses:
                          description: 'Not supported: Auto Scaling processes are not suspended.'
                          type: array
                          items:
                            type: string
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: Auto Scaling processes are not suspended'
                        availabilityZones:
                          description: Limits the nodes to these of the cluster's zones.
                          type: array
                          items:
                            type: string
                        bottlerocket:
                          description: Settings for the Bottlerocket families.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            enableAdminContainer:
                              description: Whether the admin container runs. By default it does when SSH is allowed.
                              type: boolean
                            settings:
                              description: Bottlerocket's own settings, as they would stand under `settings` in
                                its TOML.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              x-kubernetes-map-type: atomic
                          nullable: true
                        capacityReservation:
                          description: 'Not supported: capacity reservations cannot be targeted.'
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: capacity reservations cannot be targeted'
                        desiredCapacity:
                          description: The number of nodes. It is sent only when it changes, so an autoscaler keeps
                            control.
                          type: integer
                          minimum: 0
                        disableIMDSv1:
                          description: Whether the metadata service demands a token. It does unless this is false.
                          type: boolean
                        disablePodIMDS:
                          description: Keeps pods that do not use the host's network away from the metadata service.
                          type: boolean
                        ebsOptimized:
                          description: Whether the instances get dedicated EBS bandwidth.
                          type: boolean
                        efaEnabled:
                          description: Accepted only with eksctl's default.
                          type: boolean
                          x-kubernetes-validations:
                          - rule: '!self'
                            message: 'not supported: only false is accepted'
                        enableDetailedMonitoring:
                          description: Whether EC2 reports metrics every minute.
                          type: boolean
                        iam:
                          description: The nodes' role.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            attachPolicy:
                              description: An inline policy document for that role.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              x-kubernetes-map-type: atomic
                            attachPolicyARNs:
                              description: Managed policies that replace the default ones, so list those too.
                              type: array
                              items:
                                type: string
                                maxLength: 2048
                                pattern: '^arn:'
                            instanceProfileARN:
                              description: An existing instance profile, for a self-managed group.
                              type: string
                              maxLength: 2048
                              pattern: '^arn:'
                            instanceRoleARN:
                              description: An existing role. Without one, a role is created.
                              type: string
                              maxLength: 2048
                              pattern: '^arn:'
                            instanceRoleName:
                              description: The name of the role that is created.
                              type: string
                              pattern: ^[\w+=,.@-]{1,64}$
                            instanceRolePermissionsBoundary:
                              description: The permissions boundary of that role.
                              type: string
                              maxLength: 2048
                              pattern: '^arn:'
                            withAddonPolicies:
                              description: Ready-made permissions for software that runs with the nodes' role.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                albIngress:
                                  description: The old name of `awsLoadBalancerController`.
                                  type: boolean
                                appMesh:
                                  description: For App Mesh.
                                  type: boolean
                                appMeshPreview:
                                  description: Accepted only with eksctl's default.
                                  type: boolean
                                  x-kubernetes-validations:
                                  - rule: '!self'
                                    message: 'not supported: only false is accepted'
                                autoScaler:
                                  description: For Cluster Autoscaler. It also tags the group for discovery.
                                  type: boolean
                                awsLoadBalancerController:
                                  description: For the AWS Load Balancer Controller.
                                  type: boolean
                                certManager:
                                  description: For cert-manager's Route 53 challenges.
                                  type: boolean
                                cloudWatch:
                                  description: For the CloudWatch agent.
                                  type: boolean
                                ebs:
                                  description: For the EBS CSI driver.
                                  type: boolean
                                efs:
                                  description: For the EFS CSI driver.
                                  type: boolean
                                externalDNS:
                                  description: For ExternalDNS with Route 53.
                                  type: boolean
                                fsx:
                                  description: For the FSx for Lustre CSI driver.
                                  type: boolean
                                imageBuilder:
                                  description: For pushing images to ECR.
                                  type: boolean
                                xRay:
                                  description: For sending traces to X-Ray.
                                  type: boolean
                              nullable: true
                              x-kubernetes-validations:
                              - rule: '!((has(self.albIngress) && self.albIngress) && (has(self.awsLoadBalancerController)
                                  && self.awsLoadBalancerController))'
                                message: albIngress is the old name of awsLoadBalancerController, so set only one
                          nullable: true
                          x-kubernetes-validations:
                          - rule: '!(has(self.instanceRoleARN) || has(self.instanceProfileARN)) || !(has(self.instanceRoleName)
                              || has(self.instanceRolePermissionsBoundary) || has(self.attachPolicy) || has(self.attachPolicyARNs))'
                            message: an existing role or profile is not changed, so it excludes instanceRoleName,
                              a boundary and attached policies
                        instanceMarketOptions:
                          description: 'Not supported: Capacity Blocks cannot be used.'
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: Capacity Blocks cannot be used'
                        instanceName:
                          description: The `Name` tag of the instances.
                          type: string
                        instancePrefix:
                          description: What the `Name` tag of the instances starts with.
                          type: string
                        instanceSelector:
                          description: Picks the instance types by their resources.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            allow:
                              description: A regular expression that the type's name must match.
                              type: string
                              maxLength: 256
                            cpuArchitecture:
                              description: The processor family.
                              type: string
                              enum:
                              - x86_64
                              - amd64
                              - arm64
                            deny:
                              description: A regular expression that the type's name must not match.
                              type: string
                              maxLength: 256
                            gpus:
                              description: The number of GPUs. Zero excludes GPU types.
                              type: integer
                              minimum: 0
                            memory:
                              description: Memory as a string, such as `"4"` or `4GiB`. The unit is GiB unless given.
                              type: string
                            neuron_devices:
                              description: The number of Neuron accelerators. Zero excludes such types.
                              type: integer
                              minimum: 0
                            vCPUs:
                              description: The number of virtual CPUs.
                              type: integer
                              minimum: 0
                          nullable: true
                        instanceType:
                          description: The EC2 instance type. The default is `m5.large`.
                          type: string
                          maxLength: 128
                        instanceTypes:
                          description: Several instance types to draw from, as spot groups should have.
                          type: array
                          items:
                            type: string
                          maxItems: 20
                        labels:
                          description: Kubernetes labels for the nodes.
                          type: object
                          additionalProperties:
                            type: string
                          nullable: true
                          maxProperties: 256
                          x-kubernetes-validations:
                          - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                            message: 'keys that start with clusterwright- or aws: are reserved'
                        launchTemplate:
                          description: An existing launch template, instead of a generated one.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          required:
                          - id
                          properties:
                            id:
                              description: Its id.
                              type: string
                              maxLength: 128
                              minLength: 1
                            version:
                              description: Its version number, as a string. Without one, its default version is
                                used.
                              type: string
                        maxPodsPerNode:
                          description: The kubelet's limit on pods.
                          type: integer
                          minimum: 0
                        maxSize:
                          description: The most nodes. The default is `desiredCapacity`, or else `minSize`.
                          type: integer
                          minimum: 0
                        minSize:
                          description: The fewest nodes. The default is `desiredCapacity`, or else 2.
                          type: integer
                          minimum: 0
                        name:
                          description: The group's name. Renaming it makes a new group and drains the old one.
                          type: string
                          maxLength: 63
                          pattern: ^[0-9A-Za-z][-\w]*$
                        nodeRepairConfig:
                          description: Automatic repair of unhealthy nodes.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            enabled:
                              description: Whether it is on.
                              type: boolean
                            maxParallelNodesRepairedCount:
                              description: How many nodes are repaired at once.
                              type: integer
                              minimum: 1
                            maxParallelNodesRepairedPercentage:
                              description: What share of the unhealthy nodes is repaired at once.
                              type: integer
                              maximum: 100
                              minimum: 1
                            maxUnhealthyNodeThresholdCount:
                              description: Repairs stop above this many unhealthy nodes.
                              type: integer
                              minimum: 1
                            maxUnhealthyNodeThresholdPercentage:
                              description: Repairs stop above this share of unhealthy nodes.
                              type: integer
                              maximum: 100
                              minimum: 1
                            nodeRepairConfigOverrides:
                              description: Other actions for particular faults.
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  minRepairWaitTimeMins:
                                    description: Minutes to wait before acting.
                                    type: integer
                                    minimum: 1
                                  nodeMonitoringCondition:
                                    description: The node condition that reports the fault.
                                    type: string
                                  nodeUnhealthyReason:
                                    description: The reason that it gives.
                                    type: string
                                  repairAction:
                                    description: What to do. EKS knows `Replace`, `Reboot` and `NoAction`.
                                    type: string
                          nullable: true
                          x-kubernetes-validations:
                          - rule: '(has(self.maxParallelNodesRepairedCount) ? 1 : 0) + (has(self.maxParallelNodesRepairedPercentage)
                              ? 1 : 0) <= 1'
                            message: set at most one of maxParallelNodesRepairedCount, maxParallelNodesRepairedPercentage
                          - rule: '(has(self.maxUnhealthyNodeThresholdCount) ? 1 : 0) + (has(self.maxUnhealthyNodeThresholdPercentage)
                              ? 1 : 0) <= 1'
                            message: set at most one of maxUnhealthyNodeThresholdCount, maxUnhealthyNodeThresholdPercentage
                        outpostARN:
                          description: 'Not supported: nodes cannot run on Outposts.'
                          type: string
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: nodes cannot run on Outposts'
                        overrideBootstrapCommand:
                          description: Replaces the command that joins the cluster. On Amazon Linux 2023 it is a
                            NodeConfig document.
                          type: string
                        placement:
                          description: An EC2 placement group for the nodes.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            groupName:
                              description: The name of an existing placement group.
                              type: string
                            spreadLevel:
                              description: 'Not supported: it applies only to Outposts.'
                              type: string
                              x-kubernetes-validations:
                              - rule: 'false'
                                message: 'not supported: it applies only to Outposts'
                          nullable: true
                        preBootstrapCommands:
                          description: Commands to run before the kubelet starts.
                          type: array
                          items:
                            type: string
                        privateNetworking:
                          description: Puts the nodes in the private subnets instead of the public ones.
                          type: boolean
                        propagateASGTags:
                          description: Copies labels and taints to Auto Scaling tags, so that Cluster Autoscaler
                            can scale up from zero.
                          type: boolean
                        releaseVersion:
                          description: The release of the EKS image to run, such as `1.35.0-20261201`.
                          type: string
                          maxLength: 128
                        securityGroups:
                          description: The nodes' security groups.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            attachIDs:
                              description: Existing groups to attach.
                              type: array
                              items:
                                type: string
                                maxLength: 128
                                minLength: 1
                            withLocal:
                              description: Whether a self-managed group gets a security group of its own. It does
                                unless this is false.
                              type: boolean
                            withShared:
                              description: Whether a self-managed group joins the one that all nodes share. It does
                                unless this is false.
                              type: boolean
                          nullable: true
                        spot:
                          description: Uses spot capacity.
                          type: boolean
                        ssh:
                          description: SSH access to the nodes.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            allow:
                              description: Opens port 22. Giving a key implies it unless this is false.
                              type: boolean
                            enableSsm:
                              description: Session Manager is always on.
                              type: boolean
                              x-kubernetes-validations:
                              - rule: self
                                message: 'not supported: only true is accepted'
                            publicKey:
                              description: A public key in OpenSSH form, to import as a key pair.
                              type: string
                            publicKeyName:
                              description: An existing EC2 key pair, by name.
                              type: string
                            publicKeyPath:
                              description: 'Not supported: the operator reads no files, so put the key itself in
                                publicKey.'
                              type: string
                              x-kubernetes-validations:
                              - rule: 'false'
                                message: 'not supported: the operator reads no files, so put the key itself in publicKey'
                            sourceSecurityGroupIds:
                              description: Opens the port only to these security groups.
                              type: array
                              items:
                                type: string
                                maxLength: 128
                                minLength: 1
                          nullable: true
                          x-kubernetes-validations:
                          - rule: '(has(self.publicKey) ? 1 : 0) + (has(self.publicKeyName) ? 1 : 0) <= 1'
                            message: set at most one of publicKey, publicKeyName
                        subnets:
                          description: Limits the nodes to these subnets, by id or by their key in `vpc.subnets`.
                          type: array
                          items:
                            type: string
                        tags:
                          description: Tags for the group's resources, over those of the cluster.
                          type: object
                          additionalProperties:
                            type: string
                            maxLength: 256
                          nullable: true
                          maxProperties: 47
                          x-kubernetes-validations:
                          - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                            message: 'keys that start with clusterwright- or aws: are reserved'
                          - rule: self.all(key, size(key) >= 1 && size(key) <= 128)
                            message: a tag key has 1 to 128 characters
                        taints:
                          description: Taints for the nodes.
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            required:
                            - effect
                            - key
                            properties:
                              effect:
                                description: What happens to pods that do not tolerate it.
                                type: string
                                enum:
                                - NoSchedule
                                - PreferNoSchedule
                                - NoExecute
                              key:
                                description: The taint's key.
                                type: string
                                minLength: 1
                              value:
                                description: The taint's value.
                                type: string
                          maxItems: 50
                        updateConfig:
                          description: How many nodes EKS replaces at once.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            maxUnavailable:
                              description: As a number.
                              type: integer
                              maximum: 100
                              minimum: 1
                            maxUnavailablePercentage:
                              description: As a share of the group.
                              type: integer
                              maximum: 100
                              minimum: 1
                          nullable: true
                          x-kubernetes-validations:
                          - rule: '(has(self.maxUnavailable) ? 1 : 0) + (has(self.maxUnavailablePercentage) ? 1
                              : 0) <= 1'
                            message: set at most one of maxUnavailable, maxUnavailablePercentage
                        volumeEncrypted:
                          description: Whether the disk is encrypted.
                          type: boolean
                        volumeIOPS:
                          description: I/O operations per second.
                          type: integer
                          minimum: 1
                        volumeKmsKeyID:
                          description: The KMS key. Its policy must admit the Auto Scaling service-linked role.
                          type: string
                        volumeName:
                          description: The device name, such as `/dev/xvda`.
                          type: string
                        volumeSize:
                          description: The disk's size in GiB.
                          type: integer
                          minimum: 0
                        volumeThroughput:
                          description: MiB per second.
                          type: integer
                          minimum: 1
                        volumeType:
                          description: The EBS volume type.
                          type: string
                          enum:
                          - gp2
                          - gp3
                          - io1
                          - io2
                          - sc1
                          - st1
                      x-kubernetes-validations:
                      - rule: '!has(self.volumeKmsKeyID) || (has(self.volumeEncrypted) && self.volumeEncrypted)'
                        message: volumeKmsKeyID needs volumeEncrypted to be true
                      - rule: '!has(self.volumeIOPS) || !has(self.volumeType) || self.volumeType in [''gp3'', ''io1'',
                          ''io2'']'
                        message: volumeIOPS needs the volumeType gp3, io1 or io2
                      - rule: '!has(self.volumeThroughput) || !has(self.volumeType) || self.volumeType == ''gp3'''
                        message: volumeThroughput needs the volumeType gp3
                      - rule: '!has(self.minSize) || !has(self.maxSize) || self.minSize <= self.maxSize'
                        message: minSize cannot exceed maxSize
                      - rule: '!has(self.desiredCapacity) || ((!has(self.minSize) || self.minSize <= self.desiredCapacity)
                          && (!has(self.maxSize) || self.desiredCapacity <= self.maxSize))'
                        message: desiredCapacity must lie between minSize and maxSize
                      - rule: '!has(self.ami) || !self.ami.startsWith(''ami-'') || has(self.amiFamily)'
                        message: an ami given by id needs amiFamily
                      - rule: '!(has(self.iam) && has(self.iam.instanceProfileARN))'
                        message: a managed group takes iam.instanceRoleARN, not iam.instanceProfileARN
                      - rule: '!(has(self.securityGroups) && has(self.securityGroups.withLocal) && self.securityGroups.withLocal)
                          && !(has(self.securityGroups) && has(self.securityGroups.withShared) && self.securityGroups.withShared)'
                        message: securityGroups.withLocal and withShared apply only to nodeGroups
                      - rule: '!has(self.releaseVersion) || size(self.releaseVersion) == 0 || !has(self.ami) ||
                          !self.ami.startsWith(''ami-'')'
                        message: releaseVersion selects an EKS image, so it excludes an ami given by id
                      - rule: '(has(self.availabilityZones) ? 1 : 0) + (has(self.subnets) ? 1 : 0) <= 1'
                        message: set at most one of availabilityZones, subnets
                      - rule: '(has(self.instanceType) ? 1 : 0) + (has(self.instanceTypes) ? 1 : 0) <= 1'
                        message: set at most one of instanceType, instanceTypes
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys:
                    - name
                    maxItems: 200
                  metadata:
                    description: The cluster's identity.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    required:
                    - name
                    - region
                    properties:
                      annotations:
                        description: 'Not supported: put annotations on the object itself.'
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        x-kubernetes-validations:
                        - rule: 'false'
                          message: 'not supported: put annotations on the object itself'
                      forceUpdateVersion:
                        description: Accepted only with eksctl's default.
                        type: boolean
                        x-kubernetes-validations:
                        - rule: '!self'
                          message: 'not supported: only false is accepted'
                      name:
                        description: The name in AWS, unique in its account and region.
                        type: string
                        maxLength: 100
                        pattern: ^[0-9A-Za-z][-\w]*$
                      region:
                        description: The AWS region.
                        type: string
                        maxLength: 32
                        pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                      rollbackConfig:
                        description: 'Not supported: a cluster is never rolled back.'
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        x-kubernetes-validations:
                        - rule: 'false'
                          message: 'not supported: a cluster is never rolled back'
                      tags:
                        description: Tags for every resource of the cluster. Tags that others added are kept.
                        type: object
                        additionalProperties:
                          type: string
                          maxLength: 256
                        nullable: true
                        maxProperties: 47
                        x-kubernetes-validations:
                        - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                          message: 'keys that start with clusterwright- or aws: are reserved'
                        - rule: self.all(key, size(key) >= 1 && size(key) <= 128)
                          message: a tag key has 1 to 128 characters
                      version:
                        description: The Kubernetes version in quotes, such as `"1.35"`. Raising it upgrades one
                          minor version at a time. Without one, or with `auto` or `latest`, a new cluster gets EKS's
                          default or newest version and keeps it.
                        type: string
                        maxLength: 16
                        pattern: ^(1\.[0-9]+|auto|latest)$
                  nodeGroups:
                    description: Self-managed nodes, each group an Auto Scaling group. A change to the instances
                      replaces them gradually.
                    type: array
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      required:
                      - name
                      properties:
                        additionalVolumes:
                          description: More disks for each node.
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            required:
                            - volumeName
                            properties:
                              snapshotID:
                                description: The snapshot to fill it from.
                                type: string
                              volumeEncrypted:
                                description: Whether the disk is encrypted.
                                type: boolean
                              volumeIOPS:
                                description: I/O operations per second.
                                type: integer
                                minimum: 1
                              volumeKmsKeyID:
                                description: The KMS key. Its policy must admit the Auto Scaling service-linked
                                  role.
                                type: string
                              volumeName:
                                description: The device name, such as `/dev/xvda`.
                                type: string
                              volumeSize:
                                description: The disk's size in GiB.
                                type: integer
                                minimum: 0
                              volumeThroughput:
                                description: MiB per second.
                                type: integer
                                minimum: 1
                              volumeType:
                                description: The EBS volume type.
                                type: string
                                enum:
                                - gp2
                                - gp3
                                - io1
                                - io2
                                - sc1
                                - st1
                            x-kubernetes-validations:
                            - rule: '!has(self.volumeKmsKeyID) || (has(self.volumeEncrypted) && self.volumeEncrypted)'
                              message: volumeKmsKeyID needs volumeEncrypted to be true
                            - rule: '!has(self.volumeIOPS) || !has(self.volumeType) || self.volumeType in [''gp3'',
                                ''io1'', ''io2'']'
                              message: volumeIOPS needs the volumeType gp3, io1 or io2
                            - rule: '!has(self.volumeThroughput) || !has(self.volumeType) || self.volumeType ==
                                ''gp3'''
                              message: volumeThroughput needs the volumeType gp3
                          maxItems: 32
                        ami:
                          description: An image id. Without one, the family's image is looked up and pinned.
                          type: string
                          maxLength: 128
                          pattern: ^(ami-\w+|auto|auto-ssm)$
                        amiFamily:
                          description: The operating system. The default is `AmazonLinux2023`.
                          type: string
                          enum:
                          - AmazonLinux2023
                          - AmazonLinux2
                          - Bottlerocket
                          - BottlerocketFips
                          - Ubuntu2604
                          - UbuntuPro2604
                          - Ubuntu2404
                          - UbuntuPro2404
                          - Ubuntu2204
                          - UbuntuPro2204
                          - Ubuntu2004
                          - UbuntuPro2004
                          - WindowsServer2019CoreContainer
                          - WindowsServer2019FullContainer
                          - WindowsServer2022CoreContainer
                          - WindowsServer2022FullContainer
                          - WindowsServer2025CoreContainer
                          - WindowsServer2025FullContainer
                        asgMetricsCollection:
                          description: Auto Scaling metrics to send to CloudWatch.
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            required:
                            - granularity
                            properties:
                              granularity:
                                description: How often.
                                type: string
                                enum:
                                - 1Minute
                              metrics:
                                description: Which ones, such as `GroupMinSize`. The default is all.
                                type: array
                                items:
                                  type: string
                        asgSuspendProcesses:
                          description: 'Not supported: Auto Scaling processes are not suspended.'
                          type: array
                          items:
                            type: string
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: Auto Scaling processes are not suspended'
                        availabilityZones:
                          description: Limits the nodes to these of the cluster's zones.
                          type: array
                          items:
                            type: string
                        bottlerocket:
                          description: Settings for the Bottlerocket families.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            enableAdminContainer:
                              description: Whether the admin container runs. By default it does when SSH is allowed.
                              type: boolean
                            settings:
                              description: Bottlerocket's own settings, as they would stand under `settings` in
                                its TOML.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              x-kubernetes-map-type: atomic
                          nullable: true
                        capacityReservation:
                          description: 'Not supported: capacity reservations cannot be targeted.'
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: capacity reservations cannot be targeted'
                        classicLoadBalancerNames:
                          description: Classic Load Balancers in which the nodes are registered.
                          type: array
                          items:
                            type: string
                        clusterDNS:
                          description: The DNS server that pods use, such as a node-local cache.
                          type: string
                        containerRuntime:
                          description: The container runtime. Today's images have only one.
                          type: string
                          enum:
                          - containerd
                        cpuCredits:
                          description: 'Not supported: burstable instances keep the account''s credit setting.'
                          type: string
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: burstable instances keep the account''s credit setting'
                        desiredCapacity:
                          description: The number of nodes. It is sent only when it changes, so an autoscaler keeps
                            control.
                          type: integer
                          minimum: 0
                        disableIMDSv1:
                          description: Whether the metadata service demands a token. It does unless this is false.
                          type: boolean
                        disablePodIMDS:
                          description: Keeps pods that do not use the host's network away from the metadata service.
                          type: boolean
                        ebsOptimized:
                          description: Whether the instances get dedicated EBS bandwidth.
                          type: boolean
                        efaEnabled:
                          description: Accepted only with eksctl's default.
                          type: boolean
                          x-kubernetes-validations:
                          - rule: '!self'
                            message: 'not supported: only false is accepted'
                        enableDetailedMonitoring:
                          description: Whether EC2 reports metrics every minute.
                          type: boolean
                        enclaveEnabled:
                          description: Accepted only with eksctl's default.
                          type: boolean
                          x-kubernetes-validations:
                          - rule: '!self'
                            message: 'not supported: only false is accepted'
                        iam:
                          description: The nodes' role.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            attachPolicy:
                              description: An inline policy document for that role.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              x-kubernetes-map-type: atomic
                            attachPolicyARNs:
                              description: Managed policies that replace the default ones, so list those too.
                              type: array
                              items:
                                type: string
                                maxLength: 2048
                                pattern: '^arn:'
                            instanceProfileARN:
                              description: An existing instance profile, for a self-managed group.
                              type: string
                              maxLength: 2048
                              pattern: '^arn:'
                            instanceRoleARN:
                              description: An existing role. Without one, a role is created.
                              type: string
                              maxLength: 2048
                              pattern: '^arn:'
                            instanceRoleName:
                              description: The name of the role that is created.
                              type: string
                              pattern: ^[\w+=,.@-]{1,64}$
                            instanceRolePermissionsBoundary:
                              description: The permissions boundary of that role.
                              type: string
                              maxLength: 2048
                              pattern: '^arn:'
                            withAddonPolicies:
                              description: Ready-made permissions for software that runs with the nodes' role.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                albIngress:
                                  description: The old name of `awsLoadBalancerController`.
                                  type: boolean
                                appMesh:
                                  description: For App Mesh.
                                  type: boolean
                                appMeshPreview:
                                  description: Accepted only with eksctl's default.
                                  type: boolean
                                  x-kubernetes-validations:
                                  - rule: '!self'
                                    message: 'not supported: only false is accepted'
                                autoScaler:
                                  description: For Cluster Autoscaler. It also tags the group for discovery.
                                  type: boolean
                                awsLoadBalancerController:
                                  description: For the AWS Load Balancer Controller.
                                  type: boolean
                                certManager:
                                  description: For cert-manager's Route 53 challenges.
                                  type: boolean
                                cloudWatch:
                                  description: For the CloudWatch agent.
                                  type: boolean
                                ebs:
                                  description: For the EBS CSI driver.
                                  type: boolean
                                efs:
                                  description: For the EFS CSI driver.
                                  type: boolean
                                externalDNS:
                                  description: For ExternalDNS with Route 53.
                                  type: boolean
                                fsx:
                                  description: For the FSx for Lustre CSI driver.
                                  type: boolean
                                imageBuilder:
                                  description: For pushing images to ECR.
                                  type: boolean
                                xRay:
                                  description: For sending traces to X-Ray.
                                  type: boolean
                              nullable: true
                              x-kubernetes-validations:
                              - rule: '!((has(self.albIngress) && self.albIngress) && (has(self.awsLoadBalancerController)
                                  && self.awsLoadBalancerController))'
                                message: albIngress is the old name of awsLoadBalancerController, so set only one
                          nullable: true
                          x-kubernetes-validations:
                          - rule: '!(has(self.instanceRoleARN) || has(self.instanceProfileARN)) || !(has(self.instanceRoleName)
                              || has(self.instanceRolePermissionsBoundary) || has(self.attachPolicy) || has(self.attachPolicyARNs))'
                            message: an existing role or profile is not changed, so it excludes instanceRoleName,
                              a boundary and attached policies
                        instanceMarketOptions:
                          description: 'Not supported: Capacity Blocks cannot be used.'
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: Capacity Blocks cannot be used'
                        instanceName:
                          description: The `Name` tag of the instances.
                          type: string
                        instancePrefix:
                          description: What the `Name` tag of the instances starts with.
                          type: string
                        instanceSelector:
                          description: Picks the instance types by their resources.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            allow:
                              description: A regular expression that the type's name must match.
                              type: string
                              maxLength: 256
                            cpuArchitecture:
                              description: The processor family.
                              type: string
                              enum:
                              - x86_64
                              - amd64
                              - arm64
                            deny:
                              description: A regular expression that the type's name must not match.
                              type: string
                              maxLength: 256
                            gpus:
                              description: The number of GPUs. Zero excludes GPU types.
                              type: integer
                              minimum: 0
                            memory:
                              description: Memory as a string, such as `"4"` or `4GiB`. The unit is GiB unless given.
                              type: string
                            neuron_devices:
                              description: The number of Neuron accelerators. Zero excludes such types.
                              type: integer
                              minimum: 0
                            vCPUs:
                              description: The number of virtual CPUs.
                              type: integer
                              minimum: 0
                          nullable: true
                        instanceType:
                          description: The EC2 instance type. The default is `m5.large`.
                          type: string
                          maxLength: 128
                        instancesDistribution:
                          description: A mix of instance types, and of on-demand and spot capacity.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            capacityRebalance:
                              description: Replaces spot nodes that are likely to be interrupted soon.
                              type: boolean
                            instanceTypes:
                              description: The types to draw from.
                              type: array
                              items:
                                type: string
                              maxItems: 20
                              minItems: 1
                            maxPrice:
                              description: The highest spot price in dollars per hour. The default is the on-demand
                                price.
                              type: number
                              minimum: 0
                            onDemandBaseCapacity:
                              description: How many nodes are always on-demand.
                              type: integer
                              minimum: 0
                            onDemandPercentageAboveBaseCapacity:
                              description: The on-demand share of the other nodes.
                              type: integer
                              maximum: 100
                              minimum: 0
                            spotAllocationStrategy:
                              description: How spot pools are picked.
                              type: string
                              enum:
                              - lowest-price
                              - capacity-optimized
                              - capacity-optimized-prioritized
                              - price-capacity-optimized
                            spotInstancePools:
                              description: Over how many pools `lowest-price` spreads.
                              type: integer
                              maximum: 20
                              minimum: 1
                          x-kubernetes-map-type: atomic
                        kubeletExtraConfig:
                          description: Settings to merge into the kubelet's configuration.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          x-kubernetes-map-type: atomic
                        labels:
                          description: Kubernetes labels for the nodes.
                          type: object
                          additionalProperties:
                            type: string
                          nullable: true
                          maxProperties: 256
                          x-kubernetes-validations:
                          - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                            message: 'keys that start with clusterwright- or aws: are reserved'
                        localZones:
                          description: 'Not supported: nodes cannot run in Local Zones.'
                          type: array
                          items:
                            type: string
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: nodes cannot run in Local Zones'
                        maxInstanceLifetime:
                          description: 'Not supported: nodes are replaced only when their settings change.'
                          type: integer
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: nodes are replaced only when their settings change'
                        maxPodsPerNode:
                          description: The kubelet's limit on pods.
                          type: integer
                          minimum: 0
                        maxSize:
                          description: The most nodes. The default is `desiredCapacity`, or else `minSize`.
                          type: integer
                          minimum: 0
                        minSize:
                          description: The fewest nodes. The default is `desiredCapacity`, or else 2.
                          type: integer
                          minimum: 0
                        name:
                          description: The group's name. Renaming it makes a new group and drains the old one.
                          type: string
                          maxLength: 63
                          pattern: ^[0-9A-Za-z][-\w]*$
                        outpostARN:
                          description: 'Not supported: nodes cannot run on Outposts.'
                          type: string
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: nodes cannot run on Outposts'
                        overrideBootstrapCommand:
                          description: Replaces the command that joins the cluster. On Amazon Linux 2023 it is a
                            NodeConfig document.
                          type: string
                        placement:
                          description: An EC2 placement group for the nodes.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            groupName:
                              description: The name of an existing placement group.
                              type: string
                            spreadLevel:
                              description: 'Not supported: it applies only to Outposts.'
                              type: string
                              x-kubernetes-validations:
                              - rule: 'false'
                                message: 'not supported: it applies only to Outposts'
                          nullable: true
                        preBootstrapCommands:
                          description: Commands to run before the kubelet starts.
                          type: array
                          items:
                            type: string
                        privateNetworking:
                          description: Puts the nodes in the private subnets instead of the public ones.
                          type: boolean
                        propagateASGTags:
                          description: Copies labels and taints to Auto Scaling tags, so that Cluster Autoscaler
                            can scale up from zero.
                          type: boolean
                        securityGroups:
                          description: The nodes' security groups.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            attachIDs:
                              description: Existing groups to attach.
                              type: array
                              items:
                                type: string
                                maxLength: 128
                                minLength: 1
                            withLocal:
                              description: Whether a self-managed group gets a security group of its own. It does
                                unless this is false.
                              type: boolean
                            withShared:
                              description: Whether a self-managed group joins the one that all nodes share. It does
                                unless this is false.
                              type: boolean
                          nullable: true
                        ssh:
                          description: SSH access to the nodes.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            allow:
                              description: Opens port 22. Giving a key implies it unless this is false.
                              type: boolean
                            enableSsm:
                              description: Session Manager is always on.
                              type: boolean
                              x-kubernetes-validations:
                              - rule: self
                                message: 'not supported: only true is accepted'
                            publicKey:
                              description: A public key in OpenSSH form, to import as a key pair.
                              type: string
                            publicKeyName:
                              description: An existing EC2 key pair, by name.
                              type: string
                            publicKeyPath:
                              description: 'Not supported: the operator reads no files, so put the key itself in
                                publicKey.'
                              type: string
                              x-kubernetes-validations:
                              - rule: 'false'
                                message: 'not supported: the operator reads no files, so put the key itself in publicKey'
                            sourceSecurityGroupIds:
                              description: Opens the port only to these security groups.
                              type: array
                              items:
                                type: string
                                maxLength: 128
                                minLength: 1
                          nullable: true
                          x-kubernetes-validations:
                          - rule: '(has(self.publicKey) ? 1 : 0) + (has(self.publicKeyName) ? 1 : 0) <= 1'
                            message: set at most one of publicKey, publicKeyName
                        subnets:
                          description: Limits the nodes to these subnets, by id or by their key in `vpc.subnets`.
                          type: array
                          items:
                            type: string
                        tags:
                          description: Tags for the group's resources, over those of the cluster.
                          type: object
                          additionalProperties:
                            type: string
                            maxLength: 256
                          nullable: true
                          maxProperties: 47
                          x-kubernetes-validations:
                          - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                            message: 'keys that start with clusterwright- or aws: are reserved'
                          - rule: self.all(key, size(key) >= 1 && size(key) <= 128)
                            message: a tag key has 1 to 128 characters
                        taints:
                          description: 'Taints for the nodes: a list of `{key, value, effect}`, or a map from key
                            to `value:Effect`.'
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                        targetGroupARNs:
                          description: Target groups in which the nodes are registered.
                          type: array
                          items:
                            type: string
                            maxLength: 2048
                            pattern: '^arn:'
                        updateConfig:
                          description: 'Not supported: it applies only to managedNodeGroups.'
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          x-kubernetes-validations:
                          - rule: 'false'
                            message: 'not supported: it applies only to managedNodeGroups'
                        volumeEncrypted:
                          description: Whether the disk is encrypted.
                          type: boolean
                        volumeIOPS:
                          description: I/O operations per second.
                          type: integer
                          minimum: 1
                        volumeKmsKeyID:
                          description: The KMS key. Its policy must admit the Auto Scaling service-linked role.
                          type: string
                        volumeName:
                          description: The device name, such as `/dev/xvda`.
                          type: string
                        volumeSize:
                          description: The disk's size in GiB.
                          type: integer
                          minimum: 0
                        volumeThroughput:
                          description: MiB per second.
                          type: integer
                          minimum: 1
                        volumeType:
                          description: The EBS volume type.
                          type: string
                          enum:
                          - gp2
                          - gp3
                          - io1
                          - io2
                          - sc1
                          - st1
                      x-kubernetes-validations:
                      - rule: '!has(self.volumeKmsKeyID) || (has(self.volumeEncrypted) && self.volumeEncrypted)'
                        message: volumeKmsKeyID needs volumeEncrypted to be true
                      - rule: '!has(self.volumeIOPS) || !has(self.volumeType) || self.volumeType in [''gp3'', ''io1'',
                          ''io2'']'
                        message: volumeIOPS needs the volumeType gp3, io1 or io2
                      - rule: '!has(self.volumeThroughput) || !has(self.volumeType) || self.volumeType == ''gp3'''
                        message: volumeThroughput needs the volumeType gp3
                      - rule: '!has(self.minSize) || !has(self.maxSize) || self.minSize <= self.maxSize'
                        message: minSize cannot exceed maxSize
                      - rule: '!has(self.desiredCapacity) || ((!has(self.minSize) || self.minSize <= self.desiredCapacity)
                          && (!has(self.maxSize) || self.desiredCapacity <= self.maxSize))'
                        message: desiredCapacity must lie between minSize and maxSize
                      - rule: '!has(self.ami) || !self.ami.startsWith(''ami-'') || has(self.amiFamily)'
                        message: an ami given by id needs amiFamily
                      - rule: '!has(self.instancesDistribution) || !has(self.instanceType) || self.instanceType
                          == ''mixed'''
                        message: with instancesDistribution, instanceType must be unset or mixed
                      - rule: '(has(self.availabilityZones) ? 1 : 0) + (has(self.subnets) ? 1 : 0) <= 1'
                        message: set at most one of availabilityZones, subnets
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys:
                    - name
                    maxItems: 200
                  outpost:
                    description: 'Not supported: clusters cannot run on Outposts.'
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    x-kubernetes-validations:
                    - rule: 'false'
                      message: 'not supported: clusters cannot run on Outposts'
                  privateCluster:
                    description: A cluster without a route to the internet, which reaches AWS through VPC endpoints.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      additionalEndpointServices:
                        description: Services that need an endpoint beside those that nodes always use.
                        type: array
                        items:
                          type: string
                          enum:
                          - autoscaling
                          - cloudformation
                          - logs
                      enabled:
                        description: Whether the cluster is private. A VPC that was built one way cannot change
                          to the other.
                        type: boolean
                      skipEndpointCreation:
                        description: For an existing VPC that already has the endpoints.
                        type: boolean
                    nullable: true
                  remoteNetworkConfig:
                    description: Lets machines outside AWS join as hybrid nodes. You route their networks to the
                      VPC.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      iam:
                        description: The nodes' role.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          caBundleCert:
                            description: 'Not supported: for IAM Roles Anywhere, make the trust anchor yourself
                              and give roleARN.'
                            type: string
                            x-kubernetes-validations:
                            - rule: 'false'
                              message: 'not supported: for IAM Roles Anywhere, make the trust anchor yourself and
                                give roleARN'
                          provider:
                            description: What gives the nodes their credentials. Only `SSM`, the default.
                            type: string
                            maxLength: 16
                            x-kubernetes-validations:
                            - rule: self in ['SSM', 'ssm']
                              message: 'not supported: for IAM Roles Anywhere, leave this out and give roleARN'
                          roleARN:
                            description: An existing role, in place of the one that is created.
                            type: string
                            maxLength: 2048
                            pattern: '^arn:'
                        x-kubernetes-map-type: atomic
                      remoteNodeNetworks:
                        description: Where the nodes are.
                        type: array
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          required:
                          - cidrs
                          properties:
                            cidrs:
                              description: Private IPv4 ranges outside the VPC's and the services'.
                              type: array
                              items:
                                type: string
                                maxLength: 18
                                pattern: ^((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])/(3[0-2]|[12]?[0-9])$
                              maxItems: 64
                              minItems: 1
                        maxItems: 1
                      remotePodNetworks:
                        description: Where their pods are, so that the control plane reaches webhooks.
                        type: array
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          required:
                          - cidrs
                          properties:
                            cidrs:
                              description: Private IPv4 ranges outside the VPC's and the services'.
                              type: array
                              items:
                                type: string
                                maxLength: 18
                                pattern: ^((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])/(3[0-2]|[12]?[0-9])$
                              maxItems: 64
                              minItems: 1
                        maxItems: 1
                      vpcGatewayID:
                        description: 'Not supported: attach the gateway and add its routes yourself.'
                        type: string
                        x-kubernetes-validations:
                        - rule: 'false'
                          message: 'not supported: attach the gateway and add its routes yourself'
                    nullable: true
                    x-kubernetes-validations:
                    - rule: has(self.remoteNodeNetworks) || !(has(self.remotePodNetworks) || has(self.iam))
                      message: remotePodNetworks and iam need remoteNodeNetworks
                  secretsEncryption:
                    description: Encryption of Kubernetes data with a key of your own. It can be added later, but
                      never changed or removed.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    required:
                    - keyARN
                    properties:
                      keyARN:
                        description: A symmetric KMS key.
                        type: string
                        maxLength: 2048
                        pattern: '^arn:'
                  upgradePolicy:
                    description: What happens when standard support for the version ends.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      supportType:
                        description: '`STANDARD` lets EKS upgrade the cluster, and `EXTENDED` keeps it at a higher
                          price.'
                        type: string
                        enum:
                        - STANDARD
                        - EXTENDED
                    nullable: true
                  vpc:
                    description: The network. A new VPC is built unless `id`, `subnets` or `controlPlaneSubnetIDs`
                      name an existing one, which is never deleted.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      autoAllocateIPv6:
                        description: Gives a new VPC and its subnets IPv6 ranges, which cannot be taken away. The
                          cluster itself stays IPv4.
                        type: boolean
                      cidr:
                        description: The address range. A new VPC gets `192.168.0.0/16` by default.
                        type: string
                        maxLength: 18
                        pattern: ^((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])/(3[0-2]|[12]?[0-9])$
                      clusterEndpoints:
                        description: From where the API server can be reached.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          privateAccess:
                            description: From inside the VPC.
                            type: boolean
                          publicAccess:
                            description: From the internet. A new cluster allows it unless this is false.
                            type: boolean
                        nullable: true
                        x-kubernetes-validations:
                        - rule: '!has(self.publicAccess) || !has(self.privateAccess) || self.publicAccess || self.privateAccess'
                          message: publicAccess and privateAccess cannot both be false
                      controlPlaneEgressMode:
                        description: 'Not supported: the control plane''s egress stays with EKS.'
                        type: string
                        x-kubernetes-validations:
                        - rule: 'false'
                          message: 'not supported: the control plane''s egress stays with EKS'
                      controlPlaneOnPrivateSubnets:
                        description: Keeps the control plane's interfaces out of the public subnets.
                        type: boolean
                      controlPlaneSecurityGroupIDs:
                        description: Several existing security groups for the control plane.
                        type: array
                        items:
                          type: string
                          maxLength: 128
                          minLength: 1
                        maxItems: 5
                      controlPlaneSubnetIDs:
                        description: The subnets for the control plane's interfaces. The default is all of the cluster's.
                        type: array
                        items:
                          type: string
                          maxLength: 128
                          minLength: 1
                      extraCIDRs:
                        description: More ranges that may reach the private endpoint on port 443.
                        type: array
                        items:
                          type: string
                          maxLength: 18
                          pattern: ^((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])/(3[0-2]|[12]?[0-9])$
                      extraIPv6CIDRs:
                        description: 'Not supported: clusters are IPv4 only.'
                        type: array
                        items:
                          type: string
                        x-kubernetes-validations:
                        - rule: 'false'
                          message: 'not supported: clusters are IPv4 only'
                      hostnameType:
                        description: Whether instances in new subnets are named after their address or their id.
                        type: string
                        enum:
                        - ip-name
                        - resource-name
                      id:
                        description: An existing VPC.
                        type: string
                        maxLength: 128
                        minLength: 1
                      ipv6Cidr:
                        description: 'Not supported: clusters are IPv4 only.'
                        type: string
                        x-kubernetes-validations:
                        - rule: 'false'
                          message: 'not supported: clusters are IPv4 only'
                      ipv6Pool:
                        description: 'Not supported: clusters are IPv4 only.'
                        type: string
                        x-kubernetes-validations:
                        - rule: 'false'
                          message: 'not supported: clusters are IPv4 only'
                      manageSharedNodeSecurityGroupRules:
                        description: Accepted only with eksctl's default.
                        type: boolean
                        x-kubernetes-validations:
                        - rule: self
                          message: 'not supported: only true is accepted'
                      nat:
                        description: How the private subnets of a new VPC reach the internet.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          gateway:
                            description: A NAT gateway per zone, one in all (the default), or none.
                            type: string
                            enum:
                            - HighlyAvailable
                            - Single
                            - Disable
                        nullable: true
                      publicAccessCIDRs:
                        description: The only ranges that may reach the public endpoint.
                        type: array
                        items:
                          type: string
                          maxLength: 18
                          pattern: ^((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])/(3[0-2]|[12]?[0-9])$
                      securityGroup:
                        description: An existing security group for the control plane, instead of a new one.
                        type: string
                        maxLength: 128
                        minLength: 1
                      sharedNodeSecurityGroup:
                        description: An existing security group for all self-managed nodes, instead of a new one.
                        type: string
                        maxLength: 128
                        minLength: 1
                      subnets:
                        description: Existing subnets, keyed by zone or by an alias.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          private:
                            description: Subnets without a route to an internet gateway.
                            type: object
                            additionalProperties:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                az:
                                  description: Its zone, when the key is an alias.
                                  type: string
                                cidr:
                                  description: Its address range.
                                  type: string
                                  maxLength: 18
                                  pattern: ^((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])/(3[0-2]|[12]?[0-9])$
                                id:
                                  description: The subnet's id.
                                  type: string
                                  maxLength: 128
                                  minLength: 1
                          public:
                            description: Subnets with a route to an internet gateway.
                            type: object
                            additionalProperties:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                az:
                                  description: Its zone, when the key is an alias.
                                  type: string
                                cidr:
                                  description: Its address range.
                                  type: string
                                  maxLength: 18
                                  pattern: ^((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])/(3[0-2]|[12]?[0-9])$
                                id:
                                  description: The subnet's id.
                                  type: string
                                  maxLength: 128
                                  minLength: 1
                        x-kubernetes-map-type: atomic
                    nullable: true
                    x-kubernetes-validations:
                    - rule: '!has(self.cidr) || has(self.id) || has(self.subnets) || self.cidr.matches(''/(1[6-9]|2[0-4])$'')'
                      message: the cidr of a new VPC must be between /16 and /24
                  zonalShiftConfig:
                    description: Moving traffic away from an impaired zone with Application Recovery Controller.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      enabled:
                        description: Whether the cluster takes part.
                        type: boolean
                    nullable: true
                x-kubernetes-validations:
                - rule: '!has(self.nodeGroups) || !has(self.managedNodeGroups) || self.nodeGroups.all(a, self.managedNodeGroups.all(b,
                    a.name != b.name))'
                  message: a name may be used in only one of nodeGroups and managedNodeGroups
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
                  arn:
                    description: The ARN of the cluster.
                    type: string
                  availabilityZones:
                    description: The live value of `spec.forProvider.availabilityZones`.
                    type: array
                    items:
                      type: string
                    maxItems: 1024
                  certificateAuthorityData:
                    description: The cluster's certificate authority, as base64 of PEM.
                    type: string
                  clusterSecurityGroupID:
                    description: The security group that EKS made for the cluster.
                    type: string
                  endpoint:
                    description: The API server's URL.
                    type: string
                  iam:
                    description: What the cloud reports.
                    type: object
                    properties:
                      serviceRoleARN:
                        description: The live value of `spec.forProvider.iam.serviceRoleARN`.
                        type: string
                  kubernetesNetworkConfig:
                    description: What the cloud reports.
                    type: object
                    properties:
                      serviceIPv4CIDR:
                        description: The live value of `spec.forProvider.kubernetesNetworkConfig.serviceIPv4CIDR`.
                        type: string
                  metadata:
                    description: What the cloud reports.
                    type: object
                    properties:
                      name:
                        description: The live value of `spec.forProvider.metadata.name`.
                        type: string
                      region:
                        description: The live value of `spec.forProvider.metadata.region`.
                        type: string
                  nodeGroups:
                    description: Self-managed and managed groups.
                    type: array
                    items:
                      type: object
                      properties:
                        desired:
                          description: How many nodes it should have.
                          type: integer
                        name:
                          description: The group's name.
                          type: string
                        ready:
                          description: How many are ready.
                          type: integer
                        state:
                          description: Its state.
                          type: string
                        version:
                          description: The Kubernetes version of its nodes.
                          type: string
                  oidcIssuer:
                    description: The issuer of service-account tokens.
                    type: string
                  privateSubnetIDs:
                    description: The private subnets.
                    type: array
                    items:
                      type: string
                  publicSubnetIDs:
                    description: The public subnets.
                    type: array
                    items:
                      type: string
                  serviceAccounts:
                    description: The service accounts that have a role.
                    type: array
                    items:
                      type: object
                      properties:
                        name:
                          description: Its name.
                          type: string
                        namespace:
                          description: Its namespace.
                          type: string
                        roleARN:
                          description: The role that it assumes.
                          type: string
                  sharedNodeSecurityGroupID:
                    description: The security group that self-managed nodes share.
                    type: string
                  stackName:
                    description: The CloudFormation stack that made the cluster, if it was adopted from one.
                    type: string
                  state:
                    description: EKS's state of the cluster, such as `CREATING`, `ACTIVE` or `UPDATING`.
                    type: string
                  version:
                    description: The Kubernetes version of the control plane.
                    type: string
                  vpc:
                    description: What the cloud reports.
                    type: object
                    properties:
                      cidr:
                        description: The live value of `spec.forProvider.vpc.cidr`.
                        type: string
                      id:
                        description: The live value of `spec.forProvider.vpc.id`.
                        type: string
              chosen:
                description: Values that the operator chose where the spec left the choice open.
                type: object
                properties:
                  built:
                    description: The creation time of the cluster that the operator built, which tells it from an
                      adopted one.
                    type: number
                  safeguards:
                    description: Version 0.1.0 wrote this in place of `status.guarded`.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  vpc:
                    description: The id of the cluster's VPC. A deletion needs it after the cluster has gone.
                    type: string
                  zones:
                    description: The availability zones of the VPC that the operator builds.
                    type: array
                    items:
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
                        adoptedAt:
                          description: The control plane's version when the group was adopted.
                          type: string
                        adoptedWith:
                          description: Digests of the fields that an adopted group cannot change.
                          type: object
                          additionalProperties:
                            type: string
                        basis:
                          description: What the version of an adopted add-on follows from.
                          type: string
                        clusterwright-desired-capacity:
                          description: The `desiredCapacity` that was last applied to a group, or the size that
                            it is being drained to.
                          type: string
                        denials:
                          description: How many Deny statements the file has put in each of a role's inline policies.
                          type: object
                          additionalProperties:
                            type: integer
                        draining:
                          description: The operator has cordoned nodes of Auto Mode.
                          type: boolean
                        inherited:
                          description: The policies that the file implied for eksctl's role when it was adopted.
                          type: array
                          items:
                            type: string
                        previous:
                          description: The identity provider that is put back if EKS refuses its successor.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        refused:
                          description: Why EKS refused an identity provider, by a digest of its settings.
                          type: object
                          additionalProperties:
                            type: string
                        unmanaged:
                          description: An identity provider's settings that the file never set, which a replacement
                            keeps.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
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
            && has(self.spec.forProvider.availabilityZones)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider)
            && has(oldSelf.spec.forProvider.availabilityZones)) && self.spec.forProvider.availabilityZones == oldSelf.spec.forProvider.availabilityZones)
            || ((has(oldSelf.status) && has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.availabilityZones))
            && self.spec.forProvider.availabilityZones == oldSelf.status.atProvider.availabilityZones)'
          message: 'availabilityZones cannot change once the resource exists: restore the earlier value, or the
            live one in status.atProvider.availabilityZones'
          fieldPath: .spec.forProvider.availabilityZones
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.iam) && has(self.spec.forProvider.iam.serviceRoleARN)) || ((has(oldSelf.spec)
            && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.iam) && has(oldSelf.spec.forProvider.iam.serviceRoleARN))
            && self.spec.forProvider.iam.serviceRoleARN == oldSelf.spec.forProvider.iam.serviceRoleARN) || ((has(oldSelf.status)
            && has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.iam) && has(oldSelf.status.atProvider.iam.serviceRoleARN))
            && self.spec.forProvider.iam.serviceRoleARN == oldSelf.status.atProvider.iam.serviceRoleARN)'
          message: 'iam.serviceRoleARN cannot change once the resource exists: restore the earlier value, or the
            live one in status.atProvider.iam.serviceRoleARN'
          fieldPath: .spec.forProvider.iam.serviceRoleARN
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.kubernetesNetworkConfig) && has(self.spec.forProvider.kubernetesNetworkConfig.serviceIPv4CIDR))
            || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.kubernetesNetworkConfig)
            && has(oldSelf.spec.forProvider.kubernetesNetworkConfig.serviceIPv4CIDR)) && self.spec.forProvider.kubernetesNetworkConfig.serviceIPv4CIDR
            == oldSelf.spec.forProvider.kubernetesNetworkConfig.serviceIPv4CIDR) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.kubernetesNetworkConfig) && has(oldSelf.status.atProvider.kubernetesNetworkConfig.serviceIPv4CIDR))
            && self.spec.forProvider.kubernetesNetworkConfig.serviceIPv4CIDR == oldSelf.status.atProvider.kubernetesNetworkConfig.serviceIPv4CIDR)'
          message: 'kubernetesNetworkConfig.serviceIPv4CIDR cannot change once the resource exists: restore the
            earlier value, or the live one in status.atProvider.kubernetesNetworkConfig.serviceIPv4CIDR'
          fieldPath: .spec.forProvider.kubernetesNetworkConfig.serviceIPv4CIDR
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.metadata) && has(self.spec.forProvider.metadata.name)) || ((has(oldSelf.spec)
            && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.metadata) && has(oldSelf.spec.forProvider.metadata.name))
            && self.spec.forProvider.metadata.name == oldSelf.spec.forProvider.metadata.name) || ((has(oldSelf.status)
            && has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.metadata) && has(oldSelf.status.atProvider.metadata.name))
            && self.spec.forProvider.metadata.name == oldSelf.status.atProvider.metadata.name)'
          message: 'metadata.name cannot change once the resource exists: restore the earlier value, or the live
            one in status.atProvider.metadata.name'
          fieldPath: .spec.forProvider.metadata.name
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.metadata) && has(self.spec.forProvider.metadata.region)) || ((has(oldSelf.spec)
            && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.metadata) && has(oldSelf.spec.forProvider.metadata.region))
            && self.spec.forProvider.metadata.region == oldSelf.spec.forProvider.metadata.region) || ((has(oldSelf.status)
            && has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.metadata) && has(oldSelf.status.atProvider.metadata.region))
            && self.spec.forProvider.metadata.region == oldSelf.status.atProvider.metadata.region)'
          message: 'metadata.region cannot change once the resource exists: restore the earlier value, or the live
            one in status.atProvider.metadata.region'
          fieldPath: .spec.forProvider.metadata.region
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.vpc) && has(self.spec.forProvider.vpc.cidr)) || ((has(oldSelf.spec) &&
            has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.vpc) && has(oldSelf.spec.forProvider.vpc.cidr))
            && self.spec.forProvider.vpc.cidr == oldSelf.spec.forProvider.vpc.cidr) || ((has(oldSelf.status) &&
            has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.vpc) && has(oldSelf.status.atProvider.vpc.cidr))
            && self.spec.forProvider.vpc.cidr == oldSelf.status.atProvider.vpc.cidr)'
          message: 'vpc.cidr cannot change once the resource exists: restore the earlier value, or the live one
            in status.atProvider.vpc.cidr'
          fieldPath: .spec.forProvider.vpc.cidr
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.vpc) && has(self.spec.forProvider.vpc.id)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider)
            && has(oldSelf.spec.forProvider.vpc) && has(oldSelf.spec.forProvider.vpc.id)) && self.spec.forProvider.vpc.id
            == oldSelf.spec.forProvider.vpc.id) || ((has(oldSelf.status) && has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.vpc)
            && has(oldSelf.status.atProvider.vpc.id)) && self.spec.forProvider.vpc.id == oldSelf.status.atProvider.vpc.id)'
          message: 'vpc.id cannot change once the resource exists: restore the earlier value, or the live one in
            status.atProvider.vpc.id'
          fieldPath: .spec.forProvider.vpc.id
