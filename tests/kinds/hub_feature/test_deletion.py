"""Members' own settings, which Google would erase with their feature."""

import pytest

from tests.support.google import MEMBERSHIP, existing, feature, feature_name, put

NAME = feature_name("servicemesh")
MESH = {"mesh": {"management": "MANAGEMENT_AUTOMATIC"}}


@pytest.mark.parametrize("origin", [{}, {"origin": {"type": "USER"}}])
def test_a_members_own_settings_hold_the_deletion_until_it_is_forced(rig, cloud, origin):
    obj = rig.create(feature("servicemesh"))
    put(cloud, NAME, membershipSpecs={MEMBERSHIP: MESH | origin})
    mark = cloud.mark()
    obj.begin_deletion().run(poll=False)
    assert obj.holds("Stalled")
    assert "memberships/ingress-host" in obj.message
    assert cloud.writes(mark) == []
    obj.edit(feature("servicemesh", {"forceDelete": True})).delete()
    assert existing(cloud, "features") == []


@pytest.mark.parametrize("origin", ["FLEET", "FLEET_OUT_OF_SYNC"])
def test_settings_that_came_from_the_fleets_default_hold_nothing(rig, cloud, origin):
    obj = rig.create(feature("servicemesh"))
    put(cloud, NAME, membershipSpecs={MEMBERSHIP: MESH | {"origin": {"type": origin}}})
    obj.delete()
    assert existing(cloud, "features") == []
