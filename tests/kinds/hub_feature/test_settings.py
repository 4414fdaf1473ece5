"""How settings compare, what removing one does, and what others have set."""

from clusterwright.engine.documents import dig
from tests.kinds.hub_feature.support import contains, member_default, mesh
from tests.support.google import (
    HUB_CONFIG,
    MEMBERSHIP,
    assert_at_rest,
    feature,
    feature_name,
    masks,
    policy_controller,
    put,
    stored,
)
from tests.support.objects import edited

POLICY_CONTROLLER = feature_name("policycontroller")
LOGGING = {"loggingConfig": {"defaultConfig": {"mode": "COPY"}, "fleetScopeLogsConfig": {"mode": "MOVE"}}}
NUMBERED_MEMBERSHIP = MEMBERSHIP.replace("demo", "123456789012")
MESH = feature_name("servicemesh")


def test_settings_that_the_schema_lacks_and_other_peoples_entries_survive(rig, cloud):
    cloud.set_switches({"google.any_feature_block": True})
    ours = {"enabled": True, "preventDrift": True}
    original = feature("configmanagement", member_default("configmanagement", {"configSync": ours}))
    obj = rig.create(edited(original, {"labels": {"team": "a"}}))
    theirs = {
        "labels": {"owner": "them"},
        "membershipSpecs": {NUMBERED_MEMBERSHIP: {"configmanagement": {"version": "1.20.0"}}},
        "fleetDefaultMemberConfig": {
            "configmanagement": {"configSync": {"stopSyncing": True}},
            "identityservice": {"authMethods": [{"name": "corp"}]},
        },
    }
    put(cloud, feature_name("configmanagement"), **theirs)
    changes = member_default("configmanagement", {"configSync": {"enabled": False, "preventDrift": None}})
    obj.edit(edited(original, changes)).converge()

    found = stored(cloud, feature_name("configmanagement"))
    assert contains(found, theirs)
    assert "team" not in found["labels"]
    sync = dig(found, "fleetDefaultMemberConfig.configmanagement.configSync")
    assert sync == {"enabled": False, "stopSyncing": True}


def test_masks_are_as_narrow_as_google_is_known_to_accept(rig, cloud):
    cloud.set_switches({"google.masks_need_their_block": True})
    obj, mark = rig.create(feature("fleetobservability")), cloud.mark()
    logs = feature("fleetobservability", {"spec": {"fleetobservability": LOGGING}})
    obj.edit(logs).converge()
    moved = {"fleetobservability": {"loggingConfig": {"defaultConfig": {"mode": "MOVE"}}}}
    obj.edit(edited(logs, {"spec": moved})).converge()
    assert masks(cloud, mark) == ["spec", "spec.fleetobservability.loggingConfig"]


def test_a_removed_setting_is_cleared_once_even_if_google_puts_the_same_value_back(rig, cloud):
    obj, mark = rig.create(policy_controller(auditIntervalSeconds=60)), cloud.mark()
    assert_at_rest(cloud, obj.edit(policy_controller()).converge())
    assert masks(cloud, mark) == ["fleetDefaultMemberConfig"]


def test_a_removal_whose_operation_failed_is_sent_again(rig, cloud):
    obj = rig.create(policy_controller(auditIntervalSeconds=30))
    cloud.post("/google/failures", verb="update")
    obj.edit(policy_controller()).converge()
    assert dig(stored(cloud, POLICY_CONTROLLER), HUB_CONFIG)["auditIntervalSeconds"] == "60"


def test_an_explicit_false_that_someone_removes_is_put_back(rig, cloud):
    def sync(enabled):
        return member_default("configmanagement", {"configSync": {"enabled": enabled}})

    obj = rig.create(feature("configmanagement", sync(True)))
    obj.edit(feature("configmanagement", sync(False))).converge()
    put(cloud, feature_name("configmanagement"), **sync(None))
    obj.restart().converge()
    assert contains(stored(cloud, feature_name("configmanagement")), sync(False))


def test_equal_values_in_other_spellings_are_no_drift(rig, cloud):
    cloud.set_switches({"google.number_project_references": True})

    def upgrade(fleet):
        settings = {"upstreamFleets": [fleet], "postConditions": {"soaking": "60.0s"}}
        return feature("clusterupgrade", {"spec": {"clusterupgrade": settings}})

    obj = rig.create(upgrade("staging"))
    assert masks(cloud) == [None]
    assert [step.fields for _, step in obj.edit(upgrade("other")).plan()] == [
        "spec.clusterupgrade.upstreamFleets"
    ]


def test_late_initialization_offers_server_defaults_inside_a_block_that_the_spec_has(rig):
    manifest = policy_controller()
    manifest["spec"]["managementPolicies"] = ["Observe", "Create", "Update", "Delete", "LateInitialize"]
    assert dig(rig.create(manifest).outcome.defaults, HUB_CONFIG)["auditIntervalSeconds"] == 60


def test_fleet_defaults_can_be_removed_and_added_again(rig, cloud, either_way):
    policies = {"managementPolicies": ["Observe", "Create", "Update", "Delete", "LateInitialize"]}
    obj, mark = rig.create(mesh("MANAGEMENT_AUTOMATIC", **policies)), cloud.mark()
    assert_at_rest(cloud, obj.edit(mesh(None, **policies)).converge())
    assert masks(cloud, mark) == ["fleetDefaultMemberConfig"]
    assert "fleetDefaultMemberConfig" not in stored(cloud, MESH)
    assert obj.outcome.defaults == {}
    obj.edit(mesh("MANAGEMENT_MANUAL")).converge()
    assert stored(cloud, MESH)["fleetDefaultMemberConfig"] == {"mesh": {"management": "MANAGEMENT_MANUAL"}}


def test_logging_is_turned_off_with_an_empty_block(rig, cloud, either_way):
    def logging(config):
        return feature("fleetobservability", {"spec": {"fleetobservability": {"loggingConfig": config}}})

    obj = rig.create(logging({"defaultConfig": {"mode": "COPY"}, "fleetScopeLogsConfig": {"mode": "MOVE"}}))
    mark = cloud.mark()
    assert_at_rest(cloud, obj.edit(logging({})).converge())
    [write] = cloud.writes(mark)
    assert write.params["body"]["spec"] == {"fleetobservability": {"loggingConfig": {}}}


def test_a_server_default_is_left_alone_and_zero_is_sent_once(rig, cloud, either_way):
    obj = rig.create(policy_controller())
    for seconds in (30, 0):
        assert_at_rest(cloud, obj.edit(policy_controller(auditIntervalSeconds=seconds)).converge())
    sent = [dig(call.params, f"body.{HUB_CONFIG}.auditIntervalSeconds") for call in cloud.writes()]
    assert sent == [None, "30", "0"]
