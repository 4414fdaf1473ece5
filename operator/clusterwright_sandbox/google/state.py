"""What the Google APIs share, and the form in which a request reaches them."""

from dataclasses import dataclass

from clusterwright_sandbox.core import Json, World
from clusterwright_sandbox.google.operations import Operations
from clusterwright_sandbox.google.projects import Name, Projects
from clusterwright_sandbox.google.switches import Switch

# The sandbox's own list. False marks a version that is an upgrade target but cannot be created.
VERSIONS = {
    "1.28.14-gke.200": False,
    "1.29.8-gke.1800": True,
    "1.30.3-gke.100": True,
    "1.30.9-gke.100": True,
    "1.31.1-gke.1800": False,
    "1.31.6-gke.200": True,
    "1.32.4-gke.200": True,
    "1.33.4-gke.900": True,
}


@dataclass(frozen=True)
class Rpc:
    """A request that has passed authentication and the API's definition."""

    name: Name
    query: Json
    body: Json
    principal: str
    body_was_empty: bool
    stale: bool


class State:
    def __init__(self, world: World) -> None:
        self.world = world
        self.projects = Projects()
        self.operations = Operations(world)
        self.versions = dict(VERSIONS)
        self.previous: dict[Name, Json | None] = {}  # Each resource before its last change, for stale reads.
        self.racing_creates: dict[
            Name, Json
        ] = {}  # What someone else creates just ahead of the next create call.
        self.depended_on: set[Name] = set()

    def on(self, switch: Switch) -> bool:
        return self.world.switches[switch.key]
