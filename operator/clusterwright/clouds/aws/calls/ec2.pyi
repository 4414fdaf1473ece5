"""Written by `make generate` from botocore's model of ec2. Do not edit."""

from collections.abc import Sequence
from datetime import datetime
from typing import Required, TypedDict, Unpack

from clusterwright.engine.cloud import Call

def allocate_address(**params: Unpack[AllocateAddressRequest]) -> Call: ...
def associate_route_table(**params: Unpack[AssociateRouteTableRequest]) -> Call: ...
def associate_subnet_cidr_block(**params: Unpack[AssociateSubnetCidrBlockRequest]) -> Call: ...
def associate_vpc_cidr_block(**params: Unpack[AssociateVpcCidrBlockRequest]) -> Call: ...
def attach_internet_gateway(**params: Unpack[AttachInternetGatewayRequest]) -> Call: ...
def authorize_security_group_ingress(**params: Unpack[AuthorizeSecurityGroupIngressRequest]) -> Call: ...
def create_internet_gateway(**params: Unpack[CreateInternetGatewayRequest]) -> Call: ...
def create_launch_template(**params: Unpack[CreateLaunchTemplateRequest]) -> Call: ...
def create_launch_template_version(**params: Unpack[CreateLaunchTemplateVersionRequest]) -> Call: ...
def create_nat_gateway(**params: Unpack[CreateNatGatewayRequest]) -> Call: ...
def create_route(**params: Unpack[CreateRouteRequest]) -> Call: ...
def create_route_table(**params: Unpack[CreateRouteTableRequest]) -> Call: ...
def create_security_group(**params: Unpack[CreateSecurityGroupRequest]) -> Call: ...
def create_subnet(**params: Unpack[CreateSubnetRequest]) -> Call: ...
def create_tags(**params: Unpack[CreateTagsRequest]) -> Call: ...
def create_vpc(**params: Unpack[CreateVpcRequest]) -> Call: ...
def create_vpc_endpoint(**params: Unpack[CreateVpcEndpointRequest]) -> Call: ...
def delete_internet_gateway(**params: Unpack[DeleteInternetGatewayRequest]) -> Call: ...
def delete_key_pair(**params: Unpack[DeleteKeyPairRequest]) -> Call: ...
def delete_launch_template(**params: Unpack[DeleteLaunchTemplateRequest]) -> Call: ...
def delete_nat_gateway(**params: Unpack[DeleteNatGatewayRequest]) -> Call: ...
def delete_network_interface(**params: Unpack[DeleteNetworkInterfaceRequest]) -> Call: ...
def delete_route(**params: Unpack[DeleteRouteRequest]) -> Call: ...
def delete_route_table(**params: Unpack[DeleteRouteTableRequest]) -> Call: ...
def delete_security_group(**params: Unpack[DeleteSecurityGroupRequest]) -> Call: ...
def delete_subnet(**params: Unpack[DeleteSubnetRequest]) -> Call: ...
def delete_tags(**params: Unpack[DeleteTagsRequest]) -> Call: ...
def delete_vpc(**params: Unpack[DeleteVpcRequest]) -> Call: ...
def delete_vpc_endpoints(**params: Unpack[DeleteVpcEndpointsRequest]) -> Call: ...
def describe_addresses(**params: Unpack[DescribeAddressesRequest]) -> Call: ...
def describe_availability_zones(**params: Unpack[DescribeAvailabilityZonesRequest]) -> Call: ...
def describe_images(**params: Unpack[DescribeImagesRequest]) -> Call: ...
def describe_instance_type_offerings(**params: Unpack[DescribeInstanceTypeOfferingsRequest]) -> Call: ...
def describe_instance_types(**params: Unpack[DescribeInstanceTypesRequest]) -> Call: ...
def describe_instances(**params: Unpack[DescribeInstancesRequest]) -> Call: ...
def describe_internet_gateways(**params: Unpack[DescribeInternetGatewaysRequest]) -> Call: ...
def describe_key_pairs(**params: Unpack[DescribeKeyPairsRequest]) -> Call: ...
def describe_launch_template_versions(**params: Unpack[DescribeLaunchTemplateVersionsRequest]) -> Call: ...
def describe_launch_templates(**params: Unpack[DescribeLaunchTemplatesRequest]) -> Call: ...
def describe_nat_gateways(**params: Unpack[DescribeNatGatewaysRequest]) -> Call: ...
def describe_network_interfaces(**params: Unpack[DescribeNetworkInterfacesRequest]) -> Call: ...
def describe_route_tables(**params: Unpack[DescribeRouteTablesRequest]) -> Call: ...
def describe_security_groups(**params: Unpack[DescribeSecurityGroupsRequest]) -> Call: ...
def describe_subnets(**params: Unpack[DescribeSubnetsRequest]) -> Call: ...
def describe_vpc_attribute(**params: Unpack[DescribeVpcAttributeRequest]) -> Call: ...
def describe_vpc_endpoint_services(**params: Unpack[DescribeVpcEndpointServicesRequest]) -> Call: ...
def describe_vpc_endpoints(**params: Unpack[DescribeVpcEndpointsRequest]) -> Call: ...
def describe_vpcs(**params: Unpack[DescribeVpcsRequest]) -> Call: ...
def detach_internet_gateway(**params: Unpack[DetachInternetGatewayRequest]) -> Call: ...
def disassociate_route_table(**params: Unpack[DisassociateRouteTableRequest]) -> Call: ...
def import_key_pair(**params: Unpack[ImportKeyPairRequest]) -> Call: ...
def modify_subnet_attribute(**params: Unpack[ModifySubnetAttributeRequest]) -> Call: ...
def modify_vpc_attribute(**params: Unpack[ModifyVpcAttributeRequest]) -> Call: ...
def modify_vpc_endpoint(**params: Unpack[ModifyVpcEndpointRequest]) -> Call: ...
def release_address(**params: Unpack[ReleaseAddressRequest]) -> Call: ...
def replace_route(**params: Unpack[ReplaceRouteRequest]) -> Call: ...
def replace_route_table_association(**params: Unpack[ReplaceRouteTableAssociationRequest]) -> Call: ...
def revoke_security_group_egress(**params: Unpack[RevokeSecurityGroupEgressRequest]) -> Call: ...
def revoke_security_group_ingress(**params: Unpack[RevokeSecurityGroupIngressRequest]) -> Call: ...

