"""Projects, and the names of the resources in them."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.google.errors import invalid

_NAME = re.compile(
    r"projects/([^/]+)/locations/([^/]+)/((?:awsClusters/[^/]+/(?=awsNodePools))?[a-zA-Z]+)(?:/([^/]+))?"
)


def project_number(project_id: str) -> str:
    if project_id == "demo":
        return "123456789012"
    digest = int.from_bytes(hashlib.sha256(project_id.encode()).digest())
    return str(10**11 + digest % (9 * 10**11))


@dataclass(eq=False)
class Project:
    id: str
    number: str
    disabled_services: list[str] = field(default_factory=list)
    unreachable_regions: list[str] = field(default_factory=list)
    misrouted_services: list[str] = field(default_factory=list)
    # By location and collection, then by id.
    resources: defaultdict[tuple[str, str], dict[str, Json]] = field(
        default_factory=lambda: defaultdict(dict)
    )


class Name(NamedTuple):
    """A resource's name, equal whether its project was given by id or by number. A collection has no id."""

    project: Project
    location: str
    collection: str
    id: str = ""

    @property
    def kind(self) -> str:
        return self.collection.rpartition("/")[2]

    @property
    def siblings(self) -> dict[str, Json]:
        return self.project.resources[self.location, self.collection]

    def find(self) -> Json | None:
        return self.siblings.get(self.id)

    def text(self, *, uses_project_number: bool = False) -> str:
        project = self.project.number if uses_project_number else self.project.id
        return f"projects/{project}/locations/{self.location}/{self.collection}/{self.id}".rstrip("/")


class Projects:
    """Every project exists. One first met by its number goes by that until its id is used."""

    def __init__(self) -> None:
        self.by_number: dict[str, Project] = {}
        self.get("demo")

    def get(self, reference: str) -> Project:
        number = reference if reference.isdigit() else project_number(reference)
        if number not in self.by_number:
            self.by_number[number] = Project(reference, number)
        elif reference != number:
            self.by_number[number].id = reference
        return self.by_number[number]

    def parse(self, text: str, field: str = "name") -> Name:
        if not (match := _NAME.fullmatch(text)):
            raise invalid(field, f'invalid value for field {field}: "{text}" is not a resource name')
        return Name(self.get(match[1]), match[2], match[3], match[4] or "")
