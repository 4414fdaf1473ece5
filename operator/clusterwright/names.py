"""Our API group, and the annotations and the finalizer of our objects."""

from clusterwright.refs import ApiKind

GROUP, VERSION = "clusterwright.io", "v1alpha1"

EXTERNAL_NAME = "crossplane.io/external-name"
FINALIZER = "clusterwright.io/finalizer"
PAUSED = "crossplane.io/paused"
POLL_INTERVAL = "crossplane.io/poll-interval"
RECONCILE_REQUESTED = "crossplane.io/reconcile-requested-at"
TAKE_OVER_FROM = "clusterwright.io/take-over-from"
CONFIRM_DELETION = "clusterwright.io/confirm-deletion"  # The go-ahead for a deletion held for a rename.
APPROVE = "clusterwright.io/approve"
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
# We write these four. They are annotations because a restore keeps those and loses status.
REPORTED_NAME = "clusterwright.io/reported-name"  # The external name, when it is not the user's.
HELD_FOR = "clusterwright.io/deletion-held-for"  # The object for which a deletion was held.
APPROVALS_USED = "clusterwright.io/approvals-used"  # A copy of status.approvals.
HOME = "clusterwright.io/home"  # The account, region and name that we have written to.


def own_kind(kind: str) -> ApiKind:
    return ApiKind(GROUP, VERSION, kind)


PROVIDER_CONFIG = own_kind("ProviderConfig")
