"""Turns an object into the engine's request. The controller and the plan command share this."""

import re

import orjson
from pydantic import ValidationError

from clusterwright.api.managed import Managed
from clusterwright.api.options import Options
from clusterwright.api.references import Resolution
from clusterwright.engine.errors import Refused
from clusterwright.engine.memory import SPENT, Memory
from clusterwright.engine.policies import OBSERVE_ONLY
from clusterwright.engine.reader import Reader
from clusterwright.engine.request import Request
from clusterwright.names import APPROVALS_USED, APPROVE

# Kubernetes stores 1.5 MiB for an object, and status must have room to echo what the spec sets.
LARGEST_SPEC = 512 * 1024


def request_for(managed: Managed, resolution: Resolution, reader: Reader, options: Options) -> Request:
    """The request has no host, so it is a plan until the caller gives it one."""
    kind = managed.entry.kind
    if managed.key_refusal:
        raise Refused(managed.key_refusal)
    if not managed.deleting and (size := len(orjson.dumps(resolution.for_provider))) > LARGEST_SPEC:
        raise Refused(f"spec.forProvider takes {size} bytes as JSON, and the limit is {LARGEST_SPEC}")
    try:
        parameters = kind.model.model_validate(resolution.for_provider)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise Refused("; ".join(faults)) from None
    return Request(
        kind=kind,
        name=managed.place.name,
        parameters=parameters,
        claim=managed.claim(options.installation, options.take_over_from),
        policies=OBSERVE_ONLY if options.observe_only else managed.policies,
        reader=reader,
        history=managed.history(same_inputs=resolution.references == managed.status.get("references", {})),
        memory=Memory.from_status(kind.migrate(managed.status) | {"approvals": _approvals_used(managed)}),
        generation=managed.generation or 1,
        approved=frozenset(re.findall("[0-9a-f]+", managed.annotations.get(APPROVE, ""))),
        poll=managed.poll_interval(options.poll),
        consistency_window=options.consistency_window,
    )


def _approvals_used(managed: Managed) -> dict[str, str]:
    """`kubectl replace` strips the annotation, and a restore loses status. A spent token stays spent."""
    entries = (entry.partition("=") for entry in managed.annotations.get(APPROVALS_USED, "").splitlines())
    stored: dict[str, str] = managed.status.get("approvals", {})
    return stored | {token: key for token, _, key in entries if key == SPENT or token not in stored}
