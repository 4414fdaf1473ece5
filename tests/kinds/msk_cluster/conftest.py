import pytest

from tests.support.rig import Rig


@pytest.fixture
def rig(clock, cloud):
    cloud.set_durations({"scale": 0.02})
    return Rig(cloud, poll=1, consistency_window=1)
