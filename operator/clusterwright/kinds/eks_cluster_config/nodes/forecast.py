"""What nodes that do not exist yet will offer to pods."""

from collections.abc import Sequence

from clusterwright.engine.documents import dig
from clusterwright.engine.reader import Reader
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.compute import ListedGroup
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, System
from clusterwright.kinds.eks_cluster_config.nodes.hardware import describe_types, hardware_of, instance_types
from clusterwright.kinds.eks_cluster_config.nodes.node_status import MANAGED_GROUP_LABEL
from clusterwright.kinds.eks_cluster_config.nodes.placement import Amounts, Host, amounts
from clusterwright.kinds.eks_cluster_config.parts.tags import GROUP_NAME

INSTANCE_TYPE = "node.kubernetes.io/instance-type"
COMPUTE_TYPE, AUTO_POOL = "eks.amazonaws.com/compute-type", "karpenter.sh/nodepool"
# No pod that selects on one of these can mean a node that is yet to come, unless its group says so.
BLANK_LABELS = dict.fromkeys(("kubernetes.io/hostname", MANAGED_GROUP_LABEL, COMPUTE_TYPE, AUTO_POOL), "")
# What EKS's images keep from pods: thousandths of each of the first cores, and MiB.
RESERVED_PER_CORE, RESERVED_PER_FURTHER_CORE = (60, 10, 5, 5), 2.5
RESERVED_MEMORY, RESERVED_PER_POD = 355, 11


def future_node(listed: ListedGroup, nodes: Sequence[Json], reader: Reader) -> Host:
    """Of a group with several instance types, the smallest. `nodes` are the cluster's present ones."""
    group = listed.group
    types = instance_types(group, (), (), reader)
    labels = BLANK_LABELS | group.labels
    labels["kubernetes.io/os"] = "windows" if group.system is System.WINDOWS else "linux"
    if group.managed:
        labels[MANAGED_GROUP_LABEL] = listed.cloud_name
    if len(types) == 1:
        labels[INSTANCE_TYPE] = types[0]
    room: Amounts = {}  # The user's launch template names the type, so only its nodes will tell.
    if types:
        architecture = hardware_of(group, types, reader).architecture
        labels["kubernetes.io/arch"] = architecture.replace("x86_64", "amd64")
        # Auto Scaling is likely to choose again what it chose for this group before.
        labelled = [node["metadata"].get("labels", {}) for node in nodes]
        in_use = {each.get(INSTANCE_TYPE) for each in labelled if each.get(GROUP_NAME) == group.name}
        likely = [name for name in types if name in in_use] or types
        rooms = [_allocatable(info, group, nodes) for info in describe_types(group, likely, reader)]
        room = min(rooms, key=lambda each: (each["cpu"], each["memory"]))
    return Host(labels, [taint._asdict() for taint in group.taints], room, foreseen=True)


def auto_mode_node(pool: str) -> Host:
    """One of Auto Mode's built-in pools, which launches whatever its pods need."""
    labels = BLANK_LABELS | {"kubernetes.io/os": "linux", COMPUTE_TYPE: "auto", AUTO_POOL: pool}
    taints = [{"key": "CriticalAddonsOnly", "effect": "NoSchedule"}] if pool == "system" else []
    return Host(labels, taints, {"nvidia.com/gpu": 0}, foreseen=True)


def _allocatable(info: Json, group: Group, nodes: Sequence[Json]) -> Amounts:
    """A node of the same type knows better than the estimate."""
    network, cores = info["NetworkInfo"], info["VCpuInfo"]["DefaultVCpus"]
    addresses = network["MaximumNetworkInterfaces"] * (network["Ipv4AddressesPerInterface"] - 1) + 2
    pods = group.spec.max_pods_per_node or addresses
    reserved = sum(RESERVED_PER_CORE[:cores]) + RESERVED_PER_FURTHER_CORE * max(cores - 4, 0)
    memory = info["MemoryInfo"]["SizeInMiB"] - RESERVED_MEMORY - RESERVED_PER_POD * min(pods, addresses)
    gpus = sum(each.get("Count", 0) for each in dig(info, "GpuInfo.Gpus") or ())
    room = {
        "cpu": f"{1000 * cores - reserved}m",
        "memory": f"{memory}Mi",
        "pods": pods,
        "nvidia.com/gpu": gpus,
    }
    for node in nodes:
        if node["metadata"].get("labels", {}).get(INSTANCE_TYPE) == info["InstanceType"]:
            room |= dig(node, "status.allocatable") or {}
            break
    return amounts(room | ({"pods": pods} if group.spec.max_pods_per_node else {}))
