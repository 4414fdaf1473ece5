"""A group's sizes. Its bounds are ours; between them, the size belongs to whoever scales it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from clusterwright.engine.context import Context
from clusterwright.engine.steps import Change
from clusterwright.kinds.eks_cluster_config.model import Notes
from clusterwright.kinds.eks_cluster_config.nodes.group import Group

# The desiredCapacity that was last applied. It is kept in the cloud, where a plan and a restore find it.
APPLIED_SIZE_TAG = "clusterwright-desired-capacity"


@dataclass(frozen=True)
class Sizes:
    minimum: int
    maximum: int
    desired: int

    @classmethod
    def of(cls, group: Group) -> Self:
        spec = group.spec
        desired = group.asked_for
        minimum = desired if spec.min_size is None else spec.min_size
        maximum = max(desired, int(group.managed)) if spec.max_size is None else spec.max_size
        if maximum < minimum:
            raise group.refusal(
                "maxSize", f"it is below the default minSize of {minimum}, so set minSize too"
            )
        if group.managed and maximum == 0:
            raise group.refusal("maxSize", "EKS needs it to be at least 1")
        return cls(minimum, maximum, desired)

    def changes(self, wanted: Self, group: Group) -> list[Change]:
        pairs = {
            "minSize": (self.minimum, wanted.minimum),
            "maxSize": (self.maximum, wanted.maximum),
            "desiredCapacity": (self.desired, wanted.desired),
        }
        return [Change(group.field(name), old, new) for name, (old, new) in pairs.items() if old != new]


def size_mark(group: Group) -> dict[str, str]:
    desired = group.spec.desired_capacity
    return {APPLIED_SIZE_TAG: "unset" if desired is None else str(desired)}


def noted_size(group: Group, live: Sizes, context: Context) -> str:
    """Stands in for the tag on a group that we did not make."""
    noted = context.notes(Notes).clusterwright_desired_capacity
    return noted if noted and live.desired != Sizes.of(group).desired else size_mark(group)[APPLIED_SIZE_TAG]


def next_sizes(group: Group, live: Sizes, tags: Mapping[str, str], context: Context) -> Sizes:
    """The live size stays unless desiredCapacity was edited or the bounds exclude it."""
    wanted, mark = Sizes.of(group), size_mark(group)[APPLIED_SIZE_TAG]
    applied = tags.get(APPLIED_SIZE_TAG) or noted_size(group, live, context)
    if group.spec.desired_capacity is not None and applied != mark:
        return wanted
    return Sizes(wanted.minimum, wanted.maximum, min(max(live.desired, wanted.minimum), wanted.maximum))
