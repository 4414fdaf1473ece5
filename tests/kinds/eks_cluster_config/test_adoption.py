"""Clusters that eksctl made."""

import json

import pytest

from clusterwright_sandbox.aws.eks.eksctl import EksctlCluster
from tests.support import eventually
from tests.support.eks import (
    ACCOUNT,
    DOCUMENT,
    assert_rests,
    assert_same,
    cluster,
    described,
    exported,
    operations,
)
from tests.support.objects import edited
from tests.support.rig import Rig

FILE = {
    "metadata": {"version": "1.34"},
    "vpc": {"nat": {"gateway": "Single"}, "cidr": "192.168.0.0/16"},
    "managedNodeGroups": [{"name": "web", "desiredCapacity": 1}],
    "nodeGroups": [{"name": "batch", "desiredCapacity": 1}],
}
READ_ONLY = "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"
WEB, POD = {"attachPolicyARNs": [READ_ONLY]}, {"permissionPolicyARNs": [READ_ONLY]}
WORKLOADS = {
    "metadata": {"tags": {"team": "shop"}},
    "iam": {
        "withOIDC": True,
        "serviceAccounts": [WEB | {"metadata": {"name": "app"}, "roleOnly": True}],
        "podIdentityAssociations": [POD | {"namespace": "default", "serviceAccountName": "job"}],
    },
    "addons": [
        {"name": "eks-pod-identity-agent"},
        WEB | {"name": "aws-efs-csi-driver", "version": "latest"},
        {
            "name": "aws-ebs-csi-driver",
            "podIdentityAssociations": [POD | {"serviceAccountName": "ebs-csi-controller-sa"}],
        },
    ],
    "fargateProfiles": [{"name": "jobs", "selectors": [{"namespace": "jobs"}]}],
    "identityProviders": [
        {"type": "oidc", "name": "staff", "issuerURL": "https://id.example", "clientID": "k8s"}
    ],
}
ADOPT = {"crossplane.io/external-name": "shop"}


@pytest.fixture
def legacy(cloud):
    made = EksctlCluster(cloud, "shop")
    made.add_managed_group("web", 1)
    made.add_self_managed_group("batch", 1)
    made.add_managed_group("unlisted", 1)
    made.wait_until_ready(3)
    made.grant_admin()
    return made


def unmarked(value):
    if isinstance(value, dict):
        kept = {key: unmarked(item) for key, item in value.items() if not key.startswith("clusterwright-")}
        return {key: item for key, item in kept.items() if item != {}}
    return sorted(map(unmarked, value), key=repr) if isinstance(value, list) else value


def test_adoption_changes_only_ownership_tags_and_never_deletes_what_a_stack_owns(legacy, rig, cloud):
    before = cloud.inventory()
    assert "crossplane.io/external-name" in rig.add(cluster(spec=FILE)).stall()
    assert cloud.writes() == []

    obj = rig.create(cluster(spec=FILE, annotations=ADOPT))
    assert set(operations(cloud, 0)) == {"TagResource"}
    assert_same(unmarked(cloud.inventory()), unmarked(before))
    status = obj.status["atProvider"]
    assert status["stackName"] == "eksctl-shop-cluster"
    assert (status["publicSubnetIDs"], status["privateSubnetIDs"]) == (
        legacy.public_subnets,
        legacy.private_subnets,
    )
    assert_rests(obj, cloud)

    mark = cloud.mark()
    for field, edit in {
        "vpc.nat.gateway": {"vpc": {"nat": {"gateway": "HighlyAvailable"}}},
        "vpc.extraCIDRs": {"vpc": {"extraCIDRs": ["10.0.0.0/8"]}},
        "metadata.version": {"metadata": {"version": "1.35"}},
        "cloudWatch.clusterLogging.enableTypes": {"cloudWatch": {"clusterLogging": {"enableTypes": ["api"]}}},
    }.items():
        message = obj.edit(edited(cluster(spec=FILE), edit)).stall()
        assert f"{field}: the CloudFormation stack eksctl-shop-cluster holds" in message
    assert operations(cloud, mark) == []

    # What the file adds is ours, and is all that a deletion removes.
    more = {
        "nodeGroups": [*FILE["nodeGroups"], {"name": "new", "desiredCapacity": 1}],
        "iam": {
            "withOIDC": True,
            "serviceAccounts": [{"metadata": {"name": "app"}, "attachPolicy": DOCUMENT}],
        },
    }
    obj.edit(edited(cluster(spec=FILE), more)).converge()
    assert [node["ready"] for node in legacy.nodes()] == [True] * 4
    obj.delete()
    assert_same(unmarked(cloud.inventory()), unmarked(before))


