"""The values of the safeguards as AWS shows them.

They are read only when status has been lost. While status remembers, a setting that someone tightens by hand
is drift.
"""

from collections.abc import Iterator
from typing import Any

from clusterwright.engine.context import Scope
from clusterwright.engine.documents import dig
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster.identity_provider import OPEN_VALUES, describe_provider
from clusterwright.kinds.eks_cluster_config.cluster_info import Naming
from clusterwright.kinds.eks_cluster_config.model import Parameters
from clusterwright.kinds.eks_cluster_config.network.security_groups import SSH, part_of_rule, permissions
from clusterwright.kinds.eks_cluster_config.nodes.firewall import ANYONE
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, groups_of
from clusterwright.kinds.eks_cluster_config.nodes.names import SECURITY_GROUP, cloud_name
from clusterwright.kinds.eks_cluster_config.nodes.replacement import described_groups
from clusterwright.kinds.eks_cluster_config.nodes.scaling_settings import running_template
from clusterwright.kinds.eks_cluster_config.nodes.self_managed import leaves_private_subnets
from clusterwright.kinds.eks_cluster_config.nodes.template import (
    Stamp,
    find_template,
    read_version,
    stamped_version,
)
from clusterwright.kinds.eks_cluster_config.nodes.template_data import disks_in, hides_metadata, main_device
from clusterwright.kinds.eks_cluster_config.parts.autoscaling import find_scaling_group
from clusterwright.kinds.eks_cluster_config.parts.ec2 import SECURITY_GROUPS
from clusterwright.kinds.eks_cluster_config.parts.eks import find_cluster, found_in

GroupValues = Iterator[tuple[str, Any]]  # A path in a group, and its value.


def live_safeguards(spec: Parameters, scope: Scope) -> Json:
    """Those in force, by field, on the identity provider and on the groups that we built."""
    scope = scope.fresh()
    if find_cluster(scope.reader, scope.name) is None:
        return {}
    found = {group.field(path): value for group in groups_of(spec) for path, value in _of_group(group, scope)}
    found |= _of_leaving_groups(spec, scope)
    for provider in spec.identity_providers or ():
        live = (
            dig(found_in(scope, describe_provider(scope.name, provider.name)), "identityProviderConfig.oidc")
            or {}
        )
        found |= {
            f"identityProviders[{provider.name}].{name}": live[name] for name in OPEN_VALUES if live.get(name)
        }
    return found


def _of_leaving_groups(spec: Parameters, scope: Scope) -> Json:
    """The SSH settings of groups that the file no longer lists. One may be put back while its nodes run."""
    listed = {group.key for group in groups_of(spec)}
    found: Json = {}
    for key in SECURITY_GROUPS.marked(scope):
        group_key, _, part = key.rpartition("/")
        if part == SECURITY_GROUP and group_key not in listed:
            group_type, _, name = group_key.partition("/")
            values = _ssh_limits(_ssh_sources(group_key, scope))
            found |= {f"{group_type}[{name}].{path}": value for path, value in values}
    return found


def _of_group(group: Group, scope: Scope) -> GroupValues:
    template = find_template(scope.reader, cloud_name(Naming.of(scope), group.key))
    version = stamped_version(scope.reader, template) if template else None
    if version is None or (stamp := Stamp.of(version)) is None:
        return
    data, sources = version["LaunchTemplateData"], _ssh_sources(group.key, scope)
    yield from _encryption(group, disks_in(data), stamp.root_device)
    if hides_metadata(data):
        yield "disablePodIMDS", True
    if "KeyName" in data and not sources and _launches_with_key(group, scope):
        yield "ssh.allow", False
    yield from _ssh_limits(sources)
    if _runs_privately(group, scope):
        yield "privateNetworking", True


def _ssh_limits(sources: set[str]) -> GroupValues:
    if groups := sorted(source for source in sources if "/" not in source):
        yield "ssh.sourceSecurityGroupIds", groups
    if sources - {*groups, *ANYONE}:
        yield "privateNetworking", True


def _encryption(group: Group, disks: Json, root_device: str) -> GroupValues:
    extra = [volume.volume_name for volume in group.spec.additional_volumes or ()]
    # The same edit may have given the group another family or volumeName.
    main = [name for name in (main_device(group, root_device), root_device) if name in disks.keys() - extra]
    prefixes = {name: f"additionalVolumes[{name}]." for name in extra} | dict.fromkeys(main[:1], "")
    for name, ebs in disks.items():
        if name in prefixes and ebs.get("Encrypted"):
            yield f"{prefixes[name]}volumeEncrypted", True
            if key := ebs.get("KmsKeyId"):
                yield f"{prefixes[name]}volumeKmsKeyID", key


def _ssh_sources(group_key: str, scope: Scope) -> set[str]:
    return {
        rule.peer
        for own in SECURITY_GROUPS.owned(scope, f"{group_key}/{SECURITY_GROUP}")
        for rule, description in permissions(own).items()
        if rule.ports == SSH and part_of_rule(description, scope)
    }


def _launches_with_key(group: Group, scope: Scope) -> bool:
    """A template can get its key before the port opens, but the group takes it on only afterwards."""
    reader = scope.reader
    if group.managed:
        oldest: Json = next(iter(described_groups(group, scope)), {})
        template_id, number = (dig(oldest, f"launchTemplate.{name}") for name in ("id", "version"))
    else:
        running = running_template(find_scaling_group(reader, cloud_name(Naming.of(scope), group.key)) or {})
        template_id, number = running.get("LaunchTemplateId"), running.get("Version")
    return bool(template_id and dig(read_version(reader, template_id, number), "LaunchTemplateData.KeyName"))


def _runs_privately(group: Group, scope: Scope) -> bool:
    """Whether privateNetworking is all that keeps a self-managed group out of the public subnets."""
    name = cloud_name(Naming.of(scope), group.key)
    running = None if group.managed else find_scaling_group(scope.reader, name)
    return leaves_private_subnets(group, running or {}, scope.reader)
