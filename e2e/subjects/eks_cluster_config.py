from contextlib import suppress

from botocore.exceptions import ClientError

from e2e.subjects import Subject
from tests.support import eventually
from tests.support.eks import cluster, described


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
    edit={"vpc": {"clusterEndpoints": {"privateAccess": True}}},
    create_call="CreateCluster",
    update_call="UpdateClusterConfig",
    delete_call="DeleteCluster",
    roots=_roots,
    drift=lambda cloud: cloud.aws("eks").tag_resource(
        resourceArn=described(cloud)["arn"], tags={"team": "other"}
    ),
    drifted=lambda cloud: described(cloud)["tags"]["team"] == "other",
    vanish=_vanish,
)
