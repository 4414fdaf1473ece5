import json
import re

import pytest
from botocore.exceptions import ClientError
from botocore.validate import validate_parameters

from clusterwright_sandbox.aws.msk.client import PLAIN_CLUSTER
from clusterwright_sandbox.aws.msk.info import CONNECTIVITY, SUBNETS, THROUGHPUT, TYPE, VOLUME
from clusterwright_sandbox.client import ControlError
from clusterwright_sandbox.core.documents import merge, nest
from tests.support import eventually, shared

EXPRESS = nest(TYPE, "express.m7g.large")
IAM = nest("ClientAuthentication.Sasl.Iam.Enabled", True)


def names(reply):
    return [cluster["ClusterName"] for cluster in reply["ClusterInfoList"]]


def recorded(name):
    data = json.loads(shared(f"corpus/aws-recorded/test_kafka_{name}_1.json").read_text())["data"]
    del data["ResponseMetadata"]
    return data


def comparable(value, key=""):
    """A reply without what differs between any two clusters."""
    if key in ("CreationTime", "CurrentVersion"):
        return key
    if isinstance(value, dict):
        return {name: comparable(item, name) for name, item in value.items() if name != "ResponseMetadata"}
    if isinstance(value, list):
        return sorted(map(comparable, value), key=str)
    if key.startswith("Zookeeper"):
        return sorted(re.sub(r"\.\w{6}\.c\d+\.", ".ID.", value).split(","))
    return re.sub(r"[0-9a-f-]{36}(-\d+)?", "ID", value) if key.endswith(("Arn", "KeyId")) else value


def test_a_clusters_life_matches_the_recordings(cloud):
    cloud.set_switches({"msk.shows_newer_fields": False})
    kafka = cloud.aws("kafka", "ap-northeast-2")
    network = {"ClientSubnets": ["subnet-04f91d4b", "subnet-efc87884", "subnet-2418755f"]}
    settings = merge(
        IAM, nest(VOLUME, 100), {"BrokerNodeGroupInfo": network | {"SecurityGroups": ["sg-bd0718c6"]}}
    )
    arn = cloud.msk.create(
        "demo-cluster-1", "ap-northeast-2", KafkaVersion="2.8.1", Tags={"App": "Custodian"}, **settings
    )
    versions = []

    def expect(reply, recording):
        assert comparable(reply) == comparable(recorded(recording))
        versions.append(cloud.msk.stored(arn)["CurrentVersion"])

    cloud.set_durations({"msk.update": 9999, "msk.delete": 9999})
    expect(kafka.list_clusters_v2(), "set_monitoring/kafka.ListClustersV2")
    accepted = kafka.update_monitoring(
        ClusterArn=arn,
        CurrentVersion=versions[0],
        EnhancedMonitoring="PER_BROKER",
        OpenMonitoring=nest("Prometheus.JmxExporter.EnabledInBroker", True),
    )
    expect(accepted, "set_monitoring/kafka.UpdateMonitoring")
    expect(kafka.describe_cluster(ClusterArn=arn), "set_monitoring/kafka.DescribeCluster")
    cloud.set_durations({"msk.update": 0})
    cloud.msk.wait_for(arn)
    expect(kafka.list_clusters_v2(), "delete/kafka.ListClustersV2")
    expect(kafka.delete_cluster(ClusterArn=arn), "delete/kafka.DeleteCluster")
    expect(kafka.describe_cluster(ClusterArn=arn), "delete/kafka.DescribeCluster")
    assert len(set(versions)) == 4


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("settings", [{}, EXPRESS, IAM], ids=["plain", "express", "iam"])
def test_replies_fit_botocores_model(cloud, kafka, update, settings, flipped):
    if flipped:
        cloud.flip_switches("msk.")
    arn = cloud.msk.create("orders", **settings)
    operation = update("update_broker_count", arn, TargetNumberOfBrokerNodes=6)["OperationArn"]
    about_cluster = (
        "DescribeCluster DescribeClusterV2 GetBootstrapBrokers GetCompatibleKafkaVersions ListNodes"
    )
    reads = {
        **{name: {"ClusterArn": arn} for name in about_cluster.split()},
        **{f"ListClusterOperations{v}": {"ClusterArn": arn} for v in ("", "V2")},
        **{f"DescribeClusterOperation{v}": {"ClusterOperationArn": operation} for v in ("", "V2")},
        **{name: {} for name in ("ListClusters", "ListClustersV2", "ListKafkaVersions")},
    }
    methods = {name: method for method, name in kafka.meta.method_to_api_mapping.items()}
    for name, params in reads.items():
        reply = getattr(kafka, methods[name])(**params)
        del reply["ResponseMetadata"]
        assert reply, name
        validate_parameters(reply, kafka.meta.service_model.operation_model(name).output_shape)


