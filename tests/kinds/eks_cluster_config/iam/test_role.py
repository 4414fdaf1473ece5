"""An IAM role, as other services see it."""

import pytest

from tests.support.eks import cluster


@pytest.mark.usefixtures("within_models")
def test_a_role_that_iam_has_yet_to_spread_is_waited_for(rig, cloud):
    text = "The role with name shop-cluster cannot be found."
    cloud.fault(operation="CreateCluster", status=400, code="InvalidParameterException", message=text)
    obj = rig.add(cluster())
    obj.until(lambda: text in obj.message)
    assert obj.holds("Reconciling")
    assert not obj.holds("Stalled")
