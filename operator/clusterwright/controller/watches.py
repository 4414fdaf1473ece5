"""kopf watches, and its handlers only feed the controller.

kopf learns at its start which kinds exist, and gives up on some errors. So it starts again when one of our
kinds or their targets comes or goes, and when it fails.
"""

import asyncio
import contextlib
import itertools
import logging
import time
from collections.abc import Iterator
from functools import partial
from typing import Any, NoReturn, cast

import aiohttp
import kopf

from clusterwright.controller.controller import Controller
from clusterwright.controller.secrets import OWNER_LABEL
from clusterwright.controller.store import MANAGED
from clusterwright.controller.streams import WATCH_SECONDS, WATCH_TIMEOUT, Stream
from clusterwright.jsontypes import Json
from clusterwright.kinds.catalog import CATALOG
from clusterwright.kube.client import PAGE_SIZE, USER_AGENT, KubeError, collection_path
from clusterwright.kube.kubeconfig import Kubeconfig
from clusterwright.names import PROVIDER_CONFIG
from clusterwright.refs import SECRET, ApiKind

OURS = MANAGED | {PROVIDER_CONFIG}
TARGETS = {target.api for entry in CATALOG.values() for link in entry.links for target in link.targets}
DISCOVERY_INTERVAL = 3.0
RESTART_DELAY = 1.0

log = logging.getLogger(__name__)


class _ForEver:
    """kopf exits when its back-offs run out. An outage of the API server must not do that."""

    def __iter__(self) -> Iterator[float]:
        return itertools.chain((0.5, 1), itertools.repeat(2))


class _NoDiffs(kopf.DiffBaseStorage):
    """kopf copies and compares each object for change handlers, of which we have none."""

    def build(self, **_: Any) -> Any:
        return {}

    def fetch(self, **_: Any) -> None:
        return None

    def store(self, **_: Any) -> None:
        raise NotImplementedError


