"""Turns each group of the file into parts."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from clusterwright.engine.cloud import Json
from clusterwright.engine.context import Scope
from clusterwright.engine.errors import Refused
from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config.cluster.access import AccessEntry, entry_key, takes_entries
from clusterwright.kinds.eks_cluster_config.iam.role import Role, role_name
from clusterwright.kinds.eks_cluster_config.model import Parameters
from clusterwright.kinds.eks_cluster_config.nodes import names, windows
from clusterwright.kinds.eks_cluster_config.nodes.blueprint import Blueprint
from clusterwright.kinds.eks_cluster_config.nodes.checks import check
from clusterwright.kinds.eks_cluster_config.nodes.firewall import Firewall, firewall_of
from clusterwright.kinds.eks_cluster_config.nodes.group import (
    CLUSTER_NAME,
    GROUP_NAME,
    Group,
    System,
    digest,
    groups_of,
)
from clusterwright.kinds.eks_cluster_config.nodes.hardware import instance_types
from clusterwright.kinds.eks_cluster_config.nodes.identity import Identity, identity_of
from clusterwright.kinds.eks_cluster_config.nodes.inherited import inherited_group
from clusterwright.kinds.eks_cluster_config.nodes.keys import KeyPair
from clusterwright.kinds.eks_cluster_config.nodes.managed import ManagedGroup
from clusterwright.kinds.eks_cluster_config.nodes.scaling import AUTOSCALER, ScalingTags, node_template_tags
from clusterwright.kinds.eks_cluster_config.nodes.self_managed import SelfManagedGroup
from clusterwright.kinds.eks_cluster_config.nodes.template import GivenTemplate, GroupTemplate, choose_image
from clusterwright.kinds.eks_cluster_config.parts.eks import find_cluster
from clusterwright.kinds.eks_cluster_config.parts.tags import cluster_tag
from clusterwright.kinds.eks_cluster_config.site import Site, SiteSubnet


def parts(parameters: Parameters, site: Site, scope: Scope) -> list[Resource]:
    groups = list(groups_of(parameters))
    assembly = _Assembly(parameters, site, scope, find_cluster(scope.reader, site.name) if groups else None)
    return [part for group in groups for part in assembly.parts_of(group)]


@dataclass
class _Assembly:
    parameters: Parameters
    site: Site
    scope: Scope
    cluster: Json | None  # As EKS describes it.
    entries: dict[str, AccessEntry] = field(default_factory=dict)  # One for each role, by its name.
    made_roles: set[str] = field(default_factory=set)

    def parts_of(self, group: Group) -> Iterator[Resource]:
        site = self.site
        if self.cluster and (inherited := inherited_group(group, site, self.scope)):
            yield inherited
            return
        blueprint = self._blueprint(group)
        if self.cluster is None and not self.scope.deleting:
            self._rehearse(blueprint)
        tags = group.tags(site.tags) | {GROUP_NAME: group.name, CLUSTER_NAME: site.name}
        if not group.managed:
            yield SelfManagedGroup(
                key=group.key,
                name=names.cloud_name(site, group.key),
                cluster=site.control_plane,
                blueprint=blueprint,
                tags=_scaling_tags(group) | tags | {cluster_tag(site.name): "owned"},
            )
            return
        managed = ManagedGroup(
            key=group.key, name=group.name, cluster=site.control_plane, blueprint=blueprint, tags=tags
        )
        yield managed
        if group.spec.propagate_asg_tags:
            yield ScalingTags(
                key=f"{group.key}/{names.SCALING_TAGS}",
                node_group=managed,
                field=group.field("propagateASGTags"),
                wanted=_template_tags(group) | group.tags(site.tags),
            )

    def _rehearse(self, blueprint: Blueprint) -> None:
        """Refuses what can be known now, rather than after the control plane's ten minutes."""
        group, reader = blueprint.group, self.scope.reader
        blueprint.check()
        check(group)
        if not group.get("launchTemplate"):
            instance_types(group, blueprint.zones, (), reader)
            choose_image(group, self.site.version, None, reader)

    def _blueprint(self, group: Group) -> Blueprint:
        """A group that cannot work keeps its parts and carries the reason, so that none is pruned."""
        site = self.site
        identity = identity_of(group, site, self.scope.reader)
        firewall = Firewall() if group.get("launchTemplate") else firewall_of(group, site, self.scope.reader)
        subnets: list[SiteSubnet] = []
        access: list[Resource] = []
        objection = ""
        try:
            access = list(self._access(group, identity))
            subnets = self._subnets(group)
        except Refused as error:
            objection = str(error)
        if group.system is System.WINDOWS:
            access.append(windows.WindowsSupport(key=windows.KEY, cluster=site.control_plane))
        return Blueprint(
            group=group,
            template=self._template(group, identity, firewall),
            role=identity.role,
            subnets=subnets,
            firewall=firewall,
            foundations=site.before_nodes,
            access=access,
            final_version=site.final_version,
            objection=objection,
        )

    def _subnets(self, group: Group) -> list[SiteSubnet]:
        spec, private = group.spec, bool(group.spec.private_networking)
        subnets = self.site.subnets_for(group.field(), private, spec.availability_zones, spec.subnets)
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
        entry = AccessEntry(
            key=entry_key(names.SHARED, identity.role_arn),
            cluster=self.site.control_plane,
            principal_arn=identity.role_arn,
            role=identity.role,
            type=entry_type,
            tags=self.site.tags,
        )
        if self.entries.setdefault(name, entry).type != entry_type:
            raise group.refusal("iam", f"Linux and Windows nodes cannot share the role {name}")
        yield self.entries[name]

    def _has_listed_entry(self, group: Group, name: str, entry_type: str) -> bool:
        config = self.parameters.access_config
        for entry in (config and config.access_entries) or ():
            if ":role/" in entry.principal_arn and role_name(entry.principal_arn) == name:
                if entry.type != entry_type:
                    raise group.refusal(
                        "iam", f"accessConfig lists its role, which needs the type {entry_type}"
                    )
                return True
        return False

    def _takes_entries(self, group: Group) -> bool:
        config = self.parameters.access_config
        if mode := config and config.authentication_mode:
            takes = mode != "CONFIG_MAP"
        else:
            takes = self.cluster is None or takes_entries(self.cluster)
        if not (takes or group.managed):  # For a managed group, EKS edits aws-auth itself.
            raise group.refusal("", "it needs accessConfig.authenticationMode API_AND_CONFIG_MAP or API")
        return takes

    def _template(self, group: Group, identity: Identity, firewall: Firewall) -> Resource:
        site = self.site
        if group.get("launchTemplate"):
            return GivenTemplate(key=f"{group.key}/given-template", group=group)
        key_pair = None
        if public_key := (group.ssh.public_key or "").strip():
            key = f"{group.key}/{names.KEY_PAIR}/{digest(public_key)}"
            key_pair = KeyPair(
                key=key,
                name=site.name_for(key.replace("/", "-")),
                public_key=public_key,
                field=group.field("ssh.publicKey"),
                tags=group.tags(site.tags),
            )
        return GroupTemplate(
            key=f"{group.key}/{names.TEMPLATE}",
            name=names.cloud_name(site, group.key),
            group=group,
            cluster=site.control_plane,
            security_groups=firewall.groups,
            profile=identity.profile,
            key_pair=key_pair,
            tags=group.tags(site.tags),
        )


def _scaling_tags(group: Group) -> dict[str, str]:
    discovery = {f"{AUTOSCALER}/enabled": "true", f"{AUTOSCALER}/{group.cluster}": "owned"}
    scaled = group.get("iam.withAddonPolicies.autoScaler")
    return {"Name": group.instance_name} | (discovery if scaled else {}) | _template_tags(group)


def _template_tags(group: Group) -> dict[str, str]:
    try:
        return node_template_tags(group)
    except Refused:
        return {}  # Its taints are malformed, which the group's template reports.
