"""The steps of an upgrade. It cannot be taken back, so it starts only if every part can follow to its end."""

from collections.abc import Sequence

from clusterwright.engine.errors import Refused
from clusterwright.engine.graph import Upgrade
from clusterwright.engine.part import Part
from clusterwright.engine.steps import Change, Step, refuse, wait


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
        return [wait("the other parts to learn of the new version", whole)]
    try:
        versions = upgrade.path(live, root.context)
        for follower in followers:
            _check(follower, versions)
        first, *later = (
            Change(upgrade.field, *hop) for hop in zip([running, *versions], versions, strict=False)
        )
        if behind:
            step = wait(f"{behind} to catch up", first)
        else:
            step = Step(upgrade.call(first.wanted, live, root.context), [first], slow=True, disruptive=True)
    except Refused as error:
        return [refuse(whole, str(error))]
    return [step, *(wait(f"the upgrade to {hop.live}", hop) for hop in later)]


def _check(follower: Part, versions: Sequence[str]) -> None:
    try:
        follower.resource.check_upgrade(versions, follower.context)
    except Refused as error:
        raise Refused(f"{follower.key} could not follow: {error}") from None
