"""The models of MskCluster. Written by `make generate` from crds/schemas/. Do not edit."""

from typing import Literal

from pydantic import Field

from clusterwright.spec_model import SpecModel


class Chosen(SpecModel):
    brokers: dict[str, str] | None = None
    kms_alias: str | None = Field(default=None, alias="kmsAlias")


class Notes(SpecModel):
    closing: list[str] | None = None
    kms_alias: str | None = Field(default=None, alias="kmsAlias")
    seen_closed: bool | None = Field(default=None, alias="seenClosed")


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


class PublicAccess(SpecModel):
    type: Literal["DISABLED", "SERVICE_PROVIDED_EIPS"] | None = None


class Switch(SpecModel):
    enabled: bool | None = None


class Sasl(SpecModel):
    iam: Switch | None = None
    scram: Switch | None = None


class VpcClientAuthentication(SpecModel):
    sasl: Sasl | None = None
    tls: Switch | None = None


class VpcConnectivity(SpecModel):
    client_authentication: VpcClientAuthentication | None = Field(default=None, alias="clientAuthentication")


class ConnectivityInfo(SpecModel):
    public_access: PublicAccess | None = Field(default=None, alias="publicAccess")
    vpc_connectivity: VpcConnectivity | None = Field(default=None, alias="vpcConnectivity")


class ProvisionedThroughput(SpecModel):
    enabled: bool | None = None
    volume_throughput: int | None = Field(default=None, alias="volumeThroughput")


class EbsStorageInfo(SpecModel):
    provisioned_throughput: ProvisionedThroughput | None = Field(default=None, alias="provisionedThroughput")
    volume_size: int | None = Field(default=None, alias="volumeSize")


class StorageInfo(SpecModel):
    ebs_storage_info: EbsStorageInfo | None = Field(default=None, alias="ebsStorageInfo")


class BrokerNodeGroupInfo(SpecModel):
    client_subnet_refs: list[Reference] | None = Field(default=None, alias="clientSubnetRefs")
    client_subnet_selector: Selector | None = Field(default=None, alias="clientSubnetSelector")
    client_subnets: list[str] | None = Field(default=None, alias="clientSubnets")
    connectivity_info: ConnectivityInfo | None = Field(default=None, alias="connectivityInfo")
    instance_type: str | None = Field(default=None, alias="instanceType")
    security_group_refs: list[Reference] | None = Field(default=None, alias="securityGroupRefs")
    security_group_selector: Selector | None = Field(default=None, alias="securityGroupSelector")
    security_groups: list[str] | None = Field(default=None, alias="securityGroups")
    storage_info: StorageInfo | None = Field(default=None, alias="storageInfo")


class Tls(SpecModel):
    certificate_authority_arn_list: list[str] | None = Field(
        default=None, alias="certificateAuthorityARNList"
    )
    enabled: bool | None = None


class ClientAuthentication(SpecModel):
    sasl: Sasl | None = None
    tls: Tls | None = None
    unauthenticated: Switch | None = None


class ConditionPair(SpecModel):
    boolean_value: bool | None = Field(default=None, alias="booleanValue")
    date_value: str | None = Field(default=None, alias="dateValue")
    key: str
    list_value: list[str] | None = Field(default=None, alias="listValue")
    numeric_value: int | None = Field(default=None, alias="numericValue")
    string_value: str | None = Field(default=None, alias="stringValue")


class Condition(SpecModel):
    conditions: list[ConditionPair]
    operator_key: str = Field(..., alias="operatorKey")


class AwsPrincipal(SpecModel):
    aws_account_id: str | None = Field(default=None, alias="awsAccountId")
    iam_role_arn: str | None = Field(default=None, alias="iamRoleArn")
    iam_role_arn_ref: Reference | None = Field(default=None, alias="iamRoleArnRef")
    iam_role_arn_selector: Selector | None = Field(default=None, alias="iamRoleArnSelector")
    iam_user_arn: str | None = Field(default=None, alias="iamUserArn")
    iam_user_arn_ref: Reference | None = Field(default=None, alias="iamUserArnRef")
    iam_user_arn_selector: Selector | None = Field(default=None, alias="iamUserArnSelector")


class Principal(SpecModel):
    allow_anon: bool | None = Field(default=None, alias="allowAnon")
    aws_principals: list[AwsPrincipal] | None = Field(default=None, alias="awsPrincipals")
    federated: str | None = None
    service: list[str] | None = None


class Statement(SpecModel):
    action: list[str] | None = None
    condition: list[Condition] | None = None
    effect: Literal["Allow", "Deny"]
    not_action: list[str] | None = Field(default=None, alias="notAction")
    not_principal: Principal | None = Field(default=None, alias="notPrincipal")
    not_resource: list[str] | None = Field(default=None, alias="notResource")
    principal: Principal | None = None
    resource: list[str] | None = None
    sid: str | None = None


