"""A group's sizes. Its bounds are ours; between them, the size belongs to whoever scales it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from clusterwright.engine.context import Context
from clusterwright.engine.steps import Change
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.model import Notes
from clusterwright.kinds.eks_cluster_config.nodes.group import Group

# The desiredCapacity that was last applied. It is kept in the cloud, where a plan and a restore find it.
APPLIED_SIZE_TAG = "clusterwright-desired-capacity"
UNSET = "unset"
LOWERING = "down to "  # Starts the noted size while nodes are drained to reach it.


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

    @classmethod
    def of_scaling_group(cls, found: Json) -> Self:
        return cls(found["MinSize"], found["MaxSize"], found["DesiredCapacity"])

    def changes(self, wanted: Self, group: Group) -> list[Change]:
        pairs = {
            "minSize": (self.minimum, wanted.minimum),
            "maxSize": (self.maximum, wanted.maximum),
            "desiredCapacity": (self.desired, wanted.desired),
        }
        return [Change(group.field(name), old, new) for name, (old, new) in pairs.items() if old != new]


def size_mark(group: Group) -> dict[str, str]:
    desired = group.spec.desired_capacity
    return {APPLIED_SIZE_TAG: UNSET if desired is None else str(desired)}


def next_sizes(group: Group, live: Sizes, tags: Mapping[str, str], context: Context) -> Sizes:
    noted = context.notes(Notes).clusterwright_desired_capacity
    return sizes_after(group, live, tags.get(APPLIED_SIZE_TAG, ""), noted or "")


def noted_size(group: Group, live: Sizes, tags: Mapping[str, str], context: Context) -> str:
    """The desiredCapacity that this object last applied. It stands in for the tag on an adopted group."""
    tagged, noted = tags.get(APPLIED_SIZE_TAG, ""), context.notes(Notes).clusterwright_desired_capacity or ""
    if sizes_after(group, live, tagged, noted).desired == live.desired:
        return size_mark(group)[APPLIED_SIZE_TAG]
    # A shrink lowers minSize first, after which the cloud may no longer show that the file asked for it.
    return f"{LOWERING}{group.asked_for}" if _asks_for_fewer(group, live, tagged, noted) else noted


def size_notes(group: Group, live: Sizes, tags: Mapping[str, str], context: Context) -> Notes:
    size = noted_size(group, live, tags, context) or None
    return context.notes(Notes).model_copy(update={"clusterwright_desired_capacity": size})


def sizes_after(group: Group, live: Sizes, tagged: str, noted: str) -> Sizes:
    """The live size stays unless the file now asks for more or for fewer, or its bounds exclude it."""
    wanted, mark, size = Sizes.of(group), size_mark(group)[APPLIED_SIZE_TAG], live.desired
    edited = (tagged or noted or mark) != mark or noted.startswith(LOWERING)
    if _asks_for_fewer(group, live, tagged, noted):
        size = wanted.desired
    elif edited and mark != UNSET:
        size = max(size, wanted.desired)
    # A maximum that the file does not give is no reason to take nodes away.
    maximum = max(wanted.maximum, size) if group.spec.max_size is None else wanted.maximum
    return Sizes(wanted.minimum, maximum, min(max(size, wanted.minimum), maximum))


def _asks_for_fewer(group: Group, live: Sizes, tagged: str, noted: str) -> bool:
    spec, mark = group.spec, size_mark(group)[APPLIED_SIZE_TAG]
    applied = tagged or noted.removeprefix(LOWERING) or mark
    if spec.desired_capacity is None and (spec.min_size is None or spec.max_size is not None):
        return False
    if noted == f"{LOWERING}{group.asked_for}":
        return True
    if spec.desired_capacity is None:  # Then minSize alone is the group's size.
        return applied == UNSET and group.asked_for < live.minimum == live.maximum
    if mark in (applied, noted):
        return False  # If only the note agrees, the object was restored to an earlier time, and not edited.
    return group.asked_for < (int(applied) if applied.isdecimal() else live.minimum)
