"""EKS as a service: finds the caller's clusters, and honours request tokens."""

import re
from copy import deepcopy

from clusterwright_sandbox.aws.compute import compute_of
from clusterwright_sandbox.aws.compute.layer import REMEMBERED_TOKENS, as_caller

# Importing a module enters its operations in the table.
from clusterwright_sandbox.aws.eks import addons, capabilities, cluster_updates, fargate, node_groups, tags  # noqa: F401
from clusterwright_sandbox.aws.eks.address import Address
from clusterwright_sandbox.aws.eks.kubernetes.auth import principal_of
from clusterwright_sandbox.aws.eks.model import HANDLERS, Cluster, EksRegion, bad_request, invalid
from clusterwright_sandbox.aws.front import aws_of
from clusterwright_sandbox.core import Call, Json, World

READS_INSIDE = re.compile(r"(List|Describe)(Addons?$|AccessEntr|PodIdentity|IdentityProvider)")


class Eks:
    def __init__(self, world: World) -> None:
        self.world = world
        self.address = Address()
        self.regions: dict[tuple[str, str], EksRegion] = {}

    async def eks_region(self, account: str, region_name: str) -> EksRegion:
        region = await compute_of(self.world).region(account, region_name)
        return self.regions.setdefault((account, region_name), EksRegion(region, self.address))

    def by_id(self, cluster_id: str) -> Cluster | None:
        return next(
            (
                one
                for eks_region in self.regions.values()
                for one in eks_region.clusters.values()
                if one.id == cluster_id
            ),
            None,
        )

    async def handle(self, call: Call) -> Json:
        eks_region = await self.eks_region(call.account, call.region)
        eks_region.caller = principal_of(eks_region.region, aws_of(self.world).keys.by_id[call.access_key])
        if READS_INSIDE.match(call.operation) and eks_region.region.switch("eks.hides_parts_unless_up"):
            cluster = eks_region.cluster(call.params)
            if not cluster.is_up:
                raise bad_request(f"Cluster '{cluster.name}' is not in ACTIVE status")
        with as_caller(eks_region.region, call):
            try:
                return _once(eks_region, call.operation, call.params)
            except ValueError as error:  # A malformed CIDR, page token or user data.
                raise invalid(str(error)) from error


def _once(eks_region: EksRegion, operation: str, request: Json) -> Json:
    """A repeated token gets the first reply again, and does nothing, even if what it made is gone."""
    if "clientRequestToken" not in request:
        return HANDLERS[operation](eks_region, request)
    key = operation, request["clientRequestToken"]
    if not 33 <= len(key[1]) <= 126 and eks_region.region.switch("eks.checks_token_length"):
        raise invalid("The client request token parameter must be between 33 and 126 characters.")
    if key not in eks_region.tokens:
        eks_region.tokens[key] = deepcopy(request), HANDLERS[operation](eks_region, request)
        if len(eks_region.tokens) > REMEMBERED_TOKENS:
            del eks_region.tokens[next(iter(eks_region.tokens))]
    elif eks_region.tokens[key][0] != request:
        raise invalid("The client request token has already been used with different parameters.")
    return eks_region.tokens[key][1]
