"""Amazon MSK, from botocore's model, the developer guide, recorded replies and public bug reports."""

import functools

from clusterwright_sandbox.aws.front import aws_of
from clusterwright_sandbox.aws.msk import (
    clusters,
    configurations,
    control,
    interfaces,
    nodes,
    operations,
    policy,
    settings,
    tags,
    updates,
)
from clusterwright_sandbox.aws.msk.store import Msk, bad_request
from clusterwright_sandbox.aws.restjson import RestJson
from clusterwright_sandbox.core import World


def install(world: World) -> None:
    world.declare(settings.DURATIONS, settings.SWITCHES, settings.QUOTAS, prefix="msk.")
    msk = world.simulators["msk"] = Msk(world)
    handlers = {
        name: functools.partial(handler, msk)
        for module in (clusters, configurations, nodes, operations, policy, tags, updates)
        for name, handler in module.HANDLERS.items()
    }
    aws_of(world).services["kafka"] = RestJson(
        "kafka",
        handlers,
        invalid=bad_request,
        resource=("ClusterArn", "ClusterName", "ClusterOperationArn", "ResourceArn", "Arn", "Name"),
        unchecked=("numberOfBrokerNodes", "targetNumberOfBrokerNodes"),  # The model's maximum of 15 is stale.
    )
    control.install(msk)
    interfaces.install(msk)
