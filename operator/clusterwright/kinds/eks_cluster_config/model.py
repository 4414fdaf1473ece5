"""The models of EksClusterConfig. Written by `make generate` from crds/schemas/. Do not edit."""

from typing import Any, Literal

from pydantic import Field

from clusterwright.spec_model import SpecModel


class Chosen(SpecModel):
    built: float | None = None
    safeguards: dict[str, Any] | None = None
    vpc: str | None = None
    zones: list[str] | None = None


class Notes(SpecModel):
    adopted_at: str | None = Field(default=None, alias="adoptedAt")
    adopted_with: dict[str, str] | None = Field(default=None, alias="adoptedWith")
    basis: str | None = None
    clusterwright_desired_capacity: str | None = Field(default=None, alias="clusterwright-desired-capacity")
    denials: dict[str, int] | None = None
    draining: bool | None = None
    inherited: list[str] | None = None
    previous: dict[str, Any] | None = None
    refused: dict[str, str] | None = None
    unmanaged: dict[str, Any] | None = None


class AccessScope(SpecModel):
    namespaces: list[str] | None = None
    type: Literal["cluster", "namespace"]


class AccessPolicy(SpecModel):
    access_scope: AccessScope = Field(..., alias="accessScope")
    policy_arn: str = Field(..., alias="policyARN")


class AccessEntry(SpecModel):
    access_policies: list[AccessPolicy] | None = Field(default=None, alias="accessPolicies")
    kubernetes_groups: list[str] | None = Field(default=None, alias="kubernetesGroups")
    kubernetes_username: str | None = Field(default=None, alias="kubernetesUsername")
    principal_arn: str = Field(..., alias="principalARN")
    type: str | None = None


class AccessConfig(SpecModel):
    access_entries: list[AccessEntry] | None = Field(default=None, alias="accessEntries")
    authentication_mode: Literal["CONFIG_MAP", "API_AND_CONFIG_MAP", "API"] | None = Field(
        default=None, alias="authenticationMode"
    )
    bootstrap_cluster_creator_admin_permissions: bool | None = Field(
        default=None, alias="bootstrapClusterCreatorAdminPermissions"
    )


class WellKnownPolicies(SpecModel):
    auto_scaler: bool | None = Field(default=None, alias="autoScaler")
    aws_load_balancer_controller: bool | None = Field(default=None, alias="awsLoadBalancerController")
    cert_manager: bool | None = Field(default=None, alias="certManager")
    ebs_csi_controller: bool | None = Field(default=None, alias="ebsCSIController")
    efs_csi_controller: bool | None = Field(default=None, alias="efsCSIController")
    external_dns: bool | None = Field(default=None, alias="externalDNS")
    image_builder: bool | None = Field(default=None, alias="imageBuilder")


class AddonPodIdentity(SpecModel):
    namespace: str | None = None
    permission_policy: dict[str, Any] | None = Field(default=None, alias="permissionPolicy")
    permission_policy_arns: list[str] | None = Field(default=None, alias="permissionPolicyARNs")
    permission_policy_name: str | None = Field(default=None, alias="permissionPolicyName")
    permissions_boundary_arn: str | None = Field(default=None, alias="permissionsBoundaryARN")
    role_arn: str | None = Field(default=None, alias="roleARN")
    role_name: str | None = Field(default=None, alias="roleName")
    service_account_name: str = Field(..., alias="serviceAccountName")
    tags: dict[str, str] | None = None
    well_known_policies: WellKnownPolicies | None = Field(default=None, alias="wellKnownPolicies")


class Addon(SpecModel):
    attach_policy: dict[str, Any] | None = Field(default=None, alias="attachPolicy")
    attach_policy_arns: list[str] | None = Field(default=None, alias="attachPolicyARNs")
    configuration_values: str | None = Field(default=None, alias="configurationValues")
    name: str
    permissions_boundary: str | None = Field(default=None, alias="permissionsBoundary")
    pod_identity_associations: list[AddonPodIdentity] | None = Field(
        default=None, alias="podIdentityAssociations"
    )
    resolve_conflicts: Literal["overwrite", "preserve", "none", "OVERWRITE", "PRESERVE", "NONE"] | None = (
        Field(default=None, alias="resolveConflicts")
    )
    service_account_role_arn: str | None = Field(default=None, alias="serviceAccountRoleARN")
    tags: dict[str, str] | None = None
    use_default_pod_identity_associations: bool | None = Field(
        default=None, alias="useDefaultPodIdentityAssociations"
    )
    version: str | None = None
    well_known_policies: WellKnownPolicies | None = Field(default=None, alias="wellKnownPolicies")


class AddonsConfig(SpecModel):
    auto_apply_pod_identity_associations: bool | None = Field(
        default=None, alias="autoApplyPodIdentityAssociations"
    )
    disable_default_addons: bool | None = Field(default=None, alias="disableDefaultAddons")


class AutoModeConfig(SpecModel):
    enabled: bool | None = None
    node_pools: list[Literal["general-purpose", "system"]] | None = Field(default=None, alias="nodePools")
    node_role_arn: str | None = Field(default=None, alias="nodeRoleARN")
    permissions_boundary_arn: str | None = Field(default=None, alias="permissionsBoundaryARN")


