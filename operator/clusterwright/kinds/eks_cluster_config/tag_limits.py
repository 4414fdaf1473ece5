"""Tags that the CRD takes and some part cannot, since a part gets the cluster's, its own and ours."""

import re
from collections.abc import Collection, Iterator

from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config.cluster.access import AccessEntry
from clusterwright.kinds.eks_cluster_config.cluster.addon import Addon
from clusterwright.kinds.eks_cluster_config.cluster.control_plane import ControlPlane
from clusterwright.kinds.eks_cluster_config.cluster.log_group import LogGroup
from clusterwright.kinds.eks_cluster_config.cluster.pod_identity import identity_key
from clusterwright.kinds.eks_cluster_config.cluster.workloads import ACCOUNTS, IDENTITIES
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.iam.oidc import OidcProvider
from clusterwright.kinds.eks_cluster_config.iam.role import IamPart, Role
from clusterwright.kinds.eks_cluster_config.nodes.group import MANAGED, SELF_MANAGED, groups_of
from clusterwright.kinds.eks_cluster_config.nodes.group_parts import BuiltGroup
from clusterwright.kinds.eks_cluster_config.nodes.inherited import InheritedNodeGroup
from clusterwright.kinds.eks_cluster_config.nodes.scaling import AUTOSCALER, ScalingTags
from clusterwright.kinds.eks_cluster_config.parts.eks import EksPart
from clusterwright.kinds.eks_cluster_config.parts.tags import BUILT_TAG, safe_key
from clusterwright.kinds.eks_cluster_config.spec import Spec

MOST_TAGS = 50  # In EC2, EKS, IAM, Auto Scaling and CloudWatch Logs alike.
MARKER_TAGS = 3  # The control plane has no part's key, but says whether its creator is an administrator.
ADDED_BY_EKS = 5  # To a managed group's Auto Scaling group.
NOT_IN_IAM = re.compile(r"[^\w\s.:/=+@-]|[\x00-\x1f\x85]")  # CloudWatch Logs has the same rule.


def check_tags(draft: Draft, parts: Collection[Resource]) -> None:
    refusals: dict[str, str] = {}
    # The fullest part comes first, since it says how many must go.
    for part in sorted(parts, key=_count, reverse=True):
        if not _may_be_kept(part, draft):
            for tags, why in _refusals(part):
                refusals.setdefault(_field(part, tags, draft), why)
    for field, why in refusals.items():
        draft.refuse(field, why)


def _count(part: Resource) -> int:
    if isinstance(part, ScalingTags):
        return len(part.wanted or ()) + ADDED_BY_EKS
    built = isinstance(part, EksPart | Role)
    # One more holds an add-on's choice of version, a group's size, or the id of an entry's role.
    noted = isinstance(part, Addon | BuiltGroup) or (isinstance(part, AccessEntry) and part.role is not None)
    protected = isinstance(part, ControlPlane) and BUILT_TAG in part.tags
    return len(part.tags) + MARKER_TAGS + built + noted + protected


def _may_be_kept(part: Resource, draft: Draft) -> bool:
    """What came with an adopted cluster may be someone else's to manage, and then gets no tags."""
    came_with_it = isinstance(part, InheritedNodeGroup | OidcProvider | LogGroup)
    return draft.adopted and (came_with_it or (isinstance(part, Role) and part.inherited))


def _refusals(part: Resource) -> Iterator[tuple[Collection[str], str]]:
    """Each with the keys that cause it."""
    if (excess := _count(part) - MOST_TAGS) > 0:
        got = f"{part.key} would get {MOST_TAGS + excess} tags, counting metadata.tags and the operator's own"
        keys = (part.wanted or {}) if isinstance(part, ScalingTags) else part.tags
        yield keys, f"{got}; AWS allows {MOST_TAGS}, so remove {excess}"
    if not isinstance(part, IamPart | OidcProvider | LogGroup):
        return
    spellings: dict[str, str] = {}
    for key, value in part.tags.items():
        if NOT_IN_IAM.search(key + value):
            yield [key], f"IAM takes only letters, digits, spaces and _.:/=+-@ in a tag, so change {key!r}"
        if (other := spellings.setdefault(key.lower(), key)) != key and isinstance(part, IamPart):
            yield [other, key], f"IAM refuses {other!r} beside {key!r}, which differ only in case"


def _field(part: Resource, keys: Collection[str], draft: Draft) -> str:
    for prefix, field, tags in _entries(draft.spec):
        if f"{part.key}/".startswith(f"{prefix}/") and (tags or {}).keys() & keys:
            return f"{field}.tags"
    for group in groups_of(draft.spec.file):
        is_own = f"{part.key}/".startswith(f"{safe_key(group.key)}/")
        if is_own and group.spec.propagate_asg_tags and any(key.startswith(AUTOSCALER) for key in keys):
            return group.field("propagateASGTags")
    return "metadata.tags"


def _entries(spec: Spec) -> Iterator[tuple[str, str, dict[str, str] | None]]:
    """Those that may have tags of their own: what their parts' keys start with, their field and the tags."""
    for addon in spec.addons:
        prefix, field = safe_key(f"addons/{addon.name}"), f"addons[{addon.name}].podIdentityAssociations"
        for each in addon.pod_identity_associations or ():
            yield f"{prefix}/{each.service_account_name}", f"{field}[{each.service_account_name}]", each.tags
    for name, entries in (
        (SELF_MANAGED, spec.file.node_groups),
        (MANAGED, spec.file.managed_node_groups),
        ("addons", spec.addons),
        ("fargateProfiles", spec.fargate_profiles),
        ("identityProviders", spec.file.identity_providers),
    ):
        for entry in entries or ():
            yield safe_key(f"{name}/{entry.name}"), f"{name}[{entry.name}]", entry.tags
    for account in spec.iam.service_accounts or ():
        name = f"{account.metadata.namespace or 'default'}/{account.metadata.name}"
        yield f"serviceAccounts/{name}", f"{ACCOUNTS}[{name}]", account.tags
    for identity in spec.iam.pod_identity_associations or ():
        namespace, name = identity.namespace, identity.service_account_name
        yield identity_key(namespace, name), f"{IDENTITIES}[{namespace}/{name}]", identity.tags
