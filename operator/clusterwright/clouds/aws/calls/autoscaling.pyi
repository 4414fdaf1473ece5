"""Written by `make generate` from botocore's model of autoscaling. Do not edit."""

from collections.abc import Sequence
from typing import Required, TypedDict, Unpack

from clusterwright.engine.cloud import Call

def attach_load_balancer_target_groups(**params: Unpack[AttachLoadBalancerTargetGroupsType]) -> Call: ...
def attach_load_balancers(**params: Unpack[AttachLoadBalancersType]) -> Call: ...
def create_auto_scaling_group(**params: Unpack[CreateAutoScalingGroupType]) -> Call: ...
def create_or_update_tags(**params: Unpack[CreateOrUpdateTagsType]) -> Call: ...
def delete_auto_scaling_group(**params: Unpack[DeleteAutoScalingGroupType]) -> Call: ...
def delete_tags(**params: Unpack[DeleteTagsType]) -> Call: ...
def describe_auto_scaling_groups(**params: Unpack[AutoScalingGroupNamesType]) -> Call: ...
def describe_scaling_activities(**params: Unpack[DescribeScalingActivitiesType]) -> Call: ...
def detach_load_balancer_target_groups(**params: Unpack[DetachLoadBalancerTargetGroupsType]) -> Call: ...
def detach_load_balancers(**params: Unpack[DetachLoadBalancersType]) -> Call: ...
def disable_metrics_collection(**params: Unpack[DisableMetricsCollectionQuery]) -> Call: ...
def enable_metrics_collection(**params: Unpack[EnableMetricsCollectionQuery]) -> Call: ...
def enter_standby(**params: Unpack[EnterStandbyQuery]) -> Call: ...
def exit_standby(**params: Unpack[ExitStandbyQuery]) -> Call: ...
def terminate_instance_in_auto_scaling_group(
    **params: Unpack[TerminateInstanceInAutoScalingGroupType],
) -> Call: ...
def update_auto_scaling_group(**params: Unpack[UpdateAutoScalingGroupType]) -> Call: ...

class AcceleratorCountRequest(TypedDict, total=False):
    Max: int | None
    Min: int | None

class AcceleratorTotalMemoryMiBRequest(TypedDict, total=False):
    Max: int | None
    Min: int | None

class AttachLoadBalancerTargetGroupsType(TypedDict, total=False):
    AutoScalingGroupName: Required[str]
    TargetGroupARNs: Required[Sequence[str]]

class AttachLoadBalancersType(TypedDict, total=False):
    AutoScalingGroupName: Required[str]
    LoadBalancerNames: Required[Sequence[str]]

class AutoScalingGroupNamesType(TypedDict, total=False):
    AutoScalingGroupNames: Sequence[str] | None
    Filters: Sequence[Filter] | None
    IncludeInstances: bool | None
    IncludeManagedResources: bool | None
    MaxRecords: int | None
    NextToken: str | None

class AvailabilityZoneDistribution(TypedDict, total=False):
    CapacityDistributionStrategy: str | None

class AvailabilityZoneImpairmentPolicy(TypedDict, total=False):
    ImpairedZoneHealthCheckBehavior: str | None
    ZonalShiftEnabled: bool | None

class BaselineEbsBandwidthMbpsRequest(TypedDict, total=False):
    Max: int | None
    Min: int | None

class BaselinePerformanceFactorsRequest(TypedDict, total=False):
    Cpu: CpuPerformanceFactorRequest | None

class CapacityReservationSpecification(TypedDict, total=False):
    CapacityReservationPreference: str | None
    CapacityReservationTarget: CapacityReservationTarget | None

class CapacityReservationTarget(TypedDict, total=False):
    CapacityReservationIds: Sequence[str] | None
    CapacityReservationResourceGroupArns: Sequence[str] | None

class CpuPerformanceFactorRequest(TypedDict, total=False):
    References: Sequence[PerformanceFactorReferenceRequest] | None

