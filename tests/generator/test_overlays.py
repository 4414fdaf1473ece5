"""The overlay notation, and the errors that its mistakes give."""

import shutil

import pytest
import yaml

from clusterwright.kinds.entry import Entry
from crds.generator import cel
from crds.generator.emitters import manifests, models
from crds.generator.fields import SchemaError
from crds.generator.kinds import SCHEMAS, load_kinds


@pytest.fixture
def load(tmp_path):
    def load(wanted, facts="{}", definitions="{}", spec="{}"):
        shutil.copy(SCHEMAS / "envelope.yaml", tmp_path)
        overlay = {"kind": "Toy", "doc": "A toy.", "model": "toy.py", "atProvider": {".state": "Its state."}}
        overlay |= {"forProvider": yaml.safe_load(wanted), "definitions": yaml.safe_load(definitions)}
        overlay |= {"spec": yaml.safe_load(spec)}
        (tmp_path / "toy.overlay.yaml").write_text(yaml.safe_dump(overlay))
        (tmp_path / "toy.facts.yaml").write_text(f"forProvider: {facts}")
        (kind,) = load_kinds(tmp_path, {"Toy": Entry("Toy", "aws")})
        return kind

    return load


def test_a_field_overrides_its_definition_which_overrides_the_facts(load):
    facts = "{.size: {type: integer, required: true, minimum: 0, maximum: 1}}"
    kind = load(".size: {type: Small, maximum: 3}", facts, "Small: {doc: D., minimum: 1, maximum: 2}")
    size = kind.parameters.children["size"]
    assert (size.type, size.required, size.keywords) == ("integer", True, {"minimum": 1, "maximum": 3})


def test_an_overlay_overrides_a_field_of_the_envelope(load):
    policy = load(".a: D.", spec=".deletionPolicy: {default: Orphan}").spec.children["deletionPolicy"]
    assert policy.keywords == {"default": "Orphan", "enum": ["Orphan", "Delete"]}


def test_what_the_catalog_says_of_a_kind_is_said_nowhere_else(load, tmp_path):
    with pytest.raises(SchemaError, match="`protected` in entry"):
        load(".a: D.", spec=".deletionProtection: {default: false}")
    with pytest.raises(SchemaError, match=r"no kinds/\*/entry.py defines Toy"):
        load_kinds(tmp_path)


def test_an_immutable_block_is_mirrored_in_status_without_its_validation(load):
    kind = load(".disk: {doc: D., immutable: true, .type: {doc: D., enum: [a], required: true}}")
    schema = manifests.definition(kind)["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
    assert [rule["fieldPath"] for rule in schema["x-kubernetes-validations"]] == [
        ".spec.forProvider.disk.type"
    ]
    live = kind.status.children["atProvider"].children["disk"].children["type"]
    assert (live.type, live.required, live.keywords) == ("string", False, {})


@pytest.mark.parametrize(
    ("wanted", "facts", "message"),
    [
        (".a: D.", "{.added: {type: string}}", r"toy: forProvider\.added: .*no description"),
        (".a: {doc: D., maxLenght: 3}", "{}", r"forProvider\.a: unknown attribute 'maxLenght'"),
        (".a: {doc: D., type: Refrence}", "{}", r"forProvider\.a: 'Refrence' is neither"),
        (".a: {doc: D., type: 'object[]', .b: {doc: D., immutable: true}}", "{}", r"a\[\]\.b: .*whole list"),
    ],
)
def test_a_mistake_is_reported_with_its_place(load, wanted, facts, message):
    with pytest.raises(SchemaError, match=message):
        load(wanted, facts)


def test_two_shapes_never_share_a_class(load):
    kind = load("{.a: {doc: D., class: X, .p: D.}, .b: {doc: D., class: X, .q: D.}}")
    with pytest.raises(SchemaError, match="give one a `class`"):
        models.module(kind)


def test_deep_tests_guard_every_step():
    assert cel.expand("has(self.a)") == "has(self.a)"
    assert cel.expand("!isTrue(self.a.b)") == "!(has(self.a) && has(self.a.b) && self.a.b)"


@pytest.mark.parametrize(
    ("name", "attribute"),
    [
        ("attachPolicyARNs", "attach_policy_arns"),
        ("serviceIPv4CIDR", "service_ipv4_cidr"),
        ("dataVolumeKMSKeyID", "data_volume_kms_key_id"),
        ("ec2KeyPair", "ec2_key_pair"),
    ],
)
def test_attribute_names(name, attribute):
    assert models.snake_case(name) == attribute
