"""MskConfiguration: its graph and its status."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from clusterwright.clouds.aws.calls import kafka
from clusterwright.clouds.aws.msk.properties import parse_properties
from clusterwright.clouds.aws.msk.revisions import Description, Revisions
from clusterwright.engine.cloud import Call, Place
from clusterwright.engine.context import Scope
from clusterwright.engine.documents import without_none
from clusterwright.engine.graph import Graph
from clusterwright.engine.kind import Export, Kind
from clusterwright.engine.observed import UNKNOWN, Observed
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Resource
from clusterwright.engine.summary import Setting, Summary
from clusterwright.jsontypes import Json
from clusterwright.kinds.msk_configuration.configuration import CONFIGURATIONS, Configuration
from clusterwright.kinds.msk_configuration.model import Parameters


class MskConfiguration(Kind[Parameters, None]):
    model = Parameters

    def place(self, for_provider: Json, object_name: str) -> Place:
        return Place(for_provider["region"], for_provider.get("name", object_name))

    def build(self, spec: Parameters, facts: None) -> Graph:
        return Graph(
            Configuration(
                key="configuration",
                description=spec.description,
                kafka_versions=spec.kafka_versions or (),
                properties=parse_properties(spec.properties),
            )
        )

    def summarize(self, spec: Parameters, graph: Graph, part: Resource, params: Mapping[str, Any]) -> Summary:
        assert isinstance(part, Configuration)
        properties = [Setting(f"properties.{key}", value) for key, value in sorted(part.properties.items())]
        return Summary.of([Setting("kafkaVersions", part.kafka_versions or None), *properties])

    def report(self, graph: Graph, scope: Scope) -> Json:
        assert isinstance(graph.root, Configuration)
        live = scope.live(graph.root)
        latest = live.raw["LatestRevision"]
        return {
            "arn": live.id,
            "name": scope.name,
            "region": scope.cloud.region,
            "state": live.state,
            "creationTime": live.raw.get("CreationTime"),
            "kafkaVersions": sorted(live.raw.get("KafkaVersions", ())),
            "revision": Revisions(scope.reader, live.raw).holding(graph.root.properties),
            "latestRevision": {
                "revision": latest["Revision"],
                "description": Description.parse(latest.get("Description")).text or None,
                "creationTime": latest.get("CreationTime"),
            },
        }

    def foresee(self, root: Observed | None, calls: Sequence[Call]) -> Iterator[tuple[Call, Json]]:
        """Each write makes a revision. The clusters that follow it check what it would delete."""
        arn, latest = (root.id, root.raw["LatestRevision"]["Revision"]) if root else (UNKNOWN, 0)
        for number, call in enumerate(calls, latest + 1):
            if properties := call.params.get("ServerProperties"):
                read = kafka.describe_configuration_revision(Arn=arn, Revision=number)
                yield read, {"ServerProperties": properties.encode()}

    def defaults(self, graph: Graph, scope: Scope) -> Json:
        return _optional_fields(scope.live(graph.root).raw)

    def export(self, reader: Reader, name: str | None) -> Iterator[Export]:
        for found in reader.items(CONFIGURATIONS.call, CONFIGURATIONS.items):
            if name in (None, found["Name"]) and found["State"] != "DELETING":
                revisions = Revisions(reader, found)
                latest = revisions.properties(revisions.latest)
                properties = [f"{key}={value}" for key, value in latest.items()]
                spec = {"name": found["Name"], "region": reader.cache.cloud.region, "properties": properties}
                yield Export(found["Name"], found["Arn"], spec | _optional_fields(found))


def _optional_fields(configuration: Json) -> Json:
    fields = {
        "description": Description.parse(configuration["LatestRevision"].get("Description")).text or None,
        "kafkaVersions": sorted(configuration.get("KafkaVersions", ())) or None,
    }
    return dict(without_none(fields))
