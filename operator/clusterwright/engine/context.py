"""What a kind and its resources can see during a pass."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from clusterwright.engine.cloud import Cloud, Json
from clusterwright.engine.errors import Absent, Waiting
from clusterwright.engine.inventory import Record
from clusterwright.engine.outcome import PartResult
from clusterwright.engine.ownership import Claim
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Observed, Resource


@dataclass(frozen=True, kw_only=True)
class Scope:
    """The view of a whole object."""

    name: str  # The root resource's name in the cloud.
    reader: Reader
    claim: Claim
    chosen: Json  # Values that the kind picked and pins. Changes are saved; a restore loses them.
    inventory: dict[str, Record]
    deleting: bool  # The whole object is being deleted, so refuse nothing that teardown can do without.
    protected: bool | None  # spec.deletionProtection. None for an object that only observes.
    poll: float  # Seconds between looks at a settled object.
    results: dict[str, PartResult]
    imagined: dict[str, Observed]  # In a plan: the parts that it would create.
    published: Callable[[], Mapping[str, str]]  # Reads the connection Secret, which anyone may have edited.

    @property
    def cloud(self) -> Cloud:
        return self.reader.cache.cloud

    def find(self, resource: Resource) -> Observed | None:
        """A part as this pass saw it, or None if it does not exist."""
        result = self.results.get(resource.key)
        if result is not None and result.read_error:
            raise Waiting(f"{resource.key} to be readable")
        return (result and result.live) or self.imagined.get(resource.key)

    def live(self, resource: Resource) -> Observed:
        if (observed := self.find(resource)) is None:
            raise Absent(resource.key)
        return observed

    def in_motion(self, resource: Resource) -> bool:
        """Whether the cloud is still working on a dependency."""
        result = self.results.get(resource.key)
        return result is not None and bool(result.waits_for or (result.live and result.live.busy))

    def settled(self, resource: Resource) -> bool:
        """Whether a dependency matches its spec and nothing runs on it."""
        result = self.results.get(resource.key)
        return result is not None and result.settled


@dataclass(frozen=True, kw_only=True)
class Context(Scope):
    """The view of one part."""

    record: Record
    tags: dict[str, str]  # The part's own tags and its ownership marker.
    dropped: frozenset[str]  # Managed fields that we applied and the spec no longer sets.

    @property
    def notes(self) -> dict[str, Any]:
        """Free-form memory, saved in status."""
        return self.record.notes

    @property
    def token(self) -> str:
        """An idempotency token for `create`, the same until a create call gets a definite answer."""
        return self.record.token
