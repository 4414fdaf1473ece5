"""Security groups, their rules, and whether those rules let a packet through."""

import re
from collections.abc import Iterator
from functools import lru_cache
from ipaddress import ip_address, ip_network
from typing import Any

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.listing import Kind
from clusterwright_sandbox.aws.compute.region import EC2, Region
from clusterwright_sandbox.aws.compute.vpcs import VPCS, ipv6_blocks
from clusterwright_sandbox.core import Json

TEXT = re.compile(r"[a-zA-Z0-9. _\-:/()#,@\[\]+=&;{}!$*]{0,255}")
PROTOCOLS = {"6": "tcp", "17": "udp", "1": "icmp", "all": "-1"}
# A permission's list of peers, the key in each entry, and the same value's key in a rule.
PEERS = (
    ("IpRanges", "CidrIp", "CidrIpv4"),
    ("Ipv6Ranges", "CidrIpv6", "CidrIpv6"),
    ("PrefixListIds", "PrefixListId", "PrefixListId"),
)


def referenced_group(rule: Json) -> str | None:
    return rule.get("ReferencedGroupInfo", {}).get("GroupId")  # type: ignore[no-any-return]


def _permissions(region: Region, group_id: str, is_egress: bool) -> list[Json]:
    """EC2 folds the rules that share a protocol and ports into one permission."""
    folded: dict[tuple[Any, ...], Json] = {}
    for rule in reversed(region.rules[group_id].values()):
        if rule["IsEgress"] != is_egress:
            continue
        ports = {key: rule[key] for key in ("FromPort", "ToPort") if rule["IpProtocol"] != "-1"}
        empty: Json = {"IpRanges": [], "Ipv6Ranges": [], "PrefixListIds": [], "UserIdGroupPairs": []}
        permission = folded.setdefault(
            (rule["IpProtocol"], *ports.values()), {"IpProtocol": rule["IpProtocol"], **ports, **empty}
        )
        description = {"Description": rule.get("Description")}
        if referenced_group(rule):
            permission["UserIdGroupPairs"].append(rule["ReferencedGroupInfo"] | description)
        for peers, key, rule_key in PEERS:
            if rule_key in rule:
                permission[peers].append({key: rule[rule_key]} | description)
    return list(folded.values())


def _group_view(region: Region, group: Any) -> Json:
    return {
        "GroupId": group.id,
        "GroupName": group.name,
        "Description": group.description,
        "VpcId": group.vpc_id,
        "OwnerId": region.account,
        "SecurityGroupArn": region.arn("ec2", f"security-group/{group.id}"),
        "IpPermissions": _permissions(region, group.id, is_egress=False),
        "IpPermissionsEgress": _permissions(region, group.id, is_egress=True),
    }


GROUPS = Kind(
    "sg",
    "security-group",
    "SecurityGroups",
    "GroupId",
    "InvalidGroup.NotFound",
    lambda region: region.security_groups,
    _group_view,
    {
        f"{name}.{peer}": f"{key}.{path}"
        for name, key in (("ip-permission", "IpPermissions"), ("egress.ip-permission", "IpPermissionsEgress"))
        for peer, path in (
            ("group-id", "UserIdGroupPairs.GroupId"),
            ("cidr", "IpRanges.CidrIp"),
            ("protocol", "IpProtocol"),
        )
    },
    names=("GroupNames", "GroupName", "InvalidGroup.NotFound"),
)
RULES = Kind(
    "sgr",
    "security-group-rule",
    "SecurityGroupRules",
    "SecurityGroupRuleId",
    "InvalidSecurityGroupRuleId.NotFound",
    lambda region: {key: rule for rules in region.rules.values() for key, rule in rules.items()},
)


def _check_text(text: str, what: str) -> None:
    if not TEXT.fullmatch(text):
        message = (
            f"Invalid {what}. Valid values are strings less than 256 characters from the following set:  "
            f"a-zA-Z0-9. _-:/()#,@[]+=&;{{}}!$*"
        )
        raise AwsError("InvalidParameterValue", message)


