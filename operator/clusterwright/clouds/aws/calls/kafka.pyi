"""Written by `make generate` from botocore's model of kafka. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Required, TypedDict, Unpack

from clusterwright.engine.cloud import Call

def create_cluster(**params: Unpack[CreateClusterRequest]) -> Call: ...
def create_configuration(**params: Unpack[CreateConfigurationRequest]) -> Call: ...
def delete_cluster(**params: Unpack[DeleteClusterRequest]) -> Call: ...
def delete_cluster_policy(**params: Unpack[DeleteClusterPolicyRequest]) -> Call: ...
def delete_configuration(**params: Unpack[DeleteConfigurationRequest]) -> Call: ...
def describe_cluster_operation(**params: Unpack[DescribeClusterOperationRequest]) -> Call: ...
def describe_cluster_v2(**params: Unpack[DescribeClusterV2Request]) -> Call: ...
def describe_configuration(**params: Unpack[DescribeConfigurationRequest]) -> Call: ...
def describe_configuration_revision(**params: Unpack[DescribeConfigurationRevisionRequest]) -> Call: ...
def get_bootstrap_brokers(**params: Unpack[GetBootstrapBrokersRequest]) -> Call: ...
def get_cluster_policy(**params: Unpack[GetClusterPolicyRequest]) -> Call: ...
def get_compatible_kafka_versions(**params: Unpack[GetCompatibleKafkaVersionsRequest]) -> Call: ...
def list_clusters_v2(**params: Unpack[ListClustersV2Request]) -> Call: ...
def list_configurations(**params: Unpack[ListConfigurationsRequest]) -> Call: ...
def list_nodes(**params: Unpack[ListNodesRequest]) -> Call: ...
def put_cluster_policy(**params: Unpack[PutClusterPolicyRequest]) -> Call: ...
def tag_resource(**params: Unpack[TagResourceRequest]) -> Call: ...
def untag_resource(**params: Unpack[UntagResourceRequest]) -> Call: ...
def update_broker_count(**params: Unpack[UpdateBrokerCountRequest]) -> Call: ...
def update_broker_storage(**params: Unpack[UpdateBrokerStorageRequest]) -> Call: ...
def update_broker_type(**params: Unpack[UpdateBrokerTypeRequest]) -> Call: ...
def update_cluster_configuration(**params: Unpack[UpdateClusterConfigurationRequest]) -> Call: ...
def update_cluster_kafka_version(**params: Unpack[UpdateClusterKafkaVersionRequest]) -> Call: ...
def update_configuration(**params: Unpack[UpdateConfigurationRequest]) -> Call: ...
def update_connectivity(**params: Unpack[UpdateConnectivityRequest]) -> Call: ...
def update_monitoring(**params: Unpack[UpdateMonitoringRequest]) -> Call: ...
def update_security(**params: Unpack[UpdateSecurityRequest]) -> Call: ...
def update_storage(**params: Unpack[UpdateStorageRequest]) -> Call: ...

class AuthorizerLogs(TypedDict, total=False):
    CloudWatchLogs: CloudWatchLogs | None
    Firehose: Firehose | None
    S3: S3 | None

class BrokerEBSVolumeInfo(TypedDict, total=False):
    KafkaBrokerNodeId: str | None
    ProvisionedThroughput: ProvisionedThroughput | None
    VolumeSizeGB: int | None

class BrokerLogs(TypedDict, total=False):
    CloudWatchLogs: CloudWatchLogs | None
    Firehose: Firehose | None
    S3: S3 | None

class BrokerNodeGroupInfo(TypedDict, total=False):
    BrokerAZDistribution: str | None
    ClientSubnets: Sequence[str] | None
    ConnectivityInfo: ConnectivityInfo | None
    InstanceType: str | None
    SecurityGroups: Sequence[str] | None
    StorageInfo: StorageInfo | None
    ZoneIds: Sequence[str] | None

class ClientAuthentication(TypedDict, total=False):
    Sasl: Sasl | None
    Tls: Tls | None
    Unauthenticated: Unauthenticated | None

class CloudWatchLogs(TypedDict, total=False):
    Enabled: bool | None
    LogGroup: str | None

class ConfigurationInfo(TypedDict, total=False):
    Arn: str | None
    Revision: int | None

class ConnectivityInfo(TypedDict, total=False):
    NetworkType: str | None
    PublicAccess: PublicAccess | None
    VpcConnectivity: VpcConnectivity | None

class CreateClusterRequest(TypedDict, total=False):
    BrokerNodeGroupInfo: Required[BrokerNodeGroupInfo]
    ClientAuthentication: ClientAuthentication | None
    ClusterName: Required[str]
    ConfigurationInfo: ConfigurationInfo | None
    EncryptionInfo: EncryptionInfo | None
    EnhancedMonitoring: str | None
    KafkaVersion: Required[str]
    LoggingInfo: LoggingInfo | None
    NumberOfBrokerNodes: Required[int]
    OpenMonitoring: OpenMonitoringInfo | None
    Rebalancing: Rebalancing | None
    StorageMode: str | None
    Tags: Mapping[str, str] | None

class CreateConfigurationRequest(TypedDict, total=False):
    Description: str | None
    KafkaVersions: Sequence[str] | None
    Name: Required[str]
    ServerProperties: Required[bytes | str]

class DeleteClusterPolicyRequest(TypedDict, total=False):
    ClusterArn: Required[str]

class DeleteClusterRequest(TypedDict, total=False):
    ClusterArn: Required[str]
    CurrentVersion: str | None

class DeleteConfigurationRequest(TypedDict, total=False):
    Arn: Required[str]

class DescribeClusterOperationRequest(TypedDict, total=False):
    ClusterOperationArn: Required[str]

class DescribeClusterV2Request(TypedDict, total=False):
    ClusterArn: Required[str]

class DescribeConfigurationRequest(TypedDict, total=False):
    Arn: Required[str]

class DescribeConfigurationRevisionRequest(TypedDict, total=False):
    Arn: Required[str]
    Revision: Required[int]

class EBSStorageInfo(TypedDict, total=False):
    ProvisionedThroughput: ProvisionedThroughput | None
    VolumeSize: int | None

class EncryptionAtRest(TypedDict, total=False):
    DataVolumeKMSKeyId: str | None

class EncryptionInTransit(TypedDict, total=False):
    ClientBroker: str | None
    InCluster: bool | None

class EncryptionInfo(TypedDict, total=False):
    EncryptionAtRest: EncryptionAtRest | None
    EncryptionInTransit: EncryptionInTransit | None

class Firehose(TypedDict, total=False):
    DeliveryStream: str | None
    Enabled: bool | None

class GetBootstrapBrokersRequest(TypedDict, total=False):
    ClusterArn: Required[str]

class GetClusterPolicyRequest(TypedDict, total=False):
    ClusterArn: Required[str]

class GetCompatibleKafkaVersionsRequest(TypedDict, total=False):
    ClusterArn: str | None

class Iam(TypedDict, total=False):
    Enabled: bool | None

class JmxExporterInfo(TypedDict, total=False):
    EnabledInBroker: bool | None

class ListClustersV2Request(TypedDict, total=False):
    ClusterNameFilter: str | None
    ClusterTypeFilter: str | None
    MaxResults: int | None
    NextToken: str | None

class ListConfigurationsRequest(TypedDict, total=False):
    MaxResults: int | None
    NextToken: str | None

class ListNodesRequest(TypedDict, total=False):
    ClusterArn: Required[str]
    MaxResults: int | None
    NextToken: str | None

class LoggingInfo(TypedDict, total=False):
    AuthorizerLogs: AuthorizerLogs | None
    BrokerLogs: BrokerLogs | None

class NodeExporterInfo(TypedDict, total=False):
    EnabledInBroker: bool | None

class OpenMonitoringInfo(TypedDict, total=False):
    Prometheus: PrometheusInfo | None

class PrometheusInfo(TypedDict, total=False):
    JmxExporter: JmxExporterInfo | None
    NodeExporter: NodeExporterInfo | None

class ProvisionedThroughput(TypedDict, total=False):
    Enabled: bool | None
    VolumeThroughput: int | None

class PublicAccess(TypedDict, total=False):
    Type: str | None

class PutClusterPolicyRequest(TypedDict, total=False):
    ClusterArn: Required[str]
    CurrentVersion: str | None
    Policy: Required[str]

class Rebalancing(TypedDict, total=False):
    Status: str | None

class S3(TypedDict, total=False):
    Bucket: str | None
    Enabled: bool | None
    Prefix: str | None

class Sasl(TypedDict, total=False):
    Iam: Iam | None
    Scram: Scram | None

class Scram(TypedDict, total=False):
    Enabled: bool | None

class StorageInfo(TypedDict, total=False):
    EbsStorageInfo: EBSStorageInfo | None

class TagResourceRequest(TypedDict, total=False):
    ResourceArn: Required[str]
    Tags: Required[Mapping[str, str]]

class Tls(TypedDict, total=False):
    CertificateAuthorityArnList: Sequence[str] | None
    Enabled: bool | None

class Unauthenticated(TypedDict, total=False):
    Enabled: bool | None

class UntagResourceRequest(TypedDict, total=False):
    ResourceArn: Required[str]
    TagKeys: Required[Sequence[str]]

class UpdateBrokerCountRequest(TypedDict, total=False):
    ClusterArn: Required[str]
    CurrentVersion: Required[str]
    TargetNumberOfBrokerNodes: Required[int]

class UpdateBrokerStorageRequest(TypedDict, total=False):
    ClusterArn: Required[str]
    CurrentVersion: Required[str]
    TargetBrokerEBSVolumeInfo: Required[Sequence[BrokerEBSVolumeInfo]]

class UpdateBrokerTypeRequest(TypedDict, total=False):
    ClusterArn: Required[str]
    CurrentVersion: Required[str]
    TargetInstanceType: Required[str]
    TopicReassignment: str | None

class UpdateClusterConfigurationRequest(TypedDict, total=False):
    ClusterArn: Required[str]
    ConfigurationInfo: Required[ConfigurationInfo]
    CurrentVersion: Required[str]

class UpdateClusterKafkaVersionRequest(TypedDict, total=False):
    ClusterArn: Required[str]
    ConfigurationInfo: ConfigurationInfo | None
    CurrentVersion: Required[str]
    TargetKafkaVersion: Required[str]

class UpdateConfigurationRequest(TypedDict, total=False):
    Arn: Required[str]
    Description: str | None
    ServerProperties: Required[bytes | str]

class UpdateConnectivityRequest(TypedDict, total=False):
    ClusterArn: Required[str]
    ConnectivityInfo: ConnectivityInfo | None
    CurrentVersion: Required[str]
    ZookeeperAccess: ZookeeperAccess | None

class UpdateMonitoringRequest(TypedDict, total=False):
    ClusterArn: Required[str]
    CurrentVersion: Required[str]
    EnhancedMonitoring: str | None
    LoggingInfo: LoggingInfo | None
    OpenMonitoring: OpenMonitoringInfo | None

class UpdateSecurityRequest(TypedDict, total=False):
    ClientAuthentication: ClientAuthentication | None
    ClusterArn: Required[str]
    CurrentVersion: Required[str]
    EncryptionInfo: EncryptionInfo | None

class UpdateStorageRequest(TypedDict, total=False):
    ClusterArn: Required[str]
    CurrentVersion: Required[str]
    ProvisionedThroughput: ProvisionedThroughput | None
    StorageMode: str | None
    VolumeSizeGB: int | None

class VpcConnectivity(TypedDict, total=False):
    ClientAuthentication: VpcConnectivityClientAuthentication | None

class VpcConnectivityClientAuthentication(TypedDict, total=False):
    Sasl: VpcConnectivitySasl | None
    Tls: VpcConnectivityTls | None

class VpcConnectivityIam(TypedDict, total=False):
    Enabled: bool | None

class VpcConnectivitySasl(TypedDict, total=False):
    Iam: VpcConnectivityIam | None
    Scram: VpcConnectivityScram | None

class VpcConnectivityScram(TypedDict, total=False):
    Enabled: bool | None

class VpcConnectivityTls(TypedDict, total=False):
    Enabled: bool | None

class ZookeeperAccess(TypedDict, total=False):
    Enabled: bool | None
