"""What a plan found."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from clusterwright.cli.options import FailOn
from clusterwright.engine.remedies import Purpose, Remedy
from clusterwright.engine.steps import Action, Impact, Step
from clusterwright.engine.summary import Setting, Summary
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
    summaries: dict[str, Summary] = field(default_factory=dict)  # Of the parts that would be created.
    approval: str = ""  # The digest of its steps that need one, whether or not the manifest carries it.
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

    @property
    def sent(self) -> list[Step]:
        """The steps that its policies allow and that are not refused."""
        return [each.step for each in self.steps if each.allowed and not each.step.refusal]

    @property
    def awaits_approval(self) -> bool:
        return any(step.held for step in self.sent)

    def has_impact(self, *impacts: Impact) -> bool:
        return any(step.impact in impacts for step in self.sent)

    def settings_of(self, planned: PlannedStep) -> Sequence[Setting]:
        summary = self.summaries.get(planned.part)
        return summary.settings if summary and planned.step.action is Action.CREATE else ()

    def block(self, why: str) -> None:
        self.verdict, self.steps, self.summaries, self.approval = Verdict.BLOCKED, [], {}, ""
        self.remedies = [remedy for remedy in self.remedies if remedy.purpose != Purpose.APPROVE]
        self.problems.append(why)

    @property
    def refused(self) -> bool:
        return bool(self.problems) or any(each.allowed and each.step.refusal for each in self.steps)

    def fails(self, fail_on: FailOn) -> bool:
        if fail_on is FailOn.DESTRUCTIVE:
            return self.has_impact(Impact.DESTRUCTIVE)
        return self.has_impact(Impact.DISRUPTIVE, Impact.DESTRUCTIVE)

    def exit_code(self, fail_on: FailOn | None = None) -> int:
        if self.verdict is Verdict.FAILED:
            return 2
        if self.refused or self.awaits_approval or (fail_on and self.fails(fail_on)):
            return 3
        return 0 if self.verdict in (Verdict.UNCHANGED, Verdict.PAUSED) else 1


@dataclass
class Plan:
    objects: list[ObjectPlan]
    cluster: str | None
    installation: str | None
    notes: list[str]
    removals_checked: bool  # A field that a manifest no longer sets would have shown.

    def exit_code(self, fail_on: FailOn | None = None) -> int:
        codes = {each.exit_code(fail_on) for each in self.objects}
        return 2 if 2 in codes else max(codes, default=0)
