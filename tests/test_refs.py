from types import SimpleNamespace

from clusterwright.api.managed import Managed
from clusterwright.controller.events import Events
from clusterwright.controller.store import Store
from clusterwright.engine.ownership import Marker
from clusterwright.kube.client import path_of
from clusterwright.names import own_kind
from clusterwright.refs import SECRET, ApiKind, ObjectRef
from tests.support import eventually
from tests.support.msk import cluster

CLUSTER = own_kind("MskCluster")
NAMESPACED = ApiKind("example.com", "v1", "MskCluster", namespaced=True)
RELEASED_OWNER = "58f71519df06b779b79c4b82"  # Of MskCluster orders, as cloud resources carry it.


def test_a_cluster_scoped_object_keeps_its_released_marker():
    assert Marker.of("here", ObjectRef(CLUSTER, "orders")).owner == RELEASED_OWNER


def test_a_stray_namespace_in_a_manifest_changes_nothing():
    body = cluster("orders")
    body["metadata"]["namespace"] = "shop"
    assert Managed(body).claim("here").marker.owner == RELEASED_OWNER


def test_each_namespace_gives_its_own_marker():
    owners = {Marker.of("here", ObjectRef(NAMESPACED, "orders", namespace)).owner for namespace in "ab"}
    assert len(owners | {RELEASED_OWNER}) == 3


def test_paths_and_logs_name_the_namespace():
    scoped, plain = ObjectRef(NAMESPACED, "orders", "shop"), ObjectRef(CLUSTER, "orders")
    assert path_of(scoped) == "/apis/example.com/v1/namespaces/shop/mskclusters/orders"
    assert path_of(plain) == "/apis/clusterwright.io/v1alpha1/mskclusters/orders"
    assert (str(scoped), str(plain)) == ("MskCluster/shop/orders", "MskCluster/orders")


def test_the_store_keeps_one_name_in_two_namespaces_apart():
    store = Store(None, None, None)
    for namespace in "ab":
        metadata = {"name": "keys", "namespace": namespace, "uid": namespace, "resourceVersion": "1"}
        store.put(SECRET, {"metadata": metadata})
    store.drop(ObjectRef(SECRET, "keys", "a"), "a")
    assert store.peek(ObjectRef(SECRET, "keys", "a")) is None
    assert store.peek(ObjectRef(SECRET, "keys", "b")).uid == "b"


def test_an_event_goes_to_its_objects_namespace():
    posted = []
    events = Events(SimpleNamespace(request=lambda _, path, body: posted.append((path, body))))
    about = SimpleNamespace(ref=ObjectRef(NAMESPACED, "orders", "shop"), metadata={"uid": "1"})
    events.post(about, "Created", "")
    [(path, event)] = eventually(lambda: posted)
    assert (path, event["involvedObject"]["namespace"]) == ("/api/v1/namespaces/shop/events", "shop")
