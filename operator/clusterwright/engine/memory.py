"""What the engine remembers of an object between passes. It is kept in status, and may be lost.

Crash-safe creation. A create call can reach the cloud without its answer reaching us, and lists may not show
the new resource for a while. So a record becomes `PENDING`, with the time, before the call goes out. Where
the cloud would accept the same create twice, that record is saved first and holds an idempotency token. For
one consistency window from that time, "not found" is not believed: the call is not repeated where it could
make a duplicate, and the object is not released. A call that is definitely refused puts the record back.

Dropped fields. A field that was never set is left as the cloud has it, while one that the user removes is
undone, and the two look the same in the spec. So `applied` lists the fields that the spec has set. A field
joins the list before the call that carries it, and leaves it only once the cloud is at rest and no step for
it remains. Until then, resources see it in `Context.dropped`.
"""

import time
import uuid
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from clusterwright.engine.observed import Observed
from clusterwright.jsontypes import Json

SPENT = ""
SPENT_REMEMBERED = 100


class Creation(StrEnum):
    NONE = "None"  # No creation is under way.
    PENDING = "Pending"  # A create call may have been sent.
    ACCEPTED = "Accepted"  # The cloud took the call, and the part has yet to match its spec.
    FAILED = "Failed"  # The cloud took the call, and then made nothing.
    REPLACING = "Replacing"  # We are deleting the part in order to create it again.


class _Stored(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Operation(_Stored):
    id: str
    step: str  # A digest of the step that began it, which is held back if the operation fails.
    name: str
    generation: int = 0  # Of the spec that it was begun for.
    notes: Json | None = None  # The part's notes once it has succeeded.


class Placement(_Stored):
    """All that is needed to delete a part after it has left the spec."""

    type: str = ""
    address: Json = Field(default_factory=dict)
    needs: list[str] = Field(default_factory=list)


class Record(Placement):
    """One part. Only these methods assign its fields."""

    id: str = ""
    state: str = ""
    message: str = ""
    applied: list[str] = Field(default_factory=list)
    notes: Json = Field(default_factory=dict)
    inputs: str = ""  # A digest of what the part follows outside the spec.
    operation: Operation | None = None
    creation: Creation = Creation.NONE
    created_at: int = 0  # Seconds since the epoch at which a create call was, or may have been, sent.
    token: str = ""
    added_in: int = 0  # The generation that added the part, until it has matched its spec.
    left_in: int = 0  # The generation that it was first missing from.
    settles_at: int = 0  # Until then, reads may lack what an operation for an earlier spec did.
    started_at: int = 0  # When a teardown hook first had work.

    @classmethod
    def from_status(cls, stored: Json) -> Self:
        if stored.get("newborn"):  # Version 0.1.0 had this flag in place of the states.
            stored = stored | {"creation": Creation.ACCEPTED if stored.get("id") else Creation.PENDING}
        return cls.model_validate(stored)

    def to_status(self) -> Json:
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)

    @property
    def is_ours(self) -> bool:
        """We have made it, tried to, or seen it while we had the right to change it."""
        return bool(self.id or self.created_at)

    @property
    def creating(self) -> bool:
        return self.creation in (Creation.PENDING, Creation.ACCEPTED)

    def roll_back(self, earlier: Self) -> None:
        """For a call that was never sent."""
        for name, value in earlier:
            setattr(self, name, value)

    def place(self, placement: Placement) -> None:
        self.type, self.address, self.needs = placement.type, placement.address, placement.needs
        self.left_in = 0

    def add(self, placement: Placement, generation: int) -> None:
        self.place(placement)
        self.added_in = 0 if self.id else generation

    def leave(self, generation: int) -> None:
        self.left_in = self.left_in or generation

    def set_notes(self, notes: Json) -> None:
        self.notes = notes

    def set_inputs(self, digest: str) -> None:
        self.inputs = digest

    def set_applied(self, fields: Iterable[str]) -> None:
        self.applied = sorted(fields)

    def forget_id(self) -> None:
        self.id = ""

    def prepare_token(self) -> None:
        self.token = self.token or str(uuid.uuid4())

    def begin_create(self, fields: Collection[str]) -> None:
        self.id, self.applied = "", sorted(fields)
        self.assume_create(_next_second())

    def assume_create(self, at: int) -> None:
        self.creation, self.created_at = Creation.PENDING, at

    def doubt_absence(self) -> None:
        """Starts the consistency window again."""
        self.created_at = _next_second()

    def create_accepted(self, resource_id: str) -> None:
        self.creation, self.id, self.token = Creation.ACCEPTED, resource_id, ""
        self.doubt_absence()

    def create_refused(self, earlier: Self, *, keep_token: bool) -> None:
        self.roll_back(earlier)
        if not keep_token:
            self.token = ""

    def create_failed(self) -> None:
        self.creation, self.id, self.created_at = Creation.FAILED, "", 0

    def begin_replace(self) -> None:
        self.creation = Creation.REPLACING

    def delete_sent(self) -> None:
        self.created_at = 0  # From here on, "not found" is the truth.

    def begin_operation(self, operation: Operation) -> None:
        self.operation = operation

    def end_operation(self, *, succeeded: bool) -> None:
        if succeeded and self.operation and self.operation.notes is not None:
            self.notes = self.operation.notes
        self.operation = None

    def doubt_reads(self, seconds: float) -> None:
        self.settles_at = int(time.time() + seconds)

    def settle(self) -> bool:
        """Whether reads can be trusted to show what our operations did."""
        if time.time() >= self.settles_at:
            self.settles_at = 0
        return not self.settles_at

    def start_hook(self) -> None:
        self.started_at = self.started_at or int(time.time())

    def seen(self, live: Observed, *, ours: bool, matches_spec: bool) -> None:
        self.state, self.message, self.token = live.state, live.message, ""
        if ours:
            self.id = live.id
        if matches_spec:
            self.creation, self.added_in = Creation.NONE, 0
        elif ours and self.creation in (Creation.PENDING, Creation.FAILED):
            self.creation = Creation.ACCEPTED

    def not_found(self) -> None:
        self.state = self.message = ""
        if not self.created_at:
            self.token = ""


