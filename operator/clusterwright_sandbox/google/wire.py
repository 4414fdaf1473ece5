"""Proto3 JSON, checked against schemas in the form of a Google discovery document."""

import base64
import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

import orjson

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.google.errors import invalid, require


def camel(name: str) -> str:
    return re.sub(r"_([a-z0-9])", lambda match: match[1].upper(), name)


def snake(name: str) -> str:
    return re.sub(r"[A-Z]", lambda match: "_" + match[0].lower(), name)


def timestamp(seconds: float) -> str:
    """Google's times carry nanoseconds, three digits more than Python's."""
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%S.%f137Z")


def clone(value: Json) -> Json:
    copy: Json = orjson.loads(orjson.dumps(value))
    return copy


def reversed_lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: reversed_lists(item) for key, item in value.items()}
    return [reversed_lists(item) for item in reversed(value)] if isinstance(value, list) else value


class Schemas:
    def __init__(self, schemas: Json) -> None:
        self.schemas = schemas

    def resolve(self, schema: Json) -> Json:
        return self.schemas[schema["$ref"]] if "$ref" in schema else schema

    def parse(self, message: str, value: object, *, outputs: bool = False) -> Json:
        """A message in canonical form. Output-only fields are checked, then dropped unless `outputs`."""
        parsed: Json = self._parse({"$ref": message}, value, "", outputs)
        return parsed

    def _parse(self, schema: Json, value: object, at: str, outputs: bool) -> Any:
        schema = self.resolve(schema)
        if schema["type"] == "array" and isinstance(value, list):
            return [self._parse(schema["items"], v, f"{at}[{i}]", outputs) for i, v in enumerate(value)]
        if schema["type"] != "object" or not isinstance(value, dict):
            return scalar(schema, value, at)
        if entry := schema.get("additionalProperties"):
            return {key: self._parse(entry, v, f"{at}[{key}]", outputs) for key, v in value.items()}
        return self._parse_fields(schema["properties"], value, at, outputs)

    def _parse_fields(self, fields: Json, value: Json, at: str, outputs: bool) -> Json:
        message = {}
        for given, item in value.items():
            name = given if given in fields else camel(given)
            if name not in fields:
                where = f" at '{at}'" if at else ""
                problem = f'Unknown name "{given}"{where}: Cannot find field.'
                raise invalid(at, f"Invalid JSON payload received. {problem}")
            if item is None:
                continue
            field = fields[name]
            parsed = self._parse(field, item, f"{at}.{snake(name)}".lstrip("."), outputs)
            if (outputs or not field.get("readOnly")) and not _is_default(field, parsed):
                message[name] = parsed
        return message

    def check_required(self, schema: Json, value: Any, at: str = "") -> None:
        schema = self.resolve(schema)
        if schema["type"] == "array":
            for index, item in enumerate(value):
                self.check_required(schema["items"], item, f"{at}[{index}]")
        for name, field in schema.get("properties", {}).items():
            if name in value:
                self.check_required(field, value[name], f"{at}.{name}")
            elif field.get("description", "").startswith("Required"):
                require(False, snake(f"{at}.{name}").lstrip("."), "a value is required")

    def with_enum_numbers(self, schema: Json, value: Any) -> Any:
        """A reply as `$alt=json;enum-encoding=int` asks for it."""
        schema = self.resolve(schema)
        if "enum" in schema:
            return schema["enum"].index(value)
        if schema["type"] == "array":
            return [self.with_enum_numbers(schema["items"], item) for item in value]
        if schema["type"] != "object":
            return value
        fields, entry = schema.get("properties", {}), schema.get("additionalProperties", {"type": "any"})
        return {key: self.with_enum_numbers(fields.get(key, entry), item) for key, item in value.items()}


def _is_default(field: Json, value: object) -> bool:
    """Whether proto3 cannot tell this value from an absent one. An empty message is not such a value."""
    if "$ref" in field or field.get("hasPresence"):
        return False
    if "enum" in field:
        return bool(value == field["enum"][0])
    return not value or (field.get("format") == "int64" and value == "0")


def scalar(schema: Json, value: object, at: str) -> object:
    kind: str = "enum" if "enum" in schema else schema.get("format") or schema["type"]
    try:
        if kind == "enum":
            return _enum(schema["enum"], value)
        return _SCALARS.get(kind, _refuse)(value)
    except (ValueError, TypeError, ArithmeticError):
        shown = orjson.dumps(value).decode()
        raise invalid(at, f"Invalid value at '{at}' ({kind}), {shown}") from None


def _refuse(value: object) -> object:
    raise TypeError(value)


def _exactly(kind: type, value: Any) -> Any:
    return value if type(value) is kind else _refuse(value)


def _enum(names: list[str], value: Any) -> object:
    if type(value) is int and 0 <= value < len(names):
        return names[value]
    return value if value in names else _refuse(value)


def _integer(value: object, bits: int) -> int:
    number = Decimal(str(value))
    if not -(2 ** (bits - 1)) <= number < 2 ** (bits - 1) or number != int(number):
        raise ValueError(value)
    return int(number)


def _duration(value: Any) -> str:
    if not re.fullmatch(r"-?[0-9]{1,12}(\.[0-9]{1,9})?s", value):
        raise ValueError(value)
    return re.sub(r"\.?(000)+$", "", f"{Decimal(value[:-1]):.9f}") + "s"


def _bytes(value: Any) -> str:
    padded = _exactly(str, value) + "=" * (-len(value) % 4)
    return base64.b64encode(base64.b64decode(padded, altchars="-_", validate=True)).decode()


def _datetime(value: Any) -> object:
    return value if datetime.fromisoformat(value).tzinfo else _refuse(value)


_SCALARS: dict[str, Callable[[Any], object]] = {
    "any": lambda value: value,
    "boolean": lambda value: _exactly(bool, value),
    "byte": _bytes,
    "google-datetime": _datetime,
    "google-duration": _duration,
    "google-fieldmask": lambda value: _exactly(str, value),
    "int32": lambda value: _integer(value, 32),
    "int64": lambda value: str(_integer(value, 64)),
    "string": lambda value: _exactly(str, value),
}


def parse_query(parameters: Json, pairs: Iterable[tuple[str, str]]) -> Json:
    """Query parameters in either spelling, by their camelCase names."""
    query = {}
    for given, text in pairs:
        name = given if given in parameters else camel(given)
        if name not in parameters:
            problem = f"Cannot bind query parameter. Field '{given}' could not be found in request message."
            raise invalid(given, f'Invalid JSON payload received. Unknown name "{given}": {problem}')
        is_flag = parameters[name]["type"] == "boolean"
        value = {"true": True, "false": False}.get(text.lower(), text) if is_flag else text
        query[name] = scalar(parameters[name], value, snake(name))
    return query
