"""What `validate` says. That it agrees with the API server is tested in e2e/cli/."""

import subprocess
import sys

import pytest

from clusterwright.api.schemas import DEFINITIONS, KINDS
from clusterwright.cli.manifests.checks import Checker
from tests.support import ROOT
from tests.support.msk import cluster

FAULTY = """\
apiVersion: clusterwright.io/v1alpha1
kind: EksClusterConfig
metadata:
  name: Prod
spec:
  deletionPolicy: orphan
  managedNodeGroups: []
  forProvider:
    metadata:
      name: prod
      regoin: eu-west-1
      version: 1.30
      tags: {spot: no}
    managedNodeGroups:
      - name: web
        minSize: 3
        maxSize: 2
      - name: web
        desiredCapacity: "2"
"""


def test_every_error_comes_at_once_with_its_line_field_and_remedy(offline, tmp_path):
    (tmp_path / "prod.yaml").write_text(FAULTY)
    result = offline("validate", "prod.yaml")
    expected = [
        (4, "metadata.name", "lower-case"),
        (6, "spec.deletionPolicy", "did you mean Orphan?"),
        (7, "spec.managedNodeGroups", "does it belong under forProvider?"),
        (11, "spec.forProvider.metadata.regoin", "did you mean region?"),
        (12, "spec.forProvider.metadata.version", 'write "1.30" in quotes'),
        (13, "spec.forProvider.metadata.tags.spot", 'reads this as false; write "no" in quotes'),
        (15, "spec.forProvider.managedNodeGroups[0]", "minSize"),
        (18, "spec.forProvider.managedNodeGroups[1]", "has the same name as item 0"),
        (19, "spec.forProvider.managedNodeGroups[1].desiredCapacity", 'a whole number, but it is "2"'),
    ]
    *lines, total = result.out.splitlines()
    assert (result.code, total) == (1, "9 errors in 1 file.")
    for line, (number, path, remedy) in zip(lines, expected, strict=True):
        assert line.startswith(f"prod.yaml:{number}: EksClusterConfig/Prod: {path}: ")
        assert remedy in line


def test_every_example_is_valid(offline):
    result = offline("validate", ROOT / "examples")
    assert result.code == 0, result.out


def test_every_packaged_crd_is_known():
    packaged = {path.stem for path in DEFINITIONS.glob("*.json") if "-" not in path.stem}
    assert packaged == {f"{kind.lower()}s" for kind in KINDS}


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"apiVersion": "clusterwrite.io/v1alpha1"}, "apiVersion: must be clusterwright.io/v1alpha1"),
        ({"apiVersion": "clusterwright.io/v1"}, "apiVersion: must be clusterwright.io/v1alpha1"),
        ({"apiVersion": None}, "apiVersion: is required"),
        ({"kind": "MSKCluster"}, "did you mean MskCluster?"),
    ],
)
def test_a_slip_in_the_head_does_not_get_an_object_skipped(offline, slip, message):
    result = offline("validate", "-", stdin=[cluster("good"), cluster() | slip])
    assert result.code == 1
    assert message in result.out


def test_input_without_our_objects_is_no_success(offline):
    result = offline("validate", "-", stdin="apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig")
    assert result.code == 2
    assert "only ClusterConfig; `clusterwright convert`" in result.err


def test_a_manifest_cannot_control_the_terminal(offline):
    result = offline("validate", "-", stdin=[cluster(changes={"\x1b[2J\n::error::\u202e": 1})])
    assert r"\x1b[2J\n::error::\u202e: unknown field" in result.out
    assert len(result.out.splitlines()) == 2


@pytest.mark.parametrize("bad", ["a\n", "é"])
def test_patterns_mean_what_they_do_to_the_api_server(bad):
    checker, schema = Checker(lambda path: ""), {"type": "string", "pattern": r"^\w+$"}
    checker.check("a", schema)
    assert checker.errors == []
    checker.check(bad, schema)
    [(_, why)] = checker.errors
    assert "does not match" in why


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"yaml", "rich", "boto3", "kubernetes", "kopf"}),
        (["validate", str(ROOT / "examples")], {"rich", "boto3", "kubernetes", "kopf"}),
    ],
)
def test_quick_commands_import_nothing_heavy(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "clusterwright", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in imported
    assert not imported & unwanted
