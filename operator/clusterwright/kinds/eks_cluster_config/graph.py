"""From a file and the facts to the graph of a whole cluster."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from clusterwright.engine.context import Scope
from clusterwright.engine.documents import as_written, dig
from clusterwright.engine.errors import Refused
from clusterwright.engine.graph import Graph
from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config import settings as s
from clusterwright.kinds.eks_cluster_config.cluster import workloads
from clusterwright.kinds.eks_cluster_config.cluster.access import STANDARD, AccessEntry, entry_key
from clusterwright.kinds.eks_cluster_config.cluster.addon import Addon
from clusterwright.kinds.eks_cluster_config.cluster.addons import (
    CNI,
    NETWORKING,
    addons,
    dns_on_fargate,
    needs_agent,
)
from clusterwright.kinds.eks_cluster_config.cluster.control_plane import ControlPlane
from clusterwright.kinds.eks_cluster_config.cluster.fargate import fargate_profiles
from clusterwright.kinds.eks_cluster_config.cluster.hybrid import hybrid_parts, ranges_to_admit
from clusterwright.kinds.eks_cluster_config.cluster.identity_provider import IdentityProvider, provider_key
from clusterwright.kinds.eks_cluster_config.cluster.log_group import LOG_GROUP_KEY, LogGroup, log_group_name
from clusterwright.kinds.eks_cluster_config.cluster.people import People
from clusterwright.kinds.eks_cluster_config.cluster.upgrade import ClusterUpgrade
from clusterwright.kinds.eks_cluster_config.cluster_info import ClusterInfo
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.facts import Facts, OwnVpc
from clusterwright.kinds.eks_cluster_config.iam.cluster_roles import (
    auto_node_role,
    cluster_role,
    runs_auto_mode,
)
from clusterwright.kinds.eks_cluster_config.iam.oidc import OIDC_KEY, OidcProvider
from clusterwright.kinds.eks_cluster_config.iam.role import Role
from clusterwright.kinds.eks_cluster_config.network import cluster_groups
from clusterwright.kinds.eks_cluster_config.network.built import built_network
from clusterwright.kinds.eks_cluster_config.network.endpoints import endpoints
from clusterwright.kinds.eks_cluster_config.network.existing import existing_network
from clusterwright.kinds.eks_cluster_config.network.layout import Network
from clusterwright.kinds.eks_cluster_config.network.lockout import lockout
from clusterwright.kinds.eks_cluster_config.network.security_groups import ClusterGroup
from clusterwright.kinds.eks_cluster_config.nodes.assembly import node_group_parts
from clusterwright.kinds.eks_cluster_config.nodes.compute import ListedGroup
from clusterwright.kinds.eks_cluster_config.nodes.handover import ClusterCompute
from clusterwright.kinds.eks_cluster_config.nodes.managed import NodeGroup
from clusterwright.kinds.eks_cluster_config.nodes.predecessor import predecessors
from clusterwright.kinds.eks_cluster_config.nodes.readiness import why_no_pod_can_run
from clusterwright.kinds.eks_cluster_config.nodes.self_managed import ScalingGroup
from clusterwright.kinds.eks_cluster_config.nodes.template import GroupTemplate
from clusterwright.kinds.eks_cluster_config.parts.eks import CLUSTER_KEY
from clusterwright.kinds.eks_cluster_config.parts.tags import BUILT_TAG
from clusterwright.kinds.eks_cluster_config.spec import Spec
from clusterwright.kinds.eks_cluster_config.tag_limits import check_tags
from clusterwright.kinds.eks_cluster_config.teardown import sweeps


@dataclass(frozen=True, kw_only=True)
class ClusterGraph(Graph):
    """The graph, with the parts that status reports on."""

    network: Network
    shared_group: Resource | None
    node_parts: Sequence[Resource]
    account_roles: Mapping[tuple[str, str], Resource]

    def outage(self, scope: Scope) -> str:
        return why_no_pod_can_run(self.root, scope)


def build(spec: Spec, facts: Facts) -> ClusterGraph:
    metadata = spec.file.metadata
    draft = Draft(
        name=metadata.name,
        region=metadata.region,
        account=facts.account,
        tags=metadata.tags or {},
        spec=spec,
        facts=facts,
    )
    network = (
        built_network(draft, facts.vpc)
        if isinstance(facts.vpc, OwnVpc)
        else existing_network(draft, facts.vpc)
    )
    groups = cluster_groups.control_plane_groups(draft, network)
    egress = cache(lambda: [*network.egress, *endpoints(draft, network)])
    # Egress is built beside the control plane, but serves whatever runs until that has gone.
    foundations = egress() if facts.deleting else _log_group(draft)
    cluster = _control_plane(draft, network, groups, foundations, lambda: _listed_groups(node_parts))
    cluster_group = ClusterGroup(key="securityGroups/cluster", cluster=cluster)
    oidc = OidcProvider(key=OIDC_KEY, cluster=cluster, tags=draft.tags) if spec.iam.with_oidc else None

    # Each of these needs a fact that may have failed, so it is built inside the sections that use it.
    shared = cache(partial(cluster_groups.shared_group, draft, network))
    profiles = cache(lambda: fargate_profiles(draft, cluster, network, egress()))
    installed = cache(lambda: addons(draft, cluster, oidc, profiles()))
    roles = cache(partial(workloads.account_roles, draft, oidc))

    @cache
    def info() -> ClusterInfo:
        return ClusterInfo(
            **draft.naming,
            version=facts.version,
            control_plane=cluster,
            vpc=network.vpc,
            subnets=network.subnets,
            control_plane_groups=groups,
            cluster_group=cluster_group,
            shared_group=shared(),
            before_nodes=[
                *egress(),
                *cluster_groups.shared_rules(shared(), cluster_group),
                *(installed()[name] for name in NETWORKING if name in installed()),
            ],
            cni_has_role=CNI in installed() and bool(installed()[CNI].role or installed()[CNI].identities),
        )

    api_group = groups[0] if groups else cluster_group
    node_parts = node_group_parts(draft, info)
    parts: list[Resource] = [
        *(subnet.resource for subnet in network.subnets),
        network.vpc,
        cluster_group,
        *draft.section("privateCluster", egress),
        *draft.section(cluster_groups.SHARED, lambda: cluster_groups.shared_rules(shared(), cluster_group)),
        *draft.section(
            cluster_groups.EXTRA_CIDRS,
            partial(cluster_groups.extra_cidr_rules, draft, api_group, ranges_to_admit(draft)),
        ),
        *hybrid_parts(draft, cluster, network.cidr),
        *filter(None, [oidc]),
        *draft.section("addons", lambda: [*installed().values(), *dns_on_fargate(installed(), profiles())]),
        *node_parts,
        *draft.section("fargateProfiles", profiles),
        *draft.section(workloads.ACCOUNTS, lambda: workloads.service_accounts(draft, cluster, roles())),
        *draft.section(workloads.IDENTITIES, partial(workloads.pod_identities, draft, cluster)),
        *_access(draft, cluster),
    ]
    everything = list(Graph(cluster, parts).resources.values())
    check_tags(draft, everything)
    if not facts.deleting:
        _check_identities(everything)
    followers = [
        part for part in everything if isinstance(part, Addon | GroupTemplate | NodeGroup | ScalingGroup)
    ]
    complete, wanted = not draft.unbuilt, spec.final_version
    return ClusterGraph(
        root=cluster,
        parts=parts,
        unwanted=list(predecessors(node_parts)),
        refusals=draft.refusals,
        unbuilt=draft.unbuilt,
        upgrade=ClusterUpgrade(field=s.VERSION, wanted=wanted, followers=followers) if wanted else None,
        hooks=sweeps(draft, network, cluster, [*groups, *filter(None, [shared()])]) if facts.deleting else (),
        chosen=facts.chosen,
        network=network,
        shared_group=shared() if complete else None,
        node_parts=node_parts,
        account_roles=roles() if complete else {},
    )


def _control_plane(
    draft: Draft,
    network: Network,
    groups: Sequence[Resource],
    foundations: Sequence[Resource],
    node_groups: Callable[[], Sequence[ListedGroup]],
) -> ControlPlane:
    spec = draft.spec
    settings = s.from_spec(spec.written, private=network.private)
    first = s.DEFAULTS | settings
    if draft.cluster is None and not (first[s.PUBLIC] or first[s.PRIVATE]):
        draft.refuse(s.PUBLIC, f"nothing could reach the cluster; set {s.PRIVATE}: true")
    if spec.access.authentication_mode == "CONFIG_MAP" and not draft.adopted:
        need_entries = {
            "nodeGroups": spec.file.node_groups,
            "accessConfig.accessEntries": spec.access.access_entries,
            s.AUTO_MODE: spec.auto_mode.enabled,
            "remoteNetworkConfig": spec.remote.remote_node_networks or spec.remote.remote_pod_networks,
        }
        for path in filter(need_entries.get, need_entries):
            draft.refuse(s.AUTHENTICATION, f"{path} needs access entries; use API_AND_CONFIG_MAP")
    auto_mode = settings.get(s.AUTO_MODE, draft.adopted and runs_auto_mode(draft))
    return ControlPlane(
        key=CLUSTER_KEY,
        version=draft.facts.version,
        settings=settings,
        role=cluster_role(draft),
        auto_node_role=auto_node_role(draft),
        had_auto_mode=runs_auto_mode(draft),
        nodes=ClusterCompute(
            groups=node_groups,
            profiles=spec.fargate_profiles,
            auto_mode=bool(auto_mode),
            auto_pools=settings.get(s.POOLS, dig(draft.cluster, s.API_PATHS[s.POOLS]) or ())
            if auto_mode
            else (),
        ),
        people=People.of(spec, draft.account),
        needs_agent=needs_agent(spec),
        subnets=network.control_plane_subnets,
        security_groups=groups,
        lockout=partial(lockout, draft, network),
        tags={**draft.tags, **({} if draft.adopted else {BUILT_TAG: "true"})},
        after=foundations,
    )


def _listed_groups(parts: Sequence[Resource]) -> list[ListedGroup]:
    groups = [part for part in parts if isinstance(part, NodeGroup | ScalingGroup)]
    return [ListedGroup(part.key, part.name, part.group) for part in groups if part.group]


def _log_group(draft: Draft) -> list[Resource]:
    """Once it is there it stays: neither switching logs off nor deleting the cluster erases them."""
    retention, types = draft.spec.logging.log_retention_in_days, draft.spec.logging.enable_types
    if not (retention or (types and not draft.adopted) or draft.facts.had_log_group):
        return []
    return [
        LogGroup(key=LOG_GROUP_KEY, name=log_group_name(draft.name), retention=retention, tags=draft.tags)
    ]


def _access(draft: Draft, cluster: ControlPlane) -> Iterator[Resource]:
    for entry in draft.spec.access.access_entries or ():
        yield AccessEntry(
            key=entry_key("accessConfig", entry.principal_arn),
            cluster=cluster,
            principal_arn=entry.principal_arn,
            type=entry.type or STANDARD,
            groups=entry.kubernetes_groups,
            username=entry.kubernetes_username,
            policies={each.policy_arn: as_written(each.access_scope) for each in entry.access_policies or ()},
            tags=draft.tags,
        )
    providers = draft.spec.file.identity_providers or []
    if len(providers) > 1:
        draft.refuse("identityProviders", "EKS takes one provider for each cluster")
    for provider in providers:
        yield IdentityProvider(
            key=provider_key(provider.name),
            cluster=cluster,
            name=provider.name,
            spec=as_written(provider),
            tags=draft.tags_inside(provider.tags),
        )


def _check_identities(parts: Sequence[Resource]) -> None:
    """Two parts that are one thing in AWS would undo each other's work."""
    roles = Counter(part.name for part in parts if isinstance(part, Role) and not part.inherited)
    entries = Counter(part.principal_arn for part in parts if isinstance(part, AccessEntry))
    for name in (name for name, uses in roles.items() if uses > 1):
        raise Refused(f"roleName: {name} is given to more than one role")
    for arn in (arn for arn, uses in entries.items() if uses > 1):
        raise Refused(
            f"accessConfig.accessEntries: {arn} is a role of the cluster's nodes, and has an entry already"
        )
