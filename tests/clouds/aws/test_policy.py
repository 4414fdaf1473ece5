import pytest

from clusterwright.clouds.aws.policy import Effect, effect_of, same_policy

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


DENIAL = STATEMENT | {"Effect": "Deny"}
# The statements before and after, and whether the change widens and narrows.
EFFECTS = {
    "a new Sid": ([STATEMENT], [STATEMENT | {"Sid": "named"}], False, False),
    "one more action": (
        [STATEMENT],
        [STATEMENT | {"Action": ["kafka:A", "kafka:B", "kafka:C"]}],
        True,
        False,
    ),
    "one action fewer": ([STATEMENT], [STATEMENT | {"Action": "kafka:A"}], False, True),
    "a wildcard": ([STATEMENT], [STATEMENT | {"Action": "kafka:*"}], True, False),
    "another principal": ([STATEMENT], [STATEMENT | {"Principal": {"AWS": "123456789012"}}], True, True),
    "anyone": ([STATEMENT], [STATEMENT | {"Principal": "*"}], True, False),
    "a dropped condition": ([STATEMENT], [STATEMENT | {"Condition": None}], True, False),
    "a new Deny": ([STATEMENT], [STATEMENT, DENIAL], False, True),
    "a dropped Deny": ([STATEMENT, DENIAL], [STATEMENT], True, False),
    "a narrower Deny": ([DENIAL], [DENIAL | {"Action": "kafka:A"}], True, False),
}


@pytest.mark.parametrize(("old", "new", "widens", "narrows"), EFFECTS.values(), ids=EFFECTS)
def test_what_a_change_of_policy_does(old, new, widens, narrows):
    assert effect_of({"Statement": old}, {"Statement": new}) == Effect(widens, narrows)
    assert effect_of({"Statement": new}, {"Statement": old}) == Effect(narrows, widens)
