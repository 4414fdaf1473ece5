"""A destructive step waits for the approval of exactly that change, and an approval works once."""

import time
from dataclasses import replace

import pytest

from clusterwright.engine.errors import Fault
from clusterwright.engine.memory import Memory
from clusterwright.engine.policies import Policies
from clusterwright.engine.problems import Reason
from clusterwright.engine.steps import Impact, Step
from tests.engine.toy import Box, Toy, ToyKind

pytestmark = pytest.mark.usefixtures("clock")

LOSS = "what it holds is lost"


class Disk(Box):
    def update(self, live, context):
        for step in super().update(live, context):
            shrinks = self.size < live.raw["size"]
            yield replace(step, impact=Impact.DESTRUCTIVE, loss=LOSS) if shrinks else step

    def delete(self, live, context):
        yield from (
            replace(step, impact=Impact.DESTRUCTIVE, loss=LOSS) for step in super().delete(live, context)
        )


def disks(**sizes):
    return [None, *(Disk(key=key, size=size) for key, size in sizes.items())]


def approve(toy):
    toy.set(approved=frozenset(toy.outcome.approval.split("-")))


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setattr(ToyKind, "part_types", {"Disk": Disk, "Box": Box})
    toy = Toy()
    toy.set(policies=Policies(protected=True))
    toy.run(*disks(a=5, b=5))
    return toy


def test_a_destructive_step_must_say_what_it_loses():
    with pytest.raises(AssertionError, match="says what it loses"):
        Step(None, impact=Impact.DESTRUCTIVE)


def test_only_the_destructive_step_waits(toy):
    assert toy.run(*disks(a=1, b=9)) == ["resize b"]
    [problem] = toy.outcome.all_problems
    assert (problem.reason, problem.stalls) == (Reason.AWAITING_APPROVAL, True)
    assert toy.outcome.approval in problem.text
    assert LOSS in problem.text
    approve(toy)
    assert toy.run(*disks(a=1, b=9)) == ["resize a"]
    assert toy.outcome.all_problems == []


def test_nothing_waits_without_deletion_protection(toy):
    toy.set(policies=Policies(protected=False))
    assert toy.run(*disks(a=1)) == ["resize a", "delete b"]


def test_an_approval_releases_no_other_change(toy):
    toy.run(*disks(a=4, b=5))
    approve(toy)
    assert toy.run(*disks(a=1, b=4)) == []
    assert toy.run(*disks(b=5)) == []


def test_an_approval_lasts_when_some_of_its_changes_are_done_and_status_is_lost(toy):
    toy.run(*disks(a=1, b=1))
    approve(toy)
    toy.cloud.outcomes = [(False, Fault.THROTTLED, 0)]
    assert sorted(toy.run(*disks(a=1, b=1))) == ["resize a", "resize b"]
    toy.set(memory=Memory())
    time.sleep(1)
    assert len(toy.run(*disks(a=1, b=1))) == 1
    assert [toy.cloud.boxes[key]["size"] for key in "ab"] == [1, 1]


@pytest.mark.parametrize("harmful", [disks(a=1, b=5), disks(b=5)], ids=["an update", "a deletion"])
def test_an_approval_does_not_release_a_later_repeat(toy, harmful):
    def edit(parts):
        toy.request.pacing.start_over()
        time.sleep(60)
        return toy.run(*parts)

    edit(harmful)
    first = toy.outcome.approval
    approve(toy)
    assert len(edit(harmful)) == 1
    assert len(edit(disks(a=5, b=5))) == 1
    assert edit(harmful) == []
    assert toy.outcome.approval not in ("", first)
    approve(toy)
    assert len(edit(harmful)) == 1


def test_a_part_that_only_its_marker_speaks_for_is_not_deleted_unasked(toy):
    """After a restore from a backup, such a part may be newer than the spec."""
    toy.set(memory=Memory())
    for _ in range(3):
        assert toy.run(*disks(a=5)) == []
    approve(toy)
    assert toy.run(*disks(a=5)) == ["delete b"]
