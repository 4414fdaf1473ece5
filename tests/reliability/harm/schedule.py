"""One seeded story of edits and mishaps, judged after every write and every later effect of one.

A subclass brings the scene: the first manifests, the edits, what other people do, and the oracles. The
operator's own data is used only to say which part a write is for, and what a person was asked to approve.
"""

import contextlib
import copy
import math
import random
import time
from collections import Counter
from unittest import mock

from clusterwright.cli.manifests.rules import refused_edits
from clusterwright.cli.manifests.schemas import schema_of
from clusterwright.cli.manifests.validation import check_object
from clusterwright.engine.driver import Driver
from clusterwright.engine.request import DEFAULT_CONSISTENCY_WINDOW, DEFAULT_POLL
from clusterwright.names import APPROVE
from clusterwright_sandbox.core.faults import FaultSpec
from tests.reliability.harm import plans
from tests.reliability.harm.inline import inline_cloud
from tests.reliability.harm.slips import NothingToChange
from tests.reliability.harm.verdicts import IMPACTS, Write
from tests.support.objects import manifest
from tests.support.rig import Rig

EDITS_IN_A_SCHEDULE = 4
PAUSES = (3, 10, 20, 30)  # Seconds between passes. Most operations take from 5 to 15.
QUIET_PAUSES = (10, 70)  # Nothing is under way once passes after each of these have written nothing.
MOST_PASSES = 120  # Between an edit and rest.


class Crash(BaseException):
    """The process has died, and with it all that was not saved."""


class Violation(BaseException):
    """It ends the schedule from wherever it is found, past the operator's own handlers."""

    def __init__(self, rule, text):
        super().__init__(f"{rule}: {text}")
        self.rule = rule


