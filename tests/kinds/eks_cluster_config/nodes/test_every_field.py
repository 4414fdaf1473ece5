"""Every field of a group has an effect in the cloud."""

import pytest

from tests.kinds.eks_cluster_config.nodes.support import (
    NAME,
    PUBLIC_KEY,
    REGION,
    ZONES,
    Account,
    cluster,
    tags_of,
)
from tests.support import start_cloud
from tests.support.clock import simulated_clock
from tests.support.eks import assert_rests
from tests.support.leaves import leaves_set_by, spec_leaves
from tests.support.rig import Rig

pytestmark = pytest.mark.slow

KMS_KEY = f"arn:aws:kms:{REGION}:123456789012:key/11111111-2222-3333-4444-555555555555"
POLICIES = "arn:aws:iam::aws:policy"
ADDON_POLICIES = {
    "appMesh": "appmesh:*",
    "autoScaler": "autoscaling:SetDesiredCapacity",
    "awsLoadBalancerController": "elasticloadbalancing:CreateLoadBalancer",
    "certManager": "route53:GetChange",
    "cloudWatch": "CloudWatchAgentServerPolicy",
    "ebs": "AmazonEBSCSIDriverPolicy",
    "efs": "elasticfilesystem:*",
    "externalDNS": "route53:ListHostedZones",
    "fsx": "fsx:*",
    "imageBuilder": "AmazonEC2ContainerRegistryPowerUser",
    "xRay": "xray:PutTraceSegments",
}
OVERRIDE = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec: {kubelet: {flags: [--v=4]}}"
OVERRIDES = [
    {
        "nodeMonitoringCondition": "NetworkingReady",
        "nodeUnhealthyReason": "InterfaceNotUp",
        "minRepairWaitTimeMins": 15,
        "repairAction": "Reboot",
    }
]
BY_COUNT = {
    "enabled": True,
    "maxParallelNodesRepairedCount": 2,
    "maxUnhealthyNodeThresholdCount": 3,
    "nodeRepairConfigOverrides": OVERRIDES,
}
BY_SHARE = {
    "enabled": True,
    "maxParallelNodesRepairedPercentage": 20,
    "maxUnhealthyNodeThresholdPercentage": 30,
}
MIX = {
    "maxPrice": 0.017,
    "onDemandBaseCapacity": 0,
    "onDemandPercentageAboveBaseCapacity": 0,
    "spotInstancePools": 3,
}
SORTS = ("own", "eks")
REFUSED_FOR_BOTH = "asgSuspendProcesses capacityReservation instanceMarketOptions outpostARN"
REFUSED_AT_APPLY = {
    sort: f"{REFUSED_FOR_BOTH} placement.spreadLevel ssh.publicKeyPath {names}".split()
    for sort, names in (
        ("nodeGroups", "cpuCredits localZones maxInstanceLifetime updateConfig"),
        ("managedNodeGroups", "iam.instanceProfileARN"),
    )
}


