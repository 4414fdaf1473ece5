"""What the user does while a pass runs."""

import itertools

import pytest

from clusterwright.kube.client import Kube
from tests.support.msk import cluster, configuration
from tests.support.objects import annotate, current, delete, edited, holds, patch

PAUSE = {"metadata": {"annotations": {"crossplane.io/paused": "true"}}}
STOPS = {
    "a pause": PAUSE,
    "a newer generation": {"spec": {"forProvider": {"tags": {"old": "1"}}}},
    "narrower policies": {"spec": {"managementPolicies": ["Observe"]}},
    "a stripped finalizer": {"metadata": {"finalizers": None}},
}
GUARDS = {
    "a pause": PAUSE,
    "Orphan": {"spec": {"deletionPolicy": "Orphan"}},
    "protection": {"spec": {"deletionProtection": True}},
    "narrower policies": {"spec": {"managementPolicies": ["Observe", "Update"]}},
}


def change(stepper, obj, how):
    return lambda: stepper.on_event(patch(stepper.kube, obj, how))


def retagged(stepper):
    """Its next pass has two writes to send."""
    stepper.settle(cluster(changes={"tags": {"old": "1"}}))
    return stepper.apply(cluster(changes={"tags": {"new": "1"}}))


def doomed(stepper):
    obj = stepper.settle(configuration(deletionProtection=False))
    delete(stepper.kube, obj)
    return stepper.on_event(current(stepper.kube, obj))


@pytest.mark.parametrize("how", STOPS.values(), ids=STOPS)
def test_the_very_next_write_is_stopped(stepper, how):
    obj = retagged(stepper)
    assert stepper.during_budget_wait("untag_resource", change(stepper, obj, how)) == []
    assert stepper.run(obj) == ["TagResource"]


@pytest.mark.parametrize("how", GUARDS.values(), ids=GUARDS)
def test_a_new_guard_stops_a_deletion_that_waits_for_the_budget(stepper, how):
    obj = doomed(stepper)
    acted = stepper.during_budget_wait("delete_configuration", change(stepper, obj, how))
    assert stepper.run(obj) + stepper.run(obj) == []
    assert acted


def test_so_does_a_duplicate(stepper):
    obj, successor = doomed(stepper), configuration("renamed", changes={"name": "tuning"})
    acted = stepper.during_budget_wait("delete_configuration", lambda: stepper.apply(successor))
    assert stepper.run(obj) + stepper.run(obj) == []
    assert acted


@pytest.mark.parametrize(("target", "writes"), [("tuning", []), ("another", ["DeleteConfiguration"])])
def test_so_does_an_object_that_refers_to_it_and_no_other(stepper, target, writes):
    obj, referrer = doomed(stepper), cluster(changes={"configurationInfo": {"arnRef": {"name": target}}})
    acted = stepper.during_budget_wait("delete_configuration", lambda: stepper.apply(referrer))
    assert stepper.run(obj) == writes
    assert acted


def test_later_writes_cost_no_kubernetes_request_and_a_reconcile_request_stops_none(stepper, monkeypatch):
    obj, seen, request = retagged(stepper), [], Kube.request

    def count(self, method, path, *rest, **options):
        if not path.endswith("/events"):
            seen.append(len(stepper.cloud.writes(mark)))
        return request(self, method, path, *rest, **options)

    def poke():
        stepper.on_event(annotate(stepper.kube, obj, {"crossplane.io/reconcile-requested-at": "now"}))

    mark = stepper.cloud.mark()
    monkeypatch.setattr(Kube, "request", count)
    stepper.during_budget_wait("untag_resource", poke)
    assert stepper.run(obj) == ["TagResource", "UntagResource"]
    assert set(seen) == {0, 2}


def test_what_a_stopped_pass_made_is_in_status_at_once_and_is_not_made_again(stepper):
    vpc = {"nat": {"gateway": "Disable"}}
    for_provider = {"metadata": {"name": "shop", "region": "us-east-1"}, "vpc": vpc}
    obj = stepper.apply(cluster("shop") | {"kind": "EksClusterConfig", "spec": {"forProvider": for_provider}})
    stepper.during_budget_wait("create_subnet", change(stepper, obj, PAUSE))
    first = stepper.run(obj)
    assert "CreateVpc" in first
    [made] = [each for each in stepper.cloud.aws("ec2").describe_vpcs()["Vpcs"] if not each["IsDefault"]]
    parts = current(stepper.kube, obj)["status"]["parts"].values()
    assert made["VpcId"] in [part.get("id") for part in parts]
    assert all("id" in part for part in parts if "createdAt" in part)

    stepper.controller.start_term()
    stepper.on_event(annotate(stepper.kube, obj, {"crossplane.io/paused": None}))
    stepper.until(obj, lambda _: stepper.cloud.writes(operation="CreateCluster"))
    for operation in ("CreateVpc", "CreateInternetGateway"):
        assert len(stepper.cloud.writes(operation=operation)) == 1


def test_a_field_that_was_never_sent_is_not_undone(stepper):
    arn = stepper.settle(cluster())["status"]["externalName"]
    stepper.cloud.aws("kafka").tag_resource(ResourceArn=arn, Tags={"team": "theirs"})
    obj = stepper.apply(cluster(changes={"tags": {"team": "mistake"}}))
    stepper.during_budget_wait("tag_resource", lambda: stepper.apply(cluster()))
    assert stepper.run(obj) + stepper.run(obj) == []
    assert holds(current(stepper.kube, obj), "Synced")


def test_a_creation_that_was_stopped_can_be_pointed_elsewhere(stepper):
    corrected = edited(configuration(), {"region": "eu-west-1"})
    stepper.during_budget_wait("create_configuration", lambda: stepper.apply(corrected))
    stepper.until(stepper.apply(configuration()), lambda found: holds(found, "Synced"))
    assert [call.region for call in stepper.cloud.writes()] == ["eu-west-1"]


def test_an_object_that_is_edited_during_every_cloud_call_is_still_written(stepper):
    stepper.settle(configuration())
    numbers = itertools.count()
    obj = stepper.apply(cluster())
    edits = stepper.during_budget_wait(
        None, lambda: stepper.apply(cluster(changes={"tags": {"n": str(next(numbers))}})), times=1000
    )
    assert [operation for _ in range(4) for operation in stepper.run(obj)] == ["CreateCluster"]
    assert len(edits) > 1
