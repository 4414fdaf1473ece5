"""What a cluster's controllers made in AWS, and would leave behind."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clusterwright.clouds.aws.calls import ec2, elbv2
from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Waiting
from clusterwright.engine.graph import TeardownHook
from clusterwright.engine.observed import Health
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Impact, Step, removal, wait
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.network.balancers import (
    by_origin,
    load_balancers,
    made_by_controller,
)
from clusterwright.kinds.eks_cluster_config.network.layout import Network
from clusterwright.kinds.eks_cluster_config.network.leftovers import leaked_interfaces
from clusterwright.kinds.eks_cluster_config.network.security_groups import group_blockers, permissions, revoke
from clusterwright.kinds.eks_cluster_config.parts.ec2 import SECURITY_GROUPS
from clusterwright.kinds.eks_cluster_config.parts.tags import tags_in

# A decision that nothing is left must not rest on a read older than this many seconds.
RECENT = 1.0


def sweeps(
    draft: Draft, network: Network, cluster: Resource, groups: Sequence[Resource]
) -> list[TeardownHook]:
    # In someone else's VPC, what bears the name of a cluster that we never had is not ours to clear.
    if not network.vpc_id or draft.stack or not (network.ours or draft.facts.had_cluster):
        return []
    beneath = [*groups, *network.foundations]
    return [
        Frontends(key="loadBalancers", cluster=cluster, vpc_id=network.vpc_id),
        Leftovers(key="leftovers", cluster=cluster, vpc_id=network.vpc_id, after=[cluster], before=beneath),
    ]


@dataclass(frozen=True, kw_only=True)
class Sweep(TeardownHook):
    cluster: Resource
    vpc_id: str

    def balancers(self, context: Context) -> Iterator[Step]:
        """Deletes each load balancer that was made for one of the cluster's Services or Ingresses."""
        for balancer in load_balancers(context, self.vpc_id):
            if balancer.is_the_clusters:
                yield removal(balancer.deletion, balancer.name)


@dataclass(frozen=True, kw_only=True)
class Frontends(Sweep):
    """Goes first, while the controllers still run: deletes the objects that have load balancers."""

    patience = 3  # Then we delete the load balancers ourselves.

    def steps(self, context: Context) -> Iterator[Step]:
        cluster = context.find(self.cluster)
        if cluster is None or cluster.health is not Health.USABLE:
            return
        context = context.fresh(RECENT)
        if not any(self.balancers(context)):
            return
        try:
            steps = list(_exposed_objects(context, ClusterApi.of(cluster.raw)))
        except (CloudError, Waiting):
            return  # There is no way in, so the load balancers are deleted after the cluster.
        yield from steps or [
            wait("the cluster's load balancers to go", Change("", "load balancers"), impact=Impact.DISRUPTIVE)
        ]


def _exposed_objects(context: Context, api: ClusterApi) -> Iterator[Step]:
    for plural, version in (("services", "v1"), ("ingresses", "networking.k8s.io/v1")):
        for item in context.reader.items(api.objects(plural, "", version).list(), "items"):
            namespace, name = item["metadata"]["namespace"], item["metadata"]["name"]
            exposed = plural == "ingresses" or dig(item, "spec.type") == "LoadBalancer"
            if exposed and "deletionTimestamp" not in item["metadata"]:
                yield removal(api.objects(plural, namespace, version).delete(name), f"{namespace}/{name}")


@dataclass(frozen=True, kw_only=True)
class Leftovers(Sweep):
    """Goes after the cluster, when nothing can make these again, and before the network."""

    def steps(self, context: Context) -> Iterator[Step]:
        if context.find(self.cluster):
            return
        context = context.fresh(RECENT)
        yield from self.balancers(context)
        targets = context.reader.items(elbv2.describe_target_groups(), "TargetGroups")
        arns = [each["TargetGroupArn"] for each in targets if each.get("VpcId") == self.vpc_id]
        for arn, is_the_clusters in by_origin(context, arns).items():
            if is_the_clusters:
                yield removal(elbv2.delete_target_group(TargetGroupArn=arn), arn)
        yield from leaked_interfaces(context, {"vpc-id": [self.vpc_id], "status": ["available"]})
        groups, leftovers = self._groups(context)
        doomed = {group["GroupId"] for group in leftovers}
        for group in groups:
            for egress in (False, True):
                if rules := [rule for rule in permissions(group, egress=egress) if rule.peer in doomed]:
                    yield removal(
                        revoke(group["GroupId"], rules, egress=egress), f"rules of {group['GroupId']}"
                    )
        for group_id in sorted(doomed):
            yield removal(ec2.delete_security_group(GroupId=group_id), group_id)

    def obstacles(self, context: Context) -> list[str]:
        return [name for group in self._groups(context)[1] for name in group_blockers(context, group)]

    def _groups(self, context: Context) -> tuple[list[Json], list[Json]]:
        groups = SECURITY_GROUPS.in_vpc(context.reader, self.vpc_id)
        return groups, [
            group for group in groups if made_by_controller(tags_in(group), context.name, group["GroupName"])
        ]
