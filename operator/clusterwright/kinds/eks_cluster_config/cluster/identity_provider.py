"""An OIDC provider whose users may sign in to the cluster."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from clusterwright.engine.cloud import Call, Json
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.errors import Waiting
from clusterwright.engine.resource import UNKNOWN, Observed
from clusterwright.engine.steps import Action, Change, Step, refuse
from clusterwright.kinds.eks_cluster_config.parts.eks import EksPart, listed_in
from clusterwright.kinds.eks_cluster_config.parts.services import eks
from clusterwright.kinds.eks_cluster_config.parts.steps import would_widen
from clusterwright.kinds.eks_cluster_config.parts.tags import safe_key

# The file's names, and the API's.
FIELDS = {
    "issuerURL": "issuerUrl",
    "clientID": "clientId",
    "usernameClaim": "usernameClaim",
    "usernamePrefix": "usernamePrefix",
    "groupsClaim": "groupsClaim",
    "groupsPrefix": "groupsPrefix",
    "requiredClaims": "requiredClaims",
}
DEFAULTS = {"usernameClaim": "sub"}
# Without these, more users get in, or get the rights of the cluster's own users and groups of their name.
OPEN_VALUES: Json = {"requiredClaims": {}, "usernamePrefix": "", "groupsPrefix": ""}
# The note that holds the live values of fields that were never set, so that a replacement keeps them.
UNMANAGED = "unmanaged"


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
        wanted = context.notes.get(UNMANAGED, {}) | self.spec
        config = {api: wanted.get(name) or None for name, api in FIELDS.items()}
        return eks.associate_identity_provider_config(
            clusterName=context.name,
            oidc={"identityProviderConfigName": self.name, **config},
            tags=self.first_tags(context),
        )

    def managed_fields(self) -> Iterable[str]:
        return [self._field(name) for name in FIELDS if name in self.spec]

    def _field(self, name: str) -> str:
        return f"identityProviders[{self.name}].{name}"

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        changes = {
            name: Change(self._field(name), live.raw.get(api), self.spec.get(name))
            for name, api in FIELDS.items()
            if (live.raw.get(api) or DEFAULTS.get(name)) != (self.spec.get(name) or DEFAULTS.get(name))
        }
        context.notes.pop(UNMANAGED, None)
        for name in changes.keys() - self.spec.keys() - OPEN_VALUES.keys():
            if self._field(name) not in context.dropped:
                context.notes.setdefault(UNMANAGED, {})[name] = changes.pop(name).live
        if omitted := [name for name in OPEN_VALUES if name in changes and name not in self.spec]:
            widenings = (replace(changes[name], wanted=OPEN_VALUES[name]) for name in omitted)
            yield from (refuse(change, would_widen(change)) for change in widenings)
        elif changes:  # EKS cannot edit one, so its users are locked out until the new one is in place.
            call = self._disassociate(context)
            yield Step(call, list(changes.values()), slow=True, disruptive=True, action=Action.DELETE)

    def delete(self, live: Observed, context: Context) -> Iterator[Call]:
        if not context.deleting or context.live(self.cluster).keeper:  # Otherwise it goes with the cluster.
            yield self._disassociate(context)

    def _disassociate(self, context: Context) -> Call:
        config = {"type": "oidc", "name": self.name}
        return eks.disassociate_identity_provider_config(
            clusterName=context.name, identityProviderConfig=config
        )
