"""What a group may not ask for, beyond what the CRD can tell."""

from collections.abc import Iterator
from ipaddress import IPv4Address

from clusterwright.kinds.eks_cluster_config.nodes.group import Group, GroupPath, GroupPaths, System
from clusterwright.kinds.eks_cluster_config.nodes.managed_settings import REPAIR_ACTIONS
from clusterwright.kinds.eks_cluster_config.nodes.scaling import node_template_tags
from clusterwright.kinds.eks_cluster_config.nodes.scheduling import check_labels
from clusterwright.kinds.eks_cluster_config.nodes.sizes import Sizes

Refusals = Iterator[tuple[str, str]]  # A field, and why it is refused.

NOT_ON_SYSTEM: dict[System, GroupPaths] = {
    System.BOTTLEROCKET: ("preBootstrapCommands", "overrideBootstrapCommand", "kubeletExtraConfig"),
    System.WINDOWS: ("kubeletExtraConfig",),
}
RESERVED_KUBELET_KEYS = (
    *("kind", "apiVersion", "address", "clusterDomain"),
    *("authentication", "authorization", "serverTLSBootstrap"),
)
EKS_LABEL_PREFIXES = ("kubernetes.io/", "k8s.io/", "eks.amazonaws.com/")
LONGEST_KEY = 63  # With its prefix.
LONGEST_TAG_KEY, LONGEST_TAG_VALUE = 128, 256
# What goes into a launch template, so that a group with the user's own cannot honour it.
TEMPLATE_FIELDS: GroupPaths = (
    *("additionalVolumes", "bottlerocket.enableAdminContainer", "bottlerocket.settings", "disablePodIMDS"),
    *("ebsOptimized", "enableDetailedMonitoring", "instanceName", "instancePrefix", "maxPodsPerNode"),
    *("overrideBootstrapCommand", "placement.groupName", "preBootstrapCommands", "securityGroups.attachIDs"),
    *("ssh.allow", "ssh.publicKey", "ssh.publicKeyName", "ssh.sourceSecurityGroupIds", "volumeEncrypted"),
    *("volumeIOPS", "volumeKmsKeyID", "volumeName", "volumeSize", "volumeThroughput", "volumeType"),
)
# `eksctl --dry-run` writes these out, also beside a launch template.
SPELLED_OUT: dict[GroupPath, object] = {"volumeType": "gp3", "volumeIOPS": 3000, "volumeThroughput": 125}


def check(group: Group) -> None:
    """Raises Refused for the first field that cannot work. It reads nothing from the cloud."""
    check_labels(group.spec.labels or {}, group.field("labels"))
    check_labels(group.labels, group.field("name"))
    _ = group.taints, Sizes.of(group)
    for refusals in (_boot, _instances, _tags, _access, _managed if group.managed else _self_managed):
        for path, why in refusals(group):
            raise group.refusal(path, why)


def _boot(group: Group) -> Refusals:
    for path in NOT_ON_SYSTEM.get(group.system, ()):
        if group.get(path):
            yield path, f"{group.family} has no way to apply it"
    if group.system is not System.BOTTLEROCKET and any((group.get("bottlerocket") or {}).values()):
        yield "bottlerocket", f"it needs a Bottlerocket amiFamily, not {group.family}"
    for key in RESERVED_KUBELET_KEYS:
        if key in (group.as_self_managed.kubelet_extra_config or {}):
            yield f"kubeletExtraConfig.{key}", "the node needs its own value to join the cluster"
    if address := group.as_self_managed.cluster_dns:
        try:
            IPv4Address(address)
        except ValueError:
            yield "clusterDNS", "it must be one IPv4 address"


def _instances(group: Group) -> Refusals:
    if group.selects_types and group.spec.instance_type not in (None, "", "mixed"):
        yield "instanceType", "instanceSelector picks the types, so set only one of them"
    devices = [volume.volume_name for volume in group.spec.additional_volumes or ()]
    if len(set(devices)) < len(devices):
        yield "additionalVolumes", "each needs a volumeName of its own"
    if group.spec.volume_type in ("sc1", "st1") and group.system is not System.BOTTLEROCKET:
        yield "volumeType", "EC2 cannot boot from sc1 or st1; use them in additionalVolumes"


