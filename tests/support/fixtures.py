"""The fixtures that `tests/` and `e2e/` share, as a pytest plugin."""

import os
from collections import Counter, defaultdict

import pytest

from clusterwright_sandbox.kubernetes.api import KubeError
from clusterwright_sandbox.kubernetes.control_plane import ControlPlane
from clusterwright_sandbox.sandbox import Sandbox, install_crds
from tests.support import eventually, start_cloud

GROUP = "clusterwright.io"


def pytest_configure():
    os.environ.update(AWS_EC2_METADATA_DISABLED="true", NO_GCE_CHECK="true")


@pytest.hookimpl(tryfirst=True)  # Before `-m` selects.
def pytest_collection_modifyitems(items):
    for item in items:
        builds_eks = "eks_cluster_config" in item.path.parts and "cloud" in item.fixturenames
        if builds_eks or "control_plane" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


def pytest_terminal_summary(terminalreporter):
    totals = defaultdict(Counter)
    for report in terminalreporter.stats.get("", ()):  # Where the teardowns are filed.
        for name, counts in report.user_properties:
            totals[name].update(counts)
    for name, counts in totals.items():
        terminalreporter.line(f"{name}: {dict(sorted(counts.items()))}")


@pytest.fixture
def tally(request):
    """Counts what a soak test did. The run ends with the totals for each test function and kind."""
    yield (counts := Counter())
    test = request.node
    if test.get_closest_marker("soak"):
        kind = test.callspec.params.get("name", "all") if hasattr(test, "callspec") else "all"
        test.user_properties.append((f"{test.originalname}[{kind}]", dict(counts)))


@pytest.fixture
def cloud():
    """Fresh simulated clouds, whose operations take a tenth of their usual time."""
    with start_cloud() as cloud:
        yield cloud


@pytest.fixture(scope="session")
def control_plane(tmp_path_factory):
    """One API server for the session, without our CRDs until a test asks for `kube`."""
    with ControlPlane(tmp_path_factory.mktemp("control-plane")) as control_plane:
        yield control_plane


@pytest.fixture(scope="session")
def kube(control_plane):
    """An administrator's client for the session's API server, with our CRDs installed."""
    install_crds(control_plane.kube)
    return control_plane.kube


@pytest.fixture
def sandbox(control_plane, kube, cloud, tmp_path_factory):
    """`cloud` and `kube` joined by the `default` ProviderConfig.

    Afterwards its operators are killed, their logs are printed, and our objects, Secrets, Leases and events
    are removed.
    """
    sandbox = Sandbox(tmp_path_factory.mktemp("sandbox"), control_plane, cloud)
    sandbox.add_provider_config()
    yield sandbox
    sandbox.stop_operators()
    for operator in sandbox.operators:
        print(f"--- {operator.log}\n{operator.logs()[-8000:]}")
    if not control_plane.api_server.running:
        control_plane.start_api_server()
    purge(kube)


@pytest.fixture
def operator(sandbox):
    """A running operator that polls twice a second. For other arguments, call `sandbox.start_operator`."""
    return sandbox.start_operator("--poll=0.5")


def purge(kube):
    resources = kube.request("GET", f"/apis/{GROUP}/v1alpha1").json()["resources"]
    for kind in {f"{resource['kind']}.{GROUP}" for resource in resources}:
        eventually(lambda kind=kind: not _remove_all(kube, kind))
    for kind in ("Secret", "Lease", "Event"):
        for namespace in {each["metadata"]["namespace"] for each in kube.items(kind)} - {"kube-system"}:
            kube.request("DELETE", kube.path(kind, None, namespace))


def _remove_all(kube, kind):
    found = kube.items(kind)
    for each in found:
        patch = {"metadata": {"finalizers": None}}
        if each.get("spec", {}).get("deletionProtection"):
            patch["spec"] = {"deletionProtection": False}
        try:
            kube.patch(kind, each["metadata"]["name"], patch)
            kube.delete(kind, each["metadata"]["name"])
        except KubeError as error:
            if error.status != 404:
                raise
    return found
