"""What an object records of a deletion that was held for a rename. The commands read it too."""

from clusterwright.api.managed import Managed
from clusterwright.engine.problems import Reason
from clusterwright.names import CONFIRM_DELETION

# We write this annotation. It names the object for which a deletion was held, and outlives a lost status.
HELD_FOR = "clusterwright.io/deletion-held-for"
HELD = Reason.DELETION_HELD  # The reason of the Stalled condition, which outlives a lost annotation.


def awaits_confirmation(managed: Managed) -> bool:
    """The go-ahead is the object's UID, so that no manifest can carry one left over from before."""
    was_held = HELD_FOR in managed.annotations
    return was_held and managed.annotations.get(CONFIRM_DELETION) != managed.metadata["uid"]
