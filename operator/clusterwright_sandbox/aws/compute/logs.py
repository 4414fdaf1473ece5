"""CloudWatch Logs: log groups, their retention and their tags."""

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.region import LOGS, Region
from clusterwright_sandbox.core import Json

RETENTION_DAYS = (
    1,
    3,
    5,
    7,
    14,
    30,
    60,
    90,
    120,
    150,
    180,
    365,
    400,
    545,
    731,
    1096,
    1827,
    2192,
    2557,
    2922,
    3288,
    3653,
)


def _find(region: Region, request: Json) -> Json:
    name = request.get("logGroupName") or request["resourceArn"].rpartition(":log-group:")[2]
    if name not in region.log_groups:
        raise AwsError("ResourceNotFoundException", "The specified log group does not exist.")
    return region.log_groups[name]


@LOGS.answer
def create_log_group(region: Region, request: Json) -> Json:
    name = request["logGroupName"]
    if name in region.log_groups:
        raise AwsError("ResourceAlreadyExistsException", "The specified log group already exists")
    arn = region.arn("logs", f"log-group:{name}")
    region.log_groups[name] = {
        "logGroupName": name,
        "logGroupArn": arn,
        "arn": f"{arn}:*",
        "creationTime": int(region.world.now() * 1000),
        "storedBytes": 0,
        "logGroupClass": "STANDARD",
    }
    region.tags[arn] = request.get("tags", {})
    return {}


@LOGS.answer
def delete_log_group(region: Region, request: Json) -> Json:
    region.forget(region.log_groups.pop(_find(region, request)["logGroupName"])["logGroupArn"])
    return {}


@LOGS.answer
def describe_log_groups(region: Region, request: Json) -> Json:
    rows = [
        group
        for name, group in region.log_groups.items()
        if name.startswith(request.get("logGroupNamePrefix", ""))
        and request.get("logGroupNamePattern", "") in name
        and name in request.get("logGroupIdentifiers", [name])
    ]
    page, token = region.page(
        rows, lambda row: row["logGroupName"], request.get("limit", 50), request.get("nextToken")
    )
    return {"logGroups": page} | ({"nextToken": token} if token else {})


@LOGS.answer
def put_retention_policy(region: Region, request: Json) -> Json:
    if request["retentionInDays"] not in RETENTION_DAYS:
        raise AwsError(
            "InvalidParameterException", f"Invalid retention value. Valid values are: {list(RETENTION_DAYS)}"
        )
    _find(region, request)["retentionInDays"] = request["retentionInDays"]
    return {}


@LOGS.answer
def delete_retention_policy(region: Region, request: Json) -> Json:
    _find(region, request).pop("retentionInDays", None)
    return {}


@LOGS.answer
def list_tags_for_resource(region: Region, request: Json) -> Json:
    return {"tags": region.tags[_find(region, request)["logGroupArn"]]}


@LOGS.answer
def tag_resource(region: Region, request: Json) -> Json:
    region.tags[_find(region, request)["logGroupArn"]].update(request["tags"])
    return {}


@LOGS.answer
def untag_resource(region: Region, request: Json) -> Json:
    for key in request["tagKeys"]:
        region.tags[_find(region, request)["logGroupArn"]].pop(key, None)
    return {}
