"""A server-side apply can edit any block to `{}`, and a key with nothing after it still counts as absent."""

import itertools
import re

import pytest
import yaml

from clusterwright.api.managed import KubeObject
from clusterwright.cli.manifests.validation import check_object
from clusterwright.engine.documents import dig, nest, without_none
from clusterwright_sandbox.kubernetes.api import KubeError
from crds.generator.kinds import load_kinds
from e2e.test_schema import SECRET, SUBJECTS, manifest
from tests.support import objects, shared
from tests.support.fixtures import purge
from tests.support.google import HUB_CONFIG, feature_name, stored
from tests.support.objects import merged

KINDS = {kind.name: kind for kind in load_kinds()}
BUNDLES = f"{HUB_CONFIG}.policyContent.bundles"
TEXTS = (
    *("a1", "arn:aws:iam::111122223333:role/a", "10.0.0.0/16", "https://a.example.com", "60s", "1", "1.33"),
    *("111122223333", "us-east-1"),
    *(text for subject in SUBJECTS.values() for text in subject.texts),
)
FROM_SECRET = {"credentials": {"source": "Secret", "secretRef": SECRET}}
# What a rule asks for in or beside a field, by the field's name. Others need only their required fields.
WITHIN = {"configRef": {"name": "default"}}
BESIDE = {
    "endpoint": FROM_SECRET,
    "secretRef": {"source": "Secret"},
    "webIdentity": {"source": "WebIdentity"},
}
for subject in SUBJECTS.values():
    WITHIN |= subject.within
    BESIDE |= subject.beside


def least(field, name=""):
    """A small valid value."""
    if field.type == "array":
        return [least(field.element, name)] * max(1, field.keywords.get("minItems", 0))
    if field.type == "map":
        return {"a": least(field.element)}
    if field.children:
        needed = {key: least(child, key) for key, child in field.accepted.items() if child.required}
        return needed | WITHIN.get(name, {})
    if "enum" in field.keywords:
        return field.keywords["enum"][0]
    if field.type == "string":
        return next((text for text in TEXTS if re.search(field.keywords.get("pattern", ""), text)), "a")
    number = max(1, field.keywords.get("minimum", 1))
    return {"boolean": False, "integer": number, "number": number}.get(field.type, {"a": "b"})


def blocks(field, value, place, path="spec"):
    """Each block, map and list item: its path, field and some content, and a way to put a value there."""
    for name, child in field.accepted.items():
        if child.type not in ("object", "map", "any") and not child.innermost.children:
            continue
        content = value.get(name, least(child, name))

        def put(new, name=name):
            return place(merged(value, BESIDE.get(name, {})) | {name: new})

        if child.type != "array":
            yield f"{path}.{name}", child, content, put
        if child.element and child.element.children:
            first, label = (0, "") if child.type == "array" else ("a", "a")

            def put_element(new, put=put, child=child):
                return put([new] if child.type == "array" else {"a": new})

            yield f"{path}.{name}[{label}]", child.element, content[first], put_element
            yield from blocks(child.element, content[first], put_element, f"{path}.{name}[{label}]")
        else:
            yield from blocks(child, content, put, f"{path}.{name}")


def blocks_of(kind):
    spec = {"forProvider": SUBJECTS[kind].minimal} if kind in SUBJECTS else {"aws": {}}
    return list(blocks(KINDS[kind].spec, spec, lambda new: manifest(kind, new)))


def filling(path, field, content, put):
    """Valid content for the block, with at least one key."""
    additions = (content | {name: least(child, name)} for name, child in field.accepted.items())
    tried = [each for each in itertools.chain([content], additions) if each]
    valid = next((each for each in tried if not check_object(put(each))[1]), None)
    assert valid, (
        f"add what {path} needs to its subject's within, beside or texts: {check_object(put(tried[0]))[1]}"
    )
    return valid


def as_read(send):
    """The spec as the operator reads it, or None if the API server refuses."""
    try:
        return KubeObject(send()).spec
    except KubeError as error:
        if error.status != 422:
            raise
        return None


def created(kube, body):
    body = merged(body, {"metadata": {"name": "another"}})
    return kube.request("POST", kube.path(body["kind"]), json=body, params={"dryRun": "All"}).json()


@pytest.fixture
def api(kube):
    yield kube
    purge(kube)


