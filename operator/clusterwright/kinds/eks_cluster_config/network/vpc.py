"""A VPC that we build, and its subnets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from ipaddress import IPv6Network
from typing import Literal, get_args

from clusterwright.clouds.aws.calls import ec2
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.observed import UNKNOWN, Blocker, Health, Observed
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Impact, Step, immutable, removal, wait
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.network.dependants import vpc_dependants
from clusterwright.kinds.eks_cluster_config.network.leftovers import interfaces_in_the_way, leaked_interfaces
from clusterwright.kinds.eks_cluster_config.parts.ec2 import (
    ENDPOINTS,
    ROUTE_TABLES,
    SECURITY_GROUPS,
    SUBNETS,
    VPCS,
    Ec2Part,
)

IPV6, HOSTNAMES = "vpc.autoAllocateIPv6", "vpc.hostnameType"
DnsAttribute = Literal["EnableDnsSupport", "EnableDnsHostnames"]


def dns_attributes_off(reader: Reader, vpc_id: str) -> list[DnsAttribute]:
    """Nodes cannot register without both. No list shows them, so each takes a call."""

    def is_on(name: str) -> bool:
        call = ec2.describe_vpc_attribute(VpcId=vpc_id, Attribute=name[0].lower() + name[1:])
        return bool(reader.get(call)[name]["Value"])

    return [name for name in get_args(DnsAttribute) if not is_on(name)]


def ipv6_block(item: Json, *states: str) -> str | None:
    """A VPC's or subnet's IPv6 range. One that is still being associated may have no value yet."""
    for association in item.get("Ipv6CidrBlockAssociationSet", ()):
        if dig(association, "Ipv6CidrBlockState.State") in (states or ("associating", "associated")):
            return str(association.get("Ipv6CidrBlock", ""))
    return None


@dataclass(frozen=True, eq=False, kw_only=True)
class Vpc(Ec2Part):
    cidr: str = ""
    ipv6: bool | None = None

    type = VPCS
    unique = False

    def seen(self, item: Json) -> Observed:
        return replace(
            super().seen(item), health=Health.STARTING if item["State"] == "pending" else Health.USABLE
        )

    def create(self, context: Context) -> Call:
        return ec2.create_vpc(
            CidrBlock=self.cidr,
            AmazonProvidedIpv6CidrBlock=self.ipv6 or None,
            TagSpecifications=self.tag_specs(context),
        )

    def expected(self, context: Context) -> Observed:
        return Observed(id=UNKNOWN, raw={"CidrBlock": self.cidr})

    def managed_fields(self) -> Iterable[str]:
        return [IPV6] if self.ipv6 else []

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        new = live.id == UNKNOWN
        off: list[DnsAttribute] = (
            ["EnableDnsHostnames"] if new else dns_attributes_off(context.reader, live.id)
        )
        for name in off:
            request: ec2.ModifyVpcAttributeRequest = {"VpcId": live.id}
            request[name] = {"Value": True}
            yield Step(
                ec2.modify_vpc_attribute(**request), [Change(name, False, True)], impact=Impact.IN_PLACE
            )
        if new:
            return
        has_block = ipv6_block(live.raw) is not None
        if self.ipv6 and not has_block:
            call = ec2.associate_vpc_cidr_block(VpcId=live.id, AmazonProvidedIpv6CidrBlock=True)
            yield Step(call, [Change(IPV6, False, True)], impact=Impact.IN_PLACE, slow=True)
        elif self.ipv6 and not ipv6_block(live.raw, "associated"):
            yield wait("its IPv6 range", Change(IPV6, False, True), impact=Impact.IN_PLACE)
        elif has_block and (self.ipv6 is False or IPV6 in context.dropped):
            yield immutable(Change(IPV6, True, self.ipv6))

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield removal(ec2.delete_vpc(VpcId=live.id))

    def deletion_blockers(self, live: Observed, context: Context) -> Iterator[Blocker]:
        return vpc_dependants(context, live.id)

    def obstacles(self, live: Observed, context: Context) -> list[str]:
        return [
            item[kind.id_field]
            for kind in (SUBNETS, SECURITY_GROUPS, ROUTE_TABLES, ENDPOINTS)
            for item in kind.in_vpc(context.reader, live.id)
            if item.get("GroupName") != "default"
            and not any(each.get("Main") for each in item.get("Associations", ()))
        ]


@dataclass(frozen=True, eq=False, kw_only=True)
class Subnet(Ec2Part):
    vpc: Resource
    zone: str = ""
    cidr: str = ""
    public: bool = False
    ipv6_index: int | None = None  # Which /64 of the VPC's range it takes.
    hostnames: str | None = None

    type = SUBNETS

    def create(self, context: Context) -> Call:
        return ec2.create_subnet(
            VpcId=context.live(self.vpc).id,
            AvailabilityZone=self.zone,
            CidrBlock=self.cidr,
            Ipv6CidrBlock=self._ipv6_range(context),
            TagSpecifications=self.tag_specs(context),
        )

    def expected(self, context: Context) -> Observed:
        blocks = [{"Ipv6CidrBlockState": {"State": "associated"}}]  # If it has a range, it is made with it.
        return Observed(id=UNKNOWN, raw={"Ipv6CidrBlockAssociationSet": blocks})

    def managed_fields(self) -> Iterable[str]:
        return [HOSTNAMES] if self.hostnames else []

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        if self.public and not live.raw.get("MapPublicIpOnLaunch"):
            yield _switch_on(live, "MapPublicIpOnLaunch")
        named_by = dig(live.raw, "PrivateDnsNameOptionsOnLaunch.HostnameType") or "ip-name"
        wanted = self.hostnames or ("ip-name" if HOSTNAMES in context.dropped else named_by)
        if wanted != named_by:
            call = ec2.modify_subnet_attribute(SubnetId=live.id, PrivateDnsHostnameTypeOnLaunch=wanted)
            yield Step(call, [Change(HOSTNAMES, named_by, wanted)], impact=Impact.IN_PLACE)
        if (block := self._ipv6_range(context)) is None:
            return
        if ipv6_block(live.raw) is None:
            call = ec2.associate_subnet_cidr_block(SubnetId=live.id, Ipv6CidrBlock=block)
            yield Step(call, [Change(IPV6, None, block)], impact=Impact.IN_PLACE, slow=True)
        if not live.raw.get("AssignIpv6AddressOnCreation"):
            # EKS refuses managed nodes in a subnet that has an IPv6 range and does not assign from it.
            yield _switch_on(live, "AssignIpv6AddressOnCreation")

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield from leaked_interfaces(context, {"subnet-id": [live.id]})
        yield removal(ec2.delete_subnet(SubnetId=live.id))

    def obstacles(self, live: Observed, context: Context) -> list[str]:
        return interfaces_in_the_way(context, {"subnet-id": [live.id]})

    def _ipv6_range(self, context: Context) -> str | None:
        if self.ipv6_index is None or not (block := ipv6_block(context.live(self.vpc).raw, "associated")):
            return None
        return str(list(IPv6Network(block).subnets(new_prefix=64))[self.ipv6_index])


def _switch_on(subnet: Observed, name: Literal["MapPublicIpOnLaunch", "AssignIpv6AddressOnCreation"]) -> Step:
    request: ec2.ModifySubnetAttributeRequest = {"SubnetId": subnet.id}
    request[name] = {"Value": True}
    return Step(ec2.modify_subnet_attribute(**request), [Change(name, False, True)], impact=Impact.IN_PLACE)
