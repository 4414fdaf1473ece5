"""What every command shares on the terminal. Colour and progress appear only where a person is looking."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer


class CommandError(Exception):
    """The command cannot go on. The text names the cause and the remedy."""


def printable(text: str) -> str:
    """One line in which nothing moves the cursor, changes colour or reorders the text."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def styled(text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    if os.environ.get("NO_COLOR"):
        return printable(text)
    return typer.style(printable(text), fg=colour, bold=bold or None, dim=dim or None)


def print_stderr(text: str, colour: str | None = None) -> None:
    """A remark on standard error, which leaves standard output to the result."""
    typer.echo(styled(text, colour), err=True)


def pluralize(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


@contextmanager
def progress(title: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each piece of work."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (bars.TextColumn(title, markup=False), bars.BarColumn(), bars.MofNCompleteColumn())
    with bars.Progress(bars.SpinnerColumn(), *columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=total)
        yield lambda: bar.advance(task)
