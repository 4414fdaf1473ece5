"""Written by `make generate` from botocore's model of eks. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Required, TypedDict, Unpack

from clusterwright.engine.cloud import Call

def associate_access_policy(**params: Unpack[AssociateAccessPolicyRequest]) -> Call: ...
def associate_encryption_config(**params: Unpack[AssociateEncryptionConfigRequest]) -> Call: ...
def associate_identity_provider_config(**params: Unpack[AssociateIdentityProviderConfigRequest]) -> Call: ...
def create_access_entry(**params: Unpack[CreateAccessEntryRequest]) -> Call: ...
def create_addon(**params: Unpack[CreateAddonRequest]) -> Call: ...
def create_cluster(**params: Unpack[CreateClusterRequest]) -> Call: ...
def create_fargate_profile(**params: Unpack[CreateFargateProfileRequest]) -> Call: ...
def create_nodegroup(**params: Unpack[CreateNodegroupRequest]) -> Call: ...
def create_pod_identity_association(**params: Unpack[CreatePodIdentityAssociationRequest]) -> Call: ...
def delete_access_entry(**params: Unpack[DeleteAccessEntryRequest]) -> Call: ...
def delete_addon(**params: Unpack[DeleteAddonRequest]) -> Call: ...
def delete_cluster(**params: Unpack[DeleteClusterRequest]) -> Call: ...
def delete_fargate_profile(**params: Unpack[DeleteFargateProfileRequest]) -> Call: ...
def delete_nodegroup(**params: Unpack[DeleteNodegroupRequest]) -> Call: ...
def delete_pod_identity_association(**params: Unpack[DeletePodIdentityAssociationRequest]) -> Call: ...
def describe_access_entry(**params: Unpack[DescribeAccessEntryRequest]) -> Call: ...
def describe_addon(**params: Unpack[DescribeAddonRequest]) -> Call: ...
def describe_addon_configuration(**params: Unpack[DescribeAddonConfigurationRequest]) -> Call: ...
def describe_addon_versions(**params: Unpack[DescribeAddonVersionsRequest]) -> Call: ...
def describe_cluster(**params: Unpack[DescribeClusterRequest]) -> Call: ...
def describe_cluster_versions(**params: Unpack[DescribeClusterVersionsRequest]) -> Call: ...
def describe_fargate_profile(**params: Unpack[DescribeFargateProfileRequest]) -> Call: ...
def describe_identity_provider_config(**params: Unpack[DescribeIdentityProviderConfigRequest]) -> Call: ...
def describe_nodegroup(**params: Unpack[DescribeNodegroupRequest]) -> Call: ...
def describe_pod_identity_association(**params: Unpack[DescribePodIdentityAssociationRequest]) -> Call: ...
def describe_update(**params: Unpack[DescribeUpdateRequest]) -> Call: ...
def disassociate_access_policy(**params: Unpack[DisassociateAccessPolicyRequest]) -> Call: ...
def disassociate_identity_provider_config(
    **params: Unpack[DisassociateIdentityProviderConfigRequest],
) -> Call: ...
def list_access_entries(**params: Unpack[ListAccessEntriesRequest]) -> Call: ...
def list_addons(**params: Unpack[ListAddonsRequest]) -> Call: ...
def list_associated_access_policies(**params: Unpack[ListAssociatedAccessPoliciesRequest]) -> Call: ...
def list_capabilities(**params: Unpack[ListCapabilitiesRequest]) -> Call: ...
def list_clusters(**params: Unpack[ListClustersRequest]) -> Call: ...
def list_fargate_profiles(**params: Unpack[ListFargateProfilesRequest]) -> Call: ...
def list_identity_provider_configs(**params: Unpack[ListIdentityProviderConfigsRequest]) -> Call: ...
def list_nodegroups(**params: Unpack[ListNodegroupsRequest]) -> Call: ...
def list_pod_identity_associations(**params: Unpack[ListPodIdentityAssociationsRequest]) -> Call: ...
def tag_resource(**params: Unpack[TagResourceRequest]) -> Call: ...
def untag_resource(**params: Unpack[UntagResourceRequest]) -> Call: ...
def update_access_entry(**params: Unpack[UpdateAccessEntryRequest]) -> Call: ...
def update_addon(**params: Unpack[UpdateAddonRequest]) -> Call: ...
def update_cluster_config(**params: Unpack[UpdateClusterConfigRequest]) -> Call: ...
def update_cluster_version(**params: Unpack[UpdateClusterVersionRequest]) -> Call: ...
def update_nodegroup_config(**params: Unpack[UpdateNodegroupConfigRequest]) -> Call: ...
def update_nodegroup_version(**params: Unpack[UpdateNodegroupVersionRequest]) -> Call: ...
def update_pod_identity_association(**params: Unpack[UpdatePodIdentityAssociationRequest]) -> Call: ...

class AccessScope(TypedDict, total=False):
    namespaces: Sequence[str] | None
    type: str | None

class AddonNamespaceConfigRequest(TypedDict, total=False):
    namespace: str | None

class AddonPodIdentityAssociations(TypedDict, total=False):
    roleArn: str | None
    serviceAccount: str | None

class AssociateAccessPolicyRequest(TypedDict, total=False):
    accessScope: Required[AccessScope]
    clusterName: Required[str]
    policyArn: Required[str]
    principalArn: Required[str]

class AssociateEncryptionConfigRequest(TypedDict, total=False):
    clientRequestToken: str | None
    clusterName: Required[str]
    encryptionConfig: Required[Sequence[EncryptionConfig]]

class AssociateIdentityProviderConfigRequest(TypedDict, total=False):
    clientRequestToken: str | None
    clusterName: Required[str]
    oidc: Required[OidcIdentityProviderConfigRequest]
    tags: Mapping[str, str] | None

class BlockStorage(TypedDict, total=False):
    enabled: bool | None

class ComputeConfigRequest(TypedDict, total=False):
    enabled: bool | None
    nodePools: Sequence[str] | None
    nodeRoleArn: str | None

class ControlPlanePlacementRequest(TypedDict, total=False):
    groupName: str | None
    spreadLevel: str | None

class ControlPlaneScalingConfig(TypedDict, total=False):
    tier: str | None

class CrdManagementConfiguration(TypedDict, total=False):
    managed: bool | None

class CreateAccessConfigRequest(TypedDict, total=False):
    authenticationMode: str | None
    bootstrapClusterCreatorAdminPermissions: bool | None

class CreateAccessEntryRequest(TypedDict, total=False):
    clientRequestToken: str | None
    clusterName: Required[str]
    kubernetesGroups: Sequence[str] | None
    principalArn: Required[str]
    tags: Mapping[str, str] | None
    type: str | None
    username: str | None

class CreateAddonRequest(TypedDict, total=False):
    addonName: Required[str]
    addonVersion: str | None
    clientRequestToken: str | None
    clusterName: Required[str]
    configurationValues: str | None
    namespaceConfig: AddonNamespaceConfigRequest | None
    podIdentityAssociations: Sequence[AddonPodIdentityAssociations] | None
    resolveConflicts: str | None
    serviceAccountRoleArn: str | None
    tags: Mapping[str, str] | None

class CreateClusterRequest(TypedDict, total=False):
    accessConfig: CreateAccessConfigRequest | None
    bootstrapSelfManagedAddons: bool | None
    clientRequestToken: str | None
    computeConfig: ComputeConfigRequest | None
    controlPlaneScalingConfig: ControlPlaneScalingConfig | None
    deletionProtection: bool | None
    encryptionConfig: Sequence[EncryptionConfig] | None
    kubeApiServerConfig: KubeApiServerConfigRequest | None
    kubeControllerManagerConfig: KubeControllerManagerConfigRequest | None
    kubeSchedulerConfig: KubeSchedulerConfigRequest | None
    kubernetesNetworkConfig: KubernetesNetworkConfigRequest | None
    logging: Logging | None
    name: Required[str]
    outpostConfig: OutpostConfigRequest | None
    remoteNetworkConfig: RemoteNetworkConfigRequest | None
    resourcesVpcConfig: Required[VpcConfigRequest]
    roleArn: Required[str]
    storageConfig: StorageConfigRequest | None
    tags: Mapping[str, str] | None
    upgradePolicy: UpgradePolicyRequest | None
    version: str | None
    zonalShiftConfig: ZonalShiftConfigRequest | None

class CreateFargateProfileRequest(TypedDict, total=False):
    clientRequestToken: str | None
    clusterName: Required[str]
    fargateProfileName: Required[str]
    podExecutionRoleArn: Required[str]
    selectors: Sequence[FargateProfileSelector] | None
    subnets: Sequence[str] | None
    tags: Mapping[str, str] | None

class CreateNodegroupRequest(TypedDict, total=False):
    amiType: str | None
    capacityType: str | None
    clientRequestToken: str | None
    clusterName: Required[str]
    diskSize: int | None
    instanceTypes: Sequence[str] | None
    labels: Mapping[str, str] | None
    launchTemplate: LaunchTemplateSpecification | None
    nodeRepairConfig: NodeRepairConfig | None
    nodeRole: Required[str]
    nodegroupName: Required[str]
    releaseVersion: str | None
    remoteAccess: RemoteAccessConfig | None
    scalingConfig: NodegroupScalingConfig | None
    subnets: Required[Sequence[str]]
    tags: Mapping[str, str] | None
    taints: Sequence[Taint] | None
    updateConfig: NodegroupUpdateConfig | None
    version: str | None
    warmPoolConfig: WarmPoolConfig | None

class CreatePodIdentityAssociationRequest(TypedDict, total=False):
    clientRequestToken: str | None
    clusterName: Required[str]
    disableSessionTags: bool | None
    namespace: Required[str]
    policy: str | None
    roleArn: Required[str]
    serviceAccount: Required[str]
    tags: Mapping[str, str] | None
    targetRoleArn: str | None
    workloadIdentityConfig: WorkloadIdentityConfigRequest | None

class DeleteAccessEntryRequest(TypedDict, total=False):
    clusterName: Required[str]
    principalArn: Required[str]

class DeleteAddonRequest(TypedDict, total=False):
    addonName: Required[str]
    clusterName: Required[str]
    preserve: bool | None

class DeleteClusterRequest(TypedDict, total=False):
    name: Required[str]

class DeleteFargateProfileRequest(TypedDict, total=False):
    clusterName: Required[str]
    fargateProfileName: Required[str]

class DeleteNodegroupRequest(TypedDict, total=False):
    clusterName: Required[str]
    nodegroupName: Required[str]

class DeletePodIdentityAssociationRequest(TypedDict, total=False):
    associationId: Required[str]
    clusterName: Required[str]

class DescribeAccessEntryRequest(TypedDict, total=False):
    clusterName: Required[str]
    principalArn: Required[str]

class DescribeAddonConfigurationRequest(TypedDict, total=False):
    addonName: Required[str]
    addonVersion: Required[str]

class DescribeAddonRequest(TypedDict, total=False):
    addonName: Required[str]
    clusterName: Required[str]

class DescribeAddonVersionsRequest(TypedDict, total=False):
    addonName: str | None
    kubernetesVersion: str | None
    maxResults: int | None
    nextToken: str | None
    owners: Sequence[str] | None
    publishers: Sequence[str] | None
    types: Sequence[str] | None

class DescribeClusterRequest(TypedDict, total=False):
    name: Required[str]

class DescribeClusterVersionsRequest(TypedDict, total=False):
    clusterType: str | None
    clusterVersions: Sequence[str] | None
    defaultOnly: bool | None
    includeAll: bool | None
    maxResults: int | None
    nextToken: str | None
    status: str | None
    versionStatus: str | None

class DescribeFargateProfileRequest(TypedDict, total=False):
    clusterName: Required[str]
    fargateProfileName: Required[str]

class DescribeIdentityProviderConfigRequest(TypedDict, total=False):
    clusterName: Required[str]
    identityProviderConfig: Required[IdentityProviderConfig]

class DescribeNodegroupRequest(TypedDict, total=False):
    clusterName: Required[str]
    nodegroupName: Required[str]

class DescribePodIdentityAssociationRequest(TypedDict, total=False):
    associationId: Required[str]
    clusterName: Required[str]

class DescribeUpdateRequest(TypedDict, total=False):
    addonName: str | None
    capabilityName: str | None
    name: Required[str]
    nodegroupName: str | None
    updateId: Required[str]

class DisassociateAccessPolicyRequest(TypedDict, total=False):
    clusterName: Required[str]
    policyArn: Required[str]
    principalArn: Required[str]

class DisassociateIdentityProviderConfigRequest(TypedDict, total=False):
    clientRequestToken: str | None
    clusterName: Required[str]
    identityProviderConfig: Required[IdentityProviderConfig]

class ElasticLoadBalancing(TypedDict, total=False):
    enabled: bool | None
    gatewayApi: GatewayApiConfiguration | None

class EncryptionConfig(TypedDict, total=False):
    provider: Provider | None
    resources: Sequence[str] | None

class EtcdPlacementRequest(TypedDict, total=False):
    spreadLevel: str | None

class FargateProfileSelector(TypedDict, total=False):
    labels: Mapping[str, str] | None
    namespace: str | None

class GatewayApiConfiguration(TypedDict, total=False):
    crds: CrdManagementConfiguration | None

class HorizontalPodAutoscalerControllerConfigRequest(TypedDict, total=False):
    horizontalPodAutoscalerSyncPeriod: str | None

class IdentityProviderConfig(TypedDict, total=False):
    name: str | None
    type: str | None

class KubeApiServerConfigRequest(TypedDict, total=False):
    eventTtl: str | None
    serviceNodePortRange: ServiceNodePortRange | None

class KubeControllerManagerConfigRequest(TypedDict, total=False):
    horizontalPodAutoscalerControllerConfig: HorizontalPodAutoscalerControllerConfigRequest | None
    podGcControllerConfig: PodGcControllerConfigRequest | None

class KubeSchedulerConfigRequest(TypedDict, total=False):
    nodeResourcesFit: NodeResourcesFitConfig | None

class KubernetesNetworkConfigRequest(TypedDict, total=False):
    elasticLoadBalancing: ElasticLoadBalancing | None
    ipFamily: str | None
    serviceIpv4Cidr: str | None

class LaunchTemplateSpecification(TypedDict, total=False):
    id: str | None
    name: str | None
    version: str | None

class ListAccessEntriesRequest(TypedDict, total=False):
    associatedPolicyArn: str | None
    clusterName: Required[str]
    maxResults: int | None
    nextToken: str | None

class ListAddonsRequest(TypedDict, total=False):
    clusterName: Required[str]
    maxResults: int | None
    nextToken: str | None

class ListAssociatedAccessPoliciesRequest(TypedDict, total=False):
    clusterName: Required[str]
    maxResults: int | None
    nextToken: str | None
    principalArn: Required[str]

class ListCapabilitiesRequest(TypedDict, total=False):
    clusterName: Required[str]
    maxResults: int | None
    nextToken: str | None

class ListClustersRequest(TypedDict, total=False):
    include: Sequence[str] | None
    maxResults: int | None
    nextToken: str | None

class ListFargateProfilesRequest(TypedDict, total=False):
    clusterName: Required[str]
    maxResults: int | None
    nextToken: str | None

class ListIdentityProviderConfigsRequest(TypedDict, total=False):
    clusterName: Required[str]
    maxResults: int | None
    nextToken: str | None

class ListNodegroupsRequest(TypedDict, total=False):
    clusterName: Required[str]
    maxResults: int | None
    nextToken: str | None

class ListPodIdentityAssociationsRequest(TypedDict, total=False):
    clusterName: Required[str]
    maxResults: int | None
    namespace: str | None
    nextToken: str | None
    serviceAccount: str | None

class LogSetup(TypedDict, total=False):
    enabled: bool | None
    types: Sequence[str] | None

class Logging(TypedDict, total=False):
    clusterLogging: Sequence[LogSetup] | None

class NodeRepairConfig(TypedDict, total=False):
    enabled: bool | None
    maxParallelNodesRepairedCount: int | None
    maxParallelNodesRepairedPercentage: int | None
    maxUnhealthyNodeThresholdCount: int | None
    maxUnhealthyNodeThresholdPercentage: int | None
    nodeRepairConfigOverrides: Sequence[NodeRepairConfigOverrides] | None

class NodeRepairConfigOverrides(TypedDict, total=False):
    minRepairWaitTimeMins: int | None
    nodeMonitoringCondition: str | None
    nodeUnhealthyReason: str | None
    repairAction: str | None

class NodeResourcesFitConfig(TypedDict, total=False):
    scoringStrategy: ScoringStrategy | None

class NodegroupScalingConfig(TypedDict, total=False):
    desiredSize: int | None
    maxSize: int | None
    minSize: int | None

class NodegroupUpdateConfig(TypedDict, total=False):
    maxUnavailable: int | None
    maxUnavailablePercentage: int | None
    updateStrategy: str | None

class OidcIdentityProviderConfigRequest(TypedDict, total=False):
    clientId: str | None
    groupsClaim: str | None
    groupsPrefix: str | None
    identityProviderConfigName: str | None
    issuerUrl: str | None
    requiredClaims: Mapping[str, str] | None
    usernameClaim: str | None
    usernamePrefix: str | None

class OutpostConfigRequest(TypedDict, total=False):
    controlPlaneInstanceType: str | None
    controlPlanePlacement: ControlPlanePlacementRequest | None
    etcdInstanceType: str | None
    etcdPlacement: EtcdPlacementRequest | None
    outpostArns: Sequence[str] | None

class PodGcControllerConfigRequest(TypedDict, total=False):
    terminatedPodGcThreshold: int | None

class Provider(TypedDict, total=False):
    keyArn: str | None

class RemoteAccessConfig(TypedDict, total=False):
    ec2SshKey: str | None
    sourceSecurityGroups: Sequence[str] | None

class RemoteNetworkConfigRequest(TypedDict, total=False):
    remoteNodeNetworks: Sequence[RemoteNodeNetwork] | None
    remotePodNetworks: Sequence[RemotePodNetwork] | None

class RemoteNodeNetwork(TypedDict, total=False):
    cidrs: Sequence[str] | None

class RemotePodNetwork(TypedDict, total=False):
    cidrs: Sequence[str] | None

class ResourceWeight(TypedDict, total=False):
    name: str | None
    weight: int | None

class RollbackConfig(TypedDict, total=False):
    timeoutMinutes: int | None

class ScoringStrategy(TypedDict, total=False):
    resources: Sequence[ResourceWeight] | None
    type: str | None

class ServiceNodePortRange(TypedDict, total=False):
    maxPort: int | None
    minPort: int | None

class StorageConfigRequest(TypedDict, total=False):
    blockStorage: BlockStorage | None

class TagResourceRequest(TypedDict, total=False):
    resourceArn: Required[str]
    tags: Required[Mapping[str, str]]

class Taint(TypedDict, total=False):
    effect: str | None
    key: str | None
    value: str | None

class UntagResourceRequest(TypedDict, total=False):
    resourceArn: Required[str]
    tagKeys: Required[Sequence[str]]

class UpdateAccessConfigRequest(TypedDict, total=False):
    authenticationMode: str | None

class UpdateAccessEntryRequest(TypedDict, total=False):
    clientRequestToken: str | None
    clusterName: Required[str]
    kubernetesGroups: Sequence[str] | None
    principalArn: Required[str]
    username: str | None

class UpdateAddonRequest(TypedDict, total=False):
    addonName: Required[str]
    addonVersion: str | None
    clientRequestToken: str | None
    clusterName: Required[str]
    configurationValues: str | None
    podIdentityAssociations: Sequence[AddonPodIdentityAssociations] | None
    resolveConflicts: str | None
    serviceAccountRoleArn: str | None

class UpdateClusterConfigRequest(TypedDict, total=False):
    accessConfig: UpdateAccessConfigRequest | None
    clientRequestToken: str | None
    computeConfig: ComputeConfigRequest | None
    controlPlaneScalingConfig: ControlPlaneScalingConfig | None
    deletionProtection: bool | None
    kubeApiServerConfig: KubeApiServerConfigRequest | None
    kubeControllerManagerConfig: KubeControllerManagerConfigRequest | None
    kubeSchedulerConfig: KubeSchedulerConfigRequest | None
    kubernetesNetworkConfig: KubernetesNetworkConfigRequest | None
    logging: Logging | None
    name: Required[str]
    remoteNetworkConfig: RemoteNetworkConfigRequest | None
    resourcesVpcConfig: VpcConfigRequest | None
    storageConfig: StorageConfigRequest | None
    upgradePolicy: UpgradePolicyRequest | None
    zonalShiftConfig: ZonalShiftConfigRequest | None

class UpdateClusterVersionRequest(TypedDict, total=False):
    clientRequestToken: str | None
    force: bool | None
    name: Required[str]
    rollbackConfig: RollbackConfig | None
    version: Required[str]

class UpdateLabelsPayload(TypedDict, total=False):
    addOrUpdateLabels: Mapping[str, str] | None
    removeLabels: Sequence[str] | None

class UpdateNodegroupConfigRequest(TypedDict, total=False):
    clientRequestToken: str | None
    clusterName: Required[str]
    labels: UpdateLabelsPayload | None
    nodeRepairConfig: NodeRepairConfig | None
    nodegroupName: Required[str]
    scalingConfig: NodegroupScalingConfig | None
    taints: UpdateTaintsPayload | None
    updateConfig: NodegroupUpdateConfig | None
    warmPoolConfig: WarmPoolConfig | None

class UpdateNodegroupVersionRequest(TypedDict, total=False):
    clientRequestToken: str | None
    clusterName: Required[str]
    force: bool | None
    launchTemplate: LaunchTemplateSpecification | None
    nodegroupName: Required[str]
    releaseVersion: str | None
    version: str | None

class UpdatePodIdentityAssociationRequest(TypedDict, total=False):
    associationId: Required[str]
    clientRequestToken: str | None
    clusterName: Required[str]
    disableSessionTags: bool | None
    policy: str | None
    roleArn: str | None
    targetRoleArn: str | None
    workloadIdentityConfig: WorkloadIdentityConfigRequest | None

class UpdateTaintsPayload(TypedDict, total=False):
    addOrUpdateTaints: Sequence[Taint] | None
    removeTaints: Sequence[Taint] | None

class UpgradePolicyRequest(TypedDict, total=False):
    supportType: str | None

class VpcConfigRequest(TypedDict, total=False):
    controlPlaneEgressMode: str | None
    endpointPrivateAccess: bool | None
    endpointPublicAccess: bool | None
    publicAccessCidrs: Sequence[str] | None
    securityGroupIds: Sequence[str] | None
    subnetIds: Sequence[str] | None

class WarmPoolConfig(TypedDict, total=False):
    enabled: bool | None
    maxGroupPreparedCapacity: int | None
    minSize: int | None
    poolState: str | None
    reuseOnScaleIn: bool | None

class WorkloadIdentityConfigRequest(TypedDict, total=False):
    enabled: bool | None
    providerArn: str | None
    templateArn: str | None

class ZonalShiftConfigRequest(TypedDict, total=False):
    enabled: bool | None
