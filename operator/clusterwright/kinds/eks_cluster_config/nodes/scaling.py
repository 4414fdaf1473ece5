"""Auto Scaling groups: how they are found and tagged."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from clusterwright.engine.cloud import Call, Json, Listing
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import Waiting
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Observed, Resource
from clusterwright.engine.steps import Change, Step
from clusterwright.kinds.eks_cluster_config.nodes.group import CLUSTER_NAME, GROUP_NAME, Group
from clusterwright.kinds.eks_cluster_config.parts.services import autoscaling
from clusterwright.kinds.eks_cluster_config.parts.tags import marker_keys, tags_in

AUTOSCALER = "k8s.io/cluster-autoscaler"


def _keys(item: Json) -> list[str]:
    tags = tags_in(item)
    return [item["AutoScalingGroupName"], f"eksctl {tags.get(CLUSTER_NAME)}", *marker_keys(tags)]


SCALING_GROUPS = Listing(autoscaling.describe_auto_scaling_groups(MaxRecords=100), "AutoScalingGroups", _keys)


def find_scaling_group(reader: Reader, name: str) -> Json | None:
    call = autoscaling.describe_auto_scaling_groups(AutoScalingGroupNames=[name])
    return next(
        iter(reader.lookup(SCALING_GROUPS, name, lambda: reader.items(call, SCALING_GROUPS.items))), None
    )


def self_managed_groups(reader: Reader, cluster: str) -> dict[str, Json]:
    """The Auto Scaling groups that have eksctl's tags, by the name of their node group."""
    call = autoscaling.describe_auto_scaling_groups(
        Filters=[{"Name": f"tag:{CLUSTER_NAME}", "Values": [cluster]}]
    )
    found = reader.lookup(
        SCALING_GROUPS, f"eksctl {cluster}", lambda: reader.items(call, SCALING_GROUPS.items)
    )
    tagged = [(tags_in(item), item) for item in found]
    return {
        tags[GROUP_NAME]: item
        for tags, item in tagged
        if GROUP_NAME in tags and "eks:nodegroup-name" not in tags
    }


def scaling_group_of(node_group: Json, reader: Reader) -> Json | None:
    """The one that EKS made for a managed group."""
    names = [each["name"] for each in dig(node_group, "resources.autoScalingGroups") or ()]
    return find_scaling_group(reader, names[0]) if names else None


def tag_rows(name: str, tags: Mapping[str, str]) -> list[Json]:
    """Instances inherit all but our own bookkeeping."""
    resource = {"ResourceId": name, "ResourceType": "auto-scaling-group"}
    return [
        resource | {"Key": key, "Value": value, "PropagateAtLaunch": not key.startswith("clusterwright-")}
        for key, value in tags.items()
    ]


def put_tags(name: str, tags: Mapping[str, str]) -> Call:
    return autoscaling.create_or_update_tags(Tags=tag_rows(name, tags))


def remove_tags(name: str, keys: Sequence[str]) -> Call:
    return autoscaling.delete_tags(
        Tags=[{"ResourceId": name, "ResourceType": "auto-scaling-group", "Key": key} for key in keys]
    )


def node_template_tags(group: Group) -> dict[str, str]:
    """What tells Cluster Autoscaler how the nodes of an empty group would look."""
    if not group.spec.propagate_asg_tags:
        return {}
    prefix = f"{AUTOSCALER}/node-template"
    labels = {f"{prefix}/label/{key}": value for key, value in group.labels.items()}
    return labels | {f"{prefix}/taint/{taint.key}": f"{taint.value}:{taint.effect}" for taint in group.taints}


@dataclass(frozen=True, eq=False, kw_only=True)
class ScalingTags(Resource):
    """`propagateASGTags` for a managed group, whose Auto Scaling group is EKS's."""

    node_group: Resource
    field: str = ""
    wanted: Mapping[str, str] | None = None

    vital = False

    def observe(self, context: Context) -> Observed | None:
        node_group = context.live(self.node_group)
        found = None if context.deleting else scaling_group_of(node_group.raw, context.reader)
        return Observed(id=found["AutoScalingGroupName"], raw=found) if found else None

    def create(self, context: Context) -> Call:
        raise Waiting("EKS to make the group's Auto Scaling group")

    def managed_fields(self) -> Iterable[str]:
        return self.wanted or ()

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        tags = tags_in(live.raw)
        if put := {key: value for key, value in (self.wanted or {}).items() if tags.get(key) != value}:
            yield Step(put_tags(live.id, put), [Change(self.field, None, put)])
        if old := sorted(context.dropped & tags.keys()):
            yield Step(remove_tags(live.id, old), [Change(self.field, old)])

    def delete(self, live: Observed, context: Context) -> Iterator[Call]:
        if old := sorted(context.dropped & tags_in(live.raw).keys()):
            yield remove_tags(live.id, old)
