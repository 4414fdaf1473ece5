"""A removal never widens access, whether or not status remembers the setting."""

import json

import pytest

from tests.kinds.eks_cluster_config.nodes.support import Account
from tests.support.eks import DOCUMENT, PUBLIC_KEY, assert_rests, cluster, operations
from tests.support.objects import merged

STAFF = {"type": "oidc", "name": "staff", "issuerURL": "https://id.example", "clientID": "k8s"}
JOB = {"namespace": "shop", "serviceAccountName": "job", "permissionPolicy": DOCUMENT}
DATA = {"volumeName": "/dev/sdf", "volumeSize": 10}
GROUPS = {
    "own": {"ssh": {"allow": True}, "additionalVolumes": [DATA]},
    "keyed": {"ssh": {"publicKey": PUBLIC_KEY}, "amiFamily": "Bottlerocket"},
    "web": {"ssh": {"allow": True}},
}
POLICY = "iam.podIdentityAssociations[shop/job].policy"


def file(staff=None, job=None, **patches):
    own, keyed, web = (
        merged(group | {"name": name, "desiredCapacity": 0}, patches.get(name, {}))
        for name, group in GROUPS.items()
    )
    spec = {
        "nodeGroups": [own, keyed],
        "managedNodeGroups": [web],
        "identityProviders": [STAFF | (staff or {})],
        "addons": [{"name": "eks-pod-identity-agent"}],
        "iam": {"podIdentityAssociations": [JOB | {"disableSessionTags": True} | (job or {})]},
    }
    return cluster(spec=spec)


def refusals(obj):
    obj.stall()
    obj.restart().run()
    return {step.fields: step.refusal for _, step in obj.outcome.steps}


def test_a_removal_that_would_widen_access_waits_for_the_open_value(rig, cloud):
    obj, account = rig.create(cluster()), Account(cloud)
    flags = ("privateNetworking", "disablePodIMDS", "volumeEncrypted")
    closed = file(
        own=dict.fromkeys(flags, True)
        | {"ssh": {"sourceSecurityGroupIds": [account.add_security_group("bastion")]}}
        | {"volumeKmsKeyID": "alias/nodes", "additionalVolumes": [DATA | {"volumeEncrypted": True}]},
        keyed={"ssh": {"allow": False}, "volumeEncrypted": True},
        web={"privateNetworking": True},  # Its nodes cannot move, but SSH would open to everyone.
        staff={"requiredClaims": {"team": "a"}, "groupsPrefix": "staff:"},
        job={"policy": json.dumps(DOCUMENT)},
    )
    guarded = {
        *(f"nodeGroups[own].{name}" for name in (*flags, "volumeKmsKeyID", "ssh.sourceSecurityGroupIds")),
        "nodeGroups[own].additionalVolumes[/dev/sdf].volumeEncrypted",
        "nodeGroups[keyed].ssh.allow",
        "nodeGroups[keyed].volumeEncrypted",
        "managedNodeGroups[web].privateNetworking",
        "identityProviders[staff].requiredClaims",
        "identityProviders[staff].groupsPrefix",
    }
    obj.edit(closed).converge()
    mark = cloud.mark()
    refused = refusals(obj.edit(file()))
    assert refused.keys() == guarded | {POLICY}
    assert refused["nodeGroups[own].ssh.sourceSecurityGroupIds"].endswith("to do that, set it to []")
    # Without status, the policy is one that was never set, and those stay as they are.
    assert refusals(obj.wipe_status()) == {field: refused[field] for field in guarded}
    assert operations(cloud, mark) == []

    opened = file(
        own=dict.fromkeys(flags, False)
        | {"ssh": {"sourceSecurityGroupIds": []}, "additionalVolumes": [DATA | {"volumeEncrypted": False}]},
        keyed={"ssh": {"allow": True}, "volumeEncrypted": False},
        web={"privateNetworking": True},
        staff={"requiredClaims": {}, "groupsPrefix": ""},
        job={"policy": ""},
    )
    obj.edit(opened).settle().approve().converge()
    template = account.template("own")
    assert not any(disk["Ebs"]["Encrypted"] for disk in template["BlockDeviceMappings"])
    groups = account.ec2.describe_security_groups(GroupIds=template["NetworkInterfaces"][0]["Groups"])
    assert "0.0.0.0/0" in str([group["IpPermissions"] for group in groups["SecurityGroups"]])
    [job] = account.eks.list_pod_identity_associations(clusterName="shop")["associations"]
    job = account.eks.describe_pod_identity_association(
        clusterName="shop", associationId=job["associationId"]
    )
    assert not job["association"].get("policy")
    assert_rests(obj.edit(file(web={"privateNetworking": True})).converge(), cloud)


