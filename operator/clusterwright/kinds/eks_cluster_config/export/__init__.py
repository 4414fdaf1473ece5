"""A running cluster as an eksctl file."""

from collections.abc import Iterator
from itertools import chain

from clusterwright.clouds.aws.calls import eks, iam, logs
from clusterwright.engine.documents import dig, nest, without_none
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config import settings as s
from clusterwright.kinds.eks_cluster_config.cluster.access import STANDARD
from clusterwright.kinds.eks_cluster_config.cluster.control_plane import CREATOR_TAG
from clusterwright.kinds.eks_cluster_config.cluster.fargate import ROLE_FIELDS, describe_profile
from clusterwright.kinds.eks_cluster_config.cluster.hybrid import HYBRID
from clusterwright.kinds.eks_cluster_config.cluster.hybrid import ROLE_ARN as HYBRID_ROLE
from clusterwright.kinds.eks_cluster_config.cluster.identity_provider import FIELDS, describe_provider
from clusterwright.kinds.eks_cluster_config.cluster.log_group import RETENTION, log_group_name
from clusterwright.kinds.eks_cluster_config.export.groups import node_groups, placed
from clusterwright.kinds.eks_cluster_config.export.network import network_fields, subnets_in_use
from clusterwright.kinds.eks_cluster_config.export.source import Source, users_tags
from clusterwright.kinds.eks_cluster_config.export.workloads import workload_fields
from clusterwright.kinds.eks_cluster_config.iam.cluster_roles import AUTO_NODE_FIELDS, CLUSTER_FIELDS
from clusterwright.kinds.eks_cluster_config.iam.oidc import provider_arn
from clusterwright.kinds.eks_cluster_config.iam.policies import boundary_of
from clusterwright.kinds.eks_cluster_config.network.built import PRIVATE
from clusterwright.kinds.eks_cluster_config.parts.eks import takes_entries
from clusterwright.kinds.eks_cluster_config.parts.tags import stack_of


def as_file(source: Source) -> Json:
    reader, cluster = source.reader, source.cluster
    groups, profiles, entries = node_groups(source), _profiles(source), _entries(source)
    users = chain(profiles, *groups.values())
    subnets = subnets_in_use(source, [subnet for each in users for subnet in each["subnets"]])
    network = network_fields(source, subnets)
    built = "vpc.id" not in network
    arn = provider_arn(cluster)
    has_oidc = arn and reader.find(iam.get_open_id_connect_provider(OpenIDConnectProviderArn=arn))
    fields = {
        "metadata.name": source.name,
        "metadata.region": reader.cache.cloud.region,
        s.VERSION: cluster["version"],
        "metadata.tags": users_tags(cluster.get("tags", {})) or None,
        **network,
        **_settings(source, private=bool(network.get(PRIVATE))),
        **source.role_fields(cluster["roleArn"], *CLUSTER_FIELDS),
        "iam.withOIDC": bool(has_oidc) or None,
        **workload_fields(source),
        **_fargate(source, profiles, {each.id for each in subnets if not each.public}),
        "accessConfig.accessEntries": list(_listed_entries(source, entries)) or None,
        HYBRID_ROLE: _hybrid_role(source, entries),
        "identityProviders": list(_providers(source)) or None,
        **{name: [placed(each, subnets, built=built) for each in listed] for name, listed in groups.items()},
    }
    return dict(without_none(nest(fields)))


def _settings(source: Source, *, private: bool) -> Json:
    cluster, log_group = source.cluster, log_group_name(source.name)
    defaults = s.DEFAULTS | s.from_spec({}, private=private)
    settings: Json = {path: now for path, now in s.from_reply(cluster).items() if now != defaults.get(path)}
    settings[s.CREATOR_ADMIN] = False if cluster.get("tags", {}).get(CREATOR_TAG) == "false" else None
    if settings.get(s.AUTO_MODE):
        settings.setdefault(s.POOLS, [])
        role = dig(cluster, "computeConfig.nodeRoleArn")
        settings |= source.role_fields(role, *AUTO_NODE_FIELDS)
    else:
        settings.pop(s.POOLS, None)
    found = source.reader.items(logs.describe_log_groups(logGroupNamePrefix=log_group), "logGroups")
    retention = {each["logGroupName"]: each.get("retentionInDays") for each in found}
    return settings | {RETENTION: retention.get(log_group)}


