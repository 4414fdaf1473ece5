"""`plan`, `import` and `explain` beside the real operator."""

import re
import subprocess
import threading
from collections import Counter

import pytest
import yaml

from clusterwright_sandbox import credentials
from clusterwright_sandbox.sandbox import CLUSTERWRIGHT
from tests.cli.support import Cli, operations, save
from tests.subjects import subjects
from tests.support import ROOT, eventually
from tests.support.msk import cluster, configuration
from tests.support.objects import (
    annotate,
    current,
    delete,
    edited,
    kubernetes_writes,
    wait_for,
    wait_gone,
    wait_stalled,
    wait_synced,
)

FOLLOWS = {"configurationInfo": {"arnRef": {"name": "tuning"}}}


def test_the_operator_makes_the_calls_that_the_plan_showed(cli, sandbox, kube, cloud):
    sandbox.start_operator("--poll=30", "--consistency-window=2")
    manifests, edits = [], []
    for subject in subjects().values():
        subject.prepare(cloud)
        manifest = edited(subject.manifest, FOLLOWS if subject.manifest["kind"] == "MskCluster" else {})
        manifest["spec"]["deletionProtection"] = False
        manifests.append(manifest)
        edits.append(edited(manifest, subject.edit))

    def follow(wanted):
        mark = cloud.mark()
        code, plans = cli.plan(wanted, "--prune")
        assert code == 1, plans
        assert cloud.writes(mark) == []
        for manifest in wanted or manifests:
            kube.apply(manifest) if wanted else delete(kube, manifest)
        for manifest in wanted or manifests:
            wait_synced(kube, manifest, 240) if wanted else wait_gone(kube, manifest, 240)
        eventually(lambda: cli.plan(wanted, "--prune")[0] == 0)
        sent = Counter(call.operation for call in cloud.writes(mark) if call.status < 300)
        assert Counter(name for plan in plans.values() for name in operations(plan)) == sent

    for wanted in (manifests, edits, []):
        follow(wanted)


@pytest.mark.parametrize("how", ["--server-side=true", "--server-side=false", "annotate"])
def test_a_plan_drops_an_external_name_exactly_when_an_apply_would(
    cli, sandbox, kube, cloud, control_plane, tmp_path, how
):
    named = {"crossplane.io/external-name": cloud.msk.create("orders")}

    def apply(manifest):
        flags = [] if how == "annotate" else [how]
        control_plane.kubectl("apply", *flags, "-f", str(save(tmp_path / "orders.yaml", manifest)))

    apply(cluster() if how == "annotate" else cluster(annotations=named))
    annotate(kube, cluster(), named)
    verdict = cli.plan([cluster()])[1]["orders"]["verdict"]
    apply(cluster())
    kept = named.items() <= current(kube, cluster())["metadata"].get("annotations", {}).items()
    assert (kept, verdict) == ((True, "update") if how == "annotate" else (False, "blocked"))


def test_a_plan_knows_what_the_cluster_knows(cli, sandbox, kube, cloud, control_plane, tmp_path):
    operator = sandbox.start_operator("--poll=30")
    orders = cluster(changes=FOLLOWS | {"tags": {"team": "shop"}}, deletionProtection=False)
    orders["metadata"]["labels"] = {"app": "shop"}
    late = cluster("late", managementPolicies=["Observe", "Create", "Update", "LateInitialize"])
    for manifest in (configuration(), orders, late):
        kube.apply(manifest)
    wait_synced(kube, orders)
    wait_for(kube, late, lambda found: "encryptionInfo" in found["spec"]["forProvider"])
    wait_synced(kube, late)
    operator.kill()
    mark, written = cloud.mark(), kubernetes_writes(kube)

    def plan_of(manifest, *arguments):
        return cli.plan([manifest], *arguments)[1][manifest["metadata"]["name"]]

    # The reference's target is only in the cluster, and so are the fields that were filled in late.
    assert cli.plan([orders, late])[0] == 0
    assert cli("plan", "-", stdin=control_plane.kubectl("get", "clusterwright", "-oyaml").stdout).code == 0
    assert operations(plan_of(edited(orders, {"tags": None}))) == ["UntagResource"]
    moved = plan_of(edited(orders, {"clusterName": "other"}))
    assert moved["verdict"] == "blocked"
    assert any("the API server will refuse the whole manifest: clusterName" in p for p in moved["problems"])
    assert "take-over-from" in plan_of(orders, "--installation=other")["problems"][0]

    _, plans = cli.plan([], "--prune")
    assert {name: plan["verdict"] for name, plan in plans.items()} == {
        "orders": "delete",
        "tuning": "delete",
        "late": "release",
    }
    assert plans["tuning"]["notes"] == ["it goes after MskCluster/orders, which refers to it"]
    code, plans = cli.plan([], "--base", save(tmp_path / "tuning.yaml", configuration()))
    assert (code, plans["tuning"]["steps"]) == (3, [])
    assert "MskCluster/orders refers to it" in plans["tuning"]["problems"][0]
    assert list(cli.plan([], "--prune", "--selector=app=shop")[1]) == ["orders"]
    # The cluster's copy decides how an object is deleted, and one that was never applied is nothing.
    base = save(tmp_path / "base.yaml", cluster(deletionPolicy="Orphan"), cluster("never"))
    assert {name: plan["verdict"] for name, plan in cli.plan([], "--base", base)[1].items()} == {
        "orders": "delete"
    }
    assert plan_of(cluster("shop", {"clusterName": "orders"}), "--base", base)["renamedFrom"] == "orders"

    # Crossplane will create these subnets from the same change.
    subnets = [
        {"apiVersion": "ec2.aws.crossplane.io/v1beta1", "kind": "Subnet", "metadata": {"name": name}}
        for name in "abc"
    ]
    brokers = {"clientSubnets": None, "clientSubnetRefs": [{"name": name} for name in "abc"]}
    assert cli.plan([cluster("new", {"brokerNodeGroupInfo": brokers}), *subnets])[0] == 1

    [imported] = cli(
        "import", "MskCluster", "orders", "--region=us-east-1", "--provider-config=default"
    ).manifests
    assert imported["spec"]["providerConfigRef"] == {"name": "default"}
    assert (cloud.writes(mark), kubernetes_writes(kube)) == ([], written)

    # The user's own credentials are used only on request, and never in another account.
    stranger = Cli(sandbox.env | {"AWS_ACCESS_KEY_ID": (key := cloud.issue_key("999999999999")).id})
    stranger.env["AWS_SECRET_ACCESS_KEY"] = key.secret
    assert stranger.plan([orders])[0] == 0
    code, plans = stranger.plan([orders], "--own-credentials")
    assert code == 2
    assert "belong to account 999999999999" in plans["orders"]["problems"][0]


