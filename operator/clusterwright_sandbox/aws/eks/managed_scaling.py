"""What EKS does behind a managed node group: builds its Auto Scaling group, rolls it, and removes it."""

from collections.abc import Collection

from clusterwright_sandbox.aws.compute import autoscaling, autoscaling_api, templates
from clusterwright_sandbox.aws.compute.model import Group, Template
from clusterwright_sandbox.aws.compute.policies import find_role
from clusterwright_sandbox.aws.compute.routing import is_public
from clusterwright_sandbox.aws.eks.access import admit, node_entry_type
from clusterwright_sandbox.aws.eks.join import nodes_of
from clusterwright_sandbox.aws.eks.kubernetes import workloads
from clusterwright_sandbox.aws.eks.model import Cluster, NodeGroup, Steps, wait_for
from clusterwright_sandbox.aws.eks.updates import Work
from clusterwright_sandbox.core import CloudError, Json

SIZES = {"minSize": "MinSize", "maxSize": "MaxSize", "desiredSize": "DesiredCapacity"}
NOT_JOINED = "Instances failed to join the kubernetes cluster"


def _scaling_group(cluster: Cluster, group: NodeGroup) -> Group | None:
    return cluster.region.scaling_groups.get(group.scaling_group_name)


def observe(cluster: Cluster, group: NodeGroup) -> None:
    """EKS reports the size that an autoscaler gave the Auto Scaling group, and notices if that is gone."""
    if group.status in ("ACTIVE", "DEGRADED") and not group.running_update:
        if scaling := _scaling_group(cluster, group):
            group.record["scalingConfig"] = {key: scaling.record[name] for key, name in SIZES.items()}
        else:
            _report(
                group,
                "DEGRADED",
                "AutoScalingGroupNotFound",
                f"AutoScalingGroup {group.scaling_group_name} was not found",
            )


def _report(group: NodeGroup, status: str, code: str, message: str, resources: Collection[str] = ()) -> None:
    group.record.update(
        status=status, health={"issues": [{"code": code, "message": message, "resourceIds": list(resources)}]}
    )


def resize(cluster: Cluster, group: NodeGroup, sizes: Json) -> None:
    if scaling := _scaling_group(cluster, group):
        scaling.record.update({name: sizes[key] for key, name in SIZES.items()})
        autoscaling.schedule_scaling(cluster.region, scaling)


def _build(cluster: Cluster, group: NodeGroup, data: Json) -> None:
    region, record, name = cluster.region, group.record, f"eks-{group.id}"
    own = {"eks:cluster-name": cluster.name, "eks:nodegroup-name": record["nodegroupName"]}
    profile = region.iam.create_instance_profile(name, "/", [])
    profile.roles.append(find_role(region, record["nodeRole"]))
    template = Template(templates.TEMPLATES.new_id(), name)
    template.add(data)
    region.templates[template.id] = template
    templates.TEMPLATES.created(region, template.id, own)
    tags = own | {
        cluster.tag: "owned",
        "k8s.io/cluster-autoscaler/enabled": "true",
        f"k8s.io/cluster-autoscaler/{cluster.name}": "owned",
    }
    is_spot = record["capacityType"] == "SPOT"
    autoscaling_api.create_auto_scaling_group(
        region,
        {
            "AutoScalingGroupName": group.scaling_group_name,
            "VPCZoneIdentifier": ",".join(record["subnets"]),
            "MixedInstancesPolicy": {
                "LaunchTemplate": {
                    "LaunchTemplateSpecification": {"LaunchTemplateId": template.id, "Version": "1"},
                    "Overrides": [{"InstanceType": one} for one in record["instanceTypes"] or []],
                },
                "InstancesDistribution": {
                    "OnDemandPercentageAboveBaseCapacity": 0 if is_spot else 100,
                    "SpotAllocationStrategy": "price-capacity-optimized",
                },
            },
            "Tags": [{"Key": key, "Value": value} for key, value in tags.items()],
            **{name: record["scalingConfig"][key] for key, name in SIZES.items()},
        },
    )
    record["resources"] = {"autoScalingGroups": [{"name": group.scaling_group_name}]}


def _ready(cluster: Cluster, group: NodeGroup) -> set[str]:
    return {node.instance.id for node in nodes_of(cluster) if node.group is group and node.is_ready}


def _lacks_public_addresses(cluster: Cluster, group: NodeGroup, data: Json) -> list[str]:
    region = cluster.region
    if "AssociatePublicIpAddress" in (data.get("NetworkInterfaces") or [{}])[0]:
        return []
    return [
        key
        for key in group.record["subnets"]
        if is_public(region, key) and not region.subnets[key].map_public_ip_on_launch
    ]


