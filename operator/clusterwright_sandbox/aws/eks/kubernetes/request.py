"""What a request to a cluster's endpoint means, and the shape of an answer that is no object."""

import re
from typing import Any, NamedTuple

import orjson
import yaml
from aiohttp import web

from clusterwright_sandbox.aws.eks.kubernetes.auth import Identity
from clusterwright_sandbox.aws.eks.objects import RESOURCES
from clusterwright_sandbox.core import Json, Request, json_response

PATH = re.compile(r"/(?:api|apis/[\w.-]+)/v\w+(?:/namespaces/([^/]+)(?=/))?/(\w+)(?:/([^/]+)(?:/(\w+))?)?")
VERBS = {"POST": "Create", "PUT": "Update", "PATCH": "Patch", "DELETE": "Delete"}


class Target(NamedTuple):
    verb: str
    resource: str
    namespace: str
    name: str
    subresource: str = ""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.resource, self.namespace, self.name

    @property
    def operation(self) -> str:
        """Such as ListNode, PatchServiceAccount or EvictPod."""
        kind = RESOURCES[self.resource].kind if self.resource in RESOURCES else self.resource.capitalize()
        return self.verb + kind + self.subresource.capitalize()


def target_of(method: str, path: str, query: dict[str, str]) -> Target | None:
    if (found := PATH.fullmatch(path)) is None:
        return None
    namespace, resource, name, subresource = found.groups("")
    if (method, resource, subresource) == ("POST", "pods", "eviction"):
        return Target("Evict", resource, namespace, name)
    read = "Watch" if query.get("watch", "").lower() in ("true", "1") else "Get" if name else "List"
    return Target(VERBS.get(method, read), resource, namespace, name, subresource)


class ApiRequest(NamedTuple):
    request: Request
    path: str  # Without the cluster's prefix.
    target: Target | None
    identity: Identity
    query: dict[str, str]
    body: Any


def read_body(request: Request) -> Any:
    """None unless it is JSON or YAML. kubectl also sends protobuf, which only a real server reads."""
    body = request.body or b"{}"
    try:
        return (
            yaml.safe_load(body) if "yaml" in request.headers.get("Content-Type", "") else orjson.loads(body)
        )
    except (ValueError, yaml.YAMLError):
        return None


def status(code: int, members: Json) -> web.Response:
    pause = members.get("details", {}).get("retryAfterSeconds")
    body = {"kind": "Status", "apiVersion": "v1", "metadata": {}, "code": code} | members
    return json_response(body, code, {"Retry-After": str(pause)} if pause else None)
