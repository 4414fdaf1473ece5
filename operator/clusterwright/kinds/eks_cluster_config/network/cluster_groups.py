"""The cluster's own security groups and rules."""

from collections.abc import Iterator, Mapping, Sequence

from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, refuse
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.network.layout import Network
from clusterwright.kinds.eks_cluster_config.network.security_groups import (
    HTTPS,
    Rule,
    Rules,
    SecurityGroup,
    permissions,
)
from clusterwright.kinds.eks_cluster_config.parts.ec2 import SECURITY_GROUPS, Given, given
from clusterwright.kinds.eks_cluster_config.parts.tags import stack_of, tags_in
from clusterwright.kinds.eks_cluster_config.settings import remote_ranges

CONTROL_PLANE_GROUPS = "vpc.controlPlaneSecurityGroupIDs"
SHARED, EXTRA_CIDRS = "vpc.sharedNodeSecurityGroup", "vpc.extraCIDRs"
EKSCTL_SHARED_GROUP = ("aws:cloudformation:logical-id", "ClusterSharedNodeSecurityGroup")


def control_plane_groups(draft: Draft, network: Network) -> Sequence[Resource]:
    one, several = draft.spec.vpc.security_group, draft.spec.vpc.control_plane_security_group_ids or []
    named = dict.fromkeys(several, CONTROL_PLANE_GROUPS) | ({one: "vpc.securityGroup"} if one else {})
    if not named and draft.adopted and draft.cluster:
        named = dict.fromkeys(
            draft.cluster["resourcesVpcConfig"].get("securityGroupIds", ()), "vpc.securityGroup"
        )
    elif not named:
        return [own_group(draft, network, "controlPlane", "Between the control plane and the nodes")]
    return [_given(draft, name, field) for name, field in named.items()]


def shared_group(draft: Draft, network: Network) -> Resource | None:
    if name := draft.spec.vpc.shared_node_security_group:
        return _given(draft, name, SHARED)
    if draft.adopted:
        for group in draft.facts.security_groups.get():
            if EKSCTL_SHARED_GROUP in (tags := tags_in(group)).items() and stack_of(tags) == draft.stack:
                return given(SECURITY_GROUPS, group["GroupId"], SHARED)
        if not draft.spec.file.node_groups:
            return None
    return own_group(draft, network, "shared", "Between all nodes")


def rules_key(group: Resource, source: str) -> str:
    return f"rules/{group.key}/from/{source}"


def shared_rules(shared: Resource | None, cluster_group: Resource) -> list[Resource]:
    """Self-managed nodes reach each other, and what EKS puts in its own group."""
    if shared is None:
        return []
    pairs = ((shared, shared), (shared, cluster_group), (cluster_group, shared))
    return [
        Rules(key=rules_key(group, source.key), group=group, rules=[Rule(SHARED, source)])
        for group, source in pairs
    ]


def extra_cidr_rules(draft: Draft, group: Resource, remote: Mapping[str, str]) -> Iterator[Resource]:
    """Hybrid nodes' ranges are in the same part, so that one can move between the fields without a gap."""
    cidrs = draft.spec.vpc.extra_cidrs
    item = security_group(draft, group.id) if draft.stack and isinstance(group, Given) else None
    if item and stack_of(tags_in(item)) == draft.stack:
        admitted = _https_ranges(item)
        if cidrs is not None and (set(cidrs) ^ set(admitted)) - remote_ranges(draft.spec.written).keys():
            why = f"{draft.stack} holds {item['GroupId']}, so change it there"
            draft.refusals.append(refuse(Change(EXTRA_CIDRS, admitted, cidrs), why))
    elif fields := {**remote, **dict.fromkeys(cidrs or (), EXTRA_CIDRS)}:
        rules = [Rule(field, cidr, "tcp", HTTPS) for cidr, field in fields.items()]
        yield Rules(key=rules_key(group, "extraCIDRs"), group=group, rules=rules)


def _https_ranges(group: Json) -> list[str]:
    return sorted(rule.peer for rule in permissions(group) if rule.ports == HTTPS and "/" in rule.peer)


def own_group(draft: Draft, network: Network, purpose: str, description: str) -> SecurityGroup:
    key = f"securityGroups/{purpose}"
    return SecurityGroup(
        key=key, vpc=network.vpc, name=draft.name_for(purpose), description=description, tags=draft.named(key)
    )


def security_group(draft: Draft, group_id: str) -> Json | None:
    return next((each for each in draft.facts.security_groups.get() if each["GroupId"] == group_id), None)


def _given(draft: Draft, name: str, field: str) -> Given:
    if draft.cluster is None and security_group(draft, name) is None:
        draft.refuse(field, f"{name} is not a security group of the cluster's VPC")
    return given(SECURITY_GROUPS, name, field)
