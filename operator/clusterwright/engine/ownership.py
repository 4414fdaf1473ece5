"""Who owns a cloud resource. The answer is in the cloud, so it survives the loss of everything else."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from clusterwright.refs import ObjectRef

# These keys and their values fit Google's label rules, which are the narrowest.
INSTALLATION_TAG = "clusterwright-installation"
OWNER_TAG = "clusterwright-owner"
PART_TAG = "clusterwright-part"


@dataclass(frozen=True)
class Marker:
    installation: str
    owner: str

    @classmethod
    def of(cls, installation: str, ref: ObjectRef) -> Self:
        # Cloud resources carry this hash, so its input can never change.
        owner = f"{ref.kind}/{ref.namespace}/{ref.name}" if ref.namespace else f"{ref.kind}/{ref.name}"
        return cls(installation, hashlib.sha256(owner.encode()).hexdigest()[:24])

    @classmethod
    def read(cls, tags: Mapping[str, str]) -> Self | None:
        if INSTALLATION_TAG not in tags and OWNER_TAG not in tags:
            return None
        return cls(tags.get(INSTALLATION_TAG, ""), tags.get(OWNER_TAG, ""))

    def predecessor(self, take_over_from: str) -> Self:
        """`ID` means the same object in another installation; `ID/OWNER` means exactly that owner."""
        installation, _, owner = take_over_from.strip().partition("/")
        return type(self)(installation, owner or self.owner)

    @property
    def tags(self) -> dict[str, str]:
        return {INSTALLATION_TAG: self.installation, OWNER_TAG: self.owner}

    def __str__(self) -> str:
        return f"{self.installation}/{self.owner}"


class Ownership(Enum):
    OURS = auto()
    CLAIMABLE = auto()  # The user said to adopt it or to take it over.
    UNMARKED = auto()
    FOREIGN = auto()

    @property
    def writable(self) -> bool:
        return self in (Ownership.OURS, Ownership.CLAIMABLE)


@dataclass(frozen=True)
class Claim:
    """The grounds on which an object may write to a resource."""

    marker: Marker
    predecessors: tuple[Marker, ...] = ()
    external_name: str | None = None  # Only one that the user wrote.

    @property
    def markers(self) -> tuple[Marker, ...]:
        """Every marker that this object's parts can carry."""
        return (self.marker, *self.predecessors)

    def judge(self, tags: Mapping[str, str] | None) -> Ownership:
        if tags is None:
            return Ownership.OURS
        found = Marker.read(tags)
        if found is None:
            return Ownership.CLAIMABLE if self.external_name else Ownership.UNMARKED
        if found == self.marker:
            return Ownership.OURS
        return Ownership.CLAIMABLE if found in self.predecessors else Ownership.FOREIGN


def without_marker(tags: Mapping[str, str]) -> dict[str, str]:
    """The tags that a spec could set."""
    return {key: value for key, value in tags.items() if not key.startswith(("clusterwright-", "aws:"))}


def marker_keys(tags: Mapping[str, str]) -> list[str]:
    """What a listing indexes a marked item by: its owner, and its owner with its part."""
    marker = Marker.read(tags)
    return [str(marker), f"{marker}/{tags.get(PART_TAG, '')}"] if marker else []
