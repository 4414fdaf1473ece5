"""Security groups, and sets of rules on them. Rules are parts of their own, since groups name each other."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from clusterwright.clouds.aws.calls import ec2
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import Absent, CloudError, Fault, Waiting
from clusterwright.engine.observed import UNKNOWN, Observed
from clusterwright.engine.resource import Address, Resource, Search
from clusterwright.engine.steps import Change, Impact, Step, new_before_old, removal
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.model import Chosen
from clusterwright.kinds.eks_cluster_config.network.leftovers import interfaces_in_the_way, leaked_interfaces
from clusterwright.kinds.eks_cluster_config.parts.ec2 import SECURITY_GROUPS, Ec2Part

ALL = "-1"
HTTPS, SSH = (443, 443), (22, 22)
MOST_RULES = 60  # EC2's default quota for a group.
# Rules carry no tags in a group's description, so their own description is their marker.
RULE_MARKER = re.compile(r"clusterwright (\w+) (.+)")


class Permission(NamedTuple):
    """One rule, as EC2 tells rules apart."""

    protocol: str
    ports: tuple[int, int] | None
    peer: str  # A group's id or an address range.

    def request(self, description: str | None = None) -> ec2.IpPermission:
        first, last = self.ports or (None, None)
        traffic: ec2.IpPermission = {"IpProtocol": self.protocol, "FromPort": first, "ToPort": last}
        if "/" not in self.peer:
            return traffic | {"UserIdGroupPairs": [{"GroupId": self.peer, "Description": description}]}
        if ":" in self.peer:
            return traffic | {"Ipv6Ranges": [{"CidrIpv6": self.peer, "Description": description}]}
        return traffic | {"IpRanges": [{"CidrIp": self.peer, "Description": description}]}

    def __str__(self) -> str:
        traffic = f"{self.protocol} {self.ports[0]}-{self.ports[1]}" if self.ports else "all traffic"
        return f"{traffic} with {self.peer}"


def permissions(group: Json, *, egress: bool = False) -> dict[Permission, str]:
    """A group's rules, each with its description."""
    found = {}
    for rule in group.get("IpPermissionsEgress" if egress else "IpPermissions", ()):
        ports = (
            (rule["FromPort"], rule["ToPort"]) if rule["IpProtocol"] != ALL and "FromPort" in rule else None
        )
        for peer in (
            *rule.get("UserIdGroupPairs", ()),
            *rule.get("IpRanges", ()),
            *rule.get("Ipv6Ranges", ()),
        ):
            name = peer.get("GroupId") or peer.get("CidrIp") or peer["CidrIpv6"]
            found[Permission(rule["IpProtocol"], ports, name)] = peer.get("Description", "")
    return found


def part_of_rule(description: str, scope: Scope) -> str | None:
    """The key of the part that a rule belongs to, if it is this object's."""
    marked = RULE_MARKER.fullmatch(description)
    return marked[2] if marked and marked[1] in {marker.owner for marker in scope.claim.markers} else None


def revoke(group_id: str, rules: Iterable[Permission], *, egress: bool = False) -> Call:
    operation = ec2.revoke_security_group_egress if egress else ec2.revoke_security_group_ingress
    return operation(GroupId=group_id, IpPermissions=[rule.request() for rule in rules])


def group_blockers(context: Context, group: Json) -> list[str]:
    group_id = group["GroupId"]
    referring = [
        f"a rule of {other['GroupId']} ({other['GroupName']})"
        for other in SECURITY_GROUPS.in_vpc(context.reader, group["VpcId"])
        if other["GroupId"] != group_id
        and any(rule.peer == group_id for rule in permissions(other) | permissions(other, egress=True))
    ]
    return referring + interfaces_in_the_way(context, {"group-id": [group_id]})


@dataclass(frozen=True, eq=False, kw_only=True)
class SecurityGroup(Ec2Part):
    vpc: Resource
    name: str = ""
    description: str = ""

    type = SECURITY_GROUPS

    def create(self, context: Context) -> Call:
        return ec2.create_security_group(
            VpcId=context.live(self.vpc).id,
            GroupName=re.sub("(?i)^sg-", "sg_", self.name),  # EC2 keeps that prefix for ids.
            Description=self.description,
            TagSpecifications=self.tag_specs(context),
        )

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield from leaked_interfaces(context, {"group-id": [live.id]})
        yield removal(ec2.delete_security_group(GroupId=live.id))

    def obstacles(self, live: Observed, context: Context) -> list[str]:
        return group_blockers(context, live.raw)


