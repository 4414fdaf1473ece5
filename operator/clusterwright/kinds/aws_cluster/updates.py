"""What differs between a cluster and its spec, as at most three update calls."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig, nest
from clusterwright.engine.steps import Change, Impact, Step, immutable, refuse
from clusterwright.jsontypes import Json
from clusterwright.kinds.aws_cluster import settings as s
from clusterwright.kinds.aws_cluster.model import FieldPath, Notes

Patch = Callable[[Json, Sequence[str]], Call]

NOT_GP3 = "only a volume whose volumeType is GP3 has this setting"


def tag_field(key: str) -> str:
    return f"{s.TAGS}.{key}"


def steps(
    cluster: Json, spec: s.Settings, tags: Mapping[str, str], context: Context, patch: Patch
) -> Iterator[Step]:
    """Three calls rather than one, so that a value which Google refuses holds up little else."""
    live, dropped = s.from_reply(cluster), context.dropped
    changes = {}
    for path, value in _target(live, spec, dropped).items():
        if not s.same(path, live.get(path), value):
            change = Change(path, live.get(path), value)
            if refusal := _refusal(path, change, live, spec):
                yield refusal
            else:
                changes[path] = change

    for paths in (s.IN_PLACE, s.ROLLING, (s.VERSION,)):
        group = [changes[path] for path in paths if path in changes]
        fields = {change.field: change.wanted or None for change in group}
        if paths is s.ROLLING:
            live_tags = dig(cluster, s.TAGS) or {}
            kept = {key: value for key, value in live_tags.items() if tag_field(key) not in dropped}
            if retagged := _tag_changes(live_tags, {**kept, **tags}):
                group, fields[s.TAGS] = group + retagged, {**kept, **tags}
        if group:
            call = patch(nest(fields), _mask(fields))
            if paths is s.IN_PLACE:
                yield _without_restart(call, group, live, context.notes(Notes))
            else:
                yield Step(call, group, impact=Impact.DISRUPTIVE, irreversible=s.VERSION in paths, slow=True)


def _without_restart(call: Call, changes: Sequence[Change], live: s.Settings, notes: Notes) -> Step:
    wanted = {change.field: change.wanted for change in changes}
    before, after = administrators(live), administrators({**live, **wanted})
    # Google takes any name, so a typo would pass for a successor.
    is_safe = notes.administrators or before & after or not before
    loss = "" if is_safe else "nobody who administers the cluster now will be able to"
    blocks = wanted.get(s.OWN_RULES) or wanted.get(s.IMAGE_CHECKS, "DISABLED") != "DISABLED"
    impact = Impact.of(disrupts=before - after or blocks, loss=loss)
    return Step(call, changes, impact=impact, loss=loss, widens_access=bool(after - before), slow=True)


def administrators(settings: Mapping[Any, Any]) -> set[str]:
    users = {f"user:{each['username']}" for each in settings.get(s.ADMIN_USERS) or ()}
    return users | {f"group:{each['group']}" for each in settings.get(s.ADMIN_GROUPS) or ()}


def _target(live: s.Settings, spec: s.Settings, dropped: frozenset[str]) -> s.Settings:
    """The spec, with the default for whatever has left it."""
    undone = [path for path in s.PATHS if path in dropped]
    types = live | {path: s.DEFAULTS.get(path) for path in undone} | spec
    # A volume that stops being GP3 loses the settings that only GP3 has.
    undone += [path for path in s.ROLLING if path in live and s.needs_gp3(path, types)]
    return {path: s.default(path, types) for path in undone} | spec


def _refusal(path: FieldPath, change: Change, live: s.Settings, spec: s.Settings) -> Step | None:
    if path in spec and s.needs_gp3(path, live | spec):
        return refuse(change, NOT_GP3)
    if path in s.IMMUTABLE:
        return immutable(change)
    if path == s.VERSION and (why := _why_not_version(change.live, change.wanted)):
        return refuse(change, why)
    return None


def _why_not_version(live: str, wanted: str) -> str:
    old, new = ([int(number) for number in re.findall(r"[0-9]{1,9}", text)] for text in (live, wanted))
    if min(len(old), len(new)) < 4:
        return ""  # Google says what is wrong with it.
    if new < old:
        return f"the cluster runs {live} and is never downgraded; set it to that or a later version"
    if new[:2] > [old[0], old[1] + 1]:
        return f"an upgrade cannot skip a minor version; go from {live} to a {old[0]}.{old[1] + 1} one first"
    return ""


def _tag_changes(live: Mapping[str, str], wanted: Mapping[str, str]) -> list[Change]:
    keys = sorted(key for key in {*live, *wanted} if live.get(key) != wanted.get(key))
    return [Change(tag_field(key), live.get(key), wanted.get(key)) for key in keys]


def _mask(fields: Json) -> list[str]:
    """A path in the mask without a value is cleared. The proxy and SSH settings go as whole blocks."""
    mask = set()
    for path, value in fields.items():
        block = path.rpartition(".")[0]
        mask.add(block if value is None and block in (s.PROXY, s.SSH) else path)
    return sorted(mask)
