"""Follows kopf's lists and watches from its HTTP session, for what its handlers are never told: whether a
watch works, whether it may have missed something, and which objects a new list no longer holds.

kopf resumes a watch from the last resource version that it saw. After etcd is restored, that version belongs
to a history that no longer exists. The API server accepts it all the same, and sends nothing until its own
versions have caught up. A restore always breaks the connection, so only a watch that ran its full time is
resumed. After any other, kopf is told that its version has expired, and it lists again.

The session is kopf's public way in, but the order of its requests and its answer to an expired version are
not promised. So pyproject.toml bounds kopf and aiohttp, and a test runs this against both.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus

import aiohttp
import orjson
from aiohttp.base_protocol import BaseProtocol

from clusterwright.controller.store import CachedObject, Store
from clusterwright.jsontypes import Json
from clusterwright.refs import ApiKind

STARTING = "starting"
# The API server answers 429 while it fills its cache of a kind, as after every install and restart.
PATIENCE = 30.0
# Short watches notice a connection that has silently died. The server ends them, or else we do.
WATCH_SECONDS, WATCH_TIMEOUT = 20, 25
EXPIRED = orjson.dumps({"type": "ERROR", "object": {"code": HTTPStatus.GONE}}) + b"\n"

log = logging.getLogger(__name__)


@dataclass
class Stream:
    """The watch of one kind, in one namespace or in all."""

    api: ApiKind
    namespace: str
    required: bool
    store: Store
    on_gone: Callable[[Json], None]
    error: str = STARTING
    last_turn: float = field(default_factory=time.monotonic)
    _put_off_since: float | None = None
    _watch_began: float | None = None
    _lapsed: bool = False  # Something may have been missed since the last list.
    _unlisted: dict[str, CachedObject] = field(default_factory=dict)

    def __str__(self) -> str:
        name = f"{self.api.plural}.{self.api.group}".rstrip(".")
        return f"{name} in {self.namespace}" if self.namespace else name

    async def follow(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        self.last_turn, watching = time.monotonic(), "watch" in request.url.query
        if self._watch_began is not None:
            lasted, self._watch_began = self.last_turn - self._watch_began, None
            self._lapsed |= not WATCH_SECONDS - 1 < lasted < WATCH_TIMEOUT - 1
        if not watching and "continue" not in request.url.query:
            self._lapsed = False
            self._unlisted = {stored.uid: stored for stored in self.store.all(self.api)}
        try:
            response = await send(request)
        except BaseException:  # A timeout arrives as a cancellation.
            if not request.session.closed:
                self._report("the API server did not answer")
            raise
        if response.status == HTTPStatus.TOO_MANY_REQUESTS and self._is_patient():
            return response
        if not response.ok:
            self._report(f"the API server answered {response.status} {response.reason}")
        elif watching and self._lapsed:
            _expire(response)
        elif watching:
            self._put_off_since, self._watch_began = None, time.monotonic()
            self._report("")
        elif self._unlisted:
            self._sweep(orjson.loads(await response.read()))
        return response

    def _is_patient(self) -> bool:
        self._put_off_since = self._put_off_since or self.last_turn
        return self.last_turn < self._put_off_since + PATIENCE

    def _sweep(self, page: Json) -> None:
        """An object that was deleted while the watch was down gets no event, and would stay for ever."""
        for item in page["items"]:
            self._unlisted.pop(item["metadata"]["uid"], None)
        if page["metadata"].get("continue"):
            return
        gone, self._unlisted = self._unlisted, {}
        for body in (stored.body for stored in gone.values()):
            if self.namespace in ("", body["metadata"].get("namespace")):
                self.on_gone(body)

    def _report(self, error: str) -> None:
        if error and error != self.error:
            log.warning("Cannot watch %s, and will keep trying: %s", self, error)
        elif not error and self.error not in ("", STARTING):
            log.info("Watching %s again", self)
        self.error, self._lapsed = error, bool(error)
        self.store.set_watched(self.api, not error)


def _expire(response: aiohttp.ClientResponse) -> None:
    """Puts the event that makes kopf list again in the place of the watch's own.

    aiohttp has no public way for a middleware to make a response, so the real one gets another body.
    """
    response.close()
    response.content = aiohttp.StreamReader(BaseProtocol(asyncio.get_running_loop()), len(EXPIRED))
    response.content.feed_data(EXPIRED)
    response.content.feed_eof()
