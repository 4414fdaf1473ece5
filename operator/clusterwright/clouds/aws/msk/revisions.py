"""A configuration's revisions: who made each, and which one clusters follow.

Configurations have no tags, so each revision that we make ends its description with the ownership marker.
Anyone may add a revision, and none can be deleted, so clusters follow only those that are marked. A marked
revision that repeats the properties which clusters already follow, as a repair does, points back to them
with `same-as`, and no broker restarts for it.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from clusterwright.clouds.aws.calls import kafka
from clusterwright.clouds.aws.msk.properties import checksum, parse_properties
from clusterwright.engine.ownership import Marker
from clusterwright.engine.reader import Reader
from clusterwright.jsontypes import Json

SUFFIX = re.compile(r" ?\[clusterwright ([\w-]+)/(\w+)(?: same-as=(\d+))?(?: sum=(\w+))?\]\Z")
REVISION_MAX_AGE = 24 * 3600  # Revisions never change.


@dataclass(frozen=True)
class Description:
    text: str
    marker: Marker | None = None
    same_as: int | None = None
    # Of the properties. It exposes a revision that someone made with a copy of our description.
    checksum: str | None = None

    @classmethod
    def parse(cls, description: str | None) -> Self:
        description = description or ""
        if (found := SUFFIX.search(description)) is None:
            return cls(description)
        same_as = int(found[3]) if found[3] else None
        return cls(description[: found.start()], Marker(found[1], found[2]), same_as, found[4])

    def __str__(self) -> str:
        same_as = f" same-as={self.same_as}" if self.same_as else ""
        suffix = f"[clusterwright {self.marker}{same_as} sum={self.checksum}]"
        return f"{self.text} {suffix}" if self.text else suffix


@dataclass(frozen=True)
class Revisions:
    reader: Reader
    configuration: Json  # As AWS lists or describes it.

    @property
    def latest(self) -> int:
        return int(self.configuration["LatestRevision"]["Revision"])

    def properties(self, number: int) -> dict[str, str]:
        return properties_of(self.reader, self.configuration["Arn"], number)

    def description(self, number: int) -> Description:
        revision = self.configuration["LatestRevision"] if number == self.latest else self._read(number)
        return Description.parse(revision.get("Description"))

    def owner(self) -> Marker | None:
        """A revision made by hand has no marker, and does not change the owner."""
        markers = (description.marker for _, description in self._marked())
        return next(markers, Description.parse(self.configuration.get("Description")).marker)

    def last_managed(self) -> int | None:
        """The newest revision that an MskConfiguration made."""
        for number, description in self._marked():
            if description.checksum is None or description.checksum == checksum(self.properties(number)):
                return number
        return None

    def original(self, number: int) -> int:
        """The revision whose properties a marked one repeats, or else that one."""
        return self.description(number).same_as or number

    def holding(self, properties: Mapping[str, str]) -> int | None:
        """The revision that gives clusters these properties. None if it takes a new one."""
        if (managed := self.last_managed()) and self.properties(managed) == properties:
            return self.original(managed)
        return self.latest if self.properties(self.latest) == properties else None

    def _marked(self) -> Iterator[tuple[int, Description]]:
        for number in range(self.latest, 0, -1):
            if (description := self.description(number)).marker:
                yield number, description

    def _read(self, number: int) -> Json:
        return _read(self.reader, self.configuration["Arn"], number)


def properties_of(reader: Reader, arn: str, revision: int) -> dict[str, str]:
    text = _read(reader, arn, revision).get("ServerProperties", b"").decode(errors="replace")
    return parse_properties([text])


def _read(reader: Reader, arn: str, revision: int) -> Json:
    call = kafka.describe_configuration_revision(Arn=arn, Revision=revision)
    return reader.get(call, max_age=REVISION_MAX_AGE)
