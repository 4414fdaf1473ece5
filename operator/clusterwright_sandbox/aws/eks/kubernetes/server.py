"""The HTTPS port that all clusters share, each under its own path."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Protocol
from urllib.parse import parse_qsl

from aiohttp import web
from pydantic import StrictBool

from clusterwright_sandbox.aws.eks.address import Address
from clusterwright_sandbox.aws.eks.kubernetes import api, auth
from clusterwright_sandbox.aws.eks.kubernetes.fake import FakeServer
from clusterwright_sandbox.aws.eks.kubernetes.real import RealServer, Watch
from clusterwright_sandbox.aws.eks.kubernetes.request import ApiRequest, read_body, status, target_of
from clusterwright_sandbox.aws.eks.model import Cluster
from clusterwright_sandbox.core import Arguments, Call, CloudError, Json, Request, World, json_response
from clusterwright_sandbox.core.calls import OUTSIDER_HEADER, StandardError
from clusterwright_sandbox.core.listening import hang_up, listen, read_request
from clusterwright_sandbox.core.server import exchange

MAX_BODY = 4 << 20  # Above kube-apiserver's own limit, so that the refusal is its own.
STANDARD_ERRORS = {
    "throttle": (429, "TooManyRequests"),
    "unavailable": (503, "ServiceUnavailable"),
    "internal": (500, "InternalError"),
    "denied": (403, "Forbidden"),
}


class ApiServer(Protocol):
    """What stands behind the port for one cluster."""

    async def answer(self, api_request: ApiRequest) -> web.Response: ...

    async def stop(self) -> None: ...


class Mode(Arguments):
    real: StrictBool


class Endpoint:
    def __init__(self, world: World, address: Address, find: Callable[[str], Cluster | None]) -> None:
        self._world, self._address, self._find = world, address, find
        self._port = contextlib.AsyncExitStack()
        self._mode = Mode(real=False)
        self._servers: dict[str, ApiServer] = {}
        world.control("GET", "/eks/endpoints", lambda _: self._mode.model_dump())
        world.control("POST", "/eks/endpoints", self._choose)

    def _choose(self, args: Json) -> None:
        """A cluster keeps the server that it had at its first use."""
        self._mode = Mode(**args)

    async def start(self) -> None:
        tls = self._address.authority.server_context("kube-apiserver")
        self._address.url = await self._port.enter_async_context(listen(self._handle, tls=tls))

    async def stop(self) -> None:
        await asyncio.gather(*(server.stop() for server in self._servers.values()))
        await self._port.aclose()

    async def _handle(self, http: web.BaseRequest) -> web.StreamResponse:
        call = self.identify(await read_request(http.clone(client_max_size=MAX_BODY)))
        if call and (response := await exchange(self._world, self, call)) is not None:
            return await response.relay(http) if isinstance(response, Watch) else response
        return hang_up(http)

    def identify(self, request: Request) -> Call | None:
        """None for a cluster that nobody could connect to."""
        cluster_id, _, rest = request.path.removeprefix("/clusters/").partition("/")
        cluster, path = self._find(cluster_id), f"/{rest}".rstrip("/")
        if cluster is None or not cluster.is_up:
            return None
        query = dict(parse_qsl(request.query))
        target = target_of(request.method, path, query)
        call = Call(
            request,
            "kubernetes",
            target.operation if target else "Discover",
            request.method != "GET",
            cluster.region.account,
            cluster.region.name,
        )
        call.resource = "/".join(filter(None, (cluster.name, *(target.key[1:] if target else ()))))
        call.outsider = OUTSIDER_HEADER in request.headers
        try:
            key = auth.authenticate(cluster, request.headers.get("Authorization", ""))
            call.access_key, call.outsider = key.id, call.outsider or key.outsider
            call.params = {"query": query, "body": read_body(request)}
            identity = auth.identity_of(cluster, key, target.namespace if target else "")
            call.context = cluster, ApiRequest(request, path, target, identity, **call.params)
        except CloudError as error:
            call.refusal = error
        is_hidden = (
            not cluster.network["endpointPublicAccess"]
            and self._world.switches["eks.private_endpoints_unreachable"]
        )
        return None if is_hidden and not call.outsider else call

    async def apply(self, call: Call) -> web.Response:
        cluster, api_request = call.context
        if api_request.path == "/version":  # One kube-apiserver stands in for every version.
            return json_response(api.discover(cluster, api_request.path))
        if cluster.id not in self._servers:
            self._servers[cluster.id] = RealServer(cluster) if self._mode.real else FakeServer(cluster)
        return await self._servers[cluster.id].answer(api_request)

    def standard_error(self, call: Call, kind: StandardError) -> CloudError:
        code, reason = STANDARD_ERRORS[kind]
        return CloudError(code, reason, f"{call.operation} failed: {reason}")

    def refuse(self, call: Call, error: CloudError) -> web.Response:
        failure = {"status": "Failure", "reason": error.code, "message": error.message}
        return status(error.status, failure | {"details": error.details})
