"""EKS's own deletion protection."""

from clusterwright_sandbox.aws.eks.eksctl import EksctlCluster
from tests.cli.support import with_cloud
from tests.kinds.eks_cluster_config.support import assert_held, shop
from tests.support import eventually
from tests.support.eks import assert_rests, assert_same, described, operations

GROUP = {"managedNodeGroups": [{"name": "web", "desiredCapacity": 1, "privateNetworking": True}]}
ADOPT = {"crossplane.io/external-name": "shop"}
TAG = "clusterwright-deletion-protection"


def is_protected(cloud):
    return described(cloud)["deletionProtection"]


def set_flag(cloud, value):
    cloud.aws("eks").update_cluster_config(name="shop", deletionProtection=value)
    eventually(lambda: is_protected(cloud) == value and described(cloud)["status"] == "ACTIVE")


def test_a_flag_that_someone_else_set_stays_on_and_holds_the_deletion(rig, cloud):
    before = cloud.inventory()
    obj = rig.create(shop(GROUP))
    cloud.post("/eks/load-balancers", cluster="shop")
    set_flag(cloud, True)
    mark = cloud.mark()
    for protected in (True, False):
        obj.edit(shop(GROUP, protected=protected)).converge()
    assert operations(cloud, mark) == []
    assert_held(obj, cloud, "EKS's own deletion protection")

    set_flag(cloud, False)
    mark = cloud.mark()
    obj.delete()
    assert_same(cloud.inventory(), before)
    sent = operations(cloud, mark)
    ways_out = [sent.index(name) for name in ("DisassociateRouteTable", "DeleteNatGateway")]
    assert min(ways_out) > sent.index("DeleteCluster")


def test_the_flag_follows_the_spec(rig, cloud):
    obj = rig.create(shop(protected=True))
    assert is_protected(cloud)
    assert "UpdateClusterConfig" not in operations(cloud, 0)
    assert_rests(obj, cloud)
    set_flag(cloud, False)
    obj.converge()
    assert is_protected(cloud)

    for protected in (False, True, False):
        planned, mark = obj.edit(shop(protected=protected)).plan(), cloud.mark()
        obj.wipe_status().converge()
        assert is_protected(cloud) == protected
        assert len(planned) == len(operations(cloud, mark)) == 2

    set_flag(cloud, True)  # It was ours once, and this time it is not.
    assert_held(obj.converge(), cloud, "EKS's own deletion protection")


def test_our_own_flag_is_lifted_first_and_nothing_goes_if_that_is_denied(rig, cloud):
    before = cloud.inventory()
    obj = rig.create(shop(protected=True))
    cloud.fault(operation="UpdateClusterConfig", status=403, code="AccessDeniedException")
    mark = cloud.mark()
    assert "update_cluster_config" in obj.edit(shop()).wipe_status().begin_deletion().stall()
    assert set(operations(cloud, mark)) == {"UpdateClusterConfig"}

    cloud.clear_faults()
    obj.delete()
    assert_same(cloud.inventory(), before)


def test_a_cluster_without_our_tag_keeps_its_flag_as_it_is(rig, cloud):
    obj = rig.create(shop())
    cloud.aws("eks").untag_resource(resourceArn=described(cloud)["arn"], tagKeys=[TAG])
    mark = cloud.mark()
    obj.edit(shop(protected=True)).converge().wipe_status().converge()
    assert (operations(cloud, mark), is_protected(cloud)) == ([], False)


def test_a_failed_cluster_is_deleted_although_its_flag_cannot_be_lifted(rig, cloud):
    cloud.set_durations({"eks.create": 3600})
    before, obj = cloud.inventory(), rig.add(shop(protected=True))
    obj.until(lambda: cloud.writes(operation="CreateCluster", status=200))
    cloud.post("/eks/fail-next", cluster="shop")
    cloud.set_durations({"eks.create": 0})
    obj.stall()
    obj.edit(shop()).delete()
    assert_same(cloud.inventory(), before)


def test_the_flag_of_an_eksctl_cluster_holds_only_a_deletion_that_would_remove_something(rig, cloud):
    EksctlCluster(cloud, "shop", deletionProtection=True).grant_admin()
    rig.create(shop(annotations=ADOPT)).delete()
    assert set(operations(cloud, 0)) == {"TagResource"}
    assert_held(rig.create(shop(GROUP, annotations=ADOPT)), cloud, "EKS's own deletion protection")


def test_an_import_carries_the_flag(cloud, tmp_path):
    EksctlCluster(cloud, "shop", deletionProtection=True).grant_admin()
    [imported] = with_cloud(cloud, tmp_path)("import", "EksClusterConfig", "--region", "us-east-1").manifests
    assert imported["spec"]["deletionProtection"] is True
