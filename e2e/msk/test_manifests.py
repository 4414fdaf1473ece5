"""Whole manifests, good and bad, through kubectl's API server and the operator."""

import base64

import pytest
import yaml

from clusterwright_sandbox.kubernetes.api import KubeError
from tests.support import ROOT, shared
from tests.support.msk import SUBNETS, cluster, configuration
from tests.support.objects import API_VERSION, edited, merged, wait_synced

BAD_EDITS = [
    ({"kafkaVerison": "3.8.x"}, "kafkaVerison"),
    ({"numberOfBrokerNodes": "three"}, "numberOfBrokerNodes"),
    ({"enhancedMonitoring": "LOUD"}, "enhancedMonitoring"),
    ({"numberOfBrokerNodes": 4}, "numberOfBrokerNodes"),
    ({"clusterName": "other"}, "clusterName"),
    ({"region": "eu-west-1"}, "region"),
    ({"brokerNodeGroupInfo": {"clientSubnets": [*SUBNETS[:2], "subnet-0000000d"]}}, "clientSubnets"),
    ({"encryptionInfo": {"encryptionInTransit": {"inCluster": False}}}, "inCluster"),
]


def test_crossplanes_example_reaches_ready_with_ids_for_its_references(operator, kube, cloud):
    def ported(file, kind):
        original = yaml.safe_load(shared(f"corpus/crossplane-msk/{file}").read_bytes())
        return merged(
            original, {"apiVersion": API_VERSION, "kind": kind, "spec": {"providerConfigRef": None}}
        )

    properties = edited(ported("configuration.yaml", "MskConfiguration"), {"kafkaVersions": ["3.6.0"]})
    arn = wait_synced(kube, kube.apply(properties))["status"]["atProvider"]["arn"]
    ids = {"clientSubnets": SUBNETS[:2], "securityGroups": ["sg-00000001"]}
    changes = {
        "kafkaVersion": "3.6.0",
        "clientAuthentication": {"unauthenticated": {"enabled": True}},
        "brokerNodeGroupInfo": ids | {"clientSubnetRefs": None, "securityGroupRefs": None},
        "configurationInfo": {"arn": arn, "arnRef": None},
    }
    wait_synced(kube, kube.apply(edited(ported("cluster.yaml", "MskCluster"), changes)))
    assert cloud.msk.stored("example")["Tags"]["myKey"] == "myValue"


def test_bad_input_names_the_field_and_leaves_the_cloud_and_the_secret_alone(operator, kube, cloud):
    good = cluster(writeConnectionSecretToRef={"namespace": "default", "name": "orders"})
    wait_synced(kube, kube.apply(good))
    mark, secret = cloud.mark(), kube.get("Secret", "orders", "default")
    assert b":9094" in base64.b64decode(secret["data"]["clusterEndpointTls"])
    for change, field in BAD_EDITS:
        with pytest.raises(KubeError, match=field):
            kube.apply(edited(good, change))
    assert wait_synced(kube, good)["metadata"]["generation"] == 1
    assert cloud.writes(mark) == []
    assert kube.get("Secret", "orders", "default") == secret


def test_properties_may_be_a_whole_file_but_not_a_stray_word(kube):
    kube.apply(configuration(properties=["# Why\nnum.partitions = 3\n", "# More"]), dry_run=True)
    with pytest.raises(KubeError, match="properties"):
        kube.apply(configuration(properties=["num.partitions"]), dry_run=True)


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples").glob("provider-config*.yaml")), ids=lambda path: path.name
)
def test_the_provider_config_examples_are_accepted(path, kube):
    example = yaml.safe_load(path.read_bytes())
    assert kube.apply(example, dry_run=True)["spec"].keys() == example["spec"].keys()
