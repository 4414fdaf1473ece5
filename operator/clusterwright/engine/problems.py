"""What keeps an object from its spec."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from clusterwright.engine.errors import CloudError, Fault, Refused, Waiting
from clusterwright.engine.remedies import Remedy

MOST_NAMED = 8


class Reason(StrEnum):
    """The values appear in conditions and events, where programs read them."""

    ACCESS_DENIED = "AccessDenied"
    AWAITING_APPROVAL = "AwaitingApproval"
    CLOUD_ERROR = "CloudError"
    CONTESTED = "Contested"
    DELETION_BLOCKED = "DeletionBlocked"
    DELETION_HELD = "DeletionHeld"
    IN_USE = "InUse"
    INTERNAL_ERROR = "InternalError"
    MOVED = "Moved"
    NOT_FOUND = "NotFound"
    NOT_OWNED = "NotOwned"
    REFUSED = "Refused"
    UNHEALTHY = "Unhealthy"
    UNRESOLVED = "Unresolved"
    VANISHED = "Vanished"
    WAITING = "Waiting"


@dataclass(frozen=True)
class Problem:
    text: str
    stalls: bool = True  # A human must act.
    reason: Reason = Reason.REFUSED
    fault: Fault | None = None
    remedy: Remedy | None = None  # Where one edit would end it. The text says the same to people.
    repeats_step: bool = False  # It only restates a step's refusal, which a plan shows with that step.

    @classmethod
    def of(cls, error: Exception, subject: str = "") -> Self:
        prefix = f"{subject}: " if subject else ""
        if isinstance(error, Waiting):
            return cls(f"{prefix}waiting for {error}", stalls=False, reason=Reason.WAITING)
        if isinstance(error, Refused):
            return cls(f"{prefix}{error}", remedy=error.remedy)
        if not isinstance(error, CloudError):
            return cls(f"{prefix}{error}")
        if error.fault is Fault.DENIED:
            text = f"{prefix}{error} (check the ProviderConfig's credentials and their permissions)"
            return cls(text, reason=Reason.ACCESS_DENIED, fault=error.fault)
        return cls(f"{prefix}{error}", error.fault.needs_human, Reason.CLOUD_ERROR, error.fault)


def some_of(names: Collection[str]) -> str:
    named = ", ".join(sorted(names)[:MOST_NAMED])
    return f"{named} and more" if len(names) > MOST_NAMED else named
