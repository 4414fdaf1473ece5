"""The resources that a region stores as objects. The rest are plain records, or are moto's."""

from collections import deque
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.images import Image
from clusterwright_sandbox.core import Json

LIFECYCLE = {"pending": "Pending", "running": "InService"}


def now() -> datetime:
    return datetime.now(UTC)


@dataclass
class Template:
    id: str
    name: str
    versions: dict[int, Json] = field(default_factory=dict)
    default: int = 1
    issued: int = 0

    def number(self, version: str | None) -> int:
        number = {None: self.default, "$Default": self.default, "$Latest": max(self.versions)}.get(version)
        number = number or (int(version) if version and version.isdigit() else 0)
        if number not in self.versions:
            raise AwsError(
                "InvalidLaunchTemplateId.VersionNotFound",
                f"Could not find launch template version {version} for template {self.id}",
            )
        return number

    def data(self, version: str | None) -> Json:
        return self.versions[self.number(version)]["LaunchTemplateData"]  # type: ignore[no-any-return]

    def add(self, data: Json, description: str | None = None) -> int:
        self.issued += 1
        self.versions[self.issued] = {
            "LaunchTemplateData": data,
            "VersionDescription": description,
            "CreateTime": now(),
        }
        return self.issued

    def show(self, number: int) -> Json:
        identity = {"LaunchTemplateId": self.id, "LaunchTemplateName": self.name}
        return (
            self.versions[number]
            | identity
            | {"VersionNumber": number, "DefaultVersion": number == self.default}
        )


@dataclass
class Instance:
    id: str
    data: Json
    image: Image
    interface: Json
    profile: Any
    hostname: str
    launched: Any
    is_spot: bool = False
    state: str = "pending"

    @property
    def is_alive(self) -> bool:
        return self.state in ("pending", "running")

    @property
    def type(self) -> str:
        return self.data["InstanceType"]  # type: ignore[no-any-return]

    @property
    def zone(self) -> str:
        return self.interface["AvailabilityZone"]  # type: ignore[no-any-return]


@dataclass
class Member:
    instance: Instance
    template: Json
    is_protected: bool = False
    is_on_standby: bool = False


@dataclass
class Group:
    record: Json
    tags: dict[str, Json] = field(default_factory=dict)
    members: dict[str, Member] = field(default_factory=dict)
    activities: deque[Json] = field(default_factory=lambda: deque(maxlen=100))
    suspended: set[str] = field(default_factory=set)
    metrics: set[str] = field(default_factory=set)
    is_scheduled: bool = False

    @property
    def name(self) -> str:
        return self.record["AutoScalingGroupName"]  # type: ignore[no-any-return]

    @property
    def subnets(self) -> list[str]:
        return [subnet.strip() for subnet in self.record["VPCZoneIdentifier"].split(",")]

    @property
    def alive(self) -> list[Member]:
        return [member for member in self.members.values() if member.instance.is_alive]

    @property
    def serving(self) -> list[Member]:
        """Those that count towards the desired capacity."""
        return [member for member in self.alive if not member.is_on_standby]

    def show(self, member: Member) -> Json:
        instance = member.instance
        state = LIFECYCLE.get(instance.state, "Terminating")
        return {
            "InstanceId": instance.id,
            "InstanceType": instance.type,
            "AvailabilityZone": instance.zone,
            "LifecycleState": "Standby" if member.is_on_standby and instance.is_alive else state,
            "HealthStatus": "Healthy",
            "LaunchTemplate": member.template,
            "ProtectedFromScaleIn": member.is_protected,
        }


@dataclass
class Balancer:
    """`key` is a classic balancer's name, or a v2 balancer's ARN."""

    key: str
    record: Json
    interface_ids: list[str]

    @property
    def is_classic(self) -> bool:
        return "LoadBalancerArn" not in self.record
