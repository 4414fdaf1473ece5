"""The connection Secret."""

import base64

import yaml

from tests.kinds.aws_cluster.support import NAME
from tests.support.google import cluster, stored


def test_the_kubeconfig_signs_in_as_its_user(rig, cloud):
    connection, found = rig.create(cluster()).outcome.connection, stored(cloud, NAME)
    assert connection["endpoint"] == f"https://{found['endpoint']}"
    kubeconfig = yaml.safe_load(connection["kubeconfig"])
    authority = base64.b64decode(kubeconfig["clusters"][0]["cluster"]["certificate-authority-data"]).decode()
    assert authority == connection["clusterCA"] == found["clusterCaCertificate"]
    assert list(kubeconfig["users"][0]["user"]) == ["exec"]
    assert cloud.calls(operation="GenerateAwsAccessToken") == []
