"""Parts that have left the file: finding them by their markers, and rebuilding them from their keys."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from clusterwright.engine.cloud import Call, Json
from clusterwright.engine.context import Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config import nodes
from clusterwright.kinds.eks_cluster_config.cluster.access import AccessEntry, principals
from clusterwright.kinds.eks_cluster_config.cluster.addon import Addon
from clusterwright.kinds.eks_cluster_config.cluster.fargate import FargateProfile, describe_profile
from clusterwright.kinds.eks_cluster_config.cluster.hybrid import HYBRID
from clusterwright.kinds.eks_cluster_config.cluster.identity_provider import (
    IdentityProvider,
    describe_provider,
    provider_key,
    provider_names,
)
from clusterwright.kinds.eks_cluster_config.cluster.objects import ServiceAccount
from clusterwright.kinds.eks_cluster_config.cluster.pod_identity import PodIdentity, describe_association
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.iam.cluster_roles import FormerAutoNodeRole
from clusterwright.kinds.eks_cluster_config.iam.oidc import (
    OIDC_KEY,
    OidcProvider,
    provider_arn,
    provider_arns,
    read_provider,
)
from clusterwright.kinds.eks_cluster_config.iam.role import ROLES, Role
from clusterwright.kinds.eks_cluster_config.network import routing
from clusterwright.kinds.eks_cluster_config.network.layout import Network
from clusterwright.kinds.eks_cluster_config.network.security_groups import (
    Rules,
    SecurityGroup,
    part_of_rule,
    permissions,
)
from clusterwright.kinds.eks_cluster_config.network.vpc import Subnet, Vpc
from clusterwright.kinds.eks_cluster_config.parts import ec2
from clusterwright.kinds.eks_cluster_config.parts.eks import found_in, listed_in
from clusterwright.kinds.eks_cluster_config.parts.services import eks
from clusterwright.kinds.eks_cluster_config.parts.tags import marked_in, part_key, tags_in
from clusterwright.kinds.eks_cluster_config.site import Site

# Inside a cluster, the search takes calls for each one, and finds only what both the file and status lack.
POLLS_BETWEEN_SEARCHES = 10
NODE_PREFIXES = ("nodeGroups/", "managedNodeGroups/", "nodes/")
EC2_TYPES = (
    ec2.VPCS,
    ec2.SUBNETS,
    ec2.INTERNET_GATEWAYS,
    ec2.ADDRESSES,
    ec2.NAT_GATEWAYS,
    ec2.ROUTE_TABLES,
    ec2.ENDPOINTS,
    ec2.SECURITY_GROUPS,
)


def marked(draft: Draft, site: Site, network: Network) -> set[str]:
    """Status remembers the parts too, so an edit does not wait for this search."""
    scope = draft.scope
    remembered = bool(scope.inventory)
    if scope.reader.urgent and remembered and not scope.deleting:
        return set()
    scope = replace(scope, reader=replace(scope.reader, urgent=False))
    keys = {key for kind in EC2_TYPES for key in kind.marked(scope)} | marked_in(ROLES, scope).keys()
    groups = ec2.SECURITY_GROUPS.in_vpc(scope.reader, network.vpc_id) if network.vpc_id else []
    described = [text for group in groups for text in permissions(group).values()]
    found = [part_of_rule(text, scope) for text in described]
    if draft.cluster and draft.cluster["status"] not in ("CREATING", "PENDING"):
        max_age = POLLS_BETWEEN_SEARCHES * scope.poll if remembered and not scope.deleting else 0
        found += [part_key(tags or {}, scope) for tags in _tags_inside(scope, draft.cluster, max_age)]
    keys.update(filter(None, found), nodes.marked(site, scope), [OIDC_KEY] if scope.deleting else [])
    # A ServiceAccount carries no marker, but its role does.
    return keys | {key.rpartition("/role/")[0] for key in keys if key.startswith("serviceAccounts/")}


def _tags_inside(scope: Scope, cluster: Json, max_age: float) -> Iterator[Mapping[str, str] | None]:
    name = scope.name

    def listed(operation: Callable[..., Call], key: str) -> list[Json]:
        return listed_in(scope, operation(clusterName=name), key, max_age)

    def tags(call: Call, path: str) -> Mapping[str, str] | None:
        found: Mapping[str, str] | None = dig(found_in(scope, call, max_age), f"{path}.tags")
        return found

    for addon in listed(eks.list_addons, "addons"):
        yield tags(eks.describe_addon(clusterName=name, addonName=addon), "addon")
    for arn in principals(scope, max_age=max_age):
        yield tags(eks.describe_access_entry(clusterName=name, principalArn=arn), "accessEntry")
    for profile in listed(eks.list_fargate_profiles, "fargateProfileNames"):
        yield tags(describe_profile(name, str(profile)), "fargateProfile")
    for each in listed(eks.list_pod_identity_associations, "associations"):
        yield tags(describe_association(name, each["associationId"]), "association")
    for provider in provider_names(scope, max_age):
        yield tags(describe_provider(name, provider), "identityProviderConfig.oidc")
    if (issuer := provider_arn(cluster)) in provider_arns(scope):
        yield tags_in(read_provider(scope, issuer, max_age) or {})


def revive(
    draft: Draft,
    site: Site,
    current: Mapping[str, Resource],
    node_parts: Sequence[Resource],
    keys: Collection[str],
) -> list[Resource]:
    own = [key for key in keys if not key.startswith(NODE_PREFIXES)]
    network = list(_network(own, site, current, node_parts))
    roles = [
        (FormerAutoNodeRole if key.startswith("autoMode/") else Role).revived(
            key, replaced_by=_successors(key.rpartition("/role/")[0], site, current)
        )
        for key in own
        if _is_role(key)
    ]
    others = [key for key in own if not _is_role(key)]
    inside = list(
        _inside(others, draft.scope, site, roles, [*node_parts, *_of_type(FargateProfile, current)])
    )
    # A group that left with its network goes before it.
    site = replace(site, before_nodes=[*site.before_nodes, *network])
    of_nodes = nodes.revive(
        [key for key in keys if key.startswith(NODE_PREFIXES)], site, draft.scope, node_parts
    )
    # A role or entry that only moved to another part is still in use.
    in_use = {_identity(part) for part in current.values()} - {None}
    return [part for part in (*network, *roles, *inside, *of_nodes) if _identity(part) not in in_use]


def _is_role(key: str) -> bool:
    return key.split("/")[-2:-1] == ["role"] and "/access/" not in key and not key.startswith("given/")


def _identity(part: Resource) -> str | None:
    return (
        part.name if isinstance(part, Role) else part.principal_arn if isinstance(part, AccessEntry) else None
    )


def _of_type(kind: type[Resource], current: Mapping[str, Resource]) -> list[Resource]:
    return [part for part in current.values() if isinstance(part, kind)]


def _successors(prefix: str, site: Site, current: Mapping[str, Resource]) -> list[Resource]:
    """A role goes once the one that took its place works, even if nothing in the graph uses them."""
    roles = [role for role in _of_type(Role, current) if role.key.startswith(f"{prefix}/role/")]
    return [*roles, *_users(prefix, site, current)]


def _users(prefix: str, site: Site, current: Mapping[str, Resource]) -> list[Resource]:
    """The parts that must have moved off a role before it goes."""
    if prefix == "fargate":
        return _of_type(FargateProfile, current)
    user = "/".join(prefix.split("/")[:2]) if prefix.startswith("addons/") else prefix
    return [site.control_plane] if prefix == "autoMode" else [current[user]] if user in current else []


def _network(
    keys: Collection[str], site: Site, current: Mapping[str, Resource], node_parts: Sequence[Resource]
) -> Iterator[Resource]:
    """Each kind of part is built on the kinds before it, and so is deleted before them."""
    vpc, tables = site.vpc, _of_type(routing.RouteTable, current)
    users = [site.control_plane, *node_parts]
    kinds: dict[str, Callable[..., Resource]] = {
        "vpc": Vpc,
        "internetGateway": lambda **edges: routing.InternetGateway(vpc=vpc, **edges),
        "subnets": lambda **edges: Subnet(vpc=vpc, **edges),
        "securityGroups": lambda **edges: SecurityGroup(vpc=vpc, replaced_by=users, **edges),
        "addresses": routing.Address,
        "natGateways": lambda key, after: routing.NatGateway(
            key=key,
            subnet=vpc,
            address=vpc,
            after=[*after, *_of_type(Subnet, current), *gateways],
            replaced_by=tables,
        ),
        "routeTables": lambda **edges: routing.RouteTable(vpc=vpc, **edges),
        "endpoints": lambda key, after: routing.Endpoint(
            key=key, vpc=vpc, after=[*after, *_of_type(Subnet, current), *_of_type(SecurityGroup, current)]
        ),
    }
    gateways = _of_type(routing.InternetGateway, current)
    revived: dict[str, Resource] = {}
    for prefix, make in kinds.items():
        earlier = list(revived.values())
        revived |= {key: make(key=key, after=earlier) for key in keys if key.split("/")[0] == prefix}
    yield from revived.values()

    def group(key: str) -> Resource | None:
        named = key.startswith("given/")
        return (
            current.get(key)
            or revived.get(key)
            or (ec2.given(ec2.SECURITY_GROUPS, key[6:], key) if named else None)
        )

    for key in (key for key in keys if key.startswith("rules/")):
        group_key, _, source = key.removeprefix("rules/").partition("/from/")
        if holder := group(group_key):
            sources = list(filter(None, [group(source)]))
            yield Rules(key=key, group=holder, after=sources, replaced_by=node_parts if sources else ())
            if holder.key not in current and holder.key not in revived:
                yield holder


def _inside(
    keys: Iterable[str], scope: Scope, site: Site, roles: Sequence[Resource], compute: Sequence[Resource]
) -> Iterator[Resource]:
    cluster = site.control_plane
    earlier: list[Resource] = []  # Of Fargate: its entry, and profiles, which EKS deletes one at a time.
    for key in sorted(keys):
        kind, _, name = key.partition("/")
        holder = "fargate" if "fargate" in kind else HYBRID if kind == HYBRID else key
        its_roles = [role for role in roles if role.key.startswith(f"{holder}/")]
        edges: Json = {"key": key, "cluster": cluster, "after": its_roles}
        if "/access/" in key and kind in ("fargate", HYBRID, "accessConfig"):
            entry = AccessEntry.revived(
                key, cluster, scope, after=its_roles, replaced_by=compute if kind == "fargate" else ()
            )
            earlier += [entry] if kind == "fargate" else []
            yield entry
        elif kind == "fargateProfiles":
            edges["after"] = [*its_roles, *earlier, *site.before_nodes]
            earlier.append(FargateProfile(**edges, name=name, replaced_by=compute))
            yield earlier[-1]
        elif kind == "addons":
            yield Addon(**edges, name=name)
        elif kind == "podIdentities":
            yield PodIdentity(**edges)
        elif kind == "serviceAccounts":
            namespace, _, account = name.partition("/")
            yield ServiceAccount(**edges, namespace=namespace, name=account)
        elif kind == "identityProviders":
            names = provider_names(scope)
            yield IdentityProvider(
                **edges, name=next((each for each in names if provider_key(each) == key), name)
            )
        elif key == OIDC_KEY:
            yield OidcProvider(**edges)
