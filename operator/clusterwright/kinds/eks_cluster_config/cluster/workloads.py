"""Roles for pods, through OIDC or Pod Identity, and the service accounts that lead to them."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from clusterwright.engine.documents import dig
from clusterwright.engine.observed import UNKNOWN
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import as_text
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config import model
from clusterwright.kinds.eks_cluster_config.cluster.objects import service_account
from clusterwright.kinds.eks_cluster_config.cluster.pod_identity import (
    PodIdentity,
    find_association,
    identity_key,
)
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.iam.oidc import OidcProvider, WebIdentityRole, provider_arn
from clusterwright.kinds.eks_cluster_config.iam.permissions import Grant
from clusterwright.kinds.eks_cluster_config.iam.role import (
    Role,
    given_role,
    policy_of,
    role_key,
    service_trust,
)
from clusterwright.kinds.eks_cluster_config.iam.well_known import ready_made
from clusterwright.kinds.eks_cluster_config.parts.tags import tags_in

ACCOUNTS, IDENTITIES = "iam.serviceAccounts", "iam.podIdentityAssociations"
TARGET_POLICY = "targetRole"


def grants_of(draft: Draft, field: str, spec: model.Addon | model.ServiceAccount) -> list[Grant]:
    grants = [Grant(f"{field}.attachPolicyARNs", arn=arn) for arn in spec.attach_policy_arns or ()]
    if spec.attach_policy:
        grants.append(Grant(f"{field}.attachPolicy", name="attachPolicy", document=spec.attach_policy))
    return grants + ready_made(spec.well_known_policies, f"{field}.wellKnownPolicies", draft.partition)


def _identity(draft: Draft, prefix: str, name: str | None, is_the_one: Callable[[Json], bool]) -> Json:
    """A role's key and name. An adopted cluster goes on using the role that eksctl made."""
    made = draft.facts.eksctl_roles.get()
    inherited = min((role["RoleName"] for role in made if is_the_one(role)), default=None)
    chosen = name or inherited or draft.name_for("-".join(prefix.split("/")[1:]) + "-" + prefix[:2])
    return {"key": role_key(prefix, chosen), "name": chosen, "inherited": chosen == inherited}


def web_identity_role(
    draft: Draft,
    prefix: str,
    provider: OidcProvider,
    *,
    subjects: Sequence[str],
    grants: Sequence[Grant],
    boundary: tuple[str, str | None],
    eksctl_tag: tuple[str, str],
    name: str | None = None,
    tags: Mapping[str, str] | None = None,
) -> Role:
    def is_the_one(role: Json) -> bool:
        trusted = provider_arn(draft.cluster) or UNKNOWN
        return eksctl_tag in tags_in(role).items() and trusted in as_text(role["AssumeRolePolicyDocument"])

    return WebIdentityRole(
        **_identity(draft, prefix, name, is_the_one),
        provider=provider,
        subjects=subjects,
        fields=("roleName", "attachRoleARN") if name else None,
        grants=grants,
        boundary_field=boundary[0],
        boundary=boundary[1],
        tags={**draft.tags, **(tags or {})},
    )


def pod_identity_role(
    draft: Draft,
    prefix: str,
    field: str,
    spec: model.PodIdentityAssociation | model.AddonPodIdentity,
    namespace: str,
) -> Resource:
    if spec.role_arn:
        return given_role(spec.role_arn, f"{field}.roleARN")
    grants = [Grant(f"{field}.permissionPolicyARNs", arn=arn) for arn in spec.permission_policy_arns or ()]
    if spec.permission_policy:
        name = spec.permission_policy_name or "permissionPolicy"
        grants.append(Grant(f"{field}.permissionPolicy", name=name, document=spec.permission_policy))
    grants += ready_made(spec.well_known_policies, f"{field}.wellKnownPolicies", draft.partition)
    if isinstance(spec, model.PodIdentityAssociation) and (target := spec.target_role_arn):
        document = policy_of({"Action": ["sts:AssumeRole", "sts:TagSession"], "Resource": target})
        grants.append(Grant(f"{field}.targetRoleARN", name=TARGET_POLICY, document=document, implied=True))
    key = identity_key(namespace, spec.service_account_name)
    in_use = draft.facts.pod_identity_roles.get().get(key)
    return Role(
        **_identity(draft, prefix, spec.role_name, lambda role: role["Arn"] == in_use),
        trust=service_trust("pods.eks.amazonaws.com", tag_session=True),
        in_use=lambda scope: [dig(find_association(scope, key), "roleArn")],
        fields=("roleName", "roleARN") if spec.role_name else None,
        grants=grants,
        boundary=spec.permissions_boundary_arn,
        boundary_field=f"{field}.permissionsBoundaryARN",
        tags={**draft.tags, **(spec.tags or {})},
    )


def account_roles(draft: Draft, provider: OidcProvider | None) -> dict[tuple[str, str], Resource]:
    """The role of each entry of iam.serviceAccounts, by namespace and name."""
    roles: dict[tuple[str, str], Resource] = {}
    for spec in draft.spec.iam.service_accounts or ():
        namespace, name = account = spec.metadata.namespace or "default", spec.metadata.name
        field = f"{ACCOUNTS}[{namespace}/{name}]"
        if account in roles:
            draft.refuse(field, "it is listed twice")
        elif spec.attach_role_arn:
            roles[account] = given_role(spec.attach_role_arn, f"{field}.attachRoleARN")
        elif provider is None:
            draft.refuse(field, "it needs iam.withOIDC: true")
        else:
            roles[account] = web_identity_role(
                draft,
                f"serviceAccounts/{namespace}/{name}",
                provider,
                subjects=[f"{namespace}:{name}"],
                grants=grants_of(draft, field, spec),
                boundary=(f"{field}.permissionsBoundary", spec.permissions_boundary),
                eksctl_tag=("alpha.eksctl.io/iamserviceaccount-name", f"{namespace}/{name}"),
                name=spec.role_name,
                tags=spec.tags,
            )
    return roles


def service_accounts(
    draft: Draft, cluster: Resource, roles: Mapping[tuple[str, str], Resource]
) -> Iterator[Resource]:
    yield from roles.values()
    for spec in draft.spec.iam.service_accounts or ():
        account = spec.metadata.namespace or "default", spec.metadata.name
        if account in roles and not spec.role_only:
            yield service_account(cluster, spec.metadata, roles[account])


def pod_identities(draft: Draft, cluster: Resource) -> Iterator[Resource]:
    wanted = draft.spec.iam.pod_identity_associations or []
    if wanted:
        draft.require_pod_identity(IDENTITIES)
    for spec in wanted:
        namespace, name = spec.namespace, spec.service_account_name
        key, field = identity_key(namespace, name), f"{IDENTITIES}[{namespace}/{name}]"
        yield PodIdentity(
            key=key,
            cluster=cluster,
            namespace=namespace,
            account=name,
            role=pod_identity_role(draft, key, field, spec, namespace),
            target_role=spec.target_role_arn,
            no_session_tags=spec.disable_session_tags,
            policy=spec.policy,
            tags=draft.tags_inside(spec.tags),
        )
        if spec.create_service_account:
            yield service_account(cluster, model.ServiceAccountMetadata(namespace=namespace, name=name), None)
