# Written by `make generate` from crds/schemas/. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: mskconfigurations.clusterwright.io
  labels:
    app.kubernetes.io/part-of: clusterwright
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  group: clusterwright.io
  scope: Cluster
  names:
    kind: MskConfiguration
    listKind: MskConfigurationList
    singular: mskconfiguration
    plural: mskconfigurations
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
        description: A set of Kafka broker properties that MSK clusters refer to. Each change makes a new revision.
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
                default: false
              forProvider:
                description: The settings of the cloud resource. A field that was never set is left as the cloud
                  has it.
                type: object
                x-kubernetes-preserve-unknown-fields: true
                required:
                - properties
                - region
                properties:
                  description:
                    description: A note for people. AWS stores it together with the ownership marker, as configurations
                      have no tags.
                    type: string
                    maxLength: 1024
                    x-kubernetes-validations:
                    - rule: '!self.matches(''clusterwright-(installation|owner)'')'
                      message: clusterwright-installation and clusterwright-owner are reserved for the ownership
                        marker
                  kafkaVersions:
                    description: The Kafka versions that may use it.
                    type: array
                    items:
                      type: string
                      maxLength: 128
                      minLength: 1
                    maxItems: 64
                  name:
                    description: The name in AWS. The default is the object's name.
                    type: string
                    maxLength: 253
                    pattern: ^[0-9A-Za-z][0-9A-Za-z-]*$
                  properties:
                    description: The lines of `server.properties`, each as `key=value`. An entry may also hold a
                      whole file, comments included.
                    type: array
                    items:
                      type: string
                      maxLength: 65536
                      pattern: =|^\s*([#!]|$)
                    maxItems: 1024
                    minItems: 1
                  region:
                    description: The AWS region.
                    type: string
                    maxLength: 32
                    pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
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
                    description: The ARN of the configuration.
                    type: string
                  creationTime:
                    description: When it was created.
                    type: string
                  kafkaVersions:
                    description: The live value of `spec.forProvider.kafkaVersions`.
                    type: array
                    items:
                      type: string
                    maxItems: 1024
                  latestRevision:
                    description: The newest revision in AWS.
                    type: object
                    properties:
                      creationTime:
                        description: When it was made.
                        type: string
                      description:
                        description: Its description.
                        type: string
                      revision:
                        description: Its number.
                        type: integer
                  name:
                    description: The live value of `spec.forProvider.name`.
                    type: string
                  region:
                    description: The live value of `spec.forProvider.region`.
                    type: string
                  revision:
                    description: The revision with the properties of the spec, which clusters follow when they name
                      none. Absent while there is none.
                    type: integer
                  state:
                    description: '`ACTIVE`, `DELETING` or `DELETE_FAILED`.'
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
            && has(self.spec.forProvider.kafkaVersions)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider)
            && has(oldSelf.spec.forProvider.kafkaVersions)) && self.spec.forProvider.kafkaVersions.all(x, x in oldSelf.spec.forProvider.kafkaVersions)
            && oldSelf.spec.forProvider.kafkaVersions.all(x, x in self.spec.forProvider.kafkaVersions)) || ((has(oldSelf.status)
            && has(oldSelf.status.atProvider) && has(oldSelf.status.atProvider.kafkaVersions)) && self.spec.forProvider.kafkaVersions.all(x,
            x in oldSelf.status.atProvider.kafkaVersions) && oldSelf.status.atProvider.kafkaVersions.all(x, x in
            self.spec.forProvider.kafkaVersions))'
          message: 'kafkaVersions cannot change once the resource exists: restore the earlier value, or the live
            one in status.atProvider.kafkaVersions'
          fieldPath: .spec.forProvider.kafkaVersions
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.name)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.name))
            && self.spec.forProvider.name == oldSelf.spec.forProvider.name) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.name)) && self.spec.forProvider.name == oldSelf.status.atProvider.name)'
          message: 'name cannot change once the resource exists: restore the earlier value, or the live one in status.atProvider.name'
          fieldPath: .spec.forProvider.name
        - rule: '!(has(oldSelf.status) && has(oldSelf.status.externalName)) || !(has(self.spec) && has(self.spec.forProvider)
            && has(self.spec.forProvider.region)) || ((has(oldSelf.spec) && has(oldSelf.spec.forProvider) && has(oldSelf.spec.forProvider.region))
            && self.spec.forProvider.region == oldSelf.spec.forProvider.region) || ((has(oldSelf.status) && has(oldSelf.status.atProvider)
            && has(oldSelf.status.atProvider.region)) && self.spec.forProvider.region == oldSelf.status.atProvider.region)'
          message: 'region cannot change once the resource exists: restore the earlier value, or the live one in
            status.atProvider.region'
          fieldPath: .spec.forProvider.region