@EC2.answer
def create_security_group(region: Region, request: Json) -> Json:
    tags = GROUPS.requested_tags(request)
    vpc = VPCS.get(region, request.get("VpcId", region.ec2.default_vpc.id))
    _check_text(request["GroupName"], "security group name")
    _check_text(request["Description"], "security group description")
    if request["GroupName"].startswith("sg-"):
        raise AwsError("InvalidParameterValue", "Group names may not be in the format sg-*.")
    group = region.ec2.create_security_group(request["GroupName"], request["Description"], vpc.id)
    region.add_rule(group.id, {"IsEgress": True, "CidrIpv4": "0.0.0.0/0"})
    if ipv6_blocks(vpc):
        region.add_rule(group.id, {"IsEgress": True, "CidrIpv6": "::/0"})
    shown = GROUPS.created(region, group.id, tags)
    return {key: shown[key] for key in ("GroupId", "SecurityGroupArn", "Tags")}


def is_in_use(region: Region, group_id: str) -> bool:
    others = (rules for owner, rules in region.rules.items() if owner != group_id)
    return any(group_id in groups_of(one) for one in region.interfaces.values()) or any(
        referenced_group(rule) == group_id for rules in others for rule in rules.values()
    )


@EC2.answer
def delete_security_group(region: Region, request: Json) -> Json:
    group = GROUPS.get(region, request.get("GroupId", ""))
    if group.is_default:
        raise AwsError(
            "CannotDelete", f'the specified group: "{group.id}" name: "default" cannot be deleted by a user'
        )
    if is_in_use(region, group.id):
        raise AwsError("DependencyViolation", f"resource {group.id} has a dependent object")
    region.ec2.delete_security_group(group_id=group.id)
    region.forget(group.id, *region.rules.pop(group.id))
    return {"Return": True, "GroupId": group.id}


def _requested_rules(region: Region, request: Json, is_egress: bool) -> Iterator[Json]:
    flat: list[Json] = (
        [request | {"IpRanges": [{"CidrIp": request["CidrIp"]}]}] if "CidrIp" in request else []
    )
    for permission in request.get("IpPermissions", flat):
        protocol = permission.get("IpProtocol", "").lower()
        common = {
            "IsEgress": is_egress,
            "IpProtocol": PROTOCOLS.get(protocol, protocol),
            "FromPort": -1,
            "ToPort": -1,
        }
        if common["IpProtocol"] != "-1":
            if "FromPort" not in permission or "ToPort" not in permission:
                raise AwsError(
                    "InvalidParameterValue",
                    "Invalid value for portRange. Must specify both from and to ports with TCP/UDP.",
                )
            common |= {"FromPort": permission["FromPort"], "ToPort": permission["ToPort"]}
        for pair in permission.get("UserIdGroupPairs", []):
            peer = {"GroupId": pair.get("GroupId", ""), "UserId": region.account}
            yield common | {"ReferencedGroupInfo": peer, "Description": pair.get("Description")}
        for peers, key, rule_key in PEERS:
            for entry in permission.get(peers, []):
                value = (
                    entry[key]
                    if key == "PrefixListId"
                    else _canonical(entry[key], 4 if key == "CidrIp" else 6)
                )
                yield common | {rule_key: value, "Description": entry.get("Description")}


def _canonical(block: str, version: int) -> str:
    if "/" not in block or ip_network(block, strict=False).version != version:
        raise AwsError("InvalidParameterValue", f"CIDR block {block} is malformed")
    return str(ip_network(block, strict=False))


def _identity(rule: Json) -> tuple[Any, ...]:
    keys = ("IsEgress", "IpProtocol", "FromPort", "ToPort", "CidrIpv4", "CidrIpv6", "PrefixListId")
    return (*map(rule.get, keys), referenced_group(rule))


