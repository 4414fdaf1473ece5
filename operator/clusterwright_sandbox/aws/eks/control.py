"""Control routes: what a cluster's nodes are doing, and the things that happen to clusters from outside."""

from collections.abc import Awaitable, Callable
from typing import Any, Literal, TypeVar

from clusterwright_sandbox.aws.compute import AccountRegion, autoscaling_api
from clusterwright_sandbox.aws.compute.interfaces import add_interface
from clusterwright_sandbox.aws.compute.security_groups import groups_of
from clusterwright_sandbox.aws.eks.boot import user_data_text
from clusterwright_sandbox.aws.eks.join import Node, nodes_of
from clusterwright_sandbox.aws.eks.kubernetes import api, balancers, controllers, workloads
from clusterwright_sandbox.aws.eks.kubernetes.request import Target
from clusterwright_sandbox.aws.eks.model import Cluster
from clusterwright_sandbox.aws.eks.service import Eks
from clusterwright_sandbox.aws.eks.tags import tags_of
from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.documents import merge


class InCluster(AccountRegion):
    cluster: str


class Listing(InCluster):
    resource: str


class Pods(InCluster):
    name: str
    namespace: str = "default"
    replicas: int = 1
    node: str | None = None  # Unset, the pods spread over the Ready nodes.
    owner: Literal["ReplicaSet", "StatefulSet", "DaemonSet", "Node"] | None = "ReplicaSet"
    requests: dict[str, str] | None = None  # Such as {"cpu": "500m"}.
    node_selector: dict[str, str] | None = None
    tolerations: list[Json] | None = None


class Budget(InCluster):
    name: str  # Of the pods that it covers.
    namespace: str = "default"
    min_available: int | str | None = None
    max_unavailable: int | str = 0


class Balancer(InCluster):
    name: str = "web"
    namespace: str = "default"
    kind: Literal["classic", "nlb", "external", "ingress"] = "classic"


class Interface(InCluster):
    subnet: str | None = None
    groups: list[str] | None = None
    attached: bool = False


class Resize(InCluster):
    group: str  # A managed node group's name, or an Auto Scaling group's.
    desired: int


class HiddenUpdate(InCluster):
    running: bool = True


class Failure(InCluster):
    code: str = "Unknown"
    message: str = "An internal error occurred."


class SystemTags(AccountRegion):
    resource: str  # An EC2 id, an EKS ARN or an Auto Scaling group's name.
    tags: dict[str, str]


def _describe(node: Node) -> Json:
    instance, boot = node.instance, node.boot
    return {
        "name": instance.hostname,
        "instance_id": instance.id,
        "scaling_group": node.region.tags[instance.id].get("aws:autoscaling:groupName"),
        "node_group": node.group.record["nodegroupName"] if node.group else None,
        "registered": node.is_registered,
        "ready": node.is_ready,
        "failed_row": node.failed_row,
        "reason": node.reason,
        "family": instance.image.family,
        "image_id": instance.image.id,
        "instance_type": instance.type,
        "spot": instance.is_spot,
        "zone": instance.zone,
        "subnet": node.interface["SubnetId"],
        "security_groups": groups_of(node.interface),
        "kubelet_version": instance.image.kubelet_version,
        "labels": node.labels,
        "taints": node.taints,
        "cluster_dns": boot.cluster_dns,
        "kubelet": boot.kubelet,
        "kubelet_flags": boot.flags,
        "commands": boot.commands,
        "settings": boot.settings,
        "user_data": None if node.boot_failure else user_data_text(instance.data["UserData"]),
    }


def _nodes(cluster: Cluster, _: InCluster) -> list[Json]:
    return [_describe(node) for node in nodes_of(cluster)]


def _objects(cluster: Cluster, wanted: Listing) -> list[Json]:
    return cluster.objects.items(wanted.resource)


def _disruptions(cluster: Cluster, _: InCluster) -> Json:
    return {"evicted": cluster.objects.evicted, "killed": cluster.objects.killed}


def _add_pods(cluster: Cluster, wanted: Pods) -> list[Json]:
    container = {"name": "main", "image": wanted.name, "resources": {"requests": wanted.requests or {}}}
    given = {"nodeName": wanted.node, "nodeSelector": wanted.node_selector, "tolerations": wanted.tolerations}
    spec = merge({"containers": [container]}, given)
    pods = [
        controllers.add_pod(cluster, wanted.namespace, wanted.name, {"app": wanted.name}, wanted.owner, spec)
        for _ in range(wanted.replicas)
    ]
    workloads.settle(cluster)
    return pods


def _add_budget(cluster: Cluster, wanted: Budget) -> Json:
    limit = (
        {"maxUnavailable": wanted.max_unavailable}
        if wanted.min_available is None
        else {"minAvailable": wanted.min_available}
    )
    return cluster.objects.put(
        "poddisruptionbudgets",
        wanted.namespace,
        wanted.name,
        {"spec": {"selector": {"matchLabels": {"app": wanted.name}}, **limit}},
    )


