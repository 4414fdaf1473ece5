"""Seeded schedules that ask what was lost on the way. A failure names its seed and tells its story."""

import os
import subprocess
import sys

import pytest

from tests.reliability.harm.campaign import campaign, play, report
from tests.reliability.harm.replies import Replies
from tests.support import ROOT

COUNTS = {"eks": 500, "msk": 250}
SEEDS_IN_A_TEST = 50
BATCHES = [(name, first) for name, count in COUNTS.items() for first in range(0, count, SEEDS_IN_A_TEST)]


def assert_no_harm(name, seeds, tally):
    failures = [report(name, schedule) for schedule in campaign(name, seeds, tally)]
    assert not failures, "\n".join([*(each.partition("\n")[0] for each in failures), "", failures[0]])


@pytest.mark.slow
@pytest.mark.parametrize("name", COUNTS)
def test_a_few_schedules_do_no_harm(name, tally):
    assert_no_harm(name, range(4), tally)


@pytest.mark.soak
@pytest.mark.parametrize(("name", "first"), BATCHES)
def test_many_schedules_do_no_harm(name, first, tally):
    assert_no_harm(name, range(first, first + SEEDS_IN_A_TEST), tally)


@pytest.mark.soak
@pytest.mark.parametrize("name", COUNTS)
def test_a_seed_takes_the_same_course_alone_in_another_process(name):
    stories = [report(name, play(name, seed)) for seed in range(6)]
    for seed in (3, 4, 5):
        command = [sys.executable, "-m", "tests.reliability.harm", name, str(seed)]
        environment = os.environ | {"PYTHONHASHSEED": str(seed)}
        alone = subprocess.run(
            command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False
        )
        assert alone.stdout.rstrip() == stories[seed].rstrip()


@pytest.mark.soak
def test_remembered_replies_change_no_story(monkeypatch):
    stories = [play("eks", seed).story for seed in range(8)]
    monkeypatch.setattr(Replies, "get", lambda _, call, send: send())
    assert [play("eks", seed).story for seed in range(8)] == stories
