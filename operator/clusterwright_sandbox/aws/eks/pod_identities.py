"""Pod identity associations: a role for a service account, without an OIDC provider."""

import secrets

from clusterwright_sandbox.aws.compute.policies import trusts
from clusterwright_sandbox.aws.compute.region import Region
from clusterwright_sandbox.aws.eks.model import (
    Cluster,
    EksRegion,
    Part,
    assumable_role,
    checked_tags,
    in_use,
    invalid,
    not_found,
    operation,
)
from clusterwright_sandbox.core import Json

SERVICE = "pods.eks.amazonaws.com"
EDITABLE = ("roleArn", "disableSessionTags", "targetRoleArn", "policy")
SUMMARY = ("associationId", "associationArn", "clusterName", "namespace", "serviceAccount", "ownerArn")


def check_role(region: Region, arn: str) -> None:
    if not trusts(assumable_role(region, arn, SERVICE), SERVICE, "sts:TagSession"):
        raise invalid(
            "Trust policy of the role provided is invalid: it must allow sts:AssumeRole and sts:TagSession"
        )


def association_for(cluster: Cluster, namespace: str, account: str) -> Json | None:
    records = (part.record for part in cluster.pod_identities.values())
    return next(
        (one for one in records if (one["namespace"], one["serviceAccount"]) == (namespace, account)), None
    )


def associate(cluster: Cluster, request: Json, owner: str | None = None) -> Json:
    region, key = cluster.region, f"a-{secrets.token_hex(9)[:17]}"
    if existing := association_for(cluster, request["namespace"], request["serviceAccount"]):
        raise in_use(f"Association already exists: {existing['associationId']}")
    record = {
        "clusterName": cluster.name,
        "associationId": key,
        "associationArn": region.arn("eks", f"podidentityassociation/{cluster.name}/{key}"),
        "ownerArn": owner,
        "tags": checked_tags(request),
        "createdAt": region.world.now(),
        "modifiedAt": region.world.now(),
        "disableSessionTags": False,
        **{name: request[name] for name in ("namespace", "serviceAccount", *EDITABLE) if name in request},
    }
    cluster.pod_identities[key] = Part(record)
    return record


def _association(eks_region: EksRegion, request: Json) -> Json:
    if (part := eks_region.cluster(request).pod_identities.get(request["associationId"])) is None:
        raise not_found(f"Association not found: {request['associationId']}")
    return part.record


@operation
def create_pod_identity_association(eks_region: EksRegion, request: Json) -> Json:
    cluster = eks_region.serving(request)
    check_role(eks_region.region, request["roleArn"])
    return {"association": associate(cluster, request)}


@operation
def describe_pod_identity_association(eks_region: EksRegion, request: Json) -> Json:
    return {"association": _association(eks_region, request)}


@operation
def update_pod_identity_association(eks_region: EksRegion, request: Json) -> Json:
    record = _association(eks_region, request)
    check_role(eks_region.region, (record | request)["roleArn"])
    given = {name: None if request[name] == "" else request[name] for name in EDITABLE if name in request}
    record.update(given, modifiedAt=eks_region.region.world.now())
    return {"association": record}


@operation
def delete_pod_identity_association(eks_region: EksRegion, request: Json) -> Json:
    return {
        "association": eks_region.cluster(request)
        .pod_identities.pop(_association(eks_region, request)["associationId"])
        .record
    }


@operation
def list_pod_identity_associations(eks_region: EksRegion, request: Json) -> Json:
    records = (part.record for part in eks_region.cluster(request).pod_identities.values())
    fitting = (
        one
        for one in records
        if all(request.get(key, one[key]) == one[key] for key in ("namespace", "serviceAccount"))
    )
    return eks_region.listing(
        request, "associations", ({key: one[key] for key in SUMMARY} for one in fitting)
    )
