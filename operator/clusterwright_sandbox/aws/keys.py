"""Access keys, and the SigV4 signatures made with them."""

import functools
import hashlib
import hmac
import re
import secrets
import time
from dataclasses import dataclass
from urllib.parse import parse_qsl, quote

from clusterwright_sandbox.aws.wire import partition
from clusterwright_sandbox.core import CloudError, Request
from clusterwright_sandbox.credentials import DEFAULT_KEY_ID, DUMMY_SECRET

DEFAULT_ACCOUNT = "123456789012"
OUTSIDER_KEY_ID = "AKIASANDBOXOUTSIDER1"

_AUTHORIZATION = re.compile(
    r"AWS4-HMAC-SHA256 Credential=([^/]*)/(\d{8})/([^/]+)/([^/]+)/aws4_request,"
    r" ?SignedHeaders=([^,]+), ?Signature=(\w+)"
)

# The same three failures go by different names in each protocol.
_UNKNOWN = {"ec2": (401, "AuthFailure"), "query": (403, "InvalidClientTokenId")}
_EXPIRED = {"ec2": (400, "RequestExpired"), "query": (403, "ExpiredToken")}
_MISSIGNED = {"ec2": (401, "AuthFailure"), "query": (403, "SignatureDoesNotMatch")}


@dataclass
class Key:
    id: str
    secret: str
    account: str
    principal: str = "user/sandbox"  # The last part of the caller's ARN.
    outsider: bool = False
    token: str | None = None
    expires: float | None = None

    def arn(self, region: str) -> str:
        service = "sts" if self.principal.startswith("assumed-role/") else "iam"
        return f"arn:{partition(region)}:{service}::{self.account}:{self.principal}"


@dataclass(frozen=True, slots=True)
class Signature:
    key_id: str
    date: str
    region: str
    service: str
    signed_headers: str
    digest: str

    @classmethod
    def of(cls, request: Request) -> "Signature | None":
        match = _AUTHORIZATION.fullmatch(request.headers.get("Authorization", ""))
        return cls(*match.groups()) if match else None

    def made_with(self, secret: str, request: Request) -> bool:
        query = sorted(
            (quote(name, safe=""), quote(value, safe=""))
            for name, value in parse_qsl(request.query, keep_blank_values=True)
        )
        names = self.signed_headers.split(";")
        canonical = [
            request.method,
            quote(request.path),
            "&".join(f"{name}={value}" for name, value in query),
            "".join(f"{name}:{' '.join(request.headers.get(name, '').split())}\n" for name in names),
            self.signed_headers,
            hashlib.sha256(request.body).hexdigest(),
        ]
        scope = f"{self.date}/{self.region}/{self.service}/aws4_request"
        hashed = hashlib.sha256("\n".join(canonical).encode()).hexdigest()
        text = f"AWS4-HMAC-SHA256\n{request.headers.get('X-Amz-Date')}\n{scope}\n{hashed}"
        return hmac.digest(_signing_key(secret, scope), text.encode(), "sha256").hex() == self.digest


@functools.lru_cache(maxsize=1024)
def _signing_key(secret: str, scope: str) -> bytes:
    key = f"AWS4{secret}".encode()
    for part in scope.split("/"):
        key = hmac.digest(key, part.encode(), "sha256")
    return key


class Keys:
    def __init__(self) -> None:
        self.by_id = {
            DEFAULT_KEY_ID: Key(DEFAULT_KEY_ID, DUMMY_SECRET, DEFAULT_ACCOUNT),
            OUTSIDER_KEY_ID: Key(OUTSIDER_KEY_ID, DUMMY_SECRET, DEFAULT_ACCOUNT, "user/outsider", True),
        }

    def issue(self, account: str, principal: str, outsider: bool, lifetime: float | None = None) -> Key:
        """A long-term key or, given a lifetime, a session."""
        prefix = "AKIA" if lifetime is None else "ASIA"
        key = Key(prefix + secrets.token_hex(8).upper(), secrets.token_hex(20), account, principal, outsider)
        if lifetime is not None:
            key.token, key.expires = secrets.token_hex(32), time.time() + lifetime
        self.by_id[key.id] = key
        return key

    def check(self, signature: Signature, request: Request, protocol: str) -> None:
        key = self.by_id.get(signature.key_id)
        if key is None or key.token != request.headers.get("X-Amz-Security-Token"):
            status, code = _UNKNOWN.get(protocol, (403, "UnrecognizedClientException"))
            raise CloudError(status, code, "The security token included in the request is invalid.")
        if key.expires is not None and key.expires <= time.time():
            status, code = _EXPIRED.get(protocol, (403, "ExpiredTokenException"))
            raise CloudError(status, code, "The security token included in the request is expired")
        if not signature.made_with(key.secret, request):
            status, code = _MISSIGNED.get(protocol, (403, "InvalidSignatureException"))
            raise CloudError(status, code, "The request signature does not match. Check your secret key.")
