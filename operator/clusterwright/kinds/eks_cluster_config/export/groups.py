"""The node groups of a running cluster, as entries of a file."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.documents import dig, nest, without_none
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster.cni import CNI_POLICY
from clusterwright.kinds.eks_cluster_config.export.boot import boot_fields, reproduces
from clusterwright.kinds.eks_cluster_config.export.firewall import firewall_fields, remote_access_fields
from clusterwright.kinds.eks_cluster_config.export.images import image_fields
from clusterwright.kinds.eks_cluster_config.export.machines import machine_fields
from clusterwright.kinds.eks_cluster_config.export.source import LiveGroup, Source
from clusterwright.kinds.eks_cluster_config.iam.policies import (
    attached_policies,
    boundary_of,
    inline_policies,
)
from clusterwright.kinds.eks_cluster_config.iam.role import find_role, role_name
from clusterwright.kinds.eks_cluster_config.iam.well_known import INLINE
from clusterwright.kinds.eks_cluster_config.iam.well_known import MANAGED as BY_FLAG
from clusterwright.kinds.eks_cluster_config.network.existing import Found
from clusterwright.kinds.eks_cluster_config.nodes import managed_settings
from clusterwright.kinds.eks_cluster_config.nodes.group import DEFAULT_FAMILY, MANAGED, SELF_MANAGED
from clusterwright.kinds.eks_cluster_config.nodes.identity import DEFAULT_POLICIES, read_profile
from clusterwright.kinds.eks_cluster_config.nodes.names import cloud_name
from clusterwright.kinds.eks_cluster_config.nodes.replacement import entry_name
from clusterwright.kinds.eks_cluster_config.nodes.scaling_settings import (
    ATTACHMENTS,
    DISTRIBUTION,
    mixed_types,
    running_template,
)
from clusterwright.kinds.eks_cluster_config.nodes.scheduling import EFFECTS
from clusterwright.kinds.eks_cluster_config.nodes.sizes import APPLIED_SIZE_TAG, Sizes
from clusterwright.kinds.eks_cluster_config.nodes.template import Stamp, read_version
from clusterwright.kinds.eks_cluster_config.parts.autoscaling import self_managed_groups
from clusterwright.kinds.eks_cluster_config.parts.tags import (
    CLUSTER_NAME,
    GROUP_NAME,
    cluster_tag,
    stack_of,
    tags_in,
)

BOOT_FIELDS = ("preBootstrapCommands", "overrideBootstrapCommand", "maxPodsPerNode")
OWN_BOOT_FIELDS = ("kubeletExtraConfig", "clusterDNS", "labels", "taints")  # Of a self-managed group.
EFFECT_NAMES = {theirs: ours for ours, theirs in EFFECTS.items()}


def node_groups(source: Source) -> dict[str, list[Json]]:
    """Each names its subnets by id."""
    found = {MANAGED: list(_managed(source)), SELF_MANAGED: list(_self_managed(source))}
    return {name: without_none([nest(each) for each in groups]) for name, groups in found.items() if groups}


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


def _newest_by_entry(source: Source) -> dict[str, Json]:
    """An entry has more than one group while it is being replaced."""
    replies = [
        source.reader.find(eks.describe_nodegroup(clusterName=source.name, nodegroupName=name))
        for name in source.reader.items(eks.list_nodegroups(clusterName=source.name), "nodegroups")
    ]
    groups = [reply["nodegroup"] for reply in replies if reply]
    groups.sort(key=lambda found: (found["status"] != "DELETING", found["createdAt"]))
    return {entry_name(found): found for found in groups}


def _managed(source: Source) -> Iterator[Json]:
    reader = source.reader
    for name, found in sorted(_newest_by_entry(source).items()):
        repairs = found.get("nodeRepairConfig")
        pace = {k: v for k, v in found.get("updateConfig", {}).items() if k.startswith("maxUnavailable")}
        tags, template, ami_type = (
            found.get("tags", {}),
            found.get("launchTemplate"),
            found.get("amiType", ""),
        )
        version = read_version(reader, template["id"], template["version"]) if template else None
        group = LiveGroup(MANAGED, name, stack_of(tags), sorted(found["subnets"]), version)
        fields = {
            "name": name,
            **_sizes(managed_settings.sizes_of(found), tags),
            "instanceTypes": found.get("instanceTypes") or None,
            "spot": found.get("capacityType") == "SPOT" or None,
            "subnets": group.subnets,
            "labels": _own(found.get("labels") or {}),
            "taints": [t | {"effect": EFFECT_NAMES[t["effect"]]} for t in found.get("taints") or ()] or None,
            "tags": _own(source.added_tags(tags) or {}),
            "updateConfig": None if pace in ({}, {"maxUnavailable": 1}) else pace,
            "nodeRepairConfig": repairs if dig(repairs, "enabled") else None,
            **_role(source, group, found["nodeRole"]),
        }
        if not template:
            disk = {"volumeSize": found.get("diskSize")}
            yield fields | image_fields(None, ami_type, reader) | disk | remote_access_fields(found)
        elif Stamp.of(version) or group.stack:
            yield _with_template(source, group, fields | image_fields(version, ami_type, reader))
        else:
            given = {"launchTemplate": {"id": template["id"], "version": template["version"]}}
            yield fields | image_fields(None, ami_type, reader) | given


def _self_managed(source: Source) -> Iterator[Json]:
    reader = source.reader
    for name, found in sorted(self_managed_groups(reader, source.name).items()):
        template, tags = running_template(found), tags_in(found)
        version = (
            read_version(reader, template["LaunchTemplateId"], template["Version"]) if template else None
        )
        subnets = sorted(found["VPCZoneIdentifier"].split(","))
        group = LiveGroup(SELF_MANAGED, name, stack_of(tags), subnets, version)
        profile_arn = dig(group.data, "IamInstanceProfile.Arn")
        roles = dig(profile_arn and read_profile(reader, role_name(profile_arn)), "Roles")
        fields: Json = {
            "name": name,
            **_sizes(Sizes.of_scaling_group(found), tags),
            "instanceType": None if mixed_types(found) else group.data.get("InstanceType"),
            **_distribution(found),
            "subnets": subnets,
            "tags": _scaling_tags(source, group, tags),
            **{field: sorted(found.get(api, ())) or None for field, api in ATTACHMENTS.items()},
            **(_role(source, group, roles[0]["Arn"]) if roles else {}),
        }
        yield _with_template(source, group, fields | image_fields(version, None, reader))


def _with_template(source: Source, group: LiveGroup, fields: Json) -> Json:
    if group.version is None:
        source.omit(group.field(), "it has no launch template to give its image, disks, user data and access")
        return fields
    family = fields["amiFamily"]
    boot = boot_fields(group.data, family, source.cluster, managed=group.managed)
    if "ami" in fields and not family:  # The CRD wants one, and only the default family has a NodeConfig.
        fields = fields | {"amiFamily": DEFAULT_FAMILY}
        if not boot:
            source.omit(group.field("amiFamily"), f"the family of {fields['ami']} cannot be told")
    if boot is None and not reproduces(fields, group.data, source.cluster, managed=group.managed):
        named = ", ".join((*BOOT_FIELDS, *(() if group.managed else OWN_BOOT_FIELDS)))
        source.omit(group.field(), f"its user data, which may hold {named}, is not imported")
    boot = boot or {}
    boot["labels"] = _own(boot.get("labels") or {})
    # EKS's own word on a managed group's labels and taints stands.
    stated = {name: value for name, value in boot.items() if name not in fields}
    return fields | machine_fields(group.version, family) | firewall_fields(source, group) | stated


def _scaling_tags(source: Source, group: LiveGroup, tags: Mapping[str, str]) -> Json | None:
    if Stamp.of(group.version):  # Without those that other fields imply.
        tags = tags_in(next(iter(group.data.get("TagSpecifications", ())), {}))
    return source.added_tags({key: value for key, value in tags.items() if key != cluster_tag(source.name)})


def _sizes(live: Sizes, tags: Mapping[str, str]) -> Json:
    """The live size may be an autoscaler's, so desiredCapacity is only ever the one that was applied."""
    applied = tags.get(APPLIED_SIZE_TAG, "")
    fits = applied.isdecimal() and live.minimum <= int(applied) <= live.maximum
    return {
        "minSize": live.minimum,
        "maxSize": live.maximum,
        "desiredCapacity": int(applied) if fits else None,
    }


