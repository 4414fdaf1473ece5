"""A kind turns its spec into a graph, and the graph's live state into status."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from clusterwright.engine.cloud import Json, Place
from clusterwright.engine.context import Scope
from clusterwright.engine.graph import Graph
from clusterwright.engine.reader import Reader

Parameters = TypeVar("Parameters", bound=BaseModel)


@dataclass(frozen=True)
class Export:
    """A live resource as the least forProvider that would create it again."""

    name: str
    external_name: str
    for_provider: Json
    # Live settings that it lacks, each after its field. A plan may not see them.
    omissions: Sequence[str] = ()
    protected: bool = False  # The cloud's own deletion protection is on.


class Kind(ABC, Generic[Parameters]):
    model: type[Parameters]

    @abstractmethod
    def place(self, for_provider: Json, object_name: str) -> Place:
        """Runs on every watch event, so it takes the spec as the API server holds it."""

    @abstractmethod
    def compose(self, parameters: Parameters, scope: Scope) -> Graph: ...

    @abstractmethod
    def report(self, graph: Graph, scope: Scope) -> Json:
        """status.atProvider. Called when the root exists. None values are left out."""

    def connection(self, graph: Graph, scope: Scope) -> Mapping[str, str] | None:
        """The connection Secret's keys, or None to leave it as it is. Called when the root exists."""
        return {}

    def defaults(self, graph: Graph, scope: Scope) -> Json:
        """Live values, in the shape of forProvider, that LateInitialize writes where the spec has none."""
        return {}

    @abstractmethod
    def export(self, reader: Reader, name: str | None) -> Iterable[Export]:
        """The live resource with this name, or every one in the region or project."""


AnyKind = Kind[Any]
