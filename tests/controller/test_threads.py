"""No background thread ends unnoticed."""

import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from clusterwright.api.managed import KubeObject
from clusterwright.controller.events import Events
from clusterwright.controller.queue import WorkQueue
from clusterwright.controller.store import Priority
from clusterwright.kube.client import Kube, KubeError
from clusterwright.kube.kubeconfig import Kubeconfig
from clusterwright.names import PROVIDER_CONFIG
from clusterwright.refs import ObjectRef
from tests.support import eventually
from tests.support.msk import configuration
from tests.support.objects import merged


def test_events_go_on_after_any_exception():
    posted = []

    def request(method, path, event):
        if event["reason"] == "First":
            raise ValueError
        posted.append(event["reason"])

    events = Events(SimpleNamespace(request=request))
    for reason in ("First", "Second"):
        events.post(KubeObject(merged(configuration(), {"metadata": {"uid": "1"}})), reason, "")
    eventually(lambda: posted == ["Second"], 10)


def test_a_pass_for_which_no_thread_can_start_is_not_lost(monkeypatch):
    release, done = threading.Event(), []
    queue = WorkQueue(lambda key, _: release.wait() and done.append(key.name))
    queue.set_open(True)
    queue.add(ObjectRef(PROVIDER_CONFIG, "first"), "lane", Priority.EDIT)

    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    try:
        queue.add(ObjectRef(PROVIDER_CONFIG, "second"), "lane", Priority.EDIT)
    finally:
        release.set()
    eventually(lambda: done == ["first", "second"], 10)


def test_the_process_ends_with_the_thread_that_times_its_polls():
    script = """
import threading
from clusterwright.controller.queue import WorkQueue
WorkQueue._keep_time = lambda self: 1 / 0
WorkQueue(print)
for thread in threading.enumerate():
    if thread.name == "timers":
        thread.join()
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode == 2
    assert "The timers thread failed" in result.stderr


@pytest.mark.parametrize(("status", "page"), [(200, b"<html>"), (200, b"[]"), (502, b"<html>")])
def test_a_gateways_page_is_an_ordinary_failure(status, page, tmp_path, monkeypatch):
    class Gateway(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(page)

    with HTTPServer(("127.0.0.1", 0), Gateway) as gateway:
        threading.Thread(target=gateway.handle_request, daemon=True).start()
        (tmp_path / "config").write_text(
            f"clusters: [{{name: a, cluster: {{server: 'http://127.0.0.1:{gateway.server_port}'}}}}]\n"
            "contexts: [{name: a, context: {cluster: a}}]\ncurrent-context: a\n"
        )
        monkeypatch.setenv("KUBECONFIG", str(tmp_path / "config"))
        with pytest.raises(KubeError):
            Kube(Kubeconfig()).request("GET", "/apis")
