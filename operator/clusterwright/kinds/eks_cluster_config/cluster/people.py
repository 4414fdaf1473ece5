"""The ways in which people reach a cluster. Removing the last one is destructive."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.context import Context
from clusterwright.engine.documents import as_written
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.parts.eks import (
    find_cluster,
    listed_in,
    principals,
    takes_entries,
)
from clusterwright.kinds.eks_cluster_config.spec import Spec

ADMIN_POLICY = "/AmazonEKSClusterAdminPolicy"
NO_ADMINISTRATOR = "accessConfig.accessEntries lists no other administrator in the cluster's account"


def administers(scopes: Mapping[str, Json]) -> bool:
    """`scopes` has the scope of each of an entry's policies."""
    return any(arn.endswith(ADMIN_POLICY) and scope["type"] == "cluster" for arn, scope in scopes.items())


def live_scopes(context: Context, principal: str) -> dict[str, Json]:
    if not takes_entries(find_cluster(context.reader, context.name) or {}):
        return {}
    call = eks.list_associated_access_policies(clusterName=context.name, principalArn=principal)
    listed = listed_in(context, call, "associatedAccessPolicies")
    return {policy["policyArn"]: policy["accessScope"] for policy in listed}


@dataclass(frozen=True)
class People:
    """Those whom the file admits. Parts that have left the file learn of them from the control plane."""

    principals: Collection[str] = ()
    # Only those of the cluster's account, since nothing shows that another account's principal exists.
    administrators: Collection[str] = ()
    has_provider: bool = False

    @classmethod
    def of(cls, spec: Spec, account: str) -> "People":
        scopes = {
            entry.principal_arn: {
                each.policy_arn: as_written(each.access_scope) for each in entry.access_policies or ()
            }
            for entry in spec.access.access_entries or ()
        }
        administrators = [arn for arn in scopes if administers(scopes[arn]) and f"::{account}:" in arn]
        return cls(list(scopes), administrators, bool(spec.file.identity_providers))

    def other_administrators(self, principal: str) -> list[str]:
        return [arn for arn in self.administrators if arn != principal]

    def awaited_administrator(self, context: Context, leaving: str = "") -> str:
        """What to wait for before a way in goes. Nothing, once another administrator can get in."""
        others = self.other_administrators(leaving)
        if not others or any(administers(live_scopes(context.fresh(), arn)) for arn in others):
            return ""
        return f"{others[0]} to become an administrator"

    def awaited_entry(self, context: Context) -> str:
        """What to wait for before access entries become the only way in."""
        present = principals(context)
        missing = next((arn for arn in self.principals if arn not in present), None)
        return f"the access entry of {missing}" if missing else self.awaited_administrator(context)
