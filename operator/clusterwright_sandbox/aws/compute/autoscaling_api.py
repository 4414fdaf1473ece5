"""The Auto Scaling calls that act on whole groups."""

from functools import partial

from clusterwright_sandbox.aws.compute.autoscaling import schedule_scaling
from clusterwright_sandbox.aws.compute.autoscaling_rules import (
    DEFAULTS,
    check_attachments,
    checked_tags,
    invalid,
    updated,
)
from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.model import Group, now
from clusterwright_sandbox.aws.compute.region import AUTOSCALING, Region
from clusterwright_sandbox.core import Json

PROCESSES = [
    "Launch",
    "Terminate",
    "AddToLoadBalancer",
    "AlarmNotification",
    "AZRebalance",
    "HealthCheck",
    "InstanceRefresh",
    "ReplaceUnhealthy",
    "ScheduledActions",
]
METRICS = [
    f"{owner}{name}"
    for owner, names in (
        (
            "Group",
            "MinSize MaxSize DesiredCapacity InServiceInstances PendingInstances StandbyInstances "
            "TerminatingInstances TotalInstances",
        ),
        ("Group", "InServiceCapacity PendingCapacity StandbyCapacity TerminatingCapacity TotalCapacity"),
        ("WarmPool", "DesiredCapacity WarmedCapacity PendingCapacity TerminatingCapacity TotalCapacity"),
        ("GroupAndWarmPool", "DesiredCapacity TotalCapacity"),
    )
    for name in names.split()
]


def find_group(region: Region, request: Json) -> Group:
    name = request["AutoScalingGroupName"]
    if name not in region.scaling_groups:
        raise invalid(f"AutoScalingGroup name not found - AutoScalingGroup '{name}' not found")
    return region.scaling_groups[name]


def edit_group(region: Region, request: Json) -> Group:
    group = find_group(region, request)
    if "Status" in group.record:
        raise AwsError("ScalingActivityInProgress", f"AutoScalingGroup {group.name} is pending delete.")
    schedule_scaling(region, group)
    return group


@AUTOSCALING.answer
def create_auto_scaling_group(region: Region, request: Json) -> Json:
    name = request["AutoScalingGroupName"]
    if name in region.scaling_groups:
        raise AwsError(
            "AlreadyExists",
            f"AutoScalingGroup by this name already exists - A group with the name {name} already exists",
        )
    check_attachments(region, request)
    arn = region.arn("autoscaling", f"autoScalingGroup:{region.world.uuid()}:autoScalingGroupName/{name}")
    record = updated(region, DEFAULTS | {"AutoScalingGroupARN": arn, "CreatedTime": now()}, request)
    region.scaling_groups[name] = Group(record, checked_tags(request.get("Tags", [])))
    schedule_scaling(region, region.scaling_groups[name])
    return {}


@AUTOSCALING.answer
def update_auto_scaling_group(region: Region, request: Json) -> Json:
    group = edit_group(region, request)
    group.record = updated(region, group.record, request)
    return {}


AUTOSCALING.answers["SetDesiredCapacity"] = update_auto_scaling_group


@AUTOSCALING.answer
def delete_auto_scaling_group(region: Region, request: Json) -> Json:
    group = find_group(region, request)
    if group.members and not request.get("ForceDelete"):
        if len(group.alive) < len(group.members):
            raise AwsError(
                "ScalingActivityInProgress",
                "You cannot delete an AutoScalingGroup while there are scaling activities in progress for "
                "that group.",
            )
        raise AwsError(
            "ResourceInUse",
            "You cannot delete an AutoScalingGroup while there are instances or pending Spot instance "
            "request(s) still in the group.",
        )
    group.record.update(Status="Delete in progress", MinSize=0, MaxSize=0, DesiredCapacity=0)
    schedule_scaling(region, group)
    return {}


def _tag_rows(group: Group) -> list[Json]:
    return [
        tag | {"Key": key, "ResourceId": group.name, "ResourceType": "auto-scaling-group"}
        for key, tag in sorted(group.tags.items())
    ]


def show_group(group: Group) -> Json:
    return group.record | {
        "Instances": [group.show(member) for member in group.members.values()],
        "Tags": _tag_rows(group),
        "SuspendedProcesses": [
            {"ProcessName": name, "SuspensionReason": "User suspended"} for name in sorted(group.suspended)
        ],
        "EnabledMetrics": [{"Metric": name, "Granularity": "1Minute"} for name in sorted(group.metrics)],
    }


def _fits(group: Group, one: Json) -> bool:
    name, _, key = one["Name"].partition(":")
    values = {
        "tag-key": list(group.tags),
        "tag-value": [tag["Value"] for tag in group.tags.values()],
        "tag": [group.tags.get(key, {}).get("Value")],
    }
    if name not in values:
        raise invalid(
            f"Filter type {name} is not correct. Allowed Filter types are: tag-key tag-value tag:<key>"
        )
    return bool(set(values[name]) & set(one.get("Values", [])))


