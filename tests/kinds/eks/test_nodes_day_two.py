"""Edits to running groups: sizes, rolls, removals, upgrades and drift."""

import pytest

from clusterwright.kinds.eks_cluster_config.nodes import node_status
from clusterwright_sandbox.aws.eks.eksctl import EksctlCluster
from tests.kinds.eks.nodes_support import (
    CLUSTER_TAG,
    NAME,
    PUBLIC_KEY,
    Account,
    cluster,
    tags_of,
)
from tests.support.eks import assert_rests


@pytest.fixture
def account(cloud):
    return Account(cloud)


def test_r6_and_scenario_12_an_autoscaler_keeps_its_size(rig, cloud, account):
    def both(**fields):
        group = {"minSize": 1, "maxSize": 10, "desiredCapacity": 1} | fields
        return cluster([group | {"name": "own"}], [group | {"name": "eks"}])

    def sizes():
        return [account.scaling_group(name)["DesiredCapacity"] for name in ("own", "eks")]

    obj = rig.create(both())
    account.post("resize", group=account.scaling_group("own")["AutoScalingGroupName"], desired=3)
    account.post("resize", group="eks", desired=3)
    assert_rests(obj, cloud)

    obj.edit(both(maxSize=9, tags={"team": "a"})).converge()
    assert sizes() == [3, 3]

    mark = cloud.mark()
    obj.edit(both(minSize=4, desiredCapacity=None)).converge()
    assert sizes() == [4, 4]
    assert [
        account.operations(mark).count(name) for name in ("UpdateAutoScalingGroup", "UpdateNodegroupConfig")
    ] == [2, 1]

    # The edit is noticed without status, as a plan from Git must.
    obj.wipe_status().edit(both(desiredCapacity=2)).converge()
    assert sizes() == [2, 2]
    assert [(g["name"], g["desired"], g["version"]) for g in obj.status["atProvider"]["nodeGroups"]] == [
        ("own", 2, "1.35"),
        ("eks", 2, "1.35"),
    ]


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
    assert len(account.instance_ids() & old) == 1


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


def test_groups_that_leave_the_file_are_drained_once_their_replacements_are_ready(rig, cloud, account):
    empty = cloud.inventory()
    old = cluster([{"name": "own", "ssh": {"publicKey": PUBLIC_KEY}}], [{"name": "eks"}])
    obj = rig.create(old)
    for name in ("own", "eks"):
        account.post("pods", name=name, node=account.nodes(name)[0]["name"])
        account.post("budgets", name=name)

    lame = {"name": "new", "iam": {"attachPolicyARNs": ["arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy"]}}
    obj.edit(cluster([lame])).until(lambda: "not Ready" in obj.message).run()
    assert not account.cordoned()

    obj.edit(cluster([{"name": "new"}])).until(lambda: obj.message.count("blocks the drain") == 2)
    assert len(account.cordoned()) == 2

    # Undoing the removal gives the nodes back.
    obj.edit(
        cluster([{"name": "new"}, *old["spec"]["forProvider"]["nodeGroups"]], [{"name": "eks"}])
    ).converge()
    assert not account.cordoned()

    for name in ("own", "eks"):
        cloud.delete("/eks/budgets", cluster=NAME, name=name)
    # An interface that a node leaked would keep the group's own security group from going.
    account.post("leaked-interfaces", groups=account.nodes("own")[0]["security_groups"])
    obj.wipe_status().edit(cluster([{"name": "new"}])).converge()
    assert account.get("nodes") == account.nodes("new")
    assert not account.get("disruptions")["killed"]
    assert [
        name for name in ("nodes-own", "managed-eks", "Groups-own") if name in str(cloud.inventory())
    ] == []
    obj.delete()
    assert cloud.inventory() == empty


def test_an_edit_that_needs_a_new_managed_group_is_refused_and_holds_up_nothing_else(rig, account):
    obj = rig.create(cluster(managed=[{"name": "eks"}]))
    nodes, role = account.instance_ids(), account.role("eks")["RoleId"]
    edits = {
        "instanceType": {"instanceType": "m5.xlarge"},
        "amiFamily": {"amiFamily": "Bottlerocket"},
        "spot": {"spot": True},
        "privateNetworking": {"privateNetworking": True},
        "availabilityZones": {"availabilityZones": ["us-east-1a"]},
        "iam": {"iam": {"instanceRoleName": "another"}},
    }
    for field, edit in edits.items():
        obj.edit(cluster(managed=[{"name": "eks", **edit}]))
        obj.until(lambda field=field: f"managedNodeGroups[eks].{field}: " in obj.message)
        assert "rename the group" in obj.message

    taint = {"key": "a", "effect": "NoSchedule"}
    obj.edit(cluster(managed=[{"name": "eks", "spot": True, "labels": {"a": "1"}, "taints": [taint]}]))
    obj.until(lambda: account.managed("eks")["labels"].get("a") == "1")
    changed = {
        "name": "eks",
        "taints": [taint | {"effect": "NoExecute"}],
        "updateConfig": {"maxUnavailablePercentage": 50},
    }
    obj.edit(cluster(managed=[changed | {"nodeRepairConfig": {"enabled": True}}])).converge()
    assert [each["effect"] for each in account.managed("eks")["taints"]] == ["NO_EXECUTE"]

    obj.edit(cluster(managed=[{"name": "eks"}])).converge()
    group = account.managed("eks")
    assert ("a" in group["labels"], group.get("taints", []), group["nodeRepairConfig"]) == (
        False,
        [],
        {"enabled": False},
    )
    assert group["updateConfig"]["maxUnavailable"] == 1
    assert (account.instance_ids(), account.role("eks")["RoleId"]) == (nodes, role)


