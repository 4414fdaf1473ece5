"""The Auto Scaling calls that act on a group's single instances."""

from clusterwright_sandbox.aws.compute.autoscaling import log_activity, schedule_scaling, terminate_member
from clusterwright_sandbox.aws.compute.autoscaling_api import edit_group
from clusterwright_sandbox.aws.compute.autoscaling_rules import invalid
from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.model import Group, Member
from clusterwright_sandbox.aws.compute.region import AUTOSCALING, Region
from clusterwright_sandbox.core import Json


def _members(group: Group, request: Json, *states: str) -> list[Member]:
    for instance_id in request.get("InstanceIds", []):
        if instance_id not in group.members:
            raise invalid(f"The instance {instance_id} is not part of Auto Scaling group {group.name}.")
        if group.show(group.members[instance_id])["LifecycleState"] not in states:
            raise invalid(f"The instance {instance_id} is not in {' or '.join(states)}.")
    return [group.members[instance_id] for instance_id in request.get("InstanceIds", [])]


def _change_capacity(group: Group, change: int) -> None:
    low, desired, high = (group.record[key] for key in ("MinSize", "DesiredCapacity", "MaxSize"))
    if not low <= desired + change <= high:
        raise invalid(
            f"AutoScalingGroup {group.name} has min-size={low}, max-size={high}, and "
            f"desired-size={desired}. The call would violate the group's size constraints."
        )
    group.record["DesiredCapacity"] += change


@AUTOSCALING.answer
def terminate_instance_in_auto_scaling_group(region: Region, request: Json) -> Json:
    instance_id = request["InstanceId"]
    group = next((group for group in region.scaling_groups.values() if instance_id in group.members), None)
    if group is None:
        raise invalid(f"Instance Id not found - No managed instance found for instance ID: {instance_id}")
    member = group.members[instance_id]
    if not member.instance.is_alive:
        raise AwsError("ScalingActivityInProgress", f"Activity to terminate {instance_id} is in progress.")
    if request["ShouldDecrementDesiredCapacity"] and not member.is_on_standby:
        _change_capacity(group, -1)
    schedule_scaling(region, group)
    return {"Activity": terminate_member(region, group, member)}


@AUTOSCALING.answer
def set_instance_protection(region: Region, request: Json) -> Json:
    for member in _members(edit_group(region, request), request, "InService", "Standby"):
        member.is_protected = request["ProtectedFromScaleIn"]
    return {}


@AUTOSCALING.answer
def enter_standby(region: Region, request: Json) -> Json:
    group = edit_group(region, request)
    members = _members(group, request, "InService")
    _change_capacity(group, -len(members) if request["ShouldDecrementDesiredCapacity"] else 0)
    for member in members:
        member.is_on_standby = True
    return {
        "Activities": [
            log_activity(region, group, f"Moving EC2 instance to Standby: {one.instance.id}")
            for one in members
        ]
    }


@AUTOSCALING.answer
def exit_standby(region: Region, request: Json) -> Json:
    group = edit_group(region, request)
    members = _members(group, request, "Standby")
    _change_capacity(group, len(members))
    for member in members:
        member.is_on_standby = False
    return {
        "Activities": [
            log_activity(region, group, f"Moving EC2 instance out of Standby: {one.instance.id}")
            for one in members
        ]
    }
