"""Where the controller finds the targets of references."""

from collections.abc import Mapping
from dataclasses import dataclass

from clusterwright.controller.store import Store
from clusterwright.engine.errors import Refused
from clusterwright.jsontypes import Json
from clusterwright.kube.client import KubeError
from clusterwright.refs import ApiKind, ObjectRef


@dataclass(frozen=True)
class StoredTargets:
    """Looks targets up in the store, and has the object woken when they change."""

    store: Store
    dependant: ObjectRef

    def named(self, ref: ObjectRef) -> Json | None:
        self._list(ref.api)
        return self.store.get(ref, dependant=self.dependant)

    def labelled(self, api: ApiKind, labels: Mapping[str, str]) -> list[Json]:
        self._list(api)
        return self.store.select(api, labels, dependant=self.dependant)

    def _list(self, api: ApiKind) -> None:
        try:
            self.store.ensure_listed(api)
        except KubeError as error:
            if error.status != 403:
                raise
            raise Refused(
                f"the operator may not list {api.plural}.{api.group}; allow it, or set the reference's kind "
                "and apiVersion to another target"
            ) from error