def common_groups(sort, given):
    """What both sorts take. The switches that the CRD accepts with one value have that value."""
    disk = {"volumeType": "gp3", "volumeEncrypted": True, "volumeKmsKeyID": KMS_KEY}
    return {
        "full": {
            "minSize": 1,
            "desiredCapacity": 2,
            "maxSize": 3,
            "instanceType": "c5.xlarge",
            "instanceName": "box",
            "instancePrefix": "blue",
            "privateNetworking": True,
            "availabilityZones": [ZONES[1]],
            "labels": {"team": "a"},
            "taints": [{"key": "gpu", "value": "no", "effect": "NoSchedule"}],
            "tags": {"cost": "7"},
            "propagateASGTags": True,
            "maxPodsPerNode": 20,
            "preBootstrapCommands": ["mount /data"],
            "overrideBootstrapCommand": OVERRIDE,
            "ebsOptimized": True,
            "efaEnabled": False,
            "enableDetailedMonitoring": True,
            "disablePodIMDS": True,
            "placement": {"groupName": "spread"},
            **disk,
            "volumeName": "/dev/xvda",
            "volumeSize": 120,
            "volumeIOPS": 4000,
            "volumeThroughput": 200,
            "additionalVolumes": [
                disk
                | {
                    "volumeName": "/dev/xvdc",
                    "volumeSize": 30,
                    "volumeIOPS": 3100,
                    "volumeThroughput": 130,
                    "snapshotID": "snap-1",
                }
            ],
            "securityGroups": {
                "attachIDs": [given["group"]],
                "withLocal": sort == "own",
                "withShared": sort == "own",
            },
            "ssh": {"publicKey": PUBLIC_KEY + "\n", "enableSsm": True},
            "iam": {
                "instanceRoleName": f"{sort}-nodes",
                "instanceRolePermissionsBoundary": f"{POLICIES}/PowerUserAccess",
                "attachPolicy": {
                    "Version": "2012-10-17",
                    "Statement": [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "*"}],
                },
                "withAddonPolicies": dict.fromkeys(ADDON_POLICIES, True) | {"appMeshPreview": False},
            },
        },
        "rocket": {
            "amiFamily": "Bottlerocket",
            "bottlerocket": {"enableAdminContainer": True, "settings": {"motd": "hello"}},
            "instanceSelector": {
                "vCPUs": 2,
                "memory": "4GiB",
                "gpus": 0,
                "neuron_devices": 0,
                "cpuArchitecture": "arm64",
                "allow": "^c",
                "deny": "n",
            },
            "subnets": [given["subnet"]],
            "disableIMDSv1": False,
            "volumeEncrypted": True,
            "ssh": {"allow": True, "publicKeyName": "laptop", "sourceSecurityGroupIds": [given["group"]]},
            "iam": {"instanceRoleARN": given["role"]},
        },
        "image": {
            "amiFamily": "AmazonLinux2023",
            "ami": given["image"],
            "ssh": {"allow": True},
            "iam": {
                "attachPolicyARNs": [
                    f"{POLICIES}/AmazonEKSWorkerNodePolicy",
                    f"{POLICIES}/AmazonEKS_CNI_Policy",
                    f"{POLICIES}/AmazonEC2ContainerRegistryReadOnly",
                ],
                "withAddonPolicies": {"albIngress": True},
            },
        },
        "ubuntu": {"amiFamily": "Ubuntu2404"},
        "windows": {"amiFamily": "WindowsServer2022CoreContainer"},
    }


def everything(given):
    own = common_groups("own", given) | {
        "mixed": {
            "instancesDistribution": MIX
            | {
                "instanceTypes": ["t3.small", "t3.medium"],
                "spotAllocationStrategy": "lowest-price",
                "capacityRebalance": True,
            },
            "asgMetricsCollection": [{"granularity": "1Minute", "metrics": ["GroupMinSize"]}],
            "targetGroupARNs": [given["targets"]],
            "classicLoadBalancerNames": ["classic"],
            "kubeletExtraConfig": {"kubeReserved": {"cpu": "300m"}},
            "clusterDNS": given["dns"],
            "containerRuntime": "containerd",
            "enclaveEnabled": False,
            "iam": {"instanceProfileARN": given["profile"]},
        }
    }
    managed = common_groups("eks", given) | {
        "spot": {
            "spot": True,
            "instanceTypes": ["c5.large", "m5.large"],
            "releaseVersion": given["release"],
            "updateConfig": {"maxUnavailable": 1},
            "nodeRepairConfig": BY_COUNT,
        },
        "template": {
            "launchTemplate": {"id": given["template"], "version": "2"},
            "updateConfig": {"maxUnavailablePercentage": 50},
            "nodeRepairConfig": BY_SHARE,
        },
    }
    return cluster(
        *(
            [{"name": f"{sort}-{name}", **group} for name, group in groups.items()]
            for sort, groups in zip(SORTS, (own, managed), strict=True)
        )
    )


