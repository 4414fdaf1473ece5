"""Auto Mode's general-purpose pool: a node for pods that fit nowhere else. EC2 shows no instance for it."""

from collections import Counter

from clusterwright_sandbox.aws.compute.region import new_id
from clusterwright_sandbox.aws.eks.kubernetes.scheduler import objection
from clusterwright_sandbox.aws.eks.model import Cluster
from clusterwright_sandbox.core import Json

POOL = "general-purpose"
COMPUTE_TYPE = "eks.amazonaws.com/compute-type"


def has_pool(cluster: Cluster) -> bool:
    compute = cluster.record.get("computeConfig", {})
    return bool(compute.get("enabled")) and POOL in compute.get("nodePools", ())


def is_auto_node(node: Json) -> bool:
    return bool(node["metadata"].get("labels", {}).get(COMPUTE_TYPE) == "auto")


def _node(cluster: Cluster, instance_id: str) -> Json:
    labels = {
        "kubernetes.io/hostname": instance_id,
        "kubernetes.io/os": "linux",
        "kubernetes.io/arch": "amd64",
        "karpenter.sh/nodepool": POOL,
        COMPUTE_TYPE: "auto",
    }
    room = {"cpu": "16", "memory": "64Gi", "pods": "110"}
    ready = {"type": "Ready", "status": "True", "reason": "KubeletReady"}
    return {
        "metadata": {"name": instance_id, "labels": labels},
        "spec": {"providerID": f"aws:///{cluster.region.name}a/{instance_id}"},
        "status": {"conditions": [ready], "capacity": room, "allocatable": dict(room)},
    }


def provision(cluster: Cluster, unschedulable: list[Json]) -> None:
    """Launches one node at a time."""
    objects = cluster.objects
    if not (unschedulable and has_pool(cluster)) or objects.awaits_auto_node:
        return
    node = _node(cluster, instance_id := new_id("i"))

    def join() -> None:
        objects.awaits_auto_node = False
        objects.put("nodes", "", instance_id, node)

    if not all(objection(pod["spec"], node, Counter()) for pod in unschedulable):
        objects.awaits_auto_node = True
        cluster.region.after("ec2.instance_boot", join)
