"""What MSK holds, per account and region."""

import base64
import bisect
import itertools
import re
import string
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import Field

from clusterwright_sandbox.aws import wire
from clusterwright_sandbox.core import Arguments, Call, CloudError, Json, World
from clusterwright_sandbox.core.documents import merge
from clusterwright_sandbox.core.settings import Timer

T = TypeVar("T")
NAME = re.compile(r"[0-9A-Za-z][0-9A-Za-z-]*")


def bad_request(message: str, parameter: str | None = None, *, conflict: bool = False) -> CloudError:
    details = {"invalidParameter": parameter} if parameter else {}
    status, code = (409, "ConflictException") if conflict else (400, "BadRequestException")
    return CloudError(status, code, message, **details)


def not_found(message: str, parameter: str) -> CloudError:
    return CloudError(404, "NotFoundException", message, invalidParameter=parameter)


class Failure(Arguments):
    """An order that coming operations be accepted and then fail."""

    cluster: str | None = None  # A name or an ARN.
    operation: str | None = None  # A prefix of the call's name: CreateCluster, Update, UpdateSecurity.
    times: int = Field(default=1, ge=1)
    code: str = "InternalError"
    message: str = "The operation failed in the simulated cloud."


@dataclass(eq=False)
class Cluster:
    arn: str
    name: str
    eks_region: "Region"
    history: list[tuple[float, Json]] = field(default_factory=list)  # Recent settings. Empty: nonexistent.
    operations: list[Json] = field(default_factory=list)
    policy: Json | None = None
    timer: Timer | None = None
    storage_changed: float = 0
    private_subnets: Sequence[str] = ()
    partitions: int = 0  # Replicas in all, spread evenly over the brokers.
    drained: bool = False  # Whether the brokers next to be removed hold none of them.
    unlisted: bool = False
    zookeeper_access: bool = True
    topics_on_express: bool = False  # Where they are during an upgrade to Express brokers.
    interfaces: dict[int, Json] = field(default_factory=dict)  # EC2's records, by broker.

    @property
    def info(self) -> Json:
        return self.history[-1][1]

    @property
    def previous(self) -> Json:
        return self.history[-2][1]

    def as_of(self, time: float) -> Json:
        return next((info for since, info in reversed(self.history) if since <= time), self.history[0][1])


@dataclass
class Configuration:
    info: Json
    revisions: list[Json]
    properties: list[dict[str, str]]  # Of each revision.


@dataclass
class Region:
    clusters: dict[str, Cluster] = field(default_factory=dict)  # By ARN, those that are gone included.
    index: list[str] = field(default_factory=list)  # Their ARNs, sorted, which groups them by name.
    operations: dict[str, Json] = field(default_factory=dict)
    configurations: dict[str, Configuration] = field(default_factory=dict)

    def add(self, cluster: Cluster) -> None:
        self.clusters[cluster.arn] = cluster
        bisect.insort(self.index, cluster.arn)

    def live(self) -> Iterator[Cluster]:
        return (cluster for cluster in self.clusters.values() if cluster.info)

    def starting(self, prefix: str, after: str = "") -> Iterator[Cluster]:
        first = max(bisect.bisect_left(self.index, prefix), bisect.bisect_right(self.index, after))
        for place in range(first, len(self.index)):
            if not self.index[place].startswith(prefix):
                break
            yield self.clusters[self.index[place]]


class Msk:
    def __init__(self, world: World) -> None:
        self.world = world
        self.regions: dict[tuple[str, str], Region] = defaultdict(Region)
        self.failures: list[Failure] = []
        self.listeners: list[Callable[[Cluster], None]] = []  # Told of each change to a cluster.

    def switch(self, name: str) -> bool:
        return self.world.switches[f"msk.{name}"]

    def region(self, call: Call) -> Region:
        return self.regions[call.account, call.region]

    def new_arn(self, call: Call, kind: str, name: str) -> str:
        return wire.arn(
            call, "kafka", f"{kind}/{name}/{self.world.uuid()}-{self.world.random.randint(1, 25)}"
        )

    def new_version(self) -> str:
        return "K" + "".join(self.world.random.choices(string.ascii_uppercase + string.digits, k=13))

    def lookup(self, call: Call, parameter: str = "ClusterArn") -> Cluster | None:
        """The cluster that a call names, even if it is gone."""
        arn = call.params[parameter]
        if not re.fullmatch(rf"arn:[a-z-]+:kafka:[a-z0-9-]+:{call.account}:.+", arn):
            message = f"The caller is not authorized to perform: kafka:{call.operation} on resource: {arn}"
            raise CloudError(403, "AccessDeniedException", message)
        return self.region(call).clusters.get(arn)

    def cluster(self, call: Call, parameter: str = "ClusterArn") -> Cluster:
        cluster = self.lookup(call, parameter)
        if cluster is None or not cluster.info:
            raise no_such_cluster()
        return cluster

    def provisioned(self, call: Call) -> Cluster:
        cluster = self.cluster(call)
        require_provisioned(cluster.info)
        return cluster

    def change(self, cluster: Cluster, *patches: Json) -> None:
        """Patch a cluster. Anything but a change of tags gives it a new CurrentVersion."""
        info = merge(cluster.info, *patches)
        if any(patch.keys() - {"Tags"} for patch in patches):
            info["CurrentVersion"] = self.new_version()
        cluster.history = [*cluster.history[-7:], (self.world.now(), info)]
        self._announce(cluster)

    def remove(self, cluster: Cluster) -> None:
        if cluster.timer:
            cluster.timer.cancel()
        cluster.history.append((self.world.now(), {}))
        self._announce(cluster)

    def _announce(self, cluster: Cluster) -> None:
        for listener in self.listeners:
            listener(cluster)

    def take_failure(self, call: Call, cluster: Cluster) -> Failure | None:
        for failure in self.failures:
            if failure.cluster in (None, cluster.name, cluster.arn) and call.operation.startswith(
                failure.operation or ""
            ):
                failure.times -= 1
                self.failures = [each for each in self.failures if each.times]
                return failure
        return None

    def page(self, call: Call, keyed: Iterable[tuple[str, T]]) -> tuple[list[T], str | None]:
        """The first page of items, and a token that `page_start` turns back into its last key."""
        size = call.params.get("MaxResults", 100 if self.switch("default_page_is_100") else 10)
        if self.switch("short_pages"):
            size = max(size // 2, 1)
        taken = list(itertools.islice(keyed, size + 1))
        token = base64.b64encode(taken[size - 1][0].encode()).decode() if len(taken) > size else None
        return [item for _, item in taken[:size]], token

    def listing(self, call: Call, member: str, items: Sequence[Any]) -> Json:
        """A reply with one page of a short list."""
        start = page_start(call)
        numbered = ((f"{place:09}", item) for place, item in enumerate(items))
        page, token = self.page(call, (pair for pair in numbered if pair[0] > start))
        return {member: page, "NextToken": token}


def page_start(call: Call) -> str:
    try:
        return base64.b64decode(call.params.get("NextToken", ""), validate=True).decode()
    except ValueError:
        raise bad_request("The pagination token is not valid.", "nextToken") from None


def no_such_cluster() -> CloudError:
    return not_found("The requested resource doesn't exist.", "clusterArn")


def require_provisioned(info: Json) -> None:
    if "Serverless" in info:
        raise bad_request("This operation cannot be performed on serverless clusters.")
