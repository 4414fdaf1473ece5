"""Simulated AWS from outside: its keys and roles, and boto3 clients for it."""

import functools
import os
from typing import Any

import boto3
import botocore.config
import botocore.session

from clusterwright_sandbox.aws.keys import DEFAULT_ACCOUNT, OUTSIDER_KEY_ID, Key
from clusterwright_sandbox.core.client import ControlClient
from clusterwright_sandbox.credentials import DUMMY_SECRET


class AwsControl(ControlClient):
    def __init__(self, url: str) -> None:
        super().__init__(url)
        self._clients: dict[tuple[str, str, str], Any] = {}

    def close(self) -> None:
        super().close()
        for client in self._clients.values():
            client.close()

    def issue_key(self, account: str = DEFAULT_ACCOUNT, **options: Any) -> Key:
        """A new access key. `options` are `user`, `outsider` and `lifetime` in seconds."""
        return Key(**self.post("/aws/keys", account=account, **options))

    def revoke_key(self, key_id: str) -> None:
        self.delete("/aws/keys", id=key_id)

    def put_role(self, arn: str, **conditions: Any) -> None:
        """Let a role be assumed. `conditions` holds the fields of `aws.sts.Role`."""
        self.post("/aws/roles", arn=arn, **conditions)

    def aws(self, service: str, region: str = "us-east-1", account: str = DEFAULT_ACCOUNT) -> Any:
        """An outsider's boto3 client: faults spare its calls, and `calls` leaves them out."""
        if (service, region, account) not in self._clients:
            key = Key(OUTSIDER_KEY_ID, DUMMY_SECRET, account)
            if account != DEFAULT_ACCOUNT:
                key = self.issue_key(account, user="outsider", outsider=True)
            self._clients[service, region, account] = self.aws_as(key, service, region)
        return self._clients[service, region, account]

    def aws_as(self, key: Key, service: str, region: str = "us-east-1") -> Any:
        """A boto3 client that signs with the given key and never retries."""
        return _boto_session().client(
            service,
            region_name=region,
            endpoint_url=self.url,
            aws_access_key_id=key.id,
            aws_secret_access_key=key.secret,
            aws_session_token=key.token,
            config=botocore.config.Config(
                retries={"total_max_attempts": 1}, proxies={}, defaults_mode="legacy"
            ),
        )


@functools.cache
def _boto_session() -> Any:
    """Reads no profile or file of the user's, since the whole process shares it."""
    # Each row is the config file's key, the environment variable, the default and a converter.
    variables = {
        "profile": (None, None, None, None),
        "config_file": (None, None, os.devnull, None),
        "credentials_file": (None, None, os.devnull, None),
    }
    return boto3.Session(botocore_session=botocore.session.Session(session_vars=variables))
