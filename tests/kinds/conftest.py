import pytest

# These two make AWS demand more than the tests' manifests offer, rather than answer differently.
STRICTER = {"msk.policy_needs_multi_vpc": False, "msk.requires_known_principals": False}


@pytest.fixture(autouse=True)
def _no_test_of_a_kind_sleeps(clock):
    pass


@pytest.fixture(params=["usual", pytest.param("flipped", marks=pytest.mark.slow)])
def both_ways(request, cloud):
    """Runs a test with each of the MSK simulator's open questions answered one way, then the other."""
    if request.param == "flipped":
        cloud.flip_switches("msk.")
        cloud.set_switches(STRICTER | {"msk.allows_downsizing": True, "msk.requires_known_network": False})


@pytest.fixture(params=[False, pytest.param(True, marks=pytest.mark.slow)], ids=["usual", "flipped"])
def either_way(request, cloud):
    """Runs a test with every unverified fact about Google one way, and then the other."""
    if request.param:
        cloud.flip_switches("google.")
    return request.param
