import pytest

from tests.kinds.eks_cluster_config.nodes.support import Account
from tests.support.aws_models import within_models  # noqa: F401


@pytest.fixture
def account(cloud):
    return Account(cloud)
