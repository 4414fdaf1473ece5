"""`clusterwright explain`"""

import sys
import time
from collections.abc import Iterator
from datetime import UTC, datetime

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.padding import Padding
from rich.text import Text
from rich.tree import Tree

from clusterwright.api.managed import Managed
from clusterwright.cli.access import entry_named, has_kubeconfig
from clusterwright.cli.advice import advice
from clusterwright.cli.cluster import Cluster
from clusterwright.cli.terminal import Failure, counted, printable
from clusterwright.jsontypes import Json
from clusterwright.kinds.catalog import Entry
from clusterwright.spelling import suggestion

WATCH_INTERVAL = 1.0
PIPED_WIDTH = 10_000  # A line is never folded for a program.
MARKS = {
    "blocked": ("✗", "red"),
    "busy": ("…", "yellow"),
    "absent": ("○", "dim"),
    "remarked": ("!", "yellow"),
    "fine": ("✓", "green"),
}


def explain(kind: str, name: str, *, watch: bool) -> None:
    entry = entry_named(kind)
    if not has_kubeconfig():
        raise Failure("explain reads the object from the cluster, and there is no kubeconfig; set KUBECONFIG")
    cluster = Cluster()
    if (body := cluster.find(entry.api, name)) is None:
        raise Failure(
            f"{cluster.host} has no {entry.name} {name}{suggestion(name, cluster.objects(entry.api))}"
        )
    terminal = sys.stdout.isatty()
    console = Console(width=None if terminal else PIPED_WIDTH)
    if not watch:
        _print(console, picture(Managed(body)))
        return
    versions = _versions(cluster, entry, body)
    if terminal:
        with Live(console=console, auto_refresh=False) as live:
            for managed, trouble in versions:
                live.update(fitted(console, managed, trouble), refresh=True)
    else:
        shown = None
        for managed, trouble in versions:
            if shown != (shown := (managed.generation, managed.deleting, managed.status, trouble)):
                _print(console, Group(picture(managed), _text(trouble)))
    console.print(_text(f"{entry.name}/{name} was deleted."))


def _print(console: Console, renderable: RenderableType) -> None:
    with console.capture() as capture:
        console.print(renderable)
    print("\n".join(line.rstrip() for line in capture.get().splitlines()), flush=True)


def _versions(cluster: Cluster, entry: Entry, body: Json | None) -> Iterator[tuple[Managed, str]]:
    """The object as last seen, and why it cannot be seen now. A cluster takes longer than a network blip."""
    trouble = ""
    while body is not None:
        yield Managed(body), trouble
        time.sleep(WATCH_INTERVAL)
        try:
            body, trouble = cluster.find(entry.api, body["metadata"]["name"]), ""
        except Failure as failure:
            trouble = f"{failure}; trying again"


def fitted(console: Console, managed: Managed, trouble: str) -> Group:
    """A live display cannot scroll, and loses whatever is below the window's edge."""
    warning = [_text(trouble, "red")] if trouble else []
    whole = Group(*warning, picture(managed))
    if len(console.render_lines(whole)) <= console.height:
        return whole
    return Group(*warning, picture(managed, brief=True))


def picture(managed: Managed, *, brief: bool = False) -> Group:
    """`brief` leaves out the settled parts, and puts the others last."""
    status = managed.status
    facts = [(label, _condition(managed, label)) for label in ("Ready", "Synced")]
    facts += [
        (label, _text(status[key]))
        for label, key in (("Where", "location"), ("Id", "externalName"))
        if key in status
    ]
    blocks: list[RenderableType] = [_text(str(managed) + " (being deleted)" * managed.deleting, "bold")]
    blocks += [Text.assemble((f"  {label:<7}", "dim"), " ", value) for label, value in facts]
    tree = _parts(status, brief=brief)
    parts: list[RenderableType] = [Text(), tree] if tree.children else []
    verdict: list[RenderableType] = []
    for title, lines in (_situation(managed), ("What to do", advice(managed))):
        if lines:
            verdict += [Text(), _text(title, "bold")]
            verdict += [Padding(_text(line), (0, 0, 0, 2), expand=False) for line in lines]
    return Group(*blocks, *(verdict + parts if brief else parts + verdict))


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _condition(managed: Managed, name: str) -> Text:
    if not (found := managed.condition(name)):
        return _text("not reported yet", "yellow")
    colour = "green" if managed.is_true(name) else "red" if managed.is_true("Stalled") else "yellow"
    said = f" ({found['reason']}) for {_since(found['lastTransitionTime'])}"
    return _text("yes" if managed.is_true(name) else "no", colour) + _text(
        said + ", before the last edit" * (not managed.observed)
    )


