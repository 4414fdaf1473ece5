"""Ready-made permissions for common controllers, for node roles and workload roles alike."""

from collections.abc import Callable, Sequence

from pydantic import BaseModel

from clusterwright.engine.documents import as_written, without_none
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.iam.permissions import Grant
from clusterwright.kinds.eks_cluster_config.iam.role import POLICY_VERSION

MANAGED = {
    "cloudWatch": "CloudWatchAgentServerPolicy",
    "ebs": "service-role/AmazonEBSCSIDriverPolicy",
    "ebsCSIController": "service-role/AmazonEBSCSIDriverPolicy",
    "imageBuilder": "AmazonEC2ContainerRegistryPowerUser",
}
OLD_NAMES = {"albIngress": "awsLoadBalancerController"}


def ready_made(flags: BaseModel | None, field: str, partition: str) -> list[Grant]:
    """The grants that a `withAddonPolicies` or `wellKnownPolicies` block turns on."""
    grants = []
    for flag in sorted(name for name, on in (as_written(flags) if flags else {}).items() if on):
        if flag in MANAGED:
            arn = f"arn:{partition}:iam::aws:policy/{MANAGED[flag]}"
            grants.append(Grant(f"{field}.{flag}", arn=arn, implied=True))
        else:
            name = OLD_NAMES.get(flag, flag)
            document = {"Version": POLICY_VERSION, "Statement": INLINE[name](f"arn:{partition}")}
            grants.append(Grant(f"{field}.{flag}", name=name, document=document, implied=True))
    return grants


def _allow(actions: dict[str, str], on: Sequence[str] = ("*",), when: Json | None = None) -> Json:
    """`actions` maps a service to its actions, separated by spaces."""
    names = [f"{service}:{name}" for service, text in actions.items() for name in text.split()]
    return dict(without_none({"Effect": "Allow", "Action": names, "Resource": on, "Condition": when}))


def _app_mesh(arn: str) -> list[Json]:
    discovery = """CreateService DeleteService DeregisterInstance GetInstance GetInstancesHealthStatus
        GetOperation GetService ListInstances ListNamespaces ListServices RegisterInstance
        UpdateInstanceCustomHealthStatus"""
    dns = "ChangeResourceRecordSets CreateHealthCheck DeleteHealthCheck GetHealthCheck UpdateHealthCheck"
    return [_allow({"appmesh": "*", "route53": dns, "servicediscovery": discovery})]


def _auto_scaler(arn: str) -> list[Json]:
    groups = """DescribeAutoScalingGroups DescribeAutoScalingInstances DescribeLaunchConfigurations
        DescribeScalingActivities DescribeTags SetDesiredCapacity TerminateInstanceInAutoScalingGroup"""
    instances = """DescribeImages DescribeInstanceTypes DescribeLaunchTemplateVersions
        GetInstanceTypesFromInstanceRequirements"""
    return [_allow({"autoscaling": groups, "ec2": instances, "eks": "DescribeNodegroup"})]


def _records(arn: str, reads: str) -> list[Json]:
    return [
        _allow({"route53": f"ListResourceRecordSets {reads}"}),
        _allow({"route53": "ChangeResourceRecordSets"}, [f"{arn}:route53:::hostedzone/*"]),
    ]


def _cert_manager(arn: str) -> list[Json]:
    changes = _allow({"route53": "GetChange"}, [f"{arn}:route53:::change/*"])
    return [*_records(arn, "ListHostedZonesByName"), changes]


def _external_dns(arn: str) -> list[Json]:
    return _records(arn, "ListHostedZones ListTagsForResource")


def _efs(arn: str) -> list[Json]:
    interfaces = """CreateNetworkInterface DeleteNetworkInterface DescribeNetworkInterfaceAttribute
        DescribeNetworkInterfaces DescribeSubnets ModifyNetworkInterfaceAttribute"""
    return [_allow({"ec2": interfaces, "elasticfilesystem": "*"})]


def _efs_controller(arn: str) -> list[Json]:
    def tagged(where: str) -> Json:
        return {"StringLike": {f"aws:{where}Tag/efs.csi.aws.com/cluster": "true"}}

    return [
        _allow({"elasticfilesystem": "DescribeAccessPoints DescribeFileSystems"}),
        _allow({"elasticfilesystem": "CreateAccessPoint TagResource"}, when=tagged("Request")),
        _allow({"elasticfilesystem": "DeleteAccessPoint"}, when=tagged("Resource")),
    ]


def _fsx(arn: str) -> list[Json]:
    linked_roles = [f"{arn}:iam::*:role/aws-service-role/*"]
    return [
        _allow({"fsx": "*"}),
        _allow({"iam": "AttachRolePolicy CreateServiceLinkedRole PutRolePolicy"}, linked_roles),
    ]


