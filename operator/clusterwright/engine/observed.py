"""What a resource reports of its state in the cloud."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from clusterwright.engine.cloud import Watch
from clusterwright.jsontypes import Json

UNKNOWN = "(known after creation)"
USER = "the user"  # As `Observed.managed_by`.


class Health(Enum):
    STARTING = auto()
    USABLE = auto()
    DEGRADED = auto()  # Others can be built on it, but it needs attention.
    FAILED = auto()
    LEAVING = auto()


@dataclass(frozen=True)
class Observed:
    """A resource that learns more than the cloud's reply holds can return a subclass."""

    id: str
    raw: Json = field(default_factory=dict)  # The cloud's reply.
    tags: Mapping[str, str] | None = None  # None where the cloud has none: the root's owner then owns it.
    state: str = ""  # The cloud's own word.
    health: Health = Health.USABLE
    busy: bool = False  # It accepts no call for now.
    watch: Watch | None = None  # While it is busy, lets a look at a shared list stand in for a pass.
    message: str = ""  # What the cloud says about its health. Must be stable while the cause is.
    revision: str = ""  # A lock token. A call refused while this moved is simply tried again.
    managed_by: str = ""  # Who else manages it, such as a stack or the user. It is then never deleted.
    editable: bool = False  # Whether it may be edited although someone else manages it.
    # Something other than its name shows that it is the root's. Only then can it be adopted with the root.
    adoptable: bool = False


@dataclass(frozen=True)
class Blocker:
    """Something that would stop a deletion, or be harmed by it."""

    subject: str  # Completes "the deletion is held by ...".
    remedy: str
    id: str = ""  # If this is the `Observed.id` of a part that is deleted too, it holds nothing.
