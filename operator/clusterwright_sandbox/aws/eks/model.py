"""What EKS stores, its errors, and the table of its operations."""

import re
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.iam import role_lags
from clusterwright_sandbox.aws.compute.policies import find_role, trusts
from clusterwright_sandbox.aws.compute.region import Region, operation_name
from clusterwright_sandbox.aws.eks.address import Address
from clusterwright_sandbox.aws.eks.objects import Objects
from clusterwright_sandbox.core import Json

T = TypeVar("T")
Steps = Generator[str, None, T]
"""Work that takes time. It yields the name of each duration that it waits out."""
Handler = Callable[["EksRegion", Json], Json]
HANDLERS: dict[str, Handler] = {}


def operation(function: Handler) -> Handler:
    HANDLERS[operation_name(function)] = function
    return function


def invalid(message: str) -> AwsError:
    return AwsError("InvalidParameterException", message)


def bad_request(message: str) -> AwsError:
    return AwsError("InvalidRequestException", message)


def in_use(message: str) -> AwsError:
    return AwsError("ResourceInUseException", message, 409)


def not_found(message: str) -> AwsError:
    return AwsError("ResourceNotFoundException", message, 404)


@dataclass
class Part:
    """Anything that EKS describes with one record."""

    record: Json
    updates: dict[str, Json] = field(default_factory=dict)

    @property
    def status(self) -> str:
        return self.record["status"]  # type: ignore[no-any-return]

    @property
    def running_update(self) -> Json | None:
        return next((update for update in self.updates.values() if update["status"] == "InProgress"), None)


@dataclass
class AccessEntry(Part):
    principal_id: str | None = None  # IAM's own id, which a new role of the same name does not share.
    policies: dict[str, Json] = field(default_factory=dict)


@dataclass
class NodeGroup(Part):
    id: str = ""

    @property
    def scaling_group_name(self) -> str:
        return f"eks-{self.record['nodegroupName']}-{self.id}"


@dataclass(kw_only=True)
class Cluster(Part):
    region: Region
    id: str
    creator: str | None  # None if the creator declined to be an administrator.
    has_default_addons: bool
    access: Json  # The endpoint, CA and issuer, which the record shows only once the cluster is up.
    capabilities: dict[str, Json] = field(default_factory=dict)
    interface_ids: list[str] = field(default_factory=list)
    node_groups: dict[str, NodeGroup] = field(default_factory=dict)
    fargate_profiles: dict[str, Part] = field(default_factory=dict)
    addons: dict[str, Part] = field(default_factory=dict)
    access_entries: dict[str, AccessEntry] = field(default_factory=dict)
    pod_identities: dict[str, Part] = field(default_factory=dict)
    identity_providers: dict[str, Part] = field(default_factory=dict)
    objects: Objects = field(default_factory=Objects)
    previous_version: str | None = None
    has_hidden_update: bool = False
    next_failure: Json | None = None

    @property
    def name(self) -> str:
        return self.record["name"]  # type: ignore[no-any-return]

    @property
    def minor(self) -> int:
        return minor_of(self.record["version"])

    @property
    def network(self) -> Json:
        return self.record["resourcesVpcConfig"]  # type: ignore[no-any-return]

    @property
    def tag(self) -> str:
        return f"kubernetes.io/cluster/{self.name}"

    @property
    def authentication_mode(self) -> str:
        return self.record["accessConfig"]["authenticationMode"]  # type: ignore[no-any-return]

    @property
    def is_up(self) -> bool:
        return self.status in ("ACTIVE", "UPDATING")

    def parts(self) -> dict[str, list[Part]]:
        names = (
            "node_groups",
            "fargate_profiles",
            "addons",
            "access_entries",
            "pod_identities",
            "identity_providers",
        )
        return {name: list(getattr(self, name).values()) for name in names}

    def part_arn(self, kind: str, name: str) -> str:
        return self.region.arn("eks", f"{kind}/{self.name}/{name}/{self.region.world.uuid()}")

    def check_idle(self) -> None:
        if self.running_update or self.has_hidden_update:
            update_id = (self.running_update or {}).get("id", self.id.lower())
            raise in_use(
                f"Cannot proceed because cluster {self.name} currently has update {update_id} in progress"
            )


