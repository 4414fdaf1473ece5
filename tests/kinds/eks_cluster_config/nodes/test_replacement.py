"""A managed group is replaced for an edit that EKS cannot make to it."""

import pytest

from clusterwright.engine.steps import Action, Impact
from tests.kinds.eks_cluster_config.nodes.support import GROUP_LABEL, NAME, cluster
from tests.reliability.fragile import Fragile
from tests.support.eks import assert_rests, only_export
from tests.support.rig import Rig

LARGER = {"instanceType": "m5.xlarge"}
OTHER_ROLE = {"iam": {"instanceRoleName": "another"}}


def web(**fields):
    return cluster(managed=[{"name": "web", "minSize": 1, "maxSize": 5, "labels": {"tier": "web"}} | fields])


def only_group(account):
    [name] = account.managed_names()
    return account.managed(name)


def assert_unharmed(account, pods=1):
    assert not account.get("disruptions")["killed"]
    assert not account.cordoned()
    running = [pod for pod in account.get("objects", resource="pods") if pod["spec"].get("nodeName")]
    assert len([pod for pod in running if pod["metadata"]["namespace"] == "default"]) == pods


def held_in_its_drain(rig, account, **fields):
    obj = rig.create(web())
    account.post("pods", name="app", node=account.nodes("web")[0]["name"])
    account.post("budgets", name="app")
    return obj.edit(web(**fields)).until(lambda: "blocks the drain" in obj.message)


def test_the_successor_starts_at_the_live_size_and_takes_the_pods(rig, cloud, account):
    empty = cloud.inventory()
    obj = rig.create(web(propagateASGTags=True))
    account.autoscaling.set_desired_capacity(
        AutoScalingGroupName=account.scaling_group("web")["AutoScalingGroupName"], DesiredCapacity=3
    )
    obj.until(lambda: obj.status["atProvider"]["nodeGroups"][0].get("ready") == 3)
    selector = {GROUP_LABEL: "web", "tier": "web"}
    account.post("pods", name="app", node=account.nodes("web")[0]["name"], node_selector=selector)

    steps = [step for _, step in obj.edit(web(propagateASGTags=True, **LARGER)).plan()]
    [deletion] = [step for step in steps if step.call and step.call.operation == "delete_nodegroup"]
    assert deletion.impact is Impact.DISRUPTIVE
    assert [change.live for change in deletion.changes] == [["m5.large"], "3 nodes to replace"]
    assert Action.CREATE in [step.action for step in steps]

    def done():
        assert obj.holds("Ready")
        serving = [
            node for node in account.nodes() if node["ready"] and node["name"] not in account.cordoned()
        ]
        assert len(serving) >= 3
        return obj.holds("Synced")

    obj.until(done)
    group = only_group(account)
    assert (group["instanceTypes"], group["scalingConfig"]["desiredSize"]) == (["m5.xlarge"], 3)
    assert_unharmed(account)
    assert [each["name"] for each in obj.status["atProvider"]["nodeGroups"]] == ["web"]
    assert [each["name"] for each in only_export(rig).for_provider["managedNodeGroups"]] == ["web"]
    assert "node-template/label/tier" in str(account.scaling_group(group["nodegroupName"])["Tags"])
    assert not [event for event in obj.events if event[2]]
    assert_rests(obj, cloud)

    obj.edit(web(labels={"tier": "front"}, volumeSize=30, **LARGER)).settle()
    assert only_group(account)["nodegroupName"] == group["nodegroupName"]
    obj.delete()
    assert cloud.inventory() == empty


def test_each_fixed_setting_can_be_edited(rig, cloud, account):
    obj, fields = rig.create(web()), {}
    first_role = account.role("web")["RoleName"]
    account.post("pods", name="app", node=account.nodes("web")[0]["name"])
    public = set(only_group(account)["subnets"])
    for edit, holds in (
        ({"amiFamily": "Bottlerocket"}, lambda group: group["amiType"] == "BOTTLEROCKET_x86_64"),
        ({"spot": True}, lambda group: group["capacityType"] == "SPOT"),
        ({"privateNetworking": True}, lambda group: public.isdisjoint(group["subnets"])),
        ({"availabilityZones": ["us-east-1a"]}, lambda group: len(group["subnets"]) == 1),
        (OTHER_ROLE, lambda group: group["nodeRole"].endswith("/another")),
    ):
        fields |= edit
        obj.edit(web(**fields)).converge()
        assert holds(only_group(account)), edit
        assert_unharmed(account)
    assert first_role not in str(cloud.inventory())

    mark = cloud.mark()
    del fields["privateNetworking"]
    assert "set privateNetworking to false" in obj.edit(web(**fields)).stall()
    assert not cloud.writes(mark)


def test_a_revert_gives_the_old_group_back_with_its_nodes_and_role(rig, cloud, account):
    obj = held_in_its_drain(rig, account, amiFamily="Bottlerocket", **OTHER_ROLE)
    old = {node["instance_id"] for node in account.nodes() if node["node_group"] == "web"}
    assert account.role("web")["Arn"] in account.entries()
    obj.edit(web()).converge()
    assert (account.managed_names(), account.instance_ids()) == (["web"], old)
    assert "role/another" not in str(cloud.inventory())
    assert_unharmed(account)


