from clusterwright.controller.store import Store
from clusterwright.kinds.catalog import CATALOG
from clusterwright.names import PROVIDER_CONFIG
from clusterwright.refs import ObjectRef
from tests.support.msk import configuration
from tests.support.objects import merged

API = CATALOG["MskConfiguration"].api


def test_objects_that_have_gone_are_forgotten_and_the_rest_are_still_woken():
    woken, config = [], ObjectRef(PROVIDER_CONFIG, "default")
    store = Store(None, None, lambda key, *_: woken.append(key.name))
    for name in ["stays", *map(str, range(100))]:
        metadata = {"uid": name, "resourceVersion": "1", "generation": 1}
        store.put(API, merged(configuration(name), {"metadata": metadata}))
        store.depend(ObjectRef(API, name), config)
        if name != "stays":
            store.drop(ObjectRef(API, name), name)
    assert len(store._dependants[config]) <= 2
    woken.clear()
    store.wake_dependants(config)
    assert woken == ["stays"]
