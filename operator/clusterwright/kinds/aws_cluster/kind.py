"""AwsCluster: its graph, its status and its connection Secret."""

import base64
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from clusterwright.clouds.google.resource import identity_of, place_of, short_name
from clusterwright.clouds.kubeconfig import exec_kubeconfig
from clusterwright.engine.cloud import Place
from clusterwright.engine.context import Scope
from clusterwright.engine.documents import as_written, dig, nest
from clusterwright.engine.graph import Graph
from clusterwright.engine.kind import Connection, Export, Kind
from clusterwright.engine.ownership import without_marker
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Resource
from clusterwright.engine.summary import Summary
from clusterwright.jsontypes import Json
from clusterwright.kinds.aws_cluster import settings as s
from clusterwright.kinds.aws_cluster.cluster import CLUSTERS, Cluster
from clusterwright.kinds.aws_cluster.model import Parameters
from clusterwright.kinds.aws_cluster.summary import cluster_settings

REPORTED = (
    *("state", "endpoint", "clusterCaCertificate", "uid", "etag", "createTime", "updateTime"),
    *("errors", "fleet.membership"),
    *(f"workloadIdentityConfig.{name}" for name in ("identityProvider", "issuerUri", "workloadPool")),
)
LATE_INITIALIZED = (
    s.INSTANCE_TYPE,
    s.SESSION_NAME,
    *s.ROOT_VOLUME,
    *s.MAIN_VOLUME,
    s.LOGGING,
    s.IMAGE_CHECKS,
)


class AwsCluster(Kind[Parameters, None]):
    model = Parameters

    def place(self, for_provider: Json, object_name: str) -> Place:
        return place_of(for_provider, object_name)

    def build(self, spec: Parameters, facts: None) -> Graph:
        cluster = Cluster(
            key="cluster",
            tags=spec.annotations or {},
            settings=s.from_spec(as_written(spec)),
            aws_tags=spec.control_plane.tags or {},
            ignore_errors=bool(spec.ignore_errors_on_delete),
        )
        return Graph(cluster)

    def summarize(self, spec: Parameters, graph: Graph, part: Resource, params: Mapping[str, Any]) -> Summary:
        assert isinstance(part, Cluster)
        return Summary.of(cluster_settings(part.settings))

    def report(self, graph: Graph, scope: Scope) -> Json:
        cluster = scope.live(graph.root).raw
        settings = s.from_reply(cluster)
        reported = {path: dig(cluster, path) for path in REPORTED}
        reported["reconciling"] = cluster.get("reconciling", False)
        immutable = {path: settings.get(path) for path in s.IMMUTABLE}
        return identity_of(scope.reader, scope.name) | nest(reported | immutable)

    def connection(self, graph: Graph, scope: Scope) -> Connection | None:
        cluster = scope.live(graph.root).raw
        if not (cluster.get("endpoint") and (authority := cluster.get("clusterCaCertificate"))):
            return None
        server = f"https://{cluster['endpoint']}"
        kubeconfig = _kubeconfig(server, authority, **identity_of(scope.reader, scope.name))
        return Connection(
            {"endpoint": server, "clusterCA": authority, "kubeconfig": yaml.safe_dump(kubeconfig)}
        )

    def defaults(self, graph: Graph, scope: Scope) -> Json:
        settings = s.from_reply(scope.live(graph.root).raw)
        return nest({path: value for path, value in settings.items() if path in LATE_INITIALIZED})

    def export(self, reader: Reader, name: str | None) -> Iterator[Export]:
        for cluster in CLUSTERS.select(reader, name):
            if cluster.get("state") == "STOPPING":
                continue
            name, settings = short_name(cluster), s.from_reply(cluster)
            unusual: Json = {
                path: value for path, value in settings.items() if value != s.default(path, settings)
            }
            maps: Json = {
                path: without_marker(dig(cluster, path) or {}) or None for path in ("annotations", s.TAGS)
            }
            for_provider = identity_of(reader, name) | nest({s.ADMIN_USERS: [], **unusual, **maps})
            yield Export(name, CLUSTERS.full_name(reader, name), for_provider)


def _kubeconfig(server: str, authority: str, *, project: str, location: str, name: str) -> Json:
    """A token from the API would stand for the operator."""
    label = f"gke_aws_{project}_{location}_{name}"
    sign_in = {
        "apiVersion": "client.authentication.k8s.io/v1",
        "command": "gcloud",
        "args": [
            *("container", "aws", "clusters", "print-access-token", name),
            *(f"--project={project}", f"--location={location}", "--format=json", "--exec-credential"),
        ],
        "interactiveMode": "Never",
    }
    return exec_kubeconfig(label, server, base64.b64encode(authority.encode()).decode(), sign_in)
