"""The join contract: whether an instance becomes a Ready node, decided from stored AWS state alone."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from ipaddress import ip_network
from typing import Any

import yaml

from clusterwright_sandbox.aws.compute.catalogue import architectures
from clusterwright_sandbox.aws.compute.endpoints import has_endpoint
from clusterwright_sandbox.aws.compute.model import Instance
from clusterwright_sandbox.aws.compute.policies import find_role, may, trusts
from clusterwright_sandbox.aws.compute.region import Region
from clusterwright_sandbox.aws.compute.routing import egress_address
from clusterwright_sandbox.aws.compute.security_groups import covers, groups_of, reaches
from clusterwright_sandbox.aws.eks.boot import Boot, BootFailure, decode
from clusterwright_sandbox.aws.eks.model import Cluster, NodeGroup
from clusterwright_sandbox.aws.eks.pod_identities import association_for
from clusterwright_sandbox.core import Json

MAX_SKEW = 3
ROLE_ANNOTATION = "eks.amazonaws.com/role-arn"
NODE_ACTIONS = ("ec2:DescribeInstances", "ecr:GetAuthorizationToken", "ecr:BatchGetImage")
CNI_ACTIONS = ("ec2:AssignPrivateIpAddresses", "ec2:CreateNetworkInterface")
TAINT_EFFECTS = {
    "NO_SCHEDULE": "NoSchedule",
    "NO_EXECUTE": "NoExecute",
    "PREFER_NO_SCHEDULE": "PreferNoSchedule",
}
LABEL_NAME = r"[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?"
LABEL_KEY = re.compile(rf"([a-z0-9]([a-z0-9.-]{{0,251}}[a-z0-9])?/)?{LABEL_NAME}", re.ASCII)
LABEL_VALUE = re.compile(rf"({LABEL_NAME})?", re.ASCII)
RESERVED_LABEL = re.compile(r"(.*\.)?(kubernetes|k8s)\.io/.*")
KUBELET_LABEL = re.compile(
    r"(.*\.)?(kubelet|node)\.kubernetes\.io/.*|kubernetes\.io/(hostname|arch|os)"
    r"|beta\.kubernetes\.io/(arch|os|instance-type)|(topology|failure-domain\.beta)\.kubernetes\.io/(region|zone)"
)


@dataclass
class Node:
    cluster: Cluster
    instance: Instance
    boot: Boot
    group: NodeGroup | None
    boot_failure: str | None = None
    failed_row: str | None = None
    reason: str | None = None
    is_registered: bool = False
    peers: list["Node"] = field(default_factory=list)

    @property
    def region(self) -> Region:
        return self.cluster.region

    @property
    def interface(self) -> Json:
        return self.instance.interface

    @property
    def role(self) -> Any:
        profile = self.instance.profile
        return profile.roles[0] if profile and profile.roles else None

    @property
    def is_windows(self) -> bool:
        return self.instance.image.family == "Windows"

    @property
    def is_ready(self) -> bool:
        return self.is_registered and self.failed_row is None

    @property
    def labels(self) -> dict[str, str]:
        if self.group is None:
            return self.boot.labels
        record = self.group.record
        own = {
            "nodegroup": record["nodegroupName"],
            "nodegroup-image": self.instance.image.id,
            "capacityType": record["capacityType"],
        }
        return {
            **self.boot.labels,
            **record["labels"],
            **{f"eks.amazonaws.com/{key}": value for key, value in own.items()},
        }

    @property
    def taints(self) -> list[Json]:
        managed = (self.group.record.get("taints") or []) if self.group else []
        given = [
            *self.boot.taints,
            *({"value": ""} | one | {"effect": TAINT_EFFECTS[one["effect"]]} for one in managed),
        ]
        return list({(taint["key"], taint["effect"]): taint for taint in given}.values())

    def control_plane(self) -> list[Json]:
        return [self.region.interfaces[key] for key in self.cluster.interface_ids]

    def reaches_service(self, service: str) -> bool:
        return bool(egress_address(self.region, self.interface)) or has_endpoint(
            self.region, self.interface, service
        )


def _vpc_dns(node: Node) -> str | None:
    vpc = node.region.ec2.vpcs[node.interface["VpcId"]]
    return (
        None
        if vpc.enable_dns_support and vpc.enable_dns_hostnames
        else f"{vpc.id} lacks DNS support or DNS hostnames"
    )


def _aws_services(node: Node) -> str | None:
    needed = [
        "ec2",
        "ecr.api",
        "ecr.dkr",
        "s3",
        *([] if node.boot.endpoint or node.boot_failure else ["eks"]),
    ]
    missing = [service for service in needed if not node.reaches_service(service)]
    return f"no route or VPC endpoint leads to {', '.join(missing)}" if missing else None


def _api_server(node: Node) -> str | None:
    network = node.cluster.network
    # Inside the VPC, the endpoint's name resolves to the private interfaces whenever they serve.
    if network["endpointPrivateAccess"] and node.interface["VpcId"] == network["vpcId"]:
        is_admitted = any(
            reaches(node.region, node.interface, target_interface, 443)
            for target_interface in node.control_plane()
        )
        return None if is_admitted else "no security group of the control plane admits the node on port 443"
    address = egress_address(node.region, node.interface)
    if (
        address
        and network["endpointPublicAccess"]
        and any(covers(block, address) for block in network["publicAccessCidrs"])
    ):
        return None
    return f"the public endpoint does not admit the node's address ({address or 'it has no way out'})"


def _node_role(node: Node) -> str | None:
    if node.role is None:
        return "the instance has no profile, or its profile has no role"
    if not trusts(node.role, "ec2.amazonaws.com"):
        return f"{node.role.arn} does not trust ec2.amazonaws.com"
    if node.role.arn == node.cluster.record["roleArn"]:
        return "the cluster's role cannot be a node's role too"
    denied = [action for action in NODE_ACTIONS if not may(node.region, node.role, action)]
    return f"{node.role.arn} may not call {', '.join(denied)}" if denied else None


def _is_in_aws_auth(node: Node) -> bool:
    if node.cluster.authentication_mode == "API":
        return False
    if node.group and node.cluster.authentication_mode == "CONFIG_MAP":
        return True
    config = node.cluster.objects.find("configmaps", "kube-system", "aws-auth") or {}
    mapped = yaml.safe_load(config.get("data", {}).get("mapRoles", "")) or []
    return any(one.get("rolearn") == node.region.arn("iam", f"role/{node.role.name}") for one in mapped)


def _authentication_mode(node: Node) -> str | None:
    is_closed = node.cluster.authentication_mode == "CONFIG_MAP" and not _is_in_aws_auth(node)
    return (
        "the cluster's authentication mode is CONFIG_MAP, and aws-auth lacks the node's role"
        if is_closed
        else None
    )


def _access_entry(node: Node) -> str | None:
    entry, wanted = (
        node.cluster.access_entries.get(node.role.arn),
        "EC2_WINDOWS" if node.is_windows else "EC2_LINUX",
    )
    if entry is None:
        return None if _is_in_aws_auth(node) else f"{node.role.arn} has no access entry"
    # A Windows entry grants all that a Linux entry does.
    if entry.record["type"] not in (wanted, "EC2_WINDOWS"):
        return f"the access entry's type is {entry.record['type']}, not {wanted}"
    return (
        None
        if entry.principal_id == node.role.id
        else "the access entry belongs to an earlier role of the same name"
    )


def _user_data(node: Node) -> str | None:
    boot, record = node.boot, node.cluster.record
    expected = {
        "cluster name": (boot.cluster, node.cluster.name),
        "endpoint": (boot.endpoint, record.get("endpoint")),
        "certificate authority": (boot.certificate, record["certificateAuthority"].get("data")),
        "service CIDR": (boot.service_cidr, record["kubernetesNetworkConfig"]["serviceIpv4Cidr"]),
    }
    wrong = [name for name, (given, actual) in expected.items() if given not in (None, actual)]
    return node.boot_failure or (f"the user data has the wrong {', '.join(wrong)}" if wrong else None)


def _image(node: Node) -> str | None:
    image = node.instance.image
    if image.architecture not in architectures(node.instance.type):
        return f"an {image.architecture} image cannot boot on {node.instance.type}"
    is_in_range = 0 <= node.cluster.minor - image.minor <= MAX_SKEW
    return (
        None if is_in_range else f"kubelet 1.{image.minor} cannot join a 1.{node.cluster.minor} control plane"
    )


def _cluster_tag(node: Node) -> str | None:
    is_tagged = node.region.tags[node.instance.id].get(node.cluster.tag) == "owned"
    return None if is_tagged else f"the instance lacks the tag {node.cluster.tag}=owned"


def _labels(node: Node) -> str | None:
    for key, value in [*node.labels.items(), *((taint["key"], taint["value"]) for taint in node.taints)]:
        if not (LABEL_KEY.fullmatch(key) and LABEL_VALUE.fullmatch(value)):
            return f"the label or taint {key}={value} is malformed"
    refused = [
        key for key in node.labels if RESERVED_LABEL.fullmatch(key) and not KUBELET_LABEL.fullmatch(key)
    ]
    return f"a kubelet may not set the label {', '.join(refused)}" if refused else None


def _web_identity_role(node: Node, arn: str) -> Any:
    issuer = node.cluster.access["identity"]["oidc"]["issuer"].removeprefix("https://")
    provider, role = node.region.arn("iam", f"oidc-provider/{issuer}"), find_role(node.region, arn)
    claims = {
        f"{issuer}:sub": "system:serviceaccount:kube-system:aws-node",
        f"{issuer}:aud": "sts.amazonaws.com",
    }
    audiences = getattr(node.region.iam.open_id_providers.get(provider), "client_id_list", [])
    is_usable = role and "sts.amazonaws.com" in audiences and node.reaches_service("sts")
    return role if is_usable and trusts(role, provider, "sts:AssumeRoleWithWebIdentity", claims) else None


def _cni(node: Node) -> str | None:
    objects = node.cluster.objects
    if node.is_windows:
        config = objects.find("configmaps", "kube-system", "amazon-vpc-cni") or {}
        is_enabled = config.get("data", {}).get("enable-windows-ipam") == "true"
        return None if is_enabled else "kube-system/amazon-vpc-cni does not set enable-windows-ipam"
    if "vpc-cni" not in objects.installed:
        return "no CNI is installed"
    account = objects.find("serviceaccounts", "kube-system", "aws-node") or {"metadata": {}}
    # A pod that was given a role of its own never falls back on the node's.
    if association := association_for(node.cluster, "kube-system", "aws-node"):
        is_served = "eks-pod-identity-agent" in objects.installed and node.reaches_service("eks-auth")
        source, role = (
            "its pod identity",
            find_role(node.region, association["roleArn"]) if is_served else None,
        )
    elif arn := account["metadata"].get("annotations", {}).get(ROLE_ANNOTATION):
        source, role = "its service account's role", _web_identity_role(node, arn)
    else:
        source, role = "the node's role", node.role
    if role is None:
        return f"the CNI cannot assume {source}"
    return (
        None
        if all(may(node.region, role, action) for action in CNI_ACTIONS)
        else f"{source} lacks the CNI's permissions"
    )


def _cluster_dns(node: Node) -> list[str]:
    """Without the service range, a bootstrap script guesses it from the VPC's."""
    block = node.boot.service_cidr or node.cluster.record["kubernetesNetworkConfig"]["serviceIpv4Cidr"]
    if node.boot.endpoint and not node.boot.service_cidr and node.instance.image.family != "Bottlerocket":
        block = "172.20.0.0/16" if node.interface["PrivateIpAddress"].startswith("10.") else "10.100.0.0/16"
    return node.boot.cluster_dns or [str(ip_network(block)[10])]


