"""The result of a read during discovery, which fails only what is built from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from clusterwright.engine.errors import PART_ERRORS

Value = TypeVar("Value")


@dataclass(frozen=True)
class Fact(Generic[Value]):
    outcome: Value | Exception

    def get(self) -> Value:
        """Raises the error of the read, which the kind then lists in `Graph.unbuilt`."""
        if isinstance(self.outcome, Exception):
            raise self.outcome
        return self.outcome


def attempt(read: Callable[[], Value]) -> Fact[Value]:
    try:
        return Fact(read())
    except PART_ERRORS as error:
        return Fact(error)
