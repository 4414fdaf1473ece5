"""The real operator is killed after each of its Kubernetes writes, or never hears the reply."""

import re
import threading

import pytest

from e2e.reliability.proxy import proxy
from tests.subjects import subjects
from tests.support import eventually
from tests.support.objects import delete, edited, wait_gone, wait_synced

# What differs between two tries at one write.
INCIDENTAL = re.compile(rb'"(resourceVersion|lastTransitionTime|token|createdAt|uid)":"?[^",}]*')
PATIENCE = 500

CASES = [
    pytest.param(name, mishap, marks=() if (name, mishap) == ("msk_cluster", "lose") else pytest.mark.soak)
    for mishap in ("lose", "crash")
    for name in subjects()
]


@pytest.mark.parametrize(("name", "mishap"), CASES)
def test_a_lifecycle_survives_a_mishap_at_every_kubernetes_write(
    name, mishap, sandbox, kube, cloud, tmp_path, tally
):
    subject, struck, lock, finished = subjects()[name], set(), threading.Lock(), threading.Event()
    subject.prepare(cloud)
    before = cloud.inventory()

    def withhold(method, path, body):
        write = (method, path, INCIDENTAL.sub(b"", body))
        with lock:
            if path.endswith("/events") or write in struck or finished.is_set():
                return False
            struck.add(write)
            if mishap == "crash":
                operator.restart()
            return True

    with proxy(sandbox.control_plane, tmp_path, withhold) as kubeconfig:
        arguments = ("--poll=5", "--consistency-window=2")
        with lock:
            operator = sandbox.start_operator(*arguments, env={"KUBECONFIG": str(kubeconfig)})
        try:
            obj = kube.apply(subject.manifest)
            wait_synced(kube, obj, PATIENCE)
            [root] = subject.roots(cloud)
            if secret := obj["spec"].get("writeConnectionSecretToRef"):
                eventually(lambda: kube.find("Secret", secret["name"], secret["namespace"]))
            wait_synced(kube, kube.apply(edited(subject.manifest, subject.edit)), PATIENCE)
            assert subject.roots(cloud) == [root]
            delete(kube, obj)
            wait_gone(kube, obj, PATIENCE)
        finally:
            with lock:
                finished.set()

    assert len(cloud.writes(operation=subject.create_call, status=200)) == 1
    assert cloud.inventory() == before
    assert kube.items("Secret", labelSelector="clusterwright.io/owner") == []
    assert "Traceback" not in operator.logs()
    assert len(struck) >= 5
    tally[mishap] += len(struck)
