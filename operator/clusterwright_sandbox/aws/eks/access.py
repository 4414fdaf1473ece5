"""Access entries and their policies."""

import re

from clusterwright_sandbox.aws.compute.iam import role_lags
from clusterwright_sandbox.aws.compute.policies import find_role
from clusterwright_sandbox.aws.compute.region import Region
from clusterwright_sandbox.aws.eks.model import (
    AccessEntry,
    Cluster,
    EksRegion,
    bad_request,
    checked_tags,
    in_use,
    invalid,
    not_found,
    operation,
)
from clusterwright_sandbox.aws.front import aws_of
from clusterwright_sandbox.core import Json

PRINCIPAL = re.compile(r"arn:([\w-]+):iam::(\d{12}):(?:(role|user)/(?:.*/)?([\w+=,.@-]+)|root)")
NODE = "system:node:{{EC2PrivateDNSName}}"
# The username and groups that EKS gives each type of entry but STANDARD.
NODE_TYPES = {
    "EC2_LINUX": (NODE, ["system:nodes"]),
    "EC2_WINDOWS": (NODE, ["eks:kube-proxy-windows", "system:nodes"]),
    "FARGATE_LINUX": (
        "system:node:{{SessionName}}",
        ["system:bootstrappers", "system:nodes", "system:node-proxier"],
    ),
    "EC2": ("system:node:{{SessionName}}", ["system:nodes"]),
    "HYBRID_LINUX": ("system:node:{{SessionName}}", ["system:nodes"]),
}
POLICIES = [
    f"AmazonEKS{name}Policy"
    for name in [
        "ClusterAdmin",
        "Admin",
        "AdminView",
        "Edit",
        "View",
        "AutoNode",
        "Compute",
        "Networking",
        "LoadBalancing",
        "BlockStorage",
        "Hybrid",
        "ClusterInsights",
        "SecretReader",
        "SecretAdmin",
    ]
]
RESERVED_PREFIXES = ("system:", "eks:", "aws:", "amazon:", "iam:")


def policy_arn(region: Region, name: str) -> str:
    return f"arn:{region.partition}:eks::aws:cluster-access-policy/{name}"


def add_entry(cluster: Cluster, arn: str, kind: str, policy: str | None = None) -> AccessEntry:
    """Keeps an entry that exists, even one that belongs to an earlier role of the same name."""
    if arn not in cluster.access_entries:
        region, role = cluster.region, find_role(cluster.region, arn)
        partition, account, category, name = PRINCIPAL.findall(arn)[0]
        session = f"arn:{partition}:sts::{account}:assumed-role/{name}/{{{{SessionName}}}}"
        username, groups = NODE_TYPES.get(kind, (session if category == "role" else arn, []))
        record = {
            "clusterName": cluster.name,
            "principalArn": arn,
            "accessEntryArn": cluster.part_arn("access-entry", f"{category}/{account}/{name}"),
            "type": kind,
            "username": username,
            "kubernetesGroups": groups,
            "tags": {},
            "createdAt": region.world.now(),
            "modifiedAt": region.world.now(),
        }
        cluster.access_entries[arn] = AccessEntry(record, principal_id=role and role.id)
        if policy:
            _associate(region, cluster.access_entries[arn], policy_arn(region, policy), {"type": "cluster"})
    return cluster.access_entries[arn]


def admit(cluster: Cluster, role_arn: str, kind: str) -> None:
    """EKS itself authorises the roles of managed node groups and Fargate profiles."""
    if cluster.authentication_mode != "CONFIG_MAP":
        add_entry(cluster, role_arn, kind)


def node_entry_type(ami_type: str) -> str:
    return "EC2_WINDOWS" if ami_type.startswith("WINDOWS") else "EC2_LINUX"


def add_initial_entries(cluster: Cluster) -> None:
    if cluster.authentication_mode == "CONFIG_MAP":
        return
    service_role = cluster.region.arn(
        "iam", "role/aws-service-role/eks.amazonaws.com/AWSServiceRoleForAmazonEKS"
    )
    add_entry(cluster, service_role, "STANDARD", "AmazonEKSClusterInsightsPolicy")
    if cluster.creator:
        add_entry(cluster, cluster.creator, "STANDARD", "AmazonEKSClusterAdminPolicy")
    for group in cluster.node_groups.values():
        add_entry(cluster, group.record["nodeRole"], node_entry_type(group.record["amiType"]))


def admit_auto_mode_nodes(cluster: Cluster) -> None:
    if role := cluster.record.get("computeConfig", {}).get("nodeRoleArn"):
        add_entry(cluster, role, "EC2", "AmazonEKSAutoNodePolicy")


def _accepting(cluster: Cluster) -> Cluster:
    if cluster.authentication_mode == "CONFIG_MAP":
        raise bad_request(
            "The cluster's authentication mode must be set to one of [API, API_AND_CONFIG_MAP] to perform "
            "this operation."
        )
    return cluster


def _entry(eks_region: EksRegion, request: Json) -> AccessEntry:
    entry = _accepting(eks_region.cluster(request)).access_entries.get(request["principalArn"])
    if entry is None:
        raise not_found(
            "The specified principalArn could not be found. You can view your available access entries "
            "with 'list-access-entries'."
        )
    return entry


