"""The kubeconfig that a connection Secret publishes."""

from clusterwright.jsontypes import Json


def exec_kubeconfig(name: str, server: str, authority: str, plugin: Json) -> Json:
    """It holds no token: its user signs in as themselves, through the plugin. `authority` is base64."""
    return {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": name, "cluster": {"server": server, "certificate-authority-data": authority}}],
        "users": [{"name": name, "user": {"exec": plugin}}],
        "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
        "current-context": name,
    }
