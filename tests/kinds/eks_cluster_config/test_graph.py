"""What a file is built into, and which files are refused."""

from tests.kinds.eks_cluster_config.support import ONE_OF_EACH_GROUP, WORKLOADS
from tests.support.eks import (
    cluster,
)

PRIVATE_GROUP = {"managedNodeGroups": [{"name": "web", "desiredCapacity": 1, "privateNetworking": True}]}


def test_a_plan_of_a_new_cluster_lists_every_part_and_writes_nothing(rig, cloud):
    obj = rig.add(cluster(spec=WORKLOADS | ONE_OF_EACH_GROUP))
    planned = {key for key, step in obj.plan() if step.action == "create"}
    assert cloud.writes() == []
    obj.converge()
    made = {
        message.split(": ")[0] for reason, message, _ in obj.events if reason == "CreatedExternalResource"
    }
    assert planned == made | {"securityGroups/cluster"}  # EKS makes that one.


FAULTS = {
    "metadata.version: EKS does not offer 1.21": {"metadata": {"version": "1.21"}},
    "vpc.cidr": {"vpc": {"cidr": "10.0.0.1/16"}},
    "vpc.id: vpc-0123 does not exist": {"vpc": {"id": "vpc-0123"}},
    "vpc.securityGroup: sg-0123 is not": {"vpc": {"securityGroup": "sg-0123"}},
    "vpc.nat.gateway: without a NAT gateway, web": PRIVATE_GROUP | {"vpc": {"nat": {"gateway": "Disable"}}},
    "publicAccess: nothing could reach": {"vpc": {"clusterEndpoints": {"publicAccess": False}}},
    "addons[nothing]: EKS has no add-on": {"addons": [{"name": "nothing"}]},
    "addons[coredns]: Kubernetes 1.36 does not take": {"addons": [{"name": "coredns", "version": "0.1"}]},
    "remoteNodeNetworks: 192.168.1.0/24 overlaps": {
        "remoteNetworkConfig": {"remoteNodeNetworks": [{"cidrs": ["192.168.1.0/24"]}]}
    },
    "needs iam.withOIDC": {"addons": [{"name": "vpc-cni", "wellKnownPolicies": {"imageBuilder": True}}]},
    "needs eks-pod-identity-agent": {
        "iam": {"podIdentityAssociations": [{"namespace": "a", "serviceAccountName": "b"}]}
    },
    "nodeGroups needs access entries": {
        "accessConfig": {"authenticationMode": "CONFIG_MAP"},
        "nodeGroups": [{"name": "a"}],
    },
    "roleName: app is given to more": {
        "iam": {
            "withOIDC": True,
            "serviceAccounts": [{"metadata": {"name": name}, "roleName": "app"} for name in "ab"],
        }
    },
}


def test_a_file_that_cannot_work_is_refused_before_anything_is_built(rig, cloud):
    for text, spec in FAULTS.items():
        obj = rig.add(cluster(spec=spec))
        assert text in obj.stall()
        obj.delete()
    assert cloud.writes() == []
