"""The check that comes before any write of a teardown.

A teardown starts at the leaves, so the cloud's own refusal to delete the root would come when little is
left to save. Each part is therefore asked beforehand what stands in its way. It names all that depends on
it, and what the teardown itself removes is struck off here. The check is repeated on every pass, so that
something that turns up halfway stops the rest.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from clusterwright.engine.errors import PART_ERRORS, Waiting
from clusterwright.engine.observed import Blocker, Health
from clusterwright.engine.part import Part
from clusterwright.engine.problems import Problem, Reason, some_of


def deletion_problems(parts: Collection[Part], pass_began: float) -> list[Problem]:
    """Why nothing may be deleted yet. What cannot be read holds the deletion too."""
    errors = {part.key: part.result.read_error for part in parts if part.result.read_error}
    if errors:
        # Parts that are built on an unreadable one only repeat that they wait for it.
        causes = {key: error for key, error in errors.items() if not isinstance(error, Waiting)}
        return [Problem.of(error, key) for key, error in (causes or errors).items()]
    blockers: set[Blocker] = set()
    for part in parts:
        try:
            blockers.update(_blockers_of(part, pass_began))
        except PART_ERRORS as error:
            return [Problem.of(error, part.key)]
    named = {blocker.id for blocker in blockers if blocker.id}
    going = {_id_if_going(part, pass_began) for part in parts if part.live and part.live.id in named}
    subjects = defaultdict(list)
    for blocker in blockers:
        if blocker.id not in going:
            subjects[blocker.remedy].append(blocker.subject)
    return [_problem(sorted(subjects[remedy]), remedy) for remedy in sorted(subjects)]


def _blockers_of(part: Part, pass_began: float) -> list[Blocker]:
    live, reader = part.live, part.context.reader
    if live is None or live.health is Health.LEAVING or not part.ownership.writable:
        return []
    if live.managed_by and not part.is_root:
        return []
    context = replace(part.context, reader=reader.fresh(max(pass_began, reader.since)))
    return list(part.resource.deletion_blockers(live, context))


def _id_if_going(part: Part, pass_began: float) -> str | None:
    if not part.confirmed:
        part.confirm(pass_began)  # It may have changed hands since the cache saw it.
    live = part.live
    if live is None:
        return None
    return live.id if part.ownership.writable and not live.managed_by else None


def _problem(subjects: list[str], remedy: str) -> Problem:
    return Problem(f"the deletion is held by {some_of(subjects)}; {remedy}", reason=Reason.DELETION_BLOCKED)
