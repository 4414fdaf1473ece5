"""Sends calls with one set of credentials, over one pool of connections."""

import threading
from functools import cache
from typing import Any

import requests
from google.auth.credentials import AnonymousCredentials, Credentials
from google.auth.transport.requests import Request
from google.protobuf import json_format

from clusterwright.clouds.google.calls import HUB, MULTICLOUD
from clusterwright.clouds.google.errors import ErrorReply, translated
from clusterwright.engine.cloud import Call
from clusterwright.jsontypes import Json

TIMEOUT = (4, 30)  # To connect, and to read.
# What the library allows a cluster's writes. A write that we stop waiting for still counts, but not this.
VALIDATION_TIMEOUT = (4, 60)
CONNECTIONS = 32

# These calls go as JSON: the HTTP method, the path, and the request field that is the body ("*" for all the
# rest). A test fails when a release of the libraries closes one of their gaps.
AS_JSON = {
    # The Hub library's types lack most of a feature's settings, so a read and a write would erase them.
    "GetFeature": ("GET", "{name}", ""),
    "ListFeatures": ("GET", "{parent}/features", ""),
    "CreateFeature": ("POST", "{parent}/features", "resource"),
    "UpdateFeature": ("PATCH", "{name}", "resource"),
    # Neither library has these.
    "GetIamPolicy": ("GET", "{name}:getIamPolicy", ""),
    "SetIamPolicy": ("POST", "{name}:setIamPolicy", "*"),
    "TestIamPermissions": ("POST", "{name}:testIamPermissions", "*"),
    "GetProject": ("GET", "{name}", ""),
    "GenerateAccessToken": ("POST", "{name}:generateAccessToken", "*"),
    # Both libraries fail on an operation that holds a field they do not know.
    "GetOperation": ("GET", "{name}", ""),
    # For speed: converting a long list to messages and back holds up every edit.
    "ListAwsClusters": ("GET", "{parent}/awsClusters", ""),
}
# The rest go through the libraries' own types, by these methods of their transports.
TYPED = {
    "DeleteFeature": "delete_feature",
    "GetAwsCluster": "get_aws_cluster",
    "CreateAwsCluster": "create_aws_cluster",
    "UpdateAwsCluster": "update_aws_cluster",
    "DeleteAwsCluster": "delete_aws_cluster",
    "ListAwsNodePools": "list_aws_node_pools",
}


class TokenTransport(Request):
    """What google-auth fetches tokens with. Its own waits two minutes, and lets a POST be redirected."""

    def __call__(
        self, url: str, method: str = "GET", *args: Any, timeout: Any = TIMEOUT[1], **options: Any
    ) -> Any:
        options |= {"timeout": timeout, "allow_redirects": method == "GET"}
        return Request.__call__(self, url, method, *args, **options)


class _Http(requests.Session):
    """It never sends a request twice: the engine retries, knowing what is safe."""

    def __init__(self) -> None:
        super().__init__()
        self.headers["User-Agent"] = "clusterwright (gzip)"  # Google compresses only for agents that say so.
        for scheme in ("https://", "http://"):
            self.mount(scheme, requests.adapters.HTTPAdapter(pool_maxsize=CONNECTIONS))

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        validating = "validateOnly=true" in (request.url or "")
        options.update(timeout=VALIDATION_TIMEOUT if validating else TIMEOUT, allow_redirects=False)
        response = super().send(request, **options)
        if response.status_code >= 300:
            raise ErrorReply(response)
        return response


class GoogleSession:
    def __init__(self, credentials: Credentials, endpoint: str | None) -> None:
        self.credentials, self.endpoint = credentials, endpoint
        self._http, self._tokens = _Http(), TokenTransport()
        self._http.auth = self._sign
        self._renewing = threading.Lock()
        self._transports: dict[tuple[str, str], Any] = {}

    def host(self, service: str, region: str) -> str:
        # Multi-Cloud's default host knows no cluster, and answers 404 for all of them.
        prefix = f"{region}-" if service == MULTICLOUD else ""
        return self.endpoint or f"https://{prefix}{service}.googleapis.com"

    def sign_in(self) -> None:
        """Gets a token if the last one is about to expire."""
        with self._renewing, translated("signing in"):
            if not self.credentials.valid:
                self.credentials.refresh(self._tokens)

    def send(self, call: Call, region: str = "") -> Json:
        self.sign_in()
        with translated(call.operation):
            return self._as_json(call, region) if call.operation in AS_JSON else self._typed(call, region)

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        self.credentials.apply(request.headers)
        return request

    def _as_json(self, call: Call, region: str) -> Json:
        method, path, body_field = AS_JSON[call.operation]
        url = f"{self.host(call.service, region)}/v1/{path.format_map(call.params)}"
        query = {
            name: "true" if value is True else value
            for name, value in call.params.items()
            if f"{{{name}}}" not in path
        }
        body, query = (query, {}) if body_field == "*" else (query.pop(body_field, None), query)
        reply: Json = self._http.request(method, url, params=query, json=body).json()
        return reply

    def _typed(self, call: Call, region: str) -> Json:
        types, _ = _library(call.service)
        request = getattr(types, f"{call.operation}Request")()
        json_format.ParseDict(dict(call.params), type(request).pb(request))
        reply = getattr(self._transport(call.service, region), TYPED[call.operation])(request)
        # Operations are plain protobuf messages. The wrappers' own to_dict invents zeros for absent fields.
        message = type(reply).pb(reply) if hasattr(type(reply), "pb") else reply
        document: Json = json_format.MessageToDict(message)
        return document

    def _transport(self, service: str, region: str) -> Any:
        key = service, self.host(service, region)
        if key not in self._transports:
            _, client = _library(service)
            transport = client.get_transport_class("rest")(host=key[1], credentials=AnonymousCredentials())
            transport._session = self._http  # The libraries offer no public way to share a session.
            self._transports[key] = transport
        return self._transports[key]


@cache
def _library(service: str) -> tuple[Any, Any]:
    """A library's types and its client. Each is imported by the first call that needs it."""
    if service == HUB:
        from google.cloud import gkehub_v1

        return gkehub_v1, gkehub_v1.GkeHubClient
    from google.cloud import gke_multicloud_v1

    return gke_multicloud_v1, gke_multicloud_v1.AwsClustersClient
