"""What a plan says of harm, of approvals and of the order of an upgrade."""

import pytest
from rich.console import Console

from clusterwright.api.managed import Managed
from clusterwright.cli.explaining import render
from clusterwright.cli.options import FailOn
from clusterwright.cli.planning.formats import as_json, as_markdown, as_terminal
from clusterwright.cli.planning.results import ObjectPlan, Plan, PlannedStep, Verdict
from clusterwright.engine.steps import Change, Impact, Step
from clusterwright.names import APPROVE
from clusterwright_sandbox.aws.eks.eksctl import EksctlCluster
from tests.cli.support import save
from tests.support import eks
from tests.support.msk import cluster
from tests.support.objects import edited, merged

ADOPT = {"crossplane.io/external-name": "shop"}


def keeping(days, **envelope):
    logging = {"enableTypes": ["audit"], "logRetentionInDays": days}
    return eks.cluster(spec={"cloudWatch": {"clusterLogging": logging}}, **envelope)


def with_group(name, version="1.34", **envelope):
    spec = {"metadata": {"version": version}, "managedNodeGroups": [{"name": name, "desiredCapacity": 2}]}
    return eks.cluster(spec=spec, **envelope)


def explained(obj):
    console = Console(width=1000, color_system=None)
    with console.capture() as capture:
        console.print(render(Managed(obj.body)))
    return capture.get()


def plan_of(*steps):
    ref, planned = Managed(cluster()).ref, [PlannedStep("cluster", step, True) for step in steps]
    each = ObjectPlan(ref, "", Verdict.UPDATE, steps=planned, approval="12345678")
    return Plan([each], None, None, [], True)


def test_a_held_step_is_a_change_with_its_loss_and_the_annotation_that_releases_it(cli, rig):
    obj = rig.create(keeping(365))
    result = cli("plan", "-", stdin=[keeping(3)])
    obj.edit(keeping(3)).stall()
    digest = obj.outcome.approval
    assert result.code == 3
    assert "loss: log events older than 3 days are deleted" in result.out
    assert f'\n      {APPROVE}: "{digest}"\n' in result.out
    assert "Plan: 1 to update. 1 destructive step" in result.out
    assert "1 object awaiting approval" in result.out
    plan = cli.plan([keeping(3)])[1]["shop"]
    assert (plan["approval"], plan["problems"]) == (digest, [])
    assert plan["remedies"] == [{"purpose": "Approve", "annotations": {APPROVE: digest}}]
    assert "waits for approval, as log events older than 3 days are deleted" in explained(obj)

    approved = keeping(3, annotations={APPROVE: digest})
    printed = cli("plan", "-", stdin=[approved]).out
    assert ", approved)" in printed
    assert APPROVE not in printed
    assert "needs approval" in cli("plan", "-", stdin=[keeping(1, annotations={APPROVE: digest})]).out
    assert cli.plan([keeping(3, deletionProtection=False)])[1]["shop"]["approval"] is None
    assert cli.plan([keeping(3, managementPolicies=["Observe"])])[1]["shop"]["approval"] is None
    assert cli.plan([keeping(3)])[0] == 3
    assert cli.plan([approved])[0] == 1


@pytest.mark.parametrize(
    ("step", "codes"),
    [
        (Step(None, impact=Impact.IN_PLACE), [1, 1, 1]),
        (Step(None, impact=Impact.DISRUPTIVE), [1, 1, 3]),
        (Step(None, impact=Impact.DESTRUCTIVE, loss="all", approval="a"), [1, 3, 3]),
        (Step(None, impact=Impact.DESTRUCTIVE, loss="all", approval="a", held=True), [3, 3, 3]),
    ],
)
def test_each_level_of_fail_on_takes_in_the_worse_ones(step, codes):
    assert [plan_of(step).exit_code(level) for level in (None, *FailOn)] == codes


def test_marks_show_in_every_format():
    plan = plan_of(
        Step(None, [Change("size", 1, 2)], impact=Impact.IN_PLACE, irreversible=True, widens_access=True)
    )
    for printed in (as_terminal(plan), as_markdown(plan)):
        assert "! 1. update cluster (in place, irreversible, widens access)" in printed
        assert "1 irreversible step, 1 step widening access." in printed
    assert '"irreversible": true,\n          "widensAccess": true' in as_json(plan)


