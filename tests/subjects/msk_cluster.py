from clusterwright.engine.documents import nest
from tests.kinds.msk_cluster.specs import GRANT, IAM, STATEMENTS, VPC
from tests.subjects import Edit, Subject
from tests.support.msk import cluster


def brokers(**settings):
    return {"brokerNodeGroupInfo": settings}


SUBJECT = Subject(
    manifest=cluster(
        "orders",
        {"enhancedMonitoring": "PER_BROKER", "tags": {"team": "shop"}},
        writeConnectionSecretToRef={"namespace": "default", "name": "orders"},
    ),
    minimal={
        "region": "us-east-1",
        "clusterName": "a",
        "kafkaVersion": "3.9.x",
        "numberOfBrokerNodes": 4,
    },
    create_call="CreateCluster",
    update_call="UpdateBrokerCount",
    delete_call="DeleteCluster",
    roots=lambda cloud: [
        found["ClusterArn"] for found in cloud.aws("kafka").list_clusters()["ClusterInfoList"]
    ],
    stored=lambda cloud: cloud.msk.stored("orders"),
    edit={"numberOfBrokerNodes": 6},
    has_edit=lambda stored: stored["NumberOfBrokerNodes"] == 6,
    edits=[
        Edit({"tags": {"team": None, "tier": "gold"}}),
        Edit({"numberOfBrokerNodes": 6}, lasts=True),
        Edit({"kafkaVersion": "3.7.x"}, lasts=True),
        Edit(brokers(instanceType="kafka.m5.xlarge")),
        Edit(brokers(storageInfo={"ebsStorageInfo": {"volumeSize": 2000}}), lasts=True),
        Edit({"enhancedMonitoring": "PER_TOPIC_PER_BROKER"}),
        Edit({"loggingInfo": {"brokerLogs": {"s3": {"enabled": True, "bucket": "logs"}}}}),
        Edit({"clientAuthentication": {"sasl": {"iam": {"enabled": True}}}}, lasts=True),
    ],
    note=lambda word: {"tags": {word: "set"}},
    bulk=lambda text: nest({"loggingInfo.brokerLogs.s3": {"bucket": "logs", "prefix": text}}),
    more_to_create=nest(
        {"tags.leaving": "yes", STATEMENTS: [GRANT], IAM: True, f"{VPC}.sasl.iam.enabled": True}
    ),
    more_to_edit={
        "tags": {"leaving": None, "arriving": "yes"},
        "clusterPolicy": None,
        "kafkaVersion": "3.8.x",
        "enhancedMonitoring": "PER_TOPIC_PER_BROKER",
        "brokerNodeGroupInfo": {
            "instanceType": "kafka.m5.xlarge",
            "storageInfo": {"ebsStorageInfo": {"volumeSize": 2000}},
        },
    },
    drift=lambda cloud: cloud.msk.change("orders", EnhancedMonitoring="DEFAULT"),
    drifted=lambda cloud: cloud.msk.stored("orders")["EnhancedMonitoring"] == "DEFAULT",
    vanish=lambda cloud: cloud.msk.vanish("orders"),
    fail_next_update=lambda cloud: cloud.msk.fail_next("Update"),
    echo_switch="msk.lists_lag",
    within={
        "configurationInfo": {"arn": "arn:a"},
        "awsPrincipals": {"awsAccountId": "111122223333"},
        "conditions": {"stringValue": "a"},
    },
    beside={
        f"iam{who}Arn{how}": {"awsAccountId": None} for who in ("Role", "User") for how in ("Ref", "Selector")
    },
    replaced_whole=["clusterPolicy"],
)
