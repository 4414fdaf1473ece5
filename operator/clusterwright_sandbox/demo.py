"""A tour of the operator: create one of each kind, repair a drift, refuse a slip, delete everything."""

import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import yaml
from rich.console import Console
from rich.live import Live
from rich.table import Column, Table
from rich.text import Text

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.kubernetes.api import KubeError
from clusterwright_sandbox.process import Process, SandboxError
from clusterwright_sandbox.sandbox import Sandbox, start_sandbox

# A link to the project's examples/, whose files a wheel holds in its place.
EXAMPLES = Path(__file__).parent / "examples"
TOUR = ("msk-configuration", "msk-cluster", "hub-feature", "aws-cluster", "eks-cluster-config")
POLL_SECONDS = 3
PATIENCE_SECONDS = 300


class Row(NamedTuple):
    name: str
    state: str
    detail: str = ""


STYLES = {"Ready": "green", "Gone": "green", "Stalled": "red"}


def run_demo() -> None:
    console = Console(markup=False, highlight=False, soft_wrap=True)
    console.print("Starting a Kubernetes API server, simulated clouds and the operator", style="bold")
    with (
        tempfile.TemporaryDirectory(prefix="clusterwright-demo-") as directory,
        start_sandbox(Path(directory)) as (sandbox, simulators),
    ):
        # The operator is killed at the end, so its own temporary files must go with the folder.
        operator = sandbox.start_operator(f"--poll={POLL_SECONDS}", env={"TMPDIR": directory})
        Demo(sandbox, [simulators, operator], console).run()


class Demo:
    def __init__(self, sandbox: Sandbox, processes: Sequence[Process], console: Console) -> None:
        self.kube, self.cloud = sandbox.kube, sandbox.cloud
        self.processes, self.console = processes, console
        self.manifests = list(_examples())

    def run(self) -> None:
        before = self.cloud.inventory()
        self._create()
        self._repair()
        self._slip()
        self._delete()
        self._check_nothing_left(before)

    def _create(self) -> None:
        self._heading("1. Applying the examples")
        for manifest in self.manifests:
            self.kube.apply(manifest)
        self._follow(self.manifests, "Ready")

    def _repair(self) -> None:
        cluster = next(each for each in self.manifests if each["kind"] == "MskCluster")
        spec = cluster["spec"]["forProvider"]

        def monitoring() -> str:
            return str(self.cloud.msk.stored(spec["clusterName"])["EnhancedMonitoring"])

        self._heading(f"2. Someone turns down the monitoring of {spec['clusterName']} in AWS")
        self.cloud.msk.change(spec["clusterName"], EnhancedMonitoring="DEFAULT")
        self.console.print(f"AWS has enhancedMonitoring: {monitoring()}")
        self._wait(lambda: bool(self._repairs()), lambda: "the change was not noticed")
        self.console.print(f"Event DriftRepaired: {self._repairs()[0]['message']}", style="yellow")
        self._wait(lambda: monitoring() == spec["enhancedMonitoring"], lambda: "the change was not undone")
        self._follow([cluster], "Ready")
        self.console.print(f"AWS has enhancedMonitoring: {monitoring()}")

    def _repairs(self) -> list[Json]:
        return self.kube.items("Event", fieldSelector="reason=DriftRepaired,involvedObject.kind=MskCluster")

    def _slip(self) -> None:
        cluster = next(each for each in self.manifests if each["kind"] == "MskCluster")
        self._heading(f"3. Someone deletes MskCluster/{cluster['metadata']['name']} by mistake")
        try:
            self.kube.delete(*_address(cluster))
        except KubeError as error:
            if error.status != 403:
                raise
            self.console.print(f"Refused: {str(error).rpartition('denied request: ')[2]}", style="yellow")
        else:
            raise SandboxError("The API server did not refuse to delete a protected cluster.")

    def _delete(self) -> None:
        self._heading("4. Setting deletionProtection to false, and deleting everything")
        for manifest in self.manifests:
            self.kube.patch(*_address(manifest), {"spec": {"deletionProtection": False}})
            self.kube.delete(*_address(manifest))
        self._follow(self.manifests, "Gone")

    def _check_nothing_left(self, before: Json) -> None:
        left = [name for name, held in self.cloud.inventory().items() if held != before.get(name)]
        secrets = self.kube.items("Secret", labelSelector="clusterwright.io/owner")
        left += [f"Secret {secret['metadata']['name']}" for secret in secrets]
        if left:
            raise SandboxError(f"Left behind: {', '.join(left)}.")
        calls, writes = len(self.cloud.calls()), len(self.cloud.writes())
        self._heading(f"Nothing is left. The operator made {calls} cloud calls, {writes} of them writes.")
        self.console.print("To try your own manifests: clusterwright-sandbox up --dir DIR")

    def _heading(self, text: str) -> None:
        self.console.print(f"\n{text}", style="bold")

    def _follow(self, manifests: Sequence[Json], goal: str) -> None:
        """Shows the objects until all are in that state: as a live table, or a line per change if piped."""
        rows: list[Row] = []

        def arrived(show: Callable[[list[Row]], None]) -> bool:
            latest = [_row(each, self.kube.find(*_address(each))) for each in manifests]
            if latest != rows:
                show(latest)
                rows[:] = latest
            return all(row.state == goal for row in rows)

        def print_changes(latest: list[Row]) -> None:
            for row in (row for row in latest if row not in rows):
                self.console.print(f"{row.name}: {row.state}" + (f" ({row.detail})" if row.detail else ""))

        def laggards() -> str:
            return "; ".join(f"{row.name} is {row.state}: {row.detail}" for row in rows if row.state != goal)

        if self.console.is_terminal:
            with Live(console=self.console) as live:
                self._wait(lambda: arrived(lambda latest: live.update(_table(latest))), laggards)
        else:
            self._wait(lambda: arrived(print_changes), laggards)

    def _wait(self, done: Callable[[], bool], trouble: Callable[[], str]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not done():
            for process in self.processes:
                process.check_running()
            if time.monotonic() > deadline:
                raise SandboxError(f"After {PATIENCE_SECONDS} s, {trouble()}.")
            time.sleep(0.25)


def _examples() -> Iterator[Json]:
    for name in TOUR:
        yield from filter(None, yaml.safe_load_all((EXAMPLES / f"{name}.yaml").read_bytes()))


def _address(manifest: Json) -> tuple[str, str]:
    return f"{manifest['kind']}.clusterwright.io", manifest["metadata"]["name"]


def _row(manifest: Json, found: Json | None) -> Row:
    name = f"{manifest['kind']}/{manifest['metadata']['name']}"
    if found is None:
        return Row(name, "Gone")
    conditions = {each["type"]: each for each in found.get("status", {}).get("conditions", ())}
    holding = {kind for kind, each in conditions.items() if each["status"] == "True"}
    detail = conditions.get("Synced", {}).get("message", "")
    if "Stalled" in holding:
        return Row(name, "Stalled", detail)
    if "deletionTimestamp" in found["metadata"]:
        return Row(name, "Deleting", detail)
    if "Ready" not in holding:
        return Row(name, "Creating", detail)
    return Row(name, "Ready" if "Synced" in holding else "Updating", detail)


def _table(rows: Sequence[Row]) -> Table:
    columns = (Column("OBJECT", no_wrap=True), Column("STATE", width=8), Column("", ratio=1, no_wrap=True))
    table = Table(*columns, box=None, expand=True, header_style="dim")
    for row in rows:
        table.add_row(Text(row.name), Text(row.state, STYLES.get(row.state, "yellow")), Text(row.detail))
    return table
