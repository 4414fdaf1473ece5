"""A managed object's envelope: what its metadata, spec and status say to the engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import durationpy

from clusterwright.api.schemas import Survey, without_nulls
from clusterwright.engine.cloud import Place
from clusterwright.engine.documents import dig
from clusterwright.engine.ownership import Claim, Marker
from clusterwright.engine.policies import Policies
from clusterwright.engine.problems import Reason
from clusterwright.engine.request import History
from clusterwright.engine.steps import Action
from clusterwright.jsontypes import Json
from clusterwright.kinds.catalog import CATALOG, api_of
from clusterwright.kinds.entry import Entry
from clusterwright.names import (
    APPROVE,
    CONFIRM_DELETION,
    EXTERNAL_NAME,
    FINALIZER,
    HOME,
    PAUSED,
    POLL_INTERVAL,
    PROVIDER_CONFIG,
    RECONCILE_REQUESTED,
    REPORTED_NAME,
    TAKE_OVER_FROM,
)
from clusterwright.refs import ObjectRef

SHORTEST_POLL = 1.0


@dataclass(frozen=True)
class KubeObject:
    body: Json

    @property
    def metadata(self) -> Json:
        return self.body["metadata"]  # type: ignore[no-any-return]

    @property
    def name(self) -> str:
        return str(self.metadata["name"])

    @cached_property
    def ref(self) -> ObjectRef:
        return ObjectRef.of(api_of(self.body["kind"]), self.body)

    @cached_property
    def _survey(self) -> Survey:
        return Survey.of(self.body)

    @cached_property
    def spec(self) -> Json:
        """No block in it is null."""
        nulls = self._survey.nulls
        return (without_nulls(self.body, nulls) if nulls else self.body).get("spec") or {}

    @cached_property
    def key_refusal(self) -> str:
        """Why the object must not be acted on, if it has keys that we do not know. Otherwise empty."""
        if not (refusal := self._survey.refusal()):
            return ""
        if self.deleting and self.body["kind"] in CATALOG:
            return (
                "deletion waits until every key is known, and then destroys the cloud resource unless it is "
                f"protected or the policies keep it: {refusal}"
            )
        return f"nothing is done until every key is known: {refusal}"

    @property
    def status(self) -> Json:
        return self.body.get("status") or {}

    @property
    def annotations(self) -> dict[str, str]:
        return self.metadata.get("annotations") or {}

    @property
    def generation(self) -> int:
        return int(self.metadata.get("generation", 0))

    @property
    def deleting(self) -> bool:
        return "deletionTimestamp" in self.metadata

    @property
    def has_finalizer(self) -> bool:
        return FINALIZER in self.metadata.get("finalizers", ())

    @property
    def observed(self) -> bool:
        return self.status.get("observedGeneration") == self.generation

    def condition(self, name: str) -> Json:
        return next((found for found in self.status.get("conditions", ()) if found["type"] == name), {})

    def is_true(self, name: str) -> bool:
        return self.condition(name).get("status") == "True"

    @property
    def external_name(self) -> str | None:
        """The external name, if the user wrote it."""
        name = self.annotations.get(EXTERNAL_NAME)
        return name if name and name != self.annotations.get(REPORTED_NAME) else None

    @property
    def intent(self) -> int:
        """Changes when the user changes anything that bears on a pass, and not when we write."""
        annotations = [
            self.annotations.get(name)
            for name in (
                PAUSED,
                POLL_INTERVAL,
                RECONCILE_REQUESTED,
                TAKE_OVER_FROM,
                CONFIRM_DELETION,
                APPROVE,
            )
        ]
        return hash(
            (self.metadata.get("uid"), self.generation, self.deleting, self.external_name, *annotations)
        )

    def __str__(self) -> str:
        return str(self.ref)


class Managed(KubeObject):
    @property
    def entry(self) -> Entry:
        return CATALOG[self.body["kind"]]

    @cached_property
    def ref(self) -> ObjectRef:
        return ObjectRef.of(self.entry.api, self.body)

    @cached_property
    def place(self) -> Place:
        return self.entry.kind.place(self.spec["forProvider"], self.name)

    @property
    def provider_config(self) -> str:
        return dig(self.spec, "providerConfigRef.name") or "default"

    @property
    def provider_config_ref(self) -> ObjectRef:
        return ObjectRef(PROVIDER_CONFIG, self.provider_config)

    @property
    def policies(self) -> Policies:
        management = self.spec.get("managementPolicies", ["*"])
        # Older CRDs fill in no default.
        protected = self.spec.get("deletionProtection")
        if protected is None:
            protected = self.entry.protected
        return Policies.of(management, self.spec.get("deletionPolicy", "Delete"), protected)

    @property
    def paused(self) -> bool:
        return self.annotations.get(PAUSED) == "true" or self.spec.get("managementPolicies") == []

    @property
    def reconcile_requested(self) -> bool:
        return self.annotations.get(RECONCILE_REQUESTED) not in (
            None,
            self.status.get("lastHandledReconcileAt"),
        )

    def poll_interval(self, default: float) -> float:
        """As in Crossplane, a value that is not a positive Go duration is ignored."""
        if POLL_INTERVAL not in self.annotations:
            return default
        try:
            seconds: float = durationpy.from_str(self.annotations[POLL_INTERVAL]).total_seconds()
        except (ValueError, OverflowError):
            return default
        return max(seconds, SHORTEST_POLL) if seconds > 0 else default

    def claim(self, installation: str, take_over_from: Sequence[str] = ()) -> Claim:
        marker = Marker.of(installation, self.ref)
        sources = filter(None, (self.annotations.get(TAKE_OVER_FROM), *take_over_from))
        return Claim(marker, tuple(map(marker.predecessor, sources)), self.external_name)

    @property
    def home(self) -> str | None:
        """Where we have written. `kubectl replace` strips the annotation, and a restore loses status."""
        parts = self.status.get("parts", {}).values()
        has_parts = self.policies.manages and any(part.get("id") or part.get("createdAt") for part in parts)
        return self.annotations.get(HOME) or (self.status.get("location") if has_parts else None)

    @property
    def has_resource(self) -> bool:
        return bool(self.home or self.status.get("externalName"))

    def history(self, *, same_inputs: bool) -> History:
        deleted = self.metadata.get("deletionTimestamp")
        return History(
            home=self.home,
            existed=REPORTED_NAME in self.annotations or bool(self.home and self.status.get("externalName")),
            was_ready=self.condition("Ready").get("status") in ("True", "Unknown"),
            was_synced=same_inputs and self.observed and self.is_true("Synced"),
            was_pruning=any(entry.get("action") == Action.DELETE for entry in self.status.get("plan", ())),
            may_recreate=self.reconcile_requested
            and self.condition("Stalled").get("reason") == Reason.VANISHED,
            deleted_at=datetime.fromisoformat(deleted).timestamp() if deleted else None,
        )
