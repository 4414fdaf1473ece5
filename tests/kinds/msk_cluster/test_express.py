"""An upgrade to Express brokers, which the user runs in AWS, is left alone."""

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import refusals, sent, spec, stored

STANDARD, EXPRESS = "kafka.m7g.large", "express.m7g.large"
COMBINED = f"{STANDARD}-{EXPRESS}"
BEFORE = {s.TYPE: STANDARD, s.VERSION: "3.9.x.kraft", s.VOLUME: 100}
AFTER = BEFORE | {s.TYPE: EXPRESS, s.VOLUME: None}
EDITS = {
    "none": BEFORE,
    "to Express": AFTER,
    "to the combined type, and more": BEFORE | {s.TYPE: COMBINED, s.COUNT: 9},
    "storage and monitoring": BEFORE | {s.VOLUME: 200, s.JMX: True},
}


def set_type(cloud, instance_type):
    held = cloud.msk.stored("orders")
    cloud.aws("kafka").update_broker_type(
        ClusterArn=held["ClusterArn"], CurrentVersion=held["CurrentVersion"], TargetInstanceType=instance_type
    )
    cloud.msk.wait_for("orders")


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("settings", EDITS.values(), ids=EDITS)
def test_only_tags_change_while_the_type_is_combined(settings, rig, cloud):
    obj, mark = rig.create(spec(BEFORE)), cloud.mark()
    set_type(cloud, COMBINED)
    obj.edit(spec(settings | {"tags.team": "shop"}))
    assert "upgrade to Express brokers is under way" in obj.stall()
    assert "under way" in obj.wipe_status().settle().status["atProvider"]["stateReason"]
    assert obj.holds("Ready")
    assert set(sent(cloud, mark)) == {"TagResource"}


@pytest.mark.parametrize(("last", "settings"), [(EXPRESS, AFTER), (STANDARD, BEFORE)])
def test_held_edits_go_on_once_the_upgrade_is_completed_or_rolled_back(last, settings, rig, cloud):
    obj, mark = rig.create(spec(BEFORE)), cloud.mark()
    set_type(cloud, COMBINED)
    obj.edit(spec(settings | {s.JMX: True})).stall()
    set_type(cloud, last)
    obj.converge()
    assert (sent(cloud, mark), stored(cloud, s.TYPE)) == (["UpdateMonitoring"], last)


def test_a_spec_that_lags_a_completed_upgrade_is_told_the_new_type(rig, cloud):
    obj, mark = rig.create(spec(BEFORE)), cloud.mark()
    set_type(cloud, COMBINED)
    set_type(cloud, EXPRESS)
    assert f"set it to {EXPRESS}" in obj.stall()
    assert sent(cloud, mark) == []


def test_a_combined_type_in_the_spec_starts_nothing(rig, cloud):
    obj, mark = rig.create(spec(BEFORE)), cloud.mark()
    assert "combined type" in obj.edit(spec(BEFORE | {s.TYPE: COMBINED})).stall()
    assert "combined type" in rig.add(spec(BEFORE | {s.TYPE: COMBINED}, "other")).stall()
    assert sent(cloud, mark) == []


@pytest.mark.usefixtures("both_ways")
def test_express_brokers_get_no_invented_block_and_written_storage_is_explained(rig, cloud):
    express = {s.TYPE: "express.m7g.large"}
    obj = rig.create(spec(express))
    [create] = cloud.writes()
    assert "LoggingInfo" not in create.params
    assert "StorageInfo" not in create.params["BrokerNodeGroupInfo"]
    obj.edit(spec({s.TYPE: "express.m7g.xlarge", s.JMX: True})).converge()
    assert "storageInfo" in obj.edit(spec({s.TYPE: "express.m7g.xlarge", s.JMX: True, s.VOLUME: 9})).stall()
    assert "storageInfo" in rig.add(spec(express | {s.VOLUME: 100}, "other")).stall()
    assert refusals(cloud) == []
