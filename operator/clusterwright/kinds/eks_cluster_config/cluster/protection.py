"""EKS's own deletion protection, which follows `spec.deletionProtection` on clusters that we create.

EKS does not say who turned its flag on, so a tag does. Without the tag, the flag is never touched. The tag
becomes "true" before we turn the flag on, and "false" after we have turned it off. A flag that is on beside
any other value is therefore someone else's, whatever crashes and whatever is lost of status.
"""

from collections.abc import Iterator
from dataclasses import replace

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.observed import Blocker, Health, Observed
from clusterwright.engine.steps import Change, Impact, Step, as_text
from clusterwright.jsontypes import Json

FLAG = "deletionProtection"
PROTECTION_TAG = "clusterwright-deletion-protection"


def _is_ours(cluster: Json) -> bool:
    return bool(cluster.get("tags", {}).get(PROTECTION_TAG) == "true")


def protection_steps(live: Observed, wanted: bool) -> Iterator[Step]:
    cluster = live.raw
    is_on, is_ours = bool(cluster.get(FLAG)), _is_ours(cluster)
    if PROTECTION_TAG not in cluster.get("tags", {}) or (is_on and not is_ours):
        return
    call = eks.update_cluster_config(name=cluster["name"], deletionProtection=wanted)
    flag = Step(call, [Change(FLAG, is_on, wanted)], impact=Impact.IN_PLACE, slow=True)
    call = eks.tag_resource(resourceArn=live.id, tags={PROTECTION_TAG: as_text(wanted)})
    tag = Step(
        call, [Change(f"the tag {PROTECTION_TAG}", as_text(is_ours), as_text(wanted))], impact=Impact.IN_PLACE
    )
    if is_on != wanted and is_ours != wanted:
        first, second = (tag, flag) if wanted else (flag, tag)
        yield from (first, replace(second, waits_for=f"{first.fields} to change"))
    elif is_on != wanted:
        yield flag
    elif is_ours != wanted:
        yield tag


def foreign_protection(live: Observed) -> Iterator[Blocker]:
    """EKS disregards the flag of a cluster that has failed."""
    if live.raw.get(FLAG) and not _is_ours(live.raw) and live.health is not Health.FAILED:
        yield Blocker(
            "EKS's own deletion protection, which the operator did not turn on",
            "turn it off in EKS to destroy the cluster, or set deletionPolicy: Orphan to keep everything",
        )
