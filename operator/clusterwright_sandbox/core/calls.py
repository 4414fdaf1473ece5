"""A call to a cloud, and the protocol through which a cloud answers it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

import orjson
from aiohttp import web
from pydantic import BaseModel, ConfigDict

Json = dict[str, Any]
StandardError = Literal["throttle", "unavailable", "internal", "denied"]

OUTSIDER_HEADER = "X-Sandbox-Outsider"
"""Marks a call as made by somebody other than the operator. Faults leave such calls alone."""


class Arguments(BaseModel):
    """What a control route takes. A misspelt name is refused."""

    model_config = ConfigDict(extra="forbid")


class CloudError(Exception):
    """A refusal. `details` are extra members of the error's body. Control routes raise it too."""

    def __init__(self, status: int, code: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message
        self.details = details


@dataclass(frozen=True, slots=True)
class Request:
    """An HTTP request. `path` and `query` are as they were sent, still percent-encoded."""

    method: str
    path: str
    query: str
    headers: Mapping[str, str]
    body: bytes


@dataclass(slots=True)
class Call:
    """A request with its meaning. Neither `request` nor `context` is logged."""

    request: Request
    service: str
    operation: str = ""
    write: bool = False
    account: str = ""  # An AWS account or a Google project.
    region: str = ""
    resource: str = ""
    params: Json = field(default_factory=dict)
    access_key: str = ""
    outsider: bool = False
    stale: bool = False
    refusal: CloudError | None = None  # Set while identifying: the call is logged, then refused.
    context: Any = None  # The cloud's own, to carry from `identify` to `apply`.


class Cloud(Protocol):
    def identify(self, request: Request) -> Call | None:
        """Say what a request means, changing nothing. None leaves it to another cloud."""

    async def apply(self, call: Call) -> web.Response:
        """Carry out the call, or raise `CloudError`."""

    def standard_error(self, call: Call, kind: StandardError) -> CloudError:
        """The error with which the called service throttles, fails or denies."""

    def refuse(self, call: Call, error: CloudError) -> web.Response:
        """Put an error in the called service's wire format."""


def json_response(body: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> web.Response:
    return web.Response(
        body=orjson.dumps(body), status=status, headers=headers, content_type="application/json"
    )
