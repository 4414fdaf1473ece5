"""Differences, and the calls that remove them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import orjson
from pydantic import BaseModel

from clusterwright.engine.cloud import Call
from clusterwright.engine.observed import Observed


class Action(StrEnum):
    CREATE = "create"
    UPDATE = "update"
    DELETE = "delete"


@dataclass(frozen=True)
class Change:
    """One field, as a path under spec.forProvider. None stands for "not set"."""

    field: str
    live: Any = None
    wanted: Any = None


@dataclass(frozen=True)
class Step:
    """One call and the changes that it makes; or changes that cannot be made, and why."""

    call: Call | None
    changes: Sequence[Change] = ()
    slow: bool = False  # It takes effect later, and the resource's next step must wait for that.
    disruptive: bool = False
    refusal: str = ""
    waits_for: str = ""
    notes: BaseModel | None = None  # The part's notes once the call has worked.
    result: Observed | None = None  # The part afterwards, which `Scope.expected` shows to its dependants.
    # It removes what an earlier deletion should take along, so it is listed only once its turn has come.
    leftover: bool = False
    replaces: bool = False  # It deletes the part so that it can be created again.
    action: Action = Action.UPDATE

    @property
    def fields(self) -> str:
        return ", ".join(change.field for change in self.changes)

    @property
    def identity(self) -> str:
        """The same for two tries at one change, whatever version tokens their calls carry."""
        changes = [(change.field, as_text(change.live), as_text(change.wanted)) for change in self.changes]
        return f"{self.action} {self.call and self.call.operation} {changes}"

    @property
    def impact(self) -> str:
        return "refused" if self.refusal else "disruptive" if self.disruptive else "in-place"


def refuse(change: Change, why: str) -> Step:
    return Step(None, [change], refusal=why)


def wait(what: str, *changes: Change) -> Step:
    return Step(None, changes, waits_for=what)


def replacement(*changes: Change) -> Step:
    """For changes that the cloud cannot make in place. The engine deletes the part, and creates it again."""
    return Step(None, changes, replaces=True)


def removal(call: Call, what: str, *, leftover: bool = False) -> Step:
    """One of several calls of the same operation in a deletion, told apart by what it removes."""
    return Step(call, [Change("", what, None)], disruptive=True, leftover=leftover)


def immutable(change: Change) -> Step:
    return refuse(change, f"it cannot be changed once the resource exists; set it to {as_text(change.live)}")


def as_text(value: Any) -> str:
    """A value as plans and conditions show it."""
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    return orjson.dumps(value, default=sorted, option=orjson.OPT_SORT_KEYS).decode()


def digest(value: object) -> str:
    """The same for equal values, in every release."""
    return hashlib.sha256(as_text(value).encode()).hexdigest()[:12]
