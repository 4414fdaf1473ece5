"""Decides, from a pass's outcome, when the next one is worth its cost."""

import time

from clusterwright.engine.errors import Fault
from clusterwright.engine.outcome import Outcome
from clusterwright.engine.pacing import SharedWait, retry_delay
from clusterwright.engine.problems import Reason
from clusterwright.engine.reader import Reader
from clusterwright.engine.request import Request


def schedule(request: Request, outcome: Outcome) -> None:
    pacing, parts, now = request.pacing, outcome.parts, time.monotonic()
    pacing.awaited = {key for key, part in parts.items() if not (part.settled or part.blocked or part.gone)}

    # Failed writes have their own timers. The others are for failed reads.
    timers = [part.retry_at for part in parts.values() if part.retry_at]
    unpaced = [*outcome.problems, *(p for part in parts.values() if not part.retry_at for p in part.problems)]
    faults = {problem.fault for problem in unpaced if problem.fault}
    pacing.failed_passes = pacing.failed_passes + 1 if faults else 0
    timers += [now + retry_delay(fault, pacing.failed_passes, request.poll) for fault in faults]
    outcome.locked_out = any(problem.fault is Fault.DENIED for problem in outcome.problems)

    if any(problem.reason is Reason.WAITING for problem in outcome.all_problems):
        timers.append(now + pacing.wait_interval())
    if outcome.waits:
        pacing.shared_wait = _shared_wait(request, outcome, until=min([*timers, now + request.poll]))
        timers.append(now + pacing.wait_interval())
    outcome.retry_at = min(timers, default=None)


def _shared_wait(request: Request, outcome: Outcome, until: float) -> SharedWait | None:
    waiting = {key: part.live for key, part in outcome.parts.items() if part.waits_for and not part.blocked}
    watches = [live.watch for live in waiting.values() if live and live.busy and live.watch]
    if len(watches) < len(waiting):
        return None
    since = max(request.pacing.seen_at.get(key, request.reader.since) for key in waiting)
    return SharedWait(Reader(request.reader.cache, since), watches, until)
