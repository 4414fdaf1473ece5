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
from clusterwright.api.status import VALUE_LENGTH
from clusterwright.cli.access import entry_named, has_kubeconfig
from clusterwright.cli.advice import advice
from clusterwright.cli.changes import Line, change_lines
from clusterwright.cli.cluster import Cluster
from clusterwright.cli.terminal import CommandError, pluralize, printable
from clusterwright.engine.steps import Change, Impact
from clusterwright.jsontypes import Json
from clusterwright.kinds.entry import Entry
from clusterwright.spelling import suggestion

WATCH_INTERVAL = 1.0
PIPED_WIDTH = 10_000  # A line is never folded for a program.
COLOURS = {"+": "green", "-": "red"}
MARKS = {"irreversible": "irreversible", "widensAccess": "widens access"}
ICONS = {
    "blocked": ("✗", "red"),
    "busy": ("…", "yellow"),
    "absent": ("○", "dim"),
    "warning": ("!", "yellow"),
    "settled": ("✓", "green"),
}


def explain(kind: str, name: str, *, watch: bool) -> None:
    entry = entry_named(kind)
    if not has_kubeconfig():
        raise CommandError(
            "explain reads the object from the cluster, and there is no kubeconfig; set KUBECONFIG"
        )
    cluster = Cluster()
    if (body := cluster.find(entry.api, name)) is None:
        raise CommandError(
            f"{cluster.host} has no {entry.name} {name}{suggestion(name, cluster.objects(entry.api))}"
        )
    terminal = sys.stdout.isatty()
    console = Console(width=None if terminal else PIPED_WIDTH)
    if not watch:
        _print(console, render(Managed(body)))
        return
    versions = _versions(cluster, entry, body)
    if terminal:
        with Live(console=console, auto_refresh=False) as live:
            for managed, read_error in versions:
                live.update(render_to_fit(console, managed, read_error), refresh=True)
    else:
        shown = None
        for managed, read_error in versions:
            if shown != (shown := (managed.generation, managed.deleting, managed.status, read_error)):
                _print(console, Group(render(managed), _text(read_error)))
    console.print(_text(f"{entry.name}/{name} was deleted."))


def _print(console: Console, renderable: RenderableType) -> None:
    with console.capture() as capture:
        console.print(renderable)
    print("\n".join(line.rstrip() for line in capture.get().splitlines()), flush=True)


def _versions(cluster: Cluster, entry: Entry, body: Json | None) -> Iterator[tuple[Managed, str]]:
    """The object as last seen, and why it cannot be seen now. A cluster takes longer than a network blip."""
    read_error = ""
    while body is not None:
        yield Managed(body), read_error
        time.sleep(WATCH_INTERVAL)
        try:
            body, read_error = cluster.find(entry.api, body["metadata"]["name"]), ""
        except CommandError as error:
            read_error = f"{error}; trying again"


def render_to_fit(console: Console, managed: Managed, read_error: str) -> Group:
    """A live display cannot scroll, and loses whatever is below the window's edge."""
    warning = [_text(read_error, "red")] if read_error else []
    whole = Group(*warning, render(managed))
    if len(console.render_lines(whole)) <= console.height:
        return whole
    return Group(*warning, render(managed, brief=True))


def render(managed: Managed, *, brief: bool = False) -> Group:
    """`brief` leaves out the settled parts, and puts the others last."""
    status = managed.status
    facts = [(label, _condition(managed, label)) for label in ("Ready", "Synced")]
    facts += [
        (label, _text(status[key]))
        for label, key in (("Where", "location"), ("Id", "externalName"))
        if key in status
    ]
    heading = f"{managed} (being deleted)" if managed.deleting else str(managed)
    blocks: list[RenderableType] = [_text(heading, "bold")]
    blocks += [Text.assemble((f"  {label:<7}", "dim"), " ", value) for label, value in facts]
    tree = _parts(status, brief=brief)
    parts: list[RenderableType] = [Text(), tree] if tree.children else []
    summary: list[RenderableType] = []
    for title, lines in (_headline(managed), ("What to do", advice(managed))):
        if lines:
            summary += [Text(), _text(title, "bold")]
            summary += [Padding(_text(line), (0, 0, 0, 2), expand=False) for line in lines]
    return Group(*blocks, *(summary + parts if brief else parts + summary))


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _condition(managed: Managed, name: str) -> Text:
    if not (found := managed.condition(name)):
        return _text("not reported yet", "yellow")
    colour = "green" if managed.is_true(name) else "red" if managed.is_true("Stalled") else "yellow"
    text = f" ({found['reason']}) for {_since(found['lastTransitionTime'])}"
    if not managed.observed:
        text += ", before the last edit"
    return _text("yes" if managed.is_true(name) else "no", colour) + _text(text)


