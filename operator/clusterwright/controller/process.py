"""The operator as a process: its start, its threads and its exit."""

import ctypes
import gc
import logging
import os
import signal
import sys
import time
from typing import NoReturn
from urllib.parse import urlencode

from prometheus_client import REGISTRY, disable_created_metrics

from clusterwright.api.options import Options
from clusterwright.controller.controller import Controller
from clusterwright.controller.health import Probes, serve_http
from clusterwright.controller.leadership import Leadership
from clusterwright.controller.metrics import LEADER, StateCollector
from clusterwright.controller.threads import start_vital
from clusterwright.controller.watches import Watches
from clusterwright.kube.client import Kube, KubeError, collection_path
from clusterwright.kube.kubeconfig import BadKubeconfig, Kubeconfig
from clusterwright.names import PROVIDER_CONFIG

DRAIN_SECONDS = 0.5
M_ARENA_MAX = -8  # From glibc's malloc.h.

log = logging.getLogger(__name__)


class CannotStart(Exception):
    """The message is for the user."""


def connect(installation: str | None, selector: str | None) -> tuple[Kubeconfig, str]:
    """A server that has been seen to work, and the installation's id."""
    try:
        server = Kubeconfig()
    except BadKubeconfig as error:
        raise CannotStart(str(error)) from None
    kube = Kube(server)
    try:
        # The API server is the judge of the selector's syntax.
        kube.find(
            f"{collection_path(PROVIDER_CONFIG)}?{urlencode({'limit': 1, 'labelSelector': selector or ''})}"
        )
        return server, installation or kube.default_installation()
    except KubeError as error:
        subject = "--selector" if error.status == 400 and selector else server.url
        raise CannotStart(f"cannot use {subject}: {error}") from None


def serve(options: Options, server: Kubeconfig, lease: str | None, http: tuple[str, int]) -> NoReturn:
    """Runs until SIGTERM or SIGINT. Without a Lease, this replica always leads."""
    if lease:
        _warm_up()
    _tune_interpreter()

    kube = Kube(server)
    leadership = Leadership(kube, options.namespace, lease) if lease else None
    controller = Controller(options, kube, leadership.check if leadership else lambda: None)
    watches = Watches(controller, server)
    if http[1]:
        _expose(controller, Probes(watches, controller.queue, leadership), *http)

    def stop(*_: object) -> None:
        controller.queue.drain(DRAIN_SECONDS)
        if leadership:
            leadership.resign()
        os._exit(0)  # A pass that hangs on a cloud must not hold up the exit; the next leader resumes it.

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)
    log.info("Started as installation %s", options.installation)
    start_vital("watches", watches.run)
    if leadership:
        start_vital("lease", lambda: leadership.campaign(controller.queue, controller.start_term))
    else:
        controller.queue.set_open(True)
    while True:
        # Python runs handlers in this thread only, and a signal that lands on another does not wake it.
        time.sleep(0.1)


def _tune_interpreter() -> None:
    # An edit gives up the interpreter at each request, and should not wait 5 ms to get it back.
    sys.setswitchinterval(0.001)
    gc.collect()
    gc.freeze()
    gc.set_threshold(3000, 5, 10)
    share_one_heap()


def share_one_heap() -> None:
    """Threads run one at a time, so a heap for each would only hold on to freed memory.

    Python has no call for this, and glibc reads MALLOC_ARENA_MAX before our code runs. Other C libraries
    lack the function, or ignore the request.
    """
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(M_ARENA_MAX, 1)


def _warm_up() -> None:
    """Loading the SDK would be most of a handover's time, so it is done in advance. This makes no call."""
    from clusterwright.clouds.aws.session import Session

    session = Session(None, None)
    for service in ("sts", "kafka", "eks"):
        session.client(service, "us-east-1")


def _expose(controller: Controller, probes: Probes, address: str, port: int) -> None:
    disable_created_metrics()  # type: ignore[no-untyped-call]
    REGISTRY.register(StateCollector(controller.store, controller.queue, lambda: probes.watches.streams))
    LEADER.set_function(lambda: probes.leadership is None or probes.leadership.leading)
    try:
        serve_http(address, port, {"/healthz": probes.stuck, "/readyz": probes.unready})
    except OSError as error:
        raise CannotStart(f"cannot serve metrics on {address} port {port}: {error}") from None
