"""A Pod Identity association: the role of one service account."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import orjson

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.observed import UNKNOWN, Health, Observed
from clusterwright.engine.resource import Address, Resource
from clusterwright.engine.steps import Change, Impact, Step, removal
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.iam.role import awaited_role
from clusterwright.kinds.eks_cluster_config.parts.eks import EksPart, listed_in
from clusterwright.kinds.eks_cluster_config.parts.tags import safe_key

# Each optional setting's name in the API and in the file, and what takes it away.
OPTIONS = {
    "targetRoleArn": ("targetRoleARN", ""),
    "disableSessionTags": ("disableSessionTags", False),
    "policy": ("policy", ""),
}


def identity_key(namespace: str, account: str) -> str:
    return safe_key(f"podIdentities/{namespace}/{account}")


def describe_association(cluster: str, association_id: str) -> Call:
    return eks.describe_pod_identity_association(clusterName=cluster, associationId=association_id)


def _listed(scope: Scope, max_age: float = 0) -> list[Json]:
    return listed_in(
        scope, eks.list_pod_identity_associations(clusterName=scope.name), "associations", max_age
    )


def associations(scope: Scope) -> list[Json]:
    replies = (
        scope.reader.find(describe_association(scope.name, each["associationId"])) for each in _listed(scope)
    )
    return [reply["association"] for reply in replies if reply]


def find_association(scope: Scope, key: str) -> Json | None:
    """One list serves all of a cluster's associations."""
    for each in _listed(scope):
        if identity_key(each["namespace"], each["serviceAccount"]) == key:
            found: Json | None = dig(
                scope.reader.find(describe_association(scope.name, each["associationId"])), "association"
            )
            return found
    return None


@dataclass(frozen=True, eq=False, kw_only=True)
class PodIdentity(EksPart):
    namespace: str = ""
    account: str = ""
    role: Resource | None = None
    target_role: str | None = None
    no_session_tags: bool | None = None
    policy: str | None = None

    reply_key, arn_key = "association", "associationArn"

    @classmethod
    def listed(cls, scope: Scope, max_age: float) -> Iterator[tuple[Address, Call]]:
        for each in _listed(scope, max_age):
            yield {}, describe_association(scope.name, each["associationId"])

    @property
    def grants_access(self) -> bool:
        return True

    def observe(self, context: Context) -> Observed | None:
        cluster = context.live(self.cluster)
        if cluster.id == UNKNOWN or cluster.health is Health.STARTING:
            return None
        if (found := find_association(context, self.key)) is None:
            return None
        live = self.seen(found, context)
        return replace(live, managed_by=f"the add-on {found['ownerArn']}") if found.get("ownerArn") else live

    def create(self, context: Context) -> Call:
        return eks.create_pod_identity_association(
            clusterName=context.name,
            namespace=self.namespace,
            serviceAccount=self.account,
            roleArn=self._role(context),
            tags=self.first_tags(context),
            targetRoleArn=self.target_role or None,
            disableSessionTags=self.no_session_tags,
            policy=self.policy or None,
        )

    def managed_fields(self) -> Iterable[str]:
        return [self._field(OPTIONS[name][0]) for name in self._options()]

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        wanted: Json = {"roleArn": self._role(context)}
        changes = [Change(self._field("roleARN"), live.raw["roleArn"], wanted["roleArn"])]
        for name, (field, unset) in OPTIONS.items():
            now = live.raw.get(name) or unset
            value = self._options().get(name, unset if self._field(field) in context.dropped else now)
            changes.append(Change(self._field(field), _meaning(now), _meaning(value)))
            if value != unset or now != unset:
                wanted[name] = value
        if changes := [change for change in changes if change.live != change.wanted]:
            wanted["associationId"] = live.raw["associationId"]
            yield Step(
                eks.update_pod_identity_association(clusterName=context.name, **wanted),
                changes,
                impact=Impact.DISRUPTIVE,
                widens_access=any(map(self._widens, changes)),
                waits_for=awaited_role(self.role, context)
                if wanted["roleArn"] != live.raw["roleArn"]
                else "",
            )

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield removal(
            eks.delete_pod_identity_association(
                clusterName=context.name, associationId=live.raw["associationId"]
            )
        )

    def _widens(self, change: Change) -> bool:
        if change.field != self._field("policy"):
            return bool(change.wanted) and change.field != self._field("disableSessionTags")
        return bool(change.live)  # Any other session policy may allow more than the present one.

    def _field(self, name: str) -> str:
        return f"iam.podIdentityAssociations[{self.namespace}/{self.account}].{name}"

    def _role(self, context: Context) -> str:
        return context.live(self.role).id if self.role else ""

    def _options(self) -> Json:
        values = (self.target_role, self.no_session_tags, self.policy)
        return {name: value for name, value in zip(OPTIONS, values, strict=True) if value is not None}


def _meaning(value: object) -> object:
    """A session policy is JSON, whose spacing does not matter."""
    try:
        return orjson.loads(value) if isinstance(value, str) else value
    except orjson.JSONDecodeError:
        return value
