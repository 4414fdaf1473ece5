"""The five standard methods, which every kind of resource shares."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.google.errors import (
    ApiError,
    already_exists,
    not_found,
    packed,
    require,
    with_reason,
)
from clusterwright_sandbox.google.masks import apply_mask, parse_mask
from clusterwright_sandbox.google.operations import Failure, Operation
from clusterwright_sandbox.google.paging import page
from clusterwright_sandbox.google.projects import Name
from clusterwright_sandbox.google.state import Rpc, State
from clusterwright_sandbox.google.switches import Switch
from clusterwright_sandbox.google.wire import Schemas, clone, reversed_lists, timestamp

EMPTY = packed("google.protobuf.Empty", {})


class Resources(ABC):
    """One kind of resource. A subclass supplies its rules and its states."""

    service: ClassVar[str]
    message: ClassVar[str]
    list_key: ClassVar[str]
    id_parameter: ClassVar[str]
    page_size: ClassVar[int] = 0  # Zero lists everything at once.

    def __init__(self, state: State, schemas: Schemas) -> None:
        self.state, self.schemas, self.world = state, schemas, state.world

    @abstractmethod
    def admit(self, name: Name, resource: Json, before: Json | None) -> None:
        """Fill in the server's defaults, and refuse what the service would."""

    @abstractmethod
    def set_status(self, name: Name, resource: Json, verb: str, ended: bool, failure: Failure | None) -> None:
        """Set the output fields as an operation starts or ends, replacing top-level values only."""

    @abstractmethod
    def check_delete(self, rpc: Rpc, resource: Json) -> Failure | None:
        """Refuse a deletion, or say how its operation is bound to fail."""

    def patched(self, rpc: Rpc, before: Json, paths: list[str]) -> Json:
        return apply_mask(before, rpc.body, paths)

    def is_instant(self, paths: list[str]) -> bool:
        return False

    @property
    def uses_project_number(self) -> bool:
        """Whether names carry the project's number."""
        return False

    def get(self, rpc: Rpc) -> Json:
        if (resource := self.read(rpc.name, rpc.stale)) is None:
            raise not_found(rpc.name.text(uses_project_number=self.uses_project_number))
        return self.view(rpc.name, resource)

    def list_page(self, rpc: Rpc) -> Json:
        found, short = self.listed(rpc), self.state.on(Switch.SHORT_PAGES)
        scope = rpc.name.text(uses_project_number=True)
        keys, reply = page(sorted(found), rpc.query, scope=scope, usual_size=self.page_size, short=short)
        if keys:
            reply[self.list_key] = [self.view(*found[key]) for key in keys]
        return reply

    def create(self, rpc: Rpc) -> Json:
        name, resource = rpc.name, clone(rpc.body)
        require(name.id, self.id_parameter, "a value is required")
        if (racing_create := self.state.racing_creates.pop(name, None)) is not None:
            self.put(name, racing_create)
        if name.find() is not None:
            raise already_exists(name.text(uses_project_number=self.uses_project_number))
        self.admit(name, resource, None)
        self._check_quota(name)
        if rpc.query.get("validateOnly"):
            return self._unstored(rpc, "create", self.result(name, resource))

        def finish(failure: Failure | None) -> Json | None:
            return None if failure and not failure.takes_effect else self.existing(name)

        return self._start(rpc, "create", resource, finish)

    def update(self, rpc: Rpc) -> Json:
        name, before = rpc.name, self.idle(rpc.name)
        paths = parse_mask(self.schemas, self.message, rpc.query.get("updateMask"))
        after = self.patched(rpc, before, paths)
        self.admit(name, after, before)
        if rpc.query.get("validateOnly"):
            return self._unstored(rpc, "update", self.result(name, after))
        if self.is_instant(paths):
            self.put(name, after)
            return self._unstored(rpc, "update", self.result(name, self.existing(name)))
        # Only the blocks that this update alters move, so an outside change to another one survives.
        altered = [key for key in before.keys() | after.keys() if before.get(key) != after.get(key)]

        def finish(failure: Failure | None) -> Json:
            source = before if failure and not failure.takes_effect else after
            return apply_mask(self.existing(name), source, altered)

        return self._start(
            rpc, "update", after if self.state.on(Switch.SHOW_UPDATES_EARLY) else before, finish
        )

    def delete(self, rpc: Rpc) -> Json:
        name = rpc.name
        if name.find() is None and rpc.query.get("allowMissing"):
            return self._unstored(rpc, "delete", EMPTY)
        resource = self.idle(name)
        doomed = self.check_delete(rpc, resource)
        if rpc.query.get("validateOnly"):
            return self._unstored(rpc, "delete", EMPTY)

        def finish(failure: Failure | None) -> Json | None:
            return self.existing(name) if failure and not failure.takes_effect else None

        return self._start(rpc, "delete", resource, finish, doomed)

    def put(self, name: Name, fields: Json) -> None:
        """An outside change. It takes effect at once, and the output fields that it gives stand."""
        before, given = name.find(), self.schemas.parse(self.message, fields, outputs=True)
        resource = clone(given)
        self.admit(name, resource, before)
        if before is None:
            writable = self.schemas.parse(self.message, given)
            self.set_status(name, resource, "create", False, None)
            self.set_status(name, resource, "create", True, None)
            resource |= {key: value for key, value in given.items() if key not in writable}
        self.state.previous[name] = before
        self.store(name, resource)

    def existing(self, name: Name) -> Json:
        if (resource := name.find()) is None:
            raise not_found(name.text(uses_project_number=self.uses_project_number))
        return resource

    def idle(self, name: Name) -> Json:
        resource = self.existing(name)
        if running := self.state.operations.running.get(name):
            status = "FAILED_PRECONDITION" if self.state.on(Switch.BUSY_IS_PRECONDITION) else "ABORTED"
            raise ApiError(status, f"Another operation is in progress on the resource: {running.id}")
        return resource

    def read(self, name: Name, stale: bool) -> Json | None:
        return self.state.previous[name] if stale and name in self.state.previous else name.find()

    def listed(self, rpc: Rpc) -> dict[str, tuple[Name, Json]]:
        project, location, collection, _ = rpc.name
        is_allowed = location != "-" or not self.state.on(Switch.NO_LOCATION_WILDCARD)
        require(is_allowed, "parent", "the location must be named")
        lags = self.state.on(Switch.STALE_LISTS)
        newest = timestamp(self.world.now() - self.world.durations.seconds("google.list_lag"))
        names = [
            Name(project, place, collection, key)
            for (place, kind), resources in project.resources.items()
            if kind == collection and location in (place, "-")
            for key in resources
        ]
        if rpc.stale:
            names += [name for name in self.state.previous if name[:3] == rpc.name[:3]]
        return {
            f"{name.location}/{name.id}": (name, resource)
            for name in names
            if (resource := self.read(name, rpc.stale)) and not (lags and resource["createTime"] > newest)
        }

    def store(self, name: Name, resource: Json) -> None:
        resource["updateTime"] = timestamp(self.world.now())
        resource.setdefault("createTime", resource["updateTime"])
        name.siblings[name.id] = resource

    def remove(self, name: Name) -> None:
        self.state.operations.abort(name)
        self.state.previous[name] = name.siblings.pop(name.id)

    def view(self, name: Name, resource: Json) -> Json:
        shown = reversed_lists(resource) if self.state.on(Switch.REVERSE_LISTS) else resource
        return {**shown, "name": name.text(uses_project_number=self.uses_project_number)}

    def result(self, name: Name, resource: Json) -> Json:
        return packed(f"google.cloud.{self.service}.v1.{self.message}", self.view(name, resource))

    def _check_quota(self, name: Name) -> None:
        held = sum(len(each) for (_, kind), each in name.project.resources.items() if kind == name.collection)
        if name.kind != "features" and self.world.quotas.exceeded(f"google.{name.kind}", held + 1):
            message = f"Quota exceeded for {name.kind}: {held} exist already"
            if self.state.on(Switch.BARE_QUOTA_ERRORS):
                raise ApiError("RESOURCE_EXHAUSTED", message)
            raise with_reason("RESOURCE_EXHAUSTED", message, "RESOURCE_QUOTA_EXCEEDED")

    def _unstored(self, rpc: Rpc, verb: str, result: Json) -> Json:
        """An operation that cannot be polled."""
        operation = Operation(self.service, verb, rpc.name, self.uses_project_number, self.world.now())
        if not (rpc.query.get("validateOnly") and self.state.on(Switch.UNFINISHED_VALIDATION)):
            operation.end(self.world.now(), result)
        return operation.view()

    def _start(
        self,
        rpc: Rpc,
        verb: str,
        meanwhile: Json,
        finish: Callable[[Failure | None], Json | None],
        doomed: Failure | None = None,
    ) -> Json:
        """Begin an operation. `finish` gives what it leaves behind, if anything."""
        name, operations = rpc.name, self.state.operations
        failure = None if rpc.query.get("ignoreErrors") else doomed or operations.take_failure(verb, name)

        def save(resource: Json, ended: bool) -> None:
            marked = dict(resource)
            self.set_status(name, marked, verb, ended, failure if ended else None)
            self.store(name, marked)

        def conclude() -> Json | ApiError:
            if (left := finish(failure)) is None:
                self.remove(name)
            else:
                save(left, ended=True)
            if failure:
                return ApiError(failure.status, failure.message)
            return EMPTY if left is None else self.result(name, self.existing(name))

        self.state.previous[name] = name.find()
        save(meanwhile, ended=False)
        operation = Operation(self.service, verb, name, self.uses_project_number, self.world.now(), failure)
        operations.start(operation, f"{self.service}.{verb}", conclude)
        return operation.view()
