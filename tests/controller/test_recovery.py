"""What the recovery guide relies on. e2e/install/test_restore.py restores a real etcd."""

from clusterwright.kube.client import Kube, KubeError
from tests.support.msk import cluster
from tests.support.objects import current
from tests.support.rig import Rig


def test_starting_from_the_last_applied_commit_lets_a_later_one_remove_things(cloud):
    applied = cluster(changes={"tags": {"team": "shop"}})
    Rig(cloud, "lost").create(applied)
    recovered = Rig(cloud, "new", take_over_from=["lost"]).create(applied)
    recovered.edit(cluster()).converge()
    assert "team" not in cloud.msk.stored("orders")["Tags"]


def test_what_only_memory_holds_is_not_applied_to_a_restored_object(stepper, monkeypatch):
    """The restored spec never named the tag, so having applied it is no reason to remove it."""
    snapshot = stepper.settle(cluster())
    obj, request = stepper.apply(cluster(changes={"tags": {"newer": "1"}})), Kube.request
    mark = stepper.cloud.mark()

    def down_after_the_write(self, *arguments, **options):
        if stepper.cloud.writes(mark):
            raise KubeError(0, "the API server did not answer")
        return request(self, *arguments, **options)

    with monkeypatch.context() as patched:
        patched.setattr(Kube, "request", down_after_the_write)
        assert stepper.run(obj) == ["TagResource"]

    # The API server gets the snapshot's content, and a new list shows its generation too.
    stepper.kube.apply(cluster())
    for status in (None, snapshot["status"]):
        stepper.kube.patch("MskCluster", "orders", {"status": status}, subresource="status")
    stepper.on_event(snapshot, change=None)
    stepper.on_event(current(stepper.kube, obj))
    assert stepper.run(obj) == []
