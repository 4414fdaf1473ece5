"""A plan for the terminal, for a pull request, and for programs."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import orjson

from clusterwright.cli.planning.results import ObjectPlan, Plan, PlannedStep, Verdict
from clusterwright.cli.remedies import as_manifest_edit
from clusterwright.cli.terminal import pluralize, printable, styled
from clusterwright.engine.steps import Action, Change, Step, as_text
from clusterwright.jsontypes import Json

COMMENT_BUDGET = 60_000  # GitHub refuses a comment of more than 65,536 characters.
COMMENT_LINE = 1000


@dataclass(frozen=True)
class VerdictStyle:
    sign: str
    title: str
    total: str


STYLES = {
    Verdict.FAILED: VerdictStyle("!", "could not be planned", "not planned"),
    Verdict.BLOCKED: VerdictStyle("!", "is blocked", "blocked"),
    Verdict.DELETE: VerdictStyle("-", "will be deleted", "to delete"),
    Verdict.RENAME: VerdictStyle("~", "is a rename of", "to rename"),
    Verdict.UPDATE: VerdictStyle("~", "will be updated", "to update"),
    Verdict.CREATE: VerdictStyle("+", "will be created", "to create"),
    Verdict.RELEASE: VerdictStyle("~", "will be released", "to release"),
    Verdict.DIFFERS: VerdictStyle("~", "differs, and its policies allow no change", "differing"),
    Verdict.PAUSED: VerdictStyle("#", "is paused", "paused"),
    Verdict.UNCHANGED: VerdictStyle("#", "is unchanged", "unchanged"),
}
SIGNS = {Action.CREATE: "+", Action.UPDATE: "~", Action.DELETE: "-"}
COLOURS = {"+": "green", "~": "yellow", "-": "red", "!": "red"}


def as_terminal(plan: Plan) -> str:
    lines = []
    for each in _objects_to_show(plan):
        sign = STYLES[each.verdict].sign
        heading = styled(f"{sign} {each.kind}/{each.name} {_title(each)}", COLOURS.get(sign), bold=True)
        lines.append(heading + (styled(f"  {each.origin}", dim=True) if each.origin else ""))
        lines += [
            styled(f"  {mark} {text}", COLOURS.get(mark), dim=mark == "#") for mark, text in _lines(each)
        ]
        lines.append("")
    lines.append(styled(_summary(plan), bold=True))
    against = [f"Cluster {plan.cluster}, installation {plan.installation}."] if plan.cluster else []
    return "\n".join(lines + [styled(note, dim=True) for note in (*against, *plan.notes)])


def as_markdown(plan: Plan) -> str:
    """Users' text stays inside code blocks, after our sign or a deep indent, so it cannot close one."""
    sections, room, shown = (
        ["### Clusterwright plan", f"**{_summary(plan)}**"],
        COMMENT_BUDGET,
        _objects_to_show(plan),
    )
    for done, each in enumerate(shown):
        if room < 4 * COMMENT_LINE:
            sections.append(
                f"And {pluralize(len(shown) - done, 'more object')}: see the plan as text or JSON."
            )
            break
        old = f" `{each.renamed_from}`" if each.renamed_from else ""
        section = f"#### `{each.kind}/{each.name}` {STYLES[each.verdict].title}{old}{_assumption(each)}"
        origin = [("#", each.origin)] if each.origin else []
        section += _block([*origin, *_lines(each)], room - len(section))
        sections.append(section)
        room -= len(section) + 2
    return "\n\n".join(sections) + _block([("#", note) for note in plan.notes], 4 * COMMENT_LINE)


def _block(lines: list[tuple[str, str]], room: int) -> str:
    kept = []
    for mark, text in lines:
        line = f"{mark} {printable(text)}"
        kept.append(line if len(line) <= COMMENT_LINE else f"{line[:COMMENT_LINE]}…")
        room -= len(kept[-1]) + 1
        if room < COMMENT_LINE and len(kept) < len(lines):
            kept.append(f"# and {pluralize(len(lines) - len(kept), 'more line')}")
            break
    return "\n\n```diff\n" + "\n".join(kept) + "\n```" if kept else ""


