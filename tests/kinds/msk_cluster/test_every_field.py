"""Every leaf of MskCluster's spec reaches the cloud, on create and on update."""

import json

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import spec, stored, stored_policy
from tests.support.leaves import leaves_set_by, spec_leaves
from tests.support.msk import SUBNETS

LEAVES = spec_leaves("mskclusters")

CANNOT_BE_UPDATED = {
    "region": "it selects the endpoint, and is no field of any request",
    "clusterName": "it is part of the ARN, and no call renames a cluster",
    s.SUBNETS: "no call moves brokers to other subnets",
    s.GROUPS: "no MSK call changes them; only the brokers' network interfaces can be edited",
    s.IN_CLUSTER: "UpdateSecurity refuses it",
    s.KEY: "UpdateSecurity refuses it",
}
FIXED = {s.SUBNETS: SUBNETS[:2], s.GROUPS: ["sg-aaaa"], s.IN_CLUSTER: False, s.KEY: s.KEY_ARN}

# A leaf, its value, and what AWS needs beside it.
CASES = {
    s.TYPE: ("kafka.m7g.xlarge", {}),
    s.VOLUME: (2000, {}),
    s.THROUGHPUT_ON: (True, {s.TYPE: "kafka.m5.4xlarge"}),
    s.THROUGHPUT: (300, {s.TYPE: "kafka.m5.4xlarge"}),
    s.PUBLIC: (s.OPEN, {s.IAM: True}),
    f"{s.VPC}.sasl.iam.enabled": (True, {s.IAM: True}),
    f"{s.VPC}.sasl.scram.enabled": (True, {s.SCRAM: True, s.ARN: "acls"}),
    f"{s.VPC}.tls.enabled": (True, {s.AUTHORITIES: [s.AUTHORITY], s.ARN: "acls"}),
    s.IAM: (True, {}),
    s.SCRAM: (True, {}),
    s.TLS: (True, {}),
    s.AUTHORITIES: ([s.AUTHORITY], {}),
    s.ANONYMOUS: (True, {s.IAM: True}),
    s.CLIENT_BROKER: ("TLS_PLAINTEXT", {}),
    s.ARN: ("acls", {}),
    s.REVISION: (1, {s.ARN: "acls"}),
    s.MONITORING: ("PER_TOPIC_PER_PARTITION", {}),
    s.JMX: (True, {}),
    s.NODE: (True, {}),
    f"{s.LOGS}.cloudWatchLogs.logGroup": ("brokers", {}),
    f"{s.LOGS}.cloudWatchLogs.enabled": (False, {f"{s.LOGS}.cloudWatchLogs.logGroup": "brokers"}),
    f"{s.LOGS}.firehose.deliveryStream": ("brokers", {}),
    f"{s.LOGS}.firehose.enabled": (False, {f"{s.LOGS}.firehose.deliveryStream": "brokers"}),
    f"{s.LOGS}.s3.bucket": ("brokers", {}),
    f"{s.LOGS}.s3.enabled": (False, {f"{s.LOGS}.s3.bucket": "brokers"}),
    f"{s.LOGS}.s3.prefix": ("orders/", {f"{s.LOGS}.s3.bucket": "brokers"}),
    s.COUNT: (6, {}),
    s.VERSION: ("3.8.x", {}),
    "storageMode": ("TIERED", {}),
    "tags": ({"team": "shop"}, {}),
}


def principal(side):
    return {
        "awsPrincipals": [
            {"awsAccountId": f"2109876543{len(side):02}"},
            {"iamRoleArn": f"arn:aws:iam::210987654321:role/{side}"},
            {"iamUserArn": f"arn:aws:iam::210987654321:user/{side}"},
        ],
        "service": [f"{side}.amazonaws.com"],
        "federated": f"{side}.example.com",
    }


def rendered(side):
    prefix = "arn:aws:iam::"
    return {
        "AWS": [
            f"{prefix}2109876543{len(side):02}:root",
            f"{prefix}210987654321:role/{side}",
            f"{prefix}210987654321:user/{side}",
        ],
        "Service": f"{side}.amazonaws.com",
        "Federated": f"{side}.example.com",
    }