def _distribution(found: Json) -> Json:
    if not (types := mixed_types(found)):
        return {}
    live = dig(found, "MixedInstancesPolicy.InstancesDistribution") or {}
    fields: Json = {
        field: float(live[name]) if name == "SpotMaxPrice" else live[name]
        for field, (name, default) in DISTRIBUTION.items()
        if live.get(name, default) != default
    }
    fields["instancesDistribution.capacityRebalance"] = found.get("CapacityRebalance") or None
    return {"instancesDistribution.instanceTypes": types, **fields}


def _role(source: Source, group: LiveGroup, arn: str) -> Json:
    role = find_role(source.reader, role_name(arn)) if group.stack else None
    if role and CLUSTER_NAME in tags_in(role):  # It goes with its stack, so a successor needs its own.
        if inline := inline_policies(role):
            source.omit(
                group.field("iam"), f"its role's inline policies {', '.join(inline)} are not imported"
            )
        return _permissions(source, role | {"RolePolicyList": []})
    if (role := source.own_role(arn)) is None:
        return {"iam.instanceRoleARN": arn}
    named = role["RoleName"] != cloud_name(source.naming, group.key)
    return {"iam.instanceRoleName": role["RoleName"] if named else None} | _permissions(source, role)


def _permissions(source: Source, role: Json) -> Json:
    inline = inline_policies(role)
    attached = set(attached_policies(role))
    naming = source.naming
    flags = {naming.policy_arn(BY_FLAG[flag]): flag for flag in ("cloudWatch", "ebs", "imageBuilder")}
    listed = attached - flags.keys()
    usual = listed - {naming.policy_arn(CNI_POLICY)} == set(map(naming.policy_arn, DEFAULT_POLICIES))
    on: Collection[str] = [*(inline.keys() & INLINE.keys()), *(flags[each] for each in attached - listed)]
    return {
        "iam.instanceRolePermissionsBoundary": boundary_of(role),
        "iam.attachPolicyARNs": None if usual else sorted(listed),
        "iam.attachPolicy": inline.get("attachPolicy"),
        "iam.withAddonPolicies": dict.fromkeys(sorted(on), True) or None,
    }


def _own(pairs: dict[str, str]) -> dict[str, str] | None:
    return {key: value for key, value in pairs.items() if key not in (CLUSTER_NAME, GROUP_NAME)} or None
