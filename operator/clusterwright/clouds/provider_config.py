"""The models of ProviderConfig. Written by `make generate` from crds/schemas/. Do not edit."""

from typing import Literal

from pydantic import Field

from clusterwright.spec_model import SpecModel


class AssumeRole(SpecModel):
    external_id: str | None = Field(default=None, alias="externalID")
    role_arn: str = Field(..., alias="roleARN")
    role_session_name: str | None = Field(default=None, alias="roleSessionName")


class SecretKeyRef(SpecModel):
    key: str
    name: str
    namespace: str


class WebIdentity(SpecModel):
    role_arn: str = Field(..., alias="roleARN")
    role_session_name: str | None = Field(default=None, alias="roleSessionName")
    token_secret_ref: SecretKeyRef | None = Field(default=None, alias="tokenSecretRef")


class AwsCredentials(SpecModel):
    profile: str = "default"
    secret_ref: SecretKeyRef | None = Field(default=None, alias="secretRef")
    source: Literal["Default", "Secret", "WebIdentity"] = "Default"
    web_identity: WebIdentity | None = Field(default=None, alias="webIdentity")


class Endpoint(SpecModel):
    url: str


class Aws(SpecModel):
    assume_role_chain: list[AssumeRole] | None = Field(default=None, alias="assumeRoleChain")
    credentials: AwsCredentials = Field(default={"source": "Default"}, validate_default=True)
    endpoint: Endpoint | None = None
    expected_account_id: str | None = Field(default=None, alias="expectedAccountID")
    region: str | None = None


class GcpCredentials(SpecModel):
    secret_ref: SecretKeyRef | None = Field(default=None, alias="secretRef")
    source: Literal["Default", "Secret"] = "Default"


class ImpersonateServiceAccount(SpecModel):
    delegates: list[str] | None = None
    name: str


class Gcp(SpecModel):
    credentials: GcpCredentials = Field(default={"source": "Default"}, validate_default=True)
    endpoint: Endpoint | None = None
    impersonate_service_account: ImpersonateServiceAccount | None = Field(
        default=None, alias="impersonateServiceAccount"
    )
    project: str | None = None


class ProviderConfigSpec(SpecModel):
    aws: Aws | None = None
    gcp: Gcp | None = None