class AcceleratorCountRequest(TypedDict, total=False):
    Max: int | None
    Min: int | None

class AcceleratorTotalMemoryMiBRequest(TypedDict, total=False):
    Max: int | None
    Min: int | None

class AllocateAddressRequest(TypedDict, total=False):
    Address: str | None
    CustomerOwnedIpv4Pool: str | None
    Domain: str | None
    DryRun: bool | None
    IpamPoolId: str | None
    NetworkBorderGroup: str | None
    PublicIpv4Pool: str | None
    TagSpecifications: Sequence[TagSpecification] | None

class AssociateRouteTableRequest(TypedDict, total=False):
    DryRun: bool | None
    GatewayId: str | None
    PublicIpv4Pool: str | None
    RouteTableId: Required[str]
    SubnetId: str | None

class AssociateSubnetCidrBlockRequest(TypedDict, total=False):
    Ipv6CidrBlock: str | None
    Ipv6IpamPoolId: str | None
    Ipv6NetmaskLength: int | None
    SubnetId: Required[str]

class AssociateVpcCidrBlockRequest(TypedDict, total=False):
    AmazonProvidedIpv6CidrBlock: bool | None
    CidrBlock: str | None
    Ipv4IpamPoolId: str | None
    Ipv4NetmaskLength: int | None
    Ipv6CidrBlock: str | None
    Ipv6CidrBlockNetworkBorderGroup: str | None
    Ipv6IpamPoolId: str | None
    Ipv6NetmaskLength: int | None
    Ipv6Pool: str | None
    VpcId: Required[str]

class AttachInternetGatewayRequest(TypedDict, total=False):
    DryRun: bool | None
    InternetGatewayId: Required[str]
    VpcId: Required[str]

class AttributeBooleanValue(TypedDict, total=False):
    Value: bool | None

class AuthorizeSecurityGroupIngressRequest(TypedDict, total=False):
    CidrIp: str | None
    DryRun: bool | None
    FromPort: int | None
    GroupId: str | None
    GroupName: str | None
    IpPermissions: Sequence[IpPermission] | None
    IpProtocol: str | None
    SourceSecurityGroupName: str | None
    SourceSecurityGroupOwnerId: str | None
    TagSpecifications: Sequence[TagSpecification] | None
    ToPort: int | None

class AvailabilityZoneAddress(TypedDict, total=False):
    AllocationIds: Sequence[str] | None
    AvailabilityZone: str | None
    AvailabilityZoneId: str | None

class BaselineEbsBandwidthMbpsRequest(TypedDict, total=False):
    Max: int | None
    Min: int | None

class BaselinePerformanceFactorsRequest(TypedDict, total=False):
    Cpu: CpuPerformanceFactorRequest | None

class CapacityReservationTarget(TypedDict, total=False):
    CapacityReservationId: str | None
    CapacityReservationResourceGroupArn: str | None

class ConnectionTrackingSpecificationRequest(TypedDict, total=False):
    TcpEstablishedTimeout: int | None
    UdpStreamTimeout: int | None
    UdpTimeout: int | None

