"""What a released operator stored opens with today's code, and causes no cloud write."""

import base64
import copy

import pytest
import yaml

from clusterwright.kinds.eks_cluster_config.nodes import user_data
from clusterwright_sandbox.sandbox import Sandbox
from tests.released.recording import INSTALLATION, RELEASES, Release
from tests.support import eventually, start_cloud
from tests.support.fixtures import purge
from tests.support.objects import annotate, current, edited, holds, patch, wait_for
from tests.support.rig import Rig

pytestmark = pytest.mark.slow

REQUESTED = "crossplane.io/reconcile-requested-at"


@pytest.fixture(scope="module")
def cloud():
    with start_cloud(scale=0.02) as cloud:
        yield cloud


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request, cloud):
    return Release(request.param, cloud)


@pytest.fixture
def box(control_plane, kube, cloud, tmp_path):
    sandbox = Sandbox(tmp_path, control_plane, cloud)
    sandbox.add_provider_config()
    yield sandbox
    sandbox.stop_operators()
    purge(kube)


def restore(kube, release, *, with_status):
    for secret in release.secrets:
        kube.apply(secret)
    for stored in release.objects:
        kube.apply({name: value for name, value in stored.items() if name != "status"})
        if with_status:
            patch(kube, stored, {"status": stored["status"]}, subresource="status")


def ids(obj):
    return {key: part["id"] for key, part in obj["status"]["parts"].items() if "id" in part}


def settle(kube, release):
    """Waits for a whole pass over each object by the operator that now runs."""
    for stored in release.objects:
        annotate(kube, stored, {REQUESTED: "now"})
    for stored in release.objects:
        wait_for(
            kube,
            stored,
            lambda found: (
                found["status"].get("lastHandledReconcileAt") == "now"
                and holds(found, "Synced")
                and holds(found, "Ready")
            ),
        )


@pytest.mark.parametrize("with_status", [True, False], ids=["upgraded", "restored without status"])
def test_the_release_opens_with_no_write(release, box, cloud, kube, with_status):
    restore(kube, release, with_status=with_status)
    mark = cloud.mark()
    box.start_operator(f"--installation={INSTALLATION}", "--poll=2")
    settle(kube, release)

    assert not (writes := cloud.writes(mark)), [(call.operation, call.resource) for call in writes]
    for stored in release.objects:
        now = current(kube, stored)
        assert "plan" not in now["status"]
        assert now["metadata"]["annotations"].items() >= stored["metadata"]["annotations"].items()
        assert ids(now).items() >= ids(stored).items()
    for secret in release.secrets:
        assert (
            kube.get("Secret", secret["metadata"]["name"], "default")["data"].keys() == secret["data"].keys()
        )


def test_the_release_has_an_empty_plan(release, box, kube):
    restore(kube, release, with_status=True)
    manifests = [
        {name: stored[name] for name in ("apiVersion", "kind", "spec")}
        | {"metadata": {"name": stored["metadata"]["name"]}}
        for stored in release.objects
    ]

    def plan():
        return box.clusterwright(
            "plan", "-", f"--installation={INSTALLATION}", stdin=yaml.dump_all(manifests)
        )

    eventually(lambda: plan().returncode == 0, timeout=60, explain=lambda: plan().stdout)


def opened(release, cloud, name="shop"):
    stored = next(each for each in release.objects if each["metadata"]["name"] == name)
    return Rig(cloud, INSTALLATION).add(copy.deepcopy(stored)).converge()


def test_a_blank_line_in_the_user_data_replaces_no_released_node(release, cloud, monkeypatch):
    shop = opened(release, cloud)
    for system, render in user_data.RENDERERS.items():
        monkeypatch.setitem(
            user_data.RENDERERS, system, lambda boot, render=render: render(boot).replace("\n", "\n\n", 1)
        )
    assert shop.plan() == []
    assert shop.wipe_status().plan() == []


def test_an_edit_to_a_blank_line_of_a_command_reaches_released_nodes(release, cloud):
    shop = opened(release, cloud)
    groups = copy.deepcopy(shop.body["spec"]["forProvider"]["nodeGroups"])
    groups[0]["preBootstrapCommands"] = ["echo one\necho two"]
    [step, *_] = [step for _, step in shop.edit(edited(shop.body, {"nodeGroups": groups})).plan()]
    assert b"echo one\necho two" in base64.b64decode(step.call.params["LaunchTemplateData"]["UserData"])


def test_what_leaves_the_spec_at_the_upgrade_is_pruned_from_released_records(release, cloud):
    """It comes last, since it changes the cloud that this file's tests share."""
    stored = next(each for each in release.objects if each["metadata"]["name"] == "shop")
    [kept, *_] = stored["spec"]["forProvider"]["managedNodeGroups"]
    fewer = edited(
        stored, {"nodeGroups": None, "managedNodeGroups": [kept], "iam": {"serviceAccounts": None}}
    )
    fewer["metadata"]["generation"] += 1
    shop = Rig(cloud, INSTALLATION).add(fewer).converge(timeout=600)
    assert not [key for key in shop.status["parts"] if key.startswith(("nodeGroups/", "serviceAccounts/"))]
    groups = cloud.aws("autoscaling").describe_auto_scaling_groups()["AutoScalingGroups"]
    roles = [role["RoleName"] for role in cloud.aws("iam").list_roles()["Roles"]]
    assert len(groups) == 1
    assert not [name for name in roles if name.startswith(("shop-nodes-", "shop-shop-app"))]
    accounts = cloud.get("/eks/objects", cluster="shop", resource="serviceaccounts")
    assert "app" not in [account["metadata"]["name"] for account in accounts]
