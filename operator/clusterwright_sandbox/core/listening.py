"""An HTTP or HTTPS port on loopback."""

import asyncio
import contextlib
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

from aiohttp import web

from clusterwright_sandbox.core.calls import Request

Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]


@contextlib.asynccontextmanager
async def listen(handler: Handler, port: int = 0, tls: ssl.SSLContext | None = None) -> AsyncIterator[str]:
    """Serve until the block ends, and give the URL. No handler outlives the block."""
    handling: set[asyncio.Task[Any]] = set()

    async def handle(http: web.BaseRequest) -> web.StreamResponse:
        task = asyncio.current_task()
        assert task
        handling.add(task)
        try:
            return await handler(http)
        finally:
            handling.discard(task)

    runner = web.ServerRunner(web.Server(handle, access_log=None), shutdown_timeout=0.2)
    with socket.create_server(("127.0.0.1", port)) as listener:
        await runner.setup()
        try:
            await web.SockSite(runner, listener, ssl_context=tls, backlog=1024).start()
            yield f"{'https' if tls else 'http'}://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            await runner.cleanup()
            # A call goes on when its caller hangs up, as in a real cloud, and aiohttp then forgets it.
            for task in handling:
                task.cancel()
            await asyncio.gather(*handling, return_exceptions=True)


async def read_request(http: web.BaseRequest) -> Request:
    path, _, query = http.raw_path.partition("?")
    return Request(http.method, path, query, http.headers, await http.read())


def hang_up(http: web.BaseRequest) -> web.Response:
    """Close the connection. The reply is only for aiohttp, which needs one."""
    if http.transport:
        http.transport.abort()
    return web.Response()
