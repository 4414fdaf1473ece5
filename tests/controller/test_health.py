"""What fails the probes, and what the logs look like."""

import json
import logging
import sys
import time
from types import SimpleNamespace

import pytest
import requests

from clusterwright.controller.health import LONGEST_PASS, LONGEST_TURN, Probes, serve_http
from clusterwright.controller.logs import JsonFormatter, TextFormatter
from clusterwright.controller.streams import Stream
from clusterwright.refs import SECRET
from clusterwright_sandbox.process import free_port


@pytest.fixture
def health():
    stream = Stream(SECRET, "shop", required=True, store=None, on_gone=None, error="")
    watches = SimpleNamespace(streams=[stream], missing=[], last_turn=time.monotonic())
    return Probes(
        watches, SimpleNamespace(longest_pass=lambda: 0), SimpleNamespace(last_turn=time.monotonic())
    )


@pytest.fixture
def probe(health):
    serve_http("127.0.0.1", port := free_port(), {"/healthz": health.stuck, "/readyz": health.unready})
    with requests.Session() as session:
        session.trust_env = False
        yield lambda path: session.get(f"http://127.0.0.1:{port}{path}", timeout=60)


@pytest.mark.parametrize(
    ("part", "named"),
    [
        (lambda health: health.watches.streams[0], "the watch of secrets in shop"),
        (lambda health: health.watches, "discovery"),
        (lambda health: health.leadership, "the Lease's loop"),
    ],
)
def test_a_loop_that_has_stopped_fails_both_probes(part, named, health, probe):
    assert probe("/healthz").text == "ok\n"
    part(health).last_turn -= LONGEST_TURN + 1
    for path in ("/healthz", "/readyz"):
        assert (probe(path).status_code, probe(path).text) == (503, f"{named} has stopped\n")


def test_a_pass_that_never_ends_fails_liveness(health, probe):
    health.queue.longest_pass = lambda: LONGEST_PASS + 1
    assert probe("/healthz").status_code == 503


def test_a_watch_that_keeps_trying_fails_only_readiness(health, probe):
    health.watches.streams[0].error = "the API server did not answer"
    assert [probe(path).status_code for path in ("/healthz", "/readyz", "/other")] == [200, 503, 404]


def test_a_log_entry_names_its_object_and_keeps_a_clouds_text_in_one_line():
    try:
        raise ValueError("cause")
    except ValueError:
        record = logging.LogRecord("x", logging.WARNING, "", 0, "said %s", ('"a"\nb',), sys.exc_info())
    record.object = "MskCluster/orders"
    entry = json.loads(JsonFormatter().format(record))
    assert (entry["object"], entry["message"]) == ("MskCluster/orders", 'said "a"\nb')
    assert entry["exception"].endswith("ValueError: cause")
    assert TextFormatter().format(record).splitlines()[0].endswith('Z WARNING MskCluster/orders said "a" b')
