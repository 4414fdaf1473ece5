"""The chart on a real API server, with the operator holding only the rights that the chart gives it."""

import shutil
import time

import pytest
import yaml

from clusterwright.controller.watches import OURS, TARGETS
from e2e.install.permissions import refused_calls
from e2e.install.release import CHART, Release
from tests.subjects import subjects
from tests.support import eventually
from tests.support.msk import cluster, configuration
from tests.support.objects import (
    annotate,
    current,
    delete,
    edited,
    events,
    holds,
    patch,
    wait_for,
    wait_gone,
    wait_stalled,
    wait_synced,
)


def wait_for_a_pass(kube, obj):
    token = str(time.time_ns())
    annotate(kube, obj, {"crossplane.io/reconcile-requested-at": token})
    return wait_for(kube, obj, lambda found: found["status"].get("lastHandledReconcileAt") == token)


def test_every_kind_lives_and_dies_within_the_charts_rbac_and_the_published_policies(
    release, sandbox, kube, cloud
):
    release.install(secretNamespaces=["default"])
    replica = release.start(sandbox).wait_ready()
    for subject in subjects().values():
        subject.prepare(cloud)
    objects = {name: kube.apply(subject.manifest) for name, subject in subjects().items()}
    for name, subject in subjects().items():
        wait_synced(kube, objects[name])
        kube.apply(edited(subject.manifest, subject.edit))
    for name, subject in subjects().items():
        wait_synced(kube, objects[name])
        subject.drift(cloud)
    for name, subject in subjects().items():
        eventually(lambda subject=subject: not subject.drifted(cloud), 120)
        assert eventually(lambda name=name: events(kube, objects[name]))

    secret = kube.get("Secret", "orders", "default")
    kube.patch("Secret", "orders", {"data": {"planted": "eA=="}}, "default")
    eventually(lambda: kube.get("Secret", "orders", "default")["data"] == secret["data"])
    assert replica.metric("objects", kind="MskCluster", condition="Ready", status="True") == 1
    assert eventually(lambda: replica.metric("drift_repairs_total", kind="MskCluster"))
    assert (
        replica.metric("cloud_calls_total", service="kafka", operation="create_cluster", outcome="success")
        == 1
    )

    for obj in objects.values():
        delete(kube, obj)
    for obj in objects.values():
        wait_gone(kube, obj)
    kube.delete("ProviderConfig", "default")
    eventually(lambda: not kube.find("ProviderConfig", "default"))
    assert not kube.find("Secret", "orders", "default")
    assert replica.metric("kubernetes_requests_total", code="403") is None
    assert [entry for entry in replica.logged() if entry["level"] != "INFO" and "object" not in entry] == []
    assert any(entry.get("object") == "MskCluster/orders" for entry in replica.logged())
    assert refused_calls(cloud.calls(), [obj["kind"] for obj in objects.values()]) == set()


def test_the_service_account_can_do_what_it_must_and_no_more(release, kube):
    def may(verb, resource, group="", **where):
        user = f"system:serviceaccount:{release.namespace}:{release.pod['spec']['serviceAccountName']}"
        spec = {"user": user, "resourceAttributes": dict(verb=verb, group=group, resource=resource, **where)}
        reply = kube.request("POST", kube.path("SubjectAccessReview"), json={"spec": spec})
        return reply.json()["status"]["allowed"]

    for api in OURS | TARGETS:
        assert may("list", api.plural, api.group), api
        assert may("watch", api.plural, api.group), api
        assert may("patch", api.plural, api.group, subresource="status") == (api in OURS), api
        assert not may("delete", api.plural, api.group), api
    assert may("get", "secrets", namespace=release.namespace)
    assert not may("get", "secrets", namespace="default")
    assert not may("list", "secrets")
    assert not may("list", "namespaces")
    assert not may("update", "leases", "coordination.k8s.io", namespace=release.namespace, name="other")


def test_the_pod_meets_the_restricted_standard(release, kube):
    label = {"pod-security.kubernetes.io/enforce": "restricted"}
    kube.patch("Namespace", release.namespace, {"metadata": {"labels": label}})
    pod = {"metadata": {"name": "trial"}, "spec": release.pod["spec"]}
    reply = kube.request(
        "POST", kube.path("Pod", None, release.namespace), json=pod, params={"dryRun": "All"}
    )
    assert reply.status_code == 201
    assert kube.get("PodDisruptionBudget", release.name, release.namespace)["spec"]["minAvailable"] == 1


