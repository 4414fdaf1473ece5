"""`plan` and `import` without a cluster. What needs one is tested in e2e/cli/."""

import json
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from tests.cli.support import operations, save
from tests.support.msk import cluster, configuration
from tests.support.objects import edited, merged
from tests.support.rig import Rig

FOLLOWS = {"configurationInfo": {"arnRef": {"name": "tuning"}}}


def test_updates_come_in_order_with_their_values_and_impact(cli, rig, cloud):
    rig.create(cluster(changes={"tags": {"team": "shop"}}))
    mark = cloud.mark()
    changes = {"numberOfBrokerNodes": 6, "brokerNodeGroupInfo": {"instanceType": "kafka.m5.xlarge"}}
    result = cli("plan", "-", "--installation=rig", stdin=[cluster(changes=changes), cluster("new")])
    assert result.code == 1
    assert result.out.startswith(
        "~ MskCluster/orders will be updated  <stdin>:1\n"
        "  ~ 1. update cluster with UpdateBrokerCount (in place)\n"
        "       numberOfBrokerNodes: 3 → 6\n"
        "  ! 2. update cluster with UpdateBrokerType (disruptive)\n"
        "       brokerNodeGroupInfo.instanceType: kafka.m5.large → kafka.m5.xlarge\n\n"
        "+ MskCluster/new will be created  <stdin>:2\n"
        "  + 1. create cluster with CreateCluster\n"
    )
    assert "\n\nPlan: 1 to update, 1 to create. 1 disruptive step" in result.out
    assert cloud.writes(mark) == []


def test_exit_codes_tell_same_changed_failed_and_refused_apart(cli, rig, cloud):
    rig.create(cluster())
    closed = cluster(changes={"encryptionInfo": {"encryptionInTransit": {"inCluster": False}}})
    assert cli.plan([cluster()])[0] == 0
    assert cli.plan([cluster("new")])[0] == 1
    assert cli("plan", "-", stdin=[cluster(changes={"typo": 1})]).code == 2
    code, plans = cli.plan([closed, cluster("new")])
    assert (code, plans["orders"]["verdict"], plans["orders"]["problems"]) == (3, "blocked", [])
    assert "cannot be changed" in plans["orders"]["steps"][0]["refusal"]
    with cloud.fault(service="kafka", error="denied"):
        code, plans = cli.plan([cluster()])
    assert (code, plans["orders"]["verdict"], plans["orders"]["steps"]) == (2, "failed", [])
    with cloud.fault(service="sts", error="denied"):
        assert "your credentials cannot be used" in cli.plan([cluster()])[1]["orders"]["problems"][0]


def test_without_an_installation_only_the_installation_goes_unchecked(cli, rig, cloud):
    rig.create(cluster())
    Rig(cloud, "second").create(cluster("other"))
    result = cli("plan", "-", stdin=[cluster(), cluster("other")])
    assert result.code == 0
    assert "Ownership is unchecked" in result.out
    code, plans = cli.plan([cluster(), cluster("other")], "--installation=rig")
    assert (code, plans["orders"]["verdict"]) == (3, "unchanged")
    assert "take-over-from: second/" in plans["other"]["problems"][0]
    assert cli.plan([cluster("thief", {"clusterName": "orders"})])[0] == 3


def test_references_see_what_the_same_change_does_to_their_targets(cli, rig):
    _, plans = cli.plan([cluster(changes=FOLLOWS), configuration()])
    assert operations(plans["orders"]) + operations(plans["tuning"]) == [
        "CreateCluster",
        "CreateConfiguration",
    ]

    arn = rig.create(configuration()).status["externalName"]
    rig.create(cluster(changes={"configurationInfo": {"arn": arn}}))
    assert cli.plan([cluster(changes=FOLLOWS), configuration()])[0] == 0
    _, plans = cli.plan([cluster(changes=FOLLOWS), configuration(properties=["num.partitions=9"])])
    [step] = plans["orders"]["steps"]
    assert step["changes"] == [{"field": "configurationInfo.revision", "live": 1, "wanted": 2}]
    assert step["impact"] == "disruptive"
    code, plans = cli.plan([cluster(changes=FOLLOWS)])
    assert code == 2
    assert "configurationInfo.arnRef" in plans["orders"]["problems"][0]


@pytest.mark.parametrize(
    ("envelope", "code", "verdict", "calls"),
    [
        ({}, 1, "delete", ["DeleteConfiguration"]),
        ({"deletionPolicy": "Orphan"}, 1, "release", []),
        ({"managementPolicies": ["Observe", "Update"]}, 1, "release", []),
        ({"managementPolicies": []}, 3, "blocked", []),
        ({"deletionProtection": True}, 3, "blocked", []),
        ({"deletionProtection": True, "deletionPolicy": "Orphan"}, 1, "release", []),
    ],
)
def test_a_removed_object_is_deleted_only_as_its_policies_allow(
    cli, rig, tmp_path, envelope, code, verdict, calls
):
    rig.create(configuration())
    got, plans = cli.plan([], "--base", save(tmp_path / "a.yaml", configuration(**envelope)).parent)
    assert (got, plans["tuning"]["verdict"], operations(plans["tuning"])) == (code, verdict, calls)


