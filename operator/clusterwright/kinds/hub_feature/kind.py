"""HubFeature: its graph and its status."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

from pydantic import ValidationError

from clusterwright.clouds.google.resource import identity_of, place_of, short_name
from clusterwright.engine.cloud import Place
from clusterwright.engine.context import Scope
from clusterwright.engine.documents import as_written, dig, nest
from clusterwright.engine.errors import Refused
from clusterwright.engine.graph import Graph
from clusterwright.engine.kind import Export, Kind
from clusterwright.engine.ownership import without_marker
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Resource
from clusterwright.engine.summary import Setting, Summary
from clusterwright.jsontypes import Json
from clusterwright.kinds.hub_feature import settings as s
from clusterwright.kinds.hub_feature.feature import FEATURES, Feature
from clusterwright.kinds.hub_feature.model import FieldPath, Parameters
from clusterwright.kinds.hub_feature.policy import FIELD as POLICY
from clusterwright.kinds.hub_feature.policy import IamPolicy, read_policy

REPORTED = (
    *("createTime", "updateTime", "deleteTime", "resourceState.state", "resourceState.hasResources"),
    *("state.state.code", "state.state.description", "state.state.updateTime"),
)
# Not Config Sync's version: Google refuses one beside automatic management.
LATE_INITIALIZED: tuple[FieldPath, ...] = (
    "fleetDefaultMemberConfig.policycontroller.version",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.auditIntervalSeconds",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.constraintViolationLimit",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.monitoring.backends",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.templateLibrary.installation",
)
# What a reply means by leaving out a field that the schema requires, by block.
IMPLIED: dict[FieldPath, Json] = {
    "spec.clusterupgrade": {"upstreamFleets": []},
    "fleetDefaultMemberConfig.mesh": {"management": "MANAGEMENT_UNSPECIFIED"},
    "fleetDefaultMemberConfig.configmanagement.configSync.git": {"secretType": ""},
    "fleetDefaultMemberConfig.configmanagement.configSync.oci": {"secretType": ""},
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig": {
        "installSpec": "INSTALL_SPEC_UNSPECIFIED"
    },
}


class HubFeature(Kind[Parameters, None]):
    model = Parameters
    part_types = MappingProxyType({"Feature": Feature, "IamPolicy": IamPolicy})

    def place(self, for_provider: Json, object_name: str) -> Place:
        return place_of(for_provider, object_name)

    def build(self, spec: Parameters, facts: None) -> Graph:
        feature = Feature(
            key="feature",
            tags=spec.labels or {},
            blocks=s.to_wire(as_written(spec)),
            force_delete=bool(spec.force_delete),
        )
        if not (spec.iam_policy and spec.iam_policy.bindings):
            return Graph(feature)
        bindings = [as_written(binding) for binding in spec.iam_policy.bindings]  # As they go on the wire.
        return Graph(feature, [IamPolicy(key=POLICY, feature=feature, bindings=bindings)])

    def summarize(self, spec: Parameters, graph: Graph, part: Resource, params: Mapping[str, Any]) -> Summary:
        if isinstance(part, IamPolicy):
            return Summary.of([Setting(f"{part.key}.bindings", part.bindings)])
        assert isinstance(part, Feature)
        return Summary.of(
            Setting(s.field(path), value)
            for path, value in s.nodes(part.blocks)
            if not (value and isinstance(value, dict))
        )

    def report(self, graph: Graph, scope: Scope) -> Json:
        feature = scope.live(graph.root).raw
        return identity_of(scope.reader, scope.name) | nest({path: dig(feature, path) for path in REPORTED})

    def defaults(self, graph: Graph, scope: Scope) -> Json:
        assert isinstance(graph.root, Feature)
        if dig(graph.root.blocks, s.POLICY_CONTROLLER) is None:
            return {}  # A block that the spec lacks is never brought in, or back.
        live: Json = {path: dig(scope.live(graph.root).raw, path) for path in LATE_INITIALIZED}
        numbers = {p: int(v) for p, v in live.items() if v and p.endswith(s.MEANINGFUL_ZEROS)}
        return nest({**live, **numbers})

    def export(self, reader: Reader, name: str | None) -> Iterator[Export]:
        for feature in FEATURES.select(reader, name):
            if dig(feature, "resourceState.state") == "DISABLING":
                continue
            name = short_name(feature)
            full_name = FEATURES.full_name(reader, name)
            found = identity_of(reader, name) | s.from_wire(s.blocks_of(feature))
            found["labels"] = without_marker(feature.get("labels", {}))
            if bindings := read_policy(reader, full_name).get("bindings"):
                found[POLICY] = {"bindings": bindings}
            yield Export(name, full_name, _within_schema(found, full_name))


def _within_schema(found: Json, full_name: str) -> Json:
    for path, implied in IMPLIED.items():
        if (block := dig(found, path)) is not None:
            block.update(implied | block)
    try:
        spec = as_written(Parameters.model_validate(found, extra="ignore"))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise Refused(f"{full_name} does not fit the schema at {where}: {first['msg']}") from None
    return {name: value for name, value in spec.items() if value}
