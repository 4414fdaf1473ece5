"""A rename in Git is a create and a prune. The pruned object must not take the resource with it."""

from collections.abc import Iterator

from clusterwright.api.held_deletion import HELD, HELD_FOR, awaits_confirmation
from clusterwright.api.managed import Managed
from clusterwright.controller.runtime import Runtime
from clusterwright.controller.store import Priority, by_resource
from clusterwright.engine.ownership import Marker
from clusterwright.engine.problems import Problem, Reason
from clusterwright.names import CONFIRM_DELETION, TAKE_OVER_FROM
from clusterwright.refs import ObjectRef

UNNAMED = "another object"
WAY_BACK = (
    "to undo the rename and keep the resource, set spec.deletionPolicy to Orphan on this object, and apply "
    "its manifest again once it has gone"
)


def find_namesake(runtime: Runtime, managed: Managed, home: str | None) -> Managed | None:
    """Another object that names the same resource, or may turn out to, whatever its policies."""
    store, own = runtime.store, managed.ref

    def names_it(other: Managed) -> bool:
        if other.deleting:
            return False
        if home and other.observed and (location := other.status.get("location")):
            return bool(location == home)
        # Until its own pass has found out where it points, assume the worst.
        return None in (other.place.project, managed.place.project) or other.place == managed.place

    store.ensure_listed(own.api)
    for other in filter(names_it, _namesakes(runtime, managed)):
        key = ObjectRef(own.api, other.name)
        store.depend(own, key)
        if (body := store.fetch(key)) and names_it(Managed(body)):
            return Managed(body)
    return None


def hold_to_record(managed: Managed, namesake: Managed | None) -> str | None:
    """The value that HELD_FOR must be given, if it lacks one."""
    if HELD_FOR in managed.annotations:
        return None
    if namesake and _is_likely_successor(managed, namesake):
        return namesake.name
    return UNNAMED if managed.condition("Stalled").get("reason") == HELD else None


def _is_likely_successor(managed: Managed, namesake: Managed) -> bool:
    """One in another account or project gets a pass to show that, before it holds a deletion for good."""
    same_words = (namesake.provider_config, namesake.place) == (managed.provider_config, managed.place)
    return same_words or namesake.observed


def holds(managed: Managed, namesake: Managed | None, installation: str) -> list[Problem]:
    if namesake is None:
        if not awaits_confirmation(managed):
            return []
        text = (
            f"deletion was held because {managed.annotations[HELD_FOR]} named the same resource, and does "
            f"not resume by itself; {WAY_BACK}; to destroy the resource and its data, annotate this object "
            f"with {CONFIRM_DELETION}: {managed.metadata['uid']}"
        )
        return [Problem(text, reason=HELD)]
    other = f"{namesake.entry.name} {namesake.name}"
    if not _is_likely_successor(managed, namesake):
        text = f"deletion waits until {other} has shown whether it names the same resource"
        return [Problem(text, stalls=False, reason=Reason.WAITING)]
    marker = Marker.of(installation, managed.ref)
    finish = f"annotate {namesake.name} with {TAKE_OVER_FROM}: {marker}"
    if not namesake.policies.update:
        finish += ", and allow Update in its managementPolicies"
    text = f"deletion waits because {other} names the same resource; to finish a rename, {finish}; {WAY_BACK}"
    return [Problem(text, reason=HELD)]


def has_successor(runtime: Runtime, managed: Managed) -> bool:
    return any(_takes_over(runtime, other, managed) for other in _namesakes(runtime, managed))


def wake_predecessor(runtime: Runtime, managed: Managed) -> None:
    """Admission lets the former owner go only once its status says that it owns nothing."""
    if TAKE_OVER_FROM not in managed.annotations:
        return
    for other in _namesakes(runtime, managed):
        if _takes_over(runtime, managed, other) and not other.status.get("ownsNothing"):
            runtime.store.wake([other.ref], Priority.EDIT)


def _takes_over(runtime: Runtime, new: Managed, old: Managed) -> bool:
    installation = runtime.options.installation
    return old.claim(installation).marker in new.claim(installation).predecessors


def _namesakes(runtime: Runtime, managed: Managed) -> Iterator[Managed]:
    for key in runtime.store.by_index(by_resource(managed)):
        if key.name != managed.name and (body := runtime.store.get(key)):
            yield Managed(body)
