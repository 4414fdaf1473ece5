"""GKE Hub and GKE Multi-Cloud. Google's definitions are loaded by the first call that needs them."""

from clusterwright_sandbox.core import World
from clusterwright_sandbox.google import control
from clusterwright_sandbox.google.front import Google
from clusterwright_sandbox.google.switches import Switch
from clusterwright_sandbox.google.tls import TlsListener

DURATIONS = {
    "gkehub.create": (1.0, "A feature is ENABLING, or a membership CREATING."),
    "gkehub.update": (0.5, "A feature or membership is UPDATING."),
    "gkehub.delete": (0.5, "A feature is DISABLING, or a membership DELETING."),
    "gkemulticloud.create": (2.0, "An AWS cluster or node pool is PROVISIONING."),
    "gkemulticloud.update": (1.0, "An AWS cluster or node pool is RECONCILING."),
    "gkemulticloud.delete": (1.0, "An AWS cluster or node pool is STOPPING."),
    "google.list_lag": (3.0, "Under google.stale_lists, a new resource is missing from lists."),
}
QUOTAS = {
    "google.awsClusters": "AWS clusters per project (Google allows 20).",
    "google.awsNodePools": "Node pools per AWS cluster (Google allows 10).",
    "google.memberships": "Memberships per project (Google allows 250 global ones).",
}


def install(world: World) -> None:
    world.declare(DURATIONS, {switch.key: (False, f"{switch.value}.") for switch in Switch}, QUOTAS)
    google = Google(world)
    world.clouds.append(google)
    control.install(world, google)
    listener = TlsListener(world)
    world.control("POST", "/google/https", listener.open)
    world.on_stop.append(listener.close)
