"""Dummy credentials, and an environment in which the cloud SDKs reach only the simulators."""

import functools
import json
import os
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

DEFAULT_KEY_ID = "AKIASANDBOX000000001"
DUMMY_SECRET = "sandbox-dummy-secret"
PROJECT = "demo"


@functools.cache
def private_key() -> str:
    """An RSA key in PEM form, made once per process."""
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


def aws_ini(key_id: str = DEFAULT_KEY_ID, secret: str = DUMMY_SECRET, token: str | None = None) -> str:
    session = f"aws_session_token = {token}\n" if token else ""
    return f"[default]\naws_access_key_id = {key_id}\naws_secret_access_key = {secret}\n{session}"


def google_key(token_uri: str = "https://oauth2.googleapis.com/token", project: str = PROJECT) -> str:
    return json.dumps(
        {
            "type": "service_account",
            "project_id": project,
            "private_key_id": "sandbox",
            "private_key": private_key(),
            "client_email": f"sandbox@{project}.iam.gserviceaccount.com",
            "client_id": "100000000000000000001",
            "token_uri": token_uri,
        }
    )


def write_private(path: Path, text: str) -> Path:
    path.touch(0o600)
    path.write_text(text)
    return path


def cloud_env(directory: Path, url: str) -> dict[str, str]:
    """Write the files that the variables name. The empty and fixed values mask the user's own."""
    google = write_private(directory / "google-key.json", google_key(f"{url}/token"))
    return {
        "SANDBOX_URL": url,
        "AWS_ENDPOINT_URL": url,
        "AWS_ACCESS_KEY_ID": DEFAULT_KEY_ID,
        "AWS_SECRET_ACCESS_KEY": DUMMY_SECRET,
        "AWS_SESSION_TOKEN": "",
        "AWS_PROFILE": "default",
        "AWS_CONFIG_FILE": str(write_private(directory / "aws-config", "[default]\nregion = us-east-1\n")),
        "AWS_SHARED_CREDENTIALS_FILE": str(write_private(directory / "aws-credentials", aws_ini())),
        "AWS_EC2_METADATA_DISABLED": "true",
        "GOOGLE_ENDPOINT_URL": url,
        "GOOGLE_APPLICATION_CREDENTIALS": str(google),
        "GOOGLE_CLOUD_PROJECT": PROJECT,
        "NO_GCE_CHECK": "true",
    }


def clean_env() -> dict[str, str]:
    """This process's environment without what could lead a child to a real cloud or cluster."""
    ambient = ("AWS_", "GOOGLE_", "GCE_", "CLOUDSDK_", "KUBERNETES_", "KUBECONFIG", "HELM_")
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(ambient) and name.lower() not in ("http_proxy", "https_proxy", "all_proxy")
    }
