"""Replaces a self-managed group's outdated nodes, a few at a time, each after its successor is Ready.

An old node goes on standby. That keeps it running, and makes Auto Scaling launch a successor without any
change to the sizes that an autoscaler owns. Each step follows from the cloud's state, so a restart resumes.

Standby also takes a node out of its load balancers, so the only node behind one is paired instead: the
group grows to two, and shrinks again in the very call that ends the old node.
"""

from collections.abc import Iterator, Sequence

from clusterwright.engine.cloud import Json
from clusterwright.engine.reader import Reader
from clusterwright.engine.steps import Change, Step, refuse, wait
from clusterwright.kinds.eks_cluster_config.nodes.census import Census, Member
from clusterwright.kinds.eks_cluster_config.nodes.drain import (
    PAIRED,
    RETIRING,
    batch_size,
    drain,
    mark,
    marks,
    release,
)
from clusterwright.kinds.eks_cluster_config.parts.services import autoscaling

PAIR = 2


def may_be_paired(scaling_group: Json, census: Census | None) -> bool:
    if census is None:
        return _is_balanced(scaling_group)
    return any(PAIRED in marks(member) for member in census.members)


def _is_balanced(scaling_group: Json) -> bool:
    return bool(scaling_group.get("TargetGroupARNs") or scaling_group.get("LoadBalancerNames"))


def roll(census: Census, outdated: Sequence[Member], field: str, reader: Reader) -> Iterator[Step]:
    old_ids = {member.id for member in outdated}
    leaving = [member for member in census.members if _has_successor(census, member, member.id in old_ids)]
    staying = [member for member in census.active if member not in leaving]
    old = [member for member in staying if member.id in old_ids]
    new = [member for member in staying if member.id not in old_ids]
    yield from release(census, new, field)
    if not (old or leaving):
        return
    remaining = Change(field, f"{len(old) + len(leaving)} nodes to replace", "none")
    broken = [member for member in old if not member.ready][: batch_size(census)]
    if len(census.active) < census.desired or not all(member.ready for member in new):
        # Nothing more is given up until the new settings have proved themselves.
        shortfall = census.shortfall(reader)
        if shortfall.overdue:
            yield refuse(remaining, f"the roll has stopped, and the old nodes stay: {shortfall.text}")
        else:
            yield wait(f"new nodes, before old ones are drained: {shortfall.text}", remaining)
        return
    # One that serves nothing needs no successor first.
    steps = [step for member in broken or leaving for step in _remove(census, member, field, reader)]
    alone = census.desired == 1 and _is_balanced(census.scaling_group)
    yield from steps or (_pair(census, old[0], field) if alone else _stand_by(census, old, field))


def _has_successor(census: Census, member: Member, outdated: bool) -> bool:
    """Such a node goes even if the edit is undone."""
    if member.stands_by:
        return outdated or bool(marks(member))
    return _is_paired(census, member)


def _is_paired(census: Census, member: Member) -> bool:
    return PAIRED in marks(member) and census.desired >= PAIR


def _pair(census: Census, member: Member, field: str) -> list[Step]:
    if PAIRED not in marks(member):
        return [mark(census.api, member, PAIRED, field)]
    call = autoscaling.update_auto_scaling_group(
        AutoScalingGroupName=census.scaling_group["AutoScalingGroupName"],
        MaxSize=max(census.scaling_group["MaxSize"], PAIR),
        DesiredCapacity=PAIR,
    )
    return [Step(call, [Change(field, member.id, "joined by its successor")])]


def _remove(census: Census, member: Member, field: str, reader: Reader) -> list[Step]:
    if member.instance["LifecycleState"] == "EnteringStandby":
        return [wait(f"load balancers to let go of {member.name}", Change(field, member.id, "on standby"))]
    shrinks = _is_paired(census, member) and census.desired > census.scaling_group["MinSize"]
    call = autoscaling.terminate_instance_in_auto_scaling_group(
        InstanceId=member.id, ShouldDecrementDesiredCapacity=shrinks
    )
    terminate = Step(call, [Change(field, member.id, "terminated")], disruptive=True)
    return drain(census.api, member, field, reader) or [terminate]


def _stand_by(census: Census, old: Sequence[Member], field: str) -> list[Step]:
    serving = [member for member in old if member.instance["LifecycleState"] == "InService"]
    chosen = sorted(serving, key=lambda member: not marks(member))[: min(batch_size(census), 20)]
    if not chosen:
        return [wait("the old nodes to finish launching", Change(field, old[0].id, "replaced"))]
    if unmarked := [member for member in chosen if not marks(member)]:
        return [mark(census.api, member, RETIRING, field) for member in unmarked]
    call = autoscaling.enter_standby(
        AutoScalingGroupName=census.scaling_group["AutoScalingGroupName"],
        InstanceIds=[member.id for member in chosen],
        ShouldDecrementDesiredCapacity=False,
    )
    return [Step(call, [Change(field, member.id, "on standby") for member in chosen], disruptive=True)]