class ClusterPolicy(SpecModel):
    id: str | None = None
    statements: list[Statement] | None = None
    version: Literal["2012-10-17", "2008-10-17"] = "2012-10-17"


class ConfigurationInfo(SpecModel):
    arn: str | None = None
    arn_ref: Reference | None = Field(default=None, alias="arnRef")
    arn_selector: Selector | None = Field(default=None, alias="arnSelector")
    revision: int | None = None


class EncryptionAtRest(SpecModel):
    data_volume_kms_key_id: str | None = Field(default=None, alias="dataVolumeKMSKeyID")


class EncryptionInTransit(SpecModel):
    client_broker: Literal["TLS", "TLS_PLAINTEXT", "PLAINTEXT"] | None = Field(
        default=None, alias="clientBroker"
    )
    in_cluster: bool | None = Field(default=None, alias="inCluster")


class EncryptionInfo(SpecModel):
    encryption_at_rest: EncryptionAtRest | None = Field(default=None, alias="encryptionAtRest")
    encryption_in_transit: EncryptionInTransit | None = Field(default=None, alias="encryptionInTransit")


class CloudWatchLogs(SpecModel):
    enabled: bool | None = None
    log_group: str | None = Field(default=None, alias="logGroup")


class Firehose(SpecModel):
    delivery_stream: str | None = Field(default=None, alias="deliveryStream")
    enabled: bool | None = None


class S3(SpecModel):
    bucket: str | None = None
    enabled: bool | None = None
    prefix: str | None = None


class BrokerLogs(SpecModel):
    cloud_watch_logs: CloudWatchLogs | None = Field(default=None, alias="cloudWatchLogs")
    firehose: Firehose | None = None
    s3: S3 | None = None


class LoggingInfo(SpecModel):
    broker_logs: BrokerLogs | None = Field(default=None, alias="brokerLogs")


class Exporter(SpecModel):
    enabled_in_broker: bool | None = Field(default=None, alias="enabledInBroker")


class Prometheus(SpecModel):
    jmx_exporter: Exporter | None = Field(default=None, alias="jmxExporter")
    node_exporter: Exporter | None = Field(default=None, alias="nodeExporter")


class OpenMonitoring(SpecModel):
    prometheus: Prometheus | None = None


class Parameters(SpecModel):
    broker_node_group_info: BrokerNodeGroupInfo | None = Field(default=None, alias="brokerNodeGroupInfo")
    client_authentication: ClientAuthentication | None = Field(default=None, alias="clientAuthentication")
    cluster_name: str = Field(..., alias="clusterName")
    cluster_policy: ClusterPolicy | None = Field(default=None, alias="clusterPolicy")
    configuration_info: ConfigurationInfo | None = Field(default=None, alias="configurationInfo")
    encryption_info: EncryptionInfo | None = Field(default=None, alias="encryptionInfo")
    enhanced_monitoring: (
        Literal["DEFAULT", "PER_BROKER", "PER_TOPIC_PER_BROKER", "PER_TOPIC_PER_PARTITION"] | None
    ) = Field(default=None, alias="enhancedMonitoring")
    kafka_version: str = Field(..., alias="kafkaVersion")
    logging_info: LoggingInfo | None = Field(default=None, alias="loggingInfo")
    number_of_broker_nodes: int = Field(..., alias="numberOfBrokerNodes")
    open_monitoring: OpenMonitoring | None = Field(default=None, alias="openMonitoring")
    region: str
    storage_mode: Literal["LOCAL", "TIERED"] | None = Field(default=None, alias="storageMode")
    tags: dict[str, str] | None = None


