"""Edits and deletion of a configuration."""

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import sent, spec, stored
from tests.support.msk import configuration


@pytest.mark.usefixtures("both_ways")
def test_only_a_real_change_makes_a_revision_and_moves_followers(rig, cloud):
    obj = rig.create(configuration(properties=["num.partitions=3", "num.io.threads=8"]))
    follower, mark = rig.create(spec({s.ARN: obj.status["externalName"]})), cloud.mark()
    respelt = ["# Tuned\nnum.io.threads = 8\n", "num.partitions=3"]
    obj.edit(configuration(properties=respelt)).converge()
    assert sent(cloud, mark) == []

    obj.edit(configuration(properties=respelt, changes={"description": "Tuned"})).converge()
    follower.converge()
    assert sent(cloud, mark) == ["UpdateConfiguration"]

    obj.edit(configuration()).converge()
    follower.converge()
    assert obj.status["atProvider"]["revision"] == stored(cloud, s.REVISION) == 3


def test_deletion_waits_while_a_cluster_uses_it(rig, cloud):
    obj = rig.create(configuration())
    follower = rig.create(spec({s.ARN: obj.status["externalName"]}))
    assert not obj.begin_deletion().run().released
    assert "in use" in obj.message
    assert not obj.holds("Stalled")
    follower.delete()
    obj.delete()
    assert "msk.configurations" not in cloud.inventory()


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"properties": ["# Nothing"]}, "properties"),
        ({"properties": ["num.partitons=3"]}, "num.partitons"),
        ({"kafkaVersions": ["3.8.x"]}, "kafkaVersions"),
    ],
)
def test_a_bad_edit_is_named_and_makes_no_revision(changes, named, rig):
    obj = rig.create(configuration())
    assert named in obj.edit(configuration(changes=changes)).stall()
    assert obj.status["atProvider"]["latestRevision"]["revision"] == 1


def test_removing_the_kafka_versions_is_refused_by_name(rig):
    limited = configuration(changes={"kafkaVersions": ["3.6.0"]})
    obj = rig.create(limited)
    assert "kafkaVersions" in obj.edit(configuration()).settle().message
    obj.edit(limited).converge()
