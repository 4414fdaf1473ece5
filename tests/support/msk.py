"""Small MSK manifests that work in a fresh sandbox."""

from tests.support.objects import manifest, merged

SUBNETS = ["subnet-0000000a", "subnet-0000000b", "subnet-0000000c"]


def cluster(name="orders", changes=None, **envelope):
    """`changes` is a merge patch for forProvider. The cluster is open unless they say who gets in."""
    for_provider = {
        "region": "us-east-1",
        "clusterName": name,
        "kafkaVersion": "3.6.0",
        "numberOfBrokerNodes": 3,
        "brokerNodeGroupInfo": {"instanceType": "kafka.m5.large", "clientSubnets": SUBNETS},
    }
    if "clientAuthentication" not in (changes or {}):
        for_provider["clientAuthentication"] = {"unauthenticated": {"enabled": True}}
    return manifest("MskCluster", name, merged(for_provider, changes or {}), **envelope)


def configuration(name="tuning", properties=("num.partitions=3",), changes=None, **envelope):
    for_provider = {"region": "us-east-1", "properties": list(properties)}
    return manifest("MskConfiguration", name, merged(for_provider, changes or {}), **envelope)
