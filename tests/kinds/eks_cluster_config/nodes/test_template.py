"""Nodes are judged by the inputs of their user data, and not by its bytes."""

import pytest

from clusterwright.kinds.eks_cluster_config.nodes import user_data
from clusterwright.kinds.eks_cluster_config.nodes.group import System
from tests.kinds.eks_cluster_config.nodes.support import Account, cluster

WEB = {"name": "web"}


@pytest.fixture
def shop(rig, monkeypatch):
    """A cluster that was built before the renderer changed."""
    built, render = rig.create(cluster([WEB])), user_data.RENDERERS[System.AL2023]
    monkeypatch.setitem(user_data.RENDERERS, System.AL2023, lambda boot: f"X-New: header\n{render(boot)}")
    return built


def test_a_changed_renderer_replaces_no_node_even_with_an_edit_to_the_tags(shop, cloud):
    nodes = Account(cloud).instance_ids()
    assert shop.plan() == []
    assert shop.wipe_status().plan() == []
    shop.edit(cluster([WEB | {"tags": {"team": "shop"}}])).converge()
    assert Account(cloud).instance_ids() == nodes


def test_a_raised_renderer_version_replaces_the_nodes(shop, cloud, monkeypatch):
    nodes = Account(cloud).instance_ids()
    monkeypatch.setattr(user_data, "RENDERER_VERSION", user_data.RENDERER_VERSION + 1)
    shop.run()
    shop.converge()
    assert Account(cloud).instance_ids().isdisjoint(nodes)
