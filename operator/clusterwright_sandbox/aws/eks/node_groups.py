"""Managed node groups: the API, and what it refuses."""

import json

from clusterwright_sandbox.aws.compute.catalogue import architectures
from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.images import Image
from clusterwright_sandbox.aws.compute.templates import find_template
from clusterwright_sandbox.aws.eks import managed_scaling
from clusterwright_sandbox.aws.eks.join import LABEL_KEY, LABEL_VALUE
from clusterwright_sandbox.aws.eks.managed_launch import check_template, launch_data
from clusterwright_sandbox.aws.eks.model import (
    Cluster,
    EksRegion,
    NodeGroup,
    assumable_role,
    check_name,
    checked_tags,
    in_use,
    invalid,
    minor_of,
    not_found,
    operation,
    run,
    subnets_in,
)
from clusterwright_sandbox.aws.eks.updates import check_updatable, start_update, timed
from clusterwright_sandbox.core import CloudError, Json

RESERVED_LABELS = ("kubernetes.io/", "k8s.io/", "eks.amazonaws.com/")
DEFAULT_SIZES = {"minSize": 1, "maxSize": 2, "desiredSize": 2}


def _check_settings(record: Json) -> None:
    sizes = record["scalingConfig"]
    if sizes["minSize"] > sizes["desiredSize"]:
        raise invalid(
            f"Minimum capacity {sizes['minSize']} can't be greater than desired size {sizes['desiredSize']}"
        )
    if sizes["desiredSize"] > sizes["maxSize"]:
        raise invalid(
            f"desired capacity {sizes['desiredSize']} can't be greater than max size {sizes['maxSize']}"
        )
    for key, value in record["labels"].items():
        if key.startswith(RESERVED_LABELS):
            raise invalid(f"Label cannot start with reserved prefixes {list(RESERVED_LABELS)}")
        if not (LABEL_KEY.fullmatch(key) and LABEL_VALUE.fullmatch(value)):
            raise invalid(f"The label {key}={value} is not a valid Kubernetes label")
    for taint in record.get("taints") or []:
        if "effect" not in taint or not (
            LABEL_KEY.fullmatch(taint.get("key", "")) and LABEL_VALUE.fullmatch(taint.get("value", ""))
        ):
            raise invalid(f"The taint {taint} is not a valid Kubernetes taint")
    repair = record.get("nodeRepairConfig") or {}
    given = record["updateConfig"].keys() | repair.keys()
    for count, share in (
        ("maxUnavailable", "maxUnavailablePercentage"),
        *(
            (f"{name}Count", f"{name}Percentage")
            for name in ("maxUnhealthyNodeThreshold", "maxParallelNodesRepaired")
        ),
    ):
        if {count, share} <= given:
            raise invalid(f"Only one of {count} and {share} can be specified")


def _user_template(cluster: Cluster, asked: Json | None) -> tuple[Json | None, Json]:
    """The specification as EKS reports it, and the data that it names."""
    if not asked:
        return None, {}
    if ("id" in asked) == ("name" in asked):
        raise invalid("Either provide launch template ID or launch template name in the request.")
    try:
        template = find_template(
            cluster.region, {"LaunchTemplateId": asked.get("id"), "LaunchTemplateName": asked.get("name")}
        )
        number = template.number(asked.get("version"))
    except CloudError as error:
        raise invalid(f"Launch template could not be found : {error.message}") from error
    return {"id": template.id, "name": template.name, "version": str(number)}, template.data(str(number))


def _image(cluster: Cluster, record: Json, data: Json, version: str, release: str | None) -> Image:
    images = cluster.region.images
    if (record["amiType"] == "CUSTOM") != ("ImageId" in data):
        raise invalid("The launch template must specify an image id if, and only if, the amiType is CUSTOM.")
    if "ImageId" in data:
        if data["ImageId"] not in images.by_id:
            raise invalid(f"The image id '[{data['ImageId']}]' does not exist")
        return images.by_id[data["ImageId"]]
    if (image := images.for_node_group(record["amiType"], minor_of(version), release)) is None:
        raise invalid(
            f"Requested release version {release} is not valid for kubernetes version {version}."
            if release
            else f"AMI Type {record['amiType']} is not supported for kubernetes version {version}"
        )
    for instance_type in record["instanceTypes"] or [data.get("InstanceType", "")]:
        if image.architecture not in architectures(instance_type):
            raise invalid(
                f"[{instance_type}] is not a valid instance type for requested amiType {record['amiType']}"
            )
    return image


