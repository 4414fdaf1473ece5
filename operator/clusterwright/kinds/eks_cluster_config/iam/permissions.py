"""The steps that take a role from the permissions that it has to those of the spec.

IAM changes one policy in each call, so the order decides what the role can do in between. Denials come first
and go last, so it never does what neither the old nor the new spec allows. Grants come before revocations, so
a mistyped policy takes nothing away. Each phase waits until the one before has worked. An inline policy that
changes beside other policies may therefore be written more than once.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from clusterwright.clouds.aws.calls import iam
from clusterwright.clouds.aws.policy import Effect, as_list, effect_of, same_policy
from clusterwright.engine.context import Context
from clusterwright.engine.errors import CloudError, Fault
from clusterwright.engine.guards import Guard
from clusterwright.engine.steps import Change, Impact, Step, as_text, new_before_old
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.iam.policies import (
    ALLOW,
    DENY,
    attached_policies,
    beyond,
    denied_actions,
    inline_policies,
    is_published,
    read_policy,
    statements,
)

# What `managed_fields` puts before a policy's ARN or name.
ATTACHED, INLINE = "attached policy ", "inline policy "
MOST_ATTACHED = 10  # IAM's default quota for a role.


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

    @property
    def sent(self) -> Json | None:
        """The document without its statements for no action, or None if the spec writes out an empty one."""
        if self.document is None or "Statement" not in self.document:
            return self.document
        written = as_list(self.document["Statement"])
        kept = [each for each in written if each.get("Action") != []]
        if not kept:
            return None
        return self.document if kept == written else self.document | {"Statement": kept}


class Phase(Enum):
    DENY = auto()
    GRANT = auto()
    SWAP = auto()  # One call both grants and revokes.
    REVOKE = auto()
    BOUND = auto()  # Another boundary, which may allow more than the present one.
    LIFT = auto()


GRANTS_FIRST = (Phase.DENY, Phase.GRANT, Phase.SWAP, Phase.REVOKE, Phase.BOUND, Phase.LIFT)
REVOCATIONS_FIRST = (Phase.DENY, Phase.REVOKE, Phase.BOUND, Phase.GRANT, Phase.SWAP, Phase.LIFT)
Phased = Iterator[tuple[Phase, Step]]


@dataclass(frozen=True, kw_only=True)
class PermissionChange:
    name: str
    role: Json  # As IAM reports it.
    missing: Sequence[Grant]  # Those that it lacks, or has in another form.
    boundary: Change
    own_denials: Mapping[str, int]  # How many Deny statements the spec has put in each inline policy.
    needs: Sequence[str]  # The actions that nodes call with it.
    replaced_defaults: Sequence[str]  # As in `Role`.
    revocations_wait_for: str
    context: Context

    def steps(self) -> list[Step]:
        if not self._count:
            return []
        phased = [*self._bound(), *self._attach(), *self._put(), *self._revoke()]
        if lost := self._lost_needs([step for _, step in phased]):
            why = (
                f"nodes need {', '.join(lost)}, which the role {self.name} could no longer call; keep the "
                "policies that allow it, as attachPolicyARNs replaces the default ones"
            )
            changes = [change for _, step in phased for change in step.changes]
            return [Step(None, changes, impact=Impact.DISRUPTIVE, refusal=why)]
        phases = defaultdict(list)
        for phase, step in phased:
            if not step.refusal:
                awaited = self.revocations_wait_for if phase is Phase.REVOKE else ""
                phases[phase].append(replace(step, waits_for=awaited))
        ordered: list[Step] = []
        for phase in REVOCATIONS_FIRST if self._revokes_first else GRANTS_FIRST:
            ordered = new_before_old(ordered, phases[phase])
        return [*(step for _, step in phased if step.refusal), *ordered]

    @cached_property
    def _detached(self) -> list[str]:
        return [arn for arn in attached_policies(self.role) if ATTACHED + arn in self.context.dropped]

    @cached_property
    def _deleted(self) -> dict[str, Json]:
        inline = inline_policies(self.role)
        return {name: inline[name] for name in inline if INLINE + name in self.context.dropped}

    @property
    def _rebinds(self) -> bool:
        return self.boundary.wanted not in (None, self.boundary.live)

    @property
    def _count(self) -> int:
        return len(self.missing) + len(self._detached) + len(self._deleted) + self._rebinds

    @cached_property
    def _boundary_effect(self) -> Effect:
        if not (self._rebinds and self.boundary.live):
            return Effect(widens=False, narrows=self._rebinds)
        old, new = self._read(self.boundary.live), self._read(self.boundary.wanted)
        return effect_of(old, new) if old and new else Effect(widens=True, narrows=True)

    @property
    def _swaps_boundary(self) -> bool:
        """Old policies under the new boundary may then allow too much, as may new ones under the old."""
        effect = self._boundary_effect
        return effect.widens and effect.narrows and self._read(self.boundary.wanted) is not None

    @property
    def _revokes_first(self) -> bool:
        together = len(attached_policies(self.role)) + sum(bool(grant.arn) for grant in self.missing)
        return together > MOST_ATTACHED or self._swaps_boundary

    def _read(self, arn: str) -> Json | None:
        return known_document(self.context, arn)

    def _afterwards(self, attached: Mapping[str, Json | None]) -> list[Json]:
        """The role's documents once it matches the spec, given those of its managed policies."""
        inline = inline_policies(self.role) | {each.name: each.sent for each in self.missing if not each.arn}
        documents = [inline[name] for name in inline.keys() - self._deleted.keys()]
        documents += [attached[arn] for arn in attached.keys() - self._detached]
        return list(filter(None, documents))

    @property
    def _arns(self) -> list[str]:
        return [*attached_policies(self.role), *(grant.arn for grant in self.missing if grant.arn)]

    def _lifted(self, document: Json | None) -> list[Json]:
        """Its denials that no policy of the spec repeats."""
        if not (denials := statements(document, DENY)):
            return []
        remaining = self._afterwards({arn: self._read(arn) for arn in self._arns})
        return beyond(denials, [each for other in remaining for each in statements(other, DENY)])

    def _lost_needs(self, steps: list[Step]) -> list[str]:
        # Once status is lost they are no longer detached, but the edit is the same mistake.
        doomed = set(self.replaced_defaults) & set(attached_policies(self.role))
        if not self.needs or not (doomed or any(step.impact is not Impact.IN_PLACE for step in steps)):
            return []
        bounds = self.boundary.live, self.boundary.wanted or self.boundary.live
        read = {arn: read_policy(self.context.reader, arn) for arn in filter(None, (*self._arns, *bounds))}
        now = [
            *(read[arn] or {} for arn in attached_policies(self.role)),
            *inline_policies(self.role).values(),
        ]
        before = denied_actions(self.needs, now, read.get(bounds[0]))
        after = self._afterwards({arn: read[arn] for arn in self._arns if arn not in doomed})
        return [each for each in denied_actions(self.needs, after, read.get(bounds[1])) if each not in before]

    def _bound(self) -> Phased:
        if not self._rebinds:
            return
        call = iam.put_role_permissions_boundary(RoleName=self.name, PermissionsBoundary=self.boundary.wanted)
        effect = self._boundary_effect
        step = Step(
            call, [self.boundary], impact=Impact.of(disrupts=effect.narrows), widens_access=effect.widens
        )
        # One that does not exist fails before anything else has changed.
        yield (
            Phase.BOUND if effect.widens and self._read(self.boundary.wanted) is not None else Phase.DENY,
            step,
        )

    def _attach(self) -> Phased:
        for grant in (grant for grant in self.missing if grant.arn):
            document = {} if grant.implied else self._read(grant.arn)
            denies = _is_restriction(grant.arn, document)
            # One that does not exist may be meant as a Deny, and must fail before anything is revoked.
            doubtful = document is None and (self._revokes_first or not is_published(grant.arn))
            only_denies = denies and not statements(document, ALLOW)
            step = Step(
                iam.attach_role_policy(RoleName=self.name, PolicyArn=grant.arn),
                [Change(grant.field, None, grant.arn)],
                impact=Impact.of(disrupts=denies and self._has_policies),
                widens_access=not (grant.implied or only_denies),
            )
            yield Phase.DENY if denies or doubtful else Phase.GRANT, step

    @property
    def _has_policies(self) -> bool:
        return bool(attached_policies(self.role) or inline_policies(self.role))

    def _put(self) -> Phased:
        for grant in (grant for grant in self.missing if not grant.arn):
            old = inline_policies(self.role).get(grant.name)
            fewer = len(statements(grant.document, DENY)) < self.own_denials.get(grant.name, 0)
            written_out = grant.sent is None
            kept = self._lifted(old) if fewer and not written_out else []
            if kept:
                remedy = "keep the statement, and set its Action to []"
                guard = Guard(grant.field, kept, [], remedy=remedy, effect="lift a Deny")
                yield Phase.LIFT, guard.refusal
            for phase, new in self._stages(old, grant.sent, keeps_denials=bool(kept)):
                if not same_policy(old or {}, new or {}):
                    yield phase, self._write(grant, old, new)
                    old = new

    def _stages(
        self, old: Json | None, new: Json | None, *, keeps_denials: bool
    ) -> Iterator[tuple[Phase, Json | None]]:
        """What an inline policy holds after each phase."""
        if self._count == 1 and not keeps_denials:
            yield Phase.SWAP, new
            return
        allowed, allows = statements(old, ALLOW), statements(new, ALLOW)
        lifted = beyond(statements(old, DENY), statements(new, DENY))

        def with_denials(grants: list[Json], earlier: list[Json]) -> Json | None:
            # A Sid must be unique, so statements of the old document lose theirs.
            unnamed = [{key: each[key] for key in each if key != "Sid"} for each in (*earlier, *lifted)]
            listed = [*grants, *statements(new, DENY), *unnamed]
            return (new or old or {}) | {"Statement": listed} if listed else None

        revoked, granted = beyond(allowed, allows), beyond(allows, allowed)
        if beyond(statements(new, DENY), statements(old, DENY)):
            yield Phase.DENY, with_denials([], allowed) if revoked or granted or lifted else new
        if revoked and granted and self._swaps_boundary:
            yield Phase.REVOKE, with_denials([each for each in allows if each not in granted], [])
        phase = (Phase.SWAP if granted else Phase.REVOKE) if revoked else Phase.GRANT
        if lifted and (revoked or granted):
            yield phase, with_denials(allows, [])
        if not keeps_denials:
            yield Phase.LIFT if lifted else phase, new

    def _write(self, grant: Grant, old: Json | None, new: Json | None) -> Step:
        call = (
            iam.put_role_policy(RoleName=self.name, PolicyName=grant.name, PolicyDocument=as_text(new))
            if new
            else iam.delete_role_policy(RoleName=self.name, PolicyName=grant.name)
        )
        effect = effect_of(old, new)
        impact = Impact.of(disrupts=effect.narrows and self._has_policies)
        return Step(call, [Change(grant.field, old, new)], impact=impact, widens_access=effect.widens)

    def _revoke(self) -> Phased:
        for arn in self._detached:
            document = self._read(arn) if is_published(arn) else read_policy(self.context.reader, arn)
            if _is_restriction(arn, document) and self._lifted(document):
                remedy = f"detach it from the role {self.name} in IAM yourself"
                step = Guard(ATTACHED + arn, arn, None, remedy=remedy, effect="lift a Deny").refusal
            else:
                step = detachment(self.name, arn)
            yield Phase.REVOKE, step
        for name, document in self._deleted.items():
            if self._lifted(document):
                step = Guard(INLINE + name, document, {"Statement": []}, effect="lift a Deny").refusal
            else:
                call = iam.delete_role_policy(RoleName=self.name, PolicyName=name)
                step = Step(call, [Change(INLINE + name, document)], impact=Impact.DISRUPTIVE)
            yield Phase.REVOKE, step


def detachment(role: str, arn: str) -> Step:
    call = iam.detach_role_policy(RoleName=role, PolicyArn=arn)
    return Step(call, [Change(ATTACHED + arn, arn)], impact=Impact.DISRUPTIVE)


def known_document(context: Context, arn: str) -> Json | None:
    """Empty if we may not read it. Where only the order of calls depends on it, that stops nothing."""
    try:
        return read_policy(context.reader, arn)
    except CloudError as error:
        if error.fault is not Fault.DENIED:
            raise
        return {}


def _is_restriction(arn: str, document: Json | None) -> bool:
    """Where one of AWS's own policies both allows and denies, it only trims its own grant."""
    return bool(statements(document, DENY)) and not (is_published(arn) and statements(document, ALLOW))
