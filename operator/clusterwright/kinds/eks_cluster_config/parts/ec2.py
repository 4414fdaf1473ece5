"""EC2 resources. Most have no name, so they are found by their marker in a shared listing."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Literal

from clusterwright.clouds.aws.calls import ec2
from clusterwright.engine.cloud import Call, Listing
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.observed import Observed
from clusterwright.engine.ownership import OWNER_TAG, marker_keys
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Address, Resource, Search, Supplied
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.parts.tags import tag_list, tags_in


@dataclass(frozen=True)
class Ec2Type:
    call: Call  # It lists them all.
    items: str
    id_field: str
    resource_type: str
    filter_parameter: Literal["Filters", "Filter"] = "Filters"

    @cached_property
    def listing(self) -> Listing:
        return Listing(self.call, self.items, self._keys)

    def where(self, reader: Reader, filters: Mapping[str, Sequence[str]]) -> list[Json]:
        """A narrow read. Unlike a list of ids, a filter that matches nothing is no error."""
        named: list[ec2.Filter] = [{"Name": name, "Values": list(values)} for name, values in filters.items()]
        return reader.items(replace(self.call, params={self.filter_parameter: named}), self.items)

    def by_id(self, reader: Reader, resource_id: str) -> Json | None:
        name = re.sub(
            r"\B(?=[A-Z])", "-", self.id_field
        ).lower()  # The filter for RouteTableId is route-table-id.
        return next(iter(self._lookup(reader, resource_id, {name: [resource_id]})), None)

    def in_vpc(self, reader: Reader, vpc_id: str) -> list[Json]:
        return self._lookup(reader, f"in {vpc_id}", {"vpc-id": [vpc_id]})

    def owned(self, scope: Scope, key: str = "") -> list[Json]:
        """This object's resources, or those that are marked as one part."""
        markers = scope.claim.markers
        narrow = {f"tag:{OWNER_TAG}": sorted({marker.owner for marker in markers})}
        indexes = [f"{marker}/{key}" if key else str(marker) for marker in markers]
        return [item for index in indexes for item in self._lookup(scope.reader, index, narrow)]

    def marked(self, scope: Scope) -> dict[str, Json]:
        return {key: item for item in self.owned(scope) if (key := scope.part_key(tags_in(item)))}

    def _lookup(self, reader: Reader, index: str, narrow: Mapping[str, Sequence[str]]) -> list[Json]:
        found = reader.lookup(self.listing, index, lambda: self.where(reader, narrow))
        # NAT gateways and endpoints stay listed for a while after they are gone.
        return [item for item in found if str(item.get("State")).lower() != "deleted"]

    def _keys(self, item: Json) -> list[str]:
        return [item.get(self.id_field, ""), f"in {item.get('VpcId')}", *marker_keys(tags_in(item))]


VPCS = Ec2Type(ec2.describe_vpcs(MaxResults=1000), "Vpcs", "VpcId", "vpc")
SUBNETS = Ec2Type(ec2.describe_subnets(MaxResults=1000), "Subnets", "SubnetId", "subnet")
SECURITY_GROUPS = Ec2Type(
    ec2.describe_security_groups(MaxResults=1000), "SecurityGroups", "GroupId", "security-group"
)
INTERNET_GATEWAYS = Ec2Type(
    ec2.describe_internet_gateways(MaxResults=1000),
    "InternetGateways",
    "InternetGatewayId",
    "internet-gateway",
)
ADDRESSES = Ec2Type(ec2.describe_addresses(), "Addresses", "AllocationId", "elastic-ip")
NAT_GATEWAYS = Ec2Type(
    ec2.describe_nat_gateways(MaxResults=1000), "NatGateways", "NatGatewayId", "natgateway", "Filter"
)
ROUTE_TABLES = Ec2Type(
    ec2.describe_route_tables(MaxResults=100), "RouteTables", "RouteTableId", "route-table"
)
ENDPOINTS = Ec2Type(
    ec2.describe_vpc_endpoints(MaxResults=1000), "VpcEndpoints", "VpcEndpointId", "vpc-endpoint"
)
INTERFACES = Ec2Type(
    ec2.describe_network_interfaces(), "NetworkInterfaces", "NetworkInterfaceId", "network-interface"
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Ec2Part(Resource):
    type: ClassVar[Ec2Type]

    @classmethod
    def find_marked(cls, scope: Scope, search: Search) -> Mapping[str, Address]:
        return {key: {} for key in cls.type.marked(scope)}

    def observe(self, context: Context) -> Observed | None:
        known, id_field = context.last_id, self.type.id_field
        found = self.type.owned(context, self.key)
        if not found and known and (item := self.type.by_id(context.reader, known)):
            found = [item]  # Searches by tag lag, and someone may have removed the marker.
        item = min(found, key=lambda item: (item[id_field] != known, item[id_field]), default=None)
        # It was found by its marker or by the id that EC2 gave us, and never by a name.
        return replace(self.seen(item), adoptable=True) if item else None

    def seen(self, item: Json) -> Observed:
        return Observed(
            id=item[self.type.id_field], raw=item, tags=tags_in(item), state=item.get("State", "")
        )

    def tag_specs(self, context: Context) -> list[ec2.TagSpecification]:
        return [{"ResourceType": self.type.resource_type, "Tags": tag_list(context.tags)}]

    def created_id(self, reply: Json) -> str | None:
        holders = [reply, *(value for value in reply.values() if isinstance(value, dict))]
        return next((holder[self.type.id_field] for holder in holders if self.type.id_field in holder), None)

    def retag(self, live: Observed, put: Mapping[str, str], remove: Sequence[str], context: Context) -> Call:
        if put:
            return ec2.create_tags(Resources=[live.id], Tags=tag_list(put))
        return ec2.delete_tags(Resources=[live.id], Tags=[{"Key": key} for key in remove])


@dataclass(frozen=True, eq=False, kw_only=True)
class Given(Supplied):
    type: Ec2Type

    def read(self, context: Context) -> Json | None:
        return self.type.by_id(context.reader, self.id)


def given(kind: Ec2Type, resource_id: str, field: str) -> Given:
    return Given(key=f"given/{resource_id}", type=kind, id=resource_id, field=field)