def test_an_upgrade_walks_each_minor_version_and_survives_a_restart(rig, cloud, account):
    def at(version):
        return cluster([{"name": "own"}], [{"name": "eks"}], version)

    def versions():
        plane = int(account.eks.describe_cluster(name=NAME)["cluster"]["version"][2:])
        kubelets = {int(node["kubelet_version"].split(".")[1]) for node in account.nodes()}
        assert kubelets <= {plane - 1, plane}
        return plane, kubelets

    obj = rig.create(at("1.33"))
    mark = cloud.mark()
    obj.edit(at("1.36")).until(lambda: 35 in versions()[1])
    obj.wipe_status().until(lambda: versions() and obj.holds("Synced"))
    assert versions() == (36, {36})

    accepted = [call.operation for call in cloud.writes(mark) if call.status == 200]
    rounds = " ".join(accepted).split("UpdateClusterVersion")[1:]
    assert len(rounds) == 3
    for calls in rounds:
        for roll in ("EnterStandby", "UpdateNodegroupVersion"):
            assert calls.count(roll) == 1
            assert calls.index("UpdateAddon") < calls.index(roll)


def test_an_upgrade_that_a_group_could_not_follow_does_not_begin(rig, cloud):
    old = [{"name": "own", "amiFamily": "AmazonLinux2"}]
    obj = rig.create(cluster(old, version="1.32"))
    mark = cloud.mark()
    assert (
        "nodeGroups[own].amiFamily: there is no AmazonLinux2 image"
        in obj.edit(cluster(old, version="1.33")).stall()
    )
    assert not cloud.writes(mark)


def test_a_group_that_cannot_work_is_refused_before_anything_is_built(rig, cloud):
    cases = {
        "instanceType": {"instanceType": "m5.enormous"},
        "amiFamily": {"amiFamily": "AmazonLinux2"},
        "ami": {"amiFamily": "AmazonLinux2023", "ami": "ami-00000000000000000"},
        "instanceSelector": {"instanceSelector": {"vCPUs": 3, "memory": "1"}},
        "availabilityZones": {"availabilityZones": ["us-east-1f"]},
        "instancesDistribution.instanceTypes": {
            "instancesDistribution": {"instanceTypes": ["m5.large", "m6g.large"]}
        },
        "iam.instanceProfileARN": {
            "iam": {"instanceProfileARN": "arn:aws:iam::123456789012:instance-profile/none"}
        },
    }
    for field, case in cases.items():
        assert f"nodeGroups[own].{field}: " in rig.add(cluster([{"name": "own", **case}])).stall()
    assert not cloud.writes()


def test_a_plan_shows_new_groups_and_rolls(rig, cloud):
    def both(**fields):
        return cluster(
            [{"name": "own", "ssh": {"publicKey": PUBLIC_KEY}, **fields}], [{"name": "eks", **fields}]
        )

    obj = rig.add(both())
    planned = {step.call.operation for _, step in obj.plan() if step.call}
    assert {"create_auto_scaling_group", "create_nodegroup", "create_launch_template"} <= planned
    steps = obj.converge().edit(both(preBootstrapCommands=["login secret"])).plan()
    assert [(step.fields, step.call.operation, step.impact) for _, step in steps] == [
        ("nodeGroups[own]", "create_launch_template_version", "disruptive"),
        ("nodeGroups[own]", "update_auto_scaling_group", "in-place"),
        ("managedNodeGroups[eks]", "create_launch_template_version", "disruptive"),
        ("managedNodeGroups[eks]", "update_nodegroup_version", "disruptive"),
    ]
    assert "secret" not in str([step.changes for _, step in steps])
    removal = {step.call.operation: step.waits_for for _, step in obj.edit(cluster([])).plan() if step.call}
    assert removal["delete_nodegroup"] == removal["delete_auto_scaling_group"] == "its nodes to be drained"


@pytest.mark.soak
def test_a_managed_group_that_never_started_is_made_again_once_it_is_corrected(rig, account):
    astray = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec: {cluster: {name: another}}"
    obj = rig.add(cluster(managed=[{"name": "eks", "overrideBootstrapCommand": astray}]))
    assert "NodeCreationFailure" in obj.stall()
    obj.edit(cluster(managed=[{"name": "eks"}])).until(lambda: obj.holds("Synced"))
    assert [node["ready"] for node in account.nodes()] == [True]


