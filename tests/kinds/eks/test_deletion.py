"""What holds a deletion before its first write, EKS's own protection, and what outlives a cluster."""

import pytest

from clusterwright.engine.reconcile import reconcile
from clusterwright_sandbox.aws.eks.eksctl import NODE_POLICIES, EksctlCluster
from tests.cli.support import with_cloud
from tests.support import eventually, msk
from tests.support.eks import assert_rests, assert_same, cluster, described, operations, role, without_logs
from tests.support.objects import edited

GROUP = {"managedNodeGroups": [{"name": "web", "desiredCapacity": 1, "privateNetworking": True}]}
LOGS = {"cloudWatch": {"clusterLogging": {"enableTypes": ["audit"], "logRetentionInDays": 30}}}
ADOPT = {"crossplane.io/external-name": "shop"}
TAG = "clusterwright-deletion-protection"
SHOP = {"clusterName": "shop"}


def shop(spec=None, *, protected=False, **envelope):
    return cluster(spec=spec, deletionProtection=protected, **envelope)


def is_protected(cloud):
    return described(cloud)["deletionProtection"]


def set_flag(cloud, value):
    cloud.aws("eks").update_cluster_config(name="shop", deletionProtection=value)
    eventually(lambda: is_protected(cloud) == value and described(cloud)["status"] == "ACTIVE")


def assert_held(obj, cloud, *names):
    """By the plan and by the controller, with nothing touched."""
    mark = cloud.mark()
    obj.begin_deletion().run(poll=False)  # What the last poll read is out of date.
    planned = reconcile(obj._request(0))
    assert obj.holds("Stalled"), obj.message
    assert obj.holds("Ready")
    for name in names:
        assert name in obj.message
        assert name in " ".join(problem.text for problem in planned.problems)
    assert (operations(cloud, mark), planned.steps, obj.outcome.released) == ([], [], False)


def test_a_flag_that_someone_else_set_stays_on_and_holds_the_deletion(rig, cloud):
    before = cloud.inventory()
    obj = rig.create(shop(GROUP))
    cloud.post("/eks/load-balancers", cluster="shop")
    set_flag(cloud, True)
    mark = cloud.mark()
    for protected in (True, False):
        obj.edit(shop(GROUP, protected=protected)).converge()
    assert operations(cloud, mark) == []
    assert_held(obj, cloud, "EKS's own deletion protection")

    set_flag(cloud, False)
    mark = cloud.mark()
    obj.delete()
    assert_same(cloud.inventory(), before)
    sent = operations(cloud, mark)
    ways_out = [sent.index(name) for name in ("DisassociateRouteTable", "DeleteNatGateway")]
    assert min(ways_out) > sent.index("DeleteCluster")


def test_the_flag_follows_the_spec(rig, cloud):
    obj = rig.create(shop(protected=True))
    assert is_protected(cloud)
    assert "UpdateClusterConfig" not in operations(cloud, 0)
    assert_rests(obj, cloud)
    set_flag(cloud, False)
    obj.converge()
    assert is_protected(cloud)

    for protected in (False, True, False):
        planned, mark = obj.edit(shop(protected=protected)).plan(), cloud.mark()
        obj.wipe_status().converge()
        assert is_protected(cloud) == protected
        assert len(planned) == len(operations(cloud, mark)) == 2

    set_flag(cloud, True)  # It was ours once, and this time it is not.
    assert_held(obj.converge(), cloud, "EKS's own deletion protection")


def test_our_own_flag_is_lifted_first_and_nothing_goes_if_that_is_denied(rig, cloud):
    before = cloud.inventory()
    obj = rig.create(shop(protected=True))
    cloud.fault(operation="UpdateClusterConfig", status=403, code="AccessDeniedException")
    mark = cloud.mark()
    assert "update_cluster_config" in obj.edit(shop()).wipe_status().begin_deletion().stall()
    assert set(operations(cloud, mark)) == {"UpdateClusterConfig"}

    cloud.clear_faults()
    obj.delete()
    assert_same(cloud.inventory(), before)


def test_a_cluster_without_our_tag_keeps_its_flag_as_it_is(rig, cloud):
    obj = rig.create(shop())
    cloud.aws("eks").untag_resource(resourceArn=described(cloud)["arn"], tagKeys=[TAG])
    mark = cloud.mark()
    obj.edit(shop(protected=True)).converge().wipe_status().converge()
    assert (operations(cloud, mark), is_protected(cloud)) == ([], False)


def test_a_failed_cluster_is_deleted_although_its_flag_cannot_be_lifted(rig, cloud):
    cloud.set_durations({"eks.create": 3600})
    before, obj = cloud.inventory(), rig.add(shop(protected=True))
    obj.until(lambda: cloud.writes(operation="CreateCluster", status=200))
    cloud.post("/eks/fail-next", cluster="shop")
    cloud.set_durations({"eks.create": 0})
    obj.stall()
    obj.edit(shop()).delete()
    assert_same(cloud.inventory(), before)


def test_the_flag_of_an_eksctl_cluster_holds_only_a_deletion_that_would_remove_something(rig, cloud):
    EksctlCluster(cloud, "shop", deletionProtection=True).grant_admin()
    rig.create(shop(annotations=ADOPT)).delete()
    assert set(operations(cloud, 0)) == {"TagResource"}
    assert_held(rig.create(shop(GROUP, annotations=ADOPT)), cloud, "EKS's own deletion protection")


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


def test_logs_outlive_the_cluster_and_serve_its_successors(rig, cloud):
    def log_groups():
        found = cloud.aws("logs").describe_log_groups()["logGroups"]
        return [(group["creationTime"], group["retentionInDays"]) for group in found]

    before = cloud.inventory()
    obj = rig.create(shop(LOGS))
    [(born, _)] = log_groups()
    obj.delete()
    assert log_groups() == [(born, 30)]

    for name, days in (("shop", 60), ("renamed", 90)):
        again = edited(shop(LOGS), {"cloudWatch": {"clusterLogging": {"logRetentionInDays": days}}})
        again["metadata"]["name"] = name
        obj = rig.create(again)
        assert_rests(obj, cloud)
        obj.delete()
        assert log_groups() == [(born, days)]
    assert_same(without_logs(cloud.inventory()), without_logs(before))


def test_an_import_carries_the_flag(cloud, tmp_path):
    EksctlCluster(cloud, "shop", deletionProtection=True).grant_admin()
    [imported] = with_cloud(cloud, tmp_path)("import", "EksClusterConfig", "--region", "us-east-1").manifests
    assert imported["spec"]["deletionProtection"] is True


def test_brokers_in_our_vpc_hold_the_deletion_although_no_reference_leads_to_them(rig, cloud):
    obj = rig.create(shop())
    brokers = {"clientSubnets": obj.status["atProvider"]["privateSubnetIDs"]}
    kafka = rig.create(msk.cluster(changes={"numberOfBrokerNodes": 2, "brokerNodeGroupInfo": brokers}))
    assert_held(obj, cloud, "MSK")
    kafka.delete()
    obj.delete()
    assert cloud.aws("eks").list_clusters()["clusters"] == []
