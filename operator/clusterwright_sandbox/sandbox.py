"""A control plane and simulated clouds, set up for the operator."""

import contextlib
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import requests
import yaml

from clusterwright_sandbox import credentials
from clusterwright_sandbox.client import CloudControl
from clusterwright_sandbox.core import Json
from clusterwright_sandbox.kubernetes.api import Kube, KubeError
from clusterwright_sandbox.kubernetes.control_plane import ControlPlane
from clusterwright_sandbox.process import Process, SandboxError, free_port
from clusterwright_sandbox.waiting import eventually

NAMESPACE = "clusterwright-system"
CLUSTERWRIGHT = (sys.executable, "-m", "clusterwright")


class Sandbox:
    def __init__(self, directory: Path, control_plane: ControlPlane, cloud: CloudControl) -> None:
        self.directory = directory.absolute()
        self.control_plane = control_plane
        self.kube = control_plane.kube
        self.cloud = cloud
        self.env = control_plane.env | credentials.cloud_env(self.directory, cloud.url)
        self.operators: list[Process] = []

    def add_provider_config(self, name: str = "default", aws_ini: str = credentials.aws_ini()) -> Json:
        """Apply a ProviderConfig for the simulated clouds, and its Secret `<name>-credentials`."""
        secret = {"namespace": NAMESPACE, "name": f"{name}-credentials"}
        data = {"aws": aws_ini, "gcp": credentials.google_key()}
        self.kube.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": NAMESPACE}})
        self.kube.apply({"apiVersion": "v1", "kind": "Secret", "metadata": secret, "stringData": data})
        spec: Json = {
            cloud: {
                "credentials": {"source": "Secret", "secretRef": secret | {"key": cloud}},
                "endpoint": {"url": self.cloud.url},
            }
            for cloud in data
        }
        spec["gcp"]["project"] = credentials.PROJECT
        kind = {"apiVersion": "clusterwright.io/v1alpha1", "kind": "ProviderConfig"}
        return self.kube.apply(kind | {"metadata": {"name": name}, "spec": spec})

    def start_operator(self, *args: str, env: Mapping[str, str] | None = None) -> Process:
        """Start `clusterwright run` with these arguments."""
        suffix = f"-{len(self.operators) + 1}" if self.operators else ""
        log = self.directory / f"operator{suffix}.log"
        self.operators.append(Process([*CLUSTERWRIGHT, "run", *args], log, self._child_env(env)))
        return self.operators[-1].start()

    def stop_operators(self) -> None:
        for operator in self.operators:
            operator.kill()

    def clusterwright(
        self, *args: str, stdin: str = "", env: Mapping[str, str] | None = None
    ) -> subprocess.CompletedProcess[str]:
        """Run a command of the CLI, such as `plan`, to its end."""
        command = [*CLUSTERWRIGHT, *args]
        return subprocess.run(command, input=stdin, env=self._child_env(env), capture_output=True, text=True)

    def _child_env(self, extra: Mapping[str, str] | None) -> dict[str, str]:
        # A killed operator leaves its copy of the kubeconfig's certificate behind.
        own = {"PYTHONUNBUFFERED": "1", "TMPDIR": str(self.directory)}
        return credentials.clean_env() | self.env | own | dict(extra or {})


def install_crds(kube: Kube) -> None:
    """Apply the CRDs and their admission policies, and wait until they are in force."""
    printed = subprocess.run([*CLUSTERWRIGHT, "crds"], capture_output=True, text=True)
    if printed.returncode:
        raise SandboxError(f"`clusterwright crds` failed:\n{printed.stderr}")
    apply_and_establish(kube, printed.stdout)
    # The API server loads policies in order, a moment after they are applied, and this one comes last.
    eventually(lambda: refuses_unknown_keys(kube), explain=lambda: "The admission policies are not in force.")


def refuses_unknown_keys(kube: Kube) -> bool:
    probe = {
        "apiVersion": "clusterwright.io/v1alpha1",
        "kind": "ProviderConfig",
        "metadata": {"name": "admission-probe"},
        "spec": {"aws": {}, "noSuchKey": True},
    }
    try:
        kube.apply(probe, dry_run=True)
    except KubeError as error:
        return "noSuchKey" in str(error)
    return False


def apply_and_establish(kube: Kube, manifests: str) -> None:
    """Apply a YAML stream, and wait until the CRDs in it are served."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    applied = [kube.apply(manifest) for manifest in yaml.load_all(manifests, loader) if manifest]
    pending = {each["metadata"]["name"] for each in applied if each["kind"] == "CustomResourceDefinition"}

    def established() -> bool:
        for name in sorted(pending):
            conditions = kube.get("CustomResourceDefinition", name)["status"].get("conditions") or ()
            if any(each["type"] == "Established" and each["status"] == "True" for each in conditions):
                pending.remove(name)
        return not pending

    eventually(established, explain=lambda: f"Not established: {sorted(pending)}")


@contextlib.contextmanager
def clouds_in_process(directory: Path) -> Iterator[tuple[CloudControl, Process]]:
    """The simulators as a process of their own, which shares no interpreter with its caller."""
    port = free_port()
    command = [sys.executable, "-m", "clusterwright_sandbox", "clouds", f"--port={port}"]
    with (
        Process(command, directory / "clouds.log", credentials.clean_env()) as process,
        contextlib.closing(CloudControl(f"http://127.0.0.1:{port}")) as cloud,
    ):

        def serving() -> bool:
            with contextlib.suppress(requests.ConnectionError):
                return cloud.mark() >= 0
            return False

        process.wait_until(serving)
        yield cloud, process


@contextlib.contextmanager
def start_sandbox(directory: Path) -> Iterator[tuple[Sandbox, Process]]:
    """Everything but the operator, until the block ends. Also gives the simulators' process."""
    directory.mkdir(parents=True, exist_ok=True)
    with ControlPlane(directory) as control_plane, clouds_in_process(directory) as (cloud, simulators):
        sandbox = Sandbox(directory, control_plane, cloud)
        install_crds(sandbox.kube)
        sandbox.add_provider_config()
        try:
            yield sandbox, simulators
        finally:
            sandbox.stop_operators()
