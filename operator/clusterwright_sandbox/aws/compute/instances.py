"""Instances, launched from launch template data."""

from typing import Any

from clusterwright_sandbox.aws.compute.catalogue import IMAGES, architectures, is_offered
from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.images import Image
from clusterwright_sandbox.aws.compute.interfaces import add_interface, remove_interface
from clusterwright_sandbox.aws.compute.listing import Kind
from clusterwright_sandbox.aws.compute.model import Instance, now
from clusterwright_sandbox.aws.compute.region import EC2, Region
from clusterwright_sandbox.aws.compute.security_groups import GROUPS
from clusterwright_sandbox.aws.compute.vpcs import SUBNETS
from clusterwright_sandbox.core import Json

STATE_CODES = {"pending": 0, "running": 16, "shutting-down": 32, "terminated": 48}
VOLUME_OPTIONS = {"Iops": ("gp3", "io1", "io2"), "Throughput": ("gp3",)}


def _view(_: Region, instance: Instance) -> Json:
    shown = {
        "InstanceId": instance.id,
        "ImageId": instance.image.id,
        "InstanceType": instance.type,
        "Architecture": instance.image.architecture,
        "State": {"Name": instance.state, "Code": STATE_CODES[instance.state]},
        "LaunchTime": instance.launched,
        "Placement": {"AvailabilityZone": instance.zone},
        "KeyName": instance.data.get("KeyName"),
        "EbsOptimized": instance.data.get("EbsOptimized", False),
        "InstanceLifecycle": "spot" if instance.is_spot else None,
        "RootDeviceName": instance.image.root_device,
        "MetadataOptions": instance.data.get("MetadataOptions"),
    }
    if instance.state == "terminated":
        return shown
    interface = instance.interface
    address = {key: interface[key] for key in ("SubnetId", "VpcId", "PrivateIpAddress")}
    return (
        shown
        | address
        | {
            "PrivateDnsName": instance.hostname,
            "PublicIpAddress": interface.get("Association", {}).get("PublicIp"),
            "SecurityGroups": interface["Groups"],
            "NetworkInterfaces": [
                address | {key: interface[key] for key in ("NetworkInterfaceId", "Groups")}
            ],
            "IamInstanceProfile": instance.profile
            and {"Arn": instance.profile.arn, "Id": instance.profile.id},
        }
    )


INSTANCES = Kind(
    "i",
    "instance",
    "Instances",
    "InstanceId",
    "InvalidInstanceID.NotFound",
    lambda region: region.instances,
    _view,
    {
        "instance-state-name": "state.name",
        "availability-zone": "placement.availability-zone",
        "instance.group-id": "security-group.group-id",
    },
    wrap=lambda page: {
        "Reservations": [{"ReservationId": f"r{one['InstanceId'][1:]}", "Instances": [one]} for one in page]
    },
)


def group_ids(data: Json) -> list[str]:
    interfaces = data.get("NetworkInterfaces") or [{}]
    return interfaces[0].get("Groups") or data.get("SecurityGroupIds", [])  # type: ignore[no-any-return]


def _profile(region: Region, data: Json) -> Any:
    if not (reference := data.get("IamInstanceProfile")):
        return None
    name = reference.get("Name") or reference["Arn"].rpartition("/")[2]
    profile = region.iam.instance_profiles.get(name)
    if profile is None or reference.get("Arn", profile.arn) != profile.arn or region.lags(profile.arn, "iam"):
        key = "name" if "Name" in reference else "arn"
        message = (
            f"Value ({reference.get('Name') or reference['Arn']}) for parameter iamInstanceProfile.{key} "
            f"is invalid. Invalid IAM Instance Profile {key}"
        )
        raise AwsError("InvalidParameterValue", message)
    return profile


def _check_volumes(data: Json, image: Image) -> None:
    for mapping in data.get("BlockDeviceMappings", []):
        volume = mapping.get("Ebs", {})
        kind, needed = volume.get("VolumeType", "gp3"), image.disks.get(mapping.get("DeviceName"), 1)
        for option, kinds in VOLUME_OPTIONS.items():
            if option in volume and kind not in kinds:
                raise AwsError(
                    "InvalidParameterCombination",
                    f"The parameter {option.lower()} is not supported for {kind} volumes.",
                )
        if kind in ("io1", "io2") and "Iops" not in volume:
            raise AwsError(
                "InvalidParameterCombination", f"The parameter iops must be specified for {kind} volumes."
            )
        if volume.get("KmsKeyId") and not volume.get("Encrypted"):
            raise AwsError(
                "InvalidParameterDependency",
                "The parameter KmsKeyId requires the parameter Encrypted to be set.",
            )
        if volume.get("VolumeSize", needed) < needed:
            raise AwsError(
                "InvalidBlockDeviceMapping",
                f"Volume of size {volume['VolumeSize']}GB is smaller than snapshot, expect size >= "
                f"{needed}GB",
            )


