"""A cluster's settings as one flat mapping, whether they come from a spec or from Google."""

from typing import Any

from clusterwright.clouds.google.resource import is_unspecified
from clusterwright.engine.documents import dig
from clusterwright.engine.steps import as_text
from clusterwright.jsontypes import Json
from clusterwright.kinds.aws_cluster.model import FieldPath

Settings = dict[FieldPath, Any]  # A path is the same under forProvider, on the wire and in a mask.
Paths = tuple[FieldPath, ...]

VERSION: FieldPath = "controlPlane.version"
INSTANCE_TYPE: FieldPath = "controlPlane.instanceType"
PROFILE: FieldPath = "controlPlane.iamInstanceProfile"
TAGS: FieldPath = "controlPlane.tags"
ROOT_KEY: FieldPath = "controlPlane.rootVolume.kmsKeyArn"
PROXY: FieldPath = "controlPlane.proxyConfig"
SSH: FieldPath = "controlPlane.sshConfig"
SECURITY_GROUPS: FieldPath = "controlPlane.securityGroupIds"
SESSION_NAME: FieldPath = "controlPlane.awsServicesAuthentication.roleSessionName"
TENANCY: FieldPath = "controlPlane.instancePlacement.tenancy"
ADMIN_USERS: FieldPath = "authorization.adminUsers"
ADMIN_GROUPS: FieldPath = "authorization.adminGroups"
OWN_RULES: FieldPath = "networking.perNodePoolSgRulesDisabled"
IMAGE_CHECKS: FieldPath = "binaryAuthorization.evaluationMode"
LOGGING: FieldPath = "loggingConfig.componentConfig.enableComponents"
PROMETHEUS: FieldPath = "monitoringConfig.managedPrometheusConfig.enabled"
CLOUD_MONITORING: FieldPath = "monitoringConfig.cloudMonitoringConfig.enabled"
FLEET: FieldPath = "fleet.project"

ROOT_VOLUME: Paths = (
    "controlPlane.rootVolume.sizeGib",
    "controlPlane.rootVolume.volumeType",
    ROOT_KEY,
    "controlPlane.rootVolume.iops",
    "controlPlane.rootVolume.throughput",
)
MAIN_VOLUME: Paths = (
    "controlPlane.mainVolume.sizeGib",
    "controlPlane.mainVolume.volumeType",
    "controlPlane.mainVolume.kmsKeyArn",
    "controlPlane.mainVolume.iops",
    "controlPlane.mainVolume.throughput",
)
# The settings that only a GP3 volume has, each with the type of its volume and its default.
GP3_ONLY: dict[FieldPath, tuple[FieldPath, int]] = {
    "controlPlane.rootVolume.iops": ("controlPlane.rootVolume.volumeType", 3000),
    "controlPlane.rootVolume.throughput": ("controlPlane.rootVolume.volumeType", 125),
    "controlPlane.mainVolume.iops": ("controlPlane.mainVolume.volumeType", 3000),
    "controlPlane.mainVolume.throughput": ("controlPlane.mainVolume.volumeType", 125),
}

IN_PLACE: Paths = ("description", ADMIN_USERS, ADMIN_GROUPS, OWN_RULES, IMAGE_CHECKS, LOGGING, PROMETHEUS)
# A change to one of these may replace the control plane's replicas.
ROLLING: Paths = (
    *(INSTANCE_TYPE, PROFILE, SECURITY_GROUPS, TENANCY, SESSION_NAME),
    "controlPlane.awsServicesAuthentication.roleArn",
    "controlPlane.configEncryption.kmsKeyArn",
    "controlPlane.proxyConfig.secretArn",
    "controlPlane.proxyConfig.secretVersion",
    "controlPlane.sshConfig.ec2KeyPair",
    *ROOT_VOLUME,
)
IMMUTABLE: Paths = (
    "awsRegion",
    FLEET,
    CLOUD_MONITORING,
    "networking.vpcId",
    "networking.podAddressCidrBlocks",
    "networking.serviceAddressCidrBlocks",
    "controlPlane.subnetIds",
    "controlPlane.databaseEncryption.kmsKeyArn",
    *MAIN_VOLUME,
)
PATHS = (*IN_PLACE, *ROLLING, VERSION, *IMMUTABLE)

# What a setting is when nobody chose it. The instance type has no fixed default: it follows the version.
DEFAULTS: Settings = {
    "controlPlane.rootVolume.volumeType": "GP2",
    "controlPlane.mainVolume.volumeType": "GP2",
    "controlPlane.rootVolume.sizeGib": 32,
    "controlPlane.mainVolume.sizeGib": 8,
    SESSION_NAME: "multicloud-service-agent",
    TENANCY: "DEFAULT",
    IMAGE_CHECKS: "DISABLED",
    LOGGING: ["SYSTEM_COMPONENTS"],
    OWN_RULES: False,
    PROMETHEUS: False,
}
# The schema requires these, or they have no default to go back to.
NEVER_UNDONE = {VERSION, INSTANCE_TYPE, PROFILE, ADMIN_USERS, *IMMUTABLE} - {*MAIN_VOLUME, CLOUD_MONITORING}
# An empty value clears these. Anywhere else it leaves the choice to Google.
CLEARABLE: Paths = ("description", ROOT_KEY, SECURITY_GROUPS, ADMIN_USERS, ADMIN_GROUPS)


def from_spec(for_provider: Json) -> Settings:
    settings = {}
    for path in PATHS:
        value = dig(for_provider, path)
        if isinstance(value, list):
            value = [item for item in value if not is_unspecified(item)]
        is_chosen = value or value is False or (path in CLEARABLE and value is not None)
        if is_chosen and not is_unspecified(value):
            settings[path] = value
    settings[FLEET] = "projects/" + settings[FLEET].removeprefix("projects/")
    return settings


def from_reply(cluster: Json) -> Settings:
    found = {path: dig(cluster, path) for path in PATHS}
    # Google returns lists in any order.
    return DEFAULTS | {
        path: sorted(value, key=as_text) if isinstance(value, list) else value
        for path, value in found.items()
        if value is not None
    }


def default(path: FieldPath, settings: Settings) -> Any:
    if path in GP3_ONLY and not needs_gp3(path, settings):
        return GP3_ONLY[path][1]
    return DEFAULTS.get(path)


def needs_gp3(path: FieldPath, settings: Settings) -> bool:
    """Whether the setting is one that its volume's type does not have."""
    return path in GP3_ONLY and settings.get(GP3_ONLY[path][0]) != "GP3"


def same(path: str, live: Any, wanted: Any) -> bool:
    if isinstance(live, list) and isinstance(wanted, list):
        return set(map(as_text, live)) == set(map(as_text, wanted))
    if path == PROFILE and live and live.startswith("arn:") != wanted.startswith("arn:"):
        return bool(live.rpartition("/")[2] == wanted.rpartition("/")[2])
    return bool((live or None) == (wanted or None))
