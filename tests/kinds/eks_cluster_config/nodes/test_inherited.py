"""Groups that were there before their cluster was adopted."""

from clusterwright_sandbox.aws.eks.eksctl import EksctlCluster
from tests.kinds.eks_cluster_config.nodes.support import (
    NAME,
    cluster,
)


def test_adopted_groups_are_watched_and_their_edits_are_refused_by_name(rig, cloud, account):
    legacy = EksctlCluster(cloud, NAME, version="1.35")
    legacy.add_managed_group("eks", 1)
    legacy.add_self_managed_group("own", 1)
    legacy.wait_until_ready(2)
    legacy.grant_admin()

    def adopting(own, managed):
        body = cluster([{"name": "own"} | own], [{"name": "eks"} | managed], availabilityZones=legacy.zones)
        body["metadata"]["annotations"] = {"crossplane.io/external-name": NAME}
        return body

    obj = rig.create(adopting({}, {}))
    assert set(account.operations(0)) == {"TagResource"}
    assert [group["ready"] for group in obj.status["atProvider"]["nodeGroups"]] == [1, 1]
    message = obj.edit(
        adopting({"volumeSize": 9, "maxSize": 4}, {"tags": {"a": "b"}, "labels": {"a": "b"}})
    ).stall()
    for field in ("[own].volumeSize", "[own].maxSize", "[eks].tags.a", "[eks].labels.a"):
        assert f"{field}: the CloudFormation stack" in message
    assert set(account.operations(0)) == {"TagResource"}
