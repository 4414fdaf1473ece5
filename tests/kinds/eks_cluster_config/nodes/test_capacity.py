"""No edit ends a node that was not drained, or leaves pods with nowhere to run, unless it is approved."""

import copy

import pytest

from clusterwright.engine.steps import Impact
from tests.kinds.eks_cluster_config.nodes.support import NAME, cluster
from tests.support.eks import assert_rests

BOTH_TYPES = pytest.mark.parametrize("sort", ["own", "managed"])
BIG = {"cpu": "1500m"}  # One fits on a node of the default type.


def groups(sort, *entries, **fields):
    return cluster(**{sort: entries}, **fields)


def scale(account, name, size):
    """As an autoscaler does."""
    account.post("resize", group=account.scaling_group(name)["AutoScalingGroupName"], desired=size)


def ready(account, name=None):
    return sum(node["ready"] for node in account.nodes(name))


def running(account, name="app"):
    pods = account.get("objects", resource="pods")
    return sum(
        pod["metadata"]["name"].startswith(name)
        and pod["status"]["phase"] == "Running"
        and "deletionTimestamp" not in pod["metadata"]
        for pod in pods
    )


def impacts(obj):
    return {step.impact for _, step in obj.plan()}


def killed(account):
    return account.get("disruptions")["killed"]


def test_no_edit_that_asks_for_no_fewer_nodes_takes_any(rig, cloud, account):
    def both(**fields):
        group = {"minSize": 1, "maxSize": 6, "desiredCapacity": 1} | fields
        group = {name: value for name, value in group.items() if value is not None}
        return cluster([group | {"name": "own"}], [group | {"name": "eks"}])

    obj = rig.create(both())
    scale(account, "own", 4)
    scale(account, "eks", 4)
    obj.until(lambda: ready(account) == 8)
    nodes, backup = account.instance_ids(), copy.deepcopy(obj.body)

    assert impacts(obj.edit(both(desiredCapacity=2))) == {Impact.IN_PLACE}
    obj.converge()
    obj.wipe_status().edit(both(desiredCapacity=3, minSize=2)).converge()
    obj.body.update(backup)  # A restored etcd brings back the lower desiredCapacity.
    obj.restart().converge()
    obj.edit(both(desiredCapacity=None)).converge()
    obj.edit(both(desiredCapacity=2, maxSize=None)).converge()
    assert account.instance_ids() == nodes
    assert_rests(obj, cloud)


@BOTH_TYPES
def test_a_shrink_drains_its_nodes_and_stalls_while_a_budget_allows_no_eviction(rig, cloud, account, sort):
    obj = rig.create(groups(sort, {"name": "web", "minSize": 3}))
    account.post("pods", name="app", replicas=3)
    account.post("budgets", name="app")
    assert (
        max(impacts(obj.edit(groups(sort, {"name": "web", "minSize": 1}))), key=list(Impact).index)
        is Impact.DISRUPTIVE
    )
    assert "never allows an eviction" in obj.stall()
    assert (ready(account), len(account.cordoned()), obj.holds("Ready")) == (3, 2, True)

    obj.edit(groups(sort, {"name": "web", "minSize": 3})).converge()
    assert not account.cordoned()

    obj.edit(groups(sort, {"name": "web", "minSize": 1, "maxSize": 1})).stall()
    account.post("budgets", name="app", max_unavailable=1)
    obj.wipe_status().until(lambda: obj.holds("Synced"))
    found = account.scaling_group("web")
    assert (found["MaxSize"], found["DesiredCapacity"], running(account), killed(account)) == (1, 1, 3, [])


@BOTH_TYPES
def test_a_shrink_that_leaves_pods_no_room_waits_for_one_approval(rig, cloud, account, sort):
    obj = rig.create(groups(sort, {"name": "web", "desiredCapacity": 3}))
    account.post("pods", name="app", replicas=3, requests=BIG)
    mark = cloud.mark()
    assert Impact.DESTRUCTIVE in impacts(obj.edit(groups(sort, {"name": "web", "desiredCapacity": 1})))
    assert "nowhere to run: 2" in obj.settle().message
    assert account.operations(mark) == []
    obj.approve().converge()
    assert (account.scaling_group("web")["DesiredCapacity"], killed(account)) == (1, [])


