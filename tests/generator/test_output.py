"""The committed output is what the generator writes today."""

import json

import pytest

from crds.generator.emitters import emit_all
from crds.generator.kinds import ROOT, load_kinds

OWNED = (
    "operator/clusterwright/clouds/aws/calls/*.pyi",
    "crds/*.yaml",
    "helm/clusterwright/files/crds/*",
    "operator/clusterwright/definitions/*.json",
)


@pytest.fixture(scope="module")
def files():
    return emit_all(load_kinds())


def test_no_generated_file_is_stale(files):
    stale = [name for name, text in files.items() if (ROOT / name).read_text(encoding="utf-8") != text]
    assert not stale, "run `make generate`"


def test_no_generated_file_outlives_its_source(files):
    found = {path.relative_to(ROOT).as_posix() for pattern in OWNED for path in ROOT.glob(pattern)}
    assert found - files.keys() == set()


def test_each_manifest_fits_client_side_apply_and_survives_an_uninstall(files):
    manifests = [text for name, text in files.items() if name.endswith(".json")]
    assert len(manifests) == len(load_kinds()) + 4  # Two admission policies and their bindings.
    for text in manifests:
        # kubectl stores the manifest in an annotation, with these characters as six-byte escapes.
        assert len(text) + 5 * sum(map(text.count, "<>&")) < 262_144
        assert json.loads(text)["metadata"]["annotations"]["helm.sh/resource-policy"] == "keep"
