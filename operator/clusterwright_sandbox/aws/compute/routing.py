"""Route tables, and the walk that finds a packet's way out."""

from ipaddress import ip_network

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.listing import Kind
from clusterwright_sandbox.aws.compute.region import EC2, Region, new_id
from clusterwright_sandbox.aws.compute.security_groups import allows
from clusterwright_sandbox.aws.compute.vpcs import (
    ASSOCIATED,
    GATEWAYS,
    SUBNETS,
    VPCS,
    dependency_violation,
    gateway_of,
    ipv4_blocks,
    ipv6_blocks,
)
from clusterwright_sandbox.core import Json

DESTINATIONS = ("DestinationCidrBlock", "DestinationIpv6CidrBlock", "DestinationPrefixListId")
INTERNET: Json = {"Groups": [], "PrivateIpAddress": "203.0.113.1"}


def _is_live(region: Region, table: Json, route: Json) -> bool:
    if "NatGatewayId" in route:
        return region.nat_gateways.get(route["NatGatewayId"], {}).get("State") in ("pending", "available")
    if route.get("GatewayId", "").startswith("igw-"):
        gateway = region.ec2.internet_gateways.get(route["GatewayId"])
        return bool(gateway and gateway.vpc and gateway.vpc.id == table["VpcId"])
    return True


def _table_view(region: Region, table: Json) -> Json:
    vpc = region.ec2.vpcs[table["VpcId"]]
    local = [{"DestinationCidrBlock": block} for block in ipv4_blocks(vpc)]
    local += [{"DestinationIpv6CidrBlock": block} for block in ipv6_blocks(vpc)]
    routes = [
        route | {"GatewayId": "local", "Origin": "CreateRouteTable", "State": "active"} for route in local
    ]
    routes += [
        route
        | {"Origin": "CreateRoute", "State": "active" if _is_live(region, table, route) else "blackhole"}
        for route in table["Routes"]
    ]
    return table | {"OwnerId": region.account, "Routes": routes, "PropagatingVgws": []}


TABLES = Kind(
    "rtb",
    "route-table",
    "RouteTables",
    "RouteTableId",
    "InvalidRouteTableID.NotFound",
    lambda region: region.route_tables,
    _table_view,
)


def table_of(region: Region, subnet_id: str) -> Json:
    vpc_id = region.subnets[subnet_id].vpc_id
    links = [
        (link, table)
        for table in region.route_tables.values()
        if table["VpcId"] == vpc_id
        for link in table["Associations"]
    ]
    return next(
        table
        for link, table in sorted(links, key=lambda pair: pair[0]["Main"])
        if link["Main"] or link["SubnetId"] == subnet_id
    )


def default_route(region: Region, subnet_id: str) -> Json:
    table = table_of(region, subnet_id)
    live = (route for route in table["Routes"] if _is_live(region, table, route))
    return next((route for route in live if route.get("DestinationCidrBlock") == "0.0.0.0/0"), {})


def is_public(region: Region, subnet_id: str) -> bool:
    return bool(default_route(region, subnet_id).get("GatewayId", "").startswith("igw-"))


def egress_address(region: Region, interface: Json) -> str | None:
    """The address from which the internet sees this interface's HTTPS traffic, if it gets there."""
    if not allows(region, interface, INTERNET, 443, is_egress=True):
        return None
    if is_public(region, interface["SubnetId"]):
        return interface.get("Association", {}).get("PublicIp")  # type: ignore[no-any-return]
    gateway = region.nat_gateways.get(default_route(region, interface["SubnetId"]).get("NatGatewayId", ""))
    if gateway and gateway["State"] == "available" and is_public(region, gateway["SubnetId"]):
        return gateway["NatGatewayAddresses"][0].get("PublicIp")  # type: ignore[no-any-return]
    return None


@EC2.answer
def create_route_table(region: Region, request: Json) -> Json:
    tags, table_id = TABLES.requested_tags(request), TABLES.new_id()
    vpc_id = VPCS.get(region, request["VpcId"]).id
    region.route_tables[table_id] = {
        "RouteTableId": table_id,
        "VpcId": vpc_id,
        "Routes": [],
        "Associations": [],
    }
    return {"RouteTable": TABLES.created(region, table_id, tags), "ClientToken": request.get("ClientToken")}


@EC2.answer
def delete_route_table(region: Region, request: Json) -> Json:
    table_id = request["RouteTableId"]
    if TABLES.get(region, table_id)["Associations"]:
        raise dependency_violation("routeTable", table_id)
    del region.route_tables[table_id]
    for endpoint in region.endpoints.values():
        endpoint["RouteTableIds"] = [one for one in endpoint["RouteTableIds"] if one != table_id]
    region.forget(table_id)
    return {}


def _different_networks(table: Json, other: str) -> AwsError:
    return AwsError(
        "InvalidParameterValue",
        f"route table {table['RouteTableId']} and {other} belong to different networks",
    )


