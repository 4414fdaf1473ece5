"""Whether an object may write at all: is this the right place, and is the root ours or ours to make?"""

from clusterwright.engine.errors import Waiting
from clusterwright.engine.memory import Creation
from clusterwright.engine.ownership import Marker, Ownership
from clusterwright.engine.part import Part
from clusterwright.engine.problems import Problem, Reason
from clusterwright.engine.remedies import Purpose, Remedy
from clusterwright.names import EXTERNAL_NAME, HOME, RECONCILE_REQUESTED, REPORTED_NAME, TAKE_OVER_FROM


class Halt(Exception):
    """Nothing may be written for this object."""

    def __init__(
        self, reason: Reason, text: str, *, stalls: bool = True, remedy: Remedy | None = None
    ) -> None:
        self.problem = Problem(text, stalls, reason, remedy=remedy)


def check_place(root: Part) -> None:
    if root.result.read_error:
        raise root.result.read_error
    request, live, home = root.request, root.live, root.request.history.home
    found_again = live and root.ownership is Ownership.OURS and root.record.id in ("", live.id)
    if home not in (None, request.home) and not found_again:
        raise Halt(
            Reason.MOVED,
            f"this object manages {home}, but its ProviderConfig, region and name now point at "
            f"{request.home}; change them back, or set spec.deletionPolicy to Orphan and then delete the "
            f"object, which keeps the resource; a copy of another object must drop the annotation {HOME}",
        )


def check_root(root: Part) -> None:
    request, live, named = root.request, root.live, root.request.claim.external_name
    if _is_misnamed(root):
        raise Halt(
            Reason.NOT_FOUND,
            f"the annotation {EXTERNAL_NAME} names {named}, but {request.home} is "
            f"{live.id if live else 'absent'}; correct one of them, or remove the annotation",
        )
    if live is None:
        _check_creation(root)
    elif problem := ownership_problem(root):
        raise Halt(problem.reason, problem.text, remedy=problem.remedy)


def recheck_root(root: Part, pass_began: float) -> None:
    """The root was judged from the cache, and no part may be written on that alone."""
    if root.confirmed:
        return
    live = root.peek(pass_began)
    if live is None or not root.request.claim.judge(live.tags).writable:
        root.request.pacing.seen_at[root.key] = pass_began
        raise Waiting(f"another look at {root.key}, which has just changed")


def may_delete(root: Part) -> bool:
    return root.ownership.writable and not (root.ownership is Ownership.CLAIMABLE and _is_misnamed(root))


def watched_owner(root: Part) -> Marker | None:
    """The marker of someone else's resource that this object only observes."""
    if root.request.policies.manages or root.live is None or root.ownership is not Ownership.FOREIGN:
        return None
    return Marker.read(root.live.tags or {})


def ownership_problem(part: Part) -> Problem | None:
    """Why a part that this object means to manage is left alone, and how to get it."""
    if (live := part.live) is None or not part.request.policies.manages or part.ownership.writable:
        return None
    provably_ours, way_round = part.is_root or live.adoptable, part.resource.name_conflict_remedy()
    if marker := Marker.read(live.tags or {}):
        owner = part.request.name_owner(marker) or "another object or installation"
        if not provably_ours:
            # A take-over would seize all its other parts.
            return _not_owned(f"{live.id} belongs to {owner}; {way_round}")
        return _not_owned(
            f"{live.id} belongs to {owner}; to take it over, set the annotation {TAKE_OVER_FROM}: {marker}",
            Remedy(Purpose.TAKE_OVER, {TAKE_OVER_FROM: str(marker)}),
        )
    if not provably_ours:
        tags = " and ".join(f"{key}={value}" for key, value in part.request.claim.marker.tags.items())
        return _not_owned(
            f"{live.id} already exists and carries no ownership marker, and nothing shows that it belongs to "
            f"{part.request.name}; {way_round}; or, if this object made it, put back its tags {tags}"
        )
    name = live.id if part.is_root else part.request.name
    return _not_owned(
        f"{live.id} already exists and carries no ownership marker; to adopt it, set the annotation "
        f"{EXTERNAL_NAME}: {name} and remove {REPORTED_NAME} if it is set",
        Remedy(Purpose.ADOPT, {EXTERNAL_NAME: name}, remove_annotations=(REPORTED_NAME,)),
    )


def _not_owned(text: str, remedy: Remedy | None = None) -> Problem:
    return Problem(text, reason=Reason.NOT_OWNED, remedy=remedy)


def _is_misnamed(root: Part) -> bool:
    named, live = root.request.claim.external_name, root.live
    return bool(named and not (live and root.resource.answers_to(named, live, root.request.name)))


def _check_creation(root: Part) -> None:
    request, history = root.request, root.request.history
    if root.may_be_unlisted or root.record.operation:
        return
    if not request.policies.create:
        raise Halt(Reason.NOT_FOUND, f"{request.home} does not exist, and the policies do not allow Create")
    never_came_up = root.record.creation is Creation.FAILED
    if request.policies.protected and history.existed and not (history.may_recreate or never_came_up):
        raise Halt(
            Reason.VANISHED,
            f"{request.home} was deleted outside the operator and has deletionProtection; to create "
            f"it again, empty, change the annotation {RECONCILE_REQUESTED}",
        )
    if request.withheld:
        raise Halt(Reason.UNRESOLVED, "nothing is created until every reference has a value", stalls=False)
    if history.may_recreate:
        root.record.forget_id()
