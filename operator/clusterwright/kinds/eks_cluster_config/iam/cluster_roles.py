"""The roles of the control plane and of Auto Mode's nodes. Neither can be swapped while it is in use."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clusterwright.engine.cloud import Call, Json
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.resource import Observed, Resource
from clusterwright.engine.steps import Change, Step
from clusterwright.kinds.eks_cluster_config.cluster.access import principals
from clusterwright.kinds.eks_cluster_config.cluster.settings import AUTO_MODE
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.iam.role import (
    Grant,
    Role,
    boundary_of,
    find_role,
    given_role,
    role_key,
    role_name,
    service_trust,
)
from clusterwright.kinds.eks_cluster_config.parts.services import eks

CLUSTER_POLICIES = ("AmazonEKSClusterPolicy", "AmazonEKSVPCResourceController")
AUTO_MODE_POLICIES = (
    "AmazonEKSBlockStoragePolicy",
    "AmazonEKSComputePolicy",
    "AmazonEKSLoadBalancingPolicy",
    "AmazonEKSNetworkingPolicy",
)
AUTO_NODE_POLICIES = ("AmazonEKSWorkerNodeMinimalPolicy", "AmazonEC2ContainerRegistryPullOnly")


@dataclass(frozen=True, eq=False, kw_only=True)
class FormerAutoNodeRole(Role):
    """EKS made its access entry. Left behind, that would shut out a later role of the same name."""

    def delete(self, live: Observed, context: Context) -> Iterator[Call | Step]:
        if not context.deleting and live.id in principals(context):
            yield eks.delete_access_entry(clusterName=context.name, principalArn=live.id)
        yield from super().delete(live, context)


def runs_auto_mode(draft: Draft) -> bool:
    return bool(dig(draft.cluster, "computeConfig.enabled"))


def cluster_role(draft: Draft) -> Resource:
    # Auto Mode needs its rights until it has been switched off.
    auto_mode = draft.get(AUTO_MODE) or runs_auto_mode(draft)
    return service_role(
        draft,
        "cluster",
        ("iam.serviceRoleARN", "iam.serviceRolePermissionsBoundary"),
        service_trust("eks.amazonaws.com", tag_session=True),
        CLUSTER_POLICIES + (AUTO_MODE_POLICIES if auto_mode else ()),
        in_use=dig(draft.cluster, "roleArn"),
    )


def auto_node_role(draft: Draft) -> Resource | None:
    in_use = dig(draft.cluster, "computeConfig.nodeRoleArn") if runs_auto_mode(draft) else None
    fields = ("autoModeConfig.nodeRoleARN", "autoModeConfig.permissionsBoundaryARN")
    if not (in_use or (draft.get(AUTO_MODE) and draft.get("autoModeConfig.nodePools") != [])):
        for field in filter(draft.get, fields):
            draft.refuse(field, "it needs autoModeConfig.enabled: true and at least one node pool")
        return None
    trust = service_trust(draft.ec2_principal)
    return service_role(draft, "autoMode", fields, trust, AUTO_NODE_POLICIES, in_use=in_use)


def service_role(
    draft: Draft,
    purpose: str,
    fields: tuple[str, str],
    trust: Json,
    policies: Sequence[str],
    in_use: str | None,
) -> Resource:
    """`fields` are those that name an existing role, and the boundary of one that we make."""
    (arn_field, boundary_field), name = fields, draft.name_for(purpose)
    arn, boundary = map(draft.get, fields)
    if in_use:
        draft.hold(arn_field, in_use)
        arn = None if role_name(in_use) == name else in_use
    if not arn:
        grants = [Grant(arn_field, arn=draft.policy_arn(policy), implied=True) for policy in policies]
        return Role(
            key=role_key(purpose, name),
            name=name,
            trust=trust,
            in_use=lambda _: [in_use],
            grants=grants,
            boundary=boundary,
            boundary_field=boundary_field,
            tags=draft.tags,
        )
    if boundary:
        bound = boundary_of(find_role(draft.scope.reader, role_name(arn)))
        if boundary != bound:
            why = f"{arn} is not ours to change; set the boundary there, or remove this field"
            draft.refuse_change(Change(boundary_field, bound, boundary), why)
    return given_role(arn, arn_field)
