"""AwsCluster's entry in the catalog."""

from clusterwright.engine.observed import UNKNOWN
from clusterwright.kinds.entry import Entry
from clusterwright.kinds.links import Output, reported

ENTRY = Entry(
    "AwsCluster",
    cloud="gcp",
    outputs={"membership": Output(reported("fleet.membership"))},
    once_created={"fleet": {"membership": UNKNOWN}},
)
