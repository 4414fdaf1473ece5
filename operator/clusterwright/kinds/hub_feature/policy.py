"""A feature's IAM policy. Only the roles that the spec lists, or once listed, are ours."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from clusterwright.clouds.google.calls import hub
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.errors import Absent
from clusterwright.engine.guards import Guard
from clusterwright.engine.observed import UNKNOWN, Health, Observed
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Impact, Step, as_text
from clusterwright.jsontypes import Json
from clusterwright.kinds.hub_feature.feature import Feature

FIELD = "iamPolicy"
VERSION = 3  # Earlier versions hide conditions, and writing one back would lose them.

Grant = tuple[str, str]  # A member, and its condition as text.


def read_policy(reader: Reader, feature: str) -> Json:
    return reader.get(hub("GetIamPolicy", name=feature, **{"options.requestedPolicyVersion": VERSION}))


@dataclass(frozen=True, eq=False, kw_only=True)
class IamPolicy(Resource):
    feature: Feature
    bindings: Sequence[Json] = ()

    vital = False
    key_pattern = FIELD
    goes_with_root = True

    def observe(self, context: Context) -> Observed | None:
        policy = self._read(context)
        if not policy.get("bindings") and _grants(self.bindings):
            return None
        return Observed(id=f"{context.live(self.feature).id}:policy", raw=policy, revision=policy["etag"])

    def create(self, context: Context) -> Call:
        return self._set(self._read(context), _by_role(self.bindings), context)

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        found, wanted = _by_role(live.raw.get("bindings", ())), _by_role(self.bindings)
        wanted |= {role: [] for role in found if _field(role) in context.dropped}
        changes, target, lost, gained = [], {}, False, False
        for role, bindings in sorted(wanted.items()):
            before, after = _grants(found.get(role, ())), _grants(bindings)
            guarded = any(
                _condition_field(each) in context.guarded
                for each in found.get(role, ())
                if "condition" in each
            )
            if before != after and not guarded:
                changes.append(Change(_field(role), found.get(role), bindings or None))
                target[role] = bindings
                lost, gained = lost or bool(before - after), gained or bool(after - before)
        if changes:
            call = self._set(live.raw, target, context)
            yield Step(call, changes, impact=Impact.of(disrupts=lost), widens_access=gained)

    def guards(self, live: Observed, context: Context) -> Iterator[Guard]:
        """A condition, where one of its members would hold the role at all times without it."""
        found, wanted = _by_role(live.raw.get("bindings", ())), _by_role(self.bindings)
        for role, bindings in found.items():
            new = _grants(wanted.get(role, ())) - _grants(bindings)
            for binding in bindings:
                if "condition" in binding and any((member, "") in new for member, _ in _grants([binding])):
                    remedy = 'write a condition whose expression is "true"'
                    yield Guard(_condition_field(binding), binding["condition"], None, remedy=remedy)

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        """Takes away only the roles that the spec listed."""
        return self.update(live, context)

    def managed_fields(self) -> Iterator[str]:
        for binding in self.bindings:
            yield _field(binding["role"])
            if "condition" in binding:
                yield _condition_field(binding)

    def _read(self, context: Context) -> Json:
        feature = context.live(self.feature)
        if feature.health in (Health.STARTING, Health.LEAVING):
            raise Absent(self.feature.key)
        return {} if feature.id == UNKNOWN else read_policy(context.reader, feature.id)

    def _set(self, policy: Json, roles: dict[str, list[Json]], context: Context) -> Call:
        """The call replaces the whole policy. The etag makes it fail if someone else wrote meanwhile."""
        kept = [binding for binding in policy.get("bindings", ()) if binding["role"] not in roles]
        ours = [binding for bindings in roles.values() for binding in bindings if binding["members"]]
        replacement = {"version": VERSION, "etag": policy.get("etag"), "bindings": kept + ours}
        return hub("SetIamPolicy", name=self.feature.full_name(context), policy=replacement)


def _field(role: str) -> str:
    return f"{FIELD}.bindings[{role}]"


def _condition_field(binding: Json) -> str:
    return f"{_field(binding['role'])}.condition[{binding['condition'].get('title')}]"


def _by_role(bindings: Iterable[Json]) -> dict[str, list[Json]]:
    roles: dict[str, list[Json]] = {}
    for binding in bindings:
        roles.setdefault(binding["role"], []).append(binding)
    return roles


def _grants(bindings: Iterable[Json]) -> set[Grant]:
    """IAM joins and reorders bindings, and may change the case of e-mail addresses."""
    return {
        (member if "://" in member else member.lower(), _condition(binding))
        for binding in bindings
        for member in binding.get("members", ())
    }


def _condition(binding: Json) -> str:
    return as_text({key: value for key, value in binding.get("condition", {}).items() if value} or None)
