"""The smallest resource of each kind that still exercises it, and an edit to it."""

from collections.abc import Iterator
from dataclasses import dataclass

from clusterwright_sandbox.core import Json

GROUP = "clusterwright.io"


@dataclass(frozen=True)
class Trial:
    kind: str
    name: str
    for_provider: Json
    edit: Json  # A merge patch for forProvider.
    cost: str

    @property
    def address(self) -> tuple[str, str]:
        return f"{self.kind}.{GROUP}", self.name

    def manifest(self, **envelope: object) -> Json:
        return {
            "apiVersion": f"{GROUP}/v1alpha1",
            "kind": self.kind,
            "metadata": {"name": self.name},
            "spec": {"forProvider": self.for_provider, "deletionProtection": False, **envelope},
        }


def aws_trials(name: str, region: str, subnets: list[str], kafka_version: str) -> Iterator[Trial]:
    yield Trial(
        "MskConfiguration",
        name,
        {"region": region, "properties": ["num.partitions=3"]},
        {"properties": ["num.partitions=6"]},
        "no charge",
    )
    if subnets:
        cluster = {
            "region": region,
            "clusterName": name,
            "kafkaVersion": kafka_version,
            "numberOfBrokerNodes": len(subnets),
            "brokerNodeGroupInfo": {
                "instanceType": "kafka.m5.large",
                "clientSubnets": subnets,
                "storageInfo": {"ebsStorageInfo": {"volumeSize": 10}},
            },
            "clientAuthentication": {"sasl": {"iam": {"enabled": True}}},
            "tags": {"stage": "created"},
        }
        edit = {"openMonitoring": {"prometheus": {"jmxExporter": {"enabledInBroker": True}}}}
        cost = f"{len(subnets)} kafka.m5.large brokers with 10 GiB each"
        yield Trial("MskCluster", name, cluster, edit | {"tags": {"stage": "edited"}}, cost)

    def groups(stage: str) -> Json:
        group = {"instanceType": "t3.medium", "desiredCapacity": 1, "privateNetworking": True}
        return {
            "managedNodeGroups": [group | {"name": "managed", "labels": {"stage": stage}}],
            "nodeGroups": [group | {"name": "own"}],
        }

    yield Trial(
        "EksClusterConfig",
        name,
        {"metadata": {"name": name, "region": region}, "iam": {"withOIDC": True}, **groups("created")},
        {"vpc": {"clusterEndpoints": {"privateAccess": True}}, **groups("edited")},
        "an EKS control plane, two t3.medium nodes, and a NAT gateway with its address in a new VPC",
    )


def google_trials(name: str, aws_cluster: Json | None) -> Iterator[Trial]:
    # A fleet default would reach every cluster that joins meanwhile, so the feature has only labels.
    yield Trial(
        "HubFeature",
        name,
        {"name": "configmanagement", "location": "global", "labels": {"stage": "created"}},
        {"labels": {"stage": "edited"}},
        "Config Sync enabled for the project's fleet, on no cluster",
    )
    if aws_cluster:
        yield Trial(
            "AwsCluster",
            name,
            {field: value for field, value in aws_cluster.items() if field not in ("name", "project")},
            {"description": f"Edited by {name}"},
            "a GKE control plane, with three EC2 instances and a load balancer in the manifest's AWS account",
        )
