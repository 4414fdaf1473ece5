"""The simulated clouds from outside: all their control routes behind one client."""

from clusterwright_sandbox.aws.client import AwsControl
from clusterwright_sandbox.aws.msk.client import MskControl
from clusterwright_sandbox.core.client import ControlError

__all__ = ["CloudControl", "ControlError"]


class CloudControl(AwsControl):
    def __init__(self, url: str) -> None:
        super().__init__(url)
        self.msk = MskControl(self)
