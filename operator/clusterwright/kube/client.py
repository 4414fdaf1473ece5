"""Plain JSON requests to the API server. The client library's models cost more than the requests do."""

import contextlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import quote, urlencode

import orjson
import urllib3
from prometheus_client import Counter

from clusterwright.jsontypes import Json
from clusterwright.kube import kubeconfig
from clusterwright.refs import NAMESPACE, ApiKind, ObjectRef

METADATA_ONLY = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1"
PAGE_SIZE = 100  # A page is parsed whole, so a larger one would set the process's peak memory.
TIMEOUT = 30.0
USER_AGENT = "clusterwright"

REQUESTS = Counter(
    "clusterwright_kubernetes_requests",
    "Requests to the API server, apart from watches. Code 0 is no answer.",
    ["method", "code"],
)


@dataclass(eq=False)
class KubeError(Exception):
    status: int  # 0 when the API server did not answer.
    message: str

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


class Kube:
    def __init__(self) -> None:
        """Raises BadKubeconfig."""
        self.configuration, self._pool = kubeconfig.load()

    def reload(self) -> None:
        """Picks up new credentials. A file that is being replaced can be read at the next try."""
        with contextlib.suppress(kubeconfig.BadKubeconfig):
            self.configuration, self._pool = kubeconfig.load()

    @property
    def authorization(self) -> str | None:
        header: str | None = self.configuration.get_api_key_with_prefix("BearerToken")
        return header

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
        if authorization := self.authorization:
            sent["Authorization"] = authorization
        data = None if body is None else orjson.dumps(body)
        try:
            response = self._pool.request(
                method,
                self.configuration.host + path,
                body=data,
                headers=sent,
                timeout=timeout,
                retries=False,
            )
        except urllib3.exceptions.HTTPError as error:
            REQUESTS.labels(method, 0).inc()
            raise KubeError(0, f"the API server did not answer ({type(error).__name__})") from error
        REQUESTS.labels(method, response.status).inc()
        if response.status == 401:
            self.reload()  # The token was rotated, so the next request may succeed.
        reply = _parsed(response.data)
        if response.status >= 300:
            message = (reply or {}).get("message")
            raise KubeError(response.status, message or f"the API server answered {response.status}")
        if reply is None:  # A gateway's own page, for example.
            raise KubeError(0, "the API server's reply is not a JSON object")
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
        flavour = "merge" if isinstance(patch, dict) else "json"
        return self.request(
            "PATCH", path, patch, headers={"Content-Type": f"application/{flavour}-patch+json"}
        )

    def default_installation(self) -> str:
        """Unique to a cluster, and the same for as long as that cluster lives."""
        return str(self.request("GET", path_of(ObjectRef(NAMESPACE, "kube-system")))["metadata"]["uid"])