REFUSED_CREATES = {
    "multiple of the 3": {"NumberOfBrokerNodes": 4},
    "2 or 3 client subnets": nest(SUBNETS, ["subnet-aaaa"]),
    "'sample' is malformed": nest(SUBNETS, ["subnet-aaaa", "sample"]),
    r"Unsupported KafkaVersion \[2.6.1\].*3.9.x": {"KafkaVersion": "2.6.1"},
    "Unsupported InstanceType": nest(TYPE, "kafka.m4.large"),
    "enhancedMonitoring must be one of": {"EnhancedMonitoring": "ALL"},
    "volumeSize must be at most 16384": nest(VOLUME, 20000),
    "can only be DISABLED": nest(f"{CONNECTIVITY}.PublicAccess.Type", "SERVICE_PROVIDED_EIPS"),
    "must be disabled": nest(f"{CONNECTIVITY}.VpcConnectivity", IAM),
    "storageInfo parameter": merge(EXPRESS, nest(VOLUME, 100)),
    "only these Kafka versions": EXPRESS | {"KafkaVersion": "2.8.1"},
    "throughput is not supported": nest(THROUGHPUT, {"Enabled": True}),
    "Tiered storage needs Kafka": {"StorageMode": "TIERED", "KafkaVersion": "3.5.1"},
    "needs TLS": IAM | nest("EncryptionInfo.EncryptionInTransit.ClientBroker", "PLAINTEXT"),
    "needs a Bucket": nest("LoggingInfo.BrokerLogs.S3.Enabled", True),
    "reserved": {"Tags": {"aws:team": "a"}},
    "at most 50 tags": {"Tags": {str(number): "" for number in range(51)}},
    "ARN does not exist": {"ConfigurationInfo": {"Arn": "arn:none", "Revision": 1}},
}


def test_bad_creates_are_refused_and_leave_nothing(cloud, kafka):
    for message, settings in REFUSED_CREATES.items():
        with pytest.raises(kafka.exceptions.BadRequestException, match=message):
            cloud.msk.create("orders", **settings)
    assert cloud.inventory() == {}


def test_a_name_is_taken_until_its_cluster_is_gone(cloud, kafka):
    arn = cloud.msk.create("orders")
    cloud.set_durations({"msk.delete": 99999})
    kafka.delete_cluster(ClusterArn=arn)
    with pytest.raises(kafka.exceptions.ConflictException) as conflict:
        cloud.msk.create("orders")
    assert conflict.value.response["InvalidParameter"] == "clusterName"
    with pytest.raises(kafka.exceptions.BadRequestException):
        kafka.delete_cluster(ClusterArn=arn)
    cloud.set_durations({"msk.delete": 0})
    eventually(lambda: not cloud.inventory())
    with pytest.raises(kafka.exceptions.NotFoundException):
        kafka.describe_cluster(ClusterArn=arn)
    assert cloud.msk.create("orders") != arn


def test_a_plain_name_or_another_accounts_arn_is_denied(cloud, kafka):
    arn = cloud.msk.create("orders")
    for client, name in ((kafka, "orders"), (cloud.aws("kafka", account="222222222222"), arn)):
        with pytest.raises(ClientError, match="AccessDeniedException"):
            client.describe_cluster(ClusterArn=name)


def test_lists_page_and_filter_by_prefix(cloud, kafka):
    created = [f"orders-{number}" for number in range(11)]
    for name in (*created, "order", "payments"):
        kafka.create_cluster_v2(ClusterName=name, Provisioned=PLAIN_CLUSTER)
    kafka.create_cluster_v2(ClusterName="orders", Serverless={"VpcConfigs": [{"SubnetIds": ["subnet-a"]}]})
    pages = [
        names(page) for page in kafka.get_paginator("list_clusters").paginate(ClusterNameFilter="orders")
    ]
    assert [len(page) for page in pages] == [10, 1]
    assert {*pages[0], *pages[1]} == set(created)
    assert len(names(kafka.list_clusters_v2(MaxResults=100))) == 14
    assert names(kafka.list_clusters_v2(ClusterTypeFilter="SERVERLESS")) == ["orders"]


def test_stale_lists_miss_a_new_cluster_and_keep_a_vanished_one(cloud):
    kafka = cloud.aws_as(cloud.issue_key(), "kafka")
    cloud.msk.vanish(cloud.msk.create("old"))
    cloud.set_durations({"msk.create": 9999})
    kafka.create_cluster(ClusterName="new", **PLAIN_CLUSTER)
    with cloud.fault("stale"):
        assert names(kafka.list_clusters()) == ["old"]
    assert names(kafka.list_clusters()) == ["new"]


