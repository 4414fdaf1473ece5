"""How one installation is set up."""

from collections.abc import Sequence
from dataclasses import dataclass

from clusterwright.clouds.budget import DEFAULT_CALLS_PER_SECOND
from clusterwright.engine.request import DEFAULT_CONSISTENCY_WINDOW, DEFAULT_POLL

DEFAULT_NAMESPACE = "clusterwright-system"


@dataclass(frozen=True, kw_only=True)
class Options:
    installation: str
    namespace: str = DEFAULT_NAMESPACE
    secret_namespaces: Sequence[str] = ()  # Empty means all.
    allowed_endpoints: Sequence[str] = ()
    selector: str | None = None
    take_over_from: Sequence[str] = ()
    observe_only: bool = False
    poll: float = DEFAULT_POLL
    consistency_window: float = DEFAULT_CONSISTENCY_WINDOW
    calls_per_second: float = DEFAULT_CALLS_PER_SECOND