class Watches:
    def __init__(self, controller: Controller, server: Kubeconfig) -> None:
        self._controller, self._server, self._kube = controller, server, controller.runtime.kube
        self._namespaces = list(dict.fromkeys(controller.runtime.options.secret_namespaces))
        self._streams: dict[str, Stream] = {}
        self._served: set[ApiKind] = set()
        self._next_login = 0.0
        self.last_turn = time.monotonic()

    @property
    def streams(self) -> list[Stream]:
        return list(self._streams.values())

    @property
    def missing(self) -> list[ApiKind]:
        return sorted(OURS - self._served, key=lambda api: api.kind)

    def run(self) -> NoReturn:
        """Needs a thread other than the main one, where kopf would take the signals."""
        while True:
            try:
                asyncio.run(self._run_kopf())
            except Exception as error:
                log.warning("The watches start again after %s: %s", type(error).__name__, error)
                time.sleep(RESTART_DELAY)

    async def _run_kopf(self) -> None:
        self._served = served = self._discover(known=set())
        if self.missing:
            kinds = ", ".join(api.kind for api in self.missing)
            log.warning("Waiting for the CRDs of %s; `clusterwright crds` prints them", kinds)
        self._streams = {
            collection_path(api, namespace): Stream(
                api,
                namespace,
                required=api in OURS or api == SECRET,
                store=self._controller.store,
                on_gone=partial(self._controller.on_event, api, "DELETED"),
            )
            for api in (*served, SECRET)
            for namespace in (api == SECRET and self._namespaces) or [""]
        }
        operator = asyncio.create_task(
            kopf.operator(
                registry=self._registry(served | {SECRET}),
                settings=_settings(self._controller.runtime.options.selector),
                standalone=True,
                # Or kopf asks for the user's name, and a pod's user has none.
                identity=cast(Any, USER_AGENT),
                clusterwide=not self._namespaces,
                namespaces=self._namespaces,
            )
        )
        while not (await asyncio.wait([operator], timeout=DISCOVERY_INTERVAL))[0]:
            if not operator.cancelling() and await asyncio.to_thread(self._discover, known=served) != served:
                operator.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await operator

    def _discover(self, known: set[ApiKind]) -> set[ApiKind]:
        """A kind that goes away needs no discovery: its watch fails."""
        self.last_turn = time.monotonic()
        try:
            return known | self._kube.served((OURS | TARGETS) - known)
        except KubeError:
            return self._served

    def _registry(self, apis: set[ApiKind]) -> kopf.OperatorRegistry:
        registry = kopf.OperatorRegistry()

        def listen(api: ApiKind) -> None:
            @kopf.on.event(
                api.group, api.version, api.plural, id=f"{api.plural}.{api.group}", registry=registry
            )
            async def on_event(event: kopf.RawEvent, **_: Any) -> None:
                self._controller.on_event(api, event["type"], cast(Json, event["object"]))

        for api in apis:
            listen(api)

        @kopf.on.login(registry=registry)
        async def login(**_: Any) -> kopf.AiohttpSession:
            return await self._login()

        @kopf.on.cleanup(registry=registry)
        async def stop_watchers(**_: Any) -> None:
            """When one watcher fails, kopf leaves the others running, and then hangs as it ends them."""
            watchers = watcher_tasks()
            for task in watchers:
                task.cancel()
            await asyncio.gather(*watchers, return_exceptions=True)

        return registry

    async def _login(self) -> kopf.AiohttpSession:
        """kopf asks again after a 401. It would exit if given the same token, so it gets a new session."""
        if self._next_login:
            await asyncio.sleep(max(self._next_login - time.monotonic(), 0))
            self._server.reload()
        self._next_login = time.monotonic() + RESTART_DELAY
        configuration = self._server.configuration
        tls = kopf.ConnectionInfo(
            server=configuration.host,
            ca_path=configuration.ssl_ca_cert,
            insecure=not configuration.verify_ssl,
            certificate_path=configuration.cert_file,
            private_key_path=configuration.key_file,
        )
        session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=tls.as_ssl_context()),
            headers={"User-Agent": USER_AGENT},
            proxy=configuration.proxy,
            middlewares=[self._send],
        )
        return kopf.AiohttpSession(server=configuration.host, aiohttp_session=session)

    async def _send(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        if authorization := self._server.authorization:
            request.headers["Authorization"] = authorization
        request.server_hostname = self._server.configuration.tls_server_name
        # Behind a gateway, the server's address has a path of its own.
        stream = next((each for path, each in self._streams.items() if request.url.path.endswith(path)), None)
        return await (stream.follow(request, send) if stream else send(request))


def watcher_tasks() -> list[asyncio.Task[Any]]:
    """kopf offers no handle on its watchers, so they are found by the names that it gives them."""
    return [task for task in asyncio.all_tasks() if task.get_name().startswith("watcher for ")]


def _settings(selector: str | None) -> kopf.OperatorSettings:
    settings = kopf.OperatorSettings()
    settings.posting.enabled = False
    # Or kopf kills the process some time after it is restarted.
    settings.process.ultimate_exiting_timeout = None
    # Scanning would watch every namespace and every CRD's whole schema, and need the right to.
    settings.scanning.disabled = True
    settings.persistence.diffbase_storage = _NoDiffs()
    settings.queueing.idle_timeout = 0.1  # An idle worker per object costs more than the object.
    settings.watching.chunk_size = PAGE_SIZE
    settings.watching.server_timeout = WATCH_SECONDS
    settings.watching.client_timeout = settings.watching.inactivity_timeout = WATCH_TIMEOUT
    settings.networking.connect_timeout, settings.networking.request_timeout = 5, 30
    settings.networking.error_backoffs = _ForEver()
    settings.watching.label_selectors["", "v1", "secrets"] = OWNER_LABEL
    for api in MANAGED if selector else ():
        settings.watching.label_selectors[api.group, api.version, api.plural] = str(selector)
    return settings
