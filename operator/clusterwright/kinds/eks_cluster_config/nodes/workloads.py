"""A cluster's nodes and pods, as its API server lists them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Fault
from clusterwright.engine.reader import Reader
from clusterwright.jsontypes import Json

MIRROR = "kubernetes.io/config.mirror"
OUT_OF_REACH = "the operator cannot reach the cluster's API server, so AWS would end nodes without a drain"


@dataclass(frozen=True)
class Workloads:
    nodes: Sequence[Json]
    pods_by_node: Mapping[str, Sequence[Json]]  # Those that run or wait to. Unscheduled ones are under "".

    @classmethod
    def read(cls, api: ClusterApi, reader: Reader) -> Self:
        pods = defaultdict(list)
        for pod in reader.items(api.objects("pods").list(), "items"):
            if not (has_ended(pod) or "deletionTimestamp" in pod["metadata"]):
                pods[pod["spec"].get("nodeName", "")].append(pod)
        return cls(list_nodes(api, reader), pods)

    def on(self, node: Json | None) -> Sequence[Json]:
        return self.pods_by_node.get(node["metadata"]["name"], ()) if node else ()

    @property
    def unscheduled(self) -> Sequence[Json]:
        return self.pods_by_node.get("", ())


def list_nodes(api: ClusterApi, reader: Reader) -> list[Json]:
    return reader.items(api.objects("nodes").list(), "items")


def instance_id(node: Json) -> str:
    return str(dig(node, "spec.providerID") or "").rpartition("/")[2]


def is_ready(node: Json | None) -> bool:
    conditions = dig(node, "status.conditions") or ()
    return any((each["type"], each["status"]) == ("Ready", "True") for each in conditions)


def takes_pods(node: Json | None) -> bool:
    return is_ready(node) and not dig(node, "spec.unschedulable")


def has_ended(pod: Json) -> bool:
    return dig(pod, "status.phase") in ("Succeeded", "Failed")


def must_move(pod: Json) -> bool:
    """False for a pod that belongs to its node."""
    metadata = pod["metadata"]
    return not (
        any(owner["kind"] == "DaemonSet" for owner in metadata.get("ownerReferences", ()))
        or MIRROR in metadata.get("annotations", {})
        or has_ended(pod)
    )


def pod_name(pod: Json) -> str:
    return f"{pod['metadata']['namespace']}/{pod['metadata']['name']}"


def is_out_of_reach(error: Exception, cluster: Json) -> bool:
    """Whether another try would not get the operator into the API server."""
    denied = isinstance(error, CloudError) and error.fault is Fault.DENIED
    return denied or is_behind_private_endpoint(error, cluster)


def is_behind_private_endpoint(error: Exception, cluster: Json) -> bool:
    """Whether the API server's silence is for good, as the operator runs outside the cluster's VPC."""
    silent = isinstance(error, CloudError) and error.fault is Fault.UNAVAILABLE
    return silent and not dig(cluster, "resourcesVpcConfig.endpointPublicAccess")
