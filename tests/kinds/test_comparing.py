"""Comparing twice changes nothing, for every kind: a kind only reads what the engine shows it."""

import math
import re
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import partial
from unittest import mock

import orjson
import pytest
from pydantic import BaseModel

from clusterwright.engine import edges
from clusterwright.engine.errors import PART_ERRORS
from clusterwright.engine.graph import Graph
from clusterwright.engine.part import Part
from clusterwright.engine.reconcile import reconcile
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, refuse
from clusterwright.kinds.msk_configuration.configuration import Configuration
from tests.subjects import subjects

# A plan saves nothing, so each one draws its own idempotency tokens.
TOKEN = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
METHODS = {"build", "create", "update", "delete", "guards", "remember"}


def attributes(value):
    return {each.name: with_text_keys(getattr(value, each.name)) for each in fields(value)}


def with_text_keys(value):
    return {str(key): item for key, item in value.items()} if isinstance(value, Mapping) else value


def plain(value):
    """A JSON form of whatever a kind is given or gives. A resource within it stands as its key."""
    match value:
        case Resource():
            return value.key
        case Graph():
            return attributes(value) | {"resources": [attributes(each) for each in value.resources.values()]}
        case BaseModel():
            return value.model_dump()
        case Exception() | bytes():
            return repr(value)
        case set() | frozenset():
            return sorted(map(frozen, value))
        case Mapping():
            return with_text_keys(value)
        case tuple():
            return list(value)
        case partial():
            return [value.func, value.args, value.keywords]
    if is_dataclass(value):
        return attributes(value)
    return getattr(value, "__qualname__", None) or getattr(value, "__dict__", None) or str(value)


def frozen(value):
    options = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_NON_STR_KEYS | orjson.OPT_SORT_KEYS
    return orjson.dumps(value, default=plain, option=options).decode()


def result_of(method, *arguments):
    try:
        result = method(*arguments)
        return frozen(list(result) if isinstance(result, Iterator) else result)
    except PART_ERRORS as error:
        return frozen(error)


class CheckedPlan:
    """A plan in which each method is called twice, just before the engine's own first call of it."""

    def __init__(self, obj, asked):
        self.obj, self.asked, self.request = obj, asked, obj.request()
        self.facts = None

    def run(self):
        kind = self.request.kind
        with (
            mock.patch.object(kind, "build", self._checked_build(kind.build)),
            mock.patch.object(edges, "PARTS_AT_ONCE", 1),  # Or the engine would change things meanwhile.
            self._checking("steps_to_converge", in_spec=True),
            self._checking("steps_to_remove", in_spec=False),
        ):
            return reconcile(self.request)

    def _checked_build(self, build):
        def checked(spec, facts):
            cloud, self.facts = self.obj.rig.cloud, facts
            self.obj.cache.forget_before(math.inf)  # So that any read would reach the cloud.
            mark, before = cloud.mark(), frozen([spec, facts, self.request.memory])
            assert result_of(build, spec, facts) == result_of(build, spec, facts), "build gave two results"
            assert frozen([spec, facts, self.request.memory]) == before, "build changed its inputs"
            assert cloud.calls(mark) == [], "build called the cloud"
            self.asked["build"] += 1
            return build(spec, facts)

        return checked

    def _checking(self, name, *, in_spec):
        compare = getattr(Part, name)

        def checked(part, **options):
            self._check(part, in_spec=in_spec)
            return compare(part, **options)

        return mock.patch.object(Part, name, checked)

    def _check(self, part, *, in_spec):
        resource, live, context = part.resource, part.live, part.context
        calls = {"remember": (live, context), "create": (context,)} if in_spec else {}
        if live is not None:
            names = ["guards", "delete", "update"] if in_spec else ["guards", "delete"]
            calls |= dict.fromkeys(names, (live, context))

        def state():
            observations = {key: result.live for key, result in context._results.items()}
            shown = [self.request.parameters, self.facts, attributes(resource), context.tags]
            return frozen([self.request.memory, observations, shown])

        before = state()
        for name, arguments in calls.items():
            first, second = (result_of(getattr(resource, name), *arguments) for _ in range(2))
            assert first == second, f"{name} of {part.key} gave two results"
            self.asked[name] += 1
        assert state() == before, f"one of {list(calls)} of {part.key} changed what it was shown"


def compare_twice(obj, asked):
    """Gives the steps of the plan."""
    mark, stored = obj.rig.cloud.mark(), frozen(obj.body)
    first, second = CheckedPlan(obj, asked).run().steps, obj.plan()
    assert TOKEN.sub("", frozen(first)) == TOKEN.sub("", frozen(second)), "two plans differ"
    assert (obj.rig.cloud.writes(mark), frozen(obj.body)) == ([], stored)
    return first


def follow(obj, done, asked, every):
    """Compares before the first pass, and after one in `every` of those that change a part's state."""
    states = set()

    def is_done():
        parts = obj.status.get("parts", {}).items()
        state = frozen([(key, each.get("state"), each.get("operation")) for key, each in parts])
        if not (done() or state in states):
            if len(states) % every == 0:
                compare_twice(obj, asked)
            states.add(state)
        if obj.outcome.approval:
            obj.approve()
        return done()

    assert compare_twice(obj, asked), "there was nothing to do"
    obj.until(is_done, timeout=600)
    asked["under way"] += len(states)


@pytest.mark.parametrize("name", subjects())
def test_comparing_twice_changes_nothing(name, rig, cloud):
    subject, asked = subjects()[name], Counter()
    created, edited = subject.journey
    subject.prepare(cloud)
    obj, every = rig.add(created), 3 if subject.large else 1

    def at_rest():
        return obj.holds("Ready") and obj.holds("Synced") and not obj.outcome.waits

    for act in (lambda: None, lambda: obj.edit(edited), lambda: subject.drift(cloud)):
        act()
        follow(obj, at_rest, asked, every)
        assert compare_twice(obj, asked) == []
    follow(obj.begin_deletion(), lambda: obj.gone, asked, every)
    assert asked.pop("under way") or subject.instant
    assert {name for name, count in asked.items() if count} == {*METHODS}


def writes_to_the_observation(self, live, context):
    live.raw.setdefault("seen", True)
    return ()


def writes_to_memory(self, live, context):
    context._memory.chosen["seen"] = True
    return ()


def answers_anew(self, live, context):
    return [refuse(Change("description"), str(time.monotonic()))]


@pytest.mark.parametrize("update", [writes_to_the_observation, writes_to_memory, answers_anew])
def test_the_check_finds_an_update_that_is_not_pure(update, rig, monkeypatch):
    obj = rig.create(subjects()["msk_configuration"].manifest)
    monkeypatch.setattr(Configuration, "update", update)
    with pytest.raises(AssertionError, match=r"changed what it was shown|gave two results"):
        compare_twice(obj, Counter())


def test_the_check_finds_a_build_that_reads_the_cloud(rig, monkeypatch):
    obj = rig.create(subjects()["msk_configuration"].manifest)
    request = obj.request()
    build = request.kind.build

    def reading(spec, facts):
        list(request.kind.export(request.reader, None))
        return build(spec, facts)

    monkeypatch.setattr(request.kind, "build", reading)
    with pytest.raises(AssertionError, match="build called the cloud"):
        compare_twice(obj, Counter())
