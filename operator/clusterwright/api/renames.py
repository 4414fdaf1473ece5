"""A rename in Git is a create and a prune. The pruned object must not take the resource with it.

A duplicate is another object that names the same cloud resource. While one exists, a deletion is held. The
hold is recorded on the object and outlives the duplicate, or reverting the rename would destroy the resource.
"""

from collections.abc import Hashable

from clusterwright.api.managed import Managed
from clusterwright.engine.problems import Reason
from clusterwright.names import CONFIRM_DELETION, HELD_FOR

UNNAMED = "another object"


def by_resource(managed: Managed) -> Hashable:
    """An index key. Only objects that share it can be duplicates."""
    return managed.entry.name, managed.place.region, managed.place.name


def same_address(one: Managed, other: Managed) -> bool:
    """Whether their specs alone show that they name the same resource."""
    return (one.provider_config_ref, one.place) == (other.provider_config_ref, other.place)


def is_duplicate(other: Managed, managed: Managed, home: str | None) -> bool:
    """Whether it names the resource that `managed` has at `home`, or may, whatever its policies."""
    if other.deleting or other.ref == managed.ref or by_resource(other) != by_resource(managed):
        return False
    if home and other.observed and (location := other.status.get("location")):
        return bool(location == home)
    # Until its own pass has found out where it points, assume the worst.
    return None in (other.place.project, managed.place.project) or other.place == managed.place


def is_likely_successor(duplicate: Managed, managed: Managed) -> bool:
    """One in another account or project gets a pass to show that, before it holds a deletion for good."""
    return same_address(duplicate, managed) or duplicate.observed


def takes_over(new: Managed, old: Managed, installation: str) -> bool:
    return old.claim(installation).marker in new.claim(installation).predecessors


def hold_to_record(managed: Managed, duplicate: Managed | None) -> str | None:
    """The value that HELD_FOR must be given, if it lacks one."""
    if HELD_FOR in managed.annotations:
        return None
    if duplicate and is_likely_successor(duplicate, managed):
        return duplicate.name
    # The condition outlives a lost annotation, as the annotation outlives a lost status.
    return UNNAMED if managed.condition("Stalled").get("reason") == Reason.DELETION_HELD else None


def awaits_confirmation(managed: Managed) -> bool:
    """The go-ahead is the object's UID, so that no manifest can carry one left over from before."""
    was_held = HELD_FOR in managed.annotations
    return was_held and managed.annotations.get(CONFIRM_DELETION) != managed.metadata["uid"]
