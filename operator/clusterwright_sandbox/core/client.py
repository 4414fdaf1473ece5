"""The control routes that belong to no single service, typed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import requests

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.faults import Effect
from clusterwright_sandbox.core.log import LoggedCall
from clusterwright_sandbox.waiting import eventually


class ControlError(Exception):
    """A control route refused a request."""


@dataclass(frozen=True)
class ActiveFault:
    """A fault in force. As a context manager, it is cleared at the end of the block."""

    cloud: "ControlClient"
    id: int

    def __enter__(self) -> "ActiveFault":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    @property
    def hits(self) -> int:
        return self._count("hits")

    def wait_for_hits(self, count: int = 1, timeout: float = 60) -> None:
        eventually(lambda: self.hits >= count, timeout)

    def wait_until_hanging(self, timeout: float = 60) -> None:
        """Until a call is held. With `hang-after`, the cloud has by then applied it."""
        eventually(lambda: self._count("hanging"), timeout)

    def clear(self) -> None:
        self.cloud.delete("/faults", id=self.id)

    def _count(self, name: str) -> int:
        [fault] = self.cloud.get("/faults", id=self.id)
        return int(fault[name])


class ControlClient:
    def __init__(self, url: str) -> None:
        self.url = url
        self._session = requests.Session()
        self._session.trust_env = False

    def close(self) -> None:
        self._session.close()

    def get(self, path: str, /, **args: Any) -> Any:
        return self._request("GET", path, params=args)

    def post(self, path: str, /, **args: Any) -> Any:
        return self._request("POST", path, json=args)

    def delete(self, path: str, /, **args: Any) -> Any:
        return self._request("DELETE", path, json=args)

    def _request(self, method: str, path: str, **options: Any) -> Any:
        response = self._session.request(method, self.url + path, timeout=120, **options)
        if not response.ok:
            raise ControlError(f"{method} {path}: {response.text}")
        return response.json()

    def mark(self) -> int:
        """The place in the log from which `since` lists later calls."""
        return int(self.get("/calls/count"))

    def calls(self, since: int = 0, *, outsider: bool | None = False, **fields: Any) -> list[LoggedCall]:
        """The operator's calls whose fields equal those given. `outsider=None` includes everybody's."""
        if outsider is not None:
            fields["outsider"] = outsider
        return [
            LoggedCall(**call)
            for call in self.get("/calls", since=since)
            if all(call[name] == value for name, value in fields.items())
        ]

    def writes(self, since: int = 0, **fields: Any) -> list[LoggedCall]:
        """The operator's writes, refused ones included."""
        return self.calls(since, write=True, **fields)

    def fault(self, effect: Effect = "error", **spec: Any) -> ActiveFault:
        """Inject a fault. `spec` holds the fields of `core.faults.FaultSpec`."""
        return ActiveFault(self, self.post("/faults", effect=effect, **spec)["id"])

    def clear_faults(self) -> None:
        self.delete("/faults")

    def switches(self) -> dict[str, bool]:
        return {name: switch["value"] for name, switch in self.get("/switches").items()}

    def set_switches(self, values: Mapping[str, bool]) -> None:
        self.post("/switches", **values)

    def flip_switches(self, prefix: str = "") -> None:
        """Set each switch whose name starts with the prefix to the opposite of its default."""
        switches = self.get("/switches").items()
        self.set_switches(
            {name: not switch["default"] for name, switch in switches if name.startswith(prefix)}
        )

    def set_durations(self, seconds: Mapping[str, float]) -> None:
        """Applies to operations under way too. The name `scale` multiplies all the others."""
        self.post("/durations", **seconds)

    def set_quotas(self, limits: Mapping[str, int | None]) -> None:
        self.post("/quotas", **limits)

    def inventory(self) -> Json:
        """What exists, by simulator. Empty when nothing does."""
        return {name: held for name, held in self.get("/inventory").items() if held}
