"""A group's instances, each with its Kubernetes Node, and what that says of the group's health."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from clusterwright.clouds.aws.calls import autoscaling, ec2
from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.cloud import Listing
from clusterwright.engine.documents import dig
from clusterwright.engine.observed import Health, Observed
from clusterwright.engine.reader import Reader
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.workloads import instance_id, is_ready
from clusterwright.kinds.eks_cluster_config.parts.tags import GROUP_NAME

# Seconds until waiting turns into trouble. The first is what EKS gives the nodes of a managed group.
TIME_TO_JOIN = 15 * 60
TIME_TO_RECOVER = 5 * 60
NAMED_AT_MOST = 3
MANAGED_GROUP_LABEL = "eks.amazonaws.com/nodegroup"
STANDING_BY = ("EnteringStandby", "Standby")
ON_THE_WAY_OUT = ("Terminat", "Detach", "Warmed")


def age(timestamp: str) -> float:
    return time.time() - datetime.fromisoformat(timestamp).timestamp()


@dataclass(frozen=True)
class Member:
    instance: Json  # As its Auto Scaling group lists it.
    node: Json | None

    @property
    def id(self) -> str:
        return str(self.instance["InstanceId"])

    @property
    def name(self) -> str:
        return str(self.node["metadata"]["name"]) if self.node else self.id

    @property
    def zone(self) -> str:
        return str(self.instance["AvailabilityZone"])

    @property
    def stands_by(self) -> bool:
        return self.instance["LifecycleState"] in STANDING_BY

    @property
    def condition(self) -> Json:
        conditions = dig(self.node, "status.conditions") or ()
        return next((each for each in conditions if each["type"] == "Ready"), {})

    @property
    def ready(self) -> bool:
        return is_ready(self.node)

    @property
    def version(self) -> str | None:
        """The kubelet's, such as 1.35."""
        full = dig(self.node, "status.nodeInfo.kubeletVersion")
        return ".".join(full.removeprefix("v").split(".")[:2]) if full else None


@dataclass(frozen=True)
class Shortfall:
    text: str
    overdue: bool


@dataclass(frozen=True)
class NodeStatus:
    api: ClusterApi
    scaling_group: Json
    members: Sequence[Member]

    @property
    def desired(self) -> int:
        return int(self.scaling_group["DesiredCapacity"])

    @property
    def active(self) -> list[Member]:
        return [member for member in self.members if not member.stands_by]

    @property
    def ready(self) -> int:
        return sum(member.ready for member in self.members)

    @property
    def oldest_version(self) -> str | None:
        versions = {member.version for member in self.members if member.version}
        return min(versions, key=lambda version: (len(version), version), default=None)

    def health(self, asked_for: int, was_usable: bool, reader: Reader) -> tuple[Health, str]:
        """Nodes that an autoscaler adds beyond the spec come and go, and are not waited for."""
        needed = min(self.desired, asked_for)
        if self.ready >= needed:
            return Health.USABLE, ""
        shortfall = self.shortfall(reader)
        if shortfall.overdue or (
            was_usable and not self.ready and any(member.node for member in self.members)
        ):
            return Health.DEGRADED, f"{self.ready} of {needed} nodes are Ready: {shortfall.text}"
        return Health.STARTING, f"nodes to be Ready ({self.ready} of {needed}): {shortfall.text}"

    def shortfall(self, reader: Reader) -> Shortfall:
        """Why fewer nodes are Ready than the group should have."""
        if sick := [member for member in self.active if member.node and not member.ready]:
            since = [member.condition.get("lastTransitionTime") for member in sick]
            reason = sick[0].condition.get("message") or "no reason given"
            overdue = any(age(each) > TIME_TO_RECOVER for each in since if each)
            return Shortfall(f"{_names(sick)} not Ready ({reason})", overdue)
        if absent := [member for member in self.active if not member.node]:
            return _not_joined(absent, reader)
        if any(each["ProcessName"] == "Launch" for each in self.scaling_group.get("SuspendedProcesses", ())):
            return Shortfall("its Auto Scaling group's Launch process is suspended; resume it", overdue=True)
        call = autoscaling.describe_scaling_activities(
            AutoScalingGroupName=self.scaling_group["AutoScalingGroupName"], MaxRecords=20
        )
        activities = reader.get(call)["Activities"]
        if failed := list(takewhile(lambda each: each["StatusCode"] in ("Failed", "Cancelled"), activities)):
            reason = failed[0].get("StatusMessage", "no reason given")
            return Shortfall(f"launches fail: {reason}", age(failed[-1]["StartTime"]) > TIME_TO_RECOVER)
        return Shortfall("instances are being launched", overdue=False)


@dataclass(frozen=True, kw_only=True)
class ObservedGroup(Observed):
    node_status: NodeStatus


def node_status_of(live: Observed) -> NodeStatus | None:
    """None where the group's nodes could not be looked at."""
    return live.node_status if isinstance(live, ObservedGroup) else None


def read_node_status(scaling_group: Json, group_name: str, cluster: Json, reader: Reader) -> NodeStatus:
    api = ClusterApi.of(cluster)
    instances = [
        instance
        for instance in sorted(scaling_group["Instances"], key=lambda each: each["InstanceId"])
        if not instance["LifecycleState"].startswith(ON_THE_WAY_OUT)
    ]
    nodes = _nodes(api, group_name, {each["InstanceId"] for each in instances}, reader) if instances else {}
    return NodeStatus(api, scaling_group, [Member(each, nodes.get(each["InstanceId"])) for each in instances])


def _nodes(api: ClusterApi, group_name: str, instance_ids: set[str], reader: Reader) -> dict[str, Json]:
    def by_instance(nodes: list[Json]) -> dict[str, Json]:
        return {instance_id(node): node for node in nodes}

    def group_labels(node: Json) -> set[str]:
        labels = node["metadata"].get("labels", {})
        return {labels.get(GROUP_NAME, ""), labels.get(MANAGED_GROUP_LABEL, "")}

    def everything() -> list[Json]:
        return reader.items(listing.call, listing.items)

    # The index keeps a poll's cost in step with the number of nodes, but an override may drop the label.
    listing = Listing(api.objects("nodes").list(), "items", group_labels)
    labelled = by_instance(reader.lookup(listing, group_name, everything))
    return labelled if instance_ids <= labelled.keys() else by_instance(everything())


def _not_joined(members: Sequence[Member], reader: Reader) -> Shortfall:
    ids = [member.id for member in members[:100]]
    call = ec2.describe_instances(Filters=[{"Name": "instance-id", "Values": ids}])
    launched = [
        each["LaunchTime"] for batch in reader.items(call, "Reservations") for each in batch["Instances"]
    ]
    text = f"{_names(members)} not in the cluster yet"
    if any(age(each) > TIME_TO_JOIN for each in launched):
        hint = (
            "check the route to the internet and the API server, the role's policies and bootstrap commands"
        )
        return Shortfall(f"{text}; {hint}", overdue=True)
    return Shortfall(text, overdue=False)


def _names(members: Sequence[Member]) -> str:
    named = ", ".join(member.name for member in members[:NAMED_AT_MOST])
    if len(members) > NAMED_AT_MOST:
        named += " and others"
    return f"{named} is" if len(members) == 1 else f"{named} are"