class CreateAutoScalingGroupType(TypedDict, total=False):
    AutoScalingGroupName: Required[str]
    AvailabilityZoneDistribution: AvailabilityZoneDistribution | None
    AvailabilityZoneIds: Sequence[str] | None
    AvailabilityZoneImpairmentPolicy: AvailabilityZoneImpairmentPolicy | None
    AvailabilityZones: Sequence[str] | None
    CapacityRebalance: bool | None
    CapacityReservationSpecification: CapacityReservationSpecification | None
    Context: str | None
    DefaultCooldown: int | None
    DefaultInstanceWarmup: int | None
    DeletionProtection: str | None
    DesiredCapacity: int | None
    DesiredCapacityType: str | None
    HealthCheckGracePeriod: int | None
    HealthCheckType: str | None
    InstanceId: str | None
    InstanceLifecyclePolicy: InstanceLifecyclePolicy | None
    InstanceMaintenancePolicy: InstanceMaintenancePolicy | None
    LaunchConfigurationName: str | None
    LaunchTemplate: LaunchTemplateSpecification | None
    LifecycleHookSpecificationList: Sequence[LifecycleHookSpecification] | None
    LoadBalancerNames: Sequence[str] | None
    MaxInstanceLifetime: int | None
    MaxSize: Required[int]
    MinSize: Required[int]
    MixedInstancesPolicy: MixedInstancesPolicy | None
    NewInstancesProtectedFromScaleIn: bool | None
    Operator: Operator | None
    PlacementGroup: str | None
    ServiceLinkedRoleARN: str | None
    SkipZonalShiftValidation: bool | None
    Tags: Sequence[Tag] | None
    TargetGroupARNs: Sequence[str] | None
    TerminationPolicies: Sequence[str] | None
    TrafficSources: Sequence[TrafficSourceIdentifier] | None
    VPCZoneIdentifier: str | None

class CreateOrUpdateTagsType(TypedDict, total=False):
    Tags: Required[Sequence[Tag]]

class DeleteAutoScalingGroupType(TypedDict, total=False):
    AutoScalingGroupName: Required[str]
    ForceDelete: bool | None

class DeleteTagsType(TypedDict, total=False):
    Tags: Required[Sequence[Tag]]

class DescribeScalingActivitiesType(TypedDict, total=False):
    ActivityIds: Sequence[str] | None
    AutoScalingGroupName: str | None
    Filters: Sequence[Filter] | None
    IncludeDeletedGroups: bool | None
    IncludeManagedResources: bool | None
    MaxRecords: int | None
    NextToken: str | None

class DetachLoadBalancerTargetGroupsType(TypedDict, total=False):
    AutoScalingGroupName: Required[str]
    TargetGroupARNs: Required[Sequence[str]]

class DetachLoadBalancersType(TypedDict, total=False):
    AutoScalingGroupName: Required[str]
    LoadBalancerNames: Required[Sequence[str]]

class DisableMetricsCollectionQuery(TypedDict, total=False):
    AutoScalingGroupName: Required[str]
    Metrics: Sequence[str] | None

class DistributionSegment(TypedDict, total=False):
    TargetCapacityTypes: Sequence[str] | None

class EnableMetricsCollectionQuery(TypedDict, total=False):
    AutoScalingGroupName: Required[str]
    Granularity: Required[str]
    Metrics: Sequence[str] | None

class EnterStandbyQuery(TypedDict, total=False):
    AutoScalingGroupName: Required[str]
    InstanceIds: Sequence[str] | None
    ShouldDecrementDesiredCapacity: Required[bool]

class ExitStandbyQuery(TypedDict, total=False):
    AutoScalingGroupName: Required[str]
    InstanceIds: Sequence[str] | None

class Filter(TypedDict, total=False):
    Name: str | None
    Values: Sequence[str] | None

class InstanceLifecyclePolicy(TypedDict, total=False):
    RetentionTriggers: RetentionTriggers | None

class InstanceMaintenancePolicy(TypedDict, total=False):
    MaxHealthyPercentage: int | None
    MinHealthyPercentage: int | None

class InstanceRequirements(TypedDict, total=False):
    AcceleratorCount: AcceleratorCountRequest | None
    AcceleratorManufacturers: Sequence[str] | None
    AcceleratorNames: Sequence[str] | None
    AcceleratorTotalMemoryMiB: AcceleratorTotalMemoryMiBRequest | None
    AcceleratorTypes: Sequence[str] | None
    AllowedInstanceTypes: Sequence[str] | None
    BareMetal: str | None
    BaselineEbsBandwidthMbps: BaselineEbsBandwidthMbpsRequest | None
    BaselinePerformanceFactors: BaselinePerformanceFactorsRequest | None
    BurstablePerformance: str | None
    CpuManufacturers: Sequence[str] | None
    ExcludedInstanceTypes: Sequence[str] | None
    InstanceGenerations: Sequence[str] | None
    LocalStorage: str | None
    LocalStorageTypes: Sequence[str] | None
    MaxSpotPriceAsPercentageOfOptimalOnDemandPrice: int | None
    MemoryGiBPerVCpu: MemoryGiBPerVCpuRequest | None
    MemoryMiB: MemoryMiBRequest | None
    NetworkBandwidthGbps: NetworkBandwidthGbpsRequest | None
    NetworkInterfaceCount: NetworkInterfaceCountRequest | None
    OnDemandMaxPricePercentageOverLowestPrice: int | None
    RequireHibernateSupport: bool | None
    SpotMaxPricePercentageOverLowestPrice: int | None
    TotalLocalStorageGB: TotalLocalStorageGBRequest | None
    VCpuCount: VCpuCountRequest | None

