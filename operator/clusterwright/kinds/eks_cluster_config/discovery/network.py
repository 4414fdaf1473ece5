"""Which network a cluster has: ours, or one that was there before."""

from collections.abc import Sequence

from clusterwright.clouds.aws.calls import ec2
from clusterwright.clouds.aws.partitions import partition_of
from clusterwright.engine.context import Scope
from clusterwright.engine.documents import dig
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.facts import OtherVpc, OwnVpc
from clusterwright.kinds.eks_cluster_config.model import Chosen
from clusterwright.kinds.eks_cluster_config.network.built import PRIVATE_TAG, VPC_KEY, ZONES_TAG
from clusterwright.kinds.eks_cluster_config.network.endpoints import wanted_services
from clusterwright.kinds.eks_cluster_config.network.existing import (
    first_subnet_id,
    listed_subnets,
    names_a_network,
)
from clusterwright.kinds.eks_cluster_config.network.routing import nat_mode_of
from clusterwright.kinds.eks_cluster_config.network.vpc import dns_attributes_off
from clusterwright.kinds.eks_cluster_config.network.zones import choose_zones
from clusterwright.kinds.eks_cluster_config.nodes.group import groups_of
from clusterwright.kinds.eks_cluster_config.parts.catalogue import CATALOGUE_AGE
from clusterwright.kinds.eks_cluster_config.parts.ec2 import (
    ENDPOINTS,
    NAT_GATEWAYS,
    ROUTE_TABLES,
    SECURITY_GROUPS,
    SUBNETS,
    VPCS,
)
from clusterwright.kinds.eks_cluster_config.parts.tags import tags_in
from clusterwright.kinds.eks_cluster_config.spec import Spec


def vpc_facts(spec: Spec, cluster: Json | None, scope: Scope) -> OwnVpc | OtherVpc:
    """Once the cluster exists, the VPC that it runs in decides, whatever the file says."""
    running_in, chosen = dig(cluster, "resourcesVpcConfig.vpcId"), scope.chosen(Chosen)
    ours = _our_vpc(running_in, scope)
    if running_in:
        builds = ours is not None
    elif scope.deleting:
        builds = ours is not None or not (names_a_network(spec) or chosen.vpc)
    else:
        builds = not names_a_network(spec) or (ours is not None and spec.vpc.id == ours["VpcId"])
    if not builds:
        vpc_id = running_in or (scope.deleting and chosen.vpc) or _named_vpc(spec, scope)
        return _other_vpc(spec, vpc_id, scope, creating=cluster is None)
    # Groups and profiles may name one of our subnets by its id, and a managed group is compared by them.
    needs_ids = spec.file.managed_node_groups or any(
        [*(each.subnets for each in spec.groups), *(each.subnets for each in spec.fargate_profiles)]
    )
    subnets = SUBNETS.marked(scope) if needs_ids else {}
    return OwnVpc(
        live=ours,
        zones=_zones(spec, ours, chosen.zones or (), scope),
        subnet_ids={key: subnet["SubnetId"] for key, subnet in subnets.items()},
        nat_keys=NAT_GATEWAYS.marked(scope).keys() if spec.nat_mode == "Disable" else (),
    )


def _our_vpc(running_in: str | None, scope: Scope) -> Json | None:
    known = scope.known_id(VPC_KEY)
    if running_in is None and (marked := VPCS.owned(scope, VPC_KEY)):
        return min(marked, key=lambda vpc: (vpc["VpcId"] != known, vpc["VpcId"]))
    if not (vpc_id := running_in or known):
        return None
    vpc = VPCS.by_id(scope.reader, vpc_id) or VPCS.by_id(scope.fresh().reader, vpc_id)
    return vpc if vpc and (vpc_id == known or scope.part_key(tags_in(vpc)) == VPC_KEY) else None


def _zones(spec: Spec, ours: Json | None, pinned: Sequence[str], scope: Scope) -> Sequence[str]:
    if ours:
        return tags_in(ours).get(ZONES_TAG, "").split() or pinned
    if spec.file.availability_zones:
        return spec.file.availability_zones
    if scope.deleting or (pinned and scope.known_id(VPC_KEY)):
        return pinned
    named = {zone for group in spec.groups for zone in group.availability_zones or ()}
    return choose_zones(
        scope.reader, named, {name for group in groups_of(spec.file) for name in group.named_types}
    )


def _named_vpc(spec: Spec, scope: Scope) -> str | None:
    if spec.vpc.id or not (named := first_subnet_id(spec)):
        return spec.vpc.id
    vpc_id: str | None = dig(SUBNETS.by_id(scope.reader, named[1]), "VpcId")
    return vpc_id


def _other_vpc(spec: Spec, vpc_id: str | None, scope: Scope, *, creating: bool) -> OtherVpc:
    reader, private = scope.reader, spec.private_cluster.enabled
    if vpc_id is None or (live := VPCS.by_id(reader, vpc_id)) is None:
        return OtherVpc(id=vpc_id)
    endpoints = ENDPOINTS.in_vpc(reader, vpc_id) if private else []
    return OtherVpc(
        id=vpc_id,
        live=live,
        subnets=SUBNETS.in_vpc(reader, vpc_id),
        route_tables=ROUTE_TABLES.in_vpc(reader, vpc_id) if private or not any(listed_subnets(spec)) else (),
        endpoints=[item for item in endpoints if not scope.part_key(tags_in(item))],
        nat_mode=nat_mode_of(reader, vpc_id) if spec.nat_mode else "",
        dns_off=dns_attributes_off(reader, vpc_id) if creating and spec.has_compute else (),
    )


def security_groups(spec: Spec, vpc_id: str | None, scope: Scope, *, adopted: bool) -> list[Json]:
    vpc = spec.vpc
    named = vpc.security_group or vpc.control_plane_security_group_ids or vpc.shared_node_security_group
    attached = any(group.security_groups and group.security_groups.attach_ids for group in spec.groups)
    return SECURITY_GROUPS.in_vpc(scope.reader, vpc_id) if vpc_id and (adopted or named or attached) else []


def endpoint_services(spec: Spec, vpc: OwnVpc | OtherVpc, scope: Scope) -> dict[str, Json]:
    """Each service's full name and zones. Outside the main partition, only some names take its domain."""
    built_private = isinstance(vpc, OwnVpc) and PRIVATE_TAG in tags_in(vpc.live or {})
    if not (spec.private_cluster.enabled or built_private):
        return {}
    region = scope.cloud.region
    own = ".".join(reversed(partition_of(region).domain.split(".")))
    names = {
        f"{start}.{region}.{name}": name for name in wanted_services(spec) for start in ("com.amazonaws", own)
    }
    call = ec2.describe_vpc_endpoint_services(Filters=[{"Name": "service-name", "Values": sorted(names)}])
    listed = scope.reader.items(call, "ServiceDetails", max_age=CATALOGUE_AGE)
    return {names[each["ServiceName"]]: each for each in listed}
