"""Builds calls in boto3's spelling: `kafka.delete_cluster(ClusterArn=arn)`.

Any AWS service can be imported from here, with an underscore for each hyphen in its name. mypy reads it from
the stub of that name, which `make generate` writes from botocore's model for the operations that the source
uses. A stub also has the shapes that those operations take, such as `ec2.Tag`, for use in annotations. None
of this is loaded at run time, where a service builds whichever call it is asked for.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from clusterwright.engine.cloud import Call
from clusterwright.engine.documents import without_none


@dataclass(frozen=True)
class Service:
    name: str

    def __getattr__(self, operation: str) -> object:
        if operation[0].isupper():
            return dict  # It names a shape.

        def build(**params: object) -> Call:
            """None values are left out, at any depth."""
            return Call(self.name, operation, without_none(params))

        return build


if not TYPE_CHECKING:  # Otherwise mypy would accept a service that has no stub.

    def __getattr__(name: str) -> Service:
        if not name[0].islower():
            raise AttributeError(name)
        return Service(name.replace("_", "-"))
