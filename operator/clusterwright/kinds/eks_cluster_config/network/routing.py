"""A VPC's egress: gateways, route tables and endpoints."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from clusterwright.clouds.aws.calls import ec2
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Fault
from clusterwright.engine.observed import UNKNOWN, Health, Observed
from clusterwright.engine.problems import some_of
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Impact, Step, refuse, removal
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.network.leftovers import interface_name
from clusterwright.kinds.eks_cluster_config.parts.ec2 import (
    ADDRESSES,
    ENDPOINTS,
    INTERFACES,
    INTERNET_GATEWAYS,
    NAT_GATEWAYS,
    ROUTE_TABLES,
    Ec2Part,
)
from clusterwright.kinds.eks_cluster_config.parts.tags import cluster_tag, tags_in

NAT_MODE = "vpc.nat.gateway"
Destination = Literal["DestinationCidrBlock", "DestinationIpv6CidrBlock"]
Target = Literal["GatewayId", "NatGatewayId"]
DEFAULT_ROUTES: dict[Destination, str] = {
    "DestinationCidrBlock": "0.0.0.0/0",
    "DestinationIpv6CidrBlock": "::/0",
}
HEALTH = {"pending": Health.STARTING, "deleting": Health.LEAVING, "failed": Health.FAILED}


def _with_health(live: Observed) -> Observed:
    health = HEALTH.get(live.state.lower(), Health.USABLE)
    message = live.raw.get("FailureMessage") or dig(live.raw, "LastError.Message") or ""
    return replace(live, health=health, busy=health in (Health.STARTING, Health.LEAVING), message=message)


@dataclass(frozen=True, eq=False, kw_only=True)
class InternetGateway(Ec2Part):
    vpc: Resource

    type = INTERNET_GATEWAYS
    unique = False

    def create(self, context: Context) -> Call:
        return ec2.create_internet_gateway(TagSpecifications=self.tag_specs(context))

    def expected(self, context: Context) -> Observed:
        return Observed(id=UNKNOWN, raw={"Attachments": []})

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        if (vpc := context.live(self.vpc).id) not in _attached_to(live):
            call = ec2.attach_internet_gateway(InternetGatewayId=live.id, VpcId=vpc)
            yield Step(call, [Change("the gateway's VPC", None, vpc)], impact=Impact.IN_PLACE)

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        for vpc in _attached_to(live):
            yield removal(ec2.detach_internet_gateway(InternetGatewayId=live.id, VpcId=vpc))
        yield removal(ec2.delete_internet_gateway(InternetGatewayId=live.id))

    def obstacles(self, live: Observed, context: Context) -> list[str]:
        return [
            interface_name(interface)
            for vpc in _attached_to(live)
            for interface in INTERFACES.where(context.reader, {"vpc-id": [vpc]})
            if dig(interface, "Association.PublicIp")
        ]


def _attached_to(gateway: Observed) -> list[str]:
    return [each["VpcId"] for each in gateway.raw.get("Attachments", ()) if each.get("State") != "detached"]


@dataclass(frozen=True, eq=False, kw_only=True)
class ElasticIp(Ec2Part):
    type = ADDRESSES
    unique = False

    def create(self, context: Context) -> Call:
        return ec2.allocate_address(Domain="vpc", TagSpecifications=self.tag_specs(context))

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield replace(removal(ec2.release_address(AllocationId=live.id)), irreversible=True)

    def explain(self, error: CloudError, context: Context) -> CloudError:
        if error.operation == "release_address" and error.code == "AuthFailure":
            return replace(error, fault=Fault.CONFLICT)  # EC2's answer while a NAT gateway still holds it.
        return error


@dataclass(frozen=True, eq=False, kw_only=True)
class NatGateway(Ec2Part):
    subnet: Resource
    elastic_ip: Resource

    type = NAT_GATEWAYS
    unique = False

    def observe(self, context: Context) -> Observed | None:
        live = super().observe(context)
        # A failed gateway holds nothing, and EC2 removes it by itself.
        return None if live and live.health is Health.FAILED and context.deleting else live

    def seen(self, item: Json) -> Observed:
        return _with_health(super().seen(item))

    def create(self, context: Context) -> Call:
        return ec2.create_nat_gateway(
            SubnetId=context.live(self.subnet).id,
            AllocationId=context.live(self.elastic_ip).id,
            ClientToken=context.token,
            TagSpecifications=self.tag_specs(context),
        )

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield removal(ec2.delete_nat_gateway(NatGatewayId=live.id))


def nat_mode_of(reader: Reader, vpc_id: str) -> str:
    return ("Disable", "Single", "HighlyAvailable")[min(len(NAT_GATEWAYS.in_vpc(reader, vpc_id)), 2)]


def public_addresses(gateway: Json) -> list[str]:
    return [each["PublicIp"] for each in gateway.get("NatGatewayAddresses", ()) if "PublicIp" in each]


def default_route(table: Json, destination: Destination = "DestinationCidrBlock") -> Json | None:
    routes = table.get("Routes", ())
    return next((route for route in routes if route.get(destination) == DEFAULT_ROUTES[destination]), None)


@dataclass(frozen=True, eq=False, kw_only=True)
class RouteTable(Ec2Part):
    """A table with its subnets and its default route. Routes that others add stay."""

    vpc: Resource
    subnets: Sequence[Resource] = ()
    gateway: Resource | None = None
    nat: Resource | None = None
    ipv6: bool = False
    # Says why nodes must not begin to leave from these addresses.
    lockout: Callable[[Sequence[str]], str] | None = None

    type = ROUTE_TABLES
    unique = False

    def create(self, context: Context) -> Call:
        return ec2.create_route_table(
            VpcId=context.live(self.vpc).id,
            ClientToken=context.token,
            TagSpecifications=self.tag_specs(context),
        )

    def expected(self, context: Context) -> Observed:
        return Observed(id=UNKNOWN, raw={"VpcId": context.live(self.vpc).id})

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        if self.gateway:
            gateway = context.live(self.gateway).id
            yield from _route(live, "DestinationCidrBlock", "GatewayId", gateway, "the route to 0.0.0.0/0")
            if self.ipv6:
                yield from _route(live, "DestinationIpv6CidrBlock", "GatewayId", gateway, "the route to ::/0")
        else:
            yield from self._nat_route(live, context)
        yield from self._associations(live, context)

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        for subnet, association in _associations(live.raw).items():
            yield removal(ec2.disassociate_route_table(AssociationId=association), subnet)
        yield removal(ec2.delete_route_table(RouteTableId=live.id))

    def _nat_route(self, live: Observed, context: Context) -> Iterator[Step]:
        through = (default_route(live.raw) or {}).get("NatGatewayId")
        if self.nat:
            nat = context.live(self.nat)
            for step in _route(live, "DestinationCidrBlock", "NatGatewayId", nat.id, NAT_MODE):
                why = through and self.lockout and self.lockout(public_addresses(nat.raw))
                yield refuse(step.changes[0], why) if why else step
        elif through and any(gateway["NatGatewayId"] == through for gateway in NAT_GATEWAYS.owned(context)):
            call = ec2.delete_route(RouteTableId=live.id, DestinationCidrBlock="0.0.0.0/0")
            yield _once_unused(
                Step(call, [Change(NAT_MODE, through)], impact=Impact.DISRUPTIVE), live, context
            )

    def _associations(self, live: Observed, context: Context) -> Iterator[Step]:
        wanted = [context.live(subnet).id for subnet in self.subnets]
        if not (missing := [subnet for subnet in wanted if subnet not in _associations(live.raw)]):
            return
        vpc = live.raw["VpcId"]
        tables = [] if vpc == UNKNOWN else ROUTE_TABLES.in_vpc(context.reader, vpc)
        elsewhere = {subnet: name for table in tables for subnet, name in _associations(table).items()}
        for subnet in missing:
            if subnet in elsewhere:
                call = ec2.replace_route_table_association(
                    AssociationId=elsewhere[subnet], RouteTableId=live.id
                )
            else:
                call = ec2.associate_route_table(RouteTableId=live.id, SubnetId=subnet)
            change = Change(f"the route table of {subnet}", None, live.id)
            yield Step(call, [change], impact=Impact.of(disrupts=subnet in elsewhere))


def _once_unused(step: Step, table: Observed, context: Context) -> Step:
    """The file has no private nodes, but some may be on their way out, and others were never in it."""
    if not (subnets := sorted(_associations(table.raw))):
        return step
    call = ec2.describe_instances(
        Filters=[
            {"Name": "subnet-id", "Values": subnets},
            {"Name": "tag-key", "Values": [cluster_tag(context.name)]},
            {"Name": "instance-state-name", "Values": ["pending", "running"]},
        ]
    )
    nodes = [each for batch in context.reader.items(call, "Reservations") for each in batch["Instances"]]
    if others := [each["InstanceId"] for each in nodes if "aws:autoscaling:groupName" not in tags_in(each)]:
        return refuse(step.changes[0], f"the nodes {some_of(others)} need the NAT gateway; remove them first")
    return replace(step, waits_for="the nodes in its subnets to go") if nodes else step


def _associations(table: Json) -> dict[str, str]:
    return {
        each["SubnetId"]: each["RouteTableAssociationId"]
        for each in table.get("Associations", ())
        if "SubnetId" in each and dig(each, "AssociationState.State") != "disassociated"
    }


def table_of(subnet_id: str, tables: Sequence[Json]) -> Json:
    """The table that routes a subnet: its own, or else the VPC's main one."""
    own = [table for table in tables if subnet_id in _associations(table)]
    main = [table for table in tables if any(each.get("Main") for each in table.get("Associations", ()))]
    return next(iter(own or main), {})


