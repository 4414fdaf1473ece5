"""The combinations of settings that MSK refuses, at creation and in every update alike."""

from collections.abc import Iterator

from clusterwright_sandbox.aws.msk import catalogue
from clusterwright_sandbox.aws.msk import info as fields
from clusterwright_sandbox.aws.msk.store import Cluster, Msk, bad_request
from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.documents import at

Violations = Iterator[tuple[str, str]]  # A message, and the parameter at fault.


def check(msk: Msk, cluster: Cluster, wanted: Json) -> None:
    """Refuse settings that break a rule which the cluster does not already break."""
    tolerated = set(_violations(msk, cluster, cluster.info)) if cluster.info else set()
    for violation in _violations(msk, cluster, wanted):
        if violation not in tolerated:
            raise bad_request(*violation)
    if wanted["NumberOfBrokerNodes"] > cluster.info.get("NumberOfBrokerNodes", 0):
        _check_quotas(msk, cluster, wanted["NumberOfBrokerNodes"])


def check_instance_type(instance_type: str) -> None:
    if instance_type not in catalogue.INSTANCE_TYPES:
        valid = ", ".join(catalogue.INSTANCE_TYPES)
        raise bad_request(f"Unsupported InstanceType specified. Valid values: [{valid}]", "instanceType")


def _check_quotas(msk: Msk, cluster: Cluster, brokers: int) -> None:
    quotas = msk.world.quotas
    if quotas.exceeded("msk.brokers_per_cluster", brokers):
        raise bad_request("The request exceeds the quota of brokers per cluster.", "numberOfBrokerNodes")
    if quotas["msk.brokers_per_account"] is not None:
        others = sum(
            each.info.get("NumberOfBrokerNodes", 0) for each in cluster.eks_region.live() if each != cluster
        )
        if quotas.exceeded("msk.brokers_per_account", others + brokers):
            raise bad_request("The request exceeds the quota of brokers per account.", "numberOfBrokerNodes")


def _violations(msk: Msk, cluster: Cluster, info: Json) -> Violations:
    properties = _properties(cluster, info)
    yield from _brokers(info)
    yield from _configuration(msk, cluster, info)
    yield from _storage(info, properties)
    yield from _security(msk, info)
    yield from _logging(info)
    yield from _public_access(cluster, info, properties)
    yield from _multi_vpc(msk, info, properties)


def _properties(cluster: Cluster, info: Json) -> dict[str, str]:
    attached = fields.attached_configuration(info)
    stored = attached and cluster.eks_region.configurations.get(attached["Arn"])
    if attached and stored and attached["Revision"] in range(1, len(stored.properties) + 1):
        return stored.properties[int(attached["Revision"]) - 1]
    return {}


def _brokers(info: Json) -> Violations:
    zones, brokers = len(at(info, fields.SUBNETS)), info["NumberOfBrokerNodes"]
    if brokers < 1 or brokers % zones:
        message = f"The number of broker nodes must be a multiple of the {zones} Availability Zones."
        yield message, "numberOfBrokerNodes"
    if not catalogue.is_express(at(info, fields.TYPE)):
        if "Rebalancing" in info:
            yield "Intelligent rebalancing is available only with Express brokers.", "rebalancing"
        return
    if zones != 3:
        yield "Clusters with Express instance types require 3 subnets.", "clientSubnets"
    if at(info, fields.VERSION) not in catalogue.EXPRESS_VERSIONS:
        valid = ", ".join(catalogue.EXPRESS_VERSIONS)
        yield f"Express instance types support only these Kafka versions: [{valid}]", "kafkaVersion"
    if "StorageInfo" in info["BrokerNodeGroupInfo"]:
        yield "The storageInfo parameter is not supported for Express instance types.", "storageInfo"
    if "StorageMode" in info:
        yield "The storageMode parameter is not supported for Express instance types.", "storageMode"


def _configuration(msk: Msk, cluster: Cluster, info: Json) -> Violations:
    if not (attached := fields.attached_configuration(info)):
        return
    stored = cluster.eks_region.configurations.get(attached["Arn"])
    if stored is None or stored.info["State"] == "DELETING":
        yield f"Configuration ARN does not exist: {attached['Arn']}", "configurationInfo"
    elif attached["Revision"] not in range(1, len(stored.revisions) + 1):
        yield f"The configuration has no revision {attached['Revision']}.", "configurationInfo"
    elif msk.switch("configuration_must_list_version"):
        version = at(info, fields.VERSION)
        if version not in (stored.info["KafkaVersions"] or [version]):
            yield f"The configuration does not support Kafka version {version}.", "configurationInfo"


