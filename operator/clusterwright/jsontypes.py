"""A JSON object, as the clouds and Kubernetes send it."""

from typing import Any

Json = dict[str, Any]
