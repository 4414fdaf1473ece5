"""What the control plane and the add-ons need to know of the nodes, which are built on them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from clusterwright.engine.context import Context, Scope
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Step


class Nodes(ABC):
    """The control plane holds it, as that is all that a part which has left the file can see."""

    @abstractmethod
    def leaving(self, scope: Scope) -> Sequence[str]:
        """The groups that have left the file, and still have nodes."""

    @abstractmethod
    def need_addons(self, cluster: Resource, scope: Scope) -> bool:
        """Whether nodes that need the networking add-ons will remain. Auto Mode's bring their own."""

    @abstractmethod
    def around_auto_mode(self, change: Step | None, cluster: Resource, context: Context) -> Sequence[Step]:
        """A change to a running Auto Mode, if there is one, and what its nodes need before that."""