@pytest.mark.parametrize("kind", KINDS)
def test_editing_any_block_to_empty_is_the_same_as_creating_it_empty(api, kind):
    emptied = 0
    for path, field, content, put in blocks_of(kind):
        if path.endswith("[]") and any(child.required for child in field.accepted.values()):
            continue  # Without its keys, it would be another item.
        api.apply(put(filling(path, field, content, put)))
        empty = put({})
        wanted = as_read(lambda empty=empty: created(api, empty))
        if wanted is None and "default" in field.keywords:
            continue  # The API server puts the block's default in the place of the null.
        assert as_read(lambda empty=empty: api.apply(empty, dry_run=True)) == wanted, path
        emptied += wanted is not None
    assert emptied >= 4


@pytest.mark.parametrize("kind", KINDS)
def test_a_key_with_nothing_after_it_is_the_same_as_no_key(api, kind):
    for path, _, _, put in blocks_of(kind):
        if path.endswith("[]"):
            continue  # A list's item has no key.
        null = put(None)
        absent = without_none(null)
        wanted = as_read(lambda absent=absent: created(api, absent))
        assert as_read(lambda null=null: created(api, null)) == wanted, path
        ours, faults = check_object(null)
        assert (None if faults else ours["spec"]) == wanted, path


def test_only_these_blocks_are_replaced_whole():
    """Two managers cannot share such a block, and LateInitialize must never write inside one."""
    fields = [(path, field) for kind in KINDS for path, field, _, _ in blocks_of(kind)]
    whole = {
        path.rpartition(".")[2]
        for path, field in fields
        if field.atomic and field.children and field.class_name != "Selector" and not path.endswith("[a]")
    }
    in_kinds = {name for subject in SUBJECTS.values() for name in subject.replaced_whole}
    assert whole == {"aws", "gcp", "policy", *in_kinds}


def test_two_managers_share_a_block(api):
    def tagged(tags):
        return manifest("MskCluster", {"forProvider": SUBJECTS["MskCluster"].minimal | {"tags": tags}})

    api.apply(tagged({"team": "a"}), manager="one")
    api.apply(tagged({"cost": "b"}), manager="two")
    assert api.apply(tagged({}), manager="one")["spec"]["forProvider"]["tags"] == {"cost": "b"}


def exemptions(bundles):
    return {name: set(bundle.get("exemptedNamespaces", ())) for name, bundle in (bundles or {}).items()}


def test_the_policy_controller_examples_are_edited_into_each_other(sandbox, operator):
    examples = yaml.safe_load(shared("corpus/google/hub-feature-examples.yaml").read_text())
    wanted = [each for each in examples.values() if each["name"] == "policycontroller"]
    assert len(wanted) >= 3
    for pair in itertools.combinations(wanted, 2):
        for example in (*pair, pair[0]):
            example = {name: value for name, value in example.items() if name != "project"}
            body = objects.manifest("HubFeature", "policycontroller", example)
            objects.wait_synced(sandbox.kube, sandbox.kube.apply(body))
            live = dig(stored(sandbox.cloud, feature_name("policycontroller")), BUNDLES)
            assert exemptions(live) == exemptions(dig(example, BUNDLES))


def test_an_emptied_block_is_sent_planned_and_late_initialized_as_empty(sandbox, operator):
    def feature(**blocks):
        settings = nest({"location": "global", HUB_CONFIG: {"installSpec": "INSTALL_SPEC_ENABLED", **blocks}})
        return objects.manifest("HubFeature", "policycontroller", settings)

    kube, config = sandbox.kube, f"spec.forProvider.{HUB_CONFIG}"
    full = feature(monitoring={"backends": ["PROMETHEUS"]}, policyContent={"bundles": {"cis-k8s-v1.5.1": {}}})
    empty = feature(monitoring={}, policyContent={})
    objects.wait_synced(kube, kube.apply(full))
    obj = objects.wait_synced(kube, kube.apply(empty))
    assert dig(obj, config)["monitoring"] is None
    # Without the block, Google would turn both backends on.
    assert dig(stored(sandbox.cloud, feature_name("policycontroller")), HUB_CONFIG)["monitoring"] == {}
    planned = sandbox.clusterwright("plan", "-", stdin=yaml.safe_dump(empty))
    assert planned.returncode == 0, planned.stdout + planned.stderr
    assert sandbox.clusterwright("explain", "HubFeature", "policycontroller").returncode == 0

    mark = sandbox.cloud.mark()
    objects.patch(kube, obj, {"spec": {"managementPolicies": ["Observe", "Update", "LateInitialize"]}})
    objects.wait_for(kube, obj, lambda found: dig(found, f"{config}.policyContent.templateLibrary"))
    objects.wait_synced(kube, obj)
    assert sandbox.cloud.writes(mark) == []
