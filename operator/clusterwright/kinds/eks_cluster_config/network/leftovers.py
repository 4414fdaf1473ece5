"""Network interfaces that outlive their nodes, and whatever else keeps a network from being deleted."""

from collections.abc import Iterator, Mapping, Sequence

from clusterwright.clouds.aws.calls import ec2
from clusterwright.engine.context import Context
from clusterwright.engine.steps import Step, removal
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.parts.ec2 import INTERFACES, SECURITY_GROUPS
from clusterwright.kinds.eks_cluster_config.parts.tags import cluster_tag, tag_dict

# Where the CNI and the VPC resource controller write their cluster's name.
CLUSTER_NAME_TAGS = ("cluster.k8s.amazonaws.com/name", "eks:eks-cluster-name", "eks:cluster-name")
CNI_DESCRIPTION = "aws-K8S-"


def made_for_cluster(tags: Mapping[str, str], context: Context) -> bool:
    named = any(tags.get(tag) == context.name for tag in CLUSTER_NAME_TAGS)
    return named or tags.get(cluster_tag(context.name)) == "owned" or bool(context.part_key(tags))


def leaked_interfaces(context: Context, filters: Mapping[str, Sequence[str]]) -> Iterator[Step]:
    """Deletes the detached interfaces that provably belong to the cluster."""
    for interface in INTERFACES.where(context.reader, filters):
        if interface["Status"] == "available" and is_the_clusters(interface, context):
            name = interface["NetworkInterfaceId"]
            yield removal(ec2.delete_network_interface(NetworkInterfaceId=name), name)


def is_the_clusters(interface: Json, context: Context) -> bool:
    description = interface.get("Description", "")
    if made_for_cluster(tag_dict(interface.get("TagSet")), context):
        return True
    if description == f"Amazon EKS {context.name}":
        return True
    # An older CNI sets no tag, but copies its node's security groups.
    ours = {group["GroupId"] for group in SECURITY_GROUPS.owned(context)}
    on_our_node = any(
        group["GroupId"] in ours or group["GroupName"].rpartition("-")[0] == f"eks-cluster-sg-{context.name}"
        for group in interface.get("Groups", ())
    )
    return description.startswith(CNI_DESCRIPTION) and on_our_node


def interfaces_in_the_way(context: Context, filters: Mapping[str, Sequence[str]]) -> list[str]:
    return [interface_name(interface) for interface in INTERFACES.where(context.reader, filters)]


def interface_name(interface: Json) -> str:
    return f"{interface['NetworkInterfaceId']} ({interface.get('Description') or 'no description'})"
