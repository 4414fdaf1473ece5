"""The chart's pod against an API server that goes away, forgets and refuses."""

import socket
import time

import pytest

from clusterwright.controller.process import CannotStart, connect
from tests.support import eventually
from tests.support.msk import cluster, configuration
from tests.support.objects import delete, edited, patch, wait_synced


def seconds_until_an_edit_is_applied(kube, manifest):
    began = time.monotonic()
    wait_synced(
        kube, kube.apply(edited(manifest, {"properties": [f"log.retention.ms={time.time_ns() // 10**6}"]}))
    )
    return time.monotonic() - began


def test_a_restart_a_gap_in_history_and_a_new_token(release, sandbox, control_plane, kube, cloud, link):
    # A token that is bound to a Secret dies with it.
    anchor = {
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": {"name": "anchor", "namespace": release.namespace},
    }
    kube.apply(anchor)
    token = release.token(boundObjectRef={"apiVersion": "v1", "kind": "Secret", "name": "anchor"})
    replica = release.start(sandbox, token=token, server=link.url)
    secret = {"namespace": release.namespace, "name": "kept"}
    ghost, kept = kube.apply(cluster("ghost")), kube.apply(cluster("kept", writeConnectionSecretToRef=secret))
    version = [wait_synced(kube, obj) for obj in (ghost, kept)][-1]["metadata"]["resourceVersion"]
    replica.wait_ready()
    assert replica.logged("WARNING") == []

    link.cut()
    patch(kube, ghost, {"metadata": {"finalizers": None}})
    delete(kube, ghost)
    cloud.msk.vanish("ghost")
    kube.delete("Secret", "kept", release.namespace)
    kube.delete("Secret", "anchor", release.namespace)
    mark = cloud.mark()
    control_plane.stop_api_server()
    control_plane.start_api_server()
    history = f"{kube.path('MskCluster')}?watch=true&timeoutSeconds=1&resourceVersion={version}"
    eventually(lambda: '"code":410' in control_plane.kubectl("get", "--raw", history, check=False).stdout)
    link.mend()

    eventually(
        lambda: replica.metric("kubernetes_requests_total", code="401") and "401" in replica.process.logs()
    )
    assert not replica.get("/readyz").ok
    assert replica.get("/healthz").ok
    renewed = replica.kubeconfig.with_suffix(".new")
    renewed.write_text(replica.kubeconfig.read_text().replace(token, release.token()))
    renewed.replace(replica.kubeconfig)
    print(
        f"New token, then 410: an edit took {seconds_until_an_edit_is_applied(kube, configuration()):.1f} s"
    )

    eventually(lambda: kube.find("Secret", "kept", release.namespace))
    eventually(lambda: replica.metric("objects", kind="MskCluster", condition="Ready") == 1)
    replica.wait_ready()
    assert cloud.writes(mark, operation="CreateCluster") == []
    assert replica.logged("ERROR") == []


@pytest.mark.soak
@pytest.mark.parametrize("fault", ["down", "unreachable", "silently dropped"])
def test_a_long_outage(fault, release, sandbox, control_plane, kube, cloud, link):
    replica = release.start(sandbox, server=link.url).wait_ready()
    wait_synced(kube, kube.apply(configuration()))
    mark = cloud.mark()
    strike, revive = {
        "down": (control_plane.stop_api_server, control_plane.start_api_server),
        "unreachable": (link.cut, link.mend),
        "silently dropped": (link.silence, None),
    }[fault]

    strike()
    if revive:
        until = time.monotonic() + 90
        while time.monotonic() < until:
            assert replica.get("/healthz").ok
            time.sleep(1)
        assert not replica.get("/readyz").ok
        assert replica.metric("leader") == 0
        assert cloud.writes(mark) == []
        revive()
    print(f"API server {fault}: an edit took {seconds_until_an_edit_is_applied(kube, configuration()):.1f} s")
    replica.wait_ready()
    assert len(replica.logged("WARNING")) < 80
    assert replica.logged("ERROR") == []


def test_a_crossplane_crd_that_comes_late_and_is_forbidden_at_first(release, sandbox, control_plane, kube):
    name, rules = "subnets.ec2.aws.upbound.io", kube.get("ClusterRole", "clusterwright")["rules"]

    def grant(wanted):
        path = kube.path("ClusterRole", "clusterwright")
        headers = {"Content-Type": "application/merge-patch+json"}
        kube.request("PATCH", path, json={"rules": wanted}, headers=headers, params={"fieldManager": "helm"})

    replica = release.start(sandbox).wait_ready()
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    spec = {
        "group": "ec2.aws.upbound.io",
        "scope": "Cluster",
        "names": {"kind": "Subnet", "plural": "subnets"},
        "versions": [{"name": "v1beta1", "served": True, "storage": True, "schema": schema}],
    }
    crd = {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": name},
    }
    try:
        grant([rule for rule in rules if "subnets" not in rule["resources"]])
        kube.apply(crd | {"spec": spec})
        eventually(lambda: "403" in replica.process.logs())
        replica.wait_ready()
        wait_synced(kube, kube.apply(configuration()))
        assert replica.metric("watch_up", resource=name) == 0
    finally:
        grant(rules)
    eventually(lambda: replica.metric("watch_up", resource=name) == 1)
    [warning] = replica.logged("WARNING")
    assert name in warning["message"]
    kube.delete("CustomResourceDefinition", name)
    eventually(lambda: replica.metric("watch_up", resource=name) is None)
    replica.wait_ready()


def test_a_start_that_cannot_work_says_why(control_plane, kube, tmp_path, monkeypatch):
    def complaint(kubeconfig, selector=None):
        monkeypatch.setenv("KUBECONFIG", str(kubeconfig))
        with pytest.raises(CannotStart) as raised:
            connect(None, selector)
        return str(raised.value)

    assert f"cannot use the kubeconfig {tmp_path}/absent" in complaint(tmp_path / "absent")
    (tmp_path / "broken").write_text("token: 'hidden\n")
    assert complaint(tmp_path / "broken").endswith("it is not a valid kubeconfig")
    assert "cannot use --selector" in complaint(control_plane.kubeconfig, "a b")
    assert "Unauthorized" in complaint(control_plane.write_kubeconfig(tmp_path / "expired", "expired"))
    with socket.socket() as closed:  # Bound and not listening, so it refuses connections.
        closed.bind(("127.0.0.1", 0))
        nowhere = f"https://127.0.0.1:{closed.getsockname()[1]}"
        (tmp_path / "dead").write_text(
            control_plane.kubeconfig.read_text().replace(control_plane.url, nowhere)
        )
        assert f"{nowhere}: the API server did not answer" in complaint(tmp_path / "dead")


def test_a_port_that_is_taken_gives_one_line_and_no_traceback(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = sandbox.clusterwright("run", f"--metrics-port={port}")
    [line] = result.stderr.splitlines()
    assert result.returncode == 2
    assert line.startswith(f"Error: cannot serve metrics on 127.0.0.1 port {port}")
