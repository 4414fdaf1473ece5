"""YAML or JSON as a tree that remembers its lines, built within limits."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from clusterwright.cli.manifests.scalars import as_key, parse_scalar

MAX_DEPTH = 100
MAX_ALIASED = 16 * 2**20
NODE_WEIGHT = 16  # What a value counts for beside its text, so that many empty ones are not free.

LEADING_BOM = re.compile(rb"^\xef\xbb\xbf", re.MULTILINE)  # Joined files keep each one's mark.
NEXT_JSON_OBJECT = re.compile(rb"(\}[ \t\r\n]*\n)(?=\{)")
JSON_ESCAPE = re.compile(rb"\\\\|(\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})", re.IGNORECASE)
CORE_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null")}
COMMON_TYPOS = {
    re.compile(rb"^ *\t"): "this line is indented with a tab, and YAML needs spaces",
    re.compile(rb"(^ *|:)\xc2\xa0"): "this line has a non-breaking space, and YAML needs a plain one",
    re.compile(rb"^```"): "this line is a Markdown fence; remove it",
    re.compile(rb"^\s*//"): "// does not start a comment; remove this line",
}


@dataclass(eq=False)
class ParseError(Exception):
    line: int
    message: str


@dataclass(slots=True)
class Node:
    value: Any  # A scalar, a list of nodes, or a dict of them.
    line: int
    text: str = ""  # A scalar as it was written.
    weight: int = NODE_WEIGHT  # Its size with aliases expanded.
    height: int = 0
    key_lines: dict[str, int] | None = None
    merges: bool = False  # It is the key <<, unquoted.

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: child.plain() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.plain() for child in self.value]
        return self.value


@dataclass
class Parser:
    """Reads one file. An error that leaves the rest readable goes to `errors`; any other is raised."""

    errors: list[ParseError] = field(default_factory=list)
    _anchors: dict[str, Node] = field(default_factory=dict)
    _aliased: int = 0

    def documents(self, data: bytes) -> Iterator[Node]:
        data = _as_yaml(data)
        try:
            events = yaml.parse(data, yaml.CSafeLoader)
            for event in events:
                if isinstance(event, yaml.DocumentStartEvent):
                    self._anchors = {}
                    yield self._node(next(events), events, 0)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            said = " ".join(filter(None, (error.problem, error.context)))
            line, said = _common_typo(data, line) or (line, said)
            raise ParseError(line, f"not valid YAML: {said}") from None
        except yaml.reader.ReaderError as error:
            line = data.count(b"\n", 0, error.position) + 1
            raise ParseError(line, f"not UTF-8 text: {error.reason}") from None

    def _node(self, event: Any, events: Iterator[Any], depth: int) -> Node:
        line, kind = event.start_mark.line + 1, type(event)
        if kind is yaml.AliasEvent:
            return self._alias(event.anchor, line, depth)
        if kind is yaml.ScalarEvent:
            node = self._scalar(event, line)
        elif depth >= MAX_DEPTH:
            raise ParseError(line, f"values are nested more than {MAX_DEPTH} deep")
        else:
            children = []
            while not isinstance(following := next(events), yaml.CollectionEndEvent):
                children.append(self._node(following, events, depth + 1))
            node = self._mapping(children, line) if kind is yaml.MappingStartEvent else Node(children, line)
            node.weight += sum(child.weight for child in children)
            node.height = 1 + max((child.height for child in children), default=0)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _scalar(self, event: Any, line: int) -> Node:
        text = event.value
        unquoted = event.tag in CORE_TAGS or (event.tag is None and not event.style)
        value = parse_scalar(text) if unquoted else text
        if isinstance(value, float) and not math.isfinite(value):
            self.errors.append(ParseError(line, f"{text} has no JSON form; quote it if it is text"))
            value = text
        return Node(value, line, text, NODE_WEIGHT + len(text), merges=unquoted and text == "<<")

    def _alias(self, anchor: str, line: int, depth: int) -> Node:
        if (node := self._anchors.get(anchor)) is None:
            raise ParseError(line, f"*{anchor} names no finished &{anchor} above it in the same document")
        self._aliased += node.weight
        if self._aliased > MAX_ALIASED:
            raise ParseError(line, f"aliases expand to more than {MAX_ALIASED >> 20} MiB")
        if depth + node.height > MAX_DEPTH:
            raise ParseError(line, f"aliases nest values more than {MAX_DEPTH} deep")
        return node

    def _mapping(self, children: list[Node], line: int) -> Node:
        entries: dict[str, Node] = {}
        lines: dict[str, int] = {}
        written: set[str] = set()
        for key, value in zip(children[::2], children[1::2], strict=True):
            if key.value is None or isinstance(key.value, dict | list):
                raise ParseError(key.line, "a key must be text; is this a template that was not rendered?")
            if key.merges:
                for merged, (merged_line, node) in _merged(value, key.line).items():
                    if merged in written and entries[merged].plain() != node.plain():
                        why = f"tools disagree on whether << overrides {merged} above it; put << first"
                        self.errors.append(ParseError(key.line, why))
                    entries[merged], lines[merged] = node, merged_line
                continue
            if (name := as_key(key.value)) in written:
                why = f"duplicate key {key.text}, first set on line {lines[name]}"
                self.errors.append(ParseError(key.line, why))
            written.add(name)
            entries[name], lines[name] = value, key.line
        return Node(entries, line, key_lines=lines)


def _common_typo(data: bytes, line: int) -> tuple[int, str] | None:
    """A common cause of a syntax error, which the parser notices up to two lines later."""
    nearby = list(enumerate(data.split(b"\n", line)[:line], 1))[-3:]
    found = (
        (at, why) for at, text in reversed(nearby) for typo, why in COMMON_TYPOS.items() if typo.search(text)
    )
    return next(found, None)


def _merged(value: Node, line: int) -> dict[str, tuple[int, Node]]:
    merged: dict[str, tuple[int, Node]] = {}
    for source in reversed(value.value) if isinstance(value.value, list) else [value]:
        if source.key_lines is None:
            raise ParseError(line, "<< takes a mapping or a list of mappings")
        merged |= {name: (source.key_lines[name], node) for name, node in source.value.items()}
    return merged


def _as_yaml(data: bytes) -> bytes:
    """JSON is YAML, except for a stream of objects and for surrogate pairs. Lines keep their numbers."""
    data = LEADING_BOM.sub(b"", data)
    if not re.match(rb'\s*\{\s*"', data):
        return data
    data = NEXT_JSON_OBJECT.sub(rb"\1--- ", data)
    return JSON_ESCAPE.sub(
        lambda found: json.loads(b'"%s"' % found[1]).encode() if found[1] else found[0], data
    )
