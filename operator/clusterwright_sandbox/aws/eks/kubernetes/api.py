"""The fake server's verbs, which control routes use too. There are no watches."""

import re

from clusterwright_sandbox.aws.compute.images import patch_level
from clusterwright_sandbox.aws.eks.kubernetes import balancers
from clusterwright_sandbox.aws.eks.kubernetes.request import Target
from clusterwright_sandbox.aws.eks.model import Cluster
from clusterwright_sandbox.aws.eks.objects import (
    RESOURCES,
    fields,
    json_patch,
    key_of,
    selects,
    timestamp,
)
from clusterwright_sandbox.core import CloudError, Json
from clusterwright_sandbox.core.documents import merge

NAME = re.compile(r"[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?")


def discover(cluster: Cluster, path: str) -> Json:
    versions = {resource.api_version for resource in RESOURCES.values()}
    version = path.removeprefix("/apis/").removeprefix("/api/")
    if path == "/version":
        unknown = dict.fromkeys(
            ("gitCommit", "gitTreeState", "buildDate", "goVersion", "compiler", "platform"), ""
        )
        return unknown | {
            "major": "1",
            "minor": str(cluster.minor),
            "gitVersion": f"v1.{cluster.minor}.{patch_level(cluster.minor)}-eks",
        }
    if path == "/api":
        return {"kind": "APIVersions", "versions": ["v1"], "serverAddressByClientCIDRs": []}
    if path == "/apis":
        groups = [
            (one.partition("/")[0], {"groupVersion": one, "version": "v1"})
            for one in sorted(versions - {"v1"})
        ]
        return {
            "kind": "APIGroupList",
            "apiVersion": "v1",
            "groups": [{"name": name, "versions": [one], "preferredVersion": one} for name, one in groups],
        }
    if version not in versions:
        raise CloudError(404, "NotFound", "the server could not find the requested resource")
    verbs = ["create", "delete", "get", "list", "patch", "update"]
    served = [
        {
            "name": name,
            "singularName": one.kind.lower(),
            "kind": one.kind,
            "namespaced": one.is_namespaced,
            "verbs": verbs,
        }
        for name, one in RESOURCES.items()
        if one.api_version == version
    ]
    if version == "v1":
        served.append(
            {
                "name": "pods/eviction",
                "singularName": "",
                "kind": "Eviction",
                "group": "policy",
                "version": "v1",
                "namespaced": True,
                "verbs": ["create"],
            }
        )
    return {"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": version, "resources": served}


def listing(cluster: Cluster, target: Target, query: dict[str, str]) -> Json:
    rows = [
        item
        for item in cluster.objects.items(target.resource)
        if target.namespace in ("", key_of(item)[0])
        and selects(query.get("labelSelector", ""), item["metadata"].get("labels", {}))
        and selects(query.get("fieldSelector", ""), fields(item))
    ]
    page, token = cluster.region.page(
        rows, lambda item: "/".join(key_of(item)), int(query.get("limit", 0)), query.get("continue")
    )
    resource = RESOURCES[target.resource]
    return {
        "apiVersion": resource.api_version,
        "kind": f"{resource.kind}List",
        "metadata": {"continue": token} if token else {},
        "items": page,
    }


def create(cluster: Cluster, target: Target, body: Json) -> Json:
    objects, name = cluster.objects, target.name or body.get("metadata", {}).get("name", "")
    if not NAME.fullmatch(name):
        raise CloudError(
            422, "Invalid", f'metadata.name: Invalid value: "{name}": must be a lowercase RFC 1123 subdomain'
        )
    if target.resource == "nodes":
        raise CloudError(403, "Forbidden", "Only instances register as nodes.")
    if RESOURCES[target.resource].is_namespaced:
        objects.get("namespaces", "", target.namespace)
    if objects.find(target.resource, target.namespace, name):
        raise CloudError(409, "AlreadyExists", f'{target.resource} "{name}" already exists')
    phase = {
        "namespaces": "Active",
        "pods": "Running" if "nodeName" in body.get("spec", {}) else "Pending",
    }.get(target.resource)
    item = objects.put(
        target.resource, target.namespace, name, body | ({"status": {"phase": phase}} if phase else {})
    )
    balancers.settle(cluster)
    return item


def change(cluster: Cluster, target: Target, body: Json | list[Json]) -> Json:
    current = cluster.objects.get(*target.key)
    if isinstance(body, list):
        wanted = json_patch(current, body)
    else:
        wanted = body if target.verb == "Update" else merge(current, body)
    version = current["metadata"]["resourceVersion"]
    if wanted.get("metadata", {}).get("resourceVersion", version) != version:
        raise CloudError(409, "Conflict", f'{target.resource} "{target.name}": the object has been modified')
    item = cluster.objects.put(*target.key, wanted)
    cluster.objects.collect(target.resource, item)
    return item


def delete(cluster: Cluster, resource: str, item: Json) -> Json:
    item["metadata"].setdefault("deletionTimestamp", timestamp())
    if resource != "pods":  # Its kubelet ends a pod.
        cluster.objects.collect(resource, item)
    if resource == "namespaces":
        for inner in RESOURCES:
            for held in cluster.objects.items(inner):
                if key_of(held)[0] == key_of(item)[1]:
                    held["metadata"].pop("ownerReferences", None)
                    delete(cluster, inner, held)
    return item
