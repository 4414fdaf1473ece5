"""Builds a running cluster as eksctl would have, for rehearsing adoption.

It makes the same calls that eksctl's stacks do, as an outsider, and then adds the tags that only
CloudFormation may set. There are no stacks behind those tags.
"""

import base64
import json
import secrets
import uuid
from collections.abc import Sequence
from ipaddress import ip_network
from typing import Any

from clusterwright_sandbox.aws.client import AwsControl
from clusterwright_sandbox.aws.compute.listing import tag_list
from clusterwright_sandbox.aws.eks.cluster_rules import UNSUPPORTED_ZONES
from clusterwright_sandbox.aws.eks.managed_launch import multipart
from clusterwright_sandbox.aws.keys import DEFAULT_ACCOUNT
from clusterwright_sandbox.core import Json
from clusterwright_sandbox.waiting import eventually

NODE_POLICIES = (
    "AmazonEKSWorkerNodePolicy",
    "AmazonEKS_CNI_Policy",
    "AmazonEC2ContainerRegistryPullOnly",
    "AmazonSSMManagedInstanceCore",
)
ADDONS = ("vpc-cni", "kube-proxy", "coredns", "metrics-server")
OPERATOR = f"arn:aws:iam::{DEFAULT_ACCOUNT}:user/sandbox"


