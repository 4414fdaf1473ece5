"""EksClusterConfig: its status and its connection Secret."""

import base64
from collections.abc import Iterator, Mapping
from typing import cast

import yaml

from clusterwright.engine.cloud import Json, Place
from clusterwright.engine.context import Scope
from clusterwright.engine.documents import dig, nest
from clusterwright.engine.graph import Graph
from clusterwright.engine.kind import Export, Kind
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config import nodes
from clusterwright.kinds.eks_cluster_config.blueprint import Blueprint, compose
from clusterwright.kinds.eks_cluster_config.cluster import settings as s
from clusterwright.kinds.eks_cluster_config.cluster.protection import FLAG
from clusterwright.kinds.eks_cluster_config.export import as_file
from clusterwright.kinds.eks_cluster_config.export.source import Source
from clusterwright.kinds.eks_cluster_config.model import Parameters
from clusterwright.kinds.eks_cluster_config.parts.eks import find_cluster
from clusterwright.kinds.eks_cluster_config.parts.services import eks
from clusterwright.kinds.eks_cluster_config.parts.tags import STACK_TAG


class EksClusterConfig(Kind[Parameters]):
    model = Parameters

    def place(self, for_provider: Json, object_name: str) -> Place:
        return Place(for_provider["metadata"]["region"], for_provider["metadata"]["name"])

    def compose(self, parameters: Parameters, scope: Scope) -> Graph:
        return compose(parameters, scope)

    def report(self, graph: Graph, scope: Scope) -> Json:
        blueprint, live = cast(Blueprint, graph), scope.live(graph.root)
        cluster, network = live.raw, blueprint.network

        def id_of(part: Resource | None) -> str | None:
            # A part that could not be read just now keeps the id that others have built on.
            record = scope.inventory.get(part.key) if part else None
            result = scope.results.get(part.key) if part else None
            return (result.live.id if result and result.live else record and record.id) or None

        def subnet_ids(*, public: bool) -> list[str] | None:
            return [
                name for each in network.subnets if each.public == public and (name := id_of(each.resource))
            ] or None

        accounts = [
            {"namespace": namespace, "name": name, "roleARN": id_of(role)}
            for (namespace, name), role in blueprint.account_roles.items()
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
                "sharedNodeSecurityGroupID": id_of(blueprint.site.shared_group),
                "publicSubnetIDs": subnet_ids(public=True),
                "privateSubnetIDs": subnet_ids(public=False),
                "serviceAccounts": accounts or None,
                "nodeGroups": nodes.status(blueprint.node_parts, scope) or None,
                "metadata.name": scope.name,
                "metadata.region": scope.cloud.region,
                "availabilityZones": list(network.zones) or None,
                "vpc.id": dig(cluster, "resourcesVpcConfig.vpcId"),
                "vpc.cidr": network.cidr or None,
                "iam.serviceRoleARN": cluster["roleArn"],
                s.SERVICE_CIDR: dig(cluster, s.API_PATHS[s.SERVICE_CIDR]),
            }
        )

    def connection(self, graph: Graph, scope: Scope) -> Mapping[str, str] | None:
        cluster = scope.live(graph.root).raw
        if not (cluster.get("endpoint") and (authority := dig(cluster, "certificateAuthority.data"))):
            return None
        return {
            "endpoint": cluster["endpoint"],
            "clusterCA": base64.b64decode(authority).decode(),
            "kubeconfig": _kubeconfig(scope.name, scope.cloud.region, cluster["endpoint"], authority),
        }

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
    """It holds no token: whoever uses it signs in as themselves, and it never expires."""
    token_command = {
        "apiVersion": "client.authentication.k8s.io/v1beta1",
        "command": "aws",
        "args": ["eks", "get-token", "--region", region, "--cluster-name", name, "--output", "json"],
    }
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [
            {"name": name, "cluster": {"server": endpoint, "certificate-authority-data": authority}}
        ],
        "users": [{"name": name, "user": {"exec": token_command}}],
        "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
        "current-context": name,
    }
    return yaml.safe_dump(config, sort_keys=False)
