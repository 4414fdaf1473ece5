"""The entry point of simulated Google: one base URL serves the Hub, Multi-Cloud and the token services."""

import contextlib
import re
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, unquote

import orjson
from aiohttp import web

from clusterwright_sandbox.core import Call, CloudError, Json, Request, World, json_response
from clusterwright_sandbox.core.calls import StandardError
from clusterwright_sandbox.google.auth import Auth, grantee
from clusterwright_sandbox.google.errors import ApiError, invalid, with_reason
from clusterwright_sandbox.google.operations import HUB
from clusterwright_sandbox.google.projects import Name
from clusterwright_sandbox.google.state import Rpc, State
from clusterwright_sandbox.google.wire import camel, parse_query

if TYPE_CHECKING:
    from clusterwright_sandbox.google.methods import Method, Methods

_IMPERSONATION = re.compile(r"/v1/projects/-/serviceAccounts/([^/]+):generateAccessToken")
_PROJECT = re.compile(r"/v1/projects/([^/:]+)")
_TOKEN_SERVICES = {"/token": ("oauth2", "Token"), "/v1/token": ("googlests", "ExchangeToken")}
_UNLOGGED = ("$alt", "alt", "access_token", "oauth_token", "key")
_STANDARD_ERRORS = {
    "throttle": ("RESOURCE_EXHAUSTED", "Quota exceeded for quota metric 'Requests'"),
    "unavailable": ("UNAVAILABLE", "The service is currently unavailable."),
    "internal": ("INTERNAL", "Internal error encountered."),
    "denied": ("PERMISSION_DENIED", "The caller does not have permission"),
}


class NoSuchUrl(CloudError):
    """Google's front end answers a wrong host or path with a web page."""

    def __init__(self) -> None:
        super().__init__(404, "NoSuchUrl", "<!DOCTYPE html><title>Error 404 (Not Found)</title>")


class Google:
    def __init__(self, world: World) -> None:
        self.state, self.auth = State(world), Auth()

    @cached_property
    def methods(self) -> "Methods":
        from clusterwright_sandbox.google.methods import Methods

        return Methods(self.state, self.auth)

    def identify(self, request: Request) -> Call | None:
        path = unquote(request.path)
        if request.method == "POST" and path in _TOKEN_SERVICES:
            form = dict(parse_qsl(request.body.decode(errors="replace")))
            call = Call(request, *_TOKEN_SERVICES[path], access_key=grantee(form))
            call.context = partial(self.auth.grant, call.access_key, form)
            return call
        if not path.startswith("/v1/projects/"):
            return None
        call = Call(request, "google", resource=path, access_key=self.auth.bearer(request.headers))
        if request.method == "POST" and (match := _IMPERSONATION.fullmatch(path)):
            call.service, call.operation, call.resource = "iamcredentials", "GenerateAccessToken", match[1]
            call.context = partial(self._impersonate, call)
        elif request.method == "GET" and (match := _PROJECT.fullmatch(path)):
            call.service, call.operation, call.account = "cloudresourcemanager", "GetProject", match[1]
            call.context = partial(self._get_project, call)
        else:
            self._identify_method(call, path.removeprefix("/v1/"))
        return call

    def _identify_method(self, call: Call, path: str) -> None:
        request, (text, _, custom) = call.request, path.partition(":")
        try:
            name = self.state.projects.parse(text)
        except ApiError:
            call.refusal = NoSuchUrl()
            return
        if (method := self.methods.find(request.method, name, custom)) is None:
            call.refusal = NoSuchUrl()
            return
        pairs = parse_qsl(request.query, keep_blank_values=True)
        call.params = {camel(key): value for key, value in pairs if key not in _UNLOGGED}
        with contextlib.suppress(ValueError):
            call.params["body"] = orjson.loads(request.body)
        if method.id_parameter:
            name = name._replace(id=call.params.get(method.id_parameter, ""))
        call.service, call.operation = method.service, method.operation
        call.account, call.region, call.resource = name.project.id, name.location, name.text()
        changes = method.operation.startswith(("Create", "Update", "Delete", "Set"))
        call.write = changes and call.params.get("validateOnly", "").lower() != "true"
        call.context = partial(self._invoke, call, method, name, pairs)

    async def apply(self, call: Call) -> web.Response:
        answer: Callable[[], Json] = call.context
        return json_response(answer())

    def _invoke(self, call: Call, method: "Method", name: Name, pairs: list[tuple[str, str]]) -> Json:
        _check_host(call, name)
        self.auth.check(call.access_key, method.permission, call.resource)
        if method.service in name.project.disabled_services:
            raise _disabled(method.service, name.project.number)
        query = parse_query(method.parameters, pairs)
        if query.get("fields"):
            raise ApiError("UNIMPLEMENTED", "The sandbox does not send partial responses")
        sent = _json_body(call.request) if method.body else {}
        body = method.schemas.parse(method.body, sent) if method.body else {}
        reply = method.handler(Rpc(name, query, body, call.access_key, not sent, call.stale))
        # What an operation packs keeps its enum names, which every client reads too.
        if "enum-encoding=int" in query.get("$alt", "") and "Operation" not in method.reply:
            reply = method.schemas.with_enum_numbers({"$ref": method.reply}, reply)
        return reply

    def _impersonate(self, call: Call) -> Json:
        self.auth.check(call.access_key, "iam.serviceAccounts.getAccessToken", call.resource)
        return self.auth.impersonate(call.resource, _json_body(call.request))

    def _get_project(self, call: Call) -> Json:
        self.auth.check(call.access_key, "resourcemanager.projects.get", f"projects/{call.account}")
        project = self.state.projects.get(call.account)
        return {"projectId": project.id, "projectNumber": project.number, "lifecycleState": "ACTIVE"}

    def standard_error(self, call: Call, kind: StandardError) -> CloudError:
        return ApiError(*_STANDARD_ERRORS[kind])

    def refuse(self, call: Call, error: CloudError) -> web.Response:
        if isinstance(error, NoSuchUrl):
            return web.Response(status=404, text=error.message, content_type="text/html")
        if call.request.path in _TOKEN_SERVICES:
            return json_response({"error": error.code, "error_description": error.message}, error.status)
        body = {"code": error.status, "message": error.message, "status": error.code, **error.details}
        return json_response({"error": body}, error.status)


def _check_host(call: Call, name: Name) -> None:
    """A request that names one of Google's hosts must name the right one."""
    host = call.request.headers.get("Host", "").partition(":")[0]
    right = f"{HUB if call.service == HUB else f'{name.location}-{call.service}'}.googleapis.com"
    if call.service in name.project.misrouted_services or (
        host.endswith(".googleapis.com") and host != right
    ):
        raise NoSuchUrl


def _disabled(service: str, number: str) -> ApiError:
    api = f"{service}.googleapis.com"
    problem = f"{api} has not been used in project {number} before or it is disabled."
    return with_reason(
        "PERMISSION_DENIED", problem, "SERVICE_DISABLED", service=api, consumer=f"projects/{number}"
    )


def _json_body(request: Request) -> Json:
    try:
        body: Any = orjson.loads(request.body or b"{}")
    except ValueError as error:
        raise invalid("", f"Invalid JSON payload received. {error}") from None
    if not isinstance(body, dict):
        raise invalid("", "Invalid JSON payload received. The root element must be a message.")
    return body
