"""The objects that each benchmark applies."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import yaml

from clusterwright_sandbox.client import CloudControl
from clusterwright_sandbox.core import Json

EXAMPLES = Path(__file__).parents[1] / "examples"
SUBNETS = ["subnet-0000000a", "subnet-0000000b", "subnet-0000000c"]


@dataclass(frozen=True)
class Workload:
    manifests: Callable[[CloudControl, int], list[Json]]
    edit: Json  # A merge patch for forProvider.
    provisioning: str  # The sandbox's name for the time that a create takes.


def object_name(number: int) -> str:
    """Of one length, so that a name can be found inside a call's resource."""
    return f"n{number:05}x"


def managed(kind: str, name: str, for_provider: Json, **envelope: object) -> Json:
    spec = {"forProvider": for_provider, **envelope}
    return {"apiVersion": "clusterwright.io/v1alpha1", "kind": kind, "metadata": {"name": name}, "spec": spec}


def msk_cluster(name: str, **fields: object) -> Json:
    brokers = {
        "instanceType": "kafka.m5.large",
        "clientSubnets": SUBNETS,
        "storageInfo": {"ebsStorageInfo": {"volumeSize": 100}},
    }
    basics = {"region": "us-east-1", "clusterName": name, "kafkaVersion": "3.6.0", "numberOfBrokerNodes": 3}
    access = {"clientAuthentication": {"sasl": {"iam": {"enabled": True}}}}
    return managed("MskCluster", name, basics | access | {"brokerNodeGroupInfo": brokers, **fields})


def _msk_clusters(cloud: CloudControl, count: int) -> list[Json]:
    # Crossplane never finds a cluster up to date unless it has a configuration.
    configuration = cloud.aws("kafka").create_configuration(
        Name="bench", ServerProperties=b"num.partitions=3"
    )
    statement = {
        "effect": "Allow",
        "principal": {"awsPrincipals": [{"iamRoleArn": "arn:aws:iam::111122223333:role/reader"}]},
        "action": ["kafka:GetBootstrapBrokers"],
        "resource": ["*"],
    }
    policy = {"clusterPolicy": {"version": "2012-10-17", "statements": [statement]}}
    shared: Json = {
        "configurationInfo": {"arn": configuration["Arn"], "revision": 1},
        "tags": {"team": "bench"},
    }
    return [msk_cluster(object_name(n), **shared, **(policy if n % 10 == 9 else {})) for n in range(count)]


def example(name: str) -> Json:
    """The forProvider of a shipped example."""
    return dict(yaml.safe_load((EXAMPLES / f"{name}.yaml").read_bytes())["spec"]["forProvider"])


def _hub_features(cloud: CloudControl, count: int) -> list[Json]:
    """A project has each feature once, so every object gets a project of its own."""
    feature = example("hub-feature") | {"name": "configmanagement"}
    return [
        managed("HubFeature", name, feature | {"project": name}) for name in map(object_name, range(count))
    ]


def _aws_clusters(cloud: CloudControl, count: int) -> list[Json]:
    cluster = example("aws-cluster")
    return [managed("AwsCluster", object_name(number), cluster) for number in range(count)]


MSK = Workload(_msk_clusters, {"numberOfBrokerNodes": 6}, "msk.create")
HUB_FEATURES = Workload(_hub_features, {"labels": {"edited": "yes"}}, "gkehub.create")
AWS_CLUSTERS = Workload(_aws_clusters, {"description": "edited"}, "gkemulticloud.create")
