"""The Kubernetes versions and add-ons that EKS offers."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.errors import Refused
from clusterwright.engine.reader import Reader
from clusterwright.kinds.eks_cluster_config.settings import VERSION, minor

CATALOGUE_AGE = 3600  # Seconds for which zones, versions and the like are taken as known.
CHOSEN_BY_US = (None, "auto", "latest")


def offered_versions(reader: Reader) -> dict[str, bool]:
    """Each version that EKS supports, oldest first, and whether it is the default."""
    listed = reader.items(eks.describe_cluster_versions(), "clusterVersions", max_age=CATALOGUE_AGE)
    return {
        each["clusterVersion"]: bool(each.get("defaultVersion"))
        for each in sorted(listed, key=lambda each: minor(each["clusterVersion"]))
        if each.get("versionStatus") != "UNSUPPORTED" and each.get("clusterType", "eks") == "eks"
    }


def first_version(wanted: str | None, reader: Reader) -> str:
    offered = offered_versions(reader)
    if wanted in offered:
        return wanted
    if wanted not in CHOSEN_BY_US or not offered:
        raise Refused(f"{VERSION}: {not_offered(wanted, offered)}")
    return max(offered, key=lambda version: (wanted != "latest" and offered[version], minor(version)))


def not_offered(wanted: str | None, offered: Iterable[str]) -> str:
    return f"EKS does not offer {wanted}; choose from {', '.join(offered)}"


@dataclass(frozen=True)
class Offer:
    """What EKS offers of an add-on for one cluster version."""

    name: str
    cluster_version: str
    versions: list[str]  # Newest first.
    default: str
    namespace: str
    # The service accounts that need AWS, each with the policies that EKS recommends.
    accounts: Mapping[str, list[str]] = field(default_factory=dict)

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
    versions = sorted(is_default, key=version_numbers, reverse=True)
    default = max(versions, key=is_default.__getitem__, default="")
    namespace = next((addon.get("defaultNamespace") for addon in addons), None) or "kube-system"
    return Offer(name, cluster_version, versions, default, namespace)


def offer_with_accounts(reader: Reader, name: str, cluster_version: str) -> Offer:
    if not (offer := offer_of(reader, name, cluster_version)).versions:
        return offer
    call = eks.describe_addon_configuration(addonName=name, addonVersion=offer.default)
    listed = reader.get(call, max_age=CATALOGUE_AGE).get("podIdentityConfiguration", ())
    accounts = {each["serviceAccount"]: each.get("recommendedManagedPolicies", []) for each in listed}
    return replace(offer, accounts=accounts)


def matches(version: str, wanted: str) -> bool:
    return version_numbers(version)[: len(version_numbers(wanted)) or None] == version_numbers(wanted)


def version_numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
