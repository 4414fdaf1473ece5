"""etcd goes back to a snapshot, with no revision bump, while the operator runs."""

import shutil
import signal

import pytest

from clusterwright_sandbox.kubernetes.control_plane import ControlPlane
from clusterwright_sandbox.process import free_port
from clusterwright_sandbox.sandbox import install_crds
from e2e.install.release import Replica
from tests.support import eventually
from tests.support.msk import configuration
from tests.support.objects import annotate, wait_synced


@pytest.fixture(scope="module")
def control_plane(tmp_path_factory):
    with ControlPlane(tmp_path_factory.mktemp("restored")) as control_plane:
        install_crds(control_plane.kube)
        yield control_plane


@pytest.fixture
def kube(control_plane):
    return control_plane.kube


def test_edits_are_seen_again(sandbox, control_plane, kube, cloud, tmp_path):
    def apply(name, partitions):
        return kube.apply(configuration(name, [f"num.partitions={partitions}"]))

    def in_cloud(obj):
        kafka, arn = cloud.aws("kafka"), wait_synced(kube, obj, 60)["status"]["externalName"]
        revision = kafka.describe_configuration(Arn=arn)["LatestRevision"]["Revision"]
        return kafka.describe_configuration_revision(Arn=arn, Revision=revision)["ServerProperties"].strip()

    port = free_port()
    replica = Replica(sandbox.start_operator("--poll=3600", f"--metrics-port={port}"), port, None)
    wait_synced(kube, apply("edited", 1))
    with control_plane.stopped() as data:
        shutil.copytree(data, tmp_path / "snapshot")
    wait_synced(kube, apply("newer", 1))
    for number in range(300):  # So that the restored cluster does not catch up with these versions.
        annotate(kube, configuration("newer"), {"number": str(number)})
    wait_synced(kube, apply("edited", 2))
    replica.wait_ready()

    mark = cloud.mark()
    with control_plane.stopped() as data:
        shutil.rmtree(data)
        shutil.copytree(tmp_path / "snapshot", data)
        eventually(lambda: not replica.get("/readyz").ok)
        replica.process.send_signal(signal.SIGSTOP)
    try:
        # It has the generation that the operator has already seen, and comes before any watch is back.
        edit = apply("edited", 3)
    finally:
        replica.process.send_signal(signal.SIGCONT)
    assert in_cloud(edit) == b"num.partitions=3"
    replica.wait_ready()
    assert in_cloud(apply("edited", 4)) == b"num.partitions=4"
    assert replica.metric("objects", kind="MskConfiguration", condition="Ready") == 1
    assert [call.operation for call in cloud.writes(mark)] == ["UpdateConfiguration"] * 2
