"""Compares IAM policy documents by meaning. AWS rewrites what it is given."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Effect:
    """What a change of policy may do. It errs on the side of yes, so a rewording may count as both."""

    widens: bool
    narrows: bool


def effect_of(old: Json | None, new: Json | None) -> Effect:
    allowed, denied = (_rules(old, effect) for effect in ("Allow", "Deny"))
    allows, denies = (_rules(new, effect) for effect in ("Allow", "Deny"))
    return Effect(
        widens=_exceeds(allows, allowed) or _exceeds(denied, denies),
        narrows=_exceeds(allowed, allows) or _exceeds(denies, denied),
    )


def _rules(policy: Json | None, effect: str) -> list[Json]:
    statements = as_list((policy or {}).get("Statement"))
    return [_statement(statement) for statement in statements if statement.get("Effect") == effect]


def _exceeds(rules: list[Json], others: list[Json]) -> bool:
    return not all(any(_covers(other, rule) for other in others) for rule in rules)


def _covers(wide: Json, rule: Json) -> bool:
    """Whether one statement applies to every request that another does."""
    principals, named = wide.get("Principal", {}), rule.get("Principal", {})
    return (
        all(wide.get(name) == rule.get(name) for name in ("NotAction", "NotResource", "NotPrincipal"))
        and wide.get("Condition") in (None, rule.get("Condition"))
        and all(_includes(wide.get(name, ()), rule.get(name, ())) for name in ("Action", "Resource"))
        and all(_includes(principals.get(kind, ()), ids) for kind, ids in named.items())
    )


def _includes(patterns: Collection[str], values: Iterable[str]) -> bool:
    prefixes = tuple(pattern[:-1] for pattern in patterns if pattern.endswith("*"))
    return all(value in patterns or value.startswith(prefixes) for value in values)
