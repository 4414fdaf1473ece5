"""Listed groups that existed before their cluster was adopted. Their templates and roles are not ours."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig, leaves
from clusterwright.engine.errors import Waiting
from clusterwright.engine.observed import Observed
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Impact, Step, digest, refuse
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster_info import ClusterInfo
from clusterwright.kinds.eks_cluster_config.model import Notes
from clusterwright.kinds.eks_cluster_config.nodes import managed_settings
from clusterwright.kinds.eks_cluster_config.nodes.checks import check
from clusterwright.kinds.eks_cluster_config.nodes.drain import release
from clusterwright.kinds.eks_cluster_config.nodes.fixed_settings import CUSTOM
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, GroupPaths
from clusterwright.kinds.eks_cluster_config.nodes.managed import (
    RENAME,
    NodeGroup,
    check_release,
    release_for,
    release_version,
    version_changes,
)
from clusterwright.kinds.eks_cluster_config.nodes.node_status import node_status_of
from clusterwright.kinds.eks_cluster_config.nodes.self_managed import ScalingGroup
from clusterwright.kinds.eks_cluster_config.nodes.sizes import Sizes, next_sizes, noted_size
from clusterwright.kinds.eks_cluster_config.nodes.versions import node_version, nodes_to_replace
from clusterwright.kinds.eks_cluster_config.parts.tags import stack_of

SIZES: GroupPaths = ("minSize", "maxSize", "desiredCapacity")
IN_PLACE: GroupPaths = (*SIZES, "labels", "taints", "spot", "releaseVersion", *managed_settings.BLOCKS)


def inherited_group(group: Group, name: str, info: ClusterInfo) -> Resource:
    if not group.managed:
        return InheritedScalingGroup(key=group.key, name=name, cluster=info.control_plane, group=group)
    tags = group.tags(info.tags)
    return InheritedNodeGroup(key=group.key, name=name, cluster=info.control_plane, group=group, tags=tags)


def _digests(group: Group, in_place: Collection[str]) -> dict[str, str]:
    return {
        path: digest(value) for path, value in leaves(group.written) if path.split(".")[0] not in in_place
    }


def _notes(group: Group, in_place: Collection[str], sizes: Sizes, context: Context) -> Notes:
    before = context.notes(Notes)
    adopted_with = _digests(group, in_place) if before.adopted_with is None else before.adopted_with
    size = noted_size(group, sizes, {}, context)
    return before.model_copy(update={"adopted_with": adopted_with, "clusterwright_desired_capacity": size})


def _edits(group: Group, in_place: Collection[str], context: Context) -> Iterator[Step]:
    """Someone else's user data cannot be compared with the spec, so the spec is compared with its past."""
    fields, adopted = _digests(group, in_place), context.notes(Notes).adopted_with or {}
    for path in sorted(fields.keys() | adopted.keys()):
        if fields.get(path) != adopted.get(path):
            change = Change(group.field(path), "as adopted", "edited")
            yield refuse(change, f"the group's launch template and role were made by someone else; {RENAME}")


@dataclass(frozen=True, eq=False, kw_only=True)
class InheritedScalingGroup(ScalingGroup):
    group: Group

    def observe(self, context: Context) -> Observed | None:
        live = super().observe(context)
        return live and replace(live, managed_by=stack_of(live.tags or {}) or "whoever made it")

    def create(self, context: Context) -> Call:
        raise Waiting("the next pass, which builds the group anew")

    def remember(self, live: Observed | None, context: Context) -> Notes | None:
        return _notes(self.group, SIZES, Sizes.of_scaling_group(live.raw), context) if live else None

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        now = Sizes.of_scaling_group(live.raw)
        for change in now.changes(next_sizes(self.group, now, {}, context), self.group):
            yield Step(
                None, [change], impact=Impact.IN_PLACE
            )  # The engine refuses it in the name of whoever manages the group.
        yield from _edits(self.group, SIZES, context)


@dataclass(frozen=True, eq=False, kw_only=True)
class InheritedNodeGroup(NodeGroup):
    group: Group

    def create(self, context: Context) -> Call:
        raise Waiting("the next pass, which builds the group anew")

    def managed_fields(self) -> Iterable[str]:
        return managed_settings.listed_entries(self.group)

    def remember(self, live: Observed | None, context: Context) -> Notes | None:
        if live is None:
            return None
        notes = _notes(self.group, _in_place(live), managed_settings.live_sizes(live.raw, context), context)
        return notes.model_copy(
            update={"adopted_at": notes.adopted_at or context.live(self.cluster).raw["version"]}
        )

    def check_upgrade(self, versions: Sequence[str], context: Context) -> None:
        check_release(self.group, versions[-1])

    def follow(self, version: Change, context: Context) -> Iterator[Step]:
        live = context.find(self)
        if live and not live.managed_by and live.raw.get("amiType") != CUSTOM:
            yield self._following(self.group, version, managed_settings.sizes_of(live.raw), context)

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        group, found = self.group, live.raw
        check(group)
        yield from self._contradictions(found)
        yield from _edits(group, _in_place(live), context)
        yield from managed_settings.config_steps(group, group.spec.labels or {}, found, context)
        if shrinking := managed_settings.shrink_steps(group, found, self.cluster, context):
            yield from shrinking
        elif node_status := node_status_of(live):
            yield from release(node_status.api, node_status.members, group.field())
        # One that trailed the control plane when it was adopted is left so until the next upgrade.
        version = context.live(self.cluster).raw["version"]
        if version == context.notes(Notes).adopted_at:
            version = found["version"]
        version = node_version(group, version, found["version"])
        is_for_later = release_version(group) == group.cluster_version != version
        wanted = release_for(group, version) if is_for_later else group.release
        if found.get("amiType") != CUSTOM and (
            changes := list(version_changes(group, found, version, wanted))
        ):
            call = eks.update_nodegroup_version(
                **self._names(context), version=version, releaseVersion=wanted
            )
            changes.append(nodes_to_replace(group, managed_settings.sizes_of(found).desired))
            yield Step(call, changes, slow=True, impact=Impact.DISRUPTIVE)

    def _contradictions(self, found: Json) -> Iterator[Step]:
        group, why = self.group, f"EKS cannot change it on a running group; {RENAME}"
        running = found.get("instanceTypes")
        named = group.named_types if group.get(group.types_field) else []
        if running and named and sorted(running) != sorted(named):
            yield refuse(Change(group.field(group.types_field), running, named), why)
        if (spot := dig(found, "capacityType") == "SPOT") != bool(group.as_managed.spot):
            yield refuse(Change(group.field("spot"), spot, not spot), why)


def _in_place(live: Observed) -> Collection[str]:
    return IN_PLACE if live.managed_by else (*IN_PLACE, "tags")
