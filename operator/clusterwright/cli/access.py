"""How a command reaches the clouds: through a cluster's ProviderConfigs, or with the user's credentials."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from clusterwright.api.managed import KubeObject
from clusterwright.cli.terminal import CommandError
from clusterwright.clouds.budget import Budgets
from clusterwright.clouds.connections import Connections
from clusterwright.clouds.endpoints import AllowedEndpoints
from clusterwright.engine.cloud import Place
from clusterwright.engine.documents import dig, without_none
from clusterwright.engine.errors import NoCredentials, Refused
from clusterwright.engine.reader import ReadCache
from clusterwright.jsontypes import Json
from clusterwright.kinds.catalog import CATALOG
from clusterwright.kinds.entry import Entry
from clusterwright.spelling import suggestion

if TYPE_CHECKING:
    from clusterwright.cli.cluster import Cluster

HOW_TO_SIGN_IN = {
    "aws": "set AWS_PROFILE or the AWS_ACCESS_KEY_ID variables, or run `aws sso login`",
    "gcp": "set GOOGLE_APPLICATION_CREDENTIALS, or run `gcloud auth application-default login`",
}


def entry_named(word: str) -> Entry:
    """Takes a kind as kubectl does: in any case, singular or plural, with or without its group."""
    for entry in CATALOG.values():
        if word.lower().removesuffix(f".{entry.api.group}") in (entry.name.lower(), entry.api.plural):
            return entry
    raise CommandError(f"{word} is not one of {', '.join(CATALOG)}{suggestion(word, CATALOG)}")


def has_kubeconfig() -> bool:
    """A KUBECONFIG that names a missing file counts, so that the typo is reported."""
    if "KUBECONFIG" in os.environ:
        return os.environ["KUBECONFIG"] not in ("", os.devnull)
    return "KUBERNETES_SERVICE_HOST" in os.environ or Path("~/.kube/config").expanduser().exists()


def open_access(
    *,
    use_cluster: bool,
    own_credentials: bool = False,
    project: str | None = None,
    account: str | None = None,
    endpoints: Sequence[str] = (),
) -> Access:
    cluster = None
    if use_cluster and has_kubeconfig():
        from clusterwright.cli.cluster import Cluster  # The Kubernetes client is slow to import.

        cluster = Cluster()
    own = own_credentials or cluster is None
    return Access(cluster, own_credentials=own, project=project, account=account, endpoints=endpoints)


class Access:
    def __init__(
        self,
        cluster: Cluster | None,
        *,
        own_credentials: bool,
        project: str | None,
        account: str | None = None,
        endpoints: Sequence[str] = (),
    ) -> None:
        self.cluster, self.account, self._own, self._project = cluster, account, own_credentials, project
        self._specs: dict[str, Json | None] = {}
        # The user may be able to read more Secrets than the operator, so its list does not count here.
        allowed = AllowedEndpoints(endpoints)
        self._providers = Connections(self._specs.get, self._read_secret, Budgets(), allowed)

    def stored(self, kind: str) -> dict[str, Json]:
        """The cluster's objects of one of our kinds, by name."""
        return self.cluster.objects(CATALOG[kind].api) if self.cluster else {}

    def project_of(self, config: str) -> str | None:
        """The Google project of resources that name none."""
        if self.cluster is None:
            return self._project
        project: str | None = dig(self.cluster.provider_config(config), "spec.gcp.project")
        return project

    def cache(self, config: str, cloud: str, place: Place) -> ReadCache:
        """Raises Refused, Waiting or CloudError."""
        if self.cluster is None:
            config = cloud  # One identity serves every object.
        if config not in self._specs:
            self._specs.setdefault(config, self._spec(config, place.region if cloud == "aws" else None))
        error = self._providers.connection(config, cloud).error
        # Default credentials are the user's here, so a remedy meant for the operator's pod is no help.
        if isinstance(error, NoCredentials):
            raise Refused(f"found no credentials; {HOW_TO_SIGN_IN[cloud]}")
        if error and self._own:
            raise Refused(f"your credentials cannot be used: {error}")
        return self._providers.cache(config, cloud, place)

    def _spec(self, config: str, region: str | None) -> Json | None:
        if self.cluster is None:
            # The identity is checked where the resources are, which matters outside the main partition.
            aws = {"region": region, "expectedAccountID": self.account}
            return dict(without_none({"aws": aws, "gcp": {"project": self._project}}))
        if (body := self.cluster.provider_config(config)) is None:
            return None
        found = KubeObject(body)
        if found.key_refusal:
            raise Refused(f"ProviderConfig {config}: {found.key_refusal}")
        spec = {cloud: dict(block) for cloud, block in found.spec.items()}
        if self._own:
            kept = ("region", "expectedAccountID", "project")
            spec = {
                cloud: {name: block[name] for name in kept if name in block} for cloud, block in spec.items()
            }
        if "aws" in spec and self.account:
            spec["aws"]["expectedAccountID"] = self.account
        if "aws" in spec and found.observed and (account := dig(found.status, "aws.accountID")):
            # Default credentials are the user's here, and in another account everything would look absent.
            spec["aws"].setdefault("expectedAccountID", account)
        return spec

    def _read_secret(self, namespace: str, name: str, key: str) -> str:
        assert self.cluster is not None, "only a cluster's ProviderConfigs name Secrets"
        return self.cluster.read_secret(namespace, name, key)
