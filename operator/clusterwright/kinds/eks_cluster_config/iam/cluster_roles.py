"""The roles of the control plane and of Auto Mode's nodes. Neither can be swapped while it is in use."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.observed import Observed
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Action, Step, removal
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.iam.permissions import Grant, detachment
from clusterwright.kinds.eks_cluster_config.iam.policies import attached_policies
from clusterwright.kinds.eks_cluster_config.iam.role import (
    Role,
    given_role,
    role_key,
    role_name,
    service_trust,
)
from clusterwright.kinds.eks_cluster_config.model import FieldPath
from clusterwright.kinds.eks_cluster_config.parts.eks import principals

CLUSTER_POLICIES = ("AmazonEKSClusterPolicy", "AmazonEKSVPCResourceController")
AUTO_MODE_POLICIES = (
    "AmazonEKSBlockStoragePolicy",
    "AmazonEKSComputePolicy",
    "AmazonEKSLoadBalancingPolicy",
    "AmazonEKSNetworkingPolicy",
)
RoleFields = tuple[FieldPath, FieldPath]  # That which names an existing role, and that of a boundary.
CLUSTER_FIELDS: RoleFields = ("iam.serviceRoleARN", "iam.serviceRolePermissionsBoundary")
AUTO_NODE_FIELDS: RoleFields = ("autoModeConfig.nodeRoleARN", "autoModeConfig.permissionsBoundaryARN")
AUTO_MODE_PURPOSE = "autoMode"
AUTO_NODE_POLICIES = ("AmazonEKSWorkerNodeMinimalPolicy", "AmazonEC2ContainerRegistryPullOnly")


@dataclass(frozen=True, eq=False, kw_only=True)
class AutoModeNodeRole(Role):
    """EKS made its access entry. Left behind, that would shut out a later role of the same name."""

    key_prefix = f"{AUTO_MODE_PURPOSE}/"

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        if not context.deleting and live.id in principals(context):
            yield removal(eks.delete_access_entry(clusterName=context.name, principalArn=live.id))
        yield from super().delete(live, context)


def after_auto_mode(role: Resource, node_role: Resource | None, context: Context) -> Iterator[Step]:
    """For a plan: what the roles lose once Auto Mode is off. Their own parts send these calls then."""
    awaited = "Auto Mode to be switched off"
    if isinstance(role, Role) and (live := context.find(role)):
        for arn in attached_policies(live.raw):
            if role_name(arn) in AUTO_MODE_POLICIES:
                yield replace(detachment(role.name, arn), waits_for=awaited, sent_by=role.key)
    if isinstance(node_role, Role) and (live := context.find(node_role)):
        for step in node_role.delete(live, context):
            yield replace(step, action=Action.DELETE, waits_for=awaited, sent_by=node_role.key)


def runs_auto_mode(draft: Draft) -> bool:
    return bool(dig(draft.cluster, "computeConfig.enabled"))


def cluster_role(draft: Draft) -> Resource:
    # Auto Mode needs its rights until it has been switched off.
    auto_mode = draft.spec.auto_mode.enabled or runs_auto_mode(draft)
    policies = CLUSTER_POLICIES + (AUTO_MODE_POLICIES if auto_mode else ())
    trust = service_trust("eks.amazonaws.com", tag_session=True)
    return service_role(draft, "cluster", CLUSTER_FIELDS, trust, policies, dig(draft.cluster, "roleArn"))


def auto_node_role(draft: Draft) -> Resource | None:
    config = draft.spec.auto_mode
    in_use = dig(draft.cluster, "computeConfig.nodeRoleArn") if runs_auto_mode(draft) else None
    if not (in_use or (config.enabled and config.node_pools != [])):
        if field := next(filter(draft.spec.get, AUTO_NODE_FIELDS), None):
            draft.refuse(field, "it needs autoModeConfig.enabled: true and at least one node pool")
        return None
    trust = service_trust(draft.ec2_principal)
    return service_role(draft, AUTO_MODE_PURPOSE, AUTO_NODE_FIELDS, trust, AUTO_NODE_POLICIES, in_use)


def service_role(
    draft: Draft, purpose: str, fields: RoleFields, trust: Json, policies: Sequence[str], in_use: str | None
) -> Resource:
    arn_field, boundary_field = fields
    name, arn, boundary = draft.name_for(purpose), draft.spec.get(arn_field), draft.spec.get(boundary_field)
    if in_use:
        draft.hold(arn_field, in_use, arn)
        arn = None if role_name(in_use) == name else in_use
    if arn:
        return replace(given_role(arn, arn_field), boundary=(boundary_field, boundary) if boundary else None)
    return (AutoModeNodeRole if purpose == AUTO_MODE_PURPOSE else Role)(
        key=role_key(purpose, name),
        name=name,
        trust=trust,
        in_use=lambda _: [in_use],
        grants=[Grant(arn_field, arn=draft.policy_arn(policy), implied=True) for policy in policies],
        boundary=boundary,
        boundary_field=boundary_field,
        tags=draft.tags,
    )