def _cluster_networking(node: Node) -> str | None:
    region = node.region
    if not any(
        reaches(region, target_interface, node.interface, 10250) for target_interface in node.control_plane()
    ):
        return "the control plane cannot reach the kubelet on port 10250"
    for peer in node.peers:
        if peer is not node and not reaches(region, node.interface, peer.interface, 53, "udp"):
            return f"the node cannot reach DNS on {peer.instance.id}"
    wanted = str(ip_network(node.cluster.record["kubernetesNetworkConfig"]["serviceIpv4Cidr"])[10])
    # A link-local address is a node-local DNS cache.
    if not any(address == wanted or address.startswith("169.254.") for address in _cluster_dns(node)):
        return f"the kubelet's cluster DNS is {_cluster_dns(node)}, not {wanted}"
    tagged = [group for group in groups_of(node.interface) if node.cluster.tag in region.tags.get(group, {})]
    return (
        None
        if len(tagged) == 1
        else f"{len(tagged)} of the node's security groups have the cluster's tag, not 1"
    )


Rows = dict[str, Callable[[Node], str | None]]
TO_REGISTER: Rows = {
    "J1": _vpc_dns,
    "J2": _aws_services,
    "J3": _api_server,
    "J4": _node_role,
    "J6": _authentication_mode,
    "J5": _access_entry,
    "J7": _user_data,
    "J8": _image,
    "J9": _cluster_tag,
    "J11": _labels,
}
TO_BE_READY: Rows = {"J10": _cni, "J12": _cluster_networking}


