"""EC2's Describe calls: ids, filters, read lag and paging, for every kind of resource."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.region import EC2, Region, new_id
from clusterwright_sandbox.core import Json

MAX_TAGS = 50
MAX_FILTER_VALUES = 200
KINDS: dict[str, "Kind"] = {}


@dataclass
class Kind:
    """A kind of EC2 resource. Defining one also answers its Describe call."""

    prefix: str
    resource_type: str
    plural: str
    id_key: str
    not_found: str
    stored: Callable[[Region], Mapping[str, Any]]
    view: Callable[[Region, Any], Json] = lambda _, record: record
    aliases: dict[str, str] = field(default_factory=dict)
    ids_parameter: str = ""
    names: tuple[str, str, str] | None = None  # The parameter, the key that it matches, and its error code.
    tags_key: str = "Tags"
    wrap: Callable[[list[Json]], Json] | None = None

    def __post_init__(self) -> None:
        KINDS[self.prefix] = self
        EC2.answers[f"Describe{self.plural}"] = self.describe

    def get(self, region: Region, resource_id: str) -> Any:
        if (found := self.stored(region).get(resource_id)) is None:
            raise self.missing(resource_id)
        return found

    def missing(self, resource_id: str) -> AwsError:
        return AwsError(self.not_found, f"The {self.resource_type} ID '{resource_id}' does not exist")

    def new_id(self) -> str:
        return new_id(self.prefix)

    def requested_tags(self, request: Json) -> dict[str, str]:
        tags: list[Json] = []
        for specification in request.get("TagSpecifications", []):
            if (given := specification.get("ResourceType")) != self.resource_type:
                message = f"'{given}' is not a valid taggable resource type for this operation."
                raise AwsError("InvalidParameterValue", message)
            tags += specification.get("Tags", [])
        return checked_tags(tags)

    def created(self, region: Region, resource_id: str, tags: dict[str, str]) -> Json:
        region.tags[resource_id] = dict(tags)
        region.record_creation(resource_id)
        return self.show(region, resource_id, self.get(region, resource_id))

    def show(self, region: Region, resource_id: str, record: Any) -> Json:
        return {
            **self.view(region, record),
            self.tags_key: tag_list(region.tags.get(resource_id, {})) or None,
        }

    def describe(self, region: Region, request: Json) -> Json:
        filters = request.get("Filters") or request.get("Filter") or []
        check_filters(f"Describe{self.plural}", filters)
        ids = request.get(self.ids_parameter or f"{self.id_key}s", [])
        shown = list(self._candidates(region, ids, filters))
        if self.names and (names := request.get(self.names[0])):
            shown = [item for item in shown if item[self.names[1]] in names]
            for name in set(names) - {item[self.names[1]] for item in shown}:
                raise AwsError(self.names[2], f"The {self.resource_type} '{name}' does not exist")
        others = [one for one in filters if not one["Name"].startswith(("tag:", "tag-"))]
        shown = [item for item in shown if matches(item, others, self.aliases)]
        page, token = shown, None
        if not ids and "NextToken" in EC2.model.operation_model(f"Describe{self.plural}").input_shape.members:
            page, token = region.page(
                shown, lambda item: item[self.id_key], request.get("MaxResults"), request.get("NextToken")
            )
        return {
            **(self.wrap(page) if self.wrap else {self.plural: page}),
            **({"NextToken": token} if token else {}),
        }

    def _candidates(self, region: Region, ids: list[str], filters: list[Json]) -> Iterator[Json]:
        """Ids and tags are checked before a view is built, since they rule out most of a large account."""
        stored = self.stored(region)
        tag_filters = [one for one in filters if one["Name"].startswith(("tag:", "tag-"))]
        for resource_id in dict.fromkeys(ids) or stored:
            if resource_id not in stored or region.lags(resource_id, "ec2"):
                if ids:
                    raise self.missing(resource_id)
            elif all(tags_match(region.tags.get(resource_id, {}), one) for one in tag_filters):
                yield self.show(region, resource_id, stored[resource_id])


def tag_list(tags: Mapping[str, str]) -> list[Json]:
    return [{"Key": key, "Value": value} for key, value in reversed(list(tags.items()))]


def checked_tags(tags: list[Json]) -> dict[str, str]:
    result = {tag.get("Key", ""): tag.get("Value", "") for tag in tags}
    for key, value in result.items():
        if key.startswith("aws:"):
            raise AwsError(
                "InvalidParameterValue", "Tag keys starting with 'aws:' are reserved for internal use"
            )
        if not 0 < len(key) <= 128 or len(value) > 256:
            raise AwsError(
                "InvalidParameterValue", f"Tag '{key}' exceeds the length limit of its key or value"
            )
    if len(result) < len(tags):
        raise AwsError("InvalidParameterValue", "Duplicate tag key specified.")
    check_tag_count(result)
    return result


def check_tag_count(tags: Mapping[str, str]) -> None:
    if sum(not key.startswith("aws:") for key in tags) > MAX_TAGS:
        raise AwsError("TagLimitExceeded", "The maximum number of Tags for a resource has been reached.")


@cache
def _documented_filters(operation: str) -> frozenset[str]:
    members = EC2.model.operation_model(operation).input_shape.members
    text = (members.get("Filters") or members["Filter"]).documentation
    return frozenset(re.findall(r"<code>([\w.-]+)", text)) | {"tag", "tag-key", "tag-value"}


def check_filters(operation: str, filters: list[Json]) -> None:
    for one in filters:
        if one.get("Name", "").partition(":")[0] not in _documented_filters(operation):
            raise AwsError("InvalidParameterValue", f"The filter '{one.get('Name')}' is invalid")
    if sum(len(one.get("Values", [])) for one in filters) > MAX_FILTER_VALUES:
        raise AwsError(
            "FilterLimitExceeded", "The maximum number of filter values specified on a single call is 200"
        )


def _any_fits(values: list[Any], patterns: list[str]) -> bool:
    texts = [str(value).lower() if isinstance(value, bool) else str(value) for value in values]
    wild = [pattern.replace("[", "[[]") for pattern in patterns if "*" in pattern or "?" in pattern]
    return any(text in patterns or any(fnmatchcase(text, pattern) for pattern in wild) for text in texts)


def tags_match(tags: Mapping[str, str], one: Json) -> bool:
    name, _, key = one["Name"].partition(":")
    if name == "tag":
        return key in tags and _any_fits([tags[key]], one.get("Values", []))
    return _any_fits(list(tags if name == "tag-key" else tags.values()), one.get("Values", []))


def matches(item: Json, filters: list[Json], aliases: Mapping[str, str]) -> bool:
    return all(
        _any_fits(_values_at(item, aliases.get(one["Name"], one["Name"])), one.get("Values", []))
        for one in filters
    )


def _values_at(item: Json, path: str) -> list[Any]:
    """A filter's name spells a path through the reply: `attachment.vpc-id` is Attachments[].VpcId."""
    nodes: list[Any] = [item]
    for step in path.replace("-", "").lower().split("."):
        spellings = (step, f"{step}s", f"{step}set")
        found = [value for node in nodes for key, value in node.items() if key.lower() in spellings]
        nodes = [
            one
            for value in found
            for one in (value if isinstance(value, list) else [value])
            if one is not None
        ]
    return nodes
