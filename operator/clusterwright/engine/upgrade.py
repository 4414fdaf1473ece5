"""The steps of an upgrade. It cannot be taken back, so it starts only if every part can follow to its end."""

from collections.abc import Sequence
from dataclasses import replace

from clusterwright.engine.cloud import Call
from clusterwright.engine.errors import Refused
from clusterwright.engine.graph import Upgrade
from clusterwright.engine.part import Part
from clusterwright.engine.steps import Change, Impact, Step, refuse, wait


def upgrade_steps(
    upgrade: Upgrade, root: Part, followers: Sequence[Part], followed: str, behind: str
) -> list[Step]:
    """`followed` is the version that the followers were compared with. `behind` has yet to catch up."""
    if (live := root.live) is None:
        return []
    running = upgrade.running(live)
    whole = Change(upgrade.field, running, upgrade.wanted)
    if running == upgrade.wanted == followed:
        return []
    if running != followed:
        return [wait("the other parts to learn of the new version", whole, impact=Impact.DISRUPTIVE)]
    try:
        versions = upgrade.path(live, root.context)
        for follower in followers:
            _check(follower, versions)
        first, *later = (
            Change(upgrade.field, *hop) for hop in zip([running, *versions], versions, strict=False)
        )
        if behind:
            step = _hop(first, None, f"{behind} to catch up")
        else:
            step = _hop(first, upgrade.call(first.wanted, live, root.context))
        for follower in followers:
            follower.result.later = [
                replace(step, waits_for=f"the upgrade to {hop.wanted}", hop=number)
                for number, hop in enumerate((first, *later), 1)
                for step in follower.resource.follow(hop, follower.context)
            ]
    except Refused as error:
        return [refuse(whole, str(error))]
    hops = [step, *(_hop(hop, None, f"the upgrade to {hop.live}") for hop in later)]
    return [replace(hop, hop=number) for number, hop in enumerate(hops, 1)]


def _hop(change: Change, call: Call | None, waits_for: str = "") -> Step:
    return Step(call, [change], impact=Impact.DISRUPTIVE, irreversible=True, slow=True, waits_for=waits_for)


def _check(follower: Part, versions: Sequence[str]) -> None:
    try:
        follower.resource.check_upgrade(versions, follower.context)
    except Refused as error:
        raise Refused(f"{follower.key} could not follow: {error}") from None
