"""Resolves references and selectors into status. The spec is never written."""

import copy
import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from clusterwright.api.managed import Managed
from clusterwright.engine.documents import dig, without_none
from clusterwright.engine.errors import Refused, Waiting
from clusterwright.engine.steps import as_text
from clusterwright.jsontypes import Json
from clusterwright.kinds.catalog import CATALOG
from clusterwright.kinds.entry import Entry
from clusterwright.kinds.links import Link, Target
from clusterwright.refs import ApiKind, ObjectRef


class TargetLookup(Protocol):
    """Where targets are looked up."""

    def named(self, ref: ObjectRef) -> Json | None: ...

    def labelled(self, api: ApiKind, labels: Mapping[str, str]) -> list[Json]: ...


@dataclass(frozen=True)
class Resolution:
    for_provider: Json  # With the values filled in, and without the withheld blocks.
    references: Json  # For status.references.
    withheld: Collection[str] = ()  # The blocks in which a value is not known.
    failures: Sequence[Refused | Waiting] = ()  # Why it is not.


def resolve_available(managed: Managed, objects: TargetLookup) -> Resolution:
    """Resolves what it can, so that one missing target holds up only its own block."""
    if not managed.entry.links:
        return Resolution(managed.spec["forProvider"], {})
    for_provider = copy.deepcopy(managed.spec["forProvider"])
    # By what was asked, not by path: inserting a statement moves every reference after it.
    earlier = {entry["asked"]: entry for entry in managed.status.get("references", {}).values()}
    references: Json = {}
    withheld, failures = set(), []
    for link in managed.entry.links:
        for path, block in _blocks(for_provider, link.steps, ""):
            field = _Lookup(link, path, block, managed, objects)
            try:
                entry = field.resolve(earlier.get(field.asked) if field.sources else None)
            except (Refused, Waiting) as error:
                withheld.add(link.holds_up)
                failures.append(error)
                continue
            if entry:
                references[path + link.value] = entry
                block[link.value] = entry["value"]
                block |= entry.get("follows", {}) | block
    for path in withheld:
        parent, _, name = path.rpartition(".")
        (dig(for_provider, parent) if parent else for_provider).pop(name, None)
    return Resolution(for_provider, references, withheld, failures)


def referring_entries(entry: Entry) -> list[Entry]:
    """The kinds whose objects can refer to one of this kind."""
    return [
        other
        for other in CATALOG.values()
        if any(target.api == entry.api for link in other.links for target in link.targets)
    ]


def refers_to(managed: Managed, other: Managed) -> bool:
    """Whether the other object is its parent, gave a reference its value, or would be found by one."""
    resolved = {entry["asked"]: entry["from"] for entry in managed.status.get("references", {}).values()}
    for link in managed.entry.links:
        for target in (target for target in link.targets if target.api == other.entry.api):
            for path, block in _blocks(managed.spec["forProvider"], link.steps, ""):
                if link.names_by_value(block, target, other.body):
                    return True
                field = _Field(link, path, block, managed)
                if field.asked in resolved:
                    if _in_status(other.ref) in resolved[field.asked]:
                        return True
                elif any(field.would_find(source, target, other) for source in field.sources):
                    return True
    return False


def _blocks(block: Json, steps: Sequence[str], path: str) -> Iterator[tuple[str, Json]]:
    if not steps:
        yield path, block
    elif (child := block.get(name := steps[0].removesuffix("[]"))) is None:
        return
    elif name == steps[0]:
        yield from _blocks(child, steps[1:], f"{path}{name}.")
    else:
        for index, item in enumerate(child):
            yield from _blocks(item, steps[1:], f"{path}{name}[{index}].")


class _Field:
    """One value with its Ref and Selector."""

    def __init__(self, link: Link, path: str, block: Json, managed: Managed) -> None:
        self.link, self.block, self.managed = link, block, managed
        refs, selector = block.get(link.ref), block.get(link.selector)
        # As in Crossplane, a reference beats a selector, unless the selector resolves Always.
        self.by_label = selector is not None and (not refs or _always(selector))
        given = selector if self.by_label else refs
        self.sources: list[Json] = given if isinstance(given, list) else [] if given is None else [given]
        self.path = path + (link.selector if self.by_label else link.ref)

    @property
    def asked(self) -> str:
        return hashlib.sha256(as_text([self.link.value, self.sources]).encode()).hexdigest()[:12]

    def would_find(self, source: Json, target: Target, other: Managed) -> bool:
        if not _admits(source, target):
            return False
        if not self.by_label:
            return bool(source["name"] == other.name)
        labelled = source.get("matchLabels", {}).items() <= (other.metadata.get("labels") or {}).items()
        return labelled and self._shares_controller(source, other.body)

    def _shares_controller(self, source: Json, body: Json) -> bool:
        controller = _controller(self.managed.body)
        return not source.get("matchControllerRef") or bool(controller and _controller(body) == controller)