def _x_ray(arn: str) -> list[Json]:
    sampling = "GetSamplingRules GetSamplingStatisticSummaries GetSamplingTargets"
    return [_allow({"xray": f"{sampling} PutTelemetryRecords PutTraceSegments"})]


BALANCING = "elasticloadbalancing"
WEB_ACLS = "AssociateWebACL DisassociateWebACL GetWebACL GetWebACLForResource"
BALANCER_ACTIONS_ANYWHERE = {
    "acm": "DescribeCertificate ListCertificates",
    "cognito-idp": "DescribeUserPoolClient",
    "ec2": """AuthorizeSecurityGroupIngress CreateSecurityGroup DescribeAccountAttributes DescribeAddresses
        DescribeAvailabilityZones DescribeCoipPools DescribeInstances DescribeInternetGateways
        DescribeIpamPools DescribeNetworkInterfaces DescribeRouteTables DescribeSecurityGroups DescribeSubnets
        DescribeTags DescribeVpcPeeringConnections DescribeVpcs GetCoipPoolUsage GetSecurityGroupsForVpc
        RevokeSecurityGroupIngress""",
    BALANCING: """AddListenerCertificates CreateListener CreateRule DeleteListener DeleteRule Describe*
        ModifyListener ModifyRule RemoveListenerCertificates SetRulePriorities SetWebAcl""",
    "iam": "GetServerCertificate ListServerCertificates",
    "shield": "CreateProtection DeleteProtection DescribeProtection GetSubscriptionState",
    "waf-regional": WEB_ACLS,
    "wafv2": WEB_ACLS,
}
BALANCER_ACTIONS_ON_ITS_OWN = {
    "ec2": "DeleteSecurityGroup",
    BALANCING: """DeleteLoadBalancer DeleteTargetGroup ModifyCapacityReservation ModifyIpPools
        ModifyListenerAttributes ModifyLoadBalancerAttributes ModifyTargetGroup ModifyTargetGroupAttributes
        SetIpAddressType SetSecurityGroups SetSubnets""",
}


def _load_balancer_controller(arn: str) -> list[Json]:
    """The controller tags what it makes, may change only that, and may never move the tag."""
    asked, carried = (f"aws:{where}Tag/elbv2.k8s.aws/cluster" for where in ("Request", "Resource"))
    tagged_now, its_own = {"Null": {asked: "false"}}, {"Null": {carried: "false"}}
    other_tags = {"Null": {asked: "true", carried: "false"}}
    elb, schemes = f"{arn}:{BALANCING}:*:*", ("app", "net")
    groups, targets = [f"{arn}:ec2:*:*:security-group/*"], [f"{elb}:targetgroup/*/*"]
    balancers = targets + [f"{elb}:loadbalancer/{scheme}/*/*" for scheme in schemes]
    listeners = [f"{elb}:{what}/{s}/*/*/*" for what in ("listener", "listener-rule") for s in schemes]
    creations = "CreateLoadBalancer CreateTargetGroup"

    def during(service: str, actions: str) -> Json:
        return tagged_now | {"StringEquals": {f"{service}:CreateAction": actions.split()}}

    linked = {"StringEquals": {"iam:AWSServiceName": f"{BALANCING}.amazonaws.com"}}
    return [
        _allow(BALANCER_ACTIONS_ANYWHERE),
        _allow(BALANCER_ACTIONS_ON_ITS_OWN, when=its_own),
        _allow({"iam": "CreateServiceLinkedRole"}, when=linked),
        _allow({"ec2": "CreateTags"}, groups, during("ec2", "CreateSecurityGroup")),
        _allow({"ec2": "CreateTags DeleteTags"}, groups, other_tags),
        _allow({BALANCING: creations}, when=tagged_now),
        _allow({BALANCING: "AddTags"}, balancers, during(BALANCING, creations)),
        _allow({BALANCING: "AddTags RemoveTags"}, balancers, other_tags),
        _allow({BALANCING: "AddTags RemoveTags"}, listeners),
        _allow({BALANCING: "DeregisterTargets RegisterTargets"}, targets),
    ]


INLINE: dict[str, Callable[[str], list[Json]]] = {
    "appMesh": _app_mesh,
    "autoScaler": _auto_scaler,
    "awsLoadBalancerController": _load_balancer_controller,
    "certManager": _cert_manager,
    "efs": _efs,
    "efsCSIController": _efs_controller,
    "externalDNS": _external_dns,
    "fsx": _fsx,
    "xRay": _x_ray,
}
