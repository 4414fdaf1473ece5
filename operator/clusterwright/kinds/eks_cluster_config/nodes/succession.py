"""The size that a new group starts at when it takes over from groups that have left the file."""

from dataclasses import replace
from difflib import SequenceMatcher

from clusterwright.engine.context import Scope
from clusterwright.kinds.eks_cluster_config.nodes.compute import (
    Compute,
    LiveGroup,
    find_group,
    leaving_groups,
)
from clusterwright.kinds.eks_cluster_config.nodes.group import Group
from clusterwright.kinds.eks_cluster_config.nodes.sizes import APPLIED_SIZE_TAG, Sizes, sizes_after
from clusterwright.kinds.eks_cluster_config.parts.tags import tags_in

EKS_GROUP_NAME = "eks:nodegroup-name"  # On the Auto Scaling groups that EKS makes.
ALIKE = 0.5  # The least similarity of two names that means anything.


def first_sizes(group: Group, compute: Compute, scope: Scope) -> Sizes:
    """Nothing in a file says which group succeeds which, so their names and bounds must.

    A new group follows the old one that it is most like, which covers a rename and a split. It also takes
    on each old one that is more like it than like any other group, which covers a merge.
    """
    sizes = Sizes.of(group)
    listed, leaving = compute.groups(), leaving_groups(compute, scope)
    # A managed group that is being replaced has its entry still, and only that succeeds it.
    entries = {each.group.name for each in listed if each.group.managed}
    replaced = [
        old for old in leaving if old.name in entries and EKS_GROUP_NAME in tags_in(old.scaling_group)
    ]
    if own := [old for old in replaced if group.managed and old.name == group.name]:
        old = max(own, key=_size)
        return sizes_after(
            group, Sizes.of_scaling_group(old.scaling_group), old.tags.get(APPLIED_SIZE_TAG, ""), ""
        )
    leaving = [old for old in leaving if old not in replaced]
    if sizes.desired == sizes.maximum or not leaving:
        return sizes
    new = [each.group for each in listed if find_group(each, scope) is None]

    def heir(old: LiveGroup) -> Group:
        return max((each.group for each in listed), key=lambda each: (*_likeness(each, old), each in new))

    nearest = max(leaving, key=lambda old: (*_likeness(group, old), _size(old)))
    inherited = sum(_size(old) for old in leaving if old is nearest or heir(old) == group)
    return replace(sizes, desired=min(max(sizes.desired, inherited), sizes.maximum))


def _size(old: LiveGroup) -> int:
    return int(old.scaling_group["DesiredCapacity"])


def _likeness(group: Group, old: LiveGroup) -> tuple[float, bool]:
    names = SequenceMatcher(a=group.name, b=old.name).ratio()
    bounds = (old.scaling_group["MinSize"], old.scaling_group["MaxSize"])
    return names if names >= ALIKE else 0, (group.spec.min_size, group.spec.max_size) == bounds