def _since(moment: str) -> str:
    seconds = max(int((datetime.now(UTC) - datetime.fromisoformat(moment)).total_seconds()), 0)
    for length, unit in ((86400, "d"), (3600, "h"), (60, "m")):
        if seconds >= 2 * length:
            return f"{seconds // length}{unit}"
    return f"{seconds}s"


def _situation(managed: Managed) -> tuple[str, list[str]]:
    for name, title in (("Stalled", "Blocked"), ("Reconciling", "In progress")):
        if managed.is_true(name):
            found = managed.condition(name)
            return f"{title} for {_since(found['lastTransitionTime'])}", [
                found.get("message") or found["reason"]
            ]
    message = managed.condition("Synced").get("message", "")
    return "Not in sync", [message] if message else []


def _parts(status: Json, *, brief: bool) -> Tree:
    """A part goes under the part whose key begins its own, or else under its key's first step."""
    records: dict[str, Json] = dict(status.get("parts", {}))
    pending: dict[str, list[Json]] = {}
    for change in status.get("plan", ()):
        pending.setdefault(change.get("part", ""), []).append(change)
    root = Tree(_text("Parts", "bold"), guide_style="dim")
    branches: dict[str, Tree] = {}
    keys = records.keys() | pending.keys() - {""}
    hidden = {key for key in keys if brief and _mark(records.get(key, {}), pending.get(key, [])) == "fine"}
    for key in sorted(keys - hidden, key=lambda key: key.split("/")):
        steps = key.split("/")
        above = ("/".join(steps[:length]) for length in range(len(steps) - 1, 0, -1))
        parent = next((each for each in above if each in branches), steps[0] if len(steps) > 1 else "")
        if parent and parent not in branches:
            branches[parent] = root.add(_text(parent))
        lines = _part(key.removeprefix(f"{parent}/"), records.get(key, {}), pending.get(key, []))
        branches[key] = branches.get(parent, root).add(Text("\n").join(lines))
    for overflow in pending.get("", ()):
        root.add(_text(overflow.get("note", ""), "dim"))
    if hidden:
        root.add(_text(f"✓ {counted(len(hidden), 'settled part')}", "green"))
    return root


def _mark(record: Json, changes: list[Json]) -> str:
    if record.get("problem") or any(change.get("impact") == "refused" for change in changes):
        return "blocked"
    if changes and not any(map(record.get, ("id", "state", "operation"))):
        return "absent"
    if changes or record.get("operation") or record.get("waitsFor"):
        return "busy"
    return "remarked" if record.get("message") else "fine"


def _part(name: str, record: Json, changes: list[Json]) -> Iterator[Text]:
    problem, operation, mark = record.get("problem"), record.get("operation"), _mark(record, changes)
    sign, colour = MARKS[mark]
    state = record.get("state") or ("not created yet" if mark == "absent" else "")
    label = [_text(f"{sign} {name}", colour), _text(state), _text(_short(record.get("id", ""), name), "dim")]
    yield Text("  ").join(filter(None, label))
    if operation:
        yield _text(f"  running {operation['name']}", "yellow")
    elif waited := record.get("waitsFor"):
        yield _text(f"  waiting for {waited}", "yellow")
    for change in changes:
        if "field" in change or change.get("action") != "create":
            yield _text(f"  {_change(change)}")
    for said, style in ((record.get("message"), "dim"), (problem, "red")):
        if said:
            yield _text(f"  {said}", style)


def _short(identifier: str, name: str) -> str:
    """An id without the account and region, which every part shares."""
    resource = identifier.split(":", 5)[-1] if identifier.startswith("arn:") else identifier
    return "" if name in resource.split("/") or name == resource else resource


def _change(change: Json) -> str:
    impact = change.get("impact", "").replace("-", " ")
    if "field" not in change:
        return f"to {change.get('action')} ({impact})"
    return (
        f"{change['field']}: {change.get('live', '(unset)')} → {change.get('wanted', '(unset)')} ({impact})"
    )
