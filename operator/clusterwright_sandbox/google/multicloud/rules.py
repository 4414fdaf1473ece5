"""What the Multi-Cloud API fills into clusters and node pools, and what it refuses."""

import ipaddress
import re

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.documents import at
from clusterwright_sandbox.google.errors import require
from clusterwright_sandbox.google.state import State
from clusterwright_sandbox.google.switches import Switch
from clusterwright_sandbox.google.wire import snake

_AMERICAS = ["ca-central-1", "sa-east-1", "us-east-1", "us-east-2", "us-west-1", "us-west-2"]
_EUROPE = ["eu-central-1", "eu-north-1", "eu-west-1", "eu-west-2", "eu-west-3"]
_PACIFIC = ["ap-northeast-1", "ap-northeast-2", "ap-south-1", "ap-southeast-1", "ap-southeast-2"]
_NEARBY = {
    **dict.fromkeys(("us", "northamerica", "southamerica"), _AMERICAS),
    **dict.fromkeys(("asia", "australia"), _PACIFIC),
    "europe": _EUROPE,
}
_MOST_ITEMS = {
    "authorization.adminGroups": 10,
    "authorization.adminUsers": 10,
    "controlPlane.subnetIds": 3,
    "controlPlane.tags": 50,
    "networking.podAddressCidrBlocks": 1,
    "networking.serviceAddressCidrBlocks": 1,
}
_ANNOTATION_KEY = re.compile(r"([a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?/)?[^\W_]([\w.-]{0,61}[^\W_])?", re.ASCII)


def aws_regions(location: str) -> list[str]:
    regions = _NEARBY.get(location.partition("-")[0], [])
    require(regions, "location", f'"{location}" is not a supported location')
    return regions


def check_annotations(annotations: dict[str, str]) -> None:
    for key in annotations:
        require(_ANNOTATION_KEY.fullmatch(key), "annotations", f'"{key}" is not a valid annotation key')
    size = sum(len((key + value).encode()) for key, value in annotations.items())
    require(size <= 256 * 1024, "annotations", "keys and values may total at most 256 KiB")


def check_cluster(location: str, cluster: Json) -> None:
    require(len(cluster.get("description", "").encode()) <= 255, "description", "longer than 255 bytes")
    region = cluster["awsRegion"]
    require(region in aws_regions(location), "aws_region", f'"{region}" is not supported in {location}')
    is_number = re.fullmatch(r"projects/[0-9]+", cluster["fleet"]["project"])
    require(is_number, "fleet.project", "must have the form projects/<project-number>")
    for path, most in _MOST_ITEMS.items():
        require(len(at(cluster, path) or ()) <= most, snake(path), f"at most {most} allowed")
    plane = cluster["controlPlane"]
    subnets = plane["subnetIds"]
    require(len(set(subnets)) == len(subnets), "control_plane.subnet_ids", "each must be in its own zone")
    for key, value in plane.get("tags", {}).items():
        valid = re.fullmatch(r"[\w .+=:@/-]{1,127}", key) and re.fullmatch(r"[\w .+=:@/-]{0,255}", value)
        require(valid, "control_plane.tags", f'the tag "{key}" has an invalid key or value')
    for path in ("networking.podAddressCidrBlocks", "networking.serviceAddressCidrBlocks"):
        require(_is_ipv4_range(at(cluster, path)[0]), snake(path), "not an IPv4 range")


def _is_ipv4_range(text: str) -> bool:
    try:
        ipaddress.IPv4Network(text)
    except ValueError:
        return False
    return "/" in text


def check_version(state: State, field: str, wanted: str, current: str | None) -> None:
    if wanted == current:
        return
    require(wanted in state.versions, field, f'"{wanted}" is not a supported version')
    if current is None:
        require(state.versions[wanted], field, f'"{wanted}" is not enabled for creation')
        return
    new, old = version_numbers(wanted), version_numbers(current)
    require(new[1] <= old[1] + 1, field, f"cannot skip a minor version from {current} to {wanted}")
    require(new > old or state.on(Switch.ALLOW_DOWNGRADES), field, f"cannot downgrade from {current}")


def version_numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]+", version)]


def fill_volume(state: State, parent: Json, key: str, size_gib: int) -> None:
    volume = parent[key] = {"sizeGib": size_gib, "volumeType": "GP2"} | parent.get(key, {})
    require(volume["sizeGib"] > 0, snake(f"{key}.sizeGib"), "must be positive")
    for setting, default in (("iops", 3000), ("throughput", 125)):
        if volume["volumeType"] == "GP3":
            volume.setdefault(setting, default)
        elif volume.pop(setting, None):
            require(state.on(Switch.DROP_GP3_SETTINGS), snake(f"{key}.{setting}"), "only valid for GP3")


def fill_cluster(state: State, cluster: Json) -> None:
    plane = cluster["controlPlane"]
    plane.setdefault("instanceType", "t3.medium" if state.on(Switch.OTHER_INSTANCE_TYPE) else "m5.large")
    plane["awsServicesAuthentication"].setdefault("roleSessionName", "multicloud-service-agent")
    fill_volume(state, plane, "rootVolume", 32)
    fill_volume(state, plane, "mainVolume", 8)
    logging = cluster.setdefault("loggingConfig", {}).setdefault("componentConfig", {})
    logging.setdefault("enableComponents", ["SYSTEM_COMPONENTS"])
    if not state.on(Switch.BARE_CLUSTERS):
        cluster.setdefault("monitoringConfig", {}).setdefault("managedPrometheusConfig", {})
        cluster.setdefault("binaryAuthorization", {}).setdefault("evaluationMode", "DISABLED")
    if state.on(Switch.ADD_SYSTEM_METADATA):
        cluster.setdefault("annotations", {})["gkemulticloud.googleapis.com/managed"] = "true"
        plane.setdefault("tags", {})["gke:multicloud:managed"] = "true"
    if state.on(Switch.INSTANCE_PROFILE_AS_ARN) and not plane["iamInstanceProfile"].startswith("arn:"):
        account = plane["awsServicesAuthentication"]["roleArn"].partition(":role/")[0]
        plane["iamInstanceProfile"] = f"{account}:instance-profile/{plane['iamInstanceProfile']}"
