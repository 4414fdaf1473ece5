"""pyproject.toml declares what the code imports, and the pin files agree with it."""

import ast
import re
import sys
import tomllib
from functools import cache
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
RUNTIME = PYPROJECT["project"]["dependencies"]
SANDBOX = RUNTIME + PYPROJECT["project"]["optional-dependencies"]["sandbox"]
DEV = SANDBOX + PYPROJECT["dependency-groups"]["dev"]
OURS = {"clusterwright", "clusterwright_sandbox", "tests", "e2e", "benchmarks", "crds"}


@cache
def distributions():
    """By module, and not by top-level name: many packages share `google`."""
    found = {}
    for distribution in metadata.distributions():
        name = canonicalize_name(distribution.name)
        for line in (distribution.read_text("RECORD") or "").splitlines():
            if module := re.match(r"([\w/]+?)(/__init__)?(\.py|(\.[\w-]+)?\.so),", line):
                found[module[1].replace("/", ".")] = name
    return found


def distribution_of(module):
    while module not in distributions() and "." in module:
        module = module.rpartition(".")[0]
    return distributions().get(module, module)


def imported_by(folder):
    """Each package, with one file that imports it."""
    found = {}
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules = [f"{node.module}.{alias.name}" for alias in node.names]
            else:
                continue
            for module in modules:
                if module.partition(".")[0] not in OURS | sys.stdlib_module_names:
                    found[distribution_of(module)] = str(path.relative_to(ROOT))
    return found


def names(requirements):
    return {canonicalize_name(Requirement(line).name) for line in requirements}


def test_the_operator_declares_exactly_what_it_imports():
    assert set(imported_by("operator/clusterwright")) == names(RUNTIME)


@pytest.mark.parametrize(
    ("folder", "declared"),
    [
        ("operator/clusterwright_sandbox", SANDBOX),
        ("crds", DEV),
        ("benchmarks", DEV),
        ("tests", DEV),
        ("e2e", DEV),
    ],
)
def test_every_import_is_declared(folder, declared):
    assert {name: path for name, path in imported_by(folder).items() if name not in names(declared)} == {}


@pytest.mark.parametrize(("file", "declared"), [("runtime.txt", RUNTIME), ("dev.txt", DEV)])
def test_the_pins_are_names_and_versions_within_the_declared_bounds(file, declared):
    pins = {}
    for line in (ROOT / "requirements" / file).read_text().splitlines():
        pin = re.fullmatch(r"([\w.-]+)==([\w.]+)( ; [^#/]+)?", line)
        assert pin, line
        pins[pin[1]] = pin[2]
    for requirement in map(Requirement, declared):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier, requirement
