"""Written by `make generate` from botocore's model of ssm. Do not edit."""

from typing import Required, TypedDict, Unpack

from clusterwright.engine.cloud import Call

def get_parameter(**params: Unpack[GetParameterRequest]) -> Call: ...

class GetParameterRequest(TypedDict, total=False):
    Name: Required[str]
    WithDecryption: bool | None
