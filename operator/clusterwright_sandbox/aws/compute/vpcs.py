"""VPCs, subnets and internet gateways. moto stores them; this adds the checks that it lacks."""

import secrets
from ipaddress import ip_network
from typing import Any

from botocore import xform_name

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.listing import Kind
from clusterwright_sandbox.aws.compute.region import EC2, Region, new_id
from clusterwright_sandbox.core import Json

ASSOCIATED = {"State": "associated"}
RESERVED_ADDRESSES = 5


def ipv4_blocks(vpc: Any) -> list[str]:
    return [block["cidr_block"] for block in _live_blocks(vpc, ipv6=False)]


def ipv6_blocks(vpc: Any) -> list[str]:
    return [block["cidr_block"] for block in _live_blocks(vpc, ipv6=True)]


def _live_blocks(vpc: Any, ipv6: bool) -> list[Json]:
    blocks = vpc.get_cidr_block_association_set(ipv6)
    return [block for block in blocks if block["cidr_block_state"]["state"] == "associated"]


def _vpc_view(region: Region, vpc: Any) -> Json:
    return {
        "VpcId": vpc.id,
        "OwnerId": region.account,
        "State": "available",
        "CidrBlock": vpc.cidr_block,
        "DhcpOptionsId": vpc.dhcp_options_id,
        "InstanceTenancy": vpc.instance_tenancy,
        "IsDefault": vpc.is_default,
        "CidrBlockAssociationSet": [
            {
                "AssociationId": block["association_id"],
                "CidrBlock": block["cidr_block"],
                "CidrBlockState": ASSOCIATED,
            }
            for block in _live_blocks(vpc, ipv6=False)
        ],
        "Ipv6CidrBlockAssociationSet": [
            {
                "AssociationId": block["association_id"],
                "Ipv6CidrBlock": block["cidr_block"],
                "Ipv6CidrBlockState": ASSOCIATED,
                "Ipv6Pool": "Amazon",
                "NetworkBorderGroup": region.name,
            }
            for block in _live_blocks(vpc, ipv6=True)
        ]
        or None,
    }


def free_addresses(region: Region, subnet: Any) -> int:
    return int(subnet.cidr.num_addresses) - RESERVED_ADDRESSES - len(region.used_addresses[subnet.id])


def subnet_ipv6_blocks(subnet: Any) -> list[Json]:
    return [
        {"AssociationId": key, "Ipv6CidrBlock": block["ipv6CidrBlock"], "Ipv6CidrBlockState": ASSOCIATED}
        for key, block in subnet.ipv6_cidr_block_associations.items()
        if block["ipv6CidrBlockState"] == ASSOCIATED
    ]


def _subnet_view(region: Region, subnet: Any) -> Json:
    return {
        "SubnetId": subnet.id,
        "SubnetArn": region.arn("ec2", f"subnet/{subnet.id}"),
        "VpcId": subnet.vpc_id,
        "OwnerId": region.account,
        "State": "available",
        "CidrBlock": subnet.cidr_block,
        "AvailabilityZone": subnet.availability_zone,
        "AvailabilityZoneId": subnet.availability_zone_id,
        "AvailableIpAddressCount": free_addresses(region, subnet),
        "DefaultForAz": subnet.default_for_az,
        "MapPublicIpOnLaunch": subnet.map_public_ip_on_launch,
        "AssignIpv6AddressOnCreation": subnet.assign_ipv6_address_on_creation,
        "EnableDns64": False,
        "Ipv6Native": subnet.ipv6_native,
        "Ipv6CidrBlockAssociationSet": subnet_ipv6_blocks(subnet),
        "PrivateDnsNameOptionsOnLaunch": subnet.private_dns_name_options_on_launch,
    }


VPCS = Kind(
    "vpc",
    "vpc",
    "Vpcs",
    "VpcId",
    "InvalidVpcID.NotFound",
    lambda region: region.ec2.vpcs,
    _vpc_view,
    {"cidr": "cidr-block"},
)
SUBNETS = Kind(
    "subnet",
    "subnet",
    "Subnets",
    "SubnetId",
    "InvalidSubnetID.NotFound",
    lambda region: region.subnets,
    _subnet_view,
    {"cidr": "cidr-block"},
)
GATEWAYS = Kind(
    "igw",
    "internet-gateway",
    "InternetGateways",
    "InternetGatewayId",
    "InvalidInternetGatewayID.NotFound",
    lambda region: region.ec2.internet_gateways,
    lambda region, gateway: {
        "InternetGatewayId": gateway.id,
        "OwnerId": region.account,
        "Attachments": gateway.attachments,
    },
)


def dependency_violation(resource_type: str, resource_id: str) -> AwsError:
    return AwsError(
        "DependencyViolation", f"The {resource_type} '{resource_id}' has dependencies and cannot be deleted."
    )


def gateway_of(region: Region, vpc_id: str) -> Any:
    return next(
        (one for one in region.ec2.internet_gateways.values() if one.vpc and one.vpc.id == vpc_id), None
    )


def add_vpc_defaults(region: Region, vpc: Any) -> None:
    """Gives a new VPC its main route table, and its default group's rules."""
    table_id = new_id("rtb")
    association = {
        "RouteTableAssociationId": new_id("rtbassoc"),
        "RouteTableId": table_id,
        "Main": True,
        "AssociationState": ASSOCIATED,
    }
    routes = []
    if vpc.is_default:
        gateway = region.ec2.create_internet_gateway()
        gateway.vpc = vpc
        routes = [{"DestinationCidrBlock": "0.0.0.0/0", "GatewayId": gateway.id}]
    region.route_tables[table_id] = {
        "RouteTableId": table_id,
        "VpcId": vpc.id,
        "Routes": routes,
        "Associations": [association],
    }
    group_id = region.ec2.get_default_security_group(vpc.id).id
    region.admit_group(group_id, group_id)
    region.add_rule(group_id, {"IsEgress": True, "CidrIpv4": "0.0.0.0/0"})


