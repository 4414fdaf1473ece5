"""A feature's IAM policy."""

import pytest

from tests.support.google import assert_at_rest, feature, feature_name
from tests.support.leaves import leaves_set_by, spec_leaves

NAME = feature_name("servicemesh")
UNTIL = {"title": "Until 2030", "expression": "request.time < timestamp('2030-01-01T00:00:00Z')"}
VIEWERS = {"role": "roles/viewer", "members": ["group:a@example.com", "user:b@example.com"]}
EDITORS = {
    "role": "roles/editor",
    "members": ["user:c@example.com"],
    "condition": UNTIL | {"description": "x"},
}
THEIRS = {"role": "roles/owner", "members": ["user:d@example.com"], "condition": UNTIL}


def mesh(*bindings):
    return feature("servicemesh", {"iamPolicy": {"bindings": list(bindings)}} if bindings else {})


def bindings(cloud):
    return cloud.get("/google/policy", name=NAME).get("bindings", [])


def test_every_leaf_has_a_case():
    leaves = {leaf for leaf in spec_leaves("hubfeatures") if leaf.startswith("iamPolicy.")}
    assert leaves_set_by(mesh(EDITORS)["spec"]["forProvider"], leaves) == leaves


def test_only_the_listed_roles_are_owned(rig, cloud, either_way):
    obj = rig.add(mesh(VIEWERS, EDITORS))
    assert [step.call.operation for _, step in obj.plan()] == ["CreateFeature", "SetIamPolicy"]
    assert_at_rest(cloud, obj.converge().wipe_status())
    assert bindings(cloud) == [EDITORS, VIEWERS]

    widened = VIEWERS | {"members": ["allUsers"]}
    cloud.post("/google/policy", name=NAME, fields={"bindings": [EDITORS, THEIRS, widened]})
    obj.converge()
    assert bindings(cloud) == [EDITORS, THEIRS, VIEWERS]

    obj.edit(mesh(VIEWERS)).converge()
    assert bindings(cloud) == [THEIRS, VIEWERS]

    obj.edit(mesh()).converge()
    assert bindings(cloud) == [THEIRS]
    assert_at_rest(cloud, obj)
    assert "iamPolicy" not in obj.status["parts"]


def test_a_role_without_members_is_taken_from_everybody(rig, cloud):
    obj = rig.create(mesh())
    cloud.post("/google/policy", name=NAME, fields={"bindings": [VIEWERS]})
    assert_at_rest(cloud, obj.edit(mesh(VIEWERS | {"members": []})).converge())
    assert bindings(cloud) == []


def test_a_write_that_lands_between_our_read_and_our_write_is_kept(rig, cloud, either_way):
    obj = rig.create(mesh(VIEWERS))
    rivals = [{"bindings": [VIEWERS, THEIRS]}]
    obj.before_write = lambda: rivals and cloud.post("/google/policy", name=NAME, fields=rivals.pop())
    obj.edit(mesh(VIEWERS, EDITORS)).converge()
    assert bindings(cloud) == [EDITORS, THEIRS, VIEWERS]


def test_removing_a_condition_is_refused_until_the_open_one_is_written(rig, cloud):
    other = EDITORS | {"members": ["user:e@example.com"], "condition": UNTIL | {"title": "Other"}}
    obj = rig.create(mesh(EDITORS, other))
    unconditional = {"role": EDITORS["role"], "members": EDITORS["members"]}
    obj.edit(mesh(unconditional, other, VIEWERS)).stall()
    obj.run()
    assert "iamPolicy.bindings[roles/editor].condition[Until 2030]" in obj.message
    assert bindings(cloud) == [EDITORS, other, VIEWERS]

    always = unconditional | {"condition": {"title": "Always", "expression": "true"}}
    obj.edit(mesh(always)).converge()
    assert bindings(cloud) == [always]


@pytest.mark.parametrize("denied", ["*.setIamPolicy", "*.getIamPolicy"])
def test_a_missing_permission_stalls_the_policy_but_neither_the_feature_nor_its_deletion(rig, cloud, denied):
    principal = "serviceAccount:sandbox@demo.iam.gserviceaccount.com"
    cloud.post("/google/principal", principal=principal, denied=[denied])
    obj = rig.add(mesh(VIEWERS))
    assert denied.lstrip("*") in obj.stall()
    assert obj.holds("Ready")
    obj.delete()
    assert cloud.inventory() == {}


def test_taking_a_role_away_is_disruptive_and_granting_one_widens_access(rig):
    obj = rig.create(mesh(VIEWERS))
    [(_, granting)] = obj.edit(mesh(VIEWERS, EDITORS)).plan()
    [(_, revoking)] = obj.converge().edit(mesh(EDITORS)).plan()
    assert (granting.impact, granting.widens_access) == ("in-place", True)
    assert (revoking.impact, revoking.widens_access) == ("disruptive", False)
