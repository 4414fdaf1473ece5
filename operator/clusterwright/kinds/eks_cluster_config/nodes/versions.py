"""Which Kubernetes version nodes move to.

They follow the control plane only as far as `metadata.version`. So a revert stops an upgrade at the next
step, and an upgrade made by someone else replaces no node. Nodes are never taken back to an earlier version.
"""

from clusterwright.engine.steps import Change
from clusterwright.kinds.eks_cluster_config.nodes.group import Group
from clusterwright.kinds.eks_cluster_config.settings import minor


def is_beyond_file(group: Group, version: str) -> bool:
    return group.cluster_version is not None and minor(version) > minor(group.cluster_version)


def node_version(group: Group, control_plane: str, running: str | None) -> str:
    """`running` is the version that the group has, if it has one."""
    if group.cluster_version is None:
        return running or control_plane
    wanted = min(control_plane, group.cluster_version, key=minor)
    return max(wanted, running or wanted, key=minor)


def version_change(group: Group, live: str, wanted: str) -> Change:
    return Change(f"metadata.version of {group.field()}", live, wanted)


def nodes_to_replace(group: Group, count: int) -> Change:
    return Change(group.field(), "1 node to replace" if count == 1 else f"{count} nodes to replace", "none")
