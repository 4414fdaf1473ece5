"""What a person can do about an object's state. It follows from reasons and remedies alone."""

import shlex

from clusterwright.api.managed import Managed
from clusterwright.api.status import Progress
from clusterwright.cli.remedies import as_instructions
from clusterwright.engine.problems import Reason
from clusterwright.engine.remedies import Purpose, Remedy
from clusterwright.names import PAUSED, RECONCILE_REQUESTED

BY_REASON: dict[str, str] = {
    Reason.CLOUD_ERROR: (
        "The cloud refused the call. Correct the manifest or the account, and it is tried again."
    ),
    Reason.CONTESTED: "Find the other writer in the audit log and stop it, or stop setting that field here.",
    Reason.INTERNAL_ERROR: "Read the operator's log, and report the traceback.",
    Reason.MOVED: "Restore the earlier ProviderConfig, region and name.",
    Reason.NOT_FOUND: "Check the name, region and account above, and that the policies allow what you want.",
    Reason.REFUSED: "Change what is named above. Changes that do not depend on it go on meanwhile.",
    Reason.UNHEALTHY: (
        "If an edit caused this, revert it. Otherwise repair the part in the cloud. "
        "Deleting it there destroys it and whatever it holds."
    ),
}


def advice(managed: Managed) -> list[str]:
    if managed.paused:
        return _when_paused(managed)
    if not managed.observed:
        return [
            "The operator has not handled this version yet. If that lasts, check that it runs:",
            "  kubectl get pods --all-namespaces --selector app.kubernetes.io/name=clusterwright",
        ]
    if managed.is_true("Stalled"):
        return _when_deletion_stalled(managed) if managed.deleting else _when_stalled(managed)
    if managed.is_true("Reconciling"):
        retrying = managed.condition("Reconciling")["reason"] == Progress.RETRYING
        if retrying and managed.deleting:
            goes_on = "Once the cause above has passed, the deletion goes on and destroys the cloud resource."
            return [goes_on, *_keep(managed)]
        if retrying:
            return ["It goes on by itself once the cause above has passed."]
        return ["Nothing: the cloud is working on it."]
    if not managed.is_true("Synced"):
        return [
            "Make the manifest match the cloud, or allow Update in its managementPolicies to have the "
            "changes above sent, removals included."
        ]
    return []


def _when_paused(managed: Managed) -> list[str]:
    if managed.annotations.get(PAUSED) == "true":
        resume = ["It is paused. To resume:", f"  kubectl annotate {_target(managed)} {PAUSED}-"]
    else:
        resume = ["It is paused by its empty managementPolicies. Remove the field to resume."]
    may_delete = managed.policies.delete or managed.spec.get("managementPolicies") == []
    if not managed.deleting or not may_delete or managed.spec.get("deletionPolicy") == "Orphan":
        return resume
    warning = "It is being deleted, so resuming can destroy the cloud resource. To keep that, first run:"
    return [warning, _orphan(managed), *resume]


def _when_deletion_stalled(managed: Managed) -> list[str]:
    """The way that loses nothing comes first. Only the first hold's remedy is offered."""
    reason = managed.condition("Stalled")["reason"]
    if not managed.policies.delete:
        return ["The object goes once the operator runs without --observe-only. Its cloud resource stays."]
    if remedy := next((each for cause, each in _remedies(managed) if cause == reason), None):
        if remedy.purpose == Purpose.FINISH_RENAME:
            return [*as_instructions(remedy, managed), *_keep(managed)]
        return [*_keep(managed), *as_instructions(remedy, managed)]
    steps = _by_reason(managed, reason) if reason in (Reason.ACCESS_DENIED, Reason.MOVED) else []
    goes_on = "Once the cause above is mended, the deletion goes on and destroys the cloud resource."
    return [goes_on, *steps, *_keep(managed)]


def _when_stalled(managed: Managed) -> list[str]:
    reason, remedies = managed.condition("Stalled")["reason"], _remedies(managed)
    lines = [line for _, remedy in remedies for line in as_instructions(remedy, managed)]
    if any(cause == reason for cause, _ in remedies):
        return lines
    return [*_by_reason(managed, reason), *lines]


def _remedies(managed: Managed) -> list[tuple[str, Remedy]]:
    """Each with the reason of its problem."""
    return [(stored["reason"], Remedy.from_json(stored)) for stored in managed.status.get("remedies", ())]


def _by_reason(managed: Managed, reason: str) -> list[str]:
    retry = f'  kubectl annotate --overwrite {_target(managed)} {RECONCILE_REQUESTED}="$(date)"'
    if reason == Reason.VANISHED:
        return ["Find out who deleted it. To create it again, empty:", retry]
    if reason == Reason.ACCESS_DENIED:
        return [
            "Check the identity and grant it the call, then have it tried at once:",
            f"  kubectl describe providerconfigs.clusterwright.io {shlex.quote(managed.provider_config)}",
            retry,
        ]
    return [BY_REASON.get(reason, BY_REASON[Reason.REFUSED])]


def _keep(managed: Managed) -> list[str]:
    return [
        "To keep what is in the cloud, let the object go. Applying its manifest again takes it all back:",
        _orphan(managed),
    ]


def _orphan(managed: Managed) -> str:
    patch = '{"spec":{"deletionPolicy":"Orphan"}}'
    return f"  kubectl patch {_target(managed)} --type merge --patch '{patch}'"


def _target(managed: Managed) -> str:
    return f"{managed.entry.name.lower()} {managed.name}"
