import pytest


@pytest.fixture
def cloud(cloud):
    cloud.set_durations({"scale": 0.03})
    return cloud
