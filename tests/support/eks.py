"""Manifests of EKS clusters, and quick simulated clouds to build them in."""

import json
import time

from clusterwright.engine.cloud import Place
from clusterwright.engine.reader import Reader
from clusterwright.kinds.eks_cluster_config.kind import EksClusterConfig
from tests.support import eventually
from tests.support.objects import manifest, merged

REGION = "us-east-1"
ACCOUNT = "123456789012"
READ_ONLY = "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"
DOCUMENT = {
    "Version": "2012-10-17",
    "Statement": [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "*"}],
}
PUBLIC_KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl"


def cluster(name="shop", spec=None, **envelope):
    """A cluster without nodes, with a merge patch applied."""
    return manifest(
        "EksClusterConfig",
        name,
        merged({"metadata": {"name": name, "region": REGION}}, spec or {}),
        **envelope,
    )


def described(cloud, name="shop", region=REGION):
    return cloud.aws("eks", region).describe_cluster(name=name)["cluster"]


def nodes(cloud, name="shop", region=REGION):
    return cloud.get("/eks/nodes", cluster=name, region=region)


def assert_rests(obj, cloud):
    """A settled object writes nothing, even after its status is lost."""
    mark = cloud.mark()
    obj.run()
    obj.wipe_status().converge()
    assert [call.operation for call in cloud.writes(mark)] == []


def operations(cloud, since):
    return [call.operation for call in cloud.writes(since)]


def policy(cloud, name="boundary"):
    """The ARN of a new customer-managed policy that allows everything."""
    document = json.dumps(DOCUMENT).replace("s3:GetObject", "*")
    return cloud.aws("iam").create_policy(PolicyName=name, PolicyDocument=document)["Policy"]["Arn"]


def role(cloud, name, service="ec2", policies=()):
    """The ARN of a new role that a service, such as `pods.eks`, may assume."""
    statement = {
        "Effect": "Allow",
        "Principal": {"Service": f"{service}.amazonaws.com"},
        "Action": ["sts:AssumeRole", "sts:TagSession"],
    }
    iam, trust = cloud.aws("iam"), json.dumps({"Version": "2012-10-17", "Statement": [statement]})
    arn = iam.create_role(RoleName=name, AssumeRolePolicyDocument=trust)["Role"]["Arn"]
    for each in policies:
        iam.attach_role_policy(RoleName=name, PolicyArn=f"arn:aws:iam::aws:policy/{each}")
    return arn


class UsersVpc:
    """Somebody's own network, with a public and a private subnet in each of three zones."""

    def __init__(self, cloud, region=REGION):
        self.ec2 = ec2 = cloud.aws("ec2", region)
        self.id = ec2.create_vpc(CidrBlock="192.168.0.0/16")["Vpc"]["VpcId"]
        ec2.modify_vpc_attribute(VpcId=self.id, EnableDnsHostnames={"Value": True})
        self.zones = [f"{region}{letter}" for letter in "abc"]
        self.public = [
            self._subnet(zone, block) for zone, block in zip(self.zones, (32, 96, 192), strict=True)
        ]
        self.private = [
            self._subnet(zone, block) for zone, block in zip(self.zones, (128, 64, 0), strict=True)
        ]
        gateway = ec2.create_internet_gateway()["InternetGateway"]["InternetGatewayId"]
        ec2.attach_internet_gateway(InternetGatewayId=gateway, VpcId=self.id)
        self._route(self.public, GatewayId=gateway)
        for subnet in self.public:
            ec2.modify_subnet_attribute(SubnetId=subnet, MapPublicIpOnLaunch={"Value": True})
        address = ec2.allocate_address()
        self.address = address["PublicIp"]
        nat = ec2.create_nat_gateway(SubnetId=self.public[0], AllocationId=address["AllocationId"])[
            "NatGateway"
        ]
        ids = [nat["NatGatewayId"]]
        eventually(
            lambda: ec2.describe_nat_gateways(NatGatewayIds=ids)["NatGateways"][0]["State"] == "available"
        )
        self._route(self.private, NatGatewayId=ids[0])

    @property
    def spec(self):
        """The `vpc` block that names it."""
        subnets = {
            kind: {zone: {"id": subnet} for zone, subnet in zip(self.zones, ids, strict=True)}
            for kind, ids in (("public", self.public), ("private", self.private))
        }
        return {"id": self.id, "subnets": subnets}

    def group(self, name):
        return self.ec2.create_security_group(GroupName=name, Description=name, VpcId=self.id)["GroupId"]

    def _subnet(self, zone, block):
        made = self.ec2.create_subnet(VpcId=self.id, AvailabilityZone=zone, CidrBlock=f"192.168.{block}.0/19")
        return made["Subnet"]["SubnetId"]

    def _route(self, subnets, **target):
        table = self.ec2.create_route_table(VpcId=self.id)["RouteTable"]["RouteTableId"]
        self.ec2.create_route(RouteTableId=table, DestinationCidrBlock="0.0.0.0/0", **target)
        for subnet in subnets:
            self.ec2.associate_route_table(RouteTableId=table, SubnetId=subnet)


def differences(left, right, path=""):
    """Where two inventories differ, briefly enough to read."""
    if isinstance(left, dict) and isinstance(right, dict):
        return [
            line
            for key in {*left, *right}
            for line in differences(left.get(key), right.get(key), f"{path}/{key}")
        ]
    if isinstance(left, list) and isinstance(right, list):
        only = [[item for item in one if item not in other] for one, other in ((left, right), (right, left))]
        if only[0] and len(only[0]) == len(only[1]):
            return [line for pair in zip(*only, strict=True) for line in differences(*pair, path)]
        return (
            [] if left == right else [f"{path}: {only[0]} != {only[1]} ({len(left)} and {len(right)} items)"]
        )
    return [] if left == right else [f"{path}: {left} != {right}"]


def assert_same(left, right):
    assert left == right, "\n".join(differences(left, right))


def without_logs(inventory):
    """Control plane logs outlive their cluster."""
    if not isinstance(inventory, dict):
        return inventory
    kept = {key: without_logs(value) for key, value in inventory.items() if key != "LogGroups"}
    return {key: value for key, value in kept.items() if value != {}}


def only_export(rig):
    cache = rig.connections.cache("default", "aws", Place(REGION, ""))
    [export] = EksClusterConfig().export(Reader(cache, time.monotonic()), None)
    return export


def exported(rig, name, **envelope):
    """The account's one cluster as an import would write it, under this object name."""
    export = only_export(rig)
    annotations = {"crossplane.io/external-name": export.external_name}
    return manifest("EksClusterConfig", name, export.for_provider, annotations=annotations, **envelope)
