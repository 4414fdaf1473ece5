from tests.support import condition
from tests.support.msk import configuration
from tests.support.objects import holds


def test_ready_outlives_a_short_outage_and_not_a_long_one(rig, cloud):
    obj = rig.create(configuration())
    with cloud.fault(service="kafka", error="denied"):
        obj.run()
        obj.run()
        assert obj.holds("Ready")
        assert obj.holds("Stale")
        condition(obj.body, "Stale")["lastTransitionTime"] = "2020-01-01T00:00:00Z"
        obj.restart().run()
        assert condition(obj.body, "Ready")["status"] == "Unknown"
        unknown = obj.status
        obj.run()
        assert obj.status == unknown
    obj.run()
    assert [each["type"] for each in obj.status["conditions"]] == ["Ready", "Synced"]
    assert holds(obj.body, "Ready")
