"""MskConfiguration's entry in the catalog."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from clusterwright.clouds.aws.msk import NO_REVISION
from clusterwright.engine.documents import dig
from clusterwright.engine.observed import UNKNOWN
from clusterwright.jsontypes import Json
from clusterwright.kinds.entry import Entry
from clusterwright.kinds.links import Output, reported

if TYPE_CHECKING:
    from clusterwright.engine.steps import Step


def _specified_revision(configuration: Json) -> Json:
    revision = dig(configuration, "status.atProvider.revision") or NO_REVISION
    if NO_REVISION < revision < (dig(configuration, "status.atProvider.latestRevision.revision") or 0):
        return {}  # A cluster may be running one of the later ones, so it compares them itself.
    return {"revision": revision}


def _next_revision(at_provider: Json, steps: Sequence[Step]) -> Json:
    """Clusters that follow this configuration will restart to take the revision that an edit makes."""
    if "latestRevision" not in at_provider or at_provider.get("revision"):
        return {}  # One revision has the spec's properties already, so any step only repairs drift.
    if not any(change.field.startswith("properties.") for step in steps for change in step.changes):
        return {}
    calls = [step.call for step in steps if step.call]
    return {"revision": at_provider["latestRevision"]["revision"] + len(calls)}


ENTRY = Entry(
    "MskConfiguration",
    cloud="aws",
    protected=False,  # It holds no data, and AWS refuses to delete one that a cluster uses.
    outputs={"arn": Output(reported("arn"), follows=_specified_revision)},
    once_created={"arn": UNKNOWN, "revision": 1},
    once_updated=_next_revision,
)
