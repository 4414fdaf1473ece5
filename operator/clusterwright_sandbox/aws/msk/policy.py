"""The cluster policy, which has a version of its own and never comes back as it was sent."""

import json
import re
from typing import Any

from clusterwright_sandbox.aws import wire
from clusterwright_sandbox.aws.front import aws_of
from clusterwright_sandbox.aws.msk import info as fields
from clusterwright_sandbox.aws.msk.store import Msk, bad_request, not_found
from clusterwright_sandbox.core import Call, CloudError, Json
from clusterwright_sandbox.core.documents import as_list, at

_PRINCIPAL = re.compile(r"\*|\d{12}|arn:[a-z-]+:(iam|sts)::\d{12}:(root|(role|user|assumed-role)/.+)")
_ELEMENTS = {"Sid", "Effect", "Condition"} | {
    prefix + name for prefix in ("", "Not") for name in ("Principal", "Action", "Resource")
}


async def put_cluster_policy(msk: Msk, call: Call) -> Json:
    document = _parse(call.params["Policy"])
    for statement in document["Statement"]:
        await _normalize_principals(msk, call, statement.get("Principal") or statement["NotPrincipal"])
    cluster = msk.cluster(call)
    if cluster.info["State"] != "ACTIVE" and msk.switch("policy_needs_active"):
        raise bad_request(f"A policy cannot be put on a cluster in the {cluster.info['State']} state.")
    if msk.switch("policy_needs_multi_vpc") and not fields.schemes_on(at(cluster.info, fields.MULTI_VPC)):
        raise bad_request("A cluster policy needs multi-VPC connectivity to be on.")
    if call.params.get("CurrentVersion") != at(cluster.policy, "CurrentVersion"):
        raise bad_request("The version of the cluster policy isn't current.", "currentVersion")
    document["Statement"] = [_rewritten(statement) for statement in document["Statement"]]
    text = json.dumps(document, indent=2, separators=(",", " : "), ensure_ascii=False)
    cluster.policy = {"CurrentVersion": msk.new_version(), "Policy": text}
    return {"CurrentVersion": cluster.policy["CurrentVersion"]}


def _malformed(problem: str) -> CloudError:
    return bad_request(f"The policy is not valid: {problem}.", "policy")


def _parse(text: str) -> Json:
    if len(text.encode()) > 20480:
        raise _malformed("it is larger than 20 KB")
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise _malformed("it is not JSON") from None
    if not isinstance(document, dict) or not document.get("Statement"):
        raise _malformed("it has no Statement")
    if unknown := document.keys() - {"Version", "Id", "Statement"}:
        raise _malformed(f"it has the unknown element {min(unknown)}")
    document["Statement"] = as_list(document["Statement"])
    for statement in document["Statement"]:
        if not isinstance(statement, dict) or statement.get("Effect") not in ("Allow", "Deny"):
            raise _malformed("a statement's Effect must be Allow or Deny")
        if unknown := statement.keys() - _ELEMENTS:
            raise _malformed(f"a statement has the unknown element {min(unknown)}")
        for name in ("Principal", "Action", "Resource"):
            if not (statement.get(name) or statement.get(f"Not{name}")):
                raise _malformed(f"a statement has no {name}")
    return document


async def _normalize_principals(msk: Msk, call: Call, principals: Any) -> None:
    if principals == "*":
        return
    if not isinstance(principals, dict):
        raise _malformed("a Principal must be * or an object")
    if "AWS" not in principals:
        return
    names = as_list(principals["AWS"])
    for name in names:
        if not (isinstance(name, str) and _PRINCIPAL.fullmatch(name) and await _exists(msk, call, name)):
            raise _malformed(f"invalid principal {name}")
    if msk.switch("policy_rewrites_accounts"):
        root = f"arn:{wire.partition(call.region)}:iam::{{}}:root"
        principals["AWS"] = [root.format(name) if name.isdecimal() else name for name in names]


async def _exists(msk: Msk, call: Call, principal: str) -> bool:
    local = re.fullmatch(rf".*:iam::{call.account}:(role|user)/(?:.*/)?(.+)", principal)
    if not (local and msk.switch("requires_known_principals")):
        return True
    kind = local[1].title()
    try:
        await aws_of(msk.world).moto.invoke(
            "iam", call.account, call.region, f"Get{kind}", **{f"{kind}Name": local[2]}
        )
    except CloudError:
        return False
    return True


def _rewritten(value: Any) -> Any:
    """The same meaning in another form: lists reversed or unwrapped, and every scalar a string."""
    if isinstance(value, dict):
        return {key: _rewritten(item) for key, item in value.items()}
    if isinstance(value, list):
        return _rewritten(value[0]) if len(value) == 1 else [_rewritten(item) for item in reversed(value)]
    return value if isinstance(value, str) else json.dumps(value)


def get_cluster_policy(msk: Msk, call: Call) -> Json:
    if policy := msk.cluster(call).policy:
        return policy
    raise not_found("The cluster has no policy.", "clusterArn")


def delete_cluster_policy(msk: Msk, call: Call) -> Json:
    get_cluster_policy(msk, call)
    msk.cluster(call).policy = None
    return {}


HANDLERS = {
    "DeleteClusterPolicy": delete_cluster_policy,
    "GetClusterPolicy": get_cluster_policy,
    "PutClusterPolicy": put_cluster_policy,
}
