"""The credentials that a ProviderConfig describes. Tokens renew themselves."""

import json
import os
from datetime import datetime
from functools import partial
from typing import Any
from urllib.parse import quote

import google.auth
from google.auth import exceptions
from google.auth.credentials import Credentials
from google.oauth2 import service_account

from clusterwright.clouds.budget import Budget, Budgets
from clusterwright.clouds.google.calls import IAM, call
from clusterwright.clouds.google.errors import translated
from clusterwright.clouds.google.session import GoogleSession, TokenTransport
from clusterwright.clouds.provider import ReadSecret
from clusterwright.clouds.provider_config import Gcp, ImpersonateServiceAccount
from clusterwright.engine.errors import NoCredentials, Refused

SCOPES = ["https://www.googleapis.com/auth/cloud-platform"]
KEY_FIELDS = ("client_email", "private_key", "private_key_id")
TOKEN_URLS = ("https://oauth2.googleapis.com/token", "https://accounts.google.com/o/oauth2/token")


def open_session(config: Gcp, read_secret: ReadSecret, budgets: Budgets) -> GoogleSession:
    if config.credentials.source == "Secret" and (secret := config.credentials.secret_ref):
        credentials = from_key(read_secret(secret.namespace, secret.name, secret.key))
    elif config.credentials.source == "Secret":
        raise Refused("spec.gcp.credentials needs secretRef")
    elif config.endpoint:
        raise Refused("spec.gcp.endpoint needs credentials from a Secret; it never gets the operator's own")
    else:
        credentials = _ambient()

    url = config.endpoint.url if config.endpoint else os.environ.get("GOOGLE_ENDPOINT_URL", "")
    session = GoogleSession(credentials, url.rstrip("/") or None)
    if target := config.impersonate_service_account:
        return GoogleSession(
            Impersonated(session, target, budgets.of(target.name, "", IAM)), session.endpoint
        )
    return session


def from_key(text: str) -> Credentials:
    """Reads a key by allow-list: other kinds of file can run a program, read our disk or call any URL."""
    try:
        key = json.loads(text.encode())
    except (ValueError, RecursionError):
        key = None
    if not isinstance(key, dict):
        raise Refused("the Secret is not a service-account key in JSON form")
    if key.get("type") != "service_account":
        raise Refused(
            'the Secret must hold a key whose type is "service_account"; for federation, give the operator '
            "the file in GOOGLE_APPLICATION_CREDENTIALS and use source: Default"
        )
    if missing := [name for name in KEY_FIELDS if not (key.get(name) and isinstance(key[name], str))]:
        raise Refused(f"the Secret's service-account key lacks {', '.join(missing)}")
    if key.get("token_uri", TOKEN_URLS[0]) not in TOKEN_URLS:
        raise Refused(f"the Secret's service-account key has a token_uri other than {TOKEN_URLS[0]}")
    if key.get("universe_domain", "googleapis.com") != "googleapis.com":
        raise Refused("the Secret's service-account key has a universe_domain other than googleapis.com")
    allowed = {name: key[name] for name in KEY_FIELDS} | {"token_uri": TOKEN_URLS[0]}
    try:
        credentials: Credentials = service_account.Credentials.from_service_account_info(
            allowed, scopes=SCOPES, always_use_jwt_access=True
        )
    except (ValueError, TypeError):
        # The parser's own message can quote the key.
        raise Refused("the Secret's private_key is not an unencrypted key in PEM form") from None
    return credentials


def _ambient() -> Credentials:
    with translated("finding credentials"):
        try:
            credentials: Any = google.auth.default(scopes=SCOPES, request=TokenTransport())[0]
        except exceptions.DefaultCredentialsError as error:
            raise NoCredentials(
                f"the operator has no Google credentials of its own ({error.args[0]}); give its service "
                "account an identity (Workload Identity or federation), or use credentials from a Secret"
            ) from None
    is_key = isinstance(credentials, service_account.Credentials)
    found: Credentials = credentials.with_always_use_jwt_access(True) if is_key else credentials
    return found


class Impersonated(Credentials):
    """Unlike google-auth's own class, it asks through our session: same endpoint, budget and errors."""

    def __init__(self, source: GoogleSession, target: ImpersonateServiceAccount, budget: Budget) -> None:
        Credentials.__init__(self)
        self.service_account_email = target.name
        ask = call(
            IAM,
            "GenerateAccessToken",
            name=_account(quote(target.name, safe="@")),
            delegates=[_account(delegate) for delegate in target.delegates or ()],
            scope=SCOPES,
        )
        self._ask = partial(budget.read, ask, partial(source.send, ask))

    def refresh(self, request: object) -> None:
        granted = self._ask()
        self.token = granted["accessToken"]
        # google-auth compares times in UTC, without a zone.
        self.expiry = datetime.fromisoformat(granted["expireTime"]).replace(tzinfo=None)


def _account(email: str) -> str:
    return email if email.startswith("projects/") else f"projects/-/serviceAccounts/{email}"
