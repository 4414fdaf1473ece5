"""A group's image, as its `amiFamily` and `ami`."""

import re

from clusterwright.engine.documents import dig
from clusterwright.engine.reader import Reader
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.group import DEFAULT_FAMILY, System
from clusterwright.kinds.eks_cluster_config.nodes.images import LOOKUP_AGE, image_query
from clusterwright.kinds.eks_cluster_config.nodes.template import Stamp


def image_fields(version: Json | None, ami_type: str | None, reader: Reader) -> Json:
    """`ami_type` is a managed group's. The family is None where it is the default, or cannot be told."""
    if not (image_id := dig(version, "LaunchTemplateData.ImageId")):
        return {"amiFamily": _family_of_type(ami_type or "")}
    image: Json = next(iter(reader.items(image_query(image_id), "Images", max_age=LOOKUP_AGE)), {})
    family = _family_of_name(image.get("Name", ""))
    if stamp := Stamp.of(version):
        named = stamp.image_was_named
    else:  # EKS would pick a managed group's image itself, unless that is Ubuntu.
        looked_up = ami_type is None or (family or "").startswith(System.UBUNTU.value)
        named = not (looked_up and family and image.get("Public"))
    if named:
        return {"ami": image_id, "amiFamily": family}
    return {"amiFamily": None if family == DEFAULT_FAMILY else family}


def _family_of_type(name: str) -> str | None:
    """The reverse of `images.ami_type`."""
    if windows := re.match(r"WINDOWS_(CORE|FULL)_(\d+)", name):
        return f"WindowsServer{windows[2]}{windows[1].title()}Container"
    if name.startswith("BOTTLEROCKET"):
        return "BottlerocketFips" if name.endswith("_FIPS") else "Bottlerocket"
    return "AmazonLinux2" if name.startswith("AL2_") else None


def _family_of_name(name: str) -> str | None:
    """Told from the name that AWS or Canonical gave the image."""
    if name.startswith("amazon-eks-node-al2023-"):
        return DEFAULT_FAMILY
    if windows := re.match(r"Windows_Server-(\d{4})-English-(Core|Full)", name):
        return f"WindowsServer{windows[1]}{windows[2]}Container"
    if ubuntu := re.match(r"ubuntu-eks(-pro)?/.*\b(\d\d)\.04\b", name):
        return f"UbuntuPro{ubuntu[2]}04" if ubuntu[1] else f"Ubuntu{ubuntu[2]}04"
    if name.startswith("bottlerocket-"):
        return "BottlerocketFips" if "-fips" in name else "Bottlerocket"
    return "AmazonLinux2" if re.match(r"amazon-eks(-\w+)?-node-1\.", name) else None