def prepare(account):
    """What the user's own account holds."""
    cloud, ec2, network = account.cloud, account.ec2, account.network()
    subnets = ec2.describe_subnets(SubnetIds=network["subnetIds"])["Subnets"]
    public = sorted(subnet["SubnetId"] for subnet in subnets if subnet["MapPublicIpOnLaunch"])
    template = ec2.create_launch_template(
        LaunchTemplateName="mine", LaunchTemplateData={"InstanceType": "t3.large"}
    )["LaunchTemplate"]["LaunchTemplateId"]
    ec2.create_launch_template_version(
        LaunchTemplateId=template, LaunchTemplateData={"InstanceType": "t3.xlarge"}
    )
    ec2.import_key_pair(KeyName="laptop", PublicKeyMaterial=PUBLIC_KEY.encode())
    listeners = [{"Protocol": "TCP", "LoadBalancerPort": 80, "InstancePort": 80}]
    cloud.aws("elb", REGION).create_load_balancer(
        LoadBalancerName="classic", Listeners=listeners, Subnets=public
    )
    targets = cloud.aws("elbv2", REGION).create_target_group(
        Name="web", Protocol="TCP", Port=80, VpcId=network["vpcId"]
    )
    role = account.add_role("given")
    profile = account.iam.create_instance_profile(InstanceProfileName="given")["InstanceProfile"]["Arn"]
    account.iam.add_role_to_instance_profile(InstanceProfileName="given", RoleName="given")
    service_range = account.eks.describe_cluster(name=NAME)["cluster"]["kubernetesNetworkConfig"][
        "serviceIpv4Cidr"
    ]
    given = {
        "group": account.add_security_group("bastion"),
        "subnet": public[0],
        "role": role,
        "profile": profile,
        "image": account.image(),
        "release": account.image(
            "eks/optimized-ami/1.35/amazon-linux-2023/x86_64/standard/recommended/release_version"
        ),
        "template": template,
        "targets": targets["TargetGroups"][0]["TargetGroupArn"],
        "dns": service_range.replace(".0/16", ".10"),
    }
    cloud.post("/ec2/images/release")  # So that the two pins differ from what a look-up gives.
    return given


@pytest.fixture(scope="module")
def world():
    with simulated_clock(), start_cloud() as cloud:
        account, obj = Account(cloud), Rig(cloud).create(cluster())
        given = prepare(account)
        yield account, given, obj.edit(everything(given)).converge(timeout=300)


def test_every_leaf_has_a_case(world):
    _, _, obj = world
    leaves = {leaf for leaf in spec_leaves("eksclusterconfigs") if "odeGroups[]" in leaf}
    unset = leaves - leaves_set_by(obj.body["spec"]["forProvider"], leaves)
    refused = {f"{sort}[].{name}" for sort, names in REFUSED_AT_APPLY.items() for name in names}
    assert unset == refused


def test_all_nodes_are_ready_and_rest_is_silent(world):
    account, _, obj = world
    assert [node["reason"] for node in account.nodes() if not node["ready"]] == []
    assert (
        sum(group["ready"] for group in obj.status["atProvider"]["nodeGroups"]) == len(account.nodes()) == 15
    )
    assert_rests(obj, account.cloud)


