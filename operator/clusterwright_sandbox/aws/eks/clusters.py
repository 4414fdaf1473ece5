"""Creating, reading and deleting clusters."""

import secrets

from clusterwright_sandbox.aws import wire
from clusterwright_sandbox.aws.compute import logs, security_groups
from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.interfaces import add_interface, remove_interface
from clusterwright_sandbox.aws.compute.policies import find_role
from clusterwright_sandbox.aws.eks import access
from clusterwright_sandbox.aws.eks import cluster_rules as rules
from clusterwright_sandbox.aws.eks.kubernetes import workloads
from clusterwright_sandbox.aws.eks.model import (
    Cluster,
    EksRegion,
    Steps,
    assumable_role,
    bad_request,
    check_name,
    checked_tags,
    in_use,
    invalid,
    operation,
    run,
)
from clusterwright_sandbox.aws.eks.versions import DEFAULT_VERSION, check_version, platform_version
from clusterwright_sandbox.core import Json

OPEN_ENDPOINT = {
    "endpointPublicAccess": True,
    "endpointPrivateAccess": False,
    "publicAccessCidrs": ["0.0.0.0/0"],
}
KEPT_AS_GIVEN = (
    "zonalShiftConfig",
    "remoteNetworkConfig",
    "kubeApiServerConfig",
    "kubeSchedulerConfig",
    "kubeControllerManagerConfig",
)


def _new_record(eks_region: EksRegion, request: Json) -> Json:
    region, asked = eks_region.region, request["resourcesVpcConfig"]
    version = request.get("version", DEFAULT_VERSION)
    policy = {"supportType": "EXTENDED"} | request.get("upgradePolicy", {})
    check_version(version, policy["supportType"])
    assumable_role(region, request["roleArn"], "eks.amazonaws.com")
    if "outpostConfig" in request:
        raise invalid("The sandbox has no Outposts")
    vpc_id = rules.check_placement(region, asked)
    placement = {
        "vpcId": vpc_id,
        "subnetIds": asked["subnetIds"][::-1],
        "securityGroupIds": asked.get("securityGroupIds", []),
    }
    services = rules.service_range(region, vpc_id, request.get("kubernetesNetworkConfig", {}))
    record = {
        "name": request["name"],
        "arn": region.arn("eks", f"cluster/{request['name']}"),
        "createdAt": region.world.now(),
        "version": version,
        "platformVersion": platform_version(version),
        "roleArn": request["roleArn"],
        "status": "CREATING",
        "resourcesVpcConfig": placement | rules.endpoint_access(OPEN_ENDPOINT, asked),
        "kubernetesNetworkConfig": {
            "serviceIpv4Cidr": services,
            "ipFamily": "ipv4",
            "elasticLoadBalancing": {"enabled": False},
        },
        "logging": rules.logging_after(set(), request.get("logging", {})),
        "certificateAuthority": {},
        "tags": checked_tags(request),
        "encryptionConfig": rules.check_encryption(region, request.get("encryptionConfig", [])) or None,
        "accessConfig": {
            "authenticationMode": request.get("accessConfig", {}).get("authenticationMode", "CONFIG_MAP")
        },
        "upgradePolicy": policy,
        "deletionProtection": request.get("deletionProtection", False),
        "controlPlaneScalingConfig": {"tier": "standard"} | request.get("controlPlaneScalingConfig", {}),
        **{key: request[key] for key in KEPT_AS_GIVEN if key in request},
    }
    automatic = rules.auto_mode(region, record, request)
    if automatic["computeConfig"]["enabled"] and request.get("bootstrapSelfManagedAddons"):
        raise invalid("When EKS Auto Mode is enabled, bootstrapSelfManagedAddons must be set to false")
    return record | automatic if "computeConfig" in request else record


@operation
def create_cluster(eks_region: EksRegion, request: Json) -> Json:
    region, name = eks_region.region, request["name"]
    check_name(name, 100)
    if name in eks_region.clusters:
        raise in_use(f"Cluster already exists with name: {name}")
    if region.world.quotas.exceeded("eks.clusters", len(eks_region.clusters) + 1):
        raise AwsError(
            "ResourceLimitExceededException", "You have reached the limit of clusters in this region."
        )
    record, cluster_id = _new_record(eks_region, request), secrets.token_hex(16).upper()
    is_admin = request.get("accessConfig", {}).get("bootstrapClusterCreatorAdminPermissions", True)
    if not is_admin and record["accessConfig"]["authenticationMode"] == "CONFIG_MAP":
        raise invalid(
            "bootstrapClusterCreatorAdminPermissions must be true when the authentication mode is CONFIG_MAP"
        )
    issuer = f"https://oidc.eks.{region.name}.{wire.dns_suffix(region.name)}/id/{cluster_id}"
    cluster = eks_region.clusters[name] = Cluster(
        record,
        region=region,
        id=cluster_id,
        creator=eks_region.caller if is_admin else None,
        has_default_addons=request.get(
            "bootstrapSelfManagedAddons", not record.get("computeConfig", {}).get("enabled")
        ),
        access=eks_region.address.issue(cluster_id) | {"identity": {"oidc": {"issuer": issuer}}},
    )
    region.generated_names |= _generated_names(cluster)
    region.record_creation(record["arn"])
    run(region, _create(cluster, _create_security_group(cluster)))
    return {
        "cluster": record
        | {"accessConfig": record["accessConfig"] | {"bootstrapClusterCreatorAdminPermissions": is_admin}}
    }


