"""What a cluster's brokers run, and where clients find them."""

from collections.abc import Iterator

from clusterwright_sandbox.aws.msk import catalogue, views
from clusterwright_sandbox.aws.msk import info as fields
from clusterwright_sandbox.aws.msk.store import Cluster, Msk, bad_request
from clusterwright_sandbox.core import Call, Json
from clusterwright_sandbox.core.documents import at

_LISTENERS = {"Tls": ("Tls", 9094), "Sasl.Scram": ("SaslScram", 9096), "Sasl.Iam": ("SaslIam", 9098)}


def broker_ids(info: Json) -> range:
    return range(1, info["NumberOfBrokerNodes"] + 1)


def get_bootstrap_brokers(msk: Msk, call: Call) -> Json:
    info = msk.provisioned(call).info
    state = info["State"]
    if state == "CREATING" and not msk.switch("creating_refuses_brokers"):
        return {}
    if state in ("CREATING", "FAILED", "DELETING"):
        raise bad_request(f"You can't get bootstrap broker nodes for a cluster in {state} state.")
    chosen = msk.world.random.sample(broker_ids(info), min(3, info["NumberOfBrokerNodes"]))
    domain = views.domain(info)
    return {
        f"BootstrapBrokerString{name}": ",".join(address.format(n=n, vpc=14000 + n, d=domain) for n in chosen)
        for name, address in _listeners(info)
    }


def _listeners(info: Json) -> Iterator[tuple[str, str]]:
    schemes, client_broker = (
        fields.schemes_on(info.get("ClientAuthentication")),
        at(info, fields.CLIENT_BROKER),
    )
    multi_vpc = fields.schemes_on(at(info, fields.MULTI_VPC))
    if fields.is_anonymous(info):
        if client_broker != "TLS":
            yield "", "b-{n}.{d}:9092"
        if client_broker != "PLAINTEXT":
            yield "Tls", "b-{n}.{d}:9094"
    for scheme, (name, port) in _LISTENERS.items():
        if scheme in schemes:
            yield name, f"b-{{n}}.{{d}}:{port}"
            if fields.is_public(info):
                yield f"Public{name}", f"b-{{n}}-public.{{d}}:{port + 100}"
        if scheme in multi_vpc:
            yield f"VpcConnectivity{name}", f"b-{{n}}.{scheme.rpartition('.')[2].lower()}.{{d}}:{{vpc}}"


def list_nodes(msk: Msk, call: Call) -> Json:
    cluster = msk.provisioned(call)
    info = cluster.info
    ids = [] if info["State"] in ("CREATING", "FAILED") else broker_ids(info)
    nodes = [_broker(cluster, number) for number in reversed(ids)]
    if nodes and catalogue.is_kraft(at(info, fields.VERSION)):
        endpoints = [f"c-1000{number}.{views.domain(info)}" for number in (1, 2, 3)]
        nodes += [
            {"NodeType": "CONTROLLER", "ControllerNodeInfo": {"Endpoints": [each]}} for each in endpoints
        ]
    return msk.listing(call, "NodeInfoList", nodes)


def _broker(cluster: Cluster, number: int) -> Json:
    info, interface = cluster.info, cluster.interfaces.get(number, {})
    domain, address = views.domain(info), f"172.31.{number // 200}.{number % 200 + 10}"
    public = [f"b-{number}-public.{domain}"] if fields.is_public(info) else []
    return {
        "InstanceType": at(info, fields.TYPE).partition("-")[0].removeprefix("kafka."),
        "NodeARN": f"{info['ClusterArn'].replace(':cluster/', ':broker/')}/{number}",
        "NodeType": "BROKER",
        "BrokerNodeInfo": {
            "AttachedENIId": interface.get("NetworkInterfaceId", f"eni-{number:017x}"),
            "BrokerId": number,
            "ClientSubnet": fields.broker_subnet(info, number),
            "ClientVpcIpAddress": interface.get("PrivateIpAddress", address),
            "CurrentBrokerSoftwareInfo": info["CurrentBrokerSoftwareInfo"],
            "Endpoints": [f"b-{number}.{domain}", *public],
        },
    }


def target_versions(info: Json) -> list[str]:
    express = catalogue.is_express(at(info, fields.TYPE))
    targets = catalogue.upgrades(at(info, fields.VERSION))
    return [target for target in targets if not express or target in catalogue.EXPRESS_VERSIONS]


def get_compatible_kafka_versions(msk: Msk, call: Call) -> Json:
    if "ClusterArn" in call.params:
        info = msk.provisioned(call).info
        targets = {at(info, fields.VERSION): target_versions(info)}
    else:
        versions = (*catalogue.DEPRECATED_VERSIONS, *catalogue.ACTIVE_VERSIONS)
        targets = {version: catalogue.upgrades(version) for version in versions}
    pairs = [{"SourceVersion": source, "TargetVersions": later} for source, later in targets.items()]
    return {"CompatibleKafkaVersions": pairs}


def list_kafka_versions(msk: Msk, call: Call) -> Json:
    statuses = {"DEPRECATED": catalogue.DEPRECATED_VERSIONS, "ACTIVE": catalogue.ACTIVE_VERSIONS}
    versions = [{"Version": each, "Status": status} for status, group in statuses.items() for each in group]
    return msk.listing(call, "KafkaVersions", versions)


HANDLERS = {
    "GetBootstrapBrokers": get_bootstrap_brokers,
    "GetCompatibleKafkaVersions": get_compatible_kafka_versions,
    "ListKafkaVersions": list_kafka_versions,
    "ListNodes": list_nodes,
}