def _page(region: Region, request: Json, name: str, rows: list[Json], *keys: str) -> Json:
    if request.get("MaxRecords", 0) > 100:
        raise invalid("Value at 'maxRecords' failed to satisfy constraint: Member must be at most 100")
    page, token = region.page(
        rows,
        lambda row: " ".join(row[key] for key in keys),
        request.get("MaxRecords", 50),
        request.get("NextToken"),
    )
    return {name: page, "NextToken": token}


@AUTOSCALING.answer
def describe_auto_scaling_groups(region: Region, request: Json) -> Json:
    groups = [
        region.scaling_groups[name]
        for name in set(request.get("AutoScalingGroupNames") or region.scaling_groups)
        if name in region.scaling_groups
    ]
    rows = [
        show_group(group) for group in groups if all(_fits(group, one) for one in request.get("Filters", []))
    ]
    return _page(region, request, "AutoScalingGroups", rows, "AutoScalingGroupName")


@AUTOSCALING.answer
def describe_auto_scaling_instances(region: Region, request: Json) -> Json:
    rows = [
        group.show(member) | {"AutoScalingGroupName": group.name, "HealthStatus": "HEALTHY"}
        for group in region.scaling_groups.values()
        for key, member in group.members.items()
        if key in (request.get("InstanceIds") or [key])
    ]
    return _page(region, request, "AutoScalingInstances", rows, "InstanceId")


@AUTOSCALING.answer
def describe_scaling_activities(region: Region, request: Json) -> Json:
    groups = [
        group
        for name, group in region.scaling_groups.items()
        if request.get("AutoScalingGroupName", name) == name
    ]
    return {
        "Activities": [activity for group in groups for activity in group.activities][
            : request.get("MaxRecords", 100)
        ]
    }


@AUTOSCALING.answer
def describe_tags(region: Region, request: Json) -> Json:
    keys = {"auto-scaling-group": "ResourceId", "key": "Key", "value": "Value"}
    rows = [row for group in region.scaling_groups.values() for row in _tag_rows(group)]
    rows = [
        row
        for row in rows
        if all(row.get(keys.get(one["Name"], "")) in one["Values"] for one in request.get("Filters", []))
    ]
    return _page(region, request, "Tags", rows, "ResourceId", "Key")


@AUTOSCALING.answer
def create_or_update_tags(region: Region, request: Json) -> Json:
    for tag in request["Tags"]:
        if not {"ResourceId", "ResourceType", "PropagateAtLaunch"} <= tag.keys():
            raise invalid("Incomplete tags information for these tags")
        find_group(region, {"AutoScalingGroupName": tag["ResourceId"]}).tags.update(checked_tags([tag]))
    return {}


@AUTOSCALING.answer
def delete_tags(region: Region, request: Json) -> Json:
    for tag in request["Tags"]:
        find_group(region, {"AutoScalingGroupName": tag.get("ResourceId")}).tags.pop(tag["Key"], None)
    return {}


def _attach(key: str, region: Region, request: Json) -> Json:
    check_attachments(region, request)
    record = edit_group(region, request).record
    record[key] = list(dict.fromkeys(record[key] + request[key]))
    return {}


def _detach(key: str, region: Region, request: Json) -> Json:
    record = edit_group(region, request).record
    if missing := set(request[key]) - set(record[key]):
        raise invalid(f"Trying to remove what is not part of the group: {sorted(missing)}")
    record[key] = [one for one in record[key] if one not in request[key]]
    return {}


def _toggle(attribute: str, is_on: bool, region: Region, request: Json) -> Json:
    key, everything = ("Metrics", METRICS) if attribute == "metrics" else ("ScalingProcesses", PROCESSES)
    names = set(request.get(key) or everything)
    if unknown := names - set(everything):
        raise invalid(f"{sorted(unknown)} are not valid {key}.")
    if request.get("Granularity", "1Minute") != "1Minute":
        raise invalid("Valid metrics granularity type is: [1Minute].")
    group = edit_group(region, request)
    setattr(
        group, attribute, getattr(group, attribute) | names if is_on else getattr(group, attribute) - names
    )
    return {}


AUTOSCALING.answers |= {
    "AttachLoadBalancers": partial(_attach, "LoadBalancerNames"),
    "DetachLoadBalancers": partial(_detach, "LoadBalancerNames"),
    "AttachLoadBalancerTargetGroups": partial(_attach, "TargetGroupARNs"),
    "DetachLoadBalancerTargetGroups": partial(_detach, "TargetGroupARNs"),
    "SuspendProcesses": partial(_toggle, "suspended", True),
    "ResumeProcesses": partial(_toggle, "suspended", False),
    "EnableMetricsCollection": partial(_toggle, "metrics", True),
    "DisableMetricsCollection": partial(_toggle, "metrics", False),
}
