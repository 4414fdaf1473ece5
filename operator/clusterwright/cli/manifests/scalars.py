"""What an unquoted YAML value means to kubectl, whose parser follows neither YAML 1.1 nor 1.2 exactly."""

import re

Scalar = str | int | float | bool | None

WORDS: dict[str, bool | None] = {
    spelling: value
    for value, words in ((True, "y yes on true"), (False, "n no off false"), (None, "~ null"))
    for word in words.split()
    for spelling in (word, word.capitalize(), word.upper())
} | {"": None}
INTEGER = re.compile(r"[-+]?(0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|[1-9][0-9]{0,19})")
OCTAL = re.compile(r"[-+]?0[0-7]*")
FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
STRAY_UNDERSCORE = re.compile(r"(?<![0-9])_|_(?![0-9])")
NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")


def parse_scalar(text: str) -> Scalar:
    if text in WORDS:
        return WORDS[text]
    if text[0] not in "+-.0123456789":
        return text
    if text[0] == "." and STRAY_UNDERSCORE.search(text):
        return text
    digits = text.replace("_", "")
    if OCTAL.fullmatch(digits):
        return int(digits, 8)
    if INTEGER.fullmatch(digits):
        return int(digits, 0)
    if NOT_FINITE.fullmatch(text):
        return float(text.replace(".", ""))
    if not FLOAT.fullmatch(digits) or abs(number := float(digits)) == float("inf"):
        return text
    # The API server gets JSON, in which 3.0 is written 3.
    return int(number) if number.is_integer() and abs(number) < 2**63 else number


def as_key(value: Scalar) -> str:
    """JSON has only text keys."""
    return str(value).lower() if isinstance(value, bool) else str(value)
