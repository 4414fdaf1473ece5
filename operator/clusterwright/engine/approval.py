"""Holds the steps that need a person's approval.

Each change that needs one has a token: a digest of the object, the part and what is to become of it. The
approval that people see is the tokens of all such changes, joined by hyphens. So a plan can give it before
the edit is merged, and it goes on releasing the rest after some of the changes are done.

A token must not release the same change again later, though its annotation may stay in Git for ever. It is
therefore recorded before its first write, and spent once its part has nothing left to do. A repeat of a spent
change gets the next token in a sequence.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count

from clusterwright.engine.memory import SPENT
from clusterwright.engine.outcome import Outcome
from clusterwright.engine.problems import Problem, Reason
from clusterwright.engine.remedies import Purpose, Remedy
from clusterwright.engine.request import Request
from clusterwright.engine.steps import Action, Impact, Step, digest
from clusterwright.names import APPROVE

NEVER_NAMED = "it carries this object's marker, but nothing records that the spec ever named it"
ONCE_REFUSED = "it is disruptive, and the operator refused this manifest until it was upgraded"


def gate(key: str, steps: list[Step], request: Request, *, unrecorded: bool) -> list[Step]:
    """Marks the steps of one part with their tokens. `unrecorded` says that only a search found the part."""
    gated = _with_tokens(key, [step for step in steps if not step.if_held], request, unrecorded=unrecorded)
    is_held = any(step.held for step in gated)
    return [*(step for step in steps if step.if_held and is_held), *gated]


def _with_tokens(key: str, steps: list[Step], request: Request, *, unrecorded: bool) -> list[Step]:
    if request.deleting:
        return steps
    if unrecorded:  # After a restore from a backup, the part may be newer than the spec.
        steps = [replace(step, impact=Impact.DESTRUCTIVE, loss=step.loss or NEVER_NAMED) for step in steps]
    if request.memory.refused_generation == request.generation:
        # An upgrade of the operator can make a refused edit possible, and must not start it unasked.
        return [
            _with_token(replace(step, loss=step.loss or ONCE_REFUSED), [key, request.generation], request)
            if step.impact is not Impact.IN_PLACE and not step.refusal
            else step
            for step in steps
        ]
    if not request.policies.protected:
        return steps

    def needs_approval(step: Step) -> bool:
        return step.impact is Impact.DESTRUCTIVE and not step.refusal

    # The steps of a deletion are each other's preconditions, so none goes ahead alone.
    deletion_needs_it = any(needs_approval(step) for step in steps if step.action is Action.DELETE)
    gated = []
    for step in steps:
        if step.action is Action.DELETE and deletion_needs_it and not step.refusal:
            step = _with_token(step, [key], request)
        elif needs_approval(step):
            change = step.approves or [(each.field, each.wanted) for each in step.changes]
            step = _with_token(step, [key, change], request)
        gated.append(step)
    return gated


def _with_token(step: Step, change: object, request: Request) -> Step:
    # The letter keeps YAML from reading a token as a number.
    tokens = ("a" + digest([request.claim.marker.owner, change, number])[:7] for number in count())
    token = next(token for token in tokens if request.memory.approvals.get(token) != SPENT)
    return replace(step, approval=token, held=token not in request.approved)


def settle_approvals(request: Request, outcome: Outcome) -> None:
    """Spends the tokens whose changes are done, and asks for those that are missing."""
    memory = request.memory
    for token, key in list(memory.approvals.items()):
        result = outcome.parts.get(key)
        done = not result.catching_up if result else key not in memory.parts and not outcome.problems
        if key != SPENT and done:
            memory.spend(token)
    allowed = {key: result.steps for key, result in outcome.parts.items() if result.allowed}
    outcome.approval = "-".join(
        sorted({step.approval for steps in allowed.values() for step in steps} - {""})
    )
    if held := list(dict.fromkeys(_held(allowed))):
        # The token comes first, as a long message is cut short.
        text = f"set the annotation {APPROVE}: {outcome.approval} to approve {'; '.join(held)}"
        remedy = Remedy(Purpose.APPROVE, annotations={APPROVE: outcome.approval})
        outcome.problems.append(
            Problem(text, reason=Reason.AWAITING_APPROVAL, remedy=remedy, repeats_step=True)
        )


def _held(steps_by_part: Mapping[str, list[Step]]) -> Iterable[str]:
    for key, steps in steps_by_part.items():
        for step in steps:
            if step.held and step.loss:
                subject = f"the deletion of {key}" if step.action is Action.DELETE else step.fields
                yield f"{subject}, as {step.loss}"
