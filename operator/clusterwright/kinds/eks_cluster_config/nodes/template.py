"""A group's launch template. Each version's description records what it was made from."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from clusterwright.clouds.aws.calls import ec2
from clusterwright.engine.cloud import Call, Listing
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.documents import dig, without_none
from clusterwright.engine.errors import Refused, Waiting
from clusterwright.engine.observed import UNKNOWN, USER, Health, Observed
from clusterwright.engine.ownership import marker_keys
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Address, Resource, Search
from clusterwright.engine.steps import Change, Impact, Step, digest, removal
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes import user_data
from clusterwright.kinds.eks_cluster_config.nodes.checks import check
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, System
from clusterwright.kinds.eks_cluster_config.nodes.hardware import Hardware, hardware_of
from clusterwright.kinds.eks_cluster_config.nodes.images import describe_image, newest_image, parameter_name
from clusterwright.kinds.eks_cluster_config.nodes.keys import KEY_PAIRS
from clusterwright.kinds.eks_cluster_config.nodes.template_data import (
    FIELD_OF,
    TemplateData,
    tag_specifications,
    template_data,
)
from clusterwright.kinds.eks_cluster_config.nodes.versions import is_beyond_file, node_version
from clusterwright.kinds.eks_cluster_config.parts.ec2 import Ec2Part, Ec2Type
from clusterwright.kinds.eks_cluster_config.parts.tags import tags_in
from clusterwright.kinds.eks_cluster_config.settings import minor

TEMPLATES = Ec2Type(ec2.describe_launch_templates(), "LaunchTemplates", "LaunchTemplateId", "launch-template")
LISTING = Listing(
    ec2.describe_launch_templates(MaxResults=200),
    TEMPLATES.items,
    lambda item: [item["LaunchTemplateName"], *marker_keys(tags_in(item))],
)
VERSION_AGE = 3600  # A version never changes.
STAMP_PREFIX = "clusterwright"
NO_IMAGE = "-"  # EKS picks it.
AHEAD_OF_FILE = "new nodes would run a later version than metadata.version"
LOOKED_UP = (None, "auto", "auto-ssm")  # The values of `ami` that name no image.


class Stamp(NamedTuple):
    """It pins the image, and tells outdated nodes from those that differ only in tags."""

    image: str
    root_device: str
    source: str  # A digest of what the image was chosen by.
    nodes: str  # A digest of all that only a new node can take on.
    tags: str
    user_data: str = ""  # Its fingerprint.

    @classmethod
    def of(cls, version: Json | None) -> Self | None:
        words = (version or {}).get("VersionDescription", "").split()
        if words[:1] != [STAMP_PREFIX] or len(words) - 1 not in (len(cls._fields) - 1, len(cls._fields)):
            return None
        return cls(*words[1:])

    @property
    def image_was_named(self) -> bool:
        """Whether `ami` gave its id."""
        return any(self.source == digest([self.image, each]) for each in ("x86_64", "arm64"))

    def __str__(self) -> str:
        return " ".join((STAMP_PREFIX, *self)).strip()


def read_version(reader: Reader, template_id: str, number: object) -> Json | None:
    call = ec2.describe_launch_template_versions(LaunchTemplateId=template_id, Versions=[str(number)])
    reply = reader.find(call, max_age=VERSION_AGE if str(number).isdigit() else 0)
    return next(iter(reply["LaunchTemplateVersions"]), None) if reply else None


def stamped_version(reader: Reader, template: Json) -> Json | None:
    """The newest that we made. Someone else may have added others since."""
    latest = template["LatestVersionNumber"]
    for number in range(latest, 0, -1):
        version = read_version(reader, template["LaunchTemplateId"], number)
        if version is None and number == latest:
            raise Waiting(f"EC2 to show version {latest} of {template['LaunchTemplateName']}")
        if Stamp.of(version):
            return version
    return None


@dataclass(frozen=True, kw_only=True)
class ObservedTemplate(Observed):
    version: Json  # The one that the group should run.


def version_in_use(template: Observed) -> Json:
    """Empty in a plan that would create the template."""
    return template.version if isinstance(template, ObservedTemplate) else {}


def launch_alike(old: Observed, new: Observed) -> bool:
    return old is new or _stamped_alike(version_in_use(old), version_in_use(new))


def _stamped_alike(*versions: Json | None) -> bool:
    old, new = map(Stamp.of, versions)
    return old is not None and new is not None and old.nodes == new.nodes


def same_nodes(template: Observed, template_id: str, number: str, reader: Reader) -> bool:
    """Whether nodes that were launched from this version need no replacing."""
    wanted = version_in_use(template)
    if template_id != template.id:
        return False
    if number == str(wanted.get("VersionNumber")):
        return True
    return _stamped_alike(read_version(reader, template_id, number), wanted)


@dataclass(frozen=True, eq=False, kw_only=True)
class Template(Ec2Part):
    """Any launch template of ours, as far as finding and deleting it goes."""

    name: str

    type = TEMPLATES
    address_fields = ("name",)

    @classmethod
    def find_marked(cls, scope: Scope, search: Search) -> Mapping[str, Address]:
        return {
            key: {"name": item["LaunchTemplateName"]} for key, item in scope.marked(LISTING, tags_in).items()
        }

    def observe(self, context: Context) -> Observed | None:
        item = find_template(context.reader, self.name)
        return self.seen(item) if item else None

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield removal(ec2.delete_launch_template(LaunchTemplateId=live.id))


@dataclass(frozen=True, eq=False, kw_only=True)
class GroupTemplate(Template):
    group: Group
    cluster: Resource
    security_groups: Sequence[Resource]
    profile: Resource | None
    key_pair: Resource | None

    def observe(self, context: Context) -> Observed | None:
        live = super().observe(context)
        if live is None or context.deleting:
            return live
        return ObservedTemplate(**vars(live), version=stamped_version(context.reader, live.raw) or {})

    def create(self, context: Context) -> Call:
        data, stamp = self._wanted({}, context)
        self._check_key(context)
        return ec2.create_launch_template(
            LaunchTemplateName=self.name,
            LaunchTemplateData=data,
            VersionDescription=str(stamp),
            TagSpecifications=self.tag_specs(context),
        )

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        version, latest = version_in_use(live), live.raw["LatestVersionNumber"]
        pinned = Stamp.of(version)
        data, stamp = self._wanted(version, context)
        old = version.get("LaunchTemplateData", {})
        # A version that was copied by hand may carry our description over other content.
        same_content = all(old.get(key) == data.get(key) for key in ("ImageId", "InstanceType", "UserData"))
        if pinned and same_content and stamp._replace(user_data=pinned.user_data) == pinned:
            return
        self._check_key(context)
        call = ec2.create_launch_template_version(
            LaunchTemplateId=live.id,
            LaunchTemplateData=data,
            VersionDescription=str(stamp),
            ClientToken=f"{live.id}-{latest}-{digest(data)}-{digest(str(stamp))}",
        )
        changes = list(self._changes(old, data)) or [Change(self.group.field(), str(pinned), str(stamp))]
        coming = {"VersionNumber": UNKNOWN, "VersionDescription": str(stamp), "LaunchTemplateData": data}
        result = ObservedTemplate(id=live.id, version=coming)
        yield Step(call, changes, impact=Impact.of(disrupts=not launch_alike(live, result)), result=result)

    def follow(self, version: Change, context: Context) -> Iterator[Step]:
        if self.group.joins_itself and not self.group.custom_image:
            template = context.find(self)
            call = ec2.create_launch_template_version(
                LaunchTemplateId=template.id if template else UNKNOWN, LaunchTemplateData={"ImageId": UNKNOWN}
            )
            images = (f"the image for {each}" for each in (version.live, version.wanted))
            yield Step(call, [Change(self.group.field("ami"), *images)], impact=Impact.DISRUPTIVE)

    def _wanted(self, version: Json, context: Context) -> tuple[TemplateData, Stamp]:
        group, pinned = self.group, Stamp.of(version)
        check(group)
        if context.live(self.cluster).health is not Health.USABLE:
            raise Waiting("the cluster's endpoint")
        cluster = context.live(self.cluster).raw
        pinned_to = image_version(group, pinned, cluster["version"], context.reader)
        kubernetes = node_version(group, cluster["version"], pinned_to)
        image, root_device, source = choose_image(group, kubernetes, pinned, context.reader)
        key_name = context.live(self.key_pair).raw.get("KeyName", UNKNOWN) if self.key_pair else None
        groups = [context.live(each).id for each in self.security_groups]
        running = base64.b64decode(dig(version, "LaunchTemplateData.UserData") or "")
        boot = user_data.keep_or_render(group, cluster, running, pinned.user_data if pinned else "")
        data = template_data(group, boot, root_device, groups)
        data["ImageId"] = None if image == NO_IMAGE else image
        data["IamInstanceProfile"] = {"Arn": context.live(self.profile).id} if self.profile else None
        data["KeyName"] = key_name or group.ssh.public_key_name or None
        data = without_none(data)
        # Subnets are not in the template, but an instance cannot move between them.
        spec = group.spec
        place = [bool(spec.private_networking), sorted(spec.availability_zones or spec.subnets or ())]
        tags = tag_specifications(group, self.tags)
        nodes, fingerprint = (
            digest([data, None if group.managed else place]),
            user_data.fingerprint(group, cluster, boot),
        )
        stamp = Stamp(image, root_device, source, nodes, digest(tags), fingerprint)
        return data | {"TagSpecifications": tags}, stamp

    def _check_key(self, context: Context) -> None:
        name = self.group.ssh.public_key_name
        if name and not KEY_PAIRS.where(context.reader, {"key-name": [name]}):
            raise self.group.refusal("ssh.publicKeyName", f"{context.cloud.region} has no key pair {name}")

    def _changes(self, old: Json, new: TemplateData) -> Iterator[Change]:
        for key, path in FIELD_OF.items():
            before, after = old.get(key), new.get(key)
            if before != after and key == "UserData":  # Commands can hold secrets.
                before, after = (f"user data {digest(each)}" for each in (before, after))
            if before != after:
                yield Change(self.group.field(path), before, after)


@dataclass(frozen=True, eq=False, kw_only=True)
class GivenTemplate(Resource):
    """The user's own template for a managed group. It is never written."""

    group: Group

    def observe(self, context: Context) -> Observed | None:
        if context.deleting or (version := given_version(self.group, context.reader)) is None:
            return None
        return ObservedTemplate(id=self.group.get("launchTemplate.id"), version=version, managed_by=USER)

    def create(self, context: Context) -> Call:
        raise Refused(f"{self.group.field('launchTemplate')} names a template or version that does not exist")


