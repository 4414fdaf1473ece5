"""Named settings that simulators declare and that users change while the sandbox runs."""

import asyncio
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Generic, TypeVar

from clusterwright_sandbox.core.calls import CloudError, Json

T = TypeVar("T")


@dataclass
class Setting(Generic[T]):
    value: T
    default: T
    meaning: str


class Settings(Generic[T]):
    def __init__(self) -> None:
        self._settings: dict[str, Setting[T]] = {}

    def declare(self, name: str, default: T, meaning: str) -> None:
        self._settings[name] = Setting(default, default, meaning)

    def __getitem__(self, name: str) -> T:
        return self._settings[name].value

    def update(self, values: Mapping[str, T]) -> None:
        if unknown := sorted(values.keys() - self._settings.keys()):
            known = ", ".join(sorted(self._settings))
            raise CloudError(400, "UnknownName", f"Unknown: {', '.join(unknown)}. Known: {known}.")
        for name, value in values.items():
            self._settings[name].value = value

    def reset(self) -> None:
        self.update({name: setting.default for name, setting in self._settings.items()})

    def describe(self) -> Json:
        return {name: asdict(setting) for name, setting in sorted(self._settings.items())}


class Quotas(Settings[int | None]):
    def exceeded(self, name: str, count: int) -> bool:
        limit = self[name]
        return limit is not None and count > limit


class Timer:
    """An operation under way."""

    def __init__(self, name: str, finish: Callable[[], object], pending: dict["Timer", None]) -> None:
        self.name = name
        self._finish = finish
        self._pending = pending
        self._loop = asyncio.get_running_loop()
        self._started = self._loop.time()
        self._handle: asyncio.TimerHandle | None = None

    def schedule(self, seconds: float) -> None:
        if self._handle:
            self._handle.cancel()
        self._pending[self] = None
        self._handle = self._loop.call_at(self._started + seconds, self._fire)

    def cancel(self) -> None:
        self._pending.pop(self, None)
        if self._handle:
            self._handle.cancel()

    def _fire(self) -> None:
        self.cancel()
        self._finish()


class Durations(Settings[float]):
    """How long operations take: each its own seconds, times `scale`.

    A change also applies to operations under way, so a long duration holds one and a short one releases it.
    """

    def __init__(self) -> None:
        super().__init__()
        self._pending: dict[Timer, None] = {}
        self.declare("scale", 1.0, "Multiplies every other duration.")

    @property
    def under_way(self) -> list[str]:
        return [timer.name for timer in self._pending]

    def seconds(self, name: str) -> float:
        return self[name] * self["scale"]

    def over(self, name: str, started: float) -> bool:
        """Whether something that started at the given `World.now()` has lasted its duration."""
        return time.time() >= started + self.seconds(name)

    def after(self, name: str, finish: Callable[[], object]) -> Timer:
        timer = Timer(name, finish, self._pending)
        timer.schedule(self.seconds(name))
        return timer

    def update(self, values: Mapping[str, float]) -> None:
        super().update(values)
        for timer in list(self._pending):
            timer.schedule(self.seconds(timer.name))

    def cancel_all(self) -> None:
        for timer in list(self._pending):
            timer.cancel()
