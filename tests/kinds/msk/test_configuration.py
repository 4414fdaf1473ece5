import pytest

from clusterwright.kinds.msk_configuration.properties import parse_properties
from tests.kinds.msk import specs as s
from tests.kinds.msk.specs import sent, spec, stored
from tests.support.msk import configuration
from tests.support.rig import Rig

SPELLINGS = {
    "spaces": [" a = 1 ", "b\t=x=y"],
    "a file from Windows": ["\ufeff# Why\r\n\r\na=1\r\nb=x=y\r\n"],
    "colons": ["a: 1", "! Why", "b x=y"],
    "a repeated key": ["a=0", "b=x=y", "a=1"],
    "a continued line": ["a=1\nb=x\\\n    =y"],
    "a comment that ends in a backslash": ["# C:\\kafka\\", "a=1", "b=x=y"],
}


@pytest.mark.parametrize("lines", SPELLINGS.values(), ids=SPELLINGS)
def test_properties_are_read_as_java_reads_them(lines):
    assert parse_properties(lines) == {"a": "1", "b": "x=y"}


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


@pytest.mark.usefixtures("both_ways")
def test_adoption_and_take_over_restart_no_follower(rig, cloud):
    arn = cloud.aws("kafka").create_configuration(Name="tuning", ServerProperties=b"num.partitions = 3")[
        "Arn"
    ]
    follower, mark = rig.create(spec({s.ARN: arn})), cloud.mark()
    obj = rig.add(configuration())
    assert arn in obj.stall()
    obj.edit(configuration(annotations={"crossplane.io/external-name": arn})).converge()
    heir = Rig(cloud, "heir").create(configuration(annotations={"clusterwright.io/take-over-from": "rig"}))
    assert "heir" in obj.stall()
    follower.converge()
    assert sent(cloud, mark) == ["UpdateConfiguration"] * 2
    assert heir.status["atProvider"]["revision"] == 1


@pytest.mark.usefixtures("both_ways")
def test_a_revision_made_by_hand_is_undone_and_changes_no_owner(rig, cloud):
    obj, kafka = rig.create(configuration()), cloud.aws("kafka")
    arn = obj.status["externalName"]
    kafka.update_configuration(Arn=arn, ServerProperties=b"num.partitions=9")
    obj.converge()
    assert (
        kafka.describe_configuration_revision(Arn=arn, Revision=3)["ServerProperties"]
        == b"num.partitions=3\n"
    )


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
