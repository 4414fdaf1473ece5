"""How Auto Scaling groups are found."""

from clusterwright.clouds.aws.calls import autoscaling
from clusterwright.engine.cloud import Listing
from clusterwright.engine.documents import dig
from clusterwright.engine.ownership import marker_keys
from clusterwright.engine.reader import Reader
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.parts.tags import CLUSTER_NAME, GROUP_NAME, tags_in


def _keys(item: Json) -> list[str]:
    tags = tags_in(item)
    return [item["AutoScalingGroupName"], f"eksctl {tags.get(CLUSTER_NAME)}", *marker_keys(tags)]


SCALING_GROUPS = Listing(autoscaling.describe_auto_scaling_groups(MaxRecords=100), "AutoScalingGroups", _keys)


def find_scaling_group(reader: Reader, name: str) -> Json | None:
    call = autoscaling.describe_auto_scaling_groups(AutoScalingGroupNames=[name])
    return next(iter(reader.lookup(SCALING_GROUPS, name, call)), None)


def self_managed_groups(reader: Reader, cluster: str) -> dict[str, Json]:
    """The Auto Scaling groups that have eksctl's tags, by the name of their node group."""
    call = autoscaling.describe_auto_scaling_groups(
        Filters=[{"Name": f"tag:{CLUSTER_NAME}", "Values": [cluster]}]
    )
    found = reader.lookup(SCALING_GROUPS, f"eksctl {cluster}", call)
    tagged = [(tags_in(item), item) for item in found]
    return {
        tags[GROUP_NAME]: item
        for tags, item in tagged
        if GROUP_NAME in tags and "eks:nodegroup-name" not in tags
    }


def scaling_group_of(node_group: Json, reader: Reader) -> Json | None:
    """The one that EKS made for a managed group."""
    names = [each["name"] for each in dig(node_group, "resources.autoScalingGroups") or ()]
    return find_scaling_group(reader, names[0]) if names else None
