import pytest

from clusterwright.clouds.aws.policy import same_policy

STATEMENT = {
    "Effect": "Allow",
    "Principal": {"AWS": ["210987654321"]},
    "Action": ["kafka:A", "kafka:B"],
    "Resource": ["arn:a"],
    "Condition": {"Bool": {"aws:SecureTransport": True}},
}
CASES = {
    "a list of one": ({"Resource": "arn:a"}, True),
    "order and case of actions": ({"Action": ["KAFKA:b", "kafka:A"]}, True),
    "an account's root": ({"Principal": {"AWS": "arn:aws:iam::210987654321:root"}}, True),
    "a condition as text": ({"Condition": {"Bool": {"aws:securetransport": ["true"]}}}, True),
    "an empty Sid": ({"Sid": ""}, True),
    "another effect": ({"Effect": "Deny"}, False),
    "the case of a resource": ({"Resource": "arn:A"}, False),
    "a role of that account": ({"Principal": {"AWS": "arn:aws:iam::210987654321:role/root"}}, False),
    "everyone": ({"Principal": "*"}, False),
    "no condition": ({"Condition": {}}, False),
    "another condition value": ({"Condition": {"Bool": {"aws:SecureTransport": False}}}, False),
}


@pytest.mark.parametrize(("change", "same"), CASES.values(), ids=CASES)
def test_policies_are_compared_by_meaning(change, same):
    assert same_policy({"Statement": [STATEMENT]}, {"Statement": STATEMENT | change}) is same
