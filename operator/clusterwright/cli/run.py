"""`clusterwright run`"""

import re
from typing import Annotated, Literal

import typer

from clusterwright.cli.options import AllowEndpoint
from clusterwright.cli.terminal import CommandError

INSTALLATION_ID = re.compile(r"[a-z0-9_-]{1,63}")


def _check_id(value: str | None) -> str | None:
    if value is not None and not INSTALLATION_ID.fullmatch(value):
        raise typer.BadParameter(
            "use up to 63 lower-case letters, digits, - and _ (it becomes a Google label)"
        )
    return value


def run(
    poll: Annotated[
        float, typer.Option(min=0.1, metavar="SECONDS", help="How often to check for drift.")
    ] = 60,
    installation: Annotated[
        str | None,
        typer.Option(
            metavar="ID",
            callback=_check_id,
            help="The id in ownership markers; by default, kube-system's UID.",
        ),
    ] = None,
    observe_only: Annotated[
        bool, typer.Option("--observe-only", help="Report, and never write to a cloud.")
    ] = False,
    take_over_from: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Take over the resources of another installation.")
    ] = None,
    selector: Annotated[str | None, typer.Option(help="Manage only objects with these labels.")] = None,
    namespace: Annotated[
        str, typer.Option(envvar="POD_NAMESPACE", help="The operator's own namespace.")
    ] = "clusterwright-system",
    secret_namespace: Annotated[
        list[str] | None, typer.Option(help="Use Secrets only in these namespaces. Repeat for each.")
    ] = None,
    allow_endpoint: AllowEndpoint = None,
    calls_per_second: Annotated[
        float, typer.Option(min=0.1, help="The call budget for each account, region and service.")
    ] = 200,
    consistency_window: Annotated[
        float,
        typer.Option(min=0, metavar="SECONDS", help="How long a cloud may take to show a new resource."),
    ] = 30,
    leader_elect: Annotated[
        bool | None,
        typer.Option(
            help="Work only while holding a Lease.", show_default="on in a pod, off with a kubeconfig"
        ),
    ] = None,
    lease: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The Lease in the operator's namespace.", show_default="clusterwright-ID"
        ),
    ] = None,
    metrics_port: Annotated[
        int,
        typer.Option(
            min=0, max=65535, help="Serve /metrics, /healthz and /readyz on this port; 0 serves none."
        ),
    ] = 0,
    bind_address: Annotated[str, typer.Option(help="The address of that port.")] = "127.0.0.1",
    log_format: Annotated[Literal["text", "json"], typer.Option(help="How log lines look.")] = "text",
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], typer.Option(help="The least that is logged.")
    ] = "info",
) -> None:
    """Run the operator, in a pod or against KUBECONFIG."""
    from clusterwright.api.options import Options
    from clusterwright.controller import logs, process
    from clusterwright.kube.kubeconfig import in_cluster

    logs.configure(as_json=log_format == "json", level=log_level)
    try:
        server, installation = process.connect(installation, selector)
        options = Options(
            installation=installation,
            namespace=namespace,
            secret_namespaces=secret_namespace or (),
            allowed_endpoints=allow_endpoint or (),
            selector=selector,
            take_over_from=take_over_from or (),
            observe_only=observe_only,
            poll=poll,
            consistency_window=consistency_window,
            calls_per_second=calls_per_second,
        )
        elect = in_cluster() if leader_elect is None else leader_elect
        lease = lease or f"clusterwright-{installation}".replace("_", "-").rstrip("-")
        process.serve(options, server, lease if elect else None, (bind_address, metrics_port))
    except process.CannotStart as error:
        raise CommandError(str(error)) from None
