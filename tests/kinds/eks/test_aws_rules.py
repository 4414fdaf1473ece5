"""Rules of the real services that the usual names, regions and edits never meet."""

import json

import pytest

from clusterwright.engine.errors import Refused
from tests.support.aws_models import within_models  # noqa: F401
from tests.support.eks import DOCUMENT, PUBLIC_KEY, cluster, nodes, role
from tests.support.objects import edited
from tests.support.rig import Rig

pytestmark = pytest.mark.usefixtures("within_models")

GROUPS = {
    "nodeGroups": [{"name": "batch", "desiredCapacity": 1, "privateNetworking": True}],
    "managedNodeGroups": [{"name": "web", "desiredCapacity": 1, "privateNetworking": True}],
}


@pytest.mark.parametrize(
    ("region", "partition"),
    [("cn-north-1", "aws-cn"), pytest.param("us-gov-west-1", "aws-us-gov", marks=pytest.mark.soak)],
)
def test_a_private_cluster_lives_and_goes_in_another_partition(cloud, region, partition):
    """Its name also starts as a security group's id does, and one of its zones has no endpoints."""
    cloud.set_switches({"ec2.endpoints_skip_a_zone": True})
    spec = GROUPS | {
        "metadata": {"region": region},
        "privateCluster": {"enabled": True, "additionalEndpointServices": ["autoscaling", "logs"]},
        "iam": {"withOIDC": True},
        "addons": [{"name": "aws-ebs-csi-driver"}],
        "fargateProfiles": [{"name": "jobs", "selectors": [{"namespace": "jobs"}]}],
    }
    obj = Rig(cloud, region=region).create(cluster("sg-shop", spec))
    assert [node["ready"] for node in nodes(cloud, "sg-shop", region)] == [True, True]
    assert obj.status["atProvider"]["arn"].startswith(f"arn:{partition}:eks:{region}:")
    assert [call.operation for call in cloud.calls() if "arn:aws:" in str(call.params)] == []
    obj.delete()
    assert cloud.aws("ec2", region).describe_vpc_endpoints()["VpcEndpoints"] == []


@pytest.mark.parametrize(
    ("region", "principal"), [("cn-north-1", "ec2.amazonaws.com.cn"), ("us-gov-west-1", "ec2.amazonaws.com")]
)
def test_auto_modes_node_role_trusts_ec2_by_its_name_in_the_partition(cloud, region, principal):
    spec = {"metadata": {"region": region}, "autoModeConfig": {"enabled": True}}
    plan = Rig(cloud, region=region).add(cluster(spec=spec)).plan()
    [call] = [step.call for key, step in plan if key.startswith("autoMode/") and step.action == "create"]
    [statement] = json.loads(call.params["AssumeRolePolicyDocument"])["Statement"]
    assert statement["Principal"] == {"Service": principal}


def test_a_role_that_iam_has_yet_to_spread_is_waited_for(rig, cloud):
    text = "The role with name shop-cluster cannot be found."
    cloud.fault(operation="CreateCluster", status=400, code="InvalidParameterException", message=text)
    obj = rig.add(cluster())
    obj.until(lambda: text in obj.message)
    assert obj.holds("Reconciling")
    assert not obj.holds("Stalled")


@pytest.mark.soak
def test_the_longest_names_fit_every_service(rig):
    name, namespace, account = "N_" * 31 + "n", "n" * 63, "a." * 126 + "a"
    group = {"desiredCapacity": 1, "ssh": {"publicKey": PUBLIC_KEY}, "propagateASGTags": True}
    identity = {"namespace": namespace, "serviceAccountName": account, "permissionPolicy": DOCUMENT}
    spec = {
        "metadata": {"name": "C_" * 50},
        "nodeGroups": [group | {"name": name}],
        "managedNodeGroups": [group | {"name": name.lower()}],
        "addons": [{"name": "eks-pod-identity-agent"}],
        "cloudWatch": {"clusterLogging": {"enableTypes": ["all"]}},
        "fargateProfiles": [{"name": name, "selectors": [{"namespace": namespace}]}],
        "iam": {
            "withOIDC": True,
            "serviceAccounts": [
                {"metadata": {"name": account, "namespace": namespace}, "attachPolicy": DOCUMENT}
            ],
            "podIdentityAssociations": [identity],
        },
    }
    rig.create(cluster(spec=spec)).delete()


def test_a_region_of_another_partition_is_refused_by_name(rig):
    with pytest.raises(Refused, match=r"region: cn-north-1 is in the partition aws-cn.*spec\.aws\.region"):
        rig.add(cluster(spec={"metadata": {"region": "cn-north-1"}})).plan()


def test_an_addon_loses_the_role_that_leaves_the_file(rig, cloud):
    addon = {"name": "vpc-cni", "serviceAccountRoleARN": role(cloud, "cni")}
    obj = rig.create(cluster(spec={"addons": [addon]}))
    obj.edit(edited(obj.body, {"addons": [{"name": "vpc-cni"}]})).converge()
    live = cloud.aws("eks").describe_addon(clusterName="shop", addonName="vpc-cni")["addon"]
    assert "serviceAccountRoleArn" not in live


def test_a_failed_cluster_is_deleted_although_eks_shows_nothing_inside_it(rig, cloud):
    cloud.set_switches({"eks.hides_parts_unless_up": True})
    cloud.set_durations({"eks.create": 3600})
    before = cloud.inventory()
    obj = rig.add(cluster(spec=GROUPS))
    obj.until(lambda: cloud.writes(operation="CreateCluster", status=200))
    cloud.post("/eks/fail-next", cluster="shop", code="InternalFailure", message="No luck.")
    cloud.set_durations({"eks.create": 0})
    assert "a failed cluster can only be deleted" in obj.stall()
    obj.delete()
    assert cloud.inventory() == before


LONG_KEY = f"{'a' * 60}.io/tier"


@pytest.mark.parametrize(
    ("settings", "refusal"),
    [
        ({"labels": {"tier": ""}}, "labels.tier: EKS takes no empty value"),
        ({"labels": {"eks.amazonaws.com/tier": "web"}}, "labels.eks.amazonaws.com/tier: EKS keeps"),
        ({"labels": {LONG_KEY: "web"}}, "labels: EKS takes keys of up to 63"),
        ({"taints": [{"key": LONG_KEY, "effect": "NoSchedule"}]}, "taints: EKS takes keys of up to 63"),
    ],
)
def test_what_only_kubernetes_would_take_is_refused_before_anything_is_built(rig, cloud, settings, refusal):
    obj = rig.add(cluster(spec={"managedNodeGroups": [{"name": "web", **settings}]}))
    assert f"managedNodeGroups[web].{refusal}" in obj.stall()
    assert cloud.writes() == []
