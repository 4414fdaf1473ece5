"""Takes each call before moto does: answers it, refuses it or passes it on."""

import contextlib
import json
from collections.abc import Iterator
from copy import deepcopy

import orjson
from aiohttp import web

from clusterwright_sandbox.aws.compute import iam, inventory, query
from clusterwright_sandbox.aws.compute.autoscaling import replace_terminated
from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.listing import KINDS
from clusterwright_sandbox.aws.compute.region import (
    AUTOSCALING,
    EC2,
    ELB,
    ELBV2,
    IAM,
    LOGS,
    SSM,
    Region,
    Service,
)
from clusterwright_sandbox.aws.compute.vpcs import add_vpc_defaults
from clusterwright_sandbox.aws.front import aws_of
from clusterwright_sandbox.aws.moto_store import Forward, MotoService
from clusterwright_sandbox.core import Call, Json, World

STORED_BY_MOTO = {"ec2": EC2, "iam": IAM, "ssm": SSM}
REMEMBERED_TOKENS = 10_000


class UnstoredService(MotoService):
    """A service that speaks like moto's, but whose every call the layer answers."""

    def __init__(self, world: World, protocol: str) -> None:
        self.store = aws_of(world).moto
        self.protocol = protocol


class Compute:
    def __init__(self, world: World) -> None:
        self.world = world
        self.regions: dict[tuple[str, str], Region] = {}
        self._creation_times: dict[str, float] = {}  # Shared, since IAM is global.

    async def region(self, account: str, name: str) -> Region:
        if (account, name) not in self.regions:
            store = aws_of(self.world).moto
            stores = await store.run(
                lambda: [store.backend(service, account, name) for service in ("ec2", "iam")]
            )
            if (account, name) not in self.regions:
                region = self.regions[account, name] = Region(
                    self.world, account, name, stores[0], stores[1], self._creation_times
                )
                region.termination_listeners.append(replace_terminated)
                add_vpc_defaults(region, region.ec2.default_vpc)
                region.account_defaults = inventory.account_defaults(region)
        return self.regions[account, name]

    async def __call__(self, call: Call, forward: Forward) -> web.Response:
        service = _service(call)
        region = await self.region(call.account, call.region)
        if call.operation not in service.answers and service is not IAM:
            if call.service in STORED_BY_MOTO:
                return await forward(call)
            raise AwsError("InvalidAction", f"The sandbox has no {call.service} {call.operation}.")
        if call.operation not in service.model.operation_names:
            raise AwsError("InvalidAction", f"The action {call.operation} is not valid for this web service.")
        operation = service.model.operation_model(call.operation)
        is_json = service in (SSM, LOGS)
        with as_caller(region, call):
            request = call.params if is_json else query.parse(operation, call.params.items())
            for name in set(operation.input_shape.required_members if operation.input_shape else ()) - set(
                request
            ):
                if operation.input_shape.members[name].type_name != "structure":
                    raise AwsError("MissingParameter", f"The request must contain the parameter {name}")
                request[name] = {}
            result = _answer(service, region, call.operation, request)
        if result is None:
            if service is IAM and region.switch("iam.rewrites_policies"):
                _rewrite_policies(call.params)
            return await forward(call)
        if is_json:
            return web.Response(body=orjson.dumps(result), content_type="application/x-amz-json-1.1")
        return web.Response(body=query.render(operation, result), content_type="text/xml")


def _service(call: Call) -> Service:
    if call.service == "elasticloadbalancing":
        return ELB if call.params.get("Version") == ELB.model.api_version else ELBV2
    return (STORED_BY_MOTO | {"autoscaling": AUTOSCALING, "logs": LOGS})[call.service]


@contextlib.contextmanager
def as_caller(region: Region, call: Call) -> Iterator[None]:
    """Sets how late this caller sees new resources, and puts refusals into the sandbox's own form."""
    region.consistency = "stale" if call.stale else "fresh" if call.outsider else "usual"
    try:
        yield
    except ValueError as error:  # A malformed address, number or page token.
        raise AwsError("InvalidParameterValue", str(error)) from error
    except Exception as error:
        if not type(error).__module__.startswith("moto."):
            raise
        code = getattr(error, "code", "InvalidParameterValue")
        raise AwsError(code, getattr(error, "message", ""), 404 if code == "NoSuchEntity" else 400) from error
    finally:
        region.consistency = "fresh"


def _answer(service: Service, region: Region, operation: str, request: Json) -> Json | None:
    if service is IAM:
        iam.check_any(region, request)
    if operation not in service.answers:
        return None
    if request.pop("DryRun", False):
        raise AwsError("DryRunOperation", "Request would have succeeded, but DryRun flag is set.", 412)
    token = request.get("ClientToken")
    if token is None:
        return service.answers[operation](region, request)
    if len(token) > (128 if "LaunchTemplate" in operation else 64):
        raise AwsError("InvalidParameterValue", "The client token is too long.")
    if (operation, token) not in region.tokens:
        region.tokens[operation, token] = deepcopy(request), service.answers[operation](region, request) or {}
        if len(region.tokens) > REMEMBERED_TOKENS:
            del region.tokens[next(iter(region.tokens))]
        return region.tokens[operation, token][1]
    first, result = region.tokens[operation, token]
    if first != request:
        raise AwsError(
            "IdempotentParameterMismatch", "The client token has already been used with different parameters."
        )
    return {key: _as_it_is_now(region, key, value) for key, value in result.items()}


def _as_it_is_now(region: Region, key: str, value: Json) -> Json:
    """A repeated token names the first call's resource, even if that has since been deleted."""
    for kind in KINDS.values():
        if kind.plural == f"{key}s" and (record := kind.stored(region).get(value[kind.id_key])):
            return kind.show(region, value[kind.id_key], record)
    return value


def _rewrite_policies(params: Json) -> None:
    for key in params.keys() & {"PolicyDocument", "AssumeRolePolicyDocument"}:
        with contextlib.suppress(ValueError):  # moto refuses it.
            params[key] = json.dumps(iam.rewritten(json.loads(params[key])))
