"""A managed group whose entry is still in the file, but has moved on to another group."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from clusterwright.engine.context import Context
from clusterwright.engine.observed import Observed
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Step
from clusterwright.kinds.eks_cluster_config.nodes.group import Group
from clusterwright.kinds.eks_cluster_config.nodes.managed import ManagedGroup, NodeGroup
from clusterwright.kinds.eks_cluster_config.nodes.managed_settings import sizes_of
from clusterwright.kinds.eks_cluster_config.nodes.replacement import key_of
from clusterwright.kinds.eks_cluster_config.nodes.versions import nodes_to_replace


def predecessors(parts: Iterable[Resource]) -> Iterator[Resource]:
    for part in parts:
        if isinstance(part, ManagedGroup):
            for name, changes in part.lineage.predecessors.items():
                yield Predecessor(
                    key=key_of(name), name=name, cluster=part.cluster, entry=part.group, changes=changes
                )


@dataclass(frozen=True, eq=False, kw_only=True)
class Predecessor(NodeGroup):
    entry: Group
    changes: Sequence[Change]

    def delete(self, live: Observed, context: Context) -> Iterable[Step]:
        if context.deleting:
            return super().delete(live, context)
        *draining, deletion = super().delete(live, context)
        count = nodes_to_replace(self.entry, sizes_of(live.raw).desired)
        return [*draining, replace(deletion, changes=[*self.changes, count])]
