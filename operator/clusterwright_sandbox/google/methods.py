"""Every method that is served, with its definition. Importing this loads Google's libraries."""

from collections.abc import Callable
from dataclasses import dataclass

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.google.auth import Auth
from clusterwright_sandbox.google.errors import ApiError, not_found
from clusterwright_sandbox.google.hub import definitions as hub
from clusterwright_sandbox.google.hub.features import Features
from clusterwright_sandbox.google.hub.memberships import Memberships
from clusterwright_sandbox.google.lifecycle import Resources
from clusterwright_sandbox.google.multicloud.clusters import Clusters
from clusterwright_sandbox.google.multicloud.node_pools import NodePools
from clusterwright_sandbox.google.operations import HUB, MULTICLOUD, Operation
from clusterwright_sandbox.google.paging import page
from clusterwright_sandbox.google.projects import Name
from clusterwright_sandbox.google.state import Rpc, State
from clusterwright_sandbox.google.switches import Switch
from clusterwright_sandbox.google.wire import Schemas

Handler = Callable[[Rpc], Json]


@dataclass(frozen=True)
class Method:
    service: str
    operation: str
    permission: str
    handler: Handler
    schemas: Schemas
    parameters: Json
    body: str | None
    reply: str
    id_parameter: str = ""


class Methods:
    def __init__(self, state: State, auth: Auth) -> None:
        self.state, self.auth = state, auth
        self.features, memberships, pools = Features(state), Memberships(state), NodePools(state)
        self.clusters = clusters = Clusters(state, pools, memberships)
        self.kinds: dict[str, Resources] = {
            "features": self.features,
            "memberships": memberships,
            "awsClusters": clusters,
            "awsNodePools": pools,
        }
        # By service, collection and verb. A custom verb includes its HTTP method.
        self._table: dict[tuple[str, str, str], Method] = {}
        for collection, kind in self.kinds.items():
            self._add_standard(collection, kind)
        policies = self.features.policies
        self._add_hub("features", "getIamPolicy", "GetIamPolicy", policies.get)
        self._add_hub("features", "setIamPolicy", "SetIamPolicy", policies.set)
        self._add_hub("features", "testIamPermissions", "TestIamPermissions", self._test_permissions)
        self._add_multicloud("awsServerConfig", "list", "GetAwsServerConfig", clusters.server_config)
        token = "GET:generateAwsAccessToken"
        self._add_multicloud("awsClusters", token, "GenerateAwsAccessToken", clusters.access_token)
        for service in (HUB, MULTICLOUD):
            self._add_hub("operations", "get", "GetOperation", self._get_operation, service)
            self._add_hub("operations", "list", "ListOperations", self._list_operations, service)

    def find(self, http_method: str, name: Name, custom: str) -> Method | None:
        on_collection = {"GET": "list", "POST": "create"}
        on_resource = {"GET": "get", "PATCH": "update", "DELETE": "delete"}
        standard = (on_resource if name.id else on_collection).get(http_method, "")
        verb = f"{http_method}:{custom}" if custom and name.id else standard + custom
        return self._table.get((self._service(name), name.kind, verb))

    def _service(self, name: Name) -> str:
        """Both APIs have operations at the same path, and here they share a host too."""
        if name.kind != "operations":
            return MULTICLOUD if name.kind.startswith("aws") else HUB
        if operation := self.state.operations.known.get(name):
            return operation.service
        return HUB if name.location == "global" else MULTICLOUD

    def _add_standard(self, collection: str, kind: Resources) -> None:
        add = self._add_hub if kind.service == HUB else self._add_multicloud
        add(collection, "list", f"List{kind.message}s", kind.list_page)
        for verb in ("get", "create", "update", "delete"):
            add(collection, verb, f"{verb.title()}{kind.message}", getattr(kind, verb))

    def _add_hub(
        self, collection: str, verb: str, operation: str, handler: Handler, service: str = HUB
    ) -> None:
        found = hub.method(collection, "patch" if verb == "update" else verb)
        query = {key: value for key, value in found["parameters"].items() if value["location"] == "query"}
        key = f"{found['httpMethod']}:{verb}" if ":" in found["path"] else verb
        self._table[service, collection, key] = Method(
            service=service,
            operation=operation,
            permission=f"{service}.{collection}.{verb}",
            handler=handler,
            schemas=hub.schemas(),
            parameters=_system_parameters() | query,
            body=found.get("request", {}).get("$ref"),
            reply=found["response"]["$ref"],
            id_parameter=self.kinds[collection].id_parameter if verb == "create" else "",
        )

    def _add_multicloud(self, collection: str, verb: str, operation: str, handler: Handler) -> None:
        schemas = self.clusters.schemas
        fields = schemas.schemas[f"{operation}Request"]["properties"]
        in_path = ("name", "parent", "awsCluster")
        query = {key: value for key, value in fields.items() if key not in in_path and "$ref" not in value}
        replies = (f"{operation}Response", operation.removeprefix("Get"))
        unusual = {
            "GetAwsServerConfig": "awsServerConfigs.get",
            "GenerateAwsAccessToken": "awsClusters.generateAccessToken",
        }
        self._table[MULTICLOUD, collection, verb] = Method(
            service=MULTICLOUD,
            operation=operation,
            permission=f"{MULTICLOUD}.{unusual.get(operation, f'{collection}.{verb}')}",
            handler=handler,
            schemas=schemas,
            parameters=_system_parameters() | query,
            body=next((value["$ref"] for value in fields.values() if "$ref" in value), None),
            reply=next((name for name in replies if name in schemas.schemas), "Operation"),
            id_parameter=self.kinds[collection].id_parameter if verb == "create" else "",
        )

    def _test_permissions(self, rpc: Rpc) -> Json:
        asked = rpc.body.get("permissions", []) if rpc.name.find() else []
        held = [permission for permission in asked if self.auth.allows(rpc.principal, permission)]
        return {"permissions": held} if held else {}

    def _is_remembered(self, operation: Operation) -> bool:
        return operation.ended is None or not self.state.on(Switch.FORGET_OPERATIONS)

    def _get_operation(self, rpc: Rpc) -> Json:
        operation = self.state.operations.known.get(rpc.name)
        if operation is None or not self._is_remembered(operation):
            raise not_found(rpc.name.text())
        return operation.view()

    def _list_operations(self, rpc: Rpc) -> Json:
        if rpc.query.get("filter"):
            raise ApiError("UNIMPLEMENTED", "The sandbox does not filter operations")
        known = self.state.operations.known
        found = {
            n.id: each for n, each in known.items() if n[:3] == rpc.name[:3] and self._is_remembered(each)
        }
        scope, short = rpc.name.text(uses_project_number=True), self.state.on(Switch.SHORT_PAGES)
        keys, reply = page(sorted(found), rpc.query, scope=scope, usual_size=50, short=short)
        return reply | ({"operations": [found[key].view() for key in keys]} if keys else {})


def _system_parameters() -> Json:
    """What every Google API takes. Typed clients send `$alt`, which discovery documents leave out."""
    return {"$alt": {"type": "string"}, **hub.document()["parameters"]}
