"""The targets of references, as they will be once the input is applied."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from clusterwright.api.managed import Managed
from clusterwright.cli.manifests.reading import Document
from clusterwright.cli.planning.apply import applied
from clusterwright.cli.planning.results import ObjectPlan, Verdict
from clusterwright.jsontypes import Json
from clusterwright.kinds.catalog import LINK_TARGETS
from clusterwright.names import EXTERNAL_NAME
from clusterwright.refs import ApiKind, ObjectRef

if TYPE_CHECKING:
    from clusterwright.cli.cluster import Cluster


class Targets:
    """Looks in the input first, and then in the cluster."""

    def __init__(
        self, cluster: Cluster | None, others: Iterable[Document], removed: Collection[ObjectRef]
    ) -> None:
        self._cluster, self._removed = cluster, removed
        self._planned: defaultdict[ApiKind, dict[str, Json]] = defaultdict(dict)
        self._others: defaultdict[tuple[str, str], list[Document]] = defaultdict(list)
        self._merged: dict[ApiKind, dict[str, Json]] = {}
        for document in others:
            self._others[document.group, document.kind].append(document)

    def add_planned(self, managed: Managed, plan: ObjectPlan) -> None:
        """All the objects of a kind must be added before one of that kind is looked up."""
        entry = managed.entry
        at_provider = plan.at_provider or managed.status.get("atProvider", {})
        if plan.verdict is Verdict.CREATE:
            at_provider = entry.once_created
        elif entry.once_updated:
            steps = [each.step for each in plan.steps if each.allowed]
            at_provider = at_provider | entry.once_updated(at_provider, steps)
        self._planned[entry.api][managed.name] = managed.body | {"status": {"atProvider": at_provider}}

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
                    found[document.name] = self._foreign(api, document, stored.get(document.name))
            self._merged[api] = found | self._planned.get(api, {})
        return self._merged[api]

    def _foreign(self, api: ApiKind, document: Document, stored: Json | None) -> Json:
        body = applied(document.body, stored)
        annotations = body["metadata"].get("annotations") or {}
        if stored or self._cluster is None or EXTERNAL_NAME in annotations:
            return body
        # The cluster does not have it yet, so its own operator is about to create it.
        for target in LINK_TARGETS:
            if target.api == api and target.once_created:
                body = target.once_created(body)
        return body