def _passes(node: Node, rows: Rows) -> bool:
    for row, check in rows.items():
        if reason := check(node):
            node.failed_row, node.reason = row, reason
            return False
    return True


def _candidate(cluster: Cluster, instance: Instance) -> Node | None:
    tags = cluster.region.tags[instance.id]
    try:
        boot, failure = decode(instance.image.family, instance.data.get("UserData", "")), None
    except BootFailure as error:
        boot, failure = Boot(), str(error)
    if cluster.tag not in tags and boot.cluster != cluster.name:
        return None
    return Node(cluster, instance, boot, cluster.node_groups.get(tags.get("eks:nodegroup-name", "")), failure)


def nodes_of(cluster: Cluster) -> list[Node]:
    """Every live instance in the cluster's VPC that is tagged for it, or whose user data names it."""
    instances = (
        one
        for one in cluster.region.instances.values()
        if one.is_alive and one.interface["VpcId"] == cluster.network["vpcId"]
    )
    nodes = [node for instance in instances if (node := _candidate(cluster, instance))]
    for node in nodes:
        if node.instance.state == "pending":
            node.reason = "the instance is booting"
        else:
            node.is_registered = _passes(node, TO_REGISTER)
    registered = [node for node in nodes if node.is_registered]
    # One node stands for all that have the same groups, which keeps the check linear.
    peers = list({tuple(groups_of(node.interface)): node for node in registered}.values())
    for node in registered:
        node.peers = peers
        _passes(node, TO_BE_READY)
    return nodes
