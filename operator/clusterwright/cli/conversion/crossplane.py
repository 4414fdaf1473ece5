"""Crossplane's managed resources, whose envelope is ours."""

import re

from clusterwright.cli.conversion.source import Converted, Source
from clusterwright.engine.documents import leaves
from clusterwright.jsontypes import Json
from clusterwright.kinds.msk_cluster import settings
from clusterwright.names import EXTERNAL_NAME

KAFKA = "kafka.aws.crossplane.io"
PAUSED = "crossplane.io/paused"
CONFIGURATION_ARN = re.compile(r"arn:[^:]*:kafka:[^:]*:[^:]*:configuration/([^/]+)/.*")


def kafka_cluster(source: Source) -> Converted:
    metadata, spec, for_provider = _managed(source)
    path = ("spec", "forProvider", "configurationInfo")
    reference = source.block(source.block(for_provider, *path), *path, "arnRef")
    if (KAFKA, "Configuration", str(reference.get("name"))) in source.inputs:
        # Both objects will have this name until the old one is deleted.
        reference["kind"] = "MskConfiguration"
    # A cluster that exists keeps the access that it has, which may be less than its manifest implies.
    if not (source.adopt or metadata["annotations"].get(EXTERNAL_NAME)):
        _write_out_anonymous_access(source, for_provider)
    return Converted("MskCluster", metadata, spec, str(for_provider.get("clusterName")))


def _write_out_anonymous_access(source: Source, for_provider: Json) -> None:
    """Crossplane creates an open cluster from a manifest that has no scheme, or has a plaintext listener."""
    authentication = for_provider.get(settings.AUTHENTICATION) or {}
    if not isinstance(authentication, dict):
        return
    if authentication.get("unauthenticated") not in (None, {}, {"enabled": None}):
        return
    has_scheme = any(value for _, value in leaves(authentication))
    if not has_scheme or settings.has_plaintext(dict(leaves(for_provider))):
        for_provider[settings.AUTHENTICATION] = authentication | {"unauthenticated": {"enabled": True}}
        source.notes.append(f"admits anonymous clients, as its source does, so {settings.ANONYMOUS} is true")


def kafka_configuration(source: Source) -> Converted:
    metadata, spec, for_provider = _managed(source)
    arn = CONFIGURATION_ARN.fullmatch(str(metadata["annotations"].get(EXTERNAL_NAME)))
    name = arn[1] if arn else metadata["name"]
    if name != metadata["name"]:
        for_provider["name"] = name
    return Converted("MskConfiguration", metadata, spec, name)


def containeraws_cluster(source: Source) -> Converted:
    metadata, spec, for_provider = _managed(source)
    # Upbound's external name is the cluster's name, or else its full path.
    name = str(metadata["annotations"].get(EXTERNAL_NAME) or metadata["name"]).rpartition("/")[2]
    if name != metadata["name"]:
        for_provider["name"] = name
    if source.block(spec, "spec", "initProvider"):
        source.refuse(("spec", "initProvider"), "has no equivalent; move its fields to forProvider")
    spec.pop("initProvider", None)
    if source.document.group.endswith(".m.upbound.io"):
        source.block(spec, "spec", "providerConfigRef").pop("kind", None)
        if secret := source.block(spec, "spec", "writeConnectionSecretToRef"):
            secret["namespace"] = source.document.written(("metadata", "namespace")) or "default"
    return Converted("AwsCluster", metadata, spec, name)


def _managed(source: Source) -> tuple[Json, Json, Json]:
    metadata, spec = source.metadata(), source.block(source.document.body, "spec")
    for name in source.document.body.keys() - {"apiVersion", "kind", "metadata", "spec", "status"}:
        source.refuse((name,), "unknown field")
    if metadata["annotations"].get(PAUSED) == "true":
        source.notes.append(f"is paused, as its source is, until you remove the annotation {PAUSED}")
    return metadata, spec, source.block(spec, "spec", "forProvider")
