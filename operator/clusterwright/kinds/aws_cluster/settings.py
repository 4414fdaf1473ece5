"""A cluster's settings as one flat mapping, whether they come from a spec or from Google."""

from typing import Any

from clusterwright.clouds.google.resource import is_unspecified
from clusterwright.engine.documents import dig
from clusterwright.engine.steps import as_text
from clusterwright.jsontypes import Json

Settings = dict[str, Any]  # By dotted path, which is the same under forProvider, on the wire and in a mask.

VERSION = "controlPlane.version"
INSTANCE_TYPE = "controlPlane.instanceType"
PROFILE = "controlPlane.iamInstanceProfile"
TAGS = "controlPlane.tags"
ROOT_VOLUME, MAIN_VOLUME = "controlPlane.rootVolume", "controlPlane.mainVolume"
ROOT_KEY = f"{ROOT_VOLUME}.kmsKeyArn"
PROXY, SSH = "controlPlane.proxyConfig", "controlPlane.sshConfig"
SECURITY_GROUPS = "controlPlane.securityGroupIds"
SESSION_NAME = "controlPlane.awsServicesAuthentication.roleSessionName"
TENANCY = "controlPlane.instancePlacement.tenancy"
ADMIN_USERS, ADMIN_GROUPS = "authorization.adminUsers", "authorization.adminGroups"
OWN_RULES = "networking.perNodePoolSgRulesDisabled"
IMAGE_CHECKS = "binaryAuthorization.evaluationMode"
LOGGING = "loggingConfig.componentConfig.enableComponents"
PROMETHEUS = "monitoringConfig.managedPrometheusConfig.enabled"
CLOUD_MONITORING = "monitoringConfig.cloudMonitoringConfig.enabled"
FLEET = "fleet.project"

GP3_DEFAULTS = {"iops": 3000, "throughput": 125}
VOLUME = ("sizeGib", "volumeType", "kmsKeyArn", *GP3_DEFAULTS)

IN_PLACE = ("description", ADMIN_USERS, ADMIN_GROUPS, OWN_RULES, IMAGE_CHECKS, LOGGING, PROMETHEUS)
# A change to one of these may replace the control plane's replicas.
ROLLING = (
    *(INSTANCE_TYPE, PROFILE, SECURITY_GROUPS, TENANCY, SESSION_NAME),
    *("controlPlane.awsServicesAuthentication.roleArn", "controlPlane.configEncryption.kmsKeyArn"),
    *(f"{PROXY}.secretArn", f"{PROXY}.secretVersion", f"{SSH}.ec2KeyPair"),
    *(f"{ROOT_VOLUME}.{name}" for name in VOLUME),
)
IMMUTABLE = (
    *("awsRegion", FLEET, CLOUD_MONITORING),
    *("networking.vpcId", "networking.podAddressCidrBlocks", "networking.serviceAddressCidrBlocks"),
    *("controlPlane.subnetIds", "controlPlane.databaseEncryption.kmsKeyArn"),
    *(f"{MAIN_VOLUME}.{name}" for name in VOLUME),
)
PATHS = (*IN_PLACE, *ROLLING, VERSION, *IMMUTABLE)

# What a setting is when nobody chose it. The instance type has no fixed default: it follows the version.
DEFAULTS: Settings = {
    **{f"{volume}.volumeType": "GP2" for volume in (ROOT_VOLUME, MAIN_VOLUME)},
    f"{ROOT_VOLUME}.sizeGib": 32,
    f"{MAIN_VOLUME}.sizeGib": 8,
    SESSION_NAME: "multicloud-service-agent",
    TENANCY: "DEFAULT",
    IMAGE_CHECKS: "DISABLED",
    LOGGING: ["SYSTEM_COMPONENTS"],
    OWN_RULES: False,
    PROMETHEUS: False,
}
# The schema requires these, or they have no default to go back to.
NEVER_UNDONE = {
    *(VERSION, INSTANCE_TYPE, PROFILE, ADMIN_USERS),
    *(path for path in IMMUTABLE if not path.startswith((MAIN_VOLUME, CLOUD_MONITORING))),
}
# An empty value clears these. Anywhere else it leaves the choice to Google.
CLEARABLE = ("description", ROOT_KEY, SECURITY_GROUPS, ADMIN_USERS, ADMIN_GROUPS)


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


def default(path: str, settings: Settings) -> Any:
    volume, _, name = path.rpartition(".")
    if name in GP3_DEFAULTS and is_gp3(volume, settings):
        return GP3_DEFAULTS[name]
    return DEFAULTS.get(path)


def is_gp3(volume: str, settings: Settings) -> bool:
    return settings.get(f"{volume}.volumeType") == "GP3"


def needs_gp3(path: str, settings: Settings) -> bool:
    """Whether the setting is one that its volume's type does not have."""
    volume, _, name = path.rpartition(".")
    return name in GP3_DEFAULTS and not is_gp3(volume, settings)


def same(path: str, live: Any, wanted: Any) -> bool:
    if isinstance(live, list) and isinstance(wanted, list):
        return set(map(as_text, live)) == set(map(as_text, wanted))
    if path == PROFILE and live and live.startswith("arn:") != wanted.startswith("arn:"):
        return bool(live.rpartition("/")[2] == wanted.rpartition("/")[2])
    return bool((live or None) == (wanted or None))
