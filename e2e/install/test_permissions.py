"""The published policies against the kinds' source. `test_chart.py` checks them against the call log."""

import json
import re
from dataclasses import replace

import pytest

from clusterwright.kinds.catalog import CATALOG
from e2e.install.permissions import POLICIES, calls_in_source, granted, refused_calls, statements

READS = re.compile(r":(Describe|Get|List)|\.(get|list)\w*$")
LONGEST_MANAGED_POLICY = 6144  # Characters, without white space.


@pytest.mark.parametrize("kind", CATALOG)
def test_the_full_policy_allows_every_call_in_the_source_and_no_other(kind):
    calls = calls_in_source(kind)
    assert calls - granted(kind) == set()
    for_us = [each for each in statements(kind) if not each["Sid"].endswith("OnOurBehalf")]
    assert {action for each in for_us for action in each["Action"]} - calls == set()


@pytest.mark.parametrize("kind", CATALOG)
def test_the_read_only_policy_allows_every_read_and_nothing_else(kind):
    assert granted(kind, read_only=True) == set(filter(READS.search, calls_in_source(kind)))


def test_every_file_fits_in_a_managed_policy():
    for path in POLICIES.glob("*.json"):
        assert len(json.dumps(json.loads(path.read_text()), separators=(",", ":"))) <= LONGEST_MANAGED_POLICY


def test_a_logged_call_that_the_policy_lacks_is_noticed(cloud):
    cloud.aws("kafka").list_configurations()
    [call] = cloud.calls(outsider=True)
    assert refused_calls([call], ["MskConfiguration"]) == set()
    assert refused_calls([call], ["MskCluster"]) == {("kafka", "ListConfigurations")}
    unmarked = replace(call, operation="RebootBroker", write=True)
    assert refused_calls([unmarked], ["MskCluster"]) == {("kafka", "RebootBroker")}
