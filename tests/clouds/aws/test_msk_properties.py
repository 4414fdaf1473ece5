"""The text of a `server.properties` file."""

import pytest

from clusterwright.clouds.aws.msk.properties import parse_properties

SPELLINGS = {
    "spaces": [" a = 1 ", "b\t=x=y"],
    "a file from Windows": ["\ufeff# Why\r\n\r\na=1\r\nb=x=y\r\n"],
    "colons": ["a: 1", "! Why", "b x=y"],
    "a repeated key": ["a=0", "b=x=y", "a=1"],
    "a continued line": ["a=1\nb=x\\\n    =y"],
    "a comment that ends in a backslash": ["# C:\\kafka\\", "a=1", "b=x=y"],
}


@pytest.mark.parametrize("lines", SPELLINGS.values(), ids=SPELLINGS)
def test_properties_are_read_as_java_reads_them(lines):
    assert parse_properties(lines) == {"a": "1", "b": "x=y"}
