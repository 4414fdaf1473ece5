"""A remedy in words: as kubectl commands for `explain`, and as an edit to a manifest for `plan`."""

import json
import shlex
from collections.abc import Iterator, Mapping

from clusterwright.api.managed import Managed
from clusterwright.engine.documents import leaves
from clusterwright.engine.remedies import Purpose, Remedy, RemedyTarget

OWN_IT = "If this object should own the resource, and change it to match this spec"
DESTROY = "To destroy the cloud resource and its data instead"
INTRODUCTIONS: dict[str, str] = {
    Purpose.ADOPT: OWN_IT,
    Purpose.APPROVE: "If you accept that loss",
    Purpose.CONFIRM_DELETION: DESTROY,
    Purpose.FINISH_RENAME: "To finish a rename, have the other object take the resource over",
    Purpose.HAND_OVER_SECRET: "If nothing else writes that Secret any more, and its data may be overwritten",
    Purpose.TAKE_OVER: OWN_IT,
    Purpose.UNPROTECT: DESTROY,
}


def as_instructions(remedy: Remedy, managed: Managed) -> list[str]:
    """When to use it, and then its commands."""
    introduction = _introduction(remedy)
    if remedy.annotations and remedy.target is None and not managed.deleting:
        introduction += ", add the annotation to its manifest, or run"
    return [f"{introduction}:", *_commands(remedy, managed)]


def _commands(remedy: Remedy, managed: Managed) -> Iterator[str]:
    target = remedy.target or RemedyTarget(managed.entry.name, managed.name)
    subject = [target.kind.lower(), target.name]
    if target.namespace:
        subject += ["--namespace", target.namespace]
    removals = [f"{key}-" for key in remedy.remove_annotations if remedy.target or key in managed.annotations]
    if remedy.annotations or removals:
        yield _kubectl("annotate", "--overwrite", *subject, *_assignments(remedy.annotations), *removals)
    if remedy.labels:
        yield _kubectl("label", "--overwrite", *subject, *_assignments(remedy.labels))
    if remedy.spec:
        patch = json.dumps({"spec": remedy.spec}, separators=(",", ":"))
        yield _kubectl("patch", *subject, "--type", "merge", "--patch", patch)


def as_manifest_edit(remedy: Remedy) -> str:
    """A plan comes before the merge, when there may be no object to run a command on."""
    edits = [
        *(f"set the annotation {key}: {value}" for key, value in remedy.annotations.items()),
        *(f"remove any annotation {key}" for key in remedy.remove_annotations),
        *(f"set the label {key}: {value}" for key, value in remedy.labels.items()),
        *(f"set spec.{path}: {json.dumps(value)}" for path, value in leaves(remedy.spec)),
    ]
    where = f"on {remedy.target.kind}/{remedy.target.name}, " if remedy.target else ""
    return f"{_introduction(remedy)}: {where}{', and '.join(edits)}"


def _introduction(remedy: Remedy) -> str:
    return INTRODUCTIONS.get(remedy.purpose, f"If you want what the operator calls {remedy.purpose}")


def _assignments(values: Mapping[str, str]) -> list[str]:
    return [f"{key}={value}" for key, value in values.items()]


def _kubectl(*arguments: str) -> str:
    return f"  kubectl {shlex.join(arguments)}"
