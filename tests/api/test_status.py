from clusterwright.api.managed import Managed
from clusterwright.api.status import status_of
from clusterwright.engine.errors import Waiting
from clusterwright.engine.outcome import Outcome
from clusterwright.engine.problems import Problem, Reason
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


def test_waiting_for_a_reference_is_no_error():
    def reason(*problems):
        status = status_of(Managed(configuration()), Outcome(problems=list(problems)), None, None)
        return condition({"status": status}, "Synced")["reason"]

    waits = Problem.of(Waiting("its target")), Problem("no value yet", stalls=False, reason=Reason.UNRESOLVED)
    assert reason(*waits) == "ReconcilePending"
    assert reason(*waits, Problem("throttled", stalls=False, reason=Reason.CLOUD_ERROR)) == "ReconcileError"
