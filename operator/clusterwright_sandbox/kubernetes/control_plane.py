"""etcd, kube-apiserver and kube-controller-manager, with their state and logs in one folder."""

import base64
import contextlib
import functools
import os
import secrets
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

import requests
import yaml

from clusterwright_sandbox.credentials import clean_env, private_key, write_private
from clusterwright_sandbox.kubernetes.api import Kube, KubeError
from clusterwright_sandbox.kubernetes.programs import program
from clusterwright_sandbox.process import Process, SandboxError, free_port

CONTROLLERS = (
    "garbage-collector-controller",
    "namespace-controller",
    "serviceaccount-controller",
    "serviceaccount-token-controller",
    "disruption-controller",
    "clusterrole-aggregation-controller",
)


class ControlPlane:
    """A context manager. It starts empty each time, as the simulated clouds do."""

    def __init__(
        self, directory: Path, *, flags: Sequence[str] = (), controllers: Sequence[str] = ()
    ) -> None:
        """`flags` are added to the API server's, and `controllers` to the usual ones."""
        self._flags, self._controllers = flags, (*CONTROLLERS, *controllers)
        self.abandoned = threading.Event()  # Another thread sets it to end a start that is under way.
        self.directory = directory.absolute()
        self.kubeconfig = self.directory / "kubeconfig"
        self._port = free_port()
        self.url = f"https://127.0.0.1:{self._port}"
        self._state = self.directory / "control-plane-state"
        self.certificate = self._state / "apiserver.crt"
        self._token = secrets.token_hex(16)
        self.kube = Kube(self.url, self._token, self.certificate)
        self._stack = contextlib.ExitStack()

    def __enter__(self) -> Self:
        shutil.rmtree(self._state, ignore_errors=True)
        self._state.mkdir(mode=0o700, parents=True)
        write_private(self._state / "tokens.csv", f"{self._token},admin,1,system:masters\n")
        write_private(self._state / "service-accounts.key", private_key())
        with contextlib.ExitStack() as stack:
            stack.callback(shutil.rmtree, self._state, ignore_errors=True)
            etcd_url = f"http://127.0.0.1:{free_port()}"
            self.etcd = stack.enter_context(self._etcd(etcd_url))
            self.api_server = stack.enter_context(self._api_server(etcd_url))
            self.api_server.wait_until(self._ready)
            self.write_kubeconfig(self.kubeconfig, self._token)
            self.controller_manager = stack.enter_context(self._controller_manager())
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def stop_api_server(self) -> None:
        self.api_server.kill()

    def start_api_server(self) -> None:
        self.api_server.start().wait_until(self._ready)

    @contextlib.contextmanager
    def stopped(self) -> Iterator[Path]:
        """Stops the API server and etcd for a while. Gives etcd's data folder, to copy or to replace."""
        self.stop_api_server()
        self.etcd.kill()
        try:
            yield self._state / "etcd"
        finally:
            self.etcd.start()
            self.start_api_server()

    def check_running(self) -> None:
        for process in (self.etcd, self.api_server, self.controller_manager):
            process.check_running()

    @functools.cached_property
    def env(self) -> dict[str, str]:
        folders = dict.fromkeys(str(program(name).parent) for name in ("kubectl", "helm"))
        path = os.pathsep.join([*folders, os.environ.get("PATH", os.defpath)])
        return {"KUBECONFIG": str(self.kubeconfig), "PATH": path}

    def kubectl(self, *args: str, stdin: str = "", check: bool = True) -> subprocess.CompletedProcess[str]:
        # kubectl does not look past its cache for the categories of CRDs that have since been installed.
        with tempfile.TemporaryDirectory(dir=self._state) as cache:
            return self._run("kubectl", f"--cache-dir={cache}", *args, stdin=stdin, check=check)

    def helm(self, *args: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        return self._run("helm", *args, stdin="", check=check)

    def service_account_kubeconfig(self, namespace: str, name: str) -> Path:
        """A kubeconfig with the rights of an existing service account."""
        path = self.kube.path("ServiceAccount", name, namespace) + "/token"
        reply = self.kube.request("POST", path, json={"spec": {"expirationSeconds": 86400}}).json()
        return self.write_kubeconfig(
            self.directory / f"kubeconfig-{namespace}-{name}", reply["status"]["token"]
        )

    def write_kubeconfig(self, path: Path, token: str) -> Path:
        authority = base64.b64encode(self.certificate.read_bytes()).decode()
        cluster = {"server": self.url, "certificate-authority-data": authority}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "sandbox", "cluster": cluster}],
            "users": [{"name": "sandbox", "user": {"token": token}}],
            "contexts": [{"name": "sandbox", "context": {"cluster": "sandbox", "user": "sandbox"}}],
            "current-context": "sandbox",
        }
        return write_private(path, yaml.safe_dump(config))

    def _run(self, name: str, *args: str, stdin: str, check: bool) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(
            [program(name), *args], input=stdin, env=clean_env() | self.env, capture_output=True, text=True
        )
        if check and result.returncode:
            raise KubeError(result.returncode, f"{name} failed: {result.stderr or result.stdout}")
        return result

    def _ready(self) -> bool:
        if self.abandoned.is_set():
            raise SandboxError("The control plane was stopped while it started.")
        self.etcd.check_running()
        try:
            # The server writes its certificate as it starts, and makes its namespaces after it is ready.
            self.kube.request("GET", "/readyz")
            self.kube.request("GET", "/api/v1/namespaces/kube-system")
            self.kube.request("GET", "/api/v1/namespaces/default")
        except (OSError, requests.RequestException, KubeError):
            return False
        return True

    def _process(self, name: str, *flags: str) -> Process:
        return Process([program(name), *flags], self.directory / f"{name}.log", clean_env())

    def _etcd(self, url: str) -> Process:
        peer = f"http://127.0.0.1:{free_port()}"
        return self._process(
            "etcd",
            f"--data-dir={self._state / 'etcd'}",
            f"--listen-client-urls={url}",
            f"--advertise-client-urls={url}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
        )

    def _api_server(self, etcd_url: str) -> Process:
        key = self._state / "service-accounts.key"
        return self._process(
            "kube-apiserver",
            f"--etcd-servers={etcd_url}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            f"--secure-port={self._port}",
            f"--cert-dir={self._state}",
            "--authorization-mode=RBAC",
            f"--token-auth-file={self._state / 'tokens.csv'}",
            f"--service-account-issuer={self.url}",
            f"--service-account-key-file={key}",
            f"--service-account-signing-key-file={key}",
            "--service-cluster-ip-range=10.96.0.0/16",
            "--endpoint-reconciler-type=none",
            *self._flags,
        )

    def _controller_manager(self) -> Process:
        return self._process(
            "kube-controller-manager",
            f"--kubeconfig={self.kubeconfig}",
            f"--controllers={','.join(self._controllers)}",
            f"--service-account-private-key-file={self._state / 'service-accounts.key'}",
            f"--root-ca-file={self.certificate}",
            "--leader-elect=false",
            "--secure-port=0",
        )
