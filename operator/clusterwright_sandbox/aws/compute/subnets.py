"""The calls that write subnets. moto stores them."""

from ipaddress import ip_network
from typing import Any

from botocore import xform_name

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.region import EC2, Region
from clusterwright_sandbox.aws.compute.vpcs import (
    SUBNETS,
    VPCS,
    dependency_violation,
    ipv6_blocks,
    only_attribute,
    subnet_ipv6_blocks,
)
from clusterwright_sandbox.core import Json


@EC2.answer
def create_subnet(region: Region, request: Json) -> Json:
    tags = SUBNETS.requested_tags(request)
    zones = region.ec2.describe_availability_zones()
    wanted = request.get("AvailabilityZone") or request.get("AvailabilityZoneId") or zones[0].name
    zone = next((zone for zone in zones if wanted in (zone.name, zone.zone_id)), None)
    if zone is None:
        valid = ", ".join(zone.name for zone in zones)
        message = (
            f"Value ({wanted}) for parameter availabilityZone is invalid. Subnets can currently only be "
            f"created in the following availability zones: {valid}."
        )
        raise AwsError("InvalidParameterValue", message)
    if not 16 <= ip_network(request.get("CidrBlock", ""), strict=False).prefixlen <= 28:
        raise AwsError("InvalidSubnet.Range", f"The CIDR '{request['CidrBlock']}' is invalid.")
    if ipv6 := request.get("Ipv6CidrBlock"):
        _check_ipv6_block(region, request["VpcId"], ipv6)
    subnet = region.ec2.create_subnet(request["VpcId"], request["CidrBlock"], ipv6, zone.name)
    subnet.default_for_az = subnet.map_public_ip_on_launch = False
    region.subnets[subnet.id] = subnet
    return {"Subnet": SUBNETS.created(region, subnet.id, tags)}


def _check_ipv6_block(region: Region, vpc_id: str, block: str) -> None:
    network: Any = ip_network(block)
    if not any(network.subnet_of(ip_network(outer)) for outer in ipv6_blocks(VPCS.get(region, vpc_id))):
        raise AwsError("InvalidSubnet.Range", f"The IPv6 CIDR '{block}' is invalid.")
    for subnet in region.subnets.values():
        if subnet.vpc_id == vpc_id and any(
            network.overlaps(ip_network(one["Ipv6CidrBlock"])) for one in subnet_ipv6_blocks(subnet)
        ):
            raise AwsError("InvalidSubnet.Conflict", f"The IPv6 CIDR '{block}' conflicts with another subnet")


@EC2.answer
def associate_subnet_cidr_block(region: Region, request: Json) -> Json:
    subnet = SUBNETS.get(region, request["SubnetId"])
    _check_ipv6_block(region, subnet.vpc_id, request["Ipv6CidrBlock"])
    if subnet_ipv6_blocks(subnet):
        raise AwsError("CidrLimitExceeded", f"The subnet '{subnet.id}' already has an IPv6 CIDR block")
    subnet.attach_ipv6_cidr_block_associations(request["Ipv6CidrBlock"])
    return {"SubnetId": subnet.id, "Ipv6CidrBlockAssociation": subnet_ipv6_blocks(subnet)[0]}


@EC2.answer
def modify_subnet_attribute(region: Region, request: Json) -> Json:
    subnet = SUBNETS.get(region, request["SubnetId"])
    name, value = only_attribute(request, "SubnetId")
    if name == "AssignIpv6AddressOnCreation" and value and not subnet_ipv6_blocks(subnet):
        raise AwsError("InvalidParameterValue", f"The subnet '{subnet.id}' has no IPv6 CIDR block")
    if name == "PrivateDnsHostnameTypeOnLaunch":
        subnet.private_dns_name_options_on_launch["HostnameType"] = value
    elif name.startswith("EnableResourceName"):
        subnet.private_dns_name_options_on_launch[name.removesuffix("OnLaunch")] = value
    else:
        setattr(subnet, xform_name(name), value)
    return {}


@EC2.answer
def delete_subnet(region: Region, request: Json) -> Json:
    subnet_id = SUBNETS.get(region, request["SubnetId"]).id
    if region.used_addresses[subnet_id]:
        raise dependency_violation("subnet", subnet_id)
    region.ec2.delete_subnet(subnet_id)
    del region.subnets[subnet_id], region.used_addresses[subnet_id]
    for table in region.route_tables.values():
        table["Associations"] = [one for one in table["Associations"] if one.get("SubnetId") != subnet_id]
    region.forget(subnet_id)
    return {}
