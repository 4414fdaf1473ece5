import pytest
from botocore.exceptions import ClientError

from tests.support import eventually


def interfaces(ec2):
    return {each["NetworkInterfaceId"] for each in ec2.describe_network_interfaces()["NetworkInterfaces"]}


def test_brokers_keep_their_subnets_and_groups_until_the_cluster_is_gone(cloud, kafka, update):
    ec2 = cloud.aws("ec2")
    vpc = ec2.create_vpc(CidrBlock="10.0.0.0/16")["Vpc"]["VpcId"]
    subnets = [
        ec2.create_subnet(VpcId=vpc, CidrBlock=f"10.0.{number}.0/24", AvailabilityZoneId=f"use1-az{number}")[
            "Subnet"
        ]["SubnetId"]
        for number in (1, 2)
    ]
    group = ec2.create_security_group(GroupName="brokers", Description="Brokers", VpcId=vpc)["GroupId"]
    brokers = {"ClientSubnets": subnets, "SecurityGroups": [group]}
    arn = cloud.msk.create("orders", NumberOfBrokerNodes=2, BrokerNodeGroupInfo=brokers)
    for count in (4, 2):
        update("update_broker_count", arn, TargetNumberOfBrokerNodes=count)
        nodes = kafka.list_nodes(ClusterArn=arn)["NodeInfoList"]
        assert interfaces(ec2) == {node["BrokerNodeInfo"]["AttachedENIId"] for node in nodes}
    deletions = [
        lambda: ec2.delete_subnet(SubnetId=subnets[0]),
        lambda: ec2.delete_security_group(GroupId=group),
    ]
    for delete in deletions:
        with pytest.raises(ClientError, match="DependencyViolation"):
            delete()
    kafka.delete_cluster(ClusterArn=arn)
    eventually(lambda: not interfaces(ec2))
    for delete in deletions:
        delete()


def test_a_cluster_that_is_older_than_the_first_call_to_ec2_holds_its_subnets_too(cloud, kafka):
    cloud.msk.create("orders")
    with pytest.raises(ClientError, match="DependencyViolation"):
        cloud.aws("ec2").delete_subnet(SubnetId="subnet-0000000a")
