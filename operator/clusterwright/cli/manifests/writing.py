"""Manifests as YAML that kubectl reads back unchanged."""

import re
from collections.abc import Iterable
from typing import Any

import yaml

from clusterwright.cli.manifests.scalars import parse_scalar
from clusterwright.jsontypes import Json
from clusterwright.names import own_kind

OBSERVED = {"managementPolicies": ["Observe"], "deletionPolicy": "Orphan"}


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    # PyYAML would leave y, 1e3 and 08 bare, and kubectl would not read them as text.
    style = '"' if parse_scalar(text) != text else "|" if "\n" in text else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", str(text), style)


_Dumper.add_multi_representer(str, _text)
_Dumper.add_representer(str, _text)


def manifest(kind: str, metadata: Json, spec: Json) -> Json:
    metadata = {name: value for name, value in metadata.items() if value}
    return {"apiVersion": own_kind(kind).api_version, "kind": kind, "metadata": metadata, "spec": spec}


def object_name(cloud_name: str) -> str:
    """The nearest name that Kubernetes accepts."""
    return re.sub(r"[^a-z0-9]+", "-", cloud_name.lower())[:240].strip("-") or "unnamed"


def as_yaml(manifests: Iterable[Json]) -> bytes:
    text = yaml.dump_all(
        manifests, Dumper=_Dumper, sort_keys=False, explicit_start=True, allow_unicode=True, width=2**30
    )
    return text.encode()
