import pytest
from botocore.exceptions import ClientError

from clusterwright_sandbox.aws.msk import info as fields
from clusterwright_sandbox.core.documents import at, merge, nest

IAM = nest("ClientAuthentication.Sasl.Iam.Enabled", True)
SCRAM = nest("ClientAuthentication.Sasl.Scram.Enabled", True)
PUBLIC = nest("ConnectivityInfo.PublicAccess.Type", "SERVICE_PROVIDED_EIPS")
MULTI_VPC = nest("ConnectivityInfo.VpcConnectivity", IAM)
BIG = nest(fields.TYPE, "kafka.m5.4xlarge")
S3_LOGS = nest("LoggingInfo.BrokerLogs.S3", {"Enabled": True, "Bucket": "logs"})


def volume(size):
    return {"TargetBrokerEBSVolumeInfo": [{"KafkaBrokerNodeId": "All", "VolumeSizeGB": size}]}


APPLIED = [
    ("update_broker_count", {"TargetNumberOfBrokerNodes": 18}, "NumberOfBrokerNodes", 18),
    ("update_broker_count", {"TargetNumberOfBrokerNodes": 15}, "NumberOfBrokerNodes", 15),
    ("update_broker_type", {"TargetInstanceType": "kafka.m7g.4xlarge"}, fields.TYPE, "kafka.m7g.4xlarge"),
    ("update_broker_storage", volume(1010), fields.VOLUME, 1010),
    (
        "update_storage",
        {"ProvisionedThroughput": {"Enabled": True}},
        fields.THROUGHPUT,
        {"Enabled": True, "VolumeThroughput": 250},
    ),
    ("update_storage", {"ProvisionedThroughput": {"Enabled": False}}, fields.THROUGHPUT, None),
    ("update_storage", {"StorageMode": "TIERED"}, "StorageMode", "TIERED"),
    ("update_cluster_kafka_version", {"TargetKafkaVersion": "3.9.x"}, fields.VERSION, "3.9.x"),
    ("update_monitoring", S3_LOGS, "LoggingInfo.BrokerLogs.Firehose", {"Enabled": False}),
    ("update_connectivity", PUBLIC, f"{fields.CONNECTIVITY}.PublicAccess.Type", "SERVICE_PROVIDED_EIPS"),
    ("update_connectivity", MULTI_VPC, f"{fields.MULTI_VPC}.Sasl.Iam.Enabled", True),
]


def test_each_update_applies_once_and_is_refused_when_repeated(cloud, kafka, update):
    arn = cloud.msk.create("orders", **IAM, **BIG)
    for operation, params, path, value in APPLIED:
        assert update(operation, arn, **params)["OperationState"] == "UPDATE_COMPLETE"
        assert at(kafka.describe_cluster(ClusterArn=arn)["ClusterInfo"], path) == value
        with pytest.raises(kafka.exceptions.BadRequestException):
            update(operation, arn, **params)
    assert kafka.get_bootstrap_brokers(ClusterArn=arn).keys() - {"ResponseMetadata"} == {
        f"BootstrapBrokerString{reach}SaslIam" for reach in ("", "Public", "VpcConnectivity")
    }


REFUSED = [
    ("at least 10 GiB", {}, "update_broker_storage", volume(1009)),
    ("at least 10 GiB", {}, "update_storage", {"VolumeSizeGB": 500}),
    ("one broker per", {"NumberOfBrokerNodes": 9}, "update_broker_count", {"TargetNumberOfBrokerNodes": 3}),
    ("multiple", {}, "update_broker_count", {"TargetNumberOfBrokerNodes": 5}),
    ("cannot be updated from", {}, "update_broker_type", {"TargetInstanceType": "express.m7g.large"}),
    ("Valid values", {}, "update_cluster_kafka_version", {"TargetKafkaVersion": "3.5.1"}),
    ("Valid values", {}, "update_cluster_kafka_version", {"TargetKafkaVersion": "3.9.x.kraft"}),
    (
        "ZooKeeper access",
        {"KafkaVersion": "3.9.x"},
        "update_cluster_kafka_version",
        {"TargetKafkaVersion": "3.9.x.kraft"},
    ),
    ("cannot be turned off", {"StorageMode": "TIERED"}, "update_storage", {"StorageMode": "LOCAL"}),
    ("cannot be updated", {}, "update_security", nest(fields.IN_CLUSTER, True)),
    ("not include any updates", {}, "update_security", nest("ClientAuthentication.Tls.Enabled", False)),
    ("unauthenticated access off", {}, "update_connectivity", PUBLIC),
    ("allow.everyone", SCRAM, "update_connectivity", PUBLIC),
    ("exactly one", IAM, "update_connectivity", merge(PUBLIC, MULTI_VPC)),
    ("Express", nest(fields.TYPE, "express.m7g.large"), "update_broker_storage", volume(2000)),
]


