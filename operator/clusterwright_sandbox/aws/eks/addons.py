"""Add-ons. Their names are AWS's; their version numbers only follow AWS's pattern."""

import json
from dataclasses import dataclass

import yaml

from clusterwright_sandbox.aws.eks import pod_identities
from clusterwright_sandbox.aws.eks.kubernetes import workloads
from clusterwright_sandbox.aws.eks.model import (
    Cluster,
    EksRegion,
    Part,
    checked_tags,
    in_use,
    invalid,
    minor_of,
    not_found,
    operation,
)
from clusterwright_sandbox.aws.eks.updates import check_updatable, start_update, timed
from clusterwright_sandbox.aws.eks.versions import OFFERED
from clusterwright_sandbox.core import Json


@dataclass(frozen=True)
class AddonInfo:
    category: str
    offset: int  # From the cluster's minor version to the add-on's.
    is_deployment: bool = True  # Unlike a DaemonSet, a Deployment is unhealthy without nodes.
    service_account: str | None = None
    policy: str | None = None
    namespace: str = "kube-system"

    def versions(self, minor: int) -> list[str]:
        """Newest first: the latest, the default, then what was current one cluster version ago."""
        return [
            f"v1.{minor + self.offset - back}.{patch}-eksbuild.{build}"
            for back in (0, 1)
            for patch, build in ((3, 2), (0, 1))
        ]


ADDON_CATALOGUE = {
    "vpc-cni": AddonInfo("networking", -14, False, "aws-node", "AmazonEKS_CNI_Policy"),
    "kube-proxy": AddonInfo("networking", 0, False),
    "coredns": AddonInfo("networking", -22),
    "metrics-server": AddonInfo("observability", -28),
    "eks-pod-identity-agent": AddonInfo("security", -30, False),
    "eks-node-monitoring-agent": AddonInfo("observability", -30, False),
    "aws-guardduty-agent": AddonInfo("security", -24, False),
    "aws-ebs-csi-driver": AddonInfo(
        "storage", 20, True, "ebs-csi-controller-sa", "service-role/AmazonEBSCSIDriverPolicy"
    ),
    "aws-efs-csi-driver": AddonInfo(
        "storage", -20, True, "efs-csi-controller-sa", "service-role/AmazonEFSCSIDriverPolicy"
    ),
    "aws-mountpoint-s3-csi-driver": AddonInfo("storage", -20, False, "s3-csi-driver-sa"),
    "snapshot-controller": AddonInfo("storage", -26),
    "amazon-cloudwatch-observability": AddonInfo(
        "observability", -28, True, "cloudwatch-agent", "CloudWatchAgentServerPolicy", "amazon-cloudwatch"
    ),
    "adot": AddonInfo("observability", 100, namespace="opentelemetry-operator-system"),
    "cert-manager": AddonInfo("security", -16, namespace="cert-manager"),
    "external-dns": AddonInfo(
        "networking", -16, True, "external-dns", "AmazonRoute53FullAccess", "external-dns"
    ),
}


def _addon_info(name: str) -> AddonInfo:
    if name not in ADDON_CATALOGUE:
        raise invalid(f"Addon {name} specified is not supported")
    return ADDON_CATALOGUE[name]


def _describe_offer(name: str, minors: list[int]) -> Json:
    addon_info = ADDON_CATALOGUE[name]
    versions = [
        {
            "addonVersion": version,
            "architecture": ["amd64", "arm64"],
            "requiresConfiguration": False,
            "requiresIamPermissions": bool(addon_info.service_account),
            "compatibilities": [
                {
                    "clusterVersion": f"1.{minor}",
                    "platformVersions": ["*"],
                    "defaultVersion": version == addon_info.versions(minor)[1],
                }
                for minor in minors
                if version in addon_info.versions(minor)
            ],
        }
        for version in dict.fromkeys(version for minor in minors for version in addon_info.versions(minor))
    ]
    return {
        "addonName": name,
        "type": addon_info.category,
        "addonVersions": versions,
        "publisher": "eks",
        "owner": "aws",
        "defaultNamespace": addon_info.namespace,
    }


@operation
def describe_addon_versions(eks_region: EksRegion, request: Json) -> Json:
    minors = [
        minor_of(version) for version in OFFERED if request.get("kubernetesVersion", version) == version
    ]
    names = [
        name
        for name, addon_info in ADDON_CATALOGUE.items()
        if minors
        and request.get("addonName", name) == name
        and addon_info.category in request.get("types", [addon_info.category])
    ]
    return eks_region.listing(request, "addons", (_describe_offer(name, minors) for name in names))


@operation
def describe_addon_configuration(eks_region: EksRegion, request: Json) -> Json:
    addon_info = _addon_info(request["addonName"])
    policies = (
        [f"arn:{eks_region.region.partition}:iam::aws:policy/{addon_info.policy}"]
        if addon_info.policy
        else []
    )
    identities = (
        [{"serviceAccount": addon_info.service_account, "recommendedManagedPolicies": policies}]
        if addon_info.service_account
        else []
    )
    return request | {
        "configurationSchema": json.dumps({"type": "object"}),
        "podIdentityConfiguration": identities,
    }


