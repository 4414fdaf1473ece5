"""Plans a whole change: the input, what it removes, and how its objects bear on each other."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime

import typer

from clusterwright.api.managed import Managed
from clusterwright.cli.access import Access
from clusterwright.cli.manifests.reading import Document
from clusterwright.cli.manifests.validation import Manifests, load, report
from clusterwright.cli.planning.deletions import check_deletions
from clusterwright.cli.planning.formats import FORMATS
from clusterwright.cli.planning.offline import doubt_absences, with_record
from clusterwright.cli.planning.overlay import applied
from clusterwright.cli.planning.planner import Planner
from clusterwright.cli.planning.relations import Objects, relate
from clusterwright.cli.planning.results import ObjectPlan, Plan, Verdict
from clusterwright.cli.planning.targets import Targets
from clusterwright.cli.terminal import Failure, counted, progress
from clusterwright.cli.validating import nothing_in
from clusterwright.jsontypes import Json
from clusterwright.kinds.catalog import CATALOG
from clusterwright.refs import ObjectRef

OBJECTS_AT_ONCE = 16
FEW = 3  # Up to this many objects are cheaper to read one by one than through a list of the whole region.


@dataclass(frozen=True)
class Removals:
    base: str | None = None
    prune: bool = False
    selector: str | None = None


def plan(
    files: Sequence[str],
    output: str,
    connect: Callable[[], Access],
    removals: Removals,
    installation: str | None,
) -> int:
    given = load(files)
    base = load([removals.base]) if removals.base else Manifests()
    wanted = _by_key(given)
    # The change may be the one that mends the base, so only what it removes must be readable there.
    kept = set(map(str, wanted))
    if mistakes := given.mistakes + [each for each in base.mistakes if each.subject not in kept]:
        report(mistakes, err=True)
        return 2
    if not (given.valid or base.valid or removals.prune):
        raise nothing_in(given)
    result = make_plan(given, base, connect(), removals, installation)
    typer.echo(FORMATS[output](result))
    return result.exit_code


def _by_key(loaded: Manifests) -> dict[ObjectRef, tuple[Document, Json]]:
    found: dict[ObjectRef, tuple[Document, Json]] = {}
    for document, body in loaded.valid:
        if document.kind in CATALOG:
            first, same = found.setdefault(ObjectRef.of(CATALOG[document.kind].api, body), (document, body))
            if same != body:
                loaded.mistakes.append(document.mistake((), f"differs from its namesake at {first.origin}"))
    return found


def make_plan(
    given: Manifests, base: Manifests, access: Access, removals: Removals, installation: str | None
) -> Plan:
    cluster = access.cluster
    installation = installation or (cluster.installation() if cluster else None)
    wanted: Objects = {
        key: (Managed(applied(body, access.stored(key.kind).get(key.name))), document.origin)
        for key, (document, body) in _by_key(given).items()
    }
    removed = {key: each for key, each in _candidates(base, access, removals).items() if key not in wanted}
    targets = Targets(cluster, given.others, removed)
    everything = wanted | removed
    planner = Planner(access, targets, installation, few=len(everything) <= FEW)

    earlier = {} if cluster else {key: body for key, (_, body) in _by_key(base).items()}

    def plan_one(key: ObjectRef) -> ObjectPlan:
        managed, origin = everything[key]
        return planner.plan(with_record(planner, managed, earlier.get(key)), origin)

    plans: dict[ObjectRef, ObjectPlan] = {}
    pool = ThreadPoolExecutor(OBJECTS_AT_ONCE)
    try:
        with progress("Planning", len(everything)) as advance:
            for refers in (False, True):  # Targets come before the objects that refer to them.
                keys = [key for key, (each, _) in everything.items() if bool(each.entry.links) is refers]
                for key, result in zip(keys, pool.map(plan_one, keys), strict=True):
                    plans[key] = result
                    advance()
                    if key in wanted and not refers:
                        targets.foresee(wanted[key][0].body, result)
    finally:
        pool.shutdown(cancel_futures=True)

    if cluster is None:
        doubt_absences(plans, everything, access.account)
    relate(plans, wanted, removed, access.stored)
    check_deletions(plans, everything, access.stored)
    order = list(Verdict)
    objects = sorted(plans.values(), key=lambda each: (order.index(each.verdict), each.kind, each.name))
    notes = _notes(given, wanted, access, installation)
    removals_checked = cluster is not None or (removals.base is not None and not base.mistakes)
    if not removals_checked:
        notes.append("Without a cluster, only a valid --base DIR shows a field or tag that is no longer set.")
    if any(each.assumes for each in objects):
        notes.append(
            "Without a cluster, only --account ID, or a project in the manifest, confirms the account."
        )
    return Plan(objects, cluster.host if cluster else None, installation, notes, removals_checked)


def _candidates(base: Manifests, access: Access, removals: Removals) -> Objects:
    """What is deleted unless the input has it. As for the operator, the cluster's copy decides how."""
    cluster = access.cluster
    found = {
        key: (access.stored(key.kind).get(key.name) if cluster else body, document.origin)
        for key, (document, body) in _by_key(base).items()
    }
    if removals.prune:
        if cluster is None:
            raise Failure("--prune compares with the cluster's objects; without a kubeconfig, use --base DIR")
        for entry in CATALOG.values():
            for body in cluster.select(entry.api, removals.selector):
                found.setdefault(ObjectRef.of(entry.api, body), (body, ""))
    deleted = {"deletionTimestamp": datetime.now(UTC).isoformat()}
    return {
        key: (Managed(body | {"metadata": deleted | body["metadata"]}), origin)
        for key, (body, origin) in found.items()
        if body is not None
    }


def _notes(given: Manifests, wanted: Objects, access: Access, installation: str | None) -> list[str]:
    notes = []
    if installation is None:
        notes.append("Ownership is unchecked: give --installation to see what another installation holds.")
    configs = sorted({managed.provider_config for managed, _ in wanted.values()})
    if access.cluster is None and len(configs) > 1:
        notes.append(f"Your one identity stood in for the ProviderConfigs {', '.join(configs)}.")
    if ignored := sum(document.kind not in CATALOG for document, _ in given.valid):
        notes.append(f"Ignored {counted(ignored, 'ProviderConfig')} in the input.")
    return notes
