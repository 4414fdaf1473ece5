"""Publishes connection details to Secrets."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass, field

from clusterwright.api.managed import Managed
from clusterwright.api.options import Options
from clusterwright.api.renames import by_resource
from clusterwright.api.secret_access import as_refusals, check_namespace
from clusterwright.controller.store import Store
from clusterwright.engine.errors import Refused, Waiting
from clusterwright.engine.problems import Problem
from clusterwright.engine.remedies import Purpose, Remedy, RemedyTarget
from clusterwright.jsontypes import Json
from clusterwright.kube.client import Kube, KubeError, collection_path, path_of
from clusterwright.refs import SECRET, ObjectRef

CONNECTION_TYPE = "connection.crossplane.io/v1alpha1"
# Not an owner reference: after a restore its UID would dangle, and the Secret would be collected.
OWNER_LABEL = "clusterwright.io/owner"
APPLIED_METADATA = "clusterwright.io/applied-metadata"


@dataclass(frozen=True)
class Destination:
    field_name: str
    type: str = CONNECTION_TYPE
    labels: Mapping[str, str] = field(default_factory=dict)
    annotations: Mapping[str, str] = field(default_factory=dict)


class Publisher:
    """The connection Secrets of one object."""

    def __init__(self, kube: Kube, store: Store, options: Options, managed: Managed) -> None:
        self._kube, self._store, self._options, self._managed = kube, store, options, managed
        claim = managed.claim(options.installation)
        self._owner = claim.marker.owner
        # Taking over from another object takes its Secrets too, so that a rename leaves no gap.
        self._claimable = {marker.owner for marker in claim.markers}
        self.written = set(map(_secret_ref, managed.status.get("secrets", ())))
        self.destinations: dict[ObjectRef, Destination] = {}
        if named := managed.spec.get("writeConnectionSecretToRef"):
            self.destinations[_secret_ref(named)] = Destination("writeConnectionSecretToRef")
        if publish := managed.spec.get("publishConnectionDetailsTo"):
            destination = Destination("publishConnectionDetailsTo", **publish.get("metadata", {}))
            self.destinations[ObjectRef(SECRET, publish["name"], options.namespace)] = destination

    def publish(self, details: Mapping[str, str] | None) -> list[Problem]:
        """Without details, checks only that each Secret could be written."""
        problems = []
        for ref, destination in self.destinations.items():
            try:
                check_namespace(ref, self._options)
                if details is not None:
                    with as_refusals():
                        self._write(ref, destination, details)
                    self.written.add(ref)
            except (Refused, Waiting) as error:
                problems.append(Problem.of(error, destination.field_name))
        # A Secret that has moved stays until its successor is there.
        if self.written >= self.destinations.keys():
            self._remove(self.written - self.destinations.keys())
        return problems

    def read(self) -> dict[str, str]:
        """What this object's Secret holds. One that is out of bounds is for `publish` to report."""
        for ref in self.destinations:
            try:
                check_namespace(ref, self._options)
                with as_refusals():
                    secret = self._kube.find(path_of(ref))
            except Refused:
                continue
            except KubeError as error:
                raise Waiting(f"{ref.in_words} to be readable") from error
            if secret and _owner_of(secret) in self._claimable:
                data = secret.get("data", {})
                return {key: base64.b64decode(text).decode(errors="replace") for key, text in data.items()}
        return {}

    def withdraw(self) -> None:
        """For when the cloud resource has gone."""
        self._remove(self.written | self.destinations.keys())

    def _write(self, ref: ObjectRef, destination: Destination, details: Mapping[str, str]) -> None:
        cached = self._store.get(ref, dependant=self._managed.ref)
        if cached and self._updated(cached, destination, details) == cached:
            return
        path = path_of(ref)
        if (existing := self._kube.find(path)) and _owner_of(existing) not in self._claimable:
            raise Refused(
                f"{ref.in_words} exists and is not this object's; choose another name, "
                f"or have its data overwritten by handing it over with the label {OWNER_LABEL}={self._owner}",
                Remedy(
                    Purpose.HAND_OVER_SECRET,
                    labels={OWNER_LABEL: self._owner},
                    target=RemedyTarget(ref.kind, ref.name, ref.namespace),
                ),
            )
        if existing and (updated := self._updated(existing, destination, details)) == existing:
            return
        if existing and existing["type"] == destination.type and not existing.get("immutable"):
            self._kube.request("PUT", path, updated)
            return
        new = self._updated({"metadata": {"name": ref.name}}, destination, details)
        if existing:
            # It cannot be edited in place, and must not be lost to a successor that would be refused.
            self._create(ref.namespace, new, dry_run=True)
            self._delete(existing)
        self._create(ref.namespace, new)

    def _create(self, namespace: str, secret: Json, *, dry_run: bool = False) -> None:
        path = collection_path(SECRET, namespace)
        try:
            self._kube.request("POST", f"{path}?dryRun=All" if dry_run else path, secret)
        except KubeError as error:
            if error.status == 404:
                raise Waiting(f"namespace {namespace} to be created") from error
            if not (dry_run and error.status == 409):  # A dry run that gets as far as the name is valid.
                raise

    def _updated(self, secret: Json, destination: Destination, details: Mapping[str, str]) -> Json:
        """The Secret as we want it. Labels and annotations that others added stay."""
        metadata = dict(secret["metadata"])
        applied = metadata.get("annotations", {}).get(APPLIED_METADATA, "").split()
        wanted = {"labels": dict(destination.labels), "annotations": dict(destination.annotations)}
        ours = " ".join(f"{section}:{key}" for section, entries in wanted.items() for key in sorted(entries))
        wanted["labels"][OWNER_LABEL] = self._owner
        wanted["annotations"][APPLIED_METADATA] = ours
        for section, entries in wanted.items():
            others = {
                key: value
                for key, value in metadata.get(section, {}).items()
                if f"{section}:{key}" not in applied
            }
            metadata[section] = others | entries
        data = {key: base64.b64encode(value.encode()).decode() for key, value in details.items()}
        updated = secret | {"metadata": metadata, "type": destination.type, "data": data}
        return {name: value for name, value in updated.items() if value != {}}  # As the API server keeps it.

    def _remove(self, secrets: set[ObjectRef]) -> None:
        allowed = self._options.secret_namespaces
        for ref in secrets:
            path = path_of(ref)
            if (
                (not allowed or ref.namespace in allowed)
                and (secret := self._kube.find(path))
                and _owner_of(secret) == self._owner
            ):
                if successor := self._successor(ref):
                    secret["metadata"]["labels"][OWNER_LABEL] = successor
                    self._kube.request("PUT", path, secret)
                else:
                    self._delete(secret)
            self.written.discard(ref)

    def _successor(self, ref: ObjectRef) -> str | None:
        """The owner that is taking this Secret over. In a rename, we can let go before it gets that far."""
        for key in self._store.by_index(by_resource(self._managed)):
            if key != self._managed.ref and (body := self._store.get(key)):
                other = Publisher(self._kube, self._store, self._options, Managed(body))
                wants_it = ref in other.destinations and self._owner in other._claimable
                if wants_it and not other._managed.deleting:
                    return other._owner
        return None

    def _delete(self, secret: Json) -> None:
        metadata = secret["metadata"]
        path = path_of(ObjectRef.of(SECRET, secret))
        as_read = {name: metadata[name] for name in ("uid", "resourceVersion")}  # It may have changed hands.
        self._kube.request("DELETE", path, {"preconditions": as_read})


def _secret_ref(named: Json) -> ObjectRef:
    return ObjectRef(SECRET, named["name"], named["namespace"])


def _owner_of(secret: Json) -> str | None:
    owner: str | None = secret["metadata"].get("labels", {}).get(OWNER_LABEL)
    return owner
