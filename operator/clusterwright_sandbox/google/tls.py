"""The sandbox over HTTPS, since google-auth sends an impersonation request to no other scheme."""

import contextlib
import functools

from clusterwright_sandbox.core import Json, World, server
from clusterwright_sandbox.core.listening import listen
from clusterwright_sandbox.core.tls import Authority

_AUTHORITY = Authority("sandbox-google")
CERTIFICATE = _AUTHORITY.new_root()


class TlsListener:
    """A second port with the same routes, which opens on first use."""

    def __init__(self, world: World) -> None:
        self._handle = functools.partial(server.handle, world)
        self._port = contextlib.AsyncExitStack()
        self._url = ""

    async def open(self, _: Json) -> Json:
        if not self._url:
            port = listen(self._handle, tls=_AUTHORITY.server_context("googleapis"))
            self._url = await self._port.enter_async_context(port)
        return {"url": self._url, "certificate": CERTIFICATE}

    async def close(self) -> None:
        await self._port.aclose()
