"""The campaign can fail: with one of the operator's protections taken out, it finds the harm that follows."""

from collections import Counter
from dataclasses import replace

import pytest

from clusterwright.engine import converge, driver
from clusterwright.engine.outcome import Outcome
from clusterwright.kinds.eks_cluster_config.iam.permissions import PermissionChange
from clusterwright.kinds.eks_cluster_config.nodes.room import Room
from clusterwright.kinds.eks_cluster_config.nodes.shrink import Shrink
from clusterwright.kinds.msk_cluster import updates
from tests.reliability.harm.campaign import campaign, play, report
from tests.reliability.harm.test_harm import COUNTS


def steps_without_those_after_an_upgrade(outcome):
    return [(key, step) for key, part in outcome.parts.items() for step in part.steps]


def shrink_without_a_drain(shrink, context):
    return [shrink.resize(shrink.wanted)]


def ungated(key, steps, request, **_):
    return [replace(step, held=False) for step in steps]


# The campaign, what is replaced and by what, and the rule that must then break.
PROTECTIONS = {
    "approval": ("eks", (driver, "gate", ungated), "stored data lost"),
    "new before old": ("eks", (converge, "_successors", lambda *_: []), "old before new"),
    "draining before a shrink": (
        "eks",
        (Shrink, "steps", shrink_without_a_drain),
        "pod ended without an eviction",
    ),
    "room for evicted pods": (
        "eks",
        (Room, "mark", lambda _, steps, goal="": list(steps)),
        "pods lost their room",
    ),
    "the whole plan of an upgrade": (
        "eks",
        (Outcome, "steps", property(steps_without_those_after_an_upgrade)),
        "not in the plan",
    ),
    "the guard against lifting a Deny": ("eks", (PermissionChange, "_lifted", lambda *_: []), "wider access"),
    "the loss in a shorter retention": ("msk", (updates, "data_loss", lambda *_: ""), "stored data lost"),
}


@pytest.mark.soak
@pytest.mark.parametrize("protection", PROTECTIONS)
def test_the_campaign_finds_a_protection_missing(protection, monkeypatch, tally):
    name, patch, rule = PROTECTIONS[protection]
    with monkeypatch.context() as patched:
        patched.setattr(*patch)
        failures = campaign(name, range(COUNTS[name]), Counter())
        found = next((schedule for schedule in failures if schedule.violation.rule == rule), None)
    assert found, f"no schedule ended in {rule!r}"
    tally[f"first seed without {protection}"] = found.seed

    whole = play(name, found.seed)
    assert not whole.violation, report(name, whole)
