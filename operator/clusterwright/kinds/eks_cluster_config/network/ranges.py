"""Compares sets of address ranges."""

from collections.abc import Iterable
from ipaddress import ip_network


def exceeds(ranges: Iterable[str], others: Iterable[str]) -> bool:
    """Whether one of the ranges is not inside any of the others."""
    outer = list(others)
    return not all(any(_inside(each, other) for other in outer) for each in ranges)


def _inside(inner: str, outer: str) -> bool:
    try:
        small, large = ip_network(inner, strict=False), ip_network(outer, strict=False)
    except ValueError:
        return inner == outer  # AWS says what is wrong with it.
    return small.network_address in large and small.broadcast_address in large
