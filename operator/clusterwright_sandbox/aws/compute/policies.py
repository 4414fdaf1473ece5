"""What IAM's stored documents mean: whom a role trusts, and what it may do. Resources are not weighed."""

import json
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any

from clusterwright_sandbox.aws.compute.region import Region
from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.documents import as_list


@lru_cache(maxsize=4096)
def statements(document: str) -> list[Json]:
    return as_list(json.loads(document).get("Statement", []))


def find_role(region: Region, arn: str) -> Any:
    # moto's thread may be adding a role, hence the copy.
    return next((role for role in list(region.iam.roles.values()) if role.arn == arn), None)


def _covers(statement: Json, action: str) -> bool:
    patterns = as_list(statement.get("Action", statement.get("NotAction", [])))
    return any(fnmatchcase(action.lower(), pattern.lower()) for pattern in patterns) == (
        "Action" in statement
    )


@lru_cache(maxsize=16384)
def _effects(document: str, action: str) -> frozenset[str]:
    fitting = (one for one in statements(document) if _covers(one, action))
    return frozenset(one["Effect"] for one in fitting if one["Effect"] == "Allow" or "Condition" not in one)


def default_document(policy: Any) -> str:
    return next(version.document for version in policy.versions if version.is_default)  # type: ignore[no-any-return]


def may(region: Region, role: Any, action: str) -> bool:
    grants = [[*role.policies.values(), *map(default_document, list(role.managed_policies.values()))]]
    if boundary := region.iam.managed_policies.get(role.permissions_boundary_arn):
        grants.append([default_document(boundary)])
    return all(
        {effect for document in grant for effect in _effects(document, action)} == {"Allow"}
        for grant in grants
    )


def _conditions(statement: Json, context: dict[str, str]) -> Iterator[bool]:
    for operator, tests in statement.get("Condition", {}).items():
        for key, wanted in tests.items():
            if key in context:
                is_like = operator.endswith("Like")
                yield any(
                    fnmatchcase(context[key], one) if is_like else context[key] == one
                    for one in as_list(wanted)
                )
            else:
                yield key.startswith("aws:")


def trusts(
    role: Any, principal: str, action: str = "sts:AssumeRole", context: dict[str, str] | None = None
) -> bool:
    """`principal` is a service's name, or an OIDC provider's ARN."""
    for statement in statements(role.assume_role_policy_document):
        named = statement.get("Principal")
        names = (
            as_list(named.get("Federated" if principal.startswith("arn:") else "Service", []))
            if isinstance(named, dict)
            else []
        )
        is_named = principal in names or f"{principal}.cn" in names
        if (
            is_named
            and statement["Effect"] == "Allow"
            and _covers(statement, action)
            and all(_conditions(statement, context or {}))
        ):
            return True
    return False