def _versions(record: Json, image: Image) -> Json:
    return {
        "version": f"1.{image.minor}",
        "releaseVersion": image.id if record["amiType"] == "CUSTOM" else image.release_version,
    }


def _check_new(eks_region: EksRegion, cluster: Cluster, request: Json) -> None:
    name = request["nodegroupName"]
    check_name(name, 63)
    if name in cluster.node_groups:
        raise in_use(f"NodeGroup already exists with name {name} and cluster name {cluster.name}")
    if eks_region.region.world.quotas.exceeded("eks.node_groups", len(cluster.node_groups) + 1):
        raise AwsError(
            "ResourceLimitExceededException", "You have reached the limit of node groups for this cluster."
        )
    assumable_role(eks_region.region, request["nodeRole"], "ec2.amazonaws.com")
    if not subnets_in(eks_region.region, request["subnets"], cluster.network["vpcId"]):
        raise invalid("Subnets are required")
    if request.get("version", cluster.record["version"]) != cluster.record["version"]:
        raise invalid(
            "Nodegroup Kubernetes version should be equal to Cluster kubernetes version "
            f"{cluster.record['version']}"
        )
    if "launchTemplate" in request and request.keys() & {"diskSize", "remoteAccess"}:
        raise invalid("Disk size and remote access must be specified within the launch template.")
    if request.get("scalingConfig", DEFAULT_SIZES).keys() != DEFAULT_SIZES.keys():
        raise invalid("A scalingConfig needs all of minSize, maxSize and desiredSize at creation")


@operation
def create_nodegroup(eks_region: EksRegion, request: Json) -> Json:
    region, cluster, name = eks_region.region, eks_region.serving(request), request["nodegroupName"]
    _check_new(eks_region, cluster, request)
    template, data = _user_template(cluster, request.get("launchTemplate"))
    check_template(data, request)
    arn = cluster.part_arn("nodegroup", name)
    record = {
        "nodegroupName": name,
        "nodegroupArn": arn,
        "clusterName": cluster.name,
        "createdAt": region.world.now(),
        "modifiedAt": region.world.now(),
        "status": "CREATING",
        "capacityType": request.get("capacityType", "ON_DEMAND"),
        "scalingConfig": dict(request.get("scalingConfig", DEFAULT_SIZES)),
        "instanceTypes": request.get("instanceTypes") or (None if "InstanceType" in data else ["t3.medium"]),
        "subnets": request["subnets"][::-1],
        "amiType": request.get("amiType", "CUSTOM" if "ImageId" in data else "AL2023_x86_64_STANDARD"),
        "labels": request.get("labels", {}),
        "health": {"issues": []},
        "updateConfig": request.get("updateConfig") or {"maxUnavailable": 1},
        "launchTemplate": template,
        "tags": checked_tags(request),
        **{
            key: request.get(key) or None
            for key in ("nodeRole", "remoteAccess", "taints", "nodeRepairConfig", "warmPoolConfig")
        },
    }
    _check_settings(record)
    image = _image(cluster, record, data, cluster.record["version"], request.get("releaseVersion"))
    record |= _versions(record, image) | {
        "diskSize": None if template else request.get("diskSize", max(image.disks.values()))
    }
    group = NodeGroup(record, id=arn.rpartition("/")[2])
    derived = launch_data(cluster, group, data, image)
    cluster.node_groups[name] = group
    run(region, managed_scaling.create(cluster, group, derived))
    return {"nodegroup": record | {"resources": None}}


def _group(eks_region: EksRegion, request: Json) -> NodeGroup:
    cluster = eks_region.cluster(request)
    if (group := cluster.node_groups.get(request["nodegroupName"])) is None:
        raise not_found(f"No node group found for name: {request['nodegroupName']}.")
    managed_scaling.observe(cluster, group)
    return group


@operation
def describe_nodegroup(eks_region: EksRegion, request: Json) -> Json:
    return {"nodegroup": _group(eks_region, request).record}


@operation
def list_nodegroups(eks_region: EksRegion, request: Json) -> Json:
    return eks_region.listing(request, "nodegroups", eks_region.cluster(request).node_groups)


