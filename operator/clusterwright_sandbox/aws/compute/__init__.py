"""The services around a cluster: EC2, IAM, Auto Scaling, load balancers, SSM and CloudWatch Logs.

moto stores IAM, private SSM parameters, VPCs, subnets, internet gateways, security groups, key pairs and
tags. What it would get wrong in every call (routes, rules, interfaces, templates, instances) is kept here.
"""

from collections.abc import Callable

# Importing a module enters its operations in their service's table.
from clusterwright_sandbox.aws.compute import (  # noqa: F401
    autoscaling_members,
    endpoints,
    inventory,
    key_pairs,
    load_balancers,
    logs,
    nat_gateways,
    subnets,
    tagging,
)
from clusterwright_sandbox.aws.compute.layer import Compute, UnstoredService
from clusterwright_sandbox.aws.compute.region import Region
from clusterwright_sandbox.aws.front import aws_of
from clusterwright_sandbox.aws.keys import DEFAULT_ACCOUNT
from clusterwright_sandbox.core import Arguments, Json, World

# The sandbox's seconds, AWS's seconds, and the meaning.
DURATIONS = {
    "ec2.nat_create": (0.5, 120, "A NAT gateway is pending."),
    "ec2.nat_delete": (0.3, 60, "A NAT gateway is deleting."),
    "ec2.endpoint": (0.3, 90, "A VPC endpoint is pending or deleting."),
    "ec2.instance_boot": (0.4, 120, "From an instance's launch until it runs and its kubelet starts."),
    "ec2.instance_stop": (0.2, 60, "An instance is shutting down."),
    "ec2.tombstone": (60, 3600, "A deleted NAT gateway or a terminated instance is still listed."),
    "ec2.lag": (0.5, 2, "With ec2.lags, reads miss a new resource."),
    "ec2.stale_read": (5, 5, "A stale read misses resources younger than this."),
    "iam.lag": (0.7, 10, "With iam.lags, a new role or profile is unknown."),
    "autoscaling.react": (0.05, 5, "A group reacts to a change."),
    "autoscaling.retry": (1, 60, "A group waits after a failed launch."),
    "elb.release": (0.4, 45, "A deleted load balancer's interfaces linger."),
}
SWITCHES = {
    "ec2.lags": (False, "Describe and tag calls miss a new resource for a while. Outsiders are spared."),
    "ec2.short_pages": (False, "A paged list, in EKS too, gives a third of its rows at a time."),
    "ec2.checks_architecture": (True, "An image of the wrong architecture is refused, not launched in vain."),
    "ec2.route_needs_available_nat": (False, "A route to a pending NAT gateway is refused."),
    "ec2.endpoints_skip_a_zone": (False, "The region's first zone has no interface endpoints."),
    "iam.lags": (False, "GetRole, EKS and Auto Scaling do not know a new role or profile for a while."),
    "iam.rewrites_policies": (True, "Policies come back reordered, with lists of one collapsed."),
}
QUOTAS = {
    **{
        f"ec2.{name}": f"How many {name.replace('_', ' ')} an account may have in a region."
        for name in ("vpcs", "internet_gateways", "addresses", "nat_gateways", "instances")
    },
    "ec2.rules_per_group": "Rules in each direction of a security group.",
    "iam.roles": "Roles per account.",
}


class AccountRegion(Arguments):
    """What every control route of these simulators takes."""

    account: str = DEFAULT_ACCOUNT
    region: str = "us-east-1"


class Release(AccountRegion):
    family: str | None = None


def compute_of(world: World) -> Compute:
    return next(layer for layer in aws_of(world).moto.layers if isinstance(layer, Compute))


def snapshot(world: World, held: Callable[[Region], Json]) -> Json:
    """What `held` finds in each region, normalised. Regions that hold nothing are left out."""
    regions = compute_of(world).regions.values()
    known = {
        text: label
        for region in regions
        for text, label in (inventory.labels(region) | region.generated_names).items()
    }
    found = {
        f"{region.account}/{region.name}": inventory.normalised(held(region), known) for region in regions
    }
    return {place: contents for place, contents in found.items() if contents}


def install(world: World) -> None:
    world.declare(DURATIONS, SWITCHES, QUOTAS)
    compute = Compute(world)
    aws_of(world).moto.layers.append(compute)
    aws_of(world).services["elasticloadbalancing"] = UnstoredService(world, "query")
    aws_of(world).services["logs"] = UnstoredService(world, "json")

    async def release(args: Json) -> None:
        wanted = Release(**args)
        (await compute.region(wanted.account, wanted.region)).images.release(wanted.family)

    def identities() -> Json:
        by_region = snapshot(world, inventory.identities)
        return {place.partition("/")[0]: held for place, held in by_region.items()}

    world.control("POST", "/ec2/images/release", release)
    world.inventories["compute"] = lambda: snapshot(world, inventory.contents)
    world.inventories["iam"] = identities
