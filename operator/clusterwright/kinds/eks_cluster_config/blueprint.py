"""From a file to the graph of a whole cluster."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from clusterwright.engine.context import Scope
from clusterwright.engine.documents import nest
from clusterwright.engine.errors import Refused
from clusterwright.engine.graph import Graph
from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config import nodes, retired
from clusterwright.kinds.eks_cluster_config.cluster import settings as s
from clusterwright.kinds.eks_cluster_config.cluster.access import STANDARD, AccessEntry, entry_key
from clusterwright.kinds.eks_cluster_config.cluster.addons import CNI, DNS, NETWORKING, addons
from clusterwright.kinds.eks_cluster_config.cluster.control_plane import UPGRADE, ControlPlane
from clusterwright.kinds.eks_cluster_config.cluster.fargate import fargate_profiles
from clusterwright.kinds.eks_cluster_config.cluster.hybrid import hybrid_parts, ranges_to_admit
from clusterwright.kinds.eks_cluster_config.cluster.identity_provider import IdentityProvider, provider_key
from clusterwright.kinds.eks_cluster_config.cluster.log_group import RETENTION, LogGroup, log_group_name
from clusterwright.kinds.eks_cluster_config.cluster.objects import DnsOnFargate
from clusterwright.kinds.eks_cluster_config.cluster.versions import Upgrade, first_version
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.iam import workloads
from clusterwright.kinds.eks_cluster_config.iam.cluster_roles import (
    auto_node_role,
    cluster_role,
    runs_auto_mode,
)
from clusterwright.kinds.eks_cluster_config.iam.oidc import OIDC_KEY, OidcProvider
from clusterwright.kinds.eks_cluster_config.iam.role import Role
from clusterwright.kinds.eks_cluster_config.model import Parameters
from clusterwright.kinds.eks_cluster_config.network import guards, reach
from clusterwright.kinds.eks_cluster_config.network.choice import network_of
from clusterwright.kinds.eks_cluster_config.network.endpoints import endpoints
from clusterwright.kinds.eks_cluster_config.network.layout import Network
from clusterwright.kinds.eks_cluster_config.network.security_groups import ClusterGroup
from clusterwright.kinds.eks_cluster_config.parts.tags import BUILT_TAG
from clusterwright.kinds.eks_cluster_config.read_back import live_safeguards
from clusterwright.kinds.eks_cluster_config.safeguards import SAFEGUARDS
from clusterwright.kinds.eks_cluster_config.site import Site
from clusterwright.kinds.eks_cluster_config.tag_limits import check_tags
from clusterwright.kinds.eks_cluster_config.teardown import CLUSTER_KEY, Frontends, Leftovers

LOG_GROUP_KEY = "logGroup"


@dataclass(frozen=True, kw_only=True)
class Blueprint(Graph):
    """The graph, with the parts that status reports on."""

    site: Site
    network: Network
    node_parts: Sequence[Resource] = ()
    account_roles: Mapping[tuple[str, str], Resource] = field(default_factory=dict)


def compose(parameters: Parameters, scope: Scope) -> Blueprint:
    draft = _draft(parameters, scope)
    network = network_of(draft)
    groups, shared = guards.control_plane_groups(draft, network), guards.shared_group(draft, network)
    sweeps = bool(scope.deleting and network.vpc_id and not draft.keeper and _was_ours(draft, network))
    ways_out = [*network.ways_out, *endpoints(draft, network)]
    # The ways out are built beside the control plane, but serve whatever runs until it has gone.
    foundations = [*ways_out] if scope.deleting else [*_log_group(draft)]
    if sweeps:
        beneath = [*groups, *filter(None, [shared]), *network.foundations]
        foundations.append(Leftovers(key="leftovers", vpc_id=network.vpc_id or "", after=beneath))
    cluster = _control_plane(draft, network, groups, foundations)

    cluster_group = ClusterGroup(key="securityGroups/cluster", cluster=cluster)
    oidc = OidcProvider(key=OIDC_KEY, cluster=cluster, tags=draft.tags) if draft.get("iam.withOIDC") else None
    profiles = fargate_profiles(draft, cluster, network, ways_out)
    for_dns = [profile for profile in profiles if profile.covers_dns()][:1]
    installed = addons(draft, cluster, oidc, before_dns=for_dns)
    site = Site(
        **draft.naming,
        version=cluster.version,
        final_version=draft.final_version,
        control_plane=cluster,
        vpc=network.vpc,
        subnets=network.subnets,
        control_plane_groups=groups,
        cluster_group=cluster_group,
        shared_group=shared,
        before_nodes=[
            *ways_out,
            *guards.shared_rules(shared, cluster_group),
            *(installed[name] for name in NETWORKING if name in installed),
        ],
        adopted=draft.adopted,
        private=network.private,
        cni_has_role=CNI in installed and bool(installed[CNI].role or installed[CNI].identities),
    )
    node_parts = _node_parts(draft, site)
    account_roles = workloads.account_roles(draft, oidc)
    parts: list[Resource] = [
        *(subnet.resource for subnet in network.subnets),
        network.vpc,
        cluster_group,
        *site.before_nodes,
        *guards.extra_cidr_rules(draft, groups[0] if groups else cluster_group, ranges_to_admit(draft)),
        *hybrid_parts(draft, cluster, network.cidr),
        *filter(None, [oidc]),
        *installed.values(),
        *node_parts,
        *profiles,
        *account_roles.values(),
        *workloads.service_accounts(draft, cluster, account_roles),
        *workloads.pod_identities(draft, cluster),
        *_access(draft, cluster),
        *_upgrade(draft, cluster, list(installed.values()), node_parts),
    ]
    if for_dns and DNS in installed:
        parts.append(DnsOnFargate(key="dnsOnFargate", cluster=cluster, addon=installed[DNS]))
    current = Graph(cluster, parts).resources
    _check_identities(draft, list(current.values()))
    check_tags(draft, current.values())

    revive = partial(retired.revive, draft, site, current, node_parts)
    marked = retired.marked(draft, site, network)
    if sweeps:
        leaving = Graph(cluster, parts, marked, revive).retired(scope.inventory).values()
        parts.append(
            Frontends(key="loadBalancers", vpc_id=network.vpc_id or "", after=[cluster, *parts, *leaving])
        )
    return Blueprint(
        root=cluster,
        parts=[*parts, *draft.refusals],
        marked=marked,
        revive=revive,
        site=site,
        network=network,
        node_parts=node_parts,
        account_roles=account_roles,
    )


def _draft(parameters: Parameters, scope: Scope) -> Draft:
    draft, record = Draft.of(parameters, scope), scope.inventory.get(CLUSTER_KEY)
    forgotten = draft.cluster and not (record and record.state) and not scope.deleting
    if forgotten and (in_force := live_safeguards(draft)):
        scope.chosen[SAFEGUARDS] = in_force | scope.chosen.get(SAFEGUARDS, {})
        return Draft.of(parameters, scope)
    return draft


def _was_ours(draft: Draft, network: Network) -> bool:
    """In someone else's VPC, what bears the name of a cluster that we never had is not ours to clear."""
    record = draft.scope.inventory.get(CLUSTER_KEY)
    return network.ours or draft.cluster is not None or bool(record and record.id)


