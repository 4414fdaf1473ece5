"""Changes to a running cluster: one kind for each call, and never a change that changes nothing."""

import json
from collections.abc import Callable

from clusterwright_sandbox.aws.eks import access
from clusterwright_sandbox.aws.eks import cluster_rules as rules
from clusterwright_sandbox.aws.eks.clusters import place_interfaces, start_logging
from clusterwright_sandbox.aws.eks.model import (
    Cluster,
    EksRegion,
    Part,
    bad_request,
    checked_tags,
    in_use,
    invalid,
    minor_of,
    not_found,
    operation,
)
from clusterwright_sandbox.aws.eks.updates import check_updatable, start_update, timed
from clusterwright_sandbox.aws.eks.versions import check_version, platform_version
from clusterwright_sandbox.core import Json

MODES = ("CONFIG_MAP", "API_AND_CONFIG_MAP", "API")
Change = Callable[[Cluster, Json], Json]
"""Checks a request, and gives the members of the cluster's record that it would replace."""


def _logging(cluster: Cluster, request: Json) -> Json:
    logging = rules.logging_after(rules.enabled_logs(cluster.record["logging"]), request["logging"])
    if logging == cluster.record["logging"]:
        raise invalid("No changes needed for the logging config provided")
    return {"logging": logging}


def _endpoint(cluster: Cluster, request: Json) -> Json:
    network = cluster.network | rules.endpoint_access(cluster.network, request["resourcesVpcConfig"])
    if network == cluster.network:
        raise invalid(
            "Cluster is already at the desired configuration with endpointPrivateAccess: "
            f"{str(network['endpointPrivateAccess']).lower()} , endpointPublicAccess: "
            f"{str(network['endpointPublicAccess']).lower()}, and Public Endpoint Restrictions: "
            f"[{', '.join(network['publicAccessCidrs'])}]"
        )
    return {"resourcesVpcConfig": network}


def _placement(cluster: Cluster, request: Json) -> Json:
    region, keys = cluster.region, ("subnetIds", "securityGroupIds")
    network = cluster.network | {
        key: value for key, value in request["resourcesVpcConfig"].items() if key in keys
    }
    rules.check_placement(region, network, network["vpcId"])
    before, after = (
        {region.subnets[key].availability_zone for key in one["subnetIds"] if key in region.subnets}
        for one in (cluster.network, network)
    )
    if not before <= after:
        raise invalid(
            f"Provided subnets belong to the AZs '{','.join(sorted(after))}'. But they should belong to "
            f"the exact set of AZs '{','.join(sorted(before))}' in which subnets were provided during "
            "cluster creation."
        )
    is_same = all(set(network[key]) == set(cluster.network[key]) for key in keys)
    return {"resourcesVpcConfig": cluster.network if is_same else network}


def _access(cluster: Cluster, request: Json) -> Json:
    current, wanted = cluster.authentication_mode, request["accessConfig"].get("authenticationMode")
    if wanted not in MODES or MODES.index(wanted) != MODES.index(current) + 1:
        raise invalid(f"Unsupported authentication mode update from {current} to {wanted}")
    return {"accessConfig": {"authenticationMode": wanted}}


def _upgrade_policy(cluster: Cluster, request: Json) -> Json:
    check_version(cluster.record["version"], request["upgradePolicy"].get("supportType", ""))
    return {"upgradePolicy": request["upgradePolicy"]}


def _as_given(_: Cluster, request: Json) -> Json:
    return {key: value for key, value in request.items() if key not in ("name", "clientRequestToken")}


def _auto_mode(cluster: Cluster, request: Json) -> Json:
    return rules.auto_mode(cluster.region, cluster.record, request)


