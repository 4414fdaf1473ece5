"""What every simulated cloud shares: one HTTP server, one `World`, one log of calls, one set of faults.

A simulator is a module with `install(world)`. Everything runs on one event loop, so it needs no locks.

    def install(world: World) -> None:
        world.declare(
            durations={"eks.create": (1.5, "A cluster is CREATING.")},
            switches={"eks.list_lags": (False, "A new cluster is missing from lists for a while.")},
            quotas={"eks.clusters": "Clusters per account and region."},
        )
        world.clouds.append(MyCloud())                   # a whole cloud: see `calls.Cloud`
        aws_of(world).services["eks"] = RestJson(...)    # or one AWS service: see `aws.restjson`
        aws_of(world).moto.layers.append(correct)        # or a layer before moto: see `aws.moto_store`
        world.control("POST", "/eks/vanish", vanish)     # dict in, JSON out; may be async
        world.inventories["eks"] = snapshot              # () -> JSON, empty if nothing exists; may be async
        world.on_start.append(start)                     # async () -> None; `on_stop` likewise

While serving, a simulator uses

    world.durations.after("eks.create", finish)  # calls finish() when the duration is over
    world.durations.over("eks.lag", started)     # the same question, asked lazily
    world.now(), world.random, world.switches["eks.list_lags"]
    world.quotas.exceeded("eks.clusters", count) # False unless a test has set the quota
    raise CloudError(404, "ResourceNotFoundException", "No cluster found.")

The server logs each call and applies faults by itself. The one fault that a simulator must honour is
`call.stale`: answer that read from old data, if the real service can.
"""

from clusterwright_sandbox.core.calls import Arguments, Call, Cloud, CloudError, Json, Request, json_response
from clusterwright_sandbox.core.world import World

__all__ = ["Arguments", "Call", "Cloud", "CloudError", "Json", "Request", "World", "json_response"]
