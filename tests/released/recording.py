"""Puts a recorded release back: its cloud into fresh simulators, and its objects into an API server.

The AWS side is stored as the calls that built it, so it outlives changes to the simulators. They hand out new
ids, so each recorded id is swapped for its successor in all that follows. A launch template's description
holds digests of text with ids in it, so those are stored with that text and computed again.
"""

import base64
import hashlib
import json
import re
from pathlib import Path

import orjson
from botocore.credentials import Credentials
from botocore.exceptions import ClientError

from clusterwright.clouds.aws import cluster_api
from clusterwright.clouds.aws.session import Session
from clusterwright.engine.cloud import Call
from clusterwright.engine.errors import CloudError
from clusterwright_sandbox.aws.keys import DEFAULT_ACCOUNT, DEFAULT_KEY_ID, DUMMY_SECRET, Key
from tests.support import eventually

INSTALLATION = "released"
REGION = "us-east-1"
RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/objects.json"))
WORD = re.compile(r"[\w-]{10,}")


def aws_caller(cloud):
    """Makes calls as the operator's identity, which a cluster then knows as its creator."""
    clients, session = {}, Session(Credentials(DEFAULT_KEY_ID, DUMMY_SECRET), cloud.url)

    def call(service, operation, params):
        if service == cluster_api.SERVICE:
            try:
                return cluster_api.send(Call(service, operation, params), session, REGION)
            except CloudError:  # An add-on made the object first.
                path = f"{params['path']}/{params['body']['metadata']['name']}"
                as_patch = params | {"method": "PATCH", "path": path}
                return cluster_api.send(Call(service, operation, as_patch), session, REGION)
        if service not in clients:
            clients[service] = cloud.aws_as(Key(DEFAULT_KEY_ID, DUMMY_SECRET, DEFAULT_ACCOUNT), service)
        refusals = []

        def attempt():
            try:
                reply = getattr(clients[service], operation)(**params)
            except ClientError as error:  # What it is built on is not ready yet.
                refusals.append(error)
                return None
            body = reply.get("cluster") or reply.get("nodegroup") or {}
            return (
                None
                if operation.startswith("describe") and body.get("status", "ACTIVE") != "ACTIVE"
                else reply
            )

        return eventually(attempt, explain=lambda: f"{operation} {params}: {refusals[-1:]}")

    return call


class Release:
    def __init__(self, folder, cloud):
        objects, self.aws, google = (
            json.loads((folder / f"{name}.json").read_bytes()) for name in ("objects", "aws", "google")
        )
        self._texts, self._words = {self.aws["url"]: cloud.url}, {}
        call = aws_caller(cloud)
        for entry in self.aws["calls"]:
            self._learn(
                entry["reply"], call(entry["service"], entry["operation"], self._now(entry["params"]))
            )
        for name, fields in sorted(google["resources"].items(), key=lambda item: "/features/" in item[0]):
            cloud.post("/google/resource", name=name, fields=fields)
        for name, policy in google["policies"].items():
            cloud.post("/google/policy", name=name, fields=policy)
        self.objects = [self._now(stored) for stored in objects if stored["kind"] != "Secret"]
        self.secrets = [
            stored | {"data": {key: self._encoded(value) for key, value in stored.get("data", {}).items()}}
            for stored in objects
            if stored["kind"] == "Secret"
        ]

    def _learn(self, old, new):
        if isinstance(old, dict):
            for name in old.keys() & new.keys():
                self._learn(old[name], new[name])
        elif isinstance(old, list):
            for pair in zip(old, new, strict=False):
                self._learn(*pair)
        elif isinstance(new, str) and old and self._now(old) != new:
            words = WORD.findall(old), WORD.findall(new)
            if "127.0.0.1" in old or len(old) > 500:  # An endpoint, or a certificate.
                self._texts[old] = new
            elif len(words[0]) == len(words[1]):
                self._words = dict(zip(*words, strict=True)) | self._words

    def _now(self, value, name=""):
        """A recorded value with today's ids."""
        if isinstance(value, dict):
            return {self._now(key): self._now(item, key) for key, item in value.items()}
        if isinstance(value, list):
            return [self._now(item) for item in value]
        if not isinstance(value, str):
            return value
        if name == "UserData":
            return self._encoded(value)
        for old, new in self._texts.items():
            value = value.replace(old, new)
        value = re.sub(r"\b[0-9a-f]{12}\b", lambda found: self._digest(found[0]), value)
        return WORD.sub(lambda found: self._words.get(found[0], found[0]), value)

    def _encoded(self, value):
        return base64.b64encode(self._now(base64.b64decode(value).decode()).encode()).decode()

    def _digest(self, recorded):
        if (text := self.aws["digests"].get(recorded)) is None:
            return recorded
        text = self._now(text)
        # The release sorts a template's security groups by id.
        for holder in text[:1] if isinstance(text, list) and isinstance(text[0], dict) else ():
            holder.get("SecurityGroupIds", []).sort()
            for interface in holder.get("NetworkInterfaces", ()):
                interface["Groups"].sort()
        encoded = text.encode() if isinstance(text, str) else orjson.dumps(text, option=orjson.OPT_SORT_KEYS)
        return hashlib.sha256(encoded).hexdigest()[:12]
