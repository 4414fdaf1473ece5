"""Assembles each kind from its facts, its overlay, its catalog entry and the shared envelope."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from clusterwright.kinds.catalog import CATALOG
from clusterwright.kinds.entry import Entry
from clusterwright.names import own_kind
from crds.generator import emptying
from crds.generator.fields import Field, SchemaError, parse
from crds.generator.notation import Node, expand, merge, read

ROOT = Path(__file__).parents[2]
SCHEMAS = ROOT / "crds" / "schemas"
GROUP = "clusterwright.io"
VERSION = "v1alpha1"
# Far above what any cloud reports. Rules may only walk lists that have a bound.
LIVE_LIST_LIMIT = 1024


@dataclass(frozen=True)
class Kind:
    name: str
    slug: str
    doc: str
    columns: dict[str, str]
    model_path: str
    spec: Field
    status: Field
    entry: Entry | None  # Only managed kinds have one.

    @property
    def plural(self) -> str:
        return (self.entry.api if self.entry else own_kind(self.name)).plural

    @property
    def parameters(self) -> Field | None:
        """`spec.forProvider`, which only managed kinds have."""
        return self.spec.children.get("forProvider")

    @property
    def memory(self) -> dict[str, Field]:
        """What it remembers between passes, by the name of each model."""
        parts = self.status.children.get("parts")
        notes = parts.innermost.children.get("notes") if parts else None
        found = {"Chosen": self.status.children.get("chosen"), "Notes": notes}
        return {name: each for name, each in found.items() if each}


def load_kinds(schemas: Path = SCHEMAS, catalog: Mapping[str, Entry] = CATALOG) -> list[Kind]:
    envelope = read(schemas / "envelope.yaml")
    return [_load(path, envelope, catalog) for path in sorted(schemas.glob("*.overlay.yaml"))]


def _load(path: Path, envelope: Node, catalog: Mapping[str, Entry]) -> Kind:
    slug = path.name.removesuffix(".overlay.yaml")
    overlay = read(path)
    definitions = envelope["definitions"] | overlay.get("definitions", {})
    entry = catalog.get(overlay["kind"])
    if "forProvider" in overlay:
        if entry is None:
            raise SchemaError(f"{slug}: no kinds/*/entry.py defines {overlay['kind']}")
        facts_path = path.with_name(f"{slug}.facts.yaml")
        facts = read(facts_path) if facts_path.exists() else {}
        wanted, live = (
            merge(facts.get(part, {}), expand(overlay[part], definitions))
            for part in ("forProvider", "atProvider")
        )
        live = merge(_live_values(parse(wanted, f"{slug}: forProvider")), live)
        shared, own = (expand(source.get("spec", {}), definitions) for source in (envelope, overlay))
        if "default" in own.get(".deletionProtection", {}):
            raise SchemaError(f"{slug}: the default of deletionProtection is `protected` in entry.py")
        spec = merge(shared, own)
        spec = merge(spec, {".forProvider": wanted, ".deletionProtection": {"default": entry.protected}})
        status = merge(expand(envelope["status"], definitions), {".atProvider": live})
        status = merge(status, expand(_memory(overlay), definitions))
        columns = envelope["columns"] | overlay.get("columns", {})
    else:
        spec, status = (expand(overlay[part], definitions) for part in ("spec", "status"))
        columns = overlay["columns"]
    spec_field = parse(spec, f"{slug}: spec")
    emptying.mark(spec_field)
    return Kind(
        name=overlay["kind"],
        slug=slug,
        doc=overlay["doc"],
        columns=columns,
        model_path=overlay["model"],
        spec=spec_field,
        status=parse(status, f"{slug}: status"),
        entry=entry,
    )


def _memory(overlay: Node) -> Node:
    """The places in status for what the engine remembers on this kind's behalf."""
    memory: Node = {}
    if chosen := overlay.get("chosen"):
        memory[".chosen"] = {
            "doc": "Values that the operator chose where the spec left the choice open."
        } | chosen
    if notes := overlay.get("notes"):
        memory[".parts"] = {
            "type": "object{}",
            ".notes": {"doc": "What the cloud cannot tell of the part."} | notes,
        }
    return memory


def _live_values(parameters: Field) -> Node:
    """A place in `atProvider` for each immutable field, free of the spec's validation."""
    live: Node = {}
    for path, leaf in parameters.immutable_leaves():
        node: Node = {"doc": f"The live value of `spec.forProvider.{path}`.", "type": leaf.type}
        if leaf.type == "array":
            node |= {"type": f"{leaf.innermost.type}[]", "maxItems": LIVE_LIST_LIMIT}
        for name in reversed(path.split(".")):
            node = {"doc": "What the cloud reports.", f".{name}": node}
        live = merge(live, node)
    return live
