"""Converts every object that it can read, and prints the manifests only if all of them are valid."""

from collections.abc import Callable, Sequence
from typing import Any

import typer

from clusterwright.cli.conversion import config_connector, crossplane, eksctl
from clusterwright.cli.conversion.source import Converted, Source
from clusterwright.cli.manifests.reading import read
from clusterwright.cli.manifests.schemas import schema_of
from clusterwright.cli.manifests.validation import check_object, exit_code, report
from clusterwright.cli.manifests.writing import OBSERVED, as_yaml, manifest
from clusterwright.cli.terminal import CommandError, pluralize, print_stderr
from clusterwright.jsontypes import Json
from clusterwright.names import EXTERNAL_NAME
from clusterwright.spelling import FieldPath

CONVERTERS: dict[tuple[str, str], Callable[[Source], Converted]] = {
    ("eksctl.io", "ClusterConfig"): eksctl.cluster_config,
    (crossplane.KAFKA, "Cluster"): crossplane.kafka_cluster,
    (crossplane.KAFKA, "Configuration"): crossplane.kafka_configuration,
    ("containeraws.gcp.upbound.io", "Cluster"): crossplane.containeraws_cluster,
    ("containeraws.gcp.m.upbound.io", "Cluster"): crossplane.containeraws_cluster,
    (config_connector.HUB, "GKEHubFeature"): config_connector.hub_feature,
}


def convert(files: Sequence[str], *, adopt: bool, project: str | None) -> int:
    given = read(files)
    inputs = {(each.group, each.kind, each.name): each for each in given.documents}
    manifests, notes, origins = [], [], dict[tuple[str, str], str]()
    for document in given.documents:
        if (converter := CONVERTERS.get((document.group, document.kind))) is None:
            notes.append(f"Skipped {document} ({document.group}).")
            continue
        source = Source(document, inputs, project, adopt)
        manifests.append(body := _finish(source, converter(source)))
        key = body["kind"], str(body["metadata"].get("name"))
        if key in origins:
            source.refuse(("metadata", "name"), f"would get the same name as the object at {origins[key]}")
        origins.setdefault(key, document.origin)
        given.errors += source.errors
        notes += [f"{'/'.join(key)}: {note}." for note in dict.fromkeys(source.notes)]
    if given.errors:
        report(given.errors, err=True)
        return exit_code(given.errors)
    for note in notes:
        print_stderr(note)
    if not manifests:
        kinds = ", ".join(f"{kind}.{group}" for group, kind in CONVERTERS)
        raise CommandError(f"found nothing to convert in {pluralize(given.files, 'file')}; it reads {kinds}")
    typer.echo(as_yaml(manifests), nl=False)
    return 0


def _finish(source: Source, converted: Converted) -> Json:
    def written(path: FieldPath) -> str:
        return source.document.written(converted.source_path(path))

    if source.adopt:
        converted.metadata["annotations"].setdefault(EXTERNAL_NAME, converted.cloud_name)
        converted.spec = OBSERVED | {
            name: value for name, value in converted.spec.items() if name not in OBSERVED
        }
    body = manifest(converted.kind, converted.metadata, converted.spec)
    body = _coerced(body, schema_of(converted.kind), (), written)
    for path, why in check_object(body, written)[1]:
        source.refuse(converted.source_path(path), why)
    return dict(body)


def _coerced(value: Any, schema: Json, path: FieldPath, written: Callable[[FieldPath], str]) -> Any:
    """Spells out what the other tools let pass: numbers as text, an enum's case, a block as a list of one."""
    if (
        schema.get("type") == "object"
        and "properties" in schema
        and isinstance(value, list)
        and len(value) == 1
    ):
        value = value[0]
    if isinstance(value, dict) and ("properties" in schema or "additionalProperties" in schema):
        properties, others = schema.get("properties", {}), schema.get("additionalProperties", {})
        return {
            name: _coerced(item, properties.get(name, others), (*path, name), written)
            for name, item in value.items()
            if item is not None or name not in properties
        }
    if isinstance(value, list):
        return [
            _coerced(item, schema.get("items", {}), (*path, at), written) for at, item in enumerate(value)
        ]
    if schema.get("type") == "string" and isinstance(value, int | float):
        return str(value).lower() if isinstance(value, bool) else written(path) or str(value)
    if isinstance(value, str) and value not in (choices := schema.get("enum", ())):
        return next((choice for choice in choices if str(choice).lower() == value.lower()), value)
    return value
