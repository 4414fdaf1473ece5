"""Written by `make generate` from botocore's model of iam. Do not edit."""

from collections.abc import Sequence
from typing import Required, TypedDict, Unpack

from clusterwright.engine.cloud import Call

def add_client_id_to_open_id_connect_provider(
    **params: Unpack[AddClientIDToOpenIDConnectProviderRequest],
) -> Call: ...
def add_role_to_instance_profile(**params: Unpack[AddRoleToInstanceProfileRequest]) -> Call: ...
def attach_role_policy(**params: Unpack[AttachRolePolicyRequest]) -> Call: ...
def create_instance_profile(**params: Unpack[CreateInstanceProfileRequest]) -> Call: ...
def create_open_id_connect_provider(**params: Unpack[CreateOpenIDConnectProviderRequest]) -> Call: ...
def create_role(**params: Unpack[CreateRoleRequest]) -> Call: ...
def delete_instance_profile(**params: Unpack[DeleteInstanceProfileRequest]) -> Call: ...
def delete_open_id_connect_provider(**params: Unpack[DeleteOpenIDConnectProviderRequest]) -> Call: ...
def delete_role(**params: Unpack[DeleteRoleRequest]) -> Call: ...
def delete_role_policy(**params: Unpack[DeleteRolePolicyRequest]) -> Call: ...
def detach_role_policy(**params: Unpack[DetachRolePolicyRequest]) -> Call: ...
def get_account_authorization_details(**params: Unpack[GetAccountAuthorizationDetailsRequest]) -> Call: ...
def get_instance_profile(**params: Unpack[GetInstanceProfileRequest]) -> Call: ...
def get_open_id_connect_provider(**params: Unpack[GetOpenIDConnectProviderRequest]) -> Call: ...
def get_policy(**params: Unpack[GetPolicyRequest]) -> Call: ...
def get_policy_version(**params: Unpack[GetPolicyVersionRequest]) -> Call: ...
def get_role(**params: Unpack[GetRoleRequest]) -> Call: ...
def get_role_policy(**params: Unpack[GetRolePolicyRequest]) -> Call: ...
def list_attached_role_policies(**params: Unpack[ListAttachedRolePoliciesRequest]) -> Call: ...
def list_instance_profiles(**params: Unpack[ListInstanceProfilesRequest]) -> Call: ...
def list_instance_profiles_for_role(**params: Unpack[ListInstanceProfilesForRoleRequest]) -> Call: ...
def list_open_id_connect_providers() -> Call: ...
def list_role_policies(**params: Unpack[ListRolePoliciesRequest]) -> Call: ...
def put_role_permissions_boundary(**params: Unpack[PutRolePermissionsBoundaryRequest]) -> Call: ...
def put_role_policy(**params: Unpack[PutRolePolicyRequest]) -> Call: ...
def remove_role_from_instance_profile(**params: Unpack[RemoveRoleFromInstanceProfileRequest]) -> Call: ...
def tag_instance_profile(**params: Unpack[TagInstanceProfileRequest]) -> Call: ...
def tag_open_id_connect_provider(**params: Unpack[TagOpenIDConnectProviderRequest]) -> Call: ...
def tag_role(**params: Unpack[TagRoleRequest]) -> Call: ...
def untag_instance_profile(**params: Unpack[UntagInstanceProfileRequest]) -> Call: ...
def untag_open_id_connect_provider(**params: Unpack[UntagOpenIDConnectProviderRequest]) -> Call: ...
def untag_role(**params: Unpack[UntagRoleRequest]) -> Call: ...
def update_assume_role_policy(**params: Unpack[UpdateAssumeRolePolicyRequest]) -> Call: ...

class AddClientIDToOpenIDConnectProviderRequest(TypedDict, total=False):
    ClientID: Required[str]
    OpenIDConnectProviderArn: Required[str]

class AddRoleToInstanceProfileRequest(TypedDict, total=False):
    InstanceProfileName: Required[str]
    RoleName: Required[str]

class AttachRolePolicyRequest(TypedDict, total=False):
    PolicyArn: Required[str]
    RoleName: Required[str]

class ContextProvider(TypedDict, total=False):
    KeyDefinitionList: Sequence[ContextProviderKeyDefinition] | None
    SubjectSourceKey: str | None
    SubjectTypeSourceKey: str | None
    SubjectTypeValue: str | None

class ContextProviderKeyDefinition(TypedDict, total=False):
    SourceKey: str | None
    TargetKey: str | None

