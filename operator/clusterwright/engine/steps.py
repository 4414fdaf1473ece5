"""Differences, and the calls that remove them."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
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


class Impact(StrEnum):
    """The worst that a step can do, from the least to the most."""

    IN_PLACE = "in-place"  # Nothing that runs notices.
    DISRUPTIVE = "disruptive"  # It restarts, replaces or removes something, or takes access away.
    # It loses stored data, ends pods without a drain or with nowhere to go, or removes people's last way in.
    DESTRUCTIVE = "destructive"

    @classmethod
    def of(cls, *, disrupts: object, loss: str = "") -> "Impact":
        """For a step whose impact depends on its values. `loss` is as in `Step.loss`."""
        if loss:
            return cls.DESTRUCTIVE
        return cls.DISRUPTIVE if disrupts else cls.IN_PLACE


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
    _: KW_ONLY
    impact: Impact
    loss: str = ""  # What a destructive step loses. It completes "it waits for approval, as ...".
    approves: str = ""  # What its approval covers, where a plan cannot know its changes exactly.
    # Set where the cloud is expected to refuse the call until a person acts. It says what they must do.
    obstacle: str = ""
    irreversible: bool = False
    widens_access: bool = False
    slow: bool = False  # It takes effect later, and the resource's next step must wait for that.
    refusal: str = ""
    waits_for: str = ""
    notes: BaseModel | None = None  # The part's notes once the call has worked.
    result: Observed | None = None  # The part afterwards, which `Scope.expected` shows to its dependants.
    # It removes what an earlier deletion should take along, so it is listed only once its turn has come.
    leftover: bool = False
    if_held: bool = False  # It is sent only while the part's other steps wait for an approval.
    sent_by: str = ""  # The key of another part, if this waiting step only foretells that one's call.
    replaces: bool = False  # It deletes the part so that it can be created again.
    # The engine sets the rest.
    action: Action = Action.UPDATE
    provisional: bool = False  # It stands for steps that can be known only once running work is done.
    hop: int = 0  # Which move of an upgrade it makes or follows, counted from 1.
    approval: str = ""  # The token of the approval that it needs.
    held: bool = False  # That approval has not been given.

    def __post_init__(self) -> None:
        assert self.loss or self.impact is not Impact.DESTRUCTIVE, "a destructive step says what it loses"

    @property
    def fields(self) -> str:
        return ", ".join(dict.fromkeys(change.field for change in self.changes))

    @property
    def identity(self) -> str:
        """The same for two tries at one change, whatever version tokens their calls carry."""
        changes = [(change.field, as_text(change.live), as_text(change.wanted)) for change in self.changes]
        return f"{self.action} {self.call and self.call.operation} {changes}"

    @property
    def shown_impact(self) -> str:
        return "refused" if self.refusal else self.impact.value


def refuse(change: Change, why: str) -> Step:
    return Step(None, [change], impact=Impact.IN_PLACE, refusal=why)


def wait(what: str, *changes: Change, impact: Impact) -> Step:
    """Changes whose call is not known yet. `impact` is that of the call."""
    return Step(None, changes, impact=impact, waits_for=what)


def replacement(*changes: Change) -> Step:
    """For changes that the cloud cannot make in place. The engine deletes the part, and creates it again."""
    return Step(None, changes, impact=Impact.DISRUPTIVE, replaces=True)


def removal(call: Call, what: str = "", *, loss: str = "", leftover: bool = False) -> Step:
    """A call of a deletion. `what` tells several calls of the same operation apart."""
    changes = [Change("", what, None)] if what else []
    return Step(call, changes, impact=Impact.of(disrupts=True, loss=loss), loss=loss, leftover=leftover)


def new_before_old(additions: Sequence[Step], removals: Iterable[Step]) -> list[Step]:
    """For a list inside one part: its removals wait until its additions have worked."""
    awaited = f"the addition to {additions[0].fields}" if additions else ""
    return [*additions, *(replace(step, waits_for=step.waits_for or awaited) for step in removals)]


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
