"""`clusterwright import`"""

import os
import time
from collections.abc import Iterable, Iterator, Sequence

import typer

from clusterwright.api.managed import Managed
from clusterwright.cli.access import entry_named, has_kubeconfig, open_access
from clusterwright.cli.manifests.validation import check_object
from clusterwright.cli.manifests.writing import OBSERVED, as_yaml, manifest, object_name
from clusterwright.cli.planning.planner import Planner
from clusterwright.cli.planning.targets import Targets
from clusterwright.cli.terminal import CommandError, pluralize, print_stderr, progress
from clusterwright.engine.cloud import Place
from clusterwright.engine.documents import without_none
from clusterwright.engine.errors import PART_ERRORS
from clusterwright.engine.kind import Export
from clusterwright.engine.reader import Reader
from clusterwright.jsontypes import Json
from clusterwright.kinds.entry import Entry
from clusterwright.names import EXTERNAL_NAME
from clusterwright.spelling import dotted


def import_resources(
    kind: str,
    name: str | None,
    region: str | None,
    project: str | None,
    provider_config: str | None,
    endpoints: Sequence[str],
) -> int:
    entry = entry_named(kind)
    if provider_config and not has_kubeconfig():
        raise CommandError("--provider-config names an object in the cluster, and there is no kubeconfig")
    access = open_access(use_cluster=bool(provider_config), project=project, endpoints=endpoints)
    place = _place(entry, name, region, project or access.project_of(provider_config or ""))
    where = "/".join(filter(None, (place.project, place.region)))
    # Made first, so that it takes the replies below as recent enough.
    planner = Planner(access, Targets(None, (), ()), None, few=bool(name))
    exports = []
    try:
        with progress(f"Reading {where}") as advance:
            reader = Reader(access.cache(provider_config or "", entry.cloud, place), time.monotonic())
            for export in entry.kind.export(reader, name):
                exports.append(export)
                advance()
    except PART_ERRORS as error:
        raise CommandError(f"cannot read {where}: {error}") from None
    if name and not exports:
        raise CommandError(
            f"account {reader.cache.cloud.account} has no {entry.name} named {name} in {where}"
        )

    manifests = list(_manifests(entry, exports, provider_config))
    typer.echo(as_yaml(manifests), nl=False)
    errors, omissions = [], {export.external_name: export.omissions for export in exports}
    with progress("Checking", len(manifests)) as advance:
        for each in manifests:
            found = [*omissions[each["metadata"]["annotations"][EXTERNAL_NAME]], *_errors(each, planner)]
            errors += [f"{entry.name}/{each['metadata']['name']}: {why}" for why in found]
            advance()
    for line in errors:
        print_stderr(f"Edit before applying: {line}", "red")
    print_stderr(f"Found {pluralize(len(manifests), entry.name)} in {where}.")
    return 1 if errors else 0


def _errors(body: Json, planner: Planner) -> list[str]:
    """What the API server would refuse, and what managing the manifest would change."""
    stored, invalid = check_object(body)
    if invalid:
        return [f"{dotted(path)}: {why}" for path, why in invalid]
    plan = planner.plan(Managed(stored), "")
    fields = (change.field or each.part for each in plan.steps for change in each.step.changes)
    why = "a live setting could not be written out; `clusterwright plan` shows the difference"
    return [*plan.problems, *(f"{field}: {why}" for field in dict.fromkeys(fields))]


def _place(entry: Entry, name: str | None, region: str | None, project: str | None) -> Place:
    if entry.cloud == "aws":
        region, project = region or os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION"), None
    elif not project:
        raise CommandError("give the Google project with --project")
    region = region or entry.default_region
    if not region:
        raise CommandError(
            f"give the {'AWS region' if entry.cloud == 'aws' else 'Google location'} with --region"
        )
    for value in filter(None, (region, project)):
        if object_name(value) != value.replace(":", "-").replace(".", "-") or "." in region:
            raise CommandError(f"{value} is not the name of a region or a project")
    return Place(region, name or "", project)


def _manifests(entry: Entry, exports: Iterable[Export], provider_config: str | None) -> Iterator[Json]:
    envelope = OBSERVED | ({"providerConfigRef": {"name": provider_config}} if provider_config else {})
    taken: set[str] = set()
    # Orders and orders are two clusters to the cloud. The one that needs no new spelling keeps its name.
    for export in sorted(exports, key=lambda each: (object_name(each.name) != each.name, each.name)):
        name, copies = object_name(export.name), 1
        while name in taken:
            copies += 1
            name = f"{object_name(export.name)}-{copies}"
        taken.add(name)
        metadata = {"name": name, "annotations": {EXTERNAL_NAME: export.external_name}}
        spec = {"deletionProtection": export.protected or None, "forProvider": export.for_provider}
        yield manifest(entry.name, metadata, envelope | without_none(spec))
