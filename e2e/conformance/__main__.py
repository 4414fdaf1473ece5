"""`make conformance`"""

import re
import secrets
import signal
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.kubernetes.api import KubeError
from clusterwright_sandbox.kubernetes.control_plane import ControlPlane
from clusterwright_sandbox.process import SandboxError
from e2e.conformance.run import Run, read_aws_cluster, say
from e2e.conformance.trials import Trial, aws_trials, google_trials

RUN_NAME = re.compile(r"conformance-[0-9a-f]{8}")
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _file(text: str) -> Any:
    return typer.Option(exists=True, dir_okay=False, help=text)


@app.command()
def main(
    aws_credentials: Annotated[Path | None, _file("An AWS credentials file.")] = None,
    aws_profile: Annotated[str, typer.Option(help="Its section.")] = "default",
    aws_region: Annotated[str, typer.Option(help="Where the AWS resources go.")] = "us-east-1",
    subnet: Annotated[
        list[str] | None, typer.Option(help="For MskCluster: two or three, one a zone.")
    ] = None,
    kafka_version: Annotated[str, typer.Option(help="For MskCluster.")] = "3.9.x",
    google_key: Annotated[Path | None, _file("A Google service account's JSON key.")] = None,
    google_project: Annotated[str | None, typer.Option(help="Where the Google resources go.")] = None,
    aws_cluster: Annotated[Path | None, _file("For AwsCluster: a manifest with your own ids.")] = None,
    kind: Annotated[list[str] | None, typer.Option(help="Only this kind. Repeat for each.")] = None,
    endpoint: Annotated[str | None, typer.Option(help="Call this URL, such as a sandbox's.")] = None,
    minutes: Annotated[float, typer.Option(min=0, help="How long each stage may take.")] = 120,
    clean_up: Annotated[str | None, typer.Option(metavar="RUN", help="Only delete that run's.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Accept the cost without being asked.")] = False,
) -> None:
    """Create, edit and delete one resource of each kind, with only the credentials named here."""
    if not (aws_credentials or google_key):
        raise typer.BadParameter("give --aws-credentials, --google-key or both; no others are ever used")
    if google_key and not google_project:
        raise typer.BadParameter("--google-key needs --google-project")
    if clean_up and not RUN_NAME.fullmatch(clean_up):
        raise typer.BadParameter("--clean-up takes the name that a run printed, such as conformance-1a2b3c4d")
    name = clean_up or f"conformance-{secrets.token_hex(4)}"
    trials: list[Trial] = []
    spec: Json = {}
    place = {"endpoint": {"url": endpoint}} if endpoint else {}
    if aws_credentials:
        spec["aws"] = place | {"region": aws_region, "credentials": {"profile": aws_profile}}
        trials += aws_trials(name, aws_region, subnet or [], kafka_version)
    if google_key:
        spec["gcp"] = place | {"project": google_project}
        trials += google_trials(name, read_aws_cluster(aws_cluster) if aws_cluster else None)
    trials = _chosen(trials, kind)
    files = {"aws": aws_credentials, "gcp": google_key}
    keys = {cloud: path.read_text("utf-8-sig", "replace") for cloud, path in files.items() if path}

    directory = Path(tempfile.mkdtemp(prefix=f"{name}-"))
    say(f"Run {name}. Its logs are in {directory}.")
    with ControlPlane(directory) as control_plane:
        run = Run(name, control_plane, minutes * 60, endpoint)
        with run.operator:
            status = run.connect(spec, keys)
            places = [f"AWS account {status['aws']['accountID']} ({aws_region})"] if aws_credentials else []
            places += [f"Google project {google_project}"] if google_key else []
            if not clean_up:
                _warn(trials, " and ".join(places) + f" at {endpoint}" * bool(endpoint))
                if not yes:
                    typer.confirm("Create them?", abort=True)
            _carry_out(run, trials, recovering=bool(clean_up))
    raise typer.Exit(_report(run, trials, "deleted" if clean_up else "passed"))


def _chosen(trials: list[Trial], kinds: list[str] | None) -> list[Trial]:
    possible = [trial.kind for trial in trials]
    if lacking := [kind for kind in kinds or () if kind not in possible]:
        raise typer.BadParameter(f"--kind {lacking[0]}: these options allow only {', '.join(possible)}")
    return [trial for trial in trials if trial.kind in (kinds or possible)]


def _warn(trials: Sequence[Trial], where: str) -> None:
    say(f"\nThis COSTS MONEY. In {where}, it creates:")
    for trial in trials:
        say(f"  {trial.kind}: {trial.cost}")
    say("They are billed until the run deletes them, which can be hours from now. Ctrl-C deletes them early.")


def _carry_out(run: Run, trials: Sequence[Trial], *, recovering: bool) -> None:
    remaining = trials
    try:
        (run.recover if recovering else run.exercise)(trials)
    except KeyboardInterrupt:
        run.failures["The run"] = "it was interrupted"
    finally:
        try:
            say("Deleting everything. Another Ctrl-C would leave it behind.")
            remaining = run.clean_up(trials)
        finally:
            if remaining:
                kinds = ", ".join(trial.kind for trial in remaining)
                say(f"MAY STILL BE BILLED: {kinds}. Repeat this command with --clean-up {run.name}")


def _report(run: Run, trials: Sequence[Trial], verdict: str) -> int:
    say("")
    for trial in trials:
        if trial.kind not in run.failures and "The run" not in run.failures:
            say(f"{trial.kind} {verdict}")
    for what, why in run.failures.items():
        say(f"{what} FAILED: {why}")
    return 1 if run.failures else 0


def _interrupt(*_: object) -> None:
    # A closing terminal sends SIGHUP twice, and the second must not end the clean-up.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    raise KeyboardInterrupt


if __name__ == "__main__":
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, _interrupt)
    try:
        app(prog_name="python -m e2e.conformance")
    except (SandboxError, KubeError) as error:
        sys.exit(f"Error: {error}")
