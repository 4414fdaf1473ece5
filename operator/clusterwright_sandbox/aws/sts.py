"""STS: who the caller is, and sessions for roles."""

import re
from datetime import UTC, datetime
from xml.sax.saxutils import escape

from aiohttp import web
from pydantic import Field

from clusterwright_sandbox.aws import wire
from clusterwright_sandbox.aws.keys import Keys
from clusterwright_sandbox.core import Arguments, Call, CloudError, Json

ROLE_ARN = r"arn:(?:aws|aws-cn|aws-us-gov):iam::(\d{12}):role/(?:.*/)?([\w+=,.@-]+)"


class Role(Arguments):
    """A role that can be assumed. Unset conditions admit everybody."""

    arn: str = Field(pattern=f"^{ROLE_ARN}$")
    external_id: str | None = None
    trusted: str | None = None  # Any part of the caller's ARN, such as its account.
    web_identity_token: str | None = None
    lifetime: float | None = Field(default=None, gt=0)  # Seconds; overrides what the caller asks for.


class Sts:
    protocol = "query"

    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        self.roles: dict[str, Role] = {}

    def identify(self, call: Call) -> None:
        params = wire.form(call.request)
        call.operation = params.pop("Action", "")
        call.context = params.pop("WebIdentityToken", None)  # A credential, so not for the log.
        call.resource = params.get("RoleArn", "")
        call.params = params

    async def apply(self, call: Call) -> web.Response:
        match call.operation:
            case "GetCallerIdentity":
                result: Json = {"Account": call.account, "Arn": self._caller(call), "UserId": call.access_key}
            case "AssumeRole":
                result = self._assume_role(call)
            case "AssumeRoleWithWebIdentity":
                result = self._assume_role_with_web_identity(call)
            case _:
                raise CloudError(400, "InvalidAction", f"The sandbox has no STS action {call.operation}.")
        name = call.operation
        xml = _xml({f"{name}Result": result, "ResponseMetadata": {"RequestId": "sandbox"}})
        text = f'<{name}Response xmlns="https://sts.amazonaws.com/doc/2011-06-15/">{xml}</{name}Response>'
        return web.Response(text=text, content_type="text/xml")

    def _caller(self, call: Call) -> str:
        return self.keys.by_id[call.access_key].arn(call.region)

    def _assume_role(self, call: Call) -> Json:
        role, caller = self.roles.get(call.resource), self._caller(call)
        if (
            role is None
            or role.external_id not in (None, call.params.get("ExternalId"))
            or (role.trusted or "") not in caller
        ):
            message = f"User: {caller} is not authorized to perform: sts:AssumeRole on resource: "
            raise CloudError(403, "AccessDenied", message + call.resource)
        return self._session(call, role, longest=3600 if ":assumed-role/" in caller else 43200)

    def _assume_role_with_web_identity(self, call: Call) -> Json:
        role = self.roles.get(call.resource)
        if role is None:
            raise CloudError(403, "AccessDenied", "Not authorized to perform sts:AssumeRoleWithWebIdentity")
        if not call.context or role.web_identity_token not in (None, call.context):
            raise CloudError(400, "InvalidIdentityToken", "The web identity token could not be validated.")
        return self._session(call, role, longest=43200)

    def _session(self, call: Call, role: Role, longest: int) -> Json:
        session, seconds = call.params.get("RoleSessionName", ""), call.params.get("DurationSeconds", "3600")
        if not re.fullmatch(r"[\w+=,.@-]{2,64}", session, re.ASCII):
            raise CloudError(400, "ValidationError", "roleSessionName must match [\\w+=,.@-]{2,64}.")
        if not (seconds.isdecimal() and 900 <= int(seconds) <= longest):
            raise CloudError(400, "ValidationError", f"durationSeconds must be from 900 to {longest}.")
        [(account, name)] = re.findall(ROLE_ARN, role.arn)
        principal = f"assumed-role/{name}/{session}"
        key = self.keys.issue(account, principal, call.outsider, role.lifetime or int(seconds))
        return {
            "Credentials": {
                "AccessKeyId": key.id,
                "SecretAccessKey": key.secret,
                "SessionToken": key.token,
                "Expiration": datetime.fromtimestamp(key.expires or 0, UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"),
            },
            "AssumedRoleUser": {
                "Arn": key.arn(call.region),
                "AssumedRoleId": f"AROASANDBOX:{session}",
            },
        }


def _xml(fields: Json) -> str:
    return "".join(
        f"<{name}>{_xml(value) if isinstance(value, dict) else escape(value)}</{name}>"
        for name, value in fields.items()
    )