def test_a_comment_that_is_cut_short_keeps_the_annotation():
    changes = [Change(f"tags.{number}", None, "x" * 50) for number in range(3000)]
    printed = as_markdown(plan_of(Step(None, changes, impact=Impact.DESTRUCTIVE, loss="all", held=True)))
    assert len(printed) < 65_536
    assert printed.endswith(f'```yaml\n{APPROVE}: "12345678"\n```')


def test_an_upgrade_shows_each_hop_with_its_addons_and_nodes(cli, rig, cloud):
    obj, wanted = rig.create(with_group("web")), with_group("web", "1.36")
    steps = [step for step in cli.plan([wanted])[1]["shop"]["steps"] if step["impact"] != "in-place"]
    hop = ["cluster", "addons/vpc-cni", "addons/kube-proxy", "addons/coredns", "managedNodeGroups/web"]
    assert [step["part"] for step in steps] == hop * 2
    assert [step["irreversible"] for step in steps if step["part"] == "cluster"] == [True, True]
    printed = cli("plan", "-", stdin=[wanted]).out
    assert (
        printed.index("1.34 → 1.35") < printed.index("managedNodeGroups/web") < printed.index("1.35 → 1.36")
    )
    assert "does not update" not in printed

    obj.edit(merged(wanted, {"spec": {"managementPolicies": ["Observe"]}})).run()
    entries = [entry["part"] for entry in obj.status["plan"] if entry["impact"] != "in-place"]
    assert [part for at, part in enumerate(entries) if entries[at - 1] != part] == hop * 2
    assert "metadata.version: 1.34 → 1.35 (disruptive, irreversible)" in explained(obj)


def test_a_rename_reads_as_a_drain_and_then_a_deletion(cli, rig):
    obj = rig.create(with_group("web"))
    plan = cli.plan([with_group("shop")])[1]["shop"]
    assert not any(step["held"] for step in plan["steps"]), (
        "the operator has its records, and asks for nothing"
    )
    printed = cli("plan", "-", stdin=[with_group("shop")]).out
    order = [
        "create managedNodeGroups/shop with CreateNodegroup",
        "prepare to delete managedNodeGroups/web through the Kubernetes API",
        ". delete managedNodeGroups/web with DeleteNodegroup",
    ]
    assert sorted(order, key=printed.index) == order
    assert printed.count("DetachRolePolicy") == 1

    obj.edit(with_group("shop")).run()
    lines = [line.strip(" │") for line in explained(obj).splitlines()]
    deletions = [at for at, line in enumerate(lines) if line.startswith("to delete")]
    assert deletions
    assert not any(lines[at] == lines[at + 1] for at in deletions)


def test_a_refusal_without_values_shows_none(rig):
    obj = rig.create(eks.cluster())
    addon = {"name": "coredns", "attachPolicyARNs": [eks.READ_ONLY]}
    obj.edit(edited(eks.cluster(), {"addons": [addon]})).run()
    assert "addons[coredns] (refused)" in explained(obj)
    assert "(unset) → (unset)" not in explained(obj)


def test_a_plan_says_what_a_stack_holds_and_keeps(cli, cloud, rig, tmp_path):
    legacy = EksctlCluster(cloud, "shop")
    legacy.add_managed_group("web", 2)
    legacy.wait_until_ready(2)
    legacy.grant_admin()
    before = with_group("web", annotations=ADOPT)
    rig.create(before)
    base = save(tmp_path / "base.yaml", before)
    [note] = cli.plan([with_group("shop", annotations=ADOPT)], "--base", base)[1]["shop"]["notes"]
    assert note.startswith(
        "managedNodeGroups/web has left the spec, but the CloudFormation stack eksctl-shop-"
    )
    upgrade = cli("plan", "-", stdin=[with_group("web", "1.35", annotations=ADOPT)]).out
    assert "the CloudFormation stack eksctl-shop-cluster holds the cluster, so" in upgrade


def test_an_upgrade_names_the_addons_that_it_leaves_out(cli, rig):
    bare = {"addonsConfig": {"disableDefaultAddons": True}, "addons": [{"name": "vpc-cni"}]}
    before = eks.cluster(spec=bare | {"metadata": {"version": "1.34"}})
    rig.create(before)
    assert cli.plan([before])[1]["shop"]["notes"] == []
    [note] = cli.plan([edited(before, {"metadata": {"version": "1.35"}})])[1]["shop"]["notes"]
    assert note.startswith("the upgrade does not update kube-proxy, coredns;")