def _checked_settings(cluster: Cluster, request: Json) -> Json:
    addon_info = _addon_info(request["addonName"])
    if "addonVersion" in request and request["addonVersion"] not in addon_info.versions(cluster.minor):
        raise invalid("Addon version specified is not supported")
    try:
        is_object = isinstance(yaml.safe_load(request.get("configurationValues") or "{}"), dict)
    except yaml.YAMLError:
        is_object = False
    if not is_object:
        raise invalid(
            "ConfigurationValue provided in request is not supported: it must be a JSON or YAML object"
        )
    for identity in request.get("podIdentityAssociations", []):
        if identity["serviceAccount"] != addon_info.service_account:
            raise invalid(
                f"Service account {identity['serviceAccount']} in pod identity configuration is not "
                f"supported for addon {request['addonName']}"
            )
        pod_identities.check_role(cluster.region, identity["roleArn"])
        existing = pod_identities.association_for(cluster, addon_info.namespace, identity["serviceAccount"])
        if existing and not existing["ownerArn"]:
            raise in_use(f"Association already exists: {existing['associationId']}")
    return {
        key: request[key] or None
        for key in ("addonVersion", "serviceAccountRoleArn", "configurationValues")
        if key in request
    }


def _set_identities(cluster: Cluster, record: Json, identities: list[Json]) -> None:
    cluster.pod_identities = {
        key: part
        for key, part in cluster.pod_identities.items()
        if part.record["ownerArn"] != record["addonArn"]
    }
    namespace = {"namespace": ADDON_CATALOGUE[record["addonName"]].namespace}
    record["podIdentityAssociations"] = [
        pod_identities.associate(cluster, one | namespace, record["addonArn"])["associationArn"]
        for one in identities
    ]


def _addon(eks_region: EksRegion, request: Json) -> Part:
    if (addon := eks_region.cluster(request).addons.get(request["addonName"])) is None:
        raise not_found(f"No addon: {request['addonName']} found in cluster: {request['clusterName']}")
    return addon


@operation
def create_addon(eks_region: EksRegion, request: Json) -> Json:
    cluster, name = eks_region.serving(request), request["addonName"]
    settings, addon_info, now = (
        _checked_settings(cluster, request),
        ADDON_CATALOGUE[name],
        eks_region.region.world.now(),
    )
    if name in cluster.addons:
        raise in_use("Addon already exists.")
    record = {
        "addonName": name,
        "clusterName": cluster.name,
        "addonArn": cluster.part_arn("addon", name),
        "addonVersion": addon_info.versions(cluster.minor)[1],
        "status": "CREATING",
        "health": {"issues": []},
        "createdAt": now,
        "modifiedAt": now,
        "tags": checked_tags(request),
        "namespaceConfig": request.get("namespaceConfig", {"namespace": addon_info.namespace}),
    } | settings
    _set_identities(cluster, record, request.get("podIdentityAssociations", []))
    cluster.addons[name] = Part(record)
    conflicts = name in cluster.objects.installed and request.get("resolveConflicts", "NONE") != "OVERWRITE"

    def finish() -> None:
        if record["status"] != "CREATING":
            return
        if conflicts and eks_region.region.switch("eks.self_managed_addons_conflict"):
            issue = {
                "code": "ConfigurationConflict",
                "message": (
                    "Conflicts found when trying to apply. Will not continue due to resolve conflicts mode."
                ),
            }
            record.update(status="CREATE_FAILED", health={"issues": [issue]})
        else:
            record["status"] = "ACTIVE"
            workloads.install(cluster, name, record.get("serviceAccountRoleArn"))

    eks_region.region.after("eks.addon", finish)
    return {"addon": record}


def show_addon(cluster: Cluster, addon: Part) -> Json:
    name = addon.record["addonName"]
    if (
        addon.status == "ACTIVE"
        and ADDON_CATALOGUE[name].is_deployment
        and not workloads.can_run(cluster, name)
    ):
        issue = {
            "code": "InsufficientNumberOfReplicas",
            "message": (
                "The add-on is unhealthy because all deployments have all pods unscheduled no nodes "
                "available to schedule pods"
            ),
        }
        return addon.record | {"status": "DEGRADED", "health": {"issues": [issue]}}
    return addon.record


@operation
def describe_addon(eks_region: EksRegion, request: Json) -> Json:
    return {"addon": show_addon(eks_region.cluster(request), _addon(eks_region, request))}


@operation
def list_addons(eks_region: EksRegion, request: Json) -> Json:
    return eks_region.listing(request, "addons", eks_region.cluster(request).addons)


@operation
def update_addon(eks_region: EksRegion, request: Json) -> Json:
    cluster, addon = eks_region.serving(request), _addon(eks_region, request)
    check_updatable(cluster, addon)
    settings = _checked_settings(cluster, request)
    settings.setdefault("serviceAccountRoleArn", None)  # Without it, the add-on goes back to the node's role.

    def apply() -> None:
        if addon.status != "DELETING":
            addon.record.update(settings)
            workloads.install(cluster, request["addonName"], addon.record.get("serviceAccountRoleArn"))
            if "podIdentityAssociations" in request:
                _set_identities(cluster, addon.record, request["podIdentityAssociations"])

    params = {key[0].upper() + key[1:]: value for key, value in settings.items() if value}
    return start_update(cluster, addon, "AddonUpdate", params, timed("eks.addon", apply))


@operation
def delete_addon(eks_region: EksRegion, request: Json) -> Json:
    cluster, addon = eks_region.cluster(request), _addon(eks_region, request)

    def remove() -> None:
        _set_identities(cluster, cluster.addons.pop(request["addonName"]).record, [])
        if not request.get("preserve"):
            workloads.uninstall(cluster, request["addonName"])

    if addon.status != "DELETING":
        addon.record["status"] = "DELETING"
        eks_region.region.after("eks.addon", remove)
    return {"addon": addon.record}
