"""Calls to the API server of an EKS cluster, made with the AWS identity that manages it."""

import base64
import functools
import ssl
import time
from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import quote, urlencode

import orjson
import urllib3
from botocore.auth import SigV4QueryAuth
from botocore.awsrequest import AWSRequest
from botocore.utils import get_environ_proxies

from clusterwright.clouds.aws.errors import translated
from clusterwright.clouds.aws.partitions import partition_of
from clusterwright.clouds.aws.session import Session
from clusterwright.engine.cloud import Call
from clusterwright.engine.errors import CloudError, Fault, Waiting
from clusterwright.jsontypes import Json
from clusterwright.kube.client import NOT_JSON, Kube, KubeError

SERVICE = "kubernetes"
PAGE_SIZE = 500
CONNECT_TIMEOUT, READ_TIMEOUT = 4.0, 30.0
# After a time-out, calls fail at once for this long, or each part of a cluster would wait in turn.
QUIET_TIME = 20.0
# EKS honours a token for 15 minutes, but temporary credentials may have only 10 left when they sign.
TOKEN_LIFE = 300.0

FAULT_OF_STATUS = {
    401: Fault.DENIED,
    403: Fault.DENIED,
    404: Fault.NOT_FOUND,
    408: Fault.UNAVAILABLE,
    409: Fault.CONFLICT,
    410: Fault.CONFLICT,  # A page token has expired.
    429: Fault.THROTTLED,
}


@dataclass(frozen=True)
class ApiResource:
    """Builds the calls for one type of object, in one namespace or in all."""

    cluster: Json
    root: str
    plural: str
    namespace: str

    def get(self, name: str) -> Call:
        return self._call("get", "GET", name)

    def list(self, **selectors: str) -> Call:
        """For `Reader.items(call, "items")`."""
        return self._call("list", "GET", query={"limit": PAGE_SIZE, **selectors})

    def create(self, body: Json) -> Call:
        return self._call("create", "POST", body=body)

    def patch(self, name: str, body: Json) -> Call:
        """A JSON merge patch, in which None removes a key."""
        return self._call("patch", "PATCH", name, body=body)

    def delete(self, name: str) -> Call:
        return self._call("delete", "DELETE", name)

    def evict(self, name: str, uid: str) -> Call:
        """The UID spares a successor that has the same name, as a StatefulSet's pod does."""
        eviction = {
            "apiVersion": "policy/v1",
            "kind": "Eviction",
            "metadata": {"name": name, "namespace": self.namespace},
            "deleteOptions": {"preconditions": {"uid": uid}},
        }
        return self._call("evict", "POST", name, "eviction", body=eviction)

    def _call(self, verb: str, method: str, *names: str, **request: Json) -> Call:
        steps = [*(("namespaces", self.namespace) if self.namespace else ()), self.plural, *names]
        path = "/".join([self.root, *(quote(step, safe="") for step in steps)])
        params = {"cluster": self.cluster, "method": method, "path": path, **request}
        return Call(SERVICE, f"{verb}_{self.plural}", params)


@dataclass(frozen=True)
class ClusterApi:
    name: str
    endpoint: str
    certificate_authority: str  # Base64 of PEM, as EKS reports it.

    @classmethod
    def of(cls, cluster: Json) -> Self:
        """`cluster` is what DescribeCluster returns under that key."""
        authority = cluster.get("certificateAuthority", {}).get("data")
        if not (authority and cluster.get("endpoint", "").startswith("https://")):
            raise Waiting("the cluster's API server")
        return cls(cluster["name"], cluster["endpoint"], authority)

    def objects(self, plural: str, namespace: str = "", api_version: str = "v1") -> ApiResource:
        root = f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"
        return ApiResource(dict(vars(self)), root, plural, namespace)


def next_page(call: Call, page: Json) -> Call | None:
    if not (token := page.get("metadata", {}).get("continue")):
        return None
    return replace(call, params={**call.params, "query": {**call.params["query"], "continue": token}})


def send(call: Call, session: Session, region: str) -> Json:
    params = call.params
    kube = _client(ClusterApi(**params["cluster"]), session, region)
    query = urlencode(params.get("query", {}))
    path = f"{params['path']}?{query}" if query else params["path"]
    try:
        return kube.request(params["method"], path, params.get("body"), timeout=READ_TIMEOUT)
    except KubeError as error:
        raise _as_cloud_error(error, call) from None