def _edited_labels(record: Json, edit: Json) -> Json:
    added, removed = edit.get("addOrUpdateLabels", {}), edit.get("removeLabels", [])
    if added.keys() & set(removed):
        raise invalid("A label cannot be both added and removed")
    return {key: value for key, value in (record["labels"] | added).items() if key not in removed}


def _edited_taints(record: Json, edit: Json) -> list[Json] | None:
    current, added, removed = (
        {(one.get("key"), one.get("effect")): one for one in taints or []}
        for taints in (record["taints"], edit.get("addOrUpdateTaints"), edit.get("removeTaints"))
    )
    if added.keys() & removed.keys():
        raise invalid("A taint cannot be both added and removed")
    return [taint for key, taint in (current | added).items() if key not in removed] or None


@operation
def update_nodegroup_config(eks_region: EksRegion, request: Json) -> Json:
    cluster, group = eks_region.serving(request), _group(eks_region, request)
    check_updatable(cluster, group)
    record = group.record
    changed: Json = {
        key: request[key] for key in ("updateConfig", "nodeRepairConfig", "warmPoolConfig") if key in request
    }
    changed |= {
        "labels": _edited_labels(record, request.get("labels", {})),
        "taints": _edited_taints(record, request.get("taints", {})),
    }
    if "scalingConfig" in request:
        changed["scalingConfig"] = record["scalingConfig"] | request["scalingConfig"]
    _check_settings(record | changed)
    if record | changed == record and "scalingConfig" not in request:
        raise invalid("No changes needed for the nodegroup configuration provided")

    def apply() -> None:
        record.update(changed)
        if "scalingConfig" in request:
            managed_scaling.resize(cluster, group, changed["scalingConfig"])

    params = {key[0].upper() + key[1:]: str(value) for key, value in request.get("scalingConfig", {}).items()}
    for key, name in (
        ("addOrUpdateLabels", "LabelsToAdd"),
        ("removeLabels", "LabelsToRemove"),
        ("addOrUpdateTaints", "TaintsToAdd"),
        ("removeTaints", "TaintsToRemove"),
    ):
        if edit := (request.get("labels", {}) | request.get("taints", {})).get(key):
            params[name] = json.dumps(edit)
    return start_update(cluster, group, "ConfigUpdate", params, timed("eks.update", apply))


@operation
def update_nodegroup_version(eks_region: EksRegion, request: Json) -> Json:
    cluster, group = eks_region.serving(request), _group(eks_region, request)
    check_updatable(cluster, group)
    record, current = group.record, group.record["launchTemplate"]
    template, data = _user_template(
        cluster,
        request.get("launchTemplate") or (current and {"id": current["id"], "version": current["version"]}),
    )
    if (template or {}).get("id") != (current or {}).get("id"):
        raise invalid(
            "A node group can move only to another version of the launch template that it was created with."
        )
    check_template(data, request | {key: record[key] for key in ("instanceTypes", "capacityType")})
    # With no version given, the group moves to the cluster's.
    version = (cluster.record | request)["version"]
    if "ImageId" not in data and not minor_of(record["version"]) <= minor_of(version) <= cluster.minor:
        raise invalid(
            f"Requested Nodegroup Kubernetes version {version} is not between its own, "
            f"{record['version']}, and the cluster's"
        )
    image = _image(cluster, record, data, version, request.get("releaseVersion"))
    changed: Json = _versions(record, image) | {"launchTemplate": template}
    params = {"Version": changed["version"], "ReleaseVersion": changed["releaseVersion"]}
    if template:
        params |= {"LaunchTemplateName": template["name"], "LaunchTemplateVersion": template["version"]}
    work = managed_scaling.roll(
        cluster, group, launch_data(cluster, group, data, image), changed, request.get("force", False)
    )
    return start_update(cluster, group, "VersionUpdate", params, work)


@operation
def delete_nodegroup(eks_region: EksRegion, request: Json) -> Json:
    cluster, group = eks_region.cluster(request), _group(eks_region, request)
    if group.running_update:
        raise in_use(f"Nodegroup {request['nodegroupName']} has an update in progress")
    if group.status != "DELETING":
        group.record["status"] = "DELETING"
        run(eks_region.region, managed_scaling.delete(cluster, group))
    return {"nodegroup": group.record}
