"""Reads from the management cluster. Nothing here writes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from clusterwright.api.options import Options
from clusterwright.api.secret_access import read_secret
from clusterwright.cli.terminal import CommandError
from clusterwright.engine.errors import Refused
from clusterwright.jsontypes import Json
from clusterwright.kube.client import Kube, KubeError, path_of
from clusterwright.kube.kubeconfig import BadKubeconfig, Kubeconfig
from clusterwright.names import PROVIDER_CONFIG
from clusterwright.refs import ApiKind, ObjectRef


class Cluster:
    def __init__(self) -> None:
        try:
            self._kube = Kube(Kubeconfig())
        except BadKubeconfig as error:
            raise CommandError(str(error)) from None
        self.host: str = self._kube.server.url
        self._listed: dict[ApiKind, dict[str, Json]] = {}
        self._lock = threading.Lock()
        with self._reading():
            if self._kube.find(f"/apis/{PROVIDER_CONFIG.api_version}") is None:
                raise CommandError(
                    f"Clusterwright is not installed in {self.host}; check the kubeconfig's context"
                )

    def objects(self, api: ApiKind) -> dict[str, Json]:
        """Every object of a kind by name, listed once."""
        with self._lock:
            if api not in self._listed:
                self._listed[api] = {body["metadata"]["name"]: body for body in self.select(api)}
            return self._listed[api]

    def select(self, api: ApiKind, labels: str | None = None) -> list[Json]:
        with self._reading():
            return list(self._kube.items(api, labelSelector=labels))

    def find(self, api: ApiKind, name: str) -> Json | None:
        with self._reading():
            return self._kube.find(path_of(ObjectRef(api, name)))

    def provider_config(self, name: str) -> Json | None:
        return self.objects(PROVIDER_CONFIG).get(name)

    def installation(self) -> str:
        with self._reading("; or give --installation"):
            return self._kube.default_installation()

    def read_secret(self, namespace: str, name: str, key: str) -> str:
        try:
            return read_secret(self._kube, Options(installation=""), namespace, name, key)
        except (KubeError, Refused) as error:
            raise Refused(f"{error}; `plan --own-credentials` needs no Secret") from None

    @contextmanager
    def _reading(self, if_forbidden: str = "") -> Iterator[None]:
        try:
            yield
        except KubeError as error:
            hint = if_forbidden if error.status == 403 else ""
            raise CommandError(f"{self.host}: {error}{hint}") from None
