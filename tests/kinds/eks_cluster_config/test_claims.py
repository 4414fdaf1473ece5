"""Parts that are found by a name: which of them an adopted cluster may claim, and which it may delete."""

import json
import re

import pytest

from tests.kinds.eks_cluster_config.support import approve_pruning
from tests.support.eks import ACCOUNT, assert_rests, cluster, described, operations, role
from tests.support.objects import edited

READ_ONLY = "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"
ADOPT = {"crossplane.io/external-name": "shop"}
BASE = {"iam": {"withOIDC": True}, "addons": [{"name": "eks-pod-identity-agent"}]}
JOB = {"namespace": "default", "serviceAccountName": "job"}


def shop(*patches, annotations=ADOPT):
    manifest = cluster(spec=BASE, annotations=annotations)
    for patch in patches:
        manifest = edited(manifest, patch)
    return manifest


def account(name, **more):
    entry = {"metadata": {"name": "app"}, "roleName": name, "attachPolicyARNs": [READ_ONLY], **more}
    return {"iam": {"serviceAccounts": [entry]}}


def association(name):
    return {
        "iam": {"podIdentityAssociations": [JOB | {"roleName": name, "permissionPolicyARNs": [READ_ONLY]}]}
    }


def group(name):
    return {"managedNodeGroups": [{"name": "web", "desiredCapacity": 1, "iam": {"instanceRoleName": name}}]}


@pytest.fixture
def obj(rig):
    """A running cluster whose object has the user's external name, which is what allows adoption."""
    return rig.create(shop(annotations={})).edit(shop()).converge()


def stored(cloud, name):
    iam = cloud.aws("iam")
    found = iam.get_role(RoleName=name)["Role"]
    attached = iam.list_attached_role_policies(RoleName=name)["AttachedPolicies"]
    return (
        found["AssumeRolePolicyDocument"],
        found.get("Tags") or [],
        [each["PolicyArn"] for each in attached],
    )


