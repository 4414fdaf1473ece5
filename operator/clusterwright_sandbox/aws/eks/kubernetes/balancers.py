"""What a cluster's controllers make in AWS for LoadBalancer Services and Ingresses, and later remove."""

import hashlib

from clusterwright_sandbox.aws.compute import load_balancers, security_groups
from clusterwright_sandbox.aws.compute.listing import tag_list
from clusterwright_sandbox.aws.compute.routing import is_public
from clusterwright_sandbox.aws.eks.join import nodes_of
from clusterwright_sandbox.aws.eks.model import Cluster, Steps, run, wait_for
from clusterwright_sandbox.aws.eks.objects import Balancer, is_terminating, key_of
from clusterwright_sandbox.core import Json

TYPE_ANNOTATION = "service.beta.kubernetes.io/aws-load-balancer-type"


def needs_balancer(item: Json) -> bool:
    return bool(
        item["kind"] == "Ingress"
        or (item["kind"] == "Service" and item.get("spec", {}).get("type") == "LoadBalancer")
    )


def _name(cluster: Cluster, item: Json) -> str:
    digest = hashlib.sha256(f"{cluster.id} {item['metadata']['uid']}".encode()).hexdigest()
    return f"k8s-{key_of(item)[1][:16]}-{digest[:10]}" if _has_controller_in_pods(item) else f"a{digest[:31]}"


def _has_controller_in_pods(item: Json) -> bool:
    """The AWS Load Balancer Controller runs on nodes. The older one is part of the control plane."""
    return bool(
        item["kind"] == "Ingress"
        or item["metadata"].get("annotations", {}).get(TYPE_ANNOTATION) == "external"
    )


def _subnets(cluster: Cluster) -> tuple[list[str], str]:
    region = cluster.region
    public = [subnet for subnet in cluster.network["subnetIds"] if is_public(region, subnet)]
    by_zone = {
        region.subnets[subnet].availability_zone: subnet for subnet in public or cluster.network["subnetIds"]
    }
    return list(by_zone.values()), "internet-facing" if public else "internal"


def _add_group(cluster: Cluster, name: str, tags: dict[str, str]) -> str:
    region = cluster.region
    group = {
        "GroupName": name,
        "Description": "Security group for a Kubernetes load balancer",
        "VpcId": cluster.network["vpcId"],
    }
    group_id: str = security_groups.create_security_group(region, group)["GroupId"]
    region.tags[group_id] = {key: value for key, value in tags.items() if key != "kubernetes.io/service-name"}
    region.admit_group(cluster.network["clusterSecurityGroupId"], group_id)
    return group_id


def settle(cluster: Cluster) -> None:
    objects = cluster.objects
    for resource in ("services", "ingresses"):
        for item in objects.items(resource):
            key, is_wanted = (resource, *key_of(item)), needs_balancer(item) and not is_terminating(item)
            if (balancer := objects.balancers.get(key)) is None:
                if is_wanted:
                    objects.balancers[key] = _provide(cluster, item)
            elif not is_wanted and not balancer.is_deleting:
                balancer.is_deleting = True
                run(cluster.region, _clean_up(cluster, key))
    # An object that lost its finalizer to somebody else leaks its load balancer.
    for key in [key for key, one in objects.balancers.items() if not (one.is_deleting or objects.find(*key))]:
        del objects.balancers[key]


def _provide(cluster: Cluster, item: Json) -> Balancer:
    region, name, owner = cluster.region, _name(cluster, item), "/".join(key_of(item))
    is_nlb = TYPE_ANNOTATION in item["metadata"].get("annotations", {})
    if _has_controller_in_pods(item):
        tags = {"elbv2.k8s.aws/cluster": cluster.name, f"{item['kind'].lower()}.k8s.aws/stack": owner}
        groups = [_add_group(cluster, name, tags)]
    else:
        tags = {cluster.tag: "owned", "kubernetes.io/service-name": owner}
        groups = [] if is_nlb else [_add_group(cluster, f"k8s-elb-{name}", tags)]
    subnets, scheme = _subnets(cluster)
    request: Json = {"Subnets": subnets, "Scheme": scheme, "Tags": tag_list(tags), "SecurityGroups": groups}
    if item["kind"] == "Service" and not is_nlb:
        listeners = [{"Protocol": "TCP", "LoadBalancerPort": 80, "InstancePort": 30080}]
        host = load_balancers.create_classic(
            region, request | {"LoadBalancerName": name, "Listeners": listeners}
        )["DNSName"]
    else:
        [balancer] = load_balancers.create_modern(
            region, request | {"Name": name, "Type": "network" if is_nlb else "application"}
        )["LoadBalancers"]
        [targets] = load_balancers.create_target_group(
            region, {"Name": name, "VpcId": cluster.network["vpcId"], "Tags": request["Tags"]}
        )["TargetGroups"]
        targets["LoadBalancerArns"], host = [balancer["LoadBalancerArn"]], balancer["DNSName"]
    finalizer = (
        "ingress.k8s.aws/resources"
        if item["kind"] == "Ingress"
        else "service.kubernetes.io/load-balancer-cleanup"
    )
    item["metadata"]["finalizers"] = [*_other_finalizers(item, finalizer), finalizer]
    item["status"] = {"loadBalancer": {"ingress": [{"hostname": host}]}}
    return Balancer(name, finalizer, _has_controller_in_pods(item))


def _other_finalizers(item: Json, ours: str) -> list[str]:
    return [one for one in item["metadata"].get("finalizers", ()) if one != ours]


def _clean_up(cluster: Cluster, owner: tuple[str, str, str]) -> Steps[None]:
    """Whatever is not yet removed when the controller stops is leaked."""
    balancer = cluster.objects.balancers[owner]
    region, name = cluster.region, balancer.name
    yield "kubernetes.balancer_delete"
    if balancer.needs_nodes:
        yield from wait_for(
            region, lambda: not cluster.is_up or any(node.is_ready for node in nodes_of(cluster))
        )
    if not cluster.is_up:
        return
    for key in [key for key, one in region.balancers.items() if one.record["LoadBalancerName"] == name]:
        load_balancers.delete_balancer(region, {"LoadBalancerName": key})
    for arn in [arn for arn, one in region.target_groups.items() if one["TargetGroupName"] == name]:
        load_balancers.delete_target_group(region, {"TargetGroupArn": arn})
    for group_id in [key for key, group in region.security_groups.items() if group.name.endswith(name)]:
        yield from _remove_group(cluster, group_id)
    del cluster.objects.balancers[owner]
    if item := cluster.objects.find(*owner):
        item["metadata"]["finalizers"] = _other_finalizers(item, balancer.finalizer)
        item["status"] = {"loadBalancer": {}}
        cluster.objects.collect(owner[0], item)


def _remove_group(cluster: Cluster, group_id: str) -> Steps[None]:
    region = cluster.region
    rules = region.rules[cluster.network["clusterSecurityGroupId"]]
    for key in [key for key, rule in rules.items() if security_groups.referenced_group(rule) == group_id]:
        del rules[key]
    yield from wait_for(region, lambda: not cluster.is_up or not security_groups.is_in_use(region, group_id))
    if cluster.is_up and group_id in region.security_groups:
        security_groups.delete_security_group(region, {"GroupId": group_id})
