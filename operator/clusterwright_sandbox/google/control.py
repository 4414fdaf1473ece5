"""Control routes that stage outside changes and trouble, and Google's share of the inventory."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field, StringConstraints

from clusterwright_sandbox.core import Arguments, Json, World
from clusterwright_sandbox.core.documents import merge
from clusterwright_sandbox.google.auth import Restrictions
from clusterwright_sandbox.google.errors import require
from clusterwright_sandbox.google.front import Google
from clusterwright_sandbox.google.operations import Failure
from clusterwright_sandbox.google.projects import Name

if TYPE_CHECKING:
    from clusterwright_sandbox.google.lifecycle import Resources


class Named(Arguments):
    name: str


class Change(Named):
    fields: Json = Field(default_factory=dict)


class Dependents(Named):
    present: bool = True


class ProjectChange(Arguments):
    project: str = "demo"
    disabled_services: list[str] | None = None
    unreachable_regions: list[str] | None = None
    misrouted_services: list[str] | None = None


class Versions(Arguments):
    versions: dict[Annotated[str, StringConstraints(pattern=r"^[0-9]+\.[0-9]+\.[0-9]+-gke\.[0-9]+$")], bool]


class Control:
    def __init__(self, google: Google) -> None:
        self.google, self.state = google, google.state

    def _locate(self, text: str) -> tuple["Resources", Name]:
        name, kinds = self.state.projects.parse(text), self.google.methods.kinds
        require(name.id and name.kind in kinds, "name", f"must name one of {', '.join(kinds)}")
        return kinds[name.kind], name

    def read(self, args: Json) -> Json:
        kind, name = self._locate(Named(**args).name)
        return {**kind.existing(name), "name": name.text()}

    def change(self, args: Json) -> Json:
        change = Change(**args)
        kind, name = self._locate(change.name)
        kind.put(name, merge(name.find(), change.fields))
        return self.read({"name": change.name})

    def remove(self, args: Json) -> None:
        kind, name = self._locate(Named(**args).name)
        kind.existing(name)
        kind.remove(name)

    def race(self, args: Json) -> None:
        change = Change(**args)
        self.state.racing_creates[self._locate(change.name)[1]] = change.fields

    def dependents(self, args: Json) -> None:
        staged = Dependents(**args)
        _, name = self._locate(staged.name)
        (self.state.depended_on.add if staged.present else self.state.depended_on.discard)(name)

    def read_policy(self, args: Json) -> Json:
        return self.google.methods.features.policies.current(self._locate(Named(**args).name)[1])

    def set_policy(self, args: Json) -> Json:
        change, features = Change(**args), self.google.methods.features
        policy = features.schemas.parse("Policy", change.fields)
        return features.policies.put(self._locate(change.name)[1], policy)

    def project(self, args: Json) -> Json:
        change = ProjectChange(**args)
        project = self.state.projects.get(change.project)
        for setting, value in change.model_dump(exclude={"project"}, exclude_none=True).items():
            setattr(project, setting, value)
        return {key: value for key, value in vars(project).items() if key != "resources"}

    def principal(self, args: Json) -> None:
        restrictions = Restrictions(**args)
        self.google.auth.restrictions[restrictions.principal] = restrictions

    def inventory(self) -> Json:
        """The names of everything that exists, by collection."""
        found: Json = {}
        for project in self.state.projects.by_number.values():
            for (location, collection), resources in project.resources.items():
                for name in (Name(project, location, collection, key) for key in resources):
                    found.setdefault(name.kind, []).append(name.text())
        return {kind: sorted(names) for kind, names in found.items()}


def install(world: World, google: Google) -> None:
    control, operations = Control(google), google.state.operations
    world.inventories["google"] = control.inventory
    world.control("GET", "/google/resource", control.read)
    world.control("POST", "/google/resource", control.change)
    world.control("DELETE", "/google/resource", control.remove)
    world.control("GET", "/google/policy", control.read_policy)
    world.control("POST", "/google/policy", control.set_policy)
    world.control("POST", "/google/race", control.race)
    world.control("POST", "/google/dependents", control.dependents)
    world.control("POST", "/google/project", control.project)
    world.control("POST", "/google/principal", control.principal)
    world.control(
        "POST", "/google/versions", lambda args: google.state.versions.update(Versions(**args).versions)
    )
    world.control("POST", "/google/failures", lambda args: operations.failures.append(Failure(**args)))
    world.control("DELETE", "/google/failures", lambda _: operations.failures.clear())
    world.control("DELETE", "/google/operations", lambda _: operations.known.clear())
