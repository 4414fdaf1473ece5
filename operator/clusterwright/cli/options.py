"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer

from clusterwright.clouds.endpoints import Origin


def _check_endpoints(values: list[str] | None) -> list[str] | None:
    try:
        return [str(Origin.of_option(value)) for value in values or ()]
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


AllowEndpoint = Annotated[
    list[str] | None,
    typer.Option(
        metavar="HOST",
        callback=_check_endpoints,
        help="Let a ProviderConfig send credentials to this host, port and scheme. Repeat for each.",
    ),
]


class FailOn(StrEnum):
    """Each takes in those before it."""

    DESTRUCTIVE = "destructive"
    DISRUPTIVE = "disruptive"
