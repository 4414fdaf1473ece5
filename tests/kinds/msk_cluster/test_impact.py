"""What each edit says that it can harm."""

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import GRANT, spec

FEWER = GRANT | {"action": ["kafka:DescribeCluster"]}
# The settings before and after, the impact, and whether the step is irreversible and widens access.
CASES = {
    "more storage": ({s.VOLUME: 500}, {s.VOLUME: 5000}, "in-place", True, False),
    "an upgrade": ({s.VERSION: "3.6.0"}, {s.VERSION: "3.8.x"}, "disruptive", True, False),
    "tiered storage": ({}, {"storageMode": "TIERED"}, "disruptive", True, False),
    "monitoring": ({}, {s.MONITORING: "PER_BROKER"}, "in-place", False, False),
    "anonymous clients": ({s.IAM: True}, {s.IAM: True, s.ANONYMOUS: True}, "disruptive", False, True),
    "one scheme fewer": (
        {s.IAM: True, s.SCRAM: True},
        {s.IAM: True, s.SCRAM: False},
        "disruptive",
        False,
        False,
    ),
    "public access": ({s.IAM: True}, {s.IAM: True, s.PUBLIC: s.OPEN}, "disruptive", False, True),
    "a wider policy": ({s.STATEMENTS: [FEWER]}, {s.STATEMENTS: [GRANT]}, "in-place", False, True),
    "a narrower policy": ({s.STATEMENTS: [GRANT]}, {s.STATEMENTS: [FEWER]}, "disruptive", False, False),
    "no policy": ({s.STATEMENTS: [GRANT]}, {s.STATEMENTS: []}, "disruptive", False, False),
}


@pytest.mark.parametrize(("before", "after", "impact", "irreversible", "widens"), CASES.values(), ids=CASES)
def test_an_edit_states_its_impact(rig, before, after, impact, irreversible, widens):
    [(_, step)] = rig.create(spec(before)).edit(spec(after)).plan()
    assert (step.impact, step.irreversible, step.widens_access) == (impact, irreversible, widens)
