"""Replaces a self-managed group's outdated nodes, a few at a time, each after its successor is Ready.

An old node goes on standby. That keeps it running, and makes Auto Scaling launch a successor without any
change to the sizes that an autoscaler owns. Each step follows from the cloud's state, so a restart resumes.

Standby also takes a node out of its load balancers, so the only node behind one is paired instead: the
group grows to two, and shrinks again in the very call that ends the old node.
"""

from collections.abc import Callable, Iterator, Sequence

from clusterwright.clouds.aws.calls import autoscaling
from clusterwright.engine.reader import Reader
from clusterwright.engine.steps import Change, Impact, Step, refuse, wait
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.drain import (
    PAIRED,
    RETIRING,
    batch_size,
    drain,
    mark,
    marks,
    release,
)
from clusterwright.kinds.eks_cluster_config.nodes.node_status import Member, NodeStatus
from clusterwright.kinds.eks_cluster_config.nodes.undo import undo

PAIR = 2


def may_be_paired(scaling_group: Json, node_status: NodeStatus | None) -> bool:
    if node_status is None:
        return _is_balanced(scaling_group)
    return any(PAIRED in marks(member) for member in node_status.members)


def _is_balanced(scaling_group: Json) -> bool:
    return bool(scaling_group.get("TargetGroupARNs") or scaling_group.get("LoadBalancerNames"))


def roll(
    node_status: NodeStatus,
    outdated: Sequence[Member],
    field: str,
    reader: Reader,
    with_room: Callable[[Sequence[Member], Sequence[Step]], list[Step]],
) -> Iterator[Step]:
    """`with_room` holds the steps that drain some nodes until their pods have somewhere to go."""
    if undoing := undo(node_status, outdated, field, reader):
        yield from undoing
        return
    old_ids = {member.id for member in outdated}
    leaving = [
        member for member in node_status.members if _has_successor(node_status, member, member.id in old_ids)
    ]
    staying = [member for member in node_status.active if member not in leaving]
    old = [member for member in staying if member.id in old_ids]
    new = [member for member in staying if member.id not in old_ids]
    yield from release(node_status.api, new, field)
    if not (old or leaving):
        return
    remaining = Change(field, f"{len(old) + len(leaving)} nodes to replace", "none")
    broken = [member for member in old if not member.ready][: batch_size(node_status)]
    if len(node_status.active) < node_status.desired or not all(member.ready for member in new):
        # Nothing more is given up until the new settings have proved themselves.
        shortfall = node_status.shortfall(reader)
        if shortfall.overdue:
            yield refuse(remaining, f"the roll has stopped, and the old nodes stay: {shortfall.text}")
        else:
            yield wait(
                f"new nodes, before old ones are drained: {shortfall.text}",
                remaining,
                impact=Impact.DISRUPTIVE,
            )
        return
    # One that serves nothing needs no successor first.
    steps = [step for member in broken or leaving for step in _remove(node_status, member, field, reader)]
    if steps and not broken:
        steps = with_room(leaving, steps)
    alone = node_status.desired == 1 and _is_balanced(node_status.scaling_group)
    yield from steps or (_pair(node_status, old[0], field) if alone else _stand_by(node_status, old, field))


def _has_successor(node_status: NodeStatus, member: Member, outdated: bool) -> bool:
    """Such a node goes even if the edit is undone, unless `undo` has taken it back."""
    if member.stands_by:
        return outdated or bool(marks(member))
    return _is_paired(node_status, member)


def _is_paired(node_status: NodeStatus, member: Member) -> bool:
    return PAIRED in marks(member) and node_status.desired >= PAIR


def _pair(node_status: NodeStatus, member: Member, field: str) -> list[Step]:
    if PAIRED not in marks(member):
        return [mark(node_status.api, member, PAIRED, field)]
    call = autoscaling.update_auto_scaling_group(
        AutoScalingGroupName=node_status.scaling_group["AutoScalingGroupName"],
        MaxSize=max(node_status.scaling_group["MaxSize"], PAIR),
        DesiredCapacity=PAIR,
    )
    return [Step(call, [Change(field, member.id, "joined by its successor")], impact=Impact.IN_PLACE)]


def _remove(node_status: NodeStatus, member: Member, field: str, reader: Reader) -> list[Step]:
    if member.instance["LifecycleState"] == "EnteringStandby":
        return [
            wait(
                f"load balancers to let go of {member.name}",
                Change(field, member.id, "on standby"),
                impact=Impact.DISRUPTIVE,
            )
        ]
    shrinks = _is_paired(node_status, member) and node_status.desired > node_status.scaling_group["MinSize"]
    call = autoscaling.terminate_instance_in_auto_scaling_group(
        InstanceId=member.id, ShouldDecrementDesiredCapacity=shrinks
    )
    terminate = Step(call, [Change(field, member.id, "terminated")], impact=Impact.DISRUPTIVE)
    return drain(node_status.api, member, field, reader) or [terminate]


def _stand_by(node_status: NodeStatus, old: Sequence[Member], field: str) -> list[Step]:
    serving = [member for member in old if member.instance["LifecycleState"] == "InService"]
    chosen = sorted(serving, key=lambda member: not marks(member))[: min(batch_size(node_status), 20)]
    if not chosen:
        return [
            wait(
                "the old nodes to finish launching",
                Change(field, old[0].id, "replaced"),
                impact=Impact.DISRUPTIVE,
            )
        ]
    if unmarked := [member for member in chosen if not marks(member)]:
        return [mark(node_status.api, member, RETIRING, field) for member in unmarked]
    call = autoscaling.enter_standby(
        AutoScalingGroupName=node_status.scaling_group["AutoScalingGroupName"],
        InstanceIds=[member.id for member in chosen],
        ShouldDecrementDesiredCapacity=False,
    )
    return [
        Step(call, [Change(field, member.id, "on standby") for member in chosen], impact=Impact.DISRUPTIVE)
    ]
