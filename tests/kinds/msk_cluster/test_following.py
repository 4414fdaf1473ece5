"""Clusters that name no revision follow what their MskConfiguration says, and nobody else."""

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import sent, spec, stored
from tests.support.msk import configuration
from tests.support.objects import edited
from tests.support.rig import Rig

WEEK, HOUR, MONTH = (f"log.retention.hours={hours}" for hours in (168, 1, 720))
RESTART = "UpdateClusterConfiguration"
OBSERVED = {"managementPolicies": ["Observe"], "annotations": {"crossplane.io/external-name": "tuning"}}


class Scene:
    """A configuration and a cluster that follows it."""

    def __init__(self, rig, by, tuning=None):
        self.cloud, self.kafka = rig.cloud, rig.cloud.aws("kafka")
        self.tuning = tuning or rig.create(configuration(properties=[WEEK]))
        self.arn = self.tuning.status["externalName"]
        self.manifest = spec({f"configurationInfo.{by}": self.arn if by == "arn" else {"name": "tuning"}})
        self.cluster = rig.create(self.manifest)
        self.mark = self.cloud.mark()

    def follow(self):
        return self.cluster.settle()

    def revise_by_hand(self, properties=HOUR, **more):
        self.kafka.update_configuration(Arn=self.arn, ServerProperties=properties.encode(), **more)

    def apply_by_hand(self, revision):
        self.cloud.msk.change("orders", CurrentBrokerSoftwareInfo={"ConfigurationRevision": revision})

    @property
    def restarts(self):
        return sent(self.cloud, self.mark).count(RESTART)

    @property
    def running(self):
        revision = stored(self.cloud, s.REVISION)
        reply = self.kafka.describe_configuration_revision(Arn=self.arn, Revision=revision)
        return reply["ServerProperties"].decode().strip()


@pytest.fixture(params=["arn", "arnRef"])
def scene(request, rig):
    return Scene(rig, request.param)


@pytest.mark.parametrize("status", ["kept", "lost"])
@pytest.mark.parametrize("trouble", [None, "throttle", "denied"])
@pytest.mark.slow
def test_a_revision_made_by_hand_and_its_repair_restart_nothing(trouble, status, scene, cloud):
    def follow():
        if status == "lost":
            scene.cluster.wipe_status()
        assert scene.follow().holds("Synced")

    scene.revise_by_hand()
    follow()
    if status == "lost":
        scene.tuning.wipe_status()
    if trouble:
        with cloud.fault(operation="UpdateConfiguration", error=trouble):
            scene.tuning.run()
        assert not scene.tuning.holds("Synced")
        assert scene.tuning.status["atProvider"]["revision"] == 1
        follow()
    reported = scene.tuning.restart().converge().status["atProvider"]
    assert (reported["revision"], reported["latestRevision"]["revision"]) == (1, 3)
    follow()
    assert scene.restarts == 0

    scene.tuning.edit(configuration(properties=[MONTH])).converge()
    follow()
    assert (scene.restarts, scene.running) == (1, MONTH)


def test_a_new_cluster_does_not_start_on_a_revision_made_by_hand(scene, rig, cloud):
    scene.revise_by_hand()
    with cloud.fault(operation="UpdateConfiguration", error="denied"):
        scene.tuning.run()
    second = edited(scene.manifest, {"clusterName": "second"})
    rig.create(second | {"metadata": {"name": "second"}})
    assert stored(cloud, s.REVISION, "second") == 1


def test_a_copy_of_our_description_does_not_make_a_revision_ours(scene, cloud):
    scene.revise_by_hand(
        Description=scene.kafka.describe_configuration(Arn=scene.arn)["LatestRevision"]["Description"]
    )
    scene.follow()
    scene.tuning.converge()
    assert scene.follow().holds("Synced")
    assert scene.restarts == 0


