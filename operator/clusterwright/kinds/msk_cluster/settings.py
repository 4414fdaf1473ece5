"""A cluster's settings as one flat mapping, whether they come from a spec or from AWS."""

from functools import cache
from typing import Any

from clusterwright.engine.documents import dig, leaves, nest
from clusterwright.jsontypes import Json

Settings = dict[str, Any]  # By dotted path under forProvider.

BROKERS = "brokerNodeGroupInfo"
SUBNETS = f"{BROKERS}.clientSubnets"
SECURITY_GROUPS = f"{BROKERS}.securityGroups"
INSTANCE_TYPE = f"{BROKERS}.instanceType"
STORAGE = f"{BROKERS}.storageInfo"
VOLUME_SIZE = f"{STORAGE}.ebsStorageInfo.volumeSize"
THROUGHPUT = f"{STORAGE}.ebsStorageInfo.provisionedThroughput"
CONNECTIVITY = f"{BROKERS}.connectivityInfo"
PUBLIC_ACCESS = f"{CONNECTIVITY}.publicAccess.type"
MULTI_VPC = f"{CONNECTIVITY}.vpcConnectivity"
AUTHENTICATION = "clientAuthentication"
AUTHORITIES = f"{AUTHENTICATION}.tls.certificateAuthorityARNList"
ANONYMOUS = f"{AUTHENTICATION}.unauthenticated.enabled"
CLIENT_BROKER = "encryptionInfo.encryptionInTransit.clientBroker"
IN_CLUSTER = "encryptionInfo.encryptionInTransit.inCluster"
KMS_KEY = "encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID"
CONFIGURATION = "configurationInfo"
CONFIGURATION_ARN = f"{CONFIGURATION}.arn"
REVISION = f"{CONFIGURATION}.revision"
LOGS = "loggingInfo.brokerLogs"
COUNT = "numberOfBrokerNodes"
VERSION = "kafkaVersion"
STORAGE_MODE = "storageMode"

SCHEMES = ("sasl.iam.enabled", "sasl.scram.enabled", "tls.enabled")
IMMUTABLE = (SUBNETS, SECURITY_GROUPS, IN_CLUSTER, KMS_KEY)
SETS = (SUBNETS, SECURITY_GROUPS, AUTHORITIES)

# What AWS means when it leaves a setting out of a reply.
DEFAULTS: Settings = {
    PUBLIC_ACCESS: "DISABLED",
    **{f"{MULTI_VPC}.{AUTHENTICATION}.{scheme}": False for scheme in SCHEMES},
    f"{THROUGHPUT}.enabled": False,
    **{f"{AUTHENTICATION}.{scheme}": False for scheme in SCHEMES},
    AUTHORITIES: [],
    CLIENT_BROKER: "TLS",
    IN_CLUSTER: True,
    "enhancedMonitoring": "DEFAULT",
    **{f"openMonitoring.prometheus.{name}Exporter.enabledInBroker": False for name in ("jmx", "node")},
    **{f"{LOGS}.{target}.enabled": False for target in ("cloudWatchLogs", "firehose", "s3")},
    STORAGE_MODE: "LOCAL",
}

# Details that mean nothing while their switch is off, and turn it on when it is left unset.
SWITCH_OF = {
    f"{THROUGHPUT}.volumeThroughput": f"{THROUGHPUT}.enabled",
    AUTHORITIES: f"{AUTHENTICATION}.tls.enabled",
    f"{LOGS}.cloudWatchLogs.logGroup": f"{LOGS}.cloudWatchLogs.enabled",
    f"{LOGS}.firehose.deliveryStream": f"{LOGS}.firehose.enabled",
    f"{LOGS}.s3.bucket": f"{LOGS}.s3.enabled",
    f"{LOGS}.s3.prefix": f"{LOGS}.s3.enabled",
}

# Where a reply keeps what a request puts elsewhere.
REPORTED_AT = {
    VERSION: "CurrentBrokerSoftwareInfo.KafkaVersion",
    CONFIGURATION_ARN: "CurrentBrokerSoftwareInfo.ConfigurationArn",
    REVISION: "CurrentBrokerSoftwareInfo.ConfigurationRevision",
}
API_NAMES = {
    "dataVolumeKMSKeyID": "DataVolumeKMSKeyId",
    "certificateAuthorityARNList": "CertificateAuthorityArnList",
}

PATHS = frozenset(
    {*DEFAULTS, *SWITCH_OF, *REPORTED_AT, *IMMUTABLE, INSTANCE_TYPE, VOLUME_SIZE, ANONYMOUS, COUNT}
)


def from_spec(for_provider: Json) -> Settings:
    settings = {path: value for path, value in leaves(for_provider) if path in PATHS and value != ""}
    for detail, switch in SWITCH_OF.items():
        if settings.get(detail):
            settings.setdefault(switch, True)
    if settings.get(SECURITY_GROUPS) == []:
        del settings[SECURITY_GROUPS]
    if CONFIGURATION_ARN not in settings:
        settings.pop(REVISION, None)  # Its optional reference has no target.
    return _without_idle_details(settings)


def from_reply(cluster: Json) -> Settings:
    found = {path: dig(cluster, REPORTED_AT.get(path) or api_path(path)) for path in PATHS}
    settings = {path: value for path, value in found.items() if value not in (None, "")}
    settings |= {path: sorted(settings[path]) for path in SETS if path in settings}  # AWS shuffles them.
    if settings.get(AUTHORITIES):
        settings.setdefault(SWITCH_OF[AUTHORITIES], True)
    # Older clusters do not report it. They let anyone in if they have no scheme, or a plaintext listener.
    settings.setdefault(ANONYMOUS, not has_scheme(settings) or has_plaintext(settings))
    return DEFAULTS | _without_idle_details(settings)


def has_scheme(settings: Settings) -> bool:
    return any(settings.get(f"{AUTHENTICATION}.{scheme}") for scheme in SCHEMES)


def has_plaintext(settings: Settings) -> bool:
    return settings.get(CLIENT_BROKER) in ("PLAINTEXT", "TLS_PLAINTEXT")


def _without_idle_details(settings: Settings) -> Settings:
    return {
        path: value
        for path, value in settings.items()
        if path not in SWITCH_OF or settings.get(SWITCH_OF[path]) is not False
    }


def target_of(live: Settings, wanted: Settings) -> Settings:
    """What the cluster's settings become: the wanted ones, and the live ones for the rest."""
    return DEFAULTS | _without_idle_details(live | wanted)


def same(path: str, live: Any, wanted: Any) -> bool:
    if path in SETS:
        return set(live or ()) == set(wanted or ())
    if path == KMS_KEY and live and wanted:
        return bool(live == wanted or live.endswith(f":key/{wanted}"))
    return bool(live == wanted)


def within(path: str, *blocks: str) -> bool:
    return any(path == block or path.startswith(f"{block}.") for block in blocks)


@cache
def api_path(path: str) -> str:
    return ".".join(API_NAMES.get(name) or name[0].upper() + name[1:] for name in path.split("."))


def request(settings: Settings, block: str = "") -> Any:
    """The settings, or one block of them, in the shape of an API request."""
    document = nest({api_path(path): value for path, value in settings.items()})
    return dig(document, api_path(block)) if block else document