def test_explain_shows_the_running_operation_what_blocks_and_what_to_do(cli, sandbox, kube, cloud):
    obj = kube.apply(cluster())
    assert "The operator has not handled this version yet" in cli("explain", "MskCluster", "orders").out
    assert "did you mean orders?" in cli("explain", "mskclusters/order").err
    sandbox.start_operator("--poll=1")
    command = [*CLUSTERWRIGHT, "explain", "mskcluster/orders", "--watch"]
    with subprocess.Popen(
        command, env=credentials.clean_env() | sandbox.env, stdout=subprocess.PIPE, text=True
    ) as watch:
        deadline = threading.Timer(180, watch.kill)  # Or a line that never comes would hang the test.
        deadline.start()
        try:
            assert any("✓ cluster  ACTIVE" in line for line in watch.stdout)

            cloud.set_durations({"scale": 1000})
            kube.apply(cluster(changes={"numberOfBrokerNodes": 6, "tags": {"a": "b"}}))
            assert any("running update_broker_count" in line for line in watch.stdout)
            assert "numberOfBrokerNodes: 3 → 6 (in place)" in cli("explain", "MskCluster", "orders").out
            cloud.set_durations({"scale": 0.1})
            wait_synced(kube, obj)

            with cloud.fault(operation="TagResource", error="denied"):
                kube.apply(cluster(changes={"numberOfBrokerNodes": 6, "tags": {"a": "[red]\x1b[2J"}}))
                wait_stalled(kube, obj, "tag_resource")
                told = cli("explain", "MskCluster", "orders").out
            assert r"tags.a: b → [red]\x1b[2J" in told
            assert "Blocked for " in told
            assert "kubectl describe providerconfigs.clusterwright.io default" in told

            annotate(kube, obj, {"crossplane.io/paused": "true"})
            assert "orders crossplane.io/paused-" in cli("explain", "MskCluster", "orders").out
            annotate(kube, obj, {"crossplane.io/paused": None})
            delete(kube, obj)
            assert watch.stdout.read().endswith("MskCluster/orders was deleted.\n")
            assert watch.wait() == 0
        finally:
            deadline.cancel()
            watch.kill()
    assert current(kube, obj) is None


def test_the_documented_role_for_ci_can_plan_and_reads_no_secret(sandbox, kube, control_plane, tmp_path):
    blocks = re.findall(r"^```yaml\n(.*?)^```", (ROOT / "docs/cli.md").read_text(), re.M | re.S)
    role = kube.apply(yaml.safe_load(blocks[0]))["metadata"]["name"]
    control_plane.kubectl("create", "serviceaccount", "ci")
    control_plane.kubectl(
        "create", "clusterrolebinding", "ci", f"--clusterrole={role}", "--serviceaccount=default:ci"
    )
    token = control_plane.kubectl("create", "token", "ci").stdout.strip()
    job = Cli(sandbox.env | {"KUBECONFIG": str(control_plane.write_kubeconfig(tmp_path / "ci", token))})
    wanted = [configuration(), cluster(changes=FOLLOWS)]
    eventually(lambda: job("plan", "-", "--own-credentials", "--prune", stdin=wanted).code == 1)
    assert "`plan --own-credentials` needs no Secret" in job.plan(wanted)[1]["tuning"]["problems"][0]


def test_a_kubeconfig_that_does_not_work_is_an_error_and_never_a_silent_fallback(sandbox, tmp_path):
    manifest = cluster()
    user = Cli(sandbox.env | {"KUBECONFIG": str(tmp_path / "missing")})
    result = user("plan", "-", stdin=[manifest])
    assert result.code == 2
    assert "cannot use the kubeconfig" in result.err
    assert user.plan([manifest], "--no-cluster")[0] == 1
