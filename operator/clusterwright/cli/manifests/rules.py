"""CEL rules and patterns, on the CEL project's own runtime, whose regular expressions are Go's."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from cel_expr_python import cel

from clusterwright.engine.documents import without_none
from clusterwright.jsontypes import Json


@cache
def _environment() -> Any:
    return cel.NewEnv(variables=dict.fromkeys(("self", "oldSelf", "pattern"), cel.Type.DYN))


@cache
def _program(expression: str) -> Any:
    return _environment().compile(expression, disable_check=True)


@lru_cache(maxsize=4096)
def matches(pattern: str, text: str) -> bool:
    return _program("self.matches(pattern)").eval(data={"self": text, "pattern": pattern}).value() is True


def broken_rules(schema: Json, value: Any, *, sound: bool) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each broken rule's path below the value, and its message.

    A rule that cannot be evaluated counts only if the value is otherwise `sound`.
    """
    for rule in schema["x-kubernetes-validations"]:
        if "oldSelf" in rule["rule"]:
            continue  # It compares with the stored object.
        verdict = _program(rule["rule"]).eval(data={"self": value}).value()
        if verdict is False or (sound and verdict is not True):
            yield tuple(filter(None, rule.get("fieldPath", "").split("."))), rule["message"]


def refused_edits(schema: Json, body: Json, stored: Json) -> Iterator[str]:
    """The messages of the rules that compare with the stored object. They are all at the root."""
    data = {"self": body, "oldSelf": without_none(stored)}  # The API server's rules take null for absent.
    for rule in schema.get("x-kubernetes-validations", ()):
        if _program(rule["rule"]).eval(data=data).value() is False:
            yield rule["message"]