# An update's type, the request members that ask for it, its check, and its duration.
KINDS: tuple[tuple[str, tuple[str, ...], Change, str], ...] = (
    ("LoggingUpdate", ("logging",), _logging, "eks.update"),
    (
        "EndpointAccessUpdate",
        ("endpointPublicAccess", "endpointPrivateAccess", "publicAccessCidrs"),
        _endpoint,
        "eks.update_network",
    ),
    ("VpcConfigUpdate", ("subnetIds", "securityGroupIds"), _placement, "eks.update_network"),
    ("AccessConfigUpdate", ("accessConfig",), _access, "eks.update"),
    ("UpgradePolicyUpdate", ("upgradePolicy",), _upgrade_policy, "eks.update"),
    ("ZonalShiftConfigUpdate", ("zonalShiftConfig",), _as_given, "eks.update"),
    (
        "AutoModeUpdate",
        ("computeConfig", "storageConfig", "kubernetesNetworkConfig"),
        _auto_mode,
        "eks.update_network",
    ),
    ("RemoteNetworkConfigUpdate", ("remoteNetworkConfig",), _as_given, "eks.update_network"),
    ("DeletionProtectionUpdate", ("deletionProtection",), _as_given, "eks.update"),
    ("ControlPlaneScalingConfigUpdate", ("controlPlaneScalingConfig",), _as_given, "eks.update_network"),
    (
        "ControlPlaneComponentConfigUpdate",
        ("kubeApiServerConfig", "kubeSchedulerConfig", "kubeControllerManagerConfig"),
        _as_given,
        "eks.update_network",
    ),
)
UNSET: Json = {
    "zonalShiftConfig": {"enabled": False},
    "computeConfig": {"enabled": False, "nodePools": [], "nodeRoleArn": None},
    "storageConfig": {"blockStorage": {"enabled": False}},
}
PARAMETER_NAMES = {
    "logging": "ClusterLogging",
    "accessConfig": "AuthenticationMode",
    "subnetIds": "Subnets",
    "securityGroupIds": "SecurityGroups",
    "controlPlaneScalingConfig": "UpdatedTier",
}


def _idle(eks_region: EksRegion, request: Json) -> Cluster:
    cluster = eks_region.cluster(request)
    check_updatable(cluster, cluster)
    return cluster


@operation
def update_cluster_config(eks_region: EksRegion, request: Json) -> Json:
    cluster = _idle(eks_region, request)
    given = request | {
        key: value
        for key, value in request.get("resourcesVpcConfig", {}).items()
        if value != [] or key == "securityGroupIds"
    }
    asked = [kind for kind in KINDS if given.keys() & set(kind[1])]
    if len(asked) != 1:
        raise invalid(
            "Only one type of update can be allowed."
            if asked
            else "The type for cluster update was not provided."
        )
    [(kind, members, change, duration)] = asked
    changed = change(cluster, request)
    if all(cluster.record.get(key, UNSET.get(key)) == value for key, value in changed.items()):
        raise invalid(f"No changes needed for the {members[0]} provided")

    def apply() -> None:
        had_entries = cluster.authentication_mode != "CONFIG_MAP"
        cluster.record.update(changed)
        if kind == "VpcConfigUpdate":
            place_interfaces(cluster, cluster.network["clusterSecurityGroupId"])
        if not had_entries:
            access.add_initial_entries(cluster)
        if kind == "AutoModeUpdate":
            access.admit_auto_mode_nodes(cluster)
        if kind == "LoggingUpdate":
            start_logging(cluster)

    params = {
        PARAMETER_NAMES.get(key, key[0].upper() + key[1:]): json.dumps(given[key])
        for key in members
        if key in given
    }
    return start_update(cluster, cluster, kind, params, timed(duration, apply))


