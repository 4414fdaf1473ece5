# Written by `make generate` from crds/schemas/. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hubfeatures.clusterwright.io
  labels:
    app.kubernetes.io/part-of: clusterwright
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  group: clusterwright.io
  scope: Cluster
  names:
    kind: HubFeature
    listKind: HubFeatureList
    singular: hubfeature
    plural: hubfeatures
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
      jsonPath: .status.atProvider.resourceState.state
    - name: EXTERNAL-NAME
      type: string
      jsonPath: .status.externalName
    - name: AGE
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        description: A feature of a GKE fleet, such as Config Sync, Policy Controller or multi-cluster Ingress.
          A project has one of each.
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
                - location
                properties:
                  fleetDefaultMemberConfig:
                    description: Settings that clusters get when they join the fleet. Present members keep their
                      own.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      configmanagement:
                        description: Config Sync, for the feature `configmanagement`.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          configSync:
                            description: What is synced, and how.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              enabled:
                                description: With `false`, Config Sync is uninstalled. When unset, it is installed
                                  if `git` or `oci` is given.
                                type: boolean
                              git:
                                description: A Git repository to sync from.
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                required:
                                - secretType
                                properties:
                                  gcpServiceAccountEmail:
                                    description: The Google service account for the secret type `gcpserviceaccount`.
                                    type: string
                                  httpsProxy:
                                    description: A proxy through which to reach the repository.
                                    type: string
                                  policyDir:
                                    description: The folder to sync. The default is the root.
                                    type: string
                                  secretType:
                                    description: 'How to sign in: `none`, `ssh`, `cookiefile`, `token`, `githubapp`,
                                      `gcenode` or `gcpserviceaccount`.'
                                    type: string
                                  syncBranch:
                                    description: The branch to follow.
                                    type: string
                                  syncRepo:
                                    description: The repository's URL.
                                    type: string
                                  syncRev:
                                    description: A tag or commit to stay on.
                                    type: string
                                  syncWaitSecs:
                                    description: Seconds between syncs, as a string.
                                    type: string
                                    maxLength: 18
                                    pattern: ^[0-9]+$
                              metricsGcpServiceAccountEmail:
                                description: The Google service account that exports the metrics.
                                type: string
                              oci:
                                description: An OCI image to sync from.
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                required:
                                - secretType
                                properties:
                                  gcpServiceAccountEmail:
                                    description: The Google service account for the secret type `gcpserviceaccount`.
                                    type: string
                                  policyDir:
                                    description: The folder to sync. The default is the root.
                                    type: string
                                  secretType:
                                    description: 'How to sign in: `none`, `gcenode`, `gcpserviceaccount` or `k8sserviceaccount`.'
                                    type: string
                                  syncRepo:
                                    description: The image's address.
                                    type: string
                                  syncWaitSecs:
                                    description: Seconds between syncs, as a string.
                                    type: string
                                    maxLength: 18
                                    pattern: ^[0-9]+$
                                  version:
                                    description: Deprecated, as Google's API has no such field. Use `configmanagement.version`.
                                    type: string
                              preventDrift:
                                description: Whether a webhook rejects manual edits to synced objects.
                                type: boolean
                              sourceFormat:
                                description: '`hierarchy` or `unstructured`.'
                                type: string
                            nullable: true
                          management:
                            description: Whether Google upgrades Config Sync by itself.
                            type: string
                            enum:
                            - MANAGEMENT_UNSPECIFIED
                            - MANAGEMENT_AUTOMATIC
                            - MANAGEMENT_MANUAL
                          version:
                            description: The Config Sync release. Without one, Google installs the latest.
                            type: string
                        nullable: true
                      mesh:
                        description: Cloud Service Mesh, for the feature `servicemesh`.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        required:
                        - management
                        properties:
                          management:
                            description: Whether Google runs the mesh.
                            type: string
                            enum:
                            - MANAGEMENT_UNSPECIFIED
                            - MANAGEMENT_AUTOMATIC
                            - MANAGEMENT_MANUAL
                      policycontroller:
                        description: Policy Controller, for the feature `policycontroller`.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        required:
                        - policyControllerHubConfig
                        properties:
                          policyControllerHubConfig:
                            description: How it is installed and what it enforces.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            required:
                            - installSpec
                            properties:
                              auditIntervalSeconds:
                                description: Seconds between audits. Zero stops them.
                                type: integer
                                minimum: 0
                              constraintViolationLimit:
                                description: How many violations each constraint keeps.
                                type: integer
                                minimum: 0
                              deploymentConfigs:
                                description: 'Settings by component: `admission`, `audit` or `mutation`.'
                                type: object
                                additionalProperties:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    containerResources:
                                      description: CPU and memory of each pod.
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        limits:
                                          description: The most that it may use.
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            cpu:
                                              description: CPU as Kubernetes writes it, such as `150m`.
                                              type: string
                                            memory:
                                              description: Memory as Kubernetes writes it, such as `1Gi`.
                                              type: string
                                        requests:
                                          description: What is reserved for it.
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            cpu:
                                              description: CPU as Kubernetes writes it, such as `150m`.
                                              type: string
                                            memory:
                                              description: Memory as Kubernetes writes it, such as `1Gi`.
                                              type: string
                                    podAffinity:
                                      description: Whether the pods avoid sharing a node.
                                      type: string
                                      enum:
                                      - AFFINITY_UNSPECIFIED
                                      - NO_AFFINITY
                                      - ANTI_AFFINITY
                                    podToleration:
                                      description: Taints that the pods tolerate.
                                      type: array
                                      items:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          effect:
                                            description: The taint's effect.
                                            type: string
                                          key:
                                            description: The taint's key.
                                            type: string
                                          operator:
                                            description: '`Equal` or `Exists`.'
                                            type: string
                                          value:
                                            description: The taint's value.
                                            type: string
                                    replicaCount:
                                      description: The number of pods.
                                      type: integer
                                      minimum: 0
                                  x-kubernetes-map-type: atomic
                                nullable: true
                              exemptableNamespaces:
                                description: Namespaces that may opt out of the checks. They need not exist yet.
                                type: array
                                items:
                                  type: string
                              installSpec:
                                description: Whether it runs, is suspended, is removed or is left to you.
                                type: string
                                enum:
                                - INSTALL_SPEC_UNSPECIFIED
                                - INSTALL_SPEC_NOT_INSTALLED
                                - INSTALL_SPEC_ENABLED
                                - INSTALL_SPEC_SUSPENDED
                                - INSTALL_SPEC_DETACHED
                              logDeniesEnabled:
                                description: Whether denials and dry-run failures are logged.
                                type: boolean
                              monitoring:
                                description: Export of its metrics.
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  backends:
                                    description: Where they go. An empty list stops the export.
                                    type: array
                                    items:
                                      type: string
                                      enum:
                                      - MONITORING_BACKEND_UNSPECIFIED
                                      - PROMETHEUS
                                      - CLOUD_MONITORING
                                nullable: true
                              mutationEnabled:
                                description: Whether policies may change objects.
                                type: boolean
                              policyContent:
                                description: The policies that come with it.
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  bundles:
                                    description: Policy bundles to install, by name. `{}` installs one without exemptions.
                                    type: object
                                    additionalProperties:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        exemptedNamespaces:
                                          description: Namespaces that the bundle skips.
                                          type: array
                                          items:
                                            type: string
                                      x-kubernetes-map-type: atomic
                                    nullable: true
                                  templateLibrary:
                                    description: Google's library of constraint templates.
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      installation:
                                        description: Whether the library is installed.
                                        type: string
                                        enum:
                                        - INSTALLATION_UNSPECIFIED
                                        - NOT_INSTALLED
                                        - ALL
                                    nullable: true
                                nullable: true
                              referentialRulesEnabled:
                                description: Whether constraints may look at other objects than the one being checked.
                                type: boolean
                          version:
                            description: The Policy Controller release.
                            type: string
                    nullable: true
                  forceDelete:
                    description: Lets a deletion go ahead although resources depend on the feature, which are left
                      behind, or members have settings of their own, which are erased.
                    type: boolean
                  iamPolicy:
                    description: Access to the feature. Only the roles that are listed here are managed.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      bindings:
                        description: Who holds which role.
                        type: array
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          required:
                          - members
                          - role
                          properties:
                            condition:
                              description: Limits when the binding applies.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              required:
                              - expression
                              - title
                              properties:
                                description:
                                  description: A note for people.
                                  type: string
                                expression:
                                  description: The test, in CEL.
                                  type: string
                                  minLength: 1
                                title:
                                  description: A short name.
                                  type: string
                                  minLength: 1
                            members:
                              description: Its holders, such as `user:ada@example.com`.
                              type: array
                              items:
                                type: string
                              maxItems: 1500
                            role:
                              description: A role, such as `roles/viewer`.
                              type: string
                              minLength: 1
                        maxItems: 1500
                    nullable: true
                  labels:
                    description: Labels on the feature. Those that others added are kept.
                    type: object
                    additionalProperties:
                      type: string
                      maxLength: 63
                    nullable: true
                    maxProperties: 61
                    x-kubernetes-validations:
                    - rule: self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
                      message: 'keys that start with clusterwright- or aws: are reserved'
                  location:
                    description: Where the feature lives. Google has them in `global`.
                    type: string
                    maxLength: 63
                    pattern: ^[a-z][-a-z0-9]*$
                  name:
                    description: Which feature this is, such as `configmanagement` or `servicemesh`. The default
                      is the object's name.
                    type: string
                    maxLength: 63
                    pattern: ^[a-z][-a-z0-9]*$
                  project:
                    description: The fleet's host project. The default is the ProviderConfig's.
                    type: string
                    maxLength: 128
                    pattern: ^[a-z0-9][-a-z0-9.:]*$
                  spec:
                    description: Settings for the fleet as a whole. Use the block that is named like the feature.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      clusterupgrade:
                        description: Rollout sequencing of GKE upgrades.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        required:
                        - postConditions
                        - upstreamFleets
                        properties:
                          gkeUpgradeOverrides:
                            description: Other conditions for single upgrades.
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              required:
                              - postConditions
                              - upgrade
                              properties:
                                postConditions:
                                  description: What must hold before an upgrade counts as done.
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  required:
                                  - soaking
                                  properties:
                                    soaking:
                                      description: How long to wait after the rollout, in seconds, such as `604800s`.
                                      type: string
                                      maxLength: 32
                                      pattern: ^[0-9]{1,9}(\.[0-9]{1,9})?s$
                                      x-kubernetes-validations:
                                      - rule: '!self.matches(''^[0-9]{1,9}([.][0-9]+)?s$'') || duration(self) <=
                                          duration(''2592000s'')'
                                        message: at most 30 days (2592000s) are allowed
                                upgrade:
                                  description: Which upgrade is meant.
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  required:
                                  - name
                                  - version
                                  properties:
                                    name:
                                      description: Its kind, such as `k8s_control_plane`.
                                      type: string
                                    version:
                                      description: Its target, such as `1.30.3-gke.100`.
                                      type: string
                            maxItems: 1024
                          postConditions:
                            description: What must hold before an upgrade counts as done.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            required:
                            - soaking
                            properties:
                              soaking:
                                description: How long to wait after the rollout, in seconds, such as `604800s`.
                                type: string
                                maxLength: 32
                                pattern: ^[0-9]{1,9}(\.[0-9]{1,9})?s$
                                x-kubernetes-validations:
                                - rule: '!self.matches(''^[0-9]{1,9}([.][0-9]+)?s$'') || duration(self) <= duration(''2592000s'')'
                                  message: at most 30 days (2592000s) are allowed
                          upstreamFleets:
                            description: The fleet that upgrades before this one, by project id or number. Empty
                              for the first.
                            type: array
                            items:
                              type: string
                            maxItems: 1
                      fleetobservability:
                        description: Fleet observability.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          loggingConfig:
                            description: Which logs are routed to the fleet's host project.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              defaultConfig:
                                description: Logs that belong to no team scope.
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  mode:
                                    description: '`COPY` also keeps the logs in the cluster''s project, and `MOVE`
                                      does not.'
                                    type: string
                                    enum:
                                    - MODE_UNSPECIFIED
                                    - COPY
                                    - MOVE
                                nullable: true
                              fleetScopeLogsConfig:
                                description: Logs of team scopes.
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  mode:
                                    description: '`COPY` also keeps the logs in the cluster''s project, and `MOVE`
                                      does not.'
                                    type: string
                                    enum:
                                    - MODE_UNSPECIFIED
                                    - COPY
                                    - MOVE
                                nullable: true
                            nullable: true
                        nullable: true
                      multiclusteringress:
                        description: Multi-cluster Ingress.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          configMembership:
                            description: The member that holds the Ingress objects, as `projects/P/locations/L/memberships/M`.
                            type: string
                          configMembershipRef:
                            description: The object that supplies `configMembership`, such as an AwsCluster.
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
                                    description: With `Always`, the target is looked up on every pass, even when
                                      a value is known.
                                    type: string
                                    enum:
                                    - Always
                                    - IfNotPresent
                                x-kubernetes-map-type: atomic
                          configMembershipSelector:
                            description: Selects the object that supplies `configMembership`.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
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
                                    description: With `Optional`, a missing target leaves the value unset instead
                                      of blocking.
                                    type: string
                                    default: Required
                                    enum:
                                    - Required
                                    - Optional
                                  resolve:
                                    description: With `Always`, the target is looked up on every pass, even when
                                      a value is known.
                                    type: string
                                    enum:
                                    - Always
                                    - IfNotPresent
                            x-kubernetes-map-type: atomic
                        x-kubernetes-validations:
                        - rule: has(self.configMembership) || has(self.configMembershipRef) || has(self.configMembershipSelector)
                          message: set configMembership, configMembershipRef or configMembershipSelector
                    nullable: true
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
                  createTime:
                    description: When the feature was enabled.
                    type: string
                  deleteTime:
                    description: When it was disabled.
                    type: string
                  location:
                    description: The live value of `spec.forProvider.location`.
                    type: string
                  name:
                    description: The live value of `spec.forProvider.name`.
                    type: string
                  project:
                    description: The live value of `spec.forProvider.project`.
                    type: string
                  resourceState:
                    description: The feature's place in its life cycle.
                    type: object
                    properties:
                      hasResources:
                        description: Whether resources depend on the feature. Today's API does not report it.
                        type: boolean
                      state:
                        description: '`ENABLING`, `ACTIVE`, `DISABLING`, `UPDATING` or `SERVICE_UPDATING`.'
                        type: string
                  state:
                    description: The feature's health. A healthy feature may report none.
                    type: object
                    properties:
                      state:
                        description: Health across the fleet.
                        type: object
                        properties:
                          code:
                            description: '`OK`, `WARNING` or `ERROR`.'
                            type: string
                          description:
                            description: Google's explanation.
                            type: string
                          updateTime:
                            description: When Google last assessed it.
                            type: string
                  updateTime:
                    description: When it last changed.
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
                        blank:
                          description: Empty blocks and zeros that have been sent. Google may not show them.
                          type: array
                          items:
                            type: string
                        cleared:
                          description: Removed settings whose removal has been sent. Google shows a default in their
                            place.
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
            && has(self.spec.forProvider.location)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.location))
            && self.spec.forProvider.location == oldSelf.spec.forProvider.location) || ((has(oldSelf.status) &&
            has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.location)) && self.spec.forProvider.location
            == oldSelf.status.atProvider.location)'
          message: 'location cannot change once the resource exists: restore the earlier value, or the live one
            in status.atProvider.location'
          fieldPath: .spec.forProvider.location
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.name)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.name))
            && self.spec.forProvider.name == oldSelf.spec.forProvider.name) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.name)) && self.spec.forProvider.name == oldSelf.status.atProvider.name)'
          message: 'name cannot change once the resource exists: restore the earlier value, or the live one in status.atProvider.name'
          fieldPath: .spec.forProvider.name
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.project)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.project))
            && self.spec.forProvider.project == oldSelf.spec.forProvider.project) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.project)) && self.spec.forProvider.project == oldSelf.status.atProvider.project)'
          message: 'project cannot change once the resource exists: restore the earlier value, or the live one in
            status.atProvider.project'
          fieldPath: .spec.forProvider.project
