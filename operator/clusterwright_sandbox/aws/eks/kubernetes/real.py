"""One cluster's real API server, from its first use until the cluster goes."""

import asyncio
import contextlib
import logging

import aiohttp
from aiohttp import web
from yarl import URL

from clusterwright_sandbox.aws.eks.kubernetes import workloads
from clusterwright_sandbox.aws.eks.kubernetes.launch import ControlPlaneLauncher, group_of, scratch_folder
from clusterwright_sandbox.aws.eks.kubernetes.mirror import Mirror
from clusterwright_sandbox.aws.eks.kubernetes.request import ApiRequest
from clusterwright_sandbox.aws.eks.model import Cluster
from clusterwright_sandbox.aws.eks.objects import RESOURCES
from clusterwright_sandbox.core import CloudError

logger = logging.getLogger(__name__)

# How long a request waits for the start. Clients give up after about 30 s, so they are told to retry first.
PATIENCE = 15
# Between looks at the server and at AWS. Pods are read each time, and the rest at every fifth.
TICK = 0.3
PASSED_ON = ("accept", "content-type", "user-agent", "impersonate-")
PASSED_BACK = ("content-type", "retry-after", "warning", "location", "audit-id")


class Watch(web.Response):
    """Stands for a stream while the call is logged and meets its faults."""

    def __init__(self, upstream: aiohttp.ClientResponse) -> None:
        super().__init__()
        self._upstream = upstream

    async def relay(self, http: web.BaseRequest) -> web.StreamResponse:
        response = web.StreamResponse(headers=_passed_back(self._upstream))
        with contextlib.closing(self._upstream), contextlib.suppress(aiohttp.ClientError, ConnectionError):
            await response.prepare(http)
            while http.transport and not self._upstream.content.at_eof():
                with contextlib.suppress(TimeoutError):  # Look now and then whether the caller has left.
                    await response.write(await asyncio.wait_for(self._upstream.content.readany(), 5))
        return response


def _passed_back(upstream: aiohttp.ClientResponse) -> list[tuple[str, str]]:
    return [(name, value) for name, value in upstream.headers.items() if name.lower() in PASSED_BACK]


class RealServer:
    _session: aiohttp.ClientSession
    _mirror: Mirror

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._turn = asyncio.Lock()
        self._is_stopped = self._is_serving = False
        self._problem = "is starting"
        self._started = asyncio.Event()  # Also set if the start fails.
        self._life = asyncio.create_task(self._live())

    async def stop(self) -> None:
        self._is_stopped = True
        await self._life

    @property
    def _is_wanted(self) -> bool:
        return self._cluster.is_up and not self._is_stopped

    async def _live(self) -> None:
        processes = contextlib.ExitStack()
        try:
            await self._serve(processes)
            self._problem = "has stopped"
        except Exception as error:
            self._problem = f"has failed: {error}"
            if self._is_wanted:
                logger.exception("The API server of %s failed", self._cluster.name)
        finally:
            self._is_serving = self._cluster.objects.is_mirror = False
            self._started.set()
            await asyncio.to_thread(processes.close)

    async def _serve(self, processes: contextlib.ExitStack) -> None:
        service_cidr = self._cluster.record["kubernetesNetworkConfig"]["serviceIpv4Cidr"]
        launch = ControlPlaneLauncher(processes.enter_context(scratch_folder()), service_cidr)
        start = asyncio.create_task(asyncio.to_thread(launch.start, processes))
        while not start.done():
            if not self._is_wanted:
                launch.plane.abandoned.set()
            await asyncio.wait([start], timeout=TICK)
        connector = aiohttp.TCPConnector(ssl=start.result(), limit=0)
        async with aiohttp.ClientSession(
            launch.plane.url, connector=connector, timeout=aiohttp.ClientTimeout()
        ) as self._session:
            self._mirror = Mirror(self._cluster.objects, self._session)
            await self._sync(*RESOURCES)
            self._is_serving = True
            self._started.set()
            ticks = 0
            while self._is_wanted:
                await asyncio.sleep(TICK)
                launch.plane.check_running()
                ticks += 1
                await self._sync(*(["pods"] if ticks % 5 else RESOURCES))

    async def _sync(self, *resources: str) -> None:
        async with self._turn:
            try:
                await self._mirror.pull(*resources)
                if self._cluster.is_up:
                    workloads.settle(self._cluster)
                await self._mirror.push()
            except (CloudError, aiohttp.ClientError) as error:
                logger.warning("The cluster %s is behind until the next try: %r", self._cluster.name, error)

    async def answer(self, api_request: ApiRequest) -> web.Response:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._started.wait(), PATIENCE)
        try:
            if self._is_serving:
                return await self._pass_on(api_request)
        except aiohttp.ClientError as error:
            raise CloudError(503, "ServiceUnavailable", f"The API server did not answer: {error}") from error
        pause = {} if self._started.is_set() else {"retryAfterSeconds": 1}
        raise CloudError(503, "ServiceUnavailable", f"The cluster's API server {self._problem}", **pause)

    async def _pass_on(self, api_request: ApiRequest) -> web.Response:
        request, target, identity = api_request.request, api_request.target, api_request.identity
        mirrored = target.resource if target and target.resource in RESOURCES else None
        if mirrored:
            await self._sync()  # A caller sees what has happened in AWS so far.
        headers = [
            *((name, value) for name, value in request.headers.items() if name.lower().startswith(PASSED_ON)),
            ("X-Remote-User", identity.username),
            *(("X-Remote-Group", group) for group in (*identity.groups, *map(group_of, identity.policies))),
        ]
        url = URL.build(path=api_request.path or "/", query_string=request.query, encoded=True)
        upstream = await self._session.request(
            request.method, url, data=request.body or None, headers=headers, allow_redirects=False
        )
        if upstream.ok and target and target.verb == "Watch":
            return Watch(upstream)
        body = await upstream.read()
        if mirrored and upstream.ok and request.method != "GET" and self._is_serving:
            await self._sync(mirrored)
        return web.Response(status=upstream.status, body=body, headers=_passed_back(upstream))
