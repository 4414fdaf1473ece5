"""Reads a trust policy that someone else wrote."""

from fnmatch import fnmatchcase

from clusterwright.clouds.aws.policy import as_list
from clusterwright.engine.documents import dig
from clusterwright.jsontypes import Json


def admits(trust: Json, provider_arn: str, subject: str) -> bool:
    """Whether it lets a service account, given as `namespace:name`, in through this OIDC provider."""
    key = f"{provider_arn.partition(':oidc-provider/')[2]}:sub"
    return any(
        statement.get("Effect") == "Allow"
        and provider_arn in as_list(dig(statement, "Principal.Federated"))
        and all(
            _passes(test, as_list(values[key]), f"system:serviceaccount:{subject}")
            for test, values in statement.get("Condition", {}).items()
            if key in values
        )
        for statement in as_list(trust.get("Statement"))
    )


def _passes(test: str, allowed: list[str], subject: str) -> bool:
    """A test that is not known here proves nothing."""
    match test.rpartition(":")[2]:
        case "StringEquals":
            return subject in allowed
        case "StringLike":
            return any(fnmatchcase(subject, pattern) for pattern in allowed)
    return False
