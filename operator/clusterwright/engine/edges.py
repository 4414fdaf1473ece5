"""Edges between parts, and a concurrent walk along them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from graphlib import TopologicalSorter

PARTS_AT_ONCE = 8

Edges = Mapping[str, Collection[str]]


def reverse(forward: Edges) -> dict[str, list[str]]:
    backward: dict[str, list[str]] = {key: [] for key in forward}
    for key, dependencies in forward.items():
        for dependency in dependencies:
            backward[dependency].append(key)
    return backward


def reachable(edges: Edges, start: Iterable[str]) -> set[str]:
    found, pending = set(start), list(start)
    while pending:
        new = set(edges[pending.pop()]) - found
        found |= new
        pending += new
    return found


def walk(order: Edges, visit: Callable[[str], None]) -> None:
    """Visits each key after those that it lists, independent ones at once."""
    sorter = TopologicalSorter(order)
    sorter.prepare()
    running: dict[Future[None], str] = {}
    with ThreadPoolExecutor(PARTS_AT_ONCE, "part") as pool:
        while sorter.is_active():
            ready = sorter.get_ready()
            if len(ready) == 1 and not running:
                visit(ready[0])  # Most graphs are a chain, and need no thread.
                sorter.done(*ready)
                continue
            running |= {pool.submit(visit, key): key for key in ready}
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                sorter.done(running.pop(future))


def in_order(edges: Edges) -> list[str]:
    """The keys in an order that `walk` could take, and the same one each time."""
    return list(TopologicalSorter({key: sorted(edges[key]) for key in sorted(edges)}).static_order())
