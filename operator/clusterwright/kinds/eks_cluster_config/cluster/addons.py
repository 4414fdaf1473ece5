"""The add-ons that a file asks for, with their roles."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from clusterwright.engine.errors import Refused
from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config import model
from clusterwright.kinds.eks_cluster_config.cluster.addon import Addon, NetworkAddon
from clusterwright.kinds.eks_cluster_config.cluster.cni import CNI_ACTIONS, CNI_POLICY, Cni
from clusterwright.kinds.eks_cluster_config.cluster.fargate import FargateProfile
from clusterwright.kinds.eks_cluster_config.cluster.objects import DnsOnFargate
from clusterwright.kinds.eks_cluster_config.cluster.workloads import (
    grants_of,
    pod_identity_role,
    web_identity_role,
)
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.iam.oidc import OidcProvider
from clusterwright.kinds.eks_cluster_config.iam.permissions import Grant
from clusterwright.kinds.eks_cluster_config.iam.role import Role, given_role
from clusterwright.kinds.eks_cluster_config.parts.catalogue import Offer
from clusterwright.kinds.eks_cluster_config.spec import POD_IDENTITY_AGENT, Spec

CNI, DNS = "vpc-cni", "coredns"
NETWORKING = (CNI, "kube-proxy")
DEFAULT_ADDONS = (*NETWORKING, DNS)
EKSCTL_TAG = "alpha.eksctl.io/addon-name"


def addon_key(name: str) -> str:
    return f"addons/{name}"


def addons(
    draft: Draft, cluster: Resource, oidc: OidcProvider | None, profiles: Sequence[FargateProfile]
) -> dict[str, Addon]:
    listed = {spec.name: spec for spec in draft.spec.addons}
    before_dns = [profile for profile in profiles if profile.covers_dns()][:1]
    specs = {name: model.Addon(name=name) for name in _defaults(draft)} | listed
    found: dict[str, Addon] = {}
    for spec in sorted(specs.values(), key=lambda spec: spec.name != POD_IDENTITY_AGENT):
        identities = dict(_identities(draft, spec))
        # The agent may wait for nodes, which wait for the CNI.
        needs_agent = identities and POD_IDENTITY_AGENT in found and spec.name != CNI
        after = [found[POD_IDENTITY_AGENT]] if needs_agent else []
        role = _role(draft, spec, oidc, has_identities=bool(identities))
        make: Callable[..., Addon] = NetworkAddon if spec.name in NETWORKING else Addon
        if spec.name == CNI:
            make = partial(Cni, nodes_get_policy=_nodes_get_cni_policy(draft))
            role = role and _for_cni(role)
            identities = {account: _for_cni(each) for account, each in identities.items()}
        found[spec.name] = make(
            key=addon_key(spec.name),
            cluster=cluster,
            name=spec.name,
            version=spec.version,
            final_version=draft.spec.final_version,
            configuration=spec.configuration_values,
            conflicts=spec.resolve_conflicts and spec.resolve_conflicts.upper(),
            role=role,
            identities=identities,
            tags=draft.tags_inside(spec.tags),
            after=before_dns if spec.name == DNS else after,
        )
        if draft.cluster is None and spec.name in listed:
            try:
                _offer(draft, spec).pick(spec.version)
            except Refused as error:
                draft.refuse(f"addons[{spec.name}]", str(error))
    return found


def dns_on_fargate(installed: Mapping[str, Addon], profiles: Sequence[FargateProfile]) -> list[Resource]:
    if DNS not in installed or not any(profile.covers_dns() for profile in profiles):
        return []
    return [DnsOnFargate(key="dnsOnFargate", cluster=installed[DNS].cluster, addon=installed[DNS])]


def needs_agent(spec: Spec) -> bool:
    for_addons = any(
        addon.pod_identity_associations or addon.use_default_pod_identity_associations
        for addon in spec.addons
    )
    return bool(spec.iam.pod_identity_associations or for_addons) and not spec.auto_mode.enabled


def _nodes_get_cni_policy(draft: Draft) -> bool:
    lists = [group.iam.attach_policy_arns for group in draft.spec.groups if group.iam]
    return all(draft.policy_arn(CNI_POLICY) in arns for arns in lists if arns)


def _for_cni(role: Resource) -> Resource:
    return replace(role, needs=CNI_ACTIONS) if isinstance(role, Role) else role


def _defaults(draft: Draft) -> Sequence[str]:
    spec = draft.spec
    if spec.addons_config.disable_default_addons or (spec.auto_mode.enabled and not spec.has_compute):
        return ()
    return [
        name for name in DEFAULT_ADDONS if not draft.adopted or name in draft.facts.installed_addons.get()
    ]


def _offer(draft: Draft, spec: model.Addon) -> Offer:
    offer = draft.facts.addon_offers.get(spec.name)
    return offer.get() if offer else Offer(spec.name, draft.facts.version, [], "", "")


def _identities(draft: Draft, spec: model.Addon) -> Iterator[tuple[str, Resource]]:
    prefix, field = addon_key(spec.name), f"addons[{spec.name}].podIdentityAssociations"
    wanted = spec.pod_identity_associations or []
    automatic = draft.spec.addons_config.auto_apply_pod_identity_associations and not _names_a_role(
        draft, spec
    )
    if not wanted and (spec.use_default_pod_identity_associations or automatic):
        recommended = _offer(draft, spec).accounts
        wanted = [
            model.AddonPodIdentity(serviceAccountName=account, permissionPolicyARNs=policies)
            for account, policies in recommended.items()
        ]
    if wanted:
        draft.require_pod_identity(field)
    for each in wanted:
        account, namespace = each.service_account_name, _offer(draft, spec).namespace
        if each.namespace and each.namespace != namespace:
            draft.refuse(f"{field}.namespace", f"{spec.name} runs in {namespace}")
        yield account, pod_identity_role(draft, f"{prefix}/{account}", f"{field}[{account}]", each, namespace)


def _names_a_role(draft: Draft, spec: model.Addon) -> bool:
    return bool(spec.service_account_role_arn or grants_of(draft, "", spec))


def _role(
    draft: Draft, spec: model.Addon, oidc: OidcProvider | None, *, has_identities: bool
) -> Resource | None:
    field = f"addons[{spec.name}]"
    grants = grants_of(draft, field, spec)
    if spec.service_account_role_arn:
        if grants or spec.permissions_boundary:
            draft.refuse(
                f"{field}.serviceAccountRoleARN", "an existing role is not changed, so remove the policies"
            )
        return given_role(spec.service_account_role_arn, f"{field}.serviceAccountRoleARN")
    if oidc is None:
        if grants or spec.permissions_boundary:
            draft.refuse(field, "a role for an add-on needs iam.withOIDC: true, or podIdentityAssociations")
        return None
    # The CNI keeps the nodes' role unless told otherwise, since that works without a way to STS.
    by_default = not (has_identities or draft.adopted or spec.name in DEFAULT_ADDONS)
    if not (grants or by_default or spec.permissions_boundary):
        return None
    offer = _offer(draft, spec)
    accounts = offer.accounts
    recommended = sorted({arn for policies in accounts.values() for arn in policies})
    grants = grants or [Grant(field, arn=arn, implied=True) for arn in recommended]
    if not grants:
        if spec.permissions_boundary:
            draft.refuse(
                f"{field}.permissionsBoundary", "the add-on has no policies, and so no role to bound"
            )
        return None
    return web_identity_role(
        draft,
        addon_key(spec.name),
        oidc,
        subjects=[f"{offer.namespace}:{account}" for account in accounts or ["*"]],
        grants=grants,
        boundary=(f"{field}.permissionsBoundary", spec.permissions_boundary),
        eksctl_tag=(EKSCTL_TAG, spec.name),
    )
