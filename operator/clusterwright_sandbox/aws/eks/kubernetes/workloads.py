"""What EKS itself does inside a cluster: add-ons, and the drains of managed groups."""

import contextlib
from collections.abc import Collection
from fnmatch import fnmatchcase

from clusterwright_sandbox.aws.eks.join import ROLE_ANNOTATION, nodes_of
from clusterwright_sandbox.aws.eks.kubernetes import auto_mode, balancers, controllers, kubelet, scheduler
from clusterwright_sandbox.aws.eks.kubernetes.auto_mode import COMPUTE_TYPE
from clusterwright_sandbox.aws.eks.model import Cluster
from clusterwright_sandbox.aws.eks.objects import is_terminating, key_of, uid_of
from clusterwright_sandbox.core import CloudError, Json
from clusterwright_sandbox.core.documents import merge

SYSTEM = "kube-system"
DAEMONS = {"vpc-cni": "aws-node", "kube-proxy": "kube-proxy"}
COREDNS_LABELS = {"k8s-app": "kube-dns", "eks.amazonaws.com/component": "coredns"}


def add_default_objects(cluster: Cluster) -> None:
    for name in ("default", SYSTEM, "kube-public", "kube-node-lease"):
        cluster.objects.put("namespaces", "", name, {"status": {"phase": "Active"}})
    cluster.objects.put(
        "services", "default", "kubernetes", {"spec": {"type": "ClusterIP", "ports": [{"port": 443}]}}
    )
    for name in (*DAEMONS, "coredns") if cluster.has_default_addons else ():
        install(cluster, name, None)


def _controller(name: str, labels: dict[str, str]) -> Json:
    pod = {
        "containers": [{"name": name, "image": name}],
        "nodeSelector": {"kubernetes.io/os": "linux"},
        "tolerations": [{"operator": "Exists"}],
    }
    template = {"metadata": {"labels": labels}, "spec": pod}
    return {
        "metadata": {"labels": labels},
        "spec": {"selector": {"matchLabels": labels}, "template": template},
    }


def install(cluster: Cluster, addon: str, role_arn: str | None) -> None:
    objects = cluster.objects
    objects.installed[addon] = cluster.region.world.now()
    if addon in DAEMONS and not objects.find("daemonsets", SYSTEM, DAEMONS[addon]):
        objects.put("daemonsets", SYSTEM, DAEMONS[addon], _controller(addon, {"k8s-app": DAEMONS[addon]}))
    if addon == "coredns" and not objects.find("deployments", SYSTEM, addon):
        objects.put(
            "deployments",
            SYSTEM,
            addon,
            merge(_controller(addon, COREDNS_LABELS), {"spec": {"replicas": 2}}),
        )
        budget = {"maxUnavailable": 1, "selector": {"matchLabels": COREDNS_LABELS}}
        objects.put("poddisruptionbudgets", SYSTEM, addon, {"spec": budget})
    if addon == "vpc-cni":
        account = objects.find("serviceaccounts", SYSTEM, "aws-node")
        objects.put(
            "serviceaccounts",
            SYSTEM,
            "aws-node",
            merge(account, {"metadata": {"annotations": {ROLE_ANNOTATION: role_arn}}}),
        )
        if not objects.find("configmaps", SYSTEM, "amazon-vpc-cni"):
            objects.put("configmaps", SYSTEM, "amazon-vpc-cni", {"data": {"enable-windows-ipam": "false"}})


def uninstall(cluster: Cluster, addon: str) -> None:
    cluster.objects.installed.pop(addon, None)
    for resource in ("daemonsets", "deployments", "poddisruptionbudgets"):
        cluster.objects.stored[resource].pop((SYSTEM, DAEMONS.get(addon, addon)), None)


def can_run(cluster: Cluster, addon: str) -> bool:
    """Whether a kube-system Deployment can run. Fargate takes only pods made after its profile."""
    if cluster.record.get("computeConfig", {}).get("enabled") or any(
        node.is_ready and not node.is_windows for node in nodes_of(cluster)
    ):
        return True
    deployment = cluster.objects.find("deployments", SYSTEM, addon)
    template: Json = deployment["spec"]["template"]["metadata"] if deployment else {"labels": {}}
    return template.get("annotations", {}).get(COMPUTE_TYPE) != "ec2" and any(
        fnmatchcase(SYSTEM, selector["namespace"])
        and selector.get("labels", {}).items() <= template["labels"].items()
        for profile in cluster.fargate_profiles.values()
        if profile.status == "ACTIVE"
        and (
            template.get("annotations")
            or cluster.objects.installed.get(addon, 0) > profile.record["createdAt"]
        )
        for selector in profile.record["selectors"]
    )


def settle(cluster: Cluster) -> None:
    """Brings the objects up to date with AWS. It runs before each read, in place of control loops."""
    objects = cluster.objects
    kubelet.report_nodes(cluster)
    stopped = kubelet.stop_pods(cluster)
    if not objects.is_mirror:
        controllers.replace(cluster, stopped)
        controllers.run_daemons(cluster)
        if coredns := objects.find("deployments", SYSTEM, "coredns"):
            replicas = coredns["spec"].get("replicas", 1)
            ready = replicas if can_run(cluster, "coredns") else 0
            coredns["status"] = {"replicas": replicas, "readyReplicas": ready, "availableReplicas": ready}
    auto_mode.provision(cluster, scheduler.start_pods(objects))
    balancers.settle(cluster)


def cordon(cluster: Cluster, instance_ids: Collection[str], is_cordoned: bool) -> list[str]:
    settle(cluster)
    nodes = [
        node
        for node in cluster.objects.items("nodes")
        if node["spec"]["providerID"].rpartition("/")[2] in instance_ids
    ]
    for node in nodes:
        node["spec"]["unschedulable"] = is_cordoned
    return [key_of(node)[1] for node in nodes]


def drain(cluster: Cluster, instance_ids: Collection[str]) -> bool:
    """One round of evictions. Returns whether the nodes were already empty."""
    names = cordon(cluster, instance_ids, True)
    pods = [
        pod
        for pod in cluster.objects.items("pods")
        if pod["spec"].get("nodeName") in names and not kubelet.stays_with_node(pod)
    ]
    for pod in pods:
        if not cluster.objects.is_mirror:
            with contextlib.suppress(CloudError):
                controllers.evict(cluster, pod)
        elif not is_terminating(pod):
            cluster.objects.evictions[key_of(pod)] = uid_of(pod)
    settle(cluster)
    return not pods
