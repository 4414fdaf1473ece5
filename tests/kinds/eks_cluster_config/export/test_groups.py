"""An import gives a node group's settings, or names those that it leaves out."""

import base64
import gzip

from clusterwright.cli.manifests.validation import check_object
from clusterwright_sandbox.aws.eks.eksctl import NODE_POLICIES, EksctlCluster
from clusterwright_sandbox.aws.eks.managed_launch import multipart
from tests.kinds.eks_cluster_config.nodes.support import Account
from tests.support.eks import PUBLIC_KEY, REGION, cluster, exported, only_export

NODE_CONFIG = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec: {kubelet: {flags: [--v=4]}}\n"
TAINTS = [{"key": "a", "value": "1", "effect": "NoExecute"}, {"key": "b", "effect": "NoSchedule"}]


def test_an_import_of_groups_that_we_built_would_change_nothing(rig, cloud):
    obj, account = rig.create(cluster()), Account(cloud)
    extra, bastion = map(account.add_security_group, ("extra", "bastion"))
    account.ec2.import_key_pair(KeyName="theirs", PublicKeyMaterial=PUBLIC_KEY)
    boot = {"preBootstrapCommands": ["echo é", "id\n"], "overrideBootstrapCommand": NODE_CONFIG}
    image = {"ami": account.image(), "amiFamily": "AmazonLinux2023"}
    placed = {"labels": {"tier": "a"}, "taints": TAINTS, "maxPodsPerNode": 20, "tags": {"cost": "7"}}
    own = [
        boot | image | placed | {"kubeletExtraConfig": {"kubeReserved": {"cpu": "1"}}},
        placed | {"amiFamily": "Bottlerocket", "bottlerocket": {"settings": {"motd": "hello"}}},
        {"ssh": {"publicKey": PUBLIC_KEY}, "privateNetworking": True, "securityGroups": {"withLocal": False}},
        {
            "ssh": {"publicKeyName": "theirs", "allow": False},
            "securityGroups": {"attachIDs": [extra], "withShared": False},
        },
    ]
    managed = [
        boot | {"ssh": {"allow": True, "sourceSecurityGroupIds": [bastion]}},
        image | placed | {"ssh": {"allow": True}, "securityGroups": {"attachIDs": [extra]}},
    ]
    spec = {
        sort: [group | {"name": f"{sort[0]}{n}", "desiredCapacity": 0} for n, group in enumerate(groups)]
        for sort, groups in (("nodeGroups", own), ("managedNodeGroups", managed))
    }
    obj.edit(cluster(spec=spec)).converge()
    stored, invalid = check_object(exported(rig, "shop"))
    assert not invalid
    assert rig.add(stored).plan() == []
    assert only_export(rig).omissions == []


def test_an_import_of_eksctls_groups_gives_their_settings_or_names_them(rig, cloud):
    made, account = EksctlCluster(cloud, "shop"), Account(cloud)
    made.grant_admin()
    extra, ssh = map(account.add_security_group, ("extra", "ssh"))
    stack = {"aws:cloudformation:stack-name": "eksctl-shop-nodegroup-web"}
    cloud.post("/eks/system-tags", region=REGION, resource=ssh, tags=stack)
    port = {"IpProtocol": "tcp", "FromPort": 22, "ToPort": 22}
    peers = {"UserIdGroupPairs": [{"GroupId": extra}], "IpRanges": [{"CidrIp": "203.0.113.0/24"}]}
    made.ec2.authorize_security_group_ingress(GroupId=ssh, IpPermissions=[port | peers])
    made.ec2.import_key_pair(KeyName="theirs", PublicKeyMaterial=PUBLIC_KEY)
    script = base64.b64encode(multipart([("text/x-shellscript", "id")]).encode()).decode()
    data = {"KeyName": "theirs", "UserData": script, "SecurityGroupIds": [made.cluster_group, extra, ssh]}
    made.add_managed_group("web", 0, data)
    image = account.image()
    made.add_managed_group("pinned", 0, {"ImageId": image, "UserData": made.node_config({})})
    role = made.add_self_managed_group("batch", 0, {"UserData": made.node_config({"tier": "a"})})["RoleName"]
    read_only = "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"
    made.iam.attach_role_policy(RoleName=role, PolicyArn=read_only)
    packed = base64.b64encode(gzip.compress(b"#cloud-config\nruncmd: [id]")).decode()
    listener = {"Protocol": "TCP", "LoadBalancerPort": 80, "InstancePort": 80}
    cloud.aws("elb").create_load_balancer(
        LoadBalancerName="front", Listeners=[listener], Subnets=made.public_subnets
    )
    made.add_self_managed_group("old", 0, {"UserData": packed}, LoadBalancerNames=["front"])
    made.eks.create_nodegroup(
        clusterName="shop",
        nodegroupName="plain",
        nodeRole=account.add_role("plain"),
        subnets=made.public_subnets,
        scalingConfig={"minSize": 0, "maxSize": 1, "desiredSize": 0},
        remoteAccess={"ec2SshKey": "theirs", "sourceSecurityGroups": [extra]},
    )
    made.wait_until_ready(0)

    found = only_export(rig)
    pinned, plain, web = found.for_provider["managedNodeGroups"]
    batch, old = found.for_provider["nodeGroups"]
    assert (pinned["ami"], pinned["amiFamily"]) == (image, "AmazonLinux2023")
    assert [command.strip() for command in web["preBootstrapCommands"]] == ["id"]
    assert web["ssh"] == {"allow": True, "publicKeyName": "theirs", "sourceSecurityGroupIds": [extra]}
    assert web["securityGroups"] == {"attachIDs": [extra]}
    assert batch.keys() == {"name", "minSize", "maxSize", "instanceType", "labels", "iam"}
    assert plain["ssh"] == {"publicKeyName": "theirs", "sourceSecurityGroupIds": [extra]}
    assert old["classicLoadBalancerNames"] == ["front"]
    assert batch["labels"] == {"tier": "a"}
    assert len({*batch["iam"]["attachPolicyARNs"]} - {read_only}) == len(NODE_POLICIES)
    assert [text.partition(",")[0].partition(";")[0] for text in found.omissions] == [
        "managedNodeGroups[web].ssh: no field opens the port to 203.0.113.0/24",
        "nodeGroups[old]: its user data",
    ]
    stored, invalid = check_object(exported(rig, "shop", managementPolicies=["Observe"]))
    assert not invalid
    assert rig.add(stored).plan() == []
