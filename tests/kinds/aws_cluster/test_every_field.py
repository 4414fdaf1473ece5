"""Every field of the spec reaches Google, or is refused by name."""

import json
import re

import pytest

from clusterwright.engine.documents import dig, nest
from clusterwright.engine.reader import Reader
from clusterwright.kinds.aws_cluster.kind import AwsCluster
from tests.kinds.aws_cluster.support import NAME
from tests.support import shared
from tests.support.google import assert_at_rest, cluster, put, stored
from tests.support.leaves import spec_leaves
from tests.support.objects import manifest, merged

KEY = "arn:aws:kms:us-east-1:123456789012:key/"
SECRET = "arn:aws:secretsmanager:us-east-1:123456789012:secret:"
ROOT, MAIN = "controlPlane.rootVolume", "controlPlane.mainVolume"
# Each leaf with a first and a second value.
MUTABLE = {
    "description": ("one", "two"),
    "annotations": ({"a": "1"}, {"a": "2"}),
    "authorization.adminUsers": ([{"username": "a@example.com"}], [{"username": "b@example.com"}]),
    "authorization.adminGroups": ([{"group": "a@example.com"}], [{"group": "b@example.com"}]),
    "networking.perNodePoolSgRulesDisabled": (False, True),
    "binaryAuthorization.evaluationMode": ("DISABLED", "PROJECT_SINGLETON_POLICY_ENFORCE"),
    "loggingConfig.componentConfig.enableComponents": (
        ["SYSTEM_COMPONENTS"],
        ["SYSTEM_COMPONENTS", "WORKLOADS"],
    ),
    "monitoringConfig.managedPrometheusConfig.enabled": (False, True),
    "controlPlane.version": ("1.32.4-gke.200", "1.33.4-gke.900"),
    "controlPlane.instanceType": ("m5.xlarge", "m5.2xlarge"),
    "controlPlane.iamInstanceProfile": ("one", "arn:aws:iam::123456789012:instance-profile/two"),
    "controlPlane.securityGroupIds": (["sg-1"], ["sg-2", "sg-3"]),
    "controlPlane.tags": ({"example.com/team": "a"}, {"example.com/team": "b"}),
    "controlPlane.instancePlacement.tenancy": ("DEFAULT", "DEDICATED"),
    "controlPlane.configEncryption.kmsKeyArn": (f"{KEY}1", f"{KEY}2"),
    "controlPlane.awsServicesAuthentication.roleArn": tuple(
        f"arn:aws:iam::123456789012:role/{n}" for n in "ab"
    ),
    "controlPlane.awsServicesAuthentication.roleSessionName": ("one", "two"),
    "controlPlane.proxyConfig.secretArn": (f"{SECRET}a", f"{SECRET}b"),
    "controlPlane.proxyConfig.secretVersion": ("1", "2"),
    "controlPlane.sshConfig.ec2KeyPair": ("one", "two"),
    f"{ROOT}.sizeGib": (40, 50),
    f"{ROOT}.volumeType": ("GP2", "GP3"),
    f"{ROOT}.iops": (None, 4000),
    f"{ROOT}.throughput": (None, 250),
    f"{ROOT}.kmsKeyArn": (f"{KEY}3", f"{KEY}4"),
}
IMMUTABLE = {
    "awsRegion": ("us-east-1", "us-east-2"),
    "fleet.project": ("projects/123456789012", "projects/42"),
    "networking.vpcId": ("vpc-1", "vpc-2"),
    "networking.podAddressCidrBlocks": (["10.2.0.0/16"], ["10.4.0.0/16"]),
    "networking.serviceAddressCidrBlocks": (["10.1.0.0/16"], ["10.3.0.0/16"]),
    "controlPlane.subnetIds": (["subnet-1", "subnet-2"], ["subnet-3"]),
    "controlPlane.databaseEncryption.kmsKeyArn": (f"{KEY}5", f"{KEY}6"),
    "monitoringConfig.cloudMonitoringConfig.enabled": (True, False),
    f"{MAIN}.sizeGib": (10, 20),
    f"{MAIN}.volumeType": ("GP3", "GP2"),
    f"{MAIN}.iops": (3500, 4500),
    f"{MAIN}.throughput": (200, 300),
    f"{MAIN}.kmsKeyArn": (f"{KEY}7", f"{KEY}8"),
}
FIRST = {path: values[0] for path, values in (MUTABLE | IMMUTABLE).items()}
SECOND = FIRST | {path: values[1] for path, values in MUTABLE.items()}


def has(found, path, value):
    live = dig(found, path)
    return value.items() <= live.items() if isinstance(value, dict) else (live or None) == (value or None)


def sample(name):
    known = {"cluster": "storefront", "project": "demo", "project_number": "123456789012"}
    known |= {"aws_region": "us-west-2", "aws_account_id": "123456789012"}
    text = shared(f"corpus/google/aws-cluster/dcl-{name}.cluster.json").read_text()
    filled = re.sub(r"{{(\w+)}}", lambda match: known.get(match[1], match[1].replace("_", "-")), text)
    return manifest("AwsCluster", "sample", json.loads(filled))