def _generated_names(cluster: Cluster) -> dict[str, str]:
    return {
        cluster.access["endpoint"]: f"<endpoint of {cluster.name}>",
        cluster.access["certificateAuthority"]["data"]: f"<CA of {cluster.name}>",
        cluster.id: f"<id of {cluster.name}>",
    }


def _create_security_group(cluster: Cluster) -> str:
    region = cluster.region
    name = f"eks-cluster-sg-{cluster.name}-{cluster.id}"
    description = (
        "EKS created security group applied to ENI that is attached to EKS Control Plane master nodes, as "
        "well as any managed workloads."
    )
    created = security_groups.create_security_group(
        region, {"GroupName": name, "Description": description, "VpcId": cluster.network["vpcId"]}
    )
    group_id: str = created["GroupId"]
    region.tags[group_id] = {"Name": name, "aws:eks:cluster-name": cluster.name, cluster.tag: "owned"}
    region.admit_group(group_id, group_id)
    return group_id


def place_interfaces(cluster: Cluster, group_id: str) -> None:
    region = cluster.region
    _remove_interfaces(cluster)
    subnets = [region.subnets[key] for key in cluster.network["subnetIds"] if key in region.subnets]
    by_zone = {
        subnet.availability_zone: subnet.id for subnet in sorted(subnets, key=lambda subnet: subnet.cidr)
    }
    groups = [
        key for key in (group_id, *cluster.network["securityGroupIds"]) if key in region.security_groups
    ]
    for zone in sorted(by_zone)[:2]:
        interface = add_interface(
            region, by_zone[zone], groups, f"Amazon EKS {cluster.name}", attached_to="amazon-eks"
        )
        cluster.interface_ids.append(interface["NetworkInterfaceId"])


def _remove_interfaces(cluster: Cluster) -> None:
    while cluster.interface_ids:
        remove_interface(cluster.region, cluster.interface_ids.pop())


def start_logging(cluster: Cluster) -> None:
    """EKS makes the log group if it is missing, and never removes it."""
    name = f"/aws/eks/{cluster.name}/cluster"
    if rules.enabled_logs(cluster.record["logging"]) and name not in cluster.region.log_groups:
        logs.create_log_group(cluster.region, {"logGroupName": name})


def _create(cluster: Cluster, group_id: str) -> Steps[None]:
    place_interfaces(cluster, group_id)
    yield "eks.create"
    cluster.network["clusterSecurityGroupId"] = group_id
    planted, cluster.next_failure = cluster.next_failure, None
    if planted or find_role(cluster.region, cluster.record["roleArn"]) is None:
        issue = (
            {"code": "InternalFailure", "message": planted["errorMessage"]}
            if planted
            else {"code": "IamRoleNotFound", "message": "The cluster's role was not found."}
        )
        cluster.record.update(status="FAILED", health={"issues": [issue]})
        return
    cluster.record.update(cluster.access, status="ACTIVE", health={"issues": []})
    access.add_initial_entries(cluster)
    access.admit_auto_mode_nodes(cluster)
    workloads.add_default_objects(cluster)
    start_logging(cluster)


@operation
def describe_cluster(eks_region: EksRegion, request: Json) -> Json:
    return {"cluster": eks_region.cluster(request).record}


@operation
def list_clusters(eks_region: EksRegion, request: Json) -> Json:
    seen = (
        name
        for name, cluster in eks_region.clusters.items()
        if not eks_region.region.lags(cluster.record["arn"], "ec2")
    )
    return eks_region.listing(request, "clusters", seen)


@operation
def delete_cluster(eks_region: EksRegion, request: Json) -> Json:
    cluster = eks_region.cluster(request)
    if cluster.record["deletionProtection"] and cluster.status != "FAILED":  # It guards active ones only.
        raise bad_request(
            f"Cluster {cluster.name} has deletion protection enabled. Disable it before deleting the cluster."
        )
    if cluster.node_groups:
        raise in_use("Cluster has nodegroups attached")
    if cluster.fargate_profiles:
        raise in_use("Cluster has Fargate profiles attached")
    if cluster.capabilities:
        raise in_use("Cluster has capabilities attached")
    if cluster.status == "CREATING":
        raise in_use(f"Cannot delete because cluster {cluster.name} currently has an update in progress")
    cluster.check_idle()
    if cluster.status != "DELETING":
        cluster.record["status"] = "DELETING"
        eks_region.region.after("eks.delete", lambda: _remove(eks_region, cluster))
    return {"cluster": cluster.record}


def _remove(eks_region: EksRegion, cluster: Cluster) -> None:
    """The cluster's group stays behind if anything still refers to it."""
    region, group_id = eks_region.region, cluster.network["clusterSecurityGroupId"]
    _remove_interfaces(cluster)
    if group_id in region.security_groups and not security_groups.is_in_use(region, group_id):
        security_groups.delete_security_group(region, {"GroupId": group_id})
    del eks_region.clusters[cluster.name]
    for text in _generated_names(cluster):
        del region.generated_names[text]
    region.forget(cluster.record["arn"])