def test_a_removed_cluster_is_protected_by_default_unless_nothing_would_be_destroyed(cli, rig, tmp_path):
    rig.create(cluster())
    code, plans = cli.plan([], "--base", save(tmp_path / "a.yaml", cluster(), cluster("never")))
    assert (code, plans["orders"]["verdict"], plans["never"]["verdict"]) == (3, "blocked", "release")
    assert "false to destroy" in plans["orders"]["problems"][0]
    assert "Orphan to keep" in plans["orders"]["problems"][0]


def test_a_deletion_would_wait_for_a_duplicate_that_only_observes(cli, rig, tmp_path):
    rig.create(cluster())
    observer = cluster("shop", {"clusterName": "orders"}, managementPolicies=["Observe"])
    code, plans = cli.plan([observer], "--base", save(tmp_path / "a.yaml", cluster(deletionProtection=False)))
    assert (code, plans["orders"]["steps"]) == (3, [])
    assert "MskCluster/shop names the same resource" in plans["orders"]["problems"][0]


def test_a_deletion_would_wait_for_a_paused_object_that_may_name_its_resource(cli, rig, tmp_path):
    """It never finds out which account it is in, so the controller assumes the worst."""
    rig.create(cluster())
    paused = cluster(
        "shop", {"clusterName": "orders"}, managementPolicies=[], providerConfigRef={"name": "other"}
    )
    _, plans = cli.plan([paused], "--base", save(tmp_path / "a.yaml", cluster(deletionProtection=False)))
    assert plans["orders"]["verdict"] == "blocked"


@pytest.mark.parametrize(("protected", "verdict"), [(True, "blocked"), (False, "delete")])
def test_a_deletion_would_wait_for_a_referring_object_that_cannot_go(cli, rig, tmp_path, protected, verdict):
    arn = rig.create(configuration()).status["externalName"]
    rig.create(cluster(changes={"configurationInfo": {"arn": arn}}))
    user = cluster(
        changes={"configurationInfo": {"arnRef": {"name": "tuning"}}}, deletionProtection=protected
    )
    tuning = cli.plan([], "--base", save(tmp_path / "a.yaml", user, configuration()))[1]["tuning"]
    assert tuning["verdict"] == verdict
    assert "MskCluster/orders" in str(tuning["problems" if protected else "notes"])


def test_a_removed_object_never_deletes_what_another_installation_holds(cli, rig, tmp_path):
    rig.create(configuration())
    _, plans = cli.plan([], "--base", save(tmp_path / "a.yaml", configuration()), "--installation=mine")
    assert (plans["tuning"]["verdict"], plans["tuning"]["steps"]) == ("release", [])


@pytest.mark.parametrize("policy", ["Delete", "Orphan"])
def test_a_rename_is_shown_as_one_with_the_annotation_that_it_needs(cli, rig, tmp_path, policy):
    rig.create(cluster())
    base = save(tmp_path / "a.yaml", cluster(deletionPolicy=policy))
    renamed = cluster("shop", {"clusterName": "orders"})
    code, plans = cli.plan([renamed], "--base", base)
    assert (code, list(plans)) == (3, ["shop"])
    assert (plans["shop"]["verdict"], plans["shop"]["renamedFrom"]) == ("rename", "orders")
    marker = plans["shop"]["problems"][0].split()[-1]
    annotated = merged(renamed, {"metadata": {"annotations": {"clusterwright.io/take-over-from": marker}}})
    code, plans = cli.plan([annotated], "--base", base, "--installation=rig")
    assert (code, plans["shop"]["verdict"], operations(plans["shop"])) == (1, "rename", ["TagResource"])


def test_a_change_may_mend_its_base_but_what_it_removes_must_be_readable(cli, tmp_path):
    base = save(tmp_path / "a.yaml", cluster(changes={"typo": 1}))
    assert cli.plan([cluster()], "--base", base)[0] == 1
    assert "typo: unknown field" in cli("plan", "-", "--base", base, stdin=[cluster("new")]).err
    assert "cannot be read" in cli("plan", "-", "--base", tmp_path / "nowhere", stdin=[cluster()]).err
    assert "use --base" in cli("plan", "-", "--prune", stdin=[cluster()]).err


def test_objects_that_clash_are_reported(cli):
    _, plans = cli.plan([cluster(), cluster("twin", {"clusterName": "orders"})])
    assert plans["twin"]["problems"] == ["MskCluster/orders names the same cloud resource"]
    result = cli("plan", "-", stdin=[cluster(), cluster(changes={"numberOfBrokerNodes": 6})])
    assert "differs from the object of the same name at <stdin>:1" in result.err


