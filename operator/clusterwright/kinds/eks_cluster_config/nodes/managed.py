"""A managed group. EKS launches and replaces its nodes."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from clusterwright.clouds.aws.calls import eks
from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.errors import CloudError, Refused, Waiting
from clusterwright.engine.observed import UNKNOWN, Health, Observed
from clusterwright.engine.resource import Address
from clusterwright.engine.steps import Change, Impact, Step, refuse, removal, replacement, wait
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster_info import Naming
from clusterwright.kinds.eks_cluster_config.model import Notes
from clusterwright.kinds.eks_cluster_config.nodes import managed_settings as settings
from clusterwright.kinds.eks_cluster_config.nodes.budgets import blocked_pod
from clusterwright.kinds.eks_cluster_config.nodes.checks import check
from clusterwright.kinds.eks_cluster_config.nodes.compute import compute_of
from clusterwright.kinds.eks_cluster_config.nodes.drain import release
from clusterwright.kinds.eks_cluster_config.nodes.firewall import tag_conflicts
from clusterwright.kinds.eks_cluster_config.nodes.fixed_settings import (
    CUSTOM,
    capacity_type,
    launch_changes,
    placement_changes,
    template_sets_type,
    types_and_image,
)
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, System
from clusterwright.kinds.eks_cluster_config.nodes.group_parts import NEXT_VERSION, BuiltGroup
from clusterwright.kinds.eks_cluster_config.nodes.names import cloud_name
from clusterwright.kinds.eks_cluster_config.nodes.node_status import node_status_of, read_node_status
from clusterwright.kinds.eks_cluster_config.nodes.replacement import Lineage
from clusterwright.kinds.eks_cluster_config.nodes.retirement import retirement
from clusterwright.kinds.eks_cluster_config.nodes.room import roll_goal, room_for, room_without_a_look
from clusterwright.kinds.eks_cluster_config.nodes.self_managed import with_nodes
from clusterwright.kinds.eks_cluster_config.nodes.shrink import after_shrink, once_resized
from clusterwright.kinds.eks_cluster_config.nodes.sizes import (
    APPLIED_SIZE_TAG,
    Sizes,
    size_mark,
    size_notes,
)
from clusterwright.kinds.eks_cluster_config.nodes.succession import first_sizes
from clusterwright.kinds.eks_cluster_config.nodes.template import (
    AHEAD_OF_FILE,
    is_ahead_of_file,
    launch_alike,
    same_nodes,
    version_in_use,
)
from clusterwright.kinds.eks_cluster_config.nodes.versions import (
    is_beyond_file,
    node_version,
    nodes_to_replace,
    version_change,
)
from clusterwright.kinds.eks_cluster_config.nodes.workloads import is_behind_private_endpoint
from clusterwright.kinds.eks_cluster_config.parts.autoscaling import scaling_group_of
from clusterwright.kinds.eks_cluster_config.parts.eks import COMPUTE, EksPart, managed_names
from clusterwright.kinds.eks_cluster_config.settings import minor

RENAME = "rename the group, and the old one is drained once the new one is Ready"
RELEASE_OF_VERSION = re.compile(r"1\.\d+(?=[.-])")


@dataclass(frozen=True, eq=False, kw_only=True)
class NodeGroup(EksPart):
    """Any managed group, as far as finding and deleting it goes."""

    name: str
    group: Group | None = None  # None once it has left the file.

    reply_key, arn_key = "nodegroup", "nodegroupArn"
    address_fields = ("name",)
    pool = COMPUTE

    @classmethod
    def listed(cls, scope: Scope, max_age: float) -> Iterator[tuple[Address, Call]]:
        for name in managed_names(scope):
            yield {"name": name}, eks.describe_nodegroup(clusterName=scope.name, nodegroupName=name)

    def observe(self, context: Context) -> Observed | None:
        if (live := self.describe(context, eks.describe_nodegroup(**self._names(context)))) is None:
            return None
        if live.health in (Health.STARTING, Health.LEAVING):
            return replace(live, message="")
        if live.state == "CREATE_FAILED":
            return replace(
                live, message=f"{live.message}; EKS cannot repair it, so remove the cause and {RENAME}"
            )
        judged = live.health is Health.USABLE and not context.deleting
        return self._count_nodes(live, self.group, context) if judged and self.group else live

    def update_scope(self) -> Json:
        return {"nodegroupName": self.name}

    def delete(self, live: Observed, context: Context) -> Iterable[Step]:
        # EKS drains too, but it stops honouring disruption budgets after a few minutes.
        deletion = eks.delete_nodegroup(**self._names(context))
        return [removal(deletion)] if context.deleting else self._drain(live, deletion, context)

    def _names(self, context: Context) -> eks.DescribeNodegroupRequest:
        return {"clusterName": context.name, "nodegroupName": self.name}

    def _following(self, group: Group, version: Change, sizes: Sizes, context: Context) -> Step:
        """The roll that follows a move of the control plane."""
        call = eks.update_nodegroup_version(**self._names(context), version=version.wanted)
        changes = [
            version_change(group, version.live, version.wanted),
            nodes_to_replace(group, sizes.desired),
        ]
        return Step(call, changes, impact=Impact.DISRUPTIVE)

    def _drain(self, live: Observed, deletion: Call, context: Context) -> Sequence[Step]:
        cluster = context.live(self.cluster).raw
        if (scaling_group := scaling_group_of(live.raw, context.reader)) is None:
            return [removal(deletion)]
        try:
            node_status = read_node_status(scaling_group, self.name, cluster, context.reader)
        except CloudError as error:
            if is_behind_private_endpoint(error, cluster):  # Then only EKS can drain it.
                return room_without_a_look(self.cluster, context).gate([removal(deletion)])
            raise
        return retirement(node_status, f"managedNodeGroups[{self.name}]", deletion, self.cluster, context)

    def _count_nodes(self, live: Observed, group: Group, context: Context) -> Observed:
        """EKS watches these nodes too, so its word stands where we cannot look."""
        if (scaling_group := scaling_group_of(live.raw, context.reader)) is None:
            return live
        # The Auto Scaling group may come from an older listing.
        scaling_group["DesiredCapacity"] = min(settings.sizes_of(live.raw).desired, scaling_group["MaxSize"])
        try:
            return with_nodes(live, scaling_group, group, context.live(self.cluster).raw, context)
        except (CloudError, Waiting):
            return live


@dataclass(frozen=True, eq=False, kw_only=True)
class ManagedGroup(BuiltGroup, NodeGroup):
    lineage: Lineage

    def create(self, context: Context) -> Call:
        self.parts.check()
        group, template = self.group, context.live(self.parts.template)
        check(group)
        types, image = types_and_image(group, self.parts.zones, (), context.reader)
        version = context.live(self.cluster).raw["version"]
        if is_beyond_file(group, version) and not context.last_id:
            raise Refused(
                f"EKS starts a group at the control plane's {version}; set metadata.version to that"
            )
        if release_version(group) not in (None, version, _later_version(group, version)):
            raise group.refusal("releaseVersion", f"a new group must run the control plane's {version}")
        subnets = self.parts.subnet_ids(types, context)
        if not launch_alike(template, context.expected(self.parts.template)):
            raise Waiting(NEXT_VERSION)
        return eks.create_nodegroup(
            **self._names(context),
            scalingConfig=settings.scaling_config(self._first_sizes(context)),
            subnets=subnets,
            instanceTypes=None if template_sets_type(group, context.reader) else types,
            amiType=None if image == CUSTOM else image,
            releaseVersion=release_for(group, version),
            capacityType=capacity_type(group),
            nodeRole=context.live(self.parts.role).id,
            launchTemplate=_specification(template),
            labels=group.labels,
            taints=settings.taints_of(group) or None,
            tags=self.first_tags(context) | size_mark(group),
            updateConfig=settings.block_of(group, "updateConfig") or None,
            nodeRepairConfig=settings.block_of(group, "nodeRepairConfig") or None,
        )

    def managed_fields(self) -> Iterable[str]:
        return settings.listed_entries(self.group)

    def remember(self, live: Observed | None, context: Context) -> Notes | None:
        if live is None:
            return None
        return size_notes(self.group, settings.live_sizes(live.raw, context), live.tags or {}, context)

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        group, node_status = self.group, node_status_of(live)
        self.parts.check()
        check(group)
        fixed = self._fixed_changes(live, context)
        if live.health is Health.FAILED:
            yield from self._start_again(live, fixed, context)
            return
        if fixed and self.lineage.refusal:
            yield Step(None, fixed, impact=Impact.DISRUPTIVE, refusal=self.lineage.refusal)
        elif fixed:
            yield wait("the next pass, which makes its successor", *fixed, impact=Impact.DISRUPTIVE)
        yield from tag_conflicts(group, self.parts.firewall.groups, context)
        shrinking = settings.shrink_steps(group, live.raw, self.cluster, context)
        if node_status and not shrinking:
            yield from release(node_status.api, node_status.members, group.field())
        config = list(settings.config_steps(group, group.labels, live.raw, context))
        yield from (*config, *shrinking)
        for step in self._mark_size(live, context):
            yield once_resized(step, shrinking or [each for each in config if not each.loss])
        if not fixed:  # The template may already suit the successor, and not these nodes.
            rolling = list(self._roll(live, context))
            if rolling and node_status and not (live.busy or context.operation):
                room = room_for(
                    {each.id for each in node_status.members}, self.cluster, context, replaced=True
                )
                rolling = room.mark(rolling, roll_goal(group))
            yield from map(after_shrink, rolling) if shrinking else rolling

    def check_upgrade(self, versions: Sequence[str], context: Context) -> None:
        super().check_upgrade(versions, context)
        check_release(self.group, versions[-1])
        live = context.find(self)
        if live and self.lineage.refusal:
            raise Refused(f"its nodes are not replaced while an edit is refused: {self.lineage.refusal}")
        if self.lineage.predecessors and live is None:
            with suppress(Waiting):
                self.create(context)  # Its predecessor follows no upgrade, so a refusal here stops one.
        elif self.lineage.predecessors and live and live.health is Health.FAILED:
            raise Refused("it has failed to take over from its predecessor")

    def follow(self, version: Change, context: Context) -> Iterator[Step]:
        group, live = self.group, context.find(self)
        _, image = types_and_image(group, self.parts.zones, (), context.reader)
        if image != CUSTOM or not (group.custom_image or group.launch_template):
            sizes = settings.sizes_of(live.raw) if live and live.raw else self._first_sizes(context)
            yield self._following(group, version, sizes, context)

    def inputs(self, context: Context) -> object:
        given = context.find(self.parts.template) if self.group.launch_template else None
        return given and _specification(given)

    def _first_sizes(self, context: Context) -> Sizes:
        return first_sizes(self.group, compute_of(self.cluster), context)

    def _fixed_changes(self, live: Observed, context: Context) -> list[Change]:
        template = cloud_name(Naming.of(context), self.group.key)
        return [
            *launch_changes(self.group, live.raw, template, context.reader),
            *placement_changes(self.parts, live.raw),
        ]

    def _start_again(self, live: Observed, fixed: list[Change], context: Context) -> Iterator[Step]:
        """A group that never started is made anew once its settings have changed."""
        if live.state == "CREATE_FAILED" and (changes := fixed or list(self._template_change(live, context))):
            yield replacement(*changes)

    def _mark_size(self, live: Observed, context: Context) -> Iterator[Step]:
        mark, applied = size_mark(self.group), live.raw.get("tags", {}).get(APPLIED_SIZE_TAG)
        if applied != mark[APPLIED_SIZE_TAG]:
            change = Change(f"tags.{APPLIED_SIZE_TAG}", applied, *mark.values())
            yield Step(self.retag(live, mark, (), context), [change], impact=Impact.IN_PLACE)

    def _template_change(self, live: Observed, context: Context) -> Iterator[Change]:
        template, running = context.live(self.parts.template), live.raw["launchTemplate"]
        if not same_nodes(template, running["id"], running["version"], context.reader):
            field = self.group.field("launchTemplate.version" if self.group.launch_template else "")
            yield Change(
                field, f"template {running['version']}", f"template {_specification(template)['version']}"
            )

    def _roll(self, live: Observed, context: Context) -> Iterator[Step]:
        group, found = self.group, live.raw
        changes, template = list(self._template_change(live, context)), self.parts.template
        awaited = "" if launch_alike(context.live(template), context.expected(template)) else NEXT_VERSION
        if awaited:
            changes = [Change(group.field(), f"template {found['launchTemplate']['version']}", UNKNOWN)]
        request = eks.UpdateNodegroupVersionRequest(clusterName=context.name, nodegroupName=self.name)
        request["launchTemplate"] = _specification(context.live(template))
        if found.get("amiType") != CUSTOM:
            version = node_version(group, context.live(self.cluster).raw["version"], found["version"])
            # During an upgrade, the release may be of the version at its end.
            if release_version(group) not in (None, version, _later_version(group, version)):
                change = Change(group.field("releaseVersion"), found.get("releaseVersion"), group.release)
                yield refuse(change, f"the nodes are to run {version}; choose a release of that, or none")
                return
            wanted = release_for(group, version)
            changes += version_changes(group, found, version, wanted)
            # Without a release, EKS would take the newest, and no edit of ours should change the image.
            pinned = found.get("releaseVersion") if found["version"] == version else None
            request |= {"version": version, "releaseVersion": wanted or pinned}
        if changes and is_ahead_of_file(group, context.expected(template), self.cluster, context):
            yield Step(None, changes, impact=Impact.DISRUPTIVE, refusal=AHEAD_OF_FILE)
        elif changes:
            awaited = awaited or self.parts.roll_waits_for(context)
            call = eks.update_nodegroup_version(**request)
            changes.append(nodes_to_replace(group, settings.sizes_of(found).desired))
            why = "" if awaited or live.busy else self._why_roll_would_fail(live, context)
            yield Step(call, changes, slow=True, impact=Impact.DISRUPTIVE, waits_for=awaited, refusal=why)

    def _why_roll_would_fail(self, live: Observed, context: Context) -> str:
        """EKS undoes a roll that a budget blocks, and the pods on the new nodes would pay for that."""
        scaling_group = scaling_group_of(live.raw, context.reader) or {}
        instances = {each["InstanceId"] for each in scaling_group.get("Instances", ())}
        if not instances:
            return ""
        try:
            return blocked_pod(ClusterApi.of(context.live(self.cluster).raw), instances, context.reader)
        except (CloudError, Waiting):
            return ""  # EKS can roll a group that we cannot see.


def release_version(group: Group) -> str | None:
    """The Kubernetes version that releaseVersion implies. Bottlerocket counts its own way."""
    found = RELEASE_OF_VERSION.match(group.release or "")
    return found[0] if found and group.system is not System.BOTTLEROCKET else None


def release_for(group: Group, version: str) -> str | None:
    """None while releaseVersion is for the end of an upgrade that is under way."""
    return group.release if release_version(group) in (None, version) else None


def _later_version(group: Group, version: str) -> str:
    return max(version, group.cluster_version or version, key=minor)


def check_release(group: Group, version: str) -> None:
    if release_version(group) not in (None, version):
        raise group.refusal("releaseVersion", f"choose a release of {version}, or none")


def version_changes(
    group: Group, live: Mapping[str, str], version: str, wanted: str | None
) -> Iterator[Change]:
    if live["version"] != version:
        yield version_change(group, live["version"], version)
    if wanted and wanted != live.get("releaseVersion"):
        yield Change(group.field("releaseVersion"), live.get("releaseVersion"), wanted)


def _specification(template: Observed) -> eks.LaunchTemplateSpecification:
    return {"id": template.id, "version": str(version_in_use(template).get("VersionNumber", 1))}
