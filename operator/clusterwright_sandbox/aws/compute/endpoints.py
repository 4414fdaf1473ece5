"""VPC endpoints: the way to AWS's services from a subnet that has no way out."""

import hashlib

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.interfaces import add_interface, group_references, remove_interface
from clusterwright_sandbox.aws.compute.listing import Kind, matches
from clusterwright_sandbox.aws.compute.model import now
from clusterwright_sandbox.aws.compute.region import EC2, Region
from clusterwright_sandbox.aws.compute.routing import TABLES, table_of
from clusterwright_sandbox.aws.compute.security_groups import groups_of, reaches
from clusterwright_sandbox.aws.compute.vpcs import SUBNETS, VPCS
from clusterwright_sandbox.core import Json

GATEWAY_SERVICES = ("s3", "dynamodb")
INTERFACE_SERVICES = [
    "autoscaling",
    "cloudformation",
    "ec2",
    "ec2messages",
    "ecr.api",
    "ecr.dkr",
    "eks",
    "eks-auth",
    "elasticloadbalancing",
    "kms",
    "logs",
    "monitoring",
    "s3",
    "secretsmanager",
    "ssm",
    "ssmmessages",
    "sts",
    "xray",
]
ENDPOINTS = Kind(
    "vpce",
    "vpc-endpoint",
    "VpcEndpoints",
    "VpcEndpointId",
    "InvalidVpcEndpointId.NotFound",
    lambda region: region.endpoints,
    aliases={"vpc-endpoint-state": "state"},
)


def _service_name(region: Region, service: str) -> str:
    is_chinese = region.partition == "aws-cn" and service not in (*GATEWAY_SERVICES, "autoscaling", "logs")
    return f"{'cn.' if is_chinese else ''}com.amazonaws.{region.name}.{service}"


def _zones(region: Region, kind: str) -> list[str]:
    zones = [zone.name for zone in region.ec2.describe_availability_zones()]
    return zones[1:] if kind == "Interface" and region.switch("ec2.endpoints_skip_a_zone") else zones


def _services(region: Region) -> list[Json]:
    return [
        {
            "ServiceName": _service_name(region, service),
            "ServiceType": [{"ServiceType": kind}],
            "AvailabilityZones": _zones(region, kind),
            "Owner": "amazon",
        }
        for kind, services in (("Gateway", GATEWAY_SERVICES), ("Interface", INTERFACE_SERVICES))
        for service in services
    ]


def _unknown_service(name: str) -> AwsError:
    return AwsError("InvalidServiceName", f"The Vpc Endpoint Service '{name}' does not exist")


@EC2.answer
def describe_vpc_endpoint_services(region: Region, request: Json) -> Json:
    services, names = _services(region), request.get("ServiceNames", [])
    for name in set(names) - {service["ServiceName"] for service in services}:
        raise _unknown_service(name)
    aliases = {"service-type": "service-type.service-type"}
    found = [
        one
        for one in services
        if (not names or one["ServiceName"] in names) and matches(one, request.get("Filters", []), aliases)
    ]
    return {"ServiceDetails": found, "ServiceNames": sorted({service["ServiceName"] for service in found})}


def _check_private_dns(region: Region, endpoint: Json) -> None:
    vpc = region.ec2.vpcs[endpoint["VpcId"]]
    if not (vpc.enable_dns_support and vpc.enable_dns_hostnames):
        message = (
            "Enabling private DNS requires both enableDnsSupport and enableDnsHostnames VPC attributes "
            f"set to true for {vpc.id}"
        )
        raise AwsError("InvalidParameter", message)
    keys = ("VpcId", "ServiceName", "PrivateDnsEnabled")
    if any(
        other is not endpoint and all(other[key] == endpoint[key] for key in keys)
        for other in region.endpoints.values()
    ):
        raise AwsError(
            "InvalidParameter",
            "private-dns-enabled cannot be set because there is already a conflicting DNS domain in the "
            f"VPC {vpc.id}",
        )


def _place(
    region: Region, endpoint: Json, subnet_ids: list[str], group_ids: list[str], table_ids: list[str]
) -> None:
    zones = [SUBNETS.get(region, subnet_id).availability_zone for subnet_id in subnet_ids]
    if len(set(zones)) < len(zones):
        raise AwsError(
            "DuplicateSubnetsInSameZone",
            "Found another VPC endpoint subnet in the availability zone. VPC endpoint subnets should be "
            "in different availability zones.",
        )
    if not set(zones) <= set(_zones(region, "Interface")):
        message = "does not support the availability zone of the subnet"
        raise AwsError("InvalidParameter", f"The VPC endpoint service {endpoint['ServiceName']} {message}.")
    tables = [TABLES.get(region, table_id) for table_id in table_ids]
    groups = group_references(region, group_ids, endpoint["VpcId"])
    endpoint_id = endpoint["VpcEndpointId"]
    route = {
        "DestinationPrefixListId": f"pl-{hashlib.sha256(endpoint['ServiceName'].encode()).hexdigest()[:8]}",
        "GatewayId": endpoint_id,
    }
    for table in tables:
        if any(
            one != route and one.get("DestinationPrefixListId") == route["DestinationPrefixListId"]
            for one in table["Routes"]
        ):
            raise AwsError(
                "RouteAlreadyExists",
                f"route table {table['RouteTableId']} already has a route with destination-prefix-list-id "
                f"{route['DestinationPrefixListId']}",
            )
    for interface_id in endpoint["NetworkInterfaceIds"]:
        remove_interface(region, interface_id)
    for table in (region.route_tables[table_id] for table_id in endpoint["RouteTableIds"]):
        table["Routes"] = [one for one in table["Routes"] if one != route]
    for table in tables:
        table["Routes"].append(route)
    interfaces = [
        add_interface(
            region, one, group_ids, f"VPC Endpoint Interface {endpoint_id}", attached_to="amazon-aws"
        )
        for one in subnet_ids
    ]
    for interface in interfaces:
        interface["InterfaceType"] = "vpc_endpoint"
    endpoint.update(
        SubnetIds=subnet_ids,
        Groups=groups,
        RouteTableIds=table_ids,
        NetworkInterfaceIds=[one["NetworkInterfaceId"] for one in interfaces],
    )


