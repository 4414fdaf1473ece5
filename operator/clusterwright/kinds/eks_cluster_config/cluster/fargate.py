"""Fargate profiles. EKS works on one at a time, so each comes after the one before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from clusterwright.engine.cloud import Call, Json
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import Refused, Waiting
from clusterwright.engine.resource import Observed, Resource
from clusterwright.engine.steps import Change, Step, as_text, refuse
from clusterwright.kinds.eks_cluster_config.cluster.access import AccessEntry, entry_key, takes_entries
from clusterwright.kinds.eks_cluster_config.cluster.settings import AUTHENTICATION
from clusterwright.kinds.eks_cluster_config.draft import Draft
from clusterwright.kinds.eks_cluster_config.iam.cluster_roles import service_role
from clusterwright.kinds.eks_cluster_config.iam.role import Role, given_role, service_trust
from clusterwright.kinds.eks_cluster_config.network.layout import Network
from clusterwright.kinds.eks_cluster_config.parts.eks import EksPart
from clusterwright.kinds.eks_cluster_config.parts.services import eks

ROLE_FIELDS = ("iam.fargatePodExecutionRoleARN", "iam.fargatePodExecutionRolePermissionsBoundary")
DNS_LABELS = {"k8s-app": "kube-dns", "eks.amazonaws.com/component": "coredns"}
RENAME = "EKS cannot edit a profile; rename it, and the old one is removed once the new one is ready"


def describe_profile(cluster: str, name: str) -> Call:
    return eks.describe_fargate_profile(clusterName=cluster, fargateProfileName=name)


@dataclass(frozen=True, eq=False, kw_only=True)
class FargateProfile(EksPart):
    name: str
    selectors: Sequence[Json] = ()
    role: Resource | None = None
    subnets: Sequence[Resource] = ()
    subnets_named: bool = False
    fault: str = ""  # Why it cannot be created.

    reply_key, arn_key = "fargateProfile", "fargateProfileArn"

    def observe(self, context: Context) -> Observed | None:
        return self.describe(context, describe_profile(context.name, self.name))

    def create(self, context: Context) -> Call:
        if self.fault or self.role is None:
            raise Refused(self.fault)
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

    def delete(self, live: Observed, context: Context) -> Iterator[Call]:
        yield eks.delete_fargate_profile(clusterName=context.name, fargateProfileName=self.name)

    def covers_dns(self) -> bool:
        return any(
            fnmatchcase("kube-system", selector["namespace"])
            and all(
                fnmatchcase(DNS_LABELS.get(key, "\0"), value)
                for key, value in selector.get("labels", {}).items()
            )
            for selector in self.selectors
        )

    def _subnets(self, context: Context) -> list[str]:
        return sorted(context.live(subnet).id for subnet in self.subnets)


def _ordered(selectors: Sequence[Json]) -> list[Json]:
    return sorted(({key: value for key, value in each.items() if value} for each in selectors), key=as_text)


def fargate_profiles(
    draft: Draft, cluster: Resource, network: Network, ways_out: Sequence[Resource]
) -> list[FargateProfile]:
    specs = draft.get("fargateProfiles", [])
    plain = [spec for spec in specs if "podExecutionRoleARN" not in spec]
    default_role = _default_role(draft, plain) if plain else None
    admitted = (
        [_entry(draft, cluster, default_role)]
        if isinstance(default_role, Role) and _has_entries(draft)
        else []
    )
    profiles: list[FargateProfile] = []
    for spec in specs:
        field, arn = f"fargateProfiles[{spec['name']}]", spec.get("podExecutionRoleARN")
        subnets, fault = _subnets(spec.get("subnets"), network)
        if fault:
            draft.refuse(f"{field}.subnets", fault)
        profile = FargateProfile(
            key=f"fargateProfiles/{spec['name']}",
            cluster=cluster,
            name=spec["name"],
            selectors=spec["selectors"],
            role=given_role(arn, f"{field}.podExecutionRoleARN") if arn else default_role,
            subnets=subnets,
            subnets_named=bool(spec.get("subnets")),
            fault=fault,
            tags=draft.tags_inside(spec.get("tags")),
            after=[*ways_out, *([] if arn else admitted), *profiles[-1:]],
        )
        profiles.append(profile)
    return profiles


def _subnets(names: Sequence[str] | None, network: Network) -> tuple[list[Resource], str]:
    private = [subnet for subnet in network.subnets if not subnet.public]
    if unknown := [name for name in names or () if not any(name in subnet.names for subnet in private)]:
        return [], f"{', '.join(unknown)} is not among the cluster's private subnets, which Fargate needs"
    chosen = [subnet.resource for subnet in private if not names or set(names) & set(subnet.names)]
    return chosen, "" if chosen else "Fargate needs private subnets, and the cluster has none"


def _default_role(draft: Draft, specs: Sequence[Json]) -> Resource:
    in_use = None
    if draft.adopted and not draft.get(ROLE_FIELDS[0]):
        replies = (draft.scope.reader.find(describe_profile(draft.name, spec["name"])) for spec in specs)
        in_use = next((dig(reply, "fargateProfile.podExecutionRoleArn") for reply in replies if reply), None)
    source = f"arn:{draft.partition}:eks:{draft.region}:{draft.account}:fargateprofile/{draft.name}/*"
    trust = service_trust("eks-fargate-pods.amazonaws.com", condition={"ArnLike": {"aws:SourceArn": source}})
    return service_role(
        draft, "fargate", ROLE_FIELDS, trust, ["AmazonEKSFargatePodExecutionRolePolicy"], in_use
    )


def _has_entries(draft: Draft) -> bool:
    return takes_entries(draft.cluster) if draft.cluster else draft.get(AUTHENTICATION) != "CONFIG_MAP"


def _entry(draft: Draft, cluster: Resource, role: Role) -> AccessEntry:
    """EKS would make this itself, but would leave it behind when the role goes."""
    arn = draft.role_arn(role.name)
    return AccessEntry(
        key=entry_key("fargate", arn),
        cluster=cluster,
        principal_arn=arn,
        role=role,
        type="FARGATE_LINUX",
        tags=draft.tags,
    )
