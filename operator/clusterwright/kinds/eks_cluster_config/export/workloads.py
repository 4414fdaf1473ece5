"""The add-ons and the pods' roles of a running cluster, as fields of a file."""

from collections.abc import Iterator

from clusterwright.clouds.aws.calls import eks
from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Waiting
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster.addon import BASIS_TAG
from clusterwright.kinds.eks_cluster_config.cluster.addons import DEFAULT_ADDONS
from clusterwright.kinds.eks_cluster_config.cluster.objects import OURS
from clusterwright.kinds.eks_cluster_config.cluster.pod_identity import describe_association
from clusterwright.kinds.eks_cluster_config.cluster.workloads import TARGET_POLICY
from clusterwright.kinds.eks_cluster_config.export.source import Source
from clusterwright.kinds.eks_cluster_config.iam.policies import (
    attached_policies,
    boundary_of,
    inline_policies,
)
from clusterwright.kinds.eks_cluster_config.iam.role import ROLES
from clusterwright.kinds.eks_cluster_config.model import WellKnownPolicies
from clusterwright.kinds.eks_cluster_config.parts.tags import BUILT_TAG, tags_in

WELL_KNOWN = {field.alias for field in WellKnownPolicies.model_fields.values()}


def workload_fields(source: Source) -> Json:
    reader, name = source.reader, source.name
    listed = reader.items(eks.list_pod_identity_associations(clusterName=name), "associations")
    calls = [describe_association(name, each["associationId"]) for each in listed]
    found = [reply["association"] for reply in map(reader.find, calls) if reply]
    associations = sorted(found, key=lambda each: (each["namespace"], each["serviceAccount"]))
    installed = sorted(reader.items(eks.list_addons(clusterName=name), "addons"))
    without_defaults = BUILT_TAG in source.cluster.get("tags", {}) and not {*DEFAULT_ADDONS} <= {*installed}
    addons = [
        addon
        for each in installed
        if (addon := _addon(source, each, associations))
        and (without_defaults or each not in DEFAULT_ADDONS or addon != {"name": each})
    ]
    identities = [_association(source, each) for each in associations if not each.get("ownerArn")]
    return {
        "addons": addons or None,
        "addonsConfig.disableDefaultAddons": without_defaults or None,
        "iam.serviceAccounts": list(_service_accounts(source)) or None,
        "iam.podIdentityAssociations": identities or None,
    }


def _policies(role: Json) -> tuple[list[str] | None, dict[str, Json], Json | None]:
    """The attached ARNs, the documents that a user wrote, and the ready-made ones that are on."""
    inline = inline_policies(role)
    arns = attached_policies(role)
    written = {
        name: document for name, document in inline.items() if name not in {*WELL_KNOWN, TARGET_POLICY}
    }
    return arns or None, written, {name: True for name in sorted(inline) if name in WELL_KNOWN} or None


def _web_identity(role: Json) -> Json:
    arns, written, well_known = _policies(role)
    return {
        "attachPolicyARNs": arns,
        "attachPolicy": written.get("attachPolicy"),
        "wellKnownPolicies": well_known,
        "permissionsBoundary": boundary_of(role),
    }


def _pod_role(source: Source, association: Json) -> Json:
    account = {"namespace": association["namespace"], "serviceAccountName": association["serviceAccount"]}
    if (role := source.own_role(association["roleArn"])) is None:
        return account | {"roleARN": association["roleArn"]}
    arns, written, well_known = _policies(role)
    name = min(written, default=None)
    return account | {
        "roleName": role["RoleName"],
        "permissionPolicyARNs": arns,
        "permissionPolicy": written[name] if name else None,
        "permissionPolicyName": name,
        "wellKnownPolicies": well_known,
        "permissionsBoundaryARN": boundary_of(role),
    }


def _association(source: Source, found: Json) -> Json:
    account = _account(source, found["namespace"], found["serviceAccount"])
    return _pod_role(source, found) | {
        "createServiceAccount": OURS.items() <= (dig(account, "metadata.labels") or {}).items() or None,
        "targetRoleARN": found.get("targetRoleArn") or None,
        "disableSessionTags": found.get("disableSessionTags") or None,
        "policy": found.get("policy") or None,
        "tags": source.added_tags(found.get("tags", {})),
    }


def _addon(source: Source, name: str, associations: list[Json]) -> Json | None:
    addon = dig(source.reader.find(eks.describe_addon(clusterName=source.name, addonName=name)), "addon")
    if addon is None:
        return None
    tags, arn = addon.get("tags", {}), addon.get("serviceAccountRoleArn")
    chosen_as = tags.get(BASIS_TAG, "default" if name in DEFAULT_ADDONS else "").rpartition(" ")[2]
    role = source.own_role(arn)
    fields = {
        "name": name,
        "version": {"default": None, "latest": "latest"}.get(chosen_as, addon["addonVersion"]),
        "configurationValues": addon.get("configurationValues"),
        "podIdentityAssociations": [
            _pod_role(source, each) for each in associations if each.get("ownerArn") == addon["addonArn"]
        ],
        "tags": source.added_tags(tags),
        **(_web_identity(role) if role else {"serviceAccountRoleARN": arn}),
    }
    return {field: value for field, value in fields.items() if value}


def _service_accounts(source: Source) -> Iterator[Json]:
    roles = source.reader.items(ROLES.call, ROLES.items) if source.marker else []
    for key, role in sorted({source.part(tags_in(role)): role for role in roles}.items()):
        if key.startswith("serviceAccounts/"):
            _, namespace, name, *_ = key.split("/")
            yield _web_identity(role) | {
                "metadata": {"namespace": namespace, "name": name},
                "roleName": role["RoleName"],
                "roleOnly": _account(source, namespace, name) is None or None,
                "tags": source.added_tags(tags_in(role)),
            }


def _account(source: Source, namespace: str, name: str) -> Json | None:
    """None if it does not exist, and empty if the cluster does not let us see."""
    try:
        return source.reader.find(
            ClusterApi.of(source.cluster).objects("serviceaccounts", namespace).get(name)
        )
    except (CloudError, Waiting):
        return {}
