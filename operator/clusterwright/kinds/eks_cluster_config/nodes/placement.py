"""Foresees where the scheduler could put pods.

It weighs requests, node selectors, required node affinity and taints. It leaves out affinity between pods,
spread constraints and the zones of volumes, so a drain also watches what becomes of the pods that it evicts.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from clusterwright.engine.documents import dig
from clusterwright.jsontypes import Json

Amounts = dict[str, float]  # In thousandths, by the name of the resource.

QUANTITY = re.compile(r"([-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?)([A-Za-z]*)")
SUFFIXES = (
    {"n": 1e-9, "u": 1e-6, "m": 1e-3, "": 1.0}
    | {letter: 1000.0**power for power, letter in enumerate("kMGTPE", 1)}
    | {f"{letter}i": 1024.0**power for power, letter in enumerate("KMGTPE", 1)}
)
REQUIRED_TERMS = "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms"
CORDON_TAINT = "node.kubernetes.io/unschedulable"
# Labels that AWS and the kubelet choose when a node starts.
CHOSEN_AT_LAUNCH = re.compile(r"([a-z.-]+\.)?(kubernetes\.io|k8s\.aws|amazonaws\.com|karpenter\.sh)/.*")


@dataclass(frozen=True)
class Host:
    """A node that exists, or one that is foreseen."""

    labels: Mapping[str, str]
    taints: Sequence[Json]
    free: Amounts
    foreseen: bool = False  # It is taken to have any resource, or label of AWS's, that is not listed.

    @classmethod
    def of(cls, node: Json, pods: Collection[Json]) -> Self:
        free = less(amounts(dig(node, "status.allocatable") or {}), total_requests(pods))
        taints = [taint for taint in dig(node, "spec.taints") or () if taint["key"] != CORDON_TAINT]
        return cls(node["metadata"].get("labels", {}), taints, free)

    def suits(self, pod: Json) -> bool:
        terms = dig(pod, REQUIRED_TERMS) or [{}]
        return (
            all(self._meets(each) for each in _as_expressions(pod["spec"].get("nodeSelector") or {}))
            and any(all(map(self._meets, term.get("matchExpressions", ()))) for term in terms)
            and all(_tolerates(pod, taint) for taint in self.taints if taint["effect"] != "PreferNoSchedule")
        )

    def _meets(self, expression: Json) -> bool:
        key = expression["key"]
        unknown = self.foreseen and key not in self.labels and CHOSEN_AT_LAUNCH.fullmatch(key)
        return bool(unknown) or _holds(expression, self.labels)


def selects(selector: Json | None, labels: Mapping[str, str]) -> bool:
    """Whether a label selector matches. An empty one matches all, and a missing one nothing."""
    if selector is None:
        return False
    expressions = [*_as_expressions(selector.get("matchLabels", {})), *selector.get("matchExpressions", ())]
    return all(_holds(expression, labels) for expression in expressions)


def amounts(quantities: Mapping[str, object]) -> Amounts:
    found = {name: QUANTITY.fullmatch(str(quantity)) for name, quantity in quantities.items()}
    return {name: round(1000 * float(m[1]) * SUFFIXES.get(m[2], 1)) for name, m in found.items() if m}


def less(have: Amounts, taken: Mapping[str, float]) -> Amounts:
    return {name: amount - taken.get(name, 0) for name, amount in have.items()}


def total_requests(pods: Collection[Json]) -> Counter[str]:
    return sum(map(_requests, pods), Counter())


def left_over(pods: Sequence[Json], hosts: Sequence[Host], waiting: Sequence[Json] = ()) -> list[Json]:
    """The pods that fit on no host, once those that are `waiting` already have had their turn."""

    def size(pod: Json) -> tuple[int, int]:
        requests = _requests(pod)
        return requests["cpu"], requests["memory"]

    # The given order fits full nodes into their equals, and the largest first does better in other cases.
    in_order = _first_fit(pods, hosts, waiting)
    if not in_order:
        return []
    return min(in_order, _first_fit(sorted(pods, key=size, reverse=True), hosts, waiting), key=len)


def _first_fit(pods: Sequence[Json], hosts: Sequence[Host], waiting: Sequence[Json]) -> list[Json]:
    free = [host.free for host in hosts]

    def place(pod: Json) -> bool:
        needs = _requests(pod)
        for index, host in enumerate(hosts):
            unlisted = math.inf if host.foreseen else 0
            if all(free[index].get(name, unlisted) >= needs[name] for name in needs) and host.suits(pod):
                free[index] = less(free[index], needs)
                return True
        return False

    for pod in waiting:
        place(pod)
    return [pod for pod in pods if not place(pod)]


def _requests(pod: Json) -> Counter[str]:
    def of(holder: Json) -> Counter[str]:
        return Counter(amounts(dig(holder, "resources.requests") or {}))

    spec = pod["spec"]
    starters = spec.get("initContainers", ())
    sidecars = [each for each in starters if each.get("restartPolicy") == "Always"]
    needs = sum(map(of, [*spec.get("containers", ()), *sidecars]), Counter(pods=1000))
    for holder in (*starters, spec):
        needs |= of(holder)
    return needs + Counter(amounts(spec.get("overhead") or {}))


def _as_expressions(labels: Mapping[str, str]) -> list[Json]:
    return [{"key": key, "operator": "In", "values": [value]} for key, value in labels.items()]


def _holds(expression: Json, labels: Mapping[str, str]) -> bool:
    value, values = labels.get(expression["key"]), expression.get("values") or []
    match expression["operator"]:
        case "In":
            return value in values
        case "NotIn":
            return value not in values
        case "Exists":
            return value is not None
        case "DoesNotExist":
            return value is None
        case "Gt" | "Lt" if value and value.isdecimal() and values[0].isdecimal():
            return (
                int(value) > int(values[0]) if expression["operator"] == "Gt" else int(value) < int(values[0])
            )
    return False


def _tolerates(pod: Json, taint: Json) -> bool:
    return any(
        each.get("effect") in (None, "", taint["effect"])
        and each.get("key") in (None, "", taint["key"])
        and (each.get("operator") == "Exists" or each.get("value", "") == taint.get("value", ""))
        for each in pod["spec"].get("tolerations") or ()
    )
