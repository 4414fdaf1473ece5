"""A plan without a cluster claims no more than it knows."""

import json

import pytest

from tests.cli.support import operations, save
from tests.support.msk import cluster, configuration

ACCOUNT = "123456789012"


def test_without_a_base_it_does_not_say_that_nothing_changes(cli, rig):
    rig.create(cluster(changes={"tags": {"team": "shop"}}))
    result = cli("plan", "-", stdin=[cluster()])
    assert "No changes" not in result.out
    assert "Removals were not checked" in result.out
    assert json.loads(cli("plan", "-", "-o", "json", stdin=[cluster()]).out)["removalsChecked"] is False


def test_the_base_shows_what_is_removed(cli, rig, cloud, tmp_path):
    before = cluster(changes={"tags": {"team": "shop"}})
    arn = rig.create(before).status["externalName"]
    cloud.aws("kafka").tag_resource(ResourceArn=arn, Tags={"theirs": "1"})
    base = save(tmp_path / "a.yaml", before)
    code, plans = cli.plan([cluster()], "--base", base)
    assert (code, operations(plans["orders"])) == (1, ["UntagResource"])
    assert [change["field"] for change in plans["orders"]["steps"][0]["changes"]] == ["tags.team"]
    assert "No changes in 1 object" in cli("plan", base, "--base", base).out


@pytest.mark.slow
def test_the_base_shows_a_part_that_is_removed(cli, rig, tmp_path):
    def eks(*addons):
        spec = {"metadata": {"name": "shop", "region": "us-east-1"}, "addons": [{"name": n} for n in addons]}
        return cluster("shop") | {"kind": "EksClusterConfig", "spec": {"forProvider": spec}}

    obj = rig.create(before := eks("vpc-cni", "eks-pod-identity-agent"))
    _, plans = cli.plan([eks("vpc-cni")], "--base", save(tmp_path / "a.yaml", before))
    assert operations(plans["shop"]) == ["DeleteAddon"]
    assert [step.call.operation for _, step in obj.edit(eks("vpc-cni")).plan()] == ["delete_addon"]


def test_an_account_where_nothing_is_found_is_named_until_it_is_confirmed(cli, rig, tmp_path):
    base = save(tmp_path / "a.yaml", configuration())
    shown = cli("plan", "-", "--base", base, stdin=[cluster()]).out
    for verdict in ("created", "released"):
        assert f"will be {verdict}, if the operator uses account {ACCOUNT}" in shown
    assert cli.plan([cluster()], f"--account={ACCOUNT}")[1]["orders"]["assumes"] is None

    code, plans = cli.plan([cluster()], "--account=210987654321")
    assert (code, plans["orders"]["verdict"]) == (2, "failed")
    assert f"account {ACCOUNT}" in plans["orders"]["problems"][0]

    rig.create(configuration())
    assert cli.plan([cluster(), configuration()])[1]["orders"]["assumes"] is None