def _storage(info: Json, properties: dict[str, str]) -> Violations:
    instance_type, throughput = at(info, fields.TYPE), at(info, fields.THROUGHPUT) or {}
    if throughput.get("Enabled"):
        most = catalogue.MAX_THROUGHPUT.get(instance_type)
        if most is None:
            yield f"Provisioned throughput is not supported for {instance_type}.", "provisionedThroughput"
        elif not catalogue.MIN_THROUGHPUT <= throughput.get("VolumeThroughput", 0) <= most:
            yield f"Throughput for {instance_type} must be from 250 to {most} MiB/s.", "volumeThroughput"
        if (at(info, fields.VOLUME) or 0) < 10:
            yield "Provisioned throughput needs a volume of at least 10 GiB.", "volumeSize"
    if info.get("StorageMode") == "TIERED":
        if not catalogue.has_tiered_storage(at(info, fields.VERSION)):
            yield "Tiered storage needs Kafka version 2.8.2.tiered, or 3.6.0 and later.", "storageMode"
        if instance_type == catalogue.T3:
            yield f"Tiered storage is not supported for {instance_type}.", "storageMode"
        if properties.get("log.cleanup.policy", "delete") != "delete":
            yield "Tiered storage needs log.cleanup.policy to be delete.", "storageMode"


def _security(msk: Msk, info: Json) -> Violations:
    anonymous, client_broker = fields.is_anonymous(info), at(info, fields.CLIENT_BROKER)
    if not fields.schemes_on(info.get("ClientAuthentication")):
        if not anonymous:
            yield "Turn on unauthenticated access or an authentication scheme.", "clientAuthentication"
        return
    if not at(info, fields.IN_CLUSTER):
        yield "Client authentication needs encryption within the cluster.", "clientAuthentication"
    mixed = client_broker == "TLS_PLAINTEXT" and anonymous and msk.switch("sasl_allows_tls_plaintext")
    if client_broker != "TLS" and not mixed:
        yield "Client authentication needs TLS between clients and brokers.", "clientAuthentication"


def _logging(info: Json) -> Violations:
    for targets in info.get("LoggingInfo", {}).values():
        for target, given in targets.items():
            if given.get("Enabled") and not given.get(fields.LOG_DESTINATIONS[target]):
                yield f"Logging to {target} needs a {fields.LOG_DESTINATIONS[target]}.", "loggingInfo"


def _public_access(cluster: Cluster, info: Json, properties: dict[str, str]) -> Violations:
    if not fields.is_public(info):
        return
    schemes = fields.schemes_on(info.get("ClientAuthentication"))
    needs = {
        "Kafka version 2.6.0 or later": catalogue.release(at(info, fields.VERSION)) >= (2, 6),
        "public subnets": not cluster.private_subnets,
        "authentication, with unauthenticated access off": schemes and not fields.is_anonymous(info),
        "encryption within the cluster": at(info, fields.IN_CLUSTER),
        "plaintext traffic to be off": at(info, fields.CLIENT_BROKER) == "TLS",
        "allow.everyone.if.no.acl.found=false": _acls_suffice(schemes, properties),
    }
    yield from ((f"Public access needs {need}.", "publicAccess") for need, met in needs.items() if not met)


def _multi_vpc(msk: Msk, info: Json, properties: dict[str, str]) -> Violations:
    if not (schemes := fields.schemes_on(at(info, fields.MULTI_VPC))):
        return
    client_schemes = fields.schemes_on(info.get("ClientAuthentication"))
    needs = {
        "Kafka version 2.7.1 or later": catalogue.release(at(info, fields.VERSION)) >= (2, 7, 1),
        f"brokers larger than {catalogue.T3}": at(info, fields.TYPE) != catalogue.T3,
        "an authenticated cluster": client_schemes,
        "its schemes to be on in the cluster's client authentication": schemes <= client_schemes
        or not msk.switch("vpc_scheme_needs_client_scheme"),
        "allow.everyone.if.no.acl.found=false": _acls_suffice(schemes, properties),
    }
    for need, met in needs.items():
        if not met:
            yield f"Multi-VPC connectivity needs {need}.", "vpcConnectivity"


def _acls_suffice(schemes: set[str], properties: dict[str, str]) -> bool:
    return schemes <= {"Sasl.Iam"} or properties.get("allow.everyone.if.no.acl.found") == "false"