def check_launch(region: Region, data: Json) -> None:
    """What a dry run of RunInstances would find."""
    if "ImageId" not in data:
        raise AwsError("MissingParameter", "The request must contain the parameter ImageId")
    image = IMAGES.get(region, data["ImageId"])
    supported = architectures(data.get("InstanceType", ""))
    if not supported:
        raise AwsError(
            "InvalidParameterValue", f"Invalid value '{data.get('InstanceType')}' for InstanceType."
        )
    if image.architecture not in supported and region.switch("ec2.checks_architecture"):
        message = (
            f"The architecture '{','.join(supported)}' of the specified instance type does not match the "
            f"architecture '{image.architecture}' of the specified AMI."
        )
        raise AwsError("InvalidParameterValue", message)
    if data.get("NetworkInterfaces") and data.get("SecurityGroupIds"):
        raise AwsError(
            "InvalidParameterCombination",
            "Network interfaces and an instance-level security groups may not be specified on the same "
            "request",
        )
    if "KeyName" in data and data["KeyName"] not in region.ec2.key_pairs:
        raise AwsError("InvalidKeyPair.NotFound", f"The key pair '{data['KeyName']}' does not exist")
    for group_id in group_ids(data):
        GROUPS.get(region, group_id)
    _profile(region, data)
    _check_volumes(data, image)


def template_tags(data: Json, resource_type: str) -> dict[str, str]:
    fitting = (one for one in data.get("TagSpecifications", []) if one.get("ResourceType") == resource_type)
    return {
        tag["Key"]: tag.get("Value", "") for specification in fitting for tag in specification.get("Tags", [])
    }


def launch(
    region: Region, data: Json, subnet_id: str, tags: dict[str, str], is_spot: bool = False
) -> Instance:
    check_launch(region, data)
    subnet = SUBNETS.get(region, subnet_id)
    if not is_offered(region, data["InstanceType"], subnet.availability_zone_id):
        message = (
            f"Your requested instance type ({data['InstanceType']}) is not supported in your requested "
            f"Availability Zone ({subnet.availability_zone})."
        )
        raise AwsError("Unsupported", message)
    region.check_quota(
        "instances", sum(one.is_alive for one in region.instances.values()), "InstanceLimitExceeded"
    )
    instance_id = INSTANCES.new_id()
    is_public = (data.get("NetworkInterfaces") or [{}])[0].get(
        "AssociatePublicIpAddress", subnet.map_public_ip_on_launch
    )
    groups = group_ids(data) or [region.ec2.get_default_security_group(subnet.vpc_id).id]
    interface = add_interface(
        region,
        subnet_id,
        groups,
        "",
        attached_to=instance_id,
        is_public=is_public,
        tags=template_tags(data, "network-interface"),
    )
    by_id = subnet.private_dns_name_options_on_launch["HostnameType"] == "resource-name"
    host = instance_id if by_id else f"ip-{interface['PrivateIpAddress'].replace('.', '-')}"
    domain = "ec2.internal" if region.name == "us-east-1" else f"{region.name}.compute.internal"
    image = region.images.by_id[data["ImageId"]]
    instance = Instance(
        instance_id, data, image, interface, _profile(region, data), f"{host}.{domain}", now(), is_spot
    )
    region.instances[instance_id] = instance
    INSTANCES.created(region, instance_id, template_tags(data, "instance") | tags)
    region.after(
        "ec2.instance_boot", lambda: setattr(instance, "state", instance.state.replace("pending", "running"))
    )
    return instance


def terminate(region: Region, instance: Instance) -> None:
    def finish() -> None:
        instance.state = "terminated"
        remove_interface(region, instance.interface["NetworkInterfaceId"])
        region.expire_later(region.instances, instance.id)
        for listener in region.termination_listeners:
            listener(region, instance)

    if instance.is_alive:
        instance.state = "shutting-down"
        region.after("ec2.instance_stop", finish)


@EC2.answer
def run_instances(region: Region, request: Json) -> Json:
    subnet_id = (
        request.get("SubnetId")
        or (request.get("NetworkInterfaces") or [{}])[0].get("SubnetId")
        or next(iter(region.subnets))
    )
    launched = [launch(region, request, subnet_id, {}) for _ in range(request["MaxCount"])]
    return {"OwnerId": region.account, "Instances": [INSTANCES.show(region, one.id, one) for one in launched]}


@EC2.answer
def terminate_instances(region: Region, request: Json) -> Json:
    changes = []
    for instance in [INSTANCES.get(region, instance_id) for instance_id in request["InstanceIds"]]:
        previous = _view(region, instance)["State"]
        terminate(region, instance)
        changes.append(
            {
                "InstanceId": instance.id,
                "PreviousState": previous,
                "CurrentState": _view(region, instance)["State"],
            }
        )
    return {"TerminatingInstances": changes}