def _route(table: Observed, to: Destination, via: Target, wanted: str, field: str) -> Iterator[Step]:
    route = default_route(table.raw, to)
    if route is None or route.get(via) != wanted:
        request: ec2.CreateRouteRequest = {"RouteTableId": table.id}
        request[to], request[via] = DEFAULT_ROUTES[to], wanted
        call = ec2.replace_route(**request) if route else ec2.create_route(**request)
        yield Step(call, [Change(field, route and route.get(via), wanted)], impact=Impact.of(disrupts=route))


@dataclass(frozen=True, eq=False, kw_only=True)
class VpcEndpoint(Ec2Part):
    """An interface endpoint in some subnets, or a gateway endpoint on some route tables."""

    vpc: Resource
    service: str = ""
    subnets: Sequence[Resource] = ()
    groups: Sequence[Resource] = ()
    tables: Sequence[Resource] = ()

    type = ENDPOINTS
    unique = False

    def seen(self, item: Json) -> Observed:
        return _with_health(super().seen(item))

    def create(self, context: Context) -> Call:
        members: Json = {name: ids for name, ids in self._members(context).items() if ids}
        return ec2.create_vpc_endpoint(
            VpcId=context.live(self.vpc).id,
            ServiceName=self.service,
            VpcEndpointType="Gateway" if self.tables else "Interface",
            PrivateDnsEnabled=None if self.tables else True,
            ClientToken=context.token,
            TagSpecifications=self.tag_specs(context),
            **members,
        )

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        present = live.raw | {"SecurityGroupIds": [group["GroupId"] for group in live.raw.get("Groups", ())]}
        for name, wanted in self._members(context).items():
            now = sorted(present.get(name, ()))
            if now != wanted:
                added, removed = sorted({*wanted} - {*now}), sorted({*now} - {*wanted})
                lists: Json = {f"Add{name}": added or None, f"Remove{name}": removed or None}
                call = ec2.modify_vpc_endpoint(VpcEndpointId=live.id, **lists)
                yield Step(
                    call,
                    [Change(f"{name} of {self.service}", now, wanted)],
                    impact=Impact.of(disrupts=removed),
                    slow=True,
                )

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield removal(ec2.delete_vpc_endpoints(VpcEndpointIds=[live.id]))

    def _members(self, context: Context) -> dict[str, list[str]]:
        members = {"SubnetIds": self.subnets, "SecurityGroupIds": self.groups, "RouteTableIds": self.tables}
        return {name: sorted({context.live(part).id for part in parts}) for name, parts in members.items()}
