"""Objects come, change and go under the real operator for 20 minutes, and its memory stays flat."""

import itertools
import statistics
import time

import psutil
import pytest

from tests.subjects import subjects
from tests.support.msk import cluster
from tests.support.objects import delete, edited, wait_gone, wait_synced

MINUTES = 20
TURN = 20  # Seconds, at the least.
TURNS_PER_EKS_CLUSTER = 10
ALLOWED_GROWTH = 5 * 2**20


@pytest.mark.soak
def test_memory_is_flat_under_churn(sandbox, kube, cloud, tally):
    for subject in subjects().values():
        subject.prepare(cloud)
    before = cloud.inventory()
    operator = sandbox.start_operator("--poll=15", "--consistency-window=2")
    process, began, samples = psutil.Process(operator.pid), time.monotonic(), []
    for turn in itertools.count():
        if (turn_began := time.monotonic()) > began + MINUTES * 60:
            break
        kinds = [each for each in subjects().values() if not each.large or not turn % TURNS_PER_EKS_CLUSTER]
        # New names show what is kept for each name, and old ones what is kept for each object.
        pairs = [(subject.manifest, subject.edit) for subject in kinds]
        pairs += [(cluster(f"churn-{turn}-{n}"), {"tags": {"turn": str(turn)}}) for n in range(5)]
        for versions in ([first for first, _ in pairs], [edited(*pair) for pair in pairs]):
            for obj in [kube.apply(version) for version in versions]:
                wait_synced(kube, obj, 600)
        for obj, _ in pairs:
            delete(kube, obj)
        for obj, _ in pairs:
            wait_gone(kube, obj, 600)
        tally.update(obj["kind"] for obj, _ in pairs)
        samples.append(process.memory_info().rss)
        print(f"{time.monotonic() - began:.0f} s: {tally.total()} lifecycles, {samples[-1] / 2**20:.1f} MiB")
        time.sleep(max(turn_began + TURN - time.monotonic(), 0))

    assert cloud.inventory() == before
    assert "Traceback" not in operator.logs()
    third = len(samples) // 3  # The first third warms up.
    tally["kB between the least and most memory"] = (max(samples[third:]) - min(samples[third:])) // 1000
    assert statistics.mean(samples[-third:]) - statistics.mean(samples[third:-third]) < ALLOWED_GROWTH
