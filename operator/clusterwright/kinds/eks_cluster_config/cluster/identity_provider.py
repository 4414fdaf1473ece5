"""An OIDC provider whose users may sign in to the cluster.

EKS takes one provider, and cannot edit it. So any change, of its name too, replaces it. The successor is
checked before the old one goes, and the old one's settings wait in the part's notes. If EKS still refuses the
successor, the old one is put back, and those settings are not tried again until the file changes.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.errors import CloudError, Refused, Waiting
from clusterwright.engine.guards import Guard
from clusterwright.engine.observed import UNKNOWN, Observed
from clusterwright.engine.resource import Address
from clusterwright.engine.steps import Change, Impact, Step, digest, removal, replacement
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster.control_plane import control_plane_of
from clusterwright.kinds.eks_cluster_config.cluster.people import NO_ADMINISTRATOR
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
NAME = "identityProviderConfigName"
LONGEST_CLAIM, LONGEST_CLAIM_VALUE = 63, 253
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

    @property
    def grants_access(self) -> bool:
        return True

    def observe(self, context: Context) -> Observed | None:
        if live := self.describe(context, describe_provider(context.name, self.name)):
            return live
        if not context.known_id(self.cluster.key):
            return None
        # One of ours under another name is this one's predecessor.
        found = (
            self.describe(context, describe_provider(context.name, name)) for name in provider_names(context)
        )
        return next((live for live in found if live and context.part_key(live.tags or {})), None)

    def preflight(self, scope: Scope) -> None:
        if fault := self._fault():
            raise Refused(fault)

    def create(self, context: Context) -> Call:
        notes = context.notes(Notes)
        put_back = notes.previous if notes.refused or self._fault() else None
        if not put_back:
            self.preflight(context)
        if context.live(self.cluster).id != UNKNOWN:
            if context.busy(self.cluster):
                raise Waiting("the control plane's update")
            if others := sorted(set(provider_names(context)) - {self.name}):
                raise Waiting(f"{others[0]} to go, since a cluster takes one provider")
        wanted = (notes.unmanaged or {}) | self.spec
        config: Any = put_back or {
            NAME: self.name,
            **{api: wanted.get(name) or None for name, api in FIELDS.items()},
        }
        return eks.associate_identity_provider_config(
            clusterName=context.name, oidc=config, tags=self.first_tags(context)
        )

    def fall_back(self, error: CloudError, context: Context) -> Notes | None:
        notes = context.notes(Notes)
        if notes.refused or not notes.previous:
            return None
        return notes.model_copy(update={"refused": {digest(self.spec): str(error)}})

    def managed_fields(self) -> Iterable[str]:
        return [self._field(name) for name in FIELDS if name in self.spec]

    def _field(self, name: str) -> str:
        return f"identityProviders[{self.name}].{name}"

    def guards(self, live: Observed, context: Context) -> Iterator[Guard]:
        """The kind's safeguards go by the provider's name, so they cannot follow a rename."""
        if live.raw[NAME] != self.name and self.spec:
            for name, open_value in OPEN_VALUES.items():
                value = live.raw.get(FIELDS[name]) or open_value
                yield Guard(self._field(name), value, open_value, within=[self._field("name")])

    def remember(self, live: Observed | None, context: Context) -> Notes | None:
        notes = context.notes(Notes)
        refused = notes.refused if digest(self.spec) in (notes.refused or {}) else None
        if live is None:
            return Notes(unmanaged=notes.unmanaged, previous=notes.previous, refused=refused)
        # A replacement keeps the live values of fields that were never set.
        kept = {
            each: change.live
            for each, change in self._differences(live).items()
            if not self._manages(each, live, context)
        }
        previous = {api: live.raw[api] for api in (NAME, *FIELDS.values()) if live.raw.get(api)}
        replacing = bool(self._changes(live, context))
        return Notes(unmanaged=kept or None, previous=previous if replacing else None, refused=refused)

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        if not (changes := self._changes(live, context)):
            return
        people = control_plane_of(self.cluster).people
        if refused := context.notes(Notes).refused:
            why = f"EKS refused it, so the earlier provider is back: {', '.join(refused.values())}"
            yield Step(None, changes, impact=Impact.DISRUPTIVE, refusal=why)
        elif fault := self._fault():
            yield Step(None, changes, impact=Impact.DISRUPTIVE, refusal=fault)
        elif not people.administrators:
            loss = f"its users are locked out until its successor works, and {NO_ADMINISTRATOR}"
            yield replace(replacement(*changes), impact=Impact.DESTRUCTIVE, loss=loss)
        else:
            yield replace(replacement(*changes), waits_for=people.awaited_administrator(context))

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        people = control_plane_of(self.cluster).people
        if (
            context.deleting or not people.has_provider
        ):  # Or else it was renamed, and the new part replaces it.
            step = removal(self._disassociate(live, context), loss="its users can no longer sign in")
            yield step if context.deleting else replace(step, waits_for=people.awaited_administrator(context))

    def delete_to_replace(self, live: Observed, context: Context) -> Iterator[Step]:
        yield removal(self._disassociate(live, context))

    def _disassociate(self, live: Observed, context: Context) -> Call:
        config: eks.IdentityProviderConfig = {"type": "oidc", "name": live.raw[NAME]}
        return eks.disassociate_identity_provider_config(
            clusterName=context.name, identityProviderConfig=config
        )

    def _fault(self) -> str:
        """What EKS would reject it for, by the rules in its API reference."""
        try:
            issuer = urlsplit(self.spec["issuerURL"])
        except ValueError:
            issuer = urlsplit("")
        if issuer.scheme != "https" or not issuer.hostname or {*"?# "} & {*self.spec["issuerURL"]}:
            return f"{self._field('issuerURL')} must be an https URL without a query or a fragment"
        if not self.spec["clientID"]:
            return f"{self._field('clientID')} must not be empty"
        for name in ("usernamePrefix", "groupsPrefix"):
            if "system:" in self.spec.get(name, ""):
                return f"{self._field(name)} must not contain system:"
        for claim, value in self.spec.get("requiredClaims", {}).items():
            if not (0 < len(claim) <= LONGEST_CLAIM and 0 < len(value) <= LONGEST_CLAIM_VALUE):
                limits = f"names of 1 to {LONGEST_CLAIM} characters and values of 1 to {LONGEST_CLAIM_VALUE}"
                return f"{self._field('requiredClaims')} takes {limits}"
        return ""

    def _changes(self, live: Observed, context: Context) -> list[Change]:
        renamed = (
            [Change(self._field("name"), live.raw[NAME], self.name)] if live.raw[NAME] != self.name else []
        )
        differences = self._differences(live).items()
        return renamed + [change for each, change in differences if self._manages(each, live, context)]

    def _manages(self, name: str, live: Observed, context: Context) -> bool:
        return name in self.spec or self._field(name) in context.dropped or live.raw[NAME] != self.name

    def _differences(self, live: Observed) -> dict[str, Change]:
        return {
            name: Change(self._field(name), live.raw.get(api), self.spec.get(name))
            for name, api in FIELDS.items()
            if (live.raw.get(api) or DEFAULTS.get(name)) != (self.spec.get(name) or DEFAULTS.get(name))
        }
