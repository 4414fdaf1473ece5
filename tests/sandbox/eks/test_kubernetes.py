"""A cluster's own endpoint, through the standard Kubernetes client."""

import base64
import re
from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest
import urllib3
from botocore.auth import SigV4QueryAuth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials
from kubernetes import client, config

from clusterwright_sandbox.credentials import DEFAULT_KEY_ID, DUMMY_SECRET
from tests.sandbox.eks.helpers import refusal
from tests.support import eventually

STS = "https://sts.us-east-1.amazonaws.com/?Action=GetCallerIdentity&Version=2011-06-15"  # Only signed.


def token(name="demo", expires=60, age=0):
    request = AWSRequest("GET", STS, {"x-k8s-aws-id": name} if name else {})
    with mock.patch(
        "botocore.auth.get_current_datetime", return_value=datetime.now(UTC) - timedelta(seconds=age)
    ):
        SigV4QueryAuth(Credentials(DEFAULT_KEY_ID, DUMMY_SECRET), "sts", "us-east-1", expires).add_auth(
            request
        )
    return "k8s-aws-v1." + base64.urlsafe_b64encode(request.url.encode()).decode().rstrip("=")


def connect(cluster, bearer):
    server = {
        "server": cluster.description["endpoint"],
        "certificate-authority-data": cluster.description["certificateAuthority"]["data"],
    }
    kubeconfig = {
        "clusters": [{"name": "c", "cluster": server}],
        "users": [{"name": "u", "user": {"token": bearer}}],
        "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}],
        "current-context": "x",
    }
    return client.CoreV1Api(config.new_client_from_config_dict(kubeconfig, persist_config=False))


@pytest.fixture
def api(cluster):
    cluster.grant_admin()
    return connect(cluster, token())


def failure(call, *args):
    with pytest.raises(client.ApiException) as raised:
        call(*args)
    return raised.value


def test_only_a_sound_token_of_a_known_principal_is_accepted(cluster):
    assert "has no access entry" in failure(connect(cluster, token()).list_namespace).body
    cluster.grant_admin()
    assert len(connect(cluster, token(age=800)).list_namespace().items) == 4
    for bad in (token("other"), token(None), token(expires=3600), token(age=1000), "k8s-aws-v1.abc", "x"):
        assert failure(connect(cluster, bad).list_namespace).status == 401


def test_service_accounts_are_logged_and_meet_faults(cloud, api):
    account = {"metadata": {"name": "app"}}
    assert failure(api.create_namespaced_service_account, "team", account).status == 404
    api.create_namespace({"metadata": {"name": "team"}})
    api.create_namespaced_service_account("team", account)
    assert failure(api.create_namespaced_service_account, "team", account).status == 409
    patched = api.patch_namespaced_service_account("app", "team", {"metadata": {"annotations": {"a": "b"}}})
    assert patched.metadata.annotations == {"a": "b"}
    last = cloud.writes(service="kubernetes")[-1]
    assert (last.operation, last.resource) == ("PatchServiceAccount", "demo/team/app")
    with cloud.fault(service="kubernetes", error="denied"):
        assert failure(api.list_node).status == 403


def test_a_drain_stops_at_a_budget(cloud, cluster, api):
    cluster.add_self_managed_group("ng")
    cluster.wait_until_ready(2)
    node, other = api.list_node(label_selector="alpha.eksctl.io/nodegroup-name=ng").items
    assert re.fullmatch(r"aws:///us-east-1[ab]/i-\w+", node.spec.provider_id)
    cloud.post("/eks/pods", cluster="demo", name="db", node=node.metadata.name)
    cloud.post("/eks/budgets", cluster="demo", name="db")
    api.patch_node(node.metadata.name, {"spec": {"unschedulable": True}})

    def pods(on):
        found = api.list_pod_for_all_namespaces(field_selector=f"spec.nodeName={on.metadata.name}").items
        return {pod.metadata.owner_references[0].kind: pod.metadata.name for pod in found}

    eviction = (pods(node)["ReplicaSet"], "default", {"metadata": {"name": pods(node)["ReplicaSet"]}})
    assert failure(api.create_namespaced_pod_eviction, *eviction).status == 429
    cloud.delete("/eks/budgets", cluster="demo", name="db")
    api.create_namespaced_pod_eviction(*eviction)
    eventually(lambda: set(pods(node)) == {"DaemonSet"} and "ReplicaSet" in pods(other))
    assert (
        client.AppsV1Api(api.api_client)
        .read_namespaced_deployment("coredns", "kube-system")
        .status.ready_replicas
        == 2
    )


def test_load_balancers_hold_the_network_until_their_objects_go(cloud, cluster, api):
    cluster.add_managed_group("ng", 1)
    cluster.wait_until_ready(1)
    before = cloud.inventory()
    for kind in ("classic", "nlb", "ingress"):
        cloud.post("/eks/load-balancers", cluster="demo", name=kind, kind=kind)
    [classic] = cloud.aws("elb").describe_load_balancers()["LoadBalancerDescriptions"]
    [tagged] = cloud.aws("elb").describe_tags(LoadBalancerNames=[classic["LoadBalancerName"]])[
        "TagDescriptions"
    ]
    assert {"Key": "kubernetes.io/cluster/demo", "Value": "owned"} in tagged["Tags"]
    assert {one["Type"] for one in cloud.aws("elbv2").describe_load_balancers()["LoadBalancers"]} == {
        "network",
        "application",
    }
    assert (
        refusal(cluster.ec2.delete_security_group, GroupId=classic["SecurityGroups"][0])
        == "DependencyViolation"
    )

    api.delete_namespaced_service("classic", "default")
    api.delete_namespaced_service("nlb", "default")
    client.NetworkingV1Api(api.api_client).delete_namespaced_ingress("ingress", "default")

    eventually(lambda: cloud.inventory() == before)
    assert [one.metadata.name for one in api.list_service_for_all_namespaces().items] == ["kubernetes"]


def test_a_private_endpoint_can_be_unreachable(cloud, cluster, api):
    access = {"endpointPublicAccess": False, "endpointPrivateAccess": True}
    cluster.outcome(cluster.eks.update_cluster_config(name="demo", resourcesVpcConfig=access))
    assert api.list_node().items == []
    cloud.set_switches({"eks.private_endpoints_unreachable": True})
    with pytest.raises(urllib3.exceptions.HTTPError):
        api.list_node()
