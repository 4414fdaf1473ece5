"""What botocore's models say of our AWS calls, beyond what their types can.

A wrong items key reads as an empty list and a missed page token as a short one, so neither would raise.
"""

import ast
import contextlib
import importlib
import itertools
from types import SimpleNamespace

import botocore.session
import pytest

from clusterwright.clouds.aws.calls import Service
from clusterwright.clouds.aws.partitions import partition_of
from clusterwright.clouds.aws.provider import AwsCloud
from clusterwright.clouds.budget import Budgets
from clusterwright.engine.cloud import Call, Listing
from clusterwright.engine.errors import Refused
from clusterwright.kinds.eks_cluster_config import settings as eks
from clusterwright.kinds.eks_cluster_config.model import ManagedNodeGroup
from clusterwright.kinds.eks_cluster_config.nodes.group import Group
from clusterwright.kinds.eks_cluster_config.nodes.hardware import Hardware
from clusterwright.kinds.eks_cluster_config.nodes.images import ami_type
from clusterwright.kinds.eks_cluster_config.parts.ec2 import Ec2Type
from clusterwright.kinds.msk_cluster import settings as msk
from crds.generator.emitters.aws_stubs import operations_of as operations
from tests.support import ROOT

SESSION = botocore.session.Session()
# Paged operations of which one page is all that is wanted.
ONE_PAGE = {
    ("autoscaling", "describe_scaling_activities"): "only the newest activities explain a failure",
    ("ec2", "describe_launch_template_versions"): "it names the one version",
}


def paginator(service, operation):
    try:
        return SESSION.get_paginator_model(service).get_paginator(operations(service)[operation].name)
    except ValueError:
        return None


class Module:
    def __init__(self, path):
        self.tree = ast.parse(path.read_bytes())
        name = ".".join(path.relative_to(ROOT / "operator").with_suffix("").parts)
        self.globals = vars(importlib.import_module(name))

    def operation(self, node):
        """The service and operation, if the node builds an AWS call."""
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), operation)) if operation.islower():
                service = self.globals.get(name)
                return (service.name, operation) if isinstance(service, Service) else None

    def calls(self):
        return [(*found, node) for node in ast.walk(self.tree) if (found := self.operation(node))]

    def listings(self):
        """Each call that is read page by page, with the key that its items are taken from."""
        functions = [node for node in ast.walk(self.tree) if isinstance(node, ast.FunctionDef)]
        for scope in [*functions, *(node for node in self.tree.body if isinstance(node, ast.Assign))]:
            for node in ast.walk(scope):
                match node:
                    case ast.Call(
                        ast.Attribute(attr="items") | ast.Name("Listing" | "Ec2Type"), [call, key, *_]
                    ) | ast.Call(ast.Name("listed_in"), [_, call, key, *_]):
                        yield from ((source, self._text(key)) for source in self._sources(call, scope))
                    case ast.Call(ast.Attribute(attr="lookup"), [ast.Name(listing), _, ast.Name() as call]):
                        yield from (
                            (each, self.globals[listing].items) for each in self._sources(call, scope)
                        )

    def _sources(self, node, scope):
        """Follows a variable to what has been assigned to it so far, and a helper to the calls in it."""
        values = [node]
        if isinstance(node, ast.Name):
            assignments = [each for each in ast.walk(scope) if isinstance(each, ast.Assign)]
            named = [each for each in assignments if node.id in map(ast.unparse, ast.walk(each.targets[0]))]
            values = [each.value for each in named if each.lineno <= node.lineno]
        builders = {each.name: each for each in self.tree.body if isinstance(each, ast.FunctionDef)}
        values = [builders.get(ast.unparse(getattr(value, "func", value)), value) for value in values]
        return [each for value in values for each in ast.walk(value) if self.operation(each)]

    def _text(self, node):
        match node:
            case ast.Attribute(ast.Name(name), "items"):
                return self.globals[name].items
        return ast.literal_eval(node)


@pytest.fixture(scope="module")
def modules():
    source = ROOT / "operator" / "clusterwright"
    return [Module(path) for folder in ("kinds", "clouds/aws") for path in (source / folder).rglob("*.py")]


