"""EksClusterConfig: its status and its connection Secret."""

import base64
import copy
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from clusterwright.clouds.aws.calls import eks
from clusterwright.clouds.kubeconfig import exec_kubeconfig
from clusterwright.engine.cloud import Place
from clusterwright.engine.context import Scope
from clusterwright.engine.documents import dig, nest
from clusterwright.engine.graph import Graph
from clusterwright.engine.kind import Connection, Export, Kind
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Resource
from clusterwright.engine.summary import Summary
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config import settings as s
from clusterwright.kinds.eks_cluster_config.cluster.protection import FLAG
from clusterwright.kinds.eks_cluster_config.discovery import discover
from clusterwright.kinds.eks_cluster_config.export import as_file
from clusterwright.kinds.eks_cluster_config.export.source import Source
from clusterwright.kinds.eks_cluster_config.facts import Facts
from clusterwright.kinds.eks_cluster_config.graph import ClusterGraph, build
from clusterwright.kinds.eks_cluster_config.model import Parameters
from clusterwright.kinds.eks_cluster_config.nodes.report import group_status
from clusterwright.kinds.eks_cluster_config.part_types import PART_TYPES
from clusterwright.kinds.eks_cluster_config.parts.eks import CLUSTER_KEY, find_cluster
from clusterwright.kinds.eks_cluster_config.parts.tags import STACK_TAG
from clusterwright.kinds.eks_cluster_config.safeguards import EksSafeguards
from clusterwright.kinds.eks_cluster_config.spec import Spec
from clusterwright.kinds.eks_cluster_config.summary import summarize, upgrade_notes


class EksClusterConfig(Kind[Parameters, Facts]):
    model = Parameters
    safeguards = EksSafeguards()
    part_types = PART_TYPES

    def migrate(self, status: Json) -> Json:
        """Version 0.1.0 kept the safeguards among the choices, and the upgrade in a part of its own."""
        if dig(status, f"parts.{CLUSTER_KEY}.type"):
            return status
        status = copy.deepcopy(status)
        parts = status.get("parts", {})
        if guarded := status.get("chosen", {}).pop("safeguards", None):
            status["guarded"] = guarded
        if operation := parts.pop("upgrade", {}).get("operation"):
            parts.setdefault(CLUSTER_KEY, {})["operation"] = operation
        # It refused the edits that now replace a managed group.
        is_ours = dig(parts, f"{CLUSTER_KEY}.id")
        if is_ours and any(entry.get("impact") == "refused" for entry in status.get("plan", ())):
            status["refusedGeneration"] = status["observedGeneration"]
        return status

    def place(self, for_provider: Json, object_name: str) -> Place:
        return Place(for_provider["metadata"]["region"], for_provider["metadata"]["name"])

    def discover(self, spec: Parameters, scope: Scope) -> Facts:
        return discover(Spec(spec), scope)

    def build(self, spec: Parameters, facts: Facts) -> Graph:
        return build(Spec(spec), facts)

    def summarize(self, spec: Parameters, graph: Graph, part: Resource, params: Mapping[str, Any]) -> Summary:
        assert isinstance(graph, ClusterGraph)
        return summarize(Spec(spec), graph, part, params)

    def plan_notes(self, graph: Graph, scope: Scope) -> Iterator[str]:
        assert isinstance(graph, ClusterGraph)
        return upgrade_notes(graph, scope)

    def report(self, graph: Graph, scope: Scope) -> Json:
        assert isinstance(graph, ClusterGraph)
        live, network = scope.live(graph.root), graph.network
        cluster = live.raw

        def id_of(part: Resource | None) -> str | None:
            # A part that could not be read just now keeps the id that others have built on.
            return (part and scope.known_id(part.key)) or None

        def subnet_ids(*, public: bool) -> list[str] | None:
            return [
                name for each in network.subnets if each.public == public and (name := id_of(each.resource))
            ] or None

        accounts = [
            {"namespace": namespace, "name": name, "roleARN": id_of(role)}
            for (namespace, name), role in graph.account_roles.items()
        ]
        return nest(
            {
                "state": live.state,
                "arn": live.id,
                "endpoint": cluster.get("endpoint"),
                "certificateAuthorityData": dig(cluster, "certificateAuthority.data"),
                "stackName": cluster.get("tags", {}).get(STACK_TAG),
                "version": cluster["version"],
                "oidcIssuer": dig(cluster, "identity.oidc.issuer"),
                "clusterSecurityGroupID": dig(cluster, "resourcesVpcConfig.clusterSecurityGroupId"),
                "sharedNodeSecurityGroupID": id_of(graph.shared_group),
                "publicSubnetIDs": subnet_ids(public=True),
                "privateSubnetIDs": subnet_ids(public=False),
                "serviceAccounts": accounts or None,
                "nodeGroups": group_status(graph.node_parts, scope) or None,
                "metadata.name": scope.name,
                "metadata.region": scope.cloud.region,
                "availabilityZones": list(network.zones) or None,
                "vpc.id": dig(cluster, "resourcesVpcConfig.vpcId"),
                "vpc.cidr": network.cidr or None,
                "iam.serviceRoleARN": cluster["roleArn"],
                s.SERVICE_CIDR: dig(cluster, s.API_PATHS[s.SERVICE_CIDR]),
            }
        )

    def connection(self, graph: Graph, scope: Scope) -> Connection | None:
        cluster = scope.live(graph.root).raw
        if not (cluster.get("endpoint") and (authority := dig(cluster, "certificateAuthority.data"))):
            return None
        details = {
            "endpoint": cluster["endpoint"],
            "clusterCA": base64.b64decode(authority).decode(),
            "kubeconfig": _kubeconfig(scope.name, scope.cloud.region, cluster["endpoint"], authority),
        }
        return Connection(details)

    def defaults(self, graph: Graph, scope: Scope) -> Json:
        cluster = scope.live(graph.root).raw
        return nest(
            {s.VERSION: cluster["version"], s.SERVICE_CIDR: dig(cluster, s.API_PATHS[s.SERVICE_CIDR])}
        )

    def export(self, reader: Reader, name: str | None) -> Iterator[Export]:
        for each in [name] if name else reader.items(eks.list_clusters(), "clusters"):
            cluster = find_cluster(reader, each)
            if cluster and cluster["status"] != "DELETING":
                source = Source(reader, cluster)
                yield Export(each, cluster["arn"], as_file(source), source.omissions, bool(cluster.get(FLAG)))


def _kubeconfig(name: str, region: str, endpoint: str, authority: str) -> str:
    token_command = {
        "apiVersion": "client.authentication.k8s.io/v1beta1",
        "command": "aws",
        "args": ["eks", "get-token", "--region", region, "--cluster-name", name, "--output", "json"],
    }
    return yaml.safe_dump(exec_kubeconfig(name, endpoint, authority, token_command), sort_keys=False)
