"""Crossplane's AWS kinds as the targets of references, from the community provider and from Upbound's."""

from functools import partial

from clusterwright.engine.documents import dig
from clusterwright.engine.observed import UNKNOWN
from clusterwright.jsontypes import Json
from clusterwright.kinds.links import Target, reported
from clusterwright.names import EXTERNAL_NAME
from clusterwright.refs import ApiKind


def _api_kinds(service: str, kind: str, community_version: str = "v1beta1") -> list[ApiKind]:
    return [
        ApiKind(f"{service}.aws.crossplane.io", community_version, kind),
        ApiKind(f"{service}.aws.upbound.io", "v1beta1", kind),
    ]


def _id(prefix: str, body: Json) -> str | None:
    name: str = (dig(body, "metadata.annotations") or {}).get(EXTERNAL_NAME, "")
    # Until the resource exists, the annotation can hold the object's own name.
    return name if name.startswith(prefix) and name != body["metadata"]["name"] else None


def _with_id(prefix: str, manifest: Json) -> Json:
    unknown = f"{prefix}{manifest['metadata']['name']} {UNKNOWN}"
    return manifest | {"metadata": manifest["metadata"] | {"annotations": {EXTERNAL_NAME: unknown}}}


def _with_arn(manifest: Json, **others: object) -> Json:
    return manifest | {
        "status": {"atProvider": {"arn": f"{manifest['metadata']['name']} {UNKNOWN}"} | others}
    }


def _latest_revision(configuration: Json) -> Json:
    at_provider = dig(configuration, "status.atProvider") or {}
    latest = at_provider.get("revision") or at_provider.get("latestRevision")
    return {"revision": latest.get("revision") if isinstance(latest, dict) else latest}


def ec2_ids(kind: str, prefix: str) -> list[Target]:
    once_created = partial(_with_id, prefix)
    return [Target(api, partial(_id, prefix), once_created=once_created) for api in _api_kinds("ec2", kind)]


def iam_arns(kind: str) -> list[Target]:
    return [Target(api, reported("arn"), once_created=_with_arn) for api in _api_kinds("iam", kind)]


def kafka_configurations() -> list[Target]:
    return [
        Target(api, reported("arn"), _latest_revision, once_created=partial(_with_arn, revision=1))
        for api in _api_kinds("kafka", "Configuration", community_version="v1alpha1")
    ]