def create(cluster: Cluster, group: NodeGroup, data: Json) -> Steps[None]:
    admit(cluster, group.record["nodeRole"], node_entry_type(group.record["amiType"]))
    failure = None
    if subnets := _lacks_public_addresses(cluster, group, data):
        failure = (
            "Ec2SubnetInvalidConfiguration",
            f"One or more Amazon EC2 Subnets of {subnets} does not automatically assign public IP "
            "addresses to instances launched into it.",
        )
    else:
        try:
            _build(cluster, group, data)
        except CloudError as error:
            failure = "Ec2LaunchTemplateInvalidConfiguration", error.message
    yield "eks.node_group"

    def is_settled() -> bool:
        scaling = _scaling_group(cluster, group)
        return (
            group.status != "CREATING"
            or scaling is None
            or len(_ready(cluster, group)) >= scaling.record["DesiredCapacity"]
        )

    has_joined = yield from wait_for(cluster.region, is_settled, "eks.join_timeout")
    scaling = _scaling_group(cluster, group)
    if group.status != "CREATING":
        return
    if failure:
        _report(group, "CREATE_FAILED", *failure)
    elif has_joined or scaling is None:
        group.record["status"] = "ACTIVE"
    elif scaling.activities and (message := scaling.activities[0]["StatusMessage"]):
        _report(group, "CREATE_FAILED", "AsgInstanceLaunchFailures", message, [scaling.name])
    else:
        _report(
            group,
            "CREATE_FAILED",
            "NodeCreationFailure",
            NOT_JOINED,
            scaling.members.keys() - _ready(cluster, group),
        )


def roll(cluster: Cluster, group: NodeGroup, data: Json, changed: Json, is_forced: bool) -> Work:
    """New nodes come up beside the old, which are then drained. A failure leaves the old ones in place."""
    region = cluster.region
    yield "eks.node_group"
    if (scaling := _scaling_group(cluster, group)) is None:
        return {
            "errorCode": "Unknown",
            "errorMessage": f"AutoScalingGroup {group.scaling_group_name} was not found",
        }
    if group.record | changed == group.record:
        return None
    chosen = autoscaling.specification(scaling.record)
    previous, old = chosen["Version"], {member.instance.id for member in scaling.alive}
    chosen["Version"] = str(region.templates[chosen["LaunchTemplateId"]].add(data))
    sizes = {key: scaling.record[name] for key, name in SIZES.items()}
    resize(cluster, group, sizes | {key: sizes[key] + len(old) for key in ("maxSize", "desiredSize")})
    error: Json | None = None
    if not (
        yield from wait_for(region, lambda: len(_ready(cluster, group) - old) >= len(old), "eks.join_timeout")
    ):
        error = {
            "errorCode": "NodeCreationFailure",
            "errorMessage": "Couldn't proceed with upgrade process as new nodes are not joining node group",
        }
    elif not (yield from _drain(cluster, old)) and not is_forced:
        error = {
            "errorCode": "PodEvictionFailure",
            "errorMessage": (
                "Reached max retries while trying to evict pods from nodes in node group "
                f"{group.record['nodegroupName']}"
            ),
            "resourceIds": sorted(old),
        }
        workloads.cordon(cluster, old, False)
    if error:
        chosen["Version"] = previous
        # EKS drains each node that it terminates, and gives up on pods that will not leave.
        yield from _drain(cluster, {member.instance.id for member in scaling.alive} - old)
    else:
        group.record.update(changed)
    for member in scaling.alive:
        if (member.instance.id in old) != bool(error):
            autoscaling.terminate_member(region, scaling, member)
    resize(cluster, group, sizes)
    return error


def _drain(cluster: Cluster, instance_ids: Collection[str]) -> Steps[bool]:
    return (
        yield from wait_for(
            cluster.region, lambda: workloads.drain(cluster, instance_ids), "eks.drain_timeout"
        )
    )


def delete(cluster: Cluster, group: NodeGroup) -> Steps[None]:
    """Pods that will not leave are killed in the end. The role's access entry stays behind."""
    region, name = cluster.region, f"eks-{group.id}"
    if scaling := _scaling_group(cluster, group):
        yield from _drain(cluster, list(scaling.members))
    if _scaling_group(cluster, group):
        autoscaling_api.delete_auto_scaling_group(
            region, {"AutoScalingGroupName": group.scaling_group_name, "ForceDelete": True}
        )
    yield "eks.node_group"
    yield from wait_for(region, lambda: _scaling_group(cluster, group) is None)
    if any(template.name == name for template in region.templates.values()):
        templates.delete_launch_template(region, {"LaunchTemplateName": name})
    region.iam.instance_profiles.pop(name, None)
    del cluster.node_groups[group.record["nodegroupName"]]
