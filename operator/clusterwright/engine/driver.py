"""Sends a part's steps: in order, one slow step at a time, and never blind."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from clusterwright.engine.approval import gate
from clusterwright.engine.cloud import Call
from clusterwright.engine.documents import as_written
from clusterwright.engine.errors import PART_ERRORS, Absent, CloudError, Fault, OperationFailed
from clusterwright.engine.memory import Creation, Operation
from clusterwright.engine.observed import Health, Observed
from clusterwright.engine.pacing import Attempt
from clusterwright.engine.part import Part
from clusterwright.engine.problems import Problem, Reason, some_of
from clusterwright.engine.request import Host
from clusterwright.engine.steps import Action, Impact, Step
from clusterwright.jsontypes import Json

# Observe-and-send rounds in one visit. Whatever is left goes to the next pass.
ROUNDS = 4

EVENT_REASONS = {
    Action.CREATE: "CreatedExternalResource",
    Action.UPDATE: "UpdatedExternalResource",
    Action.DELETE: "DeletedExternalResource",
}


@dataclass
class Driver:
    part: Part
    steps: Callable[[], list[Step]]
    pass_began: float
    allowed: bool  # The policies let this part be written.
    blocker: str = ""  # Another part that it must wait for.
    check_root: Callable[[], None] = lambda: None  # Raises if the object has lost its right to write.
    _sent: set[str] = field(default_factory=set)
    _wrote: bool = False

    def run(self) -> None:
        """Fills in the part's result."""
        part, result = self.part, self.part.result
        result.allowed, result.compared = self.allowed, False
        try:
            self._advance()
        except Absent as error:
            result.waits_for, result.blocked = str(error), True
            return
        except PART_ERRORS as error:
            result.problems.append(Problem.of(error, part.key))
            return
        except Exception:
            if self._wrote:
                # The pass ends here, and the next one must know of these writes and read their result.
                part.request.pacing.seen_at[part.key] = time.monotonic()
                part.remember(in_spec=False)
            raise
        result.compared = True
        self._explain()

    def _advance(self) -> None:
        part, host = self.part, self.part.request.host
        self._follow_operation()
        self._compare()
        # Nobody is asked for an approval on the word of a cached reply.
        asks = any(step.held for step in part.result.steps)
        if host is None or not (self.allowed and (asks or self._sendable())):
            return
        if not part.confirmed:
            part.confirm(self.pass_began)
            self._compare()
        for _ in range(ROUNDS):
            if not (steps := self._sendable()):
                break
            self._send_round(steps, host)

    def _compare(self) -> None:
        if error := self.part.result.read_error:
            raise error
        part = self.part
        part.result.steps = gate(part.key, self.steps(), part.request, unrecorded=part.unrecorded)

    def _follow_operation(self) -> None:
        part, operation = self.part, self.part.record.operation
        if operation is None or part.result.read_error or (part.live and part.live.busy):
            return
        try:
            if not part.resource.finished(operation, part.context):
                return
            part.record.end_operation(succeeded=True)
            if part.context.dropped and operation.generation != part.request.generation:
                part.record.doubt_reads(part.request.consistency_window)
        except OperationFailed as error:
            creating = part.live is None and part.record.creating
            self._fail(operation.step, error, creating=creating)
            part.record.end_operation(succeeded=False)
            if creating:
                part.record.create_failed()
        part.request.pacing.progressed_at = time.monotonic()
        part.confirm(time.monotonic())

    def _fail(self, step: str, error: CloudError, *, creating: bool) -> None:
        part, rejected = self.part, creating and error.fault is Fault.REJECTED
        if rejected and (notes := part.resource.fall_back(error, part.context)) is not None:
            part.record.set_notes(as_written(notes))
        else:
            part.request.pacing.attempt(step).failed(error, part.request.poll)

    def _digest(self, step: Step) -> str:
        return self.part.digest_of(step)

    def _attempt(self, step: Step) -> Attempt:
        return self.part.request.pacing.attempts.get(self._digest(step)) or Attempt()

    def _cloud_wait(self) -> str:
        """What the cloud must finish before this part takes another call."""
        part, live = self.part, self.part.live
        if part.record.operation:
            return f"{part.record.operation.name} to finish"
        if live is not None and live.busy:
            return f"the cloud, which reports {live.state}"
        # With no id, the create may never have arrived. Trying again is safe where names are unique.
        if part.may_be_unlisted and (part.record.id or not part.resource.unique or part.request.deleting):
            return "the cloud to show what was just created"
        return ""

    def _sendable(self) -> list[Step]:
        part = self.part
        if self.blocker or not part.ownership.writable:
            return []
        steps = [
            step
            for step in part.result.steps
            if step.call and not (step.waits_for or step.refusal or step.held)
        ]
        if marking := [step for step in steps if part.marks(step)]:
            steps = marking  # Nothing else is written until the resource is ours.
        if self._cloud_wait():
            steps = [step for step in steps if part.resource.tags_while_busy and part.is_tagging(step)]
        sendable = []
        for step in steps:
            attempt = self._attempt(step)
            if not attempt.holds and self._digest(step) not in self._sent:
                sendable.append(step)
            elif step.action is Action.DELETE and attempt.error:
                break  # Teardown steps are each other's preconditions.
            elif step.slow and not attempt.contested and not _fails_for_long(attempt):
                break  # It will go soon, and the order was chosen for a reason.
        return sendable

    def _send_round(self, steps: list[Step], host: Host) -> None:
        part, before = self.part, self.part.live
        failure: tuple[Step, CloudError] | None = None
        for step in steps:
            assert step.call is not None
            self._sent.add(self._digest(step))
            try:
                self._send(step, step.call, host)
            except CloudError as error:
                failure = step, error
                break
            if step.slow or (part.record.operation and not part.is_tagging(step)):
                break
        part.confirm(time.monotonic())
        if failure:
            step, cause = failure
            # Some services answer "bad request" when the resource is merely busy, or has just changed.
            if cause.fault is Fault.REJECTED and _moved(before, part.live):
                cause = replace(cause, fault=Fault.CONFLICT)
            explained = part.resource.explain(cause, part.context)
            if step.action is Action.DELETE and explained.fault is Fault.CONFLICT and part.live:
                explained = _in_use_by(explained, list(part.resource.obstacles(part.live, part.context)))
            self._fail(self._digest(step), explained, creating=step.action is Action.CREATE)
        self._compare()

    def _send(self, step: Step, call: Call, host: Host) -> None:
        part, request = self.part, self.part.request
        self.check_root()
        host.prepare_write()
        if step.approval and step.approval not in request.memory.approvals:
            request.memory.use(step.approval, part.key)
            host.save(request.memory.to_status([]))
        if step.action is Action.CREATE:
            reply = self._create(call, host)
        elif step.action is Action.UPDATE:
            reply = self._write(call, host, self._record_new_fields)
        else:
            reply = self._write(call, host, partial(self._record_replacement, step))
            part.record.delete_sent()
        notes = None if step.notes is None else as_written(step.notes)
        if operation := part.resource.operation_id(reply):
            begun = Operation(
                id=operation,
                step=self._digest(step),
                name=call.operation,
                generation=request.generation,
                notes=notes,
            )
            part.record.begin_operation(begun)
        elif notes is not None:
            part.record.set_notes(notes)
        request.pacing.attempt(self._digest(step)).succeeded(request.poll)
        request.pacing.progressed_at = time.monotonic()

        summary = f"{part.key}: {call.operation}" + (f" for {step.fields}" if step.fields else "")
        if step.impact is not Impact.IN_PLACE:
            summary += f" ({step.impact}: {step.loss})" if step.loss else f" ({step.impact})"
        same_goal = request.history.was_synced and part.record.inputs in ("", part.inputs)
        if same_goal and step.action is Action.UPDATE and not part.marks(step):
            host.event("DriftRepaired", f"{summary}, which changed outside the operator", warning=True)
        else:
            host.event(EVENT_REASONS[step.action], summary)

    def _write(self, call: Call, host: Host, record_intent: Callable[[], bool]) -> Json:
        """`record_intent` changes the record, and says whether that must be saved before the call.

        The object can change during the wait for the call budget, and again during the save. If the call is
        stopped then, its record is put back: a field that was never sent must not be undone later.
        """
        part, record, memory = self.part, self.part.record, self.part.request.memory

        def last_check() -> None:
            host.prepare_write()
            before = record.model_copy()
            try:
                if record_intent():
                    memory.save(host.save, part.key)
                    host.prepare_write()
                host.begin_write()
            except Exception:
                record.roll_back(before)
                raise
            self._wrote = True

        return part.context.cloud.write(call, last_check)

    def _create(self, call: Call, host: Host) -> Json:
        part, record = self.part, self.part.record
        existed = bool(record.id or (part.is_root and part.request.history.existed and not record.creating))
        vanished = existed and record.creation not in (Creation.REPLACING, Creation.FAILED)
        before, in_doubt = record.model_copy(), part.may_be_unlisted

        def begin() -> bool:
            record.begin_create(part.managed)
            # After a crash, nothing else would say that this call may have been sent.
            return existed or not part.resource.unique or part.key in part.request.memory.unsaved

        def announce() -> None:
            if vanished:
                message = f"{part.key}: it was deleted outside the operator, and is being created again"
                host.event("ExternalResourceVanished", message, warning=True)

        try:
            reply = self._write(call, host, begin)
        except CloudError as error:
            if error.fault is Fault.UNAVAILABLE:
                record.doubt_absence()  # A call can outlast the consistency window.
                announce()
            else:
                # An earlier call that got no answer may still have made something under this token.
                record.create_refused(before, keep_token=in_doubt)
            raise
        record.create_accepted(part.resource.created_id(reply) or "")
        announce()
        return reply

    def _record_replacement(self, step: Step) -> bool:
        """The part's notes are all that its successor can learn of it, so they are saved first."""
        if step.replaces:
            self.part.record.begin_replace()
        return step.replaces

    def _record_new_fields(self) -> bool:
        """A field that reached the cloud unrecorded could never be told from one that someone else set."""
        part, record = self.part, self.part.record
        if part.managed.issubset(record.applied):
            return False
        record.set_applied(part.managed.union(record.applied))
        return True

    def _explain(self) -> None:
        """Says why each remaining step remains."""
        part, result, live = self.part, self.part.result, self.part.live
        for step in result.steps:
            self._explain_step(step)
        if live is not None and live.health in (Health.STARTING, Health.LEAVING):
            result.waits_for = live.message or f"the cloud, which reports {live.state}"
        elif waited := self._cloud_wait():
            # The cloud's own maintenance is no reason to look more often.
            if part.record.operation or live is None or (self.allowed and result.steps):
                result.waits_for = waited
        elif self.blocker and self.allowed and result.steps:
            result.waits_for, result.blocked = self.blocker, True

    def _explain_step(self, step: Step) -> None:
        result, attempt = self.part.result, self._attempt(step)
        subject = step.fields or self.part.key
        if not self.allowed or step.held or (self.blocker and not step.refusal):
            return
        if step.refusal:
            result.problems.append(Problem(f"{subject}: {step.refusal}", repeats_step=True))
        elif step.waits_for:
            result.waits_for = result.waits_for or step.waits_for
        elif attempt.error:
            problem = Problem.of(attempt.error, subject)
            if step.obstacle:
                problem = replace(problem, text=f"{problem.text}; {step.obstacle}", stalls=True)
            result.problems.append(replace(problem, stalls=True) if attempt.overdue else problem)
        elif attempt.contested:
            result.problems.append(_why_no_effect(step, subject, self.part.live))
        elif self.part.request.host is not None:
            result.waits_for = result.waits_for or "the cloud to show the change"
        if attempt.holds:
            result.retry_at = min(attempt.not_before, result.retry_at or attempt.not_before)


def _why_no_effect(step: Step, subject: str, live: Observed | None) -> Problem:
    """Why a call that the cloud keeps accepting changes nothing. Its operation may have been forgotten."""
    if step.action is Action.DELETE and live is not None and live.message:
        return Problem(f"{subject}: it outlasts each deletion: {live.message}", reason=Reason.CLOUD_ERROR)
    text = f"{subject}: something else keeps undoing this, so repairs have slowed; stop that writer"
    return Problem(text, reason=Reason.CONTESTED)


def _in_use_by(error: CloudError, users: list[str]) -> CloudError:
    """The deletion is still tried again, since they may be on their way out."""
    if not users:
        return error
    return replace(
        error, message=f"{error.message.rstrip('.')}; it is in use by {some_of(users)}, which must go first"
    )


def _moved(before: Observed | None, after: Observed | None) -> bool:
    if before is None or after is None:
        return before is not after
    return (before.busy, before.revision) != (after.busy, after.revision)


def _fails_for_long(attempt: Attempt) -> bool:
    return attempt.error is not None and (attempt.error.fault.needs_human or attempt.error.lasting)
