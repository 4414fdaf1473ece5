"""What every pass in one process shares."""

from collections.abc import Callable
from dataclasses import dataclass

from clusterwright.api.managed import KubeObject
from clusterwright.api.options import Options
from clusterwright.clouds.connections import Connections
from clusterwright.controller.events import Events
from clusterwright.controller.store import Preconditions, Store
from clusterwright.engine.errors import Interrupted
from clusterwright.jsontypes import Json
from clusterwright.kube.client import Kube, KubeError, path_of
from clusterwright.names import FINALIZER
from clusterwright.refs import ObjectRef


@dataclass(frozen=True)
class Runtime:
    options: Options
    kube: Kube
    store: Store
    connections: Connections
    events: Events
    check_leadership: Callable[[], None]  # Raises Interrupted.

    def patch(self, key: ObjectRef, patch: Json | list[Json], subresource: str = "") -> Json:
        self.check_leadership()
        self.store.check_watched(key)
        try:
            body = self.kube.patch(path_of(key) + subresource, patch)
        except KubeError as error:
            if error.status in (404, 409, 422):
                self.store.fetch(key)  # Our copy may be stale, or the object gone.
            raise
        self.store.put(key.api, body, known_only=True)
        return body

    def patch_metadata(
        self, key: ObjectRef, found: KubeObject, *, finalizer: bool, annotations: Json | None = None
    ) -> Json:
        """Fails with 409 unless `found` is the object as it stands."""
        finalizers = [name for name in found.metadata.get("finalizers", ()) if name != FINALIZER]
        metadata = {"resourceVersion": found.metadata["resourceVersion"], "annotations": annotations or {}}
        if finalizer != found.has_finalizer:
            metadata["finalizers"] = [*finalizers, FINALIZER] if finalizer else finalizers
        return self.patch(key, {"metadata": metadata})

    def write_status(self, key: ObjectRef, found: KubeObject, status: Json) -> Json:
        """Needs no version check: it says which generation it describes."""
        if (known := self.store.peek(key)) and known.preconditions.went_back_from(Preconditions.of(found)):
            raise Interrupted  # It would record parts that the restored spec never named.
        same_object = {"op": "test", "path": "/metadata/uid", "value": found.metadata["uid"]}
        return self.patch(key, [same_object, {"op": "add", "path": "/status", "value": status}], "/status")