def given_version(group: Group, reader: Reader) -> Json | None:
    """Of the user's own template."""
    number = group.get("launchTemplate.version") or "$Default"
    return read_version(reader, group.get("launchTemplate.id"), number)


def find_template(reader: Reader, name: str) -> Json | None:
    found = reader.lookup(LISTING, name, lambda: TEMPLATES.where(reader, {"launch-template-name": [name]}))
    return next(iter(found), None)


def choose_image(group: Group, version: str, pinned: Stamp | None, reader: Reader) -> tuple[str, str, str]:
    """The image, its root device and what it was chosen by. A pin holds until that changes."""
    hardware = hardware_of(group, group.named_types, reader)
    if not group.joins_itself:
        return NO_IMAGE, "/dev/sda1" if group.system is System.WINDOWS else "/dev/xvda", NO_IMAGE
    source = _source(group, hardware, version, group.spec.ami)
    if pinned and pinned.source == source:
        return pinned.image, pinned.root_device, source
    image = group.custom_image or newest_image(group, hardware, version, reader)
    return image, describe_image(group, image, hardware, reader)["RootDeviceName"], source


def image_version(group: Group, pinned: Stamp | None, control_plane: str, reader: Reader) -> str | None:
    """The Kubernetes version that the image was chosen for, unless the family or hardware has changed."""
    if pinned is None or group.custom_image or not group.joins_itself:
        return None
    hardware = hardware_of(group, group.named_types, reader)
    for number in range(minor(control_plane), 0, -1):
        if any(pinned.source == _source(group, hardware, f"1.{number}", ami) for ami in LOOKED_UP):
            return f"1.{number}"
    return None


def is_ahead_of_file(group: Group, template: Observed, cluster: Resource, context: Context) -> bool:
    """Whether it got its image for an upgrade that has been reverted since."""
    control_plane, pinned = context.live(cluster).raw["version"], Stamp.of(version_in_use(template))
    version = image_version(group, pinned, control_plane, context.reader)
    return version is not None and is_beyond_file(group, version)


def _source(group: Group, hardware: Hardware, version: str, ami: str | None) -> str:
    chosen_by = hardware.architecture if group.custom_image else parameter_name(group, hardware, version)
    return digest([ami, chosen_by])
