import subprocess
import sys

import pytest

from clusterwright.engine.documents import leaves
from clusterwright.kinds.catalog import CATALOG, build_catalog, dependency_levels
from clusterwright.kinds.entry import Entry
from clusterwright.kinds.links import Link, Output, OutputOf, reported
from crds.generator.kinds import load_kinds
from tests.subjects import subjects
from tests.support import ROOT

SCHEMAS = {kind.name: kind for kind in load_kinds()}


def test_every_kind_has_a_subject_that_is_named_like_its_package():
    found = {name: subject.kind for name, subject in subjects().items()}
    assert found == {entry.package: kind for kind, entry in CATALOG.items()}


@pytest.mark.parametrize("entry", CATALOG.values(), ids=CATALOG)
def test_a_plan_has_a_value_for_each_output_of_what_it_creates(entry):
    created = {"status": {"atProvider": entry.once_created}}
    assert [name for name, output in entry.outputs.items() if not output.value(created)] == []
    assert {path for path, _ in leaves(entry.once_created)} <= set(
        paths(SCHEMAS[entry.name].status.children["atProvider"])
    )


@pytest.mark.parametrize("entry", CATALOG.values(), ids=CATALOG)
def test_each_reference_in_a_schema_has_a_link(entry):
    fields = paths(SCHEMAS[entry.name].parameters)
    declared = {
        path for path, field in fields.items() if field.innermost.class_name in ("Reference", "Selector")
    }
    linked = {".".join([*link.steps, name]) for link in entry.links for name in (link.ref, link.selector)}
    assert declared == linked
    assert {".".join([*link.steps, link.value]) for link in entry.links} <= fields.keys()


def paths(block, prefix=""):
    found = {}
    for name, field in block.accepted.items():
        found[prefix + name] = field
        found |= paths(field.innermost, f"{prefix}{name}[]." if field.element else f"{prefix}{name}.")
    return found


def linked(name, *targets):
    links = [Link("", "id", "ref", "selector", [OutputOf(target, "id")], "id") for target in targets]
    return Entry(name, "aws", links=links, outputs={"id": Output(reported("id"))})


def test_a_kind_comes_after_all_that_it_refers_to():
    catalog = build_catalog([linked("D", "C", "A"), linked("C", "B"), linked("B", "A"), linked("A")])
    assert [[entry.name for entry in level] for level in dependency_levels(catalog)] == [
        ["A"],
        ["B"],
        ["C"],
        ["D"],
    ]


BAD_CATALOGS = {
    "a cycle: A to B to C to A": [linked("A", "B"), linked("B", "C"), linked("C", "A")],
    "a cycle: A to A": [linked("A", "A")],
    "A's ref needs .*'Typo'.*, which no entry.py defines": [linked("A", "Typo")],
    "A's ref needs .*'id'.*, which no entry.py defines": [linked("A", "B"), Entry("B", "aws")],
    "both define A": [linked("A"), linked("A")],
}


@pytest.mark.parametrize(("message", "entries"), BAD_CATALOGS.items(), ids=BAD_CATALOGS)
def test_entries_that_cannot_work_are_refused_by_name(message, entries):
    with pytest.raises(ValueError, match=message):
        dependency_levels(build_catalog(entries))


def test_the_code_that_serves_every_kind_names_none():
    source = ROOT / "operator" / "clusterwright"
    files = [
        path for folder in ("cli/planning", "controller", "api") for path in (source / folder).rglob("*.py")
    ]
    files += [source / "cli" / "importing.py", *(source / "kinds").glob("*.py")]
    assert [(path.name, name) for path in files for name in CATALOG if name in path.read_text()] == []


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("cli.app", {"pydantic", "botocore", "google", "kubernetes", "kopf"}),
        ("cli.validating", {"pydantic", "botocore", "kubernetes", "kopf"}),
        ("controller.process", {"botocore", "google"}),
    ],
)
def test_start_up_imports_no_kinds_code_and_no_cloud_sdk(module, unwanted):
    script = f"import sys, clusterwright.{module}; print(*(n for n, m in sys.modules.items() if m))"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in loaded if name in unwanted] == []
    in_folders = {name for name in loaded if name.startswith("clusterwright.kinds.") and name.count(".") > 2}
    assert in_folders == {f"clusterwright.kinds.{entry.package}.entry" for entry in CATALOG.values()}
