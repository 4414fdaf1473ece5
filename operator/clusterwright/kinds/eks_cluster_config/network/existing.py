"""A network that the file names, or that an adopted cluster runs in. It is read, and never changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clusterwright.engine.documents import dig
from clusterwright.engine.errors import Refused
from clusterwright.engine.steps import Change, as_text, refuse
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster_info import ClusterSubnet
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.facts import OtherVpc
from clusterwright.kinds.eks_cluster_config.model import Subnet
from clusterwright.kinds.eks_cluster_config.network.layout import Network
from clusterwright.kinds.eks_cluster_config.network.routing import (
    NAT_MODE,
    default_route,
    table_of,
)
from clusterwright.kinds.eks_cluster_config.network.vpc import HOSTNAMES, IPV6, ipv6_block
from clusterwright.kinds.eks_cluster_config.network.zones import check_zones
from clusterwright.kinds.eks_cluster_config.parts.ec2 import ROUTE_TABLES, SUBNETS, VPCS, given
from clusterwright.kinds.eks_cluster_config.parts.tags import STACK_TAG, stack_of, tags_in
from clusterwright.kinds.eks_cluster_config.spec import Spec

CONTROL_PLANE_SUBNETS = "vpc.controlPlaneSubnetIDs"
ONLY_PRIVATE = "vpc.controlPlaneOnPrivateSubnets"
FEWEST_FREE_ADDRESSES = 6


@dataclass(frozen=True)
class Found:
    item: Json
    public: bool
    field: str = "vpc.subnets"
    alias: str = ""

    @property
    def id(self) -> str:
        return str(self.item["SubnetId"])


def names_a_network(spec: Spec) -> bool:
    return bool(spec.vpc.id or spec.vpc.control_plane_subnet_ids or any(listed_subnets(spec)))


def existing_network(draft: Draft, facts: OtherVpc) -> Network:
    try:
        return _network(draft, facts)
    except Refused:
        if not draft.facts.deleting:
            raise
    vpc = given(VPCS, facts.id or "vpc-unknown", "vpc.id")
    return Network(vpc=vpc, vpc_id=facts.id, cidr="", zones=(), subnets=(), control_plane_subnets=())


def _network(draft: Draft, facts: OtherVpc) -> Network:
    spec, vpc_id, vpc, inside, tables = draft.spec, facts.id, facts.live, facts.subnets, facts.route_tables
    if vpc_id is None and (named := first_subnet_id(spec)):
        raise Refused(f"{named[0]}: {named[1]} does not exist in {draft.region}")
    if vpc_id is None:
        raise Refused("vpc.subnets names existing subnets, so give their ids or set vpc.id")
    if vpc is None:
        raise Refused(f"vpc.id: {vpc_id} does not exist in {draft.region}")
    draft.hold("vpc.id", vpc_id, spec.vpc.id)
    chosen = [
        _find(Subnet(id=name), CONTROL_PLANE_SUBNETS, "", inside, vpc_id)
        for name in spec.vpc.control_plane_subnet_ids or ()
    ]
    listed = [
        Found(_find(entry, field, alias, inside, vpc_id), public, field, alias)
        for entry, public, field, alias in listed_subnets(spec)
    ]
    found = listed or by_route(subnets_of(draft.cluster, inside) if draft.cluster else chosen, tables)
    if not found:
        raise Refused(f"vpc.subnets: list the subnets of {vpc_id} that the cluster may use")

    only_private = spec.vpc.control_plane_on_private_subnets
    if chosen:
        for_control_plane = [item["SubnetId"] for item in chosen]
    elif listed or only_private:
        for_control_plane = [each.id for each in found if not (each.public and only_private)]
    else:
        for_control_plane = dig(draft.cluster, "resourcesVpcConfig.subnetIds")
    if draft.cluster is None and not draft.facts.deleting:
        _check_fitness(draft, facts, [item for item in inside if item["SubnetId"] in for_control_plane])
    zones = sorted({each.item["AvailabilityZone"] for each in found})
    _check_settings(draft, vpc, facts.nat_mode, found, zones)

    private = bool(spec.private_cluster.enabled)
    table_ids = {
        table_of(each.id, tables).get("RouteTableId") for each in found if private and not each.public
    }
    return Network(
        vpc=given(VPCS, vpc_id, "vpc.id"),
        vpc_id=vpc_id,
        cidr=vpc["CidrBlock"],
        zones=zones,
        subnets=[
            ClusterSubnet(
                given(SUBNETS, each.id, each.field),
                each.item["AvailabilityZone"],
                each.public,
                [each.id, each.alias],
            )
            for each in found
        ],
        control_plane_subnets=[
            given(SUBNETS, name, "vpc.subnets") for name in dict.fromkeys(for_control_plane)
        ],
        private_tables=[given(ROUTE_TABLES, name, "vpc.subnets") for name in sorted(filter(None, table_ids))],
        private=private,
        served={item["ServiceName"] for item in facts.endpoints},
    )


def subnets_of(cluster: Json, in_vpc: Sequence[Json]) -> list[Json]:
    """The control plane's subnets, and any others that were made in one stack with it."""
    used, stack = cluster["resourcesVpcConfig"]["subnetIds"], cluster.get("tags", {}).get(STACK_TAG)
    return [
        item
        for item in in_vpc
        if item["SubnetId"] in used or (stack and tags_in(item).get(STACK_TAG) == stack)
    ]