class InstancesDistribution(TypedDict, total=False):
    DistributionSegments: Sequence[DistributionSegment] | None
    OnDemandAllocationStrategy: str | None
    OnDemandBaseCapacity: int | None
    OnDemandPercentageAboveBaseCapacity: int | None
    SpotAllocationStrategy: str | None
    SpotInstancePools: int | None
    SpotMaxPrice: str | None

class LaunchTemplate(TypedDict, total=False):
    LaunchTemplateSpecification: LaunchTemplateSpecification | None
    Overrides: Sequence[LaunchTemplateOverrides] | None

class LaunchTemplateOverrides(TypedDict, total=False):
    ImageId: str | None
    InstanceRequirements: InstanceRequirements | None
    InstanceType: str | None
    LaunchTemplateSpecification: LaunchTemplateSpecification | None
    WeightedCapacity: str | None

class LaunchTemplateSpecification(TypedDict, total=False):
    LaunchTemplateId: str | None
    LaunchTemplateName: str | None
    Version: str | None

class LifecycleHookSpecification(TypedDict, total=False):
    DefaultResult: str | None
    HeartbeatTimeout: int | None
    LifecycleHookName: str | None
    LifecycleTransition: str | None
    NotificationMetadata: str | None
    NotificationTargetARN: str | None
    RoleARN: str | None

class MemoryGiBPerVCpuRequest(TypedDict, total=False):
    Max: float | None
    Min: float | None

class MemoryMiBRequest(TypedDict, total=False):
    Max: int | None
    Min: int | None

class MixedInstancesPolicy(TypedDict, total=False):
    InstancesDistribution: InstancesDistribution | None
    LaunchTemplate: LaunchTemplate | None

class NetworkBandwidthGbpsRequest(TypedDict, total=False):
    Max: float | None
    Min: float | None

class NetworkInterfaceCountRequest(TypedDict, total=False):
    Max: int | None
    Min: int | None

class Operator(TypedDict, total=False):
    Principal: str | None

class PerformanceFactorReferenceRequest(TypedDict, total=False):
    InstanceFamily: str | None

class RetentionTriggers(TypedDict, total=False):
    TerminateHookAbandon: str | None

class Tag(TypedDict, total=False):
    Key: str | None
    PropagateAtLaunch: bool | None
    ResourceId: str | None
    ResourceType: str | None
    Value: str | None

class TerminateInstanceInAutoScalingGroupType(TypedDict, total=False):
    AutoScalingGroupName: str | None
    InstanceId: str | None
    InstanceIds: Sequence[str] | None
    ShouldDecrementDesiredCapacity: Required[bool]

class TotalLocalStorageGBRequest(TypedDict, total=False):
    Max: float | None
    Min: float | None

class TrafficSourceIdentifier(TypedDict, total=False):
    Identifier: str | None
    Type: str | None

class UpdateAutoScalingGroupType(TypedDict, total=False):
    AutoScalingGroupName: Required[str]
    AvailabilityZoneDistribution: AvailabilityZoneDistribution | None
    AvailabilityZoneIds: Sequence[str] | None
    AvailabilityZoneImpairmentPolicy: AvailabilityZoneImpairmentPolicy | None
    AvailabilityZones: Sequence[str] | None
    CapacityRebalance: bool | None
    CapacityReservationSpecification: CapacityReservationSpecification | None
    Context: str | None
    DefaultCooldown: int | None
    DefaultInstanceWarmup: int | None
    DeletionProtection: str | None
    DesiredCapacity: int | None
    DesiredCapacityType: str | None
    HealthCheckGracePeriod: int | None
    HealthCheckType: str | None
    InstanceLifecyclePolicy: InstanceLifecyclePolicy | None
    InstanceMaintenancePolicy: InstanceMaintenancePolicy | None
    LaunchConfigurationName: str | None
    LaunchTemplate: LaunchTemplateSpecification | None
    MaxInstanceLifetime: int | None
    MaxSize: int | None
    MinSize: int | None
    MixedInstancesPolicy: MixedInstancesPolicy | None
    NewInstancesProtectedFromScaleIn: bool | None
    PlacementGroup: str | None
    ServiceLinkedRoleARN: str | None
    SkipZonalShiftValidation: bool | None
    TerminationPolicies: Sequence[str] | None
    VPCZoneIdentifier: str | None

class VCpuCountRequest(TypedDict, total=False):
    Max: int | None
    Min: int | None
