"""Live connections to the clouds, one for each block of each ProviderConfig that is in use."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from clusterwright.clouds.budget import Budgets
from clusterwright.clouds.endpoints import AllowedEndpoints
from clusterwright.clouds.provider import Provider, ReadSecret, check_endpoint, connect
from clusterwright.clouds.provider_config import ProviderConfigSpec
from clusterwright.engine.cloud import Place
from clusterwright.engine.errors import PART_ERRORS, CloudError, Refused, Waiting
from clusterwright.engine.reader import ReadCache
from clusterwright.jsontypes import Json

SecretKey = tuple[str, str, str]


@dataclass
class Connection:
    spec: Json
    # For each Secret that it read, a hash of the value or of why there was none.
    secrets: dict[SecretKey, int] = field(default_factory=dict)
    provider: Provider | None = None
    identity: Json = field(default_factory=dict)
    error: Exception | None = None
    caches: dict[tuple[str, str | None], ReadCache] = field(default_factory=dict)
    checked_at: float = field(default_factory=time.monotonic)  # When the cloud was last asked who we are.
    refreshed: bool = False  # Its ProviderConfig's own pass knows of it.


class Connections:
    def __init__(
        self,
        find_spec: Callable[[str], Json | None],
        read_secret: ReadSecret,
        budgets: Budgets,
        endpoints: AllowedEndpoints | None = None,
    ) -> None:
        """Only a caller that writes the specs itself may leave `endpoints` out."""
        self._endpoints = endpoints
        self._find_spec, self._read_secret, self._budgets = find_spec, read_secret, budgets
        self._connections: dict[tuple[str, str], Connection] = {}
        self._locks: defaultdict[tuple[str, str], threading.Lock] = defaultdict(threading.Lock)

    def cache(self, config: str, cloud: str, place: Place) -> ReadCache:
        """Raises what stopped the connection, until `refresh` has found that it works."""
        connection = self.connection(config, cloud)
        if connection.provider is None:
            raise _naming(config, connection.error)
        region = place.region, place.project
        return connection.caches.get(region) or connection.caches.setdefault(
            region, ReadCache(connection.provider.cloud(place))
        )

    def connection(self, config: str, cloud: str) -> Connection:
        if (spec := self._find_spec(config)) is None:
            raise Waiting(f"ProviderConfig {config} to be created")
        if (known := self._connections.get((config, cloud))) and known.spec == spec:
            return known
        with self._locks[config, cloud]:
            if not (known := self._connections.get((config, cloud))) or known.spec != spec:
                known = self._connections[config, cloud] = self._connect(spec, cloud)
            return known

    def in_use(self, config: str, cloud: str) -> bool:
        return (config, cloud) in self._connections

    def refresh(self, config: str, cloud: str, *, max_age: float, forget_before: float) -> Connection:
        """Connects again if a Secret has changed. Asks the cloud only if its answer is `max_age` old."""
        known = self._connections.get((config, cloud))
        connection = self.connection(config, cloud)
        if connection is known and not self._still_good(connection, max_age):
            connection = self._connections[config, cloud] = self._connect(connection.spec, cloud)
        connection.refreshed = True
        for cache in list(connection.caches.values()):
            cache.forget_before(forget_before)
        return connection

    def forget(self, config: str) -> None:
        for key in [key for key in list(self._connections) if key[0] == config]:
            del self._connections[key]

    def _still_good(self, connection: Connection, max_age: float) -> bool:
        if any(_digest(self._look_up(key)) != digest for key, digest in connection.secrets.copy().items()):
            return False
        if time.monotonic() < connection.checked_at + max_age:
            return True
        connection.checked_at = time.monotonic()
        try:
            return connection.provider is not None and connection.provider.identity() == connection.identity
        except CloudError as error:
            return not error.fault.needs_human  # A passing failure is no reason to drop what works.
        except (Refused, Waiting):
            return False

    def _look_up(self, key: SecretKey) -> str | Exception:
        try:
            return self._read_secret(*key)
        except (Refused, Waiting) as error:
            return error

    def _connect(self, spec: Json, cloud: str) -> Connection:
        connection = Connection(spec)

        def read_secret(namespace: str, name: str, key: str) -> str:
            found = self._look_up((namespace, name, key))
            connection.secrets[namespace, name, key] = _digest(found)
            if isinstance(found, Exception):
                raise found
            return found

        try:
            config = ProviderConfigSpec.model_validate(spec)
            if self._endpoints:
                check_endpoint(cloud, config, self._endpoints)
            provider = connect(cloud, config, read_secret, self._budgets)
            connection.identity, connection.provider = provider.identity(), provider
        except PART_ERRORS as error:
            connection.error = error.with_traceback(None)
        return connection


def _digest(found: str | Exception) -> int:
    return hash(str(found))


def _naming(config: str, error: Exception | None) -> Exception:
    if isinstance(error, CloudError):
        return CloudError(
            error.fault, f"ProviderConfig {config}: {error.operation}", error.code, error.message
        )
    if isinstance(error, Waiting):
        return Waiting(f"{error}, which ProviderConfig {config} needs")
    return Refused(f"ProviderConfig {config}: {error}")
