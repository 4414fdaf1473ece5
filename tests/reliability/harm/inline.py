"""A whole simulated cloud, its clock and the operator's calls to it, on one thread and with no socket.

The SDKs still build and parse each call, and the simulators still check and answer it. Signatures and the
network are left out. The clock, every random id and the order in which a pass visits its parts come from
the seed, so that a schedule takes the same course in any process.

Work that the cloud does later inherits the `cause` of the call that began it. So a node that dies a minute
after a write is still put down to that write.
"""

import contextlib
import heapq
import io
import itertools
import os
import random
import time
from concurrent.futures import Future
from datetime import UTC, datetime
from types import SimpleNamespace
from unittest import mock
from urllib.parse import urlsplit

import time_machine
import urllib3
from botocore.awsrequest import AWSResponse
from botocore.exceptions import ConnectionClosedError
from moto.moto_api._internal import mock_random
from urllib3 import HTTPHeaderDict

from clusterwright.clouds.aws import cluster_api
from clusterwright.clouds.aws.session import Session
from clusterwright.engine import edges
from clusterwright_sandbox.aws.front import aws_of
from clusterwright_sandbox.core import Request
from clusterwright_sandbox.core.server import SIMULATOR_BUG, exchange
from clusterwright_sandbox.credentials import DEFAULT_KEY_ID
from clusterwright_sandbox.simulators import build_world
from tests.reliability.harm.replies import Replies
from tests.support.clock import TICK

START = datetime(2027, 1, 1, tzinfo=UTC).timestamp()
_clients = {}


def finish(coroutine):
    """Nothing that the simulators await here takes time."""
    try:
        coroutine.send(None)
    except StopIteration as stop:
        return stop.value
    raise AssertionError("a simulator waited")


class _Timer(SimpleNamespace):
    def cancel(self):
        self.fire = None


class Clock:
    """Also stands in for the simulators' event loop. Their timers fire while something sleeps."""

    def __init__(self, calendar):
        self.cause, self.replies = None, Replies()
        self.after_timer = lambda: None
        self._calendar, self._now, self._timers = calendar, 0.0, []
        self._ticks, self._serial = itertools.count(), itertools.count()

    def time(self):
        return self._now

    def monotonic(self):
        return 1e5 + self._now + next(self._ticks) * TICK

    def call_at(self, when, fire):
        timer = _Timer(fire=fire, cause=self.cause)
        heapq.heappush(self._timers, (when, next(self._serial), timer))
        return timer

    async def run_in_executor(self, _, function, *args):
        return function(*args)

    @contextlib.contextmanager
    def caused_by(self, cause):
        before, self.cause = self.cause, cause
        try:
            yield
        finally:
            self.cause = before

    def sleep(self, seconds):
        end = self._now + seconds
        while self._timers and self._timers[0][0] <= end:
            when, _, timer = heapq.heappop(self._timers)
            if timer.fire:
                self._move_to(when)
                with self.caused_by(timer.cause):
                    timer.fire()
                    self.replies.forget_after("timer")
                    self.after_timer()
        self._move_to(end)

    def _move_to(self, moment):
        self._now = max(self._now, moment)
        self._calendar.move_to(START + self._now)


class _Visits:
    """Stands in for the engine's thread pool. Of the parts that could go at once, the seed picks one."""

    def __init__(self, chance):
        self._chance = chance

    def pool(self, *_):
        return contextlib.nullcontext(self)

    def submit(self, visit, key):
        future = Future()
        future.visit, future.key = visit, key
        return future

    def wait(self, futures, **_):
        future = self._chance.choice(sorted(futures, key=lambda each: each.key))
        future.set_result(future.visit(future.key))
        return SimpleNamespace(done=[future])


