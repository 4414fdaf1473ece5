"""Compares IAM policy documents by meaning. AWS rewrites what it is given."""

import re
from typing import Any

from clusterwright.engine.steps import as_text
from clusterwright.jsontypes import Json

ACCOUNT_ROOT = re.compile(r"arn:[\w-]+:iam::(\d{12}):root")


def same_policy(left: Json, right: Json) -> bool:
    return _meaning(left) == _meaning(right)


def as_list(value: Any) -> list[Any]:
    """The policy language writes a list of one as the item itself."""
    return value if isinstance(value, list) else [] if value is None else [value]


def _meaning(policy: Json) -> tuple[Any, ...]:
    statements = {as_text(_statement(statement)) for statement in as_list(policy.get("Statement"))}
    return policy.get("Version", "2008-10-17"), policy.get("Id") or None, statements


def _statement(statement: Json) -> Json:
    normal: Json = {}
    for name, value in statement.items():
        if name in ("Principal", "NotPrincipal"):
            principals = {"AWS": value} if value == "*" else value
            normal[name] = {
                kind: {account_or_arn(text) for text in _set(ids)} for kind, ids in principals.items()
            }
        elif name == "Condition" and value:
            normal[name] = {
                operator: {key.lower(): _set(values) for key, values in tests.items()}
                for operator, tests in value.items()
            }
        elif name in ("Action", "NotAction"):
            normal[name] = {action.lower() for action in _set(value)}
        elif value:
            normal[name] = _set(value)
    return normal


def _set(value: Any) -> set[str]:
    return {as_text(item) for item in as_list(value)}


def account_or_arn(principal: str) -> str:
    """AWS rewrites an account's number as the ARN of its root. This undoes that."""
    root = ACCOUNT_ROOT.fullmatch(principal)
    return root[1] if root else principal
