"""The log group of the control plane. We make it before EKS would, and never delete it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from clusterwright.clouds.aws.calls import logs
from clusterwright.engine.cloud import Call, Listing
from clusterwright.engine.context import Context
from clusterwright.engine.observed import UNKNOWN, Observed
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Impact, Step
from clusterwright.kinds.eks_cluster_config.parts.eks import CLUSTER_KEY

LOG_GROUP_KEY = "logGroup"
RETENTION = "cloudWatch.clusterLogging.logRetentionInDays"
LOG_GROUPS = Listing(
    logs.describe_log_groups(logGroupNamePrefix="/aws/eks/"),
    "logGroups",
    lambda group: [group["logGroupName"]],
)


def log_group_name(cluster: str) -> str:
    return f"/aws/eks/{cluster}/cluster"


@dataclass(frozen=True, eq=False, kw_only=True)
class LogGroup(Resource):
    name: str
    retention: int | None

    def observe(self, context: Context) -> Observed | None:
        reader, narrow = context.reader, logs.describe_log_groups(logGroupNamePrefix=self.name)
        found = reader.lookup(LOG_GROUPS, self.name, narrow)
        if not found:
            return None
        arn = found[0]["arn"].removesuffix(":*")
        if (reply := reader.find(logs.list_tags_for_resource(resourceArn=arn))) is None:
            return None
        tags = reply.get("tags", {})
        # One that was there before may hold an earlier cluster's logs.
        manager = "" if context.part_key(tags) else "whoever made it"
        return Observed(id=arn, raw=found[0], tags=tags, managed_by=manager, editable=True)

    def create(self, context: Context) -> Call:
        return logs.create_log_group(logGroupName=self.name, tags=context.tags)

    def expected(self, context: Context) -> Observed:
        return Observed(id=UNKNOWN, raw={"logGroupName": self.name})

    def managed_fields(self) -> Iterable[str]:
        return [RETENTION] if self.retention else []

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        change = Change(RETENTION, live.raw.get("retentionInDays"), self.retention)
        if self.retention and self.retention != change.live:
            call = logs.put_retention_policy(logGroupName=self.name, retentionInDays=self.retention)
            shortens = self.retention < change.live if change.live else self._may_hold_events(live, context)
            loss = f"log events older than {self.retention} days are deleted" if shortens else ""
            yield Step(
                call,
                [change],
                impact=Impact.of(disrupts=False, loss=loss),
                loss=loss,
                irreversible=bool(loss),
            )
        elif change.live and RETENTION in context.dropped:
            yield Step(logs.delete_retention_policy(logGroupName=self.name), [change], impact=Impact.IN_PLACE)

    def _may_hold_events(self, live: Observed, context: Context) -> bool:
        """CloudWatch counts stored bytes late, so a count of none proves nothing while a cluster writes."""
        is_new = live.id == UNKNOWN or context.creating
        return not is_new and bool(live.raw.get("storedBytes") or context.known_id(CLUSTER_KEY))

    def retag(self, live: Observed, put: Mapping[str, str], remove: Sequence[str], context: Context) -> Call:
        if put:
            return logs.tag_resource(resourceArn=live.id, tags=put)
        return logs.untag_resource(resourceArn=live.id, tagKeys=remove)
