"""Everything in an account and region, in a form that two histories of the same thing share.

Ids become labels made from names, lists are sorted, and times and addresses that AWS picks are left out.
So is what a new account already has, what is gone but still listed, and a launch template's old versions.
"""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from typing import Any

from clusterwright_sandbox.aws.compute.autoscaling import specification
from clusterwright_sandbox.aws.compute.autoscaling_api import show_group
from clusterwright_sandbox.aws.compute.listing import KINDS
from clusterwright_sandbox.aws.compute.model import Group, Instance
from clusterwright_sandbox.aws.compute.policies import default_document
from clusterwright_sandbox.aws.compute.region import Region
from clusterwright_sandbox.core import Json

PICKED_BY_AWS = re.compile(
    r"(?i).*(Time|Timestamp|AssociationId|AttachmentId|Fingerprint|VersionNumber|SecurityGroupRuleId)"
    r"|(created|modified|associated)At|P(ublic|rivate)Ip.*|AvailableIpAddressCount|clientRequestToken"
)
GENERATED = re.compile(
    r"\b[a-z]{1,8}-[0-9a-f]{8,17}\b(?!-[0-9a-f]{4}-)"
    r"|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|2001:db8:\w+:\w*?(?=\w?\w::)"
)
USER_MAPS = ("Tags", "tags", "labels", "annotations", "Inline")
NAMING_KEYS = ("GroupName", "LaunchTemplateName", "KeyName", "ServiceName", "CidrBlock")


def _resources(region: Region) -> dict[str, Json]:
    return {
        key: kind.view(region, record) | {"Type": kind.plural, "Tags": dict(region.tags.get(key, {}))}
        for kind in KINDS.values()
        if kind.prefix not in ("ami", "i", "sgr")
        for key, record in kind.stored(region).items()
    }


def account_defaults(region: Region) -> list[Json]:
    return [normalised(resource, {}, keeps_ids=True) for resource in _resources(region).values()]


def _name(resource: Json) -> str:
    return next(filter(None, (resource["Tags"].get("Name"), *map(resource.get, NAMING_KEYS))), "")


def labels(region: Region) -> dict[str, str]:
    return {key: f"<{key.rpartition('-')[0]} {_name(one)}>" for key, one in _resources(region).items()}


def normalised(value: Any, names: Mapping[str, str], *, keeps_ids: bool = False) -> Any:
    """`names` gives labels for ids. Its keys that look like no id are replaced wherever they stand."""
    literals = [(text, label) for text, label in names.items() if not GENERATED.fullmatch(text)]
    shortest = min((len(text) for text, _ in literals), default=0)

    def label(found: re.Match[str]) -> str:
        if found[0] in names:
            return GENERATED.sub("*", names[found[0]])
        return found[0] if keeps_ids or found[0].startswith("ami-") else "*"

    def walk(node: Any, parent: str = "") -> Any:
        if isinstance(node, dict):
            kept = {
                walk(key): walk(item, key)
                for key, item in node.items()
                if parent in USER_MAPS or not PICKED_BY_AWS.fullmatch(key)
            }
            return {key: item for key, item in kept.items() if item not in (None, [], {})}
        if isinstance(node, list):
            return sorted(map(walk, node), key=lambda item: json.dumps(item, sort_keys=True))
        if isinstance(node, str):
            node = GENERATED.sub(label, node)
            for text, name in literals if len(node) >= shortest else ():
                node = node.replace(text, name)
        return node

    return walk(value)


def _readable(data: Json) -> Json:
    raw = base64.b64decode(data.get("UserData", ""))
    return data | {"UserData": raw.decode() if raw[:1] != b"\x1f" else hashlib.sha256(raw).hexdigest()}


def _scaling_group(region: Region, group: Group) -> Json:
    shown: Json = json.loads(json.dumps(show_group(group), default=str))
    chosen = specification(shown)
    template = region.templates.get(chosen["LaunchTemplateId"])
    if template and chosen["Version"] == str(max(template.versions)):
        chosen["Version"] = "the latest"
    return shown | {"Instances": None, "VPCZoneIdentifier": group.subnets}


def _instance(region: Region, instance: Instance) -> Json:
    """Zones, types within a mix and tags depend on when an instance was launched, and are left out."""
    data = _readable(instance.data)
    group = region.tags.get(instance.id, {}).get("aws:autoscaling:groupName")
    return {
        "Group": group,
        "State": instance.state,
        "ImageId": instance.image.id,
        "UserData": data["UserData"],
        "Groups": instance.interface["Groups"],
    }


def _tags(tags: Any) -> dict[str, str]:
    return {tag["Key"]: tag["Value"] for tag in (tags.values() if isinstance(tags, dict) else tags)}


def identities(region: Region) -> Json:
    iam = region.iam
    return {
        "Roles": [
            {
                "Arn": role.arn,
                "Trust": json.loads(role.assume_role_policy_document),
                "Attached": list(role.managed_policies),
                "Inline": {name: json.loads(document) for name, document in role.policies.items()},
                "Boundary": role.permissions_boundary_arn,
                "Tags": _tags(role.tags),
            }
            for role in list(iam.roles.values())
        ],
        "InstanceProfiles": [
            {"Arn": one.arn, "Roles": [role.name for role in one.roles], "Tags": _tags(one.tags)}
            for one in list(iam.instance_profiles.values())
        ],
        "Policies": [
            {"Arn": arn, "Document": json.loads(default_document(policy))}
            for arn, policy in list(iam.managed_policies.items())
            if ":aws:policy/" not in arn
        ],
        "OidcProviders": [
            {"Arn": arn, "ClientIds": one.client_id_list, "Tags": _tags(one.tags)}
            for arn, one in list(iam.open_id_providers.items())
        ],
    }


def contents(region: Region) -> Json:
    held: Json = {}
    for key, resource in _resources(region).items():
        is_gone = resource.get("State") in ("deleted", "failed")
        if (
            is_gone
            or "InstanceId" in resource.get("Attachment", {})
            or normalised(resource, {}, keeps_ids=True) in region.account_defaults
        ):
            continue
        if template := region.templates.get(key):
            resource["Latest"] = _readable(template.data("$Latest"))
        held.setdefault(resource.pop("Type"), []).append(resource)
    return held | {
        "Instances": [
            _instance(region, one) for one in region.instances.values() if one.state != "terminated"
        ],
        "AutoScalingGroups": [_scaling_group(region, group) for group in region.scaling_groups.values()],
        "LoadBalancers": [one.record | {"Tags": region.tags[key]} for key, one in region.balancers.items()],
        "TargetGroups": list(region.target_groups.values()),
        "LogGroups": [
            group | {"Tags": region.tags[group["logGroupArn"]]} for group in region.log_groups.values()
        ],
    }
