"""One part during one pass: what the cloud holds, and which steps remain."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

from clusterwright.engine.context import Context, Scope
from clusterwright.engine.documents import as_written
from clusterwright.engine.errors import PART_ERRORS, Absent, Refused, Waiting
from clusterwright.engine.guards import Guard, enforce, in_force
from clusterwright.engine.memory import Placement, Record
from clusterwright.engine.observed import Health, Observed
from clusterwright.engine.outcome import PartResult
from clusterwright.engine.ownership import INSTALLATION_TAG, OWNER_TAG, PART_TAG, Marker, Ownership
from clusterwright.engine.request import Request
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Action, Change, Impact, Step, digest, wait


class Part:
    def __init__(
        self,
        resource: Resource,
        request: Request,
        scope: Scope,
        placement: Placement | None,
        *,
        is_root: bool,
    ) -> None:
        """`placement` is None for a part that is on its way out, whose record keeps the one that it has."""
        self.resource, self.request, self.is_root = resource, request, is_root
        self.key, self.placement = resource.key, placement
        self.result = PartResult()
        self.record = request.memory.parts.setdefault(self.key, Record())
        self.managed = {*resource.managed_fields(), *map(self._tag_field, resource.tags)}
        self.managed.update(filter(request.withholds, self.record.applied))
        self.confirmed = False  # The last observation came straight from the cloud.
        self.inputs = self.record.inputs
        self.unrecorded = False  # Only a search found it, so nothing says that the spec ever named it.
        self._observed = False

        pacing = request.pacing
        reader = replace(scope.reader, since=max(scope.reader.since, pacing.seen_at.get(self.key, 0)))
        if self.key in pacing.awaited:
            reader = replace(reader, recent=pacing.recent())
        marker = request.claim.marker.tags | ({} if is_root else {PART_TAG: self.key})
        self.context = Context(
            **vars(replace(scope, reader=reader)),
            _record=self.record,
            tags={**resource.tags, **marker},
            dropped=frozenset(self.record.applied) - self.managed,
        )

    @property
    def live(self) -> Observed | None:
        return self.result.live

    @property
    def ownership(self) -> Ownership:
        if self.live is None or (self.live.managed_by and not self.is_root):
            return Ownership.OURS  # A kept part needs no marker: its keeper limits what is done to it.
        verdict = self.request.claim.judge(self.live.tags)
        if verdict is Ownership.CLAIMABLE and not (self.is_root or self.live.adoptable):
            # The external name vouches for the root alone.
            return verdict if Marker.read(self.live.tags or {}) else Ownership.UNMARKED
        return verdict

    def look(self, pass_began: float) -> None:
        """Observes through the cache, and asks the cloud itself before believing bad news."""
        if self._observed:
            return
        self._observed = True
        self._observe()
        live = self.live
        if self.result.read_error:
            return
        if self.context.dropped or (self.is_root and self.request.deleting):
            doubtful = True  # This pass may forget a field for good, or delete every part.
        elif live is None:
            doubtful = self.request.host is not None or bool(self.record.id)
        else:
            worse = live.health is not Health.USABLE and self.record.state not in ("", live.state)
            doubtful = worse or (self.request.policies.manages and not self.ownership.writable)
        if doubtful:
            self.confirm(pass_began)

    def confirm(self, since: float) -> None:
        """Observes with narrow reads made at `since` or later."""
        since = max(since, self.context.reader.since)
        self.context = replace(self.context, reader=self.context.reader.fresh(since))
        self.request.pacing.seen_at[self.key] = since
        self.confirmed = True
        self._observe()

    def peek(self, since: float) -> Observed | None:
        """Like `confirm`, but changes nothing, so any thread may call it."""
        reader = self.context.reader
        return self.resource.observe(replace(self.context, reader=reader.fresh(max(since, reader.since))))

    def _observe(self) -> None:
        context = self.context if self.request.host else replace(self.context, _planned={})
        try:
            self.result.live, self.result.read_error = self.resource.observe(context), None
        except Absent:
            self.result.live, self.result.read_error = None, None
        except PART_ERRORS as error:
            self.result.read_error = error

    @property
    def may_be_unlisted(self) -> bool:
        """A create call went out so recently that "not found" proves nothing."""
        recent = time.time() < self.record.created_at + self.request.consistency_window
        # A wrong "not found" costs a refused call where names are unique, but a leak as the object goes.
        at_stake = (
            self.record.creating or not self.resource.unique or (self.is_root and self.request.deleting)
        )
        return self.live is None and recent and at_stake

    def steps_to_converge(self) -> list[Step]:
        if (notes := self.resource.remember(self.live, self.context)) is not None:
            self.record.set_notes(as_written(notes))
        if (inputs := self.resource.inputs(self.context)) is not None:
            self.inputs = digest(inputs)
        if self.live is None:
            return [self._creation()]
        if self.live.health is Health.LEAVING:
            again = replace(
                wait("the old one to go", Change(""), impact=Impact.IN_PLACE), action=Action.CREATE
            )
            return [] if self.is_root else [again]
        return self.steps_to_update(self.live)

    def steps_after_running_work(self) -> list[Step]:
        """For a plan. The cloud shows the old values until its work is done, so a revert would look idle."""
        operation, live = self.record.operation, self.live
        if live is None or not self.result.compared or not self.ownership.writable:
            return []
        if operation is None or self.record.creating or operation.generation in (0, self.request.generation):
            return []
        if operation.step in map(self.digest_of, self.result.steps):
            return []
        awaited = f"{operation.name}, which an earlier spec began; whatever then differs is changed back"
        return [replace(wait(awaited, Change(""), impact=Impact.DISRUPTIVE), provisional=True)]

    def steps_to_mark(self) -> list[Step]:
        return [step for step in self._tag_steps(self.live) if self.marks(step)] if self.live else []

    def steps_to_update(self, live: Observed) -> list[Step]:
        guards, context = self._guards(live)
        steps = list(self._tag_steps(live))
        for step in enforce(guards, self.resource.update(live, context)):
            steps += self._replacement(step, live) if step.replaces else [step]
        if not live.managed_by or live.editable:
            return steps
        why = f"{live.managed_by} holds {live.id}, so change it there"
        return [step if self.marks(step) else replace(step, call=None, refusal=why) for step in steps]

    def steps_to_unprotect(self) -> list[Step]:
        live = self._deletable
        return list(self.resource.unprotect(live, self.context)) if live else []

    def steps_to_remove(self, *, blocked: bool = False) -> list[Step]:
        if (live := self._deletable) is None:
            return []
        guards, context = ([], self.context) if self.request.deleting else self._guards(live)
        steps = enforce(guards, _deletions(self.resource.delete(live, context), live))
        return [step for step in steps if not (step.leftover and blocked)]

    @property
    def _deletable(self) -> Observed | None:
        live = self.live
        if live is None or live.managed_by or live.health is Health.LEAVING or not self.ownership.writable:
            return None
        return live

    def _guards(self, live: Observed) -> tuple[list[Guard], Context]:
        """The guards in force, and a context in which their fields were never set."""
        context = self.context
        if not (guards := in_force(self.resource.guards(live, context), self.managed, context.dropped)):
            return [], context
        fields = frozenset(guard.field for guard in guards)
        return guards, replace(context, dropped=context.dropped - fields, guarded=fields)

    def _replacement(self, wanted: Step, live: Observed) -> list[Step]:
        *before, last = _deletions(self.resource.delete_to_replace(live, self.context), live)
        # The part is back at once, so the replacement says what is lost, and not the deletion.
        last = replace(last, changes=wanted.changes, impact=wanted.impact, loss=wanted.loss)
        steps = [*before, replace(last, slow=True, replaces=True)]
        return [replace(step, waits_for=step.waits_for or wanted.waits_for) for step in steps]

    def _creation(self) -> Step:
        if not self.resource.unique:
            self.record.prepare_token()
        step = Step(None, [Change("")], impact=Impact.IN_PLACE, slow=True, action=Action.CREATE)
        step = replace(step, widens_access=self.resource.grants_access)
        try:
            return replace(step, call=self.resource.create(self.context))
        except Refused as error:
            return replace(step, refusal=str(error))
        except Waiting as error:
            return replace(step, waits_for=str(error))

    def _tag_field(self, tag: str) -> str:
        return f"{self.resource.tags_field}.{tag}"

    def digest_of(self, step: Step) -> str:
        return digest(f"{self.key} {step.identity}")

    def marks(self, step: Step) -> bool:
        """Whether the step writes our ownership marker."""
        marker_fields = {self._tag_field(INSTALLATION_TAG), self._tag_field(OWNER_TAG)}
        return any(change.field in marker_fields for change in step.changes)

    def is_tagging(self, step: Step) -> bool:
        prefix = self._tag_field("")
        return bool(step.changes) and all(change.field.startswith(prefix) for change in step.changes)

    def _tag_steps(self, live: Observed) -> Iterator[Step]:
        if (tags := live.tags) is None or (live.managed_by and not self.is_root):
            return
        marking = self.request.policies.update and self.ownership.writable
        wanted = self.context.tags if marking else self.resource.tags
        put = {tag: value for tag, value in wanted.items() if tags.get(tag) != value}
        remove = sorted(tag for tag in tags if self._tag_field(tag) in self.context.dropped)
        for new, old in ((put, []), ({}, remove)):
            changes = [Change(self._tag_field(tag), tags.get(tag), new.get(tag)) for tag in (*new, *old)]
            if changes:
                call = self.resource.retag(live, new, old, self.context)
                yield Step(call, changes, impact=Impact.IN_PLACE, slow=self.resource.tagging_is_slow)
                live = replace(live, tags={**tags, **new})  # Some clouds take the whole map each time.

    def remember(self, *, in_spec: bool) -> None:
        """Brings the record up to date. `in_spec` says that the steps were those towards its spec."""
        record, result, live = self.record, self.result, self.live
        if result.read_error:
            return
        compared, before = in_spec and result.compared, (record.id, record.state)
        if live is None:
            record.not_found()
        else:
            # A part with an id can be pruned later, so an object that only observes records none.
            ours = (
                self.ownership.writable
                and not self.unrecorded
                and (self.is_root or self.request.policies.update or record.creating)
            )
            record.seen(live, ours=ours, matches_spec=compared and result.usable and not result.steps)
        if before != (record.id, record.state):
            self.request.pacing.progressed_at = time.monotonic()
        result.creating = record.creating
        if record.is_ours and self.ownership.writable:
            if self.placement is not None:
                record.place(self.placement)
            if compared and not result.steps:
                record.set_inputs(self.inputs)
            if self.request.policies.update or record.creating:
                self._remember_applied(compared)

    def _remember_applied(self, compared: bool) -> None:
        steps, dropped = self.result.steps, self.context.dropped
        # While the cloud works, a removed field may yet arrive.
        at_rest = not (self.record.operation or (self.live and self.live.busy))
        if self.record.settle() and compared and at_rest and all(step.refusal for step in steps):
            dropped &= {change.field for step in steps for change in step.changes}
        self.record.set_applied(self.managed | dropped)


def _deletions(steps: Iterable[Step], live: Observed) -> list[Step]:
    whole = [Change("", live.id, None)]
    return [replace(step, action=Action.DELETE, changes=step.changes or whole) for step in steps]
