"""The keys of a group's parts, and their names in AWS.

A group's key is `nodeGroups/NAME` or `managedNodeGroups/NAME`, and the keys of its own parts start with that.
"""

from clusterwright.kinds.eks_cluster_config.cluster_info import Naming
from clusterwright.kinds.eks_cluster_config.nodes.group import MANAGED

SHARED = "nodes"  # The prefix of parts that belong to no one group.
TEMPLATE = "template"
SECURITY_GROUP = "security-group"
RULES = "rules"
API_RULES = "api-rules"
KEY_PAIR = "key"
SCALING_TAGS = "scaling-tags"


def cloud_name(naming: Naming, group_key: str) -> str:
    group_type, _, name = group_key.partition("/")
    return naming.name_for(f"{'managed' if group_type == MANAGED else 'nodes'}-{name}")
