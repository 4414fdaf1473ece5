"""A feature's ownership, health, failures and deletion."""

import pytest

from clusterwright.engine.documents import dig
from tests.kinds.hub_feature.support import mesh
from tests.support.google import (
    assert_at_rest,
    existing,
    feature,
    feature_name,
    put,
    stored,
)

MESH = feature_name("servicemesh")


def test_health_follows_the_fleet_wide_state(rig, cloud):
    obj = rig.create(feature("servicemesh"))
    put(cloud, feature_name("servicemesh"), state={"state": {"code": "ERROR", "description": "no CA"}})
    assert "no CA" in obj.stall()
    assert not obj.holds("Ready")
    assert obj.status["atProvider"]["state"]["state"]["code"] == "ERROR"

    put(cloud, feature_name("servicemesh"), state=None, resourceState={"state": "SERVICE_UPDATING"})
    assert_at_rest(cloud, obj.converge())


def test_an_object_name_that_is_no_feature_id_is_refused_by_name(rig, cloud):
    assert "name: 'mesh.prod' must be" in rig.add(feature("mesh.prod")).stall()
    assert cloud.writes() == []


def test_a_second_owner_of_a_feature_writes_nothing_and_its_deletion_keeps_the_feature(
    rig, cloud, either_way
):
    first, mark = rig.create(mesh("MANAGEMENT_AUTOMATIC", "a")), cloud.mark()
    second = rig.add(mesh("MANAGEMENT_MANUAL", "b"))
    assert "belongs to HubFeature a" in second.stall()
    second.delete()
    assert cloud.writes(mark) == []
    assert_at_rest(cloud, first)


@pytest.mark.parametrize("force", [False, True])
def test_a_deletion_that_dependents_block_finishes_unaided_and_is_forced_only_on_request(rig, cloud, force):
    obj = rig.create(feature("servicemesh", {"forceDelete": force}))
    cloud.post("/google/dependents", name=MESH)
    obj.begin_deletion()
    if not force:
        assert "associated resources" in obj.stall()
        cloud.post("/google/dependents", name=MESH, present=False)
    obj.until(lambda: obj.outcome.released)
    assert existing(cloud, "features") == []
    assert {call.params.get("force") for call in cloud.writes(operation="DeleteFeature")} == {
        "true" if force else None
    }


def test_an_unreachable_region_is_mentioned_and_is_neither_drift_nor_deletion(rig, cloud, either_way):
    obj = rig.create(mesh("MANAGEMENT_AUTOMATIC"))
    cloud.post("/google/project", unreachable_regions=["europe-west1"])
    assert_at_rest(cloud, obj)
    assert obj.holds("Ready")
    assert "europe-west1" in obj.outcome.health_message


@pytest.mark.parametrize("version", [None, "1.21.0"])
def test_a_value_that_google_refuses_shows_its_reason_and_an_edit_heals_it(rig, cloud, either_way, version):
    def config_sync(management):
        settings = {"management": management} | ({"version": version} if version else {})
        return feature("configmanagement", {"fleetDefaultMemberConfig": {"configmanagement": settings}})

    obj = rig.add(config_sync("MANAGEMENT_AUTOMATIC"))
    assert "no longer supported" in obj.stall()
    obj.run()
    [refused] = cloud.writes()
    assert dig(refused.params, "body.fleetDefaultMemberConfig.configmanagement.version") == version
    obj.edit(config_sync("MANAGEMENT_MANUAL")).converge()


def test_a_feature_that_google_enabled_first_is_not_ours_until_it_is_adopted(rig, cloud, either_way):
    cloud.post("/google/race", name=MESH)
    obj = rig.add(mesh(None))
    obj.run()
    assert not obj.holds("Ready")
    assert "crossplane.io/external-name" in obj.message
    assert "labels" not in stored(cloud, MESH)
    obj.edit(mesh(None, annotations={"crossplane.io/external-name": "servicemesh"})).converge()
    assert "clusterwright-owner" in stored(cloud, MESH)["labels"]


@pytest.mark.parametrize("left_behind", [False, True])
def test_a_create_whose_operation_fails_is_observed_and_tried_again(rig, cloud, left_behind):
    cloud.post("/google/failures", verb="create", takes_effect=left_behind)
    obj = rig.add(mesh("MANAGEMENT_AUTOMATIC"))
    if not left_behind:
        obj.until(lambda: "INTERNAL" in obj.message)
    obj.converge()
    # With no request id, a second try cannot be taken for a repeat of the first.
    assert [call.params.get("requestId") for call in cloud.writes()] == [None] * (1 if left_behind else 2)


def test_a_regional_membership_that_appears_later_heals_the_ingress_without_an_edit(rig, cloud, either_way):
    membership = "projects/demo/locations/us-west1/memberships/late"
    obj = rig.add(
        feature("multiclusteringress", {"spec": {"multiclusteringress": {"configMembership": membership}}})
    )
    assert "does not exist" in obj.stall()
    put(cloud, membership)
    assert_at_rest(cloud, obj.until(lambda: obj.holds("Synced")))
    assert "/us-west1/" in str(stored(cloud, feature_name("multiclusteringress"))["spec"])
