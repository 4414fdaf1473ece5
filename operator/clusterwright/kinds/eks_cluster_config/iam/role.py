"""An IAM role with its trust, its boundary and its policies."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from clusterwright.clouds.aws.calls import iam
from clusterwright.clouds.aws.policy import as_list, effect_of, same_policy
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
from clusterwright.kinds.eks_cluster_config.iam.permissions import Grant, PermissionChange, known_document
from clusterwright.kinds.eks_cluster_config.iam.policies import (
    ALLOW,
    DENY,
    attached_policies,
    boundary_of,
    inline_policies,
    is_published,
    statements,
)
from clusterwright.kinds.eks_cluster_config.model import Notes
from clusterwright.kinds.eks_cluster_config.parts.eks import CLUSTER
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


def role_key(prefix: str, name: str) -> str:
    """The key holds the name, in which a colon stands for the comma that tags cannot hold."""
    return f"{safe_key(prefix)[:180]}/role/{name.replace(',', ':')}"


def policy_of(*statements: Json) -> Json:
    return {"Version": POLICY_VERSION, "Statement": [{"Effect": "Allow", **each} for each in statements]}


def service_trust(service: str, *, tag_session: bool = False, condition: Json | None = None) -> Json:
    actions = ["sts:AssumeRole", "sts:TagSession"] if tag_session else ["sts:AssumeRole"]
    narrowed = {"Condition": condition} if condition else {}
    return policy_of({"Principal": {"Service": service}, "Action": actions, **narrowed})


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


def _serves_an_update(role: Observed, context: Context) -> bool:
    """An update that is under way may be turning on something that needs the role, such as Auto Mode."""
    cluster = context.find(CLUSTER)
    return cluster is not None and cluster.raw.get("roleArn") == role.id and context.busy(CLUSTER)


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
    needs: Sequence[str] = ()  # The actions that nodes call with it. No edit may take these away.
    replaced_defaults: Sequence[str] = ()  # The ARNs of default policies that the file's own list leaves out.
    # Parts that take over some of its work. It loses no policy until they match their spec.
    relieved_by: Sequence[Resource] = ()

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

    def _check_denials_are_kept(self, context: Context) -> None:
        """A new name makes a new role, which must be no way round the guard on the old one's Deny."""
        listed = {grant.name for grant in self.grants}
        for key, notes in context.notes_under(self.pool, Notes).items():
            dropped = [name for name, count in (notes.denials or {}).items() if count and name not in listed]
            if dropped and key != self.key:
                raise Refused(
                    f"it replaces a role whose {dropped[0]} has a Deny, and leaving that out would widen "
                    'access; keep it, or set it to {"Statement": []}'
                )

    def create(self, context: Context) -> Call:
        self._check_denials_are_kept(context)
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
        unsettled = [part.key for part in self.relieved_by if not context.settled(part)]
        if _serves_an_update(live, context):
            unsettled.append("the control plane's update")
        yield from PermissionChange(
            name=self.name,
            role=live.raw,
            missing=list(self._missing(live, context)),
            boundary=Change(self.boundary_field, boundary_of(live.raw), self.boundary),
            own_denials=context.notes(Notes).denials or {},
            needs=self.needs,
            replaced_defaults=self.replaced_defaults,
            revocations_wait_for=unsettled[0] if unsettled else "",
            context=context,
        ).steps()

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
        yield from self._strip(live, context)
        yield removal(iam.delete_role(RoleName=self.name))

    def guards(self, live: Observed, context: Context) -> Iterator[Guard]:
        remedy = f"remove the boundary from the role {self.name} in IAM yourself"
        yield Guard(self.boundary_field, boundary_of(live.raw), None, remedy=remedy)

    def remember(self, live: Observed | None, context: Context) -> Notes | None:
        if live is None:
            return None
        notes = context.notes(Notes)
        inherited = notes.inherited
        if live.managed_by and inherited is None:
            inherited = [grant.id for grant in self.grants]
        return Notes(inherited=inherited, denials=self._own_denials(live, notes.denials or {}) or None)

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
            change = Change(f"the trust policy of {self.name}", trusted, wanted)
            yield Step(
                call, [change], impact=Impact.DISRUPTIVE, widens_access=effect_of(trusted, wanted).widens
            )

    def _missing(self, live: Observed, context: Context) -> Iterator[Grant]:
        attached, inline = attached_policies(live.raw), inline_policies(live.raw)
        found = (live.managed_by and context.notes(Notes).inherited) or ()
        for grant in {grant.id: grant for grant in self.grants}.values():
            candidates = inline.values() if live.managed_by else [inline.get(grant.name, {})]
            present = (
                grant.arn in attached
                if grant.arn
                else any(same_policy(document, grant.sent or {}) for document in candidates)
            )
            if not (present or (grant.implied and grant.id in found)):
                yield grant

    def _own_denials(self, live: Observed, known: Mapping[str, int]) -> dict[str, int]:
        """A Deny that someone added by hand is drift. Without a record, each one counts as the spec's."""
        inline, counts = inline_policies(live.raw), dict(known)
        for grant in (grant for grant in self.grants if not grant.arn):
            if not all(isinstance(each, dict) for each in as_list(dig(grant.document, "Statement"))):
                raise Refused(f"{grant.field}: each Statement must be an object")
            present, written = (len(statements(each, DENY)) for each in (inline.get(grant.name), grant.sent))
            counts[grant.name] = min(present, max(known.get(grant.name, present), written))
        return counts

    def _strip(self, live: Observed, context: Context) -> list[Step]:
        """Sessions outlast the part that used the role, so policies that deny go last."""
        policies = [
            (
                None if is_published(arn) else known_document(context, arn),
                removal(iam.detach_role_policy(RoleName=self.name, PolicyArn=arn), arn),
            )
            for arn in attached_policies(live.raw)
        ] + [
            (document, removal(iam.delete_role_policy(RoleName=self.name, PolicyName=name), name))
            for name, document in inline_policies(live.raw).items()
        ]
        policies.sort(key=lambda each: (bool(statements(each[0], DENY)), not statements(each[0], ALLOW)))
        return [step for _, step in policies]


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


def awaited_role(role: Resource | None, context: Context) -> str:
    """What to wait for before running pods are moved to this role, which may still lack its policies."""
    return role.key if role and not context.settled(role) else ""


def given_role(arn: str, field: str) -> GivenRole:
    return GivenRole(key=f"given/{arn}", id=arn, field=field)
