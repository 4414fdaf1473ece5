"""Tags on a cluster or any of its parts."""

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.eks.model import (
    EksRegion,
    Part,
    checked_tags,
    operation,
)
from clusterwright_sandbox.core import Json


def tags_of(eks_region: EksRegion, request: Json) -> dict[str, str]:
    arn = request["resourceArn"]
    cluster = eks_region.clusters.get([*arn.split("/"), ""][1])
    parts: list[Part] = (
        [cluster, *(part for kind in cluster.parts().values() for part in kind)] if cluster else []
    )
    for part in parts:
        if arn in (value for key, value in part.record.items() if key != "ownerArn"):
            return part.record["tags"]  # type: ignore[no-any-return]
    raise AwsError("NotFoundException", f"Resource {arn} was not found.", 404)


@operation
def list_tags_for_resource(eks_region: EksRegion, request: Json) -> Json:
    return {"tags": tags_of(eks_region, request)}


@operation
def tag_resource(eks_region: EksRegion, request: Json) -> Json:
    tags, added = tags_of(eks_region, request), checked_tags(request)
    if sum(not key.startswith("aws:") for key in tags | added) > 50:
        raise AwsError("BadRequestException", "A resource can have at most 50 tags.")
    tags.update(added)
    return {}


@operation
def untag_resource(eks_region: EksRegion, request: Json) -> Json:
    tags = tags_of(eks_region, request)
    if any(key.startswith("aws:") for key in request["tagKeys"]):
        raise AwsError("BadRequestException", "System tags cannot be removed.")
    for key in request["tagKeys"]:
        tags.pop(key, None)
    return {}
