"""The node groups' safeguards as AWS shows them, for when status no longer does.

Only then: while status remembers, a setting that someone tightens by hand is drift.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from clusterwright.engine.cloud import Json
from clusterwright.engine.documents import dig
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.network.choice import network_of
from clusterwright.kinds.eks_cluster_config.network.security_groups import SSH, part_of_rule, permissions
from clusterwright.kinds.eks_cluster_config.nodes.firewall import ANYONE
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, groups_of
from clusterwright.kinds.eks_cluster_config.nodes.names import SECURITY_GROUP, cloud_name
from clusterwright.kinds.eks_cluster_config.nodes.scaling import find_scaling_group
from clusterwright.kinds.eks_cluster_config.nodes.scaling_settings import running_template
from clusterwright.kinds.eks_cluster_config.nodes.template import (
    Stamp,
    find_template,
    read_version,
    stamped_version,
)
from clusterwright.kinds.eks_cluster_config.nodes.template_data import disks_in, hides_metadata, main_device
from clusterwright.kinds.eks_cluster_config.parts.ec2 import SECURITY_GROUPS, SUBNETS
from clusterwright.kinds.eks_cluster_config.parts.eks import found_in
from clusterwright.kinds.eks_cluster_config.parts.services import afresh, eks
from clusterwright.kinds.eks_cluster_config.parts.tags import part_key, tags_in

Settings = Iterator[tuple[str, Any]]  # A path in a group, and its value.


def live_safeguards(draft: Draft) -> Json:
    """Those in force, by field, on the groups that we built."""
    draft = replace(draft, scope=afresh(draft.scope), refusals=[])
    return {
        group.field(path): value
        for group in groups_of(draft.parameters)
        for path, value in _of_group(group, draft)
    }


def _of_group(group: Group, draft: Draft) -> Settings:
    template = find_template(draft.scope.reader, cloud_name(draft, group.key))
    version = stamped_version(draft.scope.reader, template) if template else None
    if version is None or (stamp := Stamp.of(version)) is None:
        return
    data, sources = version["LaunchTemplateData"], _ssh_sources(group, draft)
    yield from _encryption(group, disks_in(data), stamp.root_device)
    if hides_metadata(data):
        yield "disablePodIMDS", True
    if "KeyName" in data and not sources and _launches_with_key(group, draft):
        yield "ssh.allow", False
    if groups := sorted(source for source in sources if "/" not in source):
        yield "ssh.sourceSecurityGroupIds", groups
    if sources - {*groups, *ANYONE} or _runs_privately(group, draft):
        yield "privateNetworking", True


def _encryption(group: Group, disks: Json, root_device: str) -> Settings:
    extra = [volume.volume_name for volume in group.spec.additional_volumes or ()]
    # The same edit may have given the group another family or volumeName.
    main = [name for name in (main_device(group, root_device), root_device) if name in disks.keys() - extra]
    prefixes = {name: f"additionalVolumes[{name}]." for name in extra} | dict.fromkeys(main[:1], "")
    for name, ebs in disks.items():
        if name in prefixes and ebs.get("Encrypted"):
            yield f"{prefixes[name]}volumeEncrypted", True
            if key := ebs.get("KmsKeyId"):
                yield f"{prefixes[name]}volumeKmsKeyID", key


def _ssh_sources(group: Group, draft: Draft) -> set[str]:
    return {
        rule.peer
        for own in SECURITY_GROUPS.owned(draft.scope, f"{group.key}/{SECURITY_GROUP}")
        for rule, description in permissions(own).items()
        if rule.ports == SSH and part_of_rule(description, draft.scope)
    }


def _launches_with_key(group: Group, draft: Draft) -> bool:
    """A template can get its key before the port opens, but the group takes it on only afterwards."""
    reader = draft.scope.reader
    if group.managed:
        reply = found_in(
            draft.scope, eks.describe_nodegroup(clusterName=draft.name, nodegroupName=group.name)
        )
        template_id, number = (dig(reply, f"nodegroup.launchTemplate.{name}") for name in ("id", "version"))
    else:
        running = running_template(find_scaling_group(reader, cloud_name(draft, group.key)) or {})
        template_id, number = running.get("LaunchTemplateId"), running.get("Version")
    return bool(template_id and dig(read_version(reader, template_id, number), "LaunchTemplateData.KeyName"))


def _runs_privately(group: Group, draft: Draft) -> bool:
    """Whether privateNetworking is all that keeps a self-managed group out of the public subnets."""
    if group.managed or group.spec.subnets or group.spec.private_networking is not None:
        return False
    scope = draft.scope
    running_in = dig(find_scaling_group(scope.reader, cloud_name(draft, group.key)), "VPCZoneIdentifier")
    if not running_in:
        return False
    private = {subnet.resource.key for subnet in network_of(draft).subnets if not subnet.public}
    return all(
        (part_key(tags_in(SUBNETS.by_id(scope.reader, subnet) or {}), scope) or f"given/{subnet}") in private
        for subnet in map(str.strip, running_in.split(","))
    )
