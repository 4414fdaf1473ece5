"""Huge objects and broken credentials stop nobody else, and no credential gets out."""

import base64
import json

import pytest
import requests

from clusterwright_sandbox import credentials
from clusterwright_sandbox.kubernetes.api import KubeError
from clusterwright_sandbox.process import free_port
from clusterwright_sandbox.sandbox import NAMESPACE
from tests.subjects import subjects
from tests.support import condition, eventually, google, msk
from tests.support.objects import (
    delete,
    edited,
    events,
    merged,
    message,
    wait_for,
    wait_gone,
    wait_stalled,
    wait_synced,
)

PLANTED = "planted7Secret9Value"
KEY = json.loads(credentials.google_key())
# The cloud, and what its Secret holds.
BROKEN = {
    "wrong-secret": ("aws", credentials.aws_ini(secret=PLANTED)),
    "wrong-token": ("aws", credentials.aws_ini(token=PLANTED)),
    "token-on-two-lines": ("aws", credentials.aws_ini(token=f"{PLANTED}\n  {PLANTED}")),
    "token-beyond-latin": ("aws", credentials.aws_ini(token=f"{PLANTED}😀")),
    "no-section": ("aws", f"aws_secret_access_key = {PLANTED}\n"),
    "bare-line": ("aws", f"[default]\n{PLANTED}\n"),
    "cut-short": ("gcp", json.dumps({"private_key": PLANTED})[:-2]),
    "bad-key": ("gcp", json.dumps(KEY | {"private_key": PLANTED})),
    "key-of-wrong-type": ("gcp", json.dumps(KEY | {"private_key": [PLANTED]})),
    "not-an-object": ("gcp", json.dumps(PLANTED)),
}


ETCD_LIMIT = 3 * 2**19


def create_largest(kube, manifest, bulk, room):
    """Leaves about `room` bytes of what the API server stores."""
    manifest = manifest | {"spec": manifest["spec"] | {"deletionProtection": False}}

    def create(size):
        return kube.request(
            "POST", kube.path(manifest["kind"]), json=edited(manifest, bulk("v" * size))
        ).json()

    fits, fails = ETCD_LIMIT - 2**13, ETCD_LIMIT
    while not room and fails - fits > 128:
        size = (fits + fails) // 2
        try:
            delete(kube, create(size))
            fits = size
        except KubeError:
            fails = size
    return create(fits - room)


def live_a_whole_life(kube):
    neighbour = msk.configuration("neighbour")
    wait_synced(kube, kube.apply(neighbour))
    wait_synced(kube, kube.apply(edited(neighbour, {"properties": ["num.partitions=9"]})))
    delete(kube, neighbour)
    wait_gone(kube, neighbour)


@pytest.mark.parametrize(
    "names", [["msk_cluster"], pytest.param(sorted(subjects()), marks=pytest.mark.soak)], ids=["one", "all"]
)
def test_the_largest_objects_are_refused_and_stop_no_other(names, sandbox, kube, cloud):
    def create(room):
        return [
            create_largest(kube, subjects()[name].manifest, subjects()[name].bulk, room) for name in names
        ]

    def remove(objects):
        for obj in objects:
            delete(kube, obj)
            wait_gone(kube, obj)

    full = create(room=0)
    operator = sandbox.start_operator("--poll=5", "--consistency-window=2")
    for obj in full:
        eventually(lambda obj=obj: "no room for its status" in str(events(kube, obj)), 120)
    remove(full)
    large = create(room=2**14)
    for obj in large:
        wait_stalled(kube, obj, "the limit is")
    assert cloud.writes() == []
    live_a_whole_life(kube)
    remove(large)
    assert "Traceback" not in operator.logs()


def test_an_object_that_grows_too_large_can_still_be_deleted(rig, cloud):
    subject = subjects()["hub_feature"]
    obj = rig.create(subject.manifest)
    assert "the limit is" in obj.edit(edited(subject.manifest, subject.bulk("v" * 2**20))).stall()
    obj.delete()
    assert subject.roots(cloud) == []


def test_broken_credentials_stop_no_other_object_and_never_get_out(sandbox, kube):
    objects = []
    for name, (cloud, text) in BROKEN.items():
        sandbox.add_provider_config(name)
        kube.patch("Secret", f"{name}-credentials", {"stringData": {cloud: text}}, NAMESPACE)
        plain = msk.configuration(name) if cloud == "aws" else google.cluster(name=name)
        objects.append(merged(plain, {"spec": {"providerConfigRef": {"name": name}}}))
    port = free_port()
    operator = sandbox.start_operator("--poll=5", "--log-level=debug", f"--metrics-port={port}")
    for obj in objects:
        kube.apply(obj)
    live_a_whole_life(kube)
    wait_synced(
        kube, kube.apply(google.feature("servicemesh"))
    )  # Working credentials must not get out either.
    for obj in objects:
        found = wait_for(kube, obj, lambda found: condition(found, "Synced"))
        assert f"ProviderConfig {obj['metadata']['name']}" in message(found, "Stalled"), found["status"]

    session = requests.Session()
    session.trust_env = False
    plan = sandbox.clusterwright("plan", "-", stdin="\n---\n".join(map(json.dumps, objects)))
    assert plan.returncode > 1
    outputs = {
        "log": operator.logs(),
        "metrics": session.get(f"http://127.0.0.1:{port}/metrics").text,
        "plan": plan.stdout + plan.stderr,
        "events": eventually(lambda: kube.items("Event")),
        "status": [
            kube.items(kind) for kind in ("ProviderConfig", "MskConfiguration", "AwsCluster", "HubFeature")
        ],
    }
    secrets = [PLANTED, base64.b64encode(PLANTED.encode()).decode()[:20], KEY["private_key"].split("\n")[2]]
    secrets.append(credentials.DUMMY_SECRET)
    assert [name for name, output in outputs.items() if any(each in str(output) for each in secrets)] == []
    assert "Traceback" not in outputs["log"] + outputs["plan"]
