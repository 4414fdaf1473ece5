"""The load balancers in a VPC, and which of them a cluster's controllers made."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from clusterwright.clouds.aws.calls import elb, elbv2
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.ownership import marker_keys
from clusterwright.kinds.eks_cluster_config.parts.tags import cluster_tag, stack_of, tags_in

# Tags in which only a controller, or EKS, writes a cluster's name.
CONTROLLER_TAGS = ("elbv2.k8s.aws/cluster", "eks:eks-cluster-name", "aws:eks:cluster-name")
TAGS_PER_CALL = 20


class Balancer(NamedTuple):
    name: str  # Its ARN, unless it is a classic one.
    deletion: Call
    is_the_clusters: bool


def load_balancers(context: Context, vpc_id: str) -> Iterator[Balancer]:
    classic = context.reader.items(elb.describe_load_balancers(), "LoadBalancerDescriptions")
    names = [each["LoadBalancerName"] for each in classic if each.get("VPCId") == vpc_id]
    for name, made in by_origin(context, names, classic=True).items():
        yield Balancer(name, elb.delete_load_balancer(LoadBalancerName=name), made)
    modern = context.reader.items(elbv2.describe_load_balancers(), "LoadBalancers")
    arns = [each["LoadBalancerArn"] for each in modern if each.get("VpcId") == vpc_id]
    for arn, made in by_origin(context, arns).items():
        yield Balancer(arn, elbv2.delete_load_balancer(LoadBalancerArn=arn), made)


def made_by_controller(tags: Mapping[str, str], cluster: str, name: str = "") -> bool:
    """Users put the cluster's own tag on their resources too, so that alone proves nothing."""
    if marker_keys(tags) or stack_of(tags):
        return False
    for_a_service = "kubernetes.io/service-name" in tags or name.startswith("k8s-elb-")
    in_tree = for_a_service and tags.get(cluster_tag(cluster)) == "owned"
    return in_tree or any(tags.get(tag) == cluster for tag in CONTROLLER_TAGS)


def by_origin(context: Context, names: Sequence[str], *, classic: bool = False) -> dict[str, bool]:
    """For each load balancer or target group, whether one of the cluster's controllers made it."""
    found = {}
    for start in range(0, len(names), TAGS_PER_CALL):
        batch = sorted(names)[start : start + TAGS_PER_CALL]
        call = (
            elb.describe_tags(LoadBalancerNames=batch) if classic else elbv2.describe_tags(ResourceArns=batch)
        )
        for each in context.reader.items(call, "TagDescriptions"):
            name = each["LoadBalancerName" if classic else "ResourceArn"]
            found[name] = made_by_controller(tags_in(each), context.name)
    return found
