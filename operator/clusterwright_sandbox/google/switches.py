"""Facts that no document or recording settles. Each switch is off until a test turns it on."""

from enum import Enum


class Switch(Enum):
    # Both APIs
    BUSY_IS_PRECONDITION = "A change during an operation gets 400 FAILED_PRECONDITION, not 409 ABORTED"
    FORGET_OPERATIONS = "An operation gives 404 as soon as it has finished"
    NO_LOCATION_WILDCARD = "Lists refuse `locations/-`"
    REVERSE_LISTS = "Every list inside a resource comes back reversed"
    SHORT_PAGES = "The first page is empty and later pages are half full"
    SHOW_UPDATES_EARLY = "Reads show an update's values while it still runs"
    STALE_LISTS = "Lists omit a resource until it is as old as `google.list_lag`"
    # Hub
    ANY_FEATURE_BLOCK = "A feature accepts another feature's block"
    ANY_FEATURE_ID = "Unknown feature ids are accepted"
    BARE_POLICY_CONTROLLER = "Policy Controller gets no server defaults"
    DEEP_MEMBER_MASKS = "Mask paths below `fleetDefaultMemberConfig` are honoured, not refused"
    DROP_EMPTY_BLOCKS = "Empty blocks inside a feature are not echoed"
    DROP_EXPLICIT_ZEROS = "A meaningful false or 0 takes effect but is not echoed"
    ECHO_DOCUMENTED_DEFAULTS = "Config Sync's defaults and the violation limit are filled in"
    EMPTY_FEATURE_STATE = "A healthy feature has `state: {state: {}}`, not no state"
    INGRESS_WITHOUT_MEMBERSHIP = "`multiclusteringress` needs no `configMembership`"
    MASKS_NEED_THEIR_BLOCK = "A mask path below `spec` is refused while that block does not exist"
    NUMBER_PROJECT_REFERENCES = "`configMembership` and `upstreamFleets` come back with project numbers"
    STALE_POLICY_IS_PRECONDITION = "A stale IAM etag gets 400 FAILED_PRECONDITION, not 409 ABORTED"
    # Multi-Cloud
    ADD_SYSTEM_METADATA = "The service adds an annotation and a tag of its own"
    ALLOW_DOWNGRADES = "A lower version is accepted"
    BARE_CLUSTERS = "`monitoringConfig` and `binaryAuthorization` are not filled in"
    BARE_QUOTA_ERRORS = "A full quota is refused without the reason RESOURCE_QUOTA_EXCEEDED"
    BROKEN_NEEDS_IGNORE_ERRORS = "Deleting an ERROR or DEGRADED cluster fails without `ignoreErrors`"
    CLUSTERS_LINGER = "A deleted cluster answers one more GET"
    DROP_GP3_SETTINGS = "`iops` and `throughput` on a GP2 volume are dropped, not refused"
    INLINE_QUICK_UPDATES = "A change of description or annotations is done at once and cannot be polled"
    INSTANCE_PROFILE_AS_ARN = "An instance profile's name comes back as its ARN"
    NAMES_ECHO_PROJECT_ID = "Names carry the project's id, not its number"
    NODE_POOLS_BLOCK_AS_INVALID = "Node pools block deletion with INVALID_ARGUMENT, not FAILED_PRECONDITION"
    OTHER_INSTANCE_TYPE = "The default instance type is t3.medium, not m5.large"
    SINGULAR_MEMBERSHIP = "`fleet.membership` is spelt `/membership/`, as in the API's reference"
    STALE_UPDATE_IS_PRECONDITION = "A stale etag on update gets 400 FAILED_PRECONDITION, not 409 ABORTED"
    UNFINISHED_VALIDATION = "`validateOnly` returns an operation that is not done and cannot be polled"

    @property
    def key(self) -> str:
        return f"google.{self.name.lower()}"
