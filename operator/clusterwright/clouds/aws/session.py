"""boto3 clients for one set of credentials."""

import gzip
import json
import re
import sys
import threading
from pathlib import Path
from typing import Any

import boto3
import botocore.session
from botocore import UNSIGNED, xform_name
from botocore.config import Config
from botocore.credentials import CredentialResolver
from botocore.exceptions import ClientError
from botocore.loaders import JSONFileLoader, Loader

from clusterwright.clouds.aws.errors import translated
from clusterwright.clouds.aws.partitions import REGION
from clusterwright.engine.cloud import Call
from clusterwright.engine.errors import CloudError, Fault, Refused
from clusterwright.jsontypes import Json

# The engine retries, knowing what is safe to send twice. The SDK must not.
CONFIG = Config(
    retries={"total_max_attempts": 1},
    connect_timeout=4,
    read_timeout=30,
    max_pool_connections=32,
    user_agent_extra="clusterwright",
)
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _LeanFiles(JSONFileLoader):  # type: ignore[misc]
    """Loads the SDK's models in less memory: as plain dicts, without their prose."""

    def load_file(self, file_path: str) -> Any:
        """`file_path` has no suffix. A format that we do not know is left to botocore."""
        plain, zipped = Path(f"{file_path}.json"), Path(f"{file_path}.json.gz")
        if plain.is_file():
            return json.loads(plain.read_bytes(), object_pairs_hook=_lean)
        if zipped.is_file():
            return json.loads(gzip.decompress(zipped.read_bytes()), object_pairs_hook=_lean)
        return super().load_file(file_path)


def _lean(pairs: list[tuple[str, Any]]) -> Json:
    return {
        key: sys.intern(value) if isinstance(value, str) else value
        for key, value in pairs
        if not (key == "documentation" and isinstance(value, str))
    }


# Every session shares one loader, which is not thread-safe.
_loader = Loader(file_loader=_LeanFiles())
_loading = threading.Lock()


class _Given:
    """A botocore credential provider that offers one set of credentials and looks nowhere else."""

    METHOD = "clusterwright"

    def __init__(self, credentials: Any) -> None:
        self.load = lambda: credentials


def _refuse_what_xml_cannot_hold(params: Json, model: Any, **_: Any) -> None:
    """Once stored, such text could make the account's lists unreadable, for us and for every other tool."""
    form = params["body"] if isinstance(params["body"], dict) else {}  # Services that take a form answer XML.
    for name, value in form.items():
        # A filter is neither stored nor echoed, and a deletion may need its answer.
        if not name.startswith("Filter.") and (found := NOT_IN_XML.search(str(value))):
            message = f"{name} holds the control character U+{ord(found[0]):04X}; remove it from the spec"
            raise CloudError(Fault.REJECTED, xform_name(model.name), "InvalidCharacter", message)


class Session:
    def __init__(self, credentials: Any, endpoint: str | None) -> None:
        """Without credentials, calls go unsigned."""
        self.credentials, self.endpoint = credentials, endpoint
        core = botocore.session.Session()
        core.register_component("data_loader", _loader)
        core.register_component("credential_provider", CredentialResolver([_Given(credentials)]))
        core.register("before-call", _refuse_what_xml_cannot_hold)
        # Times stay as AWS sent them: parsing them is a third of the cost of a list.
        core.get_component("response_parser_factory").set_parser_defaults(timestamp_parser=lambda text: text)
        self._boto = boto3.Session(botocore_session=core)
        self._config = CONFIG if credentials else CONFIG.merge(Config(signature_version=UNSIGNED))
        self._clients: dict[tuple[str, str], Any] = {}

    def client(self, service: str, region: str) -> Any:
        if (service, region) not in self._clients:
            with _loading:
                if (service, region) not in self._clients:
                    self._clients[service, region] = self._new_client(service, region)
        return self._clients[service, region]

    def _new_client(self, service: str, region: str) -> Any:
        if not REGION.fullmatch(region):
            raise Refused(f"{region} is not the name of a region")
        try:
            return self._boto.client(service, region, endpoint_url=self.endpoint, config=self._config)
        except ValueError as error:  # The endpoint is no URL.
            raise Refused(str(error)) from None

    def send(self, call: Call, region: str) -> Json:
        try:
            with translated(call.operation):
                reply: Json = getattr(self.client(call.service, region), call.operation)(**call.params)
                for failure in reply.get("Unsuccessful", ()):  # EC2's batch calls fail with status 200.
                    raise ClientError(failure, call.operation)
        except OSError as error:  # Signing a call can renew credentials from a token file.
            raise Refused(f"the operator's own token cannot be read: {error}") from None
        del reply["ResponseMetadata"]
        return reply
