"""The light mode: the part of the API that provisioning and draining use, answered from memory."""

from aiohttp import web

from clusterwright_sandbox.aws.eks.kubernetes import api, controllers, workloads
from clusterwright_sandbox.aws.eks.kubernetes.auth import CLUSTER_ADMIN, Identity
from clusterwright_sandbox.aws.eks.kubernetes.request import ApiRequest, Target, status
from clusterwright_sandbox.aws.eks.model import Cluster
from clusterwright_sandbox.aws.eks.objects import RESOURCES, path_of, uid_of
from clusterwright_sandbox.core import CloudError, json_response

EDITORS = {"AmazonEKSAdminPolicy", "AmazonEKSEditPolicy"}


class FakeServer:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster

    async def stop(self) -> None:
        """Nothing runs between requests."""

    async def answer(self, api_request: ApiRequest) -> web.Response:
        cluster, target = self._cluster, api_request.target
        if target is None:
            return json_response(api.discover(cluster, api_request.path))
        _check_served(target, api_request)
        _authorise(api_request.identity, target)
        workloads.settle(cluster)
        objects = cluster.objects
        # Every namespace has this account. It is made when asked for, which keeps it out of inventories.
        is_default = (target.resource, target.name) == ("serviceaccounts", "default")
        if is_default and objects.find("namespaces", "", target.namespace) and not objects.find(*target.key):
            objects.put(*target.key, {})
        response = self._act(target, api_request)
        if api_request.request.method != "GET":
            workloads.settle(cluster)
        return response

    def _act(self, target: Target, api_request: ApiRequest) -> web.Response:
        cluster, body = self._cluster, api_request.body
        is_apply = "apply-patch" in api_request.request.headers.get("Content-Type", "")
        if target.verb == "Create" or (is_apply and not cluster.objects.find(*target.key)):
            return json_response(api.create(cluster, target, body), 201)
        if target.verb == "List":
            return json_response(api.listing(cluster, target, api_request.query))
        item = cluster.objects.get(*target.key)
        match target.verb:
            case "Evict":
                uid = body.get("deleteOptions", {}).get("preconditions", {}).get("uid")
                if uid not in (None, uid_of(item)):
                    raise CloudError(409, "Conflict", f"Precondition failed: UID in precondition: {uid}")
                controllers.evict(cluster, item)
                return status(201, {"status": "Success"})
            case "Delete":
                item = api.delete(cluster, target.resource, item)
            case "Update" | "Patch":
                item = api.change(cluster, target, body)
        return json_response(item)


def _check_served(target: Target, api_request: ApiRequest) -> None:
    if (
        target.subresource
        or target.resource not in RESOURCES
        or not api_request.path.startswith(path_of(target.resource, target.namespace))
    ):
        raise CloudError(404, "NotFound", "the server could not find the requested resource")
    if target.verb == "Watch":
        raise CloudError(405, "MethodNotAllowed", "The light mode serves no watches.")
    if api_request.body is None:
        raise CloudError(400, "BadRequest", "The light mode reads only JSON and YAML bodies.")


def _authorise(identity: Identity, target: Target) -> None:
    """There is no RBAC, so an entry with any Kubernetes group may do everything."""
    allowed = {CLUSTER_ADMIN} | (EDITORS if RESOURCES[target.resource].is_namespaced else set())
    if target.verb in ("Get", "List"):
        allowed.add("AmazonEKSAdminViewPolicy")
        if target.resource != "nodes":
            allowed |= {"AmazonEKSViewPolicy", *EDITORS}
    if not identity.groups and allowed.isdisjoint(identity.policies):
        problem = f'User "{identity.username}" cannot {target.verb.lower()} resource "{target.resource}"'
        raise CloudError(403, "Forbidden", f"{target.resource} is forbidden: {problem}")