def test_upgrade_uninstall_reinstall_and_crd_deletion_never_write_to_a_cloud(
    release, sandbox, kube, cloud, tmp_path
):
    configs = {"charted": kube.get("ProviderConfig", "default")["spec"]}
    release.install(providerConfigs=configs)
    replica = release.start(sandbox)
    envelope = {"providerConfigRef": {"name": "charted"}}
    secret = {"namespace": "default", "name": "orders"}
    obj = kube.apply(cluster(writeConnectionSecretToRef=secret, **envelope))
    wait_stalled(kube, obj, "add default to the chart value secretNamespaces")
    wait_for(kube, obj, lambda found: holds(found, "Ready"))
    eventually(lambda: kube.get("ProviderConfig", "charted")["metadata"].get("finalizers"))
    mark, inventory = cloud.mark(), cloud.inventory()

    newer = shutil.copytree(CHART, tmp_path / "newer")
    crd = yaml.safe_load((newer / "files/crds/mskclusters.yaml").read_text())
    crd["spec"]["names"]["categories"].append("newer")
    (newer / "files/crds/mskclusters.yaml").write_text(yaml.safe_dump(crd))
    release.install(chart=str(newer), providerConfigs=configs, secretNamespaces=["default"])
    assert (
        "newer"
        in kube.get("CustomResourceDefinition", crd["metadata"]["name"])["spec"]["names"]["categories"]
    )
    successor = release.start(sandbox).wait_ready()
    assert replica.process.terminate() == 0
    wait_synced(kube, obj)
    assert kube.get("Secret", "orders", "default")

    release.uninstall()
    assert successor.process.terminate() == 0
    kube.delete("Lease", release.name, release.namespace)  # It had lost the right to free it.
    assert not kube.items("Deployment", release.namespace)
    assert "deletionTimestamp" not in current(kube, obj)["metadata"]
    assert "deletionTimestamp" not in kube.get("ProviderConfig", "charted")["metadata"]
    assert kube.get("ValidatingAdmissionPolicyBinding", "deletion-protection.clusterwright.io")

    release.install(providerConfigs=configs, secretNamespaces=["default"])
    replica = release.start(sandbox).wait_ready()
    assert holds(wait_for_a_pass(kube, obj), "Synced")

    kube.delete("CustomResourceDefinition", crd["metadata"]["name"])
    eventually(lambda: not kube.find("CustomResourceDefinition", crd["metadata"]["name"]))
    eventually(lambda: "the CRD of MskCluster is not installed" in replica.get("/readyz").text)
    assert replica.get("/healthz").ok
    release.install(secretNamespaces=["default"])
    wait_synced(kube, kube.apply(cluster(**envelope)))
    assert cloud.writes(mark) == []
    assert cloud.inventory() == inventory
    assert replica.logged("ERROR") == []


def test_one_install_brings_the_crds_and_a_provider_config(release, control_plane, kube):
    release.uninstall()
    control_plane.kubectl("delete", "crd", "providerconfigs.clusterwright.io")
    release.install(providerConfigs={"first": {"aws": {"region": "eu-west-1"}}})
    created = kube.get("ProviderConfig", "first")

    release.install(providerConfigs={"first": {"aws": {"region": "eu-north-1"}}})
    upgraded = kube.get("ProviderConfig", "first")
    kube.delete("ProviderConfig", "first")
    assert upgraded["metadata"]["uid"] == created["metadata"]["uid"]
    assert upgraded["spec"]["aws"]["region"] == "eu-north-1"
    assert "helm.sh/hook" not in upgraded["metadata"]["annotations"]


@pytest.fixture
def second(control_plane):
    second = Release(control_plane, "eu")
    yield second
    second.uninstall()


def test_an_object_moves_between_shards_by_take_over(release, second, sandbox, kube, cloud):
    assert "same installation id" in second.install(selector="shard=eu", check=False).stderr
    assert "the same objects" in second.install(selector="shard=eu", installation="eu", check=False).stderr
    release.install(selector="!shard")
    second.install(selector="shard=eu", installation="eu")
    first_replica, second_replica = release.start(sandbox), second.start(sandbox)
    moved, stays = kube.apply(cluster("moved")), kube.apply(configuration("stays"))
    arn = wait_synced(kube, moved)["status"]["externalName"]
    wait_synced(kube, stays)
    mark = cloud.mark()

    patch(kube, moved, {"metadata": {"labels": {"shard": "eu"}}})
    owner = wait_stalled(kube, moved, "take-over-from").rpartition(" ")[2]
    assert cloud.writes(mark) == []
    annotate(kube, moved, {"clusterwright.io/take-over-from": owner})
    assert wait_synced(kube, moved)["status"]["externalName"] == arn
    assert {call.operation for call in cloud.writes(mark)} == {"TagResource"}
    assert cloud.msk.stored("moved")["Tags"]["clusterwright-installation"] == "eu"
    for replica, clusters, configurations in ((first_replica, 0, 1), (second_replica, 1, 0)):
        assert replica.metric("leader") == 1
        assert replica.metric("objects", kind="MskCluster", condition="Ready") == clusters
        assert replica.metric("objects", kind="MskConfiguration", condition="Ready") == configurations


def test_allowed_endpoints_reach_the_operator(release, sandbox, kube, cloud):
    assert "allowedEndpoints" in release.install(allowedEndpoints=["*.example"], check=False).stderr
    release.install(allowedEndpoints=["proxy.example", cloud.url])
    release.start(sandbox, env={"AWS_ENDPOINT_URL": "", "GOOGLE_ENDPOINT_URL": ""})
    wait_synced(kube, kube.apply(configuration()))
