"""The connection Secret."""

import base64

import yaml

from tests.support.eks import cluster, described


def test_the_published_kubeconfig_holds_no_token_that_could_expire(rig, cloud):
    secret, live = rig.create(cluster()).outcome.connection, described(cloud)
    config = yaml.safe_load(secret["kubeconfig"])
    assert config["clusters"][0]["cluster"] == {
        "server": live["endpoint"],
        "certificate-authority-data": live["certificateAuthority"]["data"],
    }
    [(kind, command)] = config["users"][0]["user"].items()
    assert (kind, command["command"], *command["args"][:2]) == ("exec", "aws", "eks", "get-token")
    assert secret["endpoint"] == live["endpoint"]
    assert secret["clusterCA"] == base64.b64decode(live["certificateAuthority"]["data"]).decode()
