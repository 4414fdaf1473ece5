"""Plays kubelet: nodes follow the join contract, and the pods on them stop."""

import functools

from clusterwright_sandbox.aws.compute.catalogue import instance_type_info
from clusterwright_sandbox.aws.eks.join import Node, nodes_of
from clusterwright_sandbox.aws.eks.kubernetes import auto_mode
from clusterwright_sandbox.aws.eks.kubernetes.scheduler import is_repelled
from clusterwright_sandbox.aws.eks.model import Cluster
from clusterwright_sandbox.aws.eks.objects import Objects, is_terminating, key_of, uid_of
from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.documents import difference, merge

EVICTED = {"type": "DisruptionTarget", "status": "True", "reason": "EvictionByEvictionAPI"}


def report_nodes(cluster: Cluster) -> None:
    objects = cluster.objects
    nodes = {node.instance.hostname: node for node in nodes_of(cluster)}
    for item in objects.items("nodes"):
        node = nodes.get(key_of(item)[1])
        if auto_mode.is_auto_node(item) and auto_mode.has_pool(cluster):
            continue
        if node is None or not item["spec"].get("providerID", "").endswith(node.instance.id):
            objects.remove("nodes", item)
    for name, node in nodes.items():
        existing = objects.find("nodes", "", name)
        if node.is_registered or existing:
            item = merge(existing, _registration(objects, node, existing))
            objects.put("nodes", "", name, merge(item, {"status": _node_status(node)}))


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
    return {"conditions": [ready], "nodeInfo": info, "addresses": addresses} | _room(node)


def _room(node: Node) -> Json:
    """Each pod takes an address of one of the instance's interfaces. The system keeps some CPU and memory."""
    machine = instance_type_info(node.instance.type)
    network, cpus = machine["NetworkInfo"], machine["VCpuInfo"]["DefaultVCpus"]
    memory = machine["MemoryInfo"]["SizeInMiB"]
    addresses = network["MaximumNetworkInterfaces"] * (network["Ipv4AddressesPerInterface"] - 1) + 2
    pods = int(node.boot.kubelet.get("maxPods") or addresses)
    kept_millicores = 60 + 10 * (cpus > 1) + 5 * min(max(cpus - 2, 0), 2) + 5 * max(cpus - 4, 0) // 2
    left = {"cpu": f"{1000 * cpus - kept_millicores}m", "memory": f"{max(memory - 355 - 11 * pods, 0)}Mi"}
    capacity = {"cpu": str(cpus), "memory": f"{memory}Mi", "pods": str(pods)}
    return {"capacity": capacity, "allocatable": capacity | left}


def owner_of(pod: Json) -> Json:
    owners: list[Json] = pod["metadata"].get("ownerReferences") or [{"kind": None}]
    return owners[0]


def stays_with_node(pod: Json) -> bool:
    return owner_of(pod)["kind"] in ("DaemonSet", "Node")


def _is_lost(objects: Objects, pod: Json) -> bool:
    """Its node has gone, or has a NoExecute taint for which Kubernetes deletes it, whatever its budget."""
    if "nodeName" not in pod["spec"]:
        return False
    node = objects.find("nodes", "", pod["spec"]["nodeName"])
    return node is None or (not stays_with_node(pod) and is_repelled(pod["spec"], node, "NoExecute"))


def stop_pods(cluster: Cluster) -> list[Json]:
    """Ends the pods that were deleted or lost their node. Gives those that could run elsewhere."""
    objects, stopped = cluster.objects, []
    for pod in objects.items("pods"):
        if is_lost := _is_lost(objects, pod):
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
