"""Auto Scaling groups: what keeps a number of instances running."""

from collections import Counter

from clusterwright_sandbox.aws.compute.catalogue import is_offered
from clusterwright_sandbox.aws.compute.instances import launch, terminate
from clusterwright_sandbox.aws.compute.model import Group, Instance, Member, now
from clusterwright_sandbox.aws.compute.region import Region
from clusterwright_sandbox.aws.compute.templates import find_template
from clusterwright_sandbox.core import CloudError, Json


def log_activity(region: Region, group: Group, description: str, failure: str | None = None) -> Json:
    activity = {
        "ActivityId": region.world.uuid(),
        "AutoScalingGroupName": group.name,
        "Description": description,
        "Cause": "The group's instances differed from its desired capacity.",
        "StartTime": now(),
        "Progress": 100,
        "StatusCode": "Failed" if failure else "Successful",
        "StatusMessage": failure,
    }
    group.activities.appendleft(activity)
    return activity


def specification(record: Json) -> Json:
    mixed = record.get("MixedInstancesPolicy")
    return mixed["LaunchTemplate"]["LaunchTemplateSpecification"] if mixed else record["LaunchTemplate"]  # type: ignore[no-any-return]


def launch_choices(region: Region, record: Json) -> list[Json]:
    """The template's data, once for each instance type that the group may launch."""
    chosen = specification(record)
    data = find_template(region, chosen).data(chosen.get("Version"))
    overrides = record.get("MixedInstancesPolicy", {}).get("LaunchTemplate", {}).get("Overrides", [])
    types = [one["InstanceType"] for one in overrides if "InstanceType" in one] or [
        data.get("InstanceType", "m1.small")
    ]
    return [data | {"InstanceType": name} for name in types]


def current_template(region: Region, group: Group) -> Json:
    chosen = specification(group.record)
    return chosen | {"Version": str(find_template(region, chosen).number(chosen.get("Version")))}


def schedule_scaling(region: Region, group: Group, duration: str = "autoscaling.react") -> None:
    if not group.is_scheduled:
        group.is_scheduled = True
        region.after(duration, lambda: _scale(region, group))


def _scale(region: Region, group: Group) -> None:
    group.is_scheduled = False
    if "Status" in group.record:
        for member in group.alive:
            terminate_member(region, group, member)
        if not group.members and region.scaling_groups.get(group.name) is group:
            del region.scaling_groups[group.name]
        return
    missing = group.record["DesiredCapacity"] - len(group.serving)
    if missing < 0 and "Terminate" not in group.suspended:
        for member in [member for member in group.serving if not member.is_protected][:-missing]:
            terminate_member(region, group, member)
    try:
        for _ in range(0 if "Launch" in group.suspended else missing):
            launch_member(region, group)
    except CloudError as error:
        log_activity(
            region, group, "Launching a new EC2 instance.", f"{error.message} Launching EC2 instance failed."
        )
        schedule_scaling(region, group, "autoscaling.retry")


def _wants_spot(group: Group) -> bool:
    distribution = group.record.get("MixedInstancesPolicy", {}).get("InstancesDistribution")
    if not distribution:
        return False
    base, share = distribution["OnDemandBaseCapacity"], distribution["OnDemandPercentageAboveBaseCapacity"]
    on_demand = sum(not member.instance.is_spot for member in group.serving)
    return bool(on_demand >= base + max(0, len(group.serving) + 1 - base) * share / 100)


def launch_member(region: Region, group: Group) -> Member:
    per_subnet = Counter(member.instance.interface["SubnetId"] for member in group.serving)
    options = [
        (data, subnet)
        for subnet in sorted(group.subnets, key=per_subnet.__getitem__)
        for data in launch_choices(region, group.record)
    ]
    offered = (
        (data, subnet)
        for data, subnet in options
        if subnet in region.subnets
        and is_offered(region, data["InstanceType"], region.subnets[subnet].availability_zone_id)
    )
    data, subnet_id = next(offered, options[0])
    template = current_template(region, group)
    tags = {key: tag["Value"] for key, tag in group.tags.items() if tag["PropagateAtLaunch"]} | {
        "aws:autoscaling:groupName": group.name,
        "aws:ec2launchtemplate:id": template["LaunchTemplateId"],
        "aws:ec2launchtemplate:version": template["Version"],
    }
    instance = launch(region, data, subnet_id, tags, _wants_spot(group))
    group.members[instance.id] = Member(instance, template, group.record["NewInstancesProtectedFromScaleIn"])
    log_activity(region, group, f"Launching a new EC2 instance: {instance.id}")
    return group.members[instance.id]


def terminate_member(region: Region, group: Group, member: Member) -> Json:
    terminate(region, member.instance)
    return log_activity(region, group, f"Terminating EC2 instance: {member.instance.id}")


def replace_terminated(region: Region, instance: Instance) -> None:
    for group in region.scaling_groups.values():
        if group.members.pop(instance.id, None):
            schedule_scaling(region, group)