class CreateInstanceProfileRequest(TypedDict, total=False):
    InstanceProfileName: Required[str]
    Path: str | None
    Tags: Sequence[Tag] | None

class CreateOpenIDConnectProviderRequest(TypedDict, total=False):
    ClientIDList: Sequence[str] | None
    ContextProvider: ContextProvider | None
    IdentityCenterInstanceArn: str | None
    Tags: Sequence[Tag] | None
    ThumbprintList: Sequence[str] | None
    Url: Required[str]

class CreateRoleRequest(TypedDict, total=False):
    AssumeRolePolicyDocument: Required[str]
    Description: str | None
    MaxSessionDuration: int | None
    MaxSigninSessionDuration: int | None
    Path: str | None
    PermissionsBoundary: str | None
    RoleName: Required[str]
    Tags: Sequence[Tag] | None

class DeleteInstanceProfileRequest(TypedDict, total=False):
    InstanceProfileName: Required[str]

class DeleteOpenIDConnectProviderRequest(TypedDict, total=False):
    OpenIDConnectProviderArn: Required[str]

class DeleteRolePolicyRequest(TypedDict, total=False):
    PolicyName: Required[str]
    RoleName: Required[str]

class DeleteRoleRequest(TypedDict, total=False):
    RoleName: Required[str]

class DetachRolePolicyRequest(TypedDict, total=False):
    PolicyArn: Required[str]
    RoleName: Required[str]

class GetAccountAuthorizationDetailsRequest(TypedDict, total=False):
    Filter: Sequence[str] | None
    Marker: str | None
    MaxItems: int | None

class GetInstanceProfileRequest(TypedDict, total=False):
    InstanceProfileName: Required[str]

class GetOpenIDConnectProviderRequest(TypedDict, total=False):
    OpenIDConnectProviderArn: Required[str]

class GetPolicyRequest(TypedDict, total=False):
    PolicyArn: Required[str]

class GetPolicyVersionRequest(TypedDict, total=False):
    PolicyArn: Required[str]
    VersionId: Required[str]

class GetRolePolicyRequest(TypedDict, total=False):
    PolicyName: Required[str]
    RoleName: Required[str]

class GetRoleRequest(TypedDict, total=False):
    RoleName: Required[str]

class ListAttachedRolePoliciesRequest(TypedDict, total=False):
    Marker: str | None
    MaxItems: int | None
    PathPrefix: str | None
    RoleName: Required[str]

class ListInstanceProfilesForRoleRequest(TypedDict, total=False):
    Marker: str | None
    MaxItems: int | None
    RoleName: Required[str]

class ListInstanceProfilesRequest(TypedDict, total=False):
    Marker: str | None
    MaxItems: int | None
    PathPrefix: str | None

class ListRolePoliciesRequest(TypedDict, total=False):
    Marker: str | None
    MaxItems: int | None
    RoleName: Required[str]

class PutRolePermissionsBoundaryRequest(TypedDict, total=False):
    PermissionsBoundary: Required[str]
    RoleName: Required[str]

class PutRolePolicyRequest(TypedDict, total=False):
    PolicyDocument: Required[str]
    PolicyName: Required[str]
    RoleName: Required[str]

class RemoveRoleFromInstanceProfileRequest(TypedDict, total=False):
    InstanceProfileName: Required[str]
    RoleName: Required[str]

class Tag(TypedDict, total=False):
    Key: str | None
    Value: str | None

class TagInstanceProfileRequest(TypedDict, total=False):
    InstanceProfileName: Required[str]
    Tags: Required[Sequence[Tag]]

class TagOpenIDConnectProviderRequest(TypedDict, total=False):
    OpenIDConnectProviderArn: Required[str]
    Tags: Required[Sequence[Tag]]

class TagRoleRequest(TypedDict, total=False):
    RoleName: Required[str]
    Tags: Required[Sequence[Tag]]

class UntagInstanceProfileRequest(TypedDict, total=False):
    InstanceProfileName: Required[str]
    TagKeys: Required[Sequence[str]]

class UntagOpenIDConnectProviderRequest(TypedDict, total=False):
    OpenIDConnectProviderArn: Required[str]
    TagKeys: Required[Sequence[str]]

class UntagRoleRequest(TypedDict, total=False):
    RoleName: Required[str]
    TagKeys: Required[Sequence[str]]

class UpdateAssumeRolePolicyRequest(TypedDict, total=False):
    PolicyDocument: Required[str]
    RoleName: Required[str]