class CpuPerformanceFactorRequest(TypedDict, total=False):
    References: Sequence[PerformanceFactorReferenceRequest] | None

class CreateInternetGatewayRequest(TypedDict, total=False):
    DryRun: bool | None
    TagSpecifications: Sequence[TagSpecification] | None

class CreateLaunchTemplateRequest(TypedDict, total=False):
    ClientToken: str | None
    DryRun: bool | None
    LaunchTemplateData: Required[RequestLaunchTemplateData]
    LaunchTemplateName: Required[str]
    Operator: OperatorRequest | None
    TagSpecifications: Sequence[TagSpecification] | None
    VersionDescription: str | None

class CreateLaunchTemplateVersionRequest(TypedDict, total=False):
    ClientToken: str | None
    DryRun: bool | None
    LaunchTemplateData: Required[RequestLaunchTemplateData]
    LaunchTemplateId: str | None
    LaunchTemplateName: str | None
    ResolveAlias: bool | None
    SourceVersion: str | None
    VersionDescription: str | None

class CreateNatGatewayRequest(TypedDict, total=False):
    AllocationId: str | None
    AvailabilityMode: str | None
    AvailabilityZoneAddresses: Sequence[AvailabilityZoneAddress] | None
    ClientToken: str | None
    ConnectivityType: str | None
    DryRun: bool | None
    PrivateIpAddress: str | None
    SecondaryAllocationIds: Sequence[str] | None
    SecondaryPrivateIpAddressCount: int | None
    SecondaryPrivateIpAddresses: Sequence[str] | None
    SubnetId: str | None
    TagSpecifications: Sequence[TagSpecification] | None
    VpcId: str | None

class CreateRouteRequest(TypedDict, total=False):
    CarrierGatewayId: str | None
    CoreNetworkArn: str | None
    DestinationCidrBlock: str | None
    DestinationIpv6CidrBlock: str | None
    DestinationPrefixListId: str | None
    DryRun: bool | None
    EgressOnlyInternetGatewayId: str | None
    GatewayId: str | None
    InstanceId: str | None
    LocalGatewayId: str | None
    NatGatewayId: str | None
    NetworkInterfaceId: str | None
    OdbNetworkArn: str | None
    RouteTableId: Required[str]
    TransitGatewayId: str | None
    VpcEndpointId: str | None
    VpcPeeringConnectionId: str | None

class CreateRouteTableRequest(TypedDict, total=False):
    ClientToken: str | None
    DryRun: bool | None
    TagSpecifications: Sequence[TagSpecification] | None
    VpcId: Required[str]

class CreateSecurityGroupRequest(TypedDict, total=False):
    Description: Required[str]
    DryRun: bool | None
    GroupName: Required[str]
    MaxRules: int | None
    TagSpecifications: Sequence[TagSpecification] | None
    VpcId: str | None

class CreateSubnetRequest(TypedDict, total=False):
    AvailabilityZone: str | None
    AvailabilityZoneId: str | None
    CidrBlock: str | None
    DryRun: bool | None
    Ipv4IpamPoolId: str | None
    Ipv4NetmaskLength: int | None
    Ipv6CidrBlock: str | None
    Ipv6IpamPoolId: str | None
    Ipv6Native: bool | None
    Ipv6NetmaskLength: int | None
    OutpostArn: str | None
    TagSpecifications: Sequence[TagSpecification] | None
    VpcId: Required[str]

class CreateTagsRequest(TypedDict, total=False):
    DryRun: bool | None
    Resources: Required[Sequence[str]]
    Tags: Required[Sequence[Tag]]

class CreateVpcEndpointRequest(TypedDict, total=False):
    ClientToken: str | None
    DnsOptions: DnsOptionsSpecification | None
    DryRun: bool | None
    IpAddressType: str | None
    PolicyDocument: str | None
    PrivateDnsEnabled: bool | None
    ResourceConfigurationArn: str | None
    RouteTableIds: Sequence[str] | None
    SecurityGroupIds: Sequence[str] | None
    ServiceName: str | None
    ServiceNetworkArn: str | None
    ServiceRegion: str | None
    SubnetConfigurations: Sequence[SubnetConfiguration] | None
    SubnetIds: Sequence[str] | None
    TagSpecifications: Sequence[TagSpecification] | None
    VpcEndpointType: str | None
    VpcId: Required[str]

class CreateVpcRequest(TypedDict, total=False):
    AmazonProvidedIpv6CidrBlock: bool | None
    CidrBlock: str | None
    DryRun: bool | None
    InstanceTenancy: str | None
    Ipv4IpamPoolId: str | None
    Ipv4NetmaskLength: int | None
    Ipv6CidrBlock: str | None
    Ipv6CidrBlockNetworkBorderGroup: str | None
    Ipv6IpamPoolId: str | None
    Ipv6NetmaskLength: int | None
    Ipv6Pool: str | None
    TagSpecifications: Sequence[TagSpecification] | None
    VpcEncryptionControl: VpcEncryptionControlConfiguration | None

