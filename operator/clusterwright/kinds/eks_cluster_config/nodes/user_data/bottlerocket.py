"""User data for Bottlerocket: TOML, and no commands."""

from typing import Any

import orjson
import tomli_w

from clusterwright.engine.documents import dig, without_none
from clusterwright.engine.steps import as_text
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.model import Bottlerocket
from clusterwright.kinds.eks_cluster_config.nodes.user_data.boot import Boot

FIELD = "bottlerocket.settings"
ADMIN = ("host-containers", "admin", "enabled")
FIELD_OF_SETTING = {"node-labels": "labels", "node-taints": "taints", "max-pods": "maxPodsPerNode"}
SET_BY_THE_CLUSTER = ("cluster-name", "api-server", "cluster-certificate")


def render(boot: Boot) -> str:
    group, spec = boot.group, boot.group.spec.bottlerocket or Bottlerocket()
    settings: Json = without_none(spec.settings or {})
    own_dns = dig(settings, "kubernetes.cluster-dns-ip")
    for name in (*FIELD_OF_SETTING, *SET_BY_THE_CLUSTER):
        if dig(settings, f"kubernetes.{name}") is not None:
            why = f"use {FIELD_OF_SETTING[name]}" if name in FIELD_OF_SETTING else "it comes from the cluster"
            raise group.refusal(f"{FIELD}.kubernetes.{name}", why)
    for name, value in _kubernetes(boot, own_dns).items():
        _put(boot, settings, ("kubernetes", name), value)
    admin = spec.enable_admin_container
    if admin is None and group.allows_ssh and dig(settings, ".".join(ADMIN)) is None:
        admin = True  # It is what answers SSH.
    _put(boot, settings, ADMIN, admin)
    try:
        return tomli_w.dumps({"settings": orjson.loads(as_text(settings))}) if settings else ""
    except TypeError:
        raise group.refusal(FIELD, "TOML has no null, so remove it from the list") from None


def _kubernetes(boot: Boot, own_dns: object) -> Json:
    group = boot.group
    if not group.joins_itself:
        return {"max-pods": boot.max_pods}
    taints: dict[str, list[str]] = {}
    for taint in group.taints:
        taints.setdefault(taint.key, []).append(f"{taint.value}:{taint.effect}")
    return {
        "cluster-name": group.cluster,
        "api-server": boot.endpoint,
        "cluster-certificate": boot.authority,
        "cluster-dns-ip": None if own_dns and not group.as_self_managed.cluster_dns else boot.dns,
        "node-labels": group.labels,
        "node-taints": taints or None,
        "max-pods": boot.max_pods,
    }


def _put(boot: Boot, settings: Json, path: tuple[str, ...], value: Any) -> None:
    if value is None:
        return
    for depth, name in enumerate(path[:-1], 1):
        settings = settings.setdefault(name, {})
        if not isinstance(settings, dict):
            raise boot.group.refusal(".".join((FIELD, *path[:depth])), "it must be a map of settings")
    if settings.setdefault(path[-1], value) != value:
        raise boot.group.refusal(".".join((FIELD, *path)), f"another field sets it to {as_text(value)}")