def _check_principal(region: Region, arn: str, kind: str) -> None:
    found = PRINCIPAL.fullmatch(arn)
    if found is None or ":role/aws-service-role/" in arn:
        raise invalid("The principalArn parameter format is not valid")
    is_ours = found[2] == region.account
    if kind != "STANDARD" and (kind not in NODE_TYPES or found[3] != "role" or not is_ours):
        raise invalid(
            f"An access entry of type {kind} needs a valid type, and a role in the cluster's account"
        )
    aws = aws_of(region.world)
    known = {
        *aws.sts.roles,
        *(key.arn(region.name) for key in aws.keys.by_id.values()),
        *(user.arn for user in list(region.iam.users.values())),
    }
    if (
        is_ours
        and found[3]
        and arn not in known
        and (find_role(region, arn) is None or role_lags(region, found[4]))
    ):
        raise invalid("The specified principalArn is invalid: invalid principal.")


def _identity(kind: str, request: Json) -> Json:
    given: Json = {key: request[key] for key in ("username", "kubernetesGroups") if key in request}
    if kind != "STANDARD":
        if any(given.values()):
            raise invalid(f"An access entry of type {kind} cannot have a username or kubernetesGroups")
        return {}
    if given.get("username", "").startswith(RESERVED_PREFIXES) or any(
        group.startswith("system:") for group in given.get("kubernetesGroups", [])
    ):
        raise invalid("The username or a Kubernetes group starts with a reserved prefix")
    return given


@operation
def create_access_entry(eks_region: EksRegion, request: Json) -> Json:
    cluster, arn, kind = (
        _accepting(eks_region.serving(request)),
        request["principalArn"],
        request.get("type", "STANDARD"),
    )
    _check_principal(eks_region.region, arn, kind)
    given = _identity(kind, request) | {"tags": checked_tags(request)}
    if arn in cluster.access_entries:
        raise in_use("The specified access entry resource is already in use on this cluster.")
    record = add_entry(cluster, arn, kind).record
    record.update(given)
    return {"accessEntry": record}


@operation
def describe_access_entry(eks_region: EksRegion, request: Json) -> Json:
    return {"accessEntry": _entry(eks_region, request).record}


@operation
def update_access_entry(eks_region: EksRegion, request: Json) -> Json:
    record = _entry(eks_region, request).record
    record.update(_identity(record["type"], request), modifiedAt=eks_region.region.world.now())
    return {"accessEntry": record}


@operation
def delete_access_entry(eks_region: EksRegion, request: Json) -> Json:
    del eks_region.cluster(request).access_entries[_entry(eks_region, request).record["principalArn"]]
    return {}


@operation
def list_access_entries(eks_region: EksRegion, request: Json) -> Json:
    policy, entries = (
        request.get("associatedPolicyArn"),
        _accepting(eks_region.cluster(request)).access_entries,
    )
    return eks_region.listing(
        request,
        "accessEntries",
        (arn for arn, entry in entries.items() if not policy or policy in entry.policies),
    )


@operation
def list_access_policies(eks_region: EksRegion, request: Json) -> Json:
    return eks_region.listing(
        request,
        "accessPolicies",
        ({"name": name, "arn": policy_arn(eks_region.region, name)} for name in POLICIES),
    )


def _associate(region: Region, entry: AccessEntry, arn: str, scope: Json) -> Json:
    times = {"associatedAt": region.world.now(), "modifiedAt": region.world.now()}
    entry.policies[arn] = {"policyArn": arn, "accessScope": {"namespaces": []} | scope, **times}
    return entry.policies[arn]


@operation
def associate_access_policy(eks_region: EksRegion, request: Json) -> Json:
    entry, scope = _entry(eks_region, request), request["accessScope"]
    if request["policyArn"] not in (policy_arn(eks_region.region, name) for name in POLICIES):
        raise not_found("The specified policyArn could not be found.")
    if entry.record["type"] not in ("STANDARD", "EC2"):
        raise invalid(
            f"Access policies cannot be associated with an access entry of type {entry.record['type']}"
        )
    if "type" not in scope or (scope["type"] == "namespace") != bool(scope.get("namespaces")):
        raise invalid("An access scope has namespaces if, and only if, its type is namespace")
    association = _associate(eks_region.region, entry, request["policyArn"], scope)
    return {
        "clusterName": request["clusterName"],
        "principalArn": request["principalArn"],
        "associatedAccessPolicy": association,
    }


@operation
def disassociate_access_policy(eks_region: EksRegion, request: Json) -> Json:
    if _entry(eks_region, request).policies.pop(request["policyArn"], None) is None:
        raise not_found("The specified policyArn is not associated with the access entry.")
    return {}


@operation
def list_associated_access_policies(eks_region: EksRegion, request: Json) -> Json:
    listed = eks_region.listing(
        request, "associatedAccessPolicies", _entry(eks_region, request).policies.values()
    )
    return listed | {"clusterName": request["clusterName"], "principalArn": request["principalArn"]}
