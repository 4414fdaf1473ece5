"""Classic and v2 load balancers, as far as they hold a network in use, and target groups."""

import secrets

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.interfaces import add_interface, remove_interface
from clusterwright_sandbox.aws.compute.listing import tag_list
from clusterwright_sandbox.aws.compute.model import Balancer, now
from clusterwright_sandbox.aws.compute.region import ELB, ELBV2, Region
from clusterwright_sandbox.aws.compute.vpcs import SUBNETS
from clusterwright_sandbox.core import Json

MAX_TAG_READS = 20


def _given_tags(request: Json) -> dict[str, str]:
    return {tag["Key"]: tag.get("Value", "") for tag in request.get("Tags", [])}


def _add(region: Region, key: str, name: str, request: Json, record: Json) -> Json:
    scheme, groups = request.get("Scheme", "internet-facing"), request.get("SecurityGroups", [])
    description = f"ELB {key.rpartition(':loadbalancer/')[2]}"
    interfaces = [
        add_interface(
            region, subnet, groups, description, attached_to="amazon-elb", is_public=scheme != "internal"
        )
        for subnet in request["Subnets"]
    ]
    record |= {
        "LoadBalancerName": name,
        "DNSName": f"{name}.{region.name}.elb.amazonaws.com",
        "Scheme": scheme,
        "SecurityGroups": groups,
        "CreatedTime": now(),
    }
    region.balancers[key] = Balancer(key, record, [one["NetworkInterfaceId"] for one in interfaces])
    region.tags[key] = _given_tags(request)
    return record


def _subnets(region: Region, request: Json) -> list[Json]:
    if not request.get("Subnets"):
        raise AwsError("ValidationError", "At least one subnet must be specified")
    return [SUBNETS.view(region, SUBNETS.get(region, subnet)) for subnet in request["Subnets"]]


def create_classic(region: Region, request: Json) -> Json:
    name, subnets = request["LoadBalancerName"], _subnets(region, request)
    if name in region.balancers:
        raise AwsError("DuplicateLoadBalancerName", f"Load Balancer named {name} already exists")
    record = {
        "VPCId": subnets[0]["VpcId"],
        "Subnets": request["Subnets"],
        "AvailabilityZones": [subnet["AvailabilityZone"] for subnet in subnets],
        "ListenerDescriptions": [{"Listener": listener} for listener in request["Listeners"]],
    }
    return {"DNSName": _add(region, name, name, request, record)["DNSName"]}


def create_modern(region: Region, request: Json) -> Json:
    name, kind, subnets = request["Name"], request.get("Type", "application"), _subnets(region, request)
    arn = region.arn("elasticloadbalancing", f"loadbalancer/{kind[:3]}/{name}/{secrets.token_hex(8)}")
    zones = [{"ZoneName": subnet["AvailabilityZone"], "SubnetId": subnet["SubnetId"]} for subnet in subnets]
    record = {
        "LoadBalancerArn": arn,
        "Type": kind,
        "VpcId": subnets[0]["VpcId"],
        "State": {"Code": "active"},
        "AvailabilityZones": zones,
    }
    return {"LoadBalancers": [_add(region, arn, name, request, record)]}


def delete_balancer(region: Region, request: Json) -> Json:
    """The balancer goes at once. Its interfaces linger, and keep its groups and subnets in use."""
    if balancer := region.balancers.pop(request.get("LoadBalancerArn") or request["LoadBalancerName"], None):
        region.forget(balancer.key)
        for interface_id in balancer.interface_ids:
            region.after("elb.release", lambda key=interface_id: remove_interface(region, key))  # type: ignore[misc]
    return {}


