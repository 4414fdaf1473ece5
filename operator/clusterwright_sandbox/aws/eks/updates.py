"""Updates: one at a time for each cluster, node group or add-on, and followed by their id."""

from collections.abc import Callable

from clusterwright_sandbox.aws.eks.model import (
    Cluster,
    EksRegion,
    Part,
    Steps,
    in_use,
    not_found,
    operation,
    run,
)
from clusterwright_sandbox.core import Json

Work = Steps[Json | None]
"""Returns the error with which the update failed, if it did."""


def timed(duration: str, apply: Callable[[], object]) -> Work:
    yield duration
    apply()
    return None


def check_updatable(cluster: Cluster, part: Part) -> None:
    if part is cluster:
        cluster.check_idle()
    if part.running_update or part.status not in ("ACTIVE", "DEGRADED", "UPDATE_FAILED"):
        raise in_use(
            f"The resource cannot be updated while it is {'UPDATING' if part.running_update else part.status}"
        )


def start_update(cluster: Cluster, part: Part, kind: str, params: dict[str, str], work: Work) -> Json:
    check_updatable(cluster, part)
    region = cluster.region
    update = {
        "id": region.world.uuid(),
        "status": "InProgress",
        "type": kind,
        "params": [{"type": name, "value": value} for name, value in params.items()],
        "createdAt": region.world.now(),
        "errors": [],
    }
    part.updates[str(update["id"])] = update
    planted, cluster.next_failure = cluster.next_failure, None

    def show_updating() -> None:
        if update["status"] == "InProgress" and part.status != "DELETING":
            part.record["status"] = "UPDATING"

    def steps() -> Steps[None]:
        error = (yield from timed("eks.update", lambda: None) if planted else work) or planted
        update.update(status="Failed" if error else "Successful", errors=[error] if error else [])
        if part.status != "DELETING":
            part.record["status"] = "UPDATE_FAILED" if error and kind == "AddonUpdate" else "ACTIVE"
        if "modifiedAt" in part.record:
            part.record["modifiedAt"] = region.world.now()

    if region.switch("eks.updating_shows_late"):
        region.after("eks.updating_lag", show_updating)
    else:
        show_updating()
    run(region, steps())
    return {"update": update}


def _updated_part(eks_region: EksRegion, request: Json) -> Part:
    cluster = eks_region.cluster(request)
    for key, parts in (("nodegroupName", cluster.node_groups), ("addonName", cluster.addons)):
        if key in request:
            if request[key] not in parts:
                raise not_found(f"No resource found for name: {request[key]}.")
            return parts[request[key]]
    return cluster


@operation
def describe_update(eks_region: EksRegion, request: Json) -> Json:
    if (update := _updated_part(eks_region, request).updates.get(request["updateId"])) is None:
        raise not_found(f"No update found for ID: {request['updateId']}")
    return {"update": update}


@operation
def list_updates(eks_region: EksRegion, request: Json) -> Json:
    return eks_region.listing(request, "updateIds", _updated_part(eks_region, request).updates)
