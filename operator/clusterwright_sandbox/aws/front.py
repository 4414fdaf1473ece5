"""The entry point of simulated AWS: the signature says which service, region and account a call is for."""

from dataclasses import asdict

from aiohttp import web
from pydantic import Field

from clusterwright_sandbox.aws import wire
from clusterwright_sandbox.aws.keys import DEFAULT_ACCOUNT, Keys, Signature
from clusterwright_sandbox.aws.moto_store import MOTO_SERVICES, MotoService, MotoStore
from clusterwright_sandbox.aws.sts import Role, Sts
from clusterwright_sandbox.core import Arguments, Call, CloudError, Json, Request, World
from clusterwright_sandbox.core.calls import StandardError


class Aws:
    def __init__(self) -> None:
        self.keys = Keys()
        self.sts = Sts(self.keys)
        self.moto = MotoStore()
        self.services: dict[str, wire.AwsService] = {"sts": self.sts}  # By signing name.
        self.services |= {name: MotoService(self.moto, name) for name in MOTO_SERVICES}

    def identify(self, request: Request) -> Call | None:
        signature = Signature.of(request)
        if signature is None:
            return self._identify_unsigned(request)
        call = Call(request, signature.service, region=signature.region, access_key=signature.key_id)
        if key := self.keys.by_id.get(signature.key_id):
            call.account, call.outsider = key.account, key.outsider
        try:
            self._service(call).identify(call)
        except CloudError as error:
            call.refusal = error
        try:
            self.keys.check(signature, request, self._protocol(call))
        except CloudError as error:
            call.refusal = error
        return call

    def _identify_unsigned(self, request: Request) -> Call | None:
        if request.path != "/" or wire.form(request).get("Action") != "AssumeRoleWithWebIdentity":
            return None
        call = Call(request, "sts")
        self.sts.identify(call)
        return call

    async def apply(self, call: Call) -> web.Response:
        return await self._service(call).apply(call)

    def standard_error(self, call: Call, kind: StandardError) -> CloudError:
        return wire.standard_error(self._protocol(call), call, kind)

    def refuse(self, call: Call, error: CloudError) -> web.Response:
        return wire.error_response(self._protocol(call), error)

    def _service(self, call: Call) -> wire.AwsService:
        if call.service not in self.services:
            raise CloudError(400, "UnknownService", f"The sandbox does not simulate {call.service}.")
        return self.services[call.service]

    def _protocol(self, call: Call) -> str:
        if service := self.services.get(call.service):
            return service.protocol
        return "query" if "form" in call.request.headers.get("Content-Type", "") else "rest-json"


def aws_of(world: World) -> Aws:
    return next(cloud for cloud in world.clouds if isinstance(cloud, Aws))


class NewKey(Arguments):
    account: str = Field(default=DEFAULT_ACCOUNT, pattern=r"^[0-9]{12}$")
    user: str = "sandbox"
    outsider: bool = False
    lifetime: float | None = Field(default=None, ge=0)


def install(world: World) -> None:
    aws = Aws()
    world.clouds.append(aws)

    def issue_key(args: Json) -> Json:
        new = NewKey(**args)
        return asdict(aws.keys.issue(new.account, f"user/{new.user}", new.outsider, new.lifetime))

    def revoke_key(args: Json) -> None:
        if aws.keys.by_id.pop(str(args.get("id")), None) is None:
            raise CloudError(404, "NotFound", f"There is no access key {args.get('id')}.")

    def put_role(args: Json) -> None:
        role = Role(**args)
        aws.sts.roles[role.arn] = role

    world.control("POST", "/aws/keys", issue_key)
    world.control("DELETE", "/aws/keys", revoke_key)
    world.control("POST", "/aws/roles", put_role)
