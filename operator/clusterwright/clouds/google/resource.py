"""What the root resources of both Google kinds share: names, look-ups and long-running operations."""

import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from clusterwright.clouds.google.calls import call
from clusterwright.clouds.google.errors import check_operation
from clusterwright.engine.cloud import Call, Listing, Place
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.errors import Refused
from clusterwright.engine.memory import Operation
from clusterwright.engine.observed import Observed
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Resource
from clusterwright.jsontypes import Json

ID = re.compile(r"[a-z0-9][-a-z0-9]{0,62}")


def place_of(for_provider: Json, object_name: str) -> Place:
    return Place(for_provider["location"], for_provider.get("name", object_name), for_provider.get("project"))


def identity_of(reader: Reader, name: str) -> Json:
    """The fields of forProvider that say which resource is meant."""
    return {"name": name, "location": reader.cache.cloud.region, "project": reader.cache.cloud.account}


def short_name(resource: Json) -> str:
    """Replies name the project by id or by number, so only a name's last step can be compared."""
    return str(resource["name"]).rpartition("/")[2]


def is_unspecified(value: object) -> bool:
    """Whether an enum's value leaves the choice to Google."""
    return isinstance(value, str) and bool(re.fullmatch(r"[A-Z_]+_UNSPECIFIED", value))


@dataclass(frozen=True)
class Collection:
    """One type of resource, in the project and location that a reader reaches."""

    service: str
    noun: str  # As in the names of its calls.
    path: str  # As in the names of its resources.
    items: str  # The key of a list's reply.
    get_options: Json
    list_options: Json

    def parent(self, reader: Reader) -> str:
        return f"projects/{reader.cache.cloud.account}/locations/{reader.cache.cloud.region}"

    def full_name(self, reader: Reader, name: str) -> str:
        if not ID.fullmatch(name):
            raise Refused(f"name: {name!r} must be at most 63 lower-case letters, digits and hyphens")
        return f"{self.parent(reader)}/{self.path}/{name}"

    def listing(self, reader: Reader) -> Listing:
        listed = call(self.service, f"List{self.noun}s", parent=self.parent(reader), **self.list_options)
        return Listing(listed, self.items, lambda resource: [short_name(resource)])

    def find(self, reader: Reader, name: str) -> Json | None:
        get = call(self.service, f"Get{self.noun}", name=self.full_name(reader, name), **self.get_options)
        found = reader.lookup(self.listing(reader), name, lambda: filter(None, [reader.find(get)]))
        return found[0] if found else None

    def select(self, reader: Reader, name: str | None) -> list[Json]:
        """The resource with this name, or all of them."""
        if name is None:
            return reader.items(self.listing(reader).call, self.items)
        return list(filter(None, [self.find(reader, name.rpartition("/")[2])]))


@dataclass(frozen=True, eq=False, kw_only=True)
class GoogleResource(Resource):
    collection: ClassVar[Collection]
    tagging_is_slow = True

    @abstractmethod
    def patch(self, live: Observed, fields: Json, mask: Sequence[str]) -> Call:
        """The update call. A path in the mask that `fields` lacks is cleared."""

    def full_name(self, scope: Scope) -> str:
        return self.collection.full_name(scope.reader, scope.name)

    def retag(self, live: Observed, put: Mapping[str, str], remove: Sequence[str], context: Context) -> Call:
        kept = {key: value for key, value in (live.tags or {}).items() if key not in remove}
        return self.patch(live, {self.tags_field: {**kept, **put}}, [self.tags_field])

    def operation_id(self, reply: Json) -> str | None:
        # One that comes back finished may not have been stored.
        return None if reply.get("done") else reply.get("name")

    def finished(self, operation: Operation, context: Context) -> bool:
        reply = context.reader.find(call(self.collection.service, "GetOperation", name=operation.id))
        if reply is None:
            return True  # Google has forgotten it, so the resource itself must tell.
        check_operation(reply, operation.name)
        return bool(reply.get("done"))

    def answers_to(self, external_name: str, live: Observed, name: str) -> bool:
        return external_name in (live.id, live.raw["name"], name)