class ClusterLogging(SpecModel):
    enable_types: (
        list[Literal["api", "audit", "authenticator", "controllerManager", "scheduler", "all", "*"]] | None
    ) = Field(default=None, alias="enableTypes")
    log_retention_in_days: (
        Literal[
            1,
            3,
            5,
            7,
            14,
            30,
            60,
            90,
            120,
            150,
            180,
            365,
            400,
            545,
            731,
            1096,
            1827,
            2192,
            2557,
            2922,
            3288,
            3653,
        ]
        | None
    ) = Field(default=None, alias="logRetentionInDays")


class CloudWatch(SpecModel):
    cluster_logging: ClusterLogging | None = Field(default=None, alias="clusterLogging")


class ControlPlaneScalingConfig(SpecModel):
    tier: str | None = None


class FargateSelector(SpecModel):
    labels: dict[str, str] | None = None
    namespace: str


class FargateProfile(SpecModel):
    name: str
    pod_execution_role_arn: str | None = Field(default=None, alias="podExecutionRoleARN")
    selectors: list[FargateSelector]
    subnets: list[str] | None = None
    tags: dict[str, str] | None = None


class PodIdentityAssociation(SpecModel):
    create_service_account: bool | None = Field(default=None, alias="createServiceAccount")
    disable_session_tags: bool | None = Field(default=None, alias="disableSessionTags")
    namespace: str
    permission_policy: dict[str, Any] | None = Field(default=None, alias="permissionPolicy")
    permission_policy_arns: list[str] | None = Field(default=None, alias="permissionPolicyARNs")
    permission_policy_name: str | None = Field(default=None, alias="permissionPolicyName")
    permissions_boundary_arn: str | None = Field(default=None, alias="permissionsBoundaryARN")
    policy: str | None = None
    role_arn: str | None = Field(default=None, alias="roleARN")
    role_name: str | None = Field(default=None, alias="roleName")
    service_account_name: str = Field(..., alias="serviceAccountName")
    tags: dict[str, str] | None = None
    target_role_arn: str | None = Field(default=None, alias="targetRoleARN")
    well_known_policies: WellKnownPolicies | None = Field(default=None, alias="wellKnownPolicies")


class ServiceAccountMetadata(SpecModel):
    annotations: dict[str, str] | None = None
    labels: dict[str, str] | None = None
    name: str
    namespace: str | None = None


class ServiceAccount(SpecModel):
    attach_policy: dict[str, Any] | None = Field(default=None, alias="attachPolicy")
    attach_policy_arns: list[str] | None = Field(default=None, alias="attachPolicyARNs")
    attach_role_arn: str | None = Field(default=None, alias="attachRoleARN")
    metadata: ServiceAccountMetadata
    permissions_boundary: str | None = Field(default=None, alias="permissionsBoundary")
    role_name: str | None = Field(default=None, alias="roleName")
    role_only: bool | None = Field(default=None, alias="roleOnly")
    tags: dict[str, str] | None = None
    well_known_policies: WellKnownPolicies | None = Field(default=None, alias="wellKnownPolicies")


class ClusterIam(SpecModel):
    fargate_pod_execution_role_arn: str | None = Field(default=None, alias="fargatePodExecutionRoleARN")
    fargate_pod_execution_role_permissions_boundary: str | None = Field(
        default=None, alias="fargatePodExecutionRolePermissionsBoundary"
    )
    pod_identity_associations: list[PodIdentityAssociation] | None = Field(
        default=None, alias="podIdentityAssociations"
    )
    service_accounts: list[ServiceAccount] | None = Field(default=None, alias="serviceAccounts")
    service_role_arn: str | None = Field(default=None, alias="serviceRoleARN")
    service_role_permissions_boundary: str | None = Field(
        default=None, alias="serviceRolePermissionsBoundary"
    )
    vpc_resource_controller_policy: bool | None = Field(default=None, alias="vpcResourceControllerPolicy")
    with_oidc: bool | None = Field(default=None, alias="withOIDC")


class IdentityProvider(SpecModel):
    client_id: str = Field(..., alias="clientID")
    groups_claim: str | None = Field(default=None, alias="groupsClaim")
    groups_prefix: str | None = Field(default=None, alias="groupsPrefix")
    issuer_url: str = Field(..., alias="issuerURL")
    name: str
    required_claims: dict[str, str] | None = Field(default=None, alias="requiredClaims")
    tags: dict[str, str] | None = None
    type: Literal["oidc"]
    username_claim: str | None = Field(default=None, alias="usernameClaim")
    username_prefix: str | None = Field(default=None, alias="usernamePrefix")


class KubernetesNetworkConfig(SpecModel):
    ip_family: str | None = Field(default=None, alias="ipFamily")
    service_ipv4_cidr: str | None = Field(default=None, alias="serviceIPv4CIDR")


