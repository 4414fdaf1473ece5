"""The call budget, on a clock that only its own sleeps advance."""

import contextlib
from types import SimpleNamespace

import pytest

from clusterwright.clouds import budget as module
from clusterwright.clouds.aws.provider import AwsCloud
from clusterwright.clouds.budget import BURST_SECONDS, Budget, Budgets
from clusterwright.engine.cloud import Call
from clusterwright.engine.errors import CloudError, Fault, Interrupted
from clusterwright.engine.pacing import retry_delay

CALL = Call("kafka", "list_clusters")
RATE = 10


class Clock:
    def __init__(self):
        self.now, self.sleeps, self.frozen = 1000.0, [], False

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.sleeps.append(seconds)
        self.now += 0 if self.frozen else seconds


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(module, "time", clock := Clock())
    return clock


def spend(budget, count):
    for _ in range(count):
        budget.read(CALL, dict)


def failing(fault, tries):
    def send():
        tries.append(fault)
        raise CloudError(fault, CALL.operation, "Code", "message")

    return send


def test_a_burst_is_free_and_what_follows_keeps_to_the_rate_with_jitter(clock):
    budget = Budget(RATE)
    spend(budget, RATE * BURST_SECONDS)
    assert clock.sleeps == []
    spend(budget, 10 * RATE)
    assert sum(clock.sleeps) == pytest.approx(10, abs=0.1)
    assert len({round(seconds, 6) for seconds in clock.sleeps}) > RATE


def test_throttling_slows_the_rate_and_quiet_restores_it(clock):
    budget = Budget(RATE)
    for _ in range(3):
        clock.now += 1
        with contextlib.suppress(CloudError):
            budget.read(CALL, failing(Fault.THROTTLED, []))
    clock.sleeps.clear()
    spend(budget, RATE)
    assert sum(clock.sleeps) > 3
    clock.now += 600
    spend(budget, 1)
    clock.now += 600
    clock.sleeps.clear()
    spend(budget, RATE * BURST_SECONDS)
    assert clock.sleeps == []


def test_a_backlog_is_refused_rather_than_queued_without_end(clock):
    clock.frozen = True
    with pytest.raises(CloudError, match="call budget") as raised:
        spend(Budget(RATE), 1000)
    assert raised.value.fault is Fault.THROTTLED


def test_each_account_and_region_has_one_budget_of_its_own(clock):
    budgets = Budgets(RATE)
    for account, region in (("1", "us-east-1"), ("2", "us-east-1"), ("1", "eu-west-1")):
        spend(budgets.of(account, region, "kafka"), RATE * BURST_SECONDS)
    assert clock.sleeps == []
    spend(budgets.of("1", "us-east-1", "kafka"), 1)
    assert clock.sleeps


def aws(budgets, send=lambda *_: {}):
    return AwsCloud(SimpleNamespace(send=send), budgets, "1", "us-east-1", None)


@pytest.mark.parametrize(("ceiling", "reads", "writes"), [(200, 20, 5), (400, 40, 10), (10, 10, 5)])
def test_each_ec2_action_keeps_to_its_quota_and_to_the_ceiling(clock, ceiling, reads, writes):
    def rate(send):
        cloud, began = aws(Budgets(ceiling)), clock.now
        for _ in range(2000):
            send(cloud)
        return 2000 / (clock.now - began + BURST_SECONDS)

    assert rate(lambda cloud: cloud.read(Call("ec2", "describe_vpcs"))) == pytest.approx(reads, rel=0.01)
    assert rate(lambda cloud: cloud.write(Call("ec2", "create_vpc"), list)) == pytest.approx(writes, rel=0.01)


def test_a_throttled_ec2_action_slows_no_other(clock):
    budgets = Budgets()
    with pytest.raises(CloudError):
        aws(budgets, lambda *_: failing(Fault.THROTTLED, [])()).read(Call("ec2", "describe_vpcs"))
    aws(budgets).read(Call("ec2", "describe_subnets"))
    assert clock.sleeps == []
    aws(budgets).read(Call("ec2", "describe_vpcs"))
    assert clock.sleeps


@pytest.mark.parametrize("fault", Fault)
def test_only_a_read_that_got_no_answer_is_sent_twice(clock, fault):
    reads, writes = [], []
    with pytest.raises(CloudError):
        Budget(RATE).read(CALL, failing(fault, reads))
    with pytest.raises(CloudError):
        Budget(RATE).write(CALL, failing(fault, writes), lambda: None)
    assert (len(reads), len(writes)) == (2 if fault is Fault.UNAVAILABLE else 1, 1)


def test_the_last_check_comes_after_the_wait_and_can_stop_the_write(clock):
    budget, sent = Budget(RATE), []
    spend(budget, RATE * BURST_SECONDS)

    def check():
        if clock.sleeps:
            raise Interrupted

    with pytest.raises(Interrupted):
        budget.write(CALL, lambda: sent.append(CALL), check)
    assert sent == []


def test_denied_access_backs_off_for_whole_polls_and_throttling_for_seconds():
    assert 48 <= retry_delay(Fault.DENIED, 1, 60) <= 72
    assert 720 <= retry_delay(Fault.DENIED, 99, 60) <= 1080
    assert retry_delay(Fault.THROTTLED, 99, 60) <= 36
