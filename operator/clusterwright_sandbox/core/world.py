"""The state that all simulators share."""

import random
import time
import uuid
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from clusterwright_sandbox.core.calls import Cloud, Json
from clusterwright_sandbox.core.faults import Faults
from clusterwright_sandbox.core.log import CallLog
from clusterwright_sandbox.core.settings import Durations, Quotas, Settings

ControlHandler = Callable[[Json], Any]
Hook = Callable[[], Awaitable[None]]


class World:
    def __init__(self, seed: int | None = None) -> None:
        self.url = ""  # Known once the port is open.
        self.random = random.Random(seed)
        self.durations = Durations()
        self.switches = Settings[bool]()
        self.quotas = Quotas()
        self.faults = Faults()
        self.log = CallLog()
        self.clouds: list[Cloud] = []
        self.routes: dict[tuple[str, str], ControlHandler] = {}
        self.inventories: dict[str, Callable[[], Any]] = {}
        self.simulators: dict[str, Any] = {}  # For a test that reads their state in the same process.
        self.on_start: list[Hook] = []
        self.on_stop: list[Hook] = []

    def now(self) -> float:
        return time.time()

    def uuid(self) -> str:
        return str(uuid.UUID(int=self.random.getrandbits(128), version=4))

    def declare(
        self,
        durations: Mapping[str, tuple[float, str] | tuple[float, float, str]],
        switches: Mapping[str, tuple[bool, str]],
        quotas: Mapping[str, str],
        prefix: str = "",
    ) -> None:
        """A simulator's settings. A row has the default first and the meaning last. Quotas start unset."""
        for name, row in durations.items():
            self.durations.declare(prefix + name, row[0], row[-1])
        for name, (default, meaning) in switches.items():
            self.switches.declare(prefix + name, default, meaning)
        for name, meaning in quotas.items():
            self.quotas.declare(prefix + name, None, meaning)

    def control(self, method: str, path: str, handler: ControlHandler) -> None:
        """Serve an exact path, unlogged and free of faults.

        The handler gets the query and the JSON body as one dict, and returns JSON or a `web.Response`.
        A `CloudError` or a pydantic `ValidationError` becomes an error reply.
        """
        self.routes[method, path] = handler
