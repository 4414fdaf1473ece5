"""What is known of a kind before its code is imported.

Each kind's folder has an `entry.py` that defines `ENTRY`. Every command imports all of those, so they import
nothing heavy: no model, no SDK and no other module of their kind.
"""

from __future__ import annotations

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from clusterwright.jsontypes import Json
from clusterwright.kinds.links import Link, Output
from clusterwright.names import GROUP, VERSION
from clusterwright.refs import ApiKind

if TYPE_CHECKING:
    from clusterwright.engine.kind import AnyKind
    from clusterwright.engine.steps import Step


@dataclass(frozen=True)
class Entry:
    name: str  # Its `Kind` in the folder's kind.py has this name too.
    cloud: Literal["aws", "gcp"]  # The block of a ProviderConfig that it uses.
    plural: str = ""  # Only if it is not the lower-case name with an s.
    protected: bool = True  # The default of deletionProtection.
    default_region: str | None = None  # Where `import` looks when it is given no region.
    links: Sequence[Link] = ()
    outputs: Mapping[str, Output] = field(default_factory=dict)
    # The status.atProvider that a plan assumes of a resource that it creates. Each output needs a value.
    once_created: Json = field(default_factory=dict)
    # Takes status.atProvider and the steps of a plan, and gives the fields that those steps will change.
    once_updated: Callable[[Json, Sequence[Step]], Json] | None = None
    package: str = ""  # Its folder. The catalog fills this in.

    @cached_property
    def api(self) -> ApiKind:
        return ApiKind(GROUP, VERSION, self.name, irregular_plural=self.plural)

    @cached_property
    def kind(self) -> AnyKind:
        module = importlib.import_module(f"clusterwright.kinds.{self.package}.kind")
        kind: AnyKind = getattr(module, self.name)()
        return kind