class _Lookup(_Field):
    """Finds a field's value among the objects."""

    def __init__(self, link: Link, path: str, block: Json, managed: Managed, objects: TargetLookup) -> None:
        super().__init__(link, path, block, managed)
        self.objects = objects

    def resolve(self, earlier: Json | None) -> Json | None:
        always = any(map(_always, self.sources))
        if not self.sources or (self.block.get(self.link.value) and not always):
            return None
        if self.managed.deleting:
            return earlier
        # A value is pinned once it is in use. Until then, a selector's other targets may still arrive.
        if earlier and not always and self.managed.has_resource:
            return self._followed(earlier)
        try:
            return self._look_up() or earlier
        except Waiting:
            if earlier or self.block.get(self.link.value):
                return earlier  # The last good value outlives its target.
            raise

    def _followed(self, earlier: Json) -> Json:
        for target in self.link.targets:
            kind, _, name = earlier["from"][0].partition("/")
            if target.follows and kind == _kind_name(target):
                found = self.objects.named(ObjectRef(target.api, name))
                if found and target.value(found) == earlier["value"]:
                    return earlier | {"follows": without_none(target.follows(found))}
        return earlier

    def _look_up(self) -> Json | None:
        found = [match for source in self.sources for match in self._values(source)]
        if not found:
            return None
        values = [value for _, _, values in found for value in values]
        target, body, _ = found[0]
        entry: Json = {
            "asked": self.asked,
            "from": [_in_status(ObjectRef.of(target.api, body)) for target, body, _ in found],
            "value": (sorted(set(values)) if self.by_label else list(dict.fromkeys(values)))
            if self.link.many
            else values[0],
        }
        return entry | ({"follows": without_none(target.follows(body))} if target.follows else {})

    def _values(self, source: Json) -> Iterator[tuple[Target, Json, Sequence[str]]]:
        required = dig(source, "policy.resolution") != "Optional"
        targets = self._targets(source)
        matches = self._labelled(source, targets) if self.by_label else self._named(source, targets)
        if not matches and required:
            kinds = " or ".join(dict.fromkeys(target.api.kind for target in targets))
            which = "that matches" if self.by_label else f"named {source['name']}"
            raise Waiting(f"{self.path} to find a {kinds} {which}")
        # A label that an EKS cluster shares with a security group must not let that cluster's pods in.
        if len(found := dict.fromkeys(_kind_name(target) for target, _ in matches)) > 1:
            raise Refused(f"{self.path} finds a {' and a '.join(found)}; set kind and apiVersion to pick one")
        for target, body in matches if self.link.many else matches[:1]:
            if value := target.value(body):
                yield target, body, [value] if isinstance(value, str) else value
            elif required:
                raise Waiting(f"{self.path} to get a value from {ObjectRef.of(target.api, body).in_words}")

    def _targets(self, source: Json) -> list[Target]:
        targets = [target for target in self.link.targets if _admits(source, target)]
        if not targets:
            raise Refused(f"{self.path} can only name a {', '.join(map(_kind_name, self.link.targets))}")
        return targets

    def _named(self, source: Json, targets: list[Target]) -> list[tuple[Target, Json]]:
        return [
            (target, body)
            for target in targets
            if (body := self.objects.named(ObjectRef(target.api, source["name"])))
        ]

    def _labelled(self, source: Json, targets: list[Target]) -> list[tuple[Target, Json]]:
        matches = [
            (target, body)
            for target in targets
            for body in self.objects.labelled(target.api, source.get("matchLabels", {}))
            if self._shares_controller(source, body)
        ]
        return sorted(matches, key=lambda match: match[1]["metadata"]["name"])


def _admits(source: Json, target: Target) -> bool:
    group = source.get("apiVersion", "").partition("/")[0]
    return source.get("kind") in (None, target.api.kind) and group in ("", target.api.group)


def _always(source: Json) -> bool:
    return bool(dig(source, "policy.resolve") == "Always")


def _kind_name(target: Target) -> str:
    return f"{target.api.kind}.{target.api.group}"


def _in_status(ref: ObjectRef) -> str:
    """A target as status.references names it."""
    return f"{ref.kind}.{ref.group}/{ref.qualified_name}"


def _controller(body: Json) -> str | None:
    return next(
        (owner["uid"] for owner in body["metadata"].get("ownerReferences", ()) if owner.get("controller")),
        None,
    )
