"""Resources of the EKS API: their tags, and the updates that it runs one at a time."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Fault, OperationFailed
from clusterwright.engine.memory import Operation
from clusterwright.engine.observed import UNKNOWN, Health, Observed
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Address, Resource, Search
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.parts.tags import BUILT_TAG, stack_of

CLUSTER_KEY = "cluster"
COMPUTE = "compute"  # The pool of all that runs pods.
# Refusals that pass by themselves: IAM has yet to spread a change, or ours was made meanwhile.
PASSING = (
    "does not exist",
    "cannot be found",
    "error in role params",
    "could not be assumed",
    "cannot be assumed",
    "managed policies",
    "policy must include",
    "invalid principal",
    "trust policy",
    "no changes needed",
    "no changes detected",
    "already at the desired configuration",
)
HEALTH = {
    "PENDING": Health.STARTING,
    "CREATING": Health.STARTING,
    "DELETING": Health.LEAVING,
    "DEGRADED": Health.DEGRADED,
    "FAILED": Health.FAILED,
    "CREATE_FAILED": Health.FAILED,
    "DELETE_FAILED": Health.FAILED,
}


class _Cluster:
    key = CLUSTER_KEY


CLUSTER = _Cluster()  # Stands for the control plane in parts that are made before it.


def find_cluster(reader: Reader, name: str) -> Json | None:
    reply = reader.find(eks.describe_cluster(name=name))
    return reply["cluster"] if reply else None


def issues(item: Json) -> str:
    """What EKS says is wrong with a cluster, node group, add-on or profile."""
    found = dig(item, "health.issues") or ()
    return "; ".join(sorted({f"{issue.get('code')}: {issue.get('message')}" for issue in found}))


def listed_in(scope: Scope, call: Call, key: str, max_age: float = 0) -> list[Any]:
    """A list of what is inside a cluster, which is empty once the cluster has gone."""
    with _unless_out_of_service(scope):
        return scope.reader.items(call, key, max_age=max_age)
    return []


def found_in(scope: Scope, call: Call, max_age: float = 0) -> Json:
    """The description of something inside a cluster, or an empty one."""
    with _unless_out_of_service(scope):
        return scope.reader.get(call, max_age=max_age)
    return {}


def managed_names(scope: Scope) -> list[str]:
    return listed_in(scope, eks.list_nodegroups(clusterName=scope.name), "nodegroups")


def takes_entries(cluster: Json) -> bool:
    return dig(cluster, "accessConfig.authenticationMode") in ("API", "API_AND_CONFIG_MAP")


def principals(scope: Scope, *, max_age: float = 0) -> list[str]:
    cluster = find_cluster(scope.reader, scope.name)
    if cluster is None or not takes_entries(cluster):
        return []
    return listed_in(scope, eks.list_access_entries(clusterName=scope.name), "accessEntries", max_age)


@contextmanager
def _unless_out_of_service(scope: Scope) -> Iterator[None]:
    """EKS may refuse a look inside a cluster that does not serve, and a failed one must still be deleted."""
    try:
        yield
    except CloudError as error:
        if error.fault is Fault.NOT_FOUND:
            return
        if error.fault not in (Fault.REJECTED, Fault.CONFLICT):
            raise
        if dig(find_cluster(scope.fresh().reader, scope.name), "status") in ("ACTIVE", "UPDATING"):
            raise


@dataclass(frozen=True, eq=False, kw_only=True)
class EksResource(Resource):
    """`Observed.id` is its ARN."""

    reply_key: ClassVar[str]  # Where a reply holds it.
    arn_key: ClassVar[str]

    tags_while_busy = True

    def seen(self, item: Json, context: Context) -> Observed:
        state, tags = item.get("status", ""), item.get("tags", {})
        return Observed(
            id=item[self.arn_key],
            raw=item,
            tags=tags,
            state=state,
            health=HEALTH.get(state, Health.USABLE),
            busy=state in ("PENDING", "CREATING", "UPDATING", "DELETING"),
            message=issues(item),
            managed_by=stack_of(tags),
            adoptable=True,  # EKS finds it inside the cluster.
        )

    def created_id(self, reply: Json) -> str | None:
        created_arn: str | None = dig(reply, f"{self.reply_key}.{self.arn_key}")
        return created_arn

    def retag(self, live: Observed, put: Mapping[str, str], remove: Sequence[str], context: Context) -> Call:
        if put:
            return eks.tag_resource(resourceArn=live.id, tags=put)
        return eks.untag_resource(resourceArn=live.id, tagKeys=remove)

    def operation_id(self, reply: Json) -> str | None:
        return reply["update"]["id"] if "update" in reply else None

    def update_scope(self) -> Json:
        """What DescribeUpdate needs beside the cluster's name."""
        return {}

    def finished(self, operation: Operation, context: Context) -> bool:
        call = eks.describe_update(name=context.name, updateId=operation.id, **self.update_scope())
        if (reply := context.reader.find(call)) is None:
            return True
        update = reply["update"]
        if update["status"] in ("Failed", "Cancelled"):
            errors = update.get("errors") or [{}]
            reason = "; ".join(error.get("errorMessage", "no reason given") for error in errors)
            code = errors[0].get("errorCode", update["status"])
            raise OperationFailed(Fault.REJECTED, update.get("type", "the update"), code, reason)
        return bool(update["status"] == "Successful")

    def explain(self, error: CloudError, context: Context) -> CloudError:
        if error.fault is Fault.REJECTED and any(text in error.message.lower() for text in PASSING):
            return replace(error, fault=Fault.CONFLICT)
        return error


@dataclass(frozen=True, eq=False, kw_only=True)
class EksPart(EksResource):
    """A resource inside a cluster."""

    cluster: Resource

    @classmethod
    def find_marked(cls, scope: Scope, search: Search) -> Mapping[str, Address]:
        if dig(find_cluster(scope.reader, scope.name), "status") in (None, "CREATING", "PENDING"):
            return {}
        return {
            key: address
            for address, call in cls.listed(scope, search.max_age)
            if (
                key := scope.part_key(
                    dig(found_in(scope, call, search.max_age), f"{cls.reply_key}.tags") or {}
                )
            )
        }

    @classmethod
    @abstractmethod
    def listed(cls, scope: Scope, max_age: float) -> Iterator[tuple[Address, Call]]:
        """Each one in the cluster, with the call that describes it."""

    def describe(self, context: Context, call: Call) -> Observed | None:
        cluster = context.find(self.cluster)
        if cluster is None or cluster.id == UNKNOWN or cluster.health is Health.STARTING:
            return None
        item = dig(found_in(context, call), self.reply_key)
        return self.seen(item, context) if item else None

    def seen(self, item: Json, context: Context) -> Observed:
        live = super().seen(item, context)
        if context.deleting and not live.managed_by and BUILT_TAG not in item.get("tags", {}):
            # A cluster that outlives its object keeps all that it came with.
            return replace(live, managed_by=context.live(self.cluster).managed_by)
        return live

    def first_tags(self, context: Context) -> dict[str, str]:
        return context.tags | {BUILT_TAG: "true"}
