"""The tags of Auto Scaling groups."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from clusterwright.clouds.aws.calls import autoscaling
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.errors import Waiting
from clusterwright.engine.observed import Observed
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Impact, Step, removal
from clusterwright.kinds.eks_cluster_config.nodes.group import Group
from clusterwright.kinds.eks_cluster_config.nodes.names import SCALING_TAGS
from clusterwright.kinds.eks_cluster_config.parts.autoscaling import find_scaling_group, scaling_group_of
from clusterwright.kinds.eks_cluster_config.parts.tags import tags_in

AUTOSCALER = "k8s.io/cluster-autoscaler"


def tag_rows(name: str, tags: Mapping[str, str]) -> list[autoscaling.Tag]:
    """Instances inherit all but our own bookkeeping."""
    resource: autoscaling.Tag = {"ResourceId": name, "ResourceType": "auto-scaling-group"}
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

    node_group: Resource | None = None
    field: str = ""
    wanted: Mapping[str, str] | None = None

    vital = False
    key_pattern = f".+/{SCALING_TAGS}$"

    def observe(self, context: Context) -> Observed | None:
        if context.deleting:
            return None
        if self.node_group:
            found = scaling_group_of(context.live(self.node_group).raw, context.reader)
        else:
            found = find_scaling_group(context.reader, context.last_id)
        return Observed(id=found["AutoScalingGroupName"], raw=found) if found else None

    def create(self, context: Context) -> Call:
        raise Waiting("EKS to make the group's Auto Scaling group")

    def managed_fields(self) -> Iterable[str]:
        return self.wanted or ()

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        tags = tags_in(live.raw)
        if put := {key: value for key, value in (self.wanted or {}).items() if tags.get(key) != value}:
            yield Step(put_tags(live.id, put), [Change(self.field, None, put)], impact=Impact.IN_PLACE)
        if old := sorted(context.dropped & tags.keys()):
            yield Step(remove_tags(live.id, old), [Change(self.field, old)], impact=Impact.IN_PLACE)

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        if old := sorted(context.dropped & tags_in(live.raw).keys()):
            yield removal(remove_tags(live.id, old))