def test_a_difference_that_the_policies_withhold_is_shown_and_not_counted_as_a_call(cli, rig):
    rig.create(configuration())
    code, plans = cli.plan([configuration(properties=["num.partitions=9"], managementPolicies=["Observe"])])
    assert (code, plans["tuning"]["verdict"], operations(plans["tuning"])) == (1, "differs", [])
    assert plans["tuning"]["steps"][0]["changes"][0]["wanted"] == "9"


def test_a_provider_config_in_the_input_gets_no_call(cli, cloud):
    reference = {"namespace": "a", "name": "b", "key": "c"}
    aws = {"credentials": {"source": "Secret", "secretRef": reference}, "endpoint": {"url": f"{cloud.url}/x"}}
    config = cluster("default") | {"kind": "ProviderConfig", "spec": {"aws": aws}}
    result = cli("plan", "-", stdin=[config, cluster()])
    assert result.code == 1
    assert "Ignored 1 ProviderConfig" in result.out
    assert {call.status for call in cloud.calls()} == {200}


def test_users_text_stays_text(cli, rig, tmp_path):
    rig.create(cluster())
    hostile = "x\n```\n# Approved @team <img src=x> [a](b) \x1b[2J [bold]"
    path = save(tmp_path / "```\n# a.yaml", cluster(changes={"tags": {"```": hostile}}))
    assert "\x1b" not in cli("plan", path).out
    tokens = MarkdownIt().parse(cli("plan", path, "-o", "markdown").out)
    assert [token.content for token in tokens if token.type == "inline"] == [
        "Clusterwright plan",
        "**Plan: 1 to update.**",
        "`MskCluster/orders` will be updated",
    ]
    assert any(
        "<img src=x> [a](b) \\x1b[2J [bold]" in token.content for token in tokens if token.type == "fence"
    )
    [step] = json.loads(cli("plan", path, "-o", "json").out)["objects"][0]["steps"]
    assert step["changes"][0]["wanted"] == hostile


def test_a_big_plan_shares_its_reads_and_fits_in_a_comment_with_deletions_first(cli, rig, cloud, tmp_path):
    rig.create(cluster("zzz"))
    mark, base = cloud.mark(), save(tmp_path / "a.yaml", cluster("zzz", deletionProtection=False))
    result = cli("plan", "-", "-o", "markdown", "--base", base, stdin=[cluster(f"c{n}") for n in range(700)])
    assert len(cloud.calls(mark)) <= 4  # The identity, one list, and a fresh look at what is deleted.
    assert len(result.out) < 65_536
    assert "1 to delete, 700 to create" in result.out
    assert result.out.index("zzz` will be deleted") < result.out.index("will be created")
    assert "more objects: see the plan as text or JSON" in result.out


def test_a_plan_without_a_cluster_imports_no_kubernetes_library(cli, tmp_path):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "clusterwright",
        "plan",
        save(tmp_path / "a", cluster()),
    ]
    with cli.environment():
        result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert imported & {"boto3", "kopf", "kubernetes"} == {"boto3"}


def test_import_gives_each_resource_of_a_region_a_name_of_its_own(cli, rig):
    for name in ("Tuning", "tuning"):
        rig.create(edited(configuration(name.lower() * (1 + name.istitle())), {"name": name}))
    rig.create(edited(configuration("far"), {"region": "eu-west-1"}))
    manifests = cli("import", "mskconfigurations", "--region=us-east-1").manifests
    assert {each["metadata"]["name"]: each["spec"]["forProvider"]["name"] for each in manifests} == {
        "tuning": "tuning",
        "tuning-2": "Tuning",
    }
    assert cli.plan(manifests)[0] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["MskCluser"], "did you mean MskCluster?"),
        (["MskCluster"], "give the AWS region with --region"),
        (["MskCluster", "--region=us east"], "us east is not the name of a region"),
        (
            ["MskCluster", "ghost", "--region=us-east-1"],
            "123456789012 has no MskCluster named ghost in us-east-1",
        ),
        (["MskCluster", "--provider-config=default"], "there is no kubeconfig"),
    ],
)
def test_import_says_what_is_missing(cli, arguments, message):
    result = cli("import", *arguments)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_the_repair_of_a_configuration_plans_no_restart(cli, rig, cloud):
    arn = rig.create(configuration()).status["externalName"]
    rig.create(cluster(changes={"configurationInfo": {"arn": arn}}))
    cloud.aws("kafka").update_configuration(Arn=arn, ServerProperties=b"num.partitions=9")
    _, plans = cli.plan([cluster(changes=FOLLOWS), configuration()])
    assert operations(plans["orders"]) + operations(plans["tuning"]) == ["UpdateConfiguration"]
