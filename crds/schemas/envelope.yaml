# What every managed kind has around forProvider and atProvider, and the definitions that any overlay may use.
columns:
  READY: .status.conditions[?(@.type=="Ready")].status
  SYNCED: .status.conditions[?(@.type=="Synced")].status
  STATE: .status.atProvider.state
  EXTERNAL-NAME: .status.externalName

definitions:
  ObjectName: {minLength: 1, maxLength: 253}
  SecretName: {maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'}
  Namespace: {maxLength: 63, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'}
  AwsRegion: {maxLength: 32, pattern: '^[a-z]{2,4}(-[a-z]+)+-[0-9]+$'}
  GcpProject: {maxLength: 128, pattern: '^[a-z0-9][-a-z0-9.:]*$'}
  # It becomes part of a URL, or even of a host name.
  GcpId: {maxLength: 63, pattern: '^[a-z][-a-z0-9]*$'}
  Cidr: {maxLength: 18, pattern: '^((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])/(3[0-2]|[12]?[0-9])$'}
  # A value that the source has not heard of must not block a status write.
  Reported: {enum: null, format: null}
  Arn: {maxLength: 2048, pattern: '^arn:'}
  Unmarked:
    type: string{}
    rules:
      "keys that start with clusterwright- or aws: are reserved": >-
        self.all(key, !key.matches('^(clusterwright-|[aA][wW][sS]:)'))
  # AWS allows 50 tags, and up to three are ownership markers.
  AwsTags:
    type: Unmarked
    maxProperties: 47
    each: {maxLength: 256}
    rules:
      a tag key has 1 to 128 characters: self.all(key, size(key) >= 1 && size(key) <= 128)

  ResolutionPolicy:
    doc: When the target is looked up, and whether it must exist.
    .resolution:
      doc: With `Optional`, a missing target leaves the value unset instead of blocking.
      enum: [Required, Optional]
      default: Required
    .resolve:
      doc: With `Always`, the target is looked up on every pass, even when a value is known.
      enum: [Always, IfNotPresent]
  Target:
    .apiVersion: {doc: 'The API version of the target, when several installed kinds could be meant.', maxLength: 317}
    .kind: {doc: 'The kind of the target, when several installed kinds could be meant.', maxLength: 63}
    .policy: {type: ResolutionPolicy}
  Reference:
    type: Target
    .name: {type: ObjectName, required: true, doc: The name of the target object.}
  Selector:
    type: Target
    .matchControllerRef: {type: boolean, doc: Match only objects that have the same controlling owner as this one.}
    .matchLabels: {type: 'string{}', doc: Labels that a target must carry.}

  Status:
    doc: What the operator last saw. Only the operator writes it.
    # Until the operator has looked, Helm and Flux must not take the object for ready.
    default: {observedGeneration: -1}
    .observedGeneration: {type: integer, format: int64, default: -1, doc: The generation that this status describes.}
    .conditions:
      doc: The object's health.
      type: object[]
      keys: [type]
      .type: {required: true, doc: '`Ready`, `Synced`, `Stale`, `Reconciling` or `Stalled`.'}
      .status: {required: true, doc: '`True`, `False` or `Unknown`.'}
      .reason: {required: true, doc: 'The cause, as one word for programs.'}
      .message: The cause and its remedy, for people.
      .lastTransitionTime: {required: true, format: date-time, doc: When the status last changed.}
      .observedGeneration: {type: integer, format: int64, doc: The generation that this condition describes.}

spec:
  doc: The wanted resource, and how it is managed.
  .forProvider: {required: true, doc: The settings of the cloud resource. A field that was never set is left as the cloud has it.}
  .deletionPolicy:
    doc: What deleting this object does to the cloud resource. `Orphan` always keeps it.
    enum: [Orphan, Delete]
    default: Delete
  .deletionProtection:
    doc: >-
      While true, a deletion of this object that would destroy its cloud resource is refused, and a resource that has
      vanished is not created again unasked.
    type: boolean
  .managementPolicies:
    doc: What the operator may do. `*` allows all but late initialisation, and an empty list pauses the object.
    type: string[]
    default: ['*']
    maxItems: 16
    each: {enum: [Observe, Create, Update, Delete, LateInitialize, '*']}
    rules:
      "'*' cannot be combined with other policies": "!('*' in self) || self.all(policy, policy == '*')"
      every other policy needs Observe beside it: size(self) == 0 || '*' in self || 'Observe' in self
      Observe, Delete and LateInitialize is not a supported set, so add Create or Update, or drop LateInitialize: >-
        !('Delete' in self && 'LateInitialize' in self) || 'Create' in self || 'Update' in self
  .providerConfigRef:
    doc: The ProviderConfig that holds the credentials.
    default: {name: default}
    .name: {type: ObjectName, required: true, doc: The name of the ProviderConfig.}
    .policy: {type: ResolutionPolicy, doc: Accepted for Crossplane's manifests. The ProviderConfig is always needed and always read anew.}
  .writeConnectionSecretToRef:
    doc: A Secret to keep filled with the connection details.
    .name: {type: SecretName, required: true, doc: The name of the Secret.}
    .namespace: {type: Namespace, required: true, doc: The namespace of the Secret.}
  .publishConnectionDetailsTo:
    doc: A Secret in the operator's namespace to keep filled with the connection details.
    .name: {type: SecretName, required: true, doc: The name of the Secret.}
    .configRef:
      doc: The secret store.
      default: {name: default}
      .name:
        doc: The name of the store.
        type: ObjectName
        required: true
        rules:
          the only store is default, a Kubernetes Secret in the operator's namespace: self == 'default'
      .policy: {type: ResolutionPolicy, doc: Accepted for Crossplane's manifests. The one store always exists.}
    .metadata:
      doc: What the Secret carries beside its data.
      .annotations: {type: Unmarked, maxProperties: 256, doc: Annotations for the Secret.}
      .labels: {type: Unmarked, maxProperties: 256, doc: Labels for the Secret.}
      .type:
        doc: The type of the Secret.
        maxLength: 253
        rules:
          the type kubernetes.io/service-account-token is refused, as Kubernetes would add a token to the Secret: >-
            self != 'kubernetes.io/service-account-token'

status:
  type: Status
  .atProvider: {doc: What the cloud reports.}
  .externalName: The cloud's identifier of the resource, once it exists.
  .location: Where the resource was found. It is never sought in another account or project.
  .ownsNothing: {type: boolean, doc: 'True while a protected object has nothing in the cloud to destroy, so that it may be deleted.'}
  .lastHandledReconcileAt: The last value of the annotation `crossplane.io/reconcile-requested-at` that was acted on.
  .plan:
    doc: The changes that are still needed to match the spec, in the order in which they will be made.
    type: object[]
    .part: The part of the resource that changes.
    .action: What is done to it.
    .field: The field that differs.
    .live: Its value in the cloud.
    .wanted: Its value in the spec.
    .impact: 'The worst that the change can do: `in-place`, `disruptive` or `destructive`. It is `refused` for one that cannot be made.'
    .irreversible: {type: boolean, doc: Whether a later edit could not take the change back.}
    .widensAccess: {type: boolean, doc: 'Whether the change lets more clients in, or lets them do more.'}
    .note: Why the change waits or is refused, or what it loses.
  .remedies:
    doc: Edits that would end the problems that stall the object, in their order. Making one is a person's decision.
    type: object[]
    .reason: {required: true, doc: 'The reason of the problem, as in the `Stalled` condition.'}
    .purpose: {required: true, doc: 'What the edit brings about, as one word for programs, such as `Adopt` or `TakeOver`.'}
    .annotations: {type: 'string{}', doc: The annotations to set.}
    .removeAnnotations: {type: 'string[]', doc: 'The annotations to remove, if they are set.'}
    .labels: {type: 'string{}', doc: The labels to set.}
    .spec: {type: object, doc: 'The fields of `spec` to set, as a merge patch.'}
    .target:
      doc: The object to edit, if it is not this one.
      .kind: {required: true, doc: Its kind.}
      .name: {required: true, doc: Its name.}
      .namespace: Its namespace, if it has one.
  .secrets:
    doc: The connection Secrets that were written.
    type: object[]
    .namespace: The namespace of the Secret.
    .name: The name of the Secret.
  .parts:
    doc: The cloud resources behind this object, by the key of each part.
    type: object{}
    .id: The cloud's identifier of the part.
    .state: Its state, in the cloud's own word.
    .message: What the cloud says of its health.
    .problem: What keeps it from its spec.
    .waitsFor: What it waits for.
    .type: The type of cloud resource.
    .address: {type: object, doc: What finds it once it has left the spec.}
    .needs: {type: 'string[]', doc: The keys of the parts that it is built on. They are deleted after it.}
    .applied: {type: 'string[]', doc: The fields that the spec has set. One that leaves the spec is undone.}
    .inputs: A digest of what it follows outside the spec, which tells a new value from drift.
    .creation: '`Pending`, `Accepted`, `Failed` or `Replacing`, until a part that is being created matches its spec.'
    .createdAt: {type: integer, format: int64, doc: 'When its create call was sent, in seconds since the epoch.'}
    .token: The idempotency token of a create call that has had no answer.
    .newborn: {type: boolean, doc: 'Version 0.1.0 wrote this in place of `creation`.'}
    .addedIn: {type: integer, format: int64, doc: 'The generation that added the part, until it has matched its spec.'}
    .leftIn: {type: integer, format: int64, doc: The generation that the part was first missing from.}
    .settlesAt: {type: integer, format: int64, doc: 'Until when reads may lack the result of an earlier edit, in seconds since the epoch.'}
    .startedAt: {type: integer, format: int64, doc: 'When a clean-up began during a deletion, in seconds since the epoch.'}
    .operation:
      doc: The long-running operation that the last write began.
      .id: The cloud's identifier of the operation.
      .name: The call that began it.
      .generation: {type: integer, format: int64, doc: The generation that it was begun for.}
      .step: A digest of the change that it makes.
      .notes: {type: object, doc: The part's notes once it has succeeded.}
  .refusedGeneration: {type: integer, doc: 'A generation that an earlier release refused. Its disruptive steps wait for approval.'}
  .approvals: {type: 'string{}', doc: 'The approval tokens that have been used, each with its part while its change is under way.'}
  .guarded: {type: object, doc: 'The last values of fields whose removal would widen access, by field.'}
  .references: {type: object, doc: The values that references and selectors resolved to.}
