"""How messages spell a field's path, and what they suggest for a slip."""

import difflib
from collections.abc import Iterable

FieldPath = tuple[str | int, ...]


def dotted(path: FieldPath) -> str:
    steps = (f"[{step}]" if isinstance(step, int) or "." in step else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


def closest(word: str, choices: Iterable[str]) -> str | None:
    folded = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(word[:100].lower(), folded, n=1, cutoff=0.7)
    return folded[close[0]] if close else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A hint to append to a message, or nothing."""
    meant = closest(word, choices)
    return f"; did you mean {meant}?" if meant else ""