def test_a_take_over_does_not_make_a_revision_ours(scene, rig, cloud):
    scene.revise_by_hand()
    heir = configuration(properties=[WEEK], annotations={"clusterwright.io/take-over-from": "rig"})
    scene.tuning = rig.add(Rig(cloud, "heir").create(heir).body)
    assert scene.follow().holds("Synced")
    assert (scene.restarts, scene.tuning.status["atProvider"]["latestRevision"]["revision"]) == (0, 3)


def test_a_revision_made_by_hand_is_followed_once_the_spec_says_the_same(scene):
    scene.revise_by_hand(MONTH)
    scene.tuning.edit(configuration(properties=[MONTH])).converge()
    assert scene.follow().holds("Synced")
    assert (scene.restarts, scene.running) == (1, MONTH)


def test_brokers_that_were_moved_by_hand_are_reported_and_come_back_with_the_repair(scene, cloud):
    scene.revise_by_hand()
    scene.apply_by_hand(2)
    with cloud.fault(operation="UpdateConfiguration", error="denied"):
        scene.tuning.run()
    assert "the brokers run revision 2" in scene.follow().message
    assert scene.restarts == 0
    scene.tuning.restart().converge()
    assert scene.follow().holds("Synced")
    assert scene.running == WEEK


def test_brokers_never_restart_for_the_properties_that_they_have(scene):
    scene.revise_by_hand(WEEK)
    scene.apply_by_hand(2)
    scene.tuning.converge()
    assert scene.follow().holds("Synced")
    assert scene.restarts == 0


def test_an_observed_configuration_gives_only_the_properties_of_its_spec(rig, cloud):
    cloud.aws("kafka").create_configuration(Name="tuning", ServerProperties=WEEK.encode())
    scene = Scene(rig, "arnRef", rig.create(configuration(properties=[WEEK], **OBSERVED)))
    scene.revise_by_hand()
    assert "revision" not in scene.tuning.settle().status["atProvider"]
    assert scene.follow().holds("Synced")
    another = spec({"configurationInfo.arnRef": {"name": "tuning"}}, name="b")
    assert "does not have the properties" in rig.add(another).stall()
    assert sent(cloud, scene.mark) == []
    scene.tuning.edit(configuration(properties=[HOUR], **OBSERVED)).converge()
    scene.follow().approve().converge()
    assert scene.running == HOUR


def test_a_configuration_that_no_object_manages_is_followed_to_its_latest_revision(rig, cloud):
    arn = s.make_configuration(cloud)
    obj = rig.create(spec({s.ARN: arn}))
    cloud.aws("kafka").update_configuration(Arn=arn, ServerProperties=b"num.partitions=9")
    obj.converge()
    assert stored(cloud, s.REVISION) == 2


def test_a_role_that_may_not_read_revisions_rests_and_follows_nothing_blindly(rig, cloud):
    arn = s.make_configuration(cloud, revisions=2)
    cloud.fault(operation="DescribeConfigurationRevision", error="denied")
    obj = rig.create(spec({s.ARN: arn, s.REVISION: 2})).edit(spec({s.ARN: arn})).converge()
    cloud.aws("kafka").update_configuration(Arn=arn, ServerProperties=b"num.partitions=9")
    assert "permissions" in obj.stall()
    assert RESTART not in sent(cloud)


def test_a_new_revision_is_no_drift_but_an_outside_edit_is(rig, cloud):
    tuning = rig.create(configuration(properties=[WEEK]))
    manifest = spec(
        {"configurationInfo.arn": tuning.status["externalName"], "enhancedMonitoring": "PER_BROKER"}
    )
    follower = rig.create(manifest)
    tuning.edit(configuration(properties=[MONTH])).converge()
    follower.converge()
    assert len(cloud.writes(operation=RESTART)) == 1
    assert "DriftRepaired" not in [reason for reason, *_ in follower.events]
    cloud.msk.change(manifest["spec"]["forProvider"]["clusterName"], EnhancedMonitoring="DEFAULT")
    assert "DriftRepaired" in [reason for reason, *_ in follower.converge().events]
