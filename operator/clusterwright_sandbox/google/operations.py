"""Long-running operations, and the failures staged for them."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from pydantic import Field

from clusterwright_sandbox.core import Arguments, Json, World
from clusterwright_sandbox.google.errors import HTTP_CODES, ApiError, packed
from clusterwright_sandbox.google.projects import Name
from clusterwright_sandbox.google.wire import timestamp

HUB, MULTICLOUD = "gkehub", "gkemulticloud"


class Failure(Arguments):
    """How the next operations whose verb and target match these patterns are to end."""

    verb: str = "*"
    target: str = "*"
    status: str = Field(default="INTERNAL", pattern=f"^({'|'.join(HTTP_CODES)})$")
    message: str = "An internal error has occurred"
    takes_effect: bool = False
    times: int = 1

    def matches(self, verb: str, target: Name) -> bool:
        return self.times > 0 and fnmatchcase(verb, self.verb) and fnmatchcase(target.text(), self.target)


@dataclass
class Operation:
    service: str
    verb: str
    target: Name
    uses_project_number: bool
    started: float
    failure: Failure | None = None
    ended: float | None = None
    outcome: Json = field(default_factory=dict)
    id: str = field(default_factory=lambda: f"operation-{uuid.uuid4()}")

    @property
    def name(self) -> Name:
        return self.target._replace(collection="operations", id=self.id)

    def end(self, now: float, result: Json | ApiError) -> None:
        self.ended = now
        self.outcome = (
            {"error": result.in_operation()} if isinstance(result, ApiError) else {"response": result}
        )

    def view(self) -> Json:
        metadata = {
            "createTime": timestamp(self.started),
            "target": self.target.text(uses_project_number=self.uses_project_number),
            "verb": self.verb,
        }
        if self.ended is not None:
            metadata["endTime"] = timestamp(self.ended)
        if self.service == HUB:
            metadata["apiVersion"] = "v1"
        elif self.failure:
            metadata["errorDetail"] = self.failure.message
        view: Json = {
            "name": self.name.text(uses_project_number=self.uses_project_number),
            "metadata": packed(f"google.cloud.{self.service}.v1.OperationMetadata", metadata),
        }
        # The Hub is the exception to proto3 JSON: it spells out `done: false`.
        if self.ended is not None or self.service == HUB:
            view["done"] = self.ended is not None
        return view | self.outcome


class Operations:
    def __init__(self, world: World) -> None:
        self.world = world
        self.known: dict[Name, Operation] = {}
        self.running: dict[Name, Operation] = {}
        self.failures: list[Failure] = []

    def take_failure(self, verb: str, target: Name) -> Failure | None:
        failure = next((staged for staged in self.failures if staged.matches(verb, target)), None)
        if failure:
            failure.times -= 1
        return failure

    def start(self, operation: Operation, duration: str, conclude: Callable[[], Json | ApiError]) -> None:
        def finish() -> None:
            if operation.ended is None:
                del self.running[operation.target]
                operation.end(self.world.now(), conclude())

        self.known[operation.name] = self.running[operation.target] = operation
        self.world.durations.after(duration, finish)

    def abort(self, target: Name) -> None:
        if operation := self.running.pop(target, None):
            operation.end(self.world.now(), ApiError("ABORTED", "The resource was removed meanwhile"))
