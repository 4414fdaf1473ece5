"""A kind discovers facts, builds a graph from them and its spec, and turns live state into status."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar, cast

from pydantic import BaseModel

from clusterwright.engine.cloud import Call, Place
from clusterwright.engine.context import Scope
from clusterwright.engine.graph import Graph
from clusterwright.engine.guards import Safeguards
from clusterwright.engine.observed import Observed
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Resource
from clusterwright.engine.summary import Summary
from clusterwright.jsontypes import Json

Parameters = TypeVar("Parameters", bound=BaseModel)
Facts = TypeVar("Facts")


@dataclass(frozen=True)
class Export:
    """A live resource as the least forProvider that would create it again."""

    name: str
    external_name: str
    for_provider: Json
    # Live settings that it lacks, each after its field. A plan may not see them.
    omissions: Sequence[str] = ()
    protected: bool = False  # The cloud's own deletion protection is on.


@dataclass(frozen=True)
class Connection:
    details: Mapping[str, str]  # The keys of the connection Secret.
    chosen: BaseModel | None = None  # The values to pin from now on, or None to keep them.


class Kind(ABC, Generic[Parameters, Facts]):
    model: type[Parameters]
    safeguards: Safeguards[Parameters] | None = None
    # The types whose parts can leave the spec, by the name that status holds. Each is listed after those
    # that it can be built on, the root's type included.
    part_types: ClassVar[Mapping[str, type[Resource]]] = {}

    def migrate(self, status: Json) -> Json:
        """The status that an earlier release stored, in today's form."""
        return status

    @abstractmethod
    def place(self, for_provider: Json, object_name: str) -> Place:
        """Runs on every watch event, so it takes the spec as the API server holds it."""

    def discover(self, spec: Parameters, scope: Scope) -> Facts:
        """Reads what the shape of the graph depends on. A read that only some parts need is a `Fact`.

        A kind whose graph follows from its spec alone has `None` as its type of facts.
        """
        return cast(Facts, None)

    @abstractmethod
    def build(self, spec: Parameters, facts: Facts) -> Graph:
        """The same spec and facts always give the same graph."""

    def summarize(self, spec: Parameters, graph: Graph, part: Resource, params: Mapping[str, Any]) -> Summary:
        """For a plan that would create the part. `params` are the call's, and empty while it has to wait."""
        return Summary()

    def plan_notes(self, graph: Graph, scope: Scope) -> Iterable[str]:
        """What a reviewer should know and no step shows, such as what an upgrade leaves out."""
        return ()

    @abstractmethod
    def report(self, graph: Graph, scope: Scope) -> Json:
        """status.atProvider. Called when the root exists. None values are left out."""

    def connection(self, graph: Graph, scope: Scope) -> Connection | None:
        """None leaves the connection Secret as it is. Called when the root exists."""
        return Connection({})

    def foresee(self, root: Observed | None, calls: Sequence[Call]) -> Iterable[tuple[Call, Json]]:
        """For a plan: reads that other objects make, and their replies once these calls have been sent."""
        return ()

    def defaults(self, graph: Graph, scope: Scope) -> Json:
        """Live values, in the shape of forProvider, that LateInitialize writes where the spec has none."""
        return {}

    @abstractmethod
    def export(self, reader: Reader, name: str | None) -> Iterable[Export]:
        """The live resource with this name, or every one in the region or project."""


AnyKind = Kind[Any, Any]