def _control_plane(
    draft: Draft, network: Network, groups: Sequence[Resource], foundations: Sequence[Resource]
) -> ControlPlane:
    settings = s.from_spec(draft.spec | nest({"privateCluster.enabled": network.private}))
    lockout = partial(reach.lockout, draft, network)
    if draft.cluster:
        version = draft.cluster["version"]
    elif draft.scope.deleting:
        version = "1.0"  # Nothing is created.
    else:
        version = first_version(draft.get(s.VERSION), draft.scope.reader)
        first = s.DEFAULTS | settings
        if not (first[s.PUBLIC] or first[s.PRIVATE]):
            draft.refuse(s.PUBLIC, f"nothing could reach the cluster; set {s.PRIVATE}: true")
        if why := lockout(first, draft.scope):
            raise Refused(why)
    if settings.get(s.AUTHENTICATION) == "CONFIG_MAP":
        for needy in filter(
            draft.get, ("nodeGroups", "accessConfig.accessEntries", s.AUTO_MODE, *s.REMOTE_NETWORKS)
        ):
            if not draft.adopted:
                draft.refuse(s.AUTHENTICATION, f"{needy} needs access entries; use API_AND_CONFIG_MAP")
    return ControlPlane(
        key=CLUSTER_KEY,
        version=version,
        settings=settings,
        role=cluster_role(draft),
        auto_node_role=auto_node_role(draft),
        had_auto_mode=runs_auto_mode(draft),
        subnets=network.control_plane_subnets,
        security_groups=groups,
        lockout=lockout,
        tags={**draft.tags, **({} if draft.adopted else {BUILT_TAG: "true"})},
        after=foundations,
    )


