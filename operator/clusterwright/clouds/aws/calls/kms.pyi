"""Written by `make generate` from botocore's model of kms. Do not edit."""

from collections.abc import Sequence
from typing import Required, TypedDict, Unpack

from clusterwright.engine.cloud import Call

def describe_key(**params: Unpack[DescribeKeyRequest]) -> Call: ...

class DescribeKeyRequest(TypedDict, total=False):
    GrantTokens: Sequence[str] | None
    KeyId: Required[str]
