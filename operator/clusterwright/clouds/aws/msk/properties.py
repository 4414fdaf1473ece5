"""Broker properties, as the text of a `server.properties` file and as a mapping."""

import hashlib
import re
from collections.abc import Iterable, Mapping

# A line that is no comment, with the lines that a closing backslash joins to it.
ENTRY = re.compile(r"^[ \t]*(?![#!\s])((?:\\.|[^\\\n])+)", re.MULTILINE | re.DOTALL)


def parse_properties(lines: Iterable[str]) -> dict[str, str]:
    """As Java reads a properties file: comments and spacing mean nothing, and the last value wins."""
    text = re.sub(r"\r\n?", "\n", "\n".join(line.removeprefix("\ufeff") for line in lines))
    entries = (re.sub(r"\\\n[ \t]*", "", entry).strip() for entry in ENTRY.findall(text))
    pairs = (re.split(r"\s*[=:]\s*|\s+", entry, maxsplit=1) for entry in entries if entry)
    return {key: "".join(value) for key, *value in pairs}


def render(properties: Mapping[str, str]) -> str:
    return "".join(f"{key}={value}\n" for key, value in properties.items())


def checksum(properties: Mapping[str, str]) -> str:
    return hashlib.sha256(render(dict(sorted(properties.items()))).encode()).hexdigest()[:8]