class Schedule:
    name = "shop"
    edits: dict  # Functions that change a spec, with their weights.

    def __init__(self, seed):
        self.seed, self.chance = seed, random.Random(f"moves {seed}")
        self.story, self.tally, self.violation = [], Counter(), None
        self.objects, self.plan = {}, None
        self.history = []  # Each spec that was applied. A spec is every object's forProvider, by kind.
        self.specs = []  # The last one that the cloud matched, and each one since.
        self.writes = []  # Those that the cloud accepted since it last matched the spec.
        self.approved = set()  # The tokens that a person gave, with the parts that they were shown for.
        self._sending = self._interruption = None
        self._in_pass = False
        # A plan cannot see what a running operation will change. It says so, unless a crash, a lost reply or
        # a lost status has taken the record of it. Such a plan is made anew until the operation is done.
        self._may_have_forgotten = self._plan_is_provisional = False
        self._plan_is_stale, self._accepted, self._polled_at = False, 0, -math.inf

    # What a scene provides.

    def set_scene(self):
        """Creates the objects, and whatever runs on them."""
        raise NotImplementedError

    def effects(self):
        """What has happened in the cloud since the last time that this was asked."""
        raise NotImplementedError

    def effects_at_rest(self):
        """What can be judged only once nothing is under way."""
        return ()

    def others_act(self):
        """Runs before each pass."""

    def outside_moves(self):
        """Functions that change the cloud, with their weights."""
        raise NotImplementedError

    def cloud_is_busy(self):
        raise NotImplementedError

    def unblock(self):
        """What people do about an object that is stuck, other than edit it. Says whether they did."""
        return False

    # The story.

    def play(self):
        def send(driver, step, *rest):
            self._sending = type(driver.part.request.kind).__name__, driver.part.key, step
            return real_send(driver, step, *rest)

        real_send = Driver._send
        with inline_cloud(self.seed) as self.cloud, mock.patch.object(Driver, "_send", send):
            self.cloud.world.durations.update({"scale": 10})
            self.rig = Rig(self.cloud, poll=DEFAULT_POLL, consistency_window=DEFAULT_CONSISTENCY_WINDOW)
            self.set_scene()
            self.specs, self.history = [self.spec], [self.spec]
            list(self.effects())
            self.cloud.intercept, self.cloud.clock.after_timer = self._on_write, self.judge
            self.plan = {kind: [] for kind in self.objects}
            try:
                for _ in range(EDITS_IN_A_SCHEDULE):
                    self._round()
                self._come_to_rest()
            except Violation as violation:
                self.violation = violation
            assert not self.cloud.crashes, f"A simulator crashed on {self.cloud.crashes}"
        return self

    def _round(self):
        chance = self.chance
        if chance.random() < 0.4:
            self._move(self.outside_moves())
        if not any(self._edit() for _ in range(3)):
            return
        if chance.random() < 0.5:
            mishaps = {self.restart: 2, self.lose_status: 2, self.crash: 2, self.cloud_faults: 3}
            self._at_any_instant(lambda: self._move(mishaps), between_passes=True)
        match chance.choices(("wait", "revert", "go on", "outsider"), (5, 3, 1, 1))[0]:
            case "revert":
                self._at_any_instant(self.revert)
            case "go on":
                self._at_any_instant(self._edit)
            case "outsider":
                self._at_any_instant(lambda: self._move(self.outside_moves()), between_passes=True)
        self._come_to_rest()
        if not self.is_synced and chance.random() < 0.6 and (self.approve() or self.unblock()):
            self._come_to_rest()
        if not self.is_synced and chance.random() < 0.8:
            self.revert(self.specs[0])
            self._come_to_rest()

    def _pick(self, weighted):
        return self.chance.choices(list(weighted), list(weighted.values()))[0]

    def note(self, move, detail=""):
        self.tally[f"move: {move}"] += 1
        self.story.append(f"{self.cloud.clock.time():5.0f} s  {move} {detail or ''}")

    def _move(self, weighted):
        move = self._pick(weighted)
        self.note(move.__name__.replace("_", " "), move())

    def _at_any_instant(self, act, *, between_passes=False):
        """After a few passes, or in the middle of one, just after a write."""
        if not between_passes and self.chance.random() < 0.4:
            self._interruption = self._accepted + self.chance.choice((1, 1, 2, 3, 5, 8)), act
        for _ in range(4 if self._interruption else self.chance.choice((0, 1, 1, 2, 3, 5))):
            if not self.is_synced:
                self.step(self.chance.choice(PAUSES))
        interrupted, self._interruption = self._interruption is False, None
        if not interrupted:
            act()

    # What the user does.

    @property
    def spec(self):
        return {kind: copy.deepcopy(obj.body["spec"]["forProvider"]) for kind, obj in self.objects.items()}

    @property
    def is_synced(self):
        return all(obj.holds("Synced") for obj in self.objects.values())

    def create(self, kind, for_provider):
        body, errors = check_object(manifest(kind, self.name, for_provider))
        assert not errors, errors
        self.objects[kind] = self.rig.add(body)

    def _edit(self):
        spec, done = self.spec, []
        for _ in range(self.chance.choice((1, 1, 2))):
            edit = self._pick(self.edits)
            target = spec[self.kind_for(edit)]
            with contextlib.suppress(NothingToChange):
                if detail := edit(self.chance, target):
                    done.append((edit.__name__.replace("_", " "), detail))
        if spec == self.spec or not (manifests := self._admitted(spec)):
            return False
        for move, detail in done:
            self.note(move, detail)
        if len(done) > 1:
            self.note("two edits in one")
        self._apply(manifests)
        if self.chance.random() < 0.15:
            self._approve(self.plan, "approve with the edit")
        return True

    def kind_for(self, edit):
        return next(iter(self.objects))

    def revert(self, spec=None):
        if manifests := self._admitted(spec or self.history[-2]):
            self.note("revert", "to the last spec that was in sync" if spec else "the last edit")
            self._apply(manifests)

    def _admitted(self, spec):
        """The manifests, unless the API server would refuse one."""
        manifests = {}
        for kind, obj in self.objects.items():
            wanted = manifest(kind, self.name, {})
            wanted["spec"] = obj.body["spec"] | {"forProvider": spec[kind]}
            manifests[kind], errors = check_object(wanted)
            if errors or any(refused_edits(schema_of(kind), manifests[kind], obj.body)):
                self.tally["edits refused at apply"] += 1
                return None
        return manifests

    def _apply(self, manifests):
        if (
            self._in_pass
        ):  # No write may follow in this pass, so the plan can wait for the status that it leaves.
            self.plan, self._plan_is_stale = {kind: [] for kind in self.objects}, True
        else:
            self.plan, self._plan_is_stale = self._make_plan(manifests), False
        self._plan_is_provisional = plans.is_provisional(self.plan) or (
            self._may_have_forgotten and self.cloud_is_busy()
        )
        for kind, obj in self.objects.items():
            if manifests[kind]["spec"] != obj.body["spec"]:
                obj.edit(manifests[kind])
        self.history.append(self.spec)
        self.specs = [*self.specs, self.spec]

    def _make_plan(self, manifests):
        faults = self.cloud.world.faults
        with mock.patch.object(faults, "active", {}):  # A plan that fails is made again before a merge.
            plan = plans.make_plan(self.rig, self.objects, manifests)
        self.story += [f"           plan: {plans.describe(steps)}" for steps in plan.values() if steps]
        return plan

    def approve(self):
        asked = {
            kind: obj.outcome.steps
            for kind, obj in self.objects.items()
            if APPROVE in obj.message and obj.outcome
        }
        return self._approve(asked, "approve what the condition asks")

    def _approve(self, steps_by_kind, move):
        given = False
        for kind, steps in steps_by_kind.items():
            if shown := {(kind, key, step.approval) for key, step in steps if step.approval}:
                self.approved |= shown
                obj = self.objects[kind]
                obj.annotations[APPROVE] = "-".join(sorted({token for *_, token in shown}))
                self.rig.api.commit(obj.ref)
                self.note(
                    move,
                    sorted({f"{key}: {step.loss}" for key, step in steps if step.approval and step.loss}),
                )
                given = True
        return given

    # What befalls the operator.

    def restart(self):
        self._polled_at = -math.inf
        for obj in self.objects.values():
            obj.restart().cache.forget_before(math.inf)

    def lose_status(self):
        for obj in self.objects.values():
            obj.wipe_status()
        self._may_have_forgotten = True
        self.restart()

    def crash(self):
        def die():
            raise Crash

        self._interruption = self._accepted + self.chance.randint(1, 3), die
        self.step(self.chance.choice(PAUSES))
        self._interruption = None

    def cloud_faults(self):
        fault = self.chance.choice(
            (
                {"error": "unavailable", "probability": 0.15},
                {"error": "throttle", "probability": 0.15},
                {"error": "internal", "write": True, "probability": 0.5},
                {"effect": "drop", "write": True, "probability": 0.5},
                {"effect": "stale", "probability": 0.5},
            )
        )
        self.cloud.world.faults.add(FaultSpec(**fault, times=6, seed=self.chance.getrandbits(16)))
        return fault

    def outsider_acted(self):
        """Writes that answer it are judged by a new plan."""
        self._plan_is_stale, self._polled_at = True, -math.inf
        self.cloud.clock.replies.forget_after("outsider")
        self.judge()

    # The operator's passes.

    def step(self, pause):
        """One pass over each object, and a pause. Says whether the cloud accepted a write."""
        self.others_act()
        if self._plan_is_stale or self._plan_is_provisional:
            self._plan_is_stale = False
            anew = self._make_plan({kind: copy.deepcopy(obj.body) for kind, obj in self.objects.items()})
            self._plan_is_provisional = (
                self._plan_is_provisional or plans.is_provisional(anew)
            ) and self.cloud_is_busy()
            self.plan = {kind: [*steps, *anew[kind]] for kind, steps in self.plan.items()}
        accepted, poll = self._accepted, time.monotonic() >= self._polled_at + DEFAULT_POLL
        if poll:
            self._polled_at = time.monotonic()
        try:
            for obj in self.objects.values():
                self._in_pass = True
                obj.run(poll=poll)
                if self._plan_is_stale:
                    break
        except Crash:
            self._may_have_forgotten = True
            self.restart()
        self._in_pass = False
        self.tally["passes"] += 1
        self.cloud.clock.sleep(pause)
        return self._accepted > accepted

    def _come_to_rest(self):
        quiet = 0
        for _ in range(MOST_PASSES):
            was_busy = self.cloud_is_busy()
            wrote = self.step(QUIET_PAUSES[quiet - 1] if quiet else self.chance.choice(PAUSES))
            quiet = 0 if wrote or was_busy or self.cloud_is_busy() else quiet + 1
            if quiet:
                self.cloud.world.faults.clear()
            if quiet > len(QUIET_PAUSES) or (quiet and self.is_synced):
                break
        else:
            raise Violation("no rest", f"it still writes after {MOST_PASSES} passes")
        messages = [obj.message[:400] for obj in self.objects.values() if not obj.holds("Synced")]
        self.story.append(f"           rests: {' / '.join(messages) or 'in sync'}")
        self.tally["rests in sync" if self.is_synced else "rests held or refused"] += 1
        self._may_have_forgotten = False
        for effect in self.effects_at_rest():
            raise Violation(effect.rule, effect.text)
        if self.is_synced:
            self.specs, self.writes = [self.spec], []

    # The judge.

    def _on_write(self, call, apply):
        kind, part, step = self._sending
        planned = plans.planned_impact(self.plan[kind], part, step)
        write = Write(
            part, step.call.operation, planned, (kind, part, step.approval) in self.approved, self.specs
        )
        with self.cloud.clock.caused_by(write):
            reply = apply()
            self._may_have_forgotten |= reply is None
            if not 200 <= self.cloud.world.log.entries[-1].status < 300:
                self.tally["writes that failed"] += 1
                return reply
            self._accepted += 1
            self.writes.append(write)
            self.tally["writes"] += 1
            self.tally["writes that were approved"] += write.approved
            self.story.append(f"           {write} {step.fields}" + (" (approved)" if write.approved else ""))
            self.judge()
        if planned is None:
            raise Violation("not in the plan", f"{write} {step.fields}")
        if self._interruption and self._accepted >= self._interruption[0]:
            act, self._interruption = self._interruption[1], False
            act()
        return reply

    def judge(self):
        write = self.cloud.clock.cause
        effects = list(self.effects())
        if write is None:
            return  # Someone else did it.
        for effect in effects:
            if effect.rule and not (effect.approvable and write.approved):
                raise Violation(effect.rule, f"{effect.text}, after {write}")
            if effect.rule:
                self.tally[f"approved: {effect.rule}"] += 1
        for effect in effects:
            if write.planned and IMPACTS.index(effect.impact) > IMPACTS.index(write.planned):
                text = f"{write} was planned as {write.planned}, but was {effect.impact}: {effect.text}"
                raise Violation("more than planned", text)