def test_a_group_stays_in_its_private_subnets_until_privatenetworking_says_otherwise(rig, cloud):
    def with_group(**fields):
        return cluster(spec={"nodeGroups": [{"name": "own", "desiredCapacity": 0, **fields}]})

    obj, account = rig.create(cluster()), Account(cloud)
    private = obj.status["atProvider"]["privateSubnetIDs"]

    def are_private():
        return {each in private for each in account.scaling_group("own")["VPCZoneIdentifier"].split(",")}

    obj.edit(with_group(subnets=private[:1])).converge()
    assert "nodeGroups[own].privateNetworking" in obj.edit(with_group()).stall()
    assert "nodeGroups[own].privateNetworking" in obj.wipe_status().stall()
    assert are_private() == {True}
    obj.edit(with_group(privateNetworking=False)).converge()
    assert are_private() == {False}


def test_a_claim_that_was_never_set_stays_and_one_that_is_removed_goes(rig, cloud):
    def with_staff(**fields):
        return cluster(spec={"identityProviders": [STAFF | fields]})

    def claims():
        named = {"clusterName": "shop", "identityProviderConfig": {"type": "oidc", "name": "staff"}}
        found = cloud.aws("eks").describe_identity_provider_config(**named)["identityProviderConfig"]["oidc"]
        return found["clientId"], found.get("usernameClaim") == "email", found.get("groupsClaim")

    obj = rig.create(with_staff(usernameClaim="email", groupsClaim="teams"))
    assert_rests(obj.edit(with_staff(groupsClaim="teams")).wipe_status().converge(), cloud)
    obj.edit(with_staff(clientID="other")).settle().approve().converge()
    assert claims() == ("other", True, None)


@pytest.mark.soak
def test_a_port_that_has_yet_to_open_is_not_taken_for_one_that_was_closed(rig, cloud):
    obj = rig.create(cluster())
    cloud.fault(operation="AuthorizeSecurityGroupIngress", status=403, code="UnauthorizedOperation")
    group = {"name": "web", "desiredCapacity": 0, "ssh": {"publicKey": PUBLIC_KEY}}
    obj.edit(cluster(spec={"managedNodeGroups": [group]}))
    obj.until(lambda: cloud.writes(operation="CreateLaunchTemplate", status=200))
    obj.wipe_status().run()
    assert [step.refusal for _, step in obj.outcome.steps if "widen" in step.refusal] == []


@pytest.mark.parametrize("status", ["kept", "lost"])
def test_a_group_that_is_put_back_during_its_drain_keeps_its_ssh_sources(status, rig, cloud, account):
    def with_groups(*groups):
        return cluster(spec={"nodeGroups": [{"name": "other", "desiredCapacity": 1}, *groups]})

    obj = rig.create(with_groups())
    bastion, web = account.add_security_group("bastion"), {"name": "web", "desiredCapacity": 1}
    obj.edit(with_groups(web | {"ssh": {"allow": True, "sourceSecurityGroupIds": [bastion]}})).converge()
    sources = account.ssh_sources("web")

    # A mistyped source closes nothing either.
    typo = web | {"ssh": {"allow": True, "sourceSecurityGroupIds": ["sg-0123456789abcdef0"]}}
    assert "sg-0123456789abcdef0" in obj.edit(with_groups(typo)).stall(20)
    assert account.ssh_sources("web") == sources

    account.post("pods", name="db", node=account.nodes("web")[0]["name"], owner="StatefulSet")
    account.post("budgets", name="db")
    obj.edit(with_groups()).until(account.cordoned)
    if status == "lost":
        obj.wipe_status().run()
    obj.run()
    obj.edit(with_groups(web | {"ssh": {"allow": True}})).run()
    assert account.ssh_sources("web") == sources
    assert "nodeGroups[web].ssh.sourceSecurityGroupIds" in obj.stall()
