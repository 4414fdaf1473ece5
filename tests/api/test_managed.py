import pytest

from clusterwright.api.managed import Managed
from clusterwright.names import POLL_INTERVAL
from tests.support.msk import cluster

DEFAULT = 60


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("90s", 90),
        ("1h30m", 5400),
        ("10ms", 1),
        *((text, DEFAULT) for text in ("", "0", "0s", "-5m", "soon", "5", "1.2.3s", "9" * 400 + "h")),
    ],
)
def test_the_poll_interval_is_a_positive_go_duration_of_at_least_a_second(text, seconds):
    assert Managed(cluster(annotations={POLL_INTERVAL: text})).poll_interval(DEFAULT) == seconds
