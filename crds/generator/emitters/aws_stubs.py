"""The types of the AWS calls that the operator makes, from botocore's models: names, and no prose."""

import ast
import keyword
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import botocore.session
from botocore import xform_name

from crds.generator.emitters.models import formatted
from crds.generator.kinds import ROOT

PACKAGE = "clusterwright.clouds.aws.calls"
FOLDER = f"operator/{PACKAGE.replace('.', '/')}"
HEADER = '''\
"""Written by `make generate` from botocore's model of {service}. Do not edit."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Required, TypedDict, Unpack

from clusterwright.engine.cloud import Call
'''
# Enums are plain strings, since most of their values come from a spec or from a reply.
SCALARS = {
    "string": "str",
    "boolean": "bool",
    "integer": "int",
    "long": "int",
    "float": "float",
    "double": "float",
    "blob": "bytes | str",
    "timestamp": "datetime",
}


def stubs() -> dict[str, str]:
    """Each service's stub, by its path from the project's root."""
    files = {}
    for service, used in sorted(operations_in((ROOT / "operator" / "clusterwright").rglob("*.py")).items()):
        path = f"{FOLDER}/{service.replace('-', '_')}.pyi"
        files[path] = formatted(_stub(service, used), path)
    return files


def operations_in(paths: Iterable[Path]) -> dict[str, set[str]]:
    """The operations that these modules name, by service. A misspelt one is left for mypy to report."""
    found = defaultdict(set)
    for path in paths:
        if PACKAGE not in (source := path.read_text(encoding="utf-8")):
            continue
        nodes = list(ast.walk(ast.parse(source)))
        services = dict(_imported_services(nodes))
        for node in nodes:
            match node:
                case ast.Attribute(ast.Name(name), operation) if name in services:
                    if operation in operations_of(services[name]):
                        found[services[name]].add(operation)
    return found


@cache
def operations_of(service: str) -> dict[str, Any]:
    """botocore's models of a service's operations, by boto3's names. Empty if there is no such service."""
    try:
        model = botocore.session.Session().get_service_model(service)
    except botocore.exceptions.UnknownServiceError:
        return {}
    return {xform_name(name): model.operation_model(name) for name in model.operation_names}


def _imported_services(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, str]]:
    """Each variable, with the service that it holds."""
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module == PACKAGE:
            yield from ((each.asname or each.name, each.name.replace("_", "-")) for each in node.names)


def _stub(service: str, operations: Iterable[str]) -> str:
    shapes = _Shapes()
    functions = []
    for name in sorted(operations):
        request = operations_of(service)[name].input_shape
        params = f"**params: Unpack[{shapes.request(request)}]" if request and request.members else ""
        functions.append(f"def {name}({params}) -> Call: ...")
    classes = [shapes.classes[name] for name in sorted(shapes.classes)]
    return "\n".join([HEADER.format(service=service), *functions, *classes])


class _Shapes:
    """A TypedDict for each structure that is asked for, and for those within it."""

    def __init__(self) -> None:
        self.classes: dict[str, str] = {}

    def request(self, shape: Any) -> str:
        """Only a request has required keys, so that services can share a helper for shapes such as tags."""
        # botocore makes up an idempotency token that is left out.
        required = {
            n for n in shape.required_members if not shape.members[n].metadata.get("idempotencyToken")
        }
        return self._structure(shape, required)

    def _type(self, shape: Any) -> str:
        match shape.type_name:
            case "structure":
                return "Any" if shape.is_document_type else self._structure(shape, set())
            case "list":
                return f"Sequence[{self._type(shape.member)}]"
            case "map":
                return f"Mapping[str, {self._type(shape.value)}]"
        return SCALARS[shape.type_name]

    def _structure(self, shape: Any, required: set[str]) -> str:
        name = str(shape.name[0].upper() + shape.name[1:])
        if name in self.classes:
            return name
        self.classes[name] = ""  # A shape can hold itself.
        members = {
            key: f"Required[{self._type(member)}]" if key in required else f"{self._type(member)} | None"
            for key, member in sorted(shape.members.items())
        }
        if all(key.isidentifier() and not keyword.iskeyword(key) for key in members):
            body = "".join(f"\n    {key}: {annotation}" for key, annotation in members.items())
            self.classes[name] = f"class {name}(TypedDict, total=False):{body or ' ...'}"
        else:
            body = ", ".join(f'"{key}": {annotation}' for key, annotation in members.items())
            self.classes[name] = f'{name} = TypedDict("{name}", {{{body}}}, total=False)'
        return name