def _profiles(source: Source) -> list[Json]:
    names = source.reader.items(eks.list_fargate_profiles(clusterName=source.name), "fargateProfileNames")
    replies = (source.reader.find(describe_profile(source.name, name)) for name in sorted(names))
    return [reply["fargateProfile"] for reply in replies if reply]


def _fargate(source: Source, profiles: list[Json], private_subnets: set[str]) -> Json:
    roles = {each["podExecutionRoleArn"]: source.own_role(each["podExecutionRoleArn"]) for each in profiles}
    written = [
        {
            "name": profile["fargateProfileName"],
            "selectors": [each | {"labels": each.get("labels") or None} for each in profile["selectors"]],
            "subnets": None if set(profile["subnets"]) == private_subnets else sorted(profile["subnets"]),
            "podExecutionRoleARN": None
            if roles[profile["podExecutionRoleArn"]]
            else profile["podExecutionRoleArn"],
            "tags": source.added_tags(profile.get("tags", {})),
        }
        for profile in profiles
    ]
    boundary = next((boundary_of(role) for role in roles.values() if role), None)
    return {"fargateProfiles": written or None, ROLE_FIELDS[1]: boundary}


def _entries(source: Source) -> dict[str, Json]:
    reader, call = source.reader, eks.list_access_entries(clusterName=source.name)
    arns = sorted(reader.items(call, "accessEntries")) if takes_entries(source.cluster) else []
    replies = (
        reader.find(eks.describe_access_entry(clusterName=source.name, principalArn=arn)) for arn in arns
    )
    return {reply["accessEntry"]["principalArn"]: reply["accessEntry"] for reply in replies if reply}


def _hybrid_role(source: Source, entries: dict[str, Json]) -> str | None:
    arns = (
        arn for arn, entry in entries.items() if source.part(entry.get("tags", {})).startswith(f"{HYBRID}/")
    )
    return next((arn for arn in arns if not source.own_role(arn)), None)


def _listed_entries(source: Source, entries: dict[str, Json]) -> Iterator[Json]:
    """Those that a file made. EKS's own, such as the creator's and the nodes', need no mention."""
    for arn, entry in entries.items():
        tags, standard = entry.get("tags", {}), entry.get("type") == STANDARD
        if not (source.part(tags).startswith("accessConfig/") or (standard and stack_of(tags))):
            continue
        if not standard:
            yield {"principalARN": arn, "type": entry["type"]}
            continue
        call = eks.list_associated_access_policies(clusterName=source.name, principalArn=arn)
        policies = source.reader.items(call, "associatedAccessPolicies")
        yield {
            "principalARN": arn,
            "kubernetesGroups": sorted(entry.get("kubernetesGroups", ())) or None,
            "kubernetesUsername": None if entry["username"].startswith("arn:") else entry["username"],
            "accessPolicies": [
                {
                    "policyARN": each["policyArn"],
                    "accessScope": {key: value or None for key, value in each["accessScope"].items()},
                }
                for each in sorted(policies, key=lambda each: str(each["policyArn"]))
            ]
            or None,
        }


def _providers(source: Source) -> Iterator[Json]:
    call = eks.list_identity_provider_configs(clusterName=source.name)
    for name in (each["name"] for each in source.reader.items(call, "identityProviderConfigs")):
        if config := dig(
            source.reader.find(describe_provider(source.name, name)), "identityProviderConfig.oidc"
        ):
            settings: Json = {field: config.get(api) or None for field, api in FIELDS.items()}
            yield {
                "name": name,
                "type": "oidc",
                **settings,
                "tags": source.added_tags(config.get("tags", {})),
            }
