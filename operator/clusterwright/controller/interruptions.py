"""What a pass that was stopped halfway leaves to the next one."""

import contextlib

from clusterwright.api.status import memory_of
from clusterwright.controller.reconciler import ObjectReconciler
from clusterwright.engine.errors import Interrupted
from clusterwright.kube.client import KubeError
from clusterwright.names import HOME


def keep_progress(stopped: ObjectReconciler) -> None:
    """Keeps the ids and running operations that the pass learnt, in memory and then in status."""
    request, host, state = stopped.request, stopped.host, stopped.state
    if request is None:
        return
    progress = memory_of(request)
    if not host.sent:
        # Nothing was built on its choices, and the edit may have been made to change them.
        progress["chosen"] = stopped.managed.status.get("chosen", {})
    state.unsaved = progress
    with contextlib.suppress(KubeError, Interrupted):
        if host.wrote:
            host.write_status(
                {name: value for name, value in (host.latest.status | progress).items() if value}
            )
            state.unsaved = None
        touched = request.memory.has_resources
        if HOME in host.latest.annotations and not (stopped.managed.home or touched):
            # It made nothing there, so the user may still point the object elsewhere.
            metadata = {"uid": host.latest.metadata["uid"], "annotations": {HOME: None}}
            stopped.runtime.patch(host.key, {"metadata": metadata})