def by_route(items: Sequence[Json], tables: Sequence[Json]) -> list[Found]:
    """A subnet is public when it routes to an internet gateway."""
    ordered = sorted(items, key=lambda item: (item["AvailabilityZone"], item["SubnetId"]))
    routes = [default_route(table_of(item["SubnetId"], tables)) or {} for item in ordered]
    return [
        Found(item, route.get("GatewayId", "").startswith("igw-"))
        for item, route in zip(ordered, routes, strict=True)
    ]


def listed_subnets(spec: Spec) -> Iterator[tuple[Subnet, bool, str, str]]:
    """The entries of vpc.subnets, each with whether it is public, its field and its key."""
    if subnets := spec.vpc.subnets:
        for kind, entries in (("public", subnets.public), ("private", subnets.private)):
            for alias, entry in sorted((entries or {}).items()):
                yield entry, kind == "public", f"vpc.subnets.{kind}.{alias}", alias


def first_subnet_id(spec: Spec) -> tuple[str, str] | None:
    """With its field. It tells the VPC where vpc.id is not set."""
    named = [(field, entry.id) for entry, _, field, _ in listed_subnets(spec) if entry.id is not None]
    named += [(CONTROL_PLANE_SUBNETS, name) for name in spec.vpc.control_plane_subnet_ids or ()]
    return next(iter(named), None)


def _find(entry: Subnet, field: str, alias: str, inside: Sequence[Json], vpc_id: str) -> Json:
    """An entry names its subnet by id, range or zone, and all that it gives must be true."""
    zones = {item["AvailabilityZone"] for item in inside}
    zone = entry.az or (alias if alias in zones else None)
    given_facts = {"SubnetId": entry.id, "CidrBlock": entry.cidr, "AvailabilityZone": zone}
    facts = {name: value for name, value in given_facts.items() if value}
    matches = [item for item in inside if facts.items() <= item.items()]
    if len(matches) != 1:
        described = " and ".join(facts.values()) or "an entry without id, cidr or az"
        how_many = f"{len(matches)} subnets match" if matches else "no subnet matches"
        raise Refused(f"{field}: in {vpc_id}, {how_many} {described}; give the id of one that is there")
    return matches[0]


def _check_fitness(draft: Draft, facts: OtherVpc, subnets: Sequence[Json]) -> None:
    """What would otherwise fail many minutes later."""
    zones = {item["AvailabilityZone"] for item in subnets}
    check_zones(draft.facts.usable_zones, "vpc.subnets", zones)
    if len(zones) < 2:
        raise Refused("vpc.subnets: the control plane needs subnets in at least two zones")
    for item in subnets:
        if item.get("AvailableIpAddressCount", FEWEST_FREE_ADDRESSES) < FEWEST_FREE_ADDRESSES:
            raise Refused(f"vpc.subnets: {item['SubnetId']} needs {FEWEST_FREE_ADDRESSES} free addresses")
    if off := " and ".join(facts.dns_off):
        raise Refused(f"vpc.id: nodes cannot register until {facts.id} has {off} turned on")


def _check_settings(
    draft: Draft, vpc: Json, nat_mode: str, found: Sequence[Found], zones: Sequence[str]
) -> None:
    """Fields that describe a new VPC must be true of this one."""
    spec, stack = draft.spec, stack_of(tags_in(vpc))
    blocks = [vpc["CidrBlock"], *(each["CidrBlock"] for each in vpc.get("CidrBlockAssociationSet", ()))]
    hostnames = {dig(each.item, "PrivateDnsNameOptionsOnLaunch.HostnameType") or "ip-name" for each in found}
    wanted_zones = spec.file.availability_zones
    changes = [
        Change("vpc.cidr", spec.vpc.cidr if spec.vpc.cidr in blocks else vpc["CidrBlock"], spec.vpc.cidr),
        Change("availabilityZones", zones, wanted_zones and sorted(wanted_zones)),
        Change(HOSTNAMES, min(hostnames), spec.vpc.hostname_type),
    ]
    # eksctl spells out false and Disable for a VPC that it does not build.
    built_with_it = stack and stack == draft.stack
    if built_with_it or spec.vpc.auto_allocate_ipv6:
        changes.append(Change(IPV6, ipv6_block(vpc) is not None, spec.vpc.auto_allocate_ipv6))
    if built_with_it or spec.nat_mode != "Disable":
        changes.append(Change(NAT_MODE, nat_mode, spec.nat_mode))
    for change in changes:
        if change.wanted not in (None, change.live):
            holder = f"{stack or 'someone else'} holds {vpc['VpcId']}"
            why = f"{holder}, so change it there, or set this to {as_text(change.live)}"
            draft.refusals.append(refuse(change, why))
