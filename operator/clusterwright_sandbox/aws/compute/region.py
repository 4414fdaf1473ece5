"""One account's state in one region, and the tables of operations that act on it.

Handlers are plain functions from a region and boto3's parameters to boto3's result. They run on the event
loop without awaiting, so each is atomic, and other simulators call them directly.
"""

import itertools
import secrets
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from clusterwright_sandbox.aws import wire
from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.images import Catalogue
from clusterwright_sandbox.aws.compute.model import Balancer, Group, Instance, Template
from clusterwright_sandbox.core import Json, World

Row = TypeVar("Row")
Answer = Callable[["Region", Json], Json | None]
AnyAnswer = TypeVar("AnyAnswer", bound=Answer)


def new_id(prefix: str) -> str:
    return f"{prefix}-0{secrets.token_hex(8)}"


def operation_name(function: Callable[..., Any]) -> str:
    return function.__name__.title().replace("_", "")


@dataclass
class Service:
    """The operations that this layer answers. A handler that returns None passes its call on to moto."""

    name: str
    answers: dict[str, Answer] = field(default_factory=dict)

    @property
    def model(self) -> Any:
        return wire.service_model(self.name)

    def answer(self, function: AnyAnswer) -> AnyAnswer:
        self.answers[operation_name(function)] = function
        return function


EC2, IAM, SSM, LOGS = Service("ec2"), Service("iam"), Service("ssm"), Service("logs")
AUTOSCALING, ELB, ELBV2 = Service("autoscaling"), Service("elb"), Service("elbv2")


class Region:
    def __init__(
        self, world: World, account: str, name: str, ec2: Any, iam: Any, creation_times: dict[str, float]
    ) -> None:
        self.world, self.account, self.name = world, account, name
        self.partition = wire.partition(name)
        self.ec2, self.iam = ec2, iam  # moto's stores.
        self.tags: dict[str, dict[str, str]] = ec2.tags
        self.subnets: dict[str, Any] = {
            key: one for zone in ec2.subnets.values() for key, one in zone.items()
        }
        self.used_addresses: dict[str, set[str]] = defaultdict(set)
        self.rules: dict[str, dict[str, Json]] = defaultdict(dict)
        self.route_tables: dict[str, Json] = {}
        self.nat_gateways: dict[str, Json] = {}
        self.addresses: dict[str, Json] = {}
        self.interfaces: dict[str, Json] = {}
        self.endpoints: dict[str, Json] = {}
        self.templates: dict[str, Template] = {}
        self.instances: dict[str, Instance] = {}
        self.scaling_groups: dict[str, Group] = {}
        self.balancers: dict[str, Balancer] = {}
        self.target_groups: dict[str, Json] = {}
        self.log_groups: dict[str, Json] = {}
        self.images = Catalogue(name)
        self.termination_listeners: list[Callable[[Region, Instance], None]] = []
        self.tokens: dict[tuple[str, str], tuple[Json, Json]] = {}
        self.account_defaults: list[Json] = []  # What a new account already has.
        self.generated_names: dict[str, str] = {}  # Labels for the inventory, such as a cluster's endpoint.
        self.serial = itertools.count()
        self.creation_times = creation_times
        self.consistency = "fresh"  # How the call in hand sees new resources: fresh, usual or stale.

    @property
    def security_groups(self) -> dict[str, Any]:
        return {key: group for groups in self.ec2.groups.values() for key, group in groups.items()}

    def arn(self, service: str, resource: str) -> str:
        region = "" if service == "iam" else self.name
        return f"arn:{self.partition}:{service}:{region}:{self.account}:{resource}"

    def switch(self, name: str) -> bool:
        return self.world.switches[name]

    def after(self, duration: str, finish: Callable[[], object]) -> None:
        self.world.durations.after(duration, finish)

    def check_quota(self, name: str, in_use: int, code: str) -> None:
        if self.world.quotas.exceeded(f"ec2.{name}", in_use + 1):
            raise AwsError(code, f"The maximum number of {name.replace('_', ' ')} has been reached.")

    def record_creation(self, key: str) -> None:
        self.creation_times[key] = self.world.now()

    def lags(self, key: str, service: str) -> bool:
        """Whether a resource is too new to be seen. Other services lag behind IAM whoever calls them."""
        if key not in self.creation_times:
            return False
        if self.consistency == "stale":
            return not self.world.durations.over("ec2.stale_read", self.creation_times[key])
        applies = self.switch(f"{service}.lags") and (self.consistency == "usual" or service == "iam")
        return applies and not self.world.durations.over(f"{service}.lag", self.creation_times[key])

    def forget(self, *keys: str) -> None:
        for key in keys:
            self.tags.pop(key, None)
            self.creation_times.pop(key, None)

    def expire_later(self, store: dict[str, Any], key: str) -> None:
        """EC2 goes on listing some resources for a while after they are gone."""

        def remove() -> None:
            del store[key]
            self.forget(key)

        self.after("ec2.tombstone", remove)

    def add_rule(self, group_id: str, rule: Json) -> Json:
        rule_id = new_id("sgr")
        defaults = {"SecurityGroupRuleId": rule_id, "GroupId": group_id, "GroupOwnerId": self.account}
        self.rules[group_id][rule_id] = defaults | {"IpProtocol": "-1", "FromPort": -1, "ToPort": -1} | rule
        return self.rules[group_id][rule_id]

    def admit_group(self, group_id: str, source_id: str) -> None:
        source = {"GroupId": source_id, "UserId": self.account}
        self.add_rule(group_id, {"IsEgress": False, "ReferencedGroupInfo": source})

    def page(
        self, rows: list[Row], key: Callable[[Row], str], limit: int | None, token: str | None
    ) -> tuple[list[Row], str | None]:
        """A token names the last row given, so that a page neither skips nor repeats after a change."""
        if limit and self.switch("ec2.short_pages"):
            limit = min(limit, len(rows) // 3 + 1)
        last = bytes.fromhex(token or "").decode()
        rest = sorted((row for row in rows if key(row) > last), key=key)
        if limit and len(rest) > limit:
            return rest[:limit], key(rest[limit - 1]).encode().hex()
        return rest, None
