"""Plays scheduler: gives each pending pod a node that has room for it, or says why there is none."""

import re
from collections import Counter, defaultdict

from clusterwright_sandbox.aws.eks.objects import Objects, is_terminating, key_of, timestamp
from clusterwright_sandbox.core import Json

QUANTITY = re.compile(r"([0-9.]+)([A-Za-z]*)")
UNITS = {"m": 1, "": 1000} | {
    prefix + suffix: 1000 * base**power
    for power, prefixes in enumerate(("kK", "M", "G", "T"), 1)
    for prefix in prefixes
    for suffix, base in (("", 1000), ("i", 1024))
}


def _thousandths(quantity: str | float) -> int:
    found = QUANTITY.fullmatch(str(quantity))
    return round(float(found[1]) * UNITS.get(found[2], 0)) if found else 0


def _requests(spec: Json) -> Counter[str]:
    total = Counter(pods=_thousandths(1))
    for container in spec.get("containers", ()):
        requests = container.get("resources", {}).get("requests", {})
        total.update({name: _thousandths(amount) for name, amount in requests.items()})
    return total


def _tolerates(toleration: Json, taint: Json) -> bool:
    return (
        (toleration.get("effect") or taint["effect"]) == taint["effect"]
        and (toleration.get("key") or taint["key"]) == taint["key"]
        and (toleration.get("operator") == "Exists" or toleration.get("value", "") == taint.get("value", ""))
    )


def is_repelled(spec: Json, node: Json, *effects: str) -> bool:
    """Whether the node has a taint with one of these effects that the pod does not tolerate."""
    return any(
        taint["effect"] in effects and not any(_tolerates(one, taint) for one in spec.get("tolerations", ()))
        for taint in node["spec"].get("taints", ())
    )


def _tied_to(spec: Json) -> list[str]:
    """The one affinity that is weighed is that which ties a daemon to its node."""
    affinity = spec.get("affinity", {}).get("nodeAffinity", {})
    terms = affinity.get("requiredDuringSchedulingIgnoredDuringExecution", {}).get("nodeSelectorTerms", ())
    return [name for term in terms for match in term.get("matchFields", ()) for name in match["values"]]


def objection(spec: Json, node: Json, used: Counter[str]) -> str | None:
    """Why the pod cannot go to this node, whose pods request `used` between them."""
    if tied := _tied_to(spec):
        return None if key_of(node)[1] in tied else "node(s) didn't match Pod's node affinity/selector"
    if node["spec"].get("unschedulable"):
        return "node(s) were unschedulable"
    if is_repelled(spec, node, "NoSchedule", "NoExecute"):
        return "node(s) had untolerated taint(s)"
    wanted = {"kubernetes.io/os": "linux"} | spec.get("nodeSelector", {})
    if not wanted.items() <= node["metadata"].get("labels", {}).items():
        return "node(s) didn't match Pod's node affinity/selector"
    for name, amount in _requests(spec).items():
        if used[name] + amount > _thousandths(node["status"]["allocatable"].get(name, 0)):
            return "Too many pods" if name == "pods" else f"Insufficient {name}"
    return None


def _is_ready(node: Json) -> bool:
    conditions = node.get("status", {}).get("conditions", ())
    return any((one["type"], one["status"]) == ("Ready", "True") for one in conditions)


def start_pods(objects: Objects) -> list[Json]:
    """Gives the pods that fit nowhere. A pod that is terminating still takes up its room."""
    pods = objects.items("pods")
    pending = [pod for pod in pods if pod["status"]["phase"] == "Pending" and not is_terminating(pod)]
    if not pending:
        return []
    ready = {key_of(node)[1]: node for node in objects.items("nodes") if _is_ready(node)}
    used: dict[str | None, Counter[str]] = defaultdict(Counter)
    for pod in pods:
        if pod["status"]["phase"] not in ("Succeeded", "Failed"):
            used[pod["spec"].get("nodeName")] += _requests(pod["spec"])
    for pod in pending:
        spec = pod["spec"]
        if "nodeName" not in spec:
            objections = {name: objection(spec, node, used[name]) for name, node in ready.items()}
            if fitting := [name for name, problem in objections.items() if not problem]:
                spec["nodeName"] = min(fitting, key=lambda name: used[name]["pods"])
                used[spec["nodeName"]] += _requests(spec)
            else:
                _report_unschedulable(pod, Counter(map(str, objections.values())))
        if spec.get("nodeName") in ready:
            pod["status"] |= running(spec)
    return [pod for pod in pending if "nodeName" not in pod["spec"]]


def _report_unschedulable(pod: Json, objections: Counter[str]) -> None:
    counted = ", ".join(f"{count} {problem}" for problem, count in sorted(objections.items()))
    message = f"0/{objections.total()} nodes are available: {counted}."
    [earlier, *_] = pod["status"].get("conditions") or [{"lastTransitionTime": timestamp()}]
    pod["status"]["conditions"] = [
        earlier
        | {
            "type": "PodScheduled",
            "status": "False",
            "reason": "Unschedulable",
            "message": message if objections else "no nodes available to schedule pods",
        }
    ]


def running(spec: Json) -> Json:
    """The status of a pod that has just started."""
    now, stages = timestamp(), ("PodScheduled", "Initialized", "ContainersReady", "Ready")
    state = {"ready": True, "restartCount": 0, "imageID": "", "state": {"running": {"startedAt": now}}}
    return {
        "phase": "Running",
        "conditions": [{"type": stage, "status": "True", "lastTransitionTime": now} for stage in stages],
        "containerStatuses": [
            {"name": one["name"], "image": one.get("image", ""), **state}
            for one in spec.get("containers", ())
        ],
    }
