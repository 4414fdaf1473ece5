"""Seeded schedules over every subject. A failure names its seed and tells its story."""

import pytest

from tests.reliability.fragile import default_rig
from tests.reliability.schedule import Schedule
from tests.subjects import subjects
from tests.support import start_cloud

pytestmark = pytest.mark.usefixtures("clock")

SMALL = [name for name, subject in subjects().items() if not subject.large]
FAILURES_SHOWN = 5


def play(name, seeds, tally):
    """A cloud costs more than a schedule, so one serves until a schedule fails."""
    failures, remaining = [], list(seeds)
    while remaining and len(failures) < FAILURES_SHOWN:
        with start_cloud() as cloud:
            subjects()[name].prepare(cloud)
            rigs = [default_rig(cloud, "first"), default_rig(cloud, "second")]
            try:
                while remaining:
                    schedule = Schedule(rigs, name, seed := remaining.pop(0), tally)
                    schedule.play()
                    tally["schedules"] += 1
            except Exception as error:
                failures.append(f"seed {seed}: {error!r:.1000}\n  after {' '.join(schedule.story)}")
                print(failures[-1])
    assert not failures, "\n".join(failures)


@pytest.mark.parametrize("name", SMALL)
def test_a_few_schedules(name, tally):
    play(name, range(6), tally)


@pytest.mark.soak
@pytest.mark.parametrize("name", subjects())
def test_many_schedules(name, tally):
    play(name, range(250 if name in SMALL else 50), tally)
