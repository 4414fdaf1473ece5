"""Bearer tokens: who a call is from, and the three services that issue tokens.

Signatures are not verified, so any well-formed key works until its principal is revoked.
"""

import base64
import hashlib
import secrets
import time
from collections.abc import Mapping
from fnmatch import fnmatchcase

import orjson
from pydantic import Field

from clusterwright_sandbox.core import Arguments, CloudError, Json
from clusterwright_sandbox.google.errors import ApiError, require, with_reason
from clusterwright_sandbox.google.wire import scalar, timestamp

STATIC_TOKEN = "sandbox-access-token"
STATIC_PRINCIPAL = "user:sandbox@example.com"
_OAUTH = "urn:ietf:params:oauth"


class Restrictions(Arguments):
    """What a principal may not do. `denied` holds patterns of permissions, as in `gkehub.features.*`."""

    principal: str
    revoked: bool = False
    denied: list[str] = Field(default_factory=list)


class Auth:
    def __init__(self) -> None:
        self.restrictions: dict[str, Restrictions] = {}
        self.tokens: dict[str, tuple[str, float]] = {STATIC_TOKEN: (STATIC_PRINCIPAL, float("inf"))}

    def bearer(self, headers: Mapping[str, str]) -> str:
        """The principal of the request's token, or "" if it has no valid one."""
        scheme, _, token = headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return ""
        if token not in self.tokens:
            return _service_account(token)
        principal, expires = self.tokens[token]
        return principal if expires > time.time() else ""

    def accepts(self, principal: str) -> bool:
        return bool(principal) and not (
            principal in self.restrictions and self.restrictions[principal].revoked
        )

    def allows(self, principal: str, permission: str) -> bool:
        denied = self.restrictions[principal].denied if principal in self.restrictions else ()
        return not any(fnmatchcase(permission, pattern) for pattern in denied)

    def check(self, principal: str, permission: str, resource: str) -> None:
        if not self.accepts(principal):
            raise ApiError("UNAUTHENTICATED", "Request had invalid authentication credentials.")
        if not self.allows(principal, permission):
            problem = f"Permission '{permission}' denied on '{resource}'"
            raise with_reason("PERMISSION_DENIED", problem, "IAM_PERMISSION_DENIED", permission=permission)

    def grant(self, principal: str, form: Json) -> Json:
        """The reply of the OAuth token endpoint, or of the STS token exchange."""
        if not self.accepts(principal):
            raise CloudError(400, "invalid_grant", "The credential is malformed, expired or revoked.")
        reply = {"access_token": self._issue(principal, 3600), "token_type": "Bearer", "expires_in": 3600}
        if "subject_token" in form:
            reply["issued_token_type"] = f"{_OAUTH}:token-type:access_token"
        return reply

    def impersonate(self, email: str, request: Json) -> Json:
        require(request.get("scope"), "scope", "a value is required")
        lifetime = scalar({"type": "google-duration"}, request.get("lifetime") or "3600s", "lifetime")
        seconds = float(str(lifetime)[:-1])
        require(0 < seconds <= 3600, "lifetime", "must be at most one hour")
        if not self.accepts(f"serviceAccount:{email}"):
            raise ApiError("PERMISSION_DENIED", f"The service account {email} is disabled")
        expires = timestamp(time.time() + seconds).partition(".")[0] + "Z"
        return {"accessToken": self._issue(f"serviceAccount:{email}", seconds), "expireTime": expires}

    def _issue(self, principal: str, seconds: float) -> str:
        token = f"ya29.sandbox-{secrets.token_hex(16)}"
        self.tokens[token] = principal, time.time() + seconds
        return token


def grantee(form: Json) -> str:
    """Whose credential a token request carries, or "" if it is not valid."""
    grant = form.get("grant_type")
    if grant == f"{_OAUTH}:grant-type:jwt-bearer":
        return _service_account(form.get("assertion", ""))
    if grant == "refresh_token" and form.get("refresh_token") and form.get("client_id"):
        return f"user:{form['client_id']}"
    if grant == f"{_OAUTH}:grant-type:token-exchange" and form.get("subject_token") and form.get("audience"):
        token = form["subject_token"]
        subject = _claims(token).get("sub") or hashlib.sha256(token.encode()).hexdigest()[:12]
        return f"principal:{form['audience'].partition('/providers/')[0]}/subject/{subject}"
    return ""


def _service_account(jwt: str) -> str:
    claims = _claims(jwt)
    is_live = isinstance(claims.get("exp"), int) and claims["exp"] > time.time()
    is_complete = claims.get("iss") and (claims.get("aud") or claims.get("scope"))
    return f"serviceAccount:{claims['iss']}" if is_live and is_complete else ""


def _claims(jwt: str) -> Json:
    try:
        _, payload, _ = jwt.split(".")
        claims = orjson.loads(base64.urlsafe_b64decode(payload + "=="))
    except ValueError:
        return {}
    return claims if isinstance(claims, dict) else {}