@dataclass
class EksRegion:
    """One account's clusters in one region."""

    region: Region
    address: Address
    clusters: dict[str, Cluster] = field(default_factory=dict)
    tokens: dict[tuple[str, str], tuple[Json, Json]] = field(default_factory=dict)
    caller: str = ""  # The principal behind the call in hand.

    def cluster(self, request: Json) -> Cluster:
        name = request.get("clusterName") or request["name"]
        if name not in self.clusters:
            raise not_found(f"No cluster found for name: {name}.")
        return self.clusters[name]

    def serving(self, request: Json) -> Cluster:
        """The cluster, for a call that adds to it or changes it."""
        cluster = self.cluster(request)
        if not cluster.is_up:
            raise bad_request(f"Cluster '{cluster.name}' is not in ACTIVE status")
        if self.region.switch("eks.update_blocks_parts"):
            cluster.check_idle()
        return cluster

    def listing(self, request: Json, key: str, rows: Iterable[Any]) -> Json:
        def order(row: Any) -> str:
            return row if isinstance(row, str) else str(next(iter(row.values())))

        page, token = self.region.page(
            list(rows), order, request.get("maxResults", 100), request.get("nextToken")
        )
        return {key: page, "nextToken": token}


def minor_of(version: str) -> int:
    if not re.fullmatch(r"1\.\d{1,3}", version):
        raise invalid(f"unsupported Kubernetes version {version}")
    return int(version[2:])


def check_name(name: str, limit: int) -> None:
    if not re.fullmatch(r"[0-9A-Za-z][A-Za-z0-9\-_]*", name) or len(name) > limit:
        raise invalid(
            f"The name '{name}' must begin with a letter or digit, hold only those, hyphens and "
            f"underscores, and have at most {limit} characters."
        )


def checked_tags(request: Json) -> dict[str, str]:
    tags: dict[str, str] = dict(request.get("tags", {}))
    for key, value in tags.items():
        if key.lower().startswith("aws:") or not re.fullmatch(r"[\w\s.:/=+\-@]*", key + value):
            raise invalid(f"The tag '{key}' is reserved, or has characters that are not allowed.")
    return tags


def assumable_role(region: Region, arn: str, service: str) -> Any:
    if not arn.startswith(region.arn("iam", "role/")):
        raise AwsError("AccessDeniedException", "Cross-account pass role is not allowed.", 403)
    role = find_role(region, arn)
    if role is None or role_lags(region, role.name) or not trusts(role, service):
        raise invalid(
            f"Role with arn: {arn}, could not be assumed because it does not exist or the trusted entity "
            "is not correct"
        )
    return role


def subnets_in(region: Region, subnet_ids: list[str], vpc_id: str | None = None) -> list[Any]:
    for subnet_id in subnet_ids:
        if subnet_id not in region.subnets:
            raise invalid(
                f"The subnet ID '{subnet_id}' does not exist (Service: AmazonEC2; Error Code: "
                "InvalidSubnetID.NotFound)"
            )
    subnets = [region.subnets[subnet_id] for subnet_id in subnet_ids]
    if len({subnet.vpc_id for subnet in subnets} | ({vpc_id} if vpc_id else set())) > 1:
        raise invalid("Subnets specified must belong to the same VPC as the cluster")
    return subnets


def run(region: Region, steps: Steps[Any]) -> None:
    if (duration := next(steps, None)) is not None:
        region.after(duration, lambda: run(region, steps))


def wait_for(region: Region, condition: Callable[[], object], limit: str | None = None) -> Steps[bool]:
    started = region.world.now()
    while not condition():
        if limit and region.world.durations.over(limit, started):
            return False
        yield "eks.poll"
    return True
