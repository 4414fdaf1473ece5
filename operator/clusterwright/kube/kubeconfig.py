"""The management cluster's API server, reached through the `kubernetes` package."""

import contextlib
import os
import sys
from typing import Any

import urllib3
import yaml
from prometheus_client import Counter

# The package would load 9 MB of google-auth for the `gcp` auth provider that Kubernetes 1.26 removed. GKE's
# kubeconfigs use an exec plugin. It has no setting for this, but does without a module that fails to import.
_google_auth = sys.modules.setdefault("google.auth", None)  # type: ignore[arg-type]
try:
    from kubernetes import config
    from kubernetes.client import ApiException, Configuration
    from kubernetes.client.rest import RESTClientObject
finally:
    if _google_auth is None:
        del sys.modules["google.auth"]

REQUESTS = Counter(
    "clusterwright_kubernetes_requests",
    "Requests to the API server, apart from watches. Code 0 is no answer.",
    ["method", "code"],
)


class BadKubeconfig(Exception):
    """The message is for the user."""


def in_cluster() -> bool:
    return "KUBERNETES_SERVICE_HOST" in os.environ and "KUBECONFIG" not in os.environ


class Kubeconfig:
    """The server of the kubeconfig's current context, or of the pod's service account."""

    def __init__(self) -> None:
        """Raises BadKubeconfig."""
        self.configuration, self._rest = _load()

    def reload(self) -> None:
        """Picks up new credentials. A file that is being replaced can be read at the next try."""
        with contextlib.suppress(BadKubeconfig):
            self.configuration, self._rest = _load()

    @property
    def url(self) -> str:
        return str(self.configuration.host)

    @property
    def authorization(self) -> str | None:
        header: str | None = self.configuration.get_api_key_with_prefix("BearerToken")
        return header

    def send(
        self, method: str, path: str, body: object, headers: dict[str, str], timeout: float
    ) -> urllib3.BaseHTTPResponse:
        if authorization := self.authorization:
            headers = headers | {"Authorization": authorization}
        code = 0
        try:
            reply = self._rest.request(method, self.url + path, headers, body, _request_timeout=timeout)
            reply.read()
            code = reply.status
        except ApiException as error:  # The package's form of a failed handshake.
            raise urllib3.exceptions.SSLError(error.reason) from error
        finally:
            REQUESTS.labels(method, code).inc()
        if code == 401:
            self.reload()  # The token was rotated, so the next request may succeed.
        response: urllib3.BaseHTTPResponse = reply.response
        return response


def _load() -> tuple[Any, Any]:
    configuration, path = Configuration(), os.environ.get("KUBECONFIG") or "~/.kube/config"
    source = "the pod's service account" if in_cluster() else f"the kubeconfig {path}"
    try:
        if in_cluster():
            config.load_incluster_config(configuration)
        else:
            config.load_kube_config(path, client_configuration=configuration, persist_config=False)
    except (config.ConfigException, OSError) as error:
        raise BadKubeconfig(f"cannot use {source}: {error}") from error
    except (yaml.YAMLError, TypeError, AttributeError, ValueError):
        # The parser's own message quotes the line, which may hold a token.
        raise BadKubeconfig(f"cannot use {source}: it is not a valid kubeconfig") from None
    configuration.connection_pool_maxsize = 32
    configuration.retries = False  # Nor redirects. Only the caller knows what is safe to send twice.
    return configuration, RESTClientObject(configuration)
