"""What the engine needs from a cloud. Calls are data, so a plan can print them instead."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from clusterwright.jsontypes import Json


@dataclass(frozen=True)
class Call:
    service: str
    operation: str
    params: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Listing:
    """A list call whose answer every object in an account and region shares."""

    call: Call
    items: str  # The reply's key that holds the list.
    keys: Callable[[Json], Iterable[str]]  # What an item can be looked up by.


@dataclass(frozen=True, slots=True)
class Watch:
    """A busy resource stays busy for as long as its item in a listing has this value."""

    listing: Listing
    key: str
    field: str
    value: str


@dataclass(frozen=True)
class Place:
    """Where an object's root resource lives, and its name there."""

    region: str
    name: str
    project: str | None = None


class Cloud(Protocol):
    """One account or project in one region. Every method raises CloudError."""

    account: str
    region: str
    endpoint: str | None  # Set when calls do not go to the provider's own hosts.

    def read(self, call: Call) -> Json: ...

    def pages(self, call: Call) -> Iterator[Json]: ...

    def write(self, call: Call, last_check: Callable[[], None]) -> Json:
        """Sends the call at most once, running `last_check` after any wait for the call budget."""
