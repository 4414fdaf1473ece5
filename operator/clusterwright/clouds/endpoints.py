"""Which addresses a ProviderConfig may have credentials sent to.

Its author chooses both the Secret and the endpoint, and need not be allowed to read that Secret.
"""

import os
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from clusterwright.engine.errors import Refused

# Narrower than any URL parser, so that none of them can find another host in the same text.
URL = re.compile(r"(https?)://([A-Za-z0-9._-]+|\[[0-9A-Fa-f:]+\])(?::([0-9]{1,5}))?(/\S*)?")
VARIABLES = re.compile(r"AWS_ENDPOINT_URL(_\w+)?|GOOGLE_ENDPOINT_URL")
PORTS = {"https": 443, "http": 80}


class Origin(NamedTuple):
    scheme: str
    host: str
    port: int

    @classmethod
    def of(cls, url: str) -> "Origin | None":
        if not (found := URL.fullmatch(url)):
            return None
        return cls(found[1], found[2].lower(), int(found[3] or PORTS[found[1]]))

    @classmethod
    def of_option(cls, value: str) -> "Origin":
        """A bare host means HTTPS. Raises ValueError."""
        url = (value if "://" in value else f"https://{value}").removesuffix("/")
        if url.count("/") != 2 or (origin := cls.of(url)) is None:
            raise ValueError(f"{value} is not of the form [http://]HOST[:PORT], with no path or wildcard")
        return origin

    def __str__(self) -> str:
        port = "" if self.port == PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{self.host}{port}"


class AllowedEndpoints:
    """Those that are listed, and those in this process's own environment."""

    def __init__(self, listed: Iterable[str]) -> None:
        own = [Origin.of(url) for name, url in os.environ.items() if VARIABLES.fullmatch(name)]
        self._origins = {*map(Origin.of_option, listed), *own}

    def check(self, field: str, url: str, is_api_host: Callable[[str], bool]) -> None:
        """`is_api_host` knows the cloud's own hosts, which are always allowed."""
        if (origin := Origin.of(url)) is None:
            raise Refused(f"{field} must have the form https://HOST[:PORT][/PATH], with an ASCII host")
        if origin in self._origins or (origin == ("https", origin.host, 443) and is_api_host(origin.host)):
            return
        raise Refused(
            f"{field} would send credentials to {origin}, which is not allowed; if you trust that host, "
            f"give clusterwright --allow-endpoint={origin} (in the chart, list it in allowedEndpoints)"
        )
