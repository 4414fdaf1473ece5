"""One cloud resource: how to observe it, and which calls create, update and delete it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar

from clusterwright.engine.cloud import Call, Json, Watch
from clusterwright.engine.errors import CloudError
from clusterwright.engine.steps import Step

if TYPE_CHECKING:
    from clusterwright.engine.context import Context

UNKNOWN = "(known after creation)"


class Health(Enum):
    STARTING = auto()
    USABLE = auto()
    DEGRADED = auto()  # Others can be built on it, but it needs attention.
    FAILED = auto()
    LEAVING = auto()


@dataclass(frozen=True)
class Observed:
    id: str
    raw: Json = field(default_factory=dict)
    tags: Mapping[str, str] | None = None  # None where the cloud has none: the root's owner then owns it.
    state: str = ""  # The cloud's own word.
    health: Health = Health.USABLE
    busy: bool = False  # It accepts no call for now.
    watch: Watch | None = None  # While it is busy, lets a glance at a shared list stand in for a pass.
    message: str = ""  # What the cloud says about its health. Must be stable while the cause is.
    revision: str = ""  # A lock token. A call refused while this moved is simply tried again.
    keeper: str = ""  # Who else holds it, such as a stack or the user. It is never deleted.
    editable: bool = False  # Whether it may be edited although it has a keeper.
    # Something other than its name shows that it is the root's. Only then can it be adopted with the root.
    adoptable: bool = False


@dataclass(frozen=True)
class Blocker:
    """Something that would stop a deletion, or be harmed by it."""

    subject: str  # Completes "the deletion is held by ...".
    remedy: str
    id: str = ""  # If this is the `Observed.id` of a part that is deleted too, it holds nothing.


@dataclass(frozen=True, eq=False, kw_only=True)
class Resource(ABC):
    """A node of the graph. Fields that hold other resources, alone or in a collection, are its edges.

    Methods may read through the context and never write. They raise Refused or Waiting to say why
    they cannot go on. Subclasses are declared with `@dataclass(frozen=True, eq=False, kw_only=True)`.
    """

    key: str  # Unique in the graph and stable between releases: status and markers hold it.
    tags: Mapping[str, str] = field(default_factory=dict)
    after: Sequence[Resource] = ()  # Edges that no other field implies.
    replaced_by: Sequence[Resource] = ()  # Once retired, it stays until these have settled.

    tags_field: ClassVar[str] = "tags"
    tags_while_busy: ClassVar[bool] = False
    tagging_is_slow: ClassVar[bool] = False
    vital: ClassVar[bool] = True  # The object is not Ready until this is usable.
    # False where the cloud would accept the same create twice. The intent is then saved first.
    unique: ClassVar[bool] = True

    @abstractmethod
    def observe(self, context: Context) -> Observed | None:
        """None only for a definite "not found"."""

    @abstractmethod
    def create(self, context: Context) -> Call:
        """The call must carry `context.tags`, which hold the ownership marker."""

    def update(self, live: Observed, context: Context) -> Iterable[Step]:
        """Every remaining step, in a safe order. None means up to date. The engine compares tags."""
        return ()

    @abstractmethod
    def delete(self, live: Observed, context: Context) -> Iterable[Call | Step]:
        """What removes it, in order. Nothing, if it goes with the resource that it is built on."""

    def deletion_blockers(self, live: Observed, context: Context) -> Iterable[Blocker]:
        """Asked of every part before an object's teardown writes anything. `context` reads afresh."""
        return ()

    def unprotect(self, live: Observed, context: Context) -> Iterable[Step]:
        """Lifts the protection that we put on a root. Nothing is deleted until that has worked."""
        return ()

    def retag(self, live: Observed, put: Mapping[str, str], remove: Sequence[str], context: Context) -> Call:
        """Needed where `Observed.tags` is set. Exactly one of `put` and `remove` has entries."""
        raise NotImplementedError

    def managed_fields(self) -> Iterable[str]:
        """What the spec sets now. One that later disappears is in `Context.dropped`."""
        return ()

    def created_id(self, reply: Json) -> str | None:
        """The id in a create call's reply, so that it is known before lists show the resource."""
        return None

    def operation_id(self, reply: Json) -> str | None:
        """The long-running operation that a write began."""
        return None

    def finished(self, operation: str, context: Context) -> bool:
        """Whether the operation has ended. Raises OperationFailed when it ended badly."""
        raise NotImplementedError

    def explain(self, error: CloudError, context: Context) -> CloudError:
        """Corrects the meaning of a failed write, or adds what blocks it."""
        return error

    def expected(self, context: Context) -> Observed:
        """What a plan assumes once this is created. With `raw` set, the plan adds the updates that follow."""
        return Observed(id=UNKNOWN)

    def answers_to(self, external_name: str, live: Observed, name: str) -> bool:
        """Whether a user's external name means this root resource."""
        return external_name in (live.id, name)

    def name_conflict_remedy(self) -> str:
        """What the user can do when someone else's resource has this part's name."""
        return "rename the entry of the spec that it is made for"

    def dependencies(self) -> Iterator[Resource]:
        for name, value in vars(self).items():
            if name != "replaced_by":
                yield from _resources_in(value)


def _resources_in(value: object) -> Iterator[Resource]:
    if isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from _resources_in(item)
    elif isinstance(value, Resource):
        yield value
