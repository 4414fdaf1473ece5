"""A roll under the real operator."""

from tests.kinds.eks_cluster_config.nodes.support import Account, cluster
from tests.support.objects import message, wait_for, wait_synced


def test_a_blocked_roll_names_its_pod_and_continues_after_a_crash(kube, cloud, operator):
    account, first = Account(cloud), cluster([{"name": "own", "desiredCapacity": 2}])
    kube.apply(first)
    wait_synced(kube, first, timeout=240)
    old = account.instance_ids()
    account.post("pods", name="db", replicas=2)
    account.post("budgets", name="db")

    kube.apply(cluster([{"name": "own", "desiredCapacity": 2, "taints": {"gpu": "no:PreferNoSchedule"}}]))
    wait_for(kube, first, lambda found: "pod default/db" in message(found))

    with cloud.fault("hang-after", operation="TerminateInstanceInAutoScalingGroup", times=1) as fault:
        account.post("budgets", name="db", max_unavailable=1)
        fault.wait_until_hanging(timeout=120)
        operator.kill()
    operator.restart()
    done = wait_synced(kube, first, timeout=240)

    assert done["status"]["atProvider"]["nodeGroups"] == [
        {"name": "own", "state": "ACTIVE", "desired": 2, "ready": 2, "version": "1.35"}
    ]
    assert not account.instance_ids() & old
    assert not account.get("disruptions")["killed"]
    assert len(cloud.writes(operation="EnterStandby")) == 2
    assert "k8s-aws-v1" not in f"{operator.logs()} {done}"