class CreditSpecificationRequest(TypedDict, total=False):
    CpuCredits: str | None

class DeleteInternetGatewayRequest(TypedDict, total=False):
    DryRun: bool | None
    InternetGatewayId: Required[str]

class DeleteKeyPairRequest(TypedDict, total=False):
    DryRun: bool | None
    KeyName: str | None
    KeyPairId: str | None

class DeleteLaunchTemplateRequest(TypedDict, total=False):
    DryRun: bool | None
    LaunchTemplateId: str | None
    LaunchTemplateName: str | None

class DeleteNatGatewayRequest(TypedDict, total=False):
    DryRun: bool | None
    NatGatewayId: Required[str]

class DeleteNetworkInterfaceRequest(TypedDict, total=False):
    DryRun: bool | None
    NetworkInterfaceId: Required[str]

class DeleteRouteRequest(TypedDict, total=False):
    DestinationCidrBlock: str | None
    DestinationIpv6CidrBlock: str | None
    DestinationPrefixListId: str | None
    DryRun: bool | None
    RouteTableId: Required[str]

class DeleteRouteTableRequest(TypedDict, total=False):
    DryRun: bool | None
    RouteTableId: Required[str]

class DeleteSecurityGroupRequest(TypedDict, total=False):
    DryRun: bool | None
    GroupId: str | None
    GroupName: str | None

class DeleteSubnetRequest(TypedDict, total=False):
    DryRun: bool | None
    SubnetId: Required[str]

class DeleteTagsRequest(TypedDict, total=False):
    DryRun: bool | None
    Resources: Required[Sequence[str]]
    Tags: Sequence[Tag] | None

class DeleteVpcEndpointsRequest(TypedDict, total=False):
    DryRun: bool | None
    VpcEndpointIds: Required[Sequence[str]]

class DeleteVpcRequest(TypedDict, total=False):
    DryRun: bool | None
    VpcId: Required[str]

class DescribeAddressesRequest(TypedDict, total=False):
    AllocationIds: Sequence[str] | None
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    PublicIps: Sequence[str] | None

class DescribeAvailabilityZonesRequest(TypedDict, total=False):
    AllAvailabilityZones: bool | None
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    ZoneIds: Sequence[str] | None
    ZoneNames: Sequence[str] | None

class DescribeImagesRequest(TypedDict, total=False):
    DryRun: bool | None
    ExecutableUsers: Sequence[str] | None
    Filters: Sequence[Filter] | None
    ImageIds: Sequence[str] | None
    IncludeDeprecated: bool | None
    IncludeDisabled: bool | None
    MaxResults: int | None
    NextToken: str | None
    Owners: Sequence[str] | None

class DescribeInstanceTypeOfferingsRequest(TypedDict, total=False):
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    LocationType: str | None
    MaxResults: int | None
    NextToken: str | None

class DescribeInstanceTypesRequest(TypedDict, total=False):
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    IncludeUnsupportedInRegion: bool | None
    InstanceTypes: Sequence[str] | None
    MaxResults: int | None
    NextToken: str | None

class DescribeInstancesRequest(TypedDict, total=False):
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    IncludeManagedResources: bool | None
    InstanceIds: Sequence[str] | None
    MaxResults: int | None
    NextToken: str | None

class DescribeInternetGatewaysRequest(TypedDict, total=False):
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    InternetGatewayIds: Sequence[str] | None
    MaxResults: int | None
    NextToken: str | None

class DescribeKeyPairsRequest(TypedDict, total=False):
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    IncludePublicKey: bool | None
    KeyNames: Sequence[str] | None
    KeyPairIds: Sequence[str] | None

class DescribeLaunchTemplateVersionsRequest(TypedDict, total=False):
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    IncludeManagedResources: bool | None
    LaunchTemplateId: str | None
    LaunchTemplateName: str | None
    MaxResults: int | None
    MaxVersion: str | None
    MinVersion: str | None
    NextToken: str | None
    ResolveAlias: bool | None
    Versions: Sequence[str] | None

class DescribeLaunchTemplatesRequest(TypedDict, total=False):
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    IncludeManagedResources: bool | None
    LaunchTemplateIds: Sequence[str] | None
    LaunchTemplateNames: Sequence[str] | None
    MaxResults: int | None
    NextToken: str | None

class DescribeNatGatewaysRequest(TypedDict, total=False):
    DryRun: bool | None
    Filter: Sequence[Filter] | None
    MaxResults: int | None
    NatGatewayIds: Sequence[str] | None
    NextToken: str | None

