"""What a region offers: instance types by zone, images and their public SSM parameters."""

import importlib
from functools import cache
from typing import Any

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.listing import Kind, check_filters, matches
from clusterwright_sandbox.aws.compute.model import now
from clusterwright_sandbox.aws.compute.region import EC2, SSM, Region
from clusterwright_sandbox.core import Json

INSTANCE_TYPES_PER_PAGE = 100
IMAGES = Kind(
    "ami",
    "image",
    "Images",
    "ImageId",
    "InvalidAMIID.NotFound",
    lambda region: region.images.by_id,
    lambda _, image: image.describe(),
    {"is-public": "public", "owner-alias": "image-owner-alias"},
)


@EC2.answer
def describe_images(region: Region, request: Json) -> Json:
    owners = set(request.get("Owners", []))
    found = IMAGES.describe(region, request)
    return found | {
        "Images": [one for one in found["Images"] if not owners or owners & {one["OwnerId"], "amazon"}]
    }


@cache
def _moto_instance_types() -> Any:
    """moto's record of AWS's instance types. Importing it takes seconds, so that waits for the first call."""
    return importlib.import_module("moto.ec2.models.instance_types")


def _types() -> Json:
    return _moto_instance_types().INSTANCE_TYPES  # type: ignore[no-any-return]


def instance_type_info(instance_type: str) -> Json:
    return dict(_types()[instance_type])


def architectures(instance_type: str) -> list[str]:
    """Empty for a type that does not exist."""
    return list(_types().get(instance_type, {}).get("ProcessorInfo", {}).get("SupportedArchitectures", []))


@cache
def _zones_by_type(region_name: str) -> dict[str, set[str]]:
    zones: dict[str, set[str]] = {}
    for offering in (
        _moto_instance_types().INSTANCE_TYPE_OFFERINGS["availability-zone-id"].get(region_name, [])
    ):
        zones.setdefault(offering["InstanceType"], set()).add(offering["Location"])
    return zones


def is_offered(region: Region, instance_type: str, zone_id: str) -> bool:
    """moto has no survey of some regions; those offer every type everywhere."""
    surveyed = _zones_by_type(region.name)
    return zone_id in surveyed.get(instance_type, ()) if surveyed else instance_type in _types()


@EC2.answer
def describe_instance_type_offerings(region: Region, request: Json) -> Json:
    filters, scope = request.get("Filters", []), request.get("LocationType", "region")
    check_filters("DescribeInstanceTypeOfferings", filters)
    by_type = [one for one in filters if one["Name"] == "instance-type"]
    zones = region.ec2.describe_availability_zones()
    places = {
        (name, {"region": region.name, "availability-zone": zone.name}.get(scope, zone.zone_id))
        for name in _types()
        if matches({"InstanceType": name}, by_type, {})
        for zone in zones
        if is_offered(region, name, zone.zone_id)
    }
    rows = [{"InstanceType": name, "LocationType": scope, "Location": place} for name, place in places]
    rows = [row for row in rows if matches(row, filters, {})]
    page, token = region.page(
        rows,
        lambda row: f"{row['InstanceType']} {row['Location']}",
        request.get("MaxResults"),
        request.get("NextToken"),
    )
    return {"InstanceTypeOfferings": page, "NextToken": token}


@EC2.answer
def describe_instance_types(region: Region, request: Json) -> Json:
    filters = request.get("Filters", [])
    check_filters("DescribeInstanceTypes", filters)
    names = request.get("InstanceTypes") or _zones_by_type(region.name) or _types()
    if unknown := [name for name in request.get("InstanceTypes", []) if name not in _types()]:
        raise AwsError(
            "InvalidInstanceType",
            f"The following supplied instance types do not exist: [{', '.join(unknown)}]",
        )
    aliases = {
        "memory-info.size-in-mib": "MemoryInfo.SizeInMiB",
        "supported-usage-class": "SupportedUsageClasses",
    }
    rows = [
        _types()[name] for name in names if name in _types() and matches(_types()[name], filters, aliases)
    ]
    limit = request.get("MaxResults", INSTANCE_TYPES_PER_PAGE)
    page, token = region.page(rows, lambda row: row["InstanceType"], limit, request.get("NextToken"))
    shape = EC2.model.shape_for("InstanceTypeInfo")
    return {"InstanceTypes": [_in_model(shape, row) for row in page], "NextToken": token}


def _in_model(shape: Any, value: Any) -> Any:
    """moto's survey and botocore's model are of different dates."""
    if shape.type_name == "structure":
        return {
            key: _in_model(shape.members[key], item) for key, item in value.items() if key in shape.members
        }
    return [_in_model(shape.member, item) for item in value] if shape.type_name == "list" else value


def _public_parameter(region: Region, name: str) -> Json | None:
    if (found := region.images.parameter(name)) is None:
        return None
    arn = f"arn:{region.partition}:ssm:{region.name}::parameter{name}"
    return {
        "Name": name,
        "Type": "String",
        "Value": found[0],
        "Version": found[1],
        "ARN": arn,
        "DataType": "text",
        "LastModifiedDate": now().timestamp(),
    }


@SSM.answer
def get_parameter(region: Region, request: Json) -> Json | None:
    if not request["Name"].startswith("/aws/"):
        return None
    if (parameter := _public_parameter(region, request["Name"])) is None:
        raise AwsError("ParameterNotFound", "")
    return {"Parameter": parameter}


@SSM.answer
def get_parameters(region: Region, request: Json) -> Json | None:
    if not all(name.startswith("/aws/") for name in request["Names"]):
        return None
    if len(request["Names"]) > 10:
        raise AwsError(
            "ValidationException",
            "Value at 'names' failed to satisfy constraint: Member must have length less than or equal to 10",
        )
    found = {name: _public_parameter(region, name) for name in request["Names"]}
    return {
        "Parameters": [one for one in found.values() if one],
        "InvalidParameters": [name for name, one in found.items() if not one],
    }
