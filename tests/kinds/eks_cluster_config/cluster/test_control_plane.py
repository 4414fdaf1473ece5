"""Updates of a running control plane."""

from tests.kinds.eks_cluster_config.support import version
from tests.support.eks import (
    assert_rests,
    cluster,
    described,
)
from tests.support.objects import edited

AUDIT_LOGS = {"cloudWatch": {"clusterLogging": {"enableTypes": ["audit"]}}}


def test_a_failed_update_is_reported_and_holds_up_nothing_else(rig, cloud):
    obj = rig.create(cluster(spec=version("1.35")))
    cloud.post("/eks/fail-next", cluster="shop", code="InsufficientFreeAddresses", message="No room.")
    assert "InsufficientFreeAddresses: No room." in obj.edit(cluster(spec=version("1.36"))).stall()
    assert obj.holds("Ready")

    fixed = {"vpc": {"cidr": "10.0.0.0/16"}, "zonalShiftConfig": {"enabled": True}}
    obj.edit(cluster(spec=version("1.36") | fixed)).until(
        lambda: described(cloud)["version"] == "1.36"
    ).settle()
    assert "vpc.cidr: it cannot be changed" in obj.message
    assert described(cloud)["zonalShiftConfig"]["enabled"]


def test_edits_to_logging_and_endpoints_both_land_one_update_at_a_time(rig, cloud):
    obj = rig.create(cluster(spec={"vpc": {"publicAccessCIDRs": ["0.0.0.0/0"]}}))
    assert_rests(obj, cloud)  # A default that is written out is no difference.

    mark = cloud.mark()
    obj.edit(edited(obj.body, AUDIT_LOGS | {"vpc": {"clusterEndpoints": {"privateAccess": True}}})).converge()
    live = described(cloud)
    assert {"types": ["audit"], "enabled": True} in live["logging"]["clusterLogging"]
    assert live["resourcesVpcConfig"]["endpointPrivateAccess"]
    assert [call.status for call in cloud.writes(mark, operation="UpdateClusterConfig")] == [200, 200]
    assert cloud.calls(mark, operation="DescribeUpdate")

    # EKS says that a change is already made: look again, rather than fail.
    text = "No changes needed for the logging config provided"
    cloud.fault(
        operation="UpdateClusterConfig", status=400, code="InvalidParameterException", message=text, times=1
    )
    obj.edit(edited(obj.body, {"cloudWatch": None})).converge()
    assert not any(each["enabled"] for each in described(cloud)["logging"]["clusterLogging"])
    assert cloud.aws("logs").describe_log_groups()["logGroups"], "Switching logs off must not erase them"
