"""A removal never widens access: a setting that protects something stays until its open value is written.

A kind only declares such fields, in one of two places. Most are compared by one resource, which lists them in
`Resource.guards` with their live values. The engine then hides the removal from that resource. A field that
shapes several parts, such as a node group's SSH settings, is listed in `Kind.safeguards` instead. The engine
remembers its value, and puts it back into the spec before the graph is built. Either way, the field keeps
its value, other edits go on, and one refusal says what to write. The values of an entry that leaves the spec
are remembered until its parts have gone, since it may be put back while they still run.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any, Generic, TypeVar

import orjson
from pydantic import BaseModel

from clusterwright.engine.context import Scope
from clusterwright.engine.documents import as_written, dig
from clusterwright.engine.steps import Change, Step, refuse
from clusterwright.jsontypes import Json

Spec = TypeVar("Spec", bound=BaseModel)


@dataclass(frozen=True)
class Guard:
    """A field whose present value keeps someone out."""

    field: str
    value: Any
    open_value: Any  # What the user writes to lift it.
    # The fields of the steps that send a whole document, and so would reset this one although it is unset.
    within: Collection[str] = ()
    remedy: str = ""  # Where writing the open value is not the way.
    effect: str = "widen access"

    @property
    def refusal(self) -> Step:
        remedy = self.remedy or f"set it to {orjson.dumps(self.open_value).decode()}"
        change = Change(self.field, self.value, self.open_value)
        return refuse(change, f"removing it would {self.effect}; to do that, {remedy}")

    def holds(self, step: Step) -> bool:
        return any(change.field in self.within for change in step.changes)


def in_force(guards: Iterable[Guard], managed: Collection[str], dropped: Collection[str]) -> list[Guard]:
    """The guards whose fields the spec omits, where that would change them."""
    return [
        guard
        for guard in guards
        if guard.value != guard.open_value
        and guard.field not in managed
        and (guard.within or guard.field in dropped)
    ]


def enforce(guards: Collection[Guard], steps: Iterable[Step]) -> list[Step]:
    allowed = (step for step in steps if not any(guard.holds(step) for guard in guards))
    return [*(guard.refusal for guard in guards), *allowed]


@dataclass(frozen=True)
class GuardedField:
    """A place in a spec."""

    field: str
    entry: Json  # The block of the spec that holds it.
    path: str  # Within that block.
    open_value: Any


class Safeguards(ABC, Generic[Spec]):
    @abstractmethod
    def fields(self, spec: Json) -> Iterable[GuardedField]:
        """Each is restored before the next is asked for, so one may matter only because of another."""

    @abstractmethod
    def read_back(self, spec: Spec, scope: Scope) -> Json:
        """The values in the cloud, by field, for when status has been lost."""

    @abstractmethod
    def part_of(self, field: str) -> str:
        """The key of what a field protects. The keys of that one's own parts start with it and a slash."""

    def protects(self, field: str, keys: Collection[str]) -> bool:
        prefix = f"{self.part_of(field)}/"
        return any(f"{key}/".startswith(prefix) for key in keys)

    def restore(self, spec: Spec, remembered: Json) -> tuple[Spec, list[Guard], Json]:
        """Gives the spec with its removed values put back, their guards, and the values to remember."""
        written, guards, values = as_written(spec), [], {}
        for each in self.fields(written):
            if (value := dig(each.entry, each.path)) is None and each.field in remembered:
                *parents, name = each.path.split(".")
                value = reduce(dict.__getitem__, parents, each.entry)[name] = remembered[each.field]
                guards.append(Guard(each.field, value, each.open_value))
            if value not in (None, each.open_value):
                values[each.field] = value
        return spec.model_validate(written) if guards else spec, guards, values
