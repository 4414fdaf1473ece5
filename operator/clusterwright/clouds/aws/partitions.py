"""The separate clouds that AWS runs, such as China's and GovCloud, from botocore's own table."""

import functools
import re
from typing import NamedTuple

from botocore.loaders import create_loader

# A region becomes part of host names. With `s3` in its place, they would be those of anybody's buckets.
REGION = re.compile(r"[a-z]{2,4}(-[a-z]+)+-[0-9]+")


class Partition(NamedTuple):
    name: str
    domain: str


@functools.lru_cache(maxsize=256)
def partition_of(region: str) -> Partition:
    """As in the SDKs, a region of no known pattern is in the first partition, `aws`."""
    known = create_loader().load_data("partitions")["partitions"]
    found = next((each for each in known if re.match(each["regionRegex"], region)), known[0])
    return Partition(found["id"], found["outputs"]["dnsSuffix"])
