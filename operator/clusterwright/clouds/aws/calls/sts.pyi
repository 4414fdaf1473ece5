"""Written by `make generate` from botocore's model of sts. Do not edit."""

from collections.abc import Sequence
from typing import Required, TypedDict, Unpack

from clusterwright.engine.cloud import Call

def assume_role(**params: Unpack[AssumeRoleRequest]) -> Call: ...
def assume_role_with_web_identity(**params: Unpack[AssumeRoleWithWebIdentityRequest]) -> Call: ...
def get_caller_identity() -> Call: ...

class AssumeRoleRequest(TypedDict, total=False):
    DurationSeconds: int | None
    ExternalId: str | None
    MinimumSessionTokenSize: int | None
    Policy: str | None
    PolicyArns: Sequence[PolicyDescriptorType] | None
    ProvidedContexts: Sequence[ProvidedContext] | None
    RoleArn: Required[str]
    RoleSessionName: Required[str]
    SerialNumber: str | None
    SourceIdentity: str | None
    Tags: Sequence[Tag] | None
    TokenCode: str | None
    TransitiveTagKeys: Sequence[str] | None

class AssumeRoleWithWebIdentityRequest(TypedDict, total=False):
    DurationSeconds: int | None
    MinimumSessionTokenSize: int | None
    Policy: str | None
    PolicyArns: Sequence[PolicyDescriptorType] | None
    ProviderId: str | None
    RoleArn: Required[str]
    RoleSessionName: str | None
    WebIdentityToken: Required[str]

class PolicyDescriptorType(TypedDict, total=False):
    arn: str | None

class ProvidedContext(TypedDict, total=False):
    ContextAssertion: str | None
    ProviderArn: str | None

class Tag(TypedDict, total=False):
    Key: str | None
    Value: str | None
