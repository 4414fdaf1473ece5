"""The models of HubFeature. Written by `make generate` from crds/schemas/. Do not edit."""

from typing import Literal

from pydantic import Field

from clusterwright.spec_model import SpecModel


class Notes(SpecModel):
    blank: list[str] | None = None
    cleared: list[str] | None = None


class Git(SpecModel):
    gcp_service_account_email: str | None = Field(default=None, alias="gcpServiceAccountEmail")
    https_proxy: str | None = Field(default=None, alias="httpsProxy")
    policy_dir: str | None = Field(default=None, alias="policyDir")
    secret_type: str = Field(..., alias="secretType")
    sync_branch: str | None = Field(default=None, alias="syncBranch")
    sync_repo: str | None = Field(default=None, alias="syncRepo")
    sync_rev: str | None = Field(default=None, alias="syncRev")
    sync_wait_secs: str | None = Field(default=None, alias="syncWaitSecs")


class Oci(SpecModel):
    gcp_service_account_email: str | None = Field(default=None, alias="gcpServiceAccountEmail")
    policy_dir: str | None = Field(default=None, alias="policyDir")
    secret_type: str = Field(..., alias="secretType")
    sync_repo: str | None = Field(default=None, alias="syncRepo")
    sync_wait_secs: str | None = Field(default=None, alias="syncWaitSecs")
    version: str | None = None


class ConfigSync(SpecModel):
    enabled: bool | None = None
    git: Git | None = None
    metrics_gcp_service_account_email: str | None = Field(default=None, alias="metricsGcpServiceAccountEmail")
    oci: Oci | None = None
    prevent_drift: bool | None = Field(default=None, alias="preventDrift")
    source_format: str | None = Field(default=None, alias="sourceFormat")


class ConfigManagement(SpecModel):
    config_sync: ConfigSync | None = Field(default=None, alias="configSync")
    management: Literal["MANAGEMENT_UNSPECIFIED", "MANAGEMENT_AUTOMATIC", "MANAGEMENT_MANUAL"] | None = None
    version: str | None = None


class Mesh(SpecModel):
    management: Literal["MANAGEMENT_UNSPECIFIED", "MANAGEMENT_AUTOMATIC", "MANAGEMENT_MANUAL"]


class Quantities(SpecModel):
    cpu: str | None = None
    memory: str | None = None


class ContainerResources(SpecModel):
    limits: Quantities | None = None
    requests: Quantities | None = None


class PodToleration(SpecModel):
    effect: str | None = None
    key: str | None = None
    operator: str | None = None
    value: str | None = None


class DeploymentConfig(SpecModel):
    container_resources: ContainerResources | None = Field(default=None, alias="containerResources")
    pod_affinity: Literal["AFFINITY_UNSPECIFIED", "NO_AFFINITY", "ANTI_AFFINITY"] | None = Field(
        default=None, alias="podAffinity"
    )
    pod_toleration: list[PodToleration] | None = Field(default=None, alias="podToleration")
    replica_count: int | None = Field(default=None, alias="replicaCount")


class Monitoring(SpecModel):
    backends: list[Literal["MONITORING_BACKEND_UNSPECIFIED", "PROMETHEUS", "CLOUD_MONITORING"]] | None = None


class Bundle(SpecModel):
    exempted_namespaces: list[str] | None = Field(default=None, alias="exemptedNamespaces")


class TemplateLibrary(SpecModel):
    installation: Literal["INSTALLATION_UNSPECIFIED", "NOT_INSTALLED", "ALL"] | None = None


class PolicyContent(SpecModel):
    bundles: dict[str, Bundle] | None = None
    template_library: TemplateLibrary | None = Field(default=None, alias="templateLibrary")


class PolicyControllerHubConfig(SpecModel):
    audit_interval_seconds: int | None = Field(default=None, alias="auditIntervalSeconds")
    constraint_violation_limit: int | None = Field(default=None, alias="constraintViolationLimit")
    deployment_configs: dict[str, DeploymentConfig] | None = Field(default=None, alias="deploymentConfigs")
    exemptable_namespaces: list[str] | None = Field(default=None, alias="exemptableNamespaces")
    install_spec: Literal[
        "INSTALL_SPEC_UNSPECIFIED",
        "INSTALL_SPEC_NOT_INSTALLED",
        "INSTALL_SPEC_ENABLED",
        "INSTALL_SPEC_SUSPENDED",
        "INSTALL_SPEC_DETACHED",
    ] = Field(..., alias="installSpec")
    log_denies_enabled: bool | None = Field(default=None, alias="logDeniesEnabled")
    monitoring: Monitoring | None = None
    mutation_enabled: bool | None = Field(default=None, alias="mutationEnabled")
    policy_content: PolicyContent | None = Field(default=None, alias="policyContent")
    referential_rules_enabled: bool | None = Field(default=None, alias="referentialRulesEnabled")


