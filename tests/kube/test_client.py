"""One error model, and no request sent twice. The server is a stand-in on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from clusterwright.kube.client import NOT_CONNECTED, NOT_JSON, Kube, KubeError
from clusterwright.kube.kubeconfig import Kubeconfig


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append((self.headers, body))
        if self.server.status is None:
            return  # Hangs up.
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(self.server.page)

    do_GET = do_PUT = do_PATCH = do_DELETE = answer  # noqa: N815


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.status, server.page = [], 200, b"{}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def configure(server, tmp_path, monkeypatch):
    def configure(token="first", scheme="http"):
        (tmp_path / "config").write_text(
            f"clusters: [{{name: a, cluster: {{server: '{scheme}://127.0.0.1:{server.server_port}'}}}}]\n"
            f"users: [{{name: a, user: {{token: {token}}}}}]\n"
            "contexts: [{name: a, context: {cluster: a, user: a}}]\ncurrent-context: a\n"
        )
        monkeypatch.setenv("KUBECONFIG", str(tmp_path / "config"))
        return Kube(Kubeconfig())

    return configure


def failure(kube, method="GET"):
    with pytest.raises(KubeError) as caught:
        kube.request(method, "/apis", timeout=5)
    return caught.value


@pytest.mark.parametrize("method", ["GET", "PUT", "DELETE"])
@pytest.mark.parametrize("status", [None, 307, 429, 503])
def test_a_request_is_neither_repeated_nor_redirected(server, configure, method, status):
    server.status = status
    assert failure(configure(), method).status == (status or 0)
    assert len(server.seen) == 1


def test_an_error_carries_the_servers_reason_and_causes(server, configure):
    causes = [{"reason": "DisruptionBudget", "message": "needs 2"}]
    status = {"message": "no", "reason": "TooManyRequests", "details": {"causes": causes}}
    server.status, server.page = 429, json.dumps(status).encode()
    assert vars(failure(configure())) == vars(KubeError(429, "no", "TooManyRequests", causes))


def test_no_answer_says_what_went_wrong(server, configure):
    server.page = b"<html>"
    assert failure(configure()).reason == NOT_JSON
    server.status = None
    kube = configure()
    server.shutdown()
    server.server_close()
    assert failure(kube).reason == NOT_CONNECTED


def test_a_failed_handshake_is_no_answer(configure):
    assert failure(configure(scheme="https")).status == 0


def test_a_rotated_token_is_used_after_a_401(server, configure):
    kube, server.status = configure("first"), 401
    configure("second")
    failure(kube)
    failure(kube)
    assert [headers["Authorization"] for headers, _ in server.seen] == ["Bearer first", "Bearer second"]


@pytest.mark.parametrize(
    ("patch", "flavour"),
    [({"a": None, "é": "🦉", "n": 2**62}, "merge"), ([{"op": "remove", "path": "/a"}], "json")],
)
def test_a_patch_arrives_whole(server, configure, patch, flavour):
    configure().patch("/apis/a", patch)
    [(headers, body)] = server.seen
    assert (headers["Content-Type"], json.loads(body)) == (f"application/{flavour}-patch+json", patch)
