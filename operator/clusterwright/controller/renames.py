"""Finds an object's duplicates in the store. The rules about them are in api/renames.py."""

from collections.abc import Iterator

from clusterwright.api.managed import Managed
from clusterwright.api.renames import by_resource, is_duplicate, takes_over
from clusterwright.controller.runtime import Runtime
from clusterwright.controller.store import Priority
from clusterwright.names import TAKE_OVER_FROM


def find_duplicate(runtime: Runtime, managed: Managed, home: str | None) -> Managed | None:
    """The API server confirms it, and the object is woken when it changes."""
    store = runtime.store
    store.ensure_listed(managed.ref.api)
    for other in _candidates(runtime, managed):
        if is_duplicate(other, managed, home):
            store.depend(managed.ref, other.ref)
            if (body := store.fetch(other.ref)) and is_duplicate(Managed(body), managed, home):
                return Managed(body)
    return None


def has_successor(runtime: Runtime, managed: Managed) -> bool:
    installation = runtime.options.installation
    return any(takes_over(other, managed, installation) for other in _candidates(runtime, managed))


def wake_predecessor(runtime: Runtime, managed: Managed) -> None:
    """Admission lets the former owner go only once its status says that it owns nothing."""
    if TAKE_OVER_FROM not in managed.annotations:
        return
    for other in _candidates(runtime, managed):
        if takes_over(managed, other, runtime.options.installation) and not other.status.get("ownsNothing"):
            runtime.store.wake([other.ref], Priority.EDIT)


def _candidates(runtime: Runtime, managed: Managed) -> Iterator[Managed]:
    for ref in runtime.store.by_index(by_resource(managed)):
        if ref != managed.ref and (body := runtime.store.get(ref)):
            yield Managed(body)
