"""Control routes for what AWS or other people do to a cluster, at once and past every rule."""

from pydantic import Field, NonNegativeInt

from clusterwright_sandbox.aws import shapes, wire
from clusterwright_sandbox.aws.msk import info as fields
from clusterwright_sandbox.aws.msk.store import Cluster, Failure, Msk
from clusterwright_sandbox.core import Arguments, CloudError, Json
from clusterwright_sandbox.core.documents import at, merge


class Target(Arguments):
    cluster: str  # A name or an ARN.


class Change(Target):
    patch: Json = Field(default_factory=dict)  # Over DescribeCluster's ClusterInfo, with boto3's names.
    partitions: NonNegativeInt | None = None
    drained: bool | None = None
    unlisted: bool | None = None


def install(msk: Msk) -> None:
    def change(args: Json) -> None:
        order = Change(**args)
        cluster = _find(msk, order.cluster)
        if order.patch:
            _patch(msk, cluster, order.patch)
        for name, value in order.model_dump(exclude={"cluster", "patch"}, exclude_none=True).items():
            setattr(cluster, name, value)

    def clusters() -> Json:
        live = (cluster for region in msk.regions.values() for cluster in region.live())
        return {each.arn: each.info | {"Policy": at(each.policy, "Policy")} for each in live}

    def configurations() -> Json:
        return {
            arn: each.info for region in msk.regions.values() for arn, each in region.configurations.items()
        }

    world = msk.world
    world.control("GET", "/msk/cluster", lambda args: _find(msk, Target(**args).cluster).info)
    world.control("POST", "/msk/cluster", change)
    world.control("DELETE", "/msk/cluster", lambda args: msk.remove(_find(msk, Target(**args).cluster)))
    world.control("POST", "/msk/failures", lambda args: msk.failures.append(Failure(**args)))
    world.inventories["msk.clusters"] = clusters
    world.inventories["msk.configurations"] = configurations


def _find(msk: Msk, wanted: str) -> Cluster:
    found = [
        each for region in msk.regions.values() for each in region.live() if wanted in (each.name, each.arn)
    ]
    if len(found) != 1:
        raise CloudError(409 if found else 404, "NoSingleCluster", f"{len(found)} clusters match {wanted}.")
    return found[0]


def _patch(msk: Msk, cluster: Cluster, patch: Json) -> None:
    try:
        shapes.encoder(wire.service_model("kafka").shape_for("ClusterInfo"))(patch)
        _check_nesting(cluster.info, patch)
    except (KeyError, AttributeError, TypeError, ValueError) as error:
        raise CloudError(400, "BadPatch", f"The patch does not fit ClusterInfo: {error}") from error
    if at(merge(cluster.info, patch), fields.VOLUME) != at(cluster.info, fields.VOLUME):
        cluster.storage_changed = msk.world.now()  # Autoscaling starts the cooldown too.
    msk.change(cluster, patch)


def _check_nesting(held: Json, patch: Json) -> None:
    """A merge would put an object in the place of a plain value, and the encoder lets that pass."""
    for key, value in patch.items():
        if isinstance(value, dict) and key in held:
            if not isinstance(held[key], dict):
                raise TypeError(f"{key} is not an object")
            _check_nesting(held[key], value)
