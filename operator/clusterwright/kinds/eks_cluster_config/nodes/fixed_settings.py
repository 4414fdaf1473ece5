"""What EKS cannot change on a running managed group, and how a group differs from its spec in that."""

import time
from collections.abc import Collection, Iterator, Sequence

from clusterwright.engine.errors import Refused, Waiting
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Supplied
from clusterwright.engine.steps import Change
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.iam.role import Role, role_name
from clusterwright.kinds.eks_cluster_config.nodes.group import DEFAULT_INSTANCE_TYPE, Group
from clusterwright.kinds.eks_cluster_config.nodes.group_parts import GroupParts
from clusterwright.kinds.eks_cluster_config.nodes.hardware import hardware_of, instance_types
from clusterwright.kinds.eks_cluster_config.nodes.images import ami_type
from clusterwright.kinds.eks_cluster_config.nodes.template import find_template, given_version

CUSTOM = "CUSTOM"


def capacity_type(group: Group) -> str:
    return "SPOT" if group.as_managed.spot else "ON_DEMAND"


def types_and_image(
    group: Group, zones: Collection[str], running: Sequence[str], reader: Reader
) -> tuple[list[str], str]:
    """The instance types, and EKS's name for the image."""
    given = _given_data(group, reader)
    types = instance_types(group, zones, running, reader)
    if "InstanceType" in given and types:
        raise group.refusal(group.types_field, "the launch template sets an instance type already")
    types = types or [given.get("InstanceType", DEFAULT_INSTANCE_TYPE)]
    if not (given.get("ImageId") if group.launch_template else group.joins_itself):
        return types, ami_type(group, hardware_of(group, types, reader))
    if group.release:
        raise group.refusal("releaseVersion", "the launch template names an image already")
    return types, CUSTOM


def template_sets_type(group: Group, reader: Reader) -> bool:
    return "InstanceType" in _given_data(group, reader)


def launch_changes(group: Group, found: Json, own_template: str, reader: Reader) -> Iterator[Change]:
    """The differences that take a read to tell. `own_template` is the name of the template that we make."""
    running = found.get("instanceTypes") or []
    types, image = types_and_image(group, (), running, reader)
    if not template_sets_type(group, reader) and sorted(running) != sorted(types):
        yield Change(group.field(group.types_field), running, types)
    elif found.get("amiType") != image:
        field = "ami" if group.spec.ami and CUSTOM in (image, found.get("amiType")) else "amiFamily"
        yield Change(group.field(field), found.get("amiType"), image)
    if found.get("capacityType", "ON_DEMAND") != capacity_type(group):
        yield Change(group.field("spot"), not group.as_managed.spot, bool(group.as_managed.spot))
    template = found.get("launchTemplate") or {}
    wanted = group.get("launchTemplate.id") or _own_template(own_template, template, reader)
    if wanted not in (template.get("id"), template.get("name")):
        yield Change(group.field("launchTemplate"), template.get("id"), wanted)


def placement_changes(parts: GroupParts, found: Json) -> Iterator[Change]:
    """The differences in its role and its subnets."""
    parts.check()
    group, role = parts.group, parts.role
    assert isinstance(role, Role | Supplied)
    wanted_role = role.name if isinstance(role, Role) else role_name(role.id)
    if role_name(found["nodeRole"]) != wanted_role:
        yield Change(group.field("iam"), role_name(found["nodeRole"]), wanted_role)
    subnets, allowed = set(found["subnets"]), {subnet.id for subnet in parts.subnets}
    if "" in allowed:
        raise Waiting("its subnets")
    # A group that names no subnets keeps its own when the cluster gains others.
    if not subnets <= allowed or (parts.subnets_field != "privateNetworking" and subnets != allowed):
        yield Change(group.field(parts.subnets_field), sorted(subnets), sorted(allowed))


def _own_template(name: str, running: Json, reader: Reader) -> str:
    """Its id, or its name until EC2 shows it."""
    found = find_template(reader, name)
    if found and running.get("name") == name and running["id"] != found["LaunchTemplateId"]:
        # A shared list may still hold an earlier template of this name.
        found = find_template(reader.fresh(time.monotonic()), name)
    return str(found["LaunchTemplateId"]) if found else name


def _given_data(group: Group, reader: Reader) -> Json:
    """What the user's own launch template says, if the group has one."""
    if not group.launch_template:
        return {}
    if (version := given_version(group, reader)) is None:
        raise Refused(f"{group.field('launchTemplate')} names a template or version that does not exist")
    data: Json = version["LaunchTemplateData"]
    return data