@operation
def update_cluster_version(eks_region: EksRegion, request: Json) -> Json:
    cluster, version = _idle(eks_region, request), request["version"]
    current, is_rollback = cluster.record["version"], version == cluster.previous_version
    check_version(version, "EXTENDED")
    if version == current:
        raise invalid(f"Cluster is already at the desired Kubernetes version {version}")
    if minor_of(version) != cluster.minor + 1 and not is_rollback:
        raise invalid(f"Unsupported Kubernetes minor version update from {current} to {version}")
    skew = 0 if eks_region.region.switch("eks.upgrade_needs_matching_groups") else 2
    behind = [
        name
        for name, group in cluster.node_groups.items()
        if minor_of(group.record["version"]) < cluster.minor - skew
    ]
    if behind and not is_rollback:
        raise invalid(
            f"Nodegroups {behind} must be updated to match cluster version {current} before updating the "
            "cluster version"
        )
    upgraded = {"version": version, "platformVersion": platform_version(version)}

    def apply() -> None:
        cluster.record.update(upgraded)
        cluster.previous_version = None if is_rollback else current

    params = {"Version": version, "PlatformVersion": upgraded["platformVersion"]}
    return start_update(
        cluster,
        cluster,
        "VersionRollback" if is_rollback else "VersionUpdate",
        params,
        timed("eks.upgrade", apply),
    )


@operation
def associate_encryption_config(eks_region: EksRegion, request: Json) -> Json:
    cluster = _idle(eks_region, request)
    if cluster.record["encryptionConfig"]:
        raise invalid("Encryption is already enabled for this cluster")
    configs = rules.check_encryption(eks_region.region, request["encryptionConfig"])
    work = timed("eks.upgrade", lambda: cluster.record.update(encryptionConfig=configs))
    return start_update(
        cluster, cluster, "AssociateEncryptionConfig", {"EncryptionConfig": json.dumps(configs)}, work
    )


@operation
def associate_identity_provider_config(eks_region: EksRegion, request: Json) -> Json:
    cluster, oidc, tags = _idle(eks_region, request), request["oidc"], checked_tags(request)
    name = oidc["identityProviderConfigName"]
    if cluster.identity_providers:
        raise in_use("The cluster already has an OIDC identity provider; only one can be associated")
    if not oidc["issuerUrl"].startswith("https://") or "?" in oidc["issuerUrl"]:
        raise invalid("The issuerUrl must begin with https:// and have no query")
    identity = {
        "identityProviderConfigArn": cluster.part_arn("identityproviderconfig", f"oidc/{name}"),
        "clusterName": cluster.name,
    }
    provider = Part(oidc | identity | {"tags": tags, "status": "CREATING"})
    if not cluster.next_failure:
        cluster.identity_providers[name] = provider
    work = timed("eks.update_network", lambda: provider.record.update(status="ACTIVE"))
    return start_update(
        cluster,
        cluster,
        "AssociateIdentityProviderConfig",
        {"IdentityProviderConfig": json.dumps([{"type": "oidc", "name": name}])},
        work,
    ) | {"tags": tags}


def _identity_provider(cluster: Cluster, request: Json) -> Part:
    if request["identityProviderConfig"]["type"] != "oidc":
        raise bad_request("The only type of identity provider is oidc")
    if (name := request["identityProviderConfig"]["name"]) not in cluster.identity_providers:
        raise not_found(f"No identity provider config found for name: {name}.")
    return cluster.identity_providers[name]


@operation
def disassociate_identity_provider_config(eks_region: EksRegion, request: Json) -> Json:
    cluster = _idle(eks_region, request)
    _identity_provider(cluster, request).record["status"] = "ACTIVE" if cluster.next_failure else "DELETING"
    params = {"IdentityProviderConfig": json.dumps([request["identityProviderConfig"]])}
    return start_update(
        cluster,
        cluster,
        "DisassociateIdentityProviderConfig",
        params,
        timed("eks.update_network", cluster.identity_providers.clear),
    )


@operation
def describe_identity_provider_config(eks_region: EksRegion, request: Json) -> Json:
    return {
        "identityProviderConfig": {"oidc": _identity_provider(eks_region.cluster(request), request).record}
    }


@operation
def list_identity_provider_configs(eks_region: EksRegion, request: Json) -> Json:
    return {
        "identityProviderConfigs": [
            {"type": "oidc", "name": name} for name in eks_region.cluster(request).identity_providers
        ]
    }
