"""Finds our objects among documents, and every error in them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import typer

from clusterwright.api.schemas import KINDS
from clusterwright.cli.manifests.checks import Checker
from clusterwright.cli.manifests.reading import Document, ManifestError, read
from clusterwright.cli.manifests.schemas import SERVER_METADATA, schema_of
from clusterwright.cli.terminal import pluralize, styled
from clusterwright.jsontypes import Json
from clusterwright.names import GROUP
from clusterwright.spelling import FieldPath, suggestion


@dataclass
class Manifests:
    valid: list[tuple[Document, Json]] = field(default_factory=list)  # Each with its defaults filled in.
    others: list[Document] = field(default_factory=list)
    errors: list[ManifestError] = field(default_factory=list)
    files: int = 0


def load(arguments: Sequence[str]) -> Manifests:
    given = read(arguments)
    loaded = Manifests(errors=given.errors, files=given.files)
    for document in given.documents:
        if not _is_ours(document):
            loaded.others.append(document)
        elif document.kind not in KINDS:
            hint = suggestion(document.kind, KINDS)
            loaded.errors.append(document.error_at(("kind",), f"must be one of {', '.join(KINDS)}{hint}"))
        else:
            body, errors = check_object(document.body, document.written)
            loaded.errors += [document.error_at(path, why) for path, why in errors]
            if not errors:
                loaded.valid.append((document, body))
    return loaded


def check_object(
    body: Json, written: Callable[[FieldPath], str] = lambda path: ""
) -> tuple[Json, list[tuple[FieldPath, str]]]:
    """An object of one of our kinds as the API server would store it, and why it would not."""
    wanted = {name: value for name, value in body.items() if name != "status"}
    if isinstance(metadata := wanted.get("metadata"), dict):
        wanted["metadata"] = {name: value for name, value in metadata.items() if name not in SERVER_METADATA}
    checker = Checker(written)
    return checker.check(wanted, schema_of(body["kind"])), checker.errors


def _is_ours(document: Document) -> bool:
    """A typo in apiVersion must not get an object skipped. Other operators have ProviderConfigs too."""
    if document.group == GROUP or (suggestion(document.group, [GROUP]) and document.kind in KINDS):
        return True
    return document.kind in KINDS and "." not in document.group


def exit_code(errors: Iterable[ManifestError]) -> int:
    """A file that could not be read is neither valid nor invalid."""
    return 2 if any(error.unreadable for error in errors) else 1


def report(errors: Iterable[ManifestError], *, err: bool) -> None:
    ordered = sorted(dict.fromkeys(errors), key=lambda error: (error.file, error.line))
    files = pluralize(len({error.file for error in ordered}), "file")
    total = styled(f"{pluralize(len(ordered), 'error')} in {files}.", "red", bold=True)
    typer.echo("\n".join([*(error.render() for error in ordered), total]), err=err)
