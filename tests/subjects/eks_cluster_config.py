from contextlib import suppress

from botocore.exceptions import ClientError

from tests.subjects import Edit, Subject
from tests.support import eventually
from tests.support.eks import DOCUMENT, READ_ONLY, cluster, described

WEB = {"name": "web", "desiredCapacity": 1}
ACCOUNT = {"metadata": {"name": "app"}, "attachPolicy": DOCUMENT}


def _roots(cloud):
    return [described(cloud, name)["arn"] for name in cloud.aws("eks").list_clusters()["clusters"]]


def _vanish(cloud):
    arn = described(cloud)["arn"], described(cloud)["createdAt"]
    eks = cloud.aws("eks")

    def is_deleted():
        """The operator may turn its protection on again before the second call."""
        with suppress(ClientError):
            if described(cloud)["deletionProtection"]:
                eks.update_cluster_config(name="shop", deletionProtection=False)
            return eks.delete_cluster(name="shop")

    def has_gone():
        try:
            return (described(cloud)["arn"], described(cloud)["createdAt"]) != arn
        except eks.exceptions.ResourceNotFoundException:
            return True

    eventually(is_deleted)
    eventually(has_gone)


SUBJECT = Subject(
    manifest=cluster(
        "shop",
        {
            "metadata": {"tags": {"team": "shop"}},
            "iam": {"withOIDC": True},
            "nodeGroups": [{"name": "web", "desiredCapacity": 1}],
        },
        writeConnectionSecretToRef={"namespace": "default", "name": "shop"},
    ),
    minimal={"metadata": {"name": "a", "region": "us-east-1"}},
    large=True,
    create_call="CreateCluster",
    update_call="UpdateClusterConfig",
    delete_call="DeleteCluster",
    roots=_roots,
    stored=described,
    edit={"vpc": {"clusterEndpoints": {"privateAccess": True}}},
    has_edit=lambda stored: stored["resourcesVpcConfig"]["endpointPrivateAccess"],
    edits=[
        Edit({"metadata": {"tags": {"team": None, "tier": "gold"}}}),
        Edit({"cloudWatch": {"clusterLogging": {"enableTypes": ["api"]}}}),
        Edit({"vpc": {"clusterEndpoints": {"privateAccess": True}}}, lasts=True),
        Edit({"vpc": {"extraCIDRs": ["10.1.0.0/16"]}}),
        Edit({"iam": {"serviceAccounts": [{"metadata": {"name": "app"}, "attachPolicyARNs": [READ_ONLY]}]}}),
        Edit({"addons": [{"name": "eks-pod-identity-agent"}]}),
        Edit({"managedNodeGroups": [{"name": "batch", "desiredCapacity": 1}]}),
        Edit({"nodeGroups": [{"name": "web", "desiredCapacity": 2}]}),
    ],
    note=lambda word: {"metadata": {"tags": {word: "set"}}},
    bulk=lambda text: {"addons": [{"name": "coredns", "configurationValues": text}]},
    more_to_create={
        "availabilityZones": ["us-east-1a", "us-east-1b"],
        "nodeGroups": [WEB],
        "iam": {"serviceAccounts": [ACCOUNT]},
    },
    more_to_edit={
        "nodeGroups": None,
        "managedNodeGroups": [WEB | {"name": "api"}],
        "iam": {"serviceAccounts": None},
    },
    drift=lambda cloud: cloud.aws("eks").tag_resource(
        resourceArn=described(cloud)["arn"], tags={"team": "other"}
    ),
    drifted=lambda cloud: described(cloud)["tags"]["team"] == "other",
    vanish=_vanish,
    fail_next_update=lambda cloud: cloud.post("/eks/fail-next", cluster="shop"),
    within={
        "accessScope": {"type": "cluster"},
        "remoteNetworkConfig": {"remoteNodeNetworks": [{"cidrs": ["10.0.0.0/16"]}]},
    },
    beside={"serviceAccounts": {"withOIDC": True}},
    texts=["lt-1", "ami-1", "/dev/xvdb"],
    replaced_whole=["iam", "instancesDistribution", "subnets", "wellKnownPolicies"],
)
