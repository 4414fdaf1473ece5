"""Plain JSON requests to an API server: the management cluster's, or an EKS cluster's.

The `kubernetes` package's API classes are not used. They take twice the CPU for each request and tens of
megabytes to load, and their models drop the fields that they do not know.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol
from urllib.parse import quote, urlencode

import orjson
import urllib3

from clusterwright.jsontypes import Json
from clusterwright.refs import NAMESPACE, ApiKind, ObjectRef

METADATA_ONLY = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1"
PAGE_SIZE = 100  # A page is parsed whole, so a larger one would set the process's peak memory.
TIMEOUT = 30.0
USER_AGENT = "clusterwright"
MERGE_PATCH, JSON_PATCH = "application/merge-patch+json", "application/json-patch+json"

# Reasons of a KubeError with status 0.
TIMED_OUT, NOT_CONNECTED, NOT_JSON = "Timeout", "ConnectionError", "NotJson"


@dataclass(eq=False)
class KubeError(Exception):
    status: int  # 0 when the API server did not answer.
    message: str
    reason: str = ""  # Of the API server's Status, such as AlreadyExists. With status 0, what went wrong.
    causes: Sequence[Json] = ()

    def __str__(self) -> str:
        return self.message

    @property
    def too_large(self) -> bool:
        """The API server passes on etcd's refusal, or gRPC's, as a 500."""
        return (
            self.status == 413 or "request is too large" in self.message or "larger than max" in self.message
        )


def collection_path(api: ApiKind, namespace: str = "") -> str:
    root = f"/apis/{api.api_version}" if api.group else "/api/v1"
    scope = f"/namespaces/{quote(namespace, safe='')}" if namespace else ""
    return f"{root}{scope}/{api.plural}"


def path_of(ref: ObjectRef) -> str:
    return f"{collection_path(ref.api, ref.namespace)}/{quote(ref.name, safe='')}"


def _parsed(data: bytes) -> Json | None:
    try:
        reply = orjson.loads(data)
    except orjson.JSONDecodeError:
        return None
    return reply if isinstance(reply, dict) else None


def _no_answer(error: urllib3.exceptions.HTTPError) -> KubeError:
    reason = type(error).__name__
    if isinstance(error, urllib3.exceptions.NewConnectionError):  # urllib3 counts it among the time-outs.
        reason = NOT_CONNECTED
    elif isinstance(error, urllib3.exceptions.TimeoutError):
        reason = TIMED_OUT
    return KubeError(0, f"the API server did not answer ({type(error).__name__})", reason)


def _refusal(code: int, status: Json) -> KubeError:
    message = status.get("message") or f"the API server answered {code}"
    details = status.get("details")
    causes = details.get("causes") if isinstance(details, dict) else None
    return KubeError(code, str(message), str(status.get("reason") or ""), causes or ())


class Server(Protocol):
    """How one API server is reached and signed in to."""

    @property
    def url(self) -> str: ...

    def send(
        self, method: str, path: str, body: object, headers: dict[str, str], timeout: float
    ) -> urllib3.BaseHTTPResponse:
        """Sends the request once, follows no redirect, and reads the reply. Raises urllib3's errors."""


class Kube:
    """Every method raises KubeError."""

    def __init__(self, server: Server) -> None:
        self.server = server

    def request(
        self,
        method: str,
        path: str,
        body: object = None,
        *,
        headers: Mapping[str, str] | None = None,
        timeout: float = TIMEOUT,
    ) -> Json:
        sent = {"Content-Type": "application/json", "User-Agent": USER_AGENT, **(headers or {})}
        if method == "PATCH":
            sent["Content-Type"] = MERGE_PATCH if isinstance(body, dict) else JSON_PATCH
        try:
            response = self.server.send(method, path, body, sent, timeout)
        except urllib3.exceptions.HTTPError as error:
            raise _no_answer(error) from error
        reply = _parsed(response.data)
        if response.status >= 300:
            raise _refusal(response.status, reply or {})
        if reply is None:  # A gateway's own page, for example.
            raise KubeError(0, "the API server's reply is not a JSON object", NOT_JSON)
        return reply

    def find(self, path: str, *, metadata_only: bool = False, timeout: float = TIMEOUT) -> Json | None:
        try:
            return self.request(
                "GET", path, headers={"Accept": METADATA_ONLY} if metadata_only else {}, timeout=timeout
            )
        except KubeError as error:
            if error.status == 404:
                return None
            raise

    def items(self, api: ApiKind, namespace: str = "", **selectors: str | None) -> Iterator[Json]:
        """Every object of a kind; none if its CRD is not installed."""
        query = {"limit": str(PAGE_SIZE)} | {name: value for name, value in selectors.items() if value}
        while page := self.find(f"{collection_path(api, namespace)}?{urlencode(query)}"):
            yield from page["items"]
            if not (token := page["metadata"].get("continue")):
                return
            query["continue"] = token

    def served(self, apis: Collection[ApiKind]) -> set[ApiKind]:
        """Those of the kinds that the API server has. Discovery needs no RBAC rule."""
        groups = self.request("GET", "/apis")["groups"] if apis else ()
        versions = {version["groupVersion"] for group in groups for version in group["versions"]}
        names = {
            (version, resource["name"])
            for version in versions & {api.api_version for api in apis}
            for resource in (self.find(f"/apis/{version}") or {}).get("resources", ())
        }
        return {api for api in apis if (api.api_version, api.plural) in names}

    def patch(self, path: str, patch: Json | list[Json]) -> Json:
        """A mapping is a merge patch, and a list is a JSON patch."""
        return self.request("PATCH", path, patch)

    def default_installation(self) -> str:
        """Unique to a cluster, and the same for as long as that cluster lives."""
        return str(self.request("GET", path_of(ObjectRef(NAMESPACE, "kube-system")))["metadata"]["uid"])