@pytest.mark.parametrize("sort", SORTS)
def test_instances_and_disks(world, sort):
    account, given, _ = world
    name = f"{sort}-full"
    template, group, node = account.template(name), account.scaling_group(name), account.nodes(name)[0]
    assert (group["MinSize"], group["DesiredCapacity"], group["MaxSize"]) == (1, 2, 3)
    assert {(each["instance_type"], each["zone"]) for each in account.nodes(name)} == {
        ("c5.xlarge", ZONES[1])
    }
    assert not account.ec2.describe_subnets(SubnetIds=[node["subnet"]])["Subnets"][0]["MapPublicIpOnLaunch"]
    instance = account.ec2.describe_instances(InstanceIds=[node["instance_id"]])["Reservations"][0][
        "Instances"
    ][0]
    assert tags_of(instance).items() >= {"Name": "blue-box", "cost": "7"}.items()
    prefix = "k8s.io/cluster-autoscaler/node-template"
    assert (
        tags_of(group).items()
        >= {f"{prefix}/label/team": "a", f"{prefix}/taint/gpu": "no:NoSchedule", "cost": "7"}.items()
    )
    assert (template["EbsOptimized"], template["Monitoring"], template["Placement"]) == (
        True,
        {"Enabled": True},
        {"GroupName": "spread"},
    )
    assert template["MetadataOptions"] == {"HttpTokens": "required", "HttpPutResponseHopLimit": 1}
    disk = {"VolumeType": "gp3", "Encrypted": True, "KmsKeyId": KMS_KEY, "DeleteOnTermination": True}
    assert {each["DeviceName"]: each["Ebs"] for each in template["BlockDeviceMappings"]} == {
        "/dev/xvda": disk | {"VolumeSize": 120, "Iops": 4000, "Throughput": 200},
        "/dev/xvdc": disk | {"VolumeSize": 30, "Iops": 3100, "Throughput": 130, "SnapshotId": "snap-1"},
    }
    assert account.nodes(f"{sort}-image")[0]["image_id"] == given["image"] != node["image_id"]


@pytest.mark.parametrize("sort", SORTS)
def test_what_a_node_boots_with(world, sort):
    account, _, _ = world
    node = account.nodes(f"{sort}-full")[0]
    assert (node["labels"]["team"], node["taints"]) == (
        "a",
        [{"key": "gpu", "value": "no", "effect": "NoSchedule"}],
    )
    assert (node["kubelet"]["maxPods"], node["kubelet_flags"]["v"]) == (20, "4")
    assert "mount /data" in "\n".join(node["commands"])
    assert [account.nodes(f"{sort}-{name}")[0]["family"] for name in ("ubuntu", "windows")] == [
        "Ubuntu",
        "Windows",
    ]


@pytest.mark.parametrize("sort", SORTS)
def test_bottlerocket_and_the_selector(world, sort):
    account, given, _ = world
    name = f"{sort}-rocket"
    [node], template = account.nodes(name), account.template(name)
    assert (node["settings"]["motd"], node["settings"]["host-containers"]) == (
        "hello",
        {"admin": {"enabled": True}},
    )
    assert (node["subnet"], template["MetadataOptions"]["HttpTokens"]) == (given["subnet"], "optional")
    disks = {
        each["DeviceName"]: (each["Ebs"].get("VolumeSize"), each["Ebs"]["Encrypted"])
        for each in template["BlockDeviceMappings"]
    }
    assert disks == {"/dev/xvda": (None, True), "/dev/xvdb": (80, True)}
    if sort == "eks":
        types = account.managed(name)["instanceTypes"]
    else:
        types = [
            each["InstanceType"]
            for each in account.scaling_group(name)["MixedInstancesPolicy"]["LaunchTemplate"]["Overrides"]
        ]
    assert {"c6g.large", "c7g.large"} <= set(types)
    assert all(
        each.startswith("c") and each.endswith(".large") and "g" in each[:4] and "n" not in each
        for each in types
    )


