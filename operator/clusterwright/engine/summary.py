"""What a plan says of a part that it would create."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self


class Chooser(StrEnum):
    """Who picks a value. These appear in a plan's JSON."""

    SPEC = "spec"
    OPERATOR = "operator"
    CLOUD = "cloud"


@dataclass(frozen=True)
class Setting:
    field: str
    value: Any
    chosen_by: Chooser = Chooser.SPEC

    @classmethod
    def of(cls, field: str, written: Any, *, ours: Any = None, clouds: Any = None) -> Self:
        """The spec's value, or else our default, or else the cloud's."""
        if written is not None:
            return cls(field, written)
        return cls(field, clouds, Chooser.CLOUD) if ours is None else cls(field, ours, Chooser.OPERATOR)


@dataclass(frozen=True)
class Summary:
    settings: Sequence[Setting] = ()  # Those that a reviewer would ask about.
    plumbing: str = ""  # For a part that only serves others: the noun that it is counted under.

    @classmethod
    def of(cls, settings: Iterable[Setting]) -> Self:
        return cls([setting for setting in settings if setting.value is not None])
