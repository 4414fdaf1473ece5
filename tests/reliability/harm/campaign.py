"""Many schedules, each with a cloud and a clock of its own."""

import traceback

from tests.reliability.harm.eks import EksSchedule
from tests.reliability.harm.msk import MskSchedule
from tests.reliability.harm.schedule import Violation

SCHEDULES = {"eks": EksSchedule, "msk": MskSchedule}


def play(name, seed):
    schedule = SCHEDULES[name](seed)
    try:
        schedule.play()
    except Exception as error:
        schedule.story.append(traceback.format_exc())
        schedule.violation = Violation("error", f"{error!r:.300}")
    return schedule


def campaign(name, seeds, tally):
    """Gives each schedule that has a violation."""
    for seed in seeds:
        schedule = play(name, seed)
        tally.update(schedule.tally, schedules=1)
        if schedule.violation:
            tally[f"violation: {schedule.violation.rule}"] += 1
            yield schedule


def report(name, schedule):
    heading = f"{name} seed {schedule.seed}: {schedule.violation or 'no violation'}"
    return "\n  ".join([heading, *schedule.story])