class PolicyController(SpecModel):
    policy_controller_hub_config: PolicyControllerHubConfig = Field(..., alias="policyControllerHubConfig")
    version: str | None = None


class FleetDefaultMemberConfig(SpecModel):
    configmanagement: ConfigManagement | None = None
    mesh: Mesh | None = None
    policycontroller: PolicyController | None = None


class Condition(SpecModel):
    description: str | None = None
    expression: str
    title: str


class Binding(SpecModel):
    condition: Condition | None = None
    members: list[str]
    role: str


class IamPolicy(SpecModel):
    bindings: list[Binding] | None = None


class PostConditions(SpecModel):
    soaking: str


class Upgrade(SpecModel):
    name: str
    version: str


class GkeUpgradeOverride(SpecModel):
    post_conditions: PostConditions = Field(..., alias="postConditions")
    upgrade: Upgrade


class ClusterUpgrade(SpecModel):
    gke_upgrade_overrides: list[GkeUpgradeOverride] | None = Field(default=None, alias="gkeUpgradeOverrides")
    post_conditions: PostConditions = Field(..., alias="postConditions")
    upstream_fleets: list[str] = Field(..., alias="upstreamFleets")


class LogRouting(SpecModel):
    mode: Literal["MODE_UNSPECIFIED", "COPY", "MOVE"] | None = None


class LoggingConfig(SpecModel):
    default_config: LogRouting | None = Field(default=None, alias="defaultConfig")
    fleet_scope_logs_config: LogRouting | None = Field(default=None, alias="fleetScopeLogsConfig")


class FleetObservability(SpecModel):
    logging_config: LoggingConfig | None = Field(default=None, alias="loggingConfig")


class ResolutionPolicy(SpecModel):
    resolution: Literal["Required", "Optional"] = "Required"
    resolve: Literal["Always", "IfNotPresent"] | None = None


class Reference(SpecModel):
    api_version: str | None = Field(default=None, alias="apiVersion")
    kind: str | None = None
    name: str
    policy: ResolutionPolicy | None = None


class Selector(SpecModel):
    api_version: str | None = Field(default=None, alias="apiVersion")
    kind: str | None = None
    match_controller_ref: bool | None = Field(default=None, alias="matchControllerRef")
    match_labels: dict[str, str] | None = Field(default=None, alias="matchLabels")
    policy: ResolutionPolicy | None = None


class MultiClusterIngress(SpecModel):
    config_membership: str | None = Field(default=None, alias="configMembership")
    config_membership_ref: Reference | None = Field(default=None, alias="configMembershipRef")
    config_membership_selector: Selector | None = Field(default=None, alias="configMembershipSelector")


class Spec(SpecModel):
    clusterupgrade: ClusterUpgrade | None = None
    fleetobservability: FleetObservability | None = None
    multiclusteringress: MultiClusterIngress | None = None


class Parameters(SpecModel):
    fleet_default_member_config: FleetDefaultMemberConfig | None = Field(
        default=None, alias="fleetDefaultMemberConfig"
    )
    force_delete: bool | None = Field(default=None, alias="forceDelete")
    iam_policy: IamPolicy | None = Field(default=None, alias="iamPolicy")
    labels: dict[str, str] | None = None
    location: str
    name: str | None = None
    project: str | None = None
    spec: Spec | None = None


