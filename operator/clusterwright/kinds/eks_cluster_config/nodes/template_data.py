"""What a group's launch template says, apart from its image."""

import base64
from collections.abc import Mapping, Sequence

from clusterwright.clouds.aws.calls import ec2
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.model import AdditionalVolume, ManagedNodeGroup, NodeGroup
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, System
from clusterwright.kinds.eks_cluster_config.parts.tags import tag_list

TemplateData = ec2.RequestLaunchTemplateData

DEFAULT_VOLUME_SIZE = 80
DEFAULT_IOPS = {"gp3": 3000, "io1": 100, "io2": 100}
DEFAULT_THROUGHPUT = 125
BOTTLEROCKET_DATA_DISK = "/dev/xvdb"

# The field that a plan names for each part of the template. User data has several, so it names the group.
FIELD_OF = {
    "BlockDeviceMappings": "volume*",
    "EbsOptimized": "ebsOptimized",
    "IamInstanceProfile": "iam",
    "ImageId": "ami",
    "InstanceType": "instanceType",
    "KeyName": "ssh",
    "MetadataOptions": "disable*IMDS*",
    "Monitoring": "enableDetailedMonitoring",
    "NetworkInterfaces": "securityGroups",
    "Placement": "placement",
    "SecurityGroupIds": "securityGroups",
    "TagSpecifications": "tags",
    "UserData": "",
}


def template_data(
    group: Group, user_data: bytes, root_device: str, security_groups: Sequence[str]
) -> TemplateData:
    spec, groups = group.spec, sorted(set(security_groups))
    monitoring, placement = spec.enable_detailed_monitoring, spec.placement and spec.placement.group_name
    data: TemplateData = {
        "BlockDeviceMappings": _disks(group, root_device),
        "EbsOptimized": spec.ebs_optimized,
        "MetadataOptions": {
            "HttpTokens": "optional"
            if spec.disable_imdsv1 is False and not spec.disable_pod_imds
            else "required",
            "HttpPutResponseHopLimit": 1 if spec.disable_pod_imds else 2,  # A pod is one hop further away.
        },
        "Monitoring": None if monitoring is None else {"Enabled": monitoring},
        "Placement": {"GroupName": placement} if placement else None,
        "UserData": base64.b64encode(user_data).decode() or None,
    }
    if group.managed:
        data["SecurityGroupIds"] = groups
    else:
        data["NetworkInterfaces"] = [{"DeviceIndex": 0, "Groups": groups}]
        data["InstanceType"] = None if group.mixed else group.named_types[0]
    return data


def tag_specifications(
    group: Group, tags: Mapping[str, str]
) -> list[ec2.LaunchTemplateTagSpecificationRequest]:
    listed = tag_list(dict(sorted({"Name": group.instance_name, **tags}.items())))
    return [{"ResourceType": name, "Tags": listed} for name in ("instance", "network-interface", "volume")]


def main_device(group: Group, root_device: str) -> str:
    """The disk that the group's own volume fields describe."""
    has_data_disk = group.system is System.BOTTLEROCKET
    return group.spec.volume_name or (BOTTLEROCKET_DATA_DISK if has_data_disk else root_device)


def disks_in(data: Json) -> dict[str, Json]:
    return {each["DeviceName"]: each["Ebs"] for each in data.get("BlockDeviceMappings", ()) if "Ebs" in each}


def hides_metadata(data: Json) -> bool:
    """Whether a template keeps pods from the metadata service."""
    options = data.get("MetadataOptions", {})
    return bool(options.get("HttpTokens") == "required" and options.get("HttpPutResponseHopLimit") == 1)


def _disks(group: Group, root_device: str) -> list[ec2.LaunchTemplateBlockDeviceMappingRequest]:
    spec = group.spec
    disks = {main_device(group, root_device): _ebs(spec)}
    if spec.volume_encrypted and group.system is System.BOTTLEROCKET:
        disks.setdefault(root_device, {"Encrypted": True, "KmsKeyId": spec.volume_kms_key_id or None})
    for volume in spec.additional_volumes or ():
        if volume.volume_name in disks:
            raise group.refusal("additionalVolumes", f"{volume.volume_name} is the node's own disk")
        disks[volume.volume_name] = _ebs(volume) | {"SnapshotId": volume.snapshot_id or None}
    return [{"DeviceName": device, "Ebs": ebs} for device, ebs in sorted(disks.items())]


def _ebs(volume: NodeGroup | ManagedNodeGroup | AdditionalVolume) -> ec2.LaunchTemplateEbsBlockDeviceRequest:
    volume_type = volume.volume_type or "gp3"
    return {
        "DeleteOnTermination": True,
        "Encrypted": volume.volume_encrypted,
        "Iops": volume.volume_iops or DEFAULT_IOPS.get(volume_type),
        "KmsKeyId": volume.volume_kms_key_id or None,
        "Throughput": volume.volume_throughput or (DEFAULT_THROUGHPUT if volume_type == "gp3" else None),
        "VolumeSize": DEFAULT_VOLUME_SIZE if volume.volume_size is None else volume.volume_size or None,
        "VolumeType": volume_type,
    }
