"""The arguments and help of the commands that work with manifests.

Each imports its work when it runs, so that `--help` loads none of it.
"""

from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from clusterwright.cli.options import AllowEndpoint, FailOn
from clusterwright.kinds.catalog import CATALOG

Files = Annotated[
    list[str],
    typer.Argument(metavar="FILE", help="YAML or JSON files, folders of them, or - for standard input."),
]
KindName = Annotated[str, typer.Argument(metavar="KIND", help=f"One of {', '.join(CATALOG)}.")]


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    JSON = "json"


def validate(files: Files) -> None:
    """Check manifests offline, as the API server would.

    Prints every error with its file, line and field. Exits 0 if all are valid, and 1 if any is not.

    \b
    Examples:
      clusterwright validate clusters/
      kustomize build overlays/prod | clusterwright validate -
    """
    from clusterwright.cli import validating

    raise typer.Exit(validating.validate(files))


def plan(
    files: Files,
    output: Annotated[
        Format, typer.Option("--output", "-o", help="Markdown suits a pull request's comment.")
    ] = Format.TEXT,
    fail_on: Annotated[
        FailOn | None, typer.Option(help="Exit 3 for a step that is this or worse, as for a refusal.")
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="The manifests before the change. Those that are gone are deleted."),
    ] = None,
    prune: Annotated[
        bool, typer.Option("--prune", help="Count the cluster's objects that FILE lacks as deleted.")
    ] = False,
    selector: Annotated[
        str | None, typer.Option("--selector", "-l", metavar="LABELS", help="Prune only objects that match.")
    ] = None,
    installation: Annotated[
        str | None,
        typer.Option(metavar="ID", help="The operator's id in ownership markers; by default, the cluster's."),
    ] = None,
    no_cluster: Annotated[
        bool, typer.Option("--no-cluster", help="Ignore the kubeconfig, and use your own cloud credentials.")
    ] = False,
    own_credentials: Annotated[
        bool,
        typer.Option(
            "--own-credentials", help="Read the cluster's objects, but use your own cloud credentials."
        ),
    ] = False,
    project: Annotated[
        str | None,
        typer.Option(
            metavar="ID", envvar="GOOGLE_CLOUD_PROJECT", help="The default Google project without a cluster."
        ),
    ] = None,
    account: Annotated[
        str | None,
        typer.Option(metavar="ID", help="The operator's AWS account. Credentials of another are refused."),
    ] = None,
    allow_endpoint: AllowEndpoint = None,
) -> None:
    """Show what applying manifests would do to the cloud.

    It only reads. With a kubeconfig it uses the cluster's ProviderConfigs and each object's status;
    without one, your own cloud credentials.

    Exits 0 if nothing would change, 1 if something would, 2 on an error, and 3 if a change would be refused.

    \b
    Examples:
      clusterwright plan clusters/
      clusterwright plan clusters/ --base ../main/clusters -o markdown
    """
    from clusterwright.cli.access import open_access
    from clusterwright.cli.planning import command

    if selector and not prune:
        raise typer.BadParameter("it limits --prune, which is not given", param_hint="--selector")
    access = partial(
        open_access,
        use_cluster=not no_cluster,
        own_credentials=own_credentials,
        project=project,
        account=account,
        endpoints=allow_endpoint or (),
    )
    raise typer.Exit(
        command.plan(files, output, access, command.Removals(base, prune, selector), installation, fail_on)
    )


def import_(
    kind: KindName,
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Its name in the cloud. Without one, all of them.")
    ] = None,
    region: Annotated[
        str | None,
        typer.Option(metavar="REGION", help="The AWS region, by default AWS_REGION, or the Google location."),
    ] = None,
    project: Annotated[
        str | None, typer.Option(metavar="ID", envvar="GOOGLE_CLOUD_PROJECT", help="The Google project.")
    ] = None,
    provider_config: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Use this ProviderConfig of the cluster, not your own credentials."
        ),
    ] = None,
    allow_endpoint: AllowEndpoint = None,
) -> None:
    """Print live cloud resources as manifests.

    They only observe, and keep the resource when they are deleted. To manage one, remove its
    managementPolicies.

    \b
    Examples:
      clusterwright import MskCluster orders --region eu-west-1
      clusterwright import HubFeature --project shop-prod > features.yaml
    """
    from clusterwright.cli import importing

    raise typer.Exit(
        importing.import_resources(kind, name, region, project, provider_config, allow_endpoint or ())
    )


def convert(
    files: Files,
    adopt: Annotated[
        bool, typer.Option("--adopt", help="The resources exist: name them, only observe, and never delete.")
    ] = False,
    project: Annotated[
        str | None,
        typer.Option(metavar="ID", help="The project of a Config Connector projectRef that FILE lacks."),
    ] = None,
) -> None:
    """Turn other tools' files into manifests.

    Reads eksctl's ClusterConfig, Crossplane's Kafka Cluster and Configuration, Upbound's containeraws
    Cluster and Config Connector's GKEHubFeature. If a field cannot carry over, it names the field, prints
    no manifest and exits 1.

    \b
    Examples:
      clusterwright convert --adopt cluster.yaml > prod.yaml
      kubectl get clusters.kafka -o yaml | clusterwright convert -
    """
    from clusterwright.cli.conversion import command

    raise typer.Exit(command.convert(files, adopt=adopt, project=project))


def explain(
    kind: KindName,
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="The object's name. KIND/NAME works too.")
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", "-w", help="Follow it until Ctrl-C, or until it is deleted.")
    ] = False,
) -> None:
    """Show an object's parts, what blocks it and what to do.

    \b
    Examples:
      clusterwright explain MskCluster orders
      clusterwright explain eksclusterconfig/prod --watch
    """
    if name is None:
        kind, _, name = kind.partition("/")
    if not name:
        raise typer.BadParameter("give the object's name too", param_hint="NAME")
    from clusterwright.cli import explaining

    explaining.explain(kind, name, watch=watch)
