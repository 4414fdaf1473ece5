"""What runs in a cluster or lives in its VPC, and so can hold a deletion. The engine knows which are ours."""

from collections.abc import Iterator, Mapping, Sequence

from clusterwright.clouds.aws.calls import ec2, eks
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError
from clusterwright.engine.observed import Blocker
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.network.balancers import load_balancers
from clusterwright.kinds.eks_cluster_config.network.leftovers import interface_name, is_the_clusters
from clusterwright.kinds.eks_cluster_config.parts.autoscaling import find_scaling_group
from clusterwright.kinds.eks_cluster_config.parts.ec2 import ENDPOINTS, INTERFACES, NAT_GATEWAYS
from clusterwright.kinds.eks_cluster_config.parts.eks import find_cluster, found_in, listed_in, managed_names
from clusterwright.kinds.eks_cluster_config.parts.tags import cluster_tag, tags_in

REMEDY = (
    "these depend on the cluster or its VPC and are not this object's to delete; once they are moved or "
    "deleted, the cluster is destroyed, unless you set deletionPolicy: Orphan to keep everything"
)
ALIVE = ("pending", "running", "stopping", "stopped")


def cluster_dependants(context: Context, cluster: Json) -> Iterator[Blocker]:
    """Nodes would be stranded without their control plane. EKS refuses to delete it under the others."""
    name = context.name
    for group in managed_names(context):
        found = found_in(context, eks.describe_nodegroup(clusterName=name, nodegroupName=group))
        if found and found["nodegroup"]["status"] != "DELETING":
            yield Blocker(f"the node group {group}", REMEDY, found["nodegroup"]["nodegroupArn"])
    for profile in listed_in(context, eks.list_fargate_profiles(clusterName=name), "fargateProfileNames"):
        found = found_in(context, eks.describe_fargate_profile(clusterName=name, fargateProfileName=profile))
        if found and found["fargateProfile"]["status"] != "DELETING":
            arn = found["fargateProfile"]["fargateProfileArn"]
            yield Blocker(f"the Fargate profile {profile}", REMEDY, arn)
    for capability in _capabilities(context):
        yield Blocker(f"the capability {capability['capabilityName']}", REMEDY)
    vpc_id = cluster["resourcesVpcConfig"]["vpcId"]
    yield from _instances(context, {"vpc-id": [vpc_id], f"tag:{cluster_tag(name)}": ["owned"]})


def vpc_dependants(context: Context, vpc_id: str) -> Iterator[Blocker]:
    """All that has an address in the VPC, and would lose its routes."""
    yield from _instances(context, {"vpc-id": [vpc_id]})
    for balancer in load_balancers(context, vpc_id):
        if not balancer.is_the_clusters:
            yield Blocker(f"the load balancer {balancer.name}", REMEDY)
    for kind, what in ((NAT_GATEWAYS, "NAT gateway"), (ENDPOINTS, "VPC endpoint")):
        for item in kind.in_vpc(context.reader, vpc_id):
            # GuardDuty would put its endpoint back for as long as the cluster exists.
            if item["State"].lower() not in ("deleting", "failed") and "GuardDutyManaged" not in tags_in(
                item
            ):
                yield Blocker(f"the {what} {item[kind.id_field]}", REMEDY, item[kind.id_field])
    fargate_group = _fargate_group(context)
    for interface in INTERFACES.where(context.reader, {"vpc-id": [vpc_id]}):
        of_a_pod = any(group["GroupId"] == fargate_group for group in interface.get("Groups", ()))
        if not (of_a_pod or _judged_by_its_holder(interface) or is_the_clusters(interface, context)):
            yield Blocker(f"the network interface {interface_name(interface)}", REMEDY)


def _capabilities(context: Context) -> list[Json]:
    try:
        return listed_in(context, eks.list_capabilities(clusterName=context.name), "capabilities")
    except CloudError as error:
        if not error.fault.needs_human:
            raise
        return []  # Regions that have no capabilities deny the call.


def _instances(context: Context, filters: Mapping[str, Sequence[str]]) -> Iterator[Blocker]:
    filters = {**filters, "instance-state-name": ALIVE}
    call = ec2.describe_instances(
        Filters=[{"Name": key, "Values": list(each)} for key, each in filters.items()]
    )
    for reservation in context.reader.items(call, "Reservations"):
        for instance in reservation["Instances"]:
            tags = tags_in(instance)
            in_managed_group = tags.get("eks:cluster-name") == context.name and "eks:nodegroup-name" in tags
            in_auto_mode = (
                dig(instance, "Operator.Managed") and tags.get("eks:eks-cluster-name") == context.name
            )
            if in_managed_group or in_auto_mode:
                continue  # EKS ends them with their group, or with the cluster.
            if (name := tags.get("aws:autoscaling:groupName")) is None:
                yield Blocker(f"the instance {instance['InstanceId']}", REMEDY)
            elif (group := find_scaling_group(context.reader, name)) and "Status" not in group:
                yield Blocker(f"the Auto Scaling group {name}", REMEDY, name)


def _judged_by_its_holder(interface: Json) -> bool:
    return (
        bool(dig(interface, "Attachment.InstanceId"))
        or interface.get("InterfaceType") in ("nat_gateway", "natGateway", "vpc_endpoint")
        or interface.get("Description", "").startswith("ELB ")
    )


def _fargate_group(context: Context) -> str | None:
    """Only the cluster's security group tells the interfaces of Fargate pods, while there can be any."""
    if not listed_in(context, eks.list_fargate_profiles(clusterName=context.name), "fargateProfileNames"):
        return None
    group_id: str | None = dig(
        find_cluster(context.reader, context.name), "resourcesVpcConfig.clusterSecurityGroupId"
    )
    return group_id
