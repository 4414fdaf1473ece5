"""EKS works on one Fargate profile at a time."""

from tests.support.eks import cluster


def profile(name):
    return {"name": name, "selectors": [{"namespace": name}]}


def test_fargate_profiles_wait_for_hidden_work_and_go_one_at_a_time(rig, cloud):
    obj = rig.create(cluster())
    cloud.post("/eks/hidden-update", cluster="shop")
    obj.edit(cluster(spec={"fargateProfiles": [profile("one"), profile("two"), profile("three")]}))
    obj.until(lambda: "ResourceInUseException" in obj.message)
    assert not obj.holds("Stalled")

    cloud.post("/eks/hidden-update", cluster="shop", running=False)
    mark = cloud.mark()
    obj.converge()
    obj.edit(cluster(spec={"fargateProfiles": [profile("four")]})).converge()
    changes = [(call.operation, call.status) for call in cloud.writes(mark) if "Fargate" in call.operation]
    assert changes == [("CreateFargateProfile", 200)] * 4 + [("DeleteFargateProfile", 200)] * 3

    moved = profile("four") | {"selectors": [{"namespace": "other"}]}
    assert (
        "selectors: EKS cannot edit a profile; rename"
        in obj.edit(cluster(spec={"fargateProfiles": [moved]})).stall()
    )
