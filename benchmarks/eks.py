"""EksClusterConfig: time to Ready against its critical path, calls at rest, and edits to large files."""

import contextlib
import time
from collections import Counter
from collections.abc import Iterator

from benchmarks import probes
from benchmarks.fleet import fresh_sandbox
from benchmarks.probes import CallTail, ReadyWatch, wait_until
from benchmarks.tables import Figures, Measure, print_columns
from benchmarks.workloads import example, managed, object_name
from clusterwright_sandbox.core import Json
from clusterwright_sandbox.process import Process
from clusterwright_sandbox.sandbox import Sandbox

KIND = "EksClusterConfig"
TIME_SCALE = 0.2
POLL = 60
EDITS = 5
EKSCTL_FARGATE_PAUSE = 30

CREATION = [
    Measure("ready", "Apply to Ready", "s"),
    Measure("critical", "The graph's critical path", "s"),
    Measure("over", "Time over the critical path", "%", limit=5),
    Measure("serial", "eksctl's order (computed from the same durations)", "s"),
]
REST = [
    Measure("parts", "Parts"),
    Measure("calls", "Cloud calls per minute"),
    Measure("shared", "Of those, to EC2 and Auto Scaling"),
    Measure("repeats", "Reads repeated within the poll", limit=0),
    Measure("writes", "Cloud writes", limit=0),
    Measure("cpu", "CPU per minute", "s"),
    Measure("memory", "Peak memory", "MB"),
]
EDIT = [
    Measure("median", "Edit to first cloud write, median", "ms"),
    Measure("worst", "Edit to first cloud write, worst", "ms", limit=1000),
]


def eks(rounds: int) -> None:
    print_columns("Creating an EKS cluster", CREATION, {"One cluster": [_creation() for _ in range(rounds)]})
    at_rest = {f"{count}": [_rest(count) for _ in range(rounds)] for count in (1, 100)}
    print_columns("EKS clusters at rest", REST, at_rest)
    edits = {
        f"{groups} node group{'s' if groups > 1 else ''}": [_edit(groups) for _ in range(rounds)]
        for groups in (1, 50)
    }
    print_columns("Editing one field of an EKS cluster", EDIT, edits)


def _cluster(name: str, **fields: object) -> Json:
    file = example("eks-cluster-config")
    return managed(KIND, name, file | {"metadata": file["metadata"] | {"name": name}, **fields})


@contextlib.contextmanager
def _running() -> Iterator[tuple[Sandbox, Process, ReadyWatch]]:
    with fresh_sandbox() as sandbox, contextlib.closing(ReadyWatch(sandbox.kube, KIND)) as watch:
        operator = sandbox.start_operator(f"--poll={POLL}")
        sandbox.cloud.aws("ec2").describe_vpcs()  # The simulators load on first use.
        sandbox.cloud.aws("iam").list_roles()
        yield sandbox, operator, watch


def _creation() -> Figures:
    with _running() as (sandbox, _, watch):
        real = sandbox.cloud.post("/eks/real-durations", scale=TIME_SCALE)
        began = time.time()
        probes.create_all(
            sandbox.kube,
            [_cluster("shop", fargateProfiles=[{"name": "jobs", "selectors": [{"namespace": "jobs"}]}])],
        )
        wait_until(lambda: watch.ready_at)
    create, addon, nodes, fargate = (
        real[f"eks.{name}"] for name in ("create", "addon", "node_group", "fargate")
    )
    # The network is built while the control plane is. Nodes need the CNI, and Fargate runs beside both.
    critical = TIME_SCALE * (create + max(addon + nodes, fargate))
    # One stack, the add-ons, the CNI again once there is an OIDC provider, Fargate, then the nodes.
    serial = TIME_SCALE * (create + 2 * addon + EKSCTL_FARGATE_PAUSE + fargate + nodes)
    ready = watch.ready_at["shop"] - began
    return {"ready": ready, "critical": critical, "serial": serial, "over": 100 * (ready / critical - 1)}


def _rest(count: int) -> Figures:
    with _running() as (sandbox, operator, watch):
        probes.create_all(sandbox.kube, [_cluster(object_name(number)) for number in range(count)])
        wait_until(lambda: len(watch.settled) == count)
        _wait_for_silence(sandbox)
        tail, cpu = CallTail(sandbox.cloud), probes.cpu_seconds(operator)
        time.sleep(POLL)
        calls, cpu = tail.read(), probes.cpu_seconds(operator) - cpu
        asked = Counter((call.operation, call.resource, str(call.params)) for call in calls)
        return {
            "parts": sum(len(each["status"]["parts"]) for each in sandbox.kube.items(KIND)),
            "calls": len(calls),
            "shared": sum(call.service in ("ec2", "autoscaling") for call in calls),
            "repeats": len(calls) - len(asked),
            "writes": sum(call.write for call in calls),
            "cpu": cpu,
            "memory": probes.peak_megabytes(operator),
        }


def _wait_for_silence(sandbox: Sandbox) -> None:
    """So that the measured minute holds one whole poll wave."""
    mark = -1
    while mark != (mark := sandbox.cloud.mark()):
        time.sleep(3)


def _edit(count: int) -> Figures:
    groups = [{"name": f"group-{number}", "minSize": 1, "maxSize": 2} for number in range(count)]
    with _running() as (sandbox, _, watch):
        probes.create_all(sandbox.kube, [_cluster("shop", managedNodeGroups=groups)])
        latencies = []
        for edit in range(EDITS):
            wait_until(lambda: watch.settled)
            _wait_for_silence(sandbox)
            groups[-1 - edit % count]["maxSize"] = 3 + edit
            tail, sent = CallTail(sandbox.cloud), time.time()
            sandbox.kube.patch(KIND, "shop", {"spec": {"forProvider": {"managedNodeGroups": groups}}})
            latencies.append(_first_write(tail) - sent)
        return {"median": probes.percentile(latencies, 0.5), "worst": max(latencies)}


def _first_write(tail: CallTail) -> float:
    wait_until(lambda: any(call.write for call in tail.read()), pause=0.2)
    return next(call.time for call in tail.read() if call.write)
