"""Each free-text field gets awkward, unprintable and long text. It is refused, or the engine copes."""

import json
import time
from importlib.resources import files

import pytest

from clusterwright.kinds.catalog import CATALOG
from clusterwright_sandbox.kubernetes.api import KubeError
from tests.reliability.fragile import Fragile, default_rig
from tests.subjects import subjects
from tests.support.clock import simulated_clock
from tests.support.objects import edited

ODD = "a\"b'c\\ $(d) `e` {f} %s/../?#\r\n- g: h\t\u202e\u0301\u2028İ😀"
TEXTS = {"odd": ODD, "control": "a\x00\x1b[0m", "long": "a b." * 50_000}


def least(schema):
    """The least value that a schema accepts, if no rule objects."""
    if "enum" in schema:
        return schema["enum"][0]
    if schema.get("type") == "object":
        return {name: least(schema["properties"][name]) for name in schema.get("required", ())}
    if schema.get("type") == "array":
        return [least(schema["items"])]
    return {"integer": schema.get("minimum", 1), "number": 1, "boolean": True}.get(schema.get("type"), "a")


def variants(schema, value, text, path=""):
    """For each free-text field, map key and map value: its path, and `value` with the text there."""
    value = least(schema) if value is None else value
    if schema.get("type") == "string" and "enum" not in schema:
        yield path, text
    elif schema.get("type") == "array":
        for where, item in variants(schema["items"], value[0] if value else None, text, f"{path}[]"):
            yield where, [item, *value[1:]]
    elif isinstance(each := schema.get("additionalProperties"), dict):
        yield f"{path}{{key}}", value | {text: least(each)}
        for where, item in variants(each, None, text, f"{path}{{}}"):
            yield where, value | {"a": item}
    for name, child in schema.get("properties", {}).items():
        # The controller resolves references to other objects, which this test has none of.
        if not name.endswith(("Refs", "Selector")):
            for where, item in variants(child, value.get(name), text, f"{path}.{name}"):
                yield where, value | {name: item}


def accepted(kube, manifest, text, tally):
    plural = CATALOG[manifest["kind"]].api.plural
    crd = json.loads((files("clusterwright") / "definitions" / f"{plural}.json").read_bytes())
    spec = crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]
    for path, value in variants(spec["properties"]["forProvider"], manifest["spec"]["forProvider"], text):
        variant = edited(manifest, value)
        try:
            kube.request("POST", kube.path(manifest["kind"]), json=variant, params={"dryRun": "All"})
        except KubeError as error:
            if error.status != 422:
                raise
            tally["refused at apply"] += 1
        else:
            yield path, variant


def verdict(obj):
    for _ in range(30):
        obj.step()
        if found := next(filter(obj.holds, ("Synced", "Stalled")), None):
            return found
        time.sleep(10)
    return "waiting"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        pytest.param(name, text, marks=() if name.startswith("msk") and text != "long" else pytest.mark.soak)
        for name in subjects()
        for text in TEXTS
    ],
)
def test_odd_text_in_every_field(name, text, kube, cloud, tally):
    subject, failures = subjects()[name], []
    subject.prepare(cloud)
    cases, before = list(accepted(kube, subject.manifest, TEXTS[text], tally)), cloud.inventory()
    with simulated_clock():
        rig = default_rig(cloud)
        for path, variant in cases:
            obj = Fragile(rig, variant).restart()
            try:
                tally[found := verdict(obj)] += 1
                assert found != "waiting" or "waiting for" in obj.message, obj.message
                assert len(json.dumps(obj.status)) < 2 * len(TEXTS["long"]), "status has no room"
                obj.delete(pace=10)
                assert cloud.inventory() == before, "something leaked"
            except Exception as error:
                failures.append(f"{path}: {error!r:.300}")
    assert tally.total()
    assert not failures, "\n".join(failures)