def authorize(region: Region, request: Json, is_egress: bool) -> Json:
    tags = RULES.requested_tags(request)
    group = GROUPS.get(region, request.get("GroupId", ""))
    existing = [rule for rule in region.rules[group.id].values() if rule["IsEgress"] == is_egress]
    wanted = list(_requested_rules(region, request, is_egress))
    if len(set(map(_identity, wanted))) < len(wanted):
        raise AwsError("InvalidParameterValue", "The same permission must not appear multiple times")
    for rule in wanted:
        _check_text(rule["Description"] or "", "rule description")
        if (peer := referenced_group(rule)) is not None and GROUPS.get(region, peer).vpc_id != group.vpc_id:
            raise AwsError(
                "InvalidGroup.NotFound", "You have specified two resources that belong to different networks."
            )
        if _identity(rule) in map(_identity, existing):
            raise AwsError("InvalidPermission.Duplicate", "the specified rule already exists")
    region.check_quota(
        "rules_per_group", len(existing) + len(wanted) - 1, "RulesPerSecurityGroupLimitExceeded"
    )
    added = [region.add_rule(group.id, rule) for rule in wanted]
    for rule in added:
        region.tags[rule["SecurityGroupRuleId"]] = dict(tags)
        region.record_creation(rule["SecurityGroupRuleId"])
    return {
        "Return": True,
        "SecurityGroupRules": [RULES.show(region, rule["SecurityGroupRuleId"], rule) for rule in added],
    }


def revoke(region: Region, request: Json, is_egress: bool) -> Json:
    rules = region.rules[GROUPS.get(region, request.get("GroupId", "")).id]
    by_identity = {_identity(rule): key for key, rule in rules.items()}
    doomed = request.get("SecurityGroupRuleIds", [])
    for key in doomed:
        if key not in rules or rules[key]["IsEgress"] != is_egress:
            raise RULES.missing(key)
    for rule in _requested_rules(region, request, is_egress):
        if _identity(rule) not in by_identity:
            raise AwsError(
                "InvalidPermission.NotFound", "The specified rule does not exist in this security group."
            )
        doomed.append(by_identity[_identity(rule)])
    for key in doomed:
        rules.pop(key, None)
    region.forget(*doomed)
    return {"Return": True}


EC2.answers |= {
    "AuthorizeSecurityGroupIngress": lambda region, request: authorize(region, request, is_egress=False),
    "AuthorizeSecurityGroupEgress": lambda region, request: authorize(region, request, is_egress=True),
    "RevokeSecurityGroupIngress": lambda region, request: revoke(region, request, is_egress=False),
    "RevokeSecurityGroupEgress": lambda region, request: revoke(region, request, is_egress=True),
}


def groups_of(interface: Json) -> list[str]:
    return [group["GroupId"] for group in interface["Groups"]]


@lru_cache(maxsize=4096)
def covers(block: str, address: str) -> bool:
    return ip_address(address) in ip_network(block, strict=False)


def allows(
    region: Region, interface: Json, peer: Json, port: int, *, is_egress: bool, protocol: str = "tcp"
) -> bool:
    """Whether one of the interface's groups lets this traffic go to, or come from, the peer."""
    return any(
        rule["IsEgress"] == is_egress
        and (
            rule["IpProtocol"] == "-1"
            or (rule["IpProtocol"] == protocol and rule["FromPort"] <= port <= rule["ToPort"])
        )
        and (
            referenced_group(rule) in groups_of(peer)
            or ("CidrIpv4" in rule and covers(rule["CidrIpv4"], peer["PrivateIpAddress"]))
        )
        for group_id in groups_of(interface)
        for rule in region.rules[group_id].values()
    )


def reaches(region: Region, source: Json, target: Json, port: int, protocol: str = "tcp") -> bool:
    leaves = allows(region, source, target, port, is_egress=True, protocol=protocol)
    return leaves and allows(region, target, source, port, is_egress=False, protocol=protocol)
