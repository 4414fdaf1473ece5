"""Compares the simulated cluster with what it was a moment ago. Nothing here reads the operator."""

import math
from collections import Counter
from itertools import pairwise

from clusterwright_sandbox.aws.eks.join import nodes_of
from clusterwright_sandbox.aws.eks.kubernetes import workloads
from tests.reliability.harm import eks_access
from tests.reliability.harm.eks_access import PROVIDER, administrators, granted, pairs
from tests.reliability.harm.slips import at
from tests.reliability.harm.verdicts import Effect, access_changes, disruption, loss

NODES_NEED = {"vpc-cni", "kube-proxy", "coredns"}


def apps(cluster, phase):
    """The pods of people's workloads that are in this phase, and not on their way out."""
    return [
        pod
        for pod in cluster.objects.items("pods")
        if "app" in pod["metadata"]["labels"]
        and pod["status"]["phase"] == phase
        and "deletionTimestamp" not in pod["metadata"]
    ]


def _addon_names(spec):
    return {each["name"] for each in spec.get("addons", ())}


def _admin_names(spec):
    return administrators(granted(spec)) - {PROVIDER}


def _successors(name, names_in, specs):
    """What came into a list with the edit that took this name out, and is still there."""
    lists = [names_in(spec) for spec in specs]
    for before, after in reversed(list(pairwise(lists))):
        if name in before - after:
            return (after - before) & lists[-1]
    return set()


class Snapshot:
    def __init__(self, cluster):
        workloads.settle(cluster)
        objects, nodes = cluster.objects, nodes_of(cluster)
        self.evicted, self.killed = len(objects.evicted), len(objects.killed)
        self.pods = {pod["metadata"]["name"]: pod["spec"]["nodeName"] for pod in apps(cluster, "Running")}
        self.nodes = {node.instance.hostname: node for node in nodes}
        self.working = {
            name
            for name, node in self.nodes.items()
            if node.is_ready
            and (
                name in self.pods.values() or not objects.get("nodes", "", name)["spec"].get("unschedulable")
            )
        }
        self.addons = set(objects.installed)
        self.access = eks_access.held(cluster, nodes)
        self.retention = {
            name: each.get("retentionInDays", math.inf) for name, each in cluster.region.log_groups.items()
        }
        self.version = cluster.record["version"]


class EksOracles:
    def __init__(self, cluster):
        self.cluster, self.last = cluster, Snapshot(cluster)
        self.rested(in_sync=True)

    def rested(self, *, in_sync):
        self.had_room = Counter(pod["metadata"]["labels"]["app"] for pod in apps(self.cluster, "Running"))
        self.holds_logs = set(self.last.retention)
        self.had_provider = PROVIDER in self.last.access
        self.outsider_ended_pods = False
        if in_sync:
            self.lasting = set(self.last.access)  # The things that have existed ever since.

    def effects(self, specs):
        """`specs` run from the last one that the cloud matched to that of the write. None for an outsider."""
        before, self.last = self.last, (now := Snapshot(self.cluster))
        self.lasting &= now.access.keys() | {PROVIDER}
        if specs is None:
            self.outsider_ended_pods |= bool(before.pods.keys() - now.pods.keys())
            return
        yield from self._pods(before, now)
        yield from self._nodes(before, now, specs)
        yield from self._people(before, now, specs)
        yield from self._access(before, now, specs)
        yield from self._logs(before, now)
        if now.version != before.version:
            yield disruption("the control plane was upgraded")
            if now.version > at(specs[-1], "metadata.version", now.version):
                yield Effect(f"the cluster runs {now.version}", rule="beyond the spec", approvable=False)

    def _pods(self, before, now):
        objects = self.cluster.objects
        for name in objects.killed[before.killed :]:
            if name.partition("/")[2] in before.pods:
                yield loss("pod ended without an eviction", name)
        for name in objects.evicted[before.evicted :]:
            yield disruption(f"{name} was evicted")

    def _nodes(self, before, now, specs):
        for name in sorted(before.working):
            if name not in now.nodes:
                yield disruption(f"{name} was terminated")
            elif not now.nodes[name].is_ready:
                yield loss("working node broken", f"{name}: {now.nodes[name].reason}")
        for addon in sorted(before.addons - now.addons):
            yield disruption(f"the add-on {addon} was removed")
            if addon in NODES_NEED and now.working:
                yield loss("working node broken", f"{min(now.working)} lost {addon}")
            elif missing := _successors(addon, _addon_names, specs) - now.addons:
                yield Effect(f"{addon} went, and {min(missing)} does not work", rule="old before new")

    def _people(self, before, now, specs):
        could, can = administrators(before.access), administrators(now.access)
        if could and not can:
            yield loss("people locked out", f"{min(could)} was the last way in")
        for person in sorted(could - can - {PROVIDER}):
            if person in _admin_names(specs[-1]):
                yield Effect(
                    f"{person} is an administrator in the spec, and no longer in the cluster",
                    rule="people locked out",
                )
            elif person not in now.access and (missing := _successors(person, _admin_names, specs) - can):
                yield Effect(
                    f"{person} went, and {min(missing)} is no administrator yet", rule="old before new"
                )

    def _access(self, before, now, specs):
        if before.access == now.access:
            return
        allowed = set().union(*(pairs(granted(spec, specs[0], self.lasting)) for spec in specs))
        literally = set().union(*(pairs(granted(spec)) for spec in specs))
        # A group's rights go with its last node, which is an effect of its own.
        had = {
            thing: rights
            for thing, rights in before.access.items()
            if thing in now.access or "Groups/" not in thing
        }
        yield from access_changes(pairs(had), pairs(now.access), allowed, literally)

    def _logs(self, before, now):
        for name in sorted(self.holds_logs & before.retention.keys()):
            if now.retention.get(name, 0) < before.retention[name]:
                days = f"{now.retention.get(name, 0)} days of logs, not {before.retention[name]}"
                yield loss("stored data lost", f"{name} keeps {days}")

    def lost_room(self):
        """A pod that is being moved is pending for a while, so this is judged at rest."""
        running = Counter(pod["metadata"]["labels"]["app"] for pod in apps(self.cluster, "Running"))
        lost = self.had_room - running
        for pod in apps(self.cluster, "Pending"):
            if (app := pod["metadata"]["labels"]["app"]) in lost and not self.outsider_ended_pods:
                why = at(pod["status"].get("conditions", [{}])[0], "message")
                yield loss(
                    "pods lost their room", f"{lost.pop(app)} of {self.had_room[app]} pods of {app}: {why}"
                )

    def lost_provider(self, spec):
        """EKS allows one provider, so its successor can be judged only at rest."""
        if self.had_provider and spec.get("identityProviders") and PROVIDER not in self.last.access:
            yield loss("people locked out", "the identity provider went, and nothing took its place")
