"""Access entries: which IAM identities the cluster admits, and as what."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.errors import CloudError, Fault, Refused
from clusterwright.engine.observed import UNKNOWN, Observed
from clusterwright.engine.ownership import marker_keys
from clusterwright.engine.resource import Address, Resource
from clusterwright.engine.steps import Change, Impact, Step, new_before_old, removal, replacement
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster.control_plane import control_plane_of
from clusterwright.kinds.eks_cluster_config.cluster.people import NO_ADMINISTRATOR, administers, live_scopes
from clusterwright.kinds.eks_cluster_config.iam.role import find_role, role_name
from clusterwright.kinds.eks_cluster_config.parts.eks import (
    EksPart,
    principals,
    takes_entries,
)
from clusterwright.kinds.eks_cluster_config.parts.tags import safe_key

STANDARD = "STANDARD"
# An entry is bound to the role's id, so it is useless to a new role of the same name.
ROLE_ID_TAG = "clusterwright-role-id"
GROUPS, USERNAME = "kubernetesGroups", "kubernetesUsername"


def entry_key(prefix: str, principal_arn: str) -> str:
    return safe_key(f"{prefix}/access/{principal_arn}")


@dataclass(frozen=True, eq=False, kw_only=True)
class AccessEntry(EksPart):
    principal_arn: str
    role: Resource | None = None
    type: str = STANDARD
    groups: Sequence[str] | None = None
    username: str | None = None
    policies: Mapping[str, Any] = field(default_factory=dict)  # The scope of each, by its ARN.

    reply_key, arn_key = "accessEntry", "accessEntryArn"
    address_fields = ("principal_arn",)

    @classmethod
    def listed(cls, scope: Scope, max_age: float) -> Iterator[tuple[Address, Call]]:
        for arn in principals(scope, max_age=max_age):
            yield {"principal_arn": arn}, eks.describe_access_entry(clusterName=scope.name, principalArn=arn)

    @property
    def grants_access(self) -> bool:
        return bool(self.groups or self.username)

    def observe(self, context: Context) -> Observed | None:
        if not takes_entries(context.live(self.cluster).raw):
            return None
        if (live := self.describe(context, eks.describe_access_entry(**self._names(context)))) is None:
            return None
        # EKS makes entries for the cluster's creator, and for the roles of managed groups and profiles.
        theirs = not marker_keys(live.tags or {}) and (
            self.type != STANDARD or not context.claim.external_name
        )
        return replace(
            live, managed_by=live.managed_by or ("EKS" if theirs else ""), editable=not live.managed_by
        )

    def create(self, context: Context) -> Call:
        if not takes_entries(context.live(self.cluster).raw):
            raise Refused("access entries need accessConfig.authenticationMode API_AND_CONFIG_MAP or API")
        role_id = self._role_id(context)
        return eks.create_access_entry(
            **self._names(context),
            type=self.type,
            kubernetesGroups=self.groups or None,
            username=self.username,
            tags=self.first_tags(context) | ({ROLE_ID_TAG: role_id} if role_id else {}),
        )

    def expected(self, context: Context) -> Observed:
        entry = {"type": self.type, GROUPS: self.groups or [], "username": self.username}
        return Observed(id=UNKNOWN, raw=entry)

    def managed_fields(self) -> Iterable[str]:
        named = {GROUPS: self.groups, USERNAME: self.username}
        return [self._field(name) for name in (*self.policies, *(name for name in named if named[name]))]

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        if change := self._needs_replacing(live, context):
            yield self._if_administrator(replacement(change), context)
            return
        steps = list(self._identity(live, context))
        if self.policies or context.dropped:
            steps += self._policies(live, context)
        additions = [step for step in steps if step.impact is Impact.IN_PLACE]
        swaps = [step for step in steps if step not in additions and step.widens_access]
        removals = [step for step in steps if step not in (*additions, *swaps)]
        yield from new_before_old(new_before_old(additions, swaps), removals)

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        step = removal(eks.delete_access_entry(**self._names(context)))
        matters = live.raw["type"] == STANDARD and not context.deleting
        yield self._if_administrator(step, context) if matters else step

    def explain(self, error: CloudError, context: Context) -> CloudError:
        if (
            error.operation == "associate_access_policy"
            and error.fault is Fault.NOT_FOUND
            and context.find(self)
        ):
            return replace(error, fault=Fault.REJECTED)  # It is the policy that does not exist.
        if (
            error.fault is Fault.REJECTED
            and "invalid principal" in error.message
            and not self._exists(context)
        ):
            message = f"{error.message.rstrip('.')}; IAM has no {self.principal_arn}, so correct principalARN"
            return replace(error, message=message)
        return super().explain(error, context)

    def _exists(self, context: Context) -> bool:
        """EKS says the same of a principal that does not exist as of a role that IAM has yet to spread."""
        if self.role:
            return True
        try:
            found = find_role(context.fresh().reader, role_name(self.principal_arn))
        except CloudError:
            return True
        return found is not None and found["Arn"] == self.principal_arn

    def _if_administrator(self, step: Step, context: Context) -> Step:
        """For a step that takes all of the entry's rights over the whole cluster away."""
        if not administers(live_scopes(context, self.principal_arn)):
            return step
        people = control_plane_of(self.cluster).people
        if people.other_administrators(self.principal_arn):
            return replace(step, waits_for=people.awaited_administrator(context, self.principal_arn))
        loss = f"{self.principal_arn} can no longer administer the cluster, and {NO_ADMINISTRATOR}"
        return replace(step, impact=Impact.DESTRUCTIVE, loss=loss)

    def _names(self, context: Context) -> eks.DescribeAccessEntryRequest:
        return {"clusterName": context.name, "principalArn": self.principal_arn}

    def _field(self, name: str) -> str:
        return f"accessConfig.accessEntries[{self.principal_arn}].{name}"

    def _role_id(self, context: Context) -> str:
        return str(context.live(self.role).raw.get("RoleId", "")) if self.role else ""

    def _needs_replacing(self, live: Observed, context: Context) -> Change | None:
        if live.raw["type"] != self.type:
            return Change(self._field("type"), live.raw["type"], self.type)
        if self.username is None and self._field(USERNAME) in context.dropped and self._has_own_name(live):
            return Change(self._field(USERNAME), live.raw["username"])  # Only a new entry gets the default.
        bound_to, role_id = (live.tags or {}).get(ROLE_ID_TAG), self._role_id(context)
        if bound_to and role_id and bound_to != role_id:
            return Change(f"the id of {self.principal_arn}", bound_to, role_id)
        return None

    def _has_own_name(self, live: Observed) -> bool:
        return not live.raw.get("username", "arn:").startswith("arn:")

    def _identity(self, live: Observed, context: Context) -> Iterator[Step]:
        groups, username = sorted(live.raw.get(GROUPS, ())), live.raw.get("username")
        managed = self.groups is not None or self._field(GROUPS) in context.dropped
        wanted = sorted(set(self.groups or ())) if managed else groups
        changes = [Change(self._field(GROUPS), groups, wanted)] if wanted != groups else []
        if renamed := self.username not in (None, username):
            changes.append(Change(self._field(USERNAME), username, self.username))
        if changes:
            name = self.username or (username if self._has_own_name(live) else None)
            yield Step(
                eks.update_access_entry(**self._names(context), kubernetesGroups=wanted, username=name),
                changes,
                impact=Impact.of(disrupts=renamed or {*groups} - {*wanted}),
                widens_access=renamed or bool({*wanted} - {*groups}),
            )

    def _policies(self, live: Observed, context: Context) -> Iterator[Step]:
        names = self._names(context)
        call = eks.list_associated_access_policies(**names)
        listed = [] if live.id == UNKNOWN else context.reader.items(call, "associatedAccessPolicies")
        present = {policy["policyArn"]: _scope(policy["accessScope"]) for policy in listed}
        for arn, scope in self.policies.items():
            if (old := present.get(arn)) != (new := _scope(scope)):
                step = Step(
                    eks.associate_access_policy(**names, policyArn=arn, accessScope=scope),
                    [Change(self._field(arn), old, scope)],
                    impact=Impact.of(disrupts=_reaches_further(old, new)),
                    widens_access=_reaches_further(new, old),
                )
                yield self._if_administrator(step, context) if old and administers({arn: old}) else step
        for arn, scope in present.items():
            if self._field(arn) in context.dropped:
                call = eks.disassociate_access_policy(**names, policyArn=arn)
                step = Step(call, [Change(self._field(arn), scope)], impact=Impact.DISRUPTIVE)
                yield self._if_administrator(step, context) if administers({arn: scope}) else step


def role_entry(
    prefix: str, arn: str, role: Resource, entry_type: str, cluster: Resource, tags: Mapping[str, str]
) -> AccessEntry:
    """The entry that lets in what runs with this role: nodes, or Fargate's pods."""
    key = entry_key(prefix, arn)
    return AccessEntry(key=key, cluster=cluster, principal_arn=arn, role=role, type=entry_type, tags=tags)


def _reaches_further(scope: Json | None, other: Json | None) -> bool:
    if scope is None or other is None:
        return scope is not None
    if other["type"] == "cluster":
        return False
    return scope["type"] == "cluster" or not set(scope["namespaces"]) <= set(other["namespaces"])


def _scope(scope: Json) -> Json:
    return {"type": scope["type"], "namespaces": sorted(set(scope.get("namespaces") or ()))}
