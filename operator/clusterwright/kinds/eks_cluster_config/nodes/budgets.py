"""Disruption budgets that no amount of waiting will satisfy."""

import math
from collections.abc import Collection

from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.reader import Reader
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.placement import selects
from clusterwright.kinds.eks_cluster_config.nodes.workloads import (
    Workloads,
    has_ended,
    instance_id,
    must_move,
    pod_name,
)


def lasting_obstacle(api: ClusterApi, pod: Json, reader: Reader) -> str:
    """What a person must change before this pod can be evicted, even if all of its peers are healthy."""
    namespace = pod["metadata"]["namespace"]
    listed = reader.items(api.objects("poddisruptionbudgets", namespace, "policy/v1").list(), "items")
    budgets = [budget for budget in listed if _covers(budget, pod)]
    if len(budgets) > 1:
        return "leave one disruption budget for the pod, and the drain goes on"
    for budget in budgets:
        peers = reader.items(api.objects("pods", namespace).list(), "items")
        if not _allowed(budget["spec"], sum(_covers(budget, each) and not has_ended(each) for each in peers)):
            return "it never allows an eviction, so relax it or add replicas, and the drain goes on"
    return ""


def blocked_pod(api: ClusterApi, instances: Collection[str], reader: Reader) -> str:
    """Names a pod on these instances that has a lasting obstacle, and the remedy."""
    workloads = Workloads.read(api, reader)
    pods = (pod for node in workloads.nodes if instance_id(node) in instances for pod in workloads.on(node))
    for pod in sorted(filter(must_move, pods), key=pod_name):
        if remedy := lasting_obstacle(api, pod, reader):
            return f"a disruption budget blocks the drain of pod {pod_name(pod)}; {remedy}"
    return ""


def _covers(budget: Json, pod: Json) -> bool:
    return selects(budget["spec"].get("selector"), pod["metadata"].get("labels", {}))


def _allowed(spec: Json, replicas: int) -> int:
    def count(value: int | str) -> int:
        return math.ceil(replicas * int(value.rstrip("%")) / 100) if isinstance(value, str) else value

    if "maxUnavailable" in spec:
        return count(spec["maxUnavailable"])
    return max(replicas - count(spec.get("minAvailable", 0)), 0)