VALUES = {
    "stringValue": "text",
    "listValue": ["a", "b"],
    "numericValue": 0,
    "booleanValue": False,
    "dateValue": "2030-01-01T00:00:00Z",
}
TESTS = [{"key": name, name: value} for name, value in VALUES.items()]
POSITIVE = {"effect": "Allow", "action": ["kafka:A"], "resource": ["arn:a"]}
NEGATIVE = {"effect": "Deny", "notAction": ["kafka:B"], "notResource": ["arn:b"]}
POLICY = {
    "id": "sharing",
    "version": "2008-10-17",
    "statements": [
        POSITIVE | {"sid": "One", "principal": principal("in")},
        NEGATIVE | {"notPrincipal": principal("out")},
        POSITIVE
        | {"principal": {"allowAnon": True}, "condition": [{"operatorKey": "Op", "conditions": TESTS}]},
        NEGATIVE | {"notPrincipal": {"allowAnon": True}},
    ],
}
ALLOW = {"Effect": "Allow", "Action": "kafka:A", "Resource": "arn:a"}
DENY = {"Effect": "Deny", "NotAction": "kafka:B", "NotResource": "arn:b"}
DOCUMENT = {
    "Id": "sharing",
    "Version": "2008-10-17",
    "Statement": [
        ALLOW | {"Sid": "One", "Principal": rendered("in")},
        DENY | {"NotPrincipal": rendered("out")},
        ALLOW
        | {"Principal": "*", "Condition": {"Op": VALUES | {"numericValue": "0", "booleanValue": "false"}}},
        DENY | {"NotPrincipal": "*"},
    ],
}


def unordered(value):
    if isinstance(value, dict):
        return {name: unordered(item) for name, item in value.items()}
    if isinstance(value, list):
        return sorted(json.dumps(unordered(item), sort_keys=True) for item in value)
    return value


def is_reference(leaf):
    """References and selectors are covered in e2e/pattern/."""
    return any(step.removesuffix("[]").endswith(("Ref", "Refs", "Selector")) for step in leaf.split("."))


def test_every_leaf_has_a_case():
    covered = {*CASES, *CANNOT_BE_UPDATED, *leaves_set_by({"clusterPolicy": POLICY}, LEAVES)}
    assert covered == {leaf for leaf in LEAVES if not is_reference(leaf)}


@pytest.mark.parametrize("leaf", CASES)
@pytest.mark.slow
def test_a_leaf_reaches_the_cloud_on_create_and_on_update(leaf, rig, cloud):
    value, needs = CASES[leaf]
    settings = needs | {leaf: value}
    if s.ARN in settings:
        settings[s.ARN] = s.make_configuration(cloud, revisions=2)

    def arrived(name):
        found = stored(cloud, leaf, name)
        return value.items() <= found.items() if leaf == "tags" else found == settings[leaf]

    rig.create(spec(settings, "born"))
    assert arrived("born")
    obj = rig.create(spec({path: settings[path] for path in needs}))
    assert not arrived("orders")
    obj.edit(spec(settings)).converge()
    assert arrived("orders")
    assert s.refusals(cloud) == []


@pytest.mark.parametrize("before", [None, [s.GRANT]], ids=["create", "update"])
def test_the_policys_leaves_reach_the_cloud(before, rig, cloud):
    wanted = spec({"clusterPolicy": POLICY})
    obj = rig.create(spec({s.STATEMENTS: before})).edit(wanted) if before else rig.add(wanted)
    obj.converge()
    assert unordered(stored_policy(cloud)) == unordered(DOCUMENT)
    assert obj.plan() == []


def test_leaves_that_cannot_be_updated_reach_the_cloud_on_create(rig, cloud):
    rig.create(spec(FIXED | {s.COUNT: 2, "region": "eu-west-1", "clusterName": "other"}))
    assert {leaf: stored(cloud, leaf, "other") for leaf in FIXED} == FIXED
    assert ":eu-west-1:" in stored(cloud, "clusterArn", "other")


@pytest.mark.parametrize("leaf", CANNOT_BE_UPDATED)
def test_leaves_that_cannot_be_updated_are_refused(leaf, rig, cloud):
    obj, mark = rig.create(spec({s.COUNT: 6})), cloud.mark()
    value = (FIXED | {"region": "eu-west-1", "clusterName": "other"})[leaf]
    assert (leaf if leaf in FIXED else "region and name") in obj.edit(spec({s.COUNT: 6, leaf: value})).stall()
    assert s.sent(cloud, mark) == []
    status = obj.status
    for _ in range(3):
        obj.run()
        assert obj.status == status