class AdditionalVolume(SpecModel):
    snapshot_id: str | None = Field(default=None, alias="snapshotID")
    volume_encrypted: bool | None = Field(default=None, alias="volumeEncrypted")
    volume_iops: int | None = Field(default=None, alias="volumeIOPS")
    volume_kms_key_id: str | None = Field(default=None, alias="volumeKmsKeyID")
    volume_name: str = Field(..., alias="volumeName")
    volume_size: int | None = Field(default=None, alias="volumeSize")
    volume_throughput: int | None = Field(default=None, alias="volumeThroughput")
    volume_type: Literal["gp2", "gp3", "io1", "io2", "sc1", "st1"] | None = Field(
        default=None, alias="volumeType"
    )


class Bottlerocket(SpecModel):
    enable_admin_container: bool | None = Field(default=None, alias="enableAdminContainer")
    settings: dict[str, Any] | None = None


class AddonPolicies(SpecModel):
    alb_ingress: bool | None = Field(default=None, alias="albIngress")
    app_mesh: bool | None = Field(default=None, alias="appMesh")
    app_mesh_preview: bool | None = Field(default=None, alias="appMeshPreview")
    auto_scaler: bool | None = Field(default=None, alias="autoScaler")
    aws_load_balancer_controller: bool | None = Field(default=None, alias="awsLoadBalancerController")
    cert_manager: bool | None = Field(default=None, alias="certManager")
    cloud_watch: bool | None = Field(default=None, alias="cloudWatch")
    ebs: bool | None = None
    efs: bool | None = None
    external_dns: bool | None = Field(default=None, alias="externalDNS")
    fsx: bool | None = None
    image_builder: bool | None = Field(default=None, alias="imageBuilder")
    x_ray: bool | None = Field(default=None, alias="xRay")


class NodeIam(SpecModel):
    attach_policy: dict[str, Any] | None = Field(default=None, alias="attachPolicy")
    attach_policy_arns: list[str] | None = Field(default=None, alias="attachPolicyARNs")
    instance_profile_arn: str | None = Field(default=None, alias="instanceProfileARN")
    instance_role_arn: str | None = Field(default=None, alias="instanceRoleARN")
    instance_role_name: str | None = Field(default=None, alias="instanceRoleName")
    instance_role_permissions_boundary: str | None = Field(
        default=None, alias="instanceRolePermissionsBoundary"
    )
    with_addon_policies: AddonPolicies | None = Field(default=None, alias="withAddonPolicies")


class InstanceSelector(SpecModel):
    allow: str | None = None
    cpu_architecture: Literal["x86_64", "amd64", "arm64"] | None = Field(
        default=None, alias="cpuArchitecture"
    )
    deny: str | None = None
    gpus: int | None = None
    memory: str | None = None
    neuron_devices: int | None = None
    v_cpus: int | None = Field(default=None, alias="vCPUs")


class LaunchTemplate(SpecModel):
    id: str
    version: str | None = None


class NodeRepairConfigOverride(SpecModel):
    min_repair_wait_time_mins: int | None = Field(default=None, alias="minRepairWaitTimeMins")
    node_monitoring_condition: str | None = Field(default=None, alias="nodeMonitoringCondition")
    node_unhealthy_reason: str | None = Field(default=None, alias="nodeUnhealthyReason")
    repair_action: str | None = Field(default=None, alias="repairAction")


class NodeRepairConfig(SpecModel):
    enabled: bool | None = None
    max_parallel_nodes_repaired_count: int | None = Field(default=None, alias="maxParallelNodesRepairedCount")
    max_parallel_nodes_repaired_percentage: int | None = Field(
        default=None, alias="maxParallelNodesRepairedPercentage"
    )
    max_unhealthy_node_threshold_count: int | None = Field(
        default=None, alias="maxUnhealthyNodeThresholdCount"
    )
    max_unhealthy_node_threshold_percentage: int | None = Field(
        default=None, alias="maxUnhealthyNodeThresholdPercentage"
    )
    node_repair_config_overrides: list[NodeRepairConfigOverride] | None = Field(
        default=None, alias="nodeRepairConfigOverrides"
    )


class Placement(SpecModel):
    group_name: str | None = Field(default=None, alias="groupName")


class SecurityGroups(SpecModel):
    attach_ids: list[str] | None = Field(default=None, alias="attachIDs")
    with_local: bool | None = Field(default=None, alias="withLocal")
    with_shared: bool | None = Field(default=None, alias="withShared")


class Ssh(SpecModel):
    allow: bool | None = None
    enable_ssm: bool | None = Field(default=None, alias="enableSsm")
    public_key: str | None = Field(default=None, alias="publicKey")
    public_key_name: str | None = Field(default=None, alias="publicKeyName")
    source_security_group_ids: list[str] | None = Field(default=None, alias="sourceSecurityGroupIds")


class Taint(SpecModel):
    effect: Literal["NoSchedule", "PreferNoSchedule", "NoExecute"]
    key: str
    value: str | None = None


class UpdateConfig(SpecModel):
    max_unavailable: int | None = Field(default=None, alias="maxUnavailable")
    max_unavailable_percentage: int | None = Field(default=None, alias="maxUnavailablePercentage")


