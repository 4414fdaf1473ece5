"""The availability zones that can hold a cluster."""

from collections.abc import Collection, Sequence

from clusterwright.clouds.aws.calls import ec2
from clusterwright.engine.errors import Refused
from clusterwright.engine.reader import Reader
from clusterwright.kinds.eks_cluster_config.parts.catalogue import CATALOGUE_AGE

# EKS places no control plane in these. Their names differ between accounts.
UNSUPPORTED_ZONE_IDS = ("use1-az3", "usw1-az2", "cac1-az3")


def usable_zones(reader: Reader) -> list[str]:
    zones = reader.items(ec2.describe_availability_zones(), "AvailabilityZones", max_age=CATALOGUE_AGE)
    return sorted(
        zone["ZoneName"]
        for zone in zones
        if zone.get("ZoneType", "availability-zone") == "availability-zone"
        and zone["ZoneId"] not in UNSUPPORTED_ZONE_IDS
        and zone["State"] == "available"
    )


def check_zones(usable: Collection[str], field: str, zones: Collection[str]) -> None:
    if unusable := sorted(set(zones) - set(usable)):
        raise Refused(f"{field}: EKS cannot use {', '.join(unusable)}; choose from {', '.join(usable)}")


def choose_zones(reader: Reader, named: Collection[str], instance_types: Collection[str]) -> Sequence[str]:
    """The zones that groups name, and then those that offer the most of their instance types."""
    filters: list[ec2.Filter] = [{"Name": "instance-type", "Values": sorted(instance_types)}]
    call = ec2.describe_instance_type_offerings(LocationType="availability-zone", Filters=filters)
    offers = reader.items(call, "InstanceTypeOfferings", max_age=CATALOGUE_AGE) if instance_types else []
    usable = usable_zones(reader)
    offered = {zone: sum(offer["Location"] == zone for offer in offers) for zone in usable}
    ranked = sorted(usable, key=lambda zone: (zone not in named, -offered[zone]))
    usual = 2 if reader.cache.cloud.region == "us-east-1" else 3
    return sorted(ranked[: max(usual, len(set(named) & set(usable)))])
