"""A pull request carries the approval that `plan` gives, and the operator takes it once."""

import json
import shlex
import subprocess

import yaml
from markdown_it import MarkdownIt

from clusterwright.names import APPROVALS_USED, APPROVE
from clusterwright_sandbox.kubernetes.programs import program
from tests.cli.support import save
from tests.support import ROOT, condition, eks
from tests.support.objects import current, events, holds, message, wait_for, wait_stalled, wait_synced

LOSS = "log events older than 3 days are deleted"


def keeping(days, annotations=None):
    logging = {"enableTypes": ["audit"], "logRetentionInDays": days}
    return eks.cluster(spec={"cloudWatch": {"clusterLogging": logging}}, annotations=annotations)


def argo_health(obj, sandbox, tmp_path):
    path, checks = save(tmp_path / "live.yaml", obj), ROOT / "examples/gitops/argocd/health.yaml"
    command = [program("argocd"), "admin", "settings", "resource-overrides", "health", path]
    env = sandbox.env | {"HOME": str(tmp_path)}
    return subprocess.run(
        [*command, f"--argocd-cm-path={checks}"], env=env, capture_output=True, text=True
    ).stdout


def test_an_approval_from_a_plan_releases_its_change_once(cli, sandbox, kube, cloud, control_plane, tmp_path):
    def apply(manifest):
        control_plane.kubectl("apply", "-f", str(save(tmp_path / "shop.yaml", manifest)))

    def retention():
        [group] = cloud.aws("logs").describe_log_groups()["logGroups"]
        return group["retentionInDays"]

    def planned(manifest):
        """The digest, and whether the step would be held."""
        code, plans = cli.plan([manifest])
        [step] = plans["shop"]["steps"]
        assert (plans["shop"]["verdict"], plans["shop"]["problems"]) == ("update", [])
        assert code == (3 if any(step["held"] for step in plans["shop"]["steps"]) else 1)
        assert (step["impact"], step["loss"]) == ("destructive", LOSS)
        return plans["shop"]["approval"], step["held"]

    def start():
        sandbox.start_operator("--poll=1", "--consistency-window=2")

    def lose_status():
        path = kube.path("EksClusterConfig.clusterwright.io", "shop") + "/status"
        patch = json.dumps([{"op": "remove", "path": "/status"}])
        kube.request("PATCH", path, data=patch, headers={"Content-Type": "application/json-patch+json"})

    shop = keeping(365)
    start()
    apply(shop)
    wait_synced(kube, shop, 240)

    # The pull request: its author pastes the annotation from the plan's comment.
    first, held = planned(keeping(3))
    comment = MarkdownIt().parse(cli("plan", "-", "-o", "markdown", stdin=[keeping(3)]).out)
    [annotation] = [yaml.safe_load(token.content) for token in comment if token.info == "yaml"]
    assert (held, annotation) == (True, {APPROVE: first})
    approved = keeping(3, annotation)
    assert planned(approved) == (first, False)

    # It is merged while the operator is down, and status is lost meanwhile.
    sandbox.stop_operators()
    apply(approved)
    lose_status()
    start()
    wait_synced(kube, shop)
    assert retention() == 3
    reasons = {event["reason"]: event["message"] for event in events(kube, shop)}
    assert "AwaitingApproval" not in reasons
    assert f"(destructive: {LOSS})" in reasons["UpdatedExternalResource"]
    wait_for(kube, shop, lambda found: found["metadata"]["annotations"].get(APPROVALS_USED) == f"{first}=")

    # The annotation stays in Git, and the same edit is made again later.
    apply(keeping(365, annotation))
    wait_synced(kube, shop)
    sandbox.stop_operators()
    lose_status()
    second, held = planned(approved)
    assert (held, second == first) == (True, False)
    apply(approved)
    start()
    assert second in wait_stalled(kube, shop, LOSS)
    found = current(kube, shop)
    assert condition(found, "Synced")["reason"] == condition(found, "Stalled")["reason"] == "AwaitingApproval"
    assert (holds(found, "Ready"), holds(found, "Synced"), retention()) == (True, False, 365)
    assert [entry["impact"] for entry in found["status"]["plan"]] == ["destructive"]
    assert f"STATUS: Degraded\nMESSAGE: {message(found, 'Stalled')}" in argo_health(found, sandbox, tmp_path)
    assert planned(approved) == (second, True)

    explained = cli("explain", "eksclusterconfig", "shop").out
    assert "365 → 3 (destructive" in explained
    [command] = [line for line in explained.splitlines() if line.strip().startswith("kubectl")]
    assert command.endswith(f"{APPROVE}={second}")
    control_plane.kubectl(*shlex.split(command)[1:])
    assert "STATUS: Healthy" in argo_health(wait_synced(kube, shop), sandbox, tmp_path)
    assert retention() == 3
