"""The edit that would end a problem, as data. `explain` and `plan` print it, and never read a message."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Self

from clusterwright.jsontypes import Json


class Purpose(StrEnum):
    """What a remedy brings about. The values appear in status, where programs read them."""

    ADOPT = "Adopt"
    APPROVE = "Approve"
    CONFIRM_DELETION = "ConfirmDeletion"
    FINISH_RENAME = "FinishRename"
    HAND_OVER_SECRET = "HandOverSecret"
    TAKE_OVER = "TakeOver"
    UNPROTECT = "Unprotect"


@dataclass(frozen=True)
class RemedyTarget:
    kind: str
    name: str
    namespace: str = ""


@dataclass(frozen=True)
class Remedy:
    """One edit to one Kubernetes object. Whether to make it is a person's decision."""

    purpose: str  # A Purpose, or one that a newer operator stored.
    annotations: Mapping[str, str] = field(default_factory=dict)
    remove_annotations: Sequence[str] = ()
    labels: Mapping[str, str] = field(default_factory=dict)
    spec: Json = field(default_factory=dict)  # A merge patch.
    target: RemedyTarget | None = None  # None is the object that has the problem.

    def to_json(self) -> Json:
        target = asdict(self.target) if self.target else {}
        stored = {
            "purpose": str(self.purpose),
            "annotations": dict(self.annotations),
            "removeAnnotations": list(self.remove_annotations),
            "labels": dict(self.labels),
            "spec": self.spec,
            "target": {name: value for name, value in target.items() if value},
        }
        return {name: value for name, value in stored.items() if value}

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        target = stored.get("target")
        return cls(
            stored["purpose"],
            stored.get("annotations", {}),
            tuple(stored.get("removeAnnotations", ())),
            stored.get("labels", {}),
            stored.get("spec", {}),
            RemedyTarget(target["kind"], target["name"], target.get("namespace", "")) if target else None,
        )
