"""MskCluster: its graph and its status."""

import copy
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from types import MappingProxyType
from typing import Any

import orjson

from clusterwright.clouds.aws.calls import kafka
from clusterwright.engine.cloud import Place
from clusterwright.engine.context import Scope
from clusterwright.engine.documents import as_written, dig, nest
from clusterwright.engine.errors import CloudError, Waiting
from clusterwright.engine.graph import Graph
from clusterwright.engine.kind import Connection, Export, Kind
from clusterwright.engine.ownership import without_marker
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Resource
from clusterwright.engine.summary import Setting, Summary
from clusterwright.jsontypes import Json
from clusterwright.kinds.msk_cluster import settings as s
from clusterwright.kinds.msk_cluster.cluster import (
    CLUSTERS,
    KafkaCluster,
    describe_key,
    find_cluster,
    flattened,
)
from clusterwright.kinds.msk_cluster.connection import connection_details
from clusterwright.kinds.msk_cluster.model import FieldPath, Parameters
from clusterwright.kinds.msk_cluster.policy import FIELD as POLICY
from clusterwright.kinds.msk_cluster.policy import ClusterPolicy, as_spec
from clusterwright.kinds.msk_cluster.summary import cluster_settings

LATE_INITIALIZED: tuple[FieldPath, ...] = (
    s.SECURITY_GROUPS,
    s.CONNECTIVITY,
    "encryptionInfo",
    "enhancedMonitoring",
    "openMonitoring",
)


class MskCluster(Kind[Parameters, None]):
    model = Parameters
    part_types = MappingProxyType({"Cluster": KafkaCluster, "ClusterPolicy": ClusterPolicy})

    def migrate(self, status: Json) -> Json:
        """Version 0.1.0 kept the key's alias among the choices."""
        if (alias := dig(status, "chosen.kmsAlias")) is None:
            return status
        status = copy.deepcopy(status)
        del status["chosen"]["kmsAlias"]
        status.setdefault("parts", {}).setdefault("cluster", {}).setdefault("notes", {})["kmsAlias"] = alias
        return status

    def place(self, for_provider: Json, object_name: str) -> Place:
        return Place(for_provider["region"], for_provider["clusterName"])

    def build(self, spec: Parameters, facts: None) -> Graph:
        settings = s.from_spec(as_written(spec))
        cluster = KafkaCluster(key="cluster", name=spec.cluster_name, settings=settings, tags=spec.tags or {})
        statements = spec.cluster_policy.statements if spec.cluster_policy else None
        policy = ClusterPolicy(
            key=POLICY, cluster=cluster, spec=None if statements is None else spec.cluster_policy
        )
        if statements:
            return Graph(cluster, [policy])
        # An empty list of statements says that there must be no policy, whoever made it.
        return Graph(cluster, unwanted=[policy] if policy.spec else [])

    def summarize(self, spec: Parameters, graph: Graph, part: Resource, params: Mapping[str, Any]) -> Summary:
        if isinstance(part, KafkaCluster):
            return Summary.of(cluster_settings(part.settings))
        return Summary.of([Setting(part.key, params.get("Policy") or as_written(spec).get(part.key))])

    def report(self, graph: Graph, scope: Scope) -> Json:
        live = scope.live(graph.root)
        settings = s.from_reply(live.raw)
        policy = None
        with suppress(Waiting):
            policy = next((scope.find(part) for part in graph.parts), None)
        return {
            "clusterARN": live.id,
            "clusterName": scope.name,
            "region": scope.cloud.region,
            "state": live.state,
            "stateReason": live.message or None,
            "clusterPolicyVersion": policy.revision if policy else None,
            **nest(
                {path: settings.get(path) for path in (*s.IMMUTABLE, s.VERSION, s.COUNT, s.INSTANCE_TYPE)}
            ),
        }

    def connection(self, graph: Graph, scope: Scope) -> Connection | None:
        return connection_details(scope.live(graph.root), scope)

    def defaults(self, graph: Graph, scope: Scope) -> Json:
        settings = s.from_reply(scope.live(graph.root).raw)
        return nest({path: value for path, value in settings.items() if s.within(path, *LATE_INITIALIZED)})

    def export(self, reader: Reader, name: str | None) -> Iterator[Export]:
        clusters = [find_cluster(reader, name)] if name else reader.items(CLUSTERS.call, CLUSTERS.items)
        is_default_key = cache(partial(_is_default_key, reader))  # The reader does not remember a refusal.
        for cluster in clusters:
            if not cluster or "Provisioned" not in cluster or cluster["State"] == "DELETING":
                continue
            settings = s.from_reply(flattened(cluster))
            if s.KMS_KEY in settings and is_default_key(settings[s.KMS_KEY]):
                del settings[s.KMS_KEY]  # Each account has its own.
            unusual = {
                path: value for path, value in sorted(settings.items()) if value != s.DEFAULTS.get(path)
            }
            policy = reader.find(kafka.get_cluster_policy(ClusterArn=cluster["ClusterArn"])) or {}
            identity = {"clusterName": cluster["ClusterName"], "region": reader.cache.cloud.region}
            extras = {
                "tags": without_marker(cluster.get("Tags", {})) or None,
                POLICY: as_spec(orjson.loads(policy["Policy"])) if policy.get("Policy") else None,
            }
            yield Export(cluster["ClusterName"], cluster["ClusterArn"], nest(identity | unusual | extras))


def _is_default_key(reader: Reader, key: str) -> bool:
    """A key that cannot be read may be the user's own."""
    try:
        return describe_key(reader, key).get("KeyManager") == "AWS"
    except CloudError:
        return False
