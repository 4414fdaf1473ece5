"""Puts a node on standby back into service when its roll is undone, and removes its successor instead.

Leaving standby raises the group's size by one, and the call that ends the successor lowers it again. The
node's annotation holds the size from before, so that this happens exactly once whenever the operator stops.
"""

from collections.abc import Sequence
from dataclasses import replace

from clusterwright.clouds.aws.calls import autoscaling
from clusterwright.engine.documents import dig
from clusterwright.engine.reader import Reader
from clusterwright.engine.steps import Change, Impact, Step, wait
from clusterwright.kinds.eks_cluster_config.nodes.drain import (
    CORDONED,
    RETURNING,
    drain,
    mark,
    marks,
    release,
)
from clusterwright.kinds.eks_cluster_config.nodes.node_status import Member, NodeStatus


def is_undoing(status: NodeStatus | None) -> bool:
    return status is not None and any(RETURNING in marks(member) for member in status.members)


def undo(status: NodeStatus, outdated: Sequence[Member], field: str, reader: Reader) -> list[Step]:
    """The next steps, for one node at a time. None if no node can return."""
    successors = [member for member in outdated if not member.stands_by]
    if returning := next((member for member in status.members if RETURNING in marks(member)), None):
        if returning.stands_by:
            return [_leave_standby(status, returning, field)]
        return _give_back_place(status, returning, successors, field, reader) or list(
            release(status.api, [returning], field)
        )
    wanted = [each for each in status.members if each.stands_by and each.ready and each not in outdated]
    if successors and (member := next(filter(marks, wanted), None)):
        return [mark(status.api, member, RETURNING, field, str(status.desired))]
    return []


def _leave_standby(status: NodeStatus, member: Member, field: str) -> Step:
    name, change = status.scaling_group["AutoScalingGroupName"], Change(field, member.id, "back in service")
    if member.instance["LifecycleState"] != "Standby":
        return wait(f"load balancers to let go of {member.name}", change, impact=Impact.IN_PLACE)
    if status.desired < status.scaling_group["MaxSize"]:
        call = autoscaling.exit_standby(AutoScalingGroupName=name, InstanceIds=[member.id])
    else:
        call = autoscaling.update_auto_scaling_group(AutoScalingGroupName=name, MaxSize=status.desired + 1)
    return Step(call, [change], impact=Impact.IN_PLACE)


def _give_back_place(
    status: NodeStatus, returned: Member, successors: Sequence[Member], field: str, reader: Reader
) -> list[Step]:
    size_before = dig(returned.node, "metadata.annotations")[RETURNING]
    others = [member for member in successors or status.active if member != returned]
    if size_before != str(status.desired - 1) or not others:
        return []
    if CORDONED in marks(returned):
        patch = {"metadata": {"annotations": {CORDONED: None}}, "spec": {"unschedulable": None}}
        call = status.api.objects("nodes").patch(returned.name, patch)
        return [Step(call, [Change(field, f"node {returned.name}", "uncordoned")], impact=Impact.IN_PLACE)]
    successor = min(others, key=lambda member: (not marks(member), member.ready))
    call = autoscaling.terminate_instance_in_auto_scaling_group(
        InstanceId=successor.id, ShouldDecrementDesiredCapacity=True
    )
    end = Step(call, [Change(field, successor.id, "terminated")], impact=Impact.DISRUPTIVE)
    if returned.instance["LifecycleState"] != "InService":
        return [replace(end, waits_for=f"{returned.name} to be back in service")]
    return drain(status.api, successor, field, reader) or [end]
