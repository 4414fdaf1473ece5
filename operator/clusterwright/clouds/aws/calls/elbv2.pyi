"""Written by `make generate` from botocore's model of elbv2. Do not edit."""

from collections.abc import Sequence
from typing import Required, TypedDict, Unpack

from clusterwright.engine.cloud import Call

def delete_load_balancer(**params: Unpack[DeleteLoadBalancerInput]) -> Call: ...
def delete_target_group(**params: Unpack[DeleteTargetGroupInput]) -> Call: ...
def describe_load_balancers(**params: Unpack[DescribeLoadBalancersInput]) -> Call: ...
def describe_tags(**params: Unpack[DescribeTagsInput]) -> Call: ...
def describe_target_groups(**params: Unpack[DescribeTargetGroupsInput]) -> Call: ...

class DeleteLoadBalancerInput(TypedDict, total=False):
    LoadBalancerArn: Required[str]

class DeleteTargetGroupInput(TypedDict, total=False):
    TargetGroupArn: Required[str]

class DescribeLoadBalancersInput(TypedDict, total=False):
    LoadBalancerArns: Sequence[str] | None
    Marker: str | None
    Names: Sequence[str] | None
    PageSize: int | None

class DescribeTagsInput(TypedDict, total=False):
    ResourceArns: Required[Sequence[str]]

class DescribeTargetGroupsInput(TypedDict, total=False):
    LoadBalancerArn: str | None
    Marker: str | None
    Names: Sequence[str] | None
    PageSize: int | None
    TargetGroupArns: Sequence[str] | None
