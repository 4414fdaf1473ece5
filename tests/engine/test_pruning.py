import random
import time
from dataclasses import replace

import pytest

from clusterwright.engine.errors import Fault, Waiting
from clusterwright.engine.memory import Memory, Record
from clusterwright.engine.ownership import PART_TAG
from clusterwright.engine.pacing import Pacing
from clusterwright.engine.policies import OBSERVE_ONLY
from tests.engine.toy import OURS, THEIRS, Box, Toy, ToyKind

pytestmark = pytest.mark.usefixtures("clock")

KNOWN = {"id": "old", "type": "Box"}
# The part in the cloud, its record, the object, the graph, and whether it is deleted.
CASES = {
    "one that left the spec": ({}, KNOWN, {}, {}, True),
    "one known by its marker alone": ({"tags": OURS.tags | {PART_TAG: "old"}}, None, {}, {}, True),
    "one that was recorded without a type": ({}, {"id": "old"}, {}, {}, True),
    "one that must not exist": ({}, None, {}, {"unwanted": [Box(key="old")]}, True),
    "while a field cannot be built": ({}, KNOWN, {}, {"unbuilt": {"boxes": Waiting("a read")}}, False),
    "one whose create got no answer": ({}, {"created_at": 1}, {}, {}, True),
    "one that was only observed": ({}, {"state": "ACTIVE"}, {}, {}, False),
    "one that was taken over": ({"marker": THEIRS}, KNOWN, {}, {}, False),
    "one that lost its marker": ({"marker": None}, KNOWN, {}, {}, False),
    "one that a stack holds": ({"managed_by": "a stack"}, KNOWN, {}, {}, False),
    "under observe-only": ({}, KNOWN, {"policies": OBSERVE_ONLY}, {}, False),
    "one whose block is unresolved": ({}, KNOWN, {"withheld": ["old"]}, {}, False),
}


@pytest.mark.parametrize(("live", "record", "fields", "graph", "deleted"), CASES.values(), ids=CASES)
def test_which_parts_are_pruned(live, record, fields, graph, deleted):
    toy = Toy()
    toy.cloud.put("root")
    toy.cloud.put("old", **live)
    toy.set(memory=Memory({"old": Record(**record)} if record else {}), **fields)
    assert toy.run(**graph) == (["delete old"] if deleted else [])
    assert not (deleted and "old" in toy.request.memory.parts)


class Worker(Box):
    pool = "workers"


def test_a_part_stays_until_the_others_of_its_pool_have_settled(monkeypatch):
    monkeypatch.setattr(ToyKind, "part_types", {"Worker": Worker})
    toy, new = Toy(), Worker(key="new")
    toy.run(None, Worker(key="old"))
    toy.cloud.outcomes = [(False, Fault.THROTTLED, 0)]
    assert toy.run(None, new) == ["create new"]
    time.sleep(1)
    assert toy.run(None, new) == ["create new", "delete old"]


def test_a_part_stays_until_what_was_built_on_it_has_settled_without_it():
    toy, user = Toy(), Box(key="user", size=2)
    toy.run(None, Box(key="user", after=[Box(key="old")]))
    toy.cloud.outcomes = [(False, Fault.THROTTLED, 0)]
    assert toy.run(None, user) == ["resize user"]
    assert toy.run(None, user) == []
    time.sleep(1)
    assert toy.run(None, user) == ["resize user", "delete old"]
    toy.run(None, user)
    assert toy.request.memory.parts["user"].needs == []


@pytest.mark.parametrize("seed", range(30))
def test_parts_are_deleted_against_their_recorded_edges_whatever_the_edits(seed):
    """Edges from different times can form a cycle, which must never stop a deletion."""
    rng, toy, edges = random.Random(seed), Toy(), {}
    for _ in range(4):
        boxes = []
        for key in rng.sample("abcdef", rng.randint(1, 5)):
            boxes.append(Box(key=key, after=[box for box in boxes if rng.random() < 0.5]))
        time.sleep(600)
        deleted = [write.split()[1] for write in toy.run(None, *boxes) if write.startswith("delete")]
        assert toy.cloud.boxes.keys() == {"root", *(box.key for box in boxes)}
        for index, key in enumerate(deleted):
            assert not edges[key] & {*deleted[:index]}
        edges = {box.key: {other.key for other in box.after} for box in boxes}
    toy.begin_deletion()
    toy.run(None, *(replace(box, after=()) for box in boxes[::2]))
    assert toy.outcome.released
    assert not toy.cloud.boxes


def test_teardown_reverses_creation_and_stops_at_a_part_that_stays():
    toy, base = Toy(), Box(key="base")
    root = Box(key="root", after=[base])
    top = Box(key="top", after=[root])
    assert toy.run(root, top) == ["create base", "create root", "create top"]
    toy.begin_deletion()
    toy.cloud.outcomes = [(False, Fault.CONFLICT, 0)]
    assert toy.run(root, top) == ["delete top"]
    assert not toy.outcome.released
    time.sleep(1)
    assert toy.run(root, top) == ["delete top", "delete root", "delete base"]
    assert toy.outcome.released


def test_a_removal_waits_until_the_additions_of_its_edit_work():
    toy = Toy()
    toy.run(None, Box(key="admin"))
    toy.set(generation=2)
    toy.cloud.outcomes = [(False, Fault.REJECTED, 0)]
    assert toy.run(None, Box(key="amdin")) == ["create amdin"]
    assert toy.run(None, Box(key="amdin")) == []
    toy.set(generation=3, pacing=Pacing())
    assert toy.run(None, Box(key="owner")) == ["create owner", "delete admin"]


def test_a_part_that_the_cloud_allows_once_goes_before_its_successor(monkeypatch):
    monkeypatch.setattr(Box, "exclusive", True)
    toy = Toy()
    toy.run(None, Box(key="old"))
    toy.set(generation=2)
    toy.cloud.outcomes = [(False, Fault.CONFLICT, 0)]
    assert toy.run(None, Box(key="new")) == ["create new", "delete old"]
