"""A cluster's settings, which are stored in DescribeCluster's shape and never mutated."""

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.documents import at, merge, nest

TYPE = "BrokerNodeGroupInfo.InstanceType"
SUBNETS = "BrokerNodeGroupInfo.ClientSubnets"
VOLUME = "BrokerNodeGroupInfo.StorageInfo.EbsStorageInfo.VolumeSize"
THROUGHPUT = "BrokerNodeGroupInfo.StorageInfo.EbsStorageInfo.ProvisionedThroughput"
CONNECTIVITY = "BrokerNodeGroupInfo.ConnectivityInfo"
MULTI_VPC = f"{CONNECTIVITY}.VpcConnectivity.ClientAuthentication"
VERSION = "CurrentBrokerSoftwareInfo.KafkaVersion"
CLIENT_BROKER = "EncryptionInfo.EncryptionInTransit.ClientBroker"
IN_CLUSTER = "EncryptionInfo.EncryptionInTransit.InCluster"

SCHEMES = ("Sasl.Iam", "Sasl.Scram", "Tls")
LOG_DESTINATIONS = {"CloudWatchLogs": "LogGroup", "Firehose": "DeliveryStream", "S3": "Bucket"}
NO_MONITORING = {
    "EnhancedMonitoring": "DEFAULT",
    "OpenMonitoring": {
        "Prometheus": {"JmxExporter": {"EnabledInBroker": False}, "NodeExporter": {"EnabledInBroker": False}}
    },
}


def schemes_on(authentication: Json | None) -> set[str]:
    return {scheme for scheme in SCHEMES if at(authentication, f"{scheme}.Enabled")}


def is_anonymous(info: Json) -> bool:
    """A cluster that does not say accepts anonymous clients if it has no scheme, or a plaintext listener."""
    stated = at(info, "ClientAuthentication.Unauthenticated.Enabled")
    if stated is not None:
        return bool(stated)
    return not schemes_on(info.get("ClientAuthentication")) or at(info, CLIENT_BROKER) not in (None, "TLS")


def broker_subnet(info: Json, number: int) -> str:
    subnets: list[str] = at(info, SUBNETS)
    return subnets[(number - 1) % len(subnets)]


def is_public(info: Json) -> bool:
    return bool(at(info, f"{CONNECTIVITY}.PublicAccess.Type") == "SERVICE_PROVIDED_EIPS")


def spelled_schemes(authentication: Json | None) -> Json:
    on = schemes_on(authentication)
    return merge({}, *(nest(scheme, {"Enabled": scheme in on}) for scheme in SCHEMES))


def spelled_authentication(info: Json) -> Json:
    given = info.get("ClientAuthentication")
    return merge(
        spelled_schemes(given),
        nest("Tls.CertificateAuthorityArnList", sorted(at(given, "Tls.CertificateAuthorityArnList") or ())),
        nest("Unauthenticated.Enabled", is_anonymous(info)),
    )


def requested_authentication(given: Json) -> Json:
    """Naming certificate authorities turns mutual TLS on, unless the request says otherwise."""
    if at(given, "Tls.CertificateAuthorityArnList"):
        return merge(nest("Tls.Enabled", True), given)
    return given


def spelled_logging(logging: Json | None) -> Json:
    return merge({"BrokerLogs": {target: {"Enabled": False} for target in LOG_DESTINATIONS}}, logging or {})


def software(configuration: Json | None) -> Json:
    """The patch that attaches a request's ConfigurationInfo."""
    if not configuration:
        return {}
    attached = {"ConfigurationArn": configuration["Arn"], "ConfigurationRevision": configuration["Revision"]}
    return {"CurrentBrokerSoftwareInfo": attached}


def attached_configuration(info: Json) -> Json | None:
    current = info.get("CurrentBrokerSoftwareInfo", {})
    if "ConfigurationArn" not in current:
        return None
    return {"Arn": current["ConfigurationArn"], "Revision": current.get("ConfigurationRevision")}
