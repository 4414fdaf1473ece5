"""What a person can do about an object's state, as commands where there are any."""

import re
import shlex

from clusterwright.api.managed import Managed
from clusterwright.engine.problems import Reason
from clusterwright.names import (
    CONFIRM_DELETION,
    EXTERNAL_NAME,
    PAUSED,
    RECONCILE_REQUESTED,
    REPORTED_NAME,
    TAKE_OVER_FROM,
)

OFFERED_ANNOTATION = re.compile(rf"({re.escape(TAKE_OVER_FROM)}|{re.escape(EXTERNAL_NAME)}): ([^\s,;]+)")
OFFERED_LABEL = re.compile(r"Secret (\S+)/(\S+) exists .*? with the label ([^\s,;]+)")
ORPHAN = '"deletionPolicy":"Orphan"'
DESTROY = "To destroy the cloud resource and its data instead:"
BY_REASON = {
    "Refused": "Change what is named above. Changes that do not depend on it go on meanwhile.",
    "CloudError": "The cloud refused the call. Correct the manifest or the account, and it is tried again.",
    "Contested": "Find the other writer in the audit log and stop it, or stop setting that field here.",
    "Unhealthy": "Repair the part in the cloud. Deleting it there destroys it and whatever it holds.",
    "Moved": "Restore the earlier ProviderConfig, region and name.",
    "NotFound": "Check the name, region and account above, and that the policies allow what you want.",
    "InternalError": "Read the operator's log, and report the traceback.",
}


def advice(managed: Managed) -> list[str]:
    target = f"{managed.entry.name.lower()} {managed.name}"
    if managed.paused:
        return _when_paused(managed, target)
    if not managed.observed:
        return [
            "The operator has not handled this version yet. If that lasts, check that it runs:",
            "  kubectl get pods --all-namespaces --selector app.kubernetes.io/name=clusterwright",
        ]
    if managed.is_true("Stalled"):
        if managed.deleting:
            return _when_deletion_stalled(managed, target)
        return _when_stalled(managed, target)
    if managed.is_true("Reconciling"):
        retrying = managed.condition("Reconciling")["reason"] == "Retrying"
        if retrying and managed.deleting:
            goes_on = "Once the cause above has passed, the deletion goes on and destroys the cloud resource."
            return [goes_on, *_keep(target)]
        if retrying:
            return ["It goes on by itself once the cause above has passed."]
        return ["Nothing: the cloud is working on it."]
    if not managed.is_true("Synced"):
        return [
            "Make the manifest match the cloud, or allow Update in its managementPolicies to have the "
            "changes above sent, removals included."
        ]
    return []


def _when_paused(managed: Managed, target: str) -> list[str]:
    if managed.annotations.get(PAUSED) == "true":
        resume = ["It is paused. To resume:", f"  kubectl annotate {target} {PAUSED}-"]
    else:
        resume = ["It is paused by its empty managementPolicies. Remove the field to resume."]
    may_delete = managed.policies.delete or managed.spec.get("managementPolicies") == []
    if not managed.deleting or not may_delete or managed.spec.get("deletionPolicy") == "Orphan":
        return resume
    warning = "It is being deleted, so resuming can destroy the cloud resource. To keep that, first run:"
    return [warning, _patch(target, ORPHAN), *resume]


def _when_deletion_stalled(managed: Managed, target: str) -> list[str]:
    stalled = managed.condition("Stalled")
    reason = stalled["reason"]
    if not managed.policies.delete:
        return ["The object goes once the operator runs without --observe-only. Its cloud resource stays."]
    if reason == Reason.DELETION_HELD and OFFERED_ANNOTATION.search(stalled.get("message", "")):
        return ["To finish a rename, annotate the other object as the message says.", *_keep(target)]
    if reason == Reason.DELETION_HELD:
        confirm = f"  kubectl annotate --overwrite {target} {CONFIRM_DELETION}={managed.metadata['uid']}"
        return [*_keep(target), DESTROY, confirm]
    if reason == "DeletionBlocked" and managed.policies.protected:
        return [*_keep(target), DESTROY, _patch(target, '"deletionProtection":false')]
    remedy = _when_stalled(managed, target) if reason in ("AccessDenied", "Moved") else []
    goes_on = "Once the cause above is mended, the deletion goes on and destroys the cloud resource."
    return [goes_on, *remedy, *_keep(target)]


def _when_stalled(managed: Managed, target: str) -> list[str]:
    stalled = managed.condition("Stalled")
    reason, retry = (
        stalled["reason"],
        f'  kubectl annotate --overwrite {target} {RECONCILE_REQUESTED}="$(date)"',
    )
    if reason != "NotFound" and (offered := OFFERED_ANNOTATION.search(stalled.get("message", ""))):
        stale = f" {REPORTED_NAME}-" * (offered[1] == EXTERNAL_NAME and REPORTED_NAME in managed.annotations)
        return [
            "If this object should own the resource, and change it to match this spec, add the annotation "
            "to its manifest, or run:",
            f"  kubectl annotate --overwrite {target} {shlex.quote(f'{offered[1]}={offered[2]}')}{stale}",
        ]
    if secret := OFFERED_LABEL.search(stalled.get("message", "")):
        namespace, name, label = map(shlex.quote, secret.groups())
        return [
            "If nothing else writes that Secret any more, hand it over. Its data is then overwritten:",
            f"  kubectl label --overwrite secret {name} --namespace {namespace} {label}",
        ]
    if reason == "Vanished":
        return ["Find out who deleted it. To create it again, empty:", retry]
    if reason == "AccessDenied":
        return [
            "Check the identity and grant it the call, then have it tried at once:",
            f"  kubectl describe providerconfigs.clusterwright.io {shlex.quote(managed.provider_config)}",
            retry,
        ]
    return [BY_REASON.get(reason, BY_REASON["Refused"])]


def _keep(target: str) -> list[str]:
    return [
        "To keep what is in the cloud, let the object go. Applying its manifest again takes it all back:",
        _patch(target, ORPHAN),
    ]


def _patch(target: str, field: str) -> str:
    return f"""  kubectl patch {target} --type merge --patch '{{"spec":{{{field}}}}}'"""
