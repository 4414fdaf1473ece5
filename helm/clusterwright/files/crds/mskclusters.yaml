# Written by `make generate` from crds/schemas/. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: mskclusters.clusterwright.io
  labels:
    app.kubernetes.io/part-of: clusterwright
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  group: clusterwright.io
  scope: Cluster
  names:
    kind: MskCluster
    listKind: MskClusterList
    singular: mskcluster
    plural: mskclusters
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
        description: A provisioned Amazon MSK (Apache Kafka) cluster.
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
                - clusterName
                - kafkaVersion
                - numberOfBrokerNodes
                - region
                properties:
                  brokerNodeGroupInfo:
                    description: The size and network of the brokers. Needed to create a cluster.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      clientSubnetRefs:
                        description: The objects that supply `clientSubnets`.
                        type: array
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          required:
                          - name
                          properties:
                            apiVersion:
                              description: The API version of the target, when several installed kinds could be
                                meant.
                              type: string
                              maxLength: 317
                            kind:
                              description: The kind of the target, when several installed kinds could be meant.
                              type: string
                              maxLength: 63
                            name:
                              description: The name of the target object.
                              type: string
                              maxLength: 253
                              minLength: 1
                            policy:
                              description: When the target is looked up, and whether it must exist.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                resolution:
                                  description: With `Optional`, a missing target leaves the value unset instead
                                    of blocking.
                                  type: string
                                  default: Required
                                  enum:
                                  - Required
                                  - Optional
                                resolve:
                                  description: With `Always`, the target is looked up on every pass, even when a
                                    value is known.
                                  type: string
                                  enum:
                                  - Always
                                  - IfNotPresent
                        maxItems: 3
                      clientSubnetSelector:
                        description: Selects the objects that supply `clientSubnets`.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          apiVersion:
                            description: The API version of the target, when several installed kinds could be meant.
                            type: string
                            maxLength: 317
                          kind:
                            description: The kind of the target, when several installed kinds could be meant.
                            type: string
                            maxLength: 63
                          matchControllerRef:
                            description: Match only objects that have the same controlling owner as this one.
                            type: boolean
                          matchLabels:
                            description: Labels that a target must carry.
                            type: object
                            additionalProperties:
                              type: string
                          policy:
                            description: When the target is looked up, and whether it must exist.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              resolution:
                                description: With `Optional`, a missing target leaves the value unset instead of
                                  blocking.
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
                      clientSubnets:
                        description: The ids of the brokers' subnets, each in a zone of its own.
                        type: array
                        items:
                          type: string
                          maxLength: 128
                          minLength: 1
                        maxItems: 3
                        minItems: 2
                        x-kubernetes-validations:
                        - rule: self.all(a, self.exists_one(b, a == b))
                          message: a subnet may be listed only once
                      connectivityInfo:
                        description: Access from outside the VPC. It is switched on after the cluster is created.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          publicAccess:
                            description: Access from the internet.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              type:
                                description: Whether the brokers get public addresses.
                                type: string
                                enum:
                                - DISABLED
                                - SERVICE_PROVIDED_EIPS
                            nullable: true
                          vpcConnectivity:
                            description: Private access from other VPCs.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              clientAuthentication:
                                description: How clients in other VPCs authenticate.
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  sasl:
                                    description: SASL mechanisms.
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      iam:
                                        description: Authentication with IAM identities.
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          enabled:
                                            description: Whether it is on.
                                            type: boolean
                                        nullable: true
                                      scram:
                                        description: Authentication with user names and passwords.
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          enabled:
                                            description: Whether it is on.
                                            type: boolean
                                        nullable: true
                                    nullable: true
                                  tls:
                                    description: Authentication with client certificates.
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      enabled:
                                        description: Whether it is on.
                                        type: boolean
                                    nullable: true
                                nullable: true
                            nullable: true
                        nullable: true
                      instanceType:
                        description: The broker size, such as `kafka.m7g.large` or `express.m7g.large`. A change
                          restarts the brokers in turn.
                        type: string
                        maxLength: 128
                        minLength: 1
                      securityGroupRefs:
                        description: The objects that supply `securityGroups`.
                        type: array
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          required:
                          - name
                          properties:
                            apiVersion:
                              description: The API version of the target, when several installed kinds could be
                                meant.
                              type: string
                              maxLength: 317
                            kind:
                              description: The kind of the target, when several installed kinds could be meant.
                              type: string
                              maxLength: 63
                            name:
                              description: The name of the target object.
                              type: string
                              maxLength: 253
                              minLength: 1
                            policy:
                              description: When the target is looked up, and whether it must exist.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                resolution:
                                  description: With `Optional`, a missing target leaves the value unset instead
                                    of blocking.
                                  type: string
                                  default: Required
                                  enum:
                                  - Required
                                  - Optional
                                resolve:
                                  description: With `Always`, the target is looked up on every pass, even when a
                                    value is known.
                                  type: string
                                  enum:
                                  - Always
                                  - IfNotPresent
                        maxItems: 16
                      securityGroupSelector:
                        description: Selects the objects that supply `securityGroups`.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          apiVersion:
                            description: The API version of the target, when several installed kinds could be meant.
                            type: string
                            maxLength: 317
                          kind:
                            description: The kind of the target, when several installed kinds could be meant.
                            type: string
                            maxLength: 63
                          matchControllerRef:
                            description: Match only objects that have the same controlling owner as this one.
                            type: boolean
                          matchLabels:
                            description: Labels that a target must carry.
                            type: object
                            additionalProperties:
                              type: string
                          policy:
                            description: When the target is looked up, and whether it must exist.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              resolution:
                                description: With `Optional`, a missing target leaves the value unset instead of
                                  blocking.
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
                      securityGroups:
                        description: The ids of the brokers' security groups. Without any, AWS uses the VPC's default
                          group.
                        type: array
                        items:
                          type: string
                          maxLength: 128
                          minLength: 1
                        maxItems: 16
                      storageInfo:
                        description: The storage of Standard brokers.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          ebsStorageInfo:
                            description: The EBS volume of each broker.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              provisionedThroughput:
                                description: Extra volume throughput, for the larger broker sizes.
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  enabled:
                                    description: Whether it is on.
                                    type: boolean
                                  volumeThroughput:
                                    description: MiB per second, from 250 up to a limit that depends on the broker
                                      size.
                                    type: integer
                                    format: int64
                                    minimum: 0
                                nullable: true
                              volumeSize:
                                description: The least size in GiB. A volume that autoscaling has grown is left
                                  alone. AWS grows volumes by 10 GiB or more.
                                type: integer
                                format: int64
                                maximum: 16384
                                minimum: 1
                            nullable: true
                        nullable: true
                    nullable: true
                    x-kubernetes-validations:
                    - rule: '!has(self.storageInfo) || !has(self.instanceType) || !self.instanceType.startsWith(''express.'')'
                      message: Express brokers manage their own storage, so remove storageInfo
                    - rule: '!has(self.clientSubnets) || !has(self.instanceType) || !self.instanceType.startsWith(''express.'')
                        || size(self.clientSubnets) == 3'
                      message: Express brokers need three clientSubnets
                  clientAuthentication:
                    description: How clients authenticate. A new cluster needs a scheme, or `unauthenticated.enabled`
                      set to true.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      sasl:
                        description: SASL mechanisms.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          iam:
                            description: Authentication with IAM identities.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              enabled:
                                description: Whether it is on.
                                type: boolean
                            nullable: true
                          scram:
                            description: Authentication with user names and passwords.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              enabled:
                                description: Whether it is on.
                                type: boolean
                            nullable: true
                        nullable: true
                      tls:
                        description: Authentication with client certificates.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          certificateAuthorityARNList:
                            description: The private certificate authorities whose certificates are trusted.
                            type: array
                            items:
                              type: string
                          enabled:
                            description: Whether it is on.
                            type: boolean
                        nullable: true
                      unauthenticated:
                        description: Access without any authentication. A spec that has a scheme and leaves this
                          out means that it is off.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          enabled:
                            description: Whether it is on.
                            type: boolean
                        nullable: true
                    nullable: true
                  clusterName:
                    description: The name in AWS, unique in its account and region.
                    type: string
                    maxLength: 64
                    minLength: 1
                  clusterPolicy:
                    description: The cluster's resource policy. It is compared by meaning, not by spelling.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    required:
                    - version
                    properties:
                      id:
                        description: An identifier for the document.
                        type: string
                      statements:
                        description: The grants and denials.
                        type: array
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          required:
                          - effect
                          properties:
                            action:
                              description: The actions that it covers.
                              type: array
                              items:
                                type: string
                            condition:
                              description: Tests that a request must pass for the statement to apply.
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                required:
                                - conditions
                                - operatorKey
                                properties:
                                  conditions:
                                    description: The keys to compare, each with its value.
                                    type: array
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      required:
                                      - key
                                      properties:
                                        booleanValue:
                                          description: A truth value to compare with.
                                          type: boolean
                                        dateValue:
                                          description: A time to compare with, in RFC 3339 form.
                                          type: string
                                          format: date-time
                                        key:
                                          description: A condition key, such as `aws:SourceVpc`.
                                          type: string
                                        listValue:
                                          description: Several texts to compare with.
                                          type: array
                                          items:
                                            type: string
                                        numericValue:
                                          description: A number to compare with.
                                          type: integer
                                          format: int64
                                        stringValue:
                                          description: A text to compare with.
                                          type: string
                                      x-kubernetes-validations:
                                      - rule: '(has(self.stringValue) ? 1 : 0) + (has(self.listValue) ? 1 : 0) +
                                          (has(self.numericValue) ? 1 : 0) + (has(self.booleanValue) ? 1 : 0) +
                                          (has(self.dateValue) ? 1 : 0) == 1'
                                        message: set exactly one of stringValue, listValue, numericValue, booleanValue,
                                          dateValue
                                    maxItems: 32
                                  operatorKey:
                                    description: The comparison, such as `StringEquals`.
                                    type: string
                              maxItems: 32
                            effect:
                              description: Whether the statement grants or denies.
                              type: string
                              enum:
                              - Allow
                              - Deny
                            notAction:
                              description: It covers every action but these.
                              type: array
                              items:
                                type: string
                            notPrincipal:
                              description: It covers everyone but these.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                allowAnon:
                                  description: Everyone, written `*` in a policy document.
                                  type: boolean
                                awsPrincipals:
                                  description: Accounts, roles and users.
                                  type: array
                                  items:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      awsAccountId:
                                        description: An account, by its number.
                                        type: string
                                      iamRoleArn:
                                        description: A role, by its ARN.
                                        type: string
                                      iamRoleArnRef:
                                        description: The object that supplies `iamRoleArn`.
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        required:
                                        - name
                                        properties:
                                          apiVersion:
                                            description: The API version of the target, when several installed kinds
                                              could be meant.
                                            type: string
                                            maxLength: 317
                                          kind:
                                            description: The kind of the target, when several installed kinds could
                                              be meant.
                                            type: string
                                            maxLength: 63
                                          name:
                                            description: The name of the target object.
                                            type: string
                                            maxLength: 253
                                            minLength: 1
                                          policy:
                                            description: When the target is looked up, and whether it must exist.
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              resolution:
                                                description: With `Optional`, a missing target leaves the value
                                                  unset instead of blocking.
                                                type: string
                                                default: Required
                                                enum:
                                                - Required
                                                - Optional
                                              resolve:
                                                description: With `Always`, the target is looked up on every pass,
                                                  even when a value is known.
                                                type: string
                                                enum:
                                                - Always
                                                - IfNotPresent
                                      iamRoleArnSelector:
                                        description: Selects the object that supplies `iamRoleArn`.
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          apiVersion:
                                            description: The API version of the target, when several installed kinds
                                              could be meant.
                                            type: string
                                            maxLength: 317
                                          kind:
                                            description: The kind of the target, when several installed kinds could
                                              be meant.
                                            type: string
                                            maxLength: 63
                                          matchControllerRef:
                                            description: Match only objects that have the same controlling owner
                                              as this one.
                                            type: boolean
                                          matchLabels:
                                            description: Labels that a target must carry.
                                            type: object
                                            additionalProperties:
                                              type: string
                                          policy:
                                            description: When the target is looked up, and whether it must exist.
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              resolution:
                                                description: With `Optional`, a missing target leaves the value
                                                  unset instead of blocking.
                                                type: string
                                                default: Required
                                                enum:
                                                - Required
                                                - Optional
                                              resolve:
                                                description: With `Always`, the target is looked up on every pass,
                                                  even when a value is known.
                                                type: string
                                                enum:
                                                - Always
                                                - IfNotPresent
                                      iamUserArn:
                                        description: A user, by its ARN.
                                        type: string
                                      iamUserArnRef:
                                        description: The object that supplies `iamUserArn`.
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        required:
                                        - name
                                        properties:
                                          apiVersion:
                                            description: The API version of the target, when several installed kinds
                                              could be meant.
                                            type: string
                                            maxLength: 317
                                          kind:
                                            description: The kind of the target, when several installed kinds could
                                              be meant.
                                            type: string
                                            maxLength: 63
                                          name:
                                            description: The name of the target object.
                                            type: string
                                            maxLength: 253
                                            minLength: 1
                                          policy:
                                            description: When the target is looked up, and whether it must exist.
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              resolution:
                                                description: With `Optional`, a missing target leaves the value
                                                  unset instead of blocking.
                                                type: string
                                                default: Required
                                                enum:
                                                - Required
                                                - Optional
                                              resolve:
                                                description: With `Always`, the target is looked up on every pass,
                                                  even when a value is known.
                                                type: string
                                                enum:
                                                - Always
                                                - IfNotPresent
                                      iamUserArnSelector:
                                        description: Selects the object that supplies `iamUserArn`.
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          apiVersion:
                                            description: The API version of the target, when several installed kinds
                                              could be meant.
                                            type: string
                                            maxLength: 317
                                          kind:
                                            description: The kind of the target, when several installed kinds could
                                              be meant.
                                            type: string
                                            maxLength: 63
                                          matchControllerRef:
                                            description: Match only objects that have the same controlling owner
                                              as this one.
                                            type: boolean
                                          matchLabels:
                                            description: Labels that a target must carry.
                                            type: object
                                            additionalProperties:
                                              type: string
                                          policy:
                                            description: When the target is looked up, and whether it must exist.
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              resolution:
                                                description: With `Optional`, a missing target leaves the value
                                                  unset instead of blocking.
                                                type: string
                                                default: Required
                                                enum:
                                                - Required
                                                - Optional
                                              resolve:
                                                description: With `Always`, the target is looked up on every pass,
                                                  even when a value is known.
                                                type: string
                                                enum:
                                                - Always
                                                - IfNotPresent
                                    x-kubernetes-validations:
                                    - rule: '(has(self.awsAccountId) ? 1 : 0) + (has(self.iamRoleArn) || has(self.iamRoleArnRef)
                                        || has(self.iamRoleArnSelector) ? 1 : 0) + (has(self.iamUserArn) || has(self.iamUserArnRef)
                                        || has(self.iamUserArnSelector) ? 1 : 0) == 1'
                                      message: name exactly one account, role or user
                                  maxItems: 256
                                federated:
                                  description: A web identity or SAML provider.
                                  type: string
                                service:
                                  description: AWS services, such as `firehose.amazonaws.com`.
                                  type: array
                                  items:
                                    type: string
                            notResource:
                              description: It covers every ARN but these.
                              type: array
                              items:
                                type: string
                            principal:
                              description: Whom it covers.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                allowAnon:
                                  description: Everyone, written `*` in a policy document.
                                  type: boolean
                                awsPrincipals:
                                  description: Accounts, roles and users.
                                  type: array
                                  items:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      awsAccountId:
                                        description: An account, by its number.
                                        type: string
                                      iamRoleArn:
                                        description: A role, by its ARN.
                                        type: string
                                      iamRoleArnRef:
                                        description: The object that supplies `iamRoleArn`.
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        required:
                                        - name
                                        properties:
                                          apiVersion:
                                            description: The API version of the target, when several installed kinds
                                              could be meant.
                                            type: string
                                            maxLength: 317
                                          kind:
                                            description: The kind of the target, when several installed kinds could
                                              be meant.
                                            type: string
                                            maxLength: 63
                                          name:
                                            description: The name of the target object.
                                            type: string
                                            maxLength: 253
                                            minLength: 1
                                          policy:
                                            description: When the target is looked up, and whether it must exist.
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              resolution:
                                                description: With `Optional`, a missing target leaves the value
                                                  unset instead of blocking.
                                                type: string
                                                default: Required
                                                enum:
                                                - Required
                                                - Optional
                                              resolve:
                                                description: With `Always`, the target is looked up on every pass,
                                                  even when a value is known.
                                                type: string
                                                enum:
                                                - Always
                                                - IfNotPresent
                                      iamRoleArnSelector:
                                        description: Selects the object that supplies `iamRoleArn`.
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          apiVersion:
                                            description: The API version of the target, when several installed kinds
                                              could be meant.
                                            type: string
                                            maxLength: 317
                                          kind:
                                            description: The kind of the target, when several installed kinds could
                                              be meant.
                                            type: string
                                            maxLength: 63
                                          matchControllerRef:
                                            description: Match only objects that have the same controlling owner
                                              as this one.
                                            type: boolean
                                          matchLabels:
                                            description: Labels that a target must carry.
                                            type: object
                                            additionalProperties:
                                              type: string
                                          policy:
                                            description: When the target is looked up, and whether it must exist.
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              resolution:
                                                description: With `Optional`, a missing target leaves the value
                                                  unset instead of blocking.
                                                type: string
                                                default: Required
                                                enum:
                                                - Required
                                                - Optional
                                              resolve:
                                                description: With `Always`, the target is looked up on every pass,
                                                  even when a value is known.
                                                type: string
                                                enum:
                                                - Always
                                                - IfNotPresent
                                      iamUserArn:
                                        description: A user, by its ARN.
                                        type: string
                                      iamUserArnRef:
                                        description: The object that supplies `iamUserArn`.
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        required:
                                        - name
                                        properties:
                                          apiVersion:
                                            description: The API version of the target, when several installed kinds
                                              could be meant.
                                            type: string
                                            maxLength: 317
                                          kind:
                                            description: The kind of the target, when several installed kinds could
                                              be meant.
                                            type: string
                                            maxLength: 63
                                          name:
                                            description: The name of the target object.
                                            type: string
                                            maxLength: 253
                                            minLength: 1
                                          policy:
                                            description: When the target is looked up, and whether it must exist.
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              resolution:
                                                description: With `Optional`, a missing target leaves the value
                                                  unset instead of blocking.
                                                type: string
                                                default: Required
                                                enum:
                                                - Required
                                                - Optional
                                              resolve:
                                                description: With `Always`, the target is looked up on every pass,
                                                  even when a value is known.
                                                type: string
                                                enum:
                                                - Always
                                                - IfNotPresent
                                      iamUserArnSelector:
                                        description: Selects the object that supplies `iamUserArn`.
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          apiVersion:
                                            description: The API version of the target, when several installed kinds
                                              could be meant.
                                            type: string
                                            maxLength: 317
                                          kind:
                                            description: The kind of the target, when several installed kinds could
                                              be meant.
                                            type: string
                                            maxLength: 63
                                          matchControllerRef:
                                            description: Match only objects that have the same controlling owner
                                              as this one.
                                            type: boolean
                                          matchLabels:
                                            description: Labels that a target must carry.
                                            type: object
                                            additionalProperties:
                                              type: string
                                          policy:
                                            description: When the target is looked up, and whether it must exist.
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              resolution:
                                                description: With `Optional`, a missing target leaves the value
                                                  unset instead of blocking.
                                                type: string
                                                default: Required
                                                enum:
                                                - Required
                                                - Optional
                                              resolve:
                                                description: With `Always`, the target is looked up on every pass,
                                                  even when a value is known.
                                                type: string
                                                enum:
                                                - Always
                                                - IfNotPresent
                                    x-kubernetes-validations:
                                    - rule: '(has(self.awsAccountId) ? 1 : 0) + (has(self.iamRoleArn) || has(self.iamRoleArnRef)
                                        || has(self.iamRoleArnSelector) ? 1 : 0) + (has(self.iamUserArn) || has(self.iamUserArnRef)
                                        || has(self.iamUserArnSelector) ? 1 : 0) == 1'
                                      message: name exactly one account, role or user
                                  maxItems: 256
                                federated:
                                  description: A web identity or SAML provider.
                                  type: string
                                service:
                                  description: AWS services, such as `firehose.amazonaws.com`.
                                  type: array
                                  items:
                                    type: string
                            resource:
                              description: The ARNs that it covers.
                              type: array
                              items:
                                type: string
                            sid:
                              description: An identifier for the statement.
                              type: string
                          x-kubernetes-validations:
                          - rule: '(has(self.action) ? 1 : 0) + (has(self.notAction) ? 1 : 0) <= 1'
                            message: set at most one of action, notAction
                          - rule: '(has(self.principal) ? 1 : 0) + (has(self.notPrincipal) ? 1 : 0) <= 1'
                            message: set at most one of principal, notPrincipal
                          - rule: '(has(self.resource) ? 1 : 0) + (has(self.notResource) ? 1 : 0) <= 1'
                            message: set at most one of resource, notResource
                        maxItems: 100
                      version:
                        description: The version of the policy language.
                        type: string
                        default: '2012-10-17'
                        enum:
                        - '2012-10-17'
                        - '2008-10-17'
                    x-kubernetes-map-type: atomic
                  configurationInfo:
                    description: The broker properties. AWS can swap a configuration, but cannot detach one.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      arn:
                        description: The ARN of an MSK configuration.
                        type: string
                      arnRef:
                        description: The object that supplies `arn`, such as an MskConfiguration.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        required:
                        - name
                        properties:
                          apiVersion:
                            description: The API version of the target, when several installed kinds could be meant.
                            type: string
                            maxLength: 317
                          kind:
                            description: The kind of the target, when several installed kinds could be meant.
                            type: string
                            maxLength: 63
                          name:
                            description: The name of the target object.
                            type: string
                            maxLength: 253
                            minLength: 1
                          policy:
                            description: When the target is looked up, and whether it must exist.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              resolution:
                                description: With `Optional`, a missing target leaves the value unset instead of
                                  blocking.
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
                      arnSelector:
                        description: Selects the object that supplies `arn`.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          apiVersion:
                            description: The API version of the target, when several installed kinds could be meant.
                            type: string
                            maxLength: 317
                          kind:
                            description: The kind of the target, when several installed kinds could be meant.
                            type: string
                            maxLength: 63
                          matchControllerRef:
                            description: Match only objects that have the same controlling owner as this one.
                            type: boolean
                          matchLabels:
                            description: Labels that a target must carry.
                            type: object
                            additionalProperties:
                              type: string
                          policy:
                            description: When the target is looked up, and whether it must exist.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              resolution:
                                description: With `Optional`, a missing target leaves the value unset instead of
                                  blocking.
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
                      revision:
                        description: The revision to run. Without one, the cluster follows the configuration, but
                          never to a revision that someone added by hand to an MskConfiguration.
                        type: integer
                        format: int64
                        minimum: 1
                    x-kubernetes-validations:
                    - rule: has(self.arn) || has(self.arnRef) || has(self.arnSelector)
                      message: set arn, arnRef or arnSelector
                  encryptionInfo:
                    description: Encryption of stored data and of traffic.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      encryptionAtRest:
                        description: Encryption of the volumes.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          dataVolumeKMSKeyID:
                            description: The KMS key. Without one, AWS uses a key that it manages.
                            type: string
                            maxLength: 2048
                        nullable: true
                      encryptionInTransit:
                        description: Encryption of traffic.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          clientBroker:
                            description: The listeners that clients may use.
                            type: string
                            enum:
                            - TLS
                            - TLS_PLAINTEXT
                            - PLAINTEXT
                          inCluster:
                            description: Whether traffic between brokers is encrypted. AWS turns it on unless told
                              otherwise.
                            type: boolean
                        nullable: true
                    nullable: true
                  enhancedMonitoring:
                    description: How fine the CloudWatch metrics are.
                    type: string
                    enum:
                    - DEFAULT
                    - PER_BROKER
                    - PER_TOPIC_PER_BROKER
                    - PER_TOPIC_PER_PARTITION
                  kafkaVersion:
                    description: The version as MSK spells it, such as `3.9.x` or `3.9.x.kraft`. It can only rise.
                    type: string
                    maxLength: 128
                    minLength: 1
                  loggingInfo:
                    description: Log delivery.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      brokerLogs:
                        description: Where the brokers' logs go.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          cloudWatchLogs:
                            description: Delivery to CloudWatch Logs.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              enabled:
                                description: Whether it is on.
                                type: boolean
                              logGroup:
                                description: The name of an existing log group.
                                type: string
                            nullable: true
                            x-kubernetes-validations:
                            - rule: '!(has(self.enabled) && self.enabled) || has(self.logGroup)'
                              message: logGroup is needed when enabled is true
                          firehose:
                            description: Delivery to Data Firehose.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              deliveryStream:
                                description: The name of an existing stream.
                                type: string
                              enabled:
                                description: Whether it is on.
                                type: boolean
                            nullable: true
                            x-kubernetes-validations:
                            - rule: '!(has(self.enabled) && self.enabled) || has(self.deliveryStream)'
                              message: deliveryStream is needed when enabled is true
                          s3:
                            description: Delivery to S3.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              bucket:
                                description: The name of an existing bucket.
                                type: string
                              enabled:
                                description: Whether it is on.
                                type: boolean
                              prefix:
                                description: What the objects' keys start with.
                                type: string
                            nullable: true
                            x-kubernetes-validations:
                            - rule: '!(has(self.enabled) && self.enabled) || has(self.bucket)'
                              message: bucket is needed when enabled is true
                        nullable: true
                    nullable: true
                  numberOfBrokerNodes:
                    description: The number of brokers over all zones.
                    type: integer
                    format: int64
                    minimum: 1
                  openMonitoring:
                    description: Metrics for your own monitoring system.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      prometheus:
                        description: Exporters that Prometheus can scrape.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          jmxExporter:
                            description: Kafka's own metrics.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              enabledInBroker:
                                description: Whether the brokers run it.
                                type: boolean
                            nullable: true
                          nodeExporter:
                            description: CPU and disk metrics.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              enabledInBroker:
                                description: Whether the brokers run it.
                                type: boolean
                            nullable: true
                        nullable: true
                    nullable: true
                  region:
                    description: The AWS region.
                    type: string
                    maxLength: 32
                    pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                  storageMode:
                    description: '`TIERED` moves old log segments to cheaper storage, and cannot be undone.'
                    type: string
                    enum:
                    - LOCAL
                    - TIERED
                  tags:
                    description: Tags on the cluster. Tags that others added are kept.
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
                x-kubernetes-validations:
                - rule: '!(has(self.brokerNodeGroupInfo) && has(self.brokerNodeGroupInfo.clientSubnets)) || size(self.brokerNodeGroupInfo.clientSubnets)
                    == 0 || self.numberOfBrokerNodes % size(self.brokerNodeGroupInfo.clientSubnets) == 0'
                  message: numberOfBrokerNodes must be a multiple of the number of clientSubnets
                - rule: (has(self.brokerNodeGroupInfo) && has(self.brokerNodeGroupInfo.clientSubnets)) || !(has(self.brokerNodeGroupInfo)
                    && has(self.brokerNodeGroupInfo.clientSubnetRefs)) || size(self.brokerNodeGroupInfo.clientSubnetRefs)
                    == 0 || self.numberOfBrokerNodes % size(self.brokerNodeGroupInfo.clientSubnetRefs) == 0
                  message: numberOfBrokerNodes must be a multiple of the number of clientSubnetRefs
                - rule: '!(has(self.clientAuthentication) && has(self.clientAuthentication.unauthenticated) && has(self.clientAuthentication.unauthenticated.enabled)
                    && self.clientAuthentication.unauthenticated.enabled) || !(has(self.brokerNodeGroupInfo) &&
                    has(self.brokerNodeGroupInfo.connectivityInfo) && has(self.brokerNodeGroupInfo.connectivityInfo.publicAccess)
                    && has(self.brokerNodeGroupInfo.connectivityInfo.publicAccess.type)) || self.brokerNodeGroupInfo.connectivityInfo.publicAccess.type
                    == ''DISABLED'''
                  message: publicAccess cannot be combined with clientAuthentication.unauthenticated
                - rule: '!(has(self.encryptionInfo) && has(self.encryptionInfo.encryptionInTransit) && has(self.encryptionInfo.encryptionInTransit.clientBroker))
                    || self.encryptionInfo.encryptionInTransit.clientBroker != ''PLAINTEXT'' || !((has(self.clientAuthentication)
                    && has(self.clientAuthentication.sasl) && has(self.clientAuthentication.sasl.iam) && has(self.clientAuthentication.sasl.iam.enabled)
                    && self.clientAuthentication.sasl.iam.enabled) || (has(self.clientAuthentication) && has(self.clientAuthentication.sasl)
                    && has(self.clientAuthentication.sasl.scram) && has(self.clientAuthentication.sasl.scram.enabled)
                    && self.clientAuthentication.sasl.scram.enabled) || (has(self.clientAuthentication) && has(self.clientAuthentication.tls)
                    && has(self.clientAuthentication.tls.enabled) && self.clientAuthentication.tls.enabled))'
                  message: clientAuthentication by sasl or tls needs encryption, so clientBroker cannot be PLAINTEXT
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
                  brokerNodeGroupInfo:
                    description: What the cloud reports.
                    type: object
                    properties:
                      clientSubnets:
                        description: The live value of `spec.forProvider.brokerNodeGroupInfo.clientSubnets`.
                        type: array
                        items:
                          type: string
                        maxItems: 1024
                      instanceType:
                        description: The size of the brokers.
                        type: string
                      securityGroups:
                        description: The live value of `spec.forProvider.brokerNodeGroupInfo.securityGroups`.
                        type: array
                        items:
                          type: string
                        maxItems: 1024
                  clusterARN:
                    description: The ARN of the cluster.
                    type: string
                  clusterName:
                    description: The live value of `spec.forProvider.clusterName`.
                    type: string
                  clusterPolicyVersion:
                    description: AWS's version token of the cluster policy.
                    type: string
                  encryptionInfo:
                    description: What the cloud reports.
                    type: object
                    properties:
                      encryptionAtRest:
                        description: What the cloud reports.
                        type: object
                        properties:
                          dataVolumeKMSKeyID:
                            description: The live value of `spec.forProvider.encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID`.
                            type: string
                      encryptionInTransit:
                        description: What the cloud reports.
                        type: object
                        properties:
                          inCluster:
                            description: The live value of `spec.forProvider.encryptionInfo.encryptionInTransit.inCluster`.
                            type: boolean
                  kafkaVersion:
                    description: The version that the brokers run.
                    type: string
                  numberOfBrokerNodes:
                    description: The number of brokers.
                    type: integer
                  region:
                    description: The live value of `spec.forProvider.region`.
                    type: string
                  state:
                    description: MSK's state, such as `CREATING`, `ACTIVE` or `FAILED`.
                    type: string
                  stateReason:
                    description: AWS's explanation of the state, when it gives one.
                    type: string
              chosen:
                description: Values that the operator chose where the spec left the choice open.
                type: object
                properties:
                  brokers:
                    description: The brokers in the connection Secret, and a digest of the listeners that they were
                      chosen for.
                    type: object
                    additionalProperties:
                      type: string
                  kmsAlias:
                    description: Version 0.1.0 wrote this here in place of the cluster's notes.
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
                        closing:
                          description: Fields that left the spec at an open value, and are being closed.
                          type: array
                          items:
                            type: string
                        kmsAlias:
                          description: An alias that is known to have named the cluster's key.
                          type: string
                        seenClosed:
                          description: The cluster admitted no anonymous clients while its spec implied that.
                          type: boolean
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
            && has(self.spec.forProvider.brokerNodeGroupInfo) && has(self.spec.forProvider.brokerNodeGroupInfo.clientSubnets))
            || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.brokerNodeGroupInfo)
            && has(oldSelf.spec.forProvider.brokerNodeGroupInfo.clientSubnets)) && self.spec.forProvider.brokerNodeGroupInfo.clientSubnets.all(x,
            x in oldSelf.spec.forProvider.brokerNodeGroupInfo.clientSubnets) && oldSelf.spec.forProvider.brokerNodeGroupInfo.clientSubnets.all(x,
            x in self.spec.forProvider.brokerNodeGroupInfo.clientSubnets)) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.brokerNodeGroupInfo) && has(oldSelf.status.atProvider.brokerNodeGroupInfo.clientSubnets))
            && self.spec.forProvider.brokerNodeGroupInfo.clientSubnets.all(x, x in oldSelf.status.atProvider.brokerNodeGroupInfo.clientSubnets)
            && oldSelf.status.atProvider.brokerNodeGroupInfo.clientSubnets.all(x, x in self.spec.forProvider.brokerNodeGroupInfo.clientSubnets))'
          message: 'brokerNodeGroupInfo.clientSubnets cannot change once the resource exists: restore the earlier
            value, or the live one in status.atProvider.brokerNodeGroupInfo.clientSubnets'
          fieldPath: .spec.forProvider.brokerNodeGroupInfo.clientSubnets
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.brokerNodeGroupInfo) && has(self.spec.forProvider.brokerNodeGroupInfo.securityGroups))
            || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.brokerNodeGroupInfo)
            && has(oldSelf.spec.forProvider.brokerNodeGroupInfo.securityGroups)) && self.spec.forProvider.brokerNodeGroupInfo.securityGroups.all(x,
            x in oldSelf.spec.forProvider.brokerNodeGroupInfo.securityGroups) && oldSelf.spec.forProvider.brokerNodeGroupInfo.securityGroups.all(x,
            x in self.spec.forProvider.brokerNodeGroupInfo.securityGroups)) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.brokerNodeGroupInfo) && has(oldSelf.status.atProvider.brokerNodeGroupInfo.securityGroups))
            && self.spec.forProvider.brokerNodeGroupInfo.securityGroups.all(x, x in oldSelf.status.atProvider.brokerNodeGroupInfo.securityGroups)
            && oldSelf.status.atProvider.brokerNodeGroupInfo.securityGroups.all(x, x in self.spec.forProvider.brokerNodeGroupInfo.securityGroups))'
          message: 'brokerNodeGroupInfo.securityGroups cannot change once the resource exists: restore the earlier
            value, or the live one in status.atProvider.brokerNodeGroupInfo.securityGroups'
          fieldPath: .spec.forProvider.brokerNodeGroupInfo.securityGroups
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.clusterName)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) &&
            has(oldSelf.spec.forProvider.clusterName)) && self.spec.forProvider.clusterName == oldSelf.spec.forProvider.clusterName)
            || ((has(oldSelf.status) && has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.clusterName))
            && self.spec.forProvider.clusterName == oldSelf.status.atProvider.clusterName)'
          message: 'clusterName cannot change once the resource exists: restore the earlier value, or the live one
            in status.atProvider.clusterName'
          fieldPath: .spec.forProvider.clusterName
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.encryptionInfo) && has(self.spec.forProvider.encryptionInfo.encryptionAtRest)
            && has(self.spec.forProvider.encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID)) || ((has(oldSelf.spec)
            && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.encryptionInfo) && has(oldSelf.spec.forProvider.encryptionInfo.encryptionAtRest)
            && has(oldSelf.spec.forProvider.encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID)) && self.spec.forProvider.encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID
            == oldSelf.spec.forProvider.encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID) || ((has(oldSelf.status)
            && has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.encryptionInfo) && has(oldSelf.status.atProvider.encryptionInfo.encryptionAtRest)
            && has(oldSelf.status.atProvider.encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID)) && self.spec.forProvider.encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID
            == oldSelf.status.atProvider.encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID)'
          message: 'encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID cannot change once the resource exists: restore
            the earlier value, or the live one in status.atProvider.encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID'
          fieldPath: .spec.forProvider.encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.encryptionInfo) && has(self.spec.forProvider.encryptionInfo.encryptionInTransit)
            && has(self.spec.forProvider.encryptionInfo.encryptionInTransit.inCluster)) || ((has(oldSelf.spec) &&
            has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.encryptionInfo) && has(oldSelf.spec.forProvider.encryptionInfo.encryptionInTransit)
            && has(oldSelf.spec.forProvider.encryptionInfo.encryptionInTransit.inCluster)) && self.spec.forProvider.encryptionInfo.encryptionInTransit.inCluster
            == oldSelf.spec.forProvider.encryptionInfo.encryptionInTransit.inCluster) || ((has(oldSelf.status) &&
            has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.encryptionInfo) && has(oldSelf.status.atProvider.encryptionInfo.encryptionInTransit)
            && has(oldSelf.status.atProvider.encryptionInfo.encryptionInTransit.inCluster)) && self.spec.forProvider.encryptionInfo.encryptionInTransit.inCluster
            == oldSelf.status.atProvider.encryptionInfo.encryptionInTransit.inCluster)'
          message: 'encryptionInfo.encryptionInTransit.inCluster cannot change once the resource exists: restore
            the earlier value, or the live one in status.atProvider.encryptionInfo.encryptionInTransit.inCluster'
          fieldPath: .spec.forProvider.encryptionInfo.encryptionInTransit.inCluster
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.region)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.region))
            && self.spec.forProvider.region == oldSelf.spec.forProvider.region) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.region)) && self.spec.forProvider.region == oldSelf.status.atProvider.region)'
          message: 'region cannot change once the resource exists: restore the earlier value, or the live one in
            status.atProvider.region'
          fieldPath: .spec.forProvider.region
