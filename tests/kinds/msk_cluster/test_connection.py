"""The connection Secret names brokers that serve, and changes only when it must."""

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import sent, spec

IAM = "clusterEndpointIAM"
LARGE = {s.COUNT: 30, s.IAM: True}


def test_the_secret_has_crossplanes_keys_and_changes_only_with_the_listeners(rig):
    large = {s.COUNT: 9, s.IAM: True}
    obj = rig.create(spec(large))
    first = obj.outcome.connection
    filled = {"zookeeperEndpointPlain", "zookeeperEndpointTls", "clusterEndpointIAM"}
    assert {key for key, value in first.items() if value} == filled
    assert first.keys() - filled == {
        f"clusterEndpoint{name}"
        for name in ("Plain", "Tls", "Scram", "TlsPublic", "IAMPublic", "ScramPublic")
    }
    assert all(obj.restart().run().connection == first for _ in range(5))
    assert obj.edit(spec(large | {s.JMX: True})).converge().outcome.connection == first
    assert (
        ":9198"
        in obj.edit(spec(large | {s.PUBLIC: s.OPEN}))
        .converge()
        .outcome.connection["clusterEndpointIAMPublic"]
    )


def test_the_brokers_outlast_a_lost_status_and_growth(rig):
    obj = rig.create(spec(LARGE))
    first = obj.published
    assert obj.wipe_status().converge().published == first
    assert obj.edit(spec(LARGE | {s.COUNT: 60})).converge().published == first


@pytest.mark.parametrize(
    "spoil",
    [
        lambda hosts: hosts.replace("b-", "b-99", 1),
        lambda hosts: hosts.replace(":9098", ":9092"),
        lambda hosts: hosts.replace("amazonaws.com", "example.com"),
        lambda hosts: hosts.partition(",")[0],
        lambda hosts: ",".join([hosts.partition(",")[0]] * 3),
    ],
    ids=["gone", "other port", "other domain", "too few", "repeated"],
)
def test_wrong_brokers_are_not_kept(rig, spoil):
    obj = rig.create(spec(LARGE))
    obj.published = wrong = {IAM: spoil(obj.published[IAM])}
    assert obj.wipe_status().converge().published[IAM] != wrong[IAM]


def test_a_role_that_may_not_list_nodes_still_gets_brokers(rig, cloud):
    obj = rig.create(spec(LARGE))
    with cloud.fault(operation="ListNodes", error="denied"):
        assert len(obj.wipe_status().converge().published[IAM].split(",")) == 3


def test_a_ready_cluster_has_its_secret_before_its_public_access_opens(rig):
    obj = rig.add(spec({s.IAM: True, s.PUBLIC: s.OPEN}))
    assert ":9098" in obj.until(lambda: obj.holds("Ready")).published.get(IAM, "")
    assert ":9198" in obj.converge().published["clusterEndpointIAMPublic"]


def test_a_new_listener_does_not_wait_for_the_updates_after_it(rig, cloud):
    obj = rig.create(spec({s.IAM: True})).edit(spec({s.IAM: True, s.SCRAM: True, s.JMX: True}))
    obj.until(lambda: "UpdateMonitoring" in sent(cloud))
    assert ":9096" in obj.published["clusterEndpointScram"]