def _since(moment: str) -> str:
    seconds = max(int((datetime.now(UTC) - datetime.fromisoformat(moment)).total_seconds()), 0)
    for length, unit in ((86400, "d"), (3600, "h"), (60, "m")):
        if seconds >= 2 * length:
            return f"{seconds // length}{unit}"
    return f"{seconds}s"


def _headline(managed: Managed) -> tuple[str, list[str]]:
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
    hidden = {
        key for key in keys if brief and _part_state(records.get(key, {}), pending.get(key, [])) == "settled"
    }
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
        root.add(_text(f"✓ {pluralize(len(hidden), 'settled part')}", "green"))
    return root


def _part_state(record: Json, changes: list[Json]) -> str:
    if record.get("problem") or any(change.get("impact") == "refused" for change in changes):
        return "blocked"
    if changes and not any(map(record.get, ("id", "state", "operation"))):
        return "absent"
    if changes or record.get("operation") or record.get("waitsFor"):
        return "busy"
    return "warning" if record.get("message") else "settled"


def _part(name: str, record: Json, changes: list[Json]) -> Iterator[Text]:
    problem, operation, part_state = (
        record.get("problem"),
        record.get("operation"),
        _part_state(record, changes),
    )
    sign, colour = ICONS[part_state]
    state = record.get("state") or ("not created yet" if part_state == "absent" else "")
    label = [_text(f"{sign} {name}", colour), _text(state), _text(_short(record.get("id", ""), name), "dim")]
    yield Text("  ").join(filter(None, label))
    if operation:
        yield _text(f"  running {operation['name']}", "yellow")
    elif waited := record.get("waitsFor"):
        yield _text(f"  waiting for {waited}", "yellow")
    for line in _pending(changes, record):
        yield _text(f"{line.mark} {line.text}", COLOURS.get(line.mark, ""))
    for text, style in ((record.get("message"), "dim"), (problem, "red")):
        if text:
            yield _text(f"  {text}", style)


def _short(identifier: str, name: str) -> str:
    """An id without the account and region, which every part shares."""
    resource = identifier.split(":", 5)[-1] if identifier.startswith("arn:") else identifier
    return "" if name in resource.split("/") or name == resource else resource


def _pending(changes: list[Json], record: Json) -> Iterator[Line]:
    """The calls of a deletion share one line. A note is left out where the part says why it stands still."""
    explained = record.get("problem") or record.get("waitsFor")
    shown: list[Json] = []
    for change in changes:
        whole = {name: value for name, value in change.items() if "field" in change or name != "live"}
        if whole not in shown and ("field" in change or change.get("action") != "create"):
            shown.append(whole)
    for change in shown:
        first, *rest = _change(change)
        yield Line(" ", f"{first.text} ({_labels(change)})")
        yield from rest
        if "note" in change and (change.get("impact") == Impact.DESTRUCTIVE or not explained):
            yield Line(" ", f"  {change['note']}")


def _change(change: Json) -> list[Line]:
    if "field" not in change:
        return [Line(" ", f"to {change.get('action')}")]
    live, wanted = change.get("live"), change.get("wanted")
    if any(len(text) >= VALUE_LENGTH for text in (live, wanted) if text):
        return [Line(" ", f"{change['field']}: too long for status, so only `plan` shows the difference")]
    return change_lines(Change(change["field"], live, wanted))


def _labels(change: Json) -> str:
    marks = (label for name, label in MARKS.items() if change.get(name))
    return ", ".join([change.get("impact", "").replace("-", " "), *marks])
