"""EC2's calls that tag a resource of any kind, and list those tags."""

from clusterwright_sandbox.aws.compute.listing import (
    KINDS,
    check_filters,
    check_tag_count,
    checked_tags,
    matches,
    tags_match,
)
from clusterwright_sandbox.aws.compute.region import EC2, Region
from clusterwright_sandbox.core import Json


def _taggable(region: Region, request: Json) -> list[dict[str, str]]:
    for resource_id in request["Resources"]:
        if kind := KINDS.get(resource_id.rpartition("-")[0]):
            kind.get(region, resource_id)
            if region.lags(resource_id, "ec2"):
                raise kind.missing(resource_id)
    return [region.tags.setdefault(resource_id, {}) for resource_id in request["Resources"]]


@EC2.answer
def create_tags(region: Region, request: Json) -> Json:
    added = checked_tags(request["Tags"])
    for tags in _taggable(region, request):
        check_tag_count(tags | added)
        tags.update(added)
    return {}


@EC2.answer
def delete_tags(region: Region, request: Json) -> Json:
    checked_tags(request.get("Tags", []))
    for tags in _taggable(region, request):
        for tag in request.get("Tags") or [{"Key": key} for key in tags if not key.startswith("aws:")]:
            if tag["Key"] in tags and tag.get("Value", tags[tag["Key"]]) == tags[tag["Key"]]:
                del tags[tag["Key"]]
    return {}


@EC2.answer
def describe_tags(region: Region, request: Json) -> Json:
    filters = request.get("Filters", [])
    check_filters("DescribeTags", filters)
    rows = [
        {"ResourceId": resource_id, "ResourceType": kind.resource_type, "Key": key, "Value": value}
        for kind in KINDS.values()
        for resource_id in kind.stored(region)
        if not region.lags(resource_id, "ec2")
        for key, value in region.tags.get(resource_id, {}).items()
    ]
    for one in filters:
        if one["Name"].startswith(("tag:", "tag-")):
            rows = [row for row in rows if tags_match({row["Key"]: row["Value"]}, one)]
        else:
            rows = [row for row in rows if matches(row, [one], {})]
    page, token = region.page(
        rows,
        lambda row: f"{row['ResourceId']} {row['Key']}",
        request.get("MaxResults"),
        request.get("NextToken"),
    )
    return {"Tags": page, "NextToken": token}
