"""A kind is added to a copy of the project as a folder and an overlay, with no edit to any other file."""

import json
import shutil
import subprocess
import sys

import pytest
import yaml

from clusterwright_sandbox import credentials
from tests.cli.support import OFFLINE, save
from tests.support import ROOT
from tests.support.msk import cluster, configuration
from tests.support.objects import manifest

OVERLAY = """
kind: QuotaPolicy
doc: A child of an MSK cluster.
model: operator/clusterwright/kinds/quota_policy/model.py
forProvider:
  .region: {type: AwsRegion, required: true, doc: The AWS region.}
  .clusterArn: The cluster.
  .clusterRef: {type: Reference, doc: The cluster by name.}
  .clusterSelector: {type: Selector, doc: The cluster by label.}
  .groupArn: A group.
  .groupRef: {type: Reference, doc: The group by name.}
  .groupSelector: {type: Selector, doc: The group by label.}
atProvider:
  .state: Its state.
"""
ENTRY = """
from clusterwright.kinds.crossplane import iam_arns
from clusterwright.kinds.entry import Entry
from clusterwright.kinds.links import Link, OutputOf

CLUSTER = Link(
    "", "clusterArn", "clusterRef", "clusterSelector", [OutputOf("MskCluster", "arn")], "clusterArn",
    is_parent=True,
)
GROUP = Link("", "groupArn", "groupRef", "groupSelector", iam_arns("Group"), "groupArn")
ENTRY = Entry("QuotaPolicy", "aws", plural="quotapolicies", protected=False, links=[CLUSTER, GROUP])
"""
# It stands for something that exists whenever its cluster does.
KIND = """
from dataclasses import dataclass

from clusterwright.engine.cloud import Call, Place
from clusterwright.engine.graph import Graph
from clusterwright.engine.kind import Kind
from clusterwright.engine.observed import UNKNOWN, Observed
from clusterwright.engine.resource import Resource
from clusterwright.kinds.quota_policy.model import Parameters


@dataclass(frozen=True, eq=False, kw_only=True)
class Quota(Resource):
    cluster: str

    def observe(self, context):
        return None if self.cluster in (None, UNKNOWN) else Observed(self.cluster)

    def create(self, context):
        return Call("kafka", "create_quota")

    def delete(self, live, context):
        yield Call("kafka", "delete_quota")


class QuotaPolicy(Kind):
    model = Parameters

    def place(self, for_provider, object_name):
        return Place(for_provider["region"], object_name)

    def build(self, spec, facts):
        return Graph(Quota(key="quota", cluster=spec.cluster_arn))

    def report(self, graph, scope):
        return {}

    def export(self, reader, name):
        return ()
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    for folder in ("operator/clusterwright", "crds"):
        shutil.copytree(ROOT / folder, root / folder)
    (root / "crds/schemas/quota-policy.overlay.yaml").write_text(OVERLAY)
    (folder := root / "operator/clusterwright/kinds/quota_policy").mkdir()
    for name, text in {"__init__.py": "", "entry.py": ENTRY, "kind.py": KIND}.items():
        (folder / name).write_text(text)
    generated = python(root, {}, "-m", "crds.generator", "generate")
    assert generated.returncode == 0, generated.stderr
    return root


@pytest.fixture
def plan(project, cloud, tmp_path):
    env = credentials.cloud_env(tmp_path, cloud.url)

    def plan(manifests, base=()):
        options = ["--base", save(tmp_path / "base.yaml", *base)] if base else []
        file = save(tmp_path / "input.yaml", *manifests)
        result = python(project, env, "-m", "clusterwright", "plan", file, "--output=json", *options)
        assert result.stdout, result.stderr
        return {each["name"]: each for each in json.loads(result.stdout)["objects"]}

    return plan


def python(root, env, *arguments):
    env = credentials.clean_env() | OFFLINE | env | {"PYTHONPATH": str(root / "operator")}
    return subprocess.run([sys.executable, *arguments], cwd=root, env=env, capture_output=True, text=True)


def quota(for_provider, **envelope):
    return manifest("QuotaPolicy", "limits", {"region": "us-east-1"} | for_provider, **envelope)


def verdicts(plans):
    return {name: each["verdict"] for name, each in plans.items()}


def test_the_crd_the_chart_and_argo_cd_follow_from_its_entry(project):
    def read(path):
        return yaml.load((project / path).read_text(), yaml.CSafeLoader)

    crd = read("helm/clusterwright/files/crds/quotapolicies.yaml")
    assert crd["metadata"]["name"] == "quotapolicies.clusterwright.io"
    spec = crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]
    assert spec["properties"]["deletionProtection"]["default"] is False
    [deletions] = read("crds/deletion-protection.yaml")["spec"]["matchConstraints"]["resourceRules"]
    assert "quotapolicies" in deletions["resources"]
    rules = read("helm/clusterwright/files/reference-rules.yaml")
    [iam] = [rule for rule in rules if "iam.aws.upbound.io" in rule["apiGroups"]]
    assert iam["resources"] == ["groups", "roles", "users"]
    checks = read("examples/gitops/argocd/health.yaml")["data"]
    assert "Degraded" in checks["resource.customizations.health.clusterwright.io_QuotaPolicy"]


def test_its_objects_are_requested_by_its_plural(project):
    script = f"from clusterwright.api.managed import Managed; print(Managed({quota({})}).ref.api.plural)"
    assert python(project, {}, "-c", script).stdout == "quotapolicies\n"


def test_a_plan_follows_three_levels_of_references(plan):
    orders = cluster(changes={"configurationInfo": {"arnRef": {"name": "tuning"}}})
    limits = quota({"clusterRef": {"name": "orders"}})
    plans = plan([limits, orders, configuration()])
    assert verdicts(plans) == dict.fromkeys(("tuning", "orders", "limits"), "create")

    plans = plan([limits, orders])
    assert verdicts(plans) == {"orders": "failed", "limits": "failed"}
    assert "to get a value from MskCluster orders" in plans["limits"]["problems"][0]


def test_a_deletion_that_is_held_holds_each_level_below_it(plan, rig):
    tuning = configuration()
    rig.create(tuning)
    rig.create(cluster())
    orders = cluster(changes={"configurationInfo": {"arnRef": {"name": "tuning"}}}, deletionProtection=False)
    limits = quota({"clusterRef": {"name": "orders"}})
    plans = plan([limits], base=[tuning, orders, limits])
    assert plans["orders"]["problems"] == ["its deletion would wait, because QuotaPolicy/limits refers to it"]
    assert plans["tuning"]["problems"] == ["its deletion would wait, because MskCluster/orders refers to it"]


def test_a_parent_waits_for_a_child_that_names_it_by_its_id(plan, rig):
    orders = cluster(deletionProtection=False)
    arn = rig.create(orders).status["externalName"]
    assert plan([quota({"clusterArn": arn})], base=[orders])["orders"]["verdict"] == "blocked"
    assert plan([quota({"clusterArn": f"{arn}0"})], base=[orders])["orders"]["verdict"] == "delete"
