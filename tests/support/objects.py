"""Builds manifests, and waits on objects in the API server."""

import copy
import re

from tests.support import condition, eventually

API_VERSION = "clusterwright.io/v1alpha1"


def manifest(kind, name, for_provider, *, annotations=None, **envelope):
    metadata = {"name": name} | ({"annotations": annotations} if annotations else {})
    spec = {"forProvider": copy.deepcopy(for_provider), **envelope}
    return {"apiVersion": API_VERSION, "kind": kind, "metadata": metadata, "spec": spec}


def merged(document, patch):
    """A copy with a JSON merge patch applied: None removes a field."""
    if not isinstance(patch, dict):
        return copy.deepcopy(patch)
    result = copy.deepcopy(document) if isinstance(document, dict) else {}
    for name, value in patch.items():
        if value is None:
            result.pop(name, None)
        else:
            result[name] = merged(result.get(name), value)
    return result


def edited(original, for_provider):
    return merged(original, {"spec": {"forProvider": for_provider}})


def holds(obj, kind):
    """Whether a condition is true of the object's current generation."""
    found = condition(obj, kind)
    return found.get("status") == "True" and found["observedGeneration"] == obj["metadata"]["generation"]


def message(obj, kind="Synced"):
    return condition(obj, kind).get("message", "")


def current(kube, obj):
    """The object as it stands, or None."""
    return kube.find(f"{obj['kind']}.clusterwright.io", obj["metadata"]["name"])


def patch(kube, obj, change, subresource=""):
    return kube.patch(
        f"{obj['kind']}.clusterwright.io", obj["metadata"]["name"], change, subresource=subresource
    )


def annotate(kube, obj, annotations):
    return patch(kube, obj, {"metadata": {"annotations": annotations}})


def delete(kube, obj):
    """As someone who means it, and so lifts deletionProtection first."""
    if current(kube, obj)["spec"].get("deletionProtection"):
        patch(kube, obj, {"spec": {"deletionProtection": False}})
    delete_as_it_is(kube, obj)


def delete_as_it_is(kube, obj):
    kube.delete(f"{obj['kind']}.clusterwright.io", obj["metadata"]["name"])


def wait_for(kube, obj, test, timeout=120):
    """The object, once `test` holds of it."""

    def probe():
        found = current(kube, obj)
        return found if found and test(found) else None

    return eventually(
        probe, timeout, explain=lambda: (current(kube, obj) or {}).get("status", {}).get("conditions")
    )


def wait_synced(kube, obj, timeout=120):
    return wait_for(kube, obj, lambda found: holds(found, "Ready") and holds(found, "Synced"), timeout)


def wait_stalled(kube, obj, text="", timeout=120):
    """Gives the Stalled message, once it contains the text."""
    found = wait_for(
        kube, obj, lambda found: holds(found, "Stalled") and text in message(found, "Stalled"), timeout
    )
    return message(found, "Stalled")


def wait_gone(kube, obj, timeout=120):
    eventually(lambda: not current(kube, obj), timeout, explain=lambda: message(current(kube, obj) or {}))


def events(kube, obj):
    """The object's events, oldest first."""
    found = kube.items("Event", "default", fieldSelector=f"involvedObject.name={obj['metadata']['name']}")
    return sorted(found, key=lambda event: event["metadata"]["name"])


def kubernetes_writes(kube):
    """How many writes the API server has had to our kinds, Secrets and events."""
    counted = re.compile(
        r'^apiserver_request_total\{.*(?:group="clusterwright.io"|resource="(?:secrets|events)")'
        r'.*verb="(?:POST|PUT|PATCH|APPLY|DELETE)".*\} (\S+)$',
        re.MULTILINE,
    )
    return sum(map(float, counted.findall(kube.request("GET", "/metrics").text)))
