"""A clock that moves only when something sleeps, for the engine and the simulators in this process.

Real polls and back-offs then cost no time, and a loaded machine changes no result.
"""

import contextlib
import itertools
import time
from unittest import mock

import pytest
import time_machine

TICK = 1e-6  # No two readings are equal, as with a real clock.


@contextlib.contextmanager
def simulated_clock():
    """Within another one, it is that clock."""
    if time_machine.escape_hatch.is_travelling():
        yield
        return
    start, ticks, slept = time.monotonic(), itertools.count(), [0.0]
    with time_machine.travel(time.time(), tick=False) as calendar:

        def sleep(seconds):
            slept[0] += seconds
            calendar.shift(seconds)

        def monotonic():
            return start + slept[0] + next(ticks) * TICK

        with mock.patch.multiple(time, monotonic=monotonic, sleep=sleep):
            yield


@pytest.fixture
def clock():
    with simulated_clock():
        yield
