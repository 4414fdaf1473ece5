"""The feature itself."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from clusterwright.clouds.google.calls import HUB, PROJECTS, call, hub
from clusterwright.clouds.google.resource import Collection, GoogleResource
from clusterwright.engine.cloud import Call, Watch
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig, leaves
from clusterwright.engine.observed import Blocker, Health, Observed
from clusterwright.engine.steps import Change, Impact, Step, removal
from clusterwright.jsontypes import Json
from clusterwright.kinds.hub_feature import settings as s
from clusterwright.kinds.hub_feature.model import Notes

# Without this flag, one unreachable region fails every read.
PARTIAL = {"returnPartialSuccess": True}
FEATURES = Collection(HUB, "Feature", "features", "resources", PARTIAL, PARTIAL)

BUSY = ("ENABLING", "DISABLING", "UPDATING", "SERVICE_UPDATING")
HEALTH = {"": Health.STARTING, "ENABLING": Health.STARTING, "DISABLING": Health.LEAVING}
PROJECT_REFERENCES = ("configMembership", "upstreamFleets")
PROJECT_REFERENCE = re.compile(r"(projects/)?([a-z0-9][-a-z0-9.:]*)(/.*)?")
PROJECT_NUMBER_MAX_AGE = 24 * 3600
MEMBERS_REMEDY = (
    "remove those settings, set forceDelete: true to erase them with the feature, or set "
    "deletionPolicy: Orphan to keep both"
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Feature(GoogleResource):
    blocks: Json  # As they go on the wire.
    force_delete: bool

    collection = FEATURES
    tags_field = "labels"

    def observe(self, context: Context) -> Observed | None:
        if (feature := FEATURES.find(context.reader, context.name)) is None:
            return None
        state = dig(feature, "resourceState.state") or ""
        # A healthy feature may report no code at all, so OK is not waited for.
        broken = dig(feature, "state.state.code") == "ERROR"
        return Observed(
            id=self.full_name(context),
            raw=feature,
            tags=feature.get("labels", {}),
            state=state,
            health=HEALTH.get(state, Health.DEGRADED if broken else Health.USABLE),
            busy=state in BUSY,
            watch=Watch(FEATURES.listing(context.reader), context.name, "resourceState.state", state),
            message=_message(feature),
        )

    def create(self, context: Context) -> Call:
        feature = {"labels": context.tags, **self.blocks}
        return hub(
            "CreateFeature", parent=FEATURES.parent(context.reader), featureId=context.name, resource=feature
        )

    def remember(self, live: Observed | None, context: Context) -> Notes:
        """A reply cannot confirm every change.

        Google puts a default in place of a removed setting, and may not echo an empty block or a zero. The
        notes list the fields for which such a change has been sent. Others are forgotten here, so that they
        are sent again when they next differ.
        """
        sent, (removed, blank) = context.notes(Notes), self._unconfirmed(live, context) if live else ([], [])
        return Notes(
            cleared=sorted({*map(s.field, removed)} & {*(sent.cleared or ())}) or None,
            blank=sorted({*map(s.field, blank)} & {*(sent.blank or ())}) or None,
        )

    def _unconfirmed(self, live: Observed, context: Context) -> tuple[list[s.Path], list[s.Path]]:
        """The settings that left the spec and are still shown, and the blank ones that are not shown."""
        found = dict(s.nodes(s.blocks_of(live.raw)))
        removed = [path for path in found if s.field(path) in context.dropped]
        return removed, [
            path for path, value in s.nodes(self.blocks) if s.is_silent(path, value) and path not in found
        ]

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        blocks, sent = s.blocks_of(live.raw), context.notes(Notes)
        found, wanted = dict(s.nodes(blocks)), dict(s.nodes(self.blocks))
        removed, blank = self._unconfirmed(live, context)
        changed = {
            *(path for path in removed if s.field(path) not in (sent.cleared or ())),
            *(path for path in blank if s.field(path) not in (sent.blank or ())),
            *(
                path
                for path, value in wanted.items()
                if not isinstance(value, dict)
                and path not in blank
                and not _matches(found.get(path), value, path[-1], context)
            ),
        }
        if not changed:
            return
        # A block that comes or goes stands for all that it holds.
        shown = sorted(path for path in changed if not _has_parent_in(path, changed))
        mask, target = s.mask(shown, blocks), s.merged(blocks, self.blocks, removed)
        body = {root: target[root] for root in {path[0] for path in shown}}
        if body.get(s.MEMBER_DEFAULTS) == {}:
            del body[s.MEMBER_DEFAULTS]
        yield Step(
            self.patch(live, body, mask),
            [Change(s.field(path), found.get(path), wanted.get(path)) for path in shown],
            # The member defaults reach only the clusters that join later.
            impact=Impact.of(disrupts=any(path[0] == s.SPEC and path in found for path in shown)),
            slow=True,
            notes=Notes(
                cleared=[s.field(path) for path in removed],
                blank=[s.field(path) for path, value in wanted.items() if s.is_silent(path, value)],
            ),
        )

    def patch(self, live: Observed, fields: Json, mask: Sequence[str]) -> Call:
        # Google refuses an empty body, so the name goes along.
        feature = {"name": live.id, **fields}
        return hub("UpdateFeature", name=live.id, updateMask=",".join(mask), resource=feature)

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield removal(hub("DeleteFeature", name=live.id, force=self.force_delete or None))

    def deletion_blockers(self, live: Observed, context: Context) -> Iterator[Blocker]:
        """Google erases the members' settings with the feature, even without force."""
        if self.force_delete:
            return
        for member, spec in live.raw.get("membershipSpecs", {}).items():
            if _has_own_settings(spec):
                yield Blocker(f"the settings of the member {member}", MEMBERS_REMEDY)
        for region in live.raw.get("unreachable", ()):
            yield Blocker(
                f"members in {region}, which Google cannot reach to show their settings", MEMBERS_REMEDY
            )

    def managed_fields(self) -> Iterable[str]:
        return [s.field(path) for path, _ in s.nodes(self.blocks)]