class ManagedNodeGroup(SpecModel):
    additional_volumes: list[AdditionalVolume] | None = Field(default=None, alias="additionalVolumes")
    ami: str | None = None
    ami_family: (
        Literal[
            "AmazonLinux2023",
            "AmazonLinux2",
            "Bottlerocket",
            "BottlerocketFips",
            "Ubuntu2604",
            "UbuntuPro2604",
            "Ubuntu2404",
            "UbuntuPro2404",
            "Ubuntu2204",
            "UbuntuPro2204",
            "Ubuntu2004",
            "UbuntuPro2004",
            "WindowsServer2019CoreContainer",
            "WindowsServer2019FullContainer",
            "WindowsServer2022CoreContainer",
            "WindowsServer2022FullContainer",
            "WindowsServer2025CoreContainer",
            "WindowsServer2025FullContainer",
        ]
        | None
    ) = Field(default=None, alias="amiFamily")
    availability_zones: list[str] | None = Field(default=None, alias="availabilityZones")
    bottlerocket: Bottlerocket | None = None
    desired_capacity: int | None = Field(default=None, alias="desiredCapacity")
    disable_imdsv1: bool | None = Field(default=None, alias="disableIMDSv1")
    disable_pod_imds: bool | None = Field(default=None, alias="disablePodIMDS")
    ebs_optimized: bool | None = Field(default=None, alias="ebsOptimized")
    efa_enabled: bool | None = Field(default=None, alias="efaEnabled")
    enable_detailed_monitoring: bool | None = Field(default=None, alias="enableDetailedMonitoring")
    iam: NodeIam | None = None
    instance_name: str | None = Field(default=None, alias="instanceName")
    instance_prefix: str | None = Field(default=None, alias="instancePrefix")
    instance_selector: InstanceSelector | None = Field(default=None, alias="instanceSelector")
    instance_type: str | None = Field(default=None, alias="instanceType")
    instance_types: list[str] | None = Field(default=None, alias="instanceTypes")
    labels: dict[str, str] | None = None
    launch_template: LaunchTemplate | None = Field(default=None, alias="launchTemplate")
    max_pods_per_node: int | None = Field(default=None, alias="maxPodsPerNode")
    max_size: int | None = Field(default=None, alias="maxSize")
    min_size: int | None = Field(default=None, alias="minSize")
    name: str
    node_repair_config: NodeRepairConfig | None = Field(default=None, alias="nodeRepairConfig")
    override_bootstrap_command: str | None = Field(default=None, alias="overrideBootstrapCommand")
    placement: Placement | None = None
    pre_bootstrap_commands: list[str] | None = Field(default=None, alias="preBootstrapCommands")
    private_networking: bool | None = Field(default=None, alias="privateNetworking")
    propagate_asg_tags: bool | None = Field(default=None, alias="propagateASGTags")
    release_version: str | None = Field(default=None, alias="releaseVersion")
    security_groups: SecurityGroups | None = Field(default=None, alias="securityGroups")
    spot: bool | None = None
    ssh: Ssh | None = None
    subnets: list[str] | None = None
    tags: dict[str, str] | None = None
    taints: list[Taint] | None = None
    update_config: UpdateConfig | None = Field(default=None, alias="updateConfig")
    volume_encrypted: bool | None = Field(default=None, alias="volumeEncrypted")
    volume_iops: int | None = Field(default=None, alias="volumeIOPS")
    volume_kms_key_id: str | None = Field(default=None, alias="volumeKmsKeyID")
    volume_name: str | None = Field(default=None, alias="volumeName")
    volume_size: int | None = Field(default=None, alias="volumeSize")
    volume_throughput: int | None = Field(default=None, alias="volumeThroughput")
    volume_type: Literal["gp2", "gp3", "io1", "io2", "sc1", "st1"] | None = Field(
        default=None, alias="volumeType"
    )


class ClusterMetadata(SpecModel):
    force_update_version: bool | None = Field(default=None, alias="forceUpdateVersion")
    name: str
    region: str
    tags: dict[str, str] | None = None
    version: str | None = None


class AsgMetricsCollection(SpecModel):
    granularity: Literal["1Minute"]
    metrics: list[str] | None = None


class InstancesDistribution(SpecModel):
    capacity_rebalance: bool | None = Field(default=None, alias="capacityRebalance")
    instance_types: list[str] | None = Field(default=None, alias="instanceTypes")
    max_price: float | None = Field(default=None, alias="maxPrice")
    on_demand_base_capacity: int | None = Field(default=None, alias="onDemandBaseCapacity")
    on_demand_percentage_above_base_capacity: int | None = Field(
        default=None, alias="onDemandPercentageAboveBaseCapacity"
    )
    spot_allocation_strategy: (
        Literal[
            "lowest-price", "capacity-optimized", "capacity-optimized-prioritized", "price-capacity-optimized"
        ]
        | None
    ) = Field(default=None, alias="spotAllocationStrategy")
    spot_instance_pools: int | None = Field(default=None, alias="spotInstancePools")


