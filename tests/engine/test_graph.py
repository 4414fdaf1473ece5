import random
import threading

import pytest

from clusterwright.engine.edges import reverse, walk
from clusterwright.engine.graph import Graph
from tests.engine.toy import Box


@pytest.mark.parametrize("seed", range(10))
def test_each_key_is_visited_once_and_after_its_dependencies(seed):
    chance, visited = random.Random(seed), []
    forward = {str(n): [str(m) for m in range(n) if chance.random() < 0.15] for n in range(30)}
    order = reverse(forward) if seed % 2 else forward

    def visit(key):
        assert set(order[key]) <= set(visited)
        visited.append(key)

    walk(order, visit)
    assert sorted(visited) == sorted(order)


def test_independent_parts_are_visited_at_once():
    meeting = threading.Barrier(3, timeout=60)
    walk({"a": [], "b": [], "c": []}, lambda _: meeting.wait())
    assert not meeting.broken


def test_a_failure_ends_the_walk_before_its_dependants():
    visited = []

    def visit(key):
        visited.append(key)
        if key == "a":
            raise KeyError(key)

    with pytest.raises(KeyError):
        walk({"a": [], "b": [], "c": ["a"]}, visit)
    assert sorted(visited) == ["a", "b"]


def test_fields_are_edges():
    base = Box(key="base")
    graph = Graph(Box(key="root", after=[base, base]))
    assert graph.edges == {"base": [], "root": ["base"]}
