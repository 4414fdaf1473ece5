"""A group's security groups. Load balancer controllers need exactly one of them to have the cluster's tag."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clusterwright.engine.context import Context
from clusterwright.engine.observed import UNKNOWN
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Step, refuse
from clusterwright.kinds.eks_cluster_config.cluster_info import ClusterInfo
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.network.cluster_groups import security_group
from clusterwright.kinds.eks_cluster_config.network.security_groups import (
    HTTPS,
    SSH,
    Rule,
    Rules,
    SecurityGroup,
)
from clusterwright.kinds.eks_cluster_config.nodes.group import Group
from clusterwright.kinds.eks_cluster_config.nodes.names import API_RULES, RULES, SECURITY_GROUP, cloud_name
from clusterwright.kinds.eks_cluster_config.parts.ec2 import SECURITY_GROUPS, Given
from clusterwright.kinds.eks_cluster_config.parts.tags import cluster_tag, safe_key, tags_in

KUBELET_AND_PODS = (1025, 65535)
ANYONE = ("0.0.0.0/0", "::/0")


@dataclass(frozen=True)
class Firewall:
    groups: Sequence[Resource] = ()
    rules: Sequence[Resource] = ()


def firewall_of(group: Group, info: ClusterInfo, draft: Draft) -> Firewall:
    field = group.field("securityGroups")
    given = [
        Given(
            key=safe_key(f"{group.key}/given/{each}"),
            type=SECURITY_GROUPS,
            id=each,
            field=f"{field}.attachIDs",
        )
        for each in dict.fromkeys(group.security_groups.attach_ids or ())
    ]
    local = not group.managed and group.security_groups.with_local is not False
    shared = not group.managed and group.security_groups.with_shared is not False
    groups: list[Resource] = [*given, *([info.shared_group or info.cluster_group] if shared else [])]
    tagged = any(_has_tag(each, info, draft) for each in groups)
    # The cluster's group admits the same peers as the shared one, and has the tag.
    if group.managed or (shared and not local and not tagged):
        groups.append(info.cluster_group)
    if not (local or group.allows_ssh):
        return Firewall(groups)
    needs_tag = not tagged and info.cluster_group not in groups
    own = SecurityGroup(
        key=f"{group.key}/{SECURITY_GROUP}",
        vpc=info.vpc,
        name=cloud_name(info, group.key),
        description=f"Nodes of the group {group.name}",
        tags=group.tags(info.tags) | ({cluster_tag(info.name): "owned"} if needs_tag else {}),
    )
    ingress = [Rule(group.field("ssh"), source, "tcp", SSH) for source in _ssh_sources(group, info)]
    if local:
        sources = info.control_plane_groups or [info.cluster_group]
        ingress += [
            Rule(field, source, "tcp", ports) for source in sources for ports in (HTTPS, KUBELET_AND_PODS)
        ]
    rules = [Rules(key=f"{group.key}/{RULES}", group=own, rules=ingress)]
    if local and not shared:  # The shared group is let in already, and a group holds only 60 rules.
        to_api = [Rule(field, own, "tcp", HTTPS)]
        rules.append(Rules(key=f"{group.key}/{API_RULES}", group=info.cluster_group, rules=to_api))
    return Firewall([*groups, own], rules)


def tag_conflicts(group: Group, attached: Sequence[Resource], context: Context) -> Iterator[Step]:
    """Only the user's own groups can break the rule, and only the user can mend it."""
    found = {live.id: live for each in attached if (live := context.find(each))}
    if len(found) < 2 or UNKNOWN in found or not group.security_groups.attach_ids:
        return
    tag = cluster_tag(group.cluster)
    tagged = sorted(each for each, live in found.items() if tag in tags_in(live.raw))
    if len(tagged) != 1 and not any(map(context.in_motion, attached)):
        why = f"load balancers work only if exactly one of a node's security groups has the tag {tag}"
        change = Change(group.field("securityGroups.attachIDs"), tagged)
        yield refuse(change, f"{why}, and it is on {', '.join(tagged) or 'none'}")


def _has_tag(resource: Resource, info: ClusterInfo, draft: Draft) -> bool:
    if not isinstance(resource, Given):
        return resource is info.cluster_group
    return cluster_tag(info.name) in tags_in(security_group(draft, resource.id) or {})


def _ssh_sources(group: Group, info: ClusterInfo) -> Sequence[Resource | str]:
    if not group.allows_ssh:
        return []
    anyone: Sequence[Resource | str] = [info.vpc] if group.spec.private_networking else ANYONE
    return group.ssh.source_security_group_ids or anyone
