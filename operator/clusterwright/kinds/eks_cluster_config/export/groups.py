"""The node groups of a running cluster, as entries of a file."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from clusterwright.engine.cloud import Json
from clusterwright.engine.documents import dig, nest, without_none
from clusterwright.kinds.eks_cluster_config.export.machines import machine_fields
from clusterwright.kinds.eks_cluster_config.export.source import Source
from clusterwright.kinds.eks_cluster_config.iam.role import (
    attached_policies,
    boundary_of,
    inline_policies,
    role_name,
)
from clusterwright.kinds.eks_cluster_config.iam.well_known import INLINE
from clusterwright.kinds.eks_cluster_config.iam.well_known import MANAGED as BY_FLAG
from clusterwright.kinds.eks_cluster_config.network.existing import Found
from clusterwright.kinds.eks_cluster_config.nodes import managed_settings
from clusterwright.kinds.eks_cluster_config.nodes.group import CLUSTER_NAME, GROUP_NAME, MANAGED, SELF_MANAGED
from clusterwright.kinds.eks_cluster_config.nodes.identity import CNI_POLICY, DEFAULT_POLICIES, read_profile
from clusterwright.kinds.eks_cluster_config.nodes.images import family_of, family_of_image
from clusterwright.kinds.eks_cluster_config.nodes.names import cloud_name
from clusterwright.kinds.eks_cluster_config.nodes.scaling import self_managed_groups
from clusterwright.kinds.eks_cluster_config.nodes.scaling_settings import (
    DISTRIBUTION,
    mixed_types,
    running_template,
)
from clusterwright.kinds.eks_cluster_config.nodes.scheduling import EFFECTS
from clusterwright.kinds.eks_cluster_config.nodes.self_managed import sizes_of
from clusterwright.kinds.eks_cluster_config.nodes.sizes import APPLIED_SIZE_TAG, Sizes
from clusterwright.kinds.eks_cluster_config.nodes.template import Stamp, read_version
from clusterwright.kinds.eks_cluster_config.parts.services import eks
from clusterwright.kinds.eks_cluster_config.parts.tags import stack_of, tags_in

EFFECT_NAMES = {theirs: ours for ours, theirs in EFFECTS.items()}


def node_groups(source: Source) -> dict[str, list[Json]]:
    """Each names its subnets by id."""
    found = {MANAGED: list(_managed(source)), SELF_MANAGED: list(_self_managed(source))}
    return {sort: without_none([nest(each) for each in groups]) for sort, groups in found.items() if groups}


def placed(group: Json, subnets: Sequence[Found], *, built: bool) -> Json:
    """Says where a group runs without ids, where it can: a VPC that is built again has other ones."""
    fields = dict(group)
    ids = fields.pop("subnets")
    used = [each for each in subnets if each.id in ids]
    private = bool(used) and not any(each.public for each in used)
    alike = {each.id: each.item["AvailabilityZone"] for each in subnets if each.public != private}
    fields |= {"privateNetworking": True} if private else {}
    if set(ids) == alike.keys():
        return fields
    if built and set(ids) < alike.keys():
        return fields | {"availabilityZones": sorted(alike[each] for each in ids)}
    return fields | {"subnets": ids}


def _managed(source: Source) -> Iterator[Json]:
    reader = source.reader
    for name in sorted(reader.items(eks.list_nodegroups(clusterName=source.name), "nodegroups")):
        if not (reply := reader.find(eks.describe_nodegroup(clusterName=source.name, nodegroupName=name))):
            continue
        found = reply["nodegroup"]
        repairs = found.get("nodeRepairConfig")
        pace = {k: v for k, v in found.get("updateConfig", {}).items() if k.startswith("maxUnavailable")}
        tags, template = found.get("tags", {}), found.get("launchTemplate")
        family = family_of(found.get("amiType", ""))
        version = template and read_version(reader, template["id"], template["version"])
        if template and not (Stamp.of(version) or stack_of(tags)):
            machines = {"launchTemplate": {"id": template["id"], "version": template["version"]}}
        else:
            image = dig(version, "LaunchTemplateData.ImageId")
            family = family or family_of_image(image, reader)
            machines = machine_fields(version, family) or {"volumeSize": found.get("diskSize")}
        yield {
            "name": name,
            **_sizes(managed_settings.sizes_of(found), tags),
            "instanceTypes": found.get("instanceTypes") or None,
            "amiFamily": family,
            "spot": found.get("capacityType") == "SPOT" or None,
            "subnets": sorted(found["subnets"]),
            "labels": _own(found.get("labels") or {}),
            "taints": [t | {"effect": EFFECT_NAMES[t["effect"]]} for t in found.get("taints") or ()] or None,
            "tags": _own(source.added_tags(tags) or {}),
            "updateConfig": None if pace in ({}, {"maxUnavailable": 1}) else pace,
            "nodeRepairConfig": repairs if dig(repairs, "enabled") else None,
            **machines,
            **({} if stack_of(tags) else _role(source, f"{MANAGED}/{name}", found["nodeRole"])),
        }


def _self_managed(source: Source) -> Iterator[Json]:
    reader = source.reader
    for name, found in sorted(self_managed_groups(reader, source.name).items()):
        template = running_template(found)
        version = (
            read_version(reader, template["LaunchTemplateId"], template["Version"]) if template else None
        )
        data = dig(version, "LaunchTemplateData") or {}
        family = family_of_image(data.get("ImageId"), reader)
        profile_arn = None if stack_of(tags_in(found)) else dig(data, "IamInstanceProfile.Arn")
        roles = dig(profile_arn and read_profile(reader, role_name(profile_arn)), "Roles")
        yield {
            "name": name,
            **_sizes(sizes_of(found), tags_in(found)),
            "instanceType": None if mixed_types(found) else data.get("InstanceType"),
            "instancesDistribution": _distribution(found),
            "amiFamily": family,
            "subnets": sorted(found["VPCZoneIdentifier"].split(",")),
            **machine_fields(version, family),
            **(_role(source, f"{SELF_MANAGED}/{name}", roles[0]["Arn"]) if roles else {}),
        }


def _sizes(live: Sizes, tags: Mapping[str, str]) -> Json:
    """The live size may be an autoscaler's, so desiredCapacity is only ever the one that was applied."""
    applied = tags.get(APPLIED_SIZE_TAG, "")
    fits = applied.isdecimal() and live.minimum <= int(applied) <= live.maximum
    return {
        "minSize": live.minimum,
        "maxSize": live.maximum,
        "desiredCapacity": int(applied) if fits else None,
    }


