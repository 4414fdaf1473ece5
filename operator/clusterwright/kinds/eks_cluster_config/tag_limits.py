"""Tags that the CRD takes and some part cannot, since a part gets the cluster's, its own and ours."""

import re
from collections.abc import Collection, Iterator

from clusterwright.engine.documents import dig
from clusterwright.engine.resource import Resource
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster.access import AccessEntry
from clusterwright.kinds.eks_cluster_config.cluster.addon import Addon
from clusterwright.kinds.eks_cluster_config.cluster.control_plane import ControlPlane
from clusterwright.kinds.eks_cluster_config.cluster.log_group import LogGroup
from clusterwright.kinds.eks_cluster_config.cluster.pod_identity import identity_key
from clusterwright.kinds.eks_cluster_config.cluster.workloads import ACCOUNTS, IDENTITIES
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.iam.oidc import OidcProvider
from clusterwright.kinds.eks_cluster_config.iam.role import IamPart, Role
from clusterwright.kinds.eks_cluster_config.nodes.group import MANAGED, SELF_MANAGED
from clusterwright.kinds.eks_cluster_config.nodes.group_parts import BuiltGroup
from clusterwright.kinds.eks_cluster_config.nodes.inherited import InheritedNodeGroup
from clusterwright.kinds.eks_cluster_config.nodes.scaling import AUTOSCALER, ScalingTags
from clusterwright.kinds.eks_cluster_config.parts.eks import EksPart
from clusterwright.kinds.eks_cluster_config.parts.tags import BUILT_TAG, safe_key

MOST_TAGS = 50  # In EC2, EKS, IAM, Auto Scaling and CloudWatch Logs alike.
MARKER_TAGS = 3  # The control plane has no part's key, but says whether its creator is an administrator.
ADDED_BY_EKS = 5  # To a managed group's Auto Scaling group.
NOT_IN_IAM = re.compile(r"[^\w\s.:/=+@-]|[\x00-\x1f\x85]")  # CloudWatch Logs has the same rule.


def check_tags(draft: Draft, parts: Collection[Resource]) -> None:
    faults: dict[str, str] = {}
    # The fullest part comes first, since it says how many must go.
    for part in sorted(parts, key=_count, reverse=True):
        if not _may_be_kept(part, draft):
            for tags, why in _faults(part):
                faults.setdefault(_field(part, tags, draft), why)
    for field, why in faults.items():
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


def _faults(part: Resource) -> Iterator[tuple[Collection[str], str]]:
    """Each with the keys that are at fault."""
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
    for prefix, field, entry in _entries(draft):
        if f"{part.key}/".startswith(f"{prefix}/"):
            if entry.get("tags", {}).keys() & keys:
                return f"{field}.tags"
            if entry.get("propagateASGTags") and any(key.startswith(AUTOSCALER) for key in keys):
                return f"{field}.propagateASGTags"
    return "metadata.tags"


def _entries(draft: Draft) -> Iterator[tuple[str, str, Json]]:
    """Those that may have tags of their own, after what their parts' keys start with, and their field."""
    for name in (SELF_MANAGED, MANAGED, "addons", "fargateProfiles", "identityProviders"):
        for entry in draft.spec.written.get(name, ()):
            prefix, field = safe_key(f"{name}/{entry['name']}"), f"{name}[{entry['name']}]"
            for inner in entry.get("podIdentityAssociations", ()):
                account = inner["serviceAccountName"]
                yield f"{prefix}/{account}", f"{field}.podIdentityAssociations[{account}]", inner
            yield prefix, field, entry
    for entry in dig(draft.spec.written, ACCOUNTS) or ():
        account = f"{entry['metadata'].get('namespace') or 'default'}/{entry['metadata']['name']}"
        yield f"serviceAccounts/{account}", f"{ACCOUNTS}[{account}]", entry
    for entry in dig(draft.spec.written, IDENTITIES) or ():
        namespace, name = entry["namespace"], entry["serviceAccountName"]
        yield identity_key(namespace, name), f"{IDENTITIES}[{namespace}/{name}]", entry
