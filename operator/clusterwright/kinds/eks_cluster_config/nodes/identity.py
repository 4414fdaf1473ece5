"""Who a group's nodes are: their role and its instance profile."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from clusterwright.clouds.aws.calls import eks, iam
from clusterwright.engine.cloud import Call, Listing
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.observed import UNKNOWN, Observed
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Address, Resource, Search, Supplied
from clusterwright.engine.steps import Change, Impact, Step, removal
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster.cni import CNI_ACTIONS, CNI_POLICY, Cni
from clusterwright.kinds.eks_cluster_config.cluster_info import ClusterInfo, Naming
from clusterwright.kinds.eks_cluster_config.iam.permissions import Grant
from clusterwright.kinds.eks_cluster_config.iam.role import (
    PROFILE_PATH,
    GivenRole,
    IamPart,
    Role,
    role_key,
    role_name,
    service_trust,
)
from clusterwright.kinds.eks_cluster_config.iam.well_known import ready_made
from clusterwright.kinds.eks_cluster_config.model import NodeIam
from clusterwright.kinds.eks_cluster_config.nodes.group import Group
from clusterwright.kinds.eks_cluster_config.nodes.names import SHARED, cloud_name
from clusterwright.kinds.eks_cluster_config.parts.eks import found_in, managed_names
from clusterwright.kinds.eks_cluster_config.parts.tags import tag_list, tags_in

PULL_POLICY = "AmazonEC2ContainerRegistryPullOnly"
DEFAULT_POLICIES = ("AmazonEKSWorkerNodePolicy", "AmazonSSMManagedInstanceCore", PULL_POLICY)
# What a kubelet needs in order to register, and to pull the images of EKS's add-ons.
NODE_ACTIONS = ("ec2:DescribeInstances", "ecr:GetAuthorizationToken", "ecr:BatchGetImage")

PROFILE_KEY = f"{SHARED}/profile/"
PROFILES = Listing(
    iam.list_instance_profiles(PathPrefix=PROFILE_PATH, MaxItems=1000),
    "InstanceProfiles",
    lambda item: [item["Path"]],
)


@dataclass(frozen=True)
class Identity:
    role: Resource
    role_arn: str  # Empty where a given profile does not say.
    profile: Resource | None  # EKS makes that of a managed group.


def identity_of(group: Group, info: ClusterInfo, profile_roles: Sequence[Json]) -> Identity:
    settings = group.spec.iam or NodeIam()
    arn, field, profile = settings.instance_role_arn, group.field("iam.instanceRoleARN"), None
    if settings.instance_profile_arn:
        field = group.field("iam.instanceProfileARN")
        profile = GivenProfile(
            key=f"{group.key}/given-profile", id=settings.instance_profile_arn, field=field
        )
        if not profile_roles or (arn and role_name(arn) != profile_roles[0]["RoleName"]):
            return Identity(profile, "", profile)
        arn = profile_roles[0]["Arn"]
    role: Resource
    if arn:
        role = GivenRole(key=f"{group.key}/given-role", id=arn, field=field)
    else:
        role = made = _role(group, settings, info)
        arn = info.role_arn(made.name)
    if profile or group.managed:
        return Identity(role, arn, profile)
    # Running nodes keep their profile, so another role needs another one.
    name = info.name_for(f"nodes-{group.name}-{role_name(arn)}")
    made_profile = Profile(
        key=_profile_key(name),
        name=name,
        path=_path(info),
        role=role,
        role_name=role_name(arn),
        tags=group.tags(info.tags),
    )
    return Identity(role, arn, made_profile)


def _profile_key(name: str) -> str:
    return PROFILE_KEY + name.replace(",", ":")


def _path(info: Naming) -> str:
    return f"{PROFILE_PATH}{info.region}/{info.name}/"


def _role(group: Group, settings: NodeIam, info: ClusterInfo) -> Role:
    field, name = group.field("iam"), settings.instance_role_name or cloud_name(info, group.key)
    if settings.attach_policy_arns:
        defaults = [] if group.managed else [PULL_POLICY]
    else:
        defaults = [*DEFAULT_POLICIES, *([] if info.cni_has_role else [CNI_POLICY])]
    grants = [
        *(Grant(field, arn=info.policy_arn(policy), implied=True) for policy in defaults),
        *(Grant(f"{field}.attachPolicyARNs", arn=arn) for arn in settings.attach_policy_arns or ()),
        *ready_made(settings.with_addon_policies, f"{field}.withAddonPolicies", info.partition),
    ]
    if settings.attach_policy:
        grants.append(Grant(f"{field}.attachPolicy", name="attachPolicy", document=settings.attach_policy))
    left_out = {*map(info.policy_arn, (*DEFAULT_POLICIES, CNI_POLICY))} - {grant.arn for grant in grants}
    return Role(
        key=role_key(group.key, name),
        name=name,
        trust=service_trust(info.ec2_principal),
        in_use=_roles_of_managed_groups,
        fields=("instanceRoleName", "instanceRoleARN") if settings.instance_role_name else None,
        grants=grants,
        boundary=settings.instance_role_permissions_boundary,
        boundary_field=f"{field}.instanceRolePermissionsBoundary",
        tags=group.tags(info.tags),
        needs=[*NODE_ACTIONS, *(() if info.cni_has_role else CNI_ACTIONS)],
        replaced_defaults=sorted(left_out) if settings.attach_policy_arns else (),
        # The CNI gets its role before losing ours.
        relieved_by=[part for part in info.before_nodes if isinstance(part, Cni) and info.cni_has_role],
    )


def _roles_of_managed_groups(scope: Scope) -> Iterator[str | None]:
    for name in managed_names(scope):
        found = found_in(scope, eks.describe_nodegroup(clusterName=scope.name, nodegroupName=name))
        yield dig(found, "nodegroup.nodeRole")


def read_profile(reader: Reader, name: str) -> Json | None:
    reply = reader.find(iam.get_instance_profile(InstanceProfileName=name))
    return reply["InstanceProfile"] if reply else None


@dataclass(frozen=True, eq=False, kw_only=True)
class Profile(IamPart):
    path: str = PROFILE_PATH
    role: Resource | None = None
    role_name: str = ""

    id_path = "InstanceProfile.Arn"

    @classmethod
    def find_marked(cls, scope: Scope, search: Search) -> Mapping[str, Address]:
        reader = scope.reader
        found = reader.lookup(PROFILES, _path(Naming.of(scope)))
        return {
            _profile_key(each["InstanceProfileName"]): {"name": each["InstanceProfileName"]} for each in found
        }

    def observe(self, context: Context) -> Observed | None:
        profile = read_profile(context.reader, self.name)
        return Observed(id=profile["Arn"], raw=profile, tags=tags_in(profile)) if profile else None

    def create(self, context: Context) -> Call:
        return iam.create_instance_profile(
            InstanceProfileName=self.name, Path=self.path, Tags=tag_list(context.tags)
        )

    def expected(self, context: Context) -> Observed:
        return Observed(id=UNKNOWN, raw={"Roles": []})

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        field, held = f"the role in {self.name}", [role["RoleName"] for role in live.raw["Roles"]]
        if held == [self.role_name]:
            return
        for name in held:
            yield Step(self._remove(name), [Change(field, name)], impact=Impact.DISRUPTIVE)
        call = iam.add_role_to_instance_profile(InstanceProfileName=self.name, RoleName=self.role_name)
        yield Step(call, [Change(field, None, self.role_name)], impact=Impact.IN_PLACE)

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield from (removal(self._remove(role["RoleName"])) for role in live.raw["Roles"])
        yield removal(iam.delete_instance_profile(InstanceProfileName=self.name))

    def _remove(self, role: str) -> Call:
        return iam.remove_role_from_instance_profile(InstanceProfileName=self.name, RoleName=role)


class GivenProfile(Supplied):
    id_path = "Arn"

    def read(self, context: Context) -> Json | None:
        return read_profile(context.reader, role_name(self.id))
