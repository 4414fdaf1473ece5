"""A cluster's resource policy."""

import json

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import refusals, sent, spec, stored_policy

DENIAL = s.GRANT | {"effect": "Deny"}
FROM_VPC = [{"operatorKey": "StringEquals", "conditions": [{"key": "aws:SourceVpc", "stringValue": "vpc-1"}]}]


def test_a_policy_is_widened_or_removed_once_that_is_written_out(rig, cloud):
    obj = rig.create(spec({s.STATEMENTS: [s.GRANT | {"condition": FROM_VPC}, DENIAL]}))
    obj.edit(spec({s.STATEMENTS: [s.GRANT | {"condition": []}, DENIAL]})).converge()
    assert "Condition" not in str(stored_policy(cloud))
    obj.edit(spec({s.STATEMENTS: []})).converge()
    assert stored_policy(cloud) is None


@pytest.mark.usefixtures("both_ways")
def test_a_policy_is_compared_by_meaning(rig, cloud):
    obj, mark = rig.create(spec({s.STATEMENTS: [s.GRANT, DENIAL]})), cloud.mark()
    respelt = s.GRANT | {"action": [action.upper() for action in reversed(s.GRANT["action"])]}
    obj.edit(spec({s.STATEMENTS: [DENIAL, respelt]})).converge()
    assert sent(cloud, mark) == []


@pytest.mark.usefixtures("both_ways")
def test_a_policy_that_already_exists_is_replaced_and_edited_again(rig, cloud):
    obj = rig.create(spec())
    theirs = {"Statement": {"Effect": "Allow", "Principal": "*", "Action": "kafka:*", "Resource": "*"}}
    cloud.aws("kafka").put_cluster_policy(ClusterArn=obj.status["externalName"], Policy=json.dumps(theirs))
    for statements in (
        [s.GRANT],
        [s.GRANT, s.GRANT | {"principal": {"service": ["firehose.amazonaws.com"]}}],
    ):
        obj.edit(spec({s.STATEMENTS: statements})).converge()
        assert len(stored_policy(cloud)["Statement"]) == len(statements)
    assert refusals(cloud) == []
