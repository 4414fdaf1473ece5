"""The settings of a self-managed group's Auto Scaling group, and the calls that change them."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from clusterwright.clouds.aws.calls import autoscaling
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.steps import Change, Impact, Step
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, GroupPath

LOWEST_PRICE = "lowest-price"
# Each field's name in the API, and the value that AWS takes when it is not set.
DISTRIBUTION: dict[GroupPath, tuple[str, object]] = {
    "instancesDistribution.onDemandBaseCapacity": ("OnDemandBaseCapacity", 0),
    "instancesDistribution.onDemandPercentageAboveBaseCapacity": ("OnDemandPercentageAboveBaseCapacity", 100),
    "instancesDistribution.spotAllocationStrategy": ("SpotAllocationStrategy", LOWEST_PRICE),
    "instancesDistribution.spotInstancePools": ("SpotInstancePools", 2),
    "instancesDistribution.maxPrice": ("SpotMaxPrice", ""),
}
TARGET_GROUPS: GroupPath = "targetGroupARNs"
ATTACHMENTS: dict[GroupPath, str] = {
    TARGET_GROUPS: "TargetGroupARNs",
    "classicLoadBalancerNames": "LoadBalancerNames",
}
ATTACHMENTS_PER_CALL = 10
METRICS, ALL_METRICS = "asgMetricsCollection", "all"
# Enough to tell "all" from a list. AWS adds others from time to time.
BASIC_METRICS = {
    *("GroupMinSize", "GroupMaxSize", "GroupDesiredCapacity", "GroupInServiceInstances"),
    *("GroupPendingInstances", "GroupStandbyInstances", "GroupTerminatingInstances", "GroupTotalInstances"),
}


def launch_settings(group: Group, template: Json, types: Sequence[str]) -> Json:
    if not group.mixed:
        return {"LaunchTemplate": template}
    launch = {
        "LaunchTemplateSpecification": template,
        "Overrides": [{"InstanceType": name} for name in types],
    }
    return {"MixedInstancesPolicy": {"LaunchTemplate": launch, "InstancesDistribution": _distribution(group)}}


def launch_changes(group: Group, live: Json, template: Json, types: Sequence[str]) -> Iterator[Change]:
    mix = live.get("MixedInstancesPolicy")
    running = running_template(live)
    if (current := {key: running.get(key) for key in template}) != template:
        yield Change(group.field(), current, template)
    if mixed_types(live) != (list(types) if group.mixed else []):
        yield Change(group.field(group.types_field), mixed_types(live) or None, list(types))
    if group.mixed and mix:
        wanted = _distribution(group)
        for field, (name, default) in DISTRIBUTION.items():
            found = mix.get("InstancesDistribution", {}).get(name, default)
            if name in wanted and wanted[name] != (_price(found) if name == "SpotMaxPrice" else found):
                yield Change(group.field(field), found, wanted[name])


def running_template(live: Json) -> Json:
    mixed = dig(live, "MixedInstancesPolicy.LaunchTemplate.LaunchTemplateSpecification")
    return dict(mixed or live.get("LaunchTemplate", {}))


def mixed_types(live: Json) -> list[str]:
    overrides = dig(live, "MixedInstancesPolicy.LaunchTemplate.Overrides") or ()
    return [each["InstanceType"] for each in overrides if "InstanceType" in each]


def _distribution(group: Group) -> Json:
    wanted: Json = {
        name: default if group.get(field) is None else group.get(field)
        for field, (name, default) in DISTRIBUTION.items()
    }
    if wanted["SpotAllocationStrategy"] != LOWEST_PRICE:
        del wanted["SpotInstancePools"]
    return wanted | {"SpotMaxPrice": _price(wanted["SpotMaxPrice"])}


def _price(value: object) -> str:
    """An empty string means the on-demand price."""
    return f"{Decimal(str(value)).normalize():f}" if value else ""


def listed_entries(group: Group) -> list[str]:
    """For `managed_fields`: what others attach or enable stays, and what we did is undone."""
    attached = [f"{field} {entry}" for field in ATTACHMENTS for entry in group.get(field) or ()]
    return attached + [f"{METRICS} {metric}" for metric in _metrics(group)]


def attachment_steps(group: Group, live: Json, context: Context) -> Iterator[Step]:
    for field, reply_key in ATTACHMENTS.items():
        name, present = live["AutoScalingGroupName"], set(live.get(reply_key, ()))
        if new := sorted(set(group.get(field) or ()) - present)[:ATTACHMENTS_PER_CALL]:
            yield Step(
                _attach(name, field, new), [Change(group.field(field), None, new)], impact=Impact.IN_PLACE
            )
        dropped = sorted(each for each in present if f"{field} {each}" in context.dropped)
        if old := dropped[:ATTACHMENTS_PER_CALL]:
            yield Step(_detach(name, field, old), [Change(group.field(field), old)], impact=Impact.DISRUPTIVE)


def _attach(name: str, field: GroupPath, ids: list[str]) -> Call:
    if field == TARGET_GROUPS:
        return autoscaling.attach_load_balancer_target_groups(AutoScalingGroupName=name, TargetGroupARNs=ids)
    return autoscaling.attach_load_balancers(AutoScalingGroupName=name, LoadBalancerNames=ids)


def _detach(name: str, field: GroupPath, ids: list[str]) -> Call:
    if field == TARGET_GROUPS:
        return autoscaling.detach_load_balancer_target_groups(AutoScalingGroupName=name, TargetGroupARNs=ids)
    return autoscaling.detach_load_balancers(AutoScalingGroupName=name, LoadBalancerNames=ids)


def metric_steps(group: Group, live: Json, context: Context) -> Iterator[Step]:
    name, field, wanted = live["AutoScalingGroupName"], group.field(METRICS), _metrics(group)
    present = {each["Metric"] for each in live.get("EnabledMetrics", ())}
    everything = ALL_METRICS in wanted
    if new := sorted((BASIC_METRICS if everything else wanted) - present):
        call = autoscaling.enable_metrics_collection(
            AutoScalingGroupName=name, Granularity="1Minute", Metrics=None if everything else new
        )
        yield Step(call, [Change(field, None, ALL_METRICS if everything else new)], impact=Impact.IN_PLACE)
    undone = [
        each
        for each in sorted(present - wanted)
        if context.dropped & {f"{METRICS} {each}", f"{METRICS} {ALL_METRICS}"}
    ]
    if undone and not everything:
        call = autoscaling.disable_metrics_collection(AutoScalingGroupName=name, Metrics=undone)
        yield Step(call, [Change(field, undone)], impact=Impact.IN_PLACE)


def _metrics(group: Group) -> set[str]:
    entries = group.as_self_managed.asg_metrics_collection or ()
    return {metric for entry in entries for metric in entry.metrics or [ALL_METRICS]}
