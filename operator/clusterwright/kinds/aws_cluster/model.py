"""The models of AwsCluster. Written by `make generate` from crds/schemas/. Do not edit."""

from typing import Literal

from pydantic import Field

from clusterwright.spec_model import SpecModel


class Notes(SpecModel):
    administrators: list[str] | None = None


class AdminGroup(SpecModel):
    group: str


class AdminUser(SpecModel):
    username: str


class Authorization(SpecModel):
    admin_groups: list[AdminGroup] | None = Field(default=None, alias="adminGroups")
    admin_users: list[AdminUser] = Field(..., alias="adminUsers")


class BinaryAuthorization(SpecModel):
    evaluation_mode: (
        Literal["EVALUATION_MODE_UNSPECIFIED", "DISABLED", "PROJECT_SINGLETON_POLICY_ENFORCE"] | None
    ) = Field(default=None, alias="evaluationMode")


class AwsServicesAuthentication(SpecModel):
    role_arn: str = Field(..., alias="roleArn")
    role_session_name: str | None = Field(default=None, alias="roleSessionName")


class Encryption(SpecModel):
    kms_key_arn: str = Field(..., alias="kmsKeyArn")


class InstancePlacement(SpecModel):
    tenancy: Literal["TENANCY_UNSPECIFIED", "DEFAULT", "DEDICATED", "HOST"] | None = None


class Volume(SpecModel):
    iops: int | None = None
    kms_key_arn: str | None = Field(default=None, alias="kmsKeyArn")
    size_gib: int | None = Field(default=None, alias="sizeGib")
    throughput: int | None = None
    volume_type: Literal["VOLUME_TYPE_UNSPECIFIED", "GP2", "GP3"] | None = Field(
        default=None, alias="volumeType"
    )


class ProxyConfig(SpecModel):
    secret_arn: str = Field(..., alias="secretArn")
    secret_version: str = Field(..., alias="secretVersion")


class SshConfig(SpecModel):
    ec2_key_pair: str = Field(..., alias="ec2KeyPair")


class ControlPlane(SpecModel):
    aws_services_authentication: AwsServicesAuthentication = Field(..., alias="awsServicesAuthentication")
    config_encryption: Encryption = Field(..., alias="configEncryption")
    database_encryption: Encryption = Field(..., alias="databaseEncryption")
    iam_instance_profile: str = Field(..., alias="iamInstanceProfile")
    instance_placement: InstancePlacement | None = Field(default=None, alias="instancePlacement")
    instance_type: str | None = Field(default=None, alias="instanceType")
    main_volume: Volume | None = Field(default=None, alias="mainVolume")
    proxy_config: ProxyConfig | None = Field(default=None, alias="proxyConfig")
    root_volume: Volume | None = Field(default=None, alias="rootVolume")
    security_group_ids: list[str] | None = Field(default=None, alias="securityGroupIds")
    ssh_config: SshConfig | None = Field(default=None, alias="sshConfig")
    subnet_ids: list[str] = Field(..., alias="subnetIds")
    tags: dict[str, str] | None = None
    version: str


class Fleet(SpecModel):
    project: str


class ComponentConfig(SpecModel):
    enable_components: list[Literal["COMPONENT_UNSPECIFIED", "SYSTEM_COMPONENTS", "WORKLOADS"]] | None = (
        Field(default=None, alias="enableComponents")
    )


class LoggingConfig(SpecModel):
    component_config: ComponentConfig | None = Field(default=None, alias="componentConfig")


class Switch(SpecModel):
    enabled: bool | None = None


class MonitoringConfig(SpecModel):
    cloud_monitoring_config: Switch | None = Field(default=None, alias="cloudMonitoringConfig")
    managed_prometheus_config: Switch | None = Field(default=None, alias="managedPrometheusConfig")


class Networking(SpecModel):
    per_node_pool_sg_rules_disabled: bool | None = Field(default=None, alias="perNodePoolSgRulesDisabled")
    pod_address_cidr_blocks: list[str] = Field(..., alias="podAddressCidrBlocks")
    service_address_cidr_blocks: list[str] = Field(..., alias="serviceAddressCidrBlocks")
    vpc_id: str = Field(..., alias="vpcId")


class Parameters(SpecModel):
    annotations: dict[str, str] | None = None
    authorization: Authorization
    aws_region: str = Field(..., alias="awsRegion")
    binary_authorization: BinaryAuthorization | None = Field(default=None, alias="binaryAuthorization")
    control_plane: ControlPlane = Field(..., alias="controlPlane")
    description: str | None = None
    fleet: Fleet
    ignore_errors_on_delete: bool | None = Field(default=None, alias="ignoreErrorsOnDelete")
    location: str
    logging_config: LoggingConfig | None = Field(default=None, alias="loggingConfig")
    monitoring_config: MonitoringConfig | None = Field(default=None, alias="monitoringConfig")
    name: str | None = None
    networking: Networking
    project: str | None = None


FieldPath = Literal[
    "annotations",
    "authorization",
    "authorization.adminGroups",
    "authorization.adminUsers",
    "awsRegion",
    "binaryAuthorization",
    "binaryAuthorization.evaluationMode",
    "controlPlane",
    "controlPlane.awsServicesAuthentication",
    "controlPlane.awsServicesAuthentication.roleArn",
    "controlPlane.awsServicesAuthentication.roleSessionName",
    "controlPlane.configEncryption",
    "controlPlane.configEncryption.kmsKeyArn",
    "controlPlane.databaseEncryption",
    "controlPlane.databaseEncryption.kmsKeyArn",
    "controlPlane.iamInstanceProfile",
    "controlPlane.instancePlacement",
    "controlPlane.instancePlacement.tenancy",
    "controlPlane.instanceType",
    "controlPlane.mainVolume",
    "controlPlane.mainVolume.iops",
    "controlPlane.mainVolume.kmsKeyArn",
    "controlPlane.mainVolume.sizeGib",
    "controlPlane.mainVolume.throughput",
    "controlPlane.mainVolume.volumeType",
    "controlPlane.proxyConfig",
    "controlPlane.proxyConfig.secretArn",
    "controlPlane.proxyConfig.secretVersion",
    "controlPlane.rootVolume",
    "controlPlane.rootVolume.iops",
    "controlPlane.rootVolume.kmsKeyArn",
    "controlPlane.rootVolume.sizeGib",
    "controlPlane.rootVolume.throughput",
    "controlPlane.rootVolume.volumeType",
    "controlPlane.securityGroupIds",
    "controlPlane.sshConfig",
    "controlPlane.sshConfig.ec2KeyPair",
    "controlPlane.subnetIds",
    "controlPlane.tags",
    "controlPlane.version",
    "description",
    "fleet",
    "fleet.project",
    "ignoreErrorsOnDelete",
    "location",
    "loggingConfig",
    "loggingConfig.componentConfig",
    "loggingConfig.componentConfig.enableComponents",
    "monitoringConfig",
    "monitoringConfig.cloudMonitoringConfig",
    "monitoringConfig.cloudMonitoringConfig.enabled",
    "monitoringConfig.managedPrometheusConfig",
    "monitoringConfig.managedPrometheusConfig.enabled",
    "name",
    "networking",
    "networking.perNodePoolSgRulesDisabled",
    "networking.podAddressCidrBlocks",
    "networking.serviceAddressCidrBlocks",
    "networking.vpcId",
    "project",
]

AdminGroupPath = Literal["group"]

AdminUserPath = Literal["username"]
