"""The fields that can take their value from other objects, and the values that objects can give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from clusterwright.engine.documents import dig
from clusterwright.jsontypes import Json
from clusterwright.refs import ApiKind

ReadValue = Callable[[Json], str | Sequence[str] | None]  # Takes an object. None while it has no value.


class Output(NamedTuple):
    """A value that one of our kinds gives to the objects that refer to it."""

    value: ReadValue
    # Sibling fields that follow the target on every pass, unless the user sets them.
    follows: Callable[[Json], Json] | None = None


class OutputOf(NamedTuple):
    """Names an output of one of our kinds, so that no kind has to import another."""

    kind: str
    output: str


class Target(NamedTuple):
    """A kind of object that a reference can name, and what is read from it."""

    api: ApiKind
    value: ReadValue
    follows: Callable[[Json], Json] | None = None
    # For another operator's kind: turns a manifest into the object that a plan assumes once it is created.
    once_created: Callable[[Json], Json] | None = None


@dataclass(frozen=True)
class Link:
    """A field whose value can come from other objects, by name or by label."""

    # The block that holds the three fields, as a dotted path under forProvider, or empty for forProvider
    # itself. `[]` after a name means each item of that list.
    block: str
    value: str
    ref: str
    selector: str
    to: Sequence[Target | OutputOf]
    holds_up: str  # The field or block that is left as it is while the value is not known.
    many: bool = False
    # The resource lives inside its target's. So the target's deletion waits for it, as for any object that
    # refers to it, and also when the value is written out in place of a reference.
    is_parent: bool = False
    targets: Sequence[Target] = ()  # The catalog fills this in from `to`.

    @property
    def steps(self) -> list[str]:
        return self.block.split(".") if self.block else []

    def names_by_value(self, block: Json, target: Target, body: Json) -> bool:
        """Whether this block of a spec names that object as its parent, with no reference."""
        written = block.get(self.value)
        return self.is_parent and written is not None and written == target.value(body)


def reported(path: str) -> ReadValue:
    return partial(dig, path=f"status.atProvider.{path}")
