"""Which of EKS's groups an entry of managedNodeGroups stands for.

EKS can neither rename a group nor change its fixed settings, so an entry has a few names to use in turn, of
which the first is its own. The oldest group that has the entry's fixed settings is the current one. If none
has them, the current one is yet to be made, under a free name. The others are its predecessors, which the
engine prunes like any group that has left the file: once the current one works, and before their roles.

Nothing is remembered. Every pass chooses from what EKS holds, so a revert makes the old group current again,
and a second edit, a crash or a lost status needs no handling of its own.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.context import Scope
from clusterwright.engine.errors import Refused, Waiting
from clusterwright.engine.steps import Change
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.facts import FoundGroup, GroupFacts
from clusterwright.kinds.eks_cluster_config.nodes.fixed_settings import CUSTOM, placement_changes
from clusterwright.kinds.eks_cluster_config.nodes.group import MANAGED, Group, System
from clusterwright.kinds.eks_cluster_config.nodes.group_parts import GroupParts
from clusterwright.kinds.eks_cluster_config.parts.eks import found_in, managed_names
from clusterwright.kinds.eks_cluster_config.parts.tags import GROUP_NAME, name_suffix

NAMES_PER_ENTRY = 5  # It also bounds what a run of edits can build.
LONGEST_STEM = 54  # EKS allows 63 characters.


def eks_names(name: str) -> list[str]:
    others = (f"{name[:LONGEST_STEM]}-{name_suffix(name, str(turn))}" for turn in range(1, NAMES_PER_ENTRY))
    return [name, *others]


def key_of(eks_name: str) -> str:
    return f"{MANAGED}/{eks_name}"


def entry_name(found: Json) -> str:
    """What the file calls a group that EKS describes."""
    name: str = found["nodegroupName"]
    tagged: str = found.get("tags", {}).get(GROUP_NAME, name)
    return tagged if name in eks_names(tagged) else name


def described_groups(group: Group, scope: Scope) -> list[Json]:
    """Those under any of the entry's names, oldest first."""
    replies = [
        found_in(scope, eks.describe_nodegroup(clusterName=scope.name, nodegroupName=name))
        for name in sorted(set(eks_names(group.name)).intersection(managed_names(scope)))
    ]
    return sorted((reply["nodegroup"] for reply in replies if reply), key=lambda found: found["createdAt"])


@dataclass(frozen=True)
class Lineage:
    current: str  # Its name in EKS.
    predecessors: Mapping[str, Sequence[Change]] = field(default_factory=dict)  # With what outdates each.
    refusal: str = ""  # Why the current one gets no successor, if it needs one.


def lineage_of(parts: GroupParts, facts: GroupFacts, private_subnets: Collection[str]) -> Lineage:
    changes = {each.name: _changes(parts, each) for each in facts.found}
    current, refusal = _choose(parts.group, facts, changes, private_subnets)
    others = [each for each in facts.found if each.name != current and each.is_ours]
    return Lineage(current, {each.name: changes[each.name] for each in others}, refusal)


def check_system(group: Group, facts: GroupFacts) -> None:
    """Pods cannot move between the two, and the role's access entry would change under the old nodes."""
    images = [each.raw.get("amiType", CUSTOM) for each in facts.found if each.serves]
    on_windows = {
        image.startswith("WINDOWS") for image in images if image != CUSTOM or not group.launch_template
    }
    if on_windows and (group.system is System.WINDOWS) not in on_windows:
        raise group.refusal("amiFamily", "pods cannot move between Linux and Windows; add another group")


def _changes(parts: GroupParts, found: FoundGroup) -> list[Change]:
    """A spec that cannot be compared replaces nothing. The current group says what is wrong with it."""
    if found.launch_changes is None:
        return []
    try:
        return [*found.launch_changes, *placement_changes(parts, found.raw)]
    except (Refused, Waiting):
        return []


def _choose(
    group: Group, facts: GroupFacts, changes: Mapping[str, Sequence[Change]], private_subnets: Collection[str]
) -> tuple[str, str]:
    """The current group's name, and `Lineage.refusal`."""
    serving = [each for each in facts.found if each.serves]
    # A group that never started is made again under its name.
    failed = [each for each in facts.found if each.raw["status"] == "CREATE_FAILED"]
    if fitting := [each for each in serving if not changes[each.name]]:
        return fitting[0].name, ""
    if not serving:
        names = [each.name for each in (*failed, *facts.found)]
        return next(iter([*names, *facts.recorded_names, group.name])), ""
    oldest = serving[0]
    if not oldest.is_ours:
        return oldest.name, ""  # The engine claims it first, or leaves it alone.
    is_unplaced = group.spec.private_networking is None and not group.spec.subnets
    if is_unplaced and any(subnet in private_subnets for subnet in oldest.raw["subnets"]):
        why = "moving to the public subnets would widen access; to do that, set privateNetworking to false"
        return oldest.name, why
    free = [name for name in eks_names(group.name) if name not in changes]
    if names := [*(each.name for each in failed), *free]:
        return names[0], ""
    return oldest.name, f"{len(changes)} earlier edits have yet to finish; go back to one of them first"
