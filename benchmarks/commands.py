"""The command line, from the start of the process to its exit."""

import contextlib
import subprocess
import time

import yaml

from benchmarks import probes
from benchmarks.fleet import fresh_sandbox
from benchmarks.tables import Figures, Measure, print_columns
from benchmarks.workloads import msk_cluster, object_name
from clusterwright_sandbox.sandbox import Sandbox

REPEATS = 5
SMALL, LARGE = 1, 1000


def commands(rounds: int) -> None:
    limits: dict[int, dict[str, float]] = {
        SMALL: {"help": 0.15, "validate": 0.5},
        LARGE: {"plan": 5, "calls": 30},
    }
    for count, limit in limits.items():
        measures = [
            Measure(name, "`--help`" if name == "help" else f"`{name}`", "s", limit.get(name))
            for name in ("help", "validate", "convert", "plan", "import", "explain")
        ]
        measures.append(Measure("calls", "Cloud calls that `plan` makes", limit=limit.get("calls")))
        print_columns(
            f"Commands on {count:,} unchanged MskCluster{'s' if count > 1 else ''}",
            measures,
            {"Time": _run(count, rounds)},
        )


def _run(count: int, rounds: int) -> list[Figures]:
    manifests = [msk_cluster(object_name(number)) for number in range(count)]
    theirs = [
        each | {"apiVersion": "kafka.aws.crossplane.io/v1alpha1", "kind": "Cluster"} for each in manifests
    ]
    with fresh_sandbox() as sandbox:
        operator = sandbox.start_operator()
        with contextlib.closing(probes.ReadyWatch(sandbox.kube, "MskCluster")) as watch:
            probes.create_all(sandbox.kube, manifests)
            probes.wait_until(lambda: len(watch.settled) == count)
        operator.kill()
        ours, crossplane = sandbox.directory / "ours.yaml", sandbox.directory / "crossplane.yaml"
        ours.write_text(yaml.safe_dump_all(manifests))
        crossplane.write_text(yaml.safe_dump_all(theirs))

        runs = []
        for _ in range(REPEATS * rounds):
            mark = sandbox.cloud.mark()
            run = {"plan": _time(sandbox, "plan", str(ours)), "calls": sandbox.cloud.mark() - mark}
            run["help"] = _time(sandbox, "--help")
            run["validate"] = _time(sandbox, "validate", str(ours))
            run["convert"] = _time(sandbox, "convert", str(crossplane))
            run["import"] = _time(sandbox, "import", "MskCluster", "--region=us-east-1")
            run["explain"] = _time(sandbox, "explain", "MskCluster", object_name(0))
            runs.append(run)
        return runs


def _time(sandbox: Sandbox, *arguments: str) -> float:
    began = time.perf_counter()
    result = sandbox.clusterwright(*arguments)
    if result.returncode:
        raise subprocess.SubprocessError(f"{' '.join(arguments)} failed: {result.stderr or result.stdout}")
    return time.perf_counter() - began
