"""A new cluster's subnets and security groups, checked against EC2.

Ids that EC2 does not know pass as placeholders, each subnet public and in a zone of its own, unless the
switch `msk.requires_known_network` is on.
"""

import re
from dataclasses import dataclass, field

from clusterwright_sandbox.aws import default_vpc
from clusterwright_sandbox.aws.front import aws_of
from clusterwright_sandbox.aws.moto_store import MotoStore
from clusterwright_sandbox.aws.msk.store import Msk, bad_request
from clusterwright_sandbox.core import Call, Json


@dataclass
class KnownNetwork:
    zones: dict[str, str] = field(default_factory=dict)  # By subnet.
    vpcs: dict[str, str] = field(default_factory=dict)  # By subnet or group.
    private: list[str] = field(default_factory=list)
    default_group: str = default_vpc.SECURITY_GROUP_ID


@dataclass(frozen=True)
class Placement:
    zones: list[str]
    groups: list[str]
    private_subnets: list[str]


async def place(msk: Msk, call: Call, subnets: list[str], groups: list[str]) -> Placement:
    _check_form(call.region, subnets, groups)
    moto, strict, known = aws_of(msk.world).moto, msk.switch("requires_known_network"), KnownNetwork()
    # An untouched region holds only the default VPC, which passes every check: spare moto's start-up.
    if strict or ("ec2", call.account, call.region) in moto.used:
        known = await _look_up(moto, call, subnets, groups)
    if strict and (unknown := [each for each in (*subnets, *groups) if each not in known.vpcs]):
        parameter = "clientSubnets" if unknown[0] in subnets else "securityGroups"
        raise bad_request(f"The ID '{unknown[0]}' does not exist.", parameter)
    if len(set(known.vpcs.values())) > 1:
        raise bad_request("The subnets and security groups must all belong to one VPC.", "clientSubnets")
    if len(set(known.zones.values())) < len(known.zones):
        raise bad_request("Each subnet must be in a different Availability Zone.", "clientSubnets")
    if "use1-az3" in known.zones.values():
        raise bad_request("Amazon MSK does not support the Availability Zone use1-az3.", "clientSubnets")
    spare = (zone for zone in _zone_ids(call.region) if zone not in known.zones.values())
    zones = [known.zones.get(subnet) or next(spare) for subnet in subnets]
    return Placement(zones, groups or [known.default_group], known.private)


def _check_form(region: str, subnets: list[str], groups: list[str]) -> None:
    counts = (2,) if region == "us-west-1" else (2, 3)
    if len(subnets) not in counts or len(set(subnets)) < len(subnets):
        allowed = " or ".join(map(str, counts))
        raise bad_request(f"Specify {allowed} client subnets, each in a different zone.", "clientSubnets")
    for ids, prefix, parameter in ((subnets, "subnet", "clientSubnets"), (groups, "sg", "securityGroups")):
        for each in ids:
            if not re.fullmatch(rf"{prefix}-[\w-]+", each):
                raise bad_request(f"The ID '{each}' is malformed.", parameter)


def _zone_ids(region: str) -> list[str]:
    area, *words = region.split("-")
    initials = "".join(
        re.sub(r"(north|south|east|west|central|gov)", lambda m: m[0][0], word) for word in words
    )
    return [f"{area}{initials}-az{number}" for number in (1, 2, 4)]


async def _look_up(moto: MotoStore, call: Call, subnets: list[str], groups: list[str]) -> KnownNetwork:
    async def describe(kind: str, name: str, values: list[str]) -> list[Json]:
        filters = [{"Name": name, "Values": values}]
        reply = await moto.invoke("ec2", call.account, call.region, f"Describe{kind}", Filters=filters)
        return list(reply.get(kind, ()))

    known = KnownNetwork()
    for subnet in await describe("Subnets", "subnet-id", subnets):
        subnet_id, vpc = subnet["SubnetId"], subnet["VpcId"]
        known.zones[subnet_id], known.vpcs[subnet_id] = subnet["AvailabilityZoneId"], vpc
        if vpc != default_vpc.VPC_ID and not _is_public(
            subnet_id, await describe("RouteTables", "vpc-id", [vpc])
        ):
            known.private.append(subnet_id)
    wanted = ("group-id", groups) if groups else ("group-name", ["default"])
    for group in await describe("SecurityGroups", *wanted):
        if groups:
            known.vpcs[group["GroupId"]] = group["VpcId"]
        elif group["VpcId"] in known.vpcs.values():
            known.default_group = group["GroupId"]
    return known


def _is_public(subnet: str, tables: list[Json]) -> bool:
    links = [(link, table) for table in tables for link in table["Associations"]]
    own = [table for link, table in links if link.get("SubnetId") == subnet]
    return any(
        route.get("GatewayId", "").startswith("igw-")
        for table in own or [table for link, table in links if link.get("Main")]
        for route in table["Routes"]
    )
