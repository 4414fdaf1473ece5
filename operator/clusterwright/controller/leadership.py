"""Leadership through a Lease.

The leader trusts its Lease for less time than the other replicas respect it, counted from before it asked to
renew. No clocks are compared, and a leader that is frozen or cut off has stopped before the next one starts.
The elector in the `kubernetes` package cannot promise that: its renewal has no time-out, and it offers no
deadline that each write could be checked against.
"""

import logging
import secrets
import socket
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Protocol

from clusterwright.engine.errors import Interrupted
from clusterwright.jsontypes import Json
from clusterwright.kube.client import Kube, KubeError, collection_path, path_of
from clusterwright.refs import ApiKind, ObjectRef

LEASE = ApiKind("coordination.k8s.io", "v1", "Lease", namespaced=True)
NEVER = float("-inf")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Timing:
    duration: int = 15  # How long others respect a Lease that does not change.
    deadline: float = 10  # How long its holder trusts it.
    renew: float = 2
    retry: float = 0.4  # Also how soon a standby notices a handover.
    request: float = 3


class Work(Protocol):
    """What only the leader may run."""

    def set_open(self, is_open: bool) -> None: ...

    def longest_pass(self) -> float: ...


class Leadership:
    def __init__(self, kube: Kube, namespace: str, name: str, timing: Timing | None = None) -> None:
        self.identity = f"{socket.gethostname()}_{secrets.token_hex(4)}"
        self.last_turn = time.monotonic()
        self._kube, self._timing = kube, timing or Timing()
        self._ref = ObjectRef(LEASE, name, namespace)
        self._path = path_of(self._ref)
        self._trusted_until = NEVER
        self._seen: Json | None = None
        self._respected_until = NEVER
        self._complaint = ""
        self._resigned = threading.Event()
        self._turn = threading.Lock()

    @property
    def leading(self) -> bool:
        return time.monotonic() < self._trusted_until and not self._resigned.is_set()

    def check(self) -> None:
        if not self.leading:
            raise Interrupted

    def campaign(self, work: Work, on_new_term: Callable[[], None]) -> None:
        """Runs until `resign`. Before taking the Lease, it calls `on_new_term` with no pass running."""
        was_leading = False
        while not self._resigned.is_set():
            with self._turn:
                renewed = self._try(work, on_new_term)
            if was_leading != (leading := self.leading):
                log.info("Leading" if leading else "No longer leading")
                work.set_open(leading)
            was_leading, self.last_turn = leading, time.monotonic()
            self._resigned.wait(self._timing.renew if renewed else self._timing.retry)

    def resign(self) -> None:
        """Stops every write, then frees the Lease so that a standby need not wait for it to expire."""
        self._resigned.set()
        if not self._turn.acquire(timeout=self._timing.request):
            return
        try:
            if self._is_mine(self._seen) and (lease := self._read()) and self._is_mine(lease):
                self._write(lease, {"holderIdentity": None})
        except KubeError as error:
            log.warning("The Lease could not be freed, so it will expire: %s", error)
        finally:
            self._turn.release()

    def _try(self, work: Work, on_new_term: Callable[[], None]) -> bool:
        began = time.monotonic()
        try:
            lease = self._read()
            if self._is_mine(lease):
                self._write(lease, {})
            else:
                self._trusted_until = NEVER
                work.set_open(False)
                # A pass from an earlier term knows nothing of what the leader in between has done.
                if time.monotonic() < self._respected_until or work.longest_pass():
                    return False
                on_new_term()
                transitions = lease["spec"].get("leaseTransitions", 0) + 1 if lease else 0
                self._write(lease, {"acquireTime": _now(), "leaseTransitions": transitions})
        except KubeError as error:
            if error.status != 409 and self._complaint != str(error):
                log.warning("%s is out of reach: %s", self._ref.in_words, error)
                self._complaint = str(error)
            return False
        self._trusted_until, self._complaint = began + self._timing.deadline, ""
        return True

    def _is_mine(self, lease: Json | None) -> bool:
        return lease is not None and lease["spec"].get("holderIdentity") == self.identity

    def _read(self) -> Json | None:
        lease = self._kube.find(self._path, timeout=self._timing.request)
        if lease != self._seen:
            # The holder of a Lease that has been deleted may not know yet.
            latest = lease or self._seen or {}
            held = latest["spec"].get("holderIdentity") and not self._is_mine(latest)
            duration = latest["spec"].get("leaseDurationSeconds", self._timing.duration)
            self._seen, self._respected_until = lease, time.monotonic() + duration if held else NEVER
        return lease

    def _write(self, lease: Json | None, changes: Json) -> None:
        """Fails with 409 if another replica has written since `lease` was read."""
        body = lease or {"metadata": {"name": self._ref.name}, "spec": {}}
        mine = {
            "holderIdentity": self.identity,
            "leaseDurationSeconds": self._timing.duration,
            "renewTime": _now(),
        }
        self._seen = self._kube.request(
            "PUT" if lease else "POST",
            self._path if lease else collection_path(LEASE, self._ref.namespace),
            body | {"spec": body["spec"] | mine | changes},
            timeout=self._timing.request,
        )


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