@EC2.answer
def create_vpc_endpoint(region: Region, request: Json) -> Json:
    tags, vpc = ENDPOINTS.requested_tags(request), VPCS.get(region, request["VpcId"])
    name, kind = request.get("ServiceName", ""), request.get("VpcEndpointType", "Gateway")
    kinds = [one["ServiceType"][0]["ServiceType"] for one in _services(region) if one["ServiceName"] == name]
    if not kinds:
        raise _unknown_service(name)
    if kind not in kinds:
        raise AwsError(
            "InvalidParameter", f"Endpoint type ({kind}) does not match available service types ({kinds})."
        )
    is_interface = kind == "Interface"
    endpoint: Json = {
        "VpcEndpointId": ENDPOINTS.new_id(),
        "VpcEndpointType": kind,
        "VpcId": vpc.id,
        "ServiceName": name,
        "OwnerId": region.account,
        "State": "pending" if is_interface else "available",
        "PrivateDnsEnabled": request.get("PrivateDnsEnabled", is_interface),
        "CreationTimestamp": now(),
        "NetworkInterfaceIds": [],
        "RouteTableIds": [],
    }
    if endpoint["PrivateDnsEnabled"]:
        _check_private_dns(region, endpoint)
    groups = request.get("SecurityGroupIds") or [region.ec2.get_default_security_group(vpc.id).id]
    _place(
        region,
        endpoint,
        request.get("SubnetIds", []),
        groups if is_interface else [],
        request.get("RouteTableIds", []),
    )
    region.endpoints[endpoint["VpcEndpointId"]] = endpoint
    region.after(
        "ec2.endpoint", lambda: endpoint.update(State=endpoint["State"].replace("pending", "available"))
    )
    return {
        "VpcEndpoint": ENDPOINTS.created(region, endpoint["VpcEndpointId"], tags),
        "ClientToken": request.get("ClientToken"),
    }


@EC2.answer
def modify_vpc_endpoint(region: Region, request: Json) -> Json:
    endpoint = ENDPOINTS.get(region, request["VpcEndpointId"])

    def edited(current: list[str], name: str) -> list[str]:
        wanted = dict.fromkeys(current + request.get(f"Add{name}", []))
        return [one for one in wanted if one not in request.get(f"Remove{name}", [])]

    subnets, tables = (
        edited(endpoint["SubnetIds"], "SubnetIds"),
        edited(endpoint["RouteTableIds"], "RouteTableIds"),
    )
    _place(region, endpoint, subnets, edited(groups_of(endpoint), "SecurityGroupIds"), tables)
    endpoint["PrivateDnsEnabled"] = request.get("PrivateDnsEnabled", endpoint["PrivateDnsEnabled"])
    return {"Return": True}


@EC2.answer
def delete_vpc_endpoints(region: Region, request: Json) -> Json:
    """A missing endpoint is reported in the reply, not as an error."""
    unsuccessful = []
    for endpoint_id in request["VpcEndpointIds"]:
        endpoint = region.endpoints.get(endpoint_id)
        if endpoint is None:
            error = {
                "Code": "InvalidVpcEndpoint.NotFound",
                "Message": f"The Vpc Endpoint Id '{endpoint_id}' does not exist",
            }
            unsuccessful.append({"ResourceId": endpoint_id, "Error": error})
        elif endpoint["State"] != "deleting":
            _start_deleting(region, endpoint)
    return {"Unsuccessful": unsuccessful}


def _start_deleting(region: Region, endpoint: Json) -> None:
    def finish() -> None:
        _place(region, endpoint, [], [], [])
        del region.endpoints[endpoint["VpcEndpointId"]]
        region.forget(endpoint["VpcEndpointId"])

    endpoint["State"] = "deleting"
    region.after("ec2.endpoint", finish)


def has_endpoint(region: Region, interface: Json, service: str) -> bool:
    """Whether the interface reaches the service under its usual name, without leaving the VPC."""
    wanted = (interface["VpcId"], _service_name(region, service), "available")
    for endpoint in region.endpoints.values():
        if (endpoint["VpcId"], endpoint["ServiceName"], endpoint["State"]) == wanted:
            if table_of(region, interface["SubnetId"])["RouteTableId"] in endpoint["RouteTableIds"]:
                return True
            target_interfaces = (
                region.interfaces[target_interface] for target_interface in endpoint["NetworkInterfaceIds"]
            )
            if endpoint["PrivateDnsEnabled"] and any(
                reaches(region, interface, target_interface, 443) for target_interface in target_interfaces
            ):
                return True
    return False