def web_role(cloud, name, subject, issuer=None, tags=()):
    """Lambda may assume it too."""
    issuer = issuer or described(cloud)["identity"]["oidc"]["issuer"].removeprefix("https://")
    pods = {
        "Effect": "Allow",
        "Principal": {"Federated": f"arn:aws:iam::{ACCOUNT}:oidc-provider/{issuer}"},
        "Action": "sts:AssumeRoleWithWebIdentity",
        "Condition": {"StringLike": {f"{issuer}:sub": f"system:serviceaccount:{subject}"}},
    }
    other = {"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}
    trust = json.dumps({"Version": "2012-10-17", "Statement": [pods, other]})
    cloud.aws("iam").create_role(RoleName=name, AssumeRolePolicyDocument=trust, Tags=list(tags))


def test_a_role_that_does_not_serve_the_cluster_is_neither_written_nor_deleted(obj, cloud):
    elsewhere = "oidc.eks.eu-west-1.amazonaws.com/id/0"
    role(cloud, "billing", "lambda", ["AdministratorAccess"])
    role(cloud, "pods", "pods.eks")
    role(cloud, "machines")
    web_role(cloud, "neighbour", "default:other")
    web_role(cloud, "abroad", "default:app", elsewhere)
    web_role(
        cloud, "stacked", "default:app", elsewhere, [{"Key": "alpha.eksctl.io/cluster-name", "Value": "b"}]
    )
    cases = [
        *((name, account, "attachRoleARN") for name in ("billing", "neighbour", "abroad", "stacked")),
        ("pods", association, "roleARN"),
        ("machines", group, "instanceRoleARN"),
    ]
    before = {name: stored(cloud, name) for name, _, _ in cases}
    for name, entry, remedy in cases:
        message = obj.edit(shop(entry(name))).settle().message
        assert f"role/{name} already exists" in message
        assert f"through {remedy}" in message
        assert "external-name" not in message
        obj.edit(shop()).converge()

    given = {"metadata": {"name": "app"}, "attachRoleARN": f"arn:aws:iam::{ACCOUNT}:role/billing"}
    obj.edit(shop({"iam": {"serviceAccounts": [given]}})).converge()
    obj.edit(shop(account("billing"), association("pods"), group("machines"))).settle()
    obj.wipe_status().delete()
    assert {name: stored(cloud, name) for name in before} == before


def test_a_claimed_role_keeps_its_trust_and_outlives_its_entry_and_the_cluster(obj, cloud):
    web_role(cloud, "app", "default:*")
    cloud.aws("eks").create_pod_identity_association(
        clusterName="shop", namespace="default", serviceAccount="job", roleArn=role(cloud, "job", "pods.eks")
    )
    wanted = {name: (stored(cloud, name)[0], [], [READ_ONLY]) for name in ("app", "job")}
    obj.edit(shop(account("app"), association("job"))).converge()
    assert all(stored(cloud, name)[1] for name in wanted)
    assert_rests(obj, cloud)

    approve_pruning(obj.edit(shop(association("job"))).wipe_status())
    assert stored(cloud, "app") == wanted["app"]
    del obj.annotations["crossplane.io/external-name"]
    obj.wipe_status().delete()
    assert {name: stored(cloud, name) for name in wanted} == wanted


def test_a_marked_role_of_unknown_origin_is_kept_and_one_that_we_made_is_deleted(obj, cloud):
    iam = cloud.aws("iam")
    obj.edit(shop(account("unknown"), association("made"))).converge()
    for each in iam.list_roles()["Roles"]:
        if each["RoleName"] != "made":
            iam.untag_role(RoleName=each["RoleName"], TagKeys=["clusterwright-built"])
    assert_rests(obj, cloud)
    obj.delete()
    names = [each["RoleName"] for each in iam.list_roles()["Roles"] if "service-role" not in each["Path"]]
    assert names == ["unknown"]


def test_a_refused_name_costs_no_working_role(obj, cloud):
    role(cloud, "billing", "lambda")
    obj.edit(shop(account("app", roleOnly=True))).converge()
    mark = cloud.mark()
    assert "role/billing already exists" in obj.edit(shop(account("billing", roleOnly=True))).stall()
    assert operations(cloud, mark) == []


def test_another_clusters_role_is_not_offered_for_a_take_over(obj, cloud):
    marker = {"clusterwright-installation": "rig", "clusterwright-owner": "0" * 24}
    web_role(cloud, "shared", "default:app", tags=[{"Key": k, "Value": v} for k, v in marker.items()])
    message = obj.edit(shop(account("shared"))).stall()
    assert "choose another roleName" in message
    assert "take-over-from" not in message


def test_a_name_alone_claims_no_template_profile_or_scaling_group(obj, cloud):
    obj.edit(shop({"nodeGroups": [{"name": "web", "desiredCapacity": 1}]})).converge()
    ec2, iam, scaling = map(cloud.aws, ("ec2", "iam", "autoscaling"))
    template = ec2.describe_launch_templates()["LaunchTemplates"][0]["LaunchTemplateId"]
    profile = {
        "InstanceProfileName": iam.list_instance_profiles()["InstanceProfiles"][0]["InstanceProfileName"]
    }
    name = scaling.describe_auto_scaling_groups()["AutoScalingGroups"][0]["AutoScalingGroupName"]
    row = {"ResourceId": name, "ResourceType": "auto-scaling-group"}
    keys = ["clusterwright-installation", "clusterwright-owner", "clusterwright-part"]
    ec2.delete_tags(Resources=[template], Tags=[{"Key": key} for key in keys])
    iam.untag_instance_profile(**profile, TagKeys=keys)
    scaling.delete_tags(Tags=[row | {"Key": key} for key in keys])

    mark = cloud.mark()
    obj.wipe_status().stall()
    problems = [problem.text for problem in obj.outcome.all_problems]
    assert sum("nothing shows that it belongs to shop" in text for text in problems) == 3
    assert operations(cloud, mark) == []

    tags = [{"Key": k, "Value": v} for k, v in re.findall(r"(clusterwright-\w+)=(\w+)", problems[0])]
    ec2.create_tags(Resources=[template], Tags=tags)
    iam.tag_instance_profile(**profile, Tags=tags)
    scaling.create_or_update_tags(Tags=[row | tag | {"PropagateAtLaunch": False} for tag in tags])
    obj.converge()


def test_the_annotation_that_a_refusal_offers_adopts_the_part(rig, cloud):
    obj = rig.create(shop(annotations={}))
    web_role(cloud, "app", "default:app")
    message = obj.edit(shop(account("app"), annotations={})).stall()
    obj.annotations["crossplane.io/external-name"] = re.search(r"external-name: (\S+)", message)[1]
    del obj.annotations["clusterwright.io/reported-name"]
    obj.restart().converge()
    assert stored(cloud, "app")[2] == [READ_ONLY]