def test_a_revert_while_the_successor_starts_touches_no_old_node(rig, cloud, account):
    obj = rig.create(web())
    old = account.instance_ids()
    obj.edit(web(**LARGER)).until(lambda: len(account.managed_names()) == 2)
    obj.edit(web()).converge()
    assert (account.managed_names(), account.instance_ids()) == (["web"], old)


def test_a_second_edit_and_a_lost_status_end_in_one_group(rig, cloud, account):
    obj = held_in_its_drain(rig, account, **LARGER)
    assert [each["instanceTypes"] for each in only_export(rig).for_provider["managedNodeGroups"]] == [
        ["m5.xlarge"]
    ]
    obj.edit(web(instanceType="c5.xlarge")).wipe_status().until(lambda: len(account.managed_names()) == 3)
    cloud.delete("/eks/budgets", cluster=NAME, name="app")
    obj.wipe_status().until(lambda: obj.restart().holds("Synced"))
    assert only_group(account)["instanceTypes"] == ["c5.xlarge"]
    assert len(cloud.writes(operation="CreateNodegroup", status=200)) == 3
    assert_unharmed(account)


def test_a_crash_after_each_call_makes_one_successor(rig, cloud, account):
    obj = Fragile(rig, web()).converge()
    account.post("pods", name="app", node=account.nodes("web")[0]["name"])
    obj.mishap = lambda side, write: "crash" if side == "cloud" else None
    obj.edit(web(amiFamily="Bottlerocket", **OTHER_ROLE)).converge()
    assert only_group(account)["nodeRole"].endswith("/another")
    assert len(cloud.writes(operation="CreateNodegroup", status=200)) == 2
    assert_unharmed(account)


def test_deleting_the_cluster_halfway_leaves_nothing(rig, cloud, account):
    empty = cloud.inventory()
    held_in_its_drain(rig, account, **OTHER_ROLE).wipe_status().delete()
    assert cloud.inventory() == empty


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        ({"instanceType": "m5.xlrage"}, "does not offer m5.xlrage"),
        ({"amiFamily": "WindowsServer2022CoreContainer"}, "between Linux and Windows"),
        ({"iam": {"instanceRoleARN": "arn:aws:iam::123456789012:role/typo"}}, "role/typo"),
    ],
    ids=["a type", "another system", "a role"],
)
def test_a_mistake_leaves_the_old_group_working(mistake, named, rig, cloud, account):
    obj = rig.create(web())
    old, entries = account.instance_ids(), set(account.entries())
    assert named in obj.edit(web(**mistake)).stall()
    assert not account.cordoned()
    assert entries <= set(account.entries())
    obj.edit(web()).converge()
    assert (account.managed_names(), account.instance_ids()) == (["web"], old)


def test_pods_that_select_the_name_in_eks_are_not_stranded_unapproved(rig, account):
    obj = rig.create(web())
    selector = {"eks.amazonaws.com/nodegroup": "web"}
    account.post("pods", name="app", node=account.nodes("web")[0]["name"], node_selector=selector)
    assert Impact.DESTRUCTIVE in {step.impact for _, step in obj.edit(web(**LARGER)).plan()}
    obj.until(lambda: "approve" in obj.message).settle()
    assert "default/app" in obj.message
    assert "web" in account.managed_names()
    assert_unharmed(account)
    obj.approve().converge()
    assert only_group(account)["instanceTypes"] == ["m5.xlarge"]


def test_one_edit_can_replace_a_group_and_upgrade_its_cluster(rig, account):
    def file(version, family):
        return cluster(managed=[{"name": "web", "amiFamily": family}], version=version)

    obj = rig.create(file("1.32", "AmazonLinux2"))
    account.post("pods", name="app", node=account.nodes("web")[0]["name"])
    obj.edit(file("1.33", "AmazonLinux2023")).converge()
    group = only_group(account)
    assert (group["amiType"], group["version"]) == ("AL2023_x86_64_STANDARD", "1.33")
    assert_unharmed(account)


def test_a_group_that_returns_to_the_file_between_polls_is_made_once(cloud, clock, account):
    obj = Rig(cloud, poll=600).create(web())
    obj.run()
    for name in ("other", "web"):
        obj.edit(web(name=name)).run(poll=False)
        while not obj.holds("Synced"):
            obj.pause()
            obj.run(poll=obj.poll_is_due)
    assert account.managed_names() == ["web"]
    assert len(cloud.writes(operation="CreateNodegroup", status=200)) == 3


def test_a_roll_in_place_is_not_begun_under_a_budget_that_would_fail_it(rig, cloud, account):
    obj = rig.create(web())
    account.post("pods", name="app", node=account.nodes("web")[0]["name"])
    account.post("budgets", name="app")
    assert "never allows an eviction" in obj.edit(web(volumeSize=200)).stall()
    assert cloud.writes(operation="UpdateNodegroupVersion") == []
    account.post("budgets", name="app", max_unavailable=1)
    obj.converge()
    assert len(cloud.writes(operation="UpdateNodegroupVersion")) == 1
