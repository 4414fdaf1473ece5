"""Memberships: the clusters of a fleet."""

import re

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.google.errors import require
from clusterwright_sandbox.google.hub.resources import HubResources
from clusterwright_sandbox.google.hub.rules import check_labels
from clusterwright_sandbox.google.operations import Failure
from clusterwright_sandbox.google.projects import Name
from clusterwright_sandbox.google.state import Rpc

_UNDER_WAY = {"create": "CREATING", "update": "UPDATING", "delete": "DELETING"}


class Memberships(HubResources):
    message = "Membership"
    id_parameter = "membershipId"

    def admit(self, name: Name, resource: Json, before: Json | None) -> None:
        is_label = re.fullmatch(r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?", name.id)
        require(is_label, "membership_id", "must be an RFC 1123 label")
        check_labels(resource.get("labels", {}))
        resource.setdefault("uniqueId", self.world.uuid())
        if issuer := resource.get("authority", {}).get("issuer"):
            pool = f"{name.project.id}.svc.id.goog"
            resource["authority"] |= {"identityProvider": issuer, "workloadIdentityPool": pool}

    def set_status(self, name: Name, resource: Json, verb: str, ended: bool, failure: Failure | None) -> None:
        resource["state"] = {"code": "READY" if ended else _UNDER_WAY[verb]}

    def check_delete(self, rpc: Rpc, resource: Json) -> None:
        """Nothing holds a membership."""
