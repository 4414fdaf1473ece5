"""What counts as a difference from the spec."""

from tests.support.google import (
    assert_at_rest,
    cluster,
    cluster_name,
    masks,
    put,
    stored,
)
from tests.support.objects import edited


def test_both_spellings_of_the_fleet_project_are_one_value(rig, cloud, either_way):
    obj = rig.create(cluster({"fleet": {"project": "123456789012"}}))
    assert_at_rest(cloud, obj.edit(cluster({"fleet": {"project": "projects/123456789012"}})))
    assert "fleet.project" in rig.add(cluster({"fleet": {"project": "my-project"}}, name="other")).stall()


def test_cluster_settings_that_the_spec_omits_are_no_drift_and_survive_an_update(rig, cloud, either_way):
    obj, mark = rig.create(cluster()), cloud.mark()
    logging = {"componentConfig": {"enableComponents": ["SYSTEM_COMPONENTS", "WORKLOADS"]}}
    groups = [{"group": "ops@example.com"}]
    put(cloud, cluster_name(), loggingConfig=logging, authorization={"adminGroups": groups})
    assert_at_rest(cloud, obj)
    changes = {"description": "new", "authorization": {"adminUsers": [{"username": "new@example.com"}]}}
    obj.edit(edited(cluster(), changes)).converge()
    assert masks(cloud, mark) == ["authorization.adminUsers,description"]
    found = stored(cloud, cluster_name())
    assert (found["loggingConfig"], found["authorization"]["adminGroups"]) == (logging, groups)
