"""Features: one of each type per project."""

from typing import Any

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.documents import at
from clusterwright_sandbox.google.errors import ApiError, require
from clusterwright_sandbox.google.hub import rules
from clusterwright_sandbox.google.hub.iam import Policies
from clusterwright_sandbox.google.hub.resources import HubResources
from clusterwright_sandbox.google.operations import Failure
from clusterwright_sandbox.google.projects import Name
from clusterwright_sandbox.google.state import Rpc, State
from clusterwright_sandbox.google.switches import Switch
from clusterwright_sandbox.google.wire import snake

_UNDER_WAY = {"create": "ENABLING", "update": "UPDATING", "delete": "DISABLING"}
_WRITABLE = ("labels", "spec", "fleetDefaultMemberConfig", "membershipSpecs", "scopeSpecs")


class Features(HubResources):
    message = "Feature"
    id_parameter = "featureId"

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.policies = Policies(state, self.existing)

    def get(self, rpc: Rpc) -> Json:
        unreachable = self._unreachable(rpc)
        return super().get(rpc) | unreachable

    def list_page(self, rpc: Rpc) -> Json:
        unreachable, reply = self._unreachable(rpc), super().list_page(rpc)
        for feature in reply.get("resources", ()):
            feature |= unreachable
        return reply

    def _unreachable(self, rpc: Rpc) -> Json:
        regions = rpc.name.project.unreachable_regions
        if regions and not rpc.query.get("returnPartialSuccess"):
            raise ApiError("UNAVAILABLE", f"The service is currently unavailable in {', '.join(regions)}")
        return {"unreachable": regions} if regions else {}

    def admit(self, name: Name, resource: Json, before: Json | None) -> None:
        rules.check_identity(self.state, name, resource)
        rules.check_labels(resource.get("labels", {}))
        if before is None or resource.get("spec") != before["spec"]:
            rules.check_ingress(self.state, name, resource)
        rules.check_cluster_upgrade(resource)
        rules.check_config_sync(resource)
        rules.fill_defaults(self.state, resource)
        self.schemas.check_required({"$ref": self.message}, resource)
        self._settle_members(resource)

    def _settle_members(self, feature: Json) -> None:
        """Members are keyed by project number, and an empty entry removes one."""
        given = feature.pop("membershipSpecs", {})
        parse = self.state.projects.parse
        uses_project_number = {
            parse(key, "membership_specs").text(uses_project_number=True): spec for key, spec in given.items()
        }
        if members := {key: spec for key, spec in uses_project_number.items() if spec}:
            feature["membershipSpecs"] = members

    def patched(self, rpc: Rpc, before: Json, paths: list[str]) -> Json:
        for path in paths:
            self._check_path(path, before)
        if rpc.name.id == "fleetobservability" and "spec" in paths:
            require("spec" in rpc.body, "spec", "a value is required")
        after = super().patched(rpc, before, paths)
        if "membershipSpecs" in paths:
            after["membershipSpecs"] = before.get("membershipSpecs", {}) | after.get("membershipSpecs", {})
        return after

    def _check_path(self, path: str, before: Json) -> None:
        root, *below = path.split(".")
        is_too_deep = below and root != "spec" and not self.state.on(Switch.DEEP_MEMBER_MASKS)
        require(root in _WRITABLE and not is_too_deep, "update_mask", f'"{snake(path)}" cannot be updated')
        if below and root == "spec" and self.state.on(Switch.MASKS_NEED_THEIR_BLOCK):
            require(below[0] in before["spec"], "update_mask", f'"spec.{below[0]}" does not exist yet')

    def check_delete(self, rpc: Rpc, resource: Json) -> None:
        if rpc.name.id == "rbacrolebindingactuation":
            raise ApiError("FAILED_PRECONDITION", "This feature is mandatory and cannot be disabled")
        if rpc.name in self.state.depended_on and not rpc.query.get("force"):
            problem = "Feature has associated resources; clean them up first, or set force"
            raise ApiError("FAILED_PRECONDITION", problem)

    def set_status(self, name: Name, resource: Json, verb: str, ended: bool, failure: Failure | None) -> None:
        resource["resourceState"] = {"state": "ACTIVE" if ended else _UNDER_WAY[verb]}

    def remove(self, name: Name) -> None:
        super().remove(name)
        self.policies.by_feature.pop(name, None)

    def view(self, name: Name, resource: Json) -> Json:
        view = super().view(name, resource)
        for section in view.keys() & {"spec", "fleetDefaultMemberConfig"}:
            if self.state.on(Switch.DROP_EXPLICIT_ZEROS):
                view[section] = _without_zeros(view[section])
            if self.state.on(Switch.DROP_EMPTY_BLOCKS):
                view[section] = _without_empty_blocks(view[section])
        if self.state.on(Switch.EMPTY_FEATURE_STATE) and not at(view, "state.state"):
            view["state"] = {"state": {}}
        return view


def _without_zeros(block: Any) -> Any:
    if not isinstance(block, dict):
        return block
    counts = ("auditIntervalSeconds", "constraintViolationLimit", "replicaCount")
    return {
        key: _without_zeros(value)
        for key, value in block.items()
        if value is not False and not (key in counts and value == "0")
    }


def _without_empty_blocks(block: Any, is_map: bool = False) -> Any:
    """An entry of a map means something even when it is empty, so it stays."""
    if not isinstance(block, dict):
        return block
    pruned = {k: _without_empty_blocks(v, k in ("bundles", "deploymentConfigs")) for k, v in block.items()}
    return {key: value for key, value in pruned.items() if is_map or value != {}}