def _distribution(found: Json) -> Json | None:
    if not (types := mixed_types(found)):
        return None
    live = dig(found, "MixedInstancesPolicy.InstancesDistribution") or {}
    fields = {
        field: float(live[name]) if field == "maxPrice" else live[name]
        for field, (name, default) in DISTRIBUTION.items()
        if live.get(name, default) != default
    }
    return {"instanceTypes": types, **fields, "capacityRebalance": found.get("CapacityRebalance") or None}


def _role(source: Source, group_key: str, arn: str) -> Json:
    if (role := source.own_role(arn)) is None:
        return {"iam.instanceRoleARN": arn}
    inline = inline_policies(role)
    attached = set(attached_policies(role))
    naming = source.naming
    flags = {naming.policy_arn(BY_FLAG[flag]): flag for flag in ("cloudWatch", "ebs", "imageBuilder")}
    listed = attached - flags.keys()
    usual = listed - {naming.policy_arn(CNI_POLICY)} == set(map(naming.policy_arn, DEFAULT_POLICIES))
    on: Collection[str] = [*(inline.keys() & INLINE.keys()), *(flags[each] for each in attached - listed)]
    return {
        "iam.instanceRoleName": None
        if role["RoleName"] == cloud_name(naming, group_key)
        else role["RoleName"],
        "iam.instanceRolePermissionsBoundary": boundary_of(role),
        "iam.attachPolicyARNs": None if usual else sorted(listed),
        "iam.attachPolicy": inline.get("attachPolicy"),
        "iam.withAddonPolicies": dict.fromkeys(sorted(on), True) or None,
    }


def _own(pairs: dict[str, str]) -> dict[str, str] | None:
    return {key: value for key, value in pairs.items() if key not in (CLUSTER_NAME, GROUP_NAME)} or None
