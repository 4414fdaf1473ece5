"""A configuration under which brokers would delete data waits for approval."""

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import sent, spec, stored

# The properties before and after, and the setting that loses data.
CASES = {
    "fewer hours": ("log.retention.hours=168", "log.retention.hours=16", "log.retention.hours=16"),
    "more hours": ("log.retention.hours=168", "log.retention.hours=720", None),
    "less than the default": ("num.partitions=1", "log.retention.hours=72", "log.retention.hours=72"),
    "a dropped line": ("log.retention.hours=720", "num.partitions=1", "the default of log.retention.hours"),
    "another unit": ("log.retention.hours=1", "log.retention.minutes=60", None),
    "a finer unit wins": ("log.retention.hours=1", "log.retention.hours=2\nlog.retention.ms=5", "ms=5"),
    "for ever": ("log.retention.hours=720", "log.retention.ms=-1", None),
    "no longer for ever": ("log.retention.ms=-1", "log.retention.hours=720", "log.retention.hours=720"),
    "a limit on size": ("num.partitions=1", "log.retention.bytes=1000", "log.retention.bytes=1000"),
    "compaction": ("num.partitions=1", "log.cleanup.policy=compact", "log.cleanup.policy=compact"),
    "one cleanup fewer": ("log.cleanup.policy=compact, delete", "log.cleanup.policy=compact", None),
    "offsets": ("num.partitions=1", "offsets.retention.minutes=60", "offsets.retention.minutes=60"),
}


def revisions(cloud, before, after):
    kafka = cloud.aws("kafka")
    arn = kafka.create_configuration(Name="tuning", ServerProperties=before.encode())["Arn"]
    kafka.update_configuration(Arn=arn, ServerProperties=after.encode())
    return (spec({s.ARN: arn, s.REVISION: number}) for number in (1, 2))


@pytest.mark.parametrize(("before", "after", "cause"), CASES.values(), ids=CASES)
def test_which_properties_lose_data(rig, cloud, before, after, cause):
    first, second = revisions(cloud, before, after)
    [(_, step)] = rig.create(first).edit(second).plan()
    assert step.impact == ("destructive" if cause else "disruptive")
    assert step.loss.endswith(cause or "")


def test_a_shorter_retention_waits_while_the_rest_of_the_edit_goes_on(rig, cloud):
    first, second = revisions(cloud, "log.retention.hours=168", "log.retention.hours=16")
    obj, mark = rig.create(first), cloud.mark()
    second["spec"]["forProvider"]["enhancedMonitoring"] = "PER_BROKER"
    obj.edit(second).until(lambda: obj.holds("Stalled") and not obj.outcome.waits)
    assert sent(cloud, mark) == ["UpdateMonitoring"]
    assert obj.holds("Ready")
    obj.approve().converge()
    assert stored(cloud, s.REVISION) == 2