class DescribeNetworkInterfacesRequest(TypedDict, total=False):
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    IncludeManagedResources: bool | None
    MaxResults: int | None
    NetworkInterfaceIds: Sequence[str] | None
    NextToken: str | None

class DescribeRouteTablesRequest(TypedDict, total=False):
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    MaxResults: int | None
    NextToken: str | None
    RouteTableIds: Sequence[str] | None

class DescribeSecurityGroupsRequest(TypedDict, total=False):
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    GroupIds: Sequence[str] | None
    GroupNames: Sequence[str] | None
    MaxResults: int | None
    NextToken: str | None

class DescribeSubnetsRequest(TypedDict, total=False):
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    MaxResults: int | None
    NextToken: str | None
    SubnetIds: Sequence[str] | None

class DescribeVpcAttributeRequest(TypedDict, total=False):
    Attribute: Required[str]
    DryRun: bool | None
    VpcId: Required[str]

class DescribeVpcEndpointServicesRequest(TypedDict, total=False):
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    MaxResults: int | None
    NextToken: str | None
    ServiceNames: Sequence[str] | None
    ServiceRegions: Sequence[str] | None

class DescribeVpcEndpointsRequest(TypedDict, total=False):
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    MaxResults: int | None
    NextToken: str | None
    VpcEndpointIds: Sequence[str] | None

class DescribeVpcsRequest(TypedDict, total=False):
    DryRun: bool | None
    Filters: Sequence[Filter] | None
    MaxResults: int | None
    NextToken: str | None
    VpcIds: Sequence[str] | None

class DetachInternetGatewayRequest(TypedDict, total=False):
    DryRun: bool | None
    InternetGatewayId: Required[str]
    VpcId: Required[str]

class DisassociateRouteTableRequest(TypedDict, total=False):
    AssociationId: Required[str]
    DryRun: bool | None

class DnsOptionsSpecification(TypedDict, total=False):
    DnsRecordIpType: str | None
    PrivateDnsOnlyForInboundResolverEndpoint: bool | None
    PrivateDnsPreference: str | None
    PrivateDnsSpecifiedDomains: Sequence[str] | None

class ElasticGpuSpecification(TypedDict, total=False):
    Type: str | None

class EnaSrdSpecificationRequest(TypedDict, total=False):
    EnaSrdEnabled: bool | None
    EnaSrdUdpSpecification: EnaSrdUdpSpecificationRequest | None

class EnaSrdUdpSpecificationRequest(TypedDict, total=False):
    EnaSrdUdpEnabled: bool | None

class Filter(TypedDict, total=False):
    Name: str | None
    Values: Sequence[str] | None

class ImportKeyPairRequest(TypedDict, total=False):
    DryRun: bool | None
    KeyName: Required[str]
    PublicKeyMaterial: Required[bytes | str]
    TagSpecifications: Sequence[TagSpecification] | None

class InstanceIpv6AddressRequest(TypedDict, total=False):
    Ipv6Address: str | None

class InstanceRequirementsRequest(TypedDict, total=False):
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
    RequireEncryptionInTransit: bool | None
    RequireHibernateSupport: bool | None
    SpotMaxPricePercentageOverLowestPrice: int | None
    TotalLocalStorageGB: TotalLocalStorageGBRequest | None
    VCpuCount: VCpuCountRangeRequest | None

class IpPermission(TypedDict, total=False):
    FromPort: int | None
    IpProtocol: str | None
    IpRanges: Sequence[IpRange] | None
    Ipv6Ranges: Sequence[Ipv6Range] | None
    PrefixListIds: Sequence[PrefixListId] | None
    ToPort: int | None
    UserIdGroupPairs: Sequence[UserIdGroupPair] | None

class IpRange(TypedDict, total=False):
    CidrIp: str | None
    Description: str | None

class Ipv4PrefixSpecificationRequest(TypedDict, total=False):
    Ipv4Prefix: str | None

class Ipv6PrefixSpecificationRequest(TypedDict, total=False):
    Ipv6Prefix: str | None

class Ipv6Range(TypedDict, total=False):
    CidrIpv6: str | None
    Description: str | None

class LaunchTemplateBlockDeviceMappingRequest(TypedDict, total=False):
    DeviceName: str | None
    Ebs: LaunchTemplateEbsBlockDeviceRequest | None
    NoDevice: str | None
    VirtualName: str | None

class LaunchTemplateCapacityReservationSpecificationRequest(TypedDict, total=False):
    CapacityReservationPreference: str | None
    CapacityReservationTarget: CapacityReservationTarget | None

class LaunchTemplateCpuOptionsRequest(TypedDict, total=False):
    AmdSevSnp: str | None
    CoreCount: int | None
    NestedVirtualization: str | None
    ThreadsPerCore: int | None

