"""A cluster's settings as one flat mapping, whether they come from a spec or from AWS."""

from functools import cache
from typing import Any

from clusterwright.engine.documents import dig, leaves, nest
from clusterwright.jsontypes import Json
from clusterwright.kinds.msk_cluster.model import FieldPath

Settings = dict[FieldPath, Any]

SUBNETS: FieldPath = "brokerNodeGroupInfo.clientSubnets"
SECURITY_GROUPS: FieldPath = "brokerNodeGroupInfo.securityGroups"
INSTANCE_TYPE: FieldPath = "brokerNodeGroupInfo.instanceType"
STORAGE: FieldPath = "brokerNodeGroupInfo.storageInfo"
VOLUME_SIZE: FieldPath = "brokerNodeGroupInfo.storageInfo.ebsStorageInfo.volumeSize"
THROUGHPUT: FieldPath = "brokerNodeGroupInfo.storageInfo.ebsStorageInfo.provisionedThroughput"
THROUGHPUT_ENABLED: FieldPath = "brokerNodeGroupInfo.storageInfo.ebsStorageInfo.provisionedThroughput.enabled"
VOLUME_THROUGHPUT: FieldPath = (
    "brokerNodeGroupInfo.storageInfo.ebsStorageInfo.provisionedThroughput.volumeThroughput"
)
CONNECTIVITY: FieldPath = "brokerNodeGroupInfo.connectivityInfo"
PUBLIC_ACCESS: FieldPath = "brokerNodeGroupInfo.connectivityInfo.publicAccess.type"
MULTI_VPC: FieldPath = "brokerNodeGroupInfo.connectivityInfo.vpcConnectivity"
AUTHENTICATION: FieldPath = "clientAuthentication"
AUTHORITIES: FieldPath = "clientAuthentication.tls.certificateAuthorityARNList"
ANONYMOUS: FieldPath = "clientAuthentication.unauthenticated.enabled"
CLIENT_BROKER: FieldPath = "encryptionInfo.encryptionInTransit.clientBroker"
IN_CLUSTER: FieldPath = "encryptionInfo.encryptionInTransit.inCluster"
KMS_KEY: FieldPath = "encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID"
CONFIGURATION: FieldPath = "configurationInfo"
CONFIGURATION_ARN: FieldPath = "configurationInfo.arn"
REVISION: FieldPath = "configurationInfo.revision"
LOGS: FieldPath = "loggingInfo.brokerLogs"
COUNT: FieldPath = "numberOfBrokerNodes"
VERSION: FieldPath = "kafkaVersion"
STORAGE_MODE: FieldPath = "storageMode"

SCHEMES: tuple[FieldPath, ...] = (
    "clientAuthentication.sasl.iam.enabled",
    "clientAuthentication.sasl.scram.enabled",
    "clientAuthentication.tls.enabled",
)
IMMUTABLE = (SUBNETS, SECURITY_GROUPS, IN_CLUSTER, KMS_KEY)
SETS = (SUBNETS, SECURITY_GROUPS, AUTHORITIES)

# What AWS means when it leaves a setting out of a reply.
DEFAULTS: Settings = {
    PUBLIC_ACCESS: "DISABLED",
    "brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.iam.enabled": False,
    "brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.scram.enabled": False,
    "brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.tls.enabled": False,
    THROUGHPUT_ENABLED: False,
    **dict.fromkeys(SCHEMES, False),
    AUTHORITIES: [],
    CLIENT_BROKER: "TLS",
    IN_CLUSTER: True,
    "enhancedMonitoring": "DEFAULT",
    "openMonitoring.prometheus.jmxExporter.enabledInBroker": False,
    "openMonitoring.prometheus.nodeExporter.enabledInBroker": False,
    "loggingInfo.brokerLogs.cloudWatchLogs.enabled": False,
    "loggingInfo.brokerLogs.firehose.enabled": False,
    "loggingInfo.brokerLogs.s3.enabled": False,
    STORAGE_MODE: "LOCAL",
}

# Details that mean nothing while their switch is off, and turn it on when it is left unset.
SWITCH_OF: dict[FieldPath, FieldPath] = {
    VOLUME_THROUGHPUT: THROUGHPUT_ENABLED,
    AUTHORITIES: "clientAuthentication.tls.enabled",
    "loggingInfo.brokerLogs.cloudWatchLogs.logGroup": "loggingInfo.brokerLogs.cloudWatchLogs.enabled",
    "loggingInfo.brokerLogs.firehose.deliveryStream": "loggingInfo.brokerLogs.firehose.enabled",
    "loggingInfo.brokerLogs.s3.bucket": "loggingInfo.brokerLogs.s3.enabled",
    "loggingInfo.brokerLogs.s3.prefix": "loggingInfo.brokerLogs.s3.enabled",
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
    settings: Settings = {
        path: value for path, value in leaves(for_provider) if path in PATHS and value != ""
    }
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
    return any(settings.get(scheme) for scheme in SCHEMES)


def has_plaintext(settings: Settings | Json) -> bool:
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


def within(path: str, *blocks: FieldPath) -> bool:
    return any(path == block or path.startswith(f"{block}.") for block in blocks)


@cache
def api_path(path: str) -> str:
    return ".".join(API_NAMES.get(name) or name[0].upper() + name[1:] for name in path.split("."))


def request(settings: Settings, block: FieldPath | None = None) -> Any:
    """The settings, or one block of them, in the shape of an API request."""
    document = nest({api_path(path): value for path, value in settings.items()})
    return dig(document, api_path(block)) if block else document
