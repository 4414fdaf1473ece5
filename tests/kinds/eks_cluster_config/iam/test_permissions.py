"""Edits to a role's policies take nothing away early, and give nothing by accident."""

import json
import random
from fnmatch import fnmatchcase

import pytest

from tests.kinds.eks_cluster_config.nodes import support as nodes
from tests.support.eks import DOCUMENT, READ_ONLY, assert_rests, cluster, operations
from tests.support.objects import edited

AWS = "arn:aws:iam::aws:policy"
FULL = f"{AWS}/AmazonS3FullAccess"
PAYROLL = {"Effect": "Deny", "Action": "s3:*", "Resource": "arn:aws:s3:::payroll/*"}
NODE_POLICIES = [f"{AWS}/AmazonEKSWorkerNodePolicy", f"{AWS}/AmazonEC2ContainerRegistryReadOnly"]
CNI_POLICY = f"{AWS}/AmazonEKS_CNI_Policy"


def document(*statements):
    return {"Version": "2012-10-17", "Statement": list(statements)}


def with_app(**fields):
    app = {"metadata": {"name": "app"}, "roleName": "app"} | fields
    return cluster(spec={"iam": {"withOIDC": True, "serviceAccounts": [app]}})


def managed_policy(cloud, name, *statements):
    made = cloud.aws("iam").create_policy(PolicyName=name, PolicyDocument=json.dumps(document(*statements)))
    return made["Policy"]["Arn"]


def attached(cloud, role="app"):
    listed = cloud.aws("iam").list_attached_role_policies(RoleName=role)["AttachedPolicies"]
    return {each["PolicyArn"] for each in listed}


def inline(cloud):
    iam = cloud.aws("iam")
    documents = [
        iam.get_role_policy(RoleName="app", PolicyName=name)["PolicyDocument"]
        for name in iam.list_role_policies(RoleName="app")["PolicyNames"]
    ]
    return [each for found in documents for each in listed(found["Statement"])]


def listed(value):
    return value if isinstance(value, list) else [value]


def denies(cloud):
    return any(each["Effect"] == "Deny" for each in inline(cloud))


def test_a_deny_stays_until_its_open_value_is_written_out(rig, cloud):
    allow = DOCUMENT["Statement"][0]
    guarded = with_app(attachPolicyARNs=[FULL], attachPolicy=document(allow, PAYROLL))
    obj = rig.create(guarded)

    mark = cloud.mark()
    assert 'set it to {"Statement":[]}' in obj.edit(with_app(attachPolicyARNs=[FULL])).stall()
    obj.edit(with_app(attachPolicyARNs=[FULL], attachPolicy=document(allow)))
    assert "set its Action to []" in obj.stall()
    assert "lift a Deny" in obj.wipe_status().stall()
    assert operations(cloud, mark) == []

    obj.edit(with_app(attachPolicyARNs=[FULL], attachPolicy=document(allow, PAYROLL | {"Action": []})))
    assert [step.widens_access for _, step in obj.plan()] == [True]
    obj.converge()
    assert not denies(cloud)
    assert_rests(obj, cloud)

    obj.edit(guarded).converge()
    obj.edit(with_app(attachPolicyARNs=[FULL], attachPolicy={"Statement": []})).converge()
    assert inline(cloud) == []

    # One that the file never had is drift.
    obj.edit(with_app(attachPolicy=DOCUMENT)).converge()
    text = json.dumps(document(PAYROLL))
    cloud.aws("iam").put_role_policy(RoleName="app", PolicyName="attachPolicy", PolicyDocument=text)
    obj.converge()
    assert not denies(cloud)


def test_an_attached_deny_goes_only_when_another_policy_repeats_it(rig, cloud):
    fence = managed_policy(cloud, "fence", PAYROLL)
    obj = rig.create(with_app(attachPolicyARNs=[FULL, fence]))
    assert "lift a Deny" in obj.edit(with_app(attachPolicyARNs=[READ_ONLY])).stall()
    obj.settle()
    assert attached(cloud) == {READ_ONLY, fence}
    obj.edit(with_app(attachPolicyARNs=[READ_ONLY], attachPolicy=document(PAYROLL))).converge()
    assert attached(cloud) == {READ_ONLY}


def test_a_mistyped_policy_takes_nothing_from_running_pods(rig, cloud):
    obj = rig.create(with_app(attachPolicyARNs=[READ_ONLY]))
    assert "Acess" in obj.edit(with_app(attachPolicyARNs=[f"{AWS}/AmazonS3FullAcess"])).stall()
    obj.run()
    assert attached(cloud) == {READ_ONLY}

    mark = cloud.mark()
    obj.edit(with_app(attachPolicyARNs=[f"{AWS}/AmazonS3FullAcess"], roleName="renamed")).stall()
    obj.run()
    assert operations(cloud, mark).count("DeleteRole") == 0
    [patch] = [step for key, step in obj.outcome.steps if key == "serviceAccounts/default/app"]
    assert (patch.changes[0].live.rpartition("/")[2], patch.impact) == ("app", "disruptive")


