"""The models of MskConfiguration. Written by `make generate` from crds/schemas/. Do not edit."""

from typing import Literal

from pydantic import Field

from clusterwright.spec_model import SpecModel


class Parameters(SpecModel):
    description: str | None = None
    kafka_versions: list[str] | None = Field(default=None, alias="kafkaVersions")
    name: str | None = None
    properties: list[str]
    region: str


FieldPath = Literal["description", "kafkaVersions", "name", "properties", "region"]
