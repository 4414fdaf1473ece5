"""Reads the cloud through a cache, so that objects at rest share their calls.

Read freshness. Each reply is stored with the time at which it was asked for, and a `Reader` takes only
replies that are no older than its `since`. For a poll, that is the start of the wave in which all objects of
an account and region are checked, so one listing serves them all. After a write, the part's `since` moves to
that moment, so nothing is judged by a reply from before the write. Listings can lag behind the truth, so
before anything is written, or believed to be gone or broken, the part is read again with `fresh`, which makes
narrow calls only.
"""

import math
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self, cast

from clusterwright.engine.cloud import Call, Cloud, Listing, Watch
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Fault
from clusterwright.engine.packing import pack, unpack
from clusterwright.jsontypes import Json

# While resources are being waited for, a listing rests this many times as long as it took to fetch.
LISTING_REST = 2


@dataclass(slots=True)
class _Reply:
    lock: threading.Lock = field(default_factory=threading.Lock)
    asked_at: float = float("-inf")
    keep_until: float = float("-inf")
    value: bytes = b""


@dataclass(frozen=True)
class _Snapshot:
    asked_at: float = float("-inf")
    rests_until: float = float("-inf")
    pages: int = 1
    index: dict[str, list[bytes]] = field(default_factory=dict)


@dataclass
class _SharedList:
    lock: threading.Lock = field(default_factory=threading.Lock)
    snapshot: _Snapshot = field(default_factory=_Snapshot)
    misses: deque[float] = field(default_factory=deque)


class ReadCache:
    """Recent replies of one cloud."""

    def __init__(self, cloud: Cloud) -> None:
        self.cloud = cloud
        self.replies: defaultdict[str, _Reply] = defaultdict(_Reply)
        self.lists: defaultdict[str, _SharedList] = defaultdict(_SharedList)

    def foresee(self, call: Call, reply: Json) -> None:
        """For a plan: the reply that a read will get once another object's steps are done."""
        cached = self.replies[repr(call)]
        with cached.lock:
            # Resources that do not exist yet have no ids to tell their reads apart.
            is_ambiguous = cached.asked_at == math.inf and cached.value != pack(reply)
            cached.value = pack(
                (call.operation, "NotFound", "it is not created yet") if is_ambiguous else reply
            )
            cached.asked_at = math.inf

    def forget_before(self, moment: float) -> None:
        for key, reply in self.replies.copy().items():
            if max(reply.asked_at, reply.keep_until) < moment and not reply.lock.locked():
                del self.replies[key]
        for key, shared in self.lists.copy().items():
            if shared.snapshot.asked_at < moment and shared.snapshot.index:
                self.lists[key].snapshot = _Snapshot(pages=shared.snapshot.pages)


@dataclass(frozen=True)
class Reader:
    """Answers from replies that were asked for at `since` or later (monotonic time)."""

    cache: ReadCache
    since: float
    recent: float = float("-inf")  # A later bound, for a resource that is being waited for.
    urgent: bool = False  # Never pays for, or waits for, a shared listing.
    direct: bool = False  # Never trusts one either, because lists can lag.

    def fresh(self, since: float) -> Self:
        return replace(self, since=since, direct=True)

    def get(self, call: Call, *, max_age: float = 0) -> Json:
        """One reply. `max_age` keeps it for that long, for catalogues that hardly change."""
        return cast(Json, self._cached(repr(call), lambda: self.cache.cloud.read(call), max_age))

    def find(self, call: Call, *, max_age: float = 0) -> Json | None:
        """Like `get`, but None when the cloud says that there is no such thing."""
        try:
            return self.get(call, max_age=max_age)
        except CloudError as error:
            if error.fault is Fault.NOT_FOUND:
                return None
            raise

    def items(self, call: Call, key: str, *, max_age: float = 0) -> list[Any]:
        """The list under `key`, from every page."""

        def fetch() -> list[Any]:
            return [item for page in self.cache.cloud.pages(call) for item in page.get(key, ())]

        return cast(list[Any], self._cached(f"{key} of {call!r}", fetch, max_age))

    def lookup(
        self, listing: Listing, key: str, narrow: Call | Callable[[], Iterable[Json]] | None = None
    ) -> list[Json]:
        """The items with this key: from the shared listing, or from `narrow` where that is cheaper.

        `narrow` may be a filtered form of the listing's call. By default, it is that call itself.
        """
        snapshot = None if self.direct else self._snapshot(listing)
        if snapshot is None:
            found = narrow() if callable(narrow) else self.items(narrow or listing.call, listing.items)
            return [item for item in found if key in listing.keys(item)]
        return [unpack(item) for item in snapshot.index.get(key, ())]

    def still(self, watch: Watch) -> bool:
        """Whether a shared listing shows that nothing has happened."""
        snapshot = self._snapshot(watch.listing)
        items = snapshot.index.get(watch.key, ()) if snapshot else ()
        return [dig(unpack(item), watch.field) for item in items] == [watch.value]

    @property
    def _oldest(self) -> float:
        return max(self.since, self.recent)

    def _cached(self, key: str, fetch: Callable[[], object], max_age: float) -> object:
        reply = self.cache.replies[key]
        with reply.lock:
            now = time.monotonic()
            if reply.asked_at < self._oldest and min(reply.keep_until, reply.asked_at + max_age) < now:
                try:
                    value = fetch()
                except CloudError as error:
                    if error.fault is not Fault.NOT_FOUND:
                        raise
                    value, max_age = (error.operation, error.code, error.message), 0
                reply.value, reply.asked_at, reply.keep_until = pack(value), now, now + max_age
            value = unpack(reply.value)
        if isinstance(value, tuple):
            raise CloudError(Fault.NOT_FOUND, *value)
        return value

    def _serves(self, snapshot: _Snapshot) -> bool:
        resting = time.monotonic() < snapshot.rests_until
        return snapshot.asked_at >= (self.since if resting else self._oldest)

    def _snapshot(self, listing: Listing) -> _Snapshot | None:
        shared = self.cache.lists[repr(listing.call)]
        if self._serves(snapshot := shared.snapshot):
            return snapshot
        if self.urgent:
            return None
        with shared.lock:
            if self._serves(shared.snapshot):
                return shared.snapshot
            # List again only once narrow reads have cost as many calls as the listing would.
            shared.misses.append(time.monotonic())
            while len(shared.misses) > shared.snapshot.pages:
                shared.misses.popleft()
            if len(shared.misses) < shared.snapshot.pages or shared.misses[0] < self._oldest:
                return None
            shared.snapshot = self._list(listing)
            shared.misses.clear()
            return shared.snapshot

    def _list(self, listing: Listing) -> _Snapshot:
        asked_at, pages = time.monotonic(), 0
        index: dict[str, list[bytes]] = {}
        for page in self.cache.cloud.pages(listing.call):
            pages += 1
            for item in page.get(listing.items, ()):
                packed = pack(item)
                for key in listing.keys(item):
                    index.setdefault(key, []).append(packed)
        now = time.monotonic()
        return _Snapshot(asked_at, now + LISTING_REST * (now - asked_at), max(pages, 1), index)
