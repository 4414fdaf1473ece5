"""What a plan says of edits to the control plane and its logs."""

from tests.support.eks import cluster, described, role
from tests.support.objects import edited

OFFICE = {"publicAccessCIDRs": ["203.0.113.0/24"]}


def endpoints(public, private):
    return {"vpc": {"clusterEndpoints": {"publicAccess": public, "privateAccess": private}}}


def logs(**fields):
    return {"cloudWatch": {"clusterLogging": {"enableTypes": ["audit"]} | fields}}


def effects(obj, patch):
    before = edited(obj.body, {})
    steps = obj.edit(edited(before, patch)).plan()
    obj.edit(before)
    return [
        " ".join([step.impact, *(flag for flag in ("irreversible", "widens_access") if getattr(step, flag))])
        for _, step in steps
    ]


def test_each_edit_has_the_impact_that_people_will_feel(rig):
    obj = rig.create(cluster(spec={"vpc": OFFICE} | logs()))
    key = "arn:aws:kms:us-east-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab"
    for patch, expected in (
        ({"vpc": {"publicAccessCIDRs": ["0.0.0.0/0"]}}, "in-place widens_access"),
        ({"vpc": {"publicAccessCIDRs": ["203.0.113.0/25"]}}, "disruptive"),
        (endpoints(True, True), "in-place widens_access"),
        (endpoints(False, True), "destructive widens_access"),
        ({"accessConfig": {"authenticationMode": "API"}}, "destructive irreversible"),
        ({"secretsEncryption": {"keyARN": key}}, "in-place irreversible"),
        (logs(enableTypes=["api"]), "disruptive"),
        (logs(logRetentionInDays=365), "destructive irreversible"),
    ):
        assert effects(obj, patch) == [expected], patch

    obj.edit(edited(obj.body, endpoints(True, True))).converge()
    assert effects(obj, endpoints(False, True)) == ["disruptive"]


def test_a_retention_is_destructive_only_where_it_can_delete_logs(rig):
    obj = rig.create(cluster())
    assert "destructive" not in " ".join(effects(obj, logs(logRetentionInDays=365)))
    obj.edit(cluster(spec=logs(logRetentionInDays=365))).converge()
    assert effects(obj, logs(logRetentionInDays=3)) == ["destructive irreversible"]
    assert effects(obj, logs(logRetentionInDays=400)) == ["in-place"]


def test_the_config_map_stays_until_the_entries_that_replace_it_exist(rig, cloud):
    entries = [{"principalARN": "arn:aws:iam::123456789012:role/staff"}]
    obj = rig.create(cluster())
    obj.edit(cluster(spec={"accessConfig": {"authenticationMode": "API", "accessEntries": entries}})).stall()
    obj.approve().run()
    obj.run()
    assert not cloud.writes(operation="UpdateClusterConfig")
    role(cloud, "staff")
    obj.until(lambda: obj.holds("Synced"))
    assert described(cloud)["accessConfig"]["authenticationMode"] == "API"