def _has_own_settings(member: Json) -> bool:
    """What a member only inherited from the fleet's default is the feature's."""
    if dig(member, "origin.type") in ("FLEET", "FLEET_OUT_OF_SYNC"):
        return False
    return any(not path.startswith("origin.") for path, _ in leaves(member))


def _has_parent_in(path: s.Path, paths: set[s.Path]) -> bool:
    return any(path[:length] in paths for length in range(1, len(path)))


def _matches(live: Any, wanted: Any, name: str, context: Context) -> bool:
    if s.same(live, wanted, name):
        return True
    if name not in PROJECT_REFERENCES or not (live and wanted):
        return False
    if isinstance(wanted, list):
        live, wanted = live[0], wanted[0]  # There is at most one upstream fleet.
    return _same_reference(live, wanted, context)


def _same_reference(live: str, wanted: str, context: Context) -> bool:
    """Google may answer with a project's number where it was given the id."""
    found, given = PROJECT_REFERENCE.fullmatch(live), PROJECT_REFERENCE.fullmatch(wanted)
    if not (found and given and found[3] == given[3] and found[2].isdigit() and not given[2].isdigit()):
        return False
    project = call(PROJECTS, "GetProject", name=f"projects/{given[2]}")
    return bool(context.reader.get(project, max_age=PROJECT_NUMBER_MAX_AGE)["projectNumber"] == found[2])


def _message(feature: Json) -> str:
    remarks = []
    if (code := dig(feature, "state.state.code")) in ("WARNING", "ERROR"):
        remarks.append(f"{code}: {dig(feature, 'state.state.description') or 'Google gives no reason'}")
    if regions := feature.get("unreachable"):
        remarks.append(f"Google cannot reach {', '.join(sorted(regions))}")
    return "; ".join(remarks)
