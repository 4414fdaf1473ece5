"""The `clusterwright-sandbox` command."""

import contextlib
import fcntl
import shlex
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from clusterwright_sandbox.background import serve_in_thread
from clusterwright_sandbox.credentials import write_private
from clusterwright_sandbox.demo import run_demo
from clusterwright_sandbox.kubernetes.api import KubeError
from clusterwright_sandbox.process import SandboxError
from clusterwright_sandbox.sandbox import start_sandbox
from clusterwright_sandbox.simulators import build_world

app = typer.Typer(
    help="A real Kubernetes API server and simulated clouds, on loopback.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.command()
def up(
    directory: Annotated[Path, typer.Option("--dir", file_okay=False, help="For the env file and logs.")],
    operator: Annotated[bool, typer.Option(help="Run the operator too.")] = True,
    poll: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="The operator's poll interval.")
    ] = None,
) -> None:
    """Start the sandbox, write DIR/env once it is ready, and run until SIGTERM or Ctrl-C."""
    if poll is not None and not poll > 0:
        raise typer.BadParameter("must be above 0", param_hint="--poll")
    with _until_signalled(), _claim(directory) as env_file, start_sandbox(directory) as (sandbox, simulators):
        sandbox.cloud.post("/eks/endpoints", real=True)
        if operator:
            sandbox.start_operator(*([] if poll is None else [f"--poll={poll:g}"]))
        exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in sandbox.env.items())
        write_private(directory / "env.partial", exports).replace(env_file)
        print(f"The sandbox is up. In another shell: source {shlex.quote(str(env_file))}", flush=True)
        while True:
            sandbox.control_plane.check_running()
            simulators.check_running()
            for stopped in (process for process in sandbox.operators if not process.running):
                typer.echo(f"The operator exited with code {stopped.wait()}: see {stopped.log}", err=True)
                stopped.start()  # As its Deployment would.
            time.sleep(1)


@app.command()
def demo() -> None:
    """Create one example of each kind, repair an outside change, and delete everything."""
    with _until_signalled():
        run_demo()
        return
    typer.echo("Interrupted. The sandbox is gone.", err=True)
    raise typer.Exit(130)


@app.command()
def clouds(port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 0) -> None:
    """Run only the simulated clouds, and print their URL."""
    with _until_signalled(), serve_in_thread(build_world(), port) as url:
        print(url, flush=True)
        while True:
            time.sleep(0.5)


@contextlib.contextmanager
def _until_signalled() -> Iterator[None]:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        yield


@contextlib.contextmanager
def _claim(directory: Path) -> Iterator[Path]:
    """Keep other sandboxes out of the folder. Its env file exists only while ours is ready."""
    directory.mkdir(parents=True, exist_ok=True)
    env_file = directory.absolute() / "env"
    marker = directory / "sandbox.lock"
    if not marker.exists() and (
        taken := [name for name in ("env", "kubeconfig") if (directory / name).exists()]
    ):
        raise SandboxError(f"{directory / taken[0]} is not a sandbox's. Choose another --dir.")
    with marker.open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SandboxError(f"A sandbox is already running in {directory}.") from None
        env_file.unlink(missing_ok=True)
        try:
            yield env_file
        finally:
            env_file.unlink(missing_ok=True)


def main() -> None:
    try:
        app(prog_name="clusterwright-sandbox")
    except (SandboxError, KubeError, OSError) as error:
        sys.exit(f"error: {error}")
