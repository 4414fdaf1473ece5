"""What the packaged CRDs say of a stored object."""

import pytest

from clusterwright.api.managed import Managed
from tests.support.objects import manifest


def cluster(**fields):
    return manifest("EksClusterConfig", "a", {"metadata": {"name": "a", "region": "us-east-1"}, **fields})


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (cluster(managedNodegroups=[]), "managedNodegroups: unknown field; did you mean managedNodeGroups?"),
        (cluster(nodeGroups=[{"name": "a"}, {"name": "b", "minsize": None}]), ".nodeGroups[1].minsize: "),
        (cluster(vpc={"subnets": {"private": {"a.b": {"ID": "x"}}}}), ".vpc.subnets.private[a.b].ID: "),
        (
            cluster() | {"deletionPolicy": "Orphan"},
            " deletionPolicy: unknown field; does it belong under spec?",
        ),
        (cluster(**{f"key{n}": n for n in range(7)}), "key4: unknown field; and 2 more"),
    ],
)
def test_an_unknown_key_is_named_by_its_path(body, named):
    assert named in Managed(body).key_refusal


def test_maps_free_form_objects_and_status_have_no_unknown_keys():
    group = {"name": "a", "labels": {"any": "a"}, "kubeletExtraConfig": {"any": {"thing": None}}}
    managed = Managed(cluster(nodeGroups=[group]) | {"status": {"newer": True}})
    assert managed.key_refusal == ""
    assert managed.spec["forProvider"]["nodeGroups"] == [group]


@pytest.mark.parametrize(("operation", "meant"), [("Apply", {"ssh": {}}), ("Update", {})])
def test_a_null_is_an_empty_block_only_where_an_apply_owns_it(operation, meant):
    body = cluster(nodeGroups=[{"name": "a", "ssh": None}, {"name": "b", "ssh": None}])
    owned = {"f:spec": {"f:forProvider": {"f:nodeGroups": {'k:{"name":"b"}': {".": {}, "f:ssh": {}}}}}}
    body["metadata"]["managedFields"] = [{"operation": operation, "fieldsV1": owned}]
    assert Managed(body).spec["forProvider"]["nodeGroups"] == [{"name": "a"}, {"name": "b", **meant}]
