"""Written by `make generate` from botocore's model of logs. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Required, TypedDict, Unpack

from clusterwright.engine.cloud import Call

def create_log_group(**params: Unpack[CreateLogGroupRequest]) -> Call: ...
def delete_retention_policy(**params: Unpack[DeleteRetentionPolicyRequest]) -> Call: ...
def describe_log_groups(**params: Unpack[DescribeLogGroupsRequest]) -> Call: ...
def list_tags_for_resource(**params: Unpack[ListTagsForResourceRequest]) -> Call: ...
def put_retention_policy(**params: Unpack[PutRetentionPolicyRequest]) -> Call: ...
def tag_resource(**params: Unpack[TagResourceRequest]) -> Call: ...
def untag_resource(**params: Unpack[UntagResourceRequest]) -> Call: ...

class CreateLogGroupRequest(TypedDict, total=False):
    deletionProtectionEnabled: bool | None
    kmsKeyId: str | None
    logGroupClass: str | None
    logGroupName: Required[str]
    tags: Mapping[str, str] | None

class DeleteRetentionPolicyRequest(TypedDict, total=False):
    logGroupName: Required[str]

class DescribeLogGroupsRequest(TypedDict, total=False):
    accountIdentifiers: Sequence[str] | None
    includeLinkedAccounts: bool | None
    limit: int | None
    logGroupClass: str | None
    logGroupIdentifiers: Sequence[str] | None
    logGroupNamePattern: str | None
    logGroupNamePrefix: str | None
    nextToken: str | None

class ListTagsForResourceRequest(TypedDict, total=False):
    resourceArn: Required[str]

class PutRetentionPolicyRequest(TypedDict, total=False):
    logGroupName: Required[str]
    retentionInDays: Required[int]

class TagResourceRequest(TypedDict, total=False):
    resourceArn: Required[str]
    tags: Required[Mapping[str, str]]

class UntagResourceRequest(TypedDict, total=False):
    resourceArn: Required[str]
    tagKeys: Required[Sequence[str]]
