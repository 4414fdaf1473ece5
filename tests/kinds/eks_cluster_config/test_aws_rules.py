"""Rules of the real services that the usual names, regions and edits never meet."""

import pytest

from clusterwright.engine.errors import Refused
from tests.kinds.eks_cluster_config.support import PRIVATE_GROUPS
from tests.support.eks import DOCUMENT, PUBLIC_KEY, cluster, nodes
from tests.support.rig import Rig

pytestmark = pytest.mark.usefixtures("within_models")


@pytest.mark.parametrize(
    ("region", "partition"),
    [("cn-north-1", "aws-cn"), pytest.param("us-gov-west-1", "aws-us-gov", marks=pytest.mark.soak)],
)
def test_a_private_cluster_lives_and_goes_in_another_partition(cloud, region, partition):
    """Its name also starts as a security group's id does, and one of its zones has no endpoints."""
    cloud.set_switches({"ec2.endpoints_skip_a_zone": True})
    spec = PRIVATE_GROUPS | {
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
