"""What a cluster at rest costs."""

from collections import Counter

from tests.kinds.eks_cluster_config.support import ONE_OF_EACH_GROUP, WORKLOADS
from tests.support.eks import cluster

LOGS = {"cloudWatch": {"clusterLogging": {"enableTypes": ["api"]}}}
# What AWS can tell only of one thing at a time. EKS has no list with details either.
UNLISTED = {"DescribeVpcAttribute", "GetInstanceProfile", "GetOpenIDConnectProvider", "ListTagsForResource"}


def test_a_poll_reads_nothing_twice_and_shares_every_list_with_other_clusters(rig, cloud):
    first = rig.create(cluster("one"))
    second = rig.create(cluster("two", WORKLOADS | ONE_OF_EACH_GROUP | LOGS))
    first.edit(cluster("one", LOGS | {"iam": {"withOIDC": True}})).converge()
    second.run()

    def reads(since):
        return [(call.service, call.operation, str(call.params)) for call in cloud.calls(since)]

    began = cloud.mark()
    first.run()
    mark, second.polled_at = cloud.mark(), first.polled_at
    second.run(poll=False)
    assert [read for read, times in Counter(reads(began)).items() if times > 1] == []
    assert {name for service, name, _ in reads(mark) if service not in ("eks", "kubernetes")} == UNLISTED
