"""The export of a cluster."""

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import exported, random_settings, spec


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("seed", [1, 2, 3, None])
def test_an_exported_cluster_needs_no_step(seed, rig, cloud):
    settings = (
        random_settings(seed, s.make_configuration(cloud, revisions=2))
        if seed
        else {s.TYPE: "express.m7g.large"}
    )
    rig.create(spec(settings | {s.STATEMENTS: [s.GRANT]}))
    mark, copy = cloud.mark(), exported(rig, spec())
    assert copy["spec"]["forProvider"]["clusterPolicy"]["statements"][0]["principal"] == s.GRANT["principal"]
    assert rig.create(copy).plan() == []
    assert s.sent(cloud, mark) == []


@pytest.mark.parametrize(("manager", "kept"), [("AWS", False), ("CUSTOMER", True)])
def test_an_export_names_the_key_only_if_it_is_the_users_own(manager, kept, rig, cloud, monkeypatch):
    # The sandbox has no KMS.
    monkeypatch.setattr(
        "clusterwright.kinds.msk_cluster.kind.describe_key", lambda *_: {"KeyManager": manager}
    )
    cloud.msk.create("orders")
    assert ("encryptionInfo" in exported(rig, spec())["spec"]["forProvider"]) is kept
