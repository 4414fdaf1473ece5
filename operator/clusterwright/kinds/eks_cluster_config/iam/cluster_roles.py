"""The roles of the control plane and of Auto Mode's nodes. Neither can be swapped while it is in use."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.observed import Observed
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Step
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.iam.role import (
    Grant,
    Role,
    given_role,
    role_key,
    role_name,
    service_trust,
)
from clusterwright.kinds.eks_cluster_config.parts.eks import principals
from clusterwright.kinds.eks_cluster_config.parts.services import eks

CLUSTER_POLICIES = ("AmazonEKSClusterPolicy", "AmazonEKSVPCResourceController")
AUTO_MODE_POLICIES = (
    "AmazonEKSBlockStoragePolicy",
    "AmazonEKSComputePolicy",
    "AmazonEKSLoadBalancingPolicy",
    "AmazonEKSNetworkingPolicy",
)
AUTO_MODE_PURPOSE = "autoMode"
AUTO_NODE_POLICIES = ("AmazonEKSWorkerNodeMinimalPolicy", "AmazonEC2ContainerRegistryPullOnly")


@dataclass(frozen=True, eq=False, kw_only=True)
class AutoModeNodeRole(Role):
    """EKS made its access entry. Left behind, that would shut out a later role of the same name."""

    key_prefix = f"{AUTO_MODE_PURPOSE}/"

    def delete(self, live: Observed, context: Context) -> Iterator[Call | Step]:
        if not context.deleting and live.id in principals(context):
            yield eks.delete_access_entry(clusterName=context.name, principalArn=live.id)
        yield from super().delete(live, context)


def runs_auto_mode(draft: Draft) -> bool:
    return bool(dig(draft.cluster, "computeConfig.enabled"))


class RoleFields(NamedTuple):
    """The field that names an existing role and that of a boundary, each with its value."""

    arn_field: str
    arn: str | None
    boundary_field: str
    boundary: str | None


def cluster_role(draft: Draft) -> Resource:
    iam = draft.spec.iam
    fields = RoleFields(
        "iam.serviceRoleARN",
        iam.service_role_arn,
        "iam.serviceRolePermissionsBoundary",
        iam.service_role_permissions_boundary,
    )
    # Auto Mode needs its rights until it has been switched off.
    auto_mode = draft.spec.auto_mode.enabled or runs_auto_mode(draft)
    policies = CLUSTER_POLICIES + (AUTO_MODE_POLICIES if auto_mode else ())
    trust = service_trust("eks.amazonaws.com", tag_session=True)
    return service_role(draft, "cluster", fields, trust, policies, in_use=dig(draft.cluster, "roleArn"))


def auto_node_role(draft: Draft) -> Resource | None:
    config = draft.spec.auto_mode
    in_use = dig(draft.cluster, "computeConfig.nodeRoleArn") if runs_auto_mode(draft) else None
    fields = RoleFields(
        "autoModeConfig.nodeRoleARN",
        config.node_role_arn,
        "autoModeConfig.permissionsBoundaryARN",
        config.permissions_boundary_arn,
    )
    if not (in_use or (config.enabled and config.node_pools != [])):
        if fields.arn or fields.boundary:
            field = fields.arn_field if fields.arn else fields.boundary_field
            draft.refuse(field, "it needs autoModeConfig.enabled: true and at least one node pool")
        return None
    trust = service_trust(draft.ec2_principal)
    return service_role(draft, AUTO_MODE_PURPOSE, fields, trust, AUTO_NODE_POLICIES, in_use=in_use)


def service_role(
    draft: Draft, purpose: str, fields: RoleFields, trust: Json, policies: Sequence[str], in_use: str | None
) -> Resource:
    name, arn = draft.name_for(purpose), fields.arn
    if in_use:
        draft.hold(fields.arn_field, in_use, arn)
        arn = None if role_name(in_use) == name else in_use
    if arn:
        boundary = (fields.boundary_field, fields.boundary) if fields.boundary else None
        return replace(given_role(arn, fields.arn_field), boundary=boundary)
    return (AutoModeNodeRole if purpose == AUTO_MODE_PURPOSE else Role)(
        key=role_key(purpose, name),
        name=name,
        trust=trust,
        in_use=lambda _: [in_use],
        grants=[Grant(fields.arn_field, arn=draft.policy_arn(policy), implied=True) for policy in policies],
        boundary=fields.boundary,
        boundary_field=fields.boundary_field,
        tags=draft.tags,
    )
