"""Clusters with node groups, and what the simulated account holds of them."""

import json

from clusterwright_sandbox.aws.eks.eksctl import NODE_POLICIES
from tests.support.objects import manifest

NAME, REGION = "shop", "us-east-1"
ZONES = ["us-east-1a", "us-east-1b"]
GROUP_LABEL = "alpha.eksctl.io/nodegroup-name"
CLUSTER_TAG = f"kubernetes.io/cluster/{NAME}"
PUBLIC_KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f test"


def cluster(own=(), managed=(), version="1.35", **fields):
    """Each group has one node unless it says otherwise."""

    def sized(groups):
        return [
            group if {"minSize", "desiredCapacity"} & group.keys() else group | {"desiredCapacity": 1}
            for group in groups
        ]

    return manifest(
        "EksClusterConfig",
        NAME,
        {
            "metadata": {"name": NAME, "region": REGION, "version": version},
            "availabilityZones": ZONES,
            "nodeGroups": sized(own),
            "managedNodeGroups": sized(managed),
            **fields,
        },
    )


def tags_of(item):
    return {tag["Key"]: tag["Value"] for tag in item.get("Tags", ())}


class Account:
    def __init__(self, cloud):
        self.cloud = cloud
        self.ec2, self.eks, self.iam, self.autoscaling = (
            cloud.aws(service, REGION) for service in ("ec2", "eks", "iam", "autoscaling")
        )

    def get(self, path, **args):
        return self.cloud.get(f"/eks/{path}", cluster=NAME, **args)

    def post(self, path, **args):
        return self.cloud.post(f"/eks/{path}", cluster=NAME, **args)

    def nodes(self, group=None):
        nodes = self.get("nodes")
        return [
            node for node in nodes if group in (None, node["labels"].get(GROUP_LABEL), node["node_group"])
        ]

    def instance_ids(self, group=None):
        return {node["instance_id"] for node in self.nodes(group)}

    def cordoned(self):
        return {
            n["metadata"]["name"]
            for n in self.get("objects", resource="nodes")
            if n["spec"].get("unschedulable")
        }

    def operations(self, since):
        return [call.operation for call in self.cloud.writes(since)]

    def managed(self, group):
        return self.eks.describe_nodegroup(clusterName=NAME, nodegroupName=group)["nodegroup"]

    def managed_names(self):
        return self.eks.list_nodegroups(clusterName=NAME)["nodegroups"]

    def scaling_group(self, group):
        """Of either sort, or None."""
        found = self.autoscaling.describe_auto_scaling_groups(MaxRecords=100)["AutoScalingGroups"]
        names = ("eks:nodegroup-name", GROUP_LABEL)
        return next((each for each in found if group in map(tags_of(each).get, names)), None)

    def template(self, group):
        """The data of the version that the group is set to."""
        if group in self.managed_names():
            chosen = self.managed(group)["launchTemplate"]
            template_id, version = chosen["id"], chosen["version"]
        else:
            found = self.scaling_group(group)
            chosen = (
                found.get("LaunchTemplate")
                or found["MixedInstancesPolicy"]["LaunchTemplate"]["LaunchTemplateSpecification"]
            )
            template_id, version = chosen["LaunchTemplateId"], chosen["Version"]
        reply = self.ec2.describe_launch_template_versions(LaunchTemplateId=template_id, Versions=[version])
        return reply["LaunchTemplateVersions"][0]["LaunchTemplateData"]

    def role(self, group):
        if group in self.managed_names():
            return self.iam.get_role(RoleName=self.managed(group)["nodeRole"].rpartition("/")[2])["Role"]
        profile = self.template(group)["IamInstanceProfile"]["Arn"].rpartition("/")[2]
        name = self.iam.get_instance_profile(InstanceProfileName=profile)["InstanceProfile"]["Roles"][0][
            "RoleName"
        ]
        return self.iam.get_role(RoleName=name)["Role"]

    def policies(self, group):
        """The names of the attached policies, and every action that the inline ones allow."""
        role = {"RoleName": self.role(group)["RoleName"]}
        found = {
            each["PolicyName"] for each in self.iam.list_attached_role_policies(**role)["AttachedPolicies"]
        }
        for name in self.iam.list_role_policies(**role)["PolicyNames"]:
            statements = self.iam.get_role_policy(**role, PolicyName=name)["PolicyDocument"]["Statement"]
            for statement in statements if isinstance(statements, list) else [statements]:
                actions = statement["Action"]
                found |= set(actions if isinstance(actions, list) else [actions])
        return found

    def security_groups(self, group):
        return self.ec2.describe_security_groups(GroupIds=self.nodes(group)[0]["security_groups"])[
            "SecurityGroups"
        ]

    def ssh_sources(self, group):
        rules = [
            r
            for each in self.security_groups(group)
            for r in each["IpPermissions"]
            if r.get("FromPort") == 22
        ]
        peers = [
            peer
            for rule in rules
            for key in ("IpRanges", "Ipv6Ranges", "UserIdGroupPairs")
            for peer in rule.get(key, ())
        ]
        return {peer.get("CidrIp") or peer.get("CidrIpv6") or peer["GroupId"] for peer in peers}

    def entries(self):
        return self.eks.list_access_entries(clusterName=NAME)["accessEntries"]

    def network(self):
        return self.eks.describe_cluster(name=NAME)["cluster"]["resourcesVpcConfig"]

    def add_role(self, name):
        statement = {
            "Effect": "Allow",
            "Principal": {"Service": "ec2.amazonaws.com"},
            "Action": "sts:AssumeRole",
        }
        trust = json.dumps({"Version": "2012-10-17", "Statement": [statement]})
        role = self.iam.create_role(RoleName=name, AssumeRolePolicyDocument=trust)["Role"]
        for policy in NODE_POLICIES:
            self.iam.attach_role_policy(RoleName=name, PolicyArn=f"arn:aws:iam::aws:policy/{policy}")
        return role["Arn"]

    def add_security_group(self, name, **tags):
        made = self.ec2.create_security_group(VpcId=self.network()["vpcId"], GroupName=name, Description=name)
        for key, value in tags.items():
            self.ec2.create_tags(Resources=[made["GroupId"]], Tags=[{"Key": key, "Value": value}])
        return made["GroupId"]

    def image(self, path="eks/optimized-ami/1.35/amazon-linux-2023/x86_64/standard/recommended/image_id"):
        return self.cloud.aws("ssm", REGION).get_parameter(Name=f"/aws/service/{path}")["Parameter"]["Value"]
