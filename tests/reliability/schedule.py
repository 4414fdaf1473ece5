"""One seeded history of one object: users, outsiders and faults take turns, and every pass is checked."""

import contextlib
import random
import time

from clusterwright.names import TAKE_OVER_FROM
from tests.reliability.fragile import Fragile
from tests.subjects import subjects
from tests.support.objects import edited, merged, message

TURNS = 8
# Reads are stale only this soon after a write. Nothing can be built on a cloud that lags for ever.
LONGEST_LAG = 10
FORCE = "ignoreErrorsOnDelete"


class Schedule:
    def __init__(self, rigs, name, seed, tally):
        """`rigs` are two installations on one cloud."""
        cloud, self.rigs = rigs[0].cloud, list(rigs)
        self.cloud, self.subject = cloud, subjects()[name]
        random.seed(seed)  # For the operator's jitter.
        self.chance, self.tally, self.story = random.Random(seed), tally, []
        self.has_edit, self.envelope = False, {}
        self.words, self.word = [], None
        self.unrecorded = set()  # Words that were applied when status was lost, and so may stay.
        self.vanished = False  # Under deletionProtection, and not yet confirmed by the user.
        self.echo = False  # The cloud may not yet show what an outsider did.
        self.removed = False  # That was a deletion, so a list that shows the root may be wrong.

        cloud.set_durations({"scale": 3})
        share = (0, 1, 0.5)[seed % 3]
        switches = cloud.get("/switches").items()
        cloud.set_switches({key: each["default"] != (self.chance.random() < share) for key, each in switches})
        self.empty = cloud.inventory()
        self.obj = Fragile(rigs[0], self.manifest).restart()

    @property
    def manifest(self):
        manifest = merged(self.subject.manifest, {"spec": {"deletionProtection": False} | self.envelope})
        manifest = edited(manifest, self.subject.edit if self.has_edit else {})
        return edited(manifest, self.subject.note(self.word) if self.word else {})

    def play(self):
        moves = [self.edit, self.change_note, self.change_note, self.drift, self.vanish, self.restart]
        moves += [self.lose_status, self.change_policy, self.rival, self.recover, self.fail_update]
        self.live_through_weather()
        for _ in range(self.chance.randint(0, TURNS)):
            move = self.chance.choice(moves)
            if self.chance.random() < 0.3 and not (self.vanished or "managementPolicies" in self.envelope):
                self.converge()
            if move() is not False:
                self.note(move.__name__)
            self.live_through_weather()
        self.envelope, self.vanished = {}, False
        self.obj.edit(self.manifest)
        if self.chance.random() < 0.6:
            self.come_to_rest()
        self.note("delete")
        self.obj.begin_deletion()
        self.live_through_weather()
        if not self.released:
            self.obj.drive(lambda: self.released or FORCE in message(self.obj.body, "Stalled"), pace=5)
        if not self.released:  # The user does as the message says.
            self.obj.edit(edited(self.manifest, {FORCE: True})).delete(pace=5)
        time.sleep(60)
        assert self.cloud.inventory() == self.empty, "something leaked"

    def note(self, happening):
        self.story.append(happening)
        self.tally[happening] += 1

    @property
    def released(self):
        return bool(self.obj.outcome and self.obj.outcome.released)

    @property
    def exists(self):
        return bool(self.subject.roots(self.cloud))

    @property
    def idle(self):
        """Outsiders keep to the cloud's rules too, so they wait until it accepts changes."""
        root = self.obj.outcome and self.obj.outcome.root
        running = any("operation" in record for record in self.obj.status.get("parts", {}).values())
        at_rest = root and self.obj.holds("Synced") and not (root.busy or running)
        return bool(at_rest and self.exists and not (self.echo and self.removed))

    # Moves. One that does not fit the situation gives False.

    def edit(self):
        self.has_edit = True
        self.obj.edit(self.manifest)

    def change_note(self):
        if not self.obj.status.get("parts"):
            self.unrecorded.update(self.words)  # A crash in the very first pass.
        self.words.append(f"word{len(self.words)}x")
        self.word = self.chance.choice([self.words[-1], self.words[-1], None])
        self.obj.edit(self.manifest)

    def change_policy(self):
        choices = [{}, {"managementPolicies": ["Observe"]}, {"deletionProtection": True}]
        self.envelope, self.vanished = {}, False
        self.obj.edit(self.manifest)
        if not self.exists:
            self.obj.converge(pace=5)
        self.envelope = self.chance.choice(choices)
        self.obj.edit(self.manifest)

    def drift(self):
        if not self.idle:
            return False
        self.subject.drift(self.cloud)
        self.removed = False
        self.echo = self.cloud.switches().get(self.subject.echo_switch, False)
        return True

    def vanish(self):
        if not self.idle:
            return False
        self.subject.vanish(self.cloud)
        self.removed = True
        self.echo = self.cloud.switches().get(self.subject.echo_switch, False)
        self.vanished = "deletionProtection" in self.envelope
        self.obj.wrote_at -= LONGEST_LAG
        return True

    def fail_update(self):
        return self.idle and self.subject.fail_next_update(self.cloud)

    def restart(self):
        self.obj.restart()

    def lose_status(self):
        self.unrecorded.update(self.words)
        self.obj.wipe_status()
        time.sleep(LONGEST_LAG)  # No restore is quicker.

    def rival(self):
        """Another installation gets the same manifest, and then prunes it."""
        if not self.idle:
            return False
        time.sleep(LONGEST_LAG)
        rival = Fragile(self.rigs[1], self.subject.manifest)
        rival.step()
        assert "take-over-from" in rival.message
        assert rival.delete().sent == []
        return True

    def recover(self):
        """A new installation takes over from Git alone, and the old one stands down."""
        if not self.idle or "managementPolicies" in self.envelope:
            return False
        self.unrecorded.update(self.words)
        time.sleep(LONGEST_LAG)
        old, self.obj = self.obj, Fragile(self.rigs[1], self.manifest)
        self.rigs.reverse()
        self.obj.annotations[TAKE_OVER_FROM] = old.rig.options.installation
        self.obj.converge(pace=5)
        old.sent.clear()
        old.annotations.pop(TAKE_OVER_FROM, None)
        old.begin_deletion().step()
        assert (old.sent, old.outcome.released) == ([], True)
        return True

    # Passes.

    def converge(self):
        """If an edit fails and is then withdrawn, nothing is left to try again. The user must edit anew."""
        obj = self.obj

        def stranded():
            is_degraded = self.subject.failure_degrades and "DEGRADED" in message(obj.body, "Stalled")
            return is_degraded and not obj.status.get("plan")

        def converged():
            return obj.holds("Synced") and obj.holds("Ready")

        while obj.drive(lambda: converged() or stranded(), pace=5) and not converged():
            self.check_cloud_matches()
            self.note("edit_after_degradation")
            self.word = f"word{len(self.words)}x"
            self.words.append(self.word)
            obj.edit(self.manifest)
        return obj

    def live_through_weather(self):
        seconds, self.mark = self.chance.choice([1, 4, 15, 70]), self.cloud.mark()
        with self.weather() as kind:
            end = time.monotonic() + (min(seconds, 4) if kind == "stale" else seconds)
            poll = self.chance.random() < 0.5
            while time.monotonic() < end:
                self.checked_pass(poll=poll, truthful=poll and kind == "calm")
                if self.released:
                    break
                self.obj.pause(seconds / 6, max(end - time.monotonic(), 0.01))
                poll = False

    @contextlib.contextmanager
    def weather(self):
        chance, obj = self.chance, self.obj
        kinds = ["calm", "calm", "throttle", "unavailable", "internal", "drop", "stale", "crash", "hang"]
        kind = chance.choice(kinds)
        if kind == "stale" and time.monotonic() > obj.wrote_at + LONGEST_LAG:
            kind = "calm"
        self.story.append(f"({kind})")
        fault, luck = None, random.Random(chance.random())
        if kind in ("crash", "hang"):

            def mishap(side, write):
                strikes = luck.random() < 0.5
                self.tally[f"fault: {kind}"] += strikes
                return kind if strikes else None

            obj.mishap = mishap
        elif kind != "calm":
            effect = {"effect": kind} if kind in ("drop", "stale") else {"error": kind}
            only_writes = None if kind == "stale" else luck.choice([True, None])
            fault = self.cloud.fault(**effect, write=only_writes, probability=0.5, seed=luck.randrange(999))
        yield kind
        obj.mishap = lambda side, write: None
        if fault:
            self.tally[f"fault: {kind}"] += fault.hits
            fault.clear()

    def checked_pass(self, *, poll, truthful):
        """`truthful` says that the pass reads everything anew, and that the answers are current."""
        obj, sent = self.obj, len(self.obj.sent)
        if truthful and self.echo:
            truthful = self.echo = False
            time.sleep(LONGEST_LAG)
        finished = obj.step(poll=poll)
        self.tally["passes"] += 1
        if obj.sent[sent:]:
            calls = self.cloud.calls(self.mark, outsider=None)
            self.mark += len(calls)
            writes = {call.operation for call in calls if call.write and not call.outsider}
            deleting = "deletionTimestamp" in obj.body["metadata"]
            assert "managementPolicies" not in self.envelope, "observe-only wrote"
            assert deleting or self.subject.delete_call not in writes, "the root was replaced"
            assert not ((deleting or self.vanished) and self.subject.create_call in writes), "it was created"
            assert len(self.subject.roots(self.cloud)) <= 1, "a duplicate"
        if not finished or self.released:
            return
        assert not (obj.holds("Stalled") and obj.holds("Reconciling"))
        assert obj.holds("Synced") or obj.message, "trouble without a message"
        if obj.holds("Synced"):
            assert not obj.status.get("plan")
        if truthful and obj.holds("Ready"):
            assert self.exists, "Ready, but it does not exist"
        if truthful and obj.holds("Synced"):
            self.check_cloud_matches()

    def check_cloud_matches(self):
        assert self.exists, f"Synced, but it does not exist: {self.obj.status}"
        stored = self.subject.stored(self.cloud)
        assert not self.subject.drifted(self.cloud), "Synced hides drift"
        assert self.subject.has_edit(stored) or not self.has_edit, "Synced hides an edit"
        found = {word for word in self.words if word in str(stored)}
        assert self.word in (None, *found), "Synced hides a missing field"
        assert found - self.unrecorded <= {self.word}, "a removed field stayed"

    def come_to_rest(self):
        self.note("rest")
        obj = self.converge()
        time.sleep(60)
        obj.converge(pace=5)
        self.check_cloud_matches()
        before = (obj.status, len(obj.sent), len(obj.events))
        time.sleep(60)
        obj.step(poll=True)
        assert (obj.status, len(obj.sent), len(obj.events)) == before, "rest is not silent"
        obj.wipe_status().converge()
        assert len(obj.sent) == before[1], "losing status caused a write"
