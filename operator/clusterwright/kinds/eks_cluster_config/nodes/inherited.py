"""Listed groups that existed before their cluster was adopted. Their templates and roles are not ours."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from clusterwright.engine.cloud import Call, Json
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.documents import dig, leaves
from clusterwright.engine.errors import Waiting
from clusterwright.engine.resource import Observed, Resource
from clusterwright.engine.steps import Change, Step, refuse
from clusterwright.kinds.eks_cluster_config.nodes import managed_settings
from clusterwright.kinds.eks_cluster_config.nodes.checks import check
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, digest
from clusterwright.kinds.eks_cluster_config.nodes.managed import CUSTOM, RENAME, NodeGroup, version_changes
from clusterwright.kinds.eks_cluster_config.nodes.names import TEMPLATE, cloud_name
from clusterwright.kinds.eks_cluster_config.nodes.scaling import self_managed_groups
from clusterwright.kinds.eks_cluster_config.nodes.self_managed import ScalingGroup, sizes_of
from clusterwright.kinds.eks_cluster_config.nodes.sizes import APPLIED_SIZE_TAG, next_sizes
from clusterwright.kinds.eks_cluster_config.nodes.template import find_template
from clusterwright.kinds.eks_cluster_config.parts.eks import find_cluster
from clusterwright.kinds.eks_cluster_config.parts.services import eks
from clusterwright.kinds.eks_cluster_config.parts.tags import stack_of
from clusterwright.kinds.eks_cluster_config.site import Site

SIZES = ("minSize", "maxSize", "desiredCapacity")
IN_PLACE = (*SIZES, "labels", "taints", "spot", "releaseVersion", *managed_settings.BLOCKS)


def inherited_group(group: Group, site: Site, scope: Scope) -> Resource | None:
    """The part for a group that exists and that we did not build."""
    record = scope.inventory.get(f"{group.key}/{TEMPLATE}")
    if record and record.id:
        return None
    reader, name = scope.reader, cloud_name(site, group.key)
    if not group.managed:
        found = self_managed_groups(reader, site.name).get(group.name) if site.adopted else None
        if found is None or found["AutoScalingGroupName"] == name:
            return None
        return InheritedScalingGroup(
            key=group.key, name=found["AutoScalingGroupName"], cluster=site.control_plane, group=group
        )
    if not site.adopted or group.name not in managed_names(scope):
        return None
    reply = reader.find(eks.describe_nodegroup(clusterName=site.name, nodegroupName=group.name))
    if not reply or APPLIED_SIZE_TAG in reply["nodegroup"].get("tags", {}) or find_template(reader, name):
        return None
    return InheritedNodeGroup(
        key=group.key, name=group.name, cluster=site.control_plane, group=group, tags=group.tags(site.tags)
    )


def managed_names(scope: Scope) -> list[str]:
    if find_cluster(scope.reader, scope.name) is None:
        return []
    return scope.reader.items(eks.list_nodegroups(clusterName=scope.name, maxResults=100), "nodegroups")


def _edits(group: Group, in_place: Collection[str], context: Context) -> Iterator[Step]:
    """Someone else's user data cannot be compared with the spec, so the spec is compared with its past."""
    fields = {
        path: digest(value) for path, value in leaves(group.written) if path.split(".")[0] not in in_place
    }
    adopted = context.notes.setdefault("adoptedWith", fields)
    for path in sorted(fields.keys() | adopted.keys()):
        if fields.get(path) != adopted.get(path):
            change = Change(group.field(path), "as adopted", "edited")
            yield refuse(change, f"the group's launch template and role were made by someone else; {RENAME}")


@dataclass(frozen=True, eq=False, kw_only=True)
class InheritedScalingGroup(ScalingGroup):
    group: Group

    def observe(self, context: Context) -> Observed | None:
        live = super().observe(context)
        return live and replace(live, keeper=stack_of(live.tags or {}) or "whoever made it")

    def judged(self, live: Observed, context: Context) -> Observed:
        return self._count_nodes(live, self.group, context)

    def create(self, context: Context) -> Call:
        raise Waiting("the next pass, which builds the group anew")

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        now = sizes_of(live.raw)
        for change in now.changes(next_sizes(self.group, now, {}, context), self.group):
            yield Step(None, [change])  # The engine refuses it in the keeper's name.
        yield from _edits(self.group, SIZES, context)


@dataclass(frozen=True, eq=False, kw_only=True)
class InheritedNodeGroup(NodeGroup):
    group: Group

    def judged(self, live: Observed, context: Context) -> Observed:
        return self._count_nodes(live, self.group, context)

    def create(self, context: Context) -> Call:
        raise Waiting("the next pass, which builds the group anew")

    def managed_fields(self) -> Iterable[str]:
        return managed_settings.listed_entries(self.group)

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        group, found = self.group, live.raw
        check(group)
        yield from self._contradictions(found)
        yield from _edits(group, IN_PLACE if live.keeper else (*IN_PLACE, "tags"), context)
        yield from managed_settings.config_steps(group, group.spec.labels or {}, found, context)
        # One that trailed the control plane when it was adopted is left so until the next upgrade.
        version = context.live(self.cluster).raw["version"]
        if version == context.notes.setdefault("adoptedAt", version):
            version = found["version"]
        wanted = group.get("releaseVersion") or None
        if found.get("amiType") != CUSTOM and (
            changes := list(version_changes(group, found, version, wanted))
        ):
            call = eks.update_nodegroup_version(
                **self._names(context), version=version, releaseVersion=wanted
            )
            yield Step(call, changes, slow=True, disruptive=True)

    def _contradictions(self, found: Json) -> Iterator[Step]:
        group, why = self.group, f"EKS cannot change it on a running group; {RENAME}"
        running = found.get("instanceTypes")
        named = group.named_types if group.get(group.types_field) else []
        if running and named and sorted(running) != sorted(named):
            yield refuse(Change(group.field(group.types_field), running, named), why)
        if (spot := dig(found, "capacityType") == "SPOT") != bool(group.get("spot")):
            yield refuse(Change(group.field("spot"), spot, not spot), why)