class NodeGroup(SpecModel):
    additional_volumes: list[AdditionalVolume] | None = Field(default=None, alias="additionalVolumes")
    ami: str | None = None
    ami_family: (
        Literal[
            "AmazonLinux2023",
            "AmazonLinux2",
            "Bottlerocket",
            "BottlerocketFips",
            "Ubuntu2604",
            "UbuntuPro2604",
            "Ubuntu2404",
            "UbuntuPro2404",
            "Ubuntu2204",
            "UbuntuPro2204",
            "Ubuntu2004",
            "UbuntuPro2004",
            "WindowsServer2019CoreContainer",
            "WindowsServer2019FullContainer",
            "WindowsServer2022CoreContainer",
            "WindowsServer2022FullContainer",
            "WindowsServer2025CoreContainer",
            "WindowsServer2025FullContainer",
        ]
        | None
    ) = Field(default=None, alias="amiFamily")
    asg_metrics_collection: list[AsgMetricsCollection] | None = Field(
        default=None, alias="asgMetricsCollection"
    )
    availability_zones: list[str] | None = Field(default=None, alias="availabilityZones")
    bottlerocket: Bottlerocket | None = None
    classic_load_balancer_names: list[str] | None = Field(default=None, alias="classicLoadBalancerNames")
    cluster_dns: str | None = Field(default=None, alias="clusterDNS")
    container_runtime: Literal["containerd"] | None = Field(default=None, alias="containerRuntime")
    desired_capacity: int | None = Field(default=None, alias="desiredCapacity")
    disable_imdsv1: bool | None = Field(default=None, alias="disableIMDSv1")
    disable_pod_imds: bool | None = Field(default=None, alias="disablePodIMDS")
    ebs_optimized: bool | None = Field(default=None, alias="ebsOptimized")
    efa_enabled: bool | None = Field(default=None, alias="efaEnabled")
    enable_detailed_monitoring: bool | None = Field(default=None, alias="enableDetailedMonitoring")
    enclave_enabled: bool | None = Field(default=None, alias="enclaveEnabled")
    iam: NodeIam | None = None
    instance_name: str | None = Field(default=None, alias="instanceName")
    instance_prefix: str | None = Field(default=None, alias="instancePrefix")
    instance_selector: InstanceSelector | None = Field(default=None, alias="instanceSelector")
    instance_type: str | None = Field(default=None, alias="instanceType")
    instances_distribution: InstancesDistribution | None = Field(default=None, alias="instancesDistribution")
    kubelet_extra_config: dict[str, Any] | None = Field(default=None, alias="kubeletExtraConfig")
    labels: dict[str, str] | None = None
    max_pods_per_node: int | None = Field(default=None, alias="maxPodsPerNode")
    max_size: int | None = Field(default=None, alias="maxSize")
    min_size: int | None = Field(default=None, alias="minSize")
    name: str
    override_bootstrap_command: str | None = Field(default=None, alias="overrideBootstrapCommand")
    placement: Placement | None = None
    pre_bootstrap_commands: list[str] | None = Field(default=None, alias="preBootstrapCommands")
    private_networking: bool | None = Field(default=None, alias="privateNetworking")
    propagate_asg_tags: bool | None = Field(default=None, alias="propagateASGTags")
    security_groups: SecurityGroups | None = Field(default=None, alias="securityGroups")
    ssh: Ssh | None = None
    subnets: list[str] | None = None
    tags: dict[str, str] | None = None
    taints: Any | None = None
    target_group_arns: list[str] | None = Field(default=None, alias="targetGroupARNs")
    volume_encrypted: bool | None = Field(default=None, alias="volumeEncrypted")
    volume_iops: int | None = Field(default=None, alias="volumeIOPS")
    volume_kms_key_id: str | None = Field(default=None, alias="volumeKmsKeyID")
    volume_name: str | None = Field(default=None, alias="volumeName")
    volume_size: int | None = Field(default=None, alias="volumeSize")
    volume_throughput: int | None = Field(default=None, alias="volumeThroughput")
    volume_type: Literal["gp2", "gp3", "io1", "io2", "sc1", "st1"] | None = Field(
        default=None, alias="volumeType"
    )


class PrivateCluster(SpecModel):
    additional_endpoint_services: list[Literal["autoscaling", "cloudformation", "logs"]] | None = Field(
        default=None, alias="additionalEndpointServices"
    )
    enabled: bool | None = None
    skip_endpoint_creation: bool | None = Field(default=None, alias="skipEndpointCreation")


class HybridIam(SpecModel):
    provider: str | None = None
    role_arn: str | None = Field(default=None, alias="roleARN")


class RemoteNetwork(SpecModel):
    cidrs: list[str]


class RemoteNetworkConfig(SpecModel):
    iam: HybridIam | None = None
    remote_node_networks: list[RemoteNetwork] | None = Field(default=None, alias="remoteNodeNetworks")
    remote_pod_networks: list[RemoteNetwork] | None = Field(default=None, alias="remotePodNetworks")


class SecretsEncryption(SpecModel):
    key_arn: str = Field(..., alias="keyARN")


class UpgradePolicy(SpecModel):
    support_type: Literal["STANDARD", "EXTENDED"] | None = Field(default=None, alias="supportType")


class ClusterEndpoints(SpecModel):
    private_access: bool | None = Field(default=None, alias="privateAccess")
    public_access: bool | None = Field(default=None, alias="publicAccess")


class Nat(SpecModel):
    gateway: Literal["HighlyAvailable", "Single", "Disable"] | None = None


class Subnet(SpecModel):
    az: str | None = None
    cidr: str | None = None
    id: str | None = None


class Subnets(SpecModel):
    private: dict[str, Subnet] | None = None
    public: dict[str, Subnet] | None = None


