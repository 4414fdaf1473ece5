"""The cluster's resource policy."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import orjson

from clusterwright.clouds.aws.calls import kafka
from clusterwright.clouds.aws.policy import account_or_arn, as_list, effect_of, same_policy
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.documents import without_none
from clusterwright.engine.errors import Refused, Waiting
from clusterwright.engine.guards import Guard
from clusterwright.engine.observed import Health, Observed
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Impact, Step, as_text
from clusterwright.jsontypes import Json
from clusterwright.kinds.msk_cluster import model
from clusterwright.kinds.msk_cluster.cluster import KafkaCluster

FIELD: model.FieldPath = "clusterPolicy"
IDLE_CLUSTER = "the cluster's updates to finish"
# The spec's names for the policy language's keys.
LISTS: dict[model.StatementPath, str] = {
    "action": "Action",
    "notAction": "NotAction",
    "resource": "Resource",
    "notResource": "NotResource",
}
PRINCIPALS: dict[model.StatementPath, str] = {"principal": "Principal", "notPrincipal": "NotPrincipal"}


@dataclass(frozen=True, eq=False, kw_only=True)
class ClusterPolicy(Resource):
    cluster: KafkaCluster
    spec: model.ClusterPolicy | None = (
        None  # None when the manifest has no statements, not even an empty list.
    )

    vital = False
    key_pattern = FIELD
    goes_with_root = True

    def observe(self, context: Context) -> Observed | None:
        cluster = context.live(self.cluster)
        if cluster.health is not Health.USABLE:
            return None
        reply = context.reader.find(kafka.get_cluster_policy(ClusterArn=cluster.id))
        if not (reply and reply.get("Policy")):
            return None
        return Observed(id=cluster.id, raw=orjson.loads(reply["Policy"]), revision=reply["CurrentVersion"])

    def create(self, context: Context) -> Call:
        if context.busy(self.cluster):
            raise Waiting(IDLE_CLUSTER)
        return kafka.put_cluster_policy(
            ClusterArn=context.live(self.cluster).id, Policy=as_text(self._document())
        )

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        if same_policy(live.raw, wanted := self._document()):
            return
        change = Change(FIELD, live.raw, wanted)
        call = kafka.put_cluster_policy(
            ClusterArn=live.id, Policy=as_text(wanted), CurrentVersion=live.revision
        )
        effect = effect_of(live.raw, wanted)
        yield Step(
            call,
            [change],
            impact=Impact.of(disrupts=effect.narrows),
            widens_access=effect.widens,
            waits_for=IDLE_CLUSTER if context.busy(self.cluster) else "",
        )

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield Step(
            kafka.delete_cluster_policy(ClusterArn=live.id),
            [Change(FIELD, live.raw, None)],
            impact=Impact.DISRUPTIVE,
            widens_access=effect_of(live.raw, None).widens,
            waits_for=IDLE_CLUSTER if context.busy(self.cluster) else "",
        )

    def guards(self, live: Observed, context: Context) -> Iterator[Guard]:
        """A policy that has a Deny, and a condition that is all that a grant would lose."""
        statements = as_list(live.raw.get("Statement"))
        if self.spec is None:
            if denials := [each for each in statements if each.get("Effect") == "Deny"]:
                yield Guard(f"{FIELD}.statements", denials, [], within=[FIELD], effect="lift a Deny")
            return
        for n, (written, wanted) in enumerate(
            zip(self.spec.statements or (), self._document()["Statement"], strict=True)
        ):
            if written.effect == "Allow" and written.condition is None:
                conditions = [
                    other.get("Condition")
                    for other in statements
                    if same_policy({"Statement": other | {"Condition": None}}, {"Statement": wanted})
                ]
                if conditions and all(conditions):
                    yield Guard(f"{FIELD}.statements[{n}].condition", conditions[0], [], within=[FIELD])

    def _document(self) -> Json:
        assert self.spec is not None
        statements = [
            _statement(item, f"{FIELD}.statements[{n}]") for n, item in enumerate(self.spec.statements or ())
        ]
        document = {"Version": self.spec.version, "Id": self.spec.id, "Statement": statements}
        return dict(without_none(document))


def _statement(statement: model.Statement, path: str) -> Json:
    conditions: dict[str, Json] = {}
    for condition in statement.condition or ():
        for test in condition.conditions:
            tests = conditions.setdefault(condition.operator_key, {})
            if test.key in tests:
                raise Refused(f"{path}.condition tests {test.key} twice with one operator; use listValue")
            values = (
                test.string_value,
                test.date_value,
                test.numeric_value,
                test.boolean_value,
                test.list_value,
            )
            tests[test.key] = next((value for value in values if value is not None), "")
    return {
        "Sid": statement.sid,
        "Effect": statement.effect,
        "Principal": _principal(statement.principal, f"{path}.principal"),
        "NotPrincipal": _principal(statement.not_principal, f"{path}.notPrincipal"),
        "Action": statement.action or None,
        "NotAction": statement.not_action or None,
        "Resource": statement.resource or None,
        "NotResource": statement.not_resource or None,
        "Condition": conditions or None,
    }


def _principal(principal: model.Principal | None, path: str) -> Json | str | None:
    if principal is None:
        return None
    if principal.allow_anon:
        return "*"
    accounts = [
        name
        for item in principal.aws_principals or ()
        for name in (item.aws_account_id, item.iam_role_arn, item.iam_user_arn)
        if name
    ]
    kinds = {"AWS": accounts, "Service": principal.service, "Federated": principal.federated}
    if not any(kinds.values()):
        raise Refused(f"{path} names nobody")
    return {kind: ids for kind, ids in kinds.items() if ids}


def as_spec(document: Json) -> Json:
    """The reverse of the rendering above, for importing a live policy."""
    statements = [
        {
            "sid": statement.get("Sid") or None,
            "effect": statement["Effect"],
            **{name: _principal_spec(statement[key]) for name, key in PRINCIPALS.items() if key in statement},
            **{name: as_list(statement.get(key)) or None for name, key in LISTS.items()},
            "condition": [_condition_spec(*item) for item in statement.get("Condition", {}).items()] or None,
        }
        for statement in as_list(document.get("Statement"))
    ]
    spec = {
        "version": document.get("Version", "2008-10-17"),
        "id": document.get("Id"),
        "statements": statements,
    }
    return dict(without_none(spec))


def _principal_spec(principal: Any) -> Json:
    if principal in ("*", {"AWS": "*"}, {"AWS": ["*"]}):
        return {"allowAnon": True}
    accounts = [{_principal_field(name): name} for name in map(account_or_arn, as_list(principal.get("AWS")))]
    return {
        "awsPrincipals": accounts or None,
        "service": as_list(principal.get("Service")) or None,
        "federated": next(iter(as_list(principal.get("Federated"))), None),
    }


def _principal_field(name: str) -> str:
    if not name.startswith("arn:"):
        return "awsAccountId"
    return "iamUserArn" if ":user/" in name else "iamRoleArn"


def _condition_spec(operator: str, tests: Json) -> Json:
    conditions = [
        {"key": key, "listValue": [as_text(item) for item in as_list(values)]}
        for key, values in tests.items()
    ]
    return {"operatorKey": operator, "conditions": conditions}
