"""What Helm, Argo CD and Flux make of our objects."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from clusterwright.controller.watches import OURS
from clusterwright_sandbox.kubernetes.programs import program
from e2e.install.release import CHART, Release, set_json
from tests.subjects import subjects
from tests.support import ROOT, condition, eventually
from tests.support.msk import cluster
from tests.support.objects import annotate, current, holds, wait_for, wait_stalled, wait_synced

EXAMPLES = ROOT / "examples" / "gitops"
HEALTH = EXAMPLES / "argocd" / "health.yaml"
MISSING = {"annotations": {"crossplane.io/external-name": "no-such-cluster"}}


def hold_the_cloud(cloud):
    cloud.set_durations({"scale": 10_000})


def free_the_cloud(cloud):
    cloud.set_durations({"scale": 0.05})


@pytest.fixture
def users_chart(control_plane, tmp_path):
    """Installs or upgrades a chart that holds one object, with `--wait`."""
    (tmp_path / "templates").mkdir()
    (tmp_path / "Chart.yaml").write_text("{apiVersion: v2, name: orders, version: 1.0.0}")
    release = Release(control_plane, "orders", "default")

    def install(manifest):
        (tmp_path / "templates" / "object.yaml").write_text(yaml.safe_dump(manifest))
        return release.install("--wait", "--timeout=4m", chart=str(tmp_path), check=False)

    return install


def test_helm_waits_for_creation_and_for_an_edit_and_fails_on_a_stall(
    users_chart, release, sandbox, kube, cloud
):
    replica = release.start(sandbox)
    with ThreadPoolExecutor() as pool:
        for brokers, operation in ((3, "CreateCluster"), (6, "UpdateBrokerCount")):
            hold_the_cloud(cloud)
            manifest = cluster(changes={"numberOfBrokerNodes": brokers}, deletionPolicy="Orphan")
            helm = pool.submit(users_chart, manifest)
            try:
                [call] = eventually(lambda operation=operation: cloud.writes(operation=operation))
                eventually(lambda call=call: cloud.calls(call.index)[-1].time > call.time + 1.5)
                assert not helm.done()
            finally:
                free_the_cloud(cloud)
            assert helm.result().returncode == 0
            assert holds(current(kube, manifest), "Synced")
            assert cloud.msk.stored("orders")["NumberOfBrokerNodes"] == brokers
    assert replica.metric("time_to_ready_seconds_count", kind="MskCluster") == 1

    failed = users_chart(cluster("adopted", **MISSING))
    assert failed.returncode == 1
    assert "no-such-cluster" in failed.stderr
    assert "deadline exceeded" not in failed.stderr


def test_argo_cd_judges_each_state(release, sandbox, kube, cloud, tmp_path):
    def health(obj):
        (tmp_path / "object.json").write_text(json.dumps(obj))
        command = ["admin", "settings", "resource-overrides", "health", tmp_path / "object.json"]
        printed = subprocess.run(
            [program("argocd"), *command, f"--argocd-cm-path={HEALTH}"],
            env=sandbox.env | {"HOME": str(tmp_path)},
            capture_output=True,
            text=True,
        )
        # It exits 0 whatever the answer, and without a check too.
        found = re.search(r"^STATUS: (\w+)\nMESSAGE: (.*)", printed.stdout, re.MULTILINE)
        assert found, printed
        return found.groups()

    release.start(sandbox)
    hold_the_cloud(cloud)
    obj, adopted = kube.apply(cluster()), kube.apply(cluster("adopted", **MISSING))
    states = {"new": obj}
    states["creating"] = wait_for(
        kube, obj, lambda found: condition(found, "Ready").get("reason") == "Creating"
    )
    free_the_cloud(cloud)
    states["ready"] = wait_synced(kube, obj)
    hold_the_cloud(cloud)
    states["edited"] = kube.apply(cluster(changes={"numberOfBrokerNodes": 6}))
    states["updating"] = wait_for(kube, obj, lambda found: holds(found, "Reconciling"))
    free_the_cloud(cloud)
    wait_synced(kube, obj)
    annotate(kube, obj, {"crossplane.io/paused": "true"})
    states["paused"] = wait_for(kube, obj, lambda found: not holds(found, "Synced"))
    cloud.msk.change("orders", State="FAILED")
    annotate(kube, obj, {"crossplane.io/paused": None})
    states["failed"] = wait_for(kube, obj, lambda found: not holds(found, "Ready"))
    stall = wait_stalled(kube, adopted)
    states["config"] = kube.get("ProviderConfig", "default")

    assert {name: health(state)[0] for name, state in states.items()} == {
        "new": "Progressing",
        "creating": "Progressing",
        "ready": "Healthy",
        "edited": "Progressing",
        "updating": "Progressing",
        "paused": "Suspended",
        "failed": "Degraded",
        "config": "Healthy",
    }
    assert health(current(kube, adopted)) == ("Degraded", stall)


def test_argo_cd_has_the_same_check_for_every_kind():
    checks = yaml.safe_load(HEALTH.read_text())["data"]
    assert set(checks) == {f"resource.customizations.health.{api.group}_{api.kind}" for api in OURS}
    assert len(set(checks.values())) == 1


def test_repeated_server_side_applies_change_nothing(release, sandbox, kube, cloud):
    def apply(manifest):
        """Without force, so that a conflict is an error."""
        path = kube.path(f"{manifest['kind']}.clusterwright.io", manifest["metadata"]["name"])
        headers, query = (
            {"Content-Type": "application/apply-patch+yaml"},
            {"fieldManager": "kustomize-controller"},
        )
        return kube.request("PATCH", path, json=manifest, headers=headers, params=query).json()

    sandbox.start_operator("--poll=0.5", "--consistency-window=2")
    for subject in subjects().values():
        subject.prepare(cloud)
    manifests = [subject.manifest for subject in subjects().values()]

    def all_settled():
        applied = [apply(manifest) for manifest in manifests]
        assert {obj["metadata"]["generation"] for obj in applied} == {1}
        return all(holds(obj, "Ready") and holds(obj, "Synced") for obj in applied) and applied

    settled, mark = eventually(all_settled, 180), cloud.mark()
    eventually(lambda: len({call.time // 0.5 for call in cloud.calls(mark)}) > 2)
    for before, manifest in zip(settled, manifests, strict=True):
        after = apply(manifest)
        assert (after["metadata"], after["spec"]) == (
            before["metadata"]
            | {name: after["metadata"][name] for name in ("resourceVersion", "managedFields")},
            before["spec"],
        )
    assert cloud.writes(mark) == []


def test_the_argo_cd_example_prunes_last_and_retries_the_newest_commit():
    [_, application] = yaml.safe_load_all((EXAMPLES / "argocd" / "applications.yaml").read_text())
    policy = application["spec"]["syncPolicy"]
    assert "PruneLast=true" in policy["syncOptions"]
    assert policy["retry"]["refresh"]


def test_the_examples_give_the_chart_values_that_it_takes(control_plane):
    [application, _] = yaml.safe_load_all((EXAMPLES / "argocd" / "applications.yaml").read_text())
    [_, helm_release] = yaml.safe_load_all((EXAMPLES / "flux" / "operator.yaml").read_text())
    for values in (application["spec"]["source"]["helm"]["valuesObject"], helm_release["spec"]["values"]):
        rendered = control_plane.helm("template", CHART, *set_json(values)).stdout
        assert 'image: "registry.example.com/clusterwright:' in rendered
        assert "eks.amazonaws.com/role-arn: arn:aws:iam::123456789012:role/clusterwright" in rendered
    assert (
        "secretNamespace'"
        in control_plane.helm("template", CHART, "--set=secretNamespace=a", check=False).stderr
    )
