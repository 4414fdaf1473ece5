"""A launch template's disks and instance settings, as fields of a group."""

from clusterwright.engine.documents import dig
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.group import System
from clusterwright.kinds.eks_cluster_config.nodes.template import Stamp
from clusterwright.kinds.eks_cluster_config.nodes.template_data import (
    BOTTLEROCKET_DATA_DISK,
    DEFAULT_IOPS,
    DEFAULT_THROUGHPUT,
    DEFAULT_VOLUME_SIZE,
    disks_in,
    hides_metadata,
)

ROOT_DEVICES = ("/dev/xvda", "/dev/sda1")


def machine_fields(version: Json, family: str | None) -> Json:
    data, stamp = version["LaunchTemplateData"], Stamp.of(version)
    disks = disks_in(data)
    roots = [disks.pop(name) for name in ([stamp.root_device] if stamp else ROOT_DEVICES) if name in disks]
    if (family or "").startswith(System.BOTTLEROCKET.value):
        roots = [disks.pop(BOTTLEROCKET_DATA_DISK, {})]
    return {
        **_volume(roots[0] if roots else {}),
        "additionalVolumes": [
            {"volumeName": name, **_volume(ebs), "snapshotID": ebs.get("SnapshotId")}
            for name, ebs in sorted(disks.items())
        ]
        or None,
        "disableIMDSv1": None if dig(data, "MetadataOptions.HttpTokens") == "required" else False,
        "disablePodIMDS": hides_metadata(data) or None,
        "ebsOptimized": data.get("EbsOptimized"),
        "enableDetailedMonitoring": dig(data, "Monitoring.Enabled"),
        "placement.groupName": dig(data, "Placement.GroupName") or None,
    }


def _volume(ebs: Json) -> Json:
    fields = {
        "volumeSize": ("VolumeSize", DEFAULT_VOLUME_SIZE),
        "volumeType": ("VolumeType", "gp3"),
        "volumeIOPS": ("Iops", DEFAULT_IOPS.get(ebs.get("VolumeType", "gp3"))),
        "volumeThroughput": ("Throughput", DEFAULT_THROUGHPUT),
        "volumeEncrypted": ("Encrypted", None),
        "volumeKmsKeyID": ("KmsKeyId", None),
    }
    return {
        field: ebs[name] for field, (name, default) in fields.items() if ebs.get(name, default) != default
    }
