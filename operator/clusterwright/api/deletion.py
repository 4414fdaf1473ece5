"""The rules between deleting an object and deleting its cloud resource.

They decide from the objects alone. The controller feeds them from its watches, and the plan command from the
cluster as it would be after the change, so the two cannot disagree.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from clusterwright.api import renames
from clusterwright.api.managed import Managed
from clusterwright.api.references import referring_entries, refers_to
from clusterwright.engine.ownership import Marker
from clusterwright.engine.problems import Problem, Reason
from clusterwright.engine.remedies import Purpose, Remedy, RemedyTarget
from clusterwright.names import CONFIRM_DELETION, HELD_FOR, TAKE_OVER_FROM
from clusterwright.refs import ApiKind

READ_ONLY = (
    "deletion waits because the operator runs with --observe-only; without that flag, it goes on, and may "
    "destroy the cloud resource"
)
PROTECTED = (
    "deletion waits because spec.deletionProtection is true, which is the default; to destroy the cloud "
    "resource and its data, set it to false; to keep the resource, set spec.deletionPolicy to Orphan"
)
WAY_BACK = (
    "to undo the rename and keep the resource, set spec.deletionPolicy to Orphan on this object, and apply "
    "its manifest again once it has gone"
)


class Course(Enum):
    """What a deletion comes to, as far as the object itself says. Only DESTROY needs the cloud."""

    UNGUARDED = auto()  # It lacks our finalizer, so Kubernetes removes it at once.
    PAUSED = auto()
    UNKNOWN_KEYS = auto()
    READ_ONLY = auto()
    ORPHAN = auto()
    DESTROY = auto()


def course_of(managed: Managed, *, observe_only: bool = False) -> Course:
    if not managed.has_finalizer:
        return Course.UNGUARDED
    if managed.paused:
        return Course.PAUSED
    if managed.key_refusal:
        return Course.UNKNOWN_KEYS
    if observe_only:
        return Course.READ_ONLY
    return Course.DESTROY if managed.policies.delete else Course.ORPHAN


class Cause(Enum):
    PROTECTED = auto()
    UNCONFIRMED = auto()  # It was once held for a duplicate.
    DUPLICATE = auto()
    POSSIBLE_DUPLICATE = auto()  # Ends by itself, or turns into DUPLICATE.
    REFERRERS = auto()
    DELETING_REFERRERS = auto()  # Ends by itself.


@dataclass(frozen=True)
class Blocker:
    """Why a cloud resource may not be destroyed yet."""

    cause: Cause
    others: Sequence[Managed] = ()

    def problem(self, managed: Managed, installation: str) -> Problem:
        """As the object's conditions say it."""
        match self.cause:
            case Cause.PROTECTED:
                remedy = Remedy(Purpose.UNPROTECT, spec={"deletionProtection": False})
                return Problem(PROTECTED, reason=Reason.DELETION_BLOCKED, remedy=remedy)
            case Cause.UNCONFIRMED:
                text = (
                    f"deletion was held because {managed.annotations[HELD_FOR]} named the same resource, and "
                    f"does not resume by itself; {WAY_BACK}; to destroy the resource and its data, annotate "
                    f"this object with {CONFIRM_DELETION}: {managed.metadata['uid']}"
                )
                remedy = Remedy(Purpose.CONFIRM_DELETION, {CONFIRM_DELETION: managed.metadata["uid"]})
                return Problem(text, reason=Reason.DELETION_HELD, remedy=remedy)
            case Cause.DUPLICATE:
                return _held_for(self.others[0], managed, installation)
            case Cause.POSSIBLE_DUPLICATE:
                other = self.others[0].ref.in_words
                text = f"deletion waits until {other} has shown whether it names the same resource"
                return Problem(text, stalls=False, reason=Reason.WAITING)
            case Cause.REFERRERS:
                text = (
                    f"deletion waits while other objects refer to this one: {_listed(self.others)}; the "
                    "cloud resource is destroyed once none does; to keep it, set spec.deletionPolicy to "
                    "Orphan"
                )
                return Problem(text, reason=Reason.IN_USE)
            case Cause.DELETING_REFERRERS:
                others = _listed(self.others)
                text = f"deletion waits until the objects that refer to this one have gone: {others}"
                return Problem(text, stalls=False, reason=Reason.WAITING)


def resource_blockers(managed: Managed, duplicate: Managed | None) -> list[Blocker]:
    """What says that the resource is still wanted: a rename, and protection."""
    blockers = []
    if duplicate is not None:
        likely = renames.is_likely_successor(duplicate, managed)
        blockers.append(Blocker(Cause.DUPLICATE if likely else Cause.POSSIBLE_DUPLICATE, [duplicate]))
    elif renames.awaits_confirmation(managed):
        blockers.append(Blocker(Cause.UNCONFIRMED))
    if managed.policies.protected:
        blockers.append(Blocker(Cause.PROTECTED))
    return blockers


def referrer_blockers(managed: Managed, objects_of: Callable[[ApiKind], Iterable[Managed]]) -> list[Blocker]:
    """One for the referring objects that stay, which needs a person, and one for those that are going."""
    referrers = [
        other
        for entry in referring_entries(managed.entry)
        for other in objects_of(entry.api)
        if refers_to(other, managed)
    ]
    blockers = []
    if staying := [each for each in referrers if not each.deleting]:
        blockers.append(Blocker(Cause.REFERRERS, staying))
    if going := [each for each in referrers if each.deleting]:
        blockers.append(Blocker(Cause.DELETING_REFERRERS, going))
    return blockers


def _held_for(duplicate: Managed, managed: Managed, installation: str) -> Problem:
    marker = Marker.of(installation, managed.ref)
    finish = f"annotate {duplicate.name} with {TAKE_OVER_FROM}: {marker}"
    if not duplicate.policies.update:
        finish += ", and allow Update in its managementPolicies"
    text = (
        f"deletion waits because {duplicate.ref.in_words} names the same resource; to finish a rename, "
        f"{finish}; {WAY_BACK}"
    )
    target = RemedyTarget(duplicate.ref.kind, duplicate.ref.name, duplicate.ref.namespace)
    remedy = Remedy(Purpose.FINISH_RENAME, {TAKE_OVER_FROM: str(marker)}, target=target)
    return Problem(text, reason=Reason.DELETION_HELD, remedy=remedy)


def _listed(objects: Sequence[Managed], most: int = 10) -> str:
    shown = ", ".join(sorted(map(str, objects))[:most])
    return f"{shown} and {len(objects) - most} more" if len(objects) > most else shown
