"""Pieces of MskCluster specs by dotted path, and what the simulated cloud holds."""

import json
import random
import time

from clusterwright.api.managed import Managed
from clusterwright.engine.documents import dig, nest
from clusterwright.engine.reader import Reader
from tests.support.msk import cluster
from tests.support.objects import manifest

TYPE = "brokerNodeGroupInfo.instanceType"
SUBNETS = "brokerNodeGroupInfo.clientSubnets"
GROUPS = "brokerNodeGroupInfo.securityGroups"
EBS = "brokerNodeGroupInfo.storageInfo.ebsStorageInfo"
VOLUME = f"{EBS}.volumeSize"
THROUGHPUT_ON = f"{EBS}.provisionedThroughput.enabled"
THROUGHPUT = f"{EBS}.provisionedThroughput.volumeThroughput"
PUBLIC = "brokerNodeGroupInfo.connectivityInfo.publicAccess.type"
VPC = "brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication"
IAM = "clientAuthentication.sasl.iam.enabled"
SCRAM = "clientAuthentication.sasl.scram.enabled"
TLS = "clientAuthentication.tls.enabled"
AUTHORITIES = "clientAuthentication.tls.certificateAuthorityARNList"
ANONYMOUS = "clientAuthentication.unauthenticated.enabled"
CLIENT_BROKER = "encryptionInfo.encryptionInTransit.clientBroker"
IN_CLUSTER = "encryptionInfo.encryptionInTransit.inCluster"
KEY = "encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID"
LOGS = "loggingInfo.brokerLogs"
JMX = "openMonitoring.prometheus.jmxExporter.enabledInBroker"
NODE = "openMonitoring.prometheus.nodeExporter.enabledInBroker"
COUNT = "numberOfBrokerNodes"
VERSION = "kafkaVersion"
MONITORING = "enhancedMonitoring"
ARN = "configurationInfo.arn"
REVISION = "configurationInfo.revision"
STATEMENTS = "clusterPolicy.statements"

OPEN = "SERVICE_PROVIDED_EIPS"
AUTHORITY = "arn:aws:acm-pca:us-east-1:123456789012:certificate-authority/one"
KEY_ARN = "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-555555555555"
GRANT = {
    "effect": "Allow",
    "principal": {"awsPrincipals": [{"awsAccountId": "210987654321"}]},
    "action": ["kafka:GetBootstrapBrokers", "kafka:DescribeCluster"],
    "resource": ["*"],
}

# Written apart from the operator's own table, so that a slip there shows.
STORED_AT = {
    VERSION: "CurrentBrokerSoftwareInfo.KafkaVersion",
    ARN: "CurrentBrokerSoftwareInfo.ConfigurationArn",
    REVISION: "CurrentBrokerSoftwareInfo.ConfigurationRevision",
    KEY: "EncryptionInfo.EncryptionAtRest.DataVolumeKMSKeyId",
    AUTHORITIES: "ClientAuthentication.Tls.CertificateAuthorityArnList",
}


def spec(settings=None, name="orders", **envelope):
    return cluster(name, nest(settings or {}), **envelope)


def stored(cloud, path, name="orders"):
    where = STORED_AT.get(path) or ".".join(step[0].upper() + step[1:] for step in path.split("."))
    value = dig(cloud.msk.stored(name), where)
    return sorted(value) if isinstance(value, list) else value


def stored_policy(cloud):
    [held] = cloud.msk.clusters()
    return held["Policy"] and json.loads(held["Policy"])


def sent(cloud, mark=0):
    return [call.operation for call in cloud.writes(mark)]


def refusals(cloud, mark=0):
    return [(call.operation, call.error) for call in cloud.writes(mark) if call.status >= 400]


def make_configuration(cloud, name="acls", revisions=1):
    kafka, properties = cloud.aws("kafka"), b"allow.everyone.if.no.acl.found=false\n"
    arn = kafka.create_configuration(Name=name, ServerProperties=properties)["Arn"]
    for number in range(2, revisions + 1):
        kafka.update_configuration(Arn=arn, ServerProperties=properties + b"num.partitions=%d" % number)
    return arn


def random_settings(seed, arn):
    choose = random.Random(seed).choice
    settings = {
        TYPE: choose(["kafka.m5.large", "kafka.m5.4xlarge", "kafka.m7g.2xlarge"]),
        VERSION: choose(["3.6.0", "3.8.x", "3.9.x"]),
        COUNT: choose([3, 6, 9]),
        VOLUME: choose([200, 205, 400]),
        ARN: arn,
        REVISION: choose([None, 1, 2]),
        IAM: choose([None, True, True, False]),
        SCRAM: choose([None, True, False]),
        AUTHORITIES: choose([None, None, [AUTHORITY]]),
        MONITORING: choose([None, "DEFAULT", "PER_BROKER"]),
        JMX: choose([None, True, False]),
        f"{LOGS}.s3.bucket": choose([None, "one", "two"]),
        "storageMode": choose([None, "LOCAL", "TIERED"]),
        STATEMENTS: choose([None, [], [GRANT]]),
        "tags.team": choose([None, "shop", "web"]),
    }
    if settings[TYPE] != "kafka.m5.large":
        settings[THROUGHPUT] = choose([None, 250, 300])
    if not (settings[IAM] or settings[SCRAM] or settings[AUTHORITIES]):
        return settings | {ANONYMOUS: True}
    settings[ANONYMOUS] = choose([True, False, False])
    settings[PUBLIC] = None if settings[ANONYMOUS] else choose([None, "DISABLED", OPEN])
    return settings | {f"{VPC}.sasl.iam.enabled": settings[IAM] and choose([None, True])}


def exported(rig, like):
    """The only live resource of a kind, as a manifest that adopts it."""
    managed = Managed(like)
    reader = Reader(rig.connections.cache("default", "aws", managed.place), time.monotonic())
    [found] = managed.entry.kind.export(reader, None)
    annotations = {"crossplane.io/external-name": found.external_name}
    return manifest(like["kind"], found.name, found.for_provider, annotations=annotations)