@pytest.mark.parametrize(("old", "new"), [("own", "managed"), ("managed", "own")])
def test_a_successor_starts_at_the_live_size_of_its_predecessor(rig, account, old, new):
    bounds = {"minSize": 0, "maxSize": 5}
    obj = rig.create(groups(old, {"name": "web", **bounds}, {"name": "batch", **bounds}))
    scale(account, "web", 3)
    scale(account, "batch", 1)
    obj.until(lambda: ready(account) == 4)
    account.post("pods", name="app", replicas=4, requests=BIG)

    larger = {"instanceType": "m6i.large", **bounds}
    obj.wipe_status().converge().edit(groups(new, {"name": "web2", **larger}, {"name": "batch2", **larger}))
    assert Impact.DESTRUCTIVE not in impacts(obj)

    def moved():
        assert not account.cordoned() or ready(account, "web2") == 3
        assert not obj.holds("Stalled"), obj.message
        return obj.holds("Synced")

    obj.until(moved)
    assert (ready(account, "web2"), ready(account, "batch2"), running(account)) == (3, 1, 4)
    assert killed(account) == []


def test_a_removal_needs_approval_only_if_pods_have_nowhere_to_go(rig, cloud, account):
    gpu, spare, empty = (
        {"name": "db", "labels": {"disk": "fast"}},
        {"name": "spare"},
        {"name": "none", "minSize": 0},
    )
    obj = rig.create(cluster([spare, empty], [gpu, {"name": "web"}]))
    account.post("pods", name="app", node=account.nodes("spare")[0]["name"])
    account.post("pods", name="db", node_selector={"disk": "fast"})
    obj.edit(cluster([], [gpu, {"name": "web"}])).converge()

    mark = cloud.mark()
    assert Impact.DESTRUCTIVE in impacts(obj.edit(cluster([], [{"name": "web"}])))
    assert "such as default/db" in obj.stall()
    assert (account.operations(mark), obj.holds("Ready")) == ([], True)
    states = {each["name"]: each["state"] for each in obj.status["atProvider"]["nodeGroups"]}
    assert states == {"web": "ACTIVE", "db": "RETIRING"}
    obj.approve().converge()

    assert Impact.DESTRUCTIVE in impacts(obj.edit(cluster()))
    assert "nothing to run pods on" in obj.stall()
    assert (ready(account), account.cordoned()) == (1, set())
    account.post("budgets", name="app")
    obj.approve().until(lambda: "blocks the drain" in obj.message)
    assert (obj.holds("Stalled"), obj.holds("Ready")) == (True, False)
    cloud.delete("/eks/budgets", cluster=NAME, name="app")
    obj.until(lambda: obj.holds("Synced") and obj.holds("Ready"))
    assert (account.nodes(), killed(account)) == ([], [])


def test_a_successor_that_is_too_small_shows_in_the_plan(rig, account):
    obj = rig.create(cluster([{"name": "web", "instanceType": "m5.xlarge"}]))
    account.post("pods", name="app", requests={"cpu": "3"})
    assert Impact.DESTRUCTIVE in impacts(obj.edit(cluster([{"name": "web2"}])))
    assert Impact.DESTRUCTIVE not in impacts(
        obj.edit(cluster([{"name": "web2", "instanceType": "c5.xlarge"}]))
    )
    tainted = {"name": "web2", "instanceType": "m5.xlarge", "taints": [{"key": "a", "effect": "NoSchedule"}]}
    assert Impact.DESTRUCTIVE in impacts(obj.edit(cluster([], [tainted])))


def test_a_group_that_is_newer_than_a_restored_object_stays(rig, cloud, account):
    obj = rig.create(cluster([{"name": "web"}]))
    backup = copy.deepcopy(obj.body)
    obj.edit(cluster([{"name": "web"}], [{"name": "newer"}])).converge()
    obj.body.update(backup)
    mark = cloud.mark()
    obj.restart().until(lambda: "managedNodeGroups/newer" in obj.message)
    assert (account.operations(mark), obj.holds("Stalled")) == ([], True)


def test_add_ons_outlast_the_nodes_that_auto_mode_takes_over_from(rig, cloud, account):
    obj = rig.create(cluster([], [{"name": "web", "privateNetworking": True}]))
    account.post("pods", name="app")
    account.post("budgets", name="app")
    assert Impact.DESTRUCTIVE in impacts(
        obj.edit(
            cluster(
                [], [{"name": "web", "privateNetworking": True}], addonsConfig={"disableDefaultAddons": True}
            )
        )
    )
    mark = cloud.mark()
    assert Impact.DESTRUCTIVE not in impacts(obj.edit(cluster(autoModeConfig={"enabled": True})))
    obj.until(lambda: "blocks the drain" in obj.message).run()
    assert [
        name for name in account.operations(mark) if name.startswith(("Delete", "Detach", "Revoke"))
    ] == []
    assert ready(account) == 1

    cloud.delete("/eks/budgets", cluster=NAME, name="app")
    obj.until(lambda: obj.holds("Synced"))
    assert account.eks.list_addons(clusterName=NAME)["addons"] == []
    assert (running(account), killed(account), obj.holds("Ready")) == (1, [], True)


