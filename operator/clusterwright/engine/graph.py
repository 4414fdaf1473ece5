"""What a kind builds from its spec: resources, and the work that belongs to no single one of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from pydantic import BaseModel

from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.errors import CloudError, Waiting
from clusterwright.engine.observed import Observed
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Step, immutable


@dataclass(frozen=True, kw_only=True)
class TeardownHook(ABC):
    """Clears away what others made for the root, at its place in a teardown."""

    key: str
    after: Sequence[Resource] = ()  # It runs once these have gone.
    before: Sequence[Resource] | None = None  # These wait for it. None means every part.

    patience: ClassVar[int | None] = None  # The polls after which the teardown goes on without it.

    @abstractmethod
    def steps(self, context: Context) -> Iterable[Step]:
        """What remains to be done."""

    def obstacles(self, context: Context) -> Iterable[str]:
        """As `Resource.obstacles`."""
        return ()


@dataclass(frozen=True, kw_only=True)
class Upgrade(ABC):
    """Takes the root through one version at a time, each once its followers have caught up."""

    field: str
    wanted: str
    followers: Sequence[Resource]

    @abstractmethod
    def running(self, live: Observed) -> str: ...

    @abstractmethod
    def path(self, live: Observed, context: Context) -> Sequence[str]:
        """Each version on the way, ending with the wanted one. Raises Refused if there is no way."""

    @abstractmethod
    def call(self, version: str, live: Observed, context: Context) -> Call:
        """Asked when the turn of this version has come. May raise Refused."""


@dataclass(frozen=True)
class Graph:
    # Its ownership is settled first, so it must be observable without its dependencies.
    root: Resource
    parts: Collection[Resource] = ()
    unwanted: Collection[Resource] = ()  # The spec says that these must not exist, whoever made them.
    # Edits that cannot be made. Before the root exists they stop everything, and later only themselves.
    refusals: Sequence[Step] = ()
    # The fields whose parts are missing here because a read failed. Nothing is pruned or upgraded meanwhile.
    unbuilt: Mapping[str, Exception] = field(default_factory=dict)
    upgrade: Upgrade | None = None
    hooks: Sequence[TeardownHook] = ()
    chosen: BaseModel | None = None  # The values to pin from now on, or None to keep them.

    def outage(self, scope: Scope) -> str:
        """Why the whole does not serve, though no part is broken."""
        return ""

    @cached_property
    def resources(self) -> dict[str, Resource]:
        """The root, the parts and all that they are built on, dependencies first."""
        found: dict[str, Resource] = {}

        def add(resource: Resource) -> None:
            if resource.key not in found:
                for dependency in resource.dependencies():
                    add(dependency)
                found[resource.key] = resource

        for resource in (self.root, *self.parts):
            add(resource)
        return found

    @cached_property
    def edges(self) -> dict[str, list[str]]:
        """The keys that each part is built on."""
        return {
            key: list(dict.fromkeys(other.key for other in resource.dependencies()))
            for key, resource in self.resources.items()
        }


@dataclass(frozen=True, kw_only=True)
class GraphBuilder:
    """Collects a graph's refusals and unbuilt fields while a large kind builds it."""

    refusals: list[Step] = field(default_factory=list)
    unbuilt: dict[str, Exception] = field(default_factory=dict)

    def section(self, path: str, build: Callable[[], Iterable[Resource]]) -> list[Resource]:
        """The parts of one field, or none if a fact that they need could not be read."""
        try:
            return list(build())
        except (CloudError, Waiting) as error:
            self.unbuilt[path] = error
            return []

    def hold(self, path: str, live: Any, wanted: Any) -> None:
        """Refuses a value that differs from one that cannot change."""
        if wanted not in (None, live):
            self.refusals.append(immutable(Change(path, live, wanted)))