class EksctlCluster:
    """Constructing one builds the network and control plane. Node groups are added by its methods."""

    def __init__(
        self,
        cloud: AwsControl,
        name: str,
        region: str = "us-east-1",
        version: str = "1.34",
        **overrides: Any,
    ) -> None:
        """`overrides` replace members of the CreateCluster request."""
        self.cloud, self.name, self.region, self.version = cloud, name, region, version
        self.ec2, self.iam, self.eks = (cloud.aws(service, region) for service in ("ec2", "iam", "eks"))
        self.public_subnets: list[str] = []
        self.private_subnets: list[str] = []
        self._build_network()
        self.control_plane_group = self._security_group("cluster", "ControlPlaneSecurityGroup")
        self.shared_group = self._security_group("cluster", "ClusterSharedNodeSecurityGroup")
        self.description = self._build_control_plane(overrides)
        self.cluster_group = self.description["resourcesVpcConfig"]["clusterSecurityGroupId"]
        for group, source in (
            (self.shared_group, self.shared_group),
            (self.shared_group, self.cluster_group),
            (self.cluster_group, self.shared_group),
        ):
            self._allow(group, source)

    def _tags(self, stack: str, logical_id: str) -> dict[str, str]:
        tags = {
            "Name": f"eksctl-{self.name}-{stack}/{logical_id}",
            "alpha.eksctl.io/cluster-name": self.name,
            "eksctl.cluster.k8s.io/v1alpha1/cluster-name": self.name,
            "alpha.eksctl.io/eksctl-version": "0.229.0",
        }
        return tags | (
            {} if stack == "cluster" else {"alpha.eksctl.io/nodegroup-name": stack.removeprefix("nodegroup-")}
        )

    def _own(self, resource: str, stack: str, logical_id: str, extra: dict[str, str] | None = None) -> str:
        stack_name = f"eksctl-{self.name}-{stack}"
        stacks = f"arn:aws:cloudformation:{self.region}:{DEFAULT_ACCOUNT}:stack"
        stack_id = f"{stacks}/{stack_name}/{uuid.uuid5(uuid.NAMESPACE_URL, stack_name)}"
        system = {"stack-name": stack_name, "stack-id": stack_id, "logical-id": logical_id}
        tags = self._tags(stack, logical_id) | {
            f"aws:cloudformation:{key}": value for key, value in system.items()
        }
        self.cloud.post("/eks/system-tags", region=self.region, resource=resource, tags=tags | (extra or {}))
        return resource

    def _build_network(self) -> None:
        ec2 = self.ec2
        self.vpc = self._own(ec2.create_vpc(CidrBlock="192.168.0.0/16")["Vpc"]["VpcId"], "cluster", "VPC")
        ec2.modify_vpc_attribute(VpcId=self.vpc, EnableDnsHostnames={"Value": True})
        gateway = self._own(
            ec2.create_internet_gateway()["InternetGateway"]["InternetGatewayId"],
            "cluster",
            "InternetGateway",
        )
        ec2.attach_internet_gateway(InternetGatewayId=gateway, VpcId=self.vpc)
        offered = [
            zone["ZoneName"]
            for zone in ec2.describe_availability_zones()["AvailabilityZones"]
            if zone["ZoneId"] not in UNSUPPORTED_ZONES
        ]
        self.zones = offered[: 2 if self.region == "us-east-1" else 3]
        blocks = ip_network("192.168.0.0/16").subnets(3)
        for subnets, kind, role in (
            (self.public_subnets, "Public", "elb"),
            (self.private_subnets, "Private", "internal-elb"),
        ):
            for zone in self.zones:
                subnet = ec2.create_subnet(
                    VpcId=self.vpc, CidrBlock=str(next(blocks)), AvailabilityZone=zone
                )["Subnet"]["SubnetId"]
                subnets.append(
                    self._own(
                        subnet,
                        "cluster",
                        f"Subnet{kind}{zone.upper().replace('-', '')}",
                        {f"kubernetes.io/role/{role}": "1"},
                    )
                )
        for subnet in self.public_subnets:
            ec2.modify_subnet_attribute(SubnetId=subnet, MapPublicIpOnLaunch={"Value": True})
        self._route("PublicRouteTable", self.public_subnets, GatewayId=gateway)
        address = self._own(ec2.allocate_address()["AllocationId"], "cluster", "NATIP")
        self.nat_gateway = self._own(
            ec2.create_nat_gateway(SubnetId=self.public_subnets[0], AllocationId=address)["NatGateway"][
                "NatGatewayId"
            ],
            "cluster",
            "NATGateway",
        )
        eventually(
            lambda: (
                ec2.describe_nat_gateways(NatGatewayIds=[self.nat_gateway])["NatGateways"][0]["State"]
                == "available"
            )
        )
        for zone, subnet in zip(self.zones, self.private_subnets, strict=True):
            self._route(
                f"PrivateRouteTable{zone.upper().replace('-', '')}", [subnet], NatGatewayId=self.nat_gateway
            )

    def _route(self, logical_id: str, subnets: list[str], **target: str) -> None:
        table = self._own(
            self.ec2.create_route_table(VpcId=self.vpc)["RouteTable"]["RouteTableId"], "cluster", logical_id
        )
        self.ec2.create_route(RouteTableId=table, DestinationCidrBlock="0.0.0.0/0", **target)
        for subnet in subnets:
            self.ec2.associate_route_table(RouteTableId=table, SubnetId=subnet)

    def _physical_name(self, stack: str, logical_id: str) -> str:
        stack_name = f"eksctl-{self.name}-{stack}"[: 50 - len(logical_id)]
        return f"{stack_name}-{logical_id}-{secrets.token_hex(6).upper()}"

    def _security_group(self, stack: str, logical_id: str, extra: dict[str, str] | None = None) -> str:
        created = self.ec2.create_security_group(
            GroupName=self._physical_name(stack, logical_id), Description=logical_id, VpcId=self.vpc
        )
        return self._own(created["GroupId"], stack, logical_id, extra)

    def _allow(self, group: str, source: str, ports: tuple[int, int] | None = None) -> None:
        traffic = (
            {"IpProtocol": "tcp", "FromPort": ports[0], "ToPort": ports[1]} if ports else {"IpProtocol": "-1"}
        )
        self.ec2.authorize_security_group_ingress(
            GroupId=group, IpPermissions=[{**traffic, "UserIdGroupPairs": [{"GroupId": source}]}]
        )

    def role(self, stack: str, logical_id: str, service: str, policies: Sequence[str]) -> Json:
        """CloudFormation puts none of its own tags on roles."""
        statement = {
            "Effect": "Allow",
            "Principal": {"Service": [f"{service}.amazonaws.com"]},
            "Action": ["sts:AssumeRole", "sts:TagSession"],
        }
        role: Json = self.iam.create_role(
            RoleName=self._physical_name(stack, logical_id),
            AssumeRolePolicyDocument=json.dumps({"Version": "2012-10-17", "Statement": [statement]}),
            Tags=tag_list(self._tags(stack, logical_id)),
        )["Role"]
        for policy in policies:
            self.iam.attach_role_policy(
                RoleName=role["RoleName"], PolicyArn=f"arn:aws:iam::aws:policy/{policy}"
            )
        return role

    def _build_control_plane(self, overrides: Json) -> Json:
        role = self.role(
            "cluster", "ServiceRole", "eks", ("AmazonEKSClusterPolicy", "AmazonEKSVPCResourceController")
        )
        request: Json = {
            "version": self.version,
            "roleArn": role["Arn"],
            "resourcesVpcConfig": {
                "subnetIds": self.public_subnets + self.private_subnets,
                "securityGroupIds": [self.control_plane_group],
            },
            "accessConfig": {"authenticationMode": "API_AND_CONFIG_MAP"},
            "bootstrapSelfManagedAddons": False,
        } | overrides
        arn = self.eks.create_cluster(name=self.name, **request)["cluster"]["arn"]
        self._own(arn, "cluster", "ControlPlane", {"alpha.eksctl.io/cluster-oidc-enabled": "false"})
        eventually(lambda: self.eks.describe_cluster(name=self.name)["cluster"]["status"] == "ACTIVE")
        for addon in () if request["bootstrapSelfManagedAddons"] else ADDONS:
            self.eks.create_addon(clusterName=self.name, addonName=addon)
        eventually(
            lambda: all(
                self._addon_status(addon) != "CREATING"
                for addon in self.eks.list_addons(clusterName=self.name)["addons"]
            )
        )
        return self.eks.describe_cluster(name=self.name)["cluster"]  # type: ignore[no-any-return]

    def _addon_status(self, addon: str) -> Any:
        return self.eks.describe_addon(clusterName=self.name, addonName=addon)["addon"]["status"]

    def grant_admin(self, principal: str = OPERATOR) -> None:
        """eksctl's user is the only administrator until this is called."""
        entry = {"clusterName": self.name, "principalArn": principal}
        self.eks.create_access_entry(**entry)
        policy = "arn:aws:eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy"
        self.eks.associate_access_policy(**entry, policyArn=policy, accessScope={"type": "cluster"})

    def _labels(self, group: str) -> dict[str, str]:
        return {"alpha.eksctl.io/cluster-name": self.name, "alpha.eksctl.io/nodegroup-name": group}

    def _template(self, group: str, logical_id: str, data: Json) -> str:
        common = {
            "BlockDeviceMappings": [
                {
                    "DeviceName": "/dev/xvda",
                    "Ebs": {"VolumeSize": 80, "VolumeType": "gp3", "Iops": 3000, "Throughput": 125},
                }
            ],
            "MetadataOptions": {"HttpTokens": "required", "HttpPutResponseHopLimit": 2},
        }
        created = self.ec2.create_launch_template(
            LaunchTemplateName=f"eksctl-{self.name}-nodegroup-{group}", LaunchTemplateData=common | data
        )
        return self._own(created["LaunchTemplate"]["LaunchTemplateId"], f"nodegroup-{group}", logical_id)

    def add_managed_group(
        self, group: str, size: int = 2, template: Json | None = None, **overrides: Any
    ) -> None:
        """Returns without waiting. `template` and `overrides` replace members of the two requests."""
        stack = f"nodegroup-{group}"
        request = {
            "nodeRole": overrides.get("nodeRole")
            or self.role(stack, "NodeInstanceRole", "ec2", NODE_POLICIES)["Arn"],
            "subnets": self.public_subnets,
            "instanceTypes": ["m5.large"],
            "scalingConfig": {"minSize": size, "maxSize": max(size, 1), "desiredSize": size},
            "labels": self._labels(group),
            "launchTemplate": {
                "id": self._template(
                    group, "LaunchTemplate", {"SecurityGroupIds": [self.cluster_group]} | (template or {})
                )
            },
        } | overrides
        arn = self.eks.create_nodegroup(clusterName=self.name, nodegroupName=group, **request)["nodegroup"][
            "nodegroupArn"
        ]
        self._own(arn, stack, "ManagedNodeGroup", {"alpha.eksctl.io/nodegroup-type": "managed"})

    def node_config(self, labels: dict[str, str]) -> str:
        described = self.description
        cluster = {
            "name": self.name,
            "apiServerEndpoint": described["endpoint"],
            "certificateAuthority": described["certificateAuthority"]["data"],
            "cidr": described["kubernetesNetworkConfig"]["serviceIpv4Cidr"],
        }
        flags = [f"--node-labels={','.join(f'{key}={value}' for key, value in labels.items())}"]
        config = {
            "apiVersion": "node.eks.aws/v1alpha1",
            "kind": "NodeConfig",
            "spec": {"cluster": cluster, "kubelet": {"flags": flags}},
        }
        return base64.b64encode(
            multipart([("application/node.eks.aws", json.dumps(config))]).encode()
        ).decode()

    def image(self, parameter: str) -> Any:
        return self.cloud.aws("ssm", self.region).get_parameter(Name=f"/aws/service/{parameter}")[
            "Parameter"
        ]["Value"]

    def add_self_managed_group(
        self, group: str, size: int = 2, template: Json | None = None, **overrides: Any
    ) -> Json:
        """Returns without waiting, and gives the node role. The last two are as for a managed group."""
        stack, owned = f"nodegroup-{group}", {f"kubernetes.io/cluster/{self.name}": "owned"}
        role, profile = (
            self.role(stack, "NodeInstanceRole", "ec2", NODE_POLICIES),
            self._physical_name(stack, "NodeInstanceProfile"),
        )
        profile_arn = self.iam.create_instance_profile(InstanceProfileName=profile)["InstanceProfile"]["Arn"]
        self.iam.add_role_to_instance_profile(InstanceProfileName=profile, RoleName=role["RoleName"])
        if self.description["accessConfig"]["authenticationMode"] != "CONFIG_MAP":
            self.eks.create_access_entry(clusterName=self.name, principalArn=role["Arn"], type="EC2_LINUX")
        local = self._security_group(stack, "SG", owned)
        self._allow(local, self.control_plane_group, (443, 443))
        self._allow(local, self.control_plane_group, (1025, 65535))
        self._allow(self.control_plane_group, local, (443, 443))
        data = {
            "ImageId": self.image(
                f"eks/optimized-ami/{self.version}/amazon-linux-2023/x86_64/standard/recommended/image_id"
            ),
            "InstanceType": "m5.large",
            "IamInstanceProfile": {"Arn": profile_arn},
            "NetworkInterfaces": [{"DeviceIndex": 0, "Groups": [self.shared_group, local]}],
            "UserData": self.node_config(self._labels(group)),
        } | (template or {})
        tags = (
            self._tags(stack, "NodeGroup")
            | owned
            | {"Name": f"{self.name}-{group}-Node", "alpha.eksctl.io/nodegroup-type": "unmanaged"}
        )
        request: Json = {
            "AutoScalingGroupName": self._physical_name(stack, "NodeGroup"),
            "LaunchTemplate": {
                "LaunchTemplateId": self._template(group, "NodeGroupLaunchTemplate", data),
                "Version": "1",
            },
            "MinSize": size,
            "MaxSize": size,
            "VPCZoneIdentifier": ",".join(self.public_subnets),
            "Tags": [tag | {"PropagateAtLaunch": True} for tag in tag_list(tags)],
        } | overrides
        self.cloud.aws("autoscaling", self.region).create_auto_scaling_group(**request)
        self._own(request["AutoScalingGroupName"], stack, "NodeGroup", {"Name": tags["Name"]})
        return role

    def outcome(self, reply: Json, **part: str) -> Json:
        """The update in a reply, once it has ended. `part` names its node group or add-on."""

        def ended() -> Json | None:
            update: Json = self.eks.describe_update(name=self.name, updateId=reply["update"]["id"], **part)[
                "update"
            ]
            return None if update["status"] == "InProgress" else update

        return eventually(ended)

    def nodes(self) -> list[Json]:
        return self.cloud.get("/eks/nodes", cluster=self.name, region=self.region)  # type: ignore[no-any-return]

    def wait_until_ready(self, count: int) -> None:
        """Until that many nodes are Ready, and every managed group is ACTIVE."""
        eventually(lambda: sum(node["ready"] for node in self.nodes()) == count, explain=self.nodes)
        groups = self.eks.list_nodegroups(clusterName=self.name)["nodegroups"]
        eventually(lambda: all(self.managed_group(group)["status"] == "ACTIVE" for group in groups))

    def managed_group(self, group: str) -> Any:
        return self.eks.describe_nodegroup(clusterName=self.name, nodegroupName=group)["nodegroup"]
