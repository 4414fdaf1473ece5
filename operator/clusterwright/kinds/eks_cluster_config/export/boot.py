"""A launch template's user data, as fields of a group. It reads Amazon Linux 2023's and Bottlerocket's."""

import base64
import email
import tomllib
from collections.abc import Mapping

import yaml
from pydantic import ValidationError

from clusterwright.engine.documents import dig, leaves, nest
from clusterwright.engine.errors import Refused
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.model import ManagedNodeGroup, NodeGroup
from clusterwright.kinds.eks_cluster_config.nodes import user_data
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, System
from clusterwright.kinds.eks_cluster_config.nodes.user_data.boot import dns_address
from clusterwright.kinds.eks_cluster_config.nodes.user_data.bottlerocket import SET_BY_THE_CLUSTER

LABELS, TAINTS = "--node-labels", "--register-with-taints"
SHEBANG = "#!/bin/bash\n"


def boot_fields(data: Json, family: str | None, cluster: Json, *, managed: bool) -> Json | None:
    """None where it cannot be read, or holds something that no field stands for."""
    if not (encoded := data.get("UserData")):
        return {}
    try:
        text = base64.b64decode(encoded).decode()
        dns = dns_address(dig(cluster, "kubernetesNetworkConfig.serviceIpv4Cidr"))
        if (family or "").startswith(System.BOTTLEROCKET.value):
            return _bottlerocket(tomllib.loads(text).get("settings", {}), dns)
        return _multipart(text, dns, managed=managed, joins_itself="ImageId" in data)
    except (ValueError, TypeError, AttributeError, yaml.YAMLError):  # Anyone may have written it.
        return None


def reproduces(fields: Json, data: Json, cluster: Json, *, managed: bool) -> bool:
    """Whether a group with these fields would get exactly the template's user data."""
    try:
        spec = (ManagedNodeGroup if managed else NodeGroup).model_validate(nest(fields))
        rendered = user_data.render(Group(spec, cluster["name"]), cluster)
    except (Refused, ValidationError):
        return False
    return rendered == base64.b64decode(data["UserData"])


def _bottlerocket(settings: Json, dns: str) -> Json:
    kubernetes = settings.pop("kubernetes", {})
    if kubernetes.get("cluster-dns-ip") == dns:
        del kubernetes["cluster-dns-ip"]
    for name in SET_BY_THE_CLUSTER:
        kubernetes.pop(name, None)
    taints = [
        _taint(f"{key}={text}")
        for key, texts in kubernetes.pop("node-taints", {}).items()
        for text in ([texts] if isinstance(texts, str) else texts)
    ]
    return {
        "labels": kubernetes.pop("node-labels", None),
        "taints": taints or None,
        "maxPodsPerNode": kubernetes.pop("max-pods", None),
        "bottlerocket.settings": settings | ({"kubernetes": kubernetes} if kubernetes else {}) or None,
    }


def _multipart(text: str, dns: str, *, managed: bool, joins_itself: bool) -> Json | None:
    commands, configs = [], []
    for part in email.message_from_string(text).walk():
        if part.is_multipart():
            continue
        payload, kind = part.get_payload(decode=True), part.get_content_type()
        body = payload.decode() if isinstance(payload, bytes) else ""
        if kind == "application/node.eks.aws":
            configs.append(body)
        elif kind == "text/x-shellscript" and (body.startswith(SHEBANG) or not body.startswith("#!")):
            commands.append(body.removeprefix(SHEBANG))
        else:
            return None
    specs = [dig(yaml.safe_load(config), "spec") or {} for config in configs]
    fields = _kubelet(specs[0], dns, managed=managed) if specs else None
    overrides = specs if fields is None else specs[1:]
    if len(overrides) > 1 or (joins_itself and (fields is None or "cluster" not in specs[0])):
        return None
    return (fields or {}) | {
        "preBootstrapCommands": commands or None,
        "overrideBootstrapCommand": configs[-1] if overrides else None,
    }


def _kubelet(spec: Json, dns: str, *, managed: bool) -> Json | None:
    """None for a NodeConfig that says more than a group's own fields can."""
    config = dict(dig(spec, "kubelet.config") or {})
    flags: Mapping[str, str] = dict(flag.partition("=")[::2] for flag in dig(spec, "kubelet.flags") or ())
    max_pods = config.pop("maxPods", None)
    if config.get("clusterDNS") == [dns]:
        del config["clusterDNS"]
    known = all(path.startswith(("cluster.", "kubelet.config.", "kubelet.flags")) for path, _ in leaves(spec))
    if (
        not known
        or flags.keys() - {LABELS, TAINTS}
        or (managed and (config or (flags and "cluster" not in spec)))
    ):
        return None
    labels, taints = (filter(None, flags.get(name, "").split(",")) for name in (LABELS, TAINTS))
    return {
        "labels": dict(label.partition("=")[::2] for label in labels),
        "taints": list(map(_taint, taints)) or None,
        "maxPodsPerNode": max_pods and int(max_pods),
        "kubeletExtraConfig": config or None,
    }


def _taint(text: str) -> Json:
    pair, _, effect = text.rpartition(":")
    key, _, value = pair.partition("=")
    return {"key": key, "value": value or None, "effect": effect}
