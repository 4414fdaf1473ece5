"""Add-ons. Their names are AWS's; their version numbers only follow AWS's pattern."""

import json
from dataclasses import dataclass

import yaml

from clusterwright_sandbox.aws.eks import pod_identities
from clusterwright_sandbox.aws.eks.kubernetes import workloads
from clusterwright_sandbox.aws.eks.model import (
    Cluster,
    Home,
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
class Offer:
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


OFFERS = {
    "vpc-cni": Offer("networking", -14, False, "aws-node", "AmazonEKS_CNI_Policy"),
    "kube-proxy": Offer("networking", 0, False),
    "coredns": Offer("networking", -22),
    "metrics-server": Offer("observability", -28),
    "eks-pod-identity-agent": Offer("security", -30, False),
    "eks-node-monitoring-agent": Offer("observability", -30, False),
    "aws-guardduty-agent": Offer("security", -24, False),
    "aws-ebs-csi-driver": Offer(
        "storage", 20, True, "ebs-csi-controller-sa", "service-role/AmazonEBSCSIDriverPolicy"
    ),
    "aws-efs-csi-driver": Offer(
        "storage", -20, True, "efs-csi-controller-sa", "service-role/AmazonEFSCSIDriverPolicy"
    ),
    "aws-mountpoint-s3-csi-driver": Offer("storage", -20, False, "s3-csi-driver-sa"),
    "snapshot-controller": Offer("storage", -26),
    "amazon-cloudwatch-observability": Offer(
        "observability", -28, True, "cloudwatch-agent", "CloudWatchAgentServerPolicy", "amazon-cloudwatch"
    ),
    "adot": Offer("observability", 100, namespace="opentelemetry-operator-system"),
    "cert-manager": Offer("security", -16, namespace="cert-manager"),
    "external-dns": Offer("networking", -16, True, "external-dns", "AmazonRoute53FullAccess", "external-dns"),
}


def _offer(name: str) -> Offer:
    if name not in OFFERS:
        raise invalid(f"Addon {name} specified is not supported")
    return OFFERS[name]


def _describe_offer(name: str, minors: list[int]) -> Json:
    offer = OFFERS[name]
    versions = [
        {
            "addonVersion": version,
            "architecture": ["amd64", "arm64"],
            "requiresConfiguration": False,
            "requiresIamPermissions": bool(offer.service_account),
            "compatibilities": [
                {
                    "clusterVersion": f"1.{minor}",
                    "platformVersions": ["*"],
                    "defaultVersion": version == offer.versions(minor)[1],
                }
                for minor in minors
                if version in offer.versions(minor)
            ],
        }
        for version in dict.fromkeys(version for minor in minors for version in offer.versions(minor))
    ]
    return {
        "addonName": name,
        "type": offer.category,
        "addonVersions": versions,
        "publisher": "eks",
        "owner": "aws",
        "defaultNamespace": offer.namespace,
    }


@operation
def describe_addon_versions(home: Home, request: Json) -> Json:
    minors = [
        minor_of(version) for version in OFFERED if request.get("kubernetesVersion", version) == version
    ]
    names = [
        name
        for name, offer in OFFERS.items()
        if minors
        and request.get("addonName", name) == name
        and offer.category in request.get("types", [offer.category])
    ]
    return home.listing(request, "addons", (_describe_offer(name, minors) for name in names))


@operation
def describe_addon_configuration(home: Home, request: Json) -> Json:
    offer = _offer(request["addonName"])
    policies = [f"arn:{home.region.partition}:iam::aws:policy/{offer.policy}"] if offer.policy else []
    identities = (
        [{"serviceAccount": offer.service_account, "recommendedManagedPolicies": policies}]
        if offer.service_account
        else []
    )
    return request | {
        "configurationSchema": json.dumps({"type": "object"}),
        "podIdentityConfiguration": identities,
    }


def _checked_settings(cluster: Cluster, request: Json) -> Json:
    offer = _offer(request["addonName"])
    if "addonVersion" in request and request["addonVersion"] not in offer.versions(cluster.minor):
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
        if identity["serviceAccount"] != offer.service_account:
            raise invalid(
                f"Service account {identity['serviceAccount']} in pod identity configuration is not "
                f"supported for addon {request['addonName']}"
            )
        pod_identities.check_role(cluster.region, identity["roleArn"])
        existing = pod_identities.association_for(cluster, offer.namespace, identity["serviceAccount"])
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
    namespace = {"namespace": OFFERS[record["addonName"]].namespace}
    record["podIdentityAssociations"] = [
        pod_identities.associate(cluster, one | namespace, record["addonArn"])["associationArn"]
        for one in identities
    ]


def _addon(home: Home, request: Json) -> Part:
    if (addon := home.cluster(request).addons.get(request["addonName"])) is None:
        raise not_found(f"No addon: {request['addonName']} found in cluster: {request['clusterName']}")
    return addon


@operation
def create_addon(home: Home, request: Json) -> Json:
    cluster, name = home.serving(request), request["addonName"]
    settings, offer, now = _checked_settings(cluster, request), OFFERS[name], home.region.world.now()
    if name in cluster.addons:
        raise in_use("Addon already exists.")
    record = {
        "addonName": name,
        "clusterName": cluster.name,
        "addonArn": cluster.part_arn("addon", name),
        "addonVersion": offer.versions(cluster.minor)[1],
        "status": "CREATING",
        "health": {"issues": []},
        "createdAt": now,
        "modifiedAt": now,
        "tags": checked_tags(request),
        "namespaceConfig": request.get("namespaceConfig", {"namespace": offer.namespace}),
    } | settings
    _set_identities(cluster, record, request.get("podIdentityAssociations", []))
    cluster.addons[name] = Part(record)
    conflicts = name in cluster.objects.installed and request.get("resolveConflicts", "NONE") != "OVERWRITE"

    def finish() -> None:
        if record["status"] != "CREATING":
            return
        if conflicts and home.region.switch("eks.self_managed_addons_conflict"):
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

    home.region.after("eks.addon", finish)
    return {"addon": record}


def show_addon(cluster: Cluster, addon: Part) -> Json:
    name = addon.record["addonName"]
    if addon.status == "ACTIVE" and OFFERS[name].is_deployment and not workloads.can_run(cluster, name):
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
def describe_addon(home: Home, request: Json) -> Json:
    return {"addon": show_addon(home.cluster(request), _addon(home, request))}


@operation
def list_addons(home: Home, request: Json) -> Json:
    return home.listing(request, "addons", home.cluster(request).addons)


@operation
def update_addon(home: Home, request: Json) -> Json:
    cluster, addon = home.serving(request), _addon(home, request)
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
def delete_addon(home: Home, request: Json) -> Json:
    cluster, addon = home.cluster(request), _addon(home, request)

    def remove() -> None:
        _set_identities(cluster, cluster.addons.pop(request["addonName"]).record, [])
        if not request.get("preserve"):
            workloads.uninstall(cluster, request["addonName"])

    if addon.status != "DELETING":
        addon.record["status"] = "DELETING"
        home.region.after("eks.addon", remove)
    return {"addon": addon.record}
