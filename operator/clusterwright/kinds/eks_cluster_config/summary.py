"""What a plan says of each new part, and of an upgrade, beyond their calls."""

from collections.abc import Iterator, Mapping
from typing import Any

from clusterwright.engine.context import Scope
from clusterwright.engine.documents import dig, leaves
from clusterwright.engine.resource import Resource
from clusterwright.engine.summary import Setting, Summary
from clusterwright.kinds.eks_cluster_config import settings as s
from clusterwright.kinds.eks_cluster_config.cluster.access import STANDARD, AccessEntry
from clusterwright.kinds.eks_cluster_config.cluster.addon import Addon
from clusterwright.kinds.eks_cluster_config.cluster.addons import DEFAULT_ADDONS, addon_key
from clusterwright.kinds.eks_cluster_config.cluster.control_plane import ControlPlane
from clusterwright.kinds.eks_cluster_config.cluster.fargate import FargateProfile
from clusterwright.kinds.eks_cluster_config.cluster.identity_provider import IdentityProvider
from clusterwright.kinds.eks_cluster_config.cluster.log_group import RETENTION, LogGroup
from clusterwright.kinds.eks_cluster_config.cluster.objects import Namespace, ServiceAccount
from clusterwright.kinds.eks_cluster_config.cluster.pod_identity import PodIdentity
from clusterwright.kinds.eks_cluster_config.graph import ClusterGraph
from clusterwright.kinds.eks_cluster_config.iam.oidc import OidcProvider
from clusterwright.kinds.eks_cluster_config.iam.role import GivenRole, Role
from clusterwright.kinds.eks_cluster_config.network import routing
from clusterwright.kinds.eks_cluster_config.network.security_groups import ClusterGroup, Rules, SecurityGroup
from clusterwright.kinds.eks_cluster_config.network.vpc import Subnet, Vpc
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, GroupPath, GroupPaths
from clusterwright.kinds.eks_cluster_config.nodes.group_parts import BuiltGroup
from clusterwright.kinds.eks_cluster_config.nodes.identity import Profile
from clusterwright.kinds.eks_cluster_config.nodes.keys import KeyPair
from clusterwright.kinds.eks_cluster_config.nodes.sizes import Sizes
from clusterwright.kinds.eks_cluster_config.nodes.template import Template
from clusterwright.kinds.eks_cluster_config.nodes.template_data import DEFAULT_VOLUME_SIZE
from clusterwright.kinds.eks_cluster_config.spec import Spec

Params = Mapping[str, Any]

PLUMBING: Mapping[type[Resource], str] = {
    Vpc: "VPC",
    Subnet: "subnet",
    routing.InternetGateway: "internet gateway",
    routing.ElasticIp: "elastic IP",
    routing.NatGateway: "NAT gateway",
    routing.RouteTable: "route table",
    routing.VpcEndpoint: "VPC endpoint",
    SecurityGroup: "security group",
    ClusterGroup: "security group",
    Rules: "rule set",
    Role: "role",
    Profile: "instance profile",
    OidcProvider: "OIDC provider",
    AccessEntry: "node access grant",
    KeyPair: "key pair",
    Template: "launch template",
    Namespace: "namespace",
}
CLOUD_DEFAULTS: s.Settings = {
    **{path: s.DEFAULTS[path] for path in (s.PUBLIC, s.CIDRS, s.PRIVATE, s.LOGS, s.SUPPORT)},
    s.CREATOR_ADMIN: True,
    s.KEY: "a key that AWS owns",
}
# A group shows these only if it sets them. Boot commands are never shown, as they can hold secrets.
SHOWN_IF_SET: GroupPaths = (
    *("ami", "releaseVersion", "launchTemplate", "instancesDistribution", "additionalVolumes"),
    *("availabilityZones", "subnets", "ssh.publicKeyName", "securityGroups.attachIDs"),
    *("iam.instanceRoleARN", "iam.instanceProfileARN", "iam.withAddonPolicies", "labels", "taints"),
)


def summarize(spec: Spec, graph: ClusterGraph, part: Resource, params: Params) -> Summary:
    if settings := Summary.of(_settings(spec, graph, part, params)).settings:
        return Summary(settings)
    if isinstance(part, Role) and not _is_standard(part, graph):
        return Summary()  # The steps that follow show its policies.
    return Summary(plumbing=next((PLUMBING[cls] for cls in type(part).__mro__ if cls in PLUMBING), ""))


def upgrade_notes(graph: ClusterGraph, scope: Scope) -> Iterator[str]:
    live, upgrade = scope.find(graph.root), graph.upgrade
    if live is None or upgrade is None or s.minor(upgrade.running(live)) >= s.minor(upgrade.wanted):
        return
    left_out = [name for name in DEFAULT_ADDONS if addon_key(name) not in graph.resources]
    only_auto_mode = dig(live.raw, s.API_PATHS[s.AUTO_MODE]) and not graph.node_parts
    if left_out and not only_auto_mode:
        yield (
            f"the upgrade does not update {', '.join(left_out)}; if the cluster runs its own copies, "
            "update them yourself, or list them under addons"
        )


