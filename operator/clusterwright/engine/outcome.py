"""What a pass found and did."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from clusterwright.engine.observed import Health, Observed
from clusterwright.engine.problems import Problem, Reason
from clusterwright.engine.steps import Step
from clusterwright.engine.summary import Summary
from clusterwright.jsontypes import Json


class Readiness(StrEnum):
    AVAILABLE = "Available"
    CREATING = "Creating"
    DELETING = "Deleting"
    UNAVAILABLE = "Unavailable"


@dataclass
class PartResult:
    live: Observed | None = None
    read_error: Exception | None = None  # Set when it is unknown whether the part exists.
    steps: list[Step] = field(default_factory=list)  # Those that remain.
    later: list[Step] = field(default_factory=list)  # Those that will follow from the root's upgrade.
    summary: Summary | None = None  # In a plan that would create it.
    problems: list[Problem] = field(default_factory=list)
    waits_for: str = ""
    blocked: bool = False  # It waits for another part rather than for the cloud.
    retry_at: float | None = None
    creating: bool = False  # We created it, and it has yet to match its spec.
    compared: bool = False  # `steps` is all that remains.
    allowed: bool = True  # The policies let its steps be sent.

    @property
    def usable(self) -> bool:
        return self.live is not None and self.live.health is Health.USABLE

    @property
    def supports_others(self) -> bool:
        """Whether parts that are built on this one may be written."""
        if self.live is None or self.live.health not in (Health.USABLE, Health.DEGRADED):
            return False
        if any(problem.reason is Reason.NOT_OWNED for problem in self.problems):
            return False
        half_built = self.creating and self.steps and not any(problem.stalls for problem in self.problems)
        return not half_built

    @property
    def in_motion(self) -> bool:
        return bool(self.waits_for or (self.live and self.live.busy))

    @property
    def catching_up(self) -> bool:
        """Whether it may still change, without an edit."""
        return self.in_motion or not self.compared or any(not step.refusal for step in self.steps)

    @property
    def settled(self) -> bool:
        return self.usable and not (self.steps or self.problems or self.waits_for)

    @property
    def gone(self) -> bool:
        return not (self.read_error or self.steps or self.problems or self.waits_for)


@dataclass
class Outcome:
    parts: dict[str, PartResult] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)  # Those of the object as a whole.
    readiness: Readiness | None = None  # None when the cloud could not be read.
    health_message: str = ""
    root: Observed | None = None
    root_id: str | None = None  # Empty when nothing is known to exist; None when this pass could not tell.
    writable: bool = False  # The root exists and this object may write to it.
    at_provider: Json | None = None
    connection: Mapping[str, str] | None = None
    defaults: Json = field(default_factory=dict)  # Live values for LateInitialize.
    approval: str = ""  # What releases all the steps that need an approval.
    notes: list[str] = field(default_factory=list)  # For a plan: what no step shows.
    released: bool = False  # A deletion is complete.
    retry_at: float | None = None
    locked_out: bool = False  # Even reads are denied, so polls before `retry_at` would be wasted.

    @property
    def all_problems(self) -> list[Problem]:
        return [*self.problems, *(problem for part in self.parts.values() for problem in part.problems)]

    @property
    def steps(self) -> list[tuple[str, Step]]:
        """In the order in which they will happen. Each hop of an upgrade comes with what follows it."""
        now = [(step.sent_by or key, step) for key, part in self.parts.items() for step in part.steps]
        later = [(key, step) for key, part in self.parts.items() for step in part.later]
        return sorted(now + later, key=lambda each: each[1].hop)

    @property
    def waits(self) -> list[str]:
        return [
            f"{key}: waiting for {part.waits_for}"
            for key, part in self.parts.items()
            if part.waits_for and not part.blocked
        ]
