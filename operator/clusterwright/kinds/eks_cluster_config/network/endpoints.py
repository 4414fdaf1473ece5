"""The endpoints through which a private cluster reaches AWS."""

from collections.abc import Iterator

from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.network.cluster_groups import own_group, rules_key
from clusterwright.kinds.eks_cluster_config.network.layout import Network
from clusterwright.kinds.eks_cluster_config.network.routing import VpcEndpoint
from clusterwright.kinds.eks_cluster_config.network.security_groups import (
    HTTPS,
    Rule,
    Rules,
)
from clusterwright.kinds.eks_cluster_config.spec import Spec

# What a node needs to boot, pull images and assume roles.
NODE_SERVICES = ("ec2", "ecr.api", "ecr.dkr", "s3", "sts")


def wanted_services(spec: Spec) -> list[str]:
    pod_identity = ["eks-auth"] if spec.has_pod_identity_agent else []
    return [*NODE_SERVICES, *pod_identity, *(spec.private_cluster.additional_endpoint_services or ())]


def endpoints(draft: Draft, network: Network) -> Iterator[Resource]:
    more = draft.spec.private_cluster.additional_endpoint_services
    skipped = draft.spec.private_cluster.skip_endpoint_creation
    if skipped and network.ours:
        draft.refuse(
            "privateCluster.skipEndpointCreation", "a new VPC has no endpoints but ours; remove this field"
        )
    elif more and (skipped or not network.private):
        draft.refuse(
            "privateCluster.additionalEndpointServices", "it needs enabled: true, and no skipEndpointCreation"
        )
    if not network.private or (skipped and not network.ours):
        return
    offers = draft.facts.endpoint_services.get()
    if lacking := [service for service in wanted_services(draft.spec) if service not in offers]:
        draft.refuse("privateCluster", f"{draft.region} offers no VPC endpoint for {', '.join(lacking)}")
    if not (
        missing := {name: each for name, each in offers.items() if each["ServiceName"] not in network.served}
    ):
        return
    subnets = {each.zone: each.resource for each in reversed(network.subnets) if not each.public}
    if not subnets:
        draft.refuse("privateCluster.enabled", "a private cluster needs subnets in vpc.subnets.private")
        return
    group = own_group(draft, network, "endpoints", "From the VPC to its endpoints")
    yield Rules(
        key=rules_key(group, "vpc"), group=group, rules=[Rule("privateCluster", network.cidr, "tcp", HTTPS)]
    )
    for service, offer in missing.items():
        key, is_gateway = f"endpoints/{service}", service == "s3"
        served = [subnet for zone, subnet in subnets.items() if zone in offer["AvailabilityZones"]]
        yield VpcEndpoint(
            key=key,
            vpc=network.vpc,
            service=offer["ServiceName"],
            tables=network.private_tables if is_gateway else (),
            subnets=() if is_gateway else served or list(subnets.values()),
            groups=() if is_gateway else [group],
            tags=draft.named(key),
        )
