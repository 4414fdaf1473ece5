"""The watched objects, and who must be woken when one changes."""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, cast

import orjson

from clusterwright.api.managed import KubeObject, Managed
from clusterwright.api.renames import by_resource
from clusterwright.engine.errors import Interrupted
from clusterwright.engine.packing import pack, unpack
from clusterwright.jsontypes import Json
from clusterwright.kinds.catalog import CATALOG
from clusterwright.kube.client import Kube
from clusterwright.names import (
    EXTERNAL_NAME,
    LAST_APPLIED,
    POLL_INTERVAL,
    PROVIDER_CONFIG,
    RECONCILE_REQUESTED,
)
from clusterwright.refs import SECRET, ApiKind, ObjectRef

MANAGED = frozenset(entry.api for entry in CATALOG.values())
ANY = ""  # In place of a name: every object of the kind.


class Priority(IntEnum):
    EDIT = 0
    NEW = 1
    ROUTINE = 2


class Preconditions(NamedTuple):
    """What must not change between a pass's start and its writes.

    Unlike `KubeObject.intent`, it leaves out the annotations that only say when to look.
    """

    uid: str
    generation: int
    spec: int  # A hash. After etcd is restored, one generation can stand for two specs.
    rest: int

    @classmethod
    def of(cls, found: KubeObject) -> "Preconditions":
        annotations = found.annotations | {POLL_INTERVAL: "", RECONCILE_REQUESTED: ""}
        rest = KubeObject({"metadata": found.metadata | {"annotations": annotations}}).intent
        spec = hash(orjson.dumps(found.spec, option=orjson.OPT_SORT_KEYS))
        return cls(found.metadata["uid"], found.generation, spec, rest)

    def went_back_from(self, earlier: "Preconditions") -> bool:
        """Whether this is older than what was seen earlier, which only a restore of etcd explains."""
        if self.uid != earlier.uid or self.generation > earlier.generation:
            return False
        return (self.generation, self.spec) != (earlier.generation, earlier.spec)


@dataclass(frozen=True, slots=True)
class CachedObject:
    packed: bytes
    uid: str
    version: int
    labels: Mapping[str, str] | None
    intent: int
    preconditions: Preconditions
    outputs: int  # Changes when what it gives to its dependants may have.
    has_finalizer: bool
    has_status: bool
    conditions: tuple[tuple[str, str], ...]
    lane: Hashable
    index_keys: tuple[Hashable, ...]

    @property
    def body(self) -> Json:
        return cast(Json, unpack(self.packed))


def by_provider_config(config: ObjectRef) -> Hashable:
    """The index key of the objects that use it."""
    return config


