"""An OIDC provider whose users may sign in to the cluster."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.errors import Waiting
from clusterwright.engine.observed import UNKNOWN, Observed
from clusterwright.engine.resource import Address
from clusterwright.engine.steps import Change, Step, removal, replacement
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.model import IdentityProviderPath, Notes
from clusterwright.kinds.eks_cluster_config.parts.eks import EksPart, listed_in
from clusterwright.kinds.eks_cluster_config.parts.tags import safe_key

Path = IdentityProviderPath
# The file's names, and the API's.
FIELDS: dict[Path, str] = {
    "issuerURL": "issuerUrl",
    "clientID": "clientId",
    "usernameClaim": "usernameClaim",
    "usernamePrefix": "usernamePrefix",
    "groupsClaim": "groupsClaim",
    "groupsPrefix": "groupsPrefix",
    "requiredClaims": "requiredClaims",
}
DEFAULTS: dict[Path, str] = {"usernameClaim": "sub"}
# Without these, more users get in, or get the rights of the cluster's own users and groups of their name.
OPEN_VALUES: dict[Path, Any] = {"requiredClaims": {}, "usernamePrefix": "", "groupsPrefix": ""}


def provider_key(name: str) -> str:
    return safe_key(f"identityProviders/{name}")


def provider_names(scope: Scope, max_age: float = 0) -> list[str]:
    call = eks.list_identity_provider_configs(clusterName=scope.name)
    return [each["name"] for each in listed_in(scope, call, "identityProviderConfigs", max_age)]


def describe_provider(cluster: str, name: str) -> Call:
    return eks.describe_identity_provider_config(
        clusterName=cluster, identityProviderConfig={"type": "oidc", "name": name}
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class IdentityProvider(EksPart):
    name: str
    spec: Json = field(default_factory=dict)

    reply_key, arn_key = "identityProviderConfig.oidc", "identityProviderConfigArn"
    address_fields = ("name",)
    goes_with_root = True

    @classmethod
    def listed(cls, scope: Scope, max_age: float) -> Iterator[tuple[Address, Call]]:
        for name in provider_names(scope, max_age):
            yield {"name": name}, describe_provider(scope.name, name)

    def observe(self, context: Context) -> Observed | None:
        return self.describe(context, describe_provider(context.name, self.name))

    def create(self, context: Context) -> Call:
        if context.live(self.cluster).id == UNKNOWN:
            return self._associate(context)
        if context.in_motion(self.cluster):
            raise Waiting("the control plane's update")
        if others := sorted(set(provider_names(context)) - {self.name}):
            raise Waiting(f"{others[0]} to go, since a cluster takes one provider")
        return self._associate(context)

    def _associate(self, context: Context) -> Call:
        wanted = (context.notes(Notes).unmanaged or {}) | self.spec
        config: Any = {api: wanted.get(name) or None for name, api in FIELDS.items()}
        config["identityProviderConfigName"] = self.name
        return eks.associate_identity_provider_config(
            clusterName=context.name, oidc=config, tags=self.first_tags(context)
        )

    def managed_fields(self) -> Iterable[str]:
        return [self._field(name) for name in FIELDS if name in self.spec]

    def _field(self, name: str) -> str:
        return f"identityProviders[{self.name}].{name}"

    def remember(self, live: Observed | None, context: Context) -> Notes | None:
        """The live values of fields that were never set, so that a replacement keeps them."""
        if live is None:
            return None
        kept = {
            each: change.live
            for each, change in self._differences(live).items()
            if not self._manages(each, context)
        }
        return Notes(unmanaged=kept or None)

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        # EKS cannot edit one, so its users are locked out until the new one is in place.
        if changes := [
            change for each, change in self._differences(live).items() if self._manages(each, context)
        ]:
            yield replacement(*changes)

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        config: eks.IdentityProviderConfig = {"type": "oidc", "name": self.name}
        yield removal(
            eks.disassociate_identity_provider_config(clusterName=context.name, identityProviderConfig=config)
        )

    def _manages(self, name: str, context: Context) -> bool:
        return name in self.spec or self._field(name) in context.dropped

    def _differences(self, live: Observed) -> dict[str, Change]:
        return {
            name: Change(self._field(name), live.raw.get(api), self.spec.get(name))
            for name, api in FIELDS.items()
            if (live.raw.get(api) or DEFAULTS.get(name)) != (self.spec.get(name) or DEFAULTS.get(name))
        }
