"""Whether nodes can reach an API server that has an allow-list and no private endpoint."""

from collections.abc import Sequence
from ipaddress import ip_address, ip_network

from clusterwright.engine.context import Scope
from clusterwright.kinds.eks_cluster_config import settings as s
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.network.layout import Network
from clusterwright.kinds.eks_cluster_config.network.routing import public_addresses
from clusterwright.kinds.eks_cluster_config.parts.ec2 import NAT_GATEWAYS

REMEDY = f"set {s.PRIVATE}: true"


def lockout(draft: Draft, network: Network, settings: s.Settings, scope: Scope) -> str:
    """Why these settings would shut the cluster's nodes out, or nothing."""
    if not _restricted(draft, settings):
        return ""
    if network.private:
        return f"the nodes of a private cluster can reach only the private endpoint; {REMEDY}"
    if public := [group.name for group in draft.spec.groups if not group.private_networking]:
        return f"{s.CIDRS} would shut out {', '.join(public)}, whose public addresses keep changing; {REMEDY}"
    gateways = NAT_GATEWAYS.in_vpc(scope.reader, network.vpc_id) if network.vpc_id else []
    if network.ours and not gateways:
        return f"{s.CIDRS} would shut out the nodes, whose NAT address is not known yet; {REMEDY}"
    # In someone else's VPC, traffic may leave in ways that we cannot see, so one listed gateway will do.
    reasons = [_unlisted(public_addresses(gateway), settings) for gateway in gateways]
    return max(reasons, default="") if network.ours or all(reasons) else ""


def new_address_lockout(draft: Draft, addresses: Sequence[str]) -> str:
    if draft.cluster is None or not _restricted(draft, settings := s.from_reply(draft.cluster)):
        return ""
    return _unlisted(addresses, settings)


def _restricted(draft: Draft, settings: s.Settings) -> bool:
    closed = draft.spec.private_cluster.enabled or s.ANYWHERE not in settings[s.CIDRS]
    return draft.spec.has_compute and closed and not settings[s.PRIVATE]


def _unlisted(addresses: Sequence[str], settings: s.Settings) -> str:
    allowed = [ip_network(cidr, strict=False) for cidr in settings[s.CIDRS]]
    missing = [each for each in addresses if not any(ip_address(each) in block for block in allowed)]
    if not missing:
        return ""
    return f"{s.CIDRS} would shut out the nodes, which leave from {', '.join(missing)}; add that, or {REMEDY}"