def test_between_calls_a_role_may_do_only_what_the_old_or_the_new_file_allows(rig, cloud):
    actions, iam, rng = [f"s3:Get{name}" for name in "ABCDEF"], cloud.aws("iam"), random.Random(7)
    known = {}

    def statement(effect, count):
        return {"Effect": effect, "Action": rng.sample(actions, count), "Resource": "*"}

    def managed(*statements):
        arn = managed_policy(cloud, f"p{len(known)}", *statements)
        known[arn] = statements
        return arn

    def named(statements, effect):
        patterns = [
            name for each in statements if each["Effect"] == effect for name in listed(each["Action"])
        ]
        return {action for action in actions if any(fnmatchcase(action, each) for each in patterns)}

    def allowed():
        try:
            role = iam.get_role(RoleName="app")["Role"]
        except iam.exceptions.NoSuchEntityException:
            return set()
        statements = inline(cloud) + [each for arn in attached(cloud) for each in known[arn]]
        bound = named(known[role["PermissionsBoundary"]["PermissionsBoundaryArn"]], "Allow")
        return (named(statements, "Allow") - named(statements, "Deny")) & bound

    obj, boundary = rig.create(cluster(spec={"iam": {"withOIDC": True}})), managed(statement("Allow", 5))
    seen = []
    obj.before_write = lambda: seen.append(allowed())
    for number in range(9):
        if number % 3 == 2:
            boundary = managed(statement("Allow", 4))
        file = with_app(
            attachPolicyARNs=[managed(statement("Allow", 3))],
            attachPolicy=document(statement("Allow", 2), statement("Deny", 2)),
            permissionsBoundary=boundary,
        )
        before = allowed()
        seen.clear()
        obj.edit(cluster() if number == 8 else file).converge()
        assert seen
        assert set().union(*seen) <= before | allowed(), number


def test_nodes_keep_the_policies_that_they_need(rig, cloud, account):
    def with_policies(*arns, **fields):
        return nodes.cluster([], [{"name": "web", "iam": {"attachPolicyARNs": list(arns), **fields}}])

    obj = rig.create(nodes.cluster([], [{"name": "web"}]))
    mark = cloud.mark()
    boundary = managed_policy(cloud, "s3", *DOCUMENT["Statement"])
    for harmful in (
        with_policies(READ_ONLY),
        with_policies(*NODE_POLICIES),
        with_policies(*NODE_POLICIES, CNI_POLICY, instanceRolePermissionsBoundary=boundary),
    ):
        assert "nodes need" in obj.edit(harmful).stall()
        assert "nodes need" in obj.restart().stall()
    assert operations(cloud, mark) == []

    obj.edit(with_policies(*NODE_POLICIES, CNI_POLICY, READ_ONLY)).converge()
    assert attached(cloud, account.role("web")["RoleName"]) == {*NODE_POLICIES, CNI_POLICY, READ_ONLY}

    mark = cloud.mark()
    assert "nodes need" in obj.edit(with_policies(FULL)).wipe_status().stall()
    assert operations(cloud, mark) == []


@pytest.mark.usefixtures("within_models")
def test_the_cni_always_has_a_role_that_lets_it_work(rig, cloud, account):
    def with_cni(**fields):
        return edited(obj.body, {"iam": {"withOIDC": True}, "addons": [{"name": "vpc-cni", **fields}]})

    obj, ready = rig.create(nodes.cluster([], [{"name": "web"}])), []
    obj.before_write = lambda: ready.extend(node["ready"] for node in account.nodes())
    assert "pods would get no addresses" in obj.edit(with_cni(attachPolicyARNs=[READ_ONLY])).stall()
    obj.edit(with_cni(attachPolicyARNs=[CNI_POLICY])).converge()
    assert CNI_POLICY not in attached(cloud, account.role("web")["RoleName"])
    assert "nodes need" in obj.edit(with_cni(attachPolicyARNs=[READ_ONLY])).stall()
    obj.edit(with_cni()).converge()
    assert set(ready) == {True}


def test_a_new_name_for_a_role_is_no_way_round_its_deny(rig, cloud):
    obj = rig.create(with_app(attachPolicyARNs=[FULL], attachPolicy=document(PAYROLL)))
    mark = cloud.mark()
    assert "has a Deny" in obj.edit(with_app(roleName="other", attachPolicyARNs=[FULL])).stall()
    assert operations(cloud, mark) == []

    obj.edit(with_app(roleName="other", attachPolicyARNs=[FULL], attachPolicy={"Statement": []})).converge()
    assert attached(cloud, "other") == {FULL}
