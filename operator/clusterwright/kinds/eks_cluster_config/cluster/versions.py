"""The Kubernetes version: the first one, and upgrades by one minor version at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.cloud import Call, Json
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Refused, Waiting
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import UNKNOWN, Observed, Resource
from clusterwright.engine.steps import Change, Step, refuse, wait
from clusterwright.kinds.eks_cluster_config.cluster.settings import VERSION, minor
from clusterwright.kinds.eks_cluster_config.parts.eks import EksPart, find_cluster
from clusterwright.kinds.eks_cluster_config.parts.services import CATALOGUE_AGE, eks
from clusterwright.kinds.eks_cluster_config.parts.tags import stack_of

CHOSEN_BY_US = (None, "auto", "latest")
MOST_SKEW = 3  # Minor versions by which a kubelet may trail the control plane.


def offered_versions(reader: Reader) -> dict[str, bool]:
    """Each version that EKS supports, oldest first, and whether it is the default."""
    listed = reader.items(eks.describe_cluster_versions(), "clusterVersions", max_age=CATALOGUE_AGE)
    return {
        each["clusterVersion"]: bool(each.get("defaultVersion"))
        for each in sorted(listed, key=lambda each: minor(each["clusterVersion"]))
        if each.get("versionStatus") != "UNSUPPORTED" and each.get("clusterType", "eks") == "eks"
    }


def first_version(wanted: str | None, reader: Reader) -> str:
    offered = offered_versions(reader)
    if wanted in offered:
        return wanted
    if wanted not in CHOSEN_BY_US or not offered:
        raise Refused(f"{VERSION}: {_not_offered(wanted, offered)}")
    return max(offered, key=lambda version: (wanted != "latest" and offered[version], minor(version)))


def _not_offered(wanted: str | None, offered: Iterable[str]) -> str:
    return f"EKS does not offer {wanted}; choose from {', '.join(offered)}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Upgrade(EksPart):
    """It comes after the add-ons and nodes, which follow the control plane, so that none is left behind."""

    wanted: str

    vital = False

    def observe(self, context: Context) -> Observed:
        if (cluster := find_cluster(context.reader, context.name)) is None:
            return Observed(id="")
        busy = cluster["status"] != "ACTIVE"
        return Observed(
            id="", raw=cluster, state=cluster["status"], busy=busy, keeper=stack_of(cluster.get("tags", {}))
        )

    def create(self, context: Context) -> Call:
        raise NotImplementedError

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        followed = context.find(self.cluster)
        if not live.raw or followed is None or followed.id == UNKNOWN:
            return
        running = live.raw["version"]
        change = Change(VERSION, running, self.wanted)
        if followed.raw["version"] != running:
            yield wait("the add-ons and nodes to learn of the new version", change)
        elif minor(self.wanted) < minor(running):
            yield refuse(change, f"a cluster is never rolled back; set it to {running} or later")
        elif self.wanted != running and live.keeper:
            yield refuse(change, f"{live.keeper} holds the cluster, so upgrade it there")
        elif self.wanted != running:
            yield from self._steps(change, context)

    def delete(self, live: Observed, context: Context) -> Iterable[Call]:
        return ()

    def _steps(self, change: Change, context: Context) -> Iterator[Step]:
        if self.wanted not in (offered := offered_versions(context.reader)):
            yield refuse(change, _not_offered(self.wanted, offered))
            return
        first, *later = (
            Change(VERSION, f"1.{number}", f"1.{number + 1}")
            for number in range(minor(change.live), minor(self.wanted))
        )
        if unable := next((part for part in self.after if _cannot_follow(part, context)), None):
            yield refuse(change, f"{unable.key} could not follow")
            return
        if behind := next(
            (part for part in (self.cluster, *self.after) if _catching_up(part, context)), None
        ):
            yield wait(f"{behind.key} to catch up", first)
        elif too_old := _left_behind(context, context.live(self.cluster).raw, first.wanted):
            yield refuse(
                change, f"the node {too_old} would be over {MOST_SKEW} versions behind; replace it first"
            )
            return
        else:
            call = eks.update_cluster_version(name=context.name, version=first.wanted)
            yield Step(call, [first], slow=True, disruptive=True)
        yield from (wait(f"the upgrade to {step.live}", step) for step in later)


def _catching_up(part: Resource, scope: Scope) -> bool:
    result = scope.results[part.key]
    return scope.in_motion(part) or bool(result.read_error) or any(not step.refusal for step in result.steps)


def _cannot_follow(part: Resource, scope: Scope) -> bool:
    refused = (step for step in scope.results[part.key].steps if step.refusal)
    return any(change.field.endswith("version") for step in refused for change in step.changes)


def _left_behind(scope: Scope, cluster: Json, version: str) -> str | None:
    """Nodes that the file does not list count too, where the cluster lets us see them."""
    try:
        nodes = scope.reader.items(ClusterApi.of(cluster).objects("nodes").list(), "items")
    except (CloudError, Waiting):
        return None
    kubelets = {node["metadata"]["name"]: dig(node, "status.nodeInfo.kubeletVersion") for node in nodes}
    old = (
        name for name, kubelet in kubelets.items() if kubelet and minor(version) - minor(kubelet) > MOST_SKEW
    )
    return min(old, default=None)
