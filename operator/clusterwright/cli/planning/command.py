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
from clusterwright.cli.options import FailOn
from clusterwright.cli.planning.apply import applied
from clusterwright.cli.planning.deletions import check_deletions
from clusterwright.cli.planning.formats import FORMATS
from clusterwright.cli.planning.offline import flag_unconfirmed_accounts, with_base_status
from clusterwright.cli.planning.planner import Planner
from clusterwright.cli.planning.relations import Objects, check_relations
from clusterwright.cli.planning.results import ObjectPlan, Plan, Verdict
from clusterwright.cli.planning.targets import Targets
from clusterwright.cli.terminal import CommandError, pluralize, progress
from clusterwright.cli.validating import no_objects_error
from clusterwright.engine.steps import Impact
from clusterwright.jsontypes import Json
from clusterwright.kinds.catalog import CATALOG, LEVELS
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
    fail_on: FailOn | None,
) -> int:
    given = load(files)
    base = load([removals.base]) if removals.base else Manifests()
    wanted = _by_ref(given)
    # The change may be the one that repairs the base, so only what it removes must be readable there.
    kept = set(map(str, wanted))
    if errors := given.errors + [each for each in base.errors if each.subject not in kept]:
        report(errors, err=True)
        return 2
    if not (given.valid or base.valid or removals.prune):
        raise no_objects_error(given)
    result = make_plan(given, base, connect(), removals, installation)
    typer.echo(FORMATS[output](result))
    return result.exit_code(fail_on)


def _by_ref(loaded: Manifests) -> dict[ObjectRef, tuple[Document, Json]]:
    found: dict[ObjectRef, tuple[Document, Json]] = {}
    for document, body in loaded.valid:
        if document.kind in CATALOG:
            first, same = found.setdefault(ObjectRef.of(CATALOG[document.kind].api, body), (document, body))
            if same != body:
                loaded.errors.append(
                    document.error_at((), f"differs from the object of the same name at {first.origin}")
                )
    return found


def make_plan(
    given: Manifests, base: Manifests, access: Access, removals: Removals, installation: str | None
) -> Plan:
    cluster = access.cluster
    installation = installation or (cluster.installation() if cluster else None)
    wanted: Objects = {
        ref: (Managed(applied(body, access.stored(ref.kind).get(ref.name))), document.origin)
        for ref, (document, body) in _by_ref(given).items()
    }
    removed = {
        ref: each for ref, each in _deletion_candidates(base, access, removals).items() if ref not in wanted
    }
    targets = Targets(cluster, given.others, removed)
    everything = wanted | removed
    planner = Planner(access, targets, installation, few=len(everything) <= FEW)

    earlier = {} if cluster else {ref: body for ref, (_, body) in _by_ref(base).items()}

    def plan_one(ref: ObjectRef) -> ObjectPlan:
        managed, origin = everything[ref]
        return planner.plan(with_base_status(planner, managed, earlier.get(ref)), origin)

    plans: dict[ObjectRef, ObjectPlan] = {}
    pool = ThreadPoolExecutor(OBJECTS_AT_ONCE)
    try:
        with progress("Planning", len(everything)) as advance:
            for level in LEVELS:  # Targets come before the objects that refer to them.
                apis = {entry.api for entry in level}
                refs = [ref for ref in everything if ref.api in apis]
                for ref, result in zip(refs, pool.map(plan_one, refs), strict=True):
                    plans[ref] = result
                    advance()
                    if ref in wanted:
                        targets.add_planned(wanted[ref][0], result)
    finally:
        pool.shutdown(cancel_futures=True)

    if cluster is None:
        flag_unconfirmed_accounts(plans, everything, access.account)
    check_relations(plans, wanted, removed, access.stored)
    check_deletions(plans, everything, access.stored)
    objects = sorted(plans.values(), key=_review_order)
    notes = _notes(given, wanted, access, installation)
    removals_checked = cluster is not None or (removals.base is not None and not base.errors)
    if not removals_checked:
        notes.append("Without a cluster, only a valid --base DIR shows a field or tag that is no longer set.")
    if any(each.assumes for each in objects):
        notes.append(
            "Without a cluster, only --account ID, or a project in the manifest, confirms the account."
        )
    if cluster is None and any(each.approval for each in objects):
        notes.append("Without a cluster, an approval is taken to be unspent. A repeat needs another digest.")
    return Plan(objects, cluster.host if cluster else None, installation, notes, removals_checked)


def _review_order(plan: ObjectPlan) -> tuple[int, bool, str, str]:
    may_lose = plan.awaits_approval or plan.has_impact(Impact.DESTRUCTIVE)
    return list(Verdict).index(plan.verdict), not may_lose, plan.kind, plan.name


def _deletion_candidates(base: Manifests, access: Access, removals: Removals) -> Objects:
    """What is deleted unless the input has it. As for the operator, the cluster's copy decides how."""
    cluster = access.cluster
    found = {
        ref: (access.stored(ref.kind).get(ref.name) if cluster else body, document.origin)
        for ref, (document, body) in _by_ref(base).items()
    }
    if removals.prune:
        if cluster is None:
            raise CommandError(
                "--prune compares with the cluster's objects; without a kubeconfig, use --base DIR"
            )
        for entry in CATALOG.values():
            for body in cluster.select(entry.api, removals.selector):
                found.setdefault(ObjectRef.of(entry.api, body), (body, ""))
    deleted = {"deletionTimestamp": datetime.now(UTC).isoformat()}
    return {
        ref: (Managed(body | {"metadata": deleted | body["metadata"]}), origin)
        for ref, (body, origin) in found.items()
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
        notes.append(f"Ignored {pluralize(ignored, 'ProviderConfig')} in the input.")
    return notes
