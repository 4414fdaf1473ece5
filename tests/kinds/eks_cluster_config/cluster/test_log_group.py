"""The control plane's logs outlive it."""

from tests.kinds.eks_cluster_config.support import shop
from tests.support.eks import assert_rests, assert_same, without_logs
from tests.support.objects import edited

LOGS = {"cloudWatch": {"clusterLogging": {"enableTypes": ["audit"], "logRetentionInDays": 30}}}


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
