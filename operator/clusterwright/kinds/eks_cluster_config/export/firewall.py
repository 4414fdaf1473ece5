"""A group's security groups and SSH access, as its fields."""

from collections.abc import Collection, Mapping, Sequence

from clusterwright.clouds.aws.calls import ec2
from clusterwright.engine.documents import dig
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.export.network import security_group_fields, subnets_in_use
from clusterwright.kinds.eks_cluster_config.export.source import LiveGroup, Source
from clusterwright.kinds.eks_cluster_config.network import cluster_groups
from clusterwright.kinds.eks_cluster_config.network.security_groups import SSH, permissions
from clusterwright.kinds.eks_cluster_config.nodes.firewall import ANYONE, KUBELET_AND_PODS
from clusterwright.kinds.eks_cluster_config.nodes.names import SECURITY_GROUP
from clusterwright.kinds.eks_cluster_config.parts.ec2 import SECURITY_GROUPS, VPCS
from clusterwright.kinds.eks_cluster_config.parts.tags import stack_of, tags_in


def firewall_fields(source: Source, group: LiveGroup) -> Json:
    data, config = group.data, source.cluster["resourcesVpcConfig"]
    ids = {*data.get("SecurityGroupIds", ())}
    ids.update(
        name for interface in data.get("NetworkInterfaces", ()) for name in interface.get("Groups", ())
    )
    found = [
        each for each in SECURITY_GROUPS.in_vpc(source.reader, config["vpcId"]) if each["GroupId"] in ids
    ]
    own = [each for each in found if _is_own(source, group, tags_in(each))]
    rules = [rule for each in own for rule in permissions(each)]
    shared = set() if group.managed else ids & _shared(source, found)
    local = any(rule.ports == KUBELET_AND_PODS for rule in rules)
    implied = {*shared, *(each["GroupId"] for each in own)}
    if group.managed or (shared and not local):
        implied.add(config["clusterSecurityGroupId"])
    return {
        "securityGroups.attachIDs": sorted(ids - implied) or None,
        "securityGroups.withLocal": None if local or group.managed else False,
        "securityGroups.withShared": None if shared or group.managed else False,
        **_key(source, data.get("KeyName")),
        **_ssh(source, group, {rule.peer for rule in rules if rule.ports == SSH}),
    }


def remote_access_fields(node_group: Json) -> Json:
    """Of a managed group without a launch template."""
    return {
        "ssh.publicKeyName": dig(node_group, "remoteAccess.ec2SshKey"),
        "ssh.sourceSecurityGroupIds": dig(node_group, "remoteAccess.sourceSecurityGroups") or None,
    }


def _is_own(source: Source, group: LiveGroup, tags: Mapping[str, str]) -> bool:
    in_its_stack = bool(group.stack) and stack_of(tags) == group.stack
    return in_its_stack or source.part(tags) == f"{group.key}/{SECURITY_GROUP}"


def _shared(source: Source, found: Sequence[Json]) -> set[str]:
    return {security_group_fields(source)[cluster_groups.SHARED]} | {
        each["GroupId"]
        for each in found
        if cluster_groups.EKSCTL_SHARED_GROUP in (tags := tags_in(each)).items()
        or source.part(tags) == "securityGroups/shared"
    }


def _key(source: Source, name: str | None) -> Json:
    if not name:
        return {}
    call = ec2.describe_key_pairs(Filters=[{"Name": "key-name", "Values": [name]}], IncludePublicKey=True)
    # A key pair of ours that the file only named would be pruned.
    ours = [pair for pair in source.reader.items(call, "KeyPairs") if source.part(tags_in(pair))]
    return {"ssh.publicKey": ours[0]["PublicKey"].strip()} if ours else {"ssh.publicKeyName": name}


def _ssh(source: Source, group: LiveGroup, peers: Collection[str]) -> Json:
    """The port is never written out as more open than it is."""
    groups, ranges = (sorted(peer for peer in peers if ("/" in peer) == wanted) for wanted in (False, True))
    by_default = not groups and ranges and _is_the_default(source, group, ranges)
    if ranges and not by_default:
        source.omit(group.field("ssh"), f"no field opens the port to {', '.join(ranges)}")
    allowed = bool(groups or by_default)
    return {
        "ssh.allow": allowed if allowed or "KeyName" in group.data else None,
        "ssh.sourceSecurityGroupIds": groups or None,
    }


def _is_the_default(source: Source, group: LiveGroup, ranges: Collection[str]) -> bool:
    if any(each.public for each in subnets_in_use(source, group.subnets) if each.id in group.subnets):
        return ANYONE[0] in ranges
    vpc = VPCS.by_id(source.reader, source.cluster["resourcesVpcConfig"]["vpcId"])
    return ranges == [dig(vpc, "CidrBlock")]
