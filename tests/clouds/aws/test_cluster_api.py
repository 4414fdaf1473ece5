"""Calls to a cluster's own API server."""

import base64
import socket
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from botocore.credentials import Credentials

from clusterwright.clouds.aws import cluster_api
from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.cloud import Place
from clusterwright.engine.errors import CloudError, Fault
from clusterwright_sandbox.aws.eks.eksctl import EksctlCluster


def failure(aws, call):
    with pytest.raises(CloudError) as caught:
        aws.read(call)
    assert "k8s-aws-v1" not in f"{caught.value} {call}"
    return caught.value


def test_calls_are_signed_paged_and_explained(rig, cloud, monkeypatch):
    legacy = EksctlCluster(cloud, "shop")
    aws = rig.connections.cache("default", "aws", Place("us-east-1", "shop")).cloud
    api = ClusterApi.of(legacy.description)
    maps = api.objects("configmaps", "default")
    denied = failure(aws, maps.list())
    assert denied.fault is Fault.DENIED
    assert "access entry" in denied.message

    legacy.grant_admin()
    for name in "abc":
        aws.write(maps.create({"metadata": {"name": name}}), lambda: None)
    monkeypatch.setattr(cluster_api, "PAGE_SIZE", 2)
    pages = [[item["metadata"]["name"] for item in page["items"]] for page in aws.pages(maps.list())]
    assert len(pages) > 1
    assert {"a", "b", "c"} <= {name for page in pages for name in page}
    assert failure(aws, maps.get("d")).fault is Fault.NOT_FOUND
    assert failure(aws, maps.create({"metadata": {"name": "a"}})).fault is Fault.CONFLICT

    # A server that never answers is waited for once, not once for each part.
    monkeypatch.setattr(cluster_api, "CONNECT_TIMEOUT", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        mute = ClusterApi("shop", f"https://127.0.0.1:{silent.getsockname()[1]}", api.certificate_authority)
        faults = {failure(aws, mute.objects("nodes").list()).fault for _ in range(3)}
        assert faults == {Fault.UNAVAILABLE}
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


@pytest.mark.parametrize(
    ("region", "domain"),
    [
        ("eu-west-1", "amazonaws.com"),
        ("cn-north-1", "amazonaws.com.cn"),
        ("us-iso-east-1", "c2s.ic.gov"),
        ("us-isob-east-1", "sc2s.sgov.gov"),
        ("eu-isoe-west-1", "cloud.adc-e.uk"),
        ("eusc-de-east-1", "amazonaws.eu"),
    ],
)
def test_a_token_names_the_sts_of_its_partition(region, domain):
    """The request is only signed, and never sent."""
    token = cluster_api._token("shop", SimpleNamespace(credentials=Credentials("key", "secret")), region)
    url = base64.urlsafe_b64decode(token.removeprefix("k8s-aws-v1.") + "==").decode()
    assert urlsplit(url).hostname == f"sts.{region}.{domain}"
