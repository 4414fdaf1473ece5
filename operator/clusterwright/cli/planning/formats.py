"""A plan for the terminal, for a pull request, and for programs."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import orjson

from clusterwright.cli.changes import Line
from clusterwright.cli.planning.results import ObjectPlan, Plan, PlannedStep, Verdict
from clusterwright.cli.planning.steps import operation_of, step_lines, unfolded_steps
from clusterwright.cli.remedies import as_manifest_edit
from clusterwright.cli.terminal import pluralize, printable, styled
from clusterwright.engine.remedies import Purpose
from clusterwright.engine.steps import Change, Impact
from clusterwright.jsontypes import Json
from clusterwright.names import APPROVE

COMMENT_BUDGET = 60_000  # GitHub refuses a comment of more than 65,536 characters.
COMMENT_LINE = 1000
COMMENT_DIFF = 200  # Lines. One long document must not crowd out the steps after it.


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
HOW_TO_APPROVE = "To approve what is held, add this to the manifest's metadata.annotations:"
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
        if each.awaits_approval:
            lines.append(styled(f"  ! {HOW_TO_APPROVE}", COLOURS["!"], bold=True))
            lines.append(f"      {_annotation(each)}")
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
        origin = [Line("#", each.origin)] if each.origin else []
        approval = (
            f"\n\n{HOW_TO_APPROVE}\n\n```yaml\n{_annotation(each)}\n```" if each.awaits_approval else ""
        )
        lines = [*origin, *_lines(each, COMMENT_DIFF)]
        section += _block(lines, room - len(section) - len(approval)) + approval
        sections.append(section)
        room -= len(section) + 2
    return "\n\n".join(sections) + _block([Line("#", note) for note in plan.notes], 4 * COMMENT_LINE)


def _block(lines: list[Line], room: int) -> str:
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
                "approval": each.approval or None,
                "steps": [_step_json(step, each) for step in each.steps],
                "problems": each.problems,
                "remedies": [remedy.to_json() for remedy in each.remedies],
                "notes": each.notes,
            }
            for each in plan.objects
        ],
    }
    return orjson.dumps(document, default=sorted, option=orjson.OPT_INDENT_2).decode()


FORMATS: dict[str, Callable[[Plan], str]] = {"text": as_terminal, "markdown": as_markdown, "json": as_json}


def _step_json(planned: PlannedStep, plan: ObjectPlan) -> Json:
    """A call's parameters are left out: they can hold user data and certificates."""
    step = planned.step
    return {
        "part": planned.part,
        "action": step.action,
        "impact": step.shown_impact,
        "loss": step.loss or None,
        "irreversible": step.irreversible,
        "widensAccess": step.widens_access,
        "held": step.held,
        "allowed": planned.allowed,
        "service": step.call and step.call.service,
        "operation": operation_of(step) or None,
        "changes": [vars(change) for change in step.changes if change != Change("")],
        "settings": [
            {"field": each.field, "value": each.value, "chosenBy": each.chosen_by}
            for each in plan.settings_of(planned)
        ],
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
    totals = ", ".join(f"{count:,} {STYLES[verdict].total}" for verdict, count in verdicts.items())
    warnings = list(_warnings(plan))
    if unsure := sum(bool(each.assumes) for each in plan.objects):
        warnings.append(f"{pluralize(unsure, 'object')} not found, which may mean the wrong account")
    return f"Plan: {totals}." + (f" {', '.join(warnings)}." if warnings else "")


def _warnings(plan: Plan) -> Iterator[str]:
    steps = [planned.step for each in plan.objects for planned in unfolded_steps(each) if planned.allowed]
    counts = Counter(step.shown_impact for step in steps)
    counts["irreversible"] = sum(step.irreversible and not step.refusal for step in steps)
    for word in (Impact.DESTRUCTIVE, Impact.DISRUPTIVE, "irreversible", "refused"):
        if counts[word]:
            yield pluralize(counts[word], f"{word} step")
    if widening := sum(step.widens_access and not step.refusal for step in steps):
        yield f"{pluralize(widening, 'step')} widening access"
    if held := sum(each.awaits_approval for each in plan.objects):
        yield f"{pluralize(held, 'object')} awaiting approval"


def _lines(plan: ObjectPlan, longest_diff: int | None = None) -> Iterator[Line]:
    yield from step_lines(plan, longest_diff)
    yield from (Line("!", problem) for problem in plan.problems)
    edits = dict.fromkeys(as_manifest_edit(each) for each in plan.remedies if each.purpose != Purpose.APPROVE)
    yield from (Line("#", note) for note in (*edits, *plan.notes))


def _annotation(plan: ObjectPlan) -> str:
    """YAML would read some digests as numbers."""
    return f'{APPROVE}: "{plan.approval}"'
