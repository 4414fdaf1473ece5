"""Prints figures as Markdown tables, with medians, spread and each miss shown as a miss."""

import os
import platform
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

import psutil

Figures = dict[str, float]
Runs = Sequence[Figures]


@dataclass(frozen=True)
class Measure:
    key: str
    title: str
    unit: str = ""
    limit: float | None = None  # In `unit`.

    def values(self, runs: Runs) -> list[float]:
        return [run[self.key] * (1000 if self.unit == "ms" else 1) for run in runs]

    def cell(self, runs: Runs) -> str:
        values = self.values(runs)
        low, high = number(min(values)), number(max(values))
        spread = f" ({low} to {high})" if low != high else ""
        missed = " **miss**" if self.limit is not None and median(values) > self.limit else ""
        return f"{number(median(values))} {self.unit}".strip() + spread + missed


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |", flush=True)


def print_columns(title: str, measures: Sequence[Measure], columns: Mapping[str, Runs]) -> None:
    """One row a measure, and one column a set of runs."""
    header = ["Measure", *columns]
    rows = [[measure.title, *(measure.cell(runs) for runs in columns.values())] for measure in measures]
    if any(measure.limit is not None for measure in measures):
        header.append("Limit")
        for row, measure in zip(rows, measures, strict=True):
            row.append("" if measure.limit is None else f"{number(measure.limit)} {measure.unit}".strip())
    print_table(title, header, rows)


def machine() -> str:
    memory = psutil.virtual_memory().total / 2**30
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    return f"{os.cpu_count()} cores, {memory:.0f} GiB, {system}"
