"""What a plan without a cluster can learn in other ways, and what it has to assume."""

from collections.abc import Mapping

from clusterwright.api.managed import Managed
from clusterwright.cli.planning.planner import Planner
from clusterwright.cli.planning.relations import Objects
from clusterwright.cli.planning.results import ObjectPlan, Verdict
from clusterwright.jsontypes import Json
from clusterwright.refs import ObjectRef


def with_base_status(planner: Planner, managed: Managed, earlier: Json | None) -> Managed:
    """The object with the status that its earlier manifest would have left, which tells what is removed."""
    if earlier is None or (before := Managed(earlier)).spec == managed.spec or before.place != managed.place:
        return managed
    parts = planner.plan(before, "").parts
    return Managed(managed.body | {"status": {"parts": parts}})


def flag_unconfirmed_accounts(
    plans: Mapping[ObjectRef, ObjectPlan], objects: Objects, account: str | None
) -> None:
    """In the wrong account, everything looks absent. One resource that is found shows that it is right."""

    def source(ref: ObjectRef) -> tuple[str, str]:
        managed = objects[ref][0]
        return managed.provider_config, managed.entry.cloud

    proven = {source(ref) for ref, plan in plans.items() if plan.at_provider and not plan.claims}
    for ref, plan in plans.items():
        managed, absent = objects[ref][0], plan.at_provider == {}
        if not absent or source(ref) in proven or plan.verdict not in (Verdict.CREATE, Verdict.RELEASE):
            continue
        searched = plan.location.partition("/")[0]
        if managed.entry.cloud == "aws" and account is None:
            plan.assumes = f"the operator uses account {searched}"
        elif managed.entry.cloud == "gcp" and managed.place.project is None:
            plan.assumes = f"its ProviderConfig has the project {searched}"