def _tags(group: Group) -> Refusals:
    if len(group.instance_name) > LONGEST_TAG_VALUE:
        yield "instanceName", f"with instancePrefix, it must fit a tag's {LONGEST_TAG_VALUE} characters"
    for key in node_template_tags(group):
        if len(key) > LONGEST_TAG_KEY:
            yield "propagateASGTags", f"a tag's key has up to {LONGEST_TAG_KEY} characters, so not {key}"


def _access(group: Group) -> Refusals:
    if group.ssh.source_security_group_ids and group.ssh.allow is None and not group.allows_ssh:
        yield "ssh.sourceSecurityGroupIds", "it needs ssh.allow or a key"
    if (iam := group.spec.iam) and (iam.instance_role_arn or iam.instance_profile_arn):
        for flag, on in (group.get("iam.withAddonPolicies") or {}).items():
            if on:
                yield f"iam.withAddonPolicies.{flag}", "an existing role is never changed, so grant it there"


def _self_managed(group: Group) -> Refusals:
    mix, security = group.as_self_managed.instances_distribution, group.security_groups
    if mix and not (mix.instance_types or group.selects_types):
        yield "instancesDistribution.instanceTypes", "list the types, or set instanceSelector"
    takes_pools = mix and mix.spot_allocation_strategy in (None, "lowest-price")
    if mix and mix.spot_instance_pools is not None and not takes_pools:
        yield "instancesDistribution.spotInstancePools", "it applies only to the strategy lowest-price"
    if security.with_local is False and security.with_shared is False and not security.attach_ids:
        yield "securityGroups.attachIDs", "without withLocal and withShared, the nodes need a group from here"


def _beyond_eks(group: Group) -> Refusals:
    """EKS takes fewer labels and taints than Kubernetes does."""
    for key, value in (group.spec.labels or {}).items():
        if not value:
            yield f"labels.{key}", "EKS takes no empty value on a managed group"
        if key.startswith(EKS_LABEL_PREFIXES):
            yield f"labels.{key}", "EKS keeps this prefix for itself"
    for path, keys in (("labels", group.labels), ("taints", [taint.key for taint in group.taints])):
        for key in keys:
            if len(key) > LONGEST_KEY:
                yield path, f"EKS takes keys of up to {LONGEST_KEY} characters, so not {key}"


def _managed(group: Group) -> Refusals:
    yield from _beyond_eks(group)
    repair = group.as_managed.node_repair_config
    for override in (repair and repair.node_repair_config_overrides) or ():
        if override.repair_action not in (None, *REPAIR_ACTIONS):
            why = f"it must be one of {', '.join(REPAIR_ACTIONS)}, not {override.repair_action}"
            yield "nodeRepairConfig.nodeRepairConfigOverrides[].repairAction", why
    if group.launch_template:
        yield from _beside_template(group)
        return
    if group.system is System.WINDOWS:
        for path, value in (
            ("overrideBootstrapCommand", group.spec.override_bootstrap_command),
            ("maxPodsPerNode", group.spec.max_pods_per_node),
            ("ami", group.custom_image),
        ):
            if value:
                yield path, "EKS boots managed Windows nodes itself, so use nodeGroups for this"
    if group.system is System.AL2 and group.spec.override_bootstrap_command and not group.custom_image:
        yield "overrideBootstrapCommand", "EKS runs its own command unless ami is an image id"
    if group.system is System.UBUNTU and group.release:
        yield "releaseVersion", "EKS has no releases of Ubuntu; set ami to an image id instead"


def _beside_template(group: Group) -> Refusals:
    why = "launchTemplate names your own template, so set this there"
    for path in TEMPLATE_FIELDS:
        if group.get(path) and group.get(path) != SPELLED_OUT.get(path):
            yield path, why
    if group.spec.disable_imdsv1 is False:
        yield "disableIMDSv1", why
    if group.custom_image:
        yield "ami", why
    if group.spec.instance_type:
        yield "instanceType", f"{why}, or use instanceTypes"
    version = group.launch_template and group.launch_template.version
    if version and not (version.isascii() and version.isdigit()):
        yield "launchTemplate.version", "it must be a version's number"
