"""Which network a cluster has: ours, or one that was there before."""

from dataclasses import replace

from clusterwright.engine.cloud import Json
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import Refused
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.network.built import VPC_KEY, built_network
from clusterwright.kinds.eks_cluster_config.network.existing import existing_network, names_a_network
from clusterwright.kinds.eks_cluster_config.network.layout import Network
from clusterwright.kinds.eks_cluster_config.parts.ec2 import VPCS, given
from clusterwright.kinds.eks_cluster_config.parts.services import afresh
from clusterwright.kinds.eks_cluster_config.parts.tags import part_key, tags_in


def network_of(draft: Draft) -> Network:
    """Once the cluster exists, the VPC that it runs in decides, whatever the file says."""
    if draft.cluster is None:  # A shared list may be older than the VPC that is meant.
        draft = replace(draft, scope=afresh(draft.scope))
    scope, running_in = draft.scope, dig(draft.cluster, "resourcesVpcConfig.vpcId")
    if running_in:
        scope.chosen["vpc"] = running_in  # A teardown needs it after the cluster has gone.
    ours = _our_vpc(draft, running_in)
    if running_in:
        builds = ours is not None
    elif scope.deleting:
        builds = ours is not None or not (names_a_network(draft) or "vpc" in scope.chosen)
    else:
        builds = not names_a_network(draft) or (ours is not None and draft.get("vpc.id") == ours["VpcId"])
    if builds:
        return built_network(draft, ours)
    try:
        return existing_network(draft)
    except Refused:
        if not scope.deleting:
            raise
    vpc_id = scope.chosen.get("vpc") or draft.get("vpc.id")
    vpc = given(VPCS, vpc_id or "vpc-unknown", "vpc.id")
    return Network(vpc=vpc, vpc_id=vpc_id, cidr="", zones=(), subnets=(), control_plane_subnets=())


def _our_vpc(draft: Draft, running_in: str | None) -> Json | None:
    scope = draft.scope
    known = scope.inventory[VPC_KEY].id if VPC_KEY in scope.inventory else ""
    if running_in is None and (marked := VPCS.owned(scope, VPC_KEY)):
        return min(marked, key=lambda vpc: (vpc["VpcId"] != known, vpc["VpcId"]))
    if not (vpc_id := running_in or known):
        return None
    vpc = VPCS.by_id(scope.reader, vpc_id) or VPCS.by_id(afresh(scope).reader, vpc_id)
    return vpc if vpc and (vpc_id == known or part_key(tags_in(vpc), scope) == VPC_KEY) else None