@dataclass(frozen=True, eq=False, kw_only=True)
class ClusterGroup(Resource):
    """The security group that EKS makes for a cluster."""

    cluster: Resource

    def observe(self, context: Context) -> Observed | None:
        group_id = dig(context.live(self.cluster).raw, "resourcesVpcConfig.clusterSecurityGroupId")
        group = SECURITY_GROUPS.by_id(context.reader, group_id) if group_id else None
        return Observed(id=group_id, raw=group, managed_by="EKS") if group else None

    def create(self, context: Context) -> Call:
        raise Waiting("EKS to make the cluster's security group")


@dataclass(frozen=True)
class Rule:
    field: str
    source: Resource | str  # A group or a VPC, or its id or range.
    protocol: str = ALL
    ports: tuple[int, int] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(Resource):
    """Some of a group's inbound rules. Those that others made, such as load balancer controllers, stay."""

    group: Resource | None = None
    rules: Sequence[Rule] = ()
    group_id: str = ""  # Stands in for `group` once the rules have left the file.

    address_fields = ("group_id",)

    @classmethod
    def find_marked(cls, scope: Scope, search: Search) -> Mapping[str, Address]:
        vpc_id = scope.chosen(Chosen).vpc
        return {
            key: {"group_id": group["GroupId"]}
            for group in (SECURITY_GROUPS.in_vpc(scope.reader, vpc_id) if vpc_id else ())
            for description in permissions(group).values()
            if (key := part_of_rule(description, scope))
        }

    @property
    def grants_access(self) -> bool:
        """Rules among the cluster's own groups let nobody new in."""
        return any(isinstance(rule.source, str) for rule in self.rules)

    def dependencies(self) -> Iterator[Resource]:
        yield from super().dependencies()
        yield from (rule.source for rule in self.rules if isinstance(rule.source, Resource))

    def observe(self, context: Context) -> Observed | None:
        if (group := self._group(context)) is None:
            return None
        live = Observed(id=group["GroupId"], raw=group)
        try:
            satisfied = bool(self.rules) and not self._missing(live, context)
        except Absent:
            satisfied = False
        return live if satisfied or self._ours(live, context) else None

    def create(self, context: Context) -> Call:
        group = self._group(context) or {"GroupId": self._group_id(context)}
        live = Observed(id=group["GroupId"], raw=group)
        return self._authorize(live, self._missing(live, context), context)

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        additions, removals = [], []
        if missing := self._missing(live, context):
            changes = [Change(field, None, str(rule)) for rule, field in missing.items()]
            call = self._authorize(live, missing, context)
            additions.append(Step(call, changes, impact=Impact.IN_PLACE, widens_access=self.grants_access))
        wanted = self._wanted(context)
        if extra := [rule for rule in self._ours(live, context) if rule not in wanted]:
            changes = [Change(self.key, str(rule)) for rule in extra]
            removals.append(Step(revoke(live.id, extra), changes, impact=Impact.DISRUPTIVE))
        present = len(permissions(live.raw))
        if present - len(extra) + len(missing) <= MOST_RULES < present + len(missing):
            yield from (*removals, *additions)  # There is room for the new rules only without the old.
        else:
            yield from new_before_old(additions, removals)

    def explain(self, error: CloudError, context: Context) -> CloudError:
        named = [rule.source for rule in self.rules if isinstance(rule.source, str)]
        if error.fault is Fault.NOT_FOUND and any(source in error.message for source in named):
            return replace(error, fault=Fault.REJECTED)  # The file names a group that does not exist.
        return error

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        if ours := self._ours(live, context):
            yield removal(revoke(live.id, ours))

    def _group(self, context: Context) -> Json | None:
        # Read again, since this part's writes change it.
        group_id = self._group_id(context)
        return SECURITY_GROUPS.by_id(context.reader, group_id) if group_id != UNKNOWN else None

    def _group_id(self, context: Context) -> str:
        return context.live(self.group).id if self.group else self.group_id or context.last_id

    def _wanted(self, context: Context) -> dict[Permission, str]:
        def peer(source: Resource | str) -> str:
            if isinstance(source, str):
                return source
            live = context.live(source)
            return str(live.raw.get("CidrBlock", live.id))

        return {Permission(rule.protocol, rule.ports, peer(rule.source)): rule.field for rule in self.rules}

    def _missing(self, live: Observed, context: Context) -> dict[Permission, str]:
        present = permissions(live.raw)
        return {rule: field for rule, field in self._wanted(context).items() if rule not in present}

    def _ours(self, live: Observed, context: Context) -> list[Permission]:
        present = permissions(live.raw)
        return [
            rule for rule, description in present.items() if part_of_rule(description, context) == self.key
        ]

    def _authorize(self, live: Observed, rules: Iterable[Permission], context: Context) -> Call:
        description = f"clusterwright {context.claim.marker.owner} {self.key}"
        requests = [rule.request(description) for rule in rules]
        return ec2.authorize_security_group_ingress(GroupId=live.id, IpPermissions=requests)
