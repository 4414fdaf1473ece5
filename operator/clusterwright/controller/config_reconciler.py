"""One pass over one ProviderConfig: renews its connections, reports its identity and guards its deletion."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

from clusterwright.api.deletion import READ_ONLY
from clusterwright.api.managed import KubeObject, Managed
from clusterwright.api.status import Condition, progress, summary, with_conditions
from clusterwright.clouds.connections import Connection
from clusterwright.controller.runtime import Runtime
from clusterwright.controller.store import MANAGED, Priority, by_provider_config
from clusterwright.engine.pacing import backoff
from clusterwright.engine.problems import Problem
from clusterwright.engine.reader import ReadCache
from clusterwright.refs import ObjectRef

CLOUDS = ("aws", "gcp")
IN_USE_RECHECK = 2.0
# Credential Secrets are not watched, as that would take every Secret into memory.
LONGEST_SECRET_WAIT = 10.0


@dataclass
class ConfigState:
    intent: int | None = None
    providers: object = None  # What its users last had to work with.
    reported: object = None
    failures: int = 0
    passing: bool = False  # The last failure may end by itself.


def use_config(runtime: Runtime, managed: Managed) -> ReadCache:
    """An object's way to its cloud. Wakes a ProviderConfig that lacks its finalizer or this identity."""
    store, config, cloud = runtime.store, managed.provider_config_ref, managed.entry.cloud
    store.depend(managed.ref, config)
    connection, stored = runtime.connections.connection(config.name, cloud), store.peek(config)
    unguarded = stored is not None and not (stored.has_finalizer or runtime.options.observe_only)
    if unguarded or (cloud in connection.spec and not connection.refreshed):
        store.wake([config], Priority.EDIT)
    return runtime.connections.cache(config.name, cloud, managed.place)


def reread_secrets(runtime: Runtime, managed: Managed) -> None:
    """For an object that was denied access: its credentials may have been rotated."""
    runtime.store.wake([managed.provider_config_ref], Priority.EDIT)


def reconcile_config(
    runtime: Runtime, key: ObjectRef, config: KubeObject, state: ConfigState
) -> float | None:
    options, blocker = runtime.options, None
    if config.deleting:
        blocker = _deletion_blocker(runtime, key)
        if blocker is None or not config.has_finalizer:
            if config.has_finalizer:
                runtime.patch_metadata(key, config, finalizer=False)
            return None
    elif runtime.store.by_index(by_provider_config(key)) and not (
        config.has_finalizer or options.observe_only
    ):
        config = KubeObject(runtime.patch_metadata(key, config, finalizer=True))

    if config.key_refusal:
        state.providers = None  # Its users are woken now, and again once it is corrected.
        runtime.store.wake_dependants(key)
        _report(runtime, config, state, {}, _conditions([Problem(config.key_refusal)], blocker))
        return time.monotonic() + IN_USE_RECHECK if config.deleting else None

    connections = _refresh(runtime, key, config, state)
    problems = [
        Problem.of(found.error, f"spec.{cloud}") for cloud, found in connections.items() if found.error
    ]
    _report(runtime, config, state, connections, _conditions(problems, blocker))

    state.failures = state.failures + 1 if problems else 0
    state.passing = any(problem.fault and not problem.stalls for problem in problems)
    delays = [IN_USE_RECHECK if config.deleting else options.poll]
    delays += [backoff(state.failures, 0.5, LONGEST_SECRET_WAIT)] if problems else []
    return time.monotonic() + min(delays)


def _deletion_blocker(runtime: Runtime, key: ObjectRef) -> Condition | None:
    if runtime.options.observe_only:
        return Condition("Terminating", True, "DeletionBlocked", READ_ONLY)
    if user := _some_user(runtime, key):
        return Condition("Terminating", True, "InUse", f"deletion waits because {user} still uses it")
    return None


def _refresh(
    runtime: Runtime, key: ObjectRef, config: KubeObject, state: ConfigState
) -> dict[str, Connection]:
    pool, poll = runtime.connections, runtime.options.poll
    # Google's block is checked once something needs it, so that its libraries stay unloaded until then.
    blocks = [cloud for cloud in CLOUDS if cloud in config.spec]
    clouds = [cloud for cloud in blocks if cloud == blocks[0] or pool.in_use(key.name, cloud)]
    asked = state.intent not in (None, config.intent)
    max_age, stale = 0 if asked or state.passing else poll, time.monotonic() - 2 * poll
    connections = {
        cloud: pool.refresh(key.name, cloud, max_age=max_age, forget_before=stale) for cloud in clouds
    }
    providers = [found.provider or str(found.error) for found in connections.values()]
    if providers != state.providers:
        runtime.store.wake_dependants(key)
    state.intent, state.providers = config.intent, providers
    return connections


def _conditions(problems: list[Problem], blocker: Condition | None) -> list[Condition]:
    message = summary([problem.text for problem in problems])
    ready = Condition("Ready", not problems, "Unavailable" if problems else "Available", message)
    return [ready, *progress(problems), *([blocker] if blocker else [])]


def _report(
    runtime: Runtime,
    config: KubeObject,
    state: ConfigState,
    connections: Mapping[str, Connection],
    conditions: list[Condition],
) -> None:
    identities = {cloud: found.identity for cloud, found in connections.items()}
    # Several installations can share a ProviderConfig. Each writes only when its own findings change.
    if (conditions, identities) == state.reported and config.observed:
        return
    removed = {cloud: None for cloud in CLOUDS if cloud not in config.spec}
    status = with_conditions(config, conditions) | identities | removed
    status = {name: value for name, value in status.items() if value}
    if status != config.status:
        runtime.write_status(config.ref, config, status)
        for stalled in (condition for condition in conditions if condition.type == "Stalled"):
            runtime.events.post(config, "CannotConnectToProvider", stalled.message, warning=True)
    state.reported = conditions, identities


def _some_user(runtime: Runtime, config: ObjectRef) -> str | None:
    for key in runtime.store.by_index(by_provider_config(config)):
        if (body := runtime.store.fetch(key)) and Managed(body).provider_config_ref == config:
            return key.in_words
    # The store holds only this shard's objects, and may still be filling.
    everything = (Managed(body) for api in MANAGED for body in runtime.kube.items(api))
    return next((found.ref.in_words for found in everything if found.provider_config_ref == config), None)