def as_json(plan: Plan) -> str:
    document = {
        "cluster": plan.cluster,
        "installation": plan.installation,
        "ownershipChecked": plan.installation is not None,
        "removalsChecked": plan.removals_checked,
        "summary": Counter(each.verdict.value for each in plan.objects),
        "notes": plan.notes,
        "objects": [
            {
                "kind": each.kind,
                "name": each.name,
                "source": each.origin or None,
                "location": each.location or None,
                "verdict": each.verdict,
                "renamedFrom": each.renamed_from or None,
                "assumes": each.assumes or None,
                "steps": [_step_json(step) for step in each.steps],
                "problems": each.problems,
                "remedies": [remedy.to_json() for remedy in each.remedies],
                "notes": each.notes,
            }
            for each in plan.objects
        ],
    }
    return orjson.dumps(document, default=sorted, option=orjson.OPT_INDENT_2).decode()


FORMATS: dict[str, Callable[[Plan], str]] = {"text": as_terminal, "markdown": as_markdown, "json": as_json}


def _step_json(planned: PlannedStep) -> Json:
    """A call's parameters are left out: they can hold user data and certificates."""
    step = planned.step
    return {
        "part": planned.part,
        "action": step.action,
        "impact": step.shown_impact,
        "allowed": planned.allowed,
        "service": step.call and step.call.service,
        "operation": _operation(step) or None,
        "changes": [vars(change) for change in step.changes if change != Change("")],
        "refusal": step.refusal or None,
        "waitsFor": step.waits_for or None,
    }


def _objects_to_show(plan: Plan) -> list[ObjectPlan]:
    return [each for each in plan.objects if each.verdict is not Verdict.UNCHANGED or each.notes]


def _title(plan: ObjectPlan) -> str:
    return f"{STYLES[plan.verdict].title} {plan.renamed_from}".rstrip() + _assumption(plan)


def _assumption(plan: ObjectPlan) -> str:
    return f", if {plan.assumes}" if plan.assumes else ""


def _summary(plan: Plan) -> str:
    verdicts = Counter(each.verdict for each in plan.objects)
    if verdicts.keys() <= {Verdict.UNCHANGED}:
        objects = pluralize(len(plan.objects), "object")
        if plan.removals_checked:
            return f"No changes in {objects}."
        return f"The cloud has all that is set in {objects}. Removals were not checked."
    impacts = Counter(step.step.shown_impact for each in plan.objects for step in each.steps if step.allowed)
    totals = ", ".join(f"{count:,} {STYLES[verdict].total}" for verdict, count in verdicts.items())
    warnings = [
        pluralize(impacts[word], f"{word} step") for word in ("disruptive", "refused") if impacts[word]
    ]
    if unsure := sum(bool(each.assumes) for each in plan.objects):
        warnings.append(f"{pluralize(unsure, 'object')} not found, which may mean the wrong account")
    return f"Plan: {totals}." + (f" {', '.join(warnings)}." if warnings else "")


def _lines(plan: ObjectPlan) -> Iterator[tuple[str, str]]:
    """Each line's sign and text."""
    for number, planned in enumerate(plan.steps, 1):
        step = planned.step
        call = f" with {_operation(step)}" if step.call and not step.refusal else ""
        alarming = planned.allowed and step.shown_impact != "in-place" and step.action is not Action.DELETE
        text = f"{number}. {step.action} {planned.part}{call}{_impact_label(planned)}"
        yield "!" if alarming else SIGNS[step.action], text
        indent = " " * (len(str(number)) + 2)
        for change in step.changes:
            if change.field:
                yield " ", f"{indent}{change.field}: {_value(change.live)} → {_value(change.wanted)}"
            elif change.live:
                yield " ", f"{indent}{_value(change.live)}"
        if step.refusal or step.waits_for:
            yield " ", indent + (step.refusal or f"waits for {step.waits_for}")
    yield from (("!", problem) for problem in plan.problems)
    edits = dict.fromkeys(as_manifest_edit(remedy) for remedy in plan.remedies)
    yield from (("#", note) for note in (*edits, *plan.notes))


def _impact_label(planned: PlannedStep) -> str:
    step = planned.step
    if not planned.allowed:
        return " (not sent: the policies do not allow it)"
    if step.action is Action.CREATE and step.shown_impact == "in-place":
        return ""
    return f" ({step.shown_impact.replace('-', ' ')})"


def _operation(step: Step) -> str:
    """As the provider's documentation and audit log spell it."""
    words = step.call.operation.split("_") if step.call else []
    return "".join(word[:1].upper() + word[1:] for word in words).replace("OpenId", "OpenID")


def _value(value: Any) -> str:
    return "(unset)" if value is None else as_text(value) or '""'
