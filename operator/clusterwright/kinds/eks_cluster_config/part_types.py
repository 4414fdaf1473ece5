"""The types of a cluster's parts, by the names that status holds. Each comes after those it is built on."""

from collections.abc import Mapping

from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config.cluster.access import AccessEntry
from clusterwright.kinds.eks_cluster_config.cluster.addon import Addon
from clusterwright.kinds.eks_cluster_config.cluster.control_plane import ControlPlane
from clusterwright.kinds.eks_cluster_config.cluster.fargate import FargateProfile
from clusterwright.kinds.eks_cluster_config.cluster.identity_provider import IdentityProvider
from clusterwright.kinds.eks_cluster_config.cluster.objects import ServiceAccount
from clusterwright.kinds.eks_cluster_config.cluster.pod_identity import PodIdentity
from clusterwright.kinds.eks_cluster_config.iam.cluster_roles import AutoModeNodeRole
from clusterwright.kinds.eks_cluster_config.iam.oidc import OidcProvider
from clusterwright.kinds.eks_cluster_config.iam.role import Role
from clusterwright.kinds.eks_cluster_config.network import routing
from clusterwright.kinds.eks_cluster_config.network.security_groups import Rules, SecurityGroup
from clusterwright.kinds.eks_cluster_config.network.vpc import Subnet, Vpc
from clusterwright.kinds.eks_cluster_config.nodes.identity import Profile
from clusterwright.kinds.eks_cluster_config.nodes.keys import KeyPair
from clusterwright.kinds.eks_cluster_config.nodes.managed import NodeGroup
from clusterwright.kinds.eks_cluster_config.nodes.scaling import ScalingTags
from clusterwright.kinds.eks_cluster_config.nodes.self_managed import ScalingGroup
from clusterwright.kinds.eks_cluster_config.nodes.template import Template
from clusterwright.kinds.eks_cluster_config.nodes.windows import WindowsSupport

PART_TYPES: Mapping[str, type[Resource]] = {
    "Vpc": Vpc,
    "InternetGateway": routing.InternetGateway,
    "Subnet": Subnet,
    "SecurityGroup": SecurityGroup,
    "ElasticIp": routing.ElasticIp,
    "NatGateway": routing.NatGateway,
    "RouteTable": routing.RouteTable,
    "VpcEndpoint": routing.VpcEndpoint,
    "Role": Role,
    "AutoModeNodeRole": AutoModeNodeRole,
    "ControlPlane": ControlPlane,
    "OidcProvider": OidcProvider,
    "SecurityGroupRules": Rules,
    "AccessEntry": AccessEntry,
    "InstanceProfile": Profile,
    "KeyPair": KeyPair,
    "LaunchTemplate": Template,
    "Addon": Addon,
    "PodIdentityAssociation": PodIdentity,
    "ServiceAccount": ServiceAccount,
    "IdentityProvider": IdentityProvider,
    "WindowsSupport": WindowsSupport,
    "FargateProfile": FargateProfile,
    "ManagedNodeGroup": NodeGroup,
    "AutoScalingGroup": ScalingGroup,
    "AutoScalingTags": ScalingTags,
}
