"""What a plan found."""

from dataclasses import dataclass, field
from enum import StrEnum

from clusterwright.engine.remedies import Remedy
from clusterwright.engine.steps import Step
from clusterwright.jsontypes import Json
from clusterwright.refs import ObjectRef


class Verdict(StrEnum):
    """What happens to an object's resource. Those that most need a reviewer's eye come first."""

    FAILED = "failed"
    BLOCKED = "blocked"
    DELETE = "delete"
    RENAME = "rename"
    UPDATE = "update"
    CREATE = "create"
    RELEASE = "release"
    DIFFERS = "differs"
    PAUSED = "paused"
    UNCHANGED = "unchanged"


@dataclass(frozen=True)
class PlannedStep:
    part: str
    step: Step
    allowed: bool  # The object's policies let it be sent.


@dataclass
class ObjectPlan:
    ref: ObjectRef
    origin: str  # Its file and line. Empty for an object that only the cluster has.
    verdict: Verdict = Verdict.UNCHANGED
    location: str = ""
    steps: list[PlannedStep] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    remedies: list[Remedy] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    renamed_from: str = ""
    claims: bool = False  # Its resource exists, and is not yet marked as this object's.
    at_provider: Json | None = None
    parts: Json = field(default_factory=dict)  # What status would record of the parts that exist.
    assumes: str = ""  # What the verdict rests on and could not be checked. It completes "if ...".

    @property
    def kind(self) -> str:
        return self.ref.kind

    @property
    def name(self) -> str:
        return self.ref.name

    def block(self, why: str) -> None:
        self.verdict, self.steps = Verdict.BLOCKED, []
        self.problems.append(why)

    @property
    def refused(self) -> bool:
        return bool(self.problems) or any(each.allowed and each.step.refusal for each in self.steps)

    @property
    def exit_code(self) -> int:
        if self.verdict is Verdict.FAILED:
            return 2
        if self.refused:
            return 3
        return 0 if self.verdict in (Verdict.UNCHANGED, Verdict.PAUSED) else 1


@dataclass
class Plan:
    objects: list[ObjectPlan]
    cluster: str | None
    installation: str | None
    notes: list[str]
    removals_checked: bool  # A field that a manifest no longer sets would have shown.

    @property
    def exit_code(self) -> int:
        codes = {each.exit_code for each in self.objects}
        return 2 if 2 in codes else max(codes, default=0)
