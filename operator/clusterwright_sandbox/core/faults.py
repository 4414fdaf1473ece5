"""Faults that any call to any service can meet."""

import asyncio
import random
from typing import Literal

from pydantic import Field

from clusterwright_sandbox.core.calls import Arguments, Call, Cloud, CloudError, Json, StandardError

Effect = Literal["error", "delay", "hang-before", "hang-after", "drop", "stale"]


class FaultSpec(Arguments):
    """Which calls meet the fault, and what it does to them. Unset matchers match everything."""

    effect: Effect = "error"

    service: str | None = None
    operation: str | None = None
    account: str | None = None
    region: str | None = None
    resource: str | None = None  # Any part of the resource's name or id.
    write: bool | None = None

    skip: int = Field(default=0, ge=0)
    times: int | None = Field(default=None, ge=1)  # None: until cleared.
    probability: float = Field(default=1, ge=0, le=1)
    seed: int = 0

    error: StandardError = "unavailable"
    status: int | None = Field(default=None, ge=400, le=599)
    code: str | None = None
    message: str | None = None
    seconds: float = Field(default=1, ge=0)  # Of a delay.


class Fault:
    def __init__(self, number: int, spec: FaultSpec) -> None:
        self.id = number
        self.spec = spec
        self.matched = 0
        self.hits = 0
        self.hanging = 0
        self.cleared = asyncio.Event()
        self._random = random.Random(spec.seed)

    def fires_on(self, call: Call) -> bool:
        spec = self.spec
        if self.hits == spec.times or not self._matches(call):
            return False
        self.matched += 1
        if self.matched <= spec.skip or self._random.random() >= spec.probability:
            return False
        self.hits += 1
        return True

    def _matches(self, call: Call) -> bool:
        spec = self.spec
        return (
            spec.service in (None, call.service)
            and spec.operation in (None, call.operation)
            and spec.account in (None, call.account)
            and spec.region in (None, call.region)
            and spec.write in (None, call.write)
            and (spec.resource or "") in call.resource
            and not (spec.effect == "stale" and call.write)
        )

    def error(self, cloud: Cloud, call: Call) -> CloudError:
        spec = self.spec
        usual = cloud.standard_error(call, spec.error)
        return CloudError(spec.status or usual.status, spec.code or usual.code, spec.message or usual.message)

    async def hang(self) -> None:
        self.hanging += 1
        try:
            await self.cleared.wait()
        finally:
            self.hanging -= 1

    def describe(self) -> Json:
        return {"id": self.id, "hits": self.hits, "hanging": self.hanging, **self.spec.model_dump()}


class Faults:
    def __init__(self) -> None:
        self.active: dict[int, Fault] = {}
        self.added: list[Fault] = []  # By id, cleared ones included.

    def add(self, spec: FaultSpec) -> Fault:
        fault = Fault(len(self.added), spec)
        self.added.append(fault)
        self.active[fault.id] = fault
        return fault

    def clear(self, number: int | None = None) -> None:
        for fault in list(self.active.values()):
            if number in (None, fault.id):
                del self.active[fault.id]
                fault.cleared.set()

    def match_call(self, call: Call) -> Fault | None:
        """The oldest fault that strikes this call."""
        if call.outsider:
            return None
        return next((fault for fault in self.active.values() if fault.fires_on(call)), None)
