"""Nobody loses their way into the cluster by a slip."""

from tests.support.eks import cluster, operations, role

POLICIES = "arn:aws:eks::aws:cluster-access-policy"
EVERYWHERE = {"type": "cluster"}


def entry(arn, policy="ClusterAdmin", scope=EVERYWHERE, **fields):
    policies = [{"policyARN": f"{POLICIES}/AmazonEKS{policy}Policy", "accessScope": scope}]
    return {"principalARN": arn, "accessPolicies": policies, **fields}


def admitting(*entries):
    return cluster(spec={"accessConfig": {"accessEntries": list(entries)}})


def administrators(cloud):
    found = cloud.aws("eks").list_access_entries(
        clusterName="shop", associatedPolicyArn=f"{POLICIES}/AmazonEKSClusterAdminPolicy"
    )
    return found["accessEntries"]


def impacts(obj):
    return [step.impact for _, step in obj.plan()]


def test_a_typo_stalls_with_its_cause_and_keeps_the_administrator(rig, cloud):
    admin, successor = role(cloud, "platform-admin"), role(cloud, "successor")
    obj = rig.create(admitting(entry(admin)))
    typo = admin.replace("platform", "platfrom")
    for mistake, cause in (
        (admitting(entry(typo)), f"IAM has no {typo}"),
        (admitting(entry(admin, "ClusterAdmn")), "policyArn could not be found"),
        (admitting(entry(admin, "View"), entry(typo)), f"IAM has no {typo}"),
        (admitting(entry(admin.replace("123456789012", "123456789021"))), "can no longer administer"),
    ):
        obj.edit(mistake).until(lambda cause=cause: obj.holds("Stalled") and cause in obj.message, 20).run()
        assert admin in administrators(cloud)

    obj.edit(admitting(entry(successor)))
    assert "destructive" not in impacts(obj)
    obj.converge()
    assert {admin, successor} & {*administrators(cloud)} == {successor}


def test_the_last_administrator_goes_only_with_approval(rig, cloud):
    first, second = role(cloud, "first"), role(cloud, "second")
    obj = rig.create(admitting(entry(first, kubernetesUsername="ada"), entry(second)))
    mark = cloud.mark()
    assert impacts(obj.edit(admitting())) == ["destructive"] * 2
    obj.stall()
    assert operations(cloud, mark) == []

    obj.edit(admitting(entry(first, kubernetesUsername="ada"))).converge()
    shop = {"type": "namespace", "namespaces": ["shop"]}
    for edit in (
        entry(first),  # Only a new entry gets the default username.
        entry(first, scope=shop, kubernetesUsername="ada"),
        {"principalARN": first, "kubernetesUsername": "ada"},
    ):
        assert impacts(obj.edit(admitting(edit))) == ["destructive"]
    assert "can no longer administer" in obj.stall()
    obj.approve().converge()
    assert first not in administrators(cloud)


def test_taking_access_away_is_disruptive_and_giving_it_widens(rig, cloud):
    def viewer(namespaces, groups):
        scope = {"type": "namespace", "namespaces": namespaces}
        return admitting(entry(arn, "View", scope, kubernetesGroups=groups))

    def effects(manifest):
        return [(step.impact, step.widens_access) for _, step in obj.edit(manifest).plan()]

    arn = role(cloud, "viewer")
    obj = rig.create(viewer(["a", "b"], ["x", "y"]))
    assert effects(viewer(["a"], ["x"])) == [("disruptive", False)] * 2
    assert effects(viewer(["a", "b", "c"], ["x", "y", "z"])) == [("in-place", True)] * 2