def _link(table: Json, link: Json) -> str:
    link_id = new_id("rtbassoc")
    table["Associations"].append(
        link
        | {
            "RouteTableAssociationId": link_id,
            "RouteTableId": table["RouteTableId"],
            "AssociationState": ASSOCIATED,
        }
    )
    return link_id


@EC2.answer
def associate_route_table(region: Region, request: Json) -> Json:
    table, subnet = (
        TABLES.get(region, request["RouteTableId"]),
        SUBNETS.get(region, request.get("SubnetId", "")),
    )
    if subnet.vpc_id != table["VpcId"]:
        raise _different_networks(table, f"subnet {subnet.id}")
    current = table_of(region, subnet.id)
    for link in current["Associations"]:
        if link.get("SubnetId") == subnet.id:
            if current is not table:
                raise AwsError(
                    "Resource.AlreadyAssociated",
                    f"the specified association for route table {table['RouteTableId']} conflicts with an "
                    "existing association",
                )
            return {"AssociationId": link["RouteTableAssociationId"], "AssociationState": ASSOCIATED}
    return {
        "AssociationId": _link(table, {"Main": False, "SubnetId": subnet.id}),
        "AssociationState": ASSOCIATED,
    }


def _find_link(region: Region, link_id: str) -> tuple[Json, Json]:
    for table in region.route_tables.values():
        for link in table["Associations"]:
            if link["RouteTableAssociationId"] == link_id:
                return table, link
    raise AwsError("InvalidAssociationID.NotFound", f"The association ID '{link_id}' does not exist")


@EC2.answer
def disassociate_route_table(region: Region, request: Json) -> Json:
    table, link = _find_link(region, request["AssociationId"])
    if link["Main"]:
        raise AwsError(
            "InvalidParameterValue",
            f"cannot disassociate the main route table association {request['AssociationId']}",
        )
    table["Associations"].remove(link)
    return {}


@EC2.answer
def replace_route_table_association(region: Region, request: Json) -> Json:
    table = TABLES.get(region, request["RouteTableId"])
    previous, link = _find_link(region, request["AssociationId"])
    if previous["VpcId"] != table["VpcId"]:
        raise _different_networks(table, f"association {request['AssociationId']}")
    previous["Associations"].remove(link)
    return {"NewAssociationId": _link(table, link), "AssociationState": ASSOCIATED}


def _existing_route(table: Json, request: Json) -> Json | None:
    return next(
        (
            route
            for route in table["Routes"]
            if all(route.get(key) == request.get(key) for key in DESTINATIONS)
        ),
        None,
    )


def _destination(request: Json) -> str:
    return next((request[key] for key in DESTINATIONS if key in request), "")


def _checked_route(region: Region, table: Json, request: Json) -> Json:
    route = {key: value for key, value in request.items() if key != "RouteTableId"}
    if len(route) != 2 or not _destination(route):
        raise AwsError(
            "InvalidParameterCombination", "A route needs exactly one destination and exactly one target"
        )
    if "DestinationPrefixListId" not in route:
        ip_network(_destination(route))
    if "NatGatewayId" in route:
        gateway = region.nat_gateways.get(route["NatGatewayId"], {})
        usable = (
            ("available",) if region.switch("ec2.route_needs_available_nat") else ("pending", "available")
        )
        if gateway.get("State") not in usable:
            raise AwsError(
                "InvalidNatGatewayID.NotFound", f"The natGateway ID '{route['NatGatewayId']}' does not exist"
            )
        if gateway["VpcId"] != table["VpcId"]:
            raise _different_networks(table, f"NAT gateway {route['NatGatewayId']}")
    if route.get("GatewayId", "").startswith("igw-") and GATEWAYS.get(
        region, route["GatewayId"]
    ) is not gateway_of(region, table["VpcId"]):
        raise _different_networks(table, f"network gateway {route['GatewayId']}")
    return route


@EC2.answer
def create_route(region: Region, request: Json) -> Json:
    table = TABLES.get(region, request["RouteTableId"])
    route, existing = _checked_route(region, table, request), _existing_route(table, request)
    if existing is None:
        table["Routes"].append(route)
    elif existing != route:
        raise AwsError("RouteAlreadyExists", f"The route identified by {_destination(route)} already exists.")
    return {"Return": True}


@EC2.answer
def replace_route(region: Region, request: Json) -> Json:
    table = TABLES.get(region, request["RouteTableId"])
    route, existing = _checked_route(region, table, request), _existing_route(table, request)
    if existing is None:
        raise AwsError(
            "InvalidParameterValue",
            f"There is no route defined for '{_destination(route)}' in the route table. Use CreateRoute "
            "instead.",
        )
    table["Routes"][table["Routes"].index(existing)] = route
    return {}


@EC2.answer
def delete_route(region: Region, request: Json) -> Json:
    table = TABLES.get(region, request["RouteTableId"])
    if (existing := _existing_route(table, request)) is None:
        raise AwsError(
            "InvalidRoute.NotFound",
            f"no route with destination {_destination(request)} in route table {table['RouteTableId']}",
        )
    table["Routes"].remove(existing)
    return {}
