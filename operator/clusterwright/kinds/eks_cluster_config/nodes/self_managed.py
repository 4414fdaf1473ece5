"""A self-managed group: an Auto Scaling group whose instances must become Ready nodes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from clusterwright.clouds.aws.calls import autoscaling
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.errors import CloudError, Fault, Waiting
from clusterwright.engine.guards import Guard
from clusterwright.engine.observed import UNKNOWN, Health, Observed
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Address, Resource, Search
from clusterwright.engine.steps import Change, Impact, Step, refuse, removal, wait
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.model import Notes
from clusterwright.kinds.eks_cluster_config.nodes import scaling_settings as settings
from clusterwright.kinds.eks_cluster_config.nodes.compute import compute_of
from clusterwright.kinds.eks_cluster_config.nodes.firewall import tag_conflicts
from clusterwright.kinds.eks_cluster_config.nodes.group import Group
from clusterwright.kinds.eks_cluster_config.nodes.group_parts import NEXT_VERSION, BuiltGroup
from clusterwright.kinds.eks_cluster_config.nodes.hardware import instance_types
from clusterwright.kinds.eks_cluster_config.nodes.node_status import (
    Member,
    NodeStatus,
    ObservedGroup,
    node_status_of,
    read_node_status,
)
from clusterwright.kinds.eks_cluster_config.nodes.retirement import retirement
from clusterwright.kinds.eks_cluster_config.nodes.roll import PAIR, may_be_paired, roll
from clusterwright.kinds.eks_cluster_config.nodes.room import Room, roll_goal, room_for
from clusterwright.kinds.eks_cluster_config.nodes.scaling import put_tags, remove_tags, tag_rows
from clusterwright.kinds.eks_cluster_config.nodes.shrink import Shrink, after_shrink, once_resized
from clusterwright.kinds.eks_cluster_config.nodes.sizes import (
    APPLIED_SIZE_TAG,
    Sizes,
    next_sizes,
    size_mark,
    size_notes,
)
from clusterwright.kinds.eks_cluster_config.nodes.succession import first_sizes
from clusterwright.kinds.eks_cluster_config.nodes.template import (
    AHEAD_OF_FILE,
    is_ahead_of_file,
    same_nodes,
    version_in_use,
)
from clusterwright.kinds.eks_cluster_config.nodes.undo import is_undoing
from clusterwright.kinds.eks_cluster_config.nodes.versions import (
    nodes_to_replace,
    version_change,
)
from clusterwright.kinds.eks_cluster_config.nodes.workloads import is_out_of_reach
from clusterwright.kinds.eks_cluster_config.parts.autoscaling import SCALING_GROUPS, find_scaling_group
from clusterwright.kinds.eks_cluster_config.parts.ec2 import SUBNETS
from clusterwright.kinds.eks_cluster_config.parts.eks import COMPUTE
from clusterwright.kinds.eks_cluster_config.parts.tags import tags_in

STATES = {
    Health.STARTING: "JOINING",
    Health.USABLE: "ACTIVE",
    Health.DEGRADED: "DEGRADED",
    Health.LEAVING: "DELETING",
}


def subnets_in(scaling_group: Json) -> list[str]:
    return sorted(filter(None, map(str.strip, scaling_group.get("VPCZoneIdentifier", "").split(","))))


def leaves_private_subnets(group: Group, scaling_group: Json, reader: Reader) -> bool:
    """Whether it runs in private subnets, and its spec says nothing to keep it there."""
    if group.spec.subnets or group.spec.private_networking is not None or not subnets_in(scaling_group):
        return False
    return any(
        not subnet["MapPublicIpOnLaunch"]
        for subnet in SUBNETS.where(reader, {"subnet-id": subnets_in(scaling_group)})
    )


def with_nodes(
    live: Observed, scaling_group: Json, group: Group, cluster: Json, context: Context
) -> Observed:
    """Judges a group by its nodes."""
    node_status = read_node_status(scaling_group, group.name, cluster, context.reader)
    was_usable = context.last_state in (STATES[Health.USABLE], STATES[Health.DEGRADED])
    health, message = node_status.health(group.asked_for, was_usable, context.reader)
    state = live.state if health is Health.USABLE else STATES[health]
    return ObservedGroup(
        **vars(replace(live, health=health, state=state, message=message)), node_status=node_status
    )


@dataclass(frozen=True, kw_only=True)
class ShutOut(Observed):
    """A group whose nodes the operator will not see until a person lets it into the API server."""

    why: str


@dataclass(frozen=True, eq=False, kw_only=True)
class ScalingGroup(Resource):
    """Any self-managed group, as far as finding and deleting it goes."""

    name: str
    cluster: Resource
    group: Group | None = None  # None once it has left the file.

    address_fields = ("name",)
    pool = COMPUTE

    @classmethod
    def find_marked(cls, scope: Scope, search: Search) -> Mapping[str, Address]:
        return {
            key: {"name": item["AutoScalingGroupName"]}
            for key, item in scope.marked(SCALING_GROUPS, tags_in).items()
        }

    def observe(self, context: Context) -> Observed | None:
        if (found := find_scaling_group(context.reader, self.name)) is None:
            return None
        leaving = "Status" in found
        health = Health.LEAVING if leaving else Health.USABLE
        live = Observed(self.name, found, tags_in(found), STATES[health], health, busy=leaving)
        judged = not (leaving or context.deleting)
        return self._count_nodes(live, self.group, context) if judged and self.group else live

    def delete(self, live: Observed, context: Context) -> Iterable[Step]:
        # With the whole cluster going, pods have nowhere to move, and their budgets would hold for ever.
        cluster, name = None if context.deleting else context.find(self.cluster), self.key.partition("/")[2]
        deletion = autoscaling.delete_auto_scaling_group(AutoScalingGroupName=self.name, ForceDelete=True)
        if cluster is None:
            return [removal(deletion)]
        node_status = read_node_status(live.raw, name, cluster.raw, context.reader)
        return retirement(node_status, f"nodeGroups[{name}]", deletion, self.cluster, context)

    def retag(self, live: Observed, put: Mapping[str, str], remove: Sequence[str], context: Context) -> Call:
        return put_tags(self.name, put) if put else remove_tags(self.name, remove)

    def _count_nodes(self, live: Observed, group: Group, context: Context) -> Observed:
        try:
            return with_nodes(live, live.raw, group, context.live(self.cluster).raw, context)
        except (CloudError, Waiting) as error:
            # Its settings can still be changed.
            message = f"a look at its nodes: {error}"
            unknown = replace(live, health=Health.STARTING, state="UNKNOWN", message=message)
            cluster = context.find(self.cluster)
            lasting = cluster is not None and is_out_of_reach(error, cluster.raw)
            return ShutOut(**vars(unknown), why=str(error)) if lasting else unknown


@dataclass(frozen=True, eq=False, kw_only=True)
class SelfManagedGroup(BuiltGroup, ScalingGroup):
    def create(self, context: Context) -> Call:
        self.parts.check()
        template, sizes = self._template(context), first_sizes(self.group, compute_of(self.cluster), context)
        types = instance_types(self.group, self.parts.zones, (), context.reader)
        return autoscaling.create_auto_scaling_group(
            AutoScalingGroupName=self.name,
            MinSize=sizes.minimum,
            MaxSize=sizes.maximum,
            DesiredCapacity=sizes.desired,
            VPCZoneIdentifier=",".join(self.parts.subnet_ids(types, context)),
            CapacityRebalance=self._rebalances,
            Tags=tag_rows(self.name, context.tags | size_mark(self.group)),
            TargetGroupARNs=self.group.as_self_managed.target_group_arns or None,
            LoadBalancerNames=self.group.as_self_managed.classic_load_balancer_names or None,
            **settings.launch_settings(self.group, template, types),
        )

    def created_id(self, reply: Json) -> str | None:
        return self.name

    def managed_fields(self) -> Iterable[str]:
        return settings.listed_entries(self.group)

    def remember(self, live: Observed | None, context: Context) -> Notes | None:
        if live is None:
            return None
        return size_notes(self.group, Sizes.of_scaling_group(live.raw), live.tags or {}, context)

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        group = self.group
        self.parts.check()
        now = Sizes.of_scaling_group(live.raw)
        wanted = self._next_sizes(live, now, context)
        yield from self._resize(live, now, wanted, context)
        yield from settings.attachment_steps(group, live.raw, context)
        yield from settings.metric_steps(group, live.raw, context)
        yield from self._propagate(live)
        if isinstance(live, ShutOut):
            yield refuse(Change(group.field()), f"its nodes cannot be seen: {live.why}")
        types = instance_types(group, self.parts.zones, settings.mixed_types(live.raw), context.reader)
        node_status = node_status_of(live)
        yield from tag_conflicts(group, self.parts.firewall.groups, context)
        yield from self._renew(live, node_status, types, context, shrinking=wanted.desired < now.desired)

    def follow(self, version: Change, context: Context) -> Iterator[Step]:
        group, live = self.group, context.find(self)
        if group.custom_image:
            return
        if live and live.raw:
            sizes = Sizes.of_scaling_group(live.raw)
        else:
            sizes = first_sizes(group, compute_of(self.cluster), context)
        call = autoscaling.update_auto_scaling_group(AutoScalingGroupName=self.name)
        changes = [
            version_change(group, version.live, version.wanted),
            nodes_to_replace(group, sizes.desired),
        ]
        yield Step(call, changes, impact=Impact.DISRUPTIVE)

    def guards(self, live: Observed, context: Context) -> Iterator[Guard]:
        """Public subnets are the default, which the removal of `subnets` must not fall back on."""
        group, public = self.group, {context.known_id(subnet.resource.key) for subnet in self.parts.subnets}
        if not public.issuperset(subnets_in(live.raw)) and leaves_private_subnets(
            group, live.raw, context.reader
        ):
            yield Guard(
                group.field("privateNetworking"), True, False, within=[group.field(self.parts.subnets_field)]
            )

    def explain(self, error: CloudError, context: Context) -> CloudError:
        # A new instance profile takes a while to reach EC2, and an instance may leave by itself.
        racing = error.operation in (
            "enter_standby",
            "exit_standby",
            "terminate_instance_in_auto_scaling_group",
        )
        lagging = "instance profile" in error.message.lower() or "iaminstanceprofile" in error.message.lower()
        if error.fault is Fault.REJECTED and (racing or lagging):
            return replace(error, fault=Fault.CONFLICT)
        return error

    @property
    def _rebalances(self) -> bool:
        mix = self.group.as_self_managed.instances_distribution
        return bool(mix and mix.capacity_rebalance)

    def _template(self, context: Context) -> Json:
        template = context.live(self.parts.template)
        number = version_in_use(template).get("VersionNumber", UNKNOWN if template.id == UNKNOWN else None)
        if number is None:
            raise Waiting("a version of its launch template")
        return {"LaunchTemplateId": template.id, "Version": str(number)}

    def _next_sizes(self, live: Observed, now: Sizes, context: Context) -> Sizes:
        wanted = next_sizes(self.group, now, live.tags or {}, context)
        if wanted.maximum == 1 and now.maximum == PAIR and may_be_paired(live.raw, node_status_of(live)):
            return now
        return now if is_undoing(node_status_of(live)) else wanted

    def _resize(self, live: Observed, now: Sizes, wanted: Sizes, context: Context) -> Iterator[Step]:
        def resize(now: Sizes, sizes: Sizes) -> Step:
            call = autoscaling.update_auto_scaling_group(
                AutoScalingGroupName=self.name,
                MinSize=sizes.minimum,
                MaxSize=sizes.maximum,
                DesiredCapacity=None if sizes.desired == now.desired else sizes.desired,
            )
            return Step(call, now.changes(sizes, self.group), impact=Impact.IN_PLACE)

        tags, mark = live.tags or {}, size_mark(self.group)
        if wanted.desired < now.desired:
            resizing = Shrink(self.group, now, wanted, live.raw, self.cluster, resize).steps(context)
        else:
            resizing = [] if wanted == now else [resize(now, wanted)]
        yield from resizing
        if (applied := tags.get(APPLIED_SIZE_TAG)) != mark[APPLIED_SIZE_TAG]:
            change = Change(f"tags.{APPLIED_SIZE_TAG}", applied, *mark.values())
            yield once_resized(Step(put_tags(self.name, mark), [change], impact=Impact.IN_PLACE), resizing)

    def _propagate(self, live: Observed) -> Iterator[Step]:
        """A node without the cluster's tag cannot join."""
        held_back = [tag["Key"] for tag in live.raw["Tags"] if not tag.get("PropagateAtLaunch")]
        if tags := {key: self.tags[key] for key in held_back if key in self.tags}:
            change = Change(
                self.group.field("tags"), f"{', '.join(tags)} not passed on", "passed on to instances"
            )
            yield Step(put_tags(self.name, tags), [change], impact=Impact.IN_PLACE)

    def _relaunch(self, live: Observed, types: Sequence[str], context: Context) -> Step | None:
        """Changes what new instances get."""
        group, template = self.group, self._template(context)
        coming = context.expected(self.parts.template) is not context.live(self.parts.template)
        if coming:
            template["Version"] = UNKNOWN
        changes = list(settings.launch_changes(group, live.raw, template, types))
        subnets, present = self.parts.subnet_ids(types, context), live.raw.get("VPCZoneIdentifier", "")
        if subnets_in(live.raw) != subnets:
            changes.append(Change(group.field(self.parts.subnets_field), present, ",".join(subnets)))
        if (rebalances := live.raw.get("CapacityRebalance", False)) != self._rebalances:
            field = group.field("instancesDistribution.capacityRebalance")
            changes.append(Change(field, rebalances, self._rebalances))
        call = autoscaling.update_auto_scaling_group(
            AutoScalingGroupName=self.name,
            VPCZoneIdentifier=",".join(subnets),
            CapacityRebalance=self._rebalances,
            **settings.launch_settings(group, template, types),
        )
        return (
            Step(call, changes, impact=Impact.IN_PLACE, waits_for=NEXT_VERSION if coming else "")
            if changes
            else None
        )

    def _renew(
        self,
        live: Observed,
        node_status: NodeStatus | None,
        types: Sequence[str],
        context: Context,
        *,
        shrinking: bool,
    ) -> Iterator[Step]:
        """Changes what new instances get, and then replaces the old ones."""
        group, template = self.group, context.expected(self.parts.template)
        relaunch = self._relaunch(live, types, context)

        def is_current(instance: Json) -> bool:
            source = instance.get("LaunchTemplate", {})
            return instance["InstanceType"] in types and same_nodes(
                template, source.get("LaunchTemplateId", ""), source.get("Version", ""), context.reader
            )

        def room(members: Sequence[Member]) -> Room:
            return room_for({each.id for each in members if each.node}, self.cluster, context, replaced=True)

        def with_room(members: Sequence[Member], steps: Sequence[Step]) -> list[Step]:
            return room(members).gate(steps, roll_goal(group))

        def rolling(members: Sequence[Member]) -> Iterable[Step]:
            steps = (
                roll(node_status, members, group.field(), context.reader, with_room) if node_status else ()
            )
            if shrinking:  # The shrink decides which nodes are given back.
                return [after_shrink(step) for step in steps if step.impact is not Impact.IN_PLACE]
            return steps

        # Where the nodes cannot be looked at, a plan still counts the instances.
        members = (
            node_status.members if node_status else [Member(each, None) for each in live.raw["Instances"]]
        )
        outdated = [member for member in members if not is_current(member.instance)]
        count = nodes_to_replace(group, len(outdated))
        if (relaunch or outdated) and is_ahead_of_file(group, template, self.cluster, context):
            yield refuse(count, AHEAD_OF_FILE)
            yield from rolling(())
            return
        steps: Iterable[Step]
        if relaunch:
            yield relaunch
            steps = [wait("the group's new settings", count, impact=Impact.DISRUPTIVE)] if outdated else []
        elif outdated and (moving := self.parts.roll_waits_for(context)):
            steps = [wait(moving, count, impact=Impact.DISRUPTIVE)]
        else:
            steps = rolling(outdated)
        # Each node is checked in its turn, but a roll that could not be finished is not begun.
        yield from room(outdated).mark(steps, roll_goal(group))
