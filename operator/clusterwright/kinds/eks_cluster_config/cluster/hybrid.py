"""What admits hybrid nodes, which are the user's own machines outside AWS."""

from collections.abc import Iterator
from ipaddress import ip_network

from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config import settings as s
from clusterwright.kinds.eks_cluster_config.cluster.access import role_entry
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.iam.permissions import Grant
from clusterwright.kinds.eks_cluster_config.iam.role import (
    Role,
    given_role,
    policy_of,
    role_key,
    service_trust,
)

HYBRID, ENTRY_TYPE = "hybrid", "HYBRID_LINUX"
IAM = "remoteNetworkConfig.iam"
ROLE_ARN = f"{IAM}.roleARN"
POLICIES = ("AmazonSSMManagedInstanceCore", "AmazonEC2ContainerRegistryPullOnly")
ACTIONS = ("eks:DescribeCluster", "ssm:DeregisterManagedInstance", "ssm:DescribeInstanceInformation")


def ranges_to_admit(draft: Draft) -> dict[str, str]:
    """Each with its field. Empty where someone else has set an adopted cluster up for its hybrid nodes."""
    theirs = draft.stack or (
        draft.adopted and not (draft.spec.remote.iam and draft.spec.remote.iam.model_fields_set)
    )
    return {} if theirs else s.remote_ranges(draft.spec.written)


def hybrid_parts(draft: Draft, cluster: Resource, vpc_range: str) -> Iterator[Resource]:
    for cidr, field in s.remote_ranges(draft.spec.written).items():
        if vpc_range and ip_network(cidr, strict=False).overlaps(ip_network(vpc_range)):
            draft.refuse(field, f"{cidr} overlaps the VPC's {vpc_range}")
    given = draft.spec.remote.iam and draft.spec.remote.iam.role_arn
    if draft.stack and given:
        why = f"{draft.stack} holds the cluster; list the role in accessConfig.accessEntries as {ENTRY_TYPE}"
        draft.refuse(ROLE_ARN, why)
    if not ranges_to_admit(draft):
        return
    name = draft.name_for(HYBRID)
    arn = given or draft.role_arn(name)
    role = given_role(given, ROLE_ARN) if given else _role(draft, name)
    yield role_entry(HYBRID, arn, role, ENTRY_TYPE, cluster, draft.tags)


def _role(draft: Draft, name: str) -> Role:
    """The one that a Systems Manager activation hands to each machine."""
    grants = [Grant(IAM, arn=draft.policy_arn(policy)) for policy in POLICIES]
    grants.append(Grant(IAM, name="hybridNode", document=policy_of({"Action": [*ACTIONS], "Resource": "*"})))
    trust = service_trust("ssm.amazonaws.com")
    return Role(key=role_key(HYBRID, name), name=name, trust=trust, grants=grants, tags=draft.tags)
