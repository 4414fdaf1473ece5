"""Steps and parts that stand for no resource of their own."""

from collections.abc import Iterable
from dataclasses import dataclass

import orjson

from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.resource import Observed, Resource
from clusterwright.engine.steps import Change, Step, refuse


def removal(call: Call, what: str) -> Step:
    """One of several calls of the same operation in a teardown, told apart by what it removes."""
    return Step(call, [Change("", what, None)], disruptive=True)


def would_widen(change: Change) -> str:
    return f"removing it would widen access; to do that, set it to {orjson.dumps(change.wanted).decode()}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Chore(Resource):
    """Work that takes a place in the graph. There is nothing of it to find, create or delete."""

    def observe(self, context: Context) -> Observed:
        return Observed(id="")

    def create(self, context: Context) -> Call:
        raise NotImplementedError

    def delete(self, live: Observed, context: Context) -> Iterable[Call | Step]:
        return ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Refusal(Chore):
    """An edit that cannot be made. As a part, it holds up no other."""

    change: Change
    why: str

    vital = False

    def update(self, live: Observed, context: Context) -> Iterable[Step]:
        return [refuse(self.change, self.why)]