@pytest.fixture(scope="module")
def listings(modules):
    """The service, operation, items key and literal parameters of each."""
    found = [
        (
            *module.operation(node),
            key,
            {each.arg: getattr(each.value, "value", None) for each in node.keywords},
        )
        for module in modules
        for node, key in module.listings()
    ]
    shared = [each for module in modules for each in module.globals.values() if isinstance(each, Listing)]
    found += [(each.call.service, each.call.operation, each.items, each.call.params) for each in shared]
    assert len(found) > 50
    return found


def test_every_ec2_type_names_the_parameter_for_its_filters(modules):
    types = [each for module in modules for each in module.globals.values() if isinstance(each, Ec2Type)]
    assert len(types) > 10
    for each in types:
        assert each.filter_parameter in operations("ec2")[each.call.operation].input_shape.members


@pytest.mark.parametrize(
    ("service", "paths"),
    [("kafka", [*map(msk.api_path, msk.PATHS)]), ("eks", [*eks.API_PATHS.values()])],
    ids=["kafka", "eks"],
)
def test_every_setting_has_a_place_in_the_request_that_creates_a_cluster(service, paths):
    """These requests are put together from tables, where mypy cannot follow."""
    for path in paths:
        shape = operations(service)["create_cluster"].input_shape
        for name in path.split("."):
            assert name in shape.members, path
            shape = shape.members[name]


def test_every_listing_takes_its_items_from_the_models_key(listings):
    for service, operation, key, _ in listings:
        assert operations(service)[operation].output_shape.members[key].type_name == "list"
        if paging := paginator(service, operation):
            assert key in [paging["result_key"]] or key in list(paging["result_key"]), (service, operation)


def test_every_listing_follows_the_models_page_token(listings):
    for service, operation, *_ in listings:
        if paging := paginator(service, operation):
            more = {paging["more_results"]: True} if "more_results" in paging else {}
            replies, sent = iter([{paging["output_token"]: "second", **more}, {}]), []

            def send(call, _, replies=replies, sent=sent):
                sent.append(call.params)
                return next(replies)

            cloud = AwsCloud(SimpleNamespace(send=send), Budgets(), "account", "region", None)
            list(cloud.pages(Call(service, operation)))
            assert sent == [{}, {paging["input_token"]: "second"}], (service, operation)


def test_page_sizes_are_within_the_models_limits(listings):
    """botocore checks a minimum before it sends, but never a maximum."""
    for service, operation, _, params in listings:
        limit = (paginator(service, operation) or {}).get("limit_key")
        if isinstance(size := params.get(limit), int):
            bounds = operations(service)[operation].input_shape.members[limit].metadata
            assert size <= bounds.get("max", size), (service, operation)


def test_no_paged_operation_is_read_as_one_reply(modules):
    unpaged = set()
    for module in modules:
        paged = [node for node, _ in module.listings()]
        unpaged |= {(s, op) for s, op, node in module.calls() if node not in paged and paginator(s, op)}
    assert unpaged == ONE_PAGE.keys()


def test_every_region_is_placed_in_botocores_partition():
    for partition in SESSION.get_data("partitions")["partitions"]:
        regions = [region for region in partition["regions"] if not region.endswith("-global")]
        assert {partition_of(region).name for region in regions} == {partition["id"]}


def test_every_image_type_is_one_that_eks_knows():
    families = ManagedNodeGroup.model_json_schema()["properties"]["amiFamily"]["anyOf"][0]["enum"]
    kinds = [*itertools.product(("x86_64", "arm64"), ("standard", "nvidia")), ("x86_64", "neuron")]
    named = set()
    for family, hardware in itertools.product(families, kinds):
        with contextlib.suppress(Refused):
            named.add(ami_type(Group(ManagedNodeGroup(name="a", amiFamily=family), "a"), Hardware(*hardware)))
    assert len(named) > 20
    assert named - set(operations("eks")["create_nodegroup"].input_shape.members["amiType"].enum) == set()
