"""All that runs a cluster's pods: what the file names, and the groups that have left it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.context import Scope
from clusterwright.engine.resource import Resource
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config import model
from clusterwright.kinds.eks_cluster_config.cluster.compute import Nodes
from clusterwright.kinds.eks_cluster_config.cluster.control_plane import ControlPlane
from clusterwright.kinds.eks_cluster_config.nodes.group import Group
from clusterwright.kinds.eks_cluster_config.parts.autoscaling import (
    SCALING_GROUPS,
    find_scaling_group,
    scaling_group_of,
)
from clusterwright.kinds.eks_cluster_config.parts.eks import found_in, managed_names
from clusterwright.kinds.eks_cluster_config.parts.tags import GROUP_NAME, stack_of, tags_in


class ListedGroup(NamedTuple):
    """A group of the file."""

    key: str  # Its part's.
    cloud_name: str
    group: Group


class LiveGroup(NamedTuple):
    name: str
    scaling_group: Json
    tags: Json


@dataclass(frozen=True, kw_only=True)
class Compute(Nodes):
    """What the file asks for."""

    groups: Callable[[], Sequence[ListedGroup]]  # They are built after the control plane.
    profiles: Sequence[model.FargateProfile]
    auto_mode: bool
    auto_pools: Sequence[str]


def compute_of(cluster: Resource) -> Compute:
    assert isinstance(cluster, ControlPlane)
    assert isinstance(cluster.nodes, Compute)
    return cluster.nodes


def find_group(listed: ListedGroup, scope: Scope) -> LiveGroup | None:
    if listed.group.managed:
        return _managed_group(listed.cloud_name, scope)
    found = find_scaling_group(scope.reader, listed.cloud_name)
    return LiveGroup(listed.group.name, found, tags_in(found)) if found else None


def leaving_groups(compute: Compute, scope: Scope) -> list[LiveGroup]:
    """Those that carry our marker and have left the file. The cloud says which, as status may be lost."""
    listed = {each.key for each in compute.groups()}
    return [live for key, live in _marked_groups(scope) if key not in listed and not stack_of(live.tags)]


def instance_ids(groups: Sequence[LiveGroup]) -> set[str]:
    return {each["InstanceId"] for live in groups for each in live.scaling_group["Instances"]}


def _marked_groups(scope: Scope) -> Iterator[tuple[str, LiveGroup]]:
    for key, found in scope.marked(SCALING_GROUPS, tags_in).items():
        yield key, LiveGroup(tags_in(found).get(GROUP_NAME, ""), found, tags_in(found))
    for name in managed_names(scope):
        if (live := _managed_group(name, scope)) and (marked_as := scope.part_key(live.tags)):
            yield marked_as, live


def _managed_group(name: str, scope: Scope) -> LiveGroup | None:
    call = eks.describe_nodegroup(clusterName=scope.name, nodegroupName=name)
    node_group = found_in(scope, call).get("nodegroup", {})
    found, tags = scaling_group_of(node_group, scope.reader), node_group.get("tags", {})
    return LiveGroup(tags.get(GROUP_NAME, name), found, tags) if found else None
