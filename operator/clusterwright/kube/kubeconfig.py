"""Where the API server is and how to sign in to it. Only this module imports the client library."""

import os
import sys
from typing import Any

import yaml

# The library would load google-auth and its dependencies for the `gcp` auth provider that
# Kubernetes 1.26 removed. GKE's kubeconfigs use an exec plugin.
_google_auth = sys.modules.setdefault("google.auth", None)  # type: ignore[arg-type]
try:
    from kubernetes import config
    from kubernetes.client import Configuration
    from kubernetes.client.rest import RESTClientObject
finally:
    if _google_auth is None:
        del sys.modules["google.auth"]


class BadKubeconfig(Exception):
    """The message is for the user."""


def in_cluster() -> bool:
    return "KUBERNETES_SERVICE_HOST" in os.environ and "KUBECONFIG" not in os.environ


def load() -> tuple[Any, Any]:
    """The library's configuration, and a urllib3 pool that follows it."""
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
    return configuration, RESTClientObject(configuration).pool_manager
