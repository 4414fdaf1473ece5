"""An edit that comes while the cloud is still at work on an earlier spec."""

from clusterwright.engine.steps import Impact
from tests.engine.toy import Box, Toy
from tests.support import eks, msk
from tests.support.objects import edited


def test_a_revert_during_an_operation_is_not_planned_as_nothing(rig, cloud):
    small, large = msk.cluster(), msk.cluster(changes={"numberOfBrokerNodes": 6})
    obj = rig.create(small)
    cloud.set_durations({"msk.update": 10_000})
    obj.edit(large).run()
    retagged = obj.edit(edited(large, {"tags": {"team": "shop"}})).plan()
    assert not any(step.provisional for _, step in retagged)

    [(_, step)] = obj.edit(small).plan()
    assert (step.provisional, step.impact) == (True, Impact.DISRUPTIVE)
    assert "update_broker_count" in step.waits_for


def test_the_clusters_role_keeps_its_policies_while_auto_mode_may_be_coming_on(rig, cloud):
    obj = rig.create(eks.cluster())
    cloud.set_durations({"eks.update_network": 10_000})
    obj.edit(eks.cluster(spec={"autoModeConfig": {"enabled": True}}))
    obj.until(lambda: cloud.writes(operation="UpdateClusterConfig"))
    obj.edit(eks.cluster()).run()
    assert not cloud.writes(operation="DetachRolePolicy")

    cloud.set_durations({"eks.update_network": 1})
    obj.converge()
    assert cloud.writes(operation="DetachRolePolicy")


class SlowBox(Box):
    tagging_is_slow = True

    def operation_id(self, reply):
        return "operation"

    def finished(self, operation, context):
        return True


def test_a_field_that_left_the_spec_during_its_operation_outlasts_a_stale_read(clock):
    toy, plain = Toy(), SlowBox(key="root")
    toy.cloud.put("root")
    before = toy.cloud.boxes["root"]
    assert toy.run(SlowBox(key="root", tags={"brief": "1"})) == ["tag root"]
    after = toy.cloud.boxes["root"]

    toy.set(generation=2)
    toy.cloud.boxes["root"] = before
    assert toy.run(plain) == []
    toy.cloud.boxes["root"] = after
    assert toy.run(plain) == ["tag root"]
    assert "brief" not in toy.cloud.boxes["root"]["tags"]
