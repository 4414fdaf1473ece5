"""What holds a deletion before its first write."""

import pytest

from clusterwright_sandbox.aws.eks.eksctl import NODE_POLICIES, EksctlCluster
from tests.kinds.eks_cluster_config.support import assert_held, shop
from tests.support import eventually, msk
from tests.support.eks import operations, role

GROUP = {"managedNodeGroups": [{"name": "web", "desiredCapacity": 1, "privateNetworking": True}]}
SHOP = {"clusterName": "shop"}


def test_what_others_run_in_the_cluster_holds_the_deletion(rig, cloud):
    eks, arns = cloud.aws("eks"), {}
    for service, policies in (("ec2", NODE_POLICIES), ("eks-fargate-pods", ()), ("capabilities.eks", ())):
        arns[service] = role(cloud, service, service, policies)
    obj = rig.create(shop(GROUP))
    subnets = obj.status["atProvider"]["privateSubnetIDs"]
    group, profile = SHOP | {"nodegroupName": "theirs"}, SHOP | {"fargateProfileName": "jobs"}
    eks.create_nodegroup(**group, subnets=subnets, nodeRole=arns["ec2"])
    eks.create_fargate_profile(
        **profile,
        podExecutionRoleArn=arns["eks-fargate-pods"],
        subnets=subnets,
        selectors=[{"namespace": "a"}],
    )
    capability = SHOP | {"capabilityName": "kro"}
    eks.create_capability(
        **capability, type="KRO", roleArn=arns["capabilities.eks"], deletePropagationPolicy="RETAIN"
    )
    assert_held(obj, cloud, "the node group theirs", "the Fargate profile jobs", "the capability kro")
    assert "web" not in obj.message

    eventually(lambda: eks.describe_nodegroup(**group)["nodegroup"]["status"] == "ACTIVE")
    eventually(lambda: eks.describe_fargate_profile(**profile)["fargateProfile"]["status"] == "ACTIVE")
    eks.delete_nodegroup(**group)
    eks.delete_fargate_profile(**profile)
    eks.delete_capability(**capability)
    obj.delete()
    assert eks.list_clusters()["clusters"] == []


def test_nodes_that_others_run_hold_the_deletion_in_any_vpc(rig, cloud):
    made = EksctlCluster(cloud, "other")
    obj = rig.create(shop({"vpc": {"id": made.vpc, "controlPlaneSubnetIDs": made.private_subnets}}))
    made.add_self_managed_group("batch", 1)
    made.wait_until_ready(1)
    [group] = cloud.aws("autoscaling").describe_auto_scaling_groups()["AutoScalingGroups"]
    tag = {"Key": "kubernetes.io/cluster/shop", "Value": "owned"}
    made.ec2.create_tags(Resources=[group["Instances"][0]["InstanceId"]], Tags=[tag])
    assert_held(obj, cloud, f"the Auto Scaling group {group['AutoScalingGroupName']}")


def test_what_others_put_in_our_vpc_holds_the_deletion(rig, cloud):
    obj, ec2 = rig.create(shop({"nodeGroups": [{"name": "web", "desiredCapacity": 1}]})), cloud.aws("ec2")
    subnets = obj.status["atProvider"]["publicSubnetIDs"]
    [node] = ec2.describe_instances()["Reservations"][0]["Instances"]
    launched = ec2.run_instances(
        ImageId=node["ImageId"], InstanceType="m5.large", SubnetId=subnets[0], MinCount=1, MaxCount=1
    )
    cloud.post("/eks/foreign-interfaces", cluster="shop", attached=True)
    cloud.aws("elbv2").create_load_balancer(Name="theirs", Subnets=subnets)
    nat = ec2.create_nat_gateway(SubnetId=subnets[0], AllocationId=ec2.allocate_address()["AllocationId"])
    cloud.post("/eks/load-balancers", cluster="shop")
    cloud.post("/eks/leaked-interfaces", cluster="shop")
    theirs = (
        launched["Instances"][0]["InstanceId"],
        nat["NatGateway"]["NatGatewayId"],
        "/theirs/",
        "database",
    )
    assert_held(obj, cloud, *theirs)
    assert obj.message.partition(";")[0].count(",") == len(theirs) - 1


@pytest.mark.parametrize("operation", ["DescribeNetworkInterfaces", "DescribeAddresses"])
def test_nothing_goes_while_something_cannot_be_checked(rig, cloud, operation):
    obj = rig.create(shop())
    cloud.fault(operation=operation, status=403)
    mark = cloud.mark()
    assert "check the ProviderConfig's credentials" in obj.begin_deletion().stall()
    assert operations(cloud, mark) == []


def test_brokers_in_our_vpc_hold_the_deletion_although_no_reference_leads_to_them(rig, cloud):
    obj = rig.create(shop())
    brokers = {"clientSubnets": obj.status["atProvider"]["privateSubnetIDs"]}
    kafka = rig.create(msk.cluster(changes={"numberOfBrokerNodes": 2, "brokerNodeGroupInfo": brokers}))
    assert_held(obj, cloud, "MSK")
    kafka.delete()
    obj.delete()
    assert cloud.aws("eks").list_clusters()["clusters"] == []