def _listed(region: Region, request: Json, rows: list[Json], kind: str) -> tuple[list[Json], str | None]:
    key = f"{kind}Name" if "Names" in request else f"{kind}Arn"
    wanted = request.get("Names") or request.get(f"{kind}Arns", [])
    for missing in set(wanted) - {row[key] for row in rows}:
        raise AwsError(f"{kind}NotFound", f"'{missing}' was not found")
    rows = [row for row in rows if not wanted or row[key] in wanted]
    return region.page(
        rows, lambda row: row[key], len(wanted) * 3 or request.get("PageSize", 400), request.get("Marker")
    )


def _describe_classic(region: Region, request: Json) -> Json:
    rows = [one.record for one in region.balancers.values() if one.is_classic]
    by_name = request | {"Names": request.get("LoadBalancerNames", [])}
    page, marker = _listed(region, by_name, rows, "LoadBalancer")
    return {"LoadBalancerDescriptions": page, "NextMarker": marker}


def _describe_modern(region: Region, request: Json) -> Json:
    rows = [one.record for one in region.balancers.values() if not one.is_classic]
    page, marker = _listed(region, request, rows, "LoadBalancer")
    return {"LoadBalancers": page, "NextMarker": marker}


def _tagged(region: Region, request: Json) -> list[str]:
    keys: list[str] = request.get("LoadBalancerNames") or request["ResourceArns"]
    if len(keys) > MAX_TAG_READS:
        raise AwsError("ValidationError", f"At most {MAX_TAG_READS} resources can be named in one call")
    for missing in set(keys) - set(region.balancers) - set(region.target_groups):
        raise AwsError(
            "TargetGroupNotFound" if ":targetgroup/" in missing else "LoadBalancerNotFound",
            f"'{missing}' was not found",
        )
    return keys


def _describe_tags(region: Region, request: Json) -> Json:
    name = "LoadBalancerName" if "LoadBalancerNames" in request else "ResourceArn"
    return {
        "TagDescriptions": [
            {name: key, "Tags": tag_list(region.tags[key])} for key in _tagged(region, request)
        ]
    }


def _add_tags(region: Region, request: Json) -> Json:
    for key in _tagged(region, request):
        region.tags[key].update(_given_tags(request))
    return {}


@ELBV2.answer
def create_target_group(region: Region, request: Json) -> Json:
    arn = region.arn("elasticloadbalancing", f"targetgroup/{request['Name']}/{secrets.token_hex(8)}")
    given = {key: request.get(key) for key in ("Protocol", "Port", "VpcId")}
    region.target_groups[arn] = given | {
        "TargetGroupArn": arn,
        "TargetGroupName": request["Name"],
        "TargetType": request.get("TargetType", "instance"),
        "LoadBalancerArns": [],
    }
    region.tags[arn] = _given_tags(request)
    return {"TargetGroups": [region.target_groups[arn]]}


@ELBV2.answer
def describe_target_groups(region: Region, request: Json) -> Json:
    rows = list(region.target_groups.values())
    for row in rows:
        row["LoadBalancerArns"] = [arn for arn in row["LoadBalancerArns"] if arn in region.balancers]
    if arn := request.get("LoadBalancerArn"):
        rows = [row for row in rows if arn in row["LoadBalancerArns"]]
    page, marker = _listed(region, request, rows, "TargetGroup")
    return {"TargetGroups": page, "NextMarker": marker}


@ELBV2.answer
def delete_target_group(region: Region, request: Json) -> Json:
    arn = request["TargetGroupArn"]
    if region.balancers.keys() & set(region.target_groups.get(arn, {}).get("LoadBalancerArns", [])):
        raise AwsError("ResourceInUse", f"Target group '{arn}' is currently in use by a listener or a rule")
    region.target_groups.pop(arn, None)
    region.forget(arn)
    return {}


for _service, _create, _describe in (
    (ELB, create_classic, _describe_classic),
    (ELBV2, create_modern, _describe_modern),
):
    _service.answers |= {
        "CreateLoadBalancer": _create,
        "DescribeLoadBalancers": _describe,
        "DeleteLoadBalancer": delete_balancer,
        "DescribeTags": _describe_tags,
        "AddTags": _add_tags,
    }
