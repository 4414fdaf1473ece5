"""What a kind and its resources can see during a pass. They change none of it."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, Self, TypeVar

from pydantic import BaseModel

from clusterwright.engine.cloud import Cloud, Listing
from clusterwright.engine.errors import Absent, Waiting
from clusterwright.engine.memory import Memory, Operation, Record
from clusterwright.engine.observed import Observed
from clusterwright.engine.outcome import PartResult
from clusterwright.engine.ownership import PART_TAG, Claim, Marker
from clusterwright.engine.reader import Reader
from clusterwright.jsontypes import Json

Model = TypeVar("Model", bound=BaseModel)


class Keyed(Protocol):
    """A resource, of which only the key matters here."""

    @property
    def key(self) -> str: ...


@dataclass(frozen=True, kw_only=True)
class Scope:
    """The view of a whole object. Fields that start with an underscore are the engine's own."""

    name: str  # The root resource's name in the cloud.
    reader: Reader
    claim: Claim
    deleting: bool  # The whole object is being deleted, so refuse nothing that teardown can do without.
    protected: bool | None  # spec.deletionProtection. None for an object that only observes.
    poll: float  # Seconds between looks at a settled object.
    published: Callable[[], Mapping[str, str]]  # Reads the connection Secret, which anyone may have edited.
    leaving: Sequence[Keyed] = ()  # For a report: the parts that have left the spec, and still exist.
    _memory: Memory
    _results: Mapping[str, PartResult]
    _planned: Mapping[str, Observed] = field(default_factory=dict)  # The parts that a plan would create.

    @property
    def cloud(self) -> Cloud:
        return self.reader.cache.cloud

    def fresh(self, within: float = 0) -> Self:
        """The same view, with narrow reads that are at most this many seconds old."""
        return replace(self, reader=self.reader.fresh(max(self.reader.since, time.monotonic() - within)))

    def chosen(self, model: type[Model]) -> Model:
        """The values that the kind has pinned. A restore loses them."""
        return model.model_validate(self._memory.chosen, extra="ignore")

    def part_key(self, tags: Mapping[str, str]) -> str | None:
        """The key of the part that carries these tags, if it is this object's."""
        return tags.get(PART_TAG) if Marker.read(tags) in self.claim.markers else None

    def marked(self, listing: Listing, tags_of: Callable[[Json], Mapping[str, str]]) -> dict[str, Json]:
        """This object's items in a listing that is indexed by `marker_keys`, by their part's key."""
        found = (item for marker in self.claim.markers for item in self.reader.lookup(listing, str(marker)))
        return {key: item for item in found if (key := self.part_key(tags_of(item)))}

    def known_id(self, key: str) -> str:
        """The id that a part had when it was last seen, or nothing."""
        if (result := self._results.get(key)) and result.live:
            return result.live.id
        return self._memory.parts[key].id if key in self._memory.parts else ""

    def notes_under(self, prefix: str, model: type[Model]) -> dict[str, Model]:
        """The notes of each recorded part whose key starts so, whether or not it is still in the spec."""
        records = self._memory.parts.copy().items()
        return {
            key: model.model_validate(record.notes, extra="ignore")
            for key, record in records
            if key.startswith(prefix)
        }

    def find(self, resource: Keyed) -> Observed | None:
        """A part as this pass saw it, or None if it does not exist."""
        result = self._results.get(resource.key)
        if result is not None and result.read_error:
            raise Waiting(f"{resource.key} to be readable")
        return (result and result.live) or self._planned.get(resource.key)

    def live(self, resource: Keyed) -> Observed:
        if (observed := self.find(resource)) is None:
            raise Absent(resource.key)
        return observed

    def expected(self, resource: Keyed) -> Observed:
        """A dependency as it will be once it is up to date. That is `live` unless a step says more."""
        live, result = self.live(resource), self._results.get(resource.key)
        return next((step.result for step in reversed(result.steps if result else ()) if step.result), live)

    def busy(self, resource: Keyed) -> bool:
        """Whether a dependency would refuse a call, as an operation runs on it."""
        record = self._memory.parts.get(resource.key)
        return self.live(resource).busy or bool(record and record.operation)

    def in_motion(self, resource: Keyed) -> bool:
        """Whether a dependency waits for anything."""
        result = self._results.get(resource.key)
        return result is not None and result.in_motion

    def settled(self, resource: Keyed) -> bool:
        """Whether a dependency matches its spec and nothing runs on it."""
        result = self._results.get(resource.key)
        return result is not None and result.settled


@dataclass(frozen=True, kw_only=True)
class Context(Scope):
    """The view of one part."""

    tags: dict[str, str]  # The part's own tags and its ownership marker.
    dropped: frozenset[str]  # Managed fields that we applied and the spec no longer sets.
    guarded: frozenset[str] = frozenset()  # Fields that left the spec, and that a `Guard` keeps as they are.
    _record: Record

    def notes(self, model: type[Model]) -> Model:
        """What `Resource.remember` last returned."""
        return model.model_validate(self._record.notes, extra="ignore")

    @property
    def last_id(self) -> str:
        """From an earlier pass, or from the reply to its create call."""
        return self._record.id

    @property
    def last_state(self) -> str:
        return self._record.state

    @property
    def creating(self) -> bool:
        """Whether we have just created it, and it has yet to match its spec."""
        return self._record.creating

    @property
    def operation(self) -> Operation | None:
        """The one that our last write began, until it has ended."""
        return self._record.operation

    @property
    def token(self) -> str:
        """An idempotency token for `create`, the same until a create call gets a definite answer."""
        return self._record.token
