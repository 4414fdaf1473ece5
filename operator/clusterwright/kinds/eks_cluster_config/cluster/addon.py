"""An EKS add-on."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

import yaml

from clusterwright.engine.cloud import Call, Json
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Fault, Refused
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Health, Observed, Resource
from clusterwright.engine.steps import Action, Change, Step, refuse, wait
from clusterwright.kinds.eks_cluster_config.cluster.pod_identity import describe_association
from clusterwright.kinds.eks_cluster_config.cluster.settings import minor
from clusterwright.kinds.eks_cluster_config.parts.eks import EksPart
from clusterwright.kinds.eks_cluster_config.parts.services import CATALOGUE_AGE, eks

# Its pods have nowhere to run, which is so while a cluster has no nodes.
NO_ROOM = "InsufficientNumberOfReplicas"
BASIS_TAG, EXACT = "clusterwright-version-for", "exact"
CONFIGURATION, ROLE, IDENTITIES = "configurationValues", "serviceAccountRoleARN", "podIdentityAssociations"


@dataclass(frozen=True)
class Offer:
    """What EKS offers of an add-on for one cluster version."""

    name: str
    cluster_version: str
    versions: list[str]  # Newest first.
    default: str
    namespace: str

    def pick(self, wanted: str | None) -> str:
        """A version may be given in part, such as `1.19`."""
        if not self.versions:
            raise Refused(f"EKS has no add-on {self.name} for Kubernetes {self.cluster_version}")
        if wanted in (None, "", "latest"):
            return self.versions[0] if wanted else self.default
        if match := next((version for version in self.versions if matches(version, wanted)), None):
            return match
        raise Refused(
            f"Kubernetes {self.cluster_version} does not take {self.name} {wanted}; "
            f"choose from {', '.join(self.versions[:5])}"
        )

    def service_accounts(self, reader: Reader) -> dict[str, list[str]]:
        """Those that need AWS, each with the policies that EKS recommends."""
        if not self.versions:
            return {}
        call = eks.describe_addon_configuration(addonName=self.name, addonVersion=self.default)
        listed = reader.get(call, max_age=CATALOGUE_AGE).get("podIdentityConfiguration", ())
        return {each["serviceAccount"]: each.get("recommendedManagedPolicies", []) for each in listed}


def offer_of(reader: Reader, name: str, cluster_version: str) -> Offer:
    call = eks.describe_addon_versions(addonName=name, kubernetesVersion=cluster_version)
    addons = reader.items(call, "addons", max_age=CATALOGUE_AGE)
    is_default = {
        version["addonVersion"]: any(
            each.get("defaultVersion") for each in version.get("compatibilities", ())
        )
        for addon in addons
        for version in addon["addonVersions"]
    }
    versions = sorted(is_default, key=_numbers, reverse=True)
    default = max(versions, key=is_default.__getitem__, default="")
    namespace = next((addon.get("defaultNamespace") for addon in addons), None) or "kube-system"
    return Offer(name, cluster_version, versions, default, namespace)


def matches(version: str, wanted: str) -> bool:
    return _numbers(version)[: len(_numbers(wanted)) or None] == _numbers(wanted)


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


@dataclass(frozen=True, eq=False, kw_only=True)
class Addon(EksPart):
    name: str
    version: str | None = None
    final_version: str | None = None  # The Kubernetes version that the cluster is to reach.
    configuration: str | None = None
    conflicts: str = "OVERWRITE"
    role: Resource | None = None
    identities: Mapping[str, Resource] = field(default_factory=dict)  # Roles, by service account.

    reply_key, arn_key = "addon", "addonArn"
    vital = False  # Most run as pods, which may wait long for nodes.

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
            resolveConflicts=self.conflicts,
            tags=self.first_tags(context) | {BASIS_TAG: basis},
        )

    def update_scope(self) -> Json:
        return {"addonName": self.name}

    def managed_fields(self) -> Iterable[str]:
        fields = {CONFIGURATION: self.configuration, ROLE: self.role, IDENTITIES: self.identities}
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
        identities = self._identities(context) if self._field(IDENTITIES) in managed else None
        if identities is not None:
            compared.append(
                Change(self._field(IDENTITIES), self._live_identities(addon, context), identities)
            )
        if not (changes := [change for change in compared if change.live != change.wanted]):
            yield from filter(None, [record_basis])
            return
        if live.state == "CREATE_FAILED":
            call = eks.delete_addon(**self._names(context), preserve=True)
            yield Step(call, changes, slow=True, action=Action.DELETE)
        elif context.live(self.cluster).busy:
            yield wait("the control plane's update", *changes)
        else:
            configured = self._field(CONFIGURATION) in managed
            call = eks.update_addon(
                **self._names(context),
                addonVersion=version,
                configurationValues=(self.configuration or "{}") if configured else addon.get(CONFIGURATION),
                serviceAccountRoleArn=role,
                podIdentityAssociations=None if identities is None else _identity_list(identities),
                resolveConflicts=self.conflicts,
            )
            yield Step(call, changes, slow=True)

    def delete(self, live: Observed, context: Context) -> Iterator[Call]:
        if not context.deleting or context.live(self.cluster).keeper:  # Otherwise it goes with the cluster.
            yield eks.delete_addon(**self._names(context))

    def explain(self, error: CloudError, context: Context) -> CloudError:
        if "configurationvalue" in error.message.lower() and error.fault is Fault.REJECTED:
            return error
        return super().explain(error, context)

    def _names(self, context: Context) -> Json:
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
        before = (live.tags or {}).get(BASIS_TAG) or context.notes.setdefault("basis", basis)
        if before == basis and not basis.endswith(EXACT):
            return running, None
        if basis.endswith(EXACT):
            version = (
                running if matches(running, self.version or "") else self._offer(context).pick(self.version)
            )
        else:
            offer = self._offer(context)
            version = offer.pick("latest" if self.version == "latest" else None)
            same_way = before.split()[-1] == basis.split()[-1]
            if same_way and running in offer.versions and _numbers(running) > _numbers(version):
                version = running  # Someone has taken it further.
        if before == basis:
            return version, None
        call = self.retag(live, {BASIS_TAG: basis}, (), context)
        return version, Step(call, [Change(f"tags.{BASIS_TAG}", before, basis)])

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
            describe_association(context.name, arn.rpartition("/")[2]) for arn in addon.get(IDENTITIES, ())
        ]
        found = [reply["association"] for reply in map(context.reader.find, calls) if reply]
        return {each["serviceAccount"]: each["roleArn"] for each in found}


@dataclass(frozen=True, eq=False, kw_only=True)
class NetworkAddon(Addon):
    """One that no node is Ready without."""

    vital = True


def _identity_list(identities: Mapping[str, str]) -> list[Json]:
    return [{"serviceAccount": account, "roleArn": role} for account, role in identities.items()]


def _parsed(configuration: str | None) -> object:
    try:
        return yaml.safe_load(configuration or "{}") or {}
    except yaml.YAMLError:
        return configuration  # EKS says what is wrong with it.
