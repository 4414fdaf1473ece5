"""What clusters and node pools share: etags, allowed masks and states."""

import re

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.google.errors import ApiError, require
from clusterwright_sandbox.google.lifecycle import Resources
from clusterwright_sandbox.google.multicloud import definitions, rules
from clusterwright_sandbox.google.operations import MULTICLOUD, Failure
from clusterwright_sandbox.google.projects import Name
from clusterwright_sandbox.google.state import Rpc, State
from clusterwright_sandbox.google.switches import Switch
from clusterwright_sandbox.google.wire import snake

_UNDER_WAY = {"create": "PROVISIONING", "update": "RECONCILING", "delete": "STOPPING"}


class MulticloudResources(Resources):
    service = MULTICLOUD
    page_size = 50

    def __init__(self, state: State) -> None:
        super().__init__(state, definitions.schemas())

    @property
    def uses_project_number(self) -> bool:
        return not self.state.on(Switch.NAMES_ECHO_PROJECT_ID)

    def admit(self, name: Name, resource: Json, before: Json | None) -> None:
        problem = "must be at most 63 lower-case letters, digits and hyphens"
        require(re.fullmatch(r"[a-z0-9-]{1,63}", name.id), snake(self.id_parameter), problem)
        self.schemas.check_required({"$ref": self.message}, resource)
        rules.check_annotations(resource.get("annotations", {}))

    def patched(self, rpc: Rpc, before: Json, paths: list[str]) -> Json:
        for path in paths:
            is_allowed = path in definitions.mask_paths(self.message)
            require(is_allowed, "update_mask", f'"{snake(path)}" cannot be updated')
        status = "FAILED_PRECONDITION" if self.state.on(Switch.STALE_UPDATE_IS_PRECONDITION) else "ABORTED"
        _check_etag(rpc.body.get("etag"), before, status)
        if before["state"] == "ERROR":
            raise ApiError("FAILED_PRECONDITION", "A resource in the state ERROR cannot be updated")
        return super().patched(rpc, before, paths)

    def is_instant(self, paths: list[str]) -> bool:
        return self.state.on(Switch.INLINE_QUICK_UPDATES) and {*paths} <= {"description", "annotations"}

    def check_delete(self, rpc: Rpc, resource: Json) -> Failure | None:
        _check_etag(rpc.query.get("etag"), resource, "ABORTED")
        if resource["state"] in ("ERROR", "DEGRADED") and self.state.on(Switch.BROKEN_NEEDS_IGNORE_ERRORS):
            return Failure(status="FAILED_PRECONDITION", message="Could not clean up the AWS resources")
        return None

    def set_status(self, name: Name, resource: Json, verb: str, ended: bool, failure: Failure | None) -> None:
        resource.setdefault("uid", self.world.uuid())
        resource.pop("reconciling", None)
        resource.pop("errors", None)
        if not ended:
            resource |= {"state": _UNDER_WAY[verb], "reconciling": True}
        elif failure:
            broken = "ERROR" if verb == "create" else "DEGRADED"
            resource |= {"state": broken, "errors": [{"message": failure.message}]}
        else:
            resource["state"] = "RUNNING"

    def store(self, name: Name, resource: Json) -> None:
        resource["etag"] = self.world.random.randbytes(12).hex()
        super().store(name, resource)


def _check_etag(etag: str | None, resource: Json, status: str) -> None:
    if etag and etag != resource["etag"]:
        raise ApiError(status, "The etag does not match the resource's current one")
