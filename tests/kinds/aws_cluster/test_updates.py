"""Edits of a live cluster."""

import pytest

from clusterwright.engine.documents import nest
from tests.kinds.aws_cluster.support import NAME
from tests.support.google import cluster, masks, put, stored

ROOT, MAIN = "controlPlane.rootVolume", "controlPlane.mainVolume"


def test_leaving_gp3_clears_the_settings_that_google_filled_in(rig, cloud):
    obj = rig.create(cluster(nest({f"{ROOT}.volumeType": "GP3"})))
    obj.edit(cluster(nest({f"{ROOT}.volumeType": "GP2"}))).converge()
    assert masks(cloud)[-1] == f"{ROOT}.iops,{ROOT}.throughput,{ROOT}.volumeType"
    assert "GP3" in obj.edit(cluster(nest({f"{ROOT}.iops": 4000}))).stall()


@pytest.mark.parametrize(
    ("version", "reason"),
    [
        ("1.33.4-gke.900", "cannot skip a minor version"),
        ("1.29.8-gke.1800", "never downgraded"),
        ("1.31.0-gke.1", "not a supported version"),
    ],
)
def test_a_version_that_cannot_be_reached_holds_up_nothing_else(rig, cloud, version, reason):
    obj, mark = rig.create(cluster({"controlPlane": {"version": "1.30.3-gke.100"}})), cloud.mark()
    obj.edit(cluster({"controlPlane": {"version": version, "instanceType": "m5.xlarge"}}))
    obj.until(lambda: obj.holds("Stalled") and not obj.outcome.waits)
    assert reason in obj.message
    assert masks(cloud, mark) == ["controlPlane.instanceType"]


def test_a_change_between_our_read_and_our_write_is_not_overwritten(rig, cloud, either_way):
    obj = rig.create(cluster())
    rivals = [{"theirs": "1"}]
    obj.before_write = lambda: rivals and put(cloud, NAME, annotations=rivals.pop())
    obj.edit(cluster({"annotations": {"ours": "1"}})).converge()
    assert {"ours", "theirs"} <= stored(cloud, NAME)["annotations"].keys()


def administered_by(*names):
    return cluster({"authorization": {"adminUsers": [{"username": f"{name}@example.com"} for name in names]}})


@pytest.mark.parametrize(
    ("names", "impact"), [(["a", "b", "c"], "in-place"), (["a", "c"], "disruptive"), (["c"], "destructive")]
)
def test_a_change_of_administrators_states_who_is_left(rig, names, impact):
    [(_, step)] = rig.create(administered_by("a", "b")).edit(administered_by(*names)).plan()
    assert (step.impact, step.widens_access) == (impact, True)


def test_a_typo_does_not_replace_the_only_administrator_unasked(rig, cloud):
    obj = rig.create(administered_by("admin"))
    assert "nobody who administers" in obj.edit(administered_by("amdin")).stall()
    assert stored(cloud, NAME)["authorization"]["adminUsers"] == [{"username": "admin@example.com"}]
    obj.approve().converge()
    assert stored(cloud, NAME)["authorization"]["adminUsers"] == [{"username": "amdin@example.com"}]


def test_an_administrator_whom_an_outsider_replaced_comes_back_unasked(rig, cloud):
    obj = rig.create(administered_by("admin"))
    put(cloud, NAME, authorization={"adminUsers": [{"username": "intruder@example.com"}]})
    obj.converge()
    assert stored(cloud, NAME)["authorization"]["adminUsers"] == [{"username": "admin@example.com"}]