class LaunchTemplateEbsBlockDeviceRequest(TypedDict, total=False):
    DeleteOnTermination: bool | None
    EbsCardIndex: int | None
    Encrypted: bool | None
    Iops: int | None
    KmsKeyId: str | None
    MultiAvailabilityZoneConfiguration: MultiAvailabilityZoneVolumeConfigurationRequest | None
    SnapshotId: str | None
    Throughput: int | None
    VolumeInitializationRate: int | None
    VolumeSize: int | None
    VolumeType: str | None

class LaunchTemplateElasticInferenceAccelerator(TypedDict, total=False):
    Count: int | None
    Type: str | None

class LaunchTemplateEnclaveOptionsRequest(TypedDict, total=False):
    Enabled: bool | None

class LaunchTemplateHibernationOptionsRequest(TypedDict, total=False):
    Configured: bool | None

class LaunchTemplateIamInstanceProfileSpecificationRequest(TypedDict, total=False):
    Arn: str | None
    Name: str | None

class LaunchTemplateInstanceMaintenanceOptionsRequest(TypedDict, total=False):
    AutoRecovery: str | None

class LaunchTemplateInstanceMarketOptionsRequest(TypedDict, total=False):
    MarketType: str | None
    SpotOptions: LaunchTemplateSpotMarketOptionsRequest | None

class LaunchTemplateInstanceMetadataOptionsRequest(TypedDict, total=False):
    HttpEndpoint: str | None
    HttpProtocolIpv6: str | None
    HttpPutResponseHopLimit: int | None
    HttpTokens: str | None
    InstanceMetadataTags: str | None

class LaunchTemplateInstanceNetworkInterfaceSpecificationRequest(TypedDict, total=False):
    AssociateCarrierIpAddress: bool | None
    AssociatePublicIpAddress: bool | None
    ConnectionTrackingSpecification: ConnectionTrackingSpecificationRequest | None
    DeleteOnTermination: bool | None
    Description: str | None
    DeviceIndex: int | None
    EnaQueueCount: int | None
    EnaSrdSpecification: EnaSrdSpecificationRequest | None
    Groups: Sequence[str] | None
    InterfaceType: str | None
    Ipv4PrefixCount: int | None
    Ipv4Prefixes: Sequence[Ipv4PrefixSpecificationRequest] | None
    Ipv6AddressCount: int | None
    Ipv6Addresses: Sequence[InstanceIpv6AddressRequest] | None
    Ipv6PrefixCount: int | None
    Ipv6Prefixes: Sequence[Ipv6PrefixSpecificationRequest] | None
    NetworkCardIndex: int | None
    NetworkInterfaceId: str | None
    PrimaryIpv6: bool | None
    PrivateIpAddress: str | None
    PrivateIpAddresses: Sequence[PrivateIpAddressSpecification] | None
    SecondaryPrivateIpAddressCount: int | None
    SubnetId: str | None

class LaunchTemplateInstanceSecondaryInterfaceSpecificationRequest(TypedDict, total=False):
    DeleteOnTermination: bool | None
    DeviceIndex: int | None
    EnaQueueCount: int | None
    InterfaceType: str | None
    Ipv6AddressCount: int | None
    Ipv6Addresses: Sequence[LaunchTemplateSecondaryInterfaceIpv6AddressRequest] | None
    NetworkCardIndex: int | None
    PrivateIpAddressCount: int | None
    PrivateIpAddresses: Sequence[SecondaryInterfacePrivateIpAddressSpecificationRequest] | None
    SecondarySubnetId: str | None
    VlanMode: str | None

class LaunchTemplateLicenseConfigurationRequest(TypedDict, total=False):
    LicenseConfigurationArn: str | None

class LaunchTemplateNetworkPerformanceOptionsRequest(TypedDict, total=False):
    BandwidthWeighting: str | None

class LaunchTemplatePlacementRequest(TypedDict, total=False):
    Affinity: str | None
    AvailabilityZone: str | None
    AvailabilityZoneId: str | None
    GroupId: str | None
    GroupName: str | None
    HostId: str | None
    HostResourceGroupArn: str | None
    PartitionNumber: int | None
    SpreadDomain: str | None
    Tenancy: str | None

class LaunchTemplatePrivateDnsNameOptionsRequest(TypedDict, total=False):
    EnableResourceNameDnsAAAARecord: bool | None
    EnableResourceNameDnsARecord: bool | None
    HostnameType: str | None

class LaunchTemplateSecondaryInterfaceIpv6AddressRequest(TypedDict, total=False):
    Ipv6Address: str | None