def test_a_failed_cluster_has_no_brokers_and_can_be_deleted(cloud, kafka):
    cloud.msk.fail_next("CreateCluster", message="No capacity.")
    arn = kafka.create_cluster(ClusterName="orders", **PLAIN_CLUSTER)["ClusterArn"]
    assert cloud.msk.wait_for(arn, "FAILED")["StateInfo"]["Message"] == "No capacity."
    with pytest.raises(kafka.exceptions.BadRequestException, match="FAILED"):
        kafka.get_bootstrap_brokers(ClusterArn=arn)
    kafka.delete_cluster(ClusterArn=arn)
    eventually(lambda: not cloud.inventory())


def test_a_new_cluster_has_no_brokers_either_way(cloud, kafka):
    cloud.set_durations({"msk.create": 99999})
    arn = kafka.create_cluster(ClusterName="orders", **PLAIN_CLUSTER)["ClusterArn"]
    with pytest.raises(kafka.exceptions.BadRequestException, match="CREATING"):
        kafka.get_bootstrap_brokers(ClusterArn=arn)
    cloud.set_switches({"msk.creating_refuses_brokers": False})
    assert kafka.get_bootstrap_brokers(ClusterArn=arn).keys() == {"ResponseMetadata"}


def test_bootstrap_brokers_are_a_changing_three_of_the_nodes(cloud, kafka):
    arn = cloud.msk.create("orders", NumberOfBrokerNodes=6, **IAM)
    replies = [kafka.get_bootstrap_brokers(ClusterArn=arn) for _ in range(20)]
    assert replies[0].keys() == {"BootstrapBrokerStringSaslIam", "ResponseMetadata"}
    chosen = [reply["BootstrapBrokerStringSaslIam"].split(",") for reply in replies]
    nodes = kafka.list_nodes(ClusterArn=arn)["NodeInfoList"]
    assert {len(each) for each in chosen} == {3}
    assert set().union(*chosen) == {f"{node['BrokerNodeInfo']['Endpoints'][0]}:9098" for node in nodes}


def test_subnets_that_ec2_knows_are_checked(cloud, kafka, update):
    ec2 = cloud.aws("ec2")
    vpc = ec2.create_vpc(CidrBlock="10.0.0.0/16")["Vpc"]["VpcId"]
    first, twin, second = (
        ec2.create_subnet(VpcId=vpc, CidrBlock=f"10.0.{n}.0/24", AvailabilityZone=f"us-east-1{zone}")[
            "Subnet"
        ]["SubnetId"]
        for n, zone in enumerate("aab")
    )

    def create(name, *subnets):
        return cloud.msk.create(name, NumberOfBrokerNodes=2, **merge(IAM, nest(SUBNETS, subnets)))

    for message, other in {"different Availability Zone": twin, "one VPC": "subnet-0000000b"}.items():
        with pytest.raises(ClientError, match=message):
            create("refused", first, other)
    arn = create("private", first, second)
    [group] = ec2.describe_security_groups(Filters=[{"Name": "vpc-id", "Values": [vpc]}])["SecurityGroups"]
    assert cloud.msk.stored(arn)["BrokerNodeGroupInfo"]["SecurityGroups"] == [group["GroupId"]]
    with pytest.raises(ClientError, match="public subnets"):
        update(
            "update_connectivity", arn, ConnectivityInfo=nest("PublicAccess.Type", "SERVICE_PROVIDED_EIPS")
        )
    create("placeholders", "subnet-aaaa", "subnet-bbbb")
    cloud.set_switches({"msk.requires_known_network": True})
    with pytest.raises(ClientError, match="'subnet-aaaa' does not exist"):
        create("refused", "subnet-aaaa", "subnet-bbbb")


def test_a_quota_binds_only_once_it_is_set(cloud, kafka):
    cloud.msk.create("large", NumberOfBrokerNodes=120)
    cloud.set_quotas({"msk.brokers_per_account": 122})
    with pytest.raises(ClientError, match="quota"):
        cloud.msk.create("small")


def test_an_outside_change_must_name_real_fields(cloud, kafka):
    arn = cloud.msk.create("orders", Tags={"a": "1"})
    cloud.msk.change("orders", State="MAINTENANCE", Tags={"a": None, "b": "2"})
    info = kafka.describe_cluster(ClusterArn=arn)["ClusterInfo"]
    assert (info["State"], info["Tags"]) == ("MAINTENANCE", {"b": "2"})
    with pytest.raises(ControlError, match="Brokers"):
        cloud.msk.change("orders", Brokers=6)
    with pytest.raises(ControlError, match="State is not an object"):
        cloud.msk.change("orders", State={"Code": "HEALING"})