class Store:
    def __init__(
        self, kube: Kube, selector: str | None, wake: Callable[[ObjectRef, Hashable, Priority], None]
    ) -> None:
        self._kube, self._selector, self._wake = kube, selector, wake
        self._objects: defaultdict[ApiKind, dict[ObjectRef, CachedObject]] = defaultdict(dict)
        self._index: defaultdict[Hashable, set[ObjectRef]] = defaultdict(set)
        self._dependants: defaultdict[ObjectRef, set[ObjectRef]] = defaultdict(set)
        self._drops = 0  # Since dependants that have gone were last forgotten.
        self._listed: set[ApiKind] = set()
        self._unwatched: dict[ApiKind, set[ObjectRef]] = {}  # With the objects whose writes were put off.
        self._lock, self._listing = threading.RLock(), threading.Lock()

    def put(self, api: ApiKind, body: Json, *, listed: bool = False, known_only: bool = False) -> None:
        """`known_only` is for replies to our own requests, which must not undo a deletion."""
        key, new = ObjectRef.of(api, body), _stored(api, body)
        with self._lock:
            old = self._objects[api].get(key)
            if old is None and known_only:
                return
            # After etcd is restored from a backup, versions go backwards; the watch then lists again.
            if old and (old == new if listed else old.version >= new.version):
                return
            self._replace(key, old, new)
            if (api in MANAGED or api == PROVIDER_CONFIG) and (
                priority := _priority(old, new, body)
            ) is not None:
                self._wake(key, new.lane, priority)
            if old is None or old.outputs != new.outputs:
                self.wake_dependants(key)

    def drop(self, key: ObjectRef, uid: str) -> None:
        with self._lock:
            if (old := self._objects[key.api].get(key)) and old.uid == uid:
                self._replace(key, old, None)
                self.wake_dependants(key)
                self._drops += 1
                if self._drops > sum(map(len, self._objects.values())):
                    self._forget_gone_dependants()

    def set_watched(self, api: ApiKind, watched: bool) -> None:
        with self._lock:
            if watched:
                self.wake(self._unwatched.pop(api, ()), Priority.NEW)
            else:
                self._unwatched.setdefault(api, set())

    def check_watched(self, key: ObjectRef) -> None:
        """Raises Interrupted while a pause or a restore could go unseen. The object is woken afterwards."""
        with self._lock:
            if key.api in self._unwatched:
                self._unwatched[key.api].add(key)
                raise Interrupted

    def peek(self, key: ObjectRef) -> CachedObject | None:
        return self._objects[key.api].get(key)

    def get(self, key: ObjectRef, *, dependant: ObjectRef | None = None) -> Json | None:
        if dependant is not None:
            self.depend(dependant, key)
        stored = self.peek(key)
        return stored.body if stored else None

    def select(self, api: ApiKind, labels: Mapping[str, str], *, dependant: ObjectRef) -> list[Json]:
        self.depend(dependant, ObjectRef(api, ANY))
        found = [stored for stored in self.all(api) if labels.items() <= (stored.labels or {}).items()]
        return [stored.body for stored in found]

    def all(self, api: ApiKind) -> list[CachedObject]:
        with self._lock:
            return list(self._objects[api].values())

    def by_index(self, name: Hashable) -> list[ObjectRef]:
        with self._lock:
            return sorted(self._index.get(name, ()), key=lambda key: key.qualified_name)

    def ensure_listed(self, api: ApiKind) -> None:
        """Lists a kind once. kopf does not say when its own first listing has ended."""
        if api in self._listed:
            return
        with self._listing:
            if api not in self._listed:
                for body in self._kube.items(api, labelSelector=self._selector if api in MANAGED else None):
                    self.put(api, body)
                self._listed.add(api)

    def fetch(self, key: ObjectRef) -> Json | None:
        """Reads an object from the API server. One that is gone, or has left this shard, is dropped."""
        known = self.peek(key)
        selector = self._selector if key.api in MANAGED else None
        body = next(
            self._kube.items(
                key.api, key.namespace, fieldSelector=f"metadata.name={key.name}", labelSelector=selector
            ),
            None,
        )
        if body is not None:
            self.put(key.api, body, known_only=True)
        elif known is not None:
            self.drop(key, known.uid)
        return body

    def depend(self, dependant: ObjectRef, key: ObjectRef) -> None:
        with self._lock:
            self._dependants[key].add(dependant)

    def wake_dependants(self, key: ObjectRef) -> None:
        """Each dependant signs up again in its next pass, if it still needs to."""
        with self._lock:
            self.wake(
                {*self._dependants.pop(key, ()), *self._dependants.pop(ObjectRef(key.api, ANY), ())},
                Priority.NEW,
            )

    def wake(self, keys: Iterable[ObjectRef], priority: Priority) -> None:
        for key in keys:
            if stored := self.peek(key):
                self._wake(key, stored.lane, priority)

    def _forget_gone_dependants(self) -> None:
        """A target that never changes, such as a ProviderConfig, would hold their keys for ever."""
        kept = {target: set(filter(self.peek, keys)) for target, keys in self._dependants.items()}
        self._dependants = defaultdict(set, {target: keys for target, keys in kept.items() if keys})
        self._drops = 0

    def _replace(self, key: ObjectRef, old: CachedObject | None, new: CachedObject | None) -> None:
        for name in old.index_keys if old else ():
            self._index[name].discard(key)
            if not self._index[name]:
                del self._index[name]
        if new is None:
            del self._objects[key.api][key]
            return
        self._objects[key.api][key] = new
        for name in new.index_keys:
            self._index[name].add(key)


def _priority(old: CachedObject | None, new: CachedObject, body: Json) -> Priority | None:
    """None for a change that needs no pass, such as our own write."""
    if old is None:
        found = KubeObject(body)
        return Priority.ROUTINE if found.observed and not found.deleting else Priority.NEW
    lost = (old.has_finalizer and not new.has_finalizer) or (old.has_status and not new.has_status)
    restored = new.version < old.version or new.preconditions.went_back_from(old.preconditions)
    return Priority.EDIT if lost or restored or old.intent != new.intent else None


def _stored(api: ApiKind, body: Json) -> CachedObject:
    metadata = {name: value for name, value in body["metadata"].items() if name != "managedFields"}
    found = KubeObject(body)
    metadata["annotations"] = {
        name: value for name, value in found.annotations.items() if name != LAST_APPLIED
    }
    kept = body | {"metadata": metadata, "kind": api.kind}
    lane: Hashable = api
    index_keys: tuple[Hashable, ...] = ()
    if api in MANAGED:
        kept["spec"] = found.spec  # What a null in it means depends on managedFields, which we drop.
        managed = Managed(kept)
        lane = managed.provider_config, managed.entry.cloud, managed.place.region
        index_keys = by_resource(managed), by_provider_config(managed.provider_config_ref)
    elif api not in (PROVIDER_CONFIG, SECRET):
        kept = {
            "kind": api.kind,
            "metadata": metadata,
            "status": {"atProvider": found.status.get("atProvider")},
        }

    outputs = [metadata.get("labels"), metadata.get("ownerReferences"), found.annotations.get(EXTERNAL_NAME)]
    outputs += [metadata["resourceVersion"] if api == SECRET else found.status.get("atProvider")]
    return CachedObject(
        packed=pack(kept),
        uid=metadata["uid"],
        version=int(metadata["resourceVersion"]),
        labels=metadata.get("labels"),
        intent=found.intent,
        preconditions=Preconditions.of(found),
        outputs=hash(orjson.dumps(outputs)),
        has_finalizer=found.has_finalizer,
        has_status=bool(found.status.get("conditions")),
        conditions=tuple((item["type"], item["status"]) for item in found.status.get("conditions", ())),
        lane=lane,
        index_keys=index_keys,
    )
