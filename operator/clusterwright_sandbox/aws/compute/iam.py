"""Checks in front of moto's IAM, which then carries out each call that passes them."""

import importlib
import json
import re
from functools import cache
from typing import Any

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.region import IAM, Region
from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.documents import as_list

MAX_TRUST_POLICY = 2048
MAX_INLINE_POLICIES = 10240
TAG_TEXT = re.compile(r"[\w\s.:/=+\-@]*")


@cache
def _published() -> Json:
    return json.loads(importlib.import_module("moto.iam.aws_managed_policies").aws_managed_policies_data)  # type: ignore[no-any-return]


def load_policy(region: Region, arn: str) -> Any:
    """AWS's own policies are loaded one by one as they are named: all of them would take seconds."""
    name, known = arn.rpartition("/")[2], region.iam.managed_policies
    if arn not in known and ":iam::aws:policy/" in arn and name in _published():
        model = importlib.import_module("moto.iam.models").AWSManagedPolicy
        policy = model.from_data(name, region.account, region.name, _published()[name])
        region.iam.managed_policies = known | {policy.arn: policy}
    if arn not in region.iam.managed_policies:
        raise AwsError("NoSuchEntity", f"Policy {arn} does not exist or is not attachable.", 404)
    return region.iam.managed_policies[arn]


def rewritten(value: Any) -> Any:
    """The same policy in other words: keys and lists of strings in another order, and no lists of one."""
    if isinstance(value, dict):
        return {key: rewritten(item) for key, item in reversed(value.items())}
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return value[0] if len(value) == 1 else value[::-1]
    return [rewritten(item) for item in value] if isinstance(value, list) else value


def _size(document: str) -> int:
    return len(re.sub(r"\s", "", document))


def _check_name(name: str, limit: int) -> None:
    if not re.fullmatch(rf"[\w+=,.@-]{{1,{limit}}}", name, re.ASCII):
        raise AwsError(
            "ValidationError",
            f"Value '{name}' failed to satisfy constraint: Member must match [\\w+=,.@-]+ and have length "
            f"less than or equal to {limit}",
        )


def _check_trust(document: str) -> None:
    try:
        is_sound = all(
            {"Effect", "Principal", "Action"} <= one.keys()
            for one in as_list(json.loads(document)["Statement"])
        )
    except (ValueError, KeyError, TypeError, AttributeError):
        is_sound = False
    if not is_sound:
        raise AwsError(
            "MalformedPolicyDocument", "The trust policy is not valid JSON, or lacks a required element."
        )
    if _size(document) > MAX_TRUST_POLICY:
        raise AwsError("LimitExceeded", f"Cannot exceed quota for ACLSizePerRole: {MAX_TRUST_POLICY}", 409)


def _role(region: Region, name: str) -> Any:
    return next((role for role in list(region.iam.roles.values()) if role.name == name), None)


def check_any(region: Region, request: Json) -> None:
    for key in ("PolicyArn", "PermissionsBoundary"):
        if key in request:
            load_policy(region, request[key])
    for tag in request.get("Tags", []):
        if tag["Key"].startswith("aws:") or not TAG_TEXT.fullmatch(tag["Key"] + tag["Value"]):
            raise AwsError(
                "ValidationError",
                f"The tag '{tag['Key']}' is reserved, or has characters that IAM does not allow.",
            )


@IAM.answer
def create_role(region: Region, request: Json) -> None:
    _check_name(request["RoleName"], 64)
    _check_trust(request["AssumeRolePolicyDocument"])
    if _role(region, request["RoleName"]) is None:
        if region.world.quotas.exceeded("iam.roles", len(region.iam.roles) + 1):
            raise AwsError("LimitExceeded", "Cannot exceed quota for RolesPerAccount", 409)
        region.record_creation(region.arn("iam", f"role/{request['RoleName']}"))


def role_lags(region: Region, name: str) -> bool:
    return region.lags(region.arn("iam", f"role/{name}"), "iam")


@IAM.answer
def get_role(region: Region, request: Json) -> None:
    if region.consistency != "fresh" and role_lags(region, request["RoleName"]):
        raise AwsError("NoSuchEntity", f"The role with name {request['RoleName']} cannot be found.", 404)


@IAM.answer
def update_assume_role_policy(_: Region, request: Json) -> None:
    _check_trust(request["PolicyDocument"])


@IAM.answer
def put_role_policy(region: Region, request: Json) -> None:
    _check_name(request["PolicyName"], 128)
    if role := _role(region, request["RoleName"]):
        documents = role.policies | {request["PolicyName"]: request["PolicyDocument"]}
        if sum(map(_size, documents.values())) > MAX_INLINE_POLICIES:
            raise AwsError(
                "LimitExceeded",
                f"Maximum policy size of {MAX_INLINE_POLICIES} bytes exceeded for role {role.name}",
                409,
            )


@IAM.answer
def create_instance_profile(region: Region, request: Json) -> None:
    name = request["InstanceProfileName"]
    _check_name(name, 128)
    if name not in region.iam.instance_profiles:
        region.record_creation(region.arn("iam", f"instance-profile{request.get('Path', '/')}{name}"))


@IAM.answer
def remove_role_from_instance_profile(region: Region, request: Json) -> None:
    profile = region.iam.instance_profiles.get(request["InstanceProfileName"])
    if profile and _role(region, request["RoleName"]) not in profile.roles:
        raise AwsError(
            "NoSuchEntity", f"The role with name {request['RoleName']} cannot be found in the profile.", 404
        )


@IAM.answer
def list_instance_profile_tags(region: Region, request: Json) -> Json:
    if (profile := region.iam.instance_profiles.get(request["InstanceProfileName"])) is None:
        raise AwsError(
            "NoSuchEntity", f"Instance Profile {request['InstanceProfileName']} cannot be found.", 404
        )
    return {"Tags": list(profile.tags), "IsTruncated": False}


def _add_client_id(region: Region, request: Json) -> Json:
    provider = region.iam.get_open_id_connect_provider(request["OpenIDConnectProviderArn"])
    provider.client_id_list = list(dict.fromkeys([*provider.client_id_list, request["ClientID"]]))
    return {}


def _remove_client_id(region: Region, request: Json) -> Json:
    provider = region.iam.get_open_id_connect_provider(request["OpenIDConnectProviderArn"])
    provider.client_id_list = [one for one in provider.client_id_list if one != request["ClientID"]]
    return {}


IAM.answers |= {
    "AddClientIDToOpenIDConnectProvider": _add_client_id,
    "RemoveClientIDFromOpenIDConnectProvider": _remove_client_id,
}
