"""Parts that left the file: how they are found without status, and what they wait for."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from clusterwright.engine.context import Scope
from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config.cluster.access import AccessEntry
from clusterwright.kinds.eks_cluster_config.iam.role import Role
from clusterwright.kinds.eks_cluster_config.network.security_groups import Rules, SecurityGroup
from clusterwright.kinds.eks_cluster_config.nodes import names, windows
from clusterwright.kinds.eks_cluster_config.nodes.group import MANAGED
from clusterwright.kinds.eks_cluster_config.nodes.identity import PROFILE_KEY, Profile, marked_profiles
from clusterwright.kinds.eks_cluster_config.nodes.inherited import managed_names
from clusterwright.kinds.eks_cluster_config.nodes.keys import KEY_PAIRS, KeyPair
from clusterwright.kinds.eks_cluster_config.nodes.managed import NodeGroup
from clusterwright.kinds.eks_cluster_config.nodes.scaling import SCALING_GROUPS, ScalingTags
from clusterwright.kinds.eks_cluster_config.nodes.self_managed import ScalingGroup
from clusterwright.kinds.eks_cluster_config.nodes.template import LISTING, Template
from clusterwright.kinds.eks_cluster_config.parts.services import eks
from clusterwright.kinds.eks_cluster_config.parts.tags import marked_in, part_key
from clusterwright.kinds.eks_cluster_config.site import Site


def marked(site: Site, scope: Scope) -> Iterator[str]:
    yield from marked_in(LISTING, scope)
    yield from marked_in(SCALING_GROUPS, scope)
    yield from KEY_PAIRS.marked(scope)
    yield from marked_profiles(site, scope)
    for name in managed_names(scope):
        if f"{MANAGED}/{name}" not in scope.inventory:
            reply = scope.reader.find(eks.describe_nodegroup(clusterName=site.name, nodegroupName=name))
            if reply and (key := part_key(reply["nodegroup"].get("tags", {}), scope)):
                yield key


def revive(keys: Collection[str], site: Site, scope: Scope, current: Sequence[Resource]) -> list[Resource]:
    """A group goes once all that are in the file have settled, and what it used goes after it."""
    groups = {part.key: part for part in current if isinstance(part, ScalingGroup | NodeGroup)}
    # Without groups, the successor can only be the cluster's own Auto Mode.
    successors: list[Resource] = [*groups.values()] or [site.control_plane]
    by_group: defaultdict[str, list[str]] = defaultdict(list)
    for key in keys:
        by_group[names.SHARED if key.startswith(f"{names.SHARED}/") else "/".join(key.split("/")[:2])].append(
            key
        )

    shared = [
        part for key in by_group.pop(names.SHARED, ()) for part in _shared(key, site, scope, successors)
    ]
    # A role goes last, since its entry and its profile name it.
    roles = {
        key: Role.revived(key, replaced_by=[groups[owner]] if owner in groups else successors)
        for owner, owned in by_group.items()
        for key in owned
        if key.startswith(f"{owner}/role/")
    }
    shared = [replace(part, after=list(roles.values())) for part in shared]
    revived = [*shared, *roles.values()]
    for owner, owned in by_group.items():
        used = list(_used(owner, owned, site, groups.get(owner), successors))
        revived += used
        if owner in owned:
            after = [*used, *shared, *(roles[key] for key in owned if key in roles), *site.before_nodes]
            revived.append(_group(owner, site, after, successors))
    return revived


def _group(key: str, site: Site, after: Sequence[Resource], successors: Sequence[Resource]) -> Resource:
    sort, _, name = key.partition("/")
    after = [
        *after,
        site.cluster_group,
        *filter(None, [site.shared_group]),
        *(s.resource for s in site.subnets),
    ]
    if sort == MANAGED:
        return NodeGroup(key=key, name=name, cluster=site.control_plane, after=after, replaced_by=successors)
    name = names.cloud_name(site, key)
    return ScalingGroup(key=key, name=name, cluster=site.control_plane, after=after, replaced_by=successors)


def _shared(key: str, site: Site, scope: Scope, successors: Sequence[Resource]) -> Iterator[Resource]:
    if key == windows.KEY:
        yield windows.WindowsSupport(key=key, cluster=site.control_plane, replaced_by=successors)
    elif key.startswith(PROFILE_KEY):
        yield Profile(key=key, name=key.removeprefix(PROFILE_KEY).replace(":", ","), replaced_by=successors)
    elif "/access/" in key:
        yield AccessEntry.revived(key, site.control_plane, scope, replaced_by=successors)


def _used(
    owner: str, keys: Sequence[str], site: Site, group: Resource | None, successors: Sequence[Resource]
) -> Iterator[Resource]:
    """Where the group itself stays, its old parts go once its nodes no longer use them."""
    successors = [group] if group else successors
    own = SecurityGroup(key=f"{owner}/{names.SECURITY_GROUP}", vpc=site.vpc, replaced_by=successors)
    for key in keys:
        match key.split("/")[2:]:
            case [names.TEMPLATE]:
                yield Template(key=key, name=names.cloud_name(site, owner), replaced_by=successors)
            case [names.SECURITY_GROUP]:
                yield own
            case [names.RULES]:
                peers = [*site.control_plane_groups, site.cluster_group]
                yield Rules(key=key, group=own, after=peers, replaced_by=successors)
            case [names.API_RULES]:
                yield Rules(key=key, group=site.cluster_group, after=[own], replaced_by=successors)
            case [names.KEY_PAIR, _]:
                yield KeyPair(key=key, replaced_by=successors)
            case [names.SCALING_TAGS] if group:
                yield ScalingTags(key=key, node_group=group)
