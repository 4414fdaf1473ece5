"""What both types of group are built on, and the rules that they share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clusterwright.engine.context import Context, Scope
from clusterwright.engine.errors import Refused
from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config.cluster_info import ClusterSubnet
from clusterwright.kinds.eks_cluster_config.network.routing import RouteTable
from clusterwright.kinds.eks_cluster_config.nodes.checks import check
from clusterwright.kinds.eks_cluster_config.nodes.firewall import Firewall
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, GroupPath
from clusterwright.kinds.eks_cluster_config.nodes.hardware import hardware_of, instance_types, zones_offering
from clusterwright.kinds.eks_cluster_config.nodes.images import newest_image
from clusterwright.kinds.eks_cluster_config.nodes.template import choose_image

NEXT_VERSION = "the next version of its launch template"


@dataclass(frozen=True)
class GroupParts:
    group: Group
    template: Resource
    role: Resource
    subnets: Sequence[ClusterSubnet]
    firewall: Firewall
    foundations: Sequence[Resource]  # Routes, the CNI and the like.
    access: Sequence[Resource]
    version: str  # The control plane's.
    refusal: str = ""  # Why the group cannot work with the rest of the file.

    def check(self) -> None:
        if self.refusal:
            raise Refused(self.refusal)

    @property
    def edges(self) -> list[Resource]:
        subnets = [subnet.resource for subnet in self.subnets]
        # Nodes go on using what their template named until they are replaced.
        return [
            self.template,
            *self.template.dependencies(),
            self.role,
            *subnets,
            *self.firewall.rules,
            *self.foundations,
            *self.access,
        ]

    @property
    def zones(self) -> set[str]:
        return {subnet.zone for subnet in self.subnets}

    @property
    def subnets_field(self) -> str:
        lists: list[GroupPath] = ["subnets", "availabilityZones"]
        return next(filter(self.group.get, lists), "privateNetworking")

    def subnet_ids(self, types: Sequence[str], context: Context) -> list[str]:
        """Zones that lack the instance types are skipped, unless the user named them."""
        group = self.group
        usable = zones_offering(types, self.zones, context.reader)
        if self.subnets_field != "privateNetworking":
            usable = {zone for zone in self.zones if zones_offering(types, [zone], context.reader)}
            usable = usable if usable == self.zones else set()
        if not usable:
            zones = ", ".join(sorted(self.zones))
            raise group.refusal(group.types_field, f"{', '.join(types)} is not offered in each of {zones}")
        found = [(subnet, context.live(subnet.resource)) for subnet in self.subnets if subnet.zone in usable]
        for subnet, live in found:
            if subnet.public and live.managed_by and live.raw.get("MapPublicIpOnLaunch") is False:
                why = f"{live.id} gives instances no public address, so they could not reach the cluster"
                raise group.refusal(self.subnets_field, f"{why}; turn that on, or use private subnets")
        return sorted({live.id for _, live in found})

    def roll_waits_for(self, context: Context) -> str:
        """Nodes follow the add-ons and the network, and are not replaced while those change."""
        # A table that is losing its route waits for nodes to leave its subnets, which may take this roll.
        needed = [
            part for part in self.foundations if not isinstance(part, RouteTable) or part.gateway or part.nat
        ]
        return next((part.key for part in needed if context.in_motion(part)), "")


@dataclass(frozen=True, eq=False, kw_only=True)
class BuiltGroup(Resource):
    """A group of either type that we build from the file."""

    group: Group
    parts: GroupParts

    def dependencies(self) -> Iterator[Resource]:
        yield from (*super().dependencies(), *self.parts.edges)

    def preflight(self, scope: Scope) -> None:
        self.parts.check()
        check(self.group)
        if not self.group.launch_template:
            instance_types(self.group, self.parts.zones, (), scope.reader)
            choose_image(self.group, self.parts.version, None, scope.reader)

    def check_upgrade(self, versions: Sequence[str], context: Context) -> None:
        group = self.group
        self.parts.check()
        check(group)
        if not (group.custom_image or group.launch_template):
            for version in versions:
                newest_image(
                    group, hardware_of(group, group.named_types, context.reader), version, context.reader
                )
