"""Network interfaces and Elastic IP addresses: what holds subnets, groups and gateways in use."""

from collections.abc import Sequence
from ipaddress import ip_address
from itertools import count

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.listing import Kind
from clusterwright_sandbox.aws.compute.region import EC2, Region, new_id
from clusterwright_sandbox.aws.compute.security_groups import GROUPS
from clusterwright_sandbox.aws.compute.vpcs import SUBNETS, free_addresses
from clusterwright_sandbox.core import Json

FIRST_PUBLIC_ADDRESS = ip_address("198.18.0.1")  # A range that is set aside for benchmarks.
INTERFACES = Kind(
    "eni",
    "network-interface",
    "NetworkInterfaces",
    "NetworkInterfaceId",
    "InvalidNetworkInterfaceID.NotFound",
    lambda region: region.interfaces,
    aliases={"group-id": "group.group-id", "group-name": "group.group-name"},
    tags_key="TagSet",
)
ADDRESSES = Kind(
    "eipalloc",
    "elastic-ip",
    "Addresses",
    "AllocationId",
    "InvalidAllocationID.NotFound",
    lambda region: region.addresses,
    names=("PublicIps", "PublicIp", "InvalidAddress.NotFound"),
)


def public_address(region: Region) -> str:
    return str(FIRST_PUBLIC_ADDRESS + next(region.serial))


def group_references(region: Region, group_ids: Sequence[str], vpc_id: str) -> list[Json]:
    groups = [GROUPS.get(region, group_id) for group_id in dict.fromkeys(group_ids)]
    for group in groups:
        if group.vpc_id != vpc_id:
            raise AwsError(
                "InvalidParameter", f"Security group {group.id} and the subnet belong to different networks."
            )
    return [{"GroupId": group.id, "GroupName": group.name} for group in groups]


def add_interface(
    region: Region,
    subnet_id: str,
    group_ids: Sequence[str],
    description: str,
    *,
    attached_to: str | None = None,
    is_public: bool = False,
    tags: dict[str, str] | None = None,
) -> Json:
    """`attached_to` is an instance id, or the name of an AWS service."""
    subnet = SUBNETS.get(region, subnet_id)
    groups = group_references(region, group_ids, subnet.vpc_id)
    if free_addresses(region, subnet) < 1:
        raise AwsError(
            "InsufficientFreeAddressesInSubnet",
            f"There are not enough free addresses in subnet '{subnet_id}'.",
        )
    used = region.used_addresses[subnet_id]
    address = next(one for one in (str(subnet.cidr[index]) for index in count(4)) if one not in used)
    used.add(address)
    is_managed = attached_to is not None and not attached_to.startswith("i-")
    interface: Json = {
        "NetworkInterfaceId": INTERFACES.new_id(),
        "SubnetId": subnet_id,
        "VpcId": subnet.vpc_id,
        "AvailabilityZone": subnet.availability_zone,
        "OwnerId": region.account,
        "Description": description,
        "Groups": groups,
        "InterfaceType": "interface",
        "PrivateIpAddress": address,
        "PrivateIpAddresses": [{"PrivateIpAddress": address, "Primary": True}],
        "RequesterManaged": is_managed,
        "RequesterId": attached_to if is_managed else None,
        "Status": "in-use" if attached_to else "available",
    }
    if attached_to:
        owner = (
            {"InstanceOwnerId": attached_to}
            if is_managed
            else {"InstanceOwnerId": region.account, "InstanceId": attached_to}
        )
        interface["Attachment"] = {
            "AttachmentId": new_id("eni-attach"),
            "Status": "attached",
            "DeviceIndex": int(is_managed),
            **owner,
        }
    if is_public:
        interface["Association"] = {"PublicIp": public_address(region), "IpOwnerId": "amazon"}
    region.interfaces[interface["NetworkInterfaceId"]] = interface
    INTERFACES.created(region, interface["NetworkInterfaceId"], tags or {})
    return interface


def remove_interface(region: Region, interface_id: str) -> None:
    interface = region.interfaces.pop(interface_id)
    region.used_addresses[interface["SubnetId"]].discard(interface["PrivateIpAddress"])
    if address := region.addresses.get(interface.get("Association", {}).get("AllocationId")):
        for key in ("AssociationId", "NetworkInterfaceId", "PrivateIpAddress"):
            del address[key]
    region.forget(interface_id)


def associate(address: Json, interface: Json) -> None:
    address["AssociationId"] = new_id("eipassoc")
    address |= {key: interface[key] for key in ("NetworkInterfaceId", "PrivateIpAddress")}
    interface["Association"] = {key: address[key] for key in ("PublicIp", "AllocationId", "AssociationId")}


@EC2.answer
def create_network_interface(region: Region, request: Json) -> Json:
    tags = INTERFACES.requested_tags(request)
    subnet = SUBNETS.get(region, request["SubnetId"])
    groups = request.get("Groups") or [region.ec2.get_default_security_group(subnet.vpc_id).id]
    interface = add_interface(region, subnet.id, groups, request.get("Description", ""), tags=tags)
    return {"NetworkInterface": INTERFACES.show(region, interface["NetworkInterfaceId"], interface)}


@EC2.answer
def delete_network_interface(region: Region, request: Json) -> Json:
    interface_id = request["NetworkInterfaceId"]
    if "Attachment" in INTERFACES.get(region, interface_id):
        raise AwsError("InvalidNetworkInterface.InUse", f"Interface: [{interface_id}] in use.")
    remove_interface(region, interface_id)
    return {}


@EC2.answer
def detach_network_interface(region: Region, request: Json) -> Json:
    for interface in region.interfaces.values():
        if interface.get("Attachment", {}).get("AttachmentId") == request["AttachmentId"]:
            if interface["RequesterManaged"]:
                raise AwsError("OperationNotPermitted", "You are not allowed to manage this attachment.")
            raise AwsError(
                "OperationNotPermitted", "The network interface at device index 0 cannot be detached."
            )
    raise AwsError(
        "InvalidAttachmentID.NotFound", f"Interface attachment '{request['AttachmentId']}' does not exist."
    )


@EC2.answer
def modify_network_interface_attribute(region: Region, request: Json) -> Json:
    interface = INTERFACES.get(region, request["NetworkInterfaceId"])
    if "Groups" in request:
        interface["Groups"] = group_references(region, request["Groups"], interface["VpcId"])
    if "Description" in request:
        interface["Description"] = request["Description"]["Value"]
    return {}


@EC2.answer
def allocate_address(region: Region, request: Json) -> Json:
    tags = ADDRESSES.requested_tags(request)
    region.check_quota("addresses", len(region.addresses), "AddressLimitExceeded")
    address = {
        "AllocationId": ADDRESSES.new_id(),
        "PublicIp": public_address(region),
        "Domain": "vpc",
        "PublicIpv4Pool": "amazon",
        "NetworkBorderGroup": region.name,
    }
    region.addresses[address["AllocationId"]] = address
    ADDRESSES.created(region, address["AllocationId"], tags)
    return dict(address)


@EC2.answer
def release_address(region: Region, request: Json) -> Json:
    address = ADDRESSES.get(region, request.get("AllocationId", ""))
    if "AssociationId" in address:
        raise AwsError("InvalidIPAddress.InUse", f"Address {address['PublicIp']} is in use.")
    del region.addresses[address["AllocationId"]]
    region.forget(address["AllocationId"])
    return {}
