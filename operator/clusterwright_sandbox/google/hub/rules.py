"""What the Hub fills into a feature, and what it refuses."""

import re

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.documents import at
from clusterwright_sandbox.google.errors import ApiError, require
from clusterwright_sandbox.google.projects import Name
from clusterwright_sandbox.google.state import State
from clusterwright_sandbox.google.switches import Switch

# Features that need an API of their own to be enabled.
FEATURE_APIS = {
    "configmanagement": "anthosconfigmanagement",
    "multiclusteringress": "multiclusteringress",
    "multiclusterservicediscovery": "multiclusterservicediscovery",
    "policycontroller": "anthospolicycontroller",
    "servicemesh": "meshconfig",
}
FEATURE_IDS = {
    *FEATURE_APIS,
    *("anthosobservability", "appdevexperience", "authorizer", "cloudbuild", "clouddeploy"),
    *("clusterupgrade", "configdeliveryargocd", "dataplanev2", "fleetobservability", "identityservice"),
    *("metering", "namespaceactuation", "rbacrolebindingactuation", "servicedirectory", "workloadidentity"),
}
SECRET_TYPES = {
    "git": ("ssh", "cookiefile", "gcenode", "token", "gcpserviceaccount", "githubapp", "none"),
    "oci": ("gcenode", "gcpserviceaccount", "k8sserviceaccount", "none"),
}
LONGEST_SOAK = 30 * 24 * 3600
LATEST_VERSION = "1.22.1"
CONFIG_SYNC = "fleetDefaultMemberConfig.configmanagement.configSync"
POLICY_CONTROLLER = "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig"


def check_labels(labels: dict[str, str]) -> None:
    require(len(labels) <= 64, "labels", "at most 64 labels are allowed")
    for key, value in labels.items():
        require(key[:1].isalpha() and _is_label_text(key), "labels", f'"{key}" is not a valid label key')
        require(_is_label_text(value), "labels", f'"{value}" is not a valid label value')


def _is_label_text(text: str) -> bool:
    return bool(re.fullmatch(r"[\w-]{0,63}", text)) and text == text.lower()


def check_identity(state: State, name: Name, feature: Json) -> None:
    require(name.location == "global", "parent", 'features exist only in the location "global"')
    if not state.on(Switch.ANY_FEATURE_ID):
        require(name.id in FEATURE_IDS, "feature_id", f'"{name.id}" is not a known feature')
    if (service := FEATURE_APIS.get(name.id)) in name.project.disabled_services:
        problem = f"{service}.googleapis.com is not enabled in project {name.project.id}"
        raise ApiError("FAILED_PRECONDITION", problem)
    if state.on(Switch.ANY_FEATURE_BLOCK):
        return
    own = "mesh" if name.id == "servicemesh" else name.id
    for section in ("spec", "fleetDefaultMemberConfig"):
        for block in feature.get(section, {}):
            require(block == own, f"{section}.{block}", f'does not belong to the feature "{name.id}"')


def check_ingress(state: State, name: Name, feature: Json) -> None:
    field = "spec.multiclusteringress.config_membership"
    if given := at(feature, "spec.multiclusteringress.configMembership"):
        membership = state.projects.parse(given, field)
        exists = membership.collection == "memberships" and membership.find()
        require(exists, field, f'Membership "{given}" does not exist')
    elif name.id == "multiclusteringress":
        require(state.on(Switch.INGRESS_WITHOUT_MEMBERSHIP), field, "a value is required")


def check_cluster_upgrade(feature: Json) -> None:
    spec = at(feature, "spec.clusterupgrade") or {}
    fleets = spec.get("upstreamFleets", [])
    require(len(fleets) <= 1, "spec.clusterupgrade.upstream_fleets", "at most one fleet is allowed")
    for block in (spec, *spec.get("gkeUpgradeOverrides", [])):
        seconds = float((at(block, "postConditions.soaking") or "0s")[:-1])
        require(0 <= seconds <= LONGEST_SOAK, "post_conditions.soaking", "must be from 0 to 30 days")


def check_config_sync(feature: Json) -> None:
    management = at(feature, "fleetDefaultMemberConfig.configmanagement.management")
    problem = "MANAGEMENT_AUTOMATIC is no longer supported; use MANAGEMENT_MANUAL"
    require(management != "MANAGEMENT_AUTOMATIC", "configmanagement.management", problem)
    for source, allowed in SECRET_TYPES.items():
        if given := at(feature, f"{CONFIG_SYNC}.{source}.secretType"):
            problem = f'"{given}" is not one of {", ".join(allowed)}'
            require(given in allowed, f"config_sync.{source}.secret_type", problem)


def fill_defaults(state: State, feature: Json) -> None:
    spec = feature.setdefault("spec", {})
    if "clusterupgrade" in spec:
        spec["clusterupgrade"].setdefault("postConditions", {"soaking": "604800s"})
    if (config := at(feature, POLICY_CONTROLLER)) is not None and not state.on(Switch.BARE_POLICY_CONTROLLER):
        feature["fleetDefaultMemberConfig"]["policycontroller"].setdefault("version", LATEST_VERSION)
        _fill_policy_controller(config)
    if state.on(Switch.ECHO_DOCUMENTED_DEFAULTS):
        _fill_documented(feature)
    if state.on(Switch.NUMBER_PROJECT_REFERENCES):
        _number_references(state, spec)


def _fill_policy_controller(config: Json) -> None:
    config.setdefault("auditIntervalSeconds", "60")
    config.setdefault("monitoring", {"backends": ["PROMETHEUS", "CLOUD_MONITORING"]})
    config.setdefault("policyContent", {}).setdefault("templateLibrary", {"installation": "ALL"})
    deployments = config.setdefault("deploymentConfigs", {})
    deployments.setdefault("admission", {}).setdefault("podAffinity", "ANTI_AFFINITY")
    for deployment in deployments.values():
        deployment.setdefault("replicaCount", "1")


def _fill_documented(feature: Json) -> None:
    documented = {
        "fleetDefaultMemberConfig.configmanagement": {"version": LATEST_VERSION},
        CONFIG_SYNC: {"sourceFormat": "hierarchy"},
        f"{CONFIG_SYNC}.git": {"syncBranch": "master", "syncRev": "HEAD", "syncWaitSecs": "15"},
        f"{CONFIG_SYNC}.oci": {"syncWaitSecs": "15"},
        POLICY_CONTROLLER: {"constraintViolationLimit": "20"},
    }
    for path, defaults in documented.items():
        if (block := at(feature, path)) is not None:
            block.update(defaults | block)


def _number_references(state: State, spec: Json) -> None:
    if membership := at(spec, "multiclusteringress.configMembership"):
        spec["multiclusteringress"]["configMembership"] = state.projects.parse(membership).text(
            uses_project_number=True
        )
    if fleets := at(spec, "clusterupgrade.upstreamFleets"):
        spec["clusterupgrade"]["upstreamFleets"] = [state.projects.get(fleet).number for fleet in fleets]
