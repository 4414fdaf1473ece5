"""The pydantic models. They carry shapes only: bounds and rules are the API server's to check."""

import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import datamodel_code_generator as codegen

from crds.generator.fields import Field, SchemaError
from crds.generator.kinds import ROOT, Kind

Schema = dict[str, Any]


def module(kind: Kind) -> str:
    root = kind.parameters or kind.spec
    title = "Parameters" if kind.parameters else f"{kind.name}Spec"
    classes = _Classes(root, title, kind.memory)
    source = codegen.generate(
        classes.document(),
        input_file_type=codegen.InputFileType.JsonSchema,
        output_model_type=codegen.DataModelType.PydanticV2BaseModel,
        target_python_version=codegen.PythonVersion.PY_311,
        base_class="clusterwright.spec_model.SpecModel",
        class_name=title,
        aliases=classes.attribute_names(),
        enum_field_as_literal=codegen.LiteralType.All,
        strict_nullable=True,
        use_default_kwarg=True,
        use_standard_collections=True,
        use_union_operator=True,
        disable_future_imports=True,
        formatters=[],
    )
    code = re.sub(r"\A(#.*\n)+", "", str(source))
    paths = "".join(f"\n{name} = Literal{each}\n" for name, each in classes.paths().items())
    return formatted(
        f"from typing import Literal\n{code}\n{paths if kind.parameters else ''}", kind.model_path
    )


def formatted(code: str, path: str) -> str:
    """Without unused imports, and as `make lint` wants a file at this path."""
    for step in (["check", "--select", "I,F401", "--fix-only"], ["format"]):
        command = [sys.executable, "-m", "ruff", *step, "--quiet", "--stdin-filename", path]
        code = subprocess.check_output(command, input=code, cwd=ROOT, encoding="utf-8")
    return code.lstrip()


def snake_case(name: str) -> str:
    """`attachPolicyARNs` is `attach_policy_arns`, and `serviceIPv4CIDR` is `service_ipv4_cidr`."""
    name = re.sub(r"([A-Z]{2,})(s|v\d)(?![a-z])", lambda match: f"{match[0].capitalize()}", name)
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower().replace("-", "_")


class _Classes:
    """Names each object after its field. Different shapes that want one name take their parent's too."""

    def __init__(self, root: Field, title: str, others: dict[str, Field]) -> None:
        self._root = root
        self._objects = [
            each for name, top in (others | {title: root}).items() for each in _objects(top, name, "")
        ]
        shapes = defaultdict(set)
        for field, name, _ in self._objects:
            shapes[name].add(_fingerprint(field))
        self._names = {
            id(field): name if len(shapes[name]) == 1 else parent + name
            for field, name, parent in self._objects
        }

    def document(self) -> Schema:
        definitions: Schema = {}
        for field, _, _ in self._objects:
            name, schema = self._names[id(field)], self._object(field)
            if definitions.setdefault(name, schema) != schema:
                raise SchemaError(f"two different objects are both called {name}: give one a `class`")
        root: Schema = definitions.pop(self._names[id(self._root)])
        return root | {"definitions": definitions}

    def attribute_names(self) -> dict[str, str]:
        names = {name for field, _, _ in self._objects for name in field.accepted}
        return {name: snake_case(name) for name in sorted(names) if snake_case(name) != name}

    def paths(self) -> dict[str, list[str]]:
        """The dotted paths in the root, and in an entry of each of its lists, by the name of their type."""
        fields = dict(_paths(self._root))
        entries = [each.element for each in fields.values() if each.type == "array" and each.element]
        return {"FieldPath": list(fields)} | {
            f"{self._names[id(entry)]}Path": list(dict(_paths(entry))) for entry in entries if entry.children
        }

    def _object(self, field: Field) -> Schema:
        properties = {}
        for name, child in field.accepted.items():
            default = {"default": child.keywords["default"]} if "default" in child.keywords else {}
            properties[name] = self._value(child) | default
        required = [n for n, c in field.accepted.items() if c.required and "default" not in c.keywords]
        return {"type": "object", "properties": properties, "required": required}

    def _value(self, field: Field) -> Schema:
        if field.children:
            return {"$ref": f"#/definitions/{self._names[id(field)]}"}
        if field.element and field.type == "map":
            return {"type": "object", "additionalProperties": self._value(field.element)}
        if field.element:
            return {"type": "array", "items": self._value(field.element)}
        if field.type == "any":
            return {}
        return {"type": field.type} | ({"enum": field.keywords["enum"]} if "enum" in field.keywords else {})


def _objects(field: Field, name: str, parent: str) -> Iterator[tuple[Field, str, str]]:
    """Each object with the class name that it wants and its parent's, innermost first."""
    for key, child in field.accepted.items():
        if child.innermost.children:
            wanted = snake_case(key).title().replace("_", "")
            singular = re.sub(r"ies$", "y", wanted).removesuffix("s") if child.element else wanted
            yield from _objects(child.innermost, child.innermost.class_name or singular, name)
    yield field, name, parent


def _paths(field: Field) -> Iterator[tuple[str, Field]]:
    """Each field within it, by its dotted path. A path ends at a list or a map."""
    for name, child in field.accepted.items():
        yield name, child
        yield from ((f"{name}.{path}", inner) for path, inner in _paths(child))


def _fingerprint(field: Field) -> str:
    inner = {name: (child.required, _fingerprint(child)) for name, child in field.accepted.items()}
    element = field.element and _fingerprint(field.element)
    return repr((field.type, field.keywords.get("enum"), field.keywords.get("default"), inner, element))
