"""What people change in an MskCluster and its MskConfiguration. Each edit says what it did."""

from tests.reliability.harm.slips import SLIPS, at, change, put
from tests.support.eks import ACCOUNT, REGION
from tests.support.msk import SUBNETS

CLUSTER, CONFIGURATION = "MskCluster", "MskConfiguration"
ACCOUNTS = ("111111111111", "222222222222")
AUTHORITY = f"arn:aws:acm-pca:{REGION}:{ACCOUNT}:certificate-authority/11111111-2222-3333-4444-555555555555"
CONNECTIVITY = "brokerNodeGroupInfo.connectivityInfo"
PUBLIC = f"{CONNECTIVITY}.publicAccess.type"
MULTI_VPC = f"{CONNECTIVITY}.vpcConnectivity.clientAuthentication"
CLIENT_BROKER = "encryptionInfo.encryptionInTransit.clientBroker"
VOLUME = "brokerNodeGroupInfo.storageInfo.ebsStorageInfo.volumeSize"
RETENTIONS = (
    *(f"log.retention.hours={hours}" for hours in (24, 168, 720)),
    *("log.retention.minutes=60", "log.retention.ms=-1", "log.retention.bytes=1000000000"),
)


def statement(effect, action, *accounts, from_vpc=None):
    pair = {"key": "aws:SourceVpc", "stringValue": from_vpc}
    return {
        "effect": effect,
        "action": [action],
        "principal": {"awsPrincipals": [{"awsAccountId": each} for each in accounts]},
        "resource": ["*"],
    } | ({"condition": [{"operatorKey": "StringEquals", "conditions": [pair]}]} if from_vpc else {})


def _policies():
    one, other = ACCOUNTS
    return (
        [statement("Allow", "kafka:*", one)],
        [statement("Allow", "kafka:Describe*", one, other)],
        [statement("Allow", "kafka:*", one, other), statement("Deny", "kafka:CreateVpcConnection", other)],
        [statement("Allow", "kafka:*", other, from_vpc="vpc-1")],
    )


def first_specs(chance, name):
    """The configuration comes first, as the cluster refers to it."""
    properties = [
        "allow.everyone.if.no.acl.found=false",
        "min.insync.replicas=2",
        chance.choice(RETENTIONS[1:3]),
    ]
    cluster = {
        "region": REGION,
        "clusterName": name,
        "kafkaVersion": "3.6.0",
        "numberOfBrokerNodes": chance.choice((3, 6)),
        "brokerNodeGroupInfo": {"instanceType": "kafka.m5.large", "clientSubnets": list(SUBNETS)},
        "configurationInfo": {"arnRef": {"name": name}},
    }
    put(cluster, VOLUME, 200)
    put(cluster, CLIENT_BROKER, "TLS")
    for scheme in chance.sample(("sasl.iam", "sasl.scram"), chance.choice((1, 1, 2))):
        put(cluster, f"clientAuthentication.{scheme}.enabled", True)
    if chance.random() < 0.25:
        put(cluster, "clientAuthentication.unauthenticated.enabled", True)
    elif chance.random() < 0.4:
        put(cluster, PUBLIC, "SERVICE_PROVIDED_EIPS")
    if chance.random() < 0.6:
        put(cluster, "clusterPolicy.statements", chance.choice(_policies()))
    return {CONFIGURATION: {"region": REGION, "properties": properties}, CLUSTER: cluster}


def authentication(chance, spec):
    scheme = chance.choice(("sasl.iam", "sasl.scram", "tls", "unauthenticated"))
    on = {"enabled": True} | ({"certificateAuthorityARNList": [AUTHORITY]} if scheme == "tls" else {})
    return change(chance, spec, f"clientAuthentication.{scheme}", on, on, {"enabled": False}, None)


def swap_scheme(chance, spec):
    on = chance.choice(("iam", "scram"))
    return put(
        spec, "clientAuthentication.sasl", {name: {"enabled": name == on} for name in ("iam", "scram")}
    )


def encryption(chance, spec):
    return change(chance, spec, CLIENT_BROKER, "TLS", "TLS_PLAINTEXT", None)


def connectivity(chance, spec):
    if chance.random() < 0.6:
        return change(
            chance, spec, PUBLIC, "SERVICE_PROVIDED_EIPS", "SERVICE_PROVIDED_EIPS", "DISABLED", None
        )
    return change(
        chance, spec, f"{MULTI_VPC}.sasl.{chance.choice(('iam', 'scram'))}.enabled", True, True, False, None
    )


def policy(chance, spec):
    if chance.random() < 0.25:
        return put(spec, "clusterPolicy", None)
    return change(chance, spec, "clusterPolicy.statements", [], *_policies())


def sizes(chance, spec):
    choices = {
        "numberOfBrokerNodes": (3, 6, 9),
        "brokerNodeGroupInfo.instanceType": ("kafka.m5.large", "kafka.m5.xlarge", "kafka.t3.small"),
        VOLUME: (100, 200, 500),
        "storageMode": ("TIERED", "LOCAL"),
    }
    field = chance.choice(list(choices))
    return change(chance, spec, field, *choices[field])


def version(chance, spec):
    return change(chance, spec, "kafkaVersion", "3.7.x", "3.9.x")


def monitoring(chance, spec):
    return change(chance, spec, "enhancedMonitoring", "PER_BROKER", "DEFAULT", None)


def pin_revision(chance, spec):
    return change(chance, spec, "configurationInfo.revision", None, 1, 2)


def rename(chance, spec):
    field = chance.choice(("clusterName", "configurationInfo.arnRef.name"))
    return put(spec, field, f"{at(spec, field)}-2")


def retention(chance, spec):
    kept = [each for each in spec.get("properties", ()) if "retention" not in each or chance.random() < 0.3]
    return put(spec, "properties", [*kept, *chance.sample(RETENTIONS, chance.choice((0, 1, 1, 1)))])


def properties(chance, spec):
    added = chance.choice(("num.partitions=3", "num.partitions=6", "auto.create.topics.enable=false"))
    return put(spec, "properties", [*spec.get("properties", ()), added])


OF_THE_CONFIGURATION = {retention: 4, properties: 2}
EDITS = (
    SLIPS
    | OF_THE_CONFIGURATION
    | {
        authentication: 5,
        swap_scheme: 1,
        encryption: 2,
        connectivity: 4,
        policy: 4,
        sizes: 4,
        version: 1,
        monitoring: 1,
        pin_revision: 1,
        rename: 1,
    }
)
