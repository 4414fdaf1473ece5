"""Any valid spec can be edited into any other."""

import re

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import random_settings, spec, stored

SEEDS = [*range(8), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(8, 200))]


def holds(cloud, path, value):
    if path == s.STATEMENTS:
        return bool(s.stored_policy(cloud)) == bool(value)
    found = stored(cloud, "tags").get("team") if path == "tags.team" else stored(cloud, path)
    if path == s.VOLUME:
        return found >= value
    return found == value or (found is None and value in (False, "LOCAL", "DISABLED"))


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_an_edit_ends_equal_to_the_spec_or_refused_by_name(seed, rig, cloud):
    cloud.set_durations({"msk.storage_cooldown": 0})
    arn = s.make_configuration(cloud, revisions=2)
    before, after = random_settings(2 * seed, arn), random_settings(2 * seed + 1, arn)
    obj = rig.create(spec(before)).edit(spec(after)).settle()
    problems = [problem.text for problem in obj.outcome.all_problems]
    refused = {re.match(r"[\w.]*", text)[0] for text in problems}
    assert refused <= {path for path in before | after if before.get(path) != after.get(path)} | {s.TLS}, (
        problems
    )
    differing = {path for path, value in after.items() if value is not None and not holds(cloud, path, value)}
    assert differing <= refused
    assert s.refusals(cloud) == []
