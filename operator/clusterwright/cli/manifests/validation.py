"""Finds our objects among documents, and every mistake in them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import typer

from clusterwright.api.schemas import KINDS
from clusterwright.cli.manifests.checks import Checker
from clusterwright.cli.manifests.reading import Document, Mistake, read
from clusterwright.cli.manifests.schemas import SERVER_METADATA, schema_of
from clusterwright.cli.terminal import counted, styled
from clusterwright.jsontypes import Json
from clusterwright.names import GROUP
from clusterwright.spelling import FieldPath, suggestion


@dataclass
class Manifests:
    valid: list[tuple[Document, Json]] = field(default_factory=list)  # Each with its defaults filled in.
    others: list[Document] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    files: int = 0


def load(arguments: Sequence[str]) -> Manifests:
    given = read(arguments)
    loaded = Manifests(mistakes=given.mistakes, files=given.files)
    for document in given.documents:
        if not _is_ours(document):
            loaded.others.append(document)
        elif document.kind not in KINDS:
            hint = suggestion(document.kind, KINDS)
            loaded.mistakes.append(document.mistake(("kind",), f"must be one of {', '.join(KINDS)}{hint}"))
        else:
            body, faults = checked(document.body, document.written)
            loaded.mistakes += [document.mistake(path, why) for path, why in faults]
            loaded.valid += [] if faults else [(document, body)]
    return loaded


def checked(
    body: Json, written: Callable[[FieldPath], str] = lambda path: ""
) -> tuple[Json, list[tuple[FieldPath, str]]]:
    """An object of one of our kinds as the API server would store it, and why it would not."""
    wanted = {name: value for name, value in body.items() if name != "status"}
    if isinstance(metadata := wanted.get("metadata"), dict):
        wanted["metadata"] = {name: value for name, value in metadata.items() if name not in SERVER_METADATA}
    checker = Checker(written)
    return checker.check(wanted, schema_of(body["kind"])), checker.found


def _is_ours(document: Document) -> bool:
    """A slip in apiVersion must not get an object skipped. Other operators have ProviderConfigs too."""
    if document.group == GROUP or (suggestion(document.group, [GROUP]) and document.kind in KINDS):
        return True
    return document.kind in KINDS and "." not in document.group


def report(mistakes: Iterable[Mistake], *, err: bool) -> None:
    ordered = sorted(dict.fromkeys(mistakes), key=lambda mistake: (mistake.file, mistake.line))
    files = counted(len({mistake.file for mistake in ordered}), "file")
    total = styled(f"{counted(len(ordered), 'error')} in {files}.", "red", bold=True)
    typer.echo("\n".join([*(mistake.render() for mistake in ordered), total]), err=err)
