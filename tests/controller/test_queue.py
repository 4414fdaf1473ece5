"""The order in which passes run."""

import threading

import pytest

from clusterwright.controller.queue import WIDTH, WorkQueue
from clusterwright.controller.store import Priority
from clusterwright.names import own_kind
from clusterwright.refs import ObjectRef
from tests.support import eventually

POLLS = 50


def key(name):
    return ObjectRef(own_kind("MskCluster"), name)


@pytest.fixture
def backlog():
    """A queue whose lane `stuck` is full of polls that hang, and the names whose passes have begun."""
    begun, answered = [], threading.Event()

    def work(key, priority):
        begun.append(key.name)
        if key.name.startswith("poll"):
            answered.wait()

    queue = WorkQueue(work)
    for number in range(POLLS):
        queue.add(key(f"poll-{number}"), "stuck", Priority.ROUTINE)
    queue.set_open(True)
    eventually(lambda: len(begun) == WIDTH[Priority.ROUTINE])
    yield queue, begun
    answered.set()
    queue.drain(60)


@pytest.mark.parametrize(
    ("lane", "priority"),
    [("stuck", Priority.EDIT), ("healthy", Priority.ROUTINE)],
    ids=["an edit", "another account"],
)
def test_polls_that_hang_hold_up_only_their_own_accounts_polls(backlog, lane, priority):
    queue, begun = backlog
    queue.add(key("other"), lane, priority)
    eventually(lambda: "other" in begun)
    assert queue.depth(Priority.ROUTINE) == POLLS - WIDTH[Priority.ROUTINE]