@functools.lru_cache(maxsize=512)
def _client(cluster: ClusterApi, session: Session, region: str) -> Kube:
    return Kube(_EksServer(cluster, session, region))


class _EksServer:
    """It has its own pool: the `kubernetes` package takes no TLS context, and would slow every command."""

    def __init__(self, cluster: ClusterApi, session: Session, region: str) -> None:
        self.url = cluster.endpoint
        self._cluster, self._session, self._region = cluster, session, region
        self._token, self._renew_at, self._quiet_until = "", 0.0, 0.0
        trust = ssl.create_default_context(cadata=base64.b64decode(cluster.certificate_authority).decode())
        trust.verify_flags &= ~ssl.VERIFY_X509_STRICT  # Older clusters' authorities have no key identifier.
        proxy = get_environ_proxies(cluster.endpoint).get("https")
        manager = functools.partial(urllib3.ProxyManager, proxy) if proxy else urllib3.PoolManager
        self._pool = manager(ssl_context=trust, maxsize=8, retries=False)

    def send(
        self, method: str, path: str, body: object, headers: dict[str, str], timeout: float
    ) -> urllib3.BaseHTTPResponse:
        if time.monotonic() < self._quiet_until:
            raise urllib3.exceptions.TimeoutError
        ours = {"Authorization": f"Bearer {self._current_token()}", "Accept-Encoding": "gzip"}
        try:
            response = self._pool.request(
                method,
                self.url + path,
                body=None if body is None else orjson.dumps(body),
                headers={"Accept": "application/json"} | headers | ours,
                timeout=urllib3.Timeout(connect=CONNECT_TIMEOUT, read=timeout),
                redirect=False,
            )
        except urllib3.exceptions.TimeoutError as error:
            if not isinstance(error, urllib3.exceptions.NewConnectionError):  # That one fails at once.
                self._quiet_until = time.monotonic() + QUIET_TIME
            raise
        if response.status == 401:
            self._renew_at = 0
        return response

    def _current_token(self) -> str:
        if time.monotonic() >= self._renew_at:
            with translated("signing a cluster token"):
                self._token = _token(self._cluster.name, self._session, self._region)
            self._renew_at = time.monotonic() + TOKEN_LIFE
        return self._token


def _token(cluster: str, session: Session, region: str) -> str:
    """A signed request that EKS makes on our behalf, so it names the public host whatever we use."""
    host = f"sts.{region}.{partition_of(region).domain}"
    request = AWSRequest(
        "GET", f"https://{host}/?Action=GetCallerIdentity&Version=2011-06-15", {"x-k8s-aws-id": cluster}
    )
    SigV4QueryAuth(session.credentials.get_frozen_credentials(), "sts", region, expires=60).add_auth(request)
    return "k8s-aws-v1." + base64.urlsafe_b64encode(request.url.encode()).decode().rstrip("=")


def _as_cloud_error(error: KubeError, call: Call) -> CloudError:
    """To the engine, an EKS cluster's API server is one more service of the cloud."""
    status, message = error.status, error.message
    if status == 0 and error.reason != NOT_JSON:
        message = (
            f"the API server at {call.params['cluster']['endpoint']} did not answer; "
            "vpc.clusterEndpoints and vpc.publicAccessCIDRs must let the operator in"
        )
    if budgets := [cause["message"] for cause in error.causes if cause.get("reason") == "DisruptionBudget"]:
        # It comes as 429, but calling more slowly would not help.
        pod = call.params["body"]["metadata"]
        message = f"pod {pod['namespace']}/{pod['name']} blocks the drain: {'; '.join(budgets)}"
        return CloudError(Fault.CONFLICT, call.operation, "DisruptionBudget", message)
    fault = FAULT_OF_STATUS.get(status, Fault.REJECTED if 400 <= status < 500 else Fault.UNAVAILABLE)
    if fault is Fault.DENIED:
        message += "; the operator's identity needs an access entry that makes it a cluster administrator"
    return CloudError(fault, call.operation, error.reason or str(status), message)
