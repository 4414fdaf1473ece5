"""The cluster's issuer as an IAM identity provider, and the roles that trust it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from clusterwright.clouds.aws.calls import iam
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import Waiting
from clusterwright.engine.observed import UNKNOWN, Observed
from clusterwright.engine.ownership import marker_keys
from clusterwright.engine.resource import Address, Resource, Search
from clusterwright.engine.steps import Change, Impact, Step, refuse, removal, replacement
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.iam.role import Role, policy_of
from clusterwright.kinds.eks_cluster_config.iam.trust import admits
from clusterwright.kinds.eks_cluster_config.parts.eks import find_cluster
from clusterwright.kinds.eks_cluster_config.parts.tags import tag_list, tags_in

OIDC_KEY = "oidcProvider"
AUDIENCE = "sts.amazonaws.com"


def provider_arn(cluster: Json | None) -> str | None:
    if not cluster or "arn" not in cluster or not (issuer := dig(cluster, "identity.oidc.issuer")):
        return None
    _, partition, _, _, account, _ = cluster["arn"].split(":", 5)
    return f"arn:{partition}:iam::{account}:oidc-provider/{issuer.removeprefix('https://')}"


def provider_arns(scope: Scope) -> list[str]:
    listed = scope.reader.items(iam.list_open_id_connect_providers(), "OpenIDConnectProviderList")
    return [each["Arn"] for each in listed]


def read_provider(scope: Scope, arn: str | None, max_age: float = 0) -> Json | None:
    call = arn and iam.get_open_id_connect_provider(OpenIDConnectProviderArn=arn)
    return scope.reader.find(call, max_age=max_age) if call else None


@dataclass(frozen=True, eq=False, kw_only=True)
class OidcProvider(Resource):
    cluster: Resource

    id_path = "OpenIDConnectProviderArn"

    @classmethod
    def find_marked(cls, scope: Scope, search: Search) -> Mapping[str, Address]:
        if scope.deleting:
            return {OIDC_KEY: {}}  # The cluster that tells its ARN may be gone, so `observe` searches.
        arn = provider_arn(find_cluster(scope.reader, scope.name))
        provider = read_provider(scope, arn, search.max_age) if arn and arn in provider_arns(scope) else None
        return {OIDC_KEY: {}} if provider and scope.part_key(tags_in(provider)) else {}

    def observe(self, context: Context) -> Observed | None:
        cluster = context.find(self.cluster)
        # The one that we know of comes first: it may be that of a cluster that has vanished.
        for arn in dict.fromkeys([context.last_id, provider_arn(cluster.raw if cluster else None)]):
            if arn and (provider := read_provider(context, arn)):
                tags = tags_in(provider)
                manager = cluster.managed_by if cluster and not marker_keys(tags) else ""
                # Its ARN holds the cluster's issuer, which no other cluster has.
                return Observed(id=arn, raw=provider, tags=tags, managed_by=manager, adoptable=True)
        return self._search(context) if cluster is None and context.deleting else None

    def create(self, context: Context) -> Call:
        if not (issuer := dig(context.live(self.cluster).raw, "identity.oidc.issuer")):
            raise Waiting("the cluster's issuer")
        return iam.create_open_id_connect_provider(
            Url=issuer, ClientIDList=[AUDIENCE], Tags=tag_list(context.tags)
        )

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        if (wanted := provider_arn(context.live(self.cluster).raw)) not in (None, live.id):
            yield replacement(Change("iam.withOIDC", live.id, wanted))
        elif AUDIENCE not in live.raw.get("ClientIDList", ()):
            call = iam.add_client_id_to_open_id_connect_provider(
                OpenIDConnectProviderArn=live.id, ClientID=AUDIENCE
            )
            yield Step(call, [Change("the provider's audience", None, AUDIENCE)], impact=Impact.IN_PLACE)

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield removal(iam.delete_open_id_connect_provider(OpenIDConnectProviderArn=live.id))

    def retag(self, live: Observed, put: Mapping[str, str], remove: Sequence[str], context: Context) -> Call:
        if put:
            return iam.tag_open_id_connect_provider(OpenIDConnectProviderArn=live.id, Tags=tag_list(put))
        return iam.untag_open_id_connect_provider(OpenIDConnectProviderArn=live.id, TagKeys=remove)

    def _search(self, context: Context) -> Observed | None:
        """Without the cluster, only its marker tells which provider was its."""
        for arn in provider_arns(context):
            provider = read_provider(context, arn) if f".{context.cloud.region}." in arn else None
            if provider and context.part_key(tags := tags_in(provider)):
                return Observed(id=arn, raw=provider, tags=tags)
        return None


@dataclass(frozen=True, eq=False, kw_only=True)
class WebIdentityRole(Role):
    """A role that some of the cluster's service accounts may assume."""

    provider: Resource
    subjects: Sequence[str]  # As `namespace:name`. The name may be `*`.

    def serves_cluster(self, role: Json, context: Context) -> bool:
        arn, trust = (
            provider_arn(find_cluster(context.reader, context.name)),
            role["AssumeRolePolicyDocument"],
        )
        return arn is not None and all(admits(trust, arn, subject) for subject in self.subjects)

    def check_trust(self, live: Observed, context: Context) -> Iterator[Step]:
        if not self.serves_cluster(live.raw, context):
            trusted, wanted = live.raw["AssumeRolePolicyDocument"], self.trust_policy(context)
            why = f"we did not make the role, so let it admit {', '.join(self.subjects)} in IAM yourself"
            yield refuse(Change(f"the trust policy of {self.name}", trusted, wanted), why)

    def trust_policy(self, context: Context) -> Json:
        arn = context.live(self.provider).id
        issuer = arn.partition(":oidc-provider/")[2] or UNKNOWN
        condition: Json = {"StringEquals": {f"{issuer}:aud": AUDIENCE}}
        test = "StringLike" if any("*" in subject for subject in self.subjects) else "StringEquals"
        subjects = [f"system:serviceaccount:{subject}" for subject in self.subjects]
        condition.setdefault(test, {})[f"{issuer}:sub"] = subjects if len(subjects) > 1 else subjects[0]
        return policy_of(
            {
                "Principal": {"Federated": arn},
                "Action": "sts:AssumeRoleWithWebIdentity",
                "Condition": condition,
            }
        )
