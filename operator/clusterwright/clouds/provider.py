"""What each cloud makes of its block in a ProviderConfig."""

import importlib
from collections.abc import Callable
from typing import Protocol, cast

from clusterwright.clouds.budget import Budgets
from clusterwright.clouds.endpoints import AllowedEndpoints
from clusterwright.clouds.provider_config import ProviderConfigSpec
from clusterwright.engine.cloud import Cloud, Place
from clusterwright.engine.errors import Refused
from clusterwright.jsontypes import Json

# Takes a namespace, a Secret's name and a key. Raises Refused or Waiting.
ReadSecret = Callable[[str, str, str], str]

# Imported on first use: Google's libraries alone take 60 MB.
MODULES = {"aws": "clusterwright.clouds.aws.provider", "gcp": "clusterwright.clouds.google.provider"}


class Provider(Protocol):
    def identity(self) -> Json:
        """Who the credentials are, for the ProviderConfig's status. Raises CloudError or Refused."""

    def cloud(self, place: Place) -> Cloud: ...


def check_endpoint(cloud: str, spec: ProviderConfigSpec, allowed: AllowedEndpoints) -> None:
    if (block := getattr(spec, cloud)) and block.endpoint:
        is_api_host = importlib.import_module(MODULES[cloud]).is_api_host
        allowed.check(f"spec.{cloud}.endpoint.url", block.endpoint.url, is_api_host)


def connect(cloud: str, spec: ProviderConfigSpec, read_secret: ReadSecret, budgets: Budgets) -> Provider:
    if (block := getattr(spec, cloud)) is None:
        raise Refused(f"it has no spec.{cloud}")
    return cast(Provider, importlib.import_module(MODULES[cloud]).connect(block, read_secret, budgets))
