"""The policies that a role has, and what their documents say."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from clusterwright.clouds.aws.calls import iam
from clusterwright.clouds.aws.policy import as_list, effect_of
from clusterwright.engine.documents import dig
from clusterwright.engine.reader import Reader
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.parts.catalogue import CATALOGUE_AGE

ALLOW, DENY = "Allow", "Deny"


def attached_policies(role: Json) -> list[str]:
    return sorted(policy["PolicyArn"] for policy in role.get("AttachedManagedPolicies", ()))


def inline_policies(role: Json) -> dict[str, Json]:
    return {policy["PolicyName"]: policy["PolicyDocument"] for policy in role.get("RolePolicyList", ())}


def boundary_of(role: Json | None) -> str | None:
    return dig(role, "PermissionsBoundary.PermissionsBoundaryArn") or None


def is_published(arn: str) -> bool:
    """Whether it is one of AWS's own managed policies."""
    return ":iam::aws:policy/" in arn


def read_policy(reader: Reader, arn: str) -> Json | None:
    """The document of a managed policy."""
    age = CATALOGUE_AGE if is_published(arn) else 0
    if (found := reader.find(iam.get_policy(PolicyArn=arn), max_age=age)) is None:
        return None
    call = iam.get_policy_version(PolicyArn=arn, VersionId=found["Policy"]["DefaultVersionId"])
    document: Json = reader.get(call, max_age=age)["PolicyVersion"]["Document"]
    return document


def statements(document: Json | None, effect: str) -> list[Json]:
    """Whatever is not a Deny counts as an Allow, so that a misspelt effect reaches IAM, which rejects it."""
    listed = as_list((document or {}).get("Statement"))
    return [each for each in listed if (each.get("Effect") == DENY) == (effect == DENY)]


def beyond(these: Iterable[Json], those: list[Json]) -> list[Json]:
    """The statements that apply to some request that none of the others do. All have the same effect."""
    others = {"Statement": [each | {"Effect": ALLOW} for each in those]}
    return [each for each in these if effect_of(others, {"Statement": each | {"Effect": ALLOW}}).widens]


def denied_actions(actions: Iterable[str], documents: list[Json], boundary: Json | None) -> list[str]:
    """Those that a role can certainly not call. Conditions and resources get the benefit of the doubt."""
    sides = [documents, [boundary]] if boundary else [documents]
    return [action for action in actions if not all(_permits(side, action) for side in sides)]


def role_lacks(reader: Reader, role: Json, actions: Iterable[str]) -> list[str]:
    attached = [read_policy(reader, arn) or {} for arn in attached_policies(role)]
    boundary = read_policy(reader, arn) if (arn := boundary_of(role)) else None
    return denied_actions(actions, [*attached, *inline_policies(role).values()], boundary)


def _permits(documents: list[Json], action: str) -> bool:
    allows, denies = (
        [each for document in documents for each in statements(document, effect) if _names(each, action)]
        for effect in (ALLOW, DENY)
    )
    outright = [each for each in denies if "*" in as_list(each.get("Resource")) and not each.get("Condition")]
    return bool(allows) and not outright


def _names(statement: Json, action: str) -> bool:
    patterns = as_list(statement.get("Action", statement.get("NotAction")))
    listed = any(fnmatchcase(action.lower(), str(pattern).lower()) for pattern in patterns)
    return listed == ("Action" in statement)
