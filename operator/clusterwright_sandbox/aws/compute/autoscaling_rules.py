"""The rules for an Auto Scaling group's settings, which creation and updates share."""

from copy import deepcopy

from clusterwright_sandbox.aws.compute.autoscaling import launch_choices, specification
from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.instances import check_launch
from clusterwright_sandbox.aws.compute.region import AUTOSCALING, Region
from clusterwright_sandbox.aws.compute.templates import find_template
from clusterwright_sandbox.core import CloudError, Json

DEFAULTS: Json = {
    "DefaultCooldown": 300,
    "HealthCheckType": "EC2",
    "HealthCheckGracePeriod": 0,
    "TerminationPolicies": ["Default"],
    "NewInstancesProtectedFromScaleIn": False,
    "LoadBalancerNames": [],
    "TargetGroupARNs": [],
}
DISTRIBUTION = {
    "OnDemandAllocationStrategy": "prioritized",
    "OnDemandBaseCapacity": 0,
    "OnDemandPercentageAboveBaseCapacity": 100,
    "SpotAllocationStrategy": "lowest-price",
}
SPOT_STRATEGIES = (
    "lowest-price",
    "capacity-optimized",
    "capacity-optimized-prioritized",
    "price-capacity-optimized",
)


def invalid(message: str) -> AwsError:
    return AwsError("ValidationError", message)


def _mixed_policy(current: Json, given: Json) -> Json:
    template = current.get("LaunchTemplate", {}) | given.get("LaunchTemplate", {})
    asked = given.get("InstancesDistribution", {})
    distribution = DISTRIBUTION | current.get("InstancesDistribution", {}) | asked
    if "LaunchTemplateSpecification" not in template:
        raise invalid("A mixed instances policy needs a launch template specification.")
    if distribution["SpotAllocationStrategy"] not in SPOT_STRATEGIES:
        raise invalid(f"SpotAllocationStrategy is not valid. Valid options are: {list(SPOT_STRATEGIES)}.")
    if distribution["SpotAllocationStrategy"] == "lowest-price":
        distribution.setdefault("SpotInstancePools", 2)
    elif "SpotInstancePools" in asked:
        raise invalid("SpotInstancePools option is only available with the lowest-price allocation strategy.")
    else:
        distribution.pop("SpotInstancePools", None)
    distribution = {key: value for key, value in distribution.items() if value != ""}
    return {"LaunchTemplate": template, "InstancesDistribution": distribution}


def _check_template(region: Region, record: Json) -> None:
    chosen = specification(record)
    try:
        template = find_template(region, chosen)
        chosen.update(LaunchTemplateId=template.id, LaunchTemplateName=template.name)
        chosen.setdefault("Version", "$Default")
        for data in launch_choices(region, record):
            check_launch(region, data)
    except CloudError as error:
        raise invalid(f"You must use a valid fully-formed launch template. {error.message}") from error


def check_attachments(region: Region, request: Json) -> None:
    if any(name not in region.balancers for name in request.get("LoadBalancerNames", [])):
        raise invalid("Provided Load Balancers may not be valid. Please ensure they exist and try again.")
    if any(arn not in region.target_groups for arn in request.get("TargetGroupARNs", [])):
        raise invalid("Provided Target Groups may not be valid. Please ensure they exist and try again.")


def _check_sizes(record: Json) -> None:
    low, desired, high = record["MinSize"], record["DesiredCapacity"], record["MaxSize"]
    if not 0 <= low <= high:
        raise invalid(f"Max bound, {high}, must be greater than or equal to min bound, {low}")
    if not low <= desired <= high:
        raise invalid(
            f"Desired capacity:{desired} must be between the specified min size:{low} and max size:{high}"
        )


def updated(region: Region, current: Json, request: Json) -> Json:
    known = AUTOSCALING.model.shape_for("AutoScalingGroup").members
    record = deepcopy(
        current | {key: value for key, value in request.items() if key in known and key != "Tags"}
    )
    if "DesiredCapacity" not in request:
        record["DesiredCapacity"] = min(
            max(record.get("DesiredCapacity", 0), record["MinSize"]), record["MaxSize"]
        )
    _check_sizes(record)
    sources = [key for key in ("LaunchTemplate", "MixedInstancesPolicy") if key in request]
    if len(sources) > 1 or not ("LaunchTemplate" in record or "MixedInstancesPolicy" in record):
        raise invalid(
            "Valid requests must contain either LaunchTemplate, LaunchConfigurationName, InstanceId or "
            "MixedInstancesPolicy parameter."
        )
    if sources == ["MixedInstancesPolicy"]:
        record["MixedInstancesPolicy"] = _mixed_policy(
            deepcopy(current.get(sources[0], {})), record[sources[0]]
        )
    if sources:
        record.pop("LaunchTemplate" if sources == ["MixedInstancesPolicy"] else "MixedInstancesPolicy", None)
        _check_template(region, record)
    subnets = [subnet.strip() for subnet in record.get("VPCZoneIdentifier", "").split(",")]
    for subnet_id in set(subnets) - set(region.subnets):
        raise invalid(f"The subnet ID '{subnet_id}' does not exist")
    return record | {
        "AvailabilityZones": sorted({region.subnets[subnet].availability_zone for subnet in subnets})
    }


def checked_tags(tags: list[Json]) -> dict[str, Json]:
    for tag in tags:
        if tag["Key"].startswith("aws:") or len(tag["Key"]) > 128 or len(tag.get("Value", "")) > 256:
            raise invalid(f"The tag '{tag['Key']}' is reserved or too long.")
    return {
        tag["Key"]: {"Value": tag.get("Value", ""), "PropagateAtLaunch": tag.get("PropagateAtLaunch", True)}
        for tag in tags
    }
