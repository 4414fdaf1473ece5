"""The network that we build when the file names none."""

from collections.abc import Iterator, Sequence
from functools import partial
from ipaddress import IPv4Network

from clusterwright.engine.errors import Refused
from clusterwright.engine.resource import Resource
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster_info import ClusterSubnet
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.facts import OwnVpc
from clusterwright.kinds.eks_cluster_config.network.layout import Network
from clusterwright.kinds.eks_cluster_config.network.lockout import new_address_lockout
from clusterwright.kinds.eks_cluster_config.network.routing import (
    NAT_MODE,
    ElasticIp,
    InternetGateway,
    NatGateway,
    RouteTable,
)
from clusterwright.kinds.eks_cluster_config.network.vpc import Subnet, Vpc
from clusterwright.kinds.eks_cluster_config.network.zones import check_zones
from clusterwright.kinds.eks_cluster_config.parts.tags import tags_in

VPC_KEY = "vpc"
DEFAULT_CIDR = "192.168.0.0/16"
PRIVATE = "privateCluster.enabled"
# The subnets' ranges follow from these, so the VPC carries them from its first moment.
ZONES_TAG, PRIVATE_TAG = "clusterwright-zones", "clusterwright-private"


def carve(cidr: str, zones: int) -> list[str]:
    """Equal blocks. Zone i takes block i as its public subnet, and block `zones` + i as its private one."""
    return [str(block) for block in IPv4Network(cidr).subnets(3 if zones <= 4 else 4)]


def built_network(draft: Draft, facts: OwnVpc) -> Network:
    live, zones = facts.live, facts.zones
    cidr, private = _fixed(draft, live, zones) if live else _first_choice(draft)
    layout = {ZONES_TAG: " ".join(zones)} | ({PRIVATE_TAG: "true"} if private else {})
    vpc = Vpc(
        key=VPC_KEY, cidr=cidr, ipv6=draft.spec.vpc.auto_allocate_ipv6, tags=draft.named(VPC_KEY) | layout
    )
    subnets = list(_subnets(draft, vpc, facts, private))
    public = {subnet.zone: subnet.resource for subnet in subnets if subnet.public}
    inner = {subnet.zone: subnet.resource for subnet in subnets if not subnet.public}

    public_tables = [_public_table(draft, vpc, list(public.values()))] if public else []
    nats = [_nat(draft, zone, public[zone], public_tables) for zone in _nat_zones(draft, list(public), facts)]
    private_tables = [
        RouteTable(
            key=(key := f"routeTables/private/{zone}"),
            vpc=vpc,
            subnets=[subnet],
            nat=nats[index % len(nats)] if nats else None,
            lockout=partial(new_address_lockout, draft),
            tags=draft.named(key),
        )
        for index, (zone, subnet) in enumerate(inner.items())
    ]
    only_private = draft.spec.vpc.control_plane_on_private_subnets
    return Network(
        vpc=vpc,
        vpc_id=live["VpcId"] if live else None,
        cidr=cidr,
        zones=zones,
        subnets=subnets,
        control_plane_subnets=[each.resource for each in subnets if not (only_private and each.public)],
        private_tables=private_tables,
        gateway=public_tables[0].gateway if public_tables else None,
        egress=[*public_tables, *private_tables],
        ours=True,
        private=private,
    )


def _first_choice(draft: Draft) -> tuple[str, bool]:
    spec = draft.spec
    cidr = spec.vpc.cidr or DEFAULT_CIDR
    try:
        IPv4Network(cidr)
    except ValueError as error:
        draft.refuse("vpc.cidr", str(error))
        cidr = DEFAULT_CIDR
    if not draft.facts.deleting:
        check_zones(draft.facts.usable_zones, "availabilityZones", spec.file.availability_zones or ())
    return cidr, bool(spec.private_cluster.enabled)


def _fixed(draft: Draft, live: Json, zones: Sequence[str]) -> tuple[str, bool]:
    spec, private = draft.spec, PRIVATE_TAG in tags_in(live)
    if not zones and not draft.facts.deleting:
        raise Refused(
            f"{live['VpcId']} has lost its tag {ZONES_TAG}; set it to its zones, with spaces between"
        )
    draft.hold("vpc.id", live["VpcId"], spec.vpc.id)
    draft.hold("vpc.cidr", live["CidrBlock"], spec.vpc.cidr)
    draft.hold("availabilityZones", zones, spec.file.availability_zones)
    draft.hold(PRIVATE, private, bool(spec.private_cluster.enabled))
    why = "the cluster runs in a VPC that was built for it; remove this field"
    if spec.vpc.subnets and spec.vpc.subnets.model_fields_set:
        draft.refuse("vpc.subnets", why)
    if spec.vpc.control_plane_subnet_ids:
        draft.refuse("vpc.controlPlaneSubnetIDs", why)
    return live["CidrBlock"], private


def _subnets(draft: Draft, vpc: Vpc, facts: OwnVpc, private: bool) -> Iterator[ClusterSubnet]:
    zones = facts.zones
    blocks = carve(vpc.cidr, len(zones))
    places = [(zone, public) for public in (True, False) for zone in zones]
    for index, (zone, public) in enumerate(places):
        if public and private:
            continue
        key = f"subnets/{'public' if public else 'private'}/{zone}"
        subnet = Subnet(
            key=key,
            vpc=vpc,
            zone=zone,
            cidr=blocks[index],
            public=public,
            ipv6_index=index if vpc.ipv6 else None,
            hostnames=draft.spec.vpc.hostname_type,
            tags=draft.named(key) | {f"kubernetes.io/role/{'elb' if public else 'internal-elb'}": "1"},
        )
        yield ClusterSubnet(subnet, zone, public, [facts.subnet_ids.get(key, "")])


def _public_table(draft: Draft, vpc: Vpc, subnets: Sequence[Resource]) -> RouteTable:
    gateway = InternetGateway(key="internetGateway", vpc=vpc, tags=draft.named("internetGateway"))
    key = "routeTables/public"
    return RouteTable(
        key=key, vpc=vpc, subnets=subnets, gateway=gateway, ipv6=bool(vpc.ipv6), tags=draft.named(key)
    )


def _nat_zones(draft: Draft, public_zones: Sequence[str], facts: OwnVpc) -> Sequence[str]:
    mode = draft.spec.nat_mode
    if not public_zones:
        if mode not in (None, "Disable"):
            draft.refuse(NAT_MODE, "a private cluster has no NAT gateway; remove this field")
        return []
    if mode == "Disable":
        stranded = [group.name for group in draft.spec.groups if group.private_networking]
        stranded += [profile.name for profile in draft.spec.fargate_profiles]
        if not stranded:
            return []
        draft.refuse(
            NAT_MODE,
            f"without a NAT gateway, {', '.join(stranded)} cannot reach AWS from the private subnets; "
            "use Single, or privateCluster.enabled",
        )
        return [zone for zone in public_zones if f"natGateways/{zone}" in facts.nat_keys]
    return public_zones if mode == "HighlyAvailable" else public_zones[:1]


def _nat(draft: Draft, zone: str, subnet: Resource, after: Sequence[Resource]) -> NatGateway:
    key, address_key = f"natGateways/{zone}", f"addresses/{zone}"
    address = ElasticIp(key=address_key, tags=draft.named(address_key))
    return NatGateway(key=key, subnet=subnet, elastic_ip=address, after=after, tags=draft.named(key))
