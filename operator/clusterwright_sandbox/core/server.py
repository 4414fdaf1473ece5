"""The loopback HTTP server: every cloud call is identified, logged, exposed to faults and applied here."""

import asyncio
import contextlib
import functools
import logging
from collections.abc import AsyncIterator

from aiohttp import web

from clusterwright_sandbox.core import control
from clusterwright_sandbox.core.calls import OUTSIDER_HEADER, Call, Cloud, CloudError, json_response
from clusterwright_sandbox.core.faults import Fault
from clusterwright_sandbox.core.listening import hang_up, listen, read_request
from clusterwright_sandbox.core.log import LoggedCall
from clusterwright_sandbox.core.world import World

logger = logging.getLogger(__name__)

SIMULATOR_BUG = "SimulatorBug"
"""The error code of a call that a simulator crashed on."""


@contextlib.asynccontextmanager
async def serve(world: World, port: int = 0) -> AsyncIterator[str]:
    async with contextlib.AsyncExitStack() as stack:
        for stop in world.on_stop:
            stack.push_async_callback(stop)
        for start in world.on_start:
            await start()
        world.url = await stack.enter_async_context(listen(functools.partial(handle, world), port))
        stack.callback(world.faults.clear)
        stack.callback(world.durations.cancel_all)
        yield world.url


async def handle(world: World, http: web.BaseRequest) -> web.StreamResponse:
    request = await read_request(http)
    if handler := world.routes.get((request.method, request.path)):
        return await control.answer(handler, dict(http.query), request.body)
    for cloud in world.clouds:
        if call := cloud.identify(request):
            call.outsider |= OUTSIDER_HEADER in http.headers
            response = await exchange(world, cloud, call)
            return hang_up(http) if response is None else response
    return json_response({"message": f"The sandbox serves no {request.method} {request.path}."}, 404)


async def exchange(world: World, cloud: Cloud, call: Call) -> web.Response | None:
    """Log a call, expose it to faults and apply it. Gives the reply, or None to drop the connection."""
    entry = world.log.record(call)
    if fault := world.faults.match_call(call):
        entry.fault = fault.spec.effect
        return await _apply_fault(fault, cloud, call, entry)
    return await _apply(cloud, call, entry)


async def _apply_fault(fault: Fault, cloud: Cloud, call: Call, entry: LoggedCall) -> web.Response | None:
    match fault.spec.effect:
        case "error":
            call.refusal = fault.error(cloud, call)
        case "stale":
            call.stale = True
        case "delay":
            await asyncio.sleep(fault.spec.seconds)
        case "hang-before":
            await fault.hang()
            return None
    response = await _apply(cloud, call, entry)
    if fault.spec.effect == "hang-after":
        await fault.hang()
    return None if fault.spec.effect == "drop" else response


async def _apply(cloud: Cloud, call: Call, entry: LoggedCall) -> web.Response:
    try:
        if call.refusal:
            raise call.refusal
        response = await cloud.apply(call)
    except CloudError as error:
        entry.error = error.code
        response = cloud.refuse(call, error)
    except Exception as bug:
        logger.exception("The simulator failed on %s %s", call.service, call.operation)
        entry.error = SIMULATOR_BUG
        response = cloud.refuse(call, CloudError(500, SIMULATOR_BUG, repr(bug)))
    entry.status = response.status
    return response
