"""The probes, and the HTTP server that gives them and the metrics."""

import contextlib
import socket
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from http.server import ThreadingHTTPServer
from typing import Any

from prometheus_client import MetricsHandler

from clusterwright.controller.leadership import Leadership
from clusterwright.controller.queue import WorkQueue
from clusterwright.controller.threads import start_vital
from clusterwright.controller.watches import Watches

# Every loop turns within 30 s, even while the API server is away, and every call in a pass has a timeout.
LONGEST_TURN = 120.0
LONGEST_PASS = 900.0


@dataclass(frozen=True)
class Probes:
    watches: Watches
    queue: WorkQueue
    leadership: Leadership | None

    def stuck(self) -> list[str]:
        """What a restart would cure. An outage is not among it: restarts would only delay the recovery."""
        turns = {f"the watch of {stream}": stream.last_turn for stream in self.watches.streams}
        turns["discovery"] = self.watches.last_turn
        if self.leadership:
            turns["the Lease's loop"] = self.leadership.last_turn
        now = time.monotonic()
        found = [f"{name} has stopped" for name, last in turns.items() if now - last > LONGEST_TURN]
        if self.queue.longest_pass() > LONGEST_PASS:
            found.append(f"a pass has run for over {LONGEST_PASS:g} s")
        return found

    def unready(self) -> list[str]:
        """A standby is ready too, or no rollout could finish."""
        broken = [stream for stream in self.watches.streams if stream.required and stream.error]
        missing = [f"the CRD of {api.kind} is not installed" for api in self.watches.missing]
        return [*self.stuck(), *missing, *(f"{stream}: {stream.error}" for stream in broken)]


def serve_http(address: str, port: int, probes: Mapping[str, Callable[[], list[str]]]) -> None:
    """Serves /metrics and the probes in the background. Raises OSError if the port cannot be had."""

    class Handler(MetricsHandler):
        timeout = 30

        def do_GET(self) -> None:  # noqa: N802
            path = self.path.partition("?")[0]
            if path == "/metrics":
                super().do_GET()
            elif path in probes:
                errors = probes[path]()
                self.send_response(503 if errors else 200)
                self.send_header("Content-Type", "text/plain; charset=utf-8")
                self.end_headers()
                self.wfile.write("".join(f"{line}\n" for line in errors or ["ok"]).encode())
            else:
                self.send_error(404)

        def handle(self) -> None:
            with contextlib.suppress(ConnectionError):  # The kubelet hangs up once it has the status.
                super().handle()

        def log_message(self, format: str, *args: Any) -> None:
            pass

    class Server(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if ":" in address else socket.AF_INET

    start_vital("http", Server((address, port), Handler).serve_forever)
