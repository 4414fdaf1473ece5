"""HubFeature's entry in the catalog."""

from clusterwright.kinds.entry import Entry
from clusterwright.kinds.links import Link, OutputOf

CONFIG_MEMBERSHIP = Link(
    "spec.multiclusteringress",
    "configMembership",
    "configMembershipRef",
    "configMembershipSelector",
    to=[OutputOf("AwsCluster", "membership")],
    holds_up="spec.multiclusteringress",
)

ENTRY = Entry("HubFeature", cloud="gcp", default_region="global", links=[CONFIG_MEMBERSHIP])
