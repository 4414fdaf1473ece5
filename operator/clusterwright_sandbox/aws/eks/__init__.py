"""Amazon EKS: its API, the nodes that join its clusters, and each cluster's Kubernetes endpoint."""

from pydantic import Field

from clusterwright_sandbox.aws import compute
from clusterwright_sandbox.aws.compute.region import Region
from clusterwright_sandbox.aws.eks import control, managed_scaling
from clusterwright_sandbox.aws.eks.kubernetes.server import Endpoint
from clusterwright_sandbox.aws.eks.model import HANDLERS, Cluster, invalid
from clusterwright_sandbox.aws.eks.service import Eks
from clusterwright_sandbox.aws.front import aws_of
from clusterwright_sandbox.aws.restjson import RestJson
from clusterwright_sandbox.core import Arguments, Json, World

# The sandbox's seconds, AWS's seconds, and the meaning.
DURATIONS = {
    "eks.create": (1.5, 540, "A cluster is CREATING."),
    "eks.delete": (1, 420, "A cluster is DELETING."),
    "eks.update": (0.5, 30, "A quick update, such as logging or a node group's sizes."),
    "eks.update_network": (1, 360, "An update of endpoints, subnets, Auto Mode or identity providers."),
    "eks.upgrade": (1.5, 600, "An upgrade by one minor version, or turning encryption on."),
    "eks.updating_lag": (0.2, 10, "With eks.updating_shows_late, an update runs but the status is ACTIVE."),
    "eks.node_group": (0.8, 180, "The least time in which a managed group is made, rolled or deleted."),
    "eks.fargate": (0.6, 180, "A Fargate profile is CREATING or DELETING."),
    "eks.addon": (0.3, 45, "An add-on is created, updated or deleted."),
    "eks.join_timeout": (150, 900, "A managed group waits for its nodes before NodeCreationFailure."),
    "eks.drain_timeout": (30, 900, "A managed group tries evictions before PodEvictionFailure."),
    "eks.poll": (0.2, 5, "Between EKS's own looks at nodes that it is waiting for."),
    "kubernetes.pod_stop": (0.2, 30, "An evicted pod is terminating."),
    "kubernetes.balancer_delete": (0.2, 10, "A controller reacts to a deleted Service or Ingress."),
}
SWITCHES = {
    "eks.updating_shows_late": (True, "The status stays ACTIVE for the first part of an update."),
    "eks.upgrade_needs_matching_groups": (True, "An upgrade is refused while a managed group is behind."),
    "eks.update_blocks_parts": (False, "While a cluster updates, writes to its parts are refused too."),
    "eks.self_managed_addons_conflict": (True, "An add-on over a self-managed copy fails without OVERWRITE."),
    "eks.hides_parts_unless_up": (False, "Add-ons and access cannot be read unless the cluster serves."),
    "eks.checks_token_length": (False, "A request token must have 33 to 126 characters."),
    "eks.private_endpoints_unreachable": (False, "A cluster without public access drops connections."),
}
QUOTAS = {
    "eks.clusters": "Clusters per account and region.",
    "eks.node_groups": "Managed node groups per cluster.",
}


class RealDurations(Arguments):
    scale: float = Field(gt=0)


def _contents(cluster: Cluster) -> Json:
    for group in cluster.node_groups.values():
        managed_scaling.observe(cluster, group)
    held: Json = {name: [part.record for part in parts] for name, parts in cluster.parts().items()}
    held["access_entries"] = [
        entry.record | {"policies": entry.policies} for entry in cluster.access_entries.values()
    ]
    for index, record in enumerate(held["node_groups"]):
        if template := record["launchTemplate"]:
            stored = cluster.region.templates.get(template["id"])
            is_latest = stored and template["version"] == str(max(stored.versions))
            held["node_groups"][index] = record | {
                "launchTemplate": template | ({"version": "the latest"} if is_latest else {})
            }
    held["service_accounts"] = [
        {key: account["metadata"].get(key) for key in ("namespace", "name", "labels", "annotations")}
        for account in cluster.objects.items("serviceaccounts")
    ]
    return cluster.record | held


def install(world: World) -> None:
    world.declare(DURATIONS, SWITCHES, QUOTAS)
    eks = Eks(world)
    parts = (
        "clusterName",
        "name",
        "nodegroupName",
        "fargateProfileName",
        "addonName",
        "principalArn",
        "resourceArn",
    )
    aws_of(world).services["eks"] = RestJson(
        "eks",
        dict.fromkeys(HANDLERS, eks.handle),
        invalid=lambda message, _: invalid(message),
        resource=parts,
    )
    endpoint = Endpoint(world, eks.address, eks.by_id)
    world.simulators |= {"eks": eks, "kubernetes": endpoint}
    world.on_start.append(endpoint.start)
    world.on_stop.append(endpoint.stop)
    control.add_routes(eks)

    def use_real_durations(args: Json) -> Json:
        real = {name: float(seconds) for name, (_, seconds, _) in (compute.DURATIONS | DURATIONS).items()}
        world.durations.update(real | {"scale": RealDurations(**args).scale})
        return real

    def clusters(region: Region) -> Json:
        eks_region = eks.regions.get((region.account, region.name))
        return (
            {name: _contents(cluster) for name, cluster in eks_region.clusters.items()} if eks_region else {}
        )

    world.control("POST", "/eks/real-durations", use_real_durations)
    world.inventories["eks"] = lambda: compute.snapshot(world, clusters)