class LaunchTemplateSpotMarketOptionsRequest(TypedDict, total=False):
    BlockDurationMinutes: int | None
    InstanceInterruptionBehavior: str | None
    MaxPrice: str | None
    SpotInstanceType: str | None
    ValidUntil: datetime | None

class LaunchTemplateTagSpecificationRequest(TypedDict, total=False):
    ResourceType: str | None
    Tags: Sequence[Tag] | None

class LaunchTemplatesMonitoringRequest(TypedDict, total=False):
    Enabled: bool | None
    MetricCategoryIds: Sequence[str] | None

class MemoryGiBPerVCpuRequest(TypedDict, total=False):
    Max: float | None
    Min: float | None

class MemoryMiBRequest(TypedDict, total=False):
    Max: int | None
    Min: int | None

class ModifySubnetAttributeRequest(TypedDict, total=False):
    AssignIpv6AddressOnCreation: AttributeBooleanValue | None
    CustomerOwnedIpv4Pool: str | None
    DisableLniAtDeviceIndex: AttributeBooleanValue | None
    EnableDns64: AttributeBooleanValue | None
    EnableLniAtDeviceIndex: int | None
    EnableResourceNameDnsAAAARecordOnLaunch: AttributeBooleanValue | None
    EnableResourceNameDnsARecordOnLaunch: AttributeBooleanValue | None
    MapCustomerOwnedIpOnLaunch: AttributeBooleanValue | None
    MapPublicIpOnLaunch: AttributeBooleanValue | None
    PrivateDnsHostnameTypeOnLaunch: str | None
    SubnetId: Required[str]

class ModifyVpcAttributeRequest(TypedDict, total=False):
    EnableDnsHostnames: AttributeBooleanValue | None
    EnableDnsSupport: AttributeBooleanValue | None
    EnableNetworkAddressUsageMetrics: AttributeBooleanValue | None
    VpcId: Required[str]

class ModifyVpcEndpointRequest(TypedDict, total=False):
    AddRouteTableIds: Sequence[str] | None
    AddSecurityGroupIds: Sequence[str] | None
    AddSubnetIds: Sequence[str] | None
    DnsOptions: DnsOptionsSpecification | None
    DryRun: bool | None
    IpAddressType: str | None
    PolicyDocument: str | None
    PrivateDnsEnabled: bool | None
    RemoveRouteTableIds: Sequence[str] | None
    RemoveSecurityGroupIds: Sequence[str] | None
    RemoveSubnetIds: Sequence[str] | None
    ResetPolicy: bool | None
    SubnetConfigurations: Sequence[SubnetConfiguration] | None
    VpcEndpointId: Required[str]

class MultiAvailabilityZoneVolumeConfigurationRequest(TypedDict, total=False):
    ConfigurationType: str | None
    StandbyAvailabilityZones: Sequence[StandbyVolumeAvailabilityZoneRequest] | None

class NetworkBandwidthGbpsRequest(TypedDict, total=False):
    Max: float | None
    Min: float | None

class NetworkInterfaceCountRequest(TypedDict, total=False):
    Max: int | None
    Min: int | None

class OperatorRequest(TypedDict, total=False):
    Principal: str | None

class PerformanceFactorReferenceRequest(TypedDict, total=False):
    InstanceFamily: str | None

class PrefixListId(TypedDict, total=False):
    Description: str | None
    PrefixListId: str | None

class PrivateIpAddressSpecification(TypedDict, total=False):
    Primary: bool | None
    PrivateIpAddress: str | None

class ReleaseAddressRequest(TypedDict, total=False):
    AllocationId: str | None
    DryRun: bool | None
    NetworkBorderGroup: str | None
    PublicIp: str | None

class ReplaceRouteRequest(TypedDict, total=False):
    CarrierGatewayId: str | None
    CoreNetworkArn: str | None
    DestinationCidrBlock: str | None
    DestinationIpv6CidrBlock: str | None
    DestinationPrefixListId: str | None
    DryRun: bool | None
    EgressOnlyInternetGatewayId: str | None
    GatewayId: str | None
    InstanceId: str | None
    LocalGatewayId: str | None
    LocalTarget: bool | None
    NatGatewayId: str | None
    NetworkInterfaceId: str | None
    OdbNetworkArn: str | None
    RouteTableId: Required[str]
    TransitGatewayId: str | None
    VpcEndpointId: str | None
    VpcPeeringConnectionId: str | None

class ReplaceRouteTableAssociationRequest(TypedDict, total=False):
    AssociationId: Required[str]
    DryRun: bool | None
    RouteTableId: Required[str]