def add_workloads(made):
    """What eksctl does for `WORKLOADS`. It tags roles with the cluster's name, but not with its region."""
    iam, eks, name = made.iam, made.eks, {"clusterName": "shop"}
    issuer = made.description["identity"]["oidc"]["issuer"]
    provider = iam.create_open_id_connect_provider(Url=issuer, ClientIDList=["sts.amazonaws.com"])

    def role(role_name, principal, action, tag, value):
        trust = DOCUMENT | {"Statement": [{"Effect": "Allow", "Principal": principal, "Action": action}]}
        tags = {"alpha.eksctl.io/cluster-name": "shop", f"alpha.eksctl.io/{tag}": value}
        arn = iam.create_role(
            RoleName=role_name,
            AssumeRolePolicyDocument=json.dumps(trust),
            Tags=[{"Key": key, "Value": text} for key, text in tags.items()],
        )["Role"]["Arn"]
        iam.attach_role_policy(RoleName=role_name, PolicyArn=READ_ONLY)
        return arn

    elsewhere = f"arn:aws:iam::{ACCOUNT}:oidc-provider/oidc.eks.eu-west-1.amazonaws.com/id/0"
    for place, trusted in (("elsewhere", elsewhere), ("here", provider["OpenIDConnectProviderArn"])):
        web = {"Federated": trusted}, "sts:AssumeRoleWithWebIdentity"
        pods = {"Service": "pods.eks.amazonaws.com"}, ["sts:AssumeRole", "sts:TagSession"]
        role(f"app-{place}", *web, "iamserviceaccount-name", "default/app")
        efs = role(f"efs-{place}", *web, "addon-name", "aws-efs-csi-driver")
        ebs = role(f"ebs-{place}", *pods, "addon-name", "aws-ebs-csi-driver")
        job = role(f"job-{place}", *pods, "podidentityassociation-name", "default/job")
    eks.create_addon(**name, addonName="eks-pod-identity-agent")
    eks.create_addon(**name, addonName="aws-efs-csi-driver", serviceAccountRoleArn=efs)
    identities = [{"serviceAccount": "ebs-csi-controller-sa", "roleArn": ebs}]
    eks.create_addon(**name, addonName="aws-ebs-csi-driver", podIdentityAssociations=identities)
    eks.create_pod_identity_association(**name, namespace="default", serviceAccount="job", roleArn=job)
    staff = {"identityProviderConfigName": "staff", "issuerUrl": "https://id.example", "clientId": "k8s"}
    made.outcome(eks.associate_identity_provider_config(**name, oidc=staff))
    runner = made.role("cluster", "Fargate", "eks-fargate-pods", ["AmazonEKSFargatePodExecutionRolePolicy"])
    profile = name | {"fargateProfileName": "jobs"}
    eks.create_fargate_profile(
        **profile,
        podExecutionRoleArn=runner["Arn"],
        subnets=made.private_subnets,
        selectors=[{"namespace": "jobs"}],
    )
    eventually(lambda: eks.describe_fargate_profile(**profile)["fargateProfile"]["status"] == "ACTIVE")
    eks.tag_resource(resourceArn=made.description["arn"], tags=WORKLOADS["metadata"]["tags"])


def test_adoption_and_deletion_leave_workloads_as_they_were(rig, cloud):
    made = EksctlCluster(cloud, "shop")
    made.grant_admin()
    add_workloads(made)
    before = unmarked(cloud.inventory())

    obj = rig.create(cluster(spec=WORKLOADS, annotations=ADOPT))
    assert set(operations(cloud, 0)) == {"TagResource"}
    assert_same(unmarked(cloud.inventory()), before)
    assert obj.status["atProvider"]["serviceAccounts"][0]["roleARN"].endswith("/app-here")
    assert_rests(obj, cloud)

    added = {"name": "added", "selectors": [{"namespace": "added"}]}
    obj.edit(
        edited(obj.body, {"fargateProfiles": [*WORKLOADS["fargateProfiles"], added]})
    ).converge().delete()
    assert_same(unmarked(cloud.inventory()), before)


def test_an_exported_cluster_has_an_empty_plan(legacy, rig, cloud):
    copy = exported(rig, "copy", managementPolicies=["Observe"])
    assert rig.add(copy).plan() == []
    rig.create(copy)
    assert cloud.writes() == []


def test_another_installation_takes_over_every_part(rig, cloud):
    before = cloud.inventory()
    spec = {"iam": {"withOIDC": True}, "nodeGroups": [{"name": "batch", "desiredCapacity": 1}]}
    old = rig.create(cluster(spec=spec))
    created_at, mark = described(cloud)["createdAt"], cloud.mark()
    new = Rig(cloud, "other").create(
        cluster(spec=spec, annotations={"clusterwright.io/take-over-from": "rig"})
    )
    assert described(cloud)["createdAt"] == created_at
    assert not [name for name in operations(cloud, mark) if name.startswith("Delete") or name == "CreateVpc"]
    assert "belongs to another" in old.stall()
    old.delete()
    new.converge().delete()
    assert_same(cloud.inventory(), before)
