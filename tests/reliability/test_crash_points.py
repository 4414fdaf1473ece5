"""Each kind's create, update and delete, with a crash or a lost reply at each write."""

import itertools
import json
import re
import threading
import time
from collections import Counter

import pytest

from tests.reliability.fragile import Fragile, default_rig
from tests.subjects import subjects
from tests.support.eks import assert_same

pytestmark = pytest.mark.usefixtures("clock")

# An EKS lifecycle has over a hundred points, so they are dealt out among this many lifecycles.
HANDS = 8


class Points:
    """Strikes at the chosen writes. A point is a side, an operation and a count: the same in each run."""

    def __init__(self, mishap=None, chosen=lambda point: False):
        self.mishap, self.chosen = mishap, chosen
        self.passed, self.struck = [], Counter()
        self._seen, self._counts, self._lock = set(), Counter(), threading.Lock()

    def __call__(self, side, write):
        with self._lock:
            if write in self._seen:
                return None  # Another try at the same write.
            self._seen.add(write)
            sort = side, write.split()[0]
            self._counts[sort] += 1
            self.passed.append(point := (*sort, self._counts[sort]))
            if not self.chosen(point):
                return None
            self.struck[side] += 1
            return self.mishap


class Bench:
    def __init__(self, cloud, name, *, flipped):
        self.cloud, self.subject = cloud, subjects()[name]
        self.created, self.edited = self.subject.journey
        cloud.set_durations({"scale": 1})
        if flipped:
            cloud.flip_switches()
        self.subject.prepare(cloud)
        self.rig, self.empty = default_rig(cloud), cloud.inventory()

    def add(self, points):
        obj = Fragile(self.rig, self.created)
        obj.mishap = points
        return obj

    def lifecycle(self, points):
        """Gives what the edit left in the cloud, which no mishap may change."""
        mark = self.cloud.mark()
        obj = self.add(points).converge()
        [root] = self.subject.roots(self.cloud)
        obj.edit(self.edited).converge()
        assert self.subject.roots(self.cloud) == [root]
        stored = self.subject.stored(self.cloud)
        assert self.subject.has_edit(stored)
        assert "leaving" not in str(stored)
        # The others' inventories hold random ids, but with so few calls none needs to be repeated.
        accepted = Counter(call.operation for call in self.cloud.writes(mark, status=200))
        result = _without_role_ids(self.cloud.inventory()) if self.subject.large else accepted
        self.remove(obj)
        return result

    def remove(self, obj):
        obj.delete()
        assert_same(self.cloud.inventory(), self.empty)
        assert self.rig.secrets == []
        time.sleep(60)


def _without_role_ids(inventory):
    return json.loads(re.sub(r"AROA\w+", "", json.dumps(inventory)))


def _cases(quick):
    cases = []
    for name, mishap, flipped in itertools.product(subjects(), ["crash", "lose"], [False, True]):
        marks = [] if quick(name, mishap, flipped) else [pytest.mark.soak]
        if subjects()[name].large:
            marks.append(pytest.mark.slow)
        cases.append(pytest.param(name, mishap, flipped, marks=marks))
    return cases


@pytest.mark.parametrize(
    ("name", "mishap", "flipped"),
    _cases(lambda name, mishap, flipped: not subjects()[name].large or (mishap == "crash" and not flipped)),
)
def test_one_lifecycle_survives_a_mishap_at_every_write(cloud, name, mishap, flipped, tally):
    bench, points = Bench(cloud, name, flipped=flipped), Points(mishap, lambda _: True)
    assert_same(bench.lifecycle(points), bench.lifecycle(Points()))
    assert points.struck["cloud"] >= 3
    tally.update(points.struck)


@pytest.mark.parametrize(("name", "mishap", "flipped"), _cases(lambda *_: False))
def test_a_mishap_at_each_write_in_turn(cloud, name, mishap, flipped, tally):
    bench, clean = Bench(cloud, name, flipped=flipped), Points()
    expected = bench.lifecycle(clean)
    hands = HANDS if bench.subject.large else len(clean.passed)
    for first in range(hands):
        points = Points(mishap, clean.passed[first::hands].__contains__)
        assert_same(bench.lifecycle(points), expected)
        tally.update(points.struck)
    assert tally["cloud"] == sum(side == "cloud" for side, *_ in clean.passed)


@pytest.mark.parametrize(
    ("name", "mishap", "flipped"),
    _cases(lambda name, mishap, flipped: not subjects()[name].large and flipped),
)
@pytest.mark.slow
def test_a_deletion_straight_after_each_mishap_in_creation_leaks_nothing(cloud, name, mishap, flipped, tally):
    bench, clean = Bench(cloud, name, flipped=flipped), Points()
    obj = bench.add(clean).converge()
    creation = list(clean.passed)
    bench.remove(obj)
    if bench.subject.large:
        # Each of the four cases takes a quarter.
        creation = creation[2 * (mishap == "lose") + flipped :: 4]
    for point in creation:
        points = Points(mishap, point.__eq__)
        obj = bench.add(points)
        while not (points.struck or obj.holds("Synced")):
            obj.pause(2)
            obj.step()
        points.chosen = lambda _: False
        bench.remove(obj)
        tally.update(points.struck)
    assert tally["cloud"]


@pytest.mark.parametrize("name", ["msk_cluster", "hub_feature", "aws_cluster"])
def test_a_stale_read_does_not_release_what_was_found_after_a_crash(name, cloud):
    subject = subjects()[name]
    subject.prepare(cloud)
    cloud.set_durations({"scale": 3})
    before, obj = cloud.inventory(), Fragile(default_rig(cloud), subject.manifest)
    obj.mishap = lambda side, write: "crash" if side == "cloud" else None
    assert not obj.step()
    obj.mishap = lambda side, write: None
    obj.step()
    stale = cloud.fault("stale")
    obj.begin_deletion().step()
    assert stale.hits
    assert not obj.outcome.released
    stale.clear()
    obj.delete()
    assert cloud.inventory() == before
