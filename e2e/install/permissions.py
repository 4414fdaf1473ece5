"""The published policies, and the cloud calls that they are checked against."""

import ast
import importlib.util
import json
import re
from pathlib import Path

from clusterwright.clouds.google import calls as google
from clusterwright.engine.ownership import OWNER_TAG
from clusterwright.kinds.catalog import CATALOG
from crds.generator.emitters.aws_stubs import operations_in, operations_of
from tests.support import ROOT

POLICIES = ROOT / "docs" / "permissions"
IAM_PREFIXES = {"elb": "elasticloadbalancing", "elbv2": "elasticloadbalancing"}
# These follow from a ProviderConfig's credentials, or go to a cluster's own API server.
NOT_BY_KIND = {"sts", "oauth2", "iamcredentials", "kubernetes"}
GOOGLE_SERVICES = {google.HUB, google.MULTICLOUD, google.PROJECTS}
GOOGLE_RPC = re.compile(r"(Get|List|Create|Update|Delete|Set|Generate|Rollback)([A-Z]\w+?)s?")


def statements(kind, *, read_only=False):
    """A Google role reads as one statement."""
    paths = POLICIES.glob(f"{CATALOG[kind].package.replace('_', '-')}.*json")
    policies = [json.loads(path.read_text()) for path in paths if ("read-only" in path.name) == read_only]
    return [
        statement
        for policy in policies
        for statement in policy.get("Statement") or [{"Sid": "", "Action": policy["includedPermissions"]}]
    ]


def granted(kind, *, read_only=False):
    return {action for statement in statements(kind, read_only=read_only) for action in statement["Action"]}


def action_of(service, operation):
    if service not in GOOGLE_SERVICES:
        return f"{IAM_PREFIXES.get(service, service)}:{operation}"
    verb, noun = GOOGLE_RPC.fullmatch(operation).groups()
    if noun == "IamPolicy":
        return f"{service}.features.{verb.lower()}IamPolicy"
    return f"{service.removeprefix('cloud')}.{noun[0].lower()}{noun[1:]}s.{verb.lower()}"


def refused_calls(calls, kinds):
    """The logged calls that no statement allows. Of the conditions, it checks those on a request's tags."""

    def allows(statement, call):
        needs_marker = f"aws:RequestTag/{OWNER_TAG}" in statement.get("Condition", {}).get("Null", {})
        marked = OWNER_TAG in json.dumps(call.params)
        return action_of(call.service, call.operation) in statement["Action"] and (marked or not needs_marker)

    writing = [statement for kind in kinds for statement in statements(kind)]
    reading = [statement for kind in kinds for statement in statements(kind, read_only=True)]
    return {
        (call.service, call.operation)
        for call in calls
        if call.service not in NOT_BY_KIND
        and call.operation != "TestIamPermissions"  # It needs no permission.
        and not any(
            allows(statement, call) for statement in (writing if _is_part_of_a_write(call) else reading)
        )
    }


def _is_part_of_a_write(call):
    """Google's dry run changes nothing, but takes the permission of the write that it comes before."""
    return call.write or (call.service in GOOGLE_SERVICES and "validateOnly" in call.params)


def calls_in_source(kind):
    """For each call that the kind's code can build, the action that it takes."""
    modules = _modules_of(kind)
    if CATALOG[kind].cloud == "gcp":
        return _google_calls([node for tree in modules.values() for node in ast.walk(tree)])
    return {
        action_of(service, operations_of(service)[operation].name)
        for service, operations in operations_in(modules).items()
        for operation in operations
    }


def _google_calls(nodes):
    found = set()
    for node in nodes:
        match node:
            case ast.Call(func=ast.Name("hub" | "multicloud" as name), args=[ast.Constant(operation), *_]):
                found.add((getattr(google, name.upper()), operation))
            case ast.Call(func=ast.Name("call"), args=[ast.Name(name), ast.Constant(operation)]):
                found.add((getattr(google, name), operation))
            case ast.Call(func=ast.Name("Collection"), args=[ast.Name(name), ast.Constant(noun), *_]):
                reads = f"Get{noun}", f"List{noun}s", "GetOperation"
                found.update((getattr(google, name), operation) for operation in reads)
    named = {
        node.value
        for node in nodes
        if isinstance(node, ast.Constant) and GOOGLE_RPC.fullmatch(str(node.value))
    }
    assert named <= {operation for _, operation in found}, (
        "An RPC is called in a way that this cannot follow."
    )
    return {action_of(*call) for call in found}


def _modules_of(kind):
    """The kind's own folder, and whatever that imports of the code that kinds share."""
    pending = list((ROOT / "operator/clusterwright/kinds" / CATALOG[kind].package).rglob("*.py"))
    trees = {}
    while pending:
        if (path := pending.pop()) not in trees:
            trees[path] = ast.parse(path.read_text())
            imported = (node.module for node in ast.walk(trees[path]) if isinstance(node, ast.ImportFrom))
            shared = (name for name in imported if name.startswith("clusterwright.clouds.aws.msk."))
            pending += (Path(importlib.util.find_spec(name).origin) for name in shared)
    return trees