def test_updates_that_break_a_precondition_change_nothing(cloud, kafka, update):
    for number, (message, settings, operation, params) in enumerate(REFUSED):
        arn = cloud.msk.create(f"case-{number}", **settings)
        before = cloud.msk.stored(arn)
        with pytest.raises(kafka.exceptions.BadRequestException, match=message):
            update(operation, arn, **params)
        assert cloud.msk.stored(arn) == before


@pytest.mark.parametrize(("flipped", "code"), [(False, "BadRequest"), (True, "Conflict")])
def test_busy_stale_and_cooling_clusters_refuse(cloud, kafka, update, flipped, code):
    cloud.set_switches({f"msk.{name}_is_conflict": flipped for name in ("busy", "stale_version", "cooldown")})
    cloud.set_durations({"msk.storage_cooldown": 99999})
    arn = cloud.msk.create("orders")
    old_version = cloud.msk.stored(arn)["CurrentVersion"]
    update("update_storage", arn, VolumeSizeGB=1100)
    with pytest.raises(ClientError, match=f"{code}.*optimizing"):
        update("update_storage", arn, VolumeSizeGB=1200)
    with pytest.raises(ClientError, match=f"{code}.*isn't current"):
        kafka.update_broker_count(ClusterArn=arn, CurrentVersion=old_version, TargetNumberOfBrokerNodes=6)
    cloud.msk.change(arn, State="HEALING")
    with pytest.raises(ClientError, match=f"{code}.*HEALING"):
        update("update_broker_count", arn, TargetNumberOfBrokerNodes=6)


def test_a_failed_operation_leaves_the_old_settings(cloud, update):
    arn = cloud.msk.create("orders")
    cloud.msk.fail_next("UpdateBrokerCount", message="No addresses left.")
    failed = update("update_broker_count", arn, TargetNumberOfBrokerNodes=6)
    assert (failed["OperationState"], failed["ErrorInfo"]["ErrorString"]) == (
        "UPDATE_FAILED",
        "No addresses left.",
    )
    assert failed["TargetClusterInfo"] == {"NumberOfBrokerNodes": 6}
    assert cloud.msk.stored(arn)["NumberOfBrokerNodes"] == 3
    assert (
        update("update_broker_count", arn, TargetNumberOfBrokerNodes=6)["OperationState"] == "UPDATE_COMPLETE"
    )


def test_too_many_partitions_block_an_upgrade_until_brokers_are_added(cloud, update):
    arn = cloud.msk.create("orders")
    cloud.msk.set_partitions(arn, 6000)
    with pytest.raises(ClientError, match="HighPartitionCountException") as refusal:
        update("update_cluster_kafka_version", arn, TargetKafkaVersion="3.8.x")
    assert refusal.value.response["ResponseMetadata"]["HTTPStatusCode"] == 429
    update("update_broker_count", arn, TargetNumberOfBrokerNodes=6)
    update("update_cluster_kafka_version", arn, TargetKafkaVersion="3.8.x")
    with pytest.raises(ClientError, match="still hold partitions"):
        update("update_broker_count", arn, TargetNumberOfBrokerNodes=3)


@pytest.mark.parametrize("resets", [False, True])
def test_omitted_parts_are_kept_or_reset(cloud, update, resets):
    cloud.set_switches({"msk.security_resets_omitted": resets, "msk.monitoring_resets_omitted": resets})
    arn = cloud.msk.create("orders", **IAM, **S3_LOGS)
    update("update_security", arn, **SCRAM)
    update("update_monitoring", arn, EnhancedMonitoring="PER_BROKER")
    info = cloud.msk.stored(arn)
    kept = ["Sasl.Iam" in fields.schemes_on(info["ClientAuthentication"]), "LoggingInfo" in info]
    assert kept == [not resets] * 2


def test_a_lagging_describe_hides_an_accepted_update(cloud, kafka):
    arn = cloud.msk.create("orders")
    cloud.set_switches({"msk.describe_lags": True})
    cloud.set_durations({"msk.lag": 99999, "msk.update": 99999})
    version = cloud.msk.stored(arn)["CurrentVersion"]
    kafka.update_broker_count(ClusterArn=arn, CurrentVersion=version, TargetNumberOfBrokerNodes=6)
    assert kafka.describe_cluster(ClusterArn=arn)["ClusterInfo"]["State"] == "ACTIVE"
    assert cloud.msk.stored(arn)["State"] == "UPDATING"