class RequestLaunchTemplateData(TypedDict, total=False):
    BlockDeviceMappings: Sequence[LaunchTemplateBlockDeviceMappingRequest] | None
    CapacityReservationSpecification: LaunchTemplateCapacityReservationSpecificationRequest | None
    CpuOptions: LaunchTemplateCpuOptionsRequest | None
    CreditSpecification: CreditSpecificationRequest | None
    DisableApiStop: bool | None
    DisableApiTermination: bool | None
    EbsOptimized: bool | None
    ElasticGpuSpecifications: Sequence[ElasticGpuSpecification] | None
    ElasticInferenceAccelerators: Sequence[LaunchTemplateElasticInferenceAccelerator] | None
    EnclaveOptions: LaunchTemplateEnclaveOptionsRequest | None
    HibernationOptions: LaunchTemplateHibernationOptionsRequest | None
    IamInstanceProfile: LaunchTemplateIamInstanceProfileSpecificationRequest | None
    ImageId: str | None
    InstanceInitiatedShutdownBehavior: str | None
    InstanceMarketOptions: LaunchTemplateInstanceMarketOptionsRequest | None
    InstanceRequirements: InstanceRequirementsRequest | None
    InstanceType: str | None
    KernelId: str | None
    KeyName: str | None
    LicenseSpecifications: Sequence[LaunchTemplateLicenseConfigurationRequest] | None
    MaintenanceOptions: LaunchTemplateInstanceMaintenanceOptionsRequest | None
    MetadataOptions: LaunchTemplateInstanceMetadataOptionsRequest | None
    Monitoring: LaunchTemplatesMonitoringRequest | None
    NetworkInterfaces: Sequence[LaunchTemplateInstanceNetworkInterfaceSpecificationRequest] | None
    NetworkPerformanceOptions: LaunchTemplateNetworkPerformanceOptionsRequest | None
    Operator: OperatorRequest | None
    Placement: LaunchTemplatePlacementRequest | None
    PrivateDnsNameOptions: LaunchTemplatePrivateDnsNameOptionsRequest | None
    RamDiskId: str | None
    SecondaryInterfaces: Sequence[LaunchTemplateInstanceSecondaryInterfaceSpecificationRequest] | None
    SecurityGroupIds: Sequence[str] | None
    SecurityGroups: Sequence[str] | None
    TagSpecifications: Sequence[LaunchTemplateTagSpecificationRequest] | None
    UserData: str | None

class RevokeSecurityGroupEgressRequest(TypedDict, total=False):
    CidrIp: str | None
    DryRun: bool | None
    FromPort: int | None
    GroupId: Required[str]
    IpPermissions: Sequence[IpPermission] | None
    IpProtocol: str | None
    SecurityGroupRuleIds: Sequence[str] | None
    SourceSecurityGroupName: str | None
    SourceSecurityGroupOwnerId: str | None
    ToPort: int | None

class RevokeSecurityGroupIngressRequest(TypedDict, total=False):
    CidrIp: str | None
    DryRun: bool | None
    FromPort: int | None
    GroupId: str | None
    GroupName: str | None
    IpPermissions: Sequence[IpPermission] | None
    IpProtocol: str | None
    SecurityGroupRuleIds: Sequence[str] | None
    SourceSecurityGroupName: str | None
    SourceSecurityGroupOwnerId: str | None
    ToPort: int | None

class SecondaryInterfacePrivateIpAddressSpecificationRequest(TypedDict, total=False):
    PrivateIpAddress: str | None

class StandbyVolumeAvailabilityZoneRequest(TypedDict, total=False):
    AvailabilityZone: str | None
    AvailabilityZoneId: str | None

class SubnetConfiguration(TypedDict, total=False):
    Ipv4: str | None
    Ipv6: str | None
    SubnetId: str | None

class Tag(TypedDict, total=False):
    Key: str | None
    Value: str | None

class TagSpecification(TypedDict, total=False):
    ResourceType: str | None
    Tags: Sequence[Tag] | None

class TotalLocalStorageGBRequest(TypedDict, total=False):
    Max: float | None
    Min: float | None

class UserIdGroupPair(TypedDict, total=False):
    Description: str | None
    GroupId: str | None
    GroupName: str | None
    PeeringStatus: str | None
    UserId: str | None
    VpcId: str | None
    VpcPeeringConnectionId: str | None

class VCpuCountRangeRequest(TypedDict, total=False):
    Max: int | None
    Min: int | None

class VpcEncryptionControlConfiguration(TypedDict, total=False):
    ApiGatewayV2Exclusion: str | None
    EgressOnlyInternetGatewayExclusion: str | None
    ElasticFileSystemExclusion: str | None
    GlobalAcceleratorExclusion: str | None
    InternetGatewayExclusion: str | None
    LambdaExclusion: str | None
    Mode: str | None
    NatGatewayExclusion: str | None
    VirtualPrivateGatewayExclusion: str | None
    VpcLatticeExclusion: str | None
    VpcPeeringExclusion: str | None
