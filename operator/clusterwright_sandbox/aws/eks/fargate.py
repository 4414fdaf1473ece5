"""Fargate profiles, which a cluster creates and deletes one at a time."""

from clusterwright_sandbox.aws.compute.routing import is_public
from clusterwright_sandbox.aws.eks.access import admit
from clusterwright_sandbox.aws.eks.model import (
    Cluster,
    EksRegion,
    Part,
    assumable_role,
    check_name,
    checked_tags,
    in_use,
    invalid,
    not_found,
    operation,
    subnets_in,
)
from clusterwright_sandbox.core import Json

MAX_SELECTORS = MAX_LABELS = 5


def _check_turn(cluster: Cluster) -> None:
    for name, profile in cluster.fargate_profiles.items():
        if profile.status in ("CREATING", "DELETING"):
            raise in_use(
                f"Cannot proceed because cluster {cluster.name} currently has Fargate profile {name} in "
                f"status {profile.status}"
            )


def _profile(eks_region: EksRegion, request: Json) -> Part:
    if (profile := eks_region.cluster(request).fargate_profiles.get(request["fargateProfileName"])) is None:
        raise not_found(f"No Fargate Profile found with name: {request['fargateProfileName']}.")
    return profile


@operation
def create_fargate_profile(eks_region: EksRegion, request: Json) -> Json:
    region, cluster, name = eks_region.region, eks_region.serving(request), request["fargateProfileName"]
    check_name(name, 100)
    if name.startswith("eks-"):
        raise invalid("The Fargate profile name cannot start with the reserved prefix eks-")
    if name in cluster.fargate_profiles:
        raise in_use("A Fargate Profile already exists with this name in this cluster.")
    cluster.check_idle()
    _check_turn(cluster)
    selectors = request.get("selectors", [])
    if not 0 < len(selectors) <= MAX_SELECTORS or any(
        not one.get("namespace") or len(one.get("labels", {})) > MAX_LABELS for one in selectors
    ):
        raise invalid(
            "A Fargate profile needs one to five selectors, each with a namespace and at most five labels"
        )
    assumable_role(region, request["podExecutionRoleArn"], "eks-fargate-pods.amazonaws.com")
    subnets = request.get("subnets") or cluster.network["subnetIds"]
    for subnet in subnets_in(region, subnets, cluster.network["vpcId"]):
        if is_public(region, subnet.id):
            raise invalid(f"Subnet {subnet.id} provided in Fargate Profile is not a private subnet")
    record = {
        "fargateProfileName": name,
        "fargateProfileArn": cluster.part_arn("fargateprofile", name),
        "clusterName": cluster.name,
        "createdAt": region.world.now(),
        "podExecutionRoleArn": request["podExecutionRoleArn"],
        "subnets": subnets[::-1],
        "selectors": selectors,
        "status": "CREATING",
        "tags": checked_tags(request),
        "health": {"issues": []},
    }
    cluster.fargate_profiles[name] = Part(record)
    admit(cluster, request["podExecutionRoleArn"], "FARGATE_LINUX")
    region.after("eks.fargate", lambda: record.update(status="ACTIVE"))
    return {"fargateProfile": record}


@operation
def describe_fargate_profile(eks_region: EksRegion, request: Json) -> Json:
    return {"fargateProfile": _profile(eks_region, request).record}


@operation
def list_fargate_profiles(eks_region: EksRegion, request: Json) -> Json:
    return eks_region.listing(request, "fargateProfileNames", eks_region.cluster(request).fargate_profiles)


@operation
def delete_fargate_profile(eks_region: EksRegion, request: Json) -> Json:
    cluster, profile = eks_region.cluster(request), _profile(eks_region, request)
    _check_turn(cluster)
    profile.record["status"] = "DELETING"
    eks_region.region.after(
        "eks.fargate", lambda: cluster.fargate_profiles.pop(request["fargateProfileName"])
    )
    return {"fargateProfile": profile.record}