def test_drift_in_each_part_is_repaired(rig, cloud, account):
    metrics = [{"granularity": "1Minute", "metrics": ["GroupMinSize"]}]
    own = {"name": "own", "ssh": {"publicKey": PUBLIC_KEY}, "asgMetricsCollection": metrics}
    obj = rig.create(cluster([own], [{"name": "eks", "labels": {"a": "1"}}]))
    before, nodes = cloud.inventory(), account.instance_ids()
    group, role, template = account.scaling_group("own"), account.role("own"), account.template("own")
    named = {"AutoScalingGroupName": group["AutoScalingGroupName"]}
    template_id = group["LaunchTemplate"]["LaunchTemplateId"]

    account.ec2.create_launch_template_version(
        LaunchTemplateId=template_id, SourceVersion="1", LaunchTemplateData={"InstanceType": "t3.nano"}
    )
    account.autoscaling.update_auto_scaling_group(
        **named,
        MaxSize=9,
        LaunchTemplate={"LaunchTemplateId": template_id, "Version": "2"},
        VPCZoneIdentifier=account.nodes("own")[0]["subnet"],
    )
    account.autoscaling.disable_metrics_collection(**named)
    tag = {"ResourceId": group["AutoScalingGroupName"], "ResourceType": "auto-scaling-group"}
    account.autoscaling.create_or_update_tags(
        Tags=[tag | {"Key": CLUSTER_TAG, "Value": "owned", "PropagateAtLaunch": False}]
    )
    account.ec2.delete_key_pair(KeyName=template["KeyName"])
    local = next(each for each in account.security_groups("own") if CLUSTER_TAG in tags_of(each))
    account.ec2.revoke_security_group_ingress(GroupId=local["GroupId"], IpPermissions=local["IpPermissions"])
    account.ec2.delete_tags(Resources=[local["GroupId"]], Tags=[{"Key": CLUSTER_TAG}])
    account.iam.detach_role_policy(
        RoleName=role["RoleName"], PolicyArn="arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy"
    )
    profile = template["IamInstanceProfile"]["Arn"].rpartition("/")[2]
    account.iam.remove_role_from_instance_profile(InstanceProfileName=profile, RoleName=role["RoleName"])
    account.eks.delete_access_entry(clusterName=NAME, principalArn=role["Arn"])
    account.eks.update_nodegroup_config(
        clusterName=NAME, nodegroupName="eks", labels={"removeLabels": ["a"]}, scalingConfig={"maxSize": 9}
    )
    obj.until(
        lambda: (
            obj.holds("Synced")
            and account.managed("eks")["status"] == "ACTIVE"
            and any(call.operation == "UpdateNodegroupConfig" for call in cloud.writes())
        )
    ).converge()
    account.ec2.delete_launch_template_versions(LaunchTemplateId=template_id, Versions=["2"])
    assert cloud.inventory() == before
    assert account.instance_ids() == nodes

    account.autoscaling.delete_auto_scaling_group(**named, ForceDelete=True)
    account.ec2.delete_launch_template(LaunchTemplateId=template_id)
    account.eks.delete_nodegroup(clusterName=NAME, nodegroupName="eks")
    obj.until(lambda: obj.holds("Synced") and len(account.instance_ids() - nodes) == 2)
    assert [node["ready"] for node in account.nodes()] == [True, True]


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


@pytest.mark.soak
@pytest.mark.parametrize("trouble", ["none", "every switch flipped", "lost replies"])
def test_losing_status_after_every_pass_duplicates_and_leaks_nothing(rig, cloud, account, trouble):
    if trouble == "every switch flipped":
        cloud.flip_switches()
    empty = cloud.inventory()
    obj = rig.create(cluster())
    ssh = {"ssh": {"publicKey": PUBLIC_KEY}}
    if trouble == "lost replies":
        cloud.fault("drop", write=True, probability=0.4)

    def forgetful():
        done = obj.holds("Synced") and obj.holds("Ready")
        obj.wipe_status()
        return done

    for own, managed in (
        ([{"name": "a", "desiredCapacity": 2, **ssh}], [{"name": "b", **ssh}]),
        ([{"name": "a", "iam": {"instanceRoleName": "other"}}], [{"name": "b", "volumeSize": 30}]),
        ([{"name": "b"}], [{"name": "a"}]),
    ):
        obj.edit(cluster(own, managed)).until(forgetful)
        assert all(node["ready"] for node in account.nodes())
        assert len(account.ec2.describe_launch_templates()["LaunchTemplates"]) <= 3
    assert len(account.iam.list_roles(PathPrefix="/")["Roles"]) == 3
    assert not account.ec2.describe_key_pairs()["KeyPairs"]
    obj.delete()
    assert cloud.inventory() == empty
