"""What every kind must do, with the operator as a process on a real API server."""

import time

import pytest

from tests.subjects import subjects
from tests.support import eventually
from tests.support.objects import (
    annotate,
    current,
    delete,
    edited,
    events,
    kubernetes_writes,
    patch,
    wait_for,
    wait_gone,
    wait_synced,
)

POLL = 0.25
ARGUMENTS = (f"--poll={POLL}", "--consistency-window=2")


@pytest.fixture(params=subjects().values(), ids=subjects())
def subject(request, cloud):
    request.param.prepare(cloud)
    return request.param


def wait_for_polls(cloud, count):
    """Until cloud calls have begun in this many different poll intervals."""
    mark = cloud.mark()
    eventually(lambda: len({call.time // POLL for call in cloud.calls(mark)}) >= count, 180)


def wait_for_a_pass(kube, obj):
    token = str(time.time_ns())
    annotate(kube, obj, {"crossplane.io/reconcile-requested-at": token})
    wait_for(kube, obj, lambda found: found["status"].get("lastHandledReconcileAt") == token)


def test_it_converges_rests_repairs_drift_and_leaves_nothing(subject, sandbox, kube, cloud):
    before = cloud.inventory()
    operator = sandbox.start_operator(*ARGUMENTS)
    obj = kube.apply(subject.manifest)
    settled = wait_synced(kube, obj)
    assert len(subject.roots(cloud)) == 1
    assert settled["spec"] == obj["spec"]
    assert (
        settled["status"]["externalName"] == settled["metadata"]["annotations"]["crossplane.io/external-name"]
    )

    # Rest is silent, through 20 polls and a restart.
    wait_for_polls(cloud, 4)
    mark, written, logged = cloud.mark(), kubernetes_writes(kube), operator.logs()
    wait_for_polls(cloud, 20)
    assert operator.logs() == logged
    operator.restart()
    wait_for_polls(cloud, 4)
    assert cloud.writes(mark) == []
    assert kubernetes_writes(kube) == written

    # Status can be lost.
    patch(kube, obj, {"status": None}, "status")
    assert wait_synced(kube, obj)["status"]["externalName"] == settled["status"]["externalName"]
    wait_for_a_pass(kube, obj)
    assert cloud.writes(mark) == []

    subject.drift(cloud)
    eventually(lambda: any(event["reason"] == "DriftRepaired" for event in events(kube, obj)))
    eventually(lambda: not subject.drifted(cloud))
    wait_synced(kube, obj)

    wait_synced(kube, patch(kube, obj, {"spec": {"deletionProtection": False}}))
    subject.vanish(cloud)
    eventually(lambda: any(event["reason"] == "ExternalResourceVanished" for event in events(kube, obj)))
    eventually(lambda: subject.roots(cloud))
    wait_for_a_pass(kube, obj)
    wait_synced(kube, obj)
    assert len(subject.roots(cloud)) == 1

    delete(kube, obj)
    wait_gone(kube, obj)
    assert cloud.inventory() == before
    assert kube.items("Secret", labelSelector="clusterwright.io/owner") == []


def test_sigkill_during_create_update_and_delete_leaves_one_resource_and_then_none(
    subject, sandbox, kube, cloud
):
    before = cloud.inventory()
    operator = sandbox.start_operator(*ARGUMENTS)

    def crash_after(operation, action):
        with cloud.fault("hang-after", operation=operation, write=True) as fault:
            action()
            fault.wait_until_hanging(120)
            operator.kill()
        operator.start()

    obj = subject.manifest
    crash_after(subject.create_call, lambda: kube.apply(obj))
    wait_synced(kube, obj)
    [root] = subject.roots(cloud)

    crash_after(subject.update_call, lambda: kube.apply(edited(obj, subject.edit)))
    wait_synced(kube, obj)
    assert subject.roots(cloud) == [root]

    crash_after(subject.delete_call, lambda: delete(kube, obj))
    wait_gone(kube, obj)
    assert current(kube, obj) is None
    assert subject.roots(cloud) == []
    assert cloud.inventory() == before
