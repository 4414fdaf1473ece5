"""Reads all that the shape of a cluster's graph depends on."""

from functools import partial

from clusterwright.engine.context import Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.facts import Fact, attempt
from clusterwright.kinds.eks_cluster_config.cluster.addon import addon_names
from clusterwright.kinds.eks_cluster_config.cluster.addons import DEFAULT_ADDONS
from clusterwright.kinds.eks_cluster_config.cluster.fargate import describe_profile
from clusterwright.kinds.eks_cluster_config.cluster.log_group import LOG_GROUP_KEY
from clusterwright.kinds.eks_cluster_config.cluster.pod_identity import associations, identity_key
from clusterwright.kinds.eks_cluster_config.discovery import network
from clusterwright.kinds.eks_cluster_config.discovery.groups import group_facts
from clusterwright.kinds.eks_cluster_config.facts import Facts, OtherVpc, OwnVpc
from clusterwright.kinds.eks_cluster_config.iam.role import eksctl_roles
from clusterwright.kinds.eks_cluster_config.model import Chosen
from clusterwright.kinds.eks_cluster_config.network.zones import usable_zones
from clusterwright.kinds.eks_cluster_config.nodes.group import groups_of
from clusterwright.kinds.eks_cluster_config.parts.catalogue import Offer, first_version, offer_with_accounts
from clusterwright.kinds.eks_cluster_config.parts.eks import CLUSTER_KEY, find_cluster
from clusterwright.kinds.eks_cluster_config.parts.tags import BUILT_TAG
from clusterwright.kinds.eks_cluster_config.spec import Spec


def discover(spec: Spec, scope: Scope) -> Facts:
    # An old "not found" would have us build a second network beside a cluster.
    cluster = find_cluster(scope.reader, scope.name) or find_cluster(scope.fresh().reader, scope.name)
    built = scope.chosen(Chosen).built
    if cluster and BUILT_TAG in cluster.get("tags", {}):
        built = cluster["createdAt"]  # So that the tag is put back if it is removed.
    adopted = cluster is not None and built != cluster["createdAt"]
    creating = cluster is None and not scope.deleting
    version = first_version(spec.file.metadata.version, scope.reader) if creating else dig(cluster, "version")

    # Without a cluster, a shared list may be older than the VPC that is meant.
    in_network = scope if cluster else scope.fresh()
    vpc = network.vpc_facts(spec, cluster, in_network)
    vpc_id = vpc.id if isinstance(vpc, OtherVpc) else dig(vpc.live, "VpcId")
    roles = attempt(lambda: eksctl_roles(scope) if adopted else [])
    return Facts(
        account=scope.cloud.account,
        deleting=scope.deleting,
        cluster=cluster,
        had_cluster=bool(cluster or scope.known_id(CLUSTER_KEY)),
        had_log_group=bool(scope.known_id(LOG_GROUP_KEY)),
        adopted=adopted,
        version=version or "1.0",  # A teardown creates nothing.
        vpc=vpc,
        usable_zones=usable_zones(scope.reader) if creating else (),
        security_groups=attempt(partial(network.security_groups, spec, vpc_id, in_network, adopted=adopted)),
        endpoint_services=attempt(partial(network.endpoint_services, spec, vpc, scope)),
        installed_addons=attempt(lambda: addon_names(scope) if adopted else []),
        addon_offers={} if scope.deleting else _addon_offers(spec, version, scope, creating=creating),
        eksctl_roles=roles,
        pod_identity_roles=attempt(lambda: _pod_identity_roles(scope) if roles.get() else {}),
        fargate_role=attempt(lambda: _fargate_role(spec, scope) if adopted else None),
        groups={
            group.key: attempt(partial(group_facts, group, scope, adopted=adopted, has_cluster=bool(cluster)))
            for group in groups_of(spec.file)
        },
        chosen=Chosen(built=built, vpc=vpc_id, zones=list(vpc.zones) if isinstance(vpc, OwnVpc) else None),
    )


def _addon_offers(spec: Spec, version: str, scope: Scope, *, creating: bool) -> dict[str, Fact[Offer]]:
    """An offer is needed to check a new cluster's add-ons, and to give one its roles."""
    automatic = spec.addons_config.auto_apply_pod_identity_associations
    names = [
        addon.name
        for addon in spec.addons
        if creating
        or automatic
        or spec.iam.with_oidc
        or addon.pod_identity_associations
        or addon.use_default_pod_identity_associations
    ]
    names += DEFAULT_ADDONS if automatic else ()
    return {name: attempt(partial(offer_with_accounts, scope.reader, name, version)) for name in names}


def _pod_identity_roles(scope: Scope) -> dict[str, str]:
    return {
        identity_key(each["namespace"], each["serviceAccount"]): each["roleArn"]
        for each in associations(scope)
    }


def _fargate_role(spec: Spec, scope: Scope) -> str | None:
    """The one that an adopted cluster's profiles use where the file names none."""
    plain = [profile.name for profile in spec.fargate_profiles if not profile.pod_execution_role_arn]
    for name in () if spec.iam.fargate_pod_execution_role_arn else plain:
        if reply := scope.reader.find(describe_profile(scope.name, name)):
            return str(reply["fargateProfile"]["podExecutionRoleArn"])
    return None
