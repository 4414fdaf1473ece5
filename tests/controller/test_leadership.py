"""Elections on a real API server, at a fifth of the usual times."""

import itertools
import random
import threading
import time

import pytest

from clusterwright.controller.leadership import Leadership, Timing
from clusterwright.engine.errors import Interrupted
from clusterwright.kube.client import Kube, KubeError
from clusterwright.kube.kubeconfig import Kubeconfig
from tests.support import eventually

TIMING = Timing(duration=3, deadline=2, renew=0.2, retry=0.05, request=2)


class Wire(Kube):
    """A client whose requests can be refused, or whose replies can be held back or lost."""

    def __init__(self):
        super().__init__(Kubeconfig())
        self.refuses = self.loses_replies = False
        self.flowing = threading.Event()
        self.flowing.set()

    def request(self, method, *args, **options):
        if self.refuses:
            raise KubeError(0, "refused")
        reply = super().request(method, *args, **options)
        if method != "GET":
            self.flowing.wait()
            if self.loses_replies:
                raise KubeError(0, "lost")
        return reply


class Candidate:
    def __init__(self, name):
        self.wire, self.open, self.busy, self.terms = Wire(), False, 0.0, 0
        self.leadership = Leadership(self.wire, "default", name, TIMING)
        self.thread = threading.Thread(target=self.leadership.campaign, args=(self, self.count_term))
        self.thread.start()

    def set_open(self, is_open):
        self.open = is_open

    def longest_pass(self):
        return self.busy

    def count_term(self):
        self.terms += 1

    @property
    def leading(self):
        return self.leadership.leading

    def wait_for_turns(self, count):
        for _ in range(count):
            last = self.leadership.last_turn
            eventually(lambda last=last: self.leadership.last_turn > last)


@pytest.fixture
def enter(control_plane, monkeypatch):
    """Adds a candidate. The test fails if two of them ever lead at once."""
    monkeypatch.setenv("KUBECONFIG", str(control_plane.kubeconfig))
    name, candidates, overlaps, done = f"lease-{time.time_ns()}", [], [], threading.Event()

    def referee():
        while not done.wait(0.001):
            # The first is asked twice, so that a handover between two questions is no overlap.
            pairs = itertools.combinations(candidates, 2)
            overlaps.extend(1 for one, other in pairs if one.leading and other.leading and one.leading)

    def enter():
        candidates.append(Candidate(name))
        return candidates[-1]

    enter.lease = name
    threading.Thread(target=referee, daemon=True).start()
    yield enter
    done.set()
    for candidate in candidates:
        candidate.wire.flowing.set()
        candidate.leadership.resign()
        candidate.thread.join()
    assert not overlaps


@pytest.fixture
def pair(enter):
    leader = enter()
    eventually(lambda: leader.open)
    standby = enter()
    standby.wait_for_turns(2)
    assert not standby.open
    return leader, standby


def test_the_usual_times_leave_a_margin_and_resume_within_20_seconds():
    usual = Timing()
    assert usual.renew + 2 * usual.request < usual.deadline <= usual.duration - 5
    assert usual.duration + 2 * usual.retry < 20


def test_resigning_frees_the_lease(enter, control_plane):
    leader = enter()
    eventually(lambda: leader.open)
    leader.leadership.check()
    leader.leadership.resign()
    with pytest.raises(Interrupted):
        leader.leadership.check()
    assert not control_plane.kube.get("Lease", enter.lease, "default")["spec"].get("holderIdentity")


def test_a_leader_that_is_cut_off_stops_and_can_lead_again(pair):
    leader, standby = pair
    leader.wire.refuses = True
    eventually(lambda: standby.open and not leader.open)

    leader.wire.refuses, leader.busy = False, 5.0
    standby.leadership.resign()
    leader.wait_for_turns(3)
    assert not leader.leading, "a pass from its earlier term is still running"
    leader.busy = 0.0
    eventually(lambda: leader.open)
    assert leader.terms == 2


def test_a_renewal_that_is_answered_late_gives_no_time(pair):
    leader, standby = pair
    leader.wire.flowing.clear()
    eventually(lambda: standby.open)
    with pytest.raises(Interrupted):
        leader.leadership.check()
    leader.wire.flowing.set()
    leader.wait_for_turns(2)
    assert not leader.open


def test_an_outage_that_nobody_used_starts_no_new_term(enter):
    leader = enter()
    eventually(lambda: leader.open)
    leader.wire.loses_replies = True
    eventually(lambda: not leader.open)
    leader.wire.loses_replies = False
    eventually(lambda: leader.open)
    assert leader.terms == 1


def test_a_deleted_lease_is_respected_until_it_would_have_expired(pair, enter, control_plane):
    leader, standby = pair
    leader.wire.refuses = True
    control_plane.kube.delete("Lease", enter.lease, "default")
    eventually(lambda: standby.open)
    assert not leader.leading


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(3))
def test_random_faults_never_give_two_leaders(enter, seed):
    chance, candidates = random.Random(seed), [enter() for _ in range(3)]
    for _ in range(8):
        [leader] = eventually(lambda: [each for each in candidates if each.leading])
        fault = chance.choice(["refuses", "loses_replies", "held"])
        leader.wire.flowing.clear() if fault == "held" else setattr(leader.wire, fault, True)
        time.sleep(chance.uniform(0, 1.5 * TIMING.duration))
        leader.wire.refuses = leader.wire.loses_replies = False
        leader.wire.flowing.set()
    assert eventually(lambda: any(each.open and each.leading for each in candidates))
