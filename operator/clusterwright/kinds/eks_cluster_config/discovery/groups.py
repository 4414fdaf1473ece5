"""Whether a listed group was there before us, what its instance profile holds, and what EKS has of it."""

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.context import Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import Refused
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster_info import Naming
from clusterwright.kinds.eks_cluster_config.facts import FoundGroup, GroupFacts
from clusterwright.kinds.eks_cluster_config.iam.role import role_name
from clusterwright.kinds.eks_cluster_config.nodes.fixed_settings import launch_changes
from clusterwright.kinds.eks_cluster_config.nodes.group import Group
from clusterwright.kinds.eks_cluster_config.nodes.identity import read_profile
from clusterwright.kinds.eks_cluster_config.nodes.names import TEMPLATE, cloud_name
from clusterwright.kinds.eks_cluster_config.nodes.replacement import described_groups, eks_names, key_of
from clusterwright.kinds.eks_cluster_config.nodes.sizes import APPLIED_SIZE_TAG
from clusterwright.kinds.eks_cluster_config.nodes.template import find_template
from clusterwright.kinds.eks_cluster_config.parts.autoscaling import self_managed_groups
from clusterwright.kinds.eks_cluster_config.parts.eks import managed_names


def group_facts(group: Group, scope: Scope, *, adopted: bool, has_cluster: bool) -> GroupFacts:
    is_ours = not adopted or scope.known_id(f"{group.key}/{TEMPLATE}")
    if not is_ours and (name := _inherited_name(group, scope)):
        return GroupFacts(inherited=name)
    arn = group.spec.iam and group.spec.iam.instance_profile_arn
    profile = read_profile(scope.reader, role_name(arn)) if arn else None
    roles = profile["Roles"] if profile else ()
    if not (group.managed and has_cluster):
        return GroupFacts(profile_roles=roles)
    recorded = [name for name in eks_names(group.name) if scope.known_id(key_of(name))]
    found = described_groups(group, scope)
    if not {each["nodegroupName"] for each in found}.issuperset(recorded):
        found = described_groups(group, scope.fresh())  # The list may be older than a group that we made.
    return GroupFacts(
        profile_roles=roles, found=[_compared(group, each, scope) for each in found], recorded_names=recorded
    )


def _compared(group: Group, found: Json, scope: Scope) -> FoundGroup:
    template = cloud_name(Naming.of(scope), group.key)
    try:
        changes = [] if scope.deleting else list(launch_changes(group, found, template, scope.reader))
    except Refused:
        changes = None
    return FoundGroup(raw=found, is_ours=bool(scope.part_key(found.get("tags", {}))), launch_changes=changes)


def _inherited_name(group: Group, scope: Scope) -> str:
    reader, ours = scope.reader, cloud_name(Naming.of(scope), group.key)
    if not group.managed:
        name = dig(self_managed_groups(reader, scope.name).get(group.name), "AutoScalingGroupName")
        return "" if name in (None, ours) else str(name)
    if group.name not in managed_names(scope):
        return ""
    reply = reader.find(eks.describe_nodegroup(clusterName=scope.name, nodegroupName=group.name))
    if not reply or APPLIED_SIZE_TAG in reply["nodegroup"].get("tags", {}) or find_template(reader, ours):
        return ""
    return group.name