@pytest.mark.parametrize("name", ["minimal", "basic", "update"])
def test_the_dcl_samples_become_ready_and_then_cause_no_writes(rig, cloud, either_way, name):
    obj = rig.create(sample(name))
    assert_at_rest(cloud, obj.wipe_status())
    assert [call.operation for call in cloud.writes()] == ["CreateAwsCluster"]


def test_the_basic_sample_can_be_edited_into_the_update_sample(rig, cloud, either_way):
    assert_at_rest(cloud, rig.create(sample("basic")).edit(sample("update")).converge())
    found = stored(cloud, NAME)
    assert "label-one" not in found["annotations"]
    assert found["controlPlane"]["rootVolume"]["throughput"] == 500


def test_every_leaf_has_a_case():
    leaves = {leaf.partition("[]")[0] for leaf in spec_leaves("awsclusters")}
    assert leaves - FIRST.keys() == {"name", "project", "location", "ignoreErrorsOnDelete"}


def test_each_mutable_leaf_is_updated_with_its_own_mask_an_etag_and_a_trial_call(rig, cloud, either_way):
    settings = dict(FIRST)
    obj = rig.create(cluster(nest(settings)))
    for path, (_, value) in MUTABLE.items():
        mark, etag = cloud.mark(), stored(cloud, NAME)["etag"]
        settings[path] = value
        obj.edit(cluster(nest(settings))).converge()
        trial, real = cloud.calls(mark, operation="UpdateAwsCluster")
        assert (trial.write, real.write) == (False, True)
        assert trial.params["body"] == real.params["body"]
        assert (real.params["updateMask"], real.params["body"]["etag"]) == (path, etag)
    found = stored(cloud, NAME)
    assert [path for path, value in SECOND.items() if not has(found, path, value)] == []
    assert_at_rest(cloud, obj)


def test_each_immutable_leaf_is_reported_and_refused_by_name(rig, cloud):
    obj, mark = rig.create(cluster(nest(FIRST))), cloud.mark()
    for path, (first, second) in IMMUTABLE.items():
        assert dig(obj.status["atProvider"], path) == first
        assert f"{path}: it cannot be changed" in obj.edit(cluster(nest(FIRST | {path: second}))).stall()
    assert cloud.writes(mark) == []


def test_removed_settings_are_undone_but_guards_stay_until_their_open_value_is_written(
    rig, cloud, either_way
):
    obj = rig.create(cluster(nest(SECOND)))
    put(cloud, NAME, annotations={"theirs": "1"}, controlPlane={"tags": {"theirs": "1"}})
    least = nest({path: SECOND[path] for path in (*IMMUTABLE, "controlPlane.version")})
    guards = {
        f"{ROOT}.kmsKeyArn": "",
        "binaryAuthorization.evaluationMode": "DISABLED",
        "networking.perNodePoolSgRulesDisabled": False,
    }
    obj.edit(cluster(least)).settle().approve().settle()  # None of the administrators stays.
    assert sorted(step.fields for _, step in obj.plan()) == sorted(guards)
    assert all(has(stored(cloud, NAME), path, SECOND[path]) for path in guards)

    assert_at_rest(cloud, obj.edit(cluster(merged(least, nest(guards)))).converge())
    found = stored(cloud, NAME)
    plane = found["controlPlane"]
    assert plane["rootVolume"] == {"sizeGib": 32, "volumeType": "GP2"}
    assert plane.keys() & {"proxyConfig", "sshConfig", "securityGroupIds"} == set()
    assert plane["instanceType"] == "m5.2xlarge"
    assert (plane["tags"]["theirs"], plane["tags"].get("example.com/team")) == ("1", None)
    assert (found["annotations"]["theirs"], found["annotations"].get("a")) == ("1", None)
    assert not found.get("description")
    assert "adminGroups" not in found["authorization"]


def test_an_export_and_late_initialized_values_plan_no_change(rig, either_way):
    policies = ["Observe", "Create", "Update", "Delete", "LateInitialize"]
    obj = rig.create(cluster(managementPolicies=policies))
    assert dig(obj.outcome.defaults, f"{ROOT}.sizeGib") == 32
    assert obj.edit(cluster(obj.outcome.defaults)).plan() == []

    kind, full = AwsCluster(), cluster(nest(SECOND), name="full")
    rig.create(full)
    reader = Reader(rig.connections.cache("default", "gcp", kind.place(full["spec"]["forProvider"], "")), 0)
    [export] = kind.export(reader.fresh(float("inf")), "full")
    assert [path for path, value in SECOND.items() if not has(export.for_provider, path, value)] == []
    assert rig.add(manifest("AwsCluster", "full", export.for_provider)).plan() == []
