"""The network of a running cluster, as fields of a file."""

from collections.abc import Collection, Sequence

from clusterwright.engine.documents import dig
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.export.source import Source
from clusterwright.kinds.eks_cluster_config.network import cluster_groups
from clusterwright.kinds.eks_cluster_config.network.built import PRIVATE, PRIVATE_TAG, ZONES_TAG
from clusterwright.kinds.eks_cluster_config.network.existing import (
    CONTROL_PLANE_SUBNETS,
    ONLY_PRIVATE,
    Found,
    by_route,
    subnets_of,
)
from clusterwright.kinds.eks_cluster_config.network.routing import NAT_MODE, nat_mode_of
from clusterwright.kinds.eks_cluster_config.network.security_groups import RULE_MARKER, permissions
from clusterwright.kinds.eks_cluster_config.network.vpc import HOSTNAMES, IPV6, ipv6_block
from clusterwright.kinds.eks_cluster_config.parts.ec2 import (
    ENDPOINTS,
    ROUTE_TABLES,
    SECURITY_GROUPS,
    SUBNETS,
    VPCS,
)
from clusterwright.kinds.eks_cluster_config.parts.tags import tags_in
from clusterwright.kinds.eks_cluster_config.settings import remote_ranges

OPTIONAL_ENDPOINTS = ("autoscaling", "cloudformation", "logs")


def subnets_in_use(source: Source, used: Collection[str]) -> list[Found]:
    """The cluster's own, and any others that its groups and profiles use."""
    reader, vpc_id = source.reader, source.cluster["resourcesVpcConfig"]["vpcId"]
    inside = SUBNETS.in_vpc(reader, vpc_id)
    ids = {each["SubnetId"] for each in subnets_of(source.cluster, inside)} | set(used)
    items = [each for each in inside if each["SubnetId"] in ids or source.part(tags_in(each))]
    return by_route(items, ROUTE_TABLES.in_vpc(reader, vpc_id))


def network_fields(source: Source, subnets: Sequence[Found]) -> Json:
    config = source.cluster["resourcesVpcConfig"]
    vpc = VPCS.by_id(source.reader, config["vpcId"]) or {}
    fields = _built(source, vpc) if source.part(tags_in(vpc)) else _existing(source, subnets)
    keys = {source.part(tags_in(each)) for each in ENDPOINTS.in_vpc(source.reader, config["vpcId"])} - {""}
    more = [service for service in OPTIONAL_ENDPOINTS if f"endpoints/{service}" in keys]
    private = {PRIVATE: True, "privateCluster.additionalEndpointServices": more or None} if keys else {}
    return fields | private | security_group_fields(source)


def _built(source: Source, vpc: Json) -> Json:
    tags, subnets = tags_in(vpc), SUBNETS.in_vpc(source.reader, vpc["VpcId"])
    private, mode = PRIVATE_TAG in tags, nat_mode_of(source.reader, vpc["VpcId"])
    ours = [subnet for subnet in subnets if source.part(tags_in(subnet))]
    hostnames = {dig(subnet, "PrivateDnsNameOptionsOnLaunch.HostnameType") for subnet in ours}
    return {
        "availabilityZones": tags.get(ZONES_TAG, "").split() or None,
        "vpc.cidr": vpc["CidrBlock"],
        NAT_MODE: None if private or mode == "Single" else mode,
        IPV6: ipv6_block(vpc) is not None or None,
        HOSTNAMES: "resource-name" if hostnames == {"resource-name"} else None,
        ONLY_PRIVATE: len(source.cluster["resourcesVpcConfig"]["subnetIds"]) < len(ours) or None,
        PRIVATE: private or None,
    }


def _existing(source: Source, found: Sequence[Found]) -> Json:
    config = source.cluster["resourcesVpcConfig"]
    subnets = {
        f"vpc.subnets.{'public' if each.public else 'private'}.{each.id}.id": each.id for each in found
    }
    some = sorted(config["subnetIds"]) if len(config["subnetIds"]) < len(found) else None
    return {"vpc.id": config["vpcId"], **subnets, CONTROL_PLANE_SUBNETS: some}


def security_group_fields(source: Source) -> Json:
    config = source.cluster["resourcesVpcConfig"]
    groups = SECURITY_GROUPS.in_vpc(source.reader, config["vpcId"])
    ours = {group["GroupId"] for group in groups if source.part(tags_in(group))}
    rules = [
        (marked[2], rule.peer)
        for group in groups
        for rule, description in permissions(group).items()
        if (marked := RULE_MARKER.fullmatch(description))
        and source.marker
        and marked[1] == source.marker.owner
    ]
    to_api = {peer for key, peer in rules if key.endswith("/from/extraCIDRs")}
    # The first group is the one that takes those rules.
    keys = {key for key, _ in rules}
    given = sorted(
        set(config.get("securityGroupIds", ())) - ours,
        key=lambda group: (f"rules/given/{group}/from/extraCIDRs" not in keys, group),
    )
    shared = (peer for key, peer in rules if key.startswith("rules/securityGroups/cluster/from/given/"))
    return {
        cluster_groups.CONTROL_PLANE_GROUPS: given or None,
        cluster_groups.SHARED: next(shared, None),
        cluster_groups.EXTRA_CIDRS: sorted(to_api - remote_ranges(source.cluster).keys()) or None,
    }
