"""`clusterwright validate`"""

from collections.abc import Sequence

import typer

from clusterwright.cli.manifests.validation import Manifests, exit_code, load, report
from clusterwright.cli.terminal import CommandError, pluralize, styled


def validate(files: Sequence[str]) -> int:
    loaded = load(files)
    if loaded.errors:
        report(loaded.errors, err=False)
        return exit_code(loaded.errors)
    if not loaded.valid:
        raise no_objects_error(loaded)
    verdict = f"{pluralize(len(loaded.valid), 'valid object')} in {pluralize(loaded.files, 'file')}."
    skipped = f" Skipped {pluralize(len(loaded.others), 'other object')}." if loaded.others else ""
    typer.echo(styled(verdict, "green") + skipped)
    return 0


def no_objects_error(loaded: Manifests) -> CommandError:
    kinds = ", ".join(sorted({document.kind for document in loaded.others})[:5])
    hint = f", only {kinds}; `clusterwright convert` reads other tools' files" if kinds else ""
    return CommandError(f"found no Clusterwright object in {pluralize(loaded.files, 'file')}{hint}")
