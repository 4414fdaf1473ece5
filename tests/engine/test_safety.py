"""What the engine does when the cloud changes between two reads, or a reply goes missing."""

import time

import pytest

from clusterwright.engine.errors import Fault
from clusterwright.engine.memory import Memory
from clusterwright.engine.ownership import Claim
from clusterwright.engine.policies import Policies
from clusterwright.engine.request import History
from tests.engine.toy import OURS, THEIRS, Box, Toy, Twin

pytestmark = pytest.mark.usefixtures("clock")

NEVER_CREATES = {
    "protected": ({"policies": Policies(protected=True), "history": History(existed=True)}, "Vanished"),
    "no Create policy": ({"policies": Policies(create=False)}, "NotFound"),
    "named by the user": ({"claim": Claim(OURS, external_name="root")}, "NotFound"),
}


def settled(*resources):
    toy = Toy()
    toy.run(*resources)
    time.sleep(60)
    assert toy.run(*resources) == []
    return toy


@pytest.mark.parametrize(("fields", "reason"), NEVER_CREATES.values(), ids=NEVER_CREATES)
def test_a_root_that_vanishes_behind_the_cache_meets_the_same_guards(fields, reason):
    toy = settled()
    toy.set(**fields)
    del toy.cloud.boxes["root"]
    assert toy.run(Box(key="root", size=2), cached=True) == []
    assert [problem.reason for problem in toy.outcome.problems] == [reason]


def test_no_part_is_written_after_a_takeover_that_the_cache_has_not_seen():
    root = Box(key="root")
    toy = settled(root)
    toy.cloud.put("root", THEIRS)
    for _ in range(2):
        assert toy.run(root, Box(key="new", after=[root]), cached=True) == []
    assert [problem.reason for problem in toy.outcome.problems] == ["NotOwned"]


def test_no_part_is_deleted_after_a_takeover_that_the_cache_has_not_seen():
    root = Box(key="root")
    part = Box(key="part", after=[root])
    toy = settled(root, part)
    toy.cloud.put("root", THEIRS)
    toy.begin_deletion()
    assert toy.run(root, part, cached=True) == []
    assert toy.outcome.released


def test_a_create_that_timed_out_gets_the_whole_window_to_appear():
    toy = Toy()
    toy.cloud.outcomes, toy.cloud.hidden = [(True, Fault.UNAVAILABLE, 35)], {"root"}
    assert toy.run(Twin(key="root")) == ["create root"]
    time.sleep(20)
    assert toy.run(Twin(key="root")) == []


@pytest.mark.parametrize("second", [Fault.THROTTLED, Fault.CONFLICT])
def test_a_refused_retry_does_not_rule_out_the_unanswered_create_before_it(second):
    toy = Toy()
    toy.cloud.outcomes, toy.cloud.hidden = [(True, Fault.UNAVAILABLE, 0), (False, second, 0)], {"root"}
    for _ in range(2):
        assert toy.run() == ["create root"]
        time.sleep(1)
    toy.begin_deletion()
    toy.run()
    assert not toy.outcome.released
    toy.cloud.hidden.clear()
    assert toy.run() == ["delete root"]


def test_a_young_root_is_not_released_on_one_stale_read():
    toy = Toy()
    toy.run()
    toy.cloud.hidden = {"root"}
    toy.begin_deletion()
    toy.run()
    assert not toy.outcome.released


def test_a_second_creation_is_saved_before_it_is_sent():
    toy = settled()
    assert toy.saved == {}
    del toy.cloud.boxes["root"]
    assert toy.run() == ["create root"]
    assert toy.saved["root"].creating
    assert "ExternalResourceVanished" in toy.events


def test_a_wrong_not_found_loses_no_record_and_raises_no_alarm():
    toy = settled(Box(key="root", tags={"team": "a"}))
    toy.cloud.outcomes, toy.cloud.hidden = [(False, Fault.CONFLICT, 0)], {"root"}
    toy.run()
    toy.cloud.hidden.clear()
    assert toy.run() == ["tag root"]
    assert "ExternalResourceVanished" not in toy.events


def test_a_tag_applied_just_before_a_crash_is_removed_with_its_field():
    toy = settled()
    toy.run(Box(key="root", tags={"team": "a"}))
    toy.set(memory=Memory(toy.saved))
    toy.run()
    assert toy.cloud.boxes["root"]["tags"] == OURS.tags


def test_a_field_removed_while_its_update_runs_is_still_undone():
    toy = settled(Box(key="root", tags={"team": "a"}))
    toy.cloud.put("root", busy=True)
    toy.run()
    toy.cloud.put("root", tags=OURS.tags | {"team": "a"})
    assert toy.run() == ["tag root"]