@dataclass
class Memory:
    """The engine updates it in place, so the caller can store it even after an interrupted pass."""

    parts: dict[str, Record] = field(default_factory=dict)
    chosen: Json = field(default_factory=dict)  # The kind's `Chosen` model.
    guarded: Json = field(default_factory=dict)  # The last values of the fields in `Safeguards`.
    approvals: dict[str, str] = field(default_factory=dict)  # By token: the part that uses it, or SPENT.
    refused_generation: int = 0  # An earlier release refused this generation of the spec.
    unsaved: frozenset[str] = frozenset()  # Parts that the spec names, and that status does not list yet.

    @classmethod
    def from_status(cls, status: Json) -> Self:
        parts = {key: Record.from_status(stored) for key, stored in status.get("parts", {}).items()}
        return cls(
            parts,
            status.get("chosen", {}),
            status.get("guarded", {}),
            dict(status.get("approvals", {})),
            status.get("refusedGeneration", 0),
        )

    def to_status(self, keys: Iterable[str] | None = None) -> Json:
        """With `keys`, it holds the records of only those parts."""
        parts = {key: self.parts[key].to_status() for key in (self.parts if keys is None else keys)}
        return {
            "parts": {key: stored for key, stored in parts.items() if stored},
            "chosen": self.chosen,
            "guarded": self.guarded,
            "approvals": dict(self.approvals),
            **({"refusedGeneration": self.refused_generation} if self.refused_generation else {}),
        }

    def save(self, store: Callable[[Json], None], key: str) -> None:
        """Stores one record, and with it all new ones, so that a whole edit takes one write."""
        store(self.to_status({key, *self.unsaved}))
        self.unsaved = frozenset()

    def use(self, token: str, key: str) -> None:
        self.approvals[token] = key

    def spend(self, token: str) -> None:
        spent = [each for each, key in self.approvals.items() if key == SPENT]
        forgotten = spent[: max(len(spent) + 1 - SPENT_REMEMBERED, 0)]
        kept = {each: key for each, key in self.approvals.items() if each not in forgotten}
        self.approvals = kept | {token: SPENT}

    @property
    def has_resources(self) -> bool:
        return any(record.is_ours for record in self.parts.values())


def _next_second() -> int:
    return int(time.time()) + 1
