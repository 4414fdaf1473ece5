"""Anonymous access is always written out, and nobody is cut off unasked."""

import random

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import exported, sent, spec, stored
from tests.support.objects import edited

ADOPTING = {"annotations": {"crossplane.io/external-name": "orders"}}
MUTUAL_TLS = {s.TLS: True, s.AUTHORITIES: [s.AUTHORITY]}
SEEDS = [*range(12), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(12, 200))]


def silent(**envelope):
    return edited(spec(**envelope), {"clientAuthentication": None})


def listeners(obj):
    return {key for key, hosts in obj.published.items() if hosts}


UNWRITTEN = {
    "no block": silent(),
    "an empty block": spec({"clientAuthentication": {}}),
    "schemes that are off": spec({s.IAM: False, s.AUTHORITIES: []}),
    "nobody at all": spec({s.ANONYMOUS: False}),
    "a scheme beside plaintext": spec({s.IAM: True, s.CLIENT_BROKER: "TLS_PLAINTEXT"}),
}


@pytest.mark.parametrize("manifest", UNWRITTEN.values(), ids=UNWRITTEN)
def test_no_cluster_is_created_open_unless_that_is_written_out(manifest, rig, cloud):
    obj = rig.add(manifest)
    [(_, step)] = obj.plan()
    assert s.ANONYMOUS in step.refusal
    assert s.ANONYMOUS in obj.stall()
    assert sent(cloud) == []


def random_access(choose):
    """Schemes are written out, since dropping one is refused."""
    settings = {scheme: choose([True, False, False]) for scheme in (s.IAM, s.SCRAM, s.TLS)}
    anonymous = choose([None, None, False, True]) if any(settings.values()) else True
    in_transit = choose(["TLS", "TLS_PLAINTEXT"]) if anonymous else "TLS"
    return settings | {s.ANONYMOUS: anonymous, s.CLIENT_BROKER: in_transit}


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_one_spec_gives_the_same_access_whether_created_or_edited_to(seed, rig, cloud):
    cloud.set_switches({"msk.sasl_allows_tls_plaintext": True})
    choose = random.Random(seed).choice
    first, *edits = (random_access(choose) for _ in range(3))
    obj = rig.create(spec(first))
    for settings in edits:
        obj.edit(spec(settings)).converge()
    assert listeners(obj) == listeners(rig.create(spec(edits[-1], "born")))
    for name in ("orders", "born"):
        assert stored(cloud, s.ANONYMOUS, name) is bool(edits[-1][s.ANONYMOUS])
    assert s.refusals(cloud) == []


@pytest.mark.usefixtures("both_ways")
def test_an_open_cluster_whose_spec_never_mentioned_access_is_left_alone(rig, cloud):
    cloud.msk.create("orders")
    obj, mark = rig.create(silent(**ADOPTING)), cloud.mark()
    obj.wipe_status().converge().edit(edited(silent(), {"numberOfBrokerNodes": 6})).converge()
    assert sent(cloud, mark) == ["UpdateBrokerCount"]


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("answer", [True, False])
def test_an_open_cluster_whose_spec_implies_closed_waits_for_either_value(answer, rig, cloud):
    cloud.msk.create("orders")
    obj = rig.create(silent(**ADOPTING)).edit(spec({s.IAM: True}))
    obj.until(lambda: stored(cloud, s.IAM) and not obj.outcome.waits)
    mark = cloud.mark()
    assert s.ANONYMOUS in obj.wipe_status().stall()
    assert (obj.holds("Ready"), obj.holds("Synced"), sent(cloud, mark)) == (True, False, [])
    assert stored(cloud, s.ANONYMOUS)
    obj.edit(spec({s.IAM: True, s.ANONYMOUS: answer})).converge()
    assert stored(cloud, s.ANONYMOUS) is answer


def test_a_closed_cluster_that_someone_opens_is_closed_again(rig, cloud):
    obj = rig.create(spec({s.IAM: True})).wipe_status().converge()
    cloud.msk.change("orders", ClientAuthentication={"Unauthenticated": {"Enabled": True}})
    obj.converge()
    assert stored(cloud, s.ANONYMOUS) is False


@pytest.mark.parametrize("before", [{s.ANONYMOUS: True}, {s.IAM: True, s.ANONYMOUS: True}])
def test_dropping_the_whole_block_is_refused_and_cuts_nobody_off(before, rig, cloud):
    obj, mark = rig.create(spec(before)), cloud.mark()
    assert s.ANONYMOUS in obj.edit(silent()).stall()
    assert s.ANONYMOUS in obj.restart().stall()
    obj.edit(spec(before)).converge()
    assert sent(cloud, mark) == []


@pytest.fixture
def old_cluster(cloud):
    """It has mutual TLS and a plaintext listener, and AWS does not say whether it is open."""
    cloud.set_switches({"msk.spells_out_authentication": False})
    cloud.msk.create("orders", EncryptionInfo={"EncryptionInTransit": {"ClientBroker": "TLS_PLAINTEXT"}})
    tls = {"Enabled": True, "CertificateAuthorityArnList": [s.AUTHORITY]}
    cloud.msk.change("orders", ClientAuthentication={"Tls": tls})


@pytest.mark.usefixtures("old_cluster")
@pytest.mark.parametrize("anonymous", [None, False])
def test_an_old_plaintext_listener_counts_as_open_and_goes_only_when_asked(anonymous, rig, cloud):
    settings = MUTUAL_TLS | {s.ANONYMOUS: anonymous}
    obj = rig.add(spec(settings, **ADOPTING))
    assert s.CLIENT_BROKER in obj.stall()
    assert "clusterEndpointPlain" in listeners(obj)
    assert "UpdateSecurity" not in sent(cloud)
    obj.edit(spec(settings | {s.CLIENT_BROKER: "TLS"})).converge()
    assert (stored(cloud, s.ANONYMOUS), sent(cloud).count("UpdateSecurity")) == (False, 1)


@pytest.mark.usefixtures("old_cluster")
@pytest.mark.parametrize("edit", [{s.IAM: True}, {s.ANONYMOUS: True, s.CLIENT_BROKER: "TLS"}])
def test_another_edit_leaves_an_old_cluster_open(edit, rig, cloud):
    obj = rig.add(spec(MUTUAL_TLS | edit, **ADOPTING))
    obj.until(lambda: "UpdateSecurity" in sent(cloud) and not obj.outcome.waits)
    assert (stored(cloud, s.ANONYMOUS), sent(cloud).count("UpdateSecurity")) == (True, 1)


@pytest.mark.usefixtures("old_cluster")
def test_an_old_open_cluster_is_exported_as_open(rig, cloud):
    copy = exported(rig, spec())
    assert copy["spec"]["forProvider"]["clientAuthentication"]["unauthenticated"] == {"enabled": True}
    rig.create(copy)
    assert sent(cloud) == ["TagResource"]
