"""A change in words, for `plan` and `explain`: one line for a value, and a diff for a document."""

import difflib
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import yaml

from clusterwright.cli.terminal import pluralize
from clusterwright.clouds.aws.policy import account_or_arn, as_list
from clusterwright.engine.steps import Change, as_text

SHORT_VALUE = 60  # Characters. A list or mapping of up to this length stays on one line.
SHORT_DOCUMENT = 40  # Lines. It is shown whole, so that a statement's effect is never out of sight.
CONTEXT = 5
UNFOLDED = 1_000_000


class Line(NamedTuple):
    mark: str  # The sign in its first column, which gives it its colour.
    text: str

    def indented(self, width: int) -> "Line":
        return Line(self.mark, " " * width + self.text)


def change_lines(change: Change, longest_diff: int | None = None) -> list[Line]:
    field, live, wanted = change.field, change.live, change.wanted
    if not field:
        return [Line(" ", shown(live))] if live else []
    if live is None and wanted is None:
        return [Line(" ", field)]
    if (is_document(live) or is_document(wanted)) and (diff := list(_diff(_lines(live), _lines(wanted)))):
        if longest_diff and len(diff) > longest_diff:
            diff[longest_diff:] = [Line(" ", f"… and {pluralize(len(diff) - longest_diff, 'more line')}")]
        return [Line(" ", f"{field}:"), *(line.indented(2) for line in diff)]
    return [Line(" ", f"{field}: {shown(live)} → {shown(wanted)}")]


def value_lines(field: str, value: Any, remark: str = "", longest_diff: int | None = None) -> list[Line]:
    """A value of something new, which has no earlier one."""
    if is_document(value):
        return [Line(" ", f"{field}:{remark}"), *change_lines(Change(field, None, value), longest_diff)[1:]]
    return [Line(" ", f"{field}: {shown(value)}{remark}")]


def shown(value: Any) -> str:
    return "(unset)" if value is None else as_text(value) or '""'


def is_document(value: Any) -> bool:
    if isinstance(value, str):
        return "\n" in value.strip() or isinstance(_parsed(value), dict)
    return len(as_text(value)) > SHORT_VALUE


def _parsed(text: str) -> Any:
    """The JSON document in a text, if it holds one."""
    if text.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    return None


def _lines(value: Any) -> list[str]:
    """JSON is laid out as YAML, in which one new item is one new line."""
    text = as_text(value)
    if (document := _parsed(text)) is not None:
        with suppress(RecursionError):
            text = yaml.safe_dump(_in_one_spelling(document), allow_unicode=True, width=UNFOLDED)
    return text.rstrip("\n").split("\n") if text else []


def _in_one_spelling(document: Any) -> Any:
    """AWS rewrites the policies that it stores, which is no difference to show."""
    if not (isinstance(document, dict) and "Statement" in document):
        return document
    return document | {"Statement": [_as_lists(each, "") for each in as_list(document["Statement"])]}


def _as_lists(value: Any, name: str) -> Any:
    if isinstance(value, dict):
        return {key: _as_lists(item, key) for key, item in value.items()}
    if name in ("Sid", "Effect"):
        return value
    items = map(as_text, as_list(value))
    return sorted(map(account_or_arn, items) if name == "AWS" else items)


def _diff(old: list[str], new: list[str]) -> Iterator[Line]:
    """Nothing, if they differ only in layout."""
    context = SHORT_DOCUMENT if max(len(old), len(new)) <= SHORT_DOCUMENT else CONTEXT
    end = 0
    for hunk in difflib.SequenceMatcher(None, old, new).get_grouped_opcodes(context):
        if hunk[0][1] > end:
            yield Line(" ", "…")
        for tag, start, end, new_start, new_end in hunk:
            yield from (Line(" " if tag == "equal" else "-", text) for text in old[start:end])
            if tag != "equal":
                yield from (Line("+", text) for text in new[new_start:new_end])
    if 0 < end < len(old):
        yield Line(" ", "…")
