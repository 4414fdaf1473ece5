"""One cloud resource: how to observe it, and which calls create, update and delete it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, ClassVar, Self

from pydantic import BaseModel

from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Refused
from clusterwright.engine.guards import Guard
from clusterwright.engine.memory import Operation
from clusterwright.engine.observed import UNKNOWN, USER, Blocker, Observed
from clusterwright.engine.steps import Change, Step
from clusterwright.jsontypes import Json

Address = Mapping[str, Any]


@dataclass(frozen=True)
class Search:
    """A look for the parts that carry an object's marker."""

    keys: Collection[str]  # Those found so far, and those that version 0.1.0 recorded without a type.
    max_age: float  # Seconds for which a reply that costs a call for each part may be reused.


@dataclass(frozen=True, eq=False, kw_only=True)
class Resource(ABC):
    """A node of the graph. Fields that hold other resources, alone or in a collection, are its edges.

    Methods may read through the context, and change nothing. They raise Refused or Waiting to say why they
    cannot go on. Subclasses are declared with `@dataclass(frozen=True, eq=False, kw_only=True)`.
    """

    key: str  # Unique in the graph and stable between releases: status and markers hold it.
    tags: Mapping[str, str] = field(default_factory=dict)
    after: Sequence["Resource"] = ()  # Edges that no other field implies.

    # The fields that `observe` and `delete` need, apart from the key and the root. Their values are JSON.
    address_fields: ClassVar[Sequence[str]] = ()
    # Finds a type that carries no marker from the keys that are known. Its named groups are the address.
    key_pattern: ClassVar[str] = ""
    id_path: ClassVar[str] = ""  # Where the reply to its create call, or `Supplied.read`, holds its id.
    # Deleting the root deletes it too. A teardown then neither reads nor deletes it, unless the root stays.
    goes_with_root: ClassVar[bool] = False
    # The cloud takes only one of this type, so a successor cannot be made before its predecessor has gone.
    exclusive: ClassVar[bool] = False
    tags_field: ClassVar[str] = "tags"
    tags_while_busy: ClassVar[bool] = False
    tagging_is_slow: ClassVar[bool] = False
    vital: ClassVar[bool] = True  # The object is not Ready until this is usable.
    # False where the cloud would accept the same create twice. The intent is then saved first.
    unique: ClassVar[bool] = True

    @property
    def grants_access(self) -> bool:
        """Whether creating it lets someone in."""
        return False

    # Finding it.

    @abstractmethod
    def observe(self, context: Context) -> Observed | None:
        """None only for a definite "not found"."""

    def answers_to(self, external_name: str, live: Observed, name: str) -> bool:
        """Whether a user's external name means this root resource."""
        return external_name in (live.id, name)

    def name_conflict_remedy(self) -> str:
        """What the user can do when someone else's resource has this part's name."""
        return "rename the entry of the spec that it is made for"

    # Creating it.

    def preflight(self, scope: Scope) -> None:
        """Raises Refused for what can be known before the root is created. Nothing is built then."""
        return

    def create(self, context: Context) -> Call:
        """The call must carry `context.tags`, which hold the marker. By default, a part is only found."""
        raise Refused(f"{self.key} does not exist")

    def fall_back(self, error: CloudError, context: Context) -> BaseModel | None:
        """Asked when the cloud rejects its creation. With these notes, `create` makes something else."""
        return None

    def created_id(self, reply: Json) -> str | None:
        """The id in a create call's reply, so that it is known before lists show the resource."""
        return dig(reply, self.id_path) if self.id_path else None

    def expected(self, context: Context) -> Observed:
        """What a plan assumes once this is created. With `raw` set, the plan adds the updates that follow."""
        return Observed(id=UNKNOWN)

    # Updating it.

    def update(self, live: Observed, context: Context) -> Iterable[Step]:
        """Every remaining step, in a safe order. None means up to date. The engine compares tags."""
        return ()

    def retag(self, live: Observed, put: Mapping[str, str], remove: Sequence[str], context: Context) -> Call:
        """Needed where `Observed.tags` is set. Exactly one of `put` and `remove` has entries."""
        raise NotImplementedError

    def managed_fields(self) -> Iterable[str]:
        """What the spec sets now. One that later disappears is in `Context.dropped`."""
        return ()

    def guards(self, live: Observed, context: Context) -> Iterable[Guard]:
        """The fields whose removal would widen access."""
        return ()

    def remember(self, live: Observed | None, context: Context) -> BaseModel | None:
        """Its notes from now on, or None to keep them. The engine asks before each comparison."""
        return None

    def inputs(self, context: Context) -> object:
        """What it follows outside the spec. A step that comes of a change here is not drift."""
        return None

    def check_upgrade(self, versions: Sequence[str], context: Context) -> None:
        """Raises Refused if this part could not follow the root through each of these versions."""
        return

    def follow(self, version: Change, context: Context) -> Iterable[Step]:
        """For a plan: the steps that it will take once the root has made this move. They are never sent."""
        return ()

    # Following a write.

    def operation_id(self, reply: Json) -> str | None:
        """The long-running operation that a write began."""
        return None

    def finished(self, operation: Operation, context: Context) -> bool:
        """Whether the operation has ended. Raises OperationFailed when it ended badly."""
        raise NotImplementedError

    def explain(self, error: CloudError, context: Context) -> CloudError:
        """Corrects the meaning of a failed write."""
        return error

    # Deleting it.

    def delete(self, live: Observed, context: Context) -> Iterable[Step]:
        """What removes it, in order. Nothing, if it stays or goes with the resource that it is built on."""
        return ()

    def delete_to_replace(self, live: Observed, context: Context) -> Iterable[Step]:
        """What removes it when `update` yields a `replacement`."""
        return self.delete(live, context)

    def deletion_blockers(self, live: Observed, context: Context) -> Iterable[Blocker]:
        """Asked of every part before an object's teardown writes anything. `context` reads the cloud anew."""
        return ()

    def obstacles(self, live: Observed, context: Context) -> Iterable[str]:
        """What uses it. Asked when the cloud refuses its deletion as a conflict, to name them."""
        return ()

    def unprotect(self, live: Observed, context: Context) -> Iterable[Step]:
        """Lifts the protection that we put on a root. Nothing is deleted until that has worked."""
        return ()

    # Pruning it.

    @property
    def pool(self) -> str:
        """Parts of one pool take over each other's work. One that left the spec waits for the others."""
        return ""

    @property
    def serves(self) -> str:
        """The pool that needs it. Once it has left the spec, it outlasts that pool's parts that left too."""
        return ""

    @classmethod
    def find_marked(cls, scope: Scope, search: Search) -> Mapping[str, Address]:
        """The parts of this type that the object has in the cloud, by key. They stand in for lost records."""
        matches = (re.match(cls.key_pattern, key) for key in search.keys) if cls.key_pattern else ()
        return {match[0]: match.groupdict() for match in matches if match}

    @property
    def address(self) -> Json:
        return {name: getattr(self, name) for name in self.address_fields}

    @classmethod
    def at(cls, key: str, address: Address, root: "Resource") -> Self:
        """A part that has left the spec. Its other required fields are edges, and get the root."""
        required = [f.name for f in fields(cls) if f.default is MISSING and f.default_factory is MISSING]
        values: Json = dict.fromkeys(required, root) | {name: address[name] for name in cls.address_fields}
        values["key"] = key
        return cls(**values)

    def dependencies(self) -> Iterator["Resource"]:
        for value in vars(self).values():
            yield from _resources_in(value)


@dataclass(frozen=True, eq=False, kw_only=True)
class Supplied(Resource):
    """An existing resource that a field of the spec names. It is never written."""

    id: str
    field: str

    @abstractmethod
    def read(self, context: Context) -> Json | None: ...

    def observe(self, context: Context) -> Observed | None:
        found = self.read(context)
        return (
            None
            if found is None
            else Observed(found.get(self.id_path, self.id), found, managed_by=USER, editable=True)
        )

    def create(self, context: Context) -> Call:
        raise Refused(f"{self.field} names {self.id}, which does not exist in {context.cloud.region}")


def _resources_in(value: object) -> Iterator[Resource]:
    if isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from _resources_in(item)
    elif isinstance(value, Resource):
        yield value
