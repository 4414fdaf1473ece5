"""A refusal in the form that AWS gives it."""

from clusterwright_sandbox.core import CloudError


class AwsError(CloudError):
    def __init__(self, code: str, message: str, status: int = 400) -> None:
        super().__init__(status, code, message)
