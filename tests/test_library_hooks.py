"""Where we rely on more than a library promises. Each test fails if the library changes under us."""

import asyncio
import contextlib
import platform
import subprocess
import sys

import pytest
from botocore.loaders import Loader

from clusterwright.api.options import Options
from clusterwright.clouds.aws import session as aws_session
from clusterwright.clouds.budget import Budgets
from clusterwright.clouds.google import session as google_session
from clusterwright.clouds.google.calls import hub, multicloud
from clusterwright.clouds.google.provider import connect
from clusterwright.clouds.provider_config import Gcp
from clusterwright.controller.controller import Controller
from clusterwright.controller.streams import Stream
from clusterwright.controller.watches import Watches, watcher_tasks
from clusterwright.engine.cloud import Place
from clusterwright.engine.errors import CloudError
from clusterwright.kube.client import Kube
from clusterwright.kube.kubeconfig import Kubeconfig
from clusterwright.names import PROVIDER_CONFIG
from clusterwright_sandbox.credentials import google_key


def python(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)


@pytest.fixture
def watches(sandbox, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", sandbox.env["KUBECONFIG"])
    server = Kubeconfig()
    return Watches(Controller(Options(installation="here"), Kube(server), lambda: None), server)


def once_watching(watches, look):
    """Runs the real kopf until every watch works, and gives what `look` then finds."""

    async def run():
        kopf = asyncio.create_task(watches._run_kopf())
        async with asyncio.timeout(120):
            while not watches.streams or any(stream.error for stream in watches.streams):
                await asyncio.sleep(0.05)
        found = look()
        [operator] = (
            task for task in asyncio.all_tasks() if getattr(task.get_coro(), "__name__", "") == "operator"
        )
        operator.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await kopf
        return found

    return asyncio.run(run())


def test_kopfs_watchers_are_found_by_name(watches):
    assert len(once_watching(watches, watcher_tasks)) == len(watches.streams)


def test_kopf_lists_again_when_a_stream_expires_its_watch(watches, monkeypatch):
    requests, follow = [], Stream.follow

    async def with_one_lapse(stream, request, send):
        if stream.api == PROVIDER_CONFIG:
            requests.append("watch" if "watch" in request.url.query else "list")
            stream._lapsed |= len(requests) == 2
        return await follow(stream, request, send)

    monkeypatch.setattr(Stream, "follow", with_one_lapse)
    assert once_watching(watches, requests.copy) == ["list", "watch", "list", "watch"]


def test_the_kubernetes_package_loads_without_google_auth_and_leaves_it_importable():
    script = """
import sys
import clusterwright.controller.watches
print(any(name.startswith("google.") for name in sys.modules))
import google.auth
print(callable(google.auth.default))
"""
    assert python(script).stdout.split() == ["False", "True"]


@pytest.mark.parametrize(
    ("region", "call"),
    [
        ("global", hub("DeleteFeature", name="projects/demo/locations/global/features/servicemesh")),
        ("us-west1", multicloud("DeleteAwsCluster", name="projects/demo/locations/us-west1/awsClusters/a")),
    ],
)
def test_googles_transports_send_through_our_session(cloud, monkeypatch, region, call):
    """Their own would send without our credentials, time-outs and refusal of redirects."""
    sent, send = [], google_session._Http.send

    def recorded(self, request, **options):
        sent.append(request.method)
        return send(self, request, **options)

    monkeypatch.setattr(google_session._Http, "send", recorded)
    credentials = {"source": "Secret", "secretRef": {"namespace": "default", "name": "google", "key": "key"}}
    config = Gcp.model_validate(
        {"project": "demo", "credentials": credentials, "endpoint": {"url": cloud.url}}
    )
    google = connect(config, lambda *_: google_key(), Budgets()).cloud(Place(region, ""))
    with pytest.raises(CloudError):  # There is nothing to delete.
        google.write(call, lambda: None)
    assert sent.count("DELETE") == 1


def without_prose(value):
    if isinstance(value, list):
        return [without_prose(item) for item in value]
    if not isinstance(value, dict):
        return value
    prose = isinstance(value.get("documentation"), str)
    return {key: without_prose(item) for key, item in value.items() if not (prose and key == "documentation")}


def test_botocores_models_load_whole_but_for_their_prose():
    theirs = Loader().load_service_model("sts", "service-2")
    assert aws_session._loader.load_service_model("sts", "service-2") == without_prose(theirs) != theirs


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has a heap for each thread")
def test_threads_share_one_heap():
    script = """
import ctypes, threading
from clusterwright.controller.process import share_one_heap
share_one_heap()
thread = threading.Thread(target=bytearray, args=[10_000])
thread.start()
thread.join()
ctypes.CDLL(None).malloc_stats()
"""
    assert python(script).stderr.count("Arena ") == 1
