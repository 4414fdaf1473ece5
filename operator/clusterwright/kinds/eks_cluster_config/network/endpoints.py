"""The endpoints through which a private cluster reaches AWS."""

from collections.abc import Iterator, Sequence

from clusterwright.clouds.aws.partitions import partition_of
from clusterwright.engine.cloud import Json
from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.network.guards import own_group, rules_key
from clusterwright.kinds.eks_cluster_config.network.layout import Network
from clusterwright.kinds.eks_cluster_config.network.routing import Endpoint
from clusterwright.kinds.eks_cluster_config.network.security_groups import (
    HTTPS,
    Rule,
    Rules,
)
from clusterwright.kinds.eks_cluster_config.parts.ec2 import ENDPOINTS
from clusterwright.kinds.eks_cluster_config.parts.services import CATALOGUE_AGE, ec2
from clusterwright.kinds.eks_cluster_config.parts.tags import part_key, tags_in

# What a node needs to boot, pull images and assume roles.
NODE_SERVICES = ("ec2", "ecr.api", "ecr.dkr", "s3", "sts")


def endpoints(draft: Draft, network: Network) -> Iterator[Resource]:
    more = draft.get("privateCluster.additionalEndpointServices", [])
    skipped = draft.get("privateCluster.skipEndpointCreation")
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
    pod_identity = ["eks-auth"] if draft.has_pod_identity_agent else []
    offers, theirs = _offers(draft, [*NODE_SERVICES, *pod_identity, *more]), _served(draft, network)
    if not (
        missing := {service: each for service, each in offers.items() if each["ServiceName"] not in theirs}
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
        yield Endpoint(
            key=key,
            vpc=network.vpc,
            service=offer["ServiceName"],
            tables=network.private_tables if is_gateway else (),
            subnets=() if is_gateway else served or list(subnets.values()),
            groups=() if is_gateway else [group],
            tags=draft.named(key),
        )


def _served(draft: Draft, network: Network) -> set[str]:
    """The services for which an existing VPC already has someone else's endpoint."""
    if network.ours or not network.vpc_id:
        return set()
    present = ENDPOINTS.in_vpc(draft.scope.reader, network.vpc_id)
    return {item["ServiceName"] for item in present if not part_key(tags_in(item), draft.scope)}


def _offers(draft: Draft, services: Sequence[str]) -> dict[str, Json]:
    """Each service's full name and zones. Outside the main partition, only some names take its domain."""
    own = ".".join(reversed(partition_of(draft.region).domain.split(".")))
    names = {f"{start}.{draft.region}.{name}": name for name in services for start in ("com.amazonaws", own)}
    call = ec2.describe_vpc_endpoint_services(Filters=[{"Name": "service-name", "Values": sorted(names)}])
    listed = draft.scope.reader.items(call, "ServiceDetails", max_age=CATALOGUE_AGE)
    offers = {names[each["ServiceName"]]: each for each in listed}
    if lacking := [service for service in services if service not in offers]:
        draft.refuse("privateCluster", f"{draft.region} offers no VPC endpoint for {', '.join(lacking)}")
    return {service: offers[service] for service in services if service in offers}
