"""Keeps a cluster's `Objects` in step with its real server.

The simulator changes the objects in memory, without waiting. Whatever differs from the server's last word
is a change still to be sent, and is laid over each newer word until then.
"""

import logging
from collections import defaultdict
from copy import deepcopy

import aiohttp

from clusterwright_sandbox.aws.eks.kubernetes.kubelet import owner_of
from clusterwright_sandbox.aws.eks.objects import (
    RESOURCES,
    Objects,
    is_terminating,
    key_of,
    path_of,
    uid_of,
)
from clusterwright_sandbox.core import CloudError, Json
from clusterwright_sandbox.core.documents import difference, merge

logger = logging.getLogger(__name__)

ADMIN = {"X-Remote-User": "eks:sandbox", "X-Remote-Group": "system:masters"}
SERVERS_OWN = {
    "metadata": dict.fromkeys(("uid", "resourceVersion", "creationTimestamp", "deletionTimestamp"))
}
WITH_OUR_STATUS = ("nodes", "pods", "services", "ingresses")
POD_LABEL = "sandbox.clusterwright.io/pod"

Key = tuple[str, str]


def _changes(old: Json, new: Json) -> Json:
    return difference(merge(old, SERVERS_OWN), merge(new, SERVERS_OWN))


class Mirror:
    def __init__(self, objects: Objects, session: aiohttp.ClientSession) -> None:
        self._objects, self._session = objects, session
        self._known: dict[str, dict[Key, Json]] = defaultdict(dict)
        # The server fills in defaults, so a change can seem unsent although it has had its effect.
        self._sent: dict[tuple[str, Key], tuple[str, Json]] = {}
        objects.is_mirror = True
        for pod in objects.items("pods"):
            daemons = objects.find("daemonsets", key_of(pod)[0], owner_of(pod).get("name", ""))
            if daemons or is_terminating(pod):  # The real controller makes the daemons anew.
                objects.remove("pods", pod)

    async def request(self, method: str, path: str, body: Json | None = None, *, allow: int = 0) -> Json:
        """As an administrator. The status `allow` is no error."""
        kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
        async with self._session.request(
            method, path, json=body, headers=ADMIN | {"Content-Type": kind}
        ) as response:
            reply: Json = await response.json()
        if not response.ok and response.status != allow:
            raise CloudError(response.status, reply.get("reason", ""), reply.get("message", ""))
        return reply

    async def pull(self, *resources: str) -> None:
        for resource in resources:
            known, items = self._known[resource], (await self.request("GET", path_of(resource)))["items"]
            for key in known.keys() - set(map(key_of, items)):
                del known[key]
                self._objects.stored[resource].pop(key, None)
            for item in items:
                key = key_of(item)
                before, is_held = known.get(key), key in self._objects.stored[resource]
                if before is None or uid_of(before) != uid_of(item):
                    self._replace(resource, item, {})
                elif is_held and before["metadata"]["resourceVersion"] != item["metadata"]["resourceVersion"]:
                    self._replace(resource, item, _changes(before, self._objects.get(resource, *key)))

    def _replace(self, resource: str, item: Json, unsent: Json) -> None:
        item["metadata"].pop("managedFields", None)
        item |= {"apiVersion": RESOURCES[resource].api_version, "kind": RESOURCES[resource].kind}
        self._known[resource][key_of(item)] = item
        self._objects.stored[resource][key_of(item)] = merge(deepcopy(item), unsent)

    async def push(self) -> None:
        for resource in RESOURCES:
            known, stored = self._known[resource], self._objects.stored[resource]
            for key in [key for key in known | stored if known.get(key) != stored.get(key)]:
                try:
                    await self._send(resource, key)
                except CloudError as error:
                    if error.status >= 429:
                        raise
                    if error.status not in (404, 409):
                        logger.warning("The API server refused %s %s: %s", resource, key, error.message)
                    known.pop(key, None)
                    stored.pop(key, None)
                    await self.pull(resource)
        await self._evict()

    async def _evict(self) -> None:
        while self._objects.evictions:
            (namespace, name), uid = self._objects.evictions.popitem()
            eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}}
            eviction["deleteOptions"] = {"preconditions": {"uid": uid}}
            try:
                await self.request("POST", path_of("pods", namespace, name) + "/eviction", eviction)
            except CloudError:
                continue  # The drain asks again.
            await self.pull("pods")

    async def _send(self, resource: str, key: Key) -> None:
        known, wanted = self._known[resource].get(key), deepcopy(self._objects.find(resource, *key))
        if wanted is None:
            if known:
                options = {"gracePeriodSeconds": 0, "preconditions": {"uid": uid_of(known)}}
                await self.request("DELETE", path_of(resource, *key), options)
                del self._known[resource][key]
            return
        if known is None:
            result = await self._create(resource, wanted)
        else:
            changes = _changes(known, wanted)
            if not changes or self._sent.get((resource, key)) == (
                known["metadata"]["resourceVersion"],
                changes,
            ):
                return
            result = await self._patch(resource, known, deepcopy(changes))
            self._sent[resource, key] = result["metadata"]["resourceVersion"], changes
        if current := self._objects.find(resource, *key):
            self._replace(resource, result, _changes(wanted, current))
        else:
            self._known[resource][key] = result

    async def _patch(self, resource: str, item: Json, changes: Json) -> Json:
        path, status = path_of(resource, *key_of(item)), changes.pop("status", None)
        if resource == "pods" and (node := changes.pop("spec", {}).get("nodeName")):
            binding = {"metadata": {"name": key_of(item)[1]}, "target": {"kind": "Node", "name": node}}
            await self.request("POST", f"{path}/binding", binding)
        if changes:
            await self.request("PATCH", path, changes)
        if status and resource in WITH_OUR_STATUS:
            return await self.request("PATCH", f"{path}/status", {"status": status})
        return await self.request("GET", path)

    async def _create(self, resource: str, wanted: Json) -> Json:
        (namespace, name), body = key_of(wanted), merge(deepcopy(wanted), SERVERS_OWN)
        status = body.get("status") if resource == "nodes" else body.pop("status", None)
        if namespace and not self._objects.find("serviceaccounts", namespace, "default"):
            # No pod is admitted until its namespace has this account.
            await self.request("POST", path_of("namespaces"), {"metadata": {"name": namespace}}, allow=409)
            account = {"metadata": {"name": "default"}}
            await self.request("POST", path_of("serviceaccounts", namespace), account, allow=409)
        if resource == "ingresses" and "rules" not in body["spec"]:
            body["spec"].setdefault("defaultBackend", {"service": {"name": name, "port": {"number": 80}}})
        controller = self._owner_for(body) if resource == "pods" else None
        created = await self.request("POST", path_of(resource, namespace), body)
        if status and resource in WITH_OUR_STATUS:
            created = await self._patch(resource, created, {"status": status})
        if controller:
            kind = controller["kind"].lower()
            await self.request("POST", f"/apis/apps/v1/namespaces/{namespace}/{kind}s", controller)
        return created

    def _owner_for(self, pod: Json) -> Json | None:
        """A pod from a control route has an imaginary owner. Gives a real one, which will adopt it."""
        metadata, kind, node = pod["metadata"], owner_of(pod)["kind"], pod["spec"].get("nodeName")
        if kind == "Node" and (host := self._objects.find("nodes", "", node)):
            owner_of(pod).update(name=node, uid=uid_of(host))
        if kind in (None, "Node"):
            return None
        del metadata["ownerReferences"]
        labels = metadata["labels"] = metadata["labels"] | {POD_LABEL: metadata["name"][-8:].lstrip("-.")}
        template = {"metadata": {"labels": labels}, "spec": merge(pod["spec"], {"nodeName": None})}
        spec: Json = {"selector": {"matchLabels": labels}, "template": template}
        if kind != "ReplicaSet":
            spec["updateStrategy"] = {"type": "OnDelete"}
        if kind == "DaemonSet" and node:
            template["spec"]["nodeSelector"] = {"kubernetes.io/hostname": node}
        name = metadata["name"].removesuffix("-0")
        return {"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": name}, "spec": spec}
