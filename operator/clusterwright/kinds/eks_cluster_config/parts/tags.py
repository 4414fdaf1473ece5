"""The tags by which a cluster's parts are found."""

import hashlib
import re
from collections.abc import Iterable, Mapping

from clusterwright.clouds.aws.calls import ec2
from clusterwright.jsontypes import Json

STACK_TAG = "aws:cloudformation:stack-name"
BUILT_TAG = "clusterwright-built"  # Tells what we built from what we adopted.
# eksctl's names, as both labels and tags. Workloads and tools select by them.
CLUSTER_NAME, GROUP_NAME = "alpha.eksctl.io/cluster-name", "alpha.eksctl.io/nodegroup-name"
LONGEST_KEY = 200
# The characters that every service allows in a tag's value.
NOT_IN_TAGS = re.compile(r"[^\w .:/=+@-]", re.ASCII)


def tag_list(tags: Mapping[str, str]) -> list[ec2.Tag]:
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
