"""The one way in which commands read files, folders and standard input."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from clusterwright.cli.manifests.parsing import Node, ParseError, Parser
from clusterwright.cli.terminal import CommandError, styled
from clusterwright.spelling import FieldPath, dotted

MAX_FILE = 64 * 2**20
SUFFIXES = (".yaml", ".yml", ".json")
NOT_AN_OBJECT = "not a Kubernetes object: it has no apiVersion and no kind"


@dataclass(frozen=True)
class ManifestError:
    file: str
    line: int
    message: str
    subject: str = ""
    path: FieldPath = ()
    unreadable: bool = False  # The file could not be read at all.

    def render(self) -> str:
        where = f"{self.file}:{self.line}" if self.line else self.file
        parts = ((where, None), (self.subject, None), (dotted(self.path), "red"))
        return ": ".join(
            [*(styled(text, colour, bold=True) for text, colour in parts if text), styled(self.message)]
        )


@dataclass(frozen=True)
class Document:
    """One Kubernetes object, of any kind."""

    file: str
    node: Node

    @cached_property
    def body(self) -> dict[str, Any]:
        return dict(self.node.plain())

    @property
    def kind(self) -> str:
        return self.written(("kind",))

    @property
    def group(self) -> str:
        return self.written(("apiVersion",)).partition("/")[0]

    @property
    def name(self) -> str:
        return self.written(("metadata", "name"))

    @property
    def origin(self) -> str:
        return f"{self.file}:{self.node.line}"

    def __str__(self) -> str:
        return "/".join(filter(None, (self.kind, self.name)))

    def error_at(self, path: FieldPath, message: str) -> ManifestError:
        return ManifestError(self.file, self._follow(path)[0], message, str(self), path)

    def written(self, path: FieldPath) -> str:
        """A scalar's own text: 1.30, where its value is 1.3."""
        node = self._follow(path)[1]
        return node.text if node else ""

    def _follow(self, path: FieldPath) -> tuple[int, Node | None]:
        """The node at a path, and the line of as much of the path as exists."""
        node, line = self.node, self.node.line
        for step in path:
            if isinstance(node.value, list) and isinstance(step, str) and len(node.value) == 1:
                node = node.value[0]  # Terraform's blocks are lists of one, which `convert` unwraps.
            if node.key_lines is not None and isinstance(step, str) and step in node.key_lines:
                line, node = node.key_lines[step], node.value[step]
            elif isinstance(node.value, list) and isinstance(step, int) and step < len(node.value):
                node = node.value[step]
                line = node.line
            else:
                return line, None
        return line, node


@dataclass
class Input:
    documents: list[Document] = field(default_factory=list)
    errors: list[ManifestError] = field(default_factory=list)
    files: int = 0


def read(arguments: Sequence[str]) -> Input:
    found, seen = Input(), set()
    for name, named in _files(arguments):
        if (identity := name if name == "-" else Path(name).absolute()) not in seen:
            seen.add(identity)
            found.files += 1
            _read_file(name, named, found)
    return found


def _files(arguments: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Each file, and whether the user named it."""
    for argument in arguments:
        if argument == "-" or not Path(argument).is_dir():
            yield argument, True
        else:
            yield from ((str(path), False) for path in sorted(_files_under(argument)))


def _files_under(folder: str) -> Iterator[Path]:
    def fail(error: OSError) -> None:  # Otherwise its objects would be planned as removed.
        raise CommandError(f"{error.filename} cannot be read: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not name.startswith(".")]
        visible = (Path(parent, name) for name in names if not name.startswith("."))
        yield from (path for path in visible if path.suffix.lower() in SUFFIXES)


def _read_file(name: str, named: bool, found: Input) -> None:
    parser, label = Parser(), "<stdin>" if name == "-" else name
    not_objects = []
    try:
        for node in parser.documents(_bytes(name)):
            for item in _items(node):
                if item.key_lines is not None and item.key_lines.keys() & {"apiVersion", "kind"}:
                    found.documents.append(Document(label, item))
                elif item.value is not None and (named or _has_our_spec(item)):
                    not_objects.append(ParseError(item.line, NOT_AN_OBJECT))
    except OSError as error:
        found.errors.append(ManifestError(label, 0, f"cannot be read: {error.strerror}", unreadable=True))
        return
    except ParseError as error:
        # The text before a syntax error can read as a document of its own, so those are not reported.
        errors = [*parser.errors, error]
    else:
        errors = [*parser.errors, *not_objects]
    found.errors += [ManifestError(label, each.line, each.message) for each in errors]


def _bytes(name: str) -> bytes:
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as stream:
        data = stream.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        raise ParseError(0, f"larger than {MAX_FILE >> 20} MiB; split it into several files")
    return data


def _items(node: Node) -> Iterator[Node]:
    """The object itself, or those in a List."""
    entries = node.value if isinstance(node.value, dict) else {}
    if not ("kind" in entries and entries["kind"].text.endswith("List") and "items" in entries):
        yield node
    elif isinstance(items := entries["items"].value, list):
        for item in items:
            yield from _items(item)
    elif items is not None:
        raise ParseError(entries["items"].line, "a List's items must be a list")


def _has_our_spec(node: Node) -> bool:
    """A folder can hold other YAML, such as a chart's values. This one is a manifest without a kind."""
    spec = node.value.get("spec") if isinstance(node.value, dict) else None
    return spec is not None and "forProvider" in (spec.key_lines or ())
