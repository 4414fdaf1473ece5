"""Written by `make generate` from botocore's model of elb. Do not edit."""

from collections.abc import Sequence
from typing import Required, TypedDict, Unpack

from clusterwright.engine.cloud import Call

def delete_load_balancer(**params: Unpack[DeleteAccessPointInput]) -> Call: ...
def describe_load_balancers(**params: Unpack[DescribeAccessPointsInput]) -> Call: ...
def describe_tags(**params: Unpack[DescribeTagsInput]) -> Call: ...

class DeleteAccessPointInput(TypedDict, total=False):
    LoadBalancerName: Required[str]

class DescribeAccessPointsInput(TypedDict, total=False):
    LoadBalancerNames: Sequence[str] | None
    Marker: str | None
    PageSize: int | None

class DescribeTagsInput(TypedDict, total=False):
    LoadBalancerNames: Required[Sequence[str]]
