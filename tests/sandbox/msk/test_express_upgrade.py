import pytest

STANDARD, EXPRESS = "kafka.m5.large", "express.m7g.large"
COMBINED = f"{STANDARD}-{EXPRESS}"
KRAFT = {"KafkaVersion": "3.9.x.kraft"}


@pytest.mark.parametrize(
    ("mode", "refused", "last"), [("AUTO", STANDARD, EXPRESS), ("MANUAL", EXPRESS, STANDARD)]
)
def test_mixed_mode_blocks_changes_and_ends_where_the_topics_are(mode, refused, last, cloud, kafka, update):
    arn = cloud.msk.create("orders", **KRAFT)
    cloud.msk.set_partitions(arn, 30)
    update("update_broker_type", arn, TargetInstanceType=COMBINED, TopicReassignment=mode)
    shown = kafka.describe_cluster_v2(ClusterArn=arn)["ClusterInfo"]["Provisioned"]
    assert (shown["BrokerNodeGroupInfo"]["InstanceType"], shown["NumberOfBrokerNodes"]) == (COMBINED, 6)
    with pytest.raises(kafka.exceptions.BadRequestException, match="blocked"):
        update("update_monitoring", arn, EnhancedMonitoring="PER_BROKER")
    with pytest.raises(kafka.exceptions.BadRequestException, match="still hold topics"):
        update("update_broker_type", arn, TargetInstanceType=refused)
    update("update_broker_type", arn, TargetInstanceType=last)
    held = cloud.msk.stored(arn)
    assert (held["BrokerNodeGroupInfo"]["InstanceType"], held["NumberOfBrokerNodes"]) == (last, 3)
    assert ("StorageInfo" in held["BrokerNodeGroupInfo"]) is (last == STANDARD)


@pytest.mark.parametrize(
    ("settings", "target", "need"),
    [
        ({}, COMBINED, "KRaft"),
        (KRAFT | {"StorageMode": "TIERED"}, COMBINED, "tiered"),
        (KRAFT, f"{STANDARD}-express.m7g.xlarge", "same size"),
        (KRAFT, f"kafka.m7g.large-{EXPRESS}", "Standard type first"),
    ],
)
def test_an_upgrade_has_prerequisites(settings, target, need, cloud, kafka, update):
    with pytest.raises(kafka.exceptions.BadRequestException, match=need):
        update("update_broker_type", cloud.msk.create("orders", **settings), TargetInstanceType=target)
