"""An object's steps as people read them: numbered, with like calls joined and new plumbing counted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from clusterwright.cli.changes import Line, change_lines, value_lines
from clusterwright.cli.planning.results import ObjectPlan, PlannedStep
from clusterwright.cli.terminal import pluralize
from clusterwright.engine.steps import Action, Impact, Step
from clusterwright.engine.summary import Chooser

SIGNS = {Action.CREATE: "+", Action.UPDATE: "~", Action.DELETE: "-"}
DEFAULT_OF = {Chooser.OPERATOR: " (our default)", Chooser.CLOUD: " (the cloud's default)"}
KUBERNETES = "kubernetes"


@dataclass(frozen=True)
class Heading:
    """Neighbouring steps that agree in all of this are shown as one."""

    sign: str
    title: str
    remarks: Sequence[str]
    hop: int


def step_lines(plan: ObjectPlan, longest_diff: int | None = None) -> Iterator[Line]:
    last_deletions = {each.part: each for each in plan.steps if each.step.action is Action.DELETE}

    def heading_of(planned: PlannedStep) -> Heading:
        return _heading(planned, is_last=last_deletions.get(planned.part) is planned)

    for number, (heading, alike) in enumerate(groupby(unfolded_steps(plan), heading_of), 1):
        yield Line(heading.sign, f"{number}. {heading.title}")
        details = [line for planned in alike for line in _details(planned, plan, longest_diff)]
        details += [Line(" ", remark) for remark in heading.remarks]
        yield from (line.indented(len(str(number)) + 2) for line in details)
    if counts := Counter(_folded(plan).values()):
        allowed = any(each.allowed for each in plan.steps)
        nouns = ", ".join(pluralize(count, noun) for noun, count in counts.items())
        yield Line("+", f"Supporting parts {'to create' if allowed else 'that are missing'}: {nouns}")


def unfolded_steps(plan: ObjectPlan) -> list[PlannedStep]:
    folded = _folded(plan)
    return [each for each in plan.steps if each.part not in folded]


def operation_of(step: Step) -> str:
    """As the provider's documentation and audit log spell it."""
    words = step.call.operation.split("_") if step.call else []
    return "".join(word[:1].upper() + word[1:] for word in words).replace("OpenId", "OpenID")


def _folded(plan: ObjectPlan) -> dict[str, str]:
    """The noun of each part that is only counted. One whose steps could harm or fail is always shown."""
    notable = {
        each.part for each in plan.steps if each.step.refusal or each.step.impact is not Impact.IN_PLACE
    }
    return {
        key: each.plumbing for key, each in plan.summaries.items() if each.plumbing and key not in notable
    }


def _heading(planned: PlannedStep, *, is_last: bool) -> Heading:
    step, verb = planned.step, str(planned.step.action)
    if step.replaces:
        verb = "replace"
    elif step.action is Action.DELETE and not is_last:
        verb = "prepare to delete"
    alarming = step.refusal or step.impact is Impact.DESTRUCTIVE or step.widens_access or step.irreversible
    disrupts = step.impact is Impact.DISRUPTIVE and step.action is not Action.DELETE
    sign = "!" if planned.allowed and (alarming or disrupts) else SIGNS[step.action]
    return Heading(
        sign, f"{verb} {planned.part}{_means(step)}{_labels(planned)}", _remarks(planned), step.hop
    )


def _means(step: Step) -> str:
    if step.call is None or step.refusal:
        return ""
    return " through the Kubernetes API" if step.call.service == KUBERNETES else f" with {operation_of(step)}"


def _labels(planned: PlannedStep) -> str:
    step = planned.step
    if not planned.allowed:
        return " (not sent: the policies do not allow it)"
    if step.refusal:
        return " (refused)"
    labels = {
        step.impact.replace("-", " "): step.action is not Action.CREATE or step.impact is not Impact.IN_PLACE,
        "irreversible": step.irreversible,
        "widens access": step.widens_access,
        "needs approval": step.held,
        "approved": step.approval and not step.held,
    }
    text = ", ".join(label for label, applies in labels.items() if applies)
    return f" ({text})" if text else ""


def _remarks(planned: PlannedStep) -> list[str]:
    step = planned.step
    if step.refusal:
        return [step.refusal]
    loss = step.loss and f"{'loss' if step.impact is Impact.DESTRUCTIVE else 'note'}: {step.loss}"
    return list(filter(None, (loss, step.waits_for and f"waits for {step.waits_for}")))


def _details(planned: PlannedStep, plan: ObjectPlan, longest_diff: int | None) -> Iterator[Line]:
    for setting in plan.settings_of(planned):
        remark = DEFAULT_OF.get(setting.chosen_by, "")
        yield from value_lines(setting.field, setting.value, remark, longest_diff)
    for change in planned.step.changes:
        if planned.part in plan.summaries and change.live is None and change.wanted is not None:
            yield from value_lines(change.field, change.wanted, "", longest_diff)
        else:
            yield from change_lines(change, longest_diff)
