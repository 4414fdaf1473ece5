"""The tags by which a cluster's parts are found."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping

from clusterwright.engine.cloud import Listing
from clusterwright.engine.context import Scope
from clusterwright.engine.ownership import PART_TAG, Marker
from clusterwright.jsontypes import Json

STACK_TAG = "aws:cloudformation:stack-name"
BUILT_TAG = "clusterwright-built"  # Tells what we built from what we adopted.
# eksctl's names, as both labels and tags. Workloads and tools select by them.
CLUSTER_NAME, GROUP_NAME = "alpha.eksctl.io/cluster-name", "alpha.eksctl.io/nodegroup-name"
USER = "the user"
LONGEST_KEY = 200
# The characters that every service allows in a tag's value.
NOT_IN_TAGS = re.compile(r"[^\w .:/=+@-]", re.ASCII)


def tag_list(tags: Mapping[str, str]) -> list[Json]:
    return [{"Key": key, "Value": value} for key, value in tags.items()]


def tag_dict(tags: Iterable[Json] | None) -> dict[str, str]:
    return {tag["Key"]: tag.get("Value", "") for tag in tags or ()}


def tags_in(item: Json) -> dict[str, str]:
    return tag_dict(item.get("Tags"))


def stack_of(tags: Mapping[str, str]) -> str:
    """The stack that made a resource, or nothing."""
    return f"the CloudFormation stack {tags[STACK_TAG]}" if STACK_TAG in tags else ""


def cluster_tag(cluster: str) -> str:
    """Kubernetes' AWS controllers find a cluster's instances and their security group by it."""
    return f"kubernetes.io/cluster/{cluster}"


def name_suffix(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:8]


def safe_key(text: str) -> str:
    """A part's key must fit in a tag's value."""
    safe = NOT_IN_TAGS.sub("_", text)[:LONGEST_KEY]
    return text if safe == text else f"{safe}-{name_suffix(text)}"


def marker_keys(tags: Mapping[str, str]) -> list[str]:
    """What a listing indexes a marked item by: its owner, and its owner with its part."""
    marker = Marker.read(tags)
    return [str(marker), f"{marker}/{tags.get(PART_TAG, '')}"] if marker else []


def part_key(tags: Mapping[str, str], scope: Scope) -> str | None:
    """The key of the part that carries these tags, if it is this object's."""
    return tags.get(PART_TAG) if Marker.read(tags) in scope.claim.markers else None


def marked_in(
    listing: Listing, scope: Scope, tags_of: Callable[[Json], Mapping[str, str]] = tags_in
) -> dict[str, Json]:
    """This object's items in a listing that is indexed by `marker_keys`, by their part's key."""
    return {
        key: item
        for marker in scope.claim.markers
        for item in scope.reader.lookup(
            listing, str(marker), lambda: scope.reader.items(listing.call, listing.items)
        )
        if (key := part_key(tags_of(item), scope))
    }