@pytest.mark.parametrize("sort", SORTS)
def test_access(world, sort):
    account, given, _ = world
    full, rocket, image = (f"{sort}-{name}" for name in ("full", "rocket", "image"))
    assert given["group"] in account.nodes(full)[0]["security_groups"]
    assert [account.ssh_sources(name) for name in (full, rocket, image, f"{sort}-ubuntu")] == [
        {"192.168.0.0/16"},
        {given["group"]},
        {"0.0.0.0/0", "::/0"},
        set(),
    ]
    [pair] = account.ec2.describe_key_pairs(
        KeyNames=[account.template(full)["KeyName"]], IncludePublicKey=True
    )["KeyPairs"]
    assert PUBLIC_KEY.split()[1] in pair["PublicKey"]
    assert [account.template(name).get("KeyName") for name in (rocket, image)] == ["laptop", None]

    role = account.role(full)
    assert (role["RoleName"], role["PermissionsBoundary"]["PermissionsBoundaryArn"]) == (
        f"{sort}-nodes",
        f"{POLICIES}/PowerUserAccess",
    )
    assert account.policies(full) >= {
        *ADDON_POLICIES.values(),
        "s3:GetObject",
        "AmazonSSMManagedInstanceCore",
    }
    assert account.role(rocket)["Arn"] == given["role"]
    assert account.policies(image) >= {
        "AmazonEC2ContainerRegistryReadOnly",
        ADDON_POLICIES["awsLoadBalancerController"],
    }
    assert "AmazonSSMManagedInstanceCore" not in account.policies(image)


def test_what_only_a_self_managed_group_takes(world):
    account, given, _ = world
    group, [node] = account.scaling_group("own-mixed"), account.nodes("own-mixed")
    distribution = group["MixedInstancesPolicy"]["InstancesDistribution"]
    assert (
        distribution.items()
        >= {
            "SpotMaxPrice": "0.017",
            "OnDemandBaseCapacity": 0,
            "OnDemandPercentageAboveBaseCapacity": 0,
            "SpotInstancePools": 3,
            "SpotAllocationStrategy": "lowest-price",
        }.items()
    )
    assert (node["spot"], node["instance_type"], group["CapacityRebalance"]) == (True, "t3.small", True)
    assert (group["TargetGroupARNs"], group["LoadBalancerNames"]) == ([given["targets"]], ["classic"])
    assert group["EnabledMetrics"] == [{"Metric": "GroupMinSize", "Granularity": "1Minute"}]
    assert (node["kubelet"]["kubeReserved"], node["cluster_dns"]) == ({"cpu": "300m"}, [given["dns"]])
    assert account.template("own-mixed")["IamInstanceProfile"] == {"Arn": given["profile"]}
    assert tags_of(account.scaling_group("own-full"))[f"k8s.io/cluster-autoscaler/{NAME}"] == "owned"


def test_what_only_a_managed_group_takes(world):
    account, given, _ = world
    spot, template = account.managed("eks-spot"), account.managed("eks-template")
    assert (spot["capacityType"], sorted(spot["instanceTypes"]), spot["releaseVersion"]) == (
        "SPOT",
        ["c5.large", "m5.large"],
        given["release"],
    )
    assert (spot["nodeRepairConfig"], template["nodeRepairConfig"]) == (BY_COUNT, BY_SHARE)
    assert (spot["updateConfig"]["maxUnavailable"], template["updateConfig"]["maxUnavailablePercentage"]) == (
        1,
        50,
    )
    assert account.nodes("eks-template")[0]["instance_type"] == "t3.xlarge"


def test_removed_fields_are_undone():
    with start_cloud() as cloud:
        account, obj = Account(cloud), Rig(cloud).create(cluster())
        groups = everything(prepare(account))["spec"]["forProvider"]
        own = [group for group in groups["nodeGroups"] if group["name"] in ("own-mixed", "own-windows")]
        obj.edit(cluster(own, [{"name": "eks", "propagateASGTags": True}])).converge()
        obj.edit(cluster([{"name": "own-mixed"}], [{"name": "eks"}])).converge()
        group = account.scaling_group("own-mixed")
        assert (group["TargetGroupARNs"], group["LoadBalancerNames"], group["EnabledMetrics"]) == ([], [], [])
        assert [(node["instance_type"], node["spot"]) for node in account.nodes("own-mixed")] == [
            ("m5.large", False)
        ]
        assert not [key for key in tags_of(account.scaling_group("eks")) if "node-template" in key]
        [settings] = [
            m["data"]
            for m in account.get("objects", resource="configmaps")
            if m["metadata"]["name"] == "amazon-vpc-cni"
        ]
        assert settings["enable-windows-ipam"] == "false"
