"""An IAM role with its trust, its boundary and its policies."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from clusterwright.clouds.aws.calls import iam
from clusterwright.clouds.aws.policy import same_policy
from clusterwright.engine.cloud import Call, Listing
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Fault, Refused
from clusterwright.engine.guards import Guard
from clusterwright.engine.observed import UNKNOWN, Observed
from clusterwright.engine.ownership import INSTALLATION_TAG, OWNER_TAG, PART_TAG, marker_keys
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Address, Resource, Search, Supplied
from clusterwright.engine.steps import Change, Impact, Step, as_text, refuse, removal
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.iam.origin import is_claimed, was_made_by_us
from clusterwright.kinds.eks_cluster_config.model import Notes
from clusterwright.kinds.eks_cluster_config.parts.tags import (
    BUILT_TAG,
    CLUSTER_NAME,
    safe_key,
    stack_of,
    tag_list,
    tags_in,
)

POLICY_VERSION = "2012-10-17"
EKSCTL_STACK = "the CloudFormation stack that eksctl made"
# IAM lists profiles without their tags, so the path says which cluster each belongs to.
PROFILE_PATH = "/clusterwright/"
# What `managed_fields` puts before a policy's ARN or name.
ATTACHED, INLINE = "attached policy ", "inline policy "


def _role_keys(role: Json) -> list[str]:
    tags = tags_in(role)
    return [role["RoleName"], f"eksctl {tags.get(CLUSTER_NAME)}", *marker_keys(tags)]


# One call gives what takes four or more for each role.
ROLES = Listing(
    iam.get_account_authorization_details(Filter=["Role"], MaxItems=1000), "RoleDetailList", _role_keys
)


def find_role(reader: Reader, name: str) -> Json | None:
    return next(iter(reader.lookup(ROLES, name, lambda: _read_role(reader, name))), None)


def _read_role(reader: Reader, name: str) -> list[Json]:
    try:
        role = reader.get(iam.get_role(RoleName=name))["Role"]
        attached = reader.items(iam.list_attached_role_policies(RoleName=name), "AttachedPolicies")
        profiles = reader.items(iam.list_instance_profiles_for_role(RoleName=name), "InstanceProfiles")
        names = reader.items(iam.list_role_policies(RoleName=name), "PolicyNames")
    except CloudError as error:
        if error.fault is Fault.NOT_FOUND:
            return []
        raise
    inline = [reader.find(iam.get_role_policy(RoleName=name, PolicyName=policy)) for policy in names]
    details = {"AttachedManagedPolicies": attached, "InstanceProfileList": profiles}
    return [role | details | {"RolePolicyList": [policy for policy in inline if policy]}]


def eksctl_roles(scope: Scope) -> list[Json]:
    """Those that eksctl made for clusters of this name, in any region."""
    return scope.reader.lookup(ROLES, f"eksctl {scope.name}")


def role_name(arn: str) -> str:
    return arn.rpartition("/")[2]


def attached_policies(role: Json) -> list[str]:
    return sorted(policy["PolicyArn"] for policy in role.get("AttachedManagedPolicies", ()))


def inline_policies(role: Json) -> dict[str, Json]:
    return {policy["PolicyName"]: policy["PolicyDocument"] for policy in role.get("RolePolicyList", ())}


def boundary_of(role: Json | None) -> str | None:
    return dig(role, "PermissionsBoundary.PermissionsBoundaryArn") or None


def role_key(prefix: str, name: str) -> str:
    """The key holds the name, in which a colon stands for the comma that tags cannot hold."""
    return f"{safe_key(prefix)[:180]}/role/{name.replace(',', ':')}"


def policy_of(*statements: Json) -> Json:
    return {"Version": POLICY_VERSION, "Statement": [{"Effect": "Allow", **each} for each in statements]}


def service_trust(service: str, *, tag_session: bool = False, condition: Json | None = None) -> Json:
    actions = ["sts:AssumeRole", "sts:TagSession"] if tag_session else ["sts:AssumeRole"]
    narrowed = {"Condition": condition} if condition else {}
    return policy_of({"Principal": {"Service": service}, "Action": actions, **narrowed})


@dataclass(frozen=True)
class Grant:
    """A managed policy by its ARN, or an inline one by its name and document."""

    field: str
    arn: str = ""
    name: str = ""
    document: Json | None = None
    implied: bool = False  # We chose its content, so eksctl's role may give the same rights another way.

    @property
    def id(self) -> str:
        return ATTACHED + self.arn if self.arn else INLINE + self.name


@dataclass(frozen=True, eq=False, kw_only=True)
class IamPart(Resource):
    """A role or instance profile."""

    name: str

    address_fields = ("name",)

    def retag(self, live: Observed, put: Mapping[str, str], remove: Sequence[str], context: Context) -> Call:
        if ":instance-profile/" in live.id:
            if put:
                return iam.tag_instance_profile(InstanceProfileName=self.name, Tags=tag_list(put))
            return iam.untag_instance_profile(InstanceProfileName=self.name, TagKeys=remove)
        if put:
            return iam.tag_role(RoleName=self.name, Tags=tag_list(put))
        return iam.untag_role(RoleName=self.name, TagKeys=remove)


def _no_roles(scope: Scope) -> Iterable[str | None]:
    return ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Role(IamPart):
    """Any role in the account may have the name, so an unmarked one must prove that it serves the cluster.

    One that does can be adopted. It gets the file's policies and tags, keeps its trust, and is never deleted.
    """

    trust: Json = field(default_factory=dict)
    grants: Sequence[Grant] = ()
    boundary: str | None = None
    boundary_field: str = "permissionsBoundary"
    inherited: bool = False  # eksctl made it, in a stack.
    # The ARNs of the roles that the cluster uses for this purpose now.
    in_use: Callable[[Scope], Iterable[str | None]] = _no_roles
    # The field that gives its name, and the one that takes an ARN instead.
    fields: tuple[str, str] | None = None

    id_path = "Role.Arn"
    key_prefix: ClassVar[str] = ""  # Tells a subclass's roles by their marker.

    @classmethod
    def find_marked(cls, scope: Scope, search: Search) -> Mapping[str, Address]:
        marked = scope.marked(ROLES, tags_in).items()
        return {key: {"name": role["RoleName"]} for key, role in marked if key.startswith(cls.key_prefix)}

    @property
    def pool(self) -> str:
        """A role goes once the one that took its place works, even if nothing in the graph uses them."""
        return self.key.removesuffix(role_name(self.key))

    def trust_policy(self, context: Context) -> Json:
        return self.trust

    def serves_cluster(self, role: Json, context: Context) -> bool:
        return role["Arn"] in self.in_use(context)

    def check_trust(self, live: Observed, context: Context) -> Iterable[Step]:
        """Refusals for the trust policy of a role that someone else made."""
        return ()

    def observe(self, context: Context) -> Observed | None:
        if (role := find_role(context.reader, self.name)) is None:
            return None
        tags = tags_in(role)
        live = Observed(id=role["Arn"], raw=role, tags=tags)
        if self.inherited:
            return replace(live, managed_by=EKSCTL_STACK)
        if marker_keys(tags) or not self.serves_cluster(role, context):
            return live
        return replace(
            live, adoptable=True, managed_by=EKSCTL_STACK if CLUSTER_NAME in tags else stack_of(tags)
        )

    def name_conflict_remedy(self) -> str:
        if self.fields is None:
            return "rename that role's entry in the spec, or give the ARN of a role to use as it is"
        name_field, arn_field = self.fields
        return f"choose another {name_field}, or use the role as it is through {arn_field}"

    def retag(self, live: Observed, put: Mapping[str, str], remove: Sequence[str], context: Context) -> Call:
        if OWNER_TAG in put and is_claimed(live.tags or {}):
            put = {**put, BUILT_TAG: "false"}  # In the call that marks it, so that no crash can part them.
        return super().retag(live, put, remove, context)

    def create(self, context: Context) -> Call:
        return iam.create_role(
            RoleName=self.name,
            AssumeRolePolicyDocument=as_text(self.trust_policy(context)),
            PermissionsBoundary=self.boundary,
            Tags=tag_list(context.tags | {BUILT_TAG: "true"}),
        )

    def expected(self, context: Context) -> Observed:
        boundary = {"PermissionsBoundaryArn": self.boundary}
        return Observed(id=UNKNOWN, raw={"RoleId": UNKNOWN, "PermissionsBoundary": boundary})

    def managed_fields(self) -> Iterable[str]:
        return [*(grant.id for grant in self.grants), *([self.boundary_field] if self.boundary else [])]

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        if not live.managed_by and live.id != UNKNOWN:
            yield from self._trust(live, context)
        yield from self._bound(live)
        # Removals go first, since a role takes only ten managed policies by default.
        yield from self._revoke(live, context)
        yield from self._grant(live, context)

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        tags = live.tags or {}
        if not was_made_by_us(self.name, tags, context.name, context.claim):
            if marker_keys(tags):
                ours = [tag for tag in (INSTALLATION_TAG, OWNER_TAG, PART_TAG, BUILT_TAG) if tag in tags]
                yield removal(self.retag(live, {}, ours, context), f"only our tags on {self.name}")
            return
        for profile in live.raw.get("InstanceProfileList", ()):
            name = profile["InstanceProfileName"]
            call = iam.remove_role_from_instance_profile(InstanceProfileName=name, RoleName=self.name)
            # Our profile gives the role up as it goes, and EKS's goes with its node group.
            yield removal(
                call, name, leftover=profile["Path"].startswith(PROFILE_PATH) or name.startswith("eks-")
            )
        for arn in attached_policies(live.raw):
            yield removal(iam.detach_role_policy(RoleName=self.name, PolicyArn=arn), arn)
        for name in inline_policies(live.raw):
            yield removal(iam.delete_role_policy(RoleName=self.name, PolicyName=name), name)
        yield removal(iam.delete_role(RoleName=self.name))

    def guards(self, live: Observed, context: Context) -> Iterator[Guard]:
        remedy = f"remove the boundary from the role {self.name} in IAM yourself"
        yield Guard(self.boundary_field, boundary_of(live.raw), None, remedy=remedy)

    def remember(self, live: Observed | None, context: Context) -> Notes | None:
        first_sight = live and live.managed_by and context.notes(Notes).inherited is None
        return Notes(inherited=[grant.id for grant in self.grants]) if first_sight else None

    def explain(self, error: CloudError, context: Context) -> CloudError:
        if error.operation == "attach_role_policy" and error.fault is Fault.NOT_FOUND and context.find(self):
            return replace(error, fault=Fault.REJECTED)  # It is the policy that does not exist.
        return error

    def _trust(self, live: Observed, context: Context) -> Iterator[Step]:
        if is_claimed(live.tags or {}):
            yield from self.check_trust(live, context)  # Others may rely on it, so it is never rewritten.
            return
        trusted, wanted = live.raw["AssumeRolePolicyDocument"], self.trust_policy(context)
        if not same_policy(trusted, wanted):
            call = iam.update_assume_role_policy(RoleName=self.name, PolicyDocument=as_text(wanted))
            yield Step(
                call, [Change(f"the trust policy of {self.name}", trusted, wanted)], impact=Impact.DISRUPTIVE
            )

    def _bound(self, live: Observed) -> Iterator[Step]:
        change = Change(self.boundary_field, boundary_of(live.raw), self.boundary)
        if self.boundary and self.boundary != change.live:
            call = iam.put_role_permissions_boundary(RoleName=self.name, PermissionsBoundary=self.boundary)
            yield Step(call, [change], impact=Impact.IN_PLACE)

    def _grant(self, live: Observed, context: Context) -> Iterator[Step]:
        attached, inline = attached_policies(live.raw), inline_policies(live.raw)
        found = (live.managed_by and context.notes(Notes).inherited) or ()
        for grant in {grant.id: grant for grant in self.grants}.values():
            if grant.implied and grant.id in found:
                continue
            if grant.document is None:
                if grant.arn not in attached:
                    call = iam.attach_role_policy(RoleName=self.name, PolicyArn=grant.arn)
                    yield Step(call, [Change(grant.field, None, grant.arn)], impact=Impact.IN_PLACE)
                continue
            candidates = inline.values() if live.managed_by else [inline.get(grant.name, {})]
            if not any(same_policy(document, grant.document) for document in candidates):
                text = as_text(grant.document)
                call = iam.put_role_policy(RoleName=self.name, PolicyName=grant.name, PolicyDocument=text)
                yield Step(
                    call,
                    [Change(grant.field, inline.get(grant.name), grant.document)],
                    impact=Impact.IN_PLACE,
                )

    def _revoke(self, live: Observed, context: Context) -> Iterator[Step]:
        for arn in attached_policies(live.raw):
            if ATTACHED + arn in context.dropped:
                call = iam.detach_role_policy(RoleName=self.name, PolicyArn=arn)
                yield Step(call, [Change(ATTACHED + arn, arn)], impact=Impact.DISRUPTIVE)
        for name, document in inline_policies(live.raw).items():
            if INLINE + name in context.dropped:
                call = iam.delete_role_policy(RoleName=self.name, PolicyName=name)
                yield Step(call, [Change(INLINE + name, document)], impact=Impact.DISRUPTIVE)


@dataclass(frozen=True, eq=False, kw_only=True)
class GivenRole(Supplied):
    boundary: tuple[str, str] | None = None  # A field, and the boundary that it says the role has.

    id_path = "Arn"  # With its path, which the file may leave out.

    def preflight(self, scope: Scope) -> None:
        for step in self._compare(find_role(scope.reader, role_name(self.id))) if self.boundary else ():
            raise Refused(f"{step.fields}: {step.refusal}")

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        return self._compare(live.raw)

    def _compare(self, role: Json | None) -> Iterator[Step]:
        if self.boundary and self.boundary[1] != boundary_of(role):
            why = f"{self.id} is not ours to change; set the boundary there, or remove this field"
            yield refuse(Change(self.boundary[0], boundary_of(role), self.boundary[1]), why)

    def read(self, context: Context) -> Json | None:
        if f"::{context.cloud.account}:" not in self.id:
            return {"Arn": self.id}  # We cannot see other accounts.
        return find_role(context.reader, role_name(self.id))


def given_role(arn: str, field: str) -> GivenRole:
    return GivenRole(key=f"given/{arn}", id=arn, field=field)
