"""The targets of references, as they will be once the input is applied."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from clusterwright.cli.manifests.reading import Document
from clusterwright.cli.planning.overlay import applied
from clusterwright.cli.planning.results import ObjectPlan, Verdict
from clusterwright.engine.observed import UNKNOWN
from clusterwright.jsontypes import Json
from clusterwright.names import EXTERNAL_NAME
from clusterwright.refs import ApiKind, ObjectRef

if TYPE_CHECKING:
    from clusterwright.cli.cluster import Cluster

# What references will read from a resource that the same plan creates.
ONCE_CREATED: dict[str, Json] = {
    "MskConfiguration": {"arn": UNKNOWN, "revision": 1},
    "EksClusterConfig": {"privateSubnetIDs": [UNKNOWN], "clusterSecurityGroupID": UNKNOWN},
    "AwsCluster": {"fleet": {"membership": UNKNOWN}},
}
ID_PREFIXES = {"Subnet": "subnet-", "SecurityGroup": "sg-"}


class Targets:
    """Looks in the input first, and then in the cluster."""

    def __init__(
        self, cluster: Cluster | None, others: Iterable[Document], removed: Collection[ObjectRef]
    ) -> None:
        self._cluster, self._removed = cluster, removed
        self._planned: defaultdict[str, dict[str, Json]] = defaultdict(dict)
        self._others: defaultdict[tuple[str, str], list[Document]] = defaultdict(list)
        self._merged: dict[ApiKind, dict[str, Json]] = {}
        for document in others:
            self._others[document.group, document.kind].append(document)

    def foresee(self, body: Json, plan: ObjectPlan) -> None:
        """Offers a planned object. Every target must be offered before the first look-up."""
        reported = dict(plan.at_provider or body.get("status", {}).get("atProvider", {}))
        changed = (change.field for each in plan.steps if each.allowed for change in each.step.changes)
        if plan.verdict is Verdict.CREATE:
            reported = ONCE_CREATED.get(plan.kind, {})
        elif (
            "latestRevision" in reported
            and not reported.get("revision")  # It has one if the changes only repair drift.
            and any(name.startswith("properties.") for name in changed)
        ):
            # Clusters that follow this configuration will restart to take its next revision.
            revisions = sum(each.step.call is not None for each in plan.steps)
            reported["revision"] = reported["latestRevision"]["revision"] + revisions
        self._planned[plan.kind][plan.name] = body | {"status": {"atProvider": reported}}

    def named(self, ref: ObjectRef) -> Json | None:
        return self._all(ref.api).get(ref.name)

    def labelled(self, api: ApiKind, labels: Mapping[str, str]) -> list[Json]:
        found = self._all(api).values()
        return [body for body in found if labels.items() <= (body["metadata"].get("labels") or {}).items()]

    def _all(self, api: ApiKind) -> dict[str, Json]:
        if api not in self._merged:
            stored = self._cluster.objects(api) if self._cluster else {}
            found = {name: body for name, body in stored.items() if ObjectRef(api, name) not in self._removed}
            for document in self._others.get((api.group, api.kind), ()):
                if document.name:
                    found[document.name] = self._foreign(document, stored.get(document.name))
            self._merged[api] = found | self._planned.get(api.kind, {})
        return self._merged[api]

    def _foreign(self, document: Document, stored: Json | None) -> Json:
        body = applied(document.body, stored)
        annotations = body["metadata"].get("annotations") or {}
        if stored or self._cluster is None or EXTERNAL_NAME in annotations:
            return body
        # The cluster does not have it yet, so its own operator is about to create it.
        unknown = f"{ID_PREFIXES.get(document.kind, '')}{document.name} {UNKNOWN}"
        metadata = body["metadata"] | {"annotations": {EXTERNAL_NAME: unknown}}
        return body | {"metadata": metadata, "status": {"atProvider": {"arn": unknown, "revision": 1}}}
