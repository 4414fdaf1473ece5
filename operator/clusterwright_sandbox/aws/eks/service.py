"""EKS as a service: finds the caller's clusters, and honours request tokens."""

import re
from copy import deepcopy

from clusterwright_sandbox.aws.compute import compute_of
from clusterwright_sandbox.aws.compute.layer import REMEMBERED_TOKENS, viewpoint

# Importing a module enters its operations in the table.
from clusterwright_sandbox.aws.eks import addons, capabilities, cluster_updates, fargate, node_groups, tags  # noqa: F401
from clusterwright_sandbox.aws.eks.address import Address
from clusterwright_sandbox.aws.eks.kubernetes.auth import principal_of
from clusterwright_sandbox.aws.eks.model import HANDLERS, Cluster, Home, bad_request, invalid
from clusterwright_sandbox.aws.front import aws_of
from clusterwright_sandbox.core import Call, Json, World

READS_INSIDE = re.compile(r"(List|Describe)(Addons?$|AccessEntr|PodIdentity|IdentityProvider)")


class Eks:
    def __init__(self, world: World) -> None:
        self.world = world
        self.address = Address()
        self.homes: dict[tuple[str, str], Home] = {}

    async def home(self, account: str, region_name: str) -> Home:
        region = await compute_of(self.world).region(account, region_name)
        return self.homes.setdefault((account, region_name), Home(region, self.address))

    def by_id(self, cluster_id: str) -> Cluster | None:
        return next(
            (one for home in self.homes.values() for one in home.clusters.values() if one.id == cluster_id),
            None,
        )

    async def handle(self, call: Call) -> Json:
        home = await self.home(call.account, call.region)
        home.caller = principal_of(home.region, aws_of(self.world).keys.by_id[call.access_key])
        if READS_INSIDE.match(call.operation) and home.region.switch("eks.hides_parts_unless_up"):
            cluster = home.cluster(call.params)
            if not cluster.is_up:
                raise bad_request(f"Cluster '{cluster.name}' is not in ACTIVE status")
        with viewpoint(home.region, call):
            try:
                return _once(home, call.operation, call.params)
            except ValueError as error:  # A malformed CIDR, page token or user data.
                raise invalid(str(error)) from error


def _once(home: Home, operation: str, request: Json) -> Json:
    """A repeated token gets the first reply again, and does nothing, even if what it made is gone."""
    if "clientRequestToken" not in request:
        return HANDLERS[operation](home, request)
    key = operation, request["clientRequestToken"]
    if not 33 <= len(key[1]) <= 126 and home.region.switch("eks.checks_token_length"):
        raise invalid("The client request token parameter must be between 33 and 126 characters.")
    if key not in home.tokens:
        home.tokens[key] = deepcopy(request), HANDLERS[operation](home, request)
        if len(home.tokens) > REMEMBERED_TOKENS:
            del home.tokens[next(iter(home.tokens))]
    elif home.tokens[key][0] != request:
        raise invalid("The client request token has already been used with different parameters.")
    return home.tokens[key][1]