def _log_group(draft: Draft) -> Iterator[Resource]:
    """Once it is there it stays: neither switching logs off nor deleting the cluster erases them."""
    needed = draft.get(RETENTION) or (draft.get(s.LOGS) and not draft.adopted)
    if needed or LOG_GROUP_KEY in draft.scope.inventory:
        name = log_group_name(draft.name)
        yield LogGroup(key=LOG_GROUP_KEY, name=name, retention=draft.get(RETENTION), tags=draft.tags)


def _node_parts(draft: Draft, site: Site) -> Sequence[Resource]:
    if not draft.scope.deleting:
        return nodes.parts(draft.parameters, site, draft.scope)
    with suppress(Refused):
        return nodes.parts(draft.parameters, site, draft.scope)
    return []  # Whatever exists is found by its marker.


def _access(draft: Draft, cluster: ControlPlane) -> Iterator[Resource]:
    for spec in draft.get("accessConfig.accessEntries", ()):
        yield AccessEntry(
            key=entry_key("accessConfig", spec["principalARN"]),
            cluster=cluster,
            principal_arn=spec["principalARN"],
            type=spec.get("type") or STANDARD,
            groups=spec.get("kubernetesGroups"),
            username=spec.get("kubernetesUsername"),
            policies={each["policyARN"]: each["accessScope"] for each in spec.get("accessPolicies", ())},
            tags=draft.tags,
        )
    providers = draft.get("identityProviders", [])
    if len(providers) > 1:
        draft.refuse("identityProviders", "EKS takes one provider for each cluster")
    for spec in providers:
        tags = draft.tags_inside(spec.get("tags"))
        yield IdentityProvider(
            key=provider_key(spec["name"]), cluster=cluster, name=spec["name"], spec=spec, tags=tags
        )


def _upgrade(
    draft: Draft, cluster: ControlPlane, installed: Sequence[Resource], node_parts: Sequence[Resource]
) -> Iterator[Resource]:
    if draft.cluster and (wanted := draft.final_version) and not draft.scope.deleting:
        yield Upgrade(key=UPGRADE, cluster=cluster, wanted=wanted, after=[*installed, *node_parts])


def _check_identities(draft: Draft, parts: Sequence[Resource]) -> None:
    """Two parts that are one thing in AWS would undo each other's work."""
    roles = Counter(part.name for part in parts if isinstance(part, Role) and not part.inherited)
    entries = Counter(part.principal_arn for part in parts if isinstance(part, AccessEntry))
    if draft.scope.deleting:
        return
    for name in (name for name, uses in roles.items() if uses > 1):
        raise Refused(f"roleName: {name} is given to more than one role")
    for arn in (arn for arn, uses in entries.items() if uses > 1):
        raise Refused(
            f"accessConfig.accessEntries: {arn} is a role of the cluster's nodes, and has an entry already"
        )
