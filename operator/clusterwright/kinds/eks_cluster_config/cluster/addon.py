"""An EKS add-on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import yaml

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Fault, Refused
from clusterwright.engine.observed import UNKNOWN, Health, Observed
from clusterwright.engine.resource import Address, Resource
from clusterwright.engine.steps import Change, Impact, Step, refuse, removal, replacement, wait
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster.control_plane import control_plane_of
from clusterwright.kinds.eks_cluster_config.cluster.pod_identity import describe_association
from clusterwright.kinds.eks_cluster_config.iam.role import awaited_role
from clusterwright.kinds.eks_cluster_config.model import Notes
from clusterwright.kinds.eks_cluster_config.parts.catalogue import Offer, matches, offer_of, version_numbers
from clusterwright.kinds.eks_cluster_config.parts.eks import COMPUTE, EksPart, listed_in
from clusterwright.kinds.eks_cluster_config.settings import minor
from clusterwright.kinds.eks_cluster_config.spec import POD_IDENTITY_AGENT

# Its pods have nowhere to run, which is so while a cluster has no nodes.
NO_ROOM = "InsufficientNumberOfReplicas"
ESSENTIAL = {"vpc-cni": "their pod network", "kube-proxy": "their way to Services", "coredns": "cluster DNS"}
BASIS_TAG, EXACT = "clusterwright-version-for", "exact"
CONFIGURATION, ROLE, ASSOCIATIONS = "configurationValues", "serviceAccountRoleARN", "podIdentityAssociations"


def addon_names(scope: Scope, max_age: float = 0) -> list[str]:
    return listed_in(scope, eks.list_addons(clusterName=scope.name), "addons", max_age)


@dataclass(frozen=True, eq=False, kw_only=True)
class Addon(EksPart):
    name: str
    version: str | None = None
    final_version: str | None = None  # The Kubernetes version that the cluster is to reach.
    configuration: str | None = None
    conflicts: str | None = None
    role: Resource | None = None
    identities: Mapping[str, Resource] = field(default_factory=dict)  # Roles, by service account.

    reply_key, arn_key = "addon", "addonArn"
    vital = False  # Most run as pods, which may wait long for nodes.
    address_fields = ("name",)
    goes_with_root = True
    serves = COMPUTE

    @classmethod
    def listed(cls, scope: Scope, max_age: float) -> Iterator[tuple[Address, Call]]:
        for name in addon_names(scope, max_age):
            yield {"name": name}, eks.describe_addon(clusterName=scope.name, addonName=name)

    def observe(self, context: Context) -> Observed | None:
        live = self.describe(context, eks.describe_addon(**self._names(context)))
        if live is None or live.state != "DEGRADED":
            return live
        codes = {issue.get("code") for issue in dig(live.raw, "health.issues") or ()}
        return replace(live, health=Health.USABLE) if codes <= {NO_ROOM} else live

    def create(self, context: Context) -> Call:
        basis = self._basis(context)
        return eks.create_addon(
            **self._names(context),
            addonVersion=self._offer(context).pick(None if basis.endswith("default") else self.version),
            configurationValues=self.configuration or None,
            serviceAccountRoleArn=self._role(context),
            podIdentityAssociations=_identity_list(self._identities(context)) or None,
            resolveConflicts=self.conflicts or "OVERWRITE",
            tags=self.first_tags(context) | {BASIS_TAG: basis},
        )

    def update_scope(self) -> Json:
        return {"addonName": self.name}

    def managed_fields(self) -> Iterable[str]:
        fields = {CONFIGURATION: self.configuration, ROLE: self.role, ASSOCIATIONS: self.identities}
        return [self._field(name) for name, value in fields.items() if value]

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        addon = live.raw
        try:
            version, record_basis = self._version_and_basis(live, context)
        except Refused as error:
            version, record_basis = addon["addonVersion"], None
            yield refuse(Change(self._field("version"), version, self.version), str(error))
        managed = {*self.managed_fields(), *context.dropped}
        compared = [Change(self._field("version"), addon["addonVersion"], version)]
        if self._field(CONFIGURATION) in managed and _parsed(addon.get(CONFIGURATION)) != _parsed(
            self.configuration
        ):
            compared.append(Change(self._field(CONFIGURATION), addon.get(CONFIGURATION), self.configuration))
        # An update that leaves the role out takes it away.
        role = present = addon.get("serviceAccountRoleArn") or None
        if self._field(ROLE) in managed:
            compared.append(Change(self._field(ROLE), present, role := self._role(context)))
        identities = self._identities(context) if self._field(ASSOCIATIONS) in managed else None
        if identities is not None:
            compared.append(
                Change(self._field(ASSOCIATIONS), self._live_identities(addon, context), identities)
            )
        if not (changes := [change for change in compared if change.live != change.wanted]):
            yield from filter(None, [record_basis])
            return
        if live.state == "CREATE_FAILED":
            yield replacement(*changes)
        elif context.live(self.cluster).busy:
            yield wait("the control plane's update", *changes, impact=Impact.DISRUPTIVE)
        else:
            configured = self._field(CONFIGURATION) in managed
            call = eks.update_addon(
                **self._names(context),
                addonVersion=version,
                configurationValues=(self.configuration or "{}") if configured else addon.get(CONFIGURATION),
                serviceAccountRoleArn=role,
                podIdentityAssociations=None if identities is None else _identity_list(identities),
                resolveConflicts=self.conflicts or "PRESERVE",
            )
            step = Step(call, changes, impact=Impact.DISRUPTIVE, slow=True)
            moves = any(change.field in (self._field(ROLE), self._field(ASSOCIATIONS)) for change in changes)
            yield self.with_other_role(step, context) if moves else step
        if record_basis:
            yield replace(record_basis, waits_for="the add-on's update")

    @property
    def roles(self) -> list[Resource]:
        return [*filter(None, [self.role]), *self.identities.values()]

    def with_other_role(self, step: Step, context: Context) -> Step:
        """Holds an update back until the role that it moves the pods to can serve them."""
        awaited = max((awaited_role(role, context) for role in self.roles), default="")
        return replace(step, waits_for=awaited, widens_access=bool(self.roles))

    def follow(self, version: Change, context: Context) -> Iterator[Step]:
        live, start = context.find(self), context.live(self.cluster).raw["version"]
        before = running = dig(live and live.raw, "addonVersion")
        for number in range(minor(start), minor(version.wanted)):
            before, running = running, self._version_after(f"1.{number + 1}", running, context)
        if running != before:
            call = eks.update_addon(**self._names(context), addonVersion=running)
            yield Step(call, [Change(self._field("version"), before, running)], impact=Impact.DISRUPTIVE)
        call = eks.tag_resource(resourceArn=live.id if live else UNKNOWN, tags={BASIS_TAG: version.wanted})
        yield Step(call, [replace(version, field=f"tags.{BASIS_TAG}")], impact=Impact.IN_PLACE)

    def _version_after(self, cluster_version: str, running: str | None, context: Context) -> str:
        """The one that `update` will choose once the cluster has moved to this version."""
        offer = offer_of(context.reader, self.name, cluster_version)
        if self.version and self.version != "latest":
            final = offer_of(context.reader, self.name, self.final_version or cluster_version)
            if final.pick(self.version) in offer.versions:
                return running if running and matches(running, self.version) else offer.pick(self.version)
        chosen = offer.pick("latest" if self.version == "latest" else None)
        return max(chosen, running, key=version_numbers) if running and running in offer.versions else chosen

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        cluster = control_plane_of(self.cluster)
        if self.name == POD_IDENTITY_AGENT and cluster.needs_agent and not context.deleting:
            yield refuse(Change(f"addons[{self.name}]", self.name), "Pod Identity needs it, so list it again")
            return
        needed = (
            self.name in ESSENTIAL and not context.deleting and cluster.nodes.need_addons(cluster, context)
        )
        loss = f"nodes that stay would lose {ESSENTIAL[self.name]}" if needed else ""
        yield removal(eks.delete_addon(**self._names(context)), loss=loss)

    def delete_to_replace(self, live: Observed, context: Context) -> Iterator[Step]:
        yield removal(eks.delete_addon(**self._names(context), preserve=True))

    def remember(self, live: Observed | None, context: Context) -> Notes | None:
        """One that we did not make has no tag for its basis until that first changes."""
        if live is None or BASIS_TAG in (live.tags or {}) or context.notes(Notes).basis:
            return None
        with suppress(Refused):  # `update` reports it.
            return Notes(basis=self._basis(context))
        return None

    def check_upgrade(self, versions: Sequence[str], context: Context) -> None:
        for version in versions:
            offer_of(context.reader, self.name, version).pick(
                self.version if version == versions[-1] else None
            )

    def explain(self, error: CloudError, context: Context) -> CloudError:
        if "configurationvalue" in error.message.lower() and error.fault is Fault.REJECTED:
            return error
        return super().explain(error, context)

    def _names(self, context: Context) -> eks.DescribeAddonRequest:
        return {"clusterName": context.name, "addonName": self.name}

    def _field(self, name: str) -> str:
        return f"addons[{self.name}].{name}"

    def _offer(self, context: Context) -> Offer:
        return offer_of(context.reader, self.name, context.live(self.cluster).raw["version"])

    def _basis(self, context: Context) -> str:
        """What the version follows from: the cluster's version, and how the file asks for it."""
        cluster_version = context.live(self.cluster).raw["version"]
        if self.version == "latest":
            return f"{cluster_version} latest"
        exact = self.version and not self._is_for_later(cluster_version, context)
        return f"{cluster_version} {EXACT if exact else 'default'}"

    def _version_and_basis(self, live: Observed, context: Context) -> tuple[str, Step | None]:
        """The version to run, and the step that records a new basis. What we chose stays while that does."""
        running, basis = live.raw["addonVersion"], self._basis(context)
        before = (live.tags or {}).get(BASIS_TAG) or context.notes(Notes).basis or basis
        if before == basis and not basis.endswith(EXACT):
            return running, None
        if before.split()[-1] == basis.split()[-1] != EXACT and not self._follows_cluster(context):
            return running, None
        if basis.endswith(EXACT):
            version = (
                running if matches(running, self.version or "") else self._offer(context).pick(self.version)
            )
        else:
            offer = self._offer(context)
            version = offer.pick("latest" if self.version == "latest" else None)
            same_way = before.split()[-1] == basis.split()[-1]
            if same_way and running in offer.versions and version_numbers(running) > version_numbers(version):
                version = running  # Someone has taken it further.
        if before == basis:
            return version, None
        call = self.retag(live, {BASIS_TAG: basis}, (), context)
        return version, Step(call, [Change(f"tags.{BASIS_TAG}", before, basis)], impact=Impact.IN_PLACE)

    def _follows_cluster(self, context: Context) -> bool:
        """Only as far as the file names, so that a revert or someone else's upgrade moves nothing."""
        cluster_version = context.live(self.cluster).raw["version"]
        return self.final_version is not None and minor(cluster_version) <= minor(self.final_version)

    def _is_for_later(self, cluster_version: str, context: Context) -> bool:
        """Whether the version suits only the end of an upgrade. Raises Refused if it will not suit that."""
        if not self.final_version or minor(self.final_version) <= minor(cluster_version):
            return False
        version = offer_of(context.reader, self.name, self.final_version).pick(self.version)
        return version not in self._offer(context).versions

    def _role(self, context: Context) -> str | None:
        return context.live(self.role).id if self.role else None

    def _identities(self, context: Context) -> dict[str, str]:
        return {account: context.live(role).id for account, role in self.identities.items()}

    def _live_identities(self, addon: Json, context: Context) -> dict[str, str]:
        calls = [
            describe_association(context.name, arn.rpartition("/")[2]) for arn in addon.get(ASSOCIATIONS, ())
        ]
        found = [reply["association"] for reply in map(context.reader.find, calls) if reply]
        return {each["serviceAccount"]: each["roleArn"] for each in found}


@dataclass(frozen=True, eq=False, kw_only=True)
class NetworkAddon(Addon):
    """One that no node is Ready without."""

    vital = True


def _identity_list(identities: Mapping[str, str]) -> list[eks.AddonPodIdentityAssociations]:
    return [{"serviceAccount": account, "roleArn": role} for account, role in identities.items()]


def _parsed(configuration: str | None) -> object:
    try:
        return yaml.safe_load(configuration or "{}") or {}
    except yaml.YAMLError:
        return configuration  # EKS says what is wrong with it.
