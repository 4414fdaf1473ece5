"""Fargate profiles. EKS works on one at a time, so each comes after the one before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from clusterwright.clouds.aws.calls import eks
from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.errors import CloudError, Refused, Waiting
from clusterwright.engine.observed import Observed
from clusterwright.engine.resource import Address, Resource
from clusterwright.engine.steps import Change, Step, as_text, refuse, removal
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster.access import AccessEntry, role_entry
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.iam.cluster_roles import RoleFields, service_role
from clusterwright.kinds.eks_cluster_config.iam.role import Role, given_role, service_trust
from clusterwright.kinds.eks_cluster_config.network.layout import Network
from clusterwright.kinds.eks_cluster_config.parts.eks import COMPUTE, EksPart, listed_in, takes_entries

ROLE_FIELDS: RoleFields = ("iam.fargatePodExecutionRoleARN", "iam.fargatePodExecutionRolePermissionsBoundary")
DNS_LABELS = {"k8s-app": "kube-dns", "eks.amazonaws.com/component": "coredns"}
RENAME = "EKS cannot edit a profile; rename it, and the old one is removed once the new one is ready"


def describe_profile(cluster: str, name: str) -> Call:
    return eks.describe_fargate_profile(clusterName=cluster, fargateProfileName=name)


@dataclass(frozen=True, eq=False, kw_only=True)
class FargateProfile(EksPart):
    name: str
    selectors: Sequence[eks.FargateProfileSelector] = ()
    role: Resource | None = None
    subnets: Sequence[Resource] = ()
    subnets_named: bool = False
    refusal: str = ""  # Why it cannot be created.

    reply_key, arn_key = "fargateProfile", "fargateProfileArn"
    address_fields = ("name",)
    pool = COMPUTE

    @classmethod
    def listed(cls, scope: Scope, max_age: float) -> Iterator[tuple[Address, Call]]:
        call = eks.list_fargate_profiles(clusterName=scope.name)
        for name in listed_in(scope, call, "fargateProfileNames", max_age):
            yield {"name": name}, describe_profile(scope.name, name)

    def observe(self, context: Context) -> Observed | None:
        return self.describe(context, describe_profile(context.name, self.name))

    def create(self, context: Context) -> Call:
        if self.refusal or self.role is None:
            raise Refused(self.refusal)
        if context.live(self.cluster).busy:
            raise Waiting("the control plane's update")
        return eks.create_fargate_profile(
            clusterName=context.name,
            fargateProfileName=self.name,
            podExecutionRoleArn=context.live(self.role).id,
            subnets=self._subnets(context),
            selectors=self.selectors,
            tags=self.first_tags(context),
        )

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        field, profile = f"fargateProfiles[{self.name}]", live.raw
        compared = [Change(f"{field}.selectors", _ordered(profile["selectors"]), _ordered(self.selectors))]
        if self.role:
            role = context.live(self.role).id
            compared.append(Change(f"{field}.podExecutionRoleARN", profile["podExecutionRoleArn"], role))
        if self.subnets_named:
            compared.append(Change(f"{field}.subnets", sorted(profile["subnets"]), self._subnets(context)))
        yield from (refuse(change, RENAME) for change in compared if change.live != change.wanted)

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        in_use = not context.deleting and self._may_run_pods(context)
        call = eks.delete_fargate_profile(clusterName=context.name, fargateProfileName=self.name)
        yield removal(call, loss="EKS deletes the profile's pods without a drain" if in_use else "")

    def covers_dns(self) -> bool:
        return any(
            fnmatchcase("kube-system", selector["namespace"] or "")
            and all(
                fnmatchcase(DNS_LABELS.get(key, "\0"), value)
                for key, value in (selector["labels"] or {}).items()
            )
            for selector in self.selectors
        )

    def _may_run_pods(self, context: Context) -> bool:
        label = f"eks.amazonaws.com/fargate-profile={self.name}"
        try:
            pods = ClusterApi.of(context.live(self.cluster).raw).objects("pods")
            return bool(context.reader.items(pods.list(labelSelector=label), "items"))
        except (CloudError, Waiting):
            return True

    def _subnets(self, context: Context) -> list[str]:
        return sorted(context.live(subnet).id for subnet in self.subnets)


def _ordered(selectors: Sequence[eks.FargateProfileSelector]) -> list[Json]:
    return sorted(({key: value for key, value in each.items() if value} for each in selectors), key=as_text)


def fargate_profiles(
    draft: Draft, cluster: Resource, network: Network, egress: Sequence[Resource]
) -> list[FargateProfile]:
    specs = draft.spec.fargate_profiles
    default_role = None if all(spec.pod_execution_role_arn for spec in specs) else _default_role(draft)
    admitted = (
        [_entry(draft, cluster, default_role)]
        if isinstance(default_role, Role) and _has_entries(draft)
        else []
    )
    profiles: list[FargateProfile] = []
    for spec in specs:
        field, arn = f"fargateProfiles[{spec.name}]", spec.pod_execution_role_arn
        subnets, refusal = _subnets(spec.subnets, network)
        if refusal:
            draft.refuse(f"{field}.subnets", refusal)
        profile = FargateProfile(
            key=f"fargateProfiles/{spec.name}",
            cluster=cluster,
            name=spec.name,
            selectors=[{"namespace": each.namespace, "labels": each.labels} for each in spec.selectors],
            role=given_role(arn, f"{field}.podExecutionRoleARN") if arn else default_role,
            subnets=subnets,
            subnets_named=bool(spec.subnets),
            refusal=refusal,
            tags=draft.tags_inside(spec.tags),
            after=[*egress, *([] if arn else admitted), *profiles[-1:]],
        )
        profiles.append(profile)
    return profiles


def _subnets(names: Sequence[str] | None, network: Network) -> tuple[list[Resource], str]:
    private = [subnet for subnet in network.subnets if not subnet.public]
    if unknown := [name for name in names or () if not any(name in subnet.names for subnet in private)]:
        return [], f"{', '.join(unknown)} is not among the cluster's private subnets, which Fargate needs"
    chosen = [subnet.resource for subnet in private if not names or set(names) & set(subnet.names)]
    return chosen, "" if chosen else "Fargate needs private subnets, and the cluster has none"


def _default_role(draft: Draft) -> Resource:
    source = f"arn:{draft.partition}:eks:{draft.region}:{draft.account}:fargateprofile/{draft.name}/*"
    trust = service_trust("eks-fargate-pods.amazonaws.com", condition={"ArnLike": {"aws:SourceArn": source}})
    policies = ["AmazonEKSFargatePodExecutionRolePolicy"]
    return service_role(draft, "fargate", ROLE_FIELDS, trust, policies, draft.facts.fargate_role.get())


def _has_entries(draft: Draft) -> bool:
    return (
        takes_entries(draft.cluster)
        if draft.cluster
        else draft.spec.access.authentication_mode != "CONFIG_MAP"
    )


def _entry(draft: Draft, cluster: Resource, role: Role) -> AccessEntry:
    """EKS would make this itself, but would leave it behind when the role goes."""
    return role_entry("fargate", draft.role_arn(role.name), role, "FARGATE_LINUX", cluster, draft.tags)
