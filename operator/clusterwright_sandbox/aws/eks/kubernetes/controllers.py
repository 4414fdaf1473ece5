"""Pods' controllers and disruption budgets, for a cluster that has no real controller manager."""

import math
import secrets

from clusterwright_sandbox.aws.eks.kubernetes.auto_mode import is_auto_node
from clusterwright_sandbox.aws.eks.kubernetes.kubelet import EVICTED, owner_of
from clusterwright_sandbox.aws.eks.kubernetes.scheduler import running
from clusterwright_sandbox.aws.eks.model import Cluster
from clusterwright_sandbox.aws.eks.objects import is_terminating, key_of, timestamp
from clusterwright_sandbox.core import CloudError, Json
from clusterwright_sandbox.core.documents import merge

MIRROR = "kubernetes.io/config.mirror"


def add_pod(cluster: Cluster, namespace: str, name: str, labels: Json, owner: str | None, spec: Json) -> Json:
    """`owner` is the controller's kind. Node makes a mirror pod, and None a bare one."""
    metadata: Json = {"labels": labels}
    if owner:
        version = "v1" if owner == "Node" else "apps/v1"
        metadata["ownerReferences"] = [
            {"apiVersion": version, "kind": owner, "name": name, "uid": name, "controller": True}
        ]
    if owner == "Node":
        metadata["annotations"] = {MIRROR: name}
    spec = {"containers": [{"name": "main", "image": name}]} | spec
    status = running(spec) if "nodeName" in spec else {"phase": "Pending"}
    body = {"metadata": metadata, "spec": spec, "status": status}
    ordinal = "-0" if owner == "StatefulSet" else ""
    return cluster.objects.put("pods", namespace, f"{name}-{secrets.token_hex(3)}{ordinal}", body)


def replace(cluster: Cluster, stopped: list[Json]) -> None:
    for pod in stopped:
        if (owner := owner_of(pod))["kind"]:
            labels, spec = pod["metadata"].get("labels", {}), merge(pod["spec"], {"nodeName": None})
            add_pod(cluster, key_of(pod)[0], owner["name"], labels, owner["kind"], spec)


def run_daemons(cluster: Cluster) -> None:
    objects = cluster.objects
    present = {(owner_of(pod).get("name"), pod["spec"].get("nodeName")) for pod in objects.items("pods")}
    for namespace, name in objects.stored["daemonsets"]:
        for (_, node), item in objects.stored["nodes"].items():
            if (name, node) not in present and not is_auto_node(item):
                add_pod(cluster, namespace, name, {"k8s-app": name}, "DaemonSet", {"nodeName": node})


def _amount(value: int | str, total: int) -> int:
    return math.ceil(total * int(value[:-1]) / 100) if isinstance(value, str) else value


def _is_covered(budget: Json, pod: Json) -> bool:
    wanted = budget["spec"].get("selector", {}).get("matchLabels", {})
    return key_of(budget)[0] == key_of(pod)[0] and bool(
        wanted.items() <= pod["metadata"].get("labels", {}).items()
    )


def _check_budget(cluster: Cluster, budget: Json) -> None:
    covered = [
        one for one in cluster.objects.items("pods") if _is_covered(budget, one) and not is_terminating(one)
    ]
    healthy, spec = sum(one["status"]["phase"] == "Running" for one in covered), budget["spec"]
    needed = (
        _amount(spec["minAvailable"], len(covered))
        if "minAvailable" in spec
        else len(covered) - _amount(spec.get("maxUnavailable", 0), len(covered))
    )
    if healthy <= needed:
        name = key_of(budget)[1]
        message = f"The disruption budget {name} needs {needed} healthy pods and has {healthy} currently"
        raise CloudError(
            429,
            "TooManyRequests",
            "Cannot evict pod as it would violate the pod's disruption budget.",
            causes=[{"reason": "DisruptionBudget", "message": message}],
        )


def evict(cluster: Cluster, pod: Json) -> None:
    if is_terminating(pod):
        return
    if pod["status"]["phase"] == "Running":
        budgets = [one for one in cluster.objects.items("poddisruptionbudgets") if _is_covered(one, pod)]
        if len(budgets) > 1:
            problem = "more than one PodDisruptionBudget, which the eviction subresource does not support"
            raise CloudError(500, "", f"This pod has {problem}.")
        for budget in budgets:
            _check_budget(cluster, budget)
    pod["metadata"]["deletionTimestamp"] = timestamp()
    pod["status"].setdefault("conditions", []).append(dict(EVICTED))