class Vpc(SpecModel):
    auto_allocate_ipv6: bool | None = Field(default=None, alias="autoAllocateIPv6")
    cidr: str | None = None
    cluster_endpoints: ClusterEndpoints | None = Field(default=None, alias="clusterEndpoints")
    control_plane_on_private_subnets: bool | None = Field(default=None, alias="controlPlaneOnPrivateSubnets")
    control_plane_security_group_ids: list[str] | None = Field(
        default=None, alias="controlPlaneSecurityGroupIDs"
    )
    control_plane_subnet_ids: list[str] | None = Field(default=None, alias="controlPlaneSubnetIDs")
    extra_cidrs: list[str] | None = Field(default=None, alias="extraCIDRs")
    hostname_type: Literal["ip-name", "resource-name"] | None = Field(default=None, alias="hostnameType")
    id: str | None = None
    manage_shared_node_security_group_rules: bool | None = Field(
        default=None, alias="manageSharedNodeSecurityGroupRules"
    )
    nat: Nat | None = None
    public_access_cidrs: list[str] | None = Field(default=None, alias="publicAccessCIDRs")
    security_group: str | None = Field(default=None, alias="securityGroup")
    shared_node_security_group: str | None = Field(default=None, alias="sharedNodeSecurityGroup")
    subnets: Subnets | None = None


class ZonalShiftConfig(SpecModel):
    enabled: bool | None = None


class Parameters(SpecModel):
    access_config: AccessConfig | None = Field(default=None, alias="accessConfig")
    addons: list[Addon] | None = None
    addons_config: AddonsConfig | None = Field(default=None, alias="addonsConfig")
    auto_mode_config: AutoModeConfig | None = Field(default=None, alias="autoModeConfig")
    availability_zones: list[str] | None = Field(default=None, alias="availabilityZones")
    cloud_watch: CloudWatch | None = Field(default=None, alias="cloudWatch")
    control_plane_scaling_config: ControlPlaneScalingConfig | None = Field(
        default=None, alias="controlPlaneScalingConfig"
    )
    fargate_profiles: list[FargateProfile] | None = Field(default=None, alias="fargateProfiles")
    iam: ClusterIam | None = None
    identity_providers: list[IdentityProvider] | None = Field(default=None, alias="identityProviders")
    kubernetes_network_config: KubernetesNetworkConfig | None = Field(
        default=None, alias="kubernetesNetworkConfig"
    )
    managed_node_groups: list[ManagedNodeGroup] | None = Field(default=None, alias="managedNodeGroups")
    metadata: ClusterMetadata
    node_groups: list[NodeGroup] | None = Field(default=None, alias="nodeGroups")
    private_cluster: PrivateCluster | None = Field(default=None, alias="privateCluster")
    remote_network_config: RemoteNetworkConfig | None = Field(default=None, alias="remoteNetworkConfig")
    secrets_encryption: SecretsEncryption | None = Field(default=None, alias="secretsEncryption")
    upgrade_policy: UpgradePolicy | None = Field(default=None, alias="upgradePolicy")
    vpc: Vpc | None = None
    zonal_shift_config: ZonalShiftConfig | None = Field(default=None, alias="zonalShiftConfig")


FieldPath = Literal[
    "accessConfig",
    "accessConfig.accessEntries",
    "accessConfig.authenticationMode",
    "accessConfig.bootstrapClusterCreatorAdminPermissions",
    "addons",
    "addonsConfig",
    "addonsConfig.autoApplyPodIdentityAssociations",
    "addonsConfig.disableDefaultAddons",
    "autoModeConfig",
    "autoModeConfig.enabled",
    "autoModeConfig.nodePools",
    "autoModeConfig.nodeRoleARN",
    "autoModeConfig.permissionsBoundaryARN",
    "availabilityZones",
    "cloudWatch",
    "cloudWatch.clusterLogging",
    "cloudWatch.clusterLogging.enableTypes",
    "cloudWatch.clusterLogging.logRetentionInDays",
    "controlPlaneScalingConfig",
    "controlPlaneScalingConfig.tier",
    "fargateProfiles",
    "iam",
    "iam.fargatePodExecutionRoleARN",
    "iam.fargatePodExecutionRolePermissionsBoundary",
    "iam.podIdentityAssociations",
    "iam.serviceAccounts",
    "iam.serviceRoleARN",
    "iam.serviceRolePermissionsBoundary",
    "iam.vpcResourceControllerPolicy",
    "iam.withOIDC",
    "identityProviders",
    "kubernetesNetworkConfig",
    "kubernetesNetworkConfig.ipFamily",
    "kubernetesNetworkConfig.serviceIPv4CIDR",
    "managedNodeGroups",
    "metadata",
    "metadata.forceUpdateVersion",
    "metadata.name",
    "metadata.region",
    "metadata.tags",
    "metadata.version",
    "nodeGroups",
    "privateCluster",
    "privateCluster.additionalEndpointServices",
    "privateCluster.enabled",
    "privateCluster.skipEndpointCreation",
    "remoteNetworkConfig",
    "remoteNetworkConfig.iam",
    "remoteNetworkConfig.iam.provider",
    "remoteNetworkConfig.iam.roleARN",
    "remoteNetworkConfig.remoteNodeNetworks",
    "remoteNetworkConfig.remotePodNetworks",
    "secretsEncryption",
    "secretsEncryption.keyARN",
    "upgradePolicy",
    "upgradePolicy.supportType",
    "vpc",
    "vpc.autoAllocateIPv6",
    "vpc.cidr",
    "vpc.clusterEndpoints",
    "vpc.clusterEndpoints.privateAccess",
    "vpc.clusterEndpoints.publicAccess",
    "vpc.controlPlaneOnPrivateSubnets",
    "vpc.controlPlaneSecurityGroupIDs",
    "vpc.controlPlaneSubnetIDs",
    "vpc.extraCIDRs",
    "vpc.hostnameType",
    "vpc.id",
    "vpc.manageSharedNodeSecurityGroupRules",
    "vpc.nat",
    "vpc.nat.gateway",
    "vpc.publicAccessCIDRs",
    "vpc.securityGroup",
    "vpc.sharedNodeSecurityGroup",
    "vpc.subnets",
    "vpc.subnets.private",
    "vpc.subnets.public",
    "zonalShiftConfig",
    "zonalShiftConfig.enabled",
]