def _remove_budget(cluster: Cluster, wanted: Budget) -> None:
    cluster.objects.remove(
        "poddisruptionbudgets", cluster.objects.get("poddisruptionbudgets", wanted.namespace, wanted.name)
    )


def _add_balancer(cluster: Cluster, wanted: Balancer) -> Json:
    if wanted.kind == "ingress":
        return api.create(
            cluster,
            Target("Create", "ingresses", wanted.namespace, wanted.name),
            {"spec": {"ingressClassName": "alb"}},
        )
    annotations = {} if wanted.kind == "classic" else {balancers.TYPE_ANNOTATION: wanted.kind}
    service = {
        "metadata": {"annotations": annotations},
        "spec": {"type": "LoadBalancer", "ports": [{"port": 80}]},
    }
    return api.create(cluster, Target("Create", "services", wanted.namespace, wanted.name), service)


def _leak_interface(cluster: Cluster, wanted: Interface) -> Json:
    """As the CNI leaves one behind: detached, in a node's subnet and groups, and tagged for the cluster."""
    node = next(iter(nodes_of(cluster)), None)
    instance_id = node.instance.id if node else "i-0000000000000dead"
    subnet = wanted.subnet or (node.interface["SubnetId"] if node else cluster.network["subnetIds"][0])
    groups = wanted.groups or (
        groups_of(node.interface) if node else [cluster.network["clusterSecurityGroupId"]]
    )
    tags = {"cluster.k8s.amazonaws.com/name": cluster.name, "node.k8s.amazonaws.com/instance_id": instance_id}
    return add_interface(cluster.region, subnet, groups, f"aws-K8S-{instance_id}", tags=tags)


def _add_foreign_interface(cluster: Cluster, wanted: Interface) -> Json:
    region, subnet = cluster.region, wanted.subnet or cluster.network["subnetIds"][0]
    groups = wanted.groups or [region.ec2.get_default_security_group(cluster.network["vpcId"]).id]
    return add_interface(
        region,
        subnet,
        groups,
        "Somebody else's database",
        attached_to="amazon-rds" if wanted.attached else None,
    )


def _resize(cluster: Cluster, wanted: Resize) -> None:
    managed = cluster.node_groups.get(wanted.group)
    name = managed.scaling_group_name if managed else wanted.group
    autoscaling_api.update_auto_scaling_group(
        cluster.region, {"AutoScalingGroupName": name, "DesiredCapacity": wanted.desired}
    )


def _hide_update(cluster: Cluster, wanted: HiddenUpdate) -> None:
    cluster.has_hidden_update = wanted.running


def _fail_next(cluster: Cluster, wanted: Failure) -> None:
    cluster.next_failure = {"errorCode": wanted.code, "errorMessage": wanted.message}


Wanted = TypeVar("Wanted", bound=InCluster)


def add_routes(eks: Eks) -> None:
    def route(model: type[Wanted], act: Callable[[Cluster, Wanted], Any]) -> Callable[[Json], Awaitable[Any]]:
        async def handle(args: Json) -> Any:
            wanted = model(**args)
            cluster = (await eks.eks_region(wanted.account, wanted.region)).cluster({"name": wanted.cluster})
            workloads.settle(cluster)
            return act(cluster, wanted)

        return handle

    async def add_system_tags(args: Json) -> None:
        wanted = SystemTags(**args)
        eks_region = await eks.eks_region(wanted.account, wanted.region)
        if group := eks_region.region.scaling_groups.get(wanted.resource):
            group.tags |= {
                key: {"Value": value, "PropagateAtLaunch": True} for key, value in wanted.tags.items()
            }
        elif wanted.resource.startswith("arn:"):
            tags_of(eks_region, {"resourceArn": wanted.resource}).update(wanted.tags)
        else:
            eks_region.region.tags[wanted.resource].update(wanted.tags)

    control = eks.world.control
    control("POST", "/eks/system-tags", add_system_tags)
    control("GET", "/eks/nodes", route(InCluster, _nodes))
    control("GET", "/eks/objects", route(Listing, _objects))
    control("GET", "/eks/disruptions", route(InCluster, _disruptions))
    control("POST", "/eks/pods", route(Pods, _add_pods))
    control("POST", "/eks/budgets", route(Budget, _add_budget))
    control("DELETE", "/eks/budgets", route(Budget, _remove_budget))
    control("POST", "/eks/load-balancers", route(Balancer, _add_balancer))
    control("POST", "/eks/leaked-interfaces", route(Interface, _leak_interface))
    control("POST", "/eks/foreign-interfaces", route(Interface, _add_foreign_interface))
    control("POST", "/eks/resize", route(Resize, _resize))
    control("POST", "/eks/hidden-update", route(HiddenUpdate, _hide_update))
    control("POST", "/eks/fail-next", route(Failure, _fail_next))
