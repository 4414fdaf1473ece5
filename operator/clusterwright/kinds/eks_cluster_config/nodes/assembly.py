"""Turns each group of the file into parts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache

from clusterwright.engine.errors import Refused
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import digest
from clusterwright.kinds.eks_cluster_config.cluster.access import AccessEntry, role_entry
from clusterwright.kinds.eks_cluster_config.cluster_info import ClusterInfo, ClusterSubnet
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.facts import GroupFacts
from clusterwright.kinds.eks_cluster_config.iam.role import Role, role_name
from clusterwright.kinds.eks_cluster_config.nodes import names, windows
from clusterwright.kinds.eks_cluster_config.nodes.firewall import Firewall, firewall_of
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, System, groups_of
from clusterwright.kinds.eks_cluster_config.nodes.group_parts import GroupParts
from clusterwright.kinds.eks_cluster_config.nodes.identity import Identity, identity_of
from clusterwright.kinds.eks_cluster_config.nodes.inherited import inherited_group
from clusterwright.kinds.eks_cluster_config.nodes.keys import KeyPair
from clusterwright.kinds.eks_cluster_config.nodes.managed import ManagedGroup
from clusterwright.kinds.eks_cluster_config.nodes.replacement import check_system, key_of, lineage_of
from clusterwright.kinds.eks_cluster_config.nodes.scaling import AUTOSCALER, ScalingTags, node_template_tags
from clusterwright.kinds.eks_cluster_config.nodes.self_managed import SelfManagedGroup
from clusterwright.kinds.eks_cluster_config.nodes.template import GivenTemplate, GroupTemplate
from clusterwright.kinds.eks_cluster_config.parts.eks import takes_entries
from clusterwright.kinds.eks_cluster_config.parts.tags import CLUSTER_NAME, GROUP_NAME, cluster_tag


def node_group_parts(draft: Draft, info: Callable[[], ClusterInfo]) -> list[Resource]:
    assembly = cache(lambda: _Assembly(draft, info()))

    def parts_of(group: Group) -> list[Resource]:
        return draft.section(group.field(), lambda: assembly().parts_of(group))

    try:
        return [part for group in groups_of(draft.spec.file) for part in parts_of(group)]
    except Refused:
        if not draft.facts.deleting:
            raise
    return []  # Whatever exists is found by its record or its marker.


@dataclass
class _Assembly:
    draft: Draft
    info: ClusterInfo
    entries: dict[str, AccessEntry] = field(default_factory=dict)  # One for each role, by its name.
    made_roles: set[str] = field(default_factory=set)

    def parts_of(self, group: Group) -> Iterator[Resource]:
        info, facts = self.info, self.draft.facts.groups[group.key].get()
        if facts.inherited:
            yield inherited_group(group, facts.inherited, info)
            return
        parts = self._parts(group, facts)
        tags = group.tags(info.tags) | {GROUP_NAME: group.name, CLUSTER_NAME: info.name}
        if not group.managed:
            yield SelfManagedGroup(
                key=group.key,
                name=names.cloud_name(info, group.key),
                cluster=info.control_plane,
                group=group,
                parts=parts,
                tags=_scaling_tags(group) | tags | {cluster_tag(info.name): "owned"},
            )
            return
        lineage = lineage_of(parts, facts, [each.id for each in info.subnets if not each.public])
        managed = ManagedGroup(
            key=key_of(lineage.current),
            name=lineage.current,
            cluster=info.control_plane,
            group=group,
            parts=parts,
            lineage=lineage,
            tags=tags,
        )
        yield managed
        if group.spec.propagate_asg_tags:
            yield ScalingTags(
                key=f"{group.key}/{names.SCALING_TAGS}",
                node_group=managed,
                field=group.field("propagateASGTags"),
                wanted=_template_tags(group) | group.tags(info.tags),
            )

    def _parts(self, group: Group, facts: GroupFacts) -> GroupParts:
        """A group that cannot work keeps its parts and carries the reason, so that none is pruned."""
        info = self.info
        identity = identity_of(group, info, facts.profile_roles)
        firewall = Firewall() if group.launch_template else firewall_of(group, info, self.draft)
        subnets: list[ClusterSubnet] = []
        access: list[Resource] = []
        refusal = ""
        try:
            check_system(group, facts)
            access = list(self._access(group, identity))
            subnets = self._subnets(group)
        except Refused as error:
            refusal = str(error)
        if group.system is System.WINDOWS:
            access.append(windows.WindowsSupport(key=windows.KEY, cluster=info.control_plane))
        return GroupParts(
            group=group,
            template=self._template(group, identity, firewall),
            role=identity.role,
            subnets=subnets,
            firewall=firewall,
            foundations=info.before_nodes,
            access=access,
            version=info.version,
            refusal=refusal,
        )

    def _subnets(self, group: Group) -> list[ClusterSubnet]:
        spec, private = group.spec, bool(group.spec.private_networking)
        subnets = self.info.subnets_for(group.field(), private, spec.availability_zones, spec.subnets)
        if private and any(subnet.public for subnet in subnets):
            raise group.refusal("subnets", "privateNetworking is true, but one of these is public")
        return subnets

    def _access(self, group: Group, identity: Identity) -> Iterator[Resource]:
        if not identity.role_arn:
            raise group.refusal("iam.instanceProfileARN", "it must exist, and hold instanceRoleARN if set")
        name, entry_type = (
            role_name(identity.role_arn),
            "EC2_WINDOWS" if group.system is System.WINDOWS else "EC2_LINUX",
        )
        if isinstance(identity.role, Role):
            if name in self.made_roles:
                raise group.refusal(
                    "iam.instanceRoleName", "another group has it; share it as instanceRoleARN"
                )
            self.made_roles.add(name)
        if self._has_listed_entry(group, name, entry_type) or not self._takes_entries(group):
            return
        info, arn = self.info, identity.role_arn
        entry = role_entry(names.SHARED, arn, identity.role, entry_type, info.control_plane, info.tags)
        if self.entries.setdefault(name, entry).type != entry_type:
            raise group.refusal("iam", f"Linux and Windows nodes cannot share the role {name}")
        yield self.entries[name]

    def _has_listed_entry(self, group: Group, name: str, entry_type: str) -> bool:
        for entry in self.draft.spec.access.access_entries or ():
            if ":role/" in entry.principal_arn and role_name(entry.principal_arn) == name:
                if entry.type != entry_type:
                    raise group.refusal(
                        "iam", f"accessConfig lists its role, which needs the type {entry_type}"
                    )
                return True
        return False

    def _takes_entries(self, group: Group) -> bool:
        if mode := self.draft.spec.access.authentication_mode:
            takes = mode != "CONFIG_MAP"
        else:
            takes = self.draft.cluster is None or takes_entries(self.draft.cluster)
        if not (takes or group.managed):  # For a managed group, EKS edits aws-auth itself.
            raise group.refusal("", "it needs accessConfig.authenticationMode API_AND_CONFIG_MAP or API")
        return takes

    def _template(self, group: Group, identity: Identity, firewall: Firewall) -> Resource:
        info = self.info
        if group.launch_template:
            return GivenTemplate(key=f"{group.key}/given-template", group=group)
        key_pair = None
        if public_key := (group.ssh.public_key or "").strip():
            key = f"{group.key}/{names.KEY_PAIR}/{digest(public_key)}"
            key_pair = KeyPair(
                key=key,
                name=info.name_for(key.replace("/", "-")),
                public_key=public_key,
                field=group.field("ssh.publicKey"),
                tags=group.tags(info.tags),
            )
        return GroupTemplate(
            key=f"{group.key}/{names.TEMPLATE}",
            name=names.cloud_name(info, group.key),
            group=group,
            cluster=info.control_plane,
            security_groups=firewall.groups,
            profile=identity.profile,
            key_pair=key_pair,
            tags=group.tags(info.tags),
        )


def _scaling_tags(group: Group) -> dict[str, str]:
    discovery = {f"{AUTOSCALER}/enabled": "true", f"{AUTOSCALER}/{group.cluster}": "owned"}
    policies = group.spec.iam and group.spec.iam.with_addon_policies
    scaled = policies and policies.auto_scaler
    return {"Name": group.instance_name} | (discovery if scaled else {}) | _template_tags(group)


def _template_tags(group: Group) -> dict[str, str]:
    try:
        return node_template_tags(group)
    except Refused:
        return {}  # Its taints are malformed, which the group's template reports.