def test_a_cluster_that_has_lost_its_only_group_is_not_ready(rig, cloud, account):
    obj = rig.create(cluster([], [{"name": "web"}]))
    with cloud.fault(
        operation="CreateNodegroup", status=400, code="ResourceLimitExceededException", message="limit"
    ):
        account.eks.delete_nodegroup(clusterName=NAME, nodegroupName="web")
        obj.until(lambda: "ResourceLimitExceeded" in obj.message)
        assert not obj.holds("Ready")
    obj.until(lambda: obj.holds("Ready"))
    assert ready(account) == 1


def test_a_taint_that_expels_pods_waits_for_approval_alone(rig, account):
    def tainted(effect, **fields):
        return cluster([], [{"name": "web", "taints": [{"key": "team", "effect": effect}], **fields}])

    obj = rig.create(tainted("PreferNoSchedule", labels={"a": "b"}))
    account.post("pods", name="app")
    [unlabel, taint] = [step for _, step in obj.edit(tainted("NoExecute")).plan()]
    assert (unlabel.impact, taint.impact) == (Impact.DISRUPTIVE, Impact.DESTRUCTIVE)
    assert taint.changes[0].live == [{"key": "team", "effect": "PREFER_NO_SCHEDULE"}]
    obj.settle()
    assert ("a" in account.managed("web")["labels"], killed(account)) == (False, [])
    obj.approve().converge()
    assert account.managed("web")["taints"][0]["effect"] == "NO_EXECUTE"


def test_auto_mode_ends_only_once_a_group_has_taken_its_pods(rig, cloud, account):
    on, off = ({"autoModeConfig": {"enabled": enabled}} for enabled in (True, False))
    obj = rig.create(cluster(**on))
    account.post("pods", name="app")
    account.post("budgets", name="app")
    obj.until(lambda: running(account) == 1)
    assert Impact.DESTRUCTIVE in impacts(obj.edit(cluster(**off)))

    obj.edit(cluster([{"name": "web"}], **off)).until(lambda: "blocks the drain" in obj.message)
    obj.edit(cluster([{"name": "web"}], **on)).converge()
    assert not account.cordoned()

    cloud.delete("/eks/budgets", cluster=NAME, name="app")
    obj.edit(cluster([{"name": "web"}], **off)).converge()
    assert (running(account), killed(account), len(account.get("objects", resource="nodes"))) == (1, [], 1)


def test_the_network_serves_a_group_until_its_last_node_has_gone(rig, cloud, account):
    obj = rig.create(cluster([{"name": "inner", "privateNetworking": True}]))
    account.post("pods", name="app")
    account.post("budgets", name="app")
    obj.edit(cluster([{"name": "outer"}], vpc={"nat": {"gateway": "Disable"}}))
    obj.until(lambda: "blocks the drain" in obj.message)
    assert ready(account) == 2

    cloud.delete("/eks/budgets", cluster=NAME, name="app")
    obj.until(lambda: obj.holds("Synced"))
    assert {each["State"] for each in account.ec2.describe_nat_gateways()["NatGateways"]} == {"deleted"}

    obj.edit(cluster(vpc={"nat": {"gateway": "Disable"}, "publicAccessCIDRs": ["127.0.0.0/8"]})).stall()
    obj.run()
    assert (account.network()["publicAccessCidrs"], ready(account)) == (["0.0.0.0/0"], 1)
    obj.approve().converge()
    assert (account.network()["publicAccessCidrs"], account.nodes()) == (["127.0.0.0/8"], [])


@BOTH_TYPES
def test_a_roll_onto_nodes_that_cannot_take_the_pods_waits_for_approval(rig, account, sort):
    web = {"name": "web", "desiredCapacity": 2}
    obj = rig.create(groups(sort, web))
    account.post("pods", name="app", replicas=2, requests=BIG)
    assert Impact.DESTRUCTIVE not in impacts(obj.edit(groups(sort, web | {"volumeSize": 90})))
    obj.converge()
    nodes = account.instance_ids()

    obj.edit(groups(sort, web | {"maxPodsPerNode": 2}))  # The daemons take both places.
    [approval] = {step.approval for _, step in obj.plan()} - {""}
    assert "nowhere to run: 2" in obj.settle().message
    assert (account.instance_ids(), running(account), obj.outcome.approval) == (nodes, 2, approval)
    obj.approve().converge()
    assert (account.instance_ids() & nodes, killed(account)) == (set(), [])
