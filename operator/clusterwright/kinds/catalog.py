"""The one list of kinds: what must be known about each before its code is imported."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from clusterwright.kinds.links import HUB_FEATURE_LINKS, MSK_CLUSTER_LINKS, Link
from clusterwright.names import own_kind
from clusterwright.refs import ApiKind

if TYPE_CHECKING:
    from clusterwright.engine.kind import AnyKind


@dataclass(frozen=True)
class Entry:
    name: str
    package: str
    cloud: str  # The block of a ProviderConfig that it uses.
    links: Sequence[Link] = ()
    protected: bool = True  # The default of deletionProtection, as in its CRD.

    @cached_property
    def api(self) -> ApiKind:
        return own_kind(self.name)

    @cached_property
    def kind(self) -> AnyKind:
        module = importlib.import_module(f"clusterwright.kinds.{self.package}.kind")
        kind: AnyKind = getattr(module, self.name)()
        return kind


CATALOG = {
    entry.name: entry
    for entry in (
        Entry("MskCluster", "msk_cluster", "aws", MSK_CLUSTER_LINKS),
        Entry("MskConfiguration", "msk_configuration", "aws", protected=False),
        Entry("EksClusterConfig", "eks_cluster_config", "aws"),
        Entry("AwsCluster", "aws_cluster", "gcp"),
        Entry("HubFeature", "hub_feature", "gcp", HUB_FEATURE_LINKS),
    )
}
