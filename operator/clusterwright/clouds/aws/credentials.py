"""The credentials that a ProviderConfig describes. Temporary ones renew themselves."""

import configparser
import logging
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import botocore.session
from botocore.credentials import Credentials, DeferredRefreshableCredentials

from clusterwright.clouds.aws.calls import sts
from clusterwright.clouds.aws.errors import translated
from clusterwright.clouds.aws.session import Session
from clusterwright.clouds.provider import ReadSecret
from clusterwright.engine.cloud import Call
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import NoCredentials, Refused
from clusterwright.jsontypes import Json

SESSION_NAME = "clusterwright"
KEYS = ("aws_access_key_id", "aws_secret_access_key", "aws_session_token")
# What the AWS CLI and single sign-on helpers write beside the keys.
HARMLESS_KEYS = (
    *("region", "output", "cli_pager", "aws_account_id", "aws_security_token"),
    *("expiration", "aws_expiration", "x_principal_arn", "x_security_token_expires"),
)
LONGEST_FILE = 256 * 1024

# botocore logs a traceback for each failed renewal. Conditions already give the cause, once.
logging.getLogger("botocore.credentials").setLevel(logging.ERROR)


def open_session(config: Json, read_secret: ReadSecret) -> Session:
    """`config` is a ProviderConfig's spec.aws, with its region filled in."""
    endpoint, source = dig(config, "endpoint.url"), config.get("credentials", {})

    def secret(reference: Json) -> str:
        return read_secret(reference["namespace"], reference["name"], reference["key"])

    if source.get("source") == "Secret":
        credentials = from_ini(secret(source["secretRef"]), source.get("profile", "default"))
    elif endpoint and not (
        source.get("source") == "WebIdentity" and dig(source, "webIdentity.tokenSecretRef")
    ):
        raise Refused("spec.aws.endpoint needs credentials from a Secret; it never gets the operator's own")
    elif source.get("source") == "WebIdentity":
        credentials = _web_identity(source["webIdentity"], secret, Session(None, endpoint), config["region"])
    else:
        credentials = _ambient()

    session = Session(credentials, endpoint)
    for role in config.get("assumeRoleChain", ()):
        session = Session(_assumed(role, session, config["region"]), endpoint)
    return session


def _section(text: str, profile: str) -> Mapping[str, str]:
    """As in Crossplane, case does not matter, and keys before any heading are the default profile's."""
    if len(text) > LONGEST_FILE:
        raise Refused(f"the Secret's credentials file is longer than {LONGEST_FILE} characters")
    parser = configparser.ConfigParser(
        interpolation=None, strict=False, inline_comment_prefixes=("#", ";"), default_section=""
    )
    try:
        parser.read_file(["[default]", *(" ".join(line.split()) for line in text.splitlines())])
    except configparser.Error:
        # The parser's own message quotes the line, which may hold a key.
        raise Refused(
            "the Secret is not an AWS credentials file: it needs [default] and key = value lines"
        ) from None
    sections = {name.strip().lower(): parser[name] for name in parser.sections() if parser[name]}
    if section := sections.get(profile.lower()) or sections.get(f"profile {profile.lower()}"):
        return section
    raise Refused(f"the Secret's credentials file has no keys in a [{profile}] section")


def from_ini(text: str, profile: str) -> Any:
    """Reads keys by allow-list: other settings could run a program or read the operator's disk."""
    section = _section(text, profile)
    if unknown := [key for key in section if key not in KEYS + HARMLESS_KEYS]:
        # A pasted token that ends in "=" parses as a key, so only plain setting names are quoted.
        named = (
            unknown[0] if unknown[0].replace("_", "").isalpha() and "_" in unknown[0] else "an unknown key"
        )
        raise Refused(f"the Secret's credentials file sets {named}; only {', '.join(KEYS)} are accepted")
    key, secret, token = (section.get(name, "").strip("\"'") for name in KEYS)
    if not (key and secret):
        raise Refused(f"the Secret's [{profile}] section needs {KEYS[0]} and {KEYS[1]}")
    if not all(value.isascii() and value.isprintable() for value in (key, secret, token)):
        raise Refused(f"the Secret's [{profile}] section holds characters that no AWS key has")
    return Credentials(key, secret, token or None)


def _ambient() -> Any:
    with translated("finding credentials"):
        credentials = botocore.session.Session().get_credentials()
    if credentials is None:
        raise NoCredentials(
            "the operator has no AWS credentials of its own; give its service account a role "
            "(IRSA or Pod Identity), or use credentials from a Secret"
        )
    return credentials


def _web_identity(config: Json, secret: Callable[[Json], str], session: Session, region: str) -> Any:
    def token() -> str:
        if reference := config.get("tokenSecretRef"):
            return secret(reference).strip()
        if path := os.environ.get("AWS_WEB_IDENTITY_TOKEN_FILE"):
            return Path(path).read_text().strip()
        raise Refused("webIdentity needs tokenSecretRef, or AWS_WEB_IDENTITY_TOKEN_FILE set for the operator")

    def call() -> Call:
        return sts.assume_role_with_web_identity(**_role(config), WebIdentityToken=token())

    return _renewing(call, session, region)


def _assumed(config: Json, session: Session, region: str) -> Any:
    return _renewing(
        lambda: sts.assume_role(**_role(config), ExternalId=config.get("externalID")), session, region
    )


def _role(config: Json) -> Json:
    return {"RoleArn": config["roleARN"], "RoleSessionName": config.get("roleSessionName", SESSION_NAME)}


def _renewing(call: Callable[[], Call], session: Session, region: str) -> Any:
    def renew() -> Json:
        granted = session.send(call(), region)["Credentials"]
        return {
            "access_key": granted["AccessKeyId"],
            "secret_key": granted["SecretAccessKey"],
            "token": granted["SessionToken"],
            "expiry_time": granted["Expiration"],
        }

    return DeferredRefreshableCredentials(renew, "sts")
