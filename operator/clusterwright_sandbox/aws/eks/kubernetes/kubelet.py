"""Plays kubelet and scheduler: nodes follow the join contract, and the pods on them start and stop."""

import functools
from collections import Counter

from clusterwright_sandbox.aws.eks.join import Node, nodes_of
from clusterwright_sandbox.aws.eks.model import Cluster
from clusterwright_sandbox.aws.eks.objects import Objects, is_terminating, key_of, timestamp, uid_of
from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.documents import difference, merge

EVICTED = {"type": "DisruptionTarget", "status": "True", "reason": "EvictionByEvictionAPI"}


def report_nodes(cluster: Cluster) -> dict[str, Node]:
    objects = cluster.objects
    nodes = {node.instance.hostname: node for node in nodes_of(cluster)}
    for item in objects.items("nodes"):
        node = nodes.get(key_of(item)[1])
        if node is None or not item["spec"].get("providerID", "").endswith(node.instance.id):
            objects.remove("nodes", item)
    for name, node in nodes.items():
        existing = objects.find("nodes", "", name)
        if node.is_registered or existing:
            item = merge(existing, _registration(objects, node, existing))
            objects.put("nodes", "", name, merge(item, {"status": _node_status(node)}))
    return nodes


def _platform(node: Node) -> tuple[str, str]:
    return "windows" if node.is_windows else "linux", node.instance.image.architecture.replace(
        "x86_64", "amd64"
    )


def _registration(objects: Objects, node: Node, existing: Json | None) -> Json:
    """A kubelet sets labels and taints once. EKS updates a managed group's, and leaves others alone."""
    if existing and not node.group:
        return {}
    instance, (system, architecture) = node.instance, _platform(node)
    labels = {
        "kubernetes.io/hostname": instance.hostname,
        "kubernetes.io/os": system,
        "kubernetes.io/arch": architecture,
        "node.kubernetes.io/instance-type": instance.type,
        "topology.kubernetes.io/zone": instance.zone,
        "topology.kubernetes.io/region": node.region.name,
    } | node.labels
    old_labels, old_taints = objects.given.get(instance.id, ({}, [])) if existing else ({}, [])
    objects.given[instance.id] = labels, node.taints
    spec: Json = {"providerID": f"aws:///{instance.zone}/{instance.id}"}
    if node.taints != old_taints:
        ours = {(one["key"], one["effect"]) for one in (*old_taints, *node.taints)}
        present = existing["spec"].get("taints", ()) if existing else ()
        spec["taints"] = [
            *(one for one in present if (one["key"], one["effect"]) not in ours),
            *node.taints,
        ] or None
    return {"metadata": {"labels": difference(old_labels, labels)}, "spec": spec}


def _node_status(node: Node) -> Json:
    image, (system, architecture) = node.instance.image, _platform(node)
    ready = {
        "type": "Ready",
        "status": str(node.is_ready),
        "reason": "KubeletReady" if node.is_ready else "KubeletNotReady",
        "message": node.reason or "kubelet is posting ready status",
    }
    unknown = (
        "bootID",
        "machineID",
        "systemUUID",
        "kernelVersion",
        "kubeProxyVersion",
        "containerRuntimeVersion",
    )
    info = dict.fromkeys(unknown, "") | {
        "kubeletVersion": f"v{image.kubelet_version}-eks",
        "architecture": architecture,
        "operatingSystem": system,
        "osImage": image.family,
    }
    addresses = [{"type": "InternalIP", "address": node.interface["PrivateIpAddress"]}]
    return {"conditions": [ready], "nodeInfo": info, "addresses": addresses}


def owner_of(pod: Json) -> Json:
    owners: list[Json] = pod["metadata"].get("ownerReferences") or [{"kind": None}]
    return owners[0]


def stays_with_node(pod: Json) -> bool:
    return owner_of(pod)["kind"] in ("DaemonSet", "Node")


def stop_pods(cluster: Cluster) -> list[Json]:
    """Ends the pods that were deleted or lost their node. Gives those that could run elsewhere."""
    objects, stopped = cluster.objects, []
    for pod in objects.items("pods"):
        is_lost = "nodeName" in pod["spec"] and not objects.find("nodes", "", pod["spec"]["nodeName"])
        if is_lost:
            objects.remove("pods", pod)
        if not (is_lost or is_terminating(pod)) or uid_of(pod) in objects.stopping:
            continue
        objects.stopping.add(uid_of(pod))
        cluster.region.after("kubernetes.pod_stop", functools.partial(objects.remove, "pods", pod))
        if not stays_with_node(pod):
            reasons = [one.get("reason") for one in pod["status"].get("conditions", ())]
            (objects.evicted if EVICTED["reason"] in reasons else objects.killed).append(
                "/".join(key_of(pod))
            )
            stopped.append(pod)
    return stopped


def start_pods(cluster: Cluster, nodes: dict[str, Node]) -> None:
    pods = cluster.objects.items("pods")
    load = Counter(pod["spec"].get("nodeName") for pod in pods)
    ready = {name: cluster.objects.get("nodes", "", name) for name, node in nodes.items() if node.is_ready}
    for pod in pods:
        if is_terminating(pod) or pod["status"]["phase"] != "Pending":
            continue
        spec = pod["spec"]
        if "nodeName" not in spec and (
            fitting := [name for name, node in ready.items() if _fits(spec, node)]
        ):
            spec["nodeName"] = min(fitting, key=load.__getitem__)
            load[spec["nodeName"]] += 1
        if spec.get("nodeName") in ready:
            pod["status"] |= running(spec)


def _fits(spec: Json, node: Json) -> bool:
    """Taints and resources are not weighed, nor any affinity but that which ties a daemon to its node."""
    required = (
        spec.get("affinity", {})
        .get("nodeAffinity", {})
        .get("requiredDuringSchedulingIgnoredDuringExecution", {})
    )
    tied = [
        name
        for term in required.get("nodeSelectorTerms", ())
        for match in term.get("matchFields", ())
        for name in match["values"]
    ]
    if tied:
        return key_of(node)[1] in tied
    wanted = {"kubernetes.io/os": "linux"} | spec.get("nodeSelector", {})
    return (
        not node["spec"].get("unschedulable") and wanted.items() <= node["metadata"].get("labels", {}).items()
    )


def running(spec: Json) -> Json:
    """The status of a pod that has just started."""
    now, stages = timestamp(), ("PodScheduled", "Initialized", "ContainersReady", "Ready")
    state = {"ready": True, "restartCount": 0, "imageID": "", "state": {"running": {"startedAt": now}}}
    return {
        "phase": "Running",
        "conditions": [{"type": stage, "status": "True", "lastTransitionTime": now} for stage in stages],
        "containerStatuses": [
            {"name": one["name"], "image": one.get("image", ""), **state}
            for one in spec.get("containers", ())
        ],
    }
