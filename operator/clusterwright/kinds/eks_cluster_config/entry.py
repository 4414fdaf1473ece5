"""EksClusterConfig's entry in the catalog."""

from collections.abc import Sequence

from clusterwright.engine.observed import UNKNOWN
from clusterwright.jsontypes import Json
from clusterwright.kinds.entry import Entry
from clusterwright.kinds.links import Output, reported


def _broker_subnets(cluster: Json) -> Sequence[str] | None:
    """MSK takes at most three, and brokers belong in private subnets where there are any."""
    subnets = reported("privateSubnetIDs")(cluster) or reported("publicSubnetIDs")(cluster)
    return subnets[:3] if subnets else None


ENTRY = Entry(
    "EksClusterConfig",
    cloud="aws",
    outputs={
        "brokerSubnets": Output(_broker_subnets),
        "securityGroup": Output(reported("clusterSecurityGroupID")),
    },
    once_created={"privateSubnetIDs": [UNKNOWN], "clusterSecurityGroupID": UNKNOWN},
)
