"""The replacement of a self-managed group's nodes."""

from clusterwright.kinds.eks_cluster_config.nodes import node_status
from tests.kinds.eks_cluster_config.nodes.support import (
    cluster,
)


def test_a_roll_is_gradual_names_what_blocks_it_and_keeps_the_image(rig, cloud, account):
    def both(**fields):
        return cluster([{"name": "own", "desiredCapacity": 3, **fields}], [{"name": "eks", **fields}])

    obj = rig.create(both())
    old, images = account.instance_ids(), {node["image_id"] for node in account.nodes()}
    cloud.post("/ec2/images/release")
    obj.edit(both(tags={"team": "a"})).converge()
    assert account.instance_ids() == old

    for node in account.nodes("own"):
        account.post("pods", name="db", node=node["name"])
        account.post("pods", name="agent", node=node["name"], owner="DaemonSet")
    account.post("budgets", name="db")
    obj.edit(both(volumeSize=100)).until(lambda: "blocks the drain" in obj.message)
    assert "pod default/db" in obj.message
    assert obj.holds("Ready")
    assert len(account.cordoned()) <= 2  # One of each group.
    assert len(account.instance_ids("own") & old) == 3

    def rolled():
        assert sum(node["ready"] for node in account.nodes("own")) >= 3
        assert account.scaling_group("own")["DesiredCapacity"] == 3
        return obj.holds("Synced")

    account.post("budgets", name="db", max_unavailable=1)
    obj.wipe_status().until(rolled)
    assert not account.instance_ids() & old
    assert {node["image_id"] for node in account.nodes()} == images
    assert not [pod for pod in account.get("disruptions")["killed"] if "db" in pod]
    assert not [pod for pod in account.get("disruptions")["evicted"] if "agent" in pod]
    assert not account.cordoned()

    obj.edit(cluster([{"name": "own", "ami": "auto-ssm"}])).converge()
    assert {node["image_id"] for node in account.nodes()} == {account.image()} != images


def test_a_roll_whose_nodes_never_join_keeps_the_old_ones_and_can_be_undone(rig, account, monkeypatch):
    good = cluster([{"name": "own", "desiredCapacity": 2}])
    obj = rig.create(good)
    old = account.instance_ids()
    astray = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec: {cluster: {name: another}}"
    obj.edit(cluster([{"name": "own", "desiredCapacity": 2, "overrideBootstrapCommand": astray}]))
    obj.until(lambda: "not in the cluster yet" in obj.message).run()
    assert {node["instance_id"] for node in account.nodes() if node["ready"]} == old
    assert not account.cordoned()
    monkeypatch.setattr(node_status, "TIME_TO_JOIN", 0)
    assert "the roll has stopped, and the old nodes stay" in obj.stall()
    assert obj.holds("Ready")
    monkeypatch.undo()

    obj.edit(good).converge()
    assert [node["ready"] for node in account.nodes()] == [True, True]
    assert account.instance_ids() == old


def test_undoing_a_roll_gives_back_the_node_that_was_being_drained(rig, account):
    first = cluster([{"name": "own", "maxSize": 1}])
    obj = rig.create(first)
    old = account.instance_ids()
    account.post("pods", name="db")
    account.post("budgets", name="db")
    assert "blocks the drain" in obj.edit(cluster([{"name": "own", "maxSize": 1, "volumeSize": 90}])).stall()

    def undone():
        done = obj.holds("Synced")
        obj.body.pop("status")  # Every pass starts from the cloud alone.
        return done

    obj.edit(first).until(undone)
    found = account.scaling_group("own")
    assert (found["MaxSize"], found["DesiredCapacity"], account.cordoned()) == (1, 1, set())
    assert [each["InstanceId"] for each in found["Instances"] if each["LifecycleState"] == "InService"] == [
        *old
    ]
    assert account.get("disruptions") == {"evicted": [], "killed": []}


def test_the_only_node_behind_a_load_balancer_serves_until_its_successor_does(rig, cloud, account):
    targets = cloud.aws("elbv2", "us-east-1").create_target_group(
        Name="web", Protocol="TCP", Port=80, VpcId="vpc-00000001"
    )
    group = {"name": "own", "targetGroupARNs": [targets["TargetGroups"][0]["TargetGroupArn"]]}
    obj = rig.create(cluster([group]))
    old = account.instance_ids()

    def rolled():
        members = account.scaling_group("own")["Instances"]
        serving = {each["InstanceId"] for each in members if each["LifecycleState"] == "InService"}
        assert any(node["ready"] and node["instance_id"] in serving for node in account.nodes())
        done = obj.holds("Synced")
        obj.body.pop("status")  # Every pass starts from the cloud alone.
        return done

    obj.edit(cluster([group | {"volumeSize": 90}])).until(rolled)
    found = account.scaling_group("own")
    assert (found["MaxSize"], found["DesiredCapacity"], account.instance_ids() & old) == (1, 1, set())
