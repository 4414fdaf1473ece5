"""The ways in which a pass can fail. The type picks what happens next."""

from dataclasses import dataclass
from enum import Enum

from clusterwright.engine.remedies import Remedy


class Fault(Enum):
    """What a cloud's error means, whichever cloud sent it."""

    NOT_FOUND = "not_found"
    CONFLICT = "conflict"  # Busy, stale or not yet visible: the same call can succeed soon.
    THROTTLED = "throttled"
    UNAVAILABLE = "unavailable"  # No usable answer, so a write may have happened.
    DENIED = "denied"
    REJECTED = "rejected"

    @property
    def needs_human(self) -> bool:
        return self in (Fault.DENIED, Fault.REJECTED)


@dataclass(eq=False)
class CloudError(Exception):
    """A failed call. The message holds no credential and nothing that changes between tries."""

    fault: Fault
    operation: str
    code: str
    message: str
    lasting: bool = False  # It will pass by itself, but so late that no other step should wait for it.

    def __str__(self) -> str:
        return f"{self.operation} failed with {self.code}: {self.message}"


class OperationFailed(CloudError):
    """The cloud accepted a write, and its long-running operation then ended badly."""


class Refused(Exception):
    """The manifest asks for something that cannot be done. The text names the field and the remedy."""

    def __init__(self, text: str, remedy: Remedy | None = None) -> None:
        super().__init__(text)
        self.remedy = remedy


class NoCredentials(Refused):
    """The process has no cloud credentials of its own."""


class Waiting(Exception):
    """Something that is expected to arrive has not yet. The text completes "waiting for ..."."""


class Absent(Waiting):
    """A resource that another one is built on does not exist."""


class Interrupted(Exception):
    """The pass must stop without a verdict: its object changed, or this replica no longer leads."""


# What a kind's code may raise. It fails that part, or that object, and nothing else.
PART_ERRORS = (CloudError, Refused, Waiting)