FieldPath = Literal[
    "fleetDefaultMemberConfig",
    "fleetDefaultMemberConfig.configmanagement",
    "fleetDefaultMemberConfig.configmanagement.configSync",
    "fleetDefaultMemberConfig.configmanagement.configSync.enabled",
    "fleetDefaultMemberConfig.configmanagement.configSync.git",
    "fleetDefaultMemberConfig.configmanagement.configSync.git.gcpServiceAccountEmail",
    "fleetDefaultMemberConfig.configmanagement.configSync.git.httpsProxy",
    "fleetDefaultMemberConfig.configmanagement.configSync.git.policyDir",
    "fleetDefaultMemberConfig.configmanagement.configSync.git.secretType",
    "fleetDefaultMemberConfig.configmanagement.configSync.git.syncBranch",
    "fleetDefaultMemberConfig.configmanagement.configSync.git.syncRepo",
    "fleetDefaultMemberConfig.configmanagement.configSync.git.syncRev",
    "fleetDefaultMemberConfig.configmanagement.configSync.git.syncWaitSecs",
    "fleetDefaultMemberConfig.configmanagement.configSync.metricsGcpServiceAccountEmail",
    "fleetDefaultMemberConfig.configmanagement.configSync.oci",
    "fleetDefaultMemberConfig.configmanagement.configSync.oci.gcpServiceAccountEmail",
    "fleetDefaultMemberConfig.configmanagement.configSync.oci.policyDir",
    "fleetDefaultMemberConfig.configmanagement.configSync.oci.secretType",
    "fleetDefaultMemberConfig.configmanagement.configSync.oci.syncRepo",
    "fleetDefaultMemberConfig.configmanagement.configSync.oci.syncWaitSecs",
    "fleetDefaultMemberConfig.configmanagement.configSync.oci.version",
    "fleetDefaultMemberConfig.configmanagement.configSync.preventDrift",
    "fleetDefaultMemberConfig.configmanagement.configSync.sourceFormat",
    "fleetDefaultMemberConfig.configmanagement.management",
    "fleetDefaultMemberConfig.configmanagement.version",
    "fleetDefaultMemberConfig.mesh",
    "fleetDefaultMemberConfig.mesh.management",
    "fleetDefaultMemberConfig.policycontroller",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.auditIntervalSeconds",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.constraintViolationLimit",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.exemptableNamespaces",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.installSpec",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.logDeniesEnabled",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.monitoring",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.monitoring.backends",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.mutationEnabled",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.bundles",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.templateLibrary",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.templateLibrary.installation",
    "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.referentialRulesEnabled",
    "fleetDefaultMemberConfig.policycontroller.version",
    "forceDelete",
    "iamPolicy",
    "iamPolicy.bindings",
    "labels",
    "location",
    "name",
    "project",
    "spec",
    "spec.clusterupgrade",
    "spec.clusterupgrade.gkeUpgradeOverrides",
    "spec.clusterupgrade.postConditions",
    "spec.clusterupgrade.postConditions.soaking",
    "spec.clusterupgrade.upstreamFleets",
    "spec.fleetobservability",
    "spec.fleetobservability.loggingConfig",
    "spec.fleetobservability.loggingConfig.defaultConfig",
    "spec.fleetobservability.loggingConfig.defaultConfig.mode",
    "spec.fleetobservability.loggingConfig.fleetScopeLogsConfig",
    "spec.fleetobservability.loggingConfig.fleetScopeLogsConfig.mode",
    "spec.multiclusteringress",
    "spec.multiclusteringress.configMembership",
    "spec.multiclusteringress.configMembershipRef",
    "spec.multiclusteringress.configMembershipRef.apiVersion",
    "spec.multiclusteringress.configMembershipRef.kind",
    "spec.multiclusteringress.configMembershipRef.name",
    "spec.multiclusteringress.configMembershipRef.policy",
    "spec.multiclusteringress.configMembershipRef.policy.resolution",
    "spec.multiclusteringress.configMembershipRef.policy.resolve",
    "spec.multiclusteringress.configMembershipSelector",
    "spec.multiclusteringress.configMembershipSelector.apiVersion",
    "spec.multiclusteringress.configMembershipSelector.kind",
    "spec.multiclusteringress.configMembershipSelector.matchControllerRef",
    "spec.multiclusteringress.configMembershipSelector.matchLabels",
    "spec.multiclusteringress.configMembershipSelector.policy",
    "spec.multiclusteringress.configMembershipSelector.policy.resolution",
    "spec.multiclusteringress.configMembershipSelector.policy.resolve",
]

BindingPath = Literal[
    "condition", "condition.description", "condition.expression", "condition.title", "members", "role"
]

GkeUpgradeOverridePath = Literal[
    "postConditions", "postConditions.soaking", "upgrade", "upgrade.name", "upgrade.version"
]
