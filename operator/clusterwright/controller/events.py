"""Posts Kubernetes events in the background, and logs the same line."""

import logging
import queue
import time
from typing import cast

from clusterwright.api.managed import KubeObject
from clusterwright.api.status import clipped, now
from clusterwright.controller.threads import start_vital
from clusterwright.engine.packing import pack, unpack
from clusterwright.jsontypes import Json
from clusterwright.kube.client import Kube, KubeError, collection_path
from clusterwright.refs import ApiKind

EVENT = ApiKind("", "v1", "Event", namespaced=True)
BACKLOG = 20_000
MESSAGE_LENGTH = 1024

log = logging.getLogger(__name__)


class Events:
    def __init__(self, kube: Kube) -> None:
        self._kube = kube
        self._backlog: queue.Queue[bytes] = queue.Queue(BACKLOG)
        start_vital("events", self._post_all)

    def post(self, about: KubeObject, reason: str, message: str, *, warning: bool = False) -> None:
        log.log(
            logging.WARNING if warning else logging.INFO,
            "%s: %s",
            reason,
            message,
            extra={"object": str(about)},
        )
        ref = about.ref
        subject = {"apiVersion": ref.api.api_version, "kind": ref.kind, "name": ref.name}
        if ref.namespace:
            subject["namespace"] = ref.namespace
        event = {
            "metadata": {
                "name": f"{about.metadata['uid']}.{time.time_ns():x}",
                # Kubernetes keeps the events of cluster-scoped objects in the default namespace.
                "namespace": ref.namespace or "default",
            },
            "involvedObject": subject | {"uid": about.metadata["uid"]},
            "type": "Warning" if warning else "Normal",
            "reason": reason,
            "message": clipped(message, MESSAGE_LENGTH),
            "source": {"component": "clusterwright"},
            "firstTimestamp": now(),
            "lastTimestamp": now(),
            "count": 1,
        }
        try:
            self._backlog.put_nowait(pack(event))
        except queue.Full:
            log.debug("An event was dropped")  # Events are a courtesy, and must never slow a pass.

    def _post_all(self) -> None:
        while True:
            try:
                event = cast(Json, unpack(self._backlog.get()))
                self._kube.request("POST", collection_path(EVENT, event["metadata"]["namespace"]), event)
            except KubeError as error:
                log.warning("An event could not be posted: %s", error)
            except Exception:
                log.exception("An event could not be posted")
