"""The control plane's settings by their path in the spec, read from a spec or from EKS."""

from typing import Any

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.documents import dig
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.model import FieldPath

Settings = dict[FieldPath, Any]

VERSION: FieldPath = "metadata.version"
PUBLIC: FieldPath = "vpc.clusterEndpoints.publicAccess"
PRIVATE: FieldPath = "vpc.clusterEndpoints.privateAccess"
CIDRS: FieldPath = "vpc.publicAccessCIDRs"
LOGS: FieldPath = "cloudWatch.clusterLogging.enableTypes"
KEY: FieldPath = "secretsEncryption.keyARN"
AUTHENTICATION: FieldPath = "accessConfig.authenticationMode"
CREATOR_ADMIN: FieldPath = "accessConfig.bootstrapClusterCreatorAdminPermissions"
SUPPORT: FieldPath = "upgradePolicy.supportType"
ZONAL_SHIFT: FieldPath = "zonalShiftConfig.enabled"
TIER: FieldPath = "controlPlaneScalingConfig.tier"
AUTO_MODE: FieldPath = "autoModeConfig.enabled"
POOLS: FieldPath = "autoModeConfig.nodePools"
SERVICE_CIDR: FieldPath = "kubernetesNetworkConfig.serviceIPv4CIDR"
REMOTE_NETWORKS: tuple[FieldPath, ...] = (
    "remoteNetworkConfig.remoteNodeNetworks",
    "remoteNetworkConfig.remotePodNetworks",
)

ANYWHERE = "0.0.0.0/0"
LOG_TYPES = ["api", "audit", "authenticator", "controllerManager", "scheduler"]
# A cluster can only move along this list, one place at a time.
AUTHENTICATION_MODES = ["CONFIG_MAP", "API_AND_CONFIG_MAP", "API"]

# Where EKS keeps the settings that it takes and reports in one shape.
API_PATHS: dict[FieldPath, str] = {
    PUBLIC: "resourcesVpcConfig.endpointPublicAccess",
    PRIVATE: "resourcesVpcConfig.endpointPrivateAccess",
    CIDRS: "resourcesVpcConfig.publicAccessCidrs",
    AUTHENTICATION: "accessConfig.authenticationMode",
    CREATOR_ADMIN: "accessConfig.bootstrapClusterCreatorAdminPermissions",
    SUPPORT: "upgradePolicy.supportType",
    ZONAL_SHIFT: "zonalShiftConfig.enabled",
    TIER: "controlPlaneScalingConfig.tier",
    AUTO_MODE: "computeConfig.enabled",
    POOLS: "computeConfig.nodePools",
    SERVICE_CIDR: "kubernetesNetworkConfig.serviceIpv4Cidr",
    **{path: path for path in REMOTE_NETWORKS},
}
# What a new cluster gets, and what a setting returns to when it leaves the spec.
DEFAULTS: Settings = {
    PUBLIC: True,
    PRIVATE: False,
    CIDRS: [ANYWHERE],
    LOGS: [],
    KEY: None,
    AUTHENTICATION: "API_AND_CONFIG_MAP",
    SUPPORT: "EXTENDED",
    ZONAL_SHIFT: False,
    TIER: "standard",
    AUTO_MODE: False,
    POOLS: [],
    **{path: [] for path in REMOTE_NETWORKS},
}


def from_spec(spec: Json, *, private: bool) -> Settings:
    settings = {path: value for path in (*API_PATHS, LOGS, KEY) if (value := dig(spec, path)) is not None}
    if {"all", "*"} & set(settings.get(LOGS, ())):
        settings[LOGS] = LOG_TYPES
    if not settings.get(CIDRS):
        settings.pop(CIDRS, None)
    if private:
        settings = {PUBLIC: False, PRIVATE: True} | settings
    if settings.get(AUTO_MODE):
        settings.setdefault(POOLS, ["general-purpose", "system"])
    else:
        settings.pop(POOLS, None)
    return _ordered(settings)


def from_reply(cluster: Json) -> Settings:
    found = {path: value for path, api in API_PATHS.items() if (value := dig(cluster, api)) not in (None, [])}
    setups = dig(cluster, "logging.clusterLogging") or ()
    found[LOGS] = [name for setup in setups if setup.get("enabled") for name in setup["types"]]
    found[KEY] = next((dig(each, "provider.keyArn") for each in cluster.get("encryptionConfig", ())), None)
    return _ordered(DEFAULTS | {AUTHENTICATION: "CONFIG_MAP"} | found)


def remote_ranges(spec: Json) -> dict[str, str]:
    """Those of hybrid nodes and their pods, each with its field."""
    return {
        cidr: path for path in REMOTE_NETWORKS for each in dig(spec, path) or () for cidr in each["cidrs"]
    }


def logging_request(enabled: list[str]) -> eks.Logging:
    disabled = [name for name in LOG_TYPES if name not in enabled]
    switches = (enabled, True), (disabled, False)
    return {"clusterLogging": [{"types": types, "enabled": on} for types, on in switches if types]}


def encryption_request(key: str) -> list[eks.EncryptionConfig]:
    return [{"resources": ["secrets"], "provider": {"keyArn": key}}]


def auto_mode_request(settings: Settings, node_role: str | None) -> Json:
    """EKS wants compute, load balancing and storage switched together."""
    enabled, pools = settings[AUTO_MODE], settings[POOLS]
    return {
        "computeConfig.enabled": enabled,
        "computeConfig.nodePools": pools if enabled else None,
        "computeConfig.nodeRoleArn": node_role if enabled and pools else None,
        "kubernetesNetworkConfig.elasticLoadBalancing.enabled": enabled,
        "storageConfig.blockStorage.enabled": enabled,
    }


def minor(version: str) -> int:
    return int(version.split(".")[1])


def _ordered(settings: Settings) -> Settings:
    """Every list among the settings is a set."""
    ordered = dict(settings)
    for path, value in settings.items():
        if path in REMOTE_NETWORKS:
            ordered[path] = [{"cidrs": sorted(set(each["cidrs"]))} for each in value if each.get("cidrs")]
        elif isinstance(value, list):
            ordered[path] = sorted(set(value))
    return ordered