FieldPath = Literal[
    "brokerNodeGroupInfo",
    "brokerNodeGroupInfo.clientSubnetRefs",
    "brokerNodeGroupInfo.clientSubnetSelector",
    "brokerNodeGroupInfo.clientSubnetSelector.apiVersion",
    "brokerNodeGroupInfo.clientSubnetSelector.kind",
    "brokerNodeGroupInfo.clientSubnetSelector.matchControllerRef",
    "brokerNodeGroupInfo.clientSubnetSelector.matchLabels",
    "brokerNodeGroupInfo.clientSubnetSelector.policy",
    "brokerNodeGroupInfo.clientSubnetSelector.policy.resolution",
    "brokerNodeGroupInfo.clientSubnetSelector.policy.resolve",
    "brokerNodeGroupInfo.clientSubnets",
    "brokerNodeGroupInfo.connectivityInfo",
    "brokerNodeGroupInfo.connectivityInfo.publicAccess",
    "brokerNodeGroupInfo.connectivityInfo.publicAccess.type",
    "brokerNodeGroupInfo.connectivityInfo.vpcConnectivity",
    "brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication",
    "brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl",
    "brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.iam",
    "brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.iam.enabled",
    "brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.scram",
    "brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.scram.enabled",
    "brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.tls",
    "brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.tls.enabled",
    "brokerNodeGroupInfo.instanceType",
    "brokerNodeGroupInfo.securityGroupRefs",
    "brokerNodeGroupInfo.securityGroupSelector",
    "brokerNodeGroupInfo.securityGroupSelector.apiVersion",
    "brokerNodeGroupInfo.securityGroupSelector.kind",
    "brokerNodeGroupInfo.securityGroupSelector.matchControllerRef",
    "brokerNodeGroupInfo.securityGroupSelector.matchLabels",
    "brokerNodeGroupInfo.securityGroupSelector.policy",
    "brokerNodeGroupInfo.securityGroupSelector.policy.resolution",
    "brokerNodeGroupInfo.securityGroupSelector.policy.resolve",
    "brokerNodeGroupInfo.securityGroups",
    "brokerNodeGroupInfo.storageInfo",
    "brokerNodeGroupInfo.storageInfo.ebsStorageInfo",
    "brokerNodeGroupInfo.storageInfo.ebsStorageInfo.provisionedThroughput",
    "brokerNodeGroupInfo.storageInfo.ebsStorageInfo.provisionedThroughput.enabled",
    "brokerNodeGroupInfo.storageInfo.ebsStorageInfo.provisionedThroughput.volumeThroughput",
    "brokerNodeGroupInfo.storageInfo.ebsStorageInfo.volumeSize",
    "clientAuthentication",
    "clientAuthentication.sasl",
    "clientAuthentication.sasl.iam",
    "clientAuthentication.sasl.iam.enabled",
    "clientAuthentication.sasl.scram",
    "clientAuthentication.sasl.scram.enabled",
    "clientAuthentication.tls",
    "clientAuthentication.tls.certificateAuthorityARNList",
    "clientAuthentication.tls.enabled",
    "clientAuthentication.unauthenticated",
    "clientAuthentication.unauthenticated.enabled",
    "clusterName",
    "clusterPolicy",
    "clusterPolicy.id",
    "clusterPolicy.statements",
    "clusterPolicy.version",
    "configurationInfo",
    "configurationInfo.arn",
    "configurationInfo.arnRef",
    "configurationInfo.arnRef.apiVersion",
    "configurationInfo.arnRef.kind",
    "configurationInfo.arnRef.name",
    "configurationInfo.arnRef.policy",
    "configurationInfo.arnRef.policy.resolution",
    "configurationInfo.arnRef.policy.resolve",
    "configurationInfo.arnSelector",
    "configurationInfo.arnSelector.apiVersion",
    "configurationInfo.arnSelector.kind",
    "configurationInfo.arnSelector.matchControllerRef",
    "configurationInfo.arnSelector.matchLabels",
    "configurationInfo.arnSelector.policy",
    "configurationInfo.arnSelector.policy.resolution",
    "configurationInfo.arnSelector.policy.resolve",
    "configurationInfo.revision",
    "encryptionInfo",
    "encryptionInfo.encryptionAtRest",
    "encryptionInfo.encryptionAtRest.dataVolumeKMSKeyID",
    "encryptionInfo.encryptionInTransit",
    "encryptionInfo.encryptionInTransit.clientBroker",
    "encryptionInfo.encryptionInTransit.inCluster",
    "enhancedMonitoring",
    "kafkaVersion",
    "loggingInfo",
    "loggingInfo.brokerLogs",
    "loggingInfo.brokerLogs.cloudWatchLogs",
    "loggingInfo.brokerLogs.cloudWatchLogs.enabled",
    "loggingInfo.brokerLogs.cloudWatchLogs.logGroup",
    "loggingInfo.brokerLogs.firehose",
    "loggingInfo.brokerLogs.firehose.deliveryStream",
    "loggingInfo.brokerLogs.firehose.enabled",
    "loggingInfo.brokerLogs.s3",
    "loggingInfo.brokerLogs.s3.bucket",
    "loggingInfo.brokerLogs.s3.enabled",
    "loggingInfo.brokerLogs.s3.prefix",
    "numberOfBrokerNodes",
    "openMonitoring",
    "openMonitoring.prometheus",
    "openMonitoring.prometheus.jmxExporter",
    "openMonitoring.prometheus.jmxExporter.enabledInBroker",
    "openMonitoring.prometheus.nodeExporter",
    "openMonitoring.prometheus.nodeExporter.enabledInBroker",
    "region",
    "storageMode",
    "tags",
]

ReferencePath = Literal["apiVersion", "kind", "name", "policy", "policy.resolution", "policy.resolve"]

StatementPath = Literal[
    "action",
    "condition",
    "effect",
    "notAction",
    "notPrincipal",
    "notPrincipal.allowAnon",
    "notPrincipal.awsPrincipals",
    "notPrincipal.federated",
    "notPrincipal.service",
    "notResource",
    "principal",
    "principal.allowAnon",
    "principal.awsPrincipals",
    "principal.federated",
    "principal.service",
    "resource",
    "sid",
]
