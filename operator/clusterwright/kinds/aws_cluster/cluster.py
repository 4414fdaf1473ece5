"""The cluster itself."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from clusterwright.clouds.google.calls import MULTICLOUD, multicloud
from clusterwright.clouds.google.resource import Collection, GoogleResource, short_name
from clusterwright.engine.cloud import Call, Watch
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig, nest
from clusterwright.engine.errors import CloudError, Fault, OperationFailed, Refused
from clusterwright.engine.guards import Guard
from clusterwright.engine.memory import Operation
from clusterwright.engine.observed import Blocker, Health, Observed
from clusterwright.engine.steps import Step, removal
from clusterwright.jsontypes import Json
from clusterwright.kinds.aws_cluster import settings as s
from clusterwright.kinds.aws_cluster import updates
from clusterwright.kinds.aws_cluster.model import Notes

CLUSTERS = Collection(MULTICLOUD, "AwsCluster", "awsClusters", "awsClusters", {}, {"pageSize": 500})

HEALTH = {
    "PROVISIONING": Health.STARTING,
    "RUNNING": Health.USABLE,
    "RECONCILING": Health.USABLE,
    "STOPPING": Health.LEAVING,
    "ERROR": Health.FAILED,
}
BUSY = ("PROVISIONING", "RECONCILING", "STOPPING")
FORCED_DELETION = "ignoreErrorsOnDelete: true lets it finish, and may leave AWS resources behind"
OPEN_VALUES = {s.ROOT_KEY: "", s.IMAGE_CHECKS: "DISABLED", s.OWN_RULES: False}


@dataclass(frozen=True, eq=False, kw_only=True)
class Cluster(GoogleResource):
    settings: s.Settings
    aws_tags: Mapping[str, str]
    ignore_errors: bool

    collection = CLUSTERS
    tags_field = "annotations"

    def observe(self, context: Context) -> Observed | None:
        if (cluster := CLUSTERS.find(context.reader, context.name)) is None:
            if context.last_id or context.deleting:
                # The service is being shut down. "Not found" counts only from an API that still lists.
                context.reader.get(CLUSTERS.listing(context.reader).call)
            return None
        state = str(cluster.get("state", "STATE_UNSPECIFIED"))
        remarks = sorted(filter(None, (error.get("message") for error in cluster.get("errors", ()))))
        if state == "ERROR":
            remarks.append("a cluster in this state can only be deleted and created again")
        elif state in BUSY:
            remarks += _operation_errors(context)
        if state in ("ERROR", "DEGRADED") and context.deleting and not self.ignore_errors:
            remarks.append(f"if deletion fails, {FORCED_DELETION}")
        return Observed(
            id=self.full_name(context),
            raw=cluster,
            tags=cluster.get("annotations", {}),
            state=state,
            health=HEALTH.get(state, Health.DEGRADED),
            busy=state in BUSY or cluster.get("reconciling", False),
            watch=Watch(CLUSTERS.listing(context.reader), context.name, "state", state)
            if state in BUSY
            else None,
            message="; ".join(remarks),
            revision=cluster.get("etag", ""),
        )

    def create(self, context: Context) -> Call:
        for path in self.settings:
            if s.needs_gp3(path, self.settings):
                raise Refused(f"{path}: {updates.NOT_GP3}")
        cluster = nest(self.settings | {s.TAGS: dict(self.aws_tags), "annotations": context.tags})
        parent = CLUSTERS.parent(context.reader)
        return multicloud("CreateAwsCluster", parent=parent, awsClusterId=context.name, awsCluster=cluster)

    def update(self, live: Observed, context: Context) -> Iterable[Step]:
        if live.health is Health.FAILED:
            return ()
        return updates.steps(live.raw, self.settings, self.aws_tags, context, partial(self.patch, live))

    def remember(self, live: Observed | None, context: Context) -> Notes:
        seen = updates.administrators(s.from_reply(live.raw)) if live else set()
        known = seen.union(context.notes(Notes).administrators or ())
        return Notes(administrators=sorted(known & updates.administrators(self.settings)) or None)

    def guards(self, live: Observed, context: Context) -> Iterator[Guard]:
        settings = s.from_reply(live.raw)
        for path, open_value in OPEN_VALUES.items():
            if not s.same(path, settings.get(path), s.default(path, settings)):
                yield Guard(path, settings.get(path), open_value)

    def patch(self, live: Observed, fields: Json, mask: Sequence[str]) -> Call:
        cluster = {"name": live.id, "etag": live.revision, **fields}
        return multicloud("UpdateAwsCluster", awsCluster=cluster, updateMask=",".join(mask))

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        call = multicloud(
            "DeleteAwsCluster", name=live.id, etag=live.revision, ignoreErrors=self.ignore_errors or None
        )
        yield removal(call, loss="the cluster's objects are deleted")

    def deletion_blockers(self, live: Observed, context: Context) -> Iterator[Blocker]:
        if pools := _node_pools(live, context):
            yield Blocker(
                f"its node pools {', '.join(pools)}",
                "delete them to destroy the cluster, or set deletionPolicy: Orphan to keep it",
            )

    def managed_fields(self) -> Iterable[str]:
        return [*self.settings.keys() - s.NEVER_UNDONE, *map(updates.tag_field, self.aws_tags)]

    def finished(self, operation: Operation, context: Context) -> bool:
        try:
            return super().finished(operation, context)
        except OperationFailed as error:
            message = error.message
            if context.deleting and not self.ignore_errors:
                message += f" ({FORCED_DELETION})"
            # Each try builds or replaces machines, so even an internal error is tried again only rarely.
            raise replace(error, fault=Fault.REJECTED, message=message) from None


def _operation_errors(context: Context) -> list[str]:
    """Google can say what is going wrong long before an operation gives up."""
    if (operation := context.operation) is None:
        return []
    progress = multicloud("GetOperation", name=operation.id)
    detail = dig(context.reader.find(progress, max_age=context.poll), "metadata.errorDetail")
    return [f"{operation.name}, which reports: {detail}"] if detail else []


def _node_pools(live: Observed, context: Context) -> list[str]:
    try:
        pools = context.reader.items(multicloud("ListAwsNodePools", parent=live.id), "awsNodePools")
    except CloudError as error:
        if error.fault not in (Fault.DENIED, Fault.NOT_FOUND):
            raise
        return []  # Google itself still refuses the deletion while there are any.
    return sorted(map(short_name, pools))
