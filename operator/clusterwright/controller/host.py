"""The checks and Kubernetes writes that surround an object's cloud writes."""

import threading
import time

from clusterwright.api.managed import Managed
from clusterwright.api.references import referring_entries, refers_to
from clusterwright.api.renames import by_resource
from clusterwright.controller import metrics
from clusterwright.controller.deletion import check_before_delete
from clusterwright.controller.runtime import Runtime
from clusterwright.controller.store import CachedObject, Preconditions
from clusterwright.engine.errors import Interrupted
from clusterwright.engine.outcome import Outcome
from clusterwright.engine.ownership import Marker
from clusterwright.engine.request import Request
from clusterwright.jsontypes import Json
from clusterwright.kube.client import KubeError
from clusterwright.names import APPROVALS_USED, EXTERNAL_NAME, HOME, REPORTED_NAME

DRIFT_EVENTS = ("DriftRepaired", "ExternalResourceVanished")


def our_annotations(managed: Managed, outcome: Outcome, request: Request | None) -> dict[str, str | None]:
    """None removes an annotation."""
    if not managed.policies.manages:
        return {}
    if request is None or outcome.root_id is None:
        return {HOME: managed.home} if managed.home else {}
    # If nothing came of our writes, the user may still point the object elsewhere.
    touched = request.memory.has_resources
    approvals = "\n".join(f"{token}={key}" for token, key in sorted(request.memory.approvals.items()))
    annotations = {HOME: request.home if touched else None, APPROVALS_USED: approvals or None}
    if outcome.root_id and managed.external_name is None:
        return annotations | {EXTERNAL_NAME: outcome.root_id, REPORTED_NAME: outcome.root_id}
    if REPORTED_NAME in managed.annotations:
        return annotations | {EXTERNAL_NAME: managed.external_name, REPORTED_NAME: None}
    return annotations


class ObjectHost:
    def __init__(self, runtime: Runtime, managed: Managed, stored: Managed) -> None:
        self.runtime, self.key = runtime, managed.ref
        self.managed = managed  # As the pass began with it.
        self.latest = stored  # As our last request saw it.
        self.home = ""
        self.fresh_since = time.monotonic()  # Earlier, if the pass takes up the reads of a stopped one.
        self.wrote = False  # The pass has reached a cloud write.
        self.sent = False  # And one has passed its last check.
        self._preconditions = Preconditions.of(managed)
        self._neighbours = self._find_neighbours() if managed.deleting else {}
        self._lock = threading.Lock()

    def prepare_write(self) -> None:
        """Only a pass's first write asks the API server. For the others, the watch's copy answers."""
        with self._lock:
            self._check_store()
            if self.wrote:
                return
            # A patch names the version that we hold, so it proves what a read would.
            if not self._ensure_metadata({HOME: self.home}):
                self._refresh()
                self._ensure_metadata({HOME: self.home})
            if Preconditions.of(self.latest) != self._preconditions:
                raise Interrupted
            if self.managed.deleting:
                check_before_delete(self.runtime, self.managed, self.home)
            self.wrote = True

    def begin_write(self) -> None:
        self.runtime.check_leadership()
        self.sent = True

    def _check_store(self) -> None:
        """Stops the pass if anything that it was decided on has changed. The next pass decides again."""
        self.runtime.store.check_watched(self.key)
        stored = self.runtime.store.peek(self.key)
        if (
            stored is None
            or stored.preconditions != self._preconditions
            or (self.wrote and not stored.has_finalizer)
        ):
            raise Interrupted
        if self.managed.deleting and self._has_new_neighbour():
            raise Interrupted

    def _has_new_neighbour(self) -> bool:
        """Whether a duplicate or a referrer has arrived or changed since the deletion's guards were asked."""
        known, self._neighbours = self._neighbours, self._find_neighbours()
        for preconditions in self._neighbours.keys() - known.keys():
            other = Managed(self._neighbours[preconditions].body)
            if by_resource(other) == by_resource(self.managed) or refers_to(other, self.managed):
                self._neighbours = known  # So that the pass's other threads stop too.
                return True
        return False

    def _find_neighbours(self) -> dict[Preconditions, CachedObject]:
        """The objects that could hold this one's deletion, as they stand."""
        store = self.runtime.store
        found = [store.peek(key) for key in store.by_index(by_resource(self.managed))]
        for entry in referring_entries(self.managed.entry):
            found += store.all(entry.api)
        return {stored.preconditions: stored for stored in found if stored}

    def save(self, memory: Json) -> None:
        with self._lock:
            status = (
                self.latest.status | memory | {"parts": self.latest.status.get("parts", {}) | memory["parts"]}
            )
            self.write_status({name: value for name, value in status.items() if value})

    def event(self, reason: str, message: str, *, warning: bool = False) -> None:
        if reason in DRIFT_EVENTS:
            metrics.DRIFT.labels(self.managed.entry.name).inc()
        self.runtime.events.post(self.managed, reason, message, warning=warning)

    def write_status(self, status: Json) -> None:
        if status != self.latest.status:
            self.latest = Managed(self.runtime.write_status(self.key, self.managed, status))

    def update_metadata(self, outcome: Outcome, request: Request | None) -> None:
        """Brings the finalizer and our annotations into line with what the pass found."""
        manages = self.managed.policies.manages and (outcome.writable or self.managed.home)
        if manages or outcome.connection is not None or self.latest.has_finalizer:
            self._ensure_metadata(our_annotations(self.managed, outcome, request))

    def late_initialize(self, fields: Json) -> None:
        """Fails with 409 rather than overwrite a value that the user has just set."""
        if self.latest.generation == self.managed.generation:
            version = {"resourceVersion": self.latest.metadata["resourceVersion"]}
            self.runtime.patch(self.key, {"metadata": version, "spec": {"forProvider": fields}})

    def release(self) -> None:
        self.runtime.patch_metadata(self.key, self.latest, finalizer=False)

    def _ensure_metadata(self, annotations: dict[str, str | None]) -> bool:
        """Makes sure of the finalizer and these annotations, and says whether that took a write."""
        for retry in (True, False):
            latest = self.latest
            if Preconditions.of(latest) != self._preconditions:
                return False  # The next pass is already queued.
            changed = {
                name: value for name, value in annotations.items() if latest.annotations.get(name) != value
            }
            finalizer = latest.has_finalizer or not latest.deleting
            if not changed and finalizer == latest.has_finalizer:
                return False
            try:
                self.latest = Managed(
                    self.runtime.patch_metadata(self.key, latest, finalizer=finalizer, annotations=changed)
                )
                break
            except KubeError as error:
                if not (retry and error.status == 409):
                    raise
                self._refresh()
        return True

    def _refresh(self) -> None:
        """The watch can miss a forced deletion, and such a ghost must never write to the cloud."""
        if (body := self.runtime.store.fetch(self.key)) is None:
            raise Interrupted
        self.latest = Managed(body)

    def name_owner(self, marker: Marker) -> str | None:
        """The object in this cluster that the marker stands for."""
        for key in self.runtime.store.by_index(by_resource(self.managed)):
            if marker == Marker.of(self.runtime.options.installation, key):
                return key.in_words
        return None