AccessEntryPath = Literal["accessPolicies", "kubernetesGroups", "kubernetesUsername", "principalARN", "type"]

AddonPath = Literal[
    "attachPolicy",
    "attachPolicyARNs",
    "configurationValues",
    "name",
    "permissionsBoundary",
    "podIdentityAssociations",
    "resolveConflicts",
    "serviceAccountRoleARN",
    "tags",
    "useDefaultPodIdentityAssociations",
    "version",
    "wellKnownPolicies",
    "wellKnownPolicies.autoScaler",
    "wellKnownPolicies.awsLoadBalancerController",
    "wellKnownPolicies.certManager",
    "wellKnownPolicies.ebsCSIController",
    "wellKnownPolicies.efsCSIController",
    "wellKnownPolicies.externalDNS",
    "wellKnownPolicies.imageBuilder",
]

FargateProfilePath = Literal["name", "podExecutionRoleARN", "selectors", "subnets", "tags"]

PodIdentityAssociationPath = Literal[
    "createServiceAccount",
    "disableSessionTags",
    "namespace",
    "permissionPolicy",
    "permissionPolicyARNs",
    "permissionPolicyName",
    "permissionsBoundaryARN",
    "policy",
    "roleARN",
    "roleName",
    "serviceAccountName",
    "tags",
    "targetRoleARN",
    "wellKnownPolicies",
    "wellKnownPolicies.autoScaler",
    "wellKnownPolicies.awsLoadBalancerController",
    "wellKnownPolicies.certManager",
    "wellKnownPolicies.ebsCSIController",
    "wellKnownPolicies.efsCSIController",
    "wellKnownPolicies.externalDNS",
    "wellKnownPolicies.imageBuilder",
]

ServiceAccountPath = Literal[
    "attachPolicy",
    "attachPolicyARNs",
    "attachRoleARN",
    "metadata",
    "metadata.annotations",
    "metadata.labels",
    "metadata.name",
    "metadata.namespace",
    "permissionsBoundary",
    "roleName",
    "roleOnly",
    "tags",
    "wellKnownPolicies",
    "wellKnownPolicies.autoScaler",
    "wellKnownPolicies.awsLoadBalancerController",
    "wellKnownPolicies.certManager",
    "wellKnownPolicies.ebsCSIController",
    "wellKnownPolicies.efsCSIController",
    "wellKnownPolicies.externalDNS",
    "wellKnownPolicies.imageBuilder",
]

IdentityProviderPath = Literal[
    "clientID",
    "groupsClaim",
    "groupsPrefix",
    "issuerURL",
    "name",
    "requiredClaims",
    "tags",
    "type",
    "usernameClaim",
    "usernamePrefix",
]