@EC2.answer
def create_vpc(region: Region, request: Json) -> Json:
    tags = VPCS.requested_tags(request)
    region.check_quota("vpcs", len(region.ec2.vpcs), "VpcLimitExceeded")
    vpc = region.ec2.create_vpc(request.get("CidrBlock"), request.get("InstanceTenancy", "default"))
    add_vpc_defaults(region, vpc)
    if request.get("AmazonProvidedIpv6CidrBlock"):
        _add_ipv6_block(region, vpc)
    return {"Vpc": VPCS.created(region, vpc.id, tags) | {"State": "pending"}}


def _add_ipv6_block(region: Region, vpc: Any) -> None:
    block = vpc.associate_vpc_cidr_block(None, amazon_provided_ipv6_cidr_block=True)
    block["cidr_block"] = str(ip_network(f"2001:db8:{secrets.token_hex(2)}:{secrets.token_hex(1)}00::/56"))
    for group in region.ec2.groups[vpc.id]:
        egress = [rule for rule in region.rules[group].values() if rule["IsEgress"]]
        # EC2 opens the way out only for groups whose outbound rules nobody has changed.
        if [(rule["IpProtocol"], rule.get("CidrIpv4")) for rule in egress] == [("-1", "0.0.0.0/0")]:
            region.add_rule(group, {"IsEgress": True, "CidrIpv6": "::/0"})


@EC2.answer
def associate_vpc_cidr_block(region: Region, request: Json) -> Json:
    vpc = VPCS.get(region, request["VpcId"])
    if request.get("AmazonProvidedIpv6CidrBlock"):
        _add_ipv6_block(region, vpc)
        block = _vpc_view(region, vpc)["Ipv6CidrBlockAssociationSet"][-1]
        pending = {"AssociationId": block["AssociationId"], "Ipv6CidrBlockState": {"State": "associating"}}
        return {"VpcId": vpc.id, "Ipv6CidrBlockAssociation": pending}
    vpc.associate_vpc_cidr_block(str(ip_network(request["CidrBlock"])))
    return {"VpcId": vpc.id, "CidrBlockAssociation": _vpc_view(region, vpc)["CidrBlockAssociationSet"][-1]}


@EC2.answer
def modify_vpc_attribute(region: Region, request: Json) -> Json:
    vpc = VPCS.get(region, request["VpcId"])
    name, value = only_attribute(request, "VpcId")
    setattr(vpc, xform_name(name), value)
    return {}


def only_attribute(request: Json, id_key: str) -> tuple[str, Any]:
    given = [(name, value) for name, value in request.items() if name != id_key]
    if len(given) != 1:
        names = ", ".join(name for name, _ in given)
        raise AwsError(
            "InvalidParameterCombination", f"Exactly one attribute can be modified at a time: {names}"
        )
    name, value = given[0]
    return name, value["Value"] if isinstance(value, dict) else value


@EC2.answer
def delete_vpc(region: Region, request: Json) -> Json:
    vpc_id = VPCS.get(region, request["VpcId"]).id
    tables = [key for key, table in region.route_tables.items() if table["VpcId"] == vpc_id]
    groups = list(region.ec2.groups[vpc_id])
    endpoints = [one for one in region.endpoints.values() if one["VpcId"] == vpc_id]
    egress_only = [one for one in region.ec2.egress_only_internet_gateways.values() if one.vpc_id == vpc_id]
    if len(tables) > 1 or len(groups) > 1 or endpoints or egress_only or gateway_of(region, vpc_id):
        raise dependency_violation("vpc", vpc_id)
    region.ec2.delete_vpc(vpc_id)
    del region.route_tables[tables[0]], region.rules[groups[0]], region.ec2.groups[vpc_id]
    acls = region.ec2.network_acls
    region.ec2.network_acls = {key: acl for key, acl in acls.items() if acl.vpc_id != vpc_id}
    region.forget(vpc_id, *tables, *groups)
    return {}


@EC2.answer
def create_internet_gateway(region: Region, request: Json) -> Json:
    tags = GATEWAYS.requested_tags(request)
    region.check_quota("internet_gateways", len(region.ec2.internet_gateways), "InternetGatewayLimitExceeded")
    return {"InternetGateway": GATEWAYS.created(region, region.ec2.create_internet_gateway().id, tags)}


@EC2.answer
def attach_internet_gateway(region: Region, request: Json) -> Json:
    gateway = GATEWAYS.get(region, request["InternetGatewayId"])
    if gateway_of(region, request["VpcId"]) not in (None, gateway):
        raise AwsError(
            "InvalidParameterValue", f"Network {request['VpcId']} already has an internet gateway attached"
        )
    region.ec2.attach_internet_gateway(gateway.id, request["VpcId"])
    return {}


@EC2.answer
def detach_internet_gateway(region: Region, request: Json) -> Json:
    gateway, vpc_id = GATEWAYS.get(region, request["InternetGatewayId"]), request["VpcId"]
    if gateway.vpc and any(
        one["VpcId"] == vpc_id and one.get("Association") for one in region.interfaces.values()
    ):
        message = (
            f"Network {vpc_id} has some mapped public address(es). Please unmap those public address(es) "
            "before detaching the gateway."
        )
        raise AwsError("DependencyViolation", message)
    region.ec2.detach_internet_gateway(gateway.id, vpc_id)
    return {}


@EC2.answer
def delete_internet_gateway(region: Region, request: Json) -> Json:
    region.ec2.delete_internet_gateway(request["InternetGatewayId"])
    region.forget(request["InternetGatewayId"])
    return {}