def _settings(spec: Spec, graph: ClusterGraph, part: Resource, params: Params) -> Iterator[Setting]:
    match part:
        case ControlPlane():
            yield from _control_plane(spec, graph, part)
        case BuiltGroup():
            yield from _group(part.group, params)
        case Addon():
            picked = params.get("addonVersion")
            yield Setting.of("version", (picked or part.version) if part.version else None, clouds=picked)
            yield Setting("configurationValues", part.configuration or None)
            yield _given_role("serviceAccountRoleARN", part.role)
        case FargateProfile():
            yield Setting("selectors", part.selectors)
        case LogGroup() if not part.retention:
            yield Setting.of(RETENTION, None, clouds="for ever")
        case _:
            yield from _access(part)


def _access(part: Resource) -> Iterator[Setting]:
    match part:
        case AccessEntry() if part.key.startswith("accessConfig/"):  # The others are for our nodes.
            yield Setting.of("type", None if part.type == STANDARD else part.type, ours=STANDARD)
            yield Setting("kubernetesGroups", part.groups or None)
            yield Setting("kubernetesUsername", part.username)
        case IdentityProvider():
            yield from (Setting(*each) for each in part.spec.items() if each[0] not in ("name", "tags"))
        case PodIdentity():
            yield _given_role("roleARN", part.role)
            yield Setting("targetRoleARN", part.target_role)
            yield Setting("policy", part.policy)
        case ServiceAccount():
            yield _given_role("attachRoleARN", part.role)
        case Role():
            yield Setting(part.boundary_field, part.boundary)
        case Rules():
            for rule in part.rules:
                if isinstance(rule.source, str):  # The others join groups of our own.
                    traffic = _traffic(rule.protocol, rule.ports)
                    yield Setting(rule.field, f"allows {traffic} from {rule.source}")


def _control_plane(spec: Spec, graph: ClusterGraph, cluster: ControlPlane) -> Iterator[Setting]:
    written, network = spec.written, graph.network
    version = cluster.version if dig(written, s.VERSION) == cluster.version else None
    yield Setting.of(s.VERSION, version, ours=cluster.version)
    ours = {s.AUTHENTICATION: s.DEFAULTS[s.AUTHENTICATION]} | cluster.settings
    for path in dict.fromkeys((*CLOUD_DEFAULTS, *ours)):
        if path != s.CIDRS or ours.get(s.PUBLIC, True):
            chosen = None if dig(written, path) is None else ours.get(path)
            yield Setting.of(path, chosen, ours=ours.get(path), clouds=CLOUD_DEFAULTS.get(path))
    yield Setting("vpc.id", dig(written, "vpc.id"))
    if isinstance(network.vpc, Vpc):
        yield Setting.of("vpc.cidr", dig(written, "vpc.cidr"), ours=network.cidr)
        yield Setting.of("availabilityZones", written.get("availabilityZones"), ours=list(network.zones))
    yield _given_role("iam.serviceRoleARN", cluster.role)


def _group(group: Group, params: Params) -> Iterator[Setting]:
    def setting(path: GroupPath, *, ours: Any = None, clouds: Any = None) -> Setting:
        return Setting.of(path, group.get(path), ours=ours, clouds=clouds)

    yield setting(group.types_field, ours=next(iter(group.named_types), None))
    if group.types_field == "instanceSelector":
        yield Setting.of("instanceTypes", None, ours=params.get("instanceTypes"))
    sizes = Sizes.of(group)
    # A group that takes over from another can start larger than its spec asks.
    first = dig(params, "scalingConfig.desiredSize") or params.get("DesiredCapacity") or sizes.desired
    yield Setting.of("desiredCapacity", first if first == group.spec.desired_capacity else None, ours=first)
    yield setting("minSize", ours=sizes.minimum)
    yield setting("maxSize", ours=sizes.maximum)
    if group.managed:
        yield setting("spot", ours=False)
    yield setting("privateNetworking", ours=None if group.spec.subnets else False)
    if not group.launch_template:
        yield setting("amiFamily", ours=group.family)
        yield setting("volumeSize", ours=DEFAULT_VOLUME_SIZE)
        yield setting("volumeType", ours="gp3")
        yield setting("volumeEncrypted", clouds="as the account's EBS setting says")
        yield setting("disableIMDSv1", ours=True)
        yield setting("disablePodIMDS", ours=False)
        yield setting("ssh.allow", ours=group.allows_ssh)
    for path in SHOWN_IF_SET:
        yield from (Setting(field, value) for field, value in leaves({path: group.get(path)}))


def _is_standard(role: Role, graph: ClusterGraph) -> bool:
    """Whether it serves the control plane or nodes, with no policy that the spec names."""
    users = (ControlPlane, BuiltGroup, FargateProfile)
    return all(grant.implied for grant in role.grants) and any(
        role.key in graph.edges[key] for key, part in graph.resources.items() if isinstance(part, users)
    )


def _given_role(field: str, role: Resource | None) -> Setting:
    return Setting(field, role.id if isinstance(role, GivenRole) else None)


def _traffic(protocol: str, ports: tuple[int, int] | None) -> str:
    return f"{protocol} {'-'.join(map(str, dict.fromkeys(ports)))}" if ports else "all traffic"