ManagedNodeGroupPath = Literal[
    "additionalVolumes",
    "ami",
    "amiFamily",
    "availabilityZones",
    "bottlerocket",
    "bottlerocket.enableAdminContainer",
    "bottlerocket.settings",
    "desiredCapacity",
    "disableIMDSv1",
    "disablePodIMDS",
    "ebsOptimized",
    "efaEnabled",
    "enableDetailedMonitoring",
    "iam",
    "iam.attachPolicy",
    "iam.attachPolicyARNs",
    "iam.instanceProfileARN",
    "iam.instanceRoleARN",
    "iam.instanceRoleName",
    "iam.instanceRolePermissionsBoundary",
    "iam.withAddonPolicies",
    "iam.withAddonPolicies.albIngress",
    "iam.withAddonPolicies.appMesh",
    "iam.withAddonPolicies.appMeshPreview",
    "iam.withAddonPolicies.autoScaler",
    "iam.withAddonPolicies.awsLoadBalancerController",
    "iam.withAddonPolicies.certManager",
    "iam.withAddonPolicies.cloudWatch",
    "iam.withAddonPolicies.ebs",
    "iam.withAddonPolicies.efs",
    "iam.withAddonPolicies.externalDNS",
    "iam.withAddonPolicies.fsx",
    "iam.withAddonPolicies.imageBuilder",
    "iam.withAddonPolicies.xRay",
    "instanceName",
    "instancePrefix",
    "instanceSelector",
    "instanceSelector.allow",
    "instanceSelector.cpuArchitecture",
    "instanceSelector.deny",
    "instanceSelector.gpus",
    "instanceSelector.memory",
    "instanceSelector.neuron_devices",
    "instanceSelector.vCPUs",
    "instanceType",
    "instanceTypes",
    "labels",
    "launchTemplate",
    "launchTemplate.id",
    "launchTemplate.version",
    "maxPodsPerNode",
    "maxSize",
    "minSize",
    "name",
    "nodeRepairConfig",
    "nodeRepairConfig.enabled",
    "nodeRepairConfig.maxParallelNodesRepairedCount",
    "nodeRepairConfig.maxParallelNodesRepairedPercentage",
    "nodeRepairConfig.maxUnhealthyNodeThresholdCount",
    "nodeRepairConfig.maxUnhealthyNodeThresholdPercentage",
    "nodeRepairConfig.nodeRepairConfigOverrides",
    "overrideBootstrapCommand",
    "placement",
    "placement.groupName",
    "preBootstrapCommands",
    "privateNetworking",
    "propagateASGTags",
    "releaseVersion",
    "securityGroups",
    "securityGroups.attachIDs",
    "securityGroups.withLocal",
    "securityGroups.withShared",
    "spot",
    "ssh",
    "ssh.allow",
    "ssh.enableSsm",
    "ssh.publicKey",
    "ssh.publicKeyName",
    "ssh.sourceSecurityGroupIds",
    "subnets",
    "tags",
    "taints",
    "updateConfig",
    "updateConfig.maxUnavailable",
    "updateConfig.maxUnavailablePercentage",
    "volumeEncrypted",
    "volumeIOPS",
    "volumeKmsKeyID",
    "volumeName",
    "volumeSize",
    "volumeThroughput",
    "volumeType",
]

NodeGroupPath = Literal[
    "additionalVolumes",
    "ami",
    "amiFamily",
    "asgMetricsCollection",
    "availabilityZones",
    "bottlerocket",
    "bottlerocket.enableAdminContainer",
    "bottlerocket.settings",
    "classicLoadBalancerNames",
    "clusterDNS",
    "containerRuntime",
    "desiredCapacity",
    "disableIMDSv1",
    "disablePodIMDS",
    "ebsOptimized",
    "efaEnabled",
    "enableDetailedMonitoring",
    "enclaveEnabled",
    "iam",
    "iam.attachPolicy",
    "iam.attachPolicyARNs",
    "iam.instanceProfileARN",
    "iam.instanceRoleARN",
    "iam.instanceRoleName",
    "iam.instanceRolePermissionsBoundary",
    "iam.withAddonPolicies",
    "iam.withAddonPolicies.albIngress",
    "iam.withAddonPolicies.appMesh",
    "iam.withAddonPolicies.appMeshPreview",
    "iam.withAddonPolicies.autoScaler",
    "iam.withAddonPolicies.awsLoadBalancerController",
    "iam.withAddonPolicies.certManager",
    "iam.withAddonPolicies.cloudWatch",
    "iam.withAddonPolicies.ebs",
    "iam.withAddonPolicies.efs",
    "iam.withAddonPolicies.externalDNS",
    "iam.withAddonPolicies.fsx",
    "iam.withAddonPolicies.imageBuilder",
    "iam.withAddonPolicies.xRay",
    "instanceName",
    "instancePrefix",
    "instanceSelector",
    "instanceSelector.allow",
    "instanceSelector.cpuArchitecture",
    "instanceSelector.deny",
    "instanceSelector.gpus",
    "instanceSelector.memory",
    "instanceSelector.neuron_devices",
    "instanceSelector.vCPUs",
    "instanceType",
    "instancesDistribution",
    "instancesDistribution.capacityRebalance",
    "instancesDistribution.instanceTypes",
    "instancesDistribution.maxPrice",
    "instancesDistribution.onDemandBaseCapacity",
    "instancesDistribution.onDemandPercentageAboveBaseCapacity",
    "instancesDistribution.spotAllocationStrategy",
    "instancesDistribution.spotInstancePools",
    "kubeletExtraConfig",
    "labels",
    "maxPodsPerNode",
    "maxSize",
    "minSize",
    "name",
    "overrideBootstrapCommand",
    "placement",
    "placement.groupName",
    "preBootstrapCommands",
    "privateNetworking",
    "propagateASGTags",
    "securityGroups",
    "securityGroups.attachIDs",
    "securityGroups.withLocal",
    "securityGroups.withShared",
    "ssh",
    "ssh.allow",
    "ssh.enableSsm",
    "ssh.publicKey",
    "ssh.publicKeyName",
    "ssh.sourceSecurityGroupIds",
    "subnets",
    "tags",
    "taints",
    "targetGroupARNs",
    "volumeEncrypted",
    "volumeIOPS",
    "volumeKmsKeyID",
    "volumeName",
    "volumeSize",
    "volumeThroughput",
    "volumeType",
]

RemoteNetworkPath = Literal["cidrs"]
