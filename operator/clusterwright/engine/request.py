"""Everything that one pass over one object needs."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from pydantic import BaseModel

from clusterwright.engine.kind import AnyKind
from clusterwright.engine.memory import Memory
from clusterwright.engine.ownership import Claim, Marker
from clusterwright.engine.pacing import Pacing
from clusterwright.engine.policies import Policies
from clusterwright.engine.reader import Reader
from clusterwright.jsontypes import Json

DEFAULT_POLL = 60.0
DEFAULT_CONSISTENCY_WINDOW = 30.0


class Host(Protocol):
    """The object's side of a pass. Parts call it from several threads."""

    def prepare_write(self) -> None:
        """Makes it safe to write to the cloud, or raises Interrupted. Runs before and after each wait."""

    def begin_write(self) -> None:
        """Runs at the last moment before each write, which then counts as sent. Raises Interrupted."""

    def save(self, memory: Json) -> None:
        """Stores some of `Memory.to_status` now, without waiting for the end of the pass."""

    def event(self, reason: str, message: str, *, warning: bool = False) -> None: ...


@dataclass(frozen=True)
class History:
    """What the object says of earlier passes."""

    home: str | None = None  # Where we have written, if we ever may have.
    existed: bool = False
    was_ready: bool = False
    was_synced: bool = False  # The cloud matched this very spec, so a difference is drift.
    was_pruning: bool = False  # Deletions were pending.
    may_recreate: bool = False  # The user confirmed that a protected resource may be created again.
    deleted_at: float | None = None  # Seconds since the epoch.


@dataclass(frozen=True, kw_only=True)
class Request:
    """The pass updates `memory` and `pacing` in place."""

    kind: AnyKind
    name: str
    parameters: BaseModel
    claim: Claim
    policies: Policies
    reader: Reader
    host: Host | None = None  # Without one, the pass is a plan and writes nothing.
    history: History = field(default_factory=History)
    memory: Memory = field(default_factory=Memory)
    pacing: Pacing = field(default_factory=Pacing)
    generation: int = 1
    approved: Collection[str] = ()  # The tokens in the user's approval.
    status_unknown: bool = False  # A plan without a cluster. It takes the operator's records to be whole.
    wants_connection: bool = False
    # A marker is only a hash. This says whose it is, where the caller can tell.
    name_owner: Callable[[Marker], str | None] = lambda marker: None
    published: Callable[[], Mapping[str, str]] = dict  # What the connection Secret holds now.
    # Blocks that `parameters` lacks only because their values are not known yet. They stay as they are.
    withheld: Collection[str] = ()
    # Reads made since this monotonic time count as fresh. By default, only this pass's own do.
    fresh_since: float | None = None
    poll: float = DEFAULT_POLL
    # How long reads may fail to show a resource that was just created.
    consistency_window: float = DEFAULT_CONSISTENCY_WINDOW

    def withholds(self, path: str) -> bool:
        return any(f"{path}.".startswith(f"{block}.") for block in self.withheld)

    @property
    def deleting(self) -> bool:
        return self.history.deleted_at is not None

    @property
    def home(self) -> str:
        cloud = self.reader.cache.cloud
        place = f"{cloud.account}/{cloud.region}/{self.name}"
        return f"{place} at {cloud.endpoint}" if cloud.endpoint else place