class InlineCloud:
    url = "https://sandbox.invalid"

    def __init__(self, seed, clock):
        self.clock, self.world = clock, build_world(seed)
        self.world.url = self.url
        self.eks, self.msk = self.world.simulators["eks"], self.world.simulators["msk"]
        self.eks.address.url = "https://clusters.invalid"
        # Each write is passed here, as its call and a function that applies it and gives the reply.
        self.intercept = lambda call, apply: apply()

    def control(self, method, path, /, **args):
        self.clock.replies.forget_after("outsider")
        result = self.world.routes[method, path](args)
        return finish(result) if hasattr(result, "send") else result

    @property
    def crashes(self):
        return [
            f"{call.service} {call.operation}"
            for call in self.world.log.entries
            if call.error == SIMULATOR_BUG
        ]

    def _exchange(self, cloud, method, url, headers, body):
        target = urlsplit(url)
        headers = HTTPHeaderDict({name: _text(value) for name, value in headers.items()}, host=target.netloc)
        body = body.encode() if isinstance(body, str) else bytes(body or b"")
        if (call := cloud.identify(Request(method, target.path or "/", target.query, headers, body))) is None:
            return None

        def apply():
            if call.write:
                self.clock.replies.forget_after(call.service, call.params.get("RoleName"))
            return finish(exchange(self.world, cloud, call))

        return self.intercept(call, apply) if call.write else apply()

    def send_once(self, send):
        """A read that a fault could strike is always sent."""

        def remembering(session, call, region):
            if self.world.faults.active:
                return send(session, call, region)
            return self.clock.replies.get(call, lambda: send(session, call, region))

        return remembering

    def send_to_aws(self, request):
        reply = self._exchange(aws_of(self.world), request.method, request.url, request.headers, request.body)
        if reply is None:
            raise ConnectionClosedError(endpoint_url=request.url)
        raw = SimpleNamespace(stream=lambda: [reply.body or b""])
        return AWSResponse(request.url, reply.status, dict(reply.headers), raw)

    def send_to_cluster(self, method, url, *, body, headers, **_):
        reply = self._exchange(self.world.simulators["kubernetes"], method, url, headers, body)
        if reply is None:
            raise urllib3.exceptions.ProtocolError("Connection aborted.")
        return urllib3.HTTPResponse(io.BytesIO(reply.body), dict(reply.headers), reply.status)


def _new_client(session, service, region, build=Session._new_client):
    """Every schedule has the same key and endpoint, and a client keeps nothing else."""
    if (service, region) not in _clients:
        _clients[service, region] = build(session, service, region)
    return _clients[service, region]


def _sign(signer, request, **_):
    """The simulators learn the key, the region and the service from this header."""
    scope = f"{DEFAULT_KEY_ID}/20270101/{signer.region_name}/{signer.signing_name}/aws4_request"
    request.headers["Authorization"] = f"AWS4-HMAC-SHA256 Credential={scope}, SignedHeaders=host, Signature=0"


def _text(value):
    return value.decode() if isinstance(value, bytes) else value


@contextlib.contextmanager
def inline_cloud(seed):
    visits = _Visits(random.Random(f"visits {seed}"))
    with contextlib.ExitStack() as stack:
        clock = Clock(stack.enter_context(time_machine.travel(START, tick=False)))
        stack.callback(random.setstate, random.getstate())
        stack.callback(mock_random.setstate, mock_random.getstate())
        stack.callback(cluster_api._client.cache_clear)
        for patch in (
            mock.patch.multiple(time, monotonic=clock.monotonic, sleep=clock.sleep),
            mock.patch.multiple(edges, ThreadPoolExecutor=visits.pool, wait=visits.wait),
            mock.patch.object(Session, "_new_client", _new_client),
            mock.patch("botocore.signers.RequestSigner.handler", _sign),
            mock.patch("clusterwright_sandbox.aws.keys.Signature.made_with", lambda *_: True),  # noqa: PT008
            mock.patch("asyncio.get_running_loop", lambda: clock),  # noqa: PT008
            mock.patch("socket.getaddrinfo", side_effect=AssertionError("a call tried to leave the process")),
            mock.patch.object(os, "urandom", random.Random(f"uuids {seed}").randbytes),
            mock.patch.object(random, "_urandom", random.Random(f"ids {seed}").randbytes),
        ):
            stack.enter_context(patch)
        cloud = InlineCloud(seed, clock)
        stack.enter_context(mock.patch("botocore.httpsession.URLLib3Session.send", cloud.send_to_aws))
        stack.enter_context(mock.patch("urllib3.PoolManager.request", cloud.send_to_cluster))
        stack.enter_context(mock.patch.object(Session, "send", cloud.send_once(Session.send)))
        stack.enter_context(mock.patch.dict(os.environ, no_proxy="*"))
        random.seed(seed)
        mock_random.seed(seed)
        yield cloud
