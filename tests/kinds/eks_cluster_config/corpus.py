"""eksctl's examples, with real resources for their placeholder ids and live versions for retired ones."""

import re

import yaml

from tests.support import shared
from tests.support.eks import ACCOUNT, PUBLIC_KEY, UsersVpc, policy, role
from tests.support.objects import manifest

AL2 = "eks/optimized-ami/1.32/amazon-linux-2/recommended/image_id"


class Example:
    def __init__(self, name, cloud):
        [path] = shared("corpus/eksctl").glob(f"{name}*.yaml")
        self.cloud, self.text = cloud, path.read_text()
        self.region = yaml.safe_load(self.text)["metadata"]["region"]
        self.ec2 = cloud.aws("ec2", self.region)
        self.text = re.sub(r"publicKeyPath: \S+", f"publicKey: {PUBLIC_KEY}", self.text)
        self.text = re.sub(r"iam::?(111122223333|11111):", f"iam::{ACCOUNT}:", self.text)
        self.patch = {}
        getattr(self, f"_prepare_{name[:2]}", lambda: None)()
        self._make_what_it_names()

    @property
    def manifest(self):
        spec = {
            key: value
            for key, value in yaml.safe_load(self.text).items()
            if key not in ("apiVersion", "kind")
        }
        if "amiFamily: AmazonLinux2\n" in self.text or "AmazonLinux2 " in self.text:
            spec["metadata"]["version"] = "1.32"  # The last with that family.
        elif spec["metadata"].get("version", "1.35") < "1.32":
            spec["metadata"]["version"] = "1.35"
        for group in (*spec.get("nodeGroups", ()), *spec.get("managedNodeGroups", ())):
            # Without a key, eksctl reads ~/.ssh/id_rsa.pub.
            if group.get("ssh", {}).get("allow") and not {"publicKey", "publicKeyName"} & group["ssh"].keys():
                group["ssh"]["publicKey"] = PUBLIC_KEY
        return manifest("EksClusterConfig", "example", spec | self.patch)

    def _swap(self, pattern, make):
        """Replaces each different match with what `make` gives for it."""
        made = {found: make(found) for found in dict.fromkeys(re.findall(pattern, self.text))}
        self.text = re.sub(pattern, lambda found: made[found[0]], self.text)

    def _make_what_it_names(self):
        for name in set(re.findall(r"^\s*publicKeyName: (\S+)", self.text, re.MULTILINE)):
            self.ec2.import_key_pair(KeyName=name, PublicKeyMaterial=PUBLIC_KEY)
        self._swap(
            rf"arn:aws:iam::{ACCOUNT}:policy/[\w/-]+", lambda arn: policy(self.cloud, arn.split("/")[-1])
        )
        self._swap(
            rf"arn:aws:iam::{ACCOUNT}:role/[\w-]+",
            lambda arn: role(self.cloud, arn.split("/")[-1], "pods.eks"),
        )

    def _image(self, parameter):
        reply = self.cloud.aws("ssm", self.region).get_parameter(Name=f"/aws/service/{parameter}")
        return reply["Parameter"]["Value"]

    def _use_al2_image(self):
        self._swap(r"(?<=ami: )ami-\w+", lambda _: self._image(AL2))

    def _use_own_vpc(self):
        """A file can name only security groups or target groups that are in its VPC."""
        vpc = UsersVpc(self.cloud, self.region)
        self._swap(r"\bsg-\w+", lambda name: vpc.group(f"own-{name}"))
        self.patch["vpc"] = yaml.safe_load(self.text).get("vpc", {}) | vpc.spec
        return vpc

    def _use_launch_template(self):
        made = self.ec2.create_launch_template(
            LaunchTemplateName="own", LaunchTemplateData={"InstanceType": "m5.large"}
        )
        template = made["LaunchTemplate"]["LaunchTemplateId"]
        for _ in range(2):
            self.ec2.create_launch_template_version(
                LaunchTemplateId=template, LaunchTemplateData={"InstanceType": "m5.large"}
            )
        self._swap(r"lt-1234", lambda _: template)

    def _prepare_04(self):
        vpc = UsersVpc(self.cloud, self.region)
        subnets = iter(vpc.private)
        self._swap(r"vpc-[0-9a-f]{17}", lambda _: vpc.id)
        self._swap(r"subnet-[0-9a-f]{17}", lambda _: next(subnets))

    def _prepare_05(self):
        self._swap(r"c3\.8xlarge", lambda _: "c5.9xlarge")  # Its region has no C3 instances.
        self._use_al2_image()
        vpc = self._use_own_vpc()
        target = self.cloud.aws("elbv2", self.region).create_target_group(
            Name="one", Protocol="TCP", Port=80, VpcId=vpc.id
        )
        self._swap(r"arn:aws:elasticloadbalancing:\S+", lambda _: target["TargetGroups"][0]["TargetGroupArn"])
        listener = {"Protocol": "TCP", "LoadBalancerPort": 80, "InstancePort": 80}
        self.cloud.aws("elb", self.region).create_load_balancer(
            LoadBalancerName="ng3-classic-load-balancer", Listeners=[listener], Subnets=vpc.public
        )

    def _prepare_15(self):
        self._use_al2_image()
        self._use_own_vpc()
        self._use_launch_template()

    _prepare_22 = _prepare_15
    _prepare_31 = _use_al2_image

    def _prepare_23(self):
        successors = {"p3.2xlarge": "g5.2xlarge", "p3.8xlarge": "g5.12xlarge"}  # Its region has no P3.
        self._swap(r"p3\.\dxlarge", successors.get)

    def _prepare_24(self):
        vpc = UsersVpc(self.cloud, self.region)
        subnets = iter([*vpc.public, *vpc.private[1:]])
        self._swap(r"vpc-[0-9a-f]{17}", lambda _: vpc.id)
        self._swap(r"subnet-[0-9a-f]{17}", lambda _: next(subnets))
        self._swap(r"192\.168\.160\.0/19", lambda _: "192.168.128.0/19")

    def _prepare_32(self):
        parameter = "ami-windows-latest/Windows_Server-2022-English-Full-EKS_Optimized-1.36/image_id"
        self._swap(r"(?<=ami: )ami-\w+", lambda _: self._image(parameter))

    def _prepare_38(self):
        vpc = UsersVpc(self.cloud, self.region)
        subnets = iter(vpc.public)
        self._swap(r"subnet-\d{4}", lambda _: next(subnets))
        self._swap(r"\bsg-\d{4}", lambda name: vpc.group(f"own-{name}"))

    def _prepare_40(self):
        self.cloud.aws("iam").create_user(UserName="my-user-name")
        # The file denies the creator its access, and expects the admin to be whoever runs eksctl next.
        self._swap(r"role/admin-role", lambda _: "user/sandbox")
