"""Anonymous access, which a spec gives only by writing it out.

A spec that has a scheme and does not mention anonymous access means a closed cluster. Closing one cuts
clients off, though, so an open cluster is closed only on evidence that this is meant: the spec says so or
has just stopped allowing it, or the cluster was closed under such a spec and someone has opened it. Without
evidence, the difference is refused until the user writes either value.
"""

from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import Refused
from clusterwright.engine.observed import Observed
from clusterwright.engine.steps import Change, Step, refuse
from clusterwright.kinds.msk_cluster import settings as s
from clusterwright.kinds.msk_cluster.model import Notes

PLAINTEXT_IS_OPEN = (
    f"a plaintext listener lets anyone in; set {s.CLIENT_BROKER} to TLS, or set {s.ANONYMOUS} to true"
)


def implies_closed(wanted: s.Settings) -> bool:
    return s.ANONYMOUS not in wanted and s.has_scheme(wanted)


def is_reported(live: Observed) -> bool:
    """Older clusters do not say whether they admit anonymous clients."""
    return dig(live.raw, s.api_path(s.ANONYMOUS)) is not None


def check_creation(wanted: s.Settings) -> None:
    if wanted.get(s.ANONYMOUS):
        return
    if not s.has_scheme(wanted):
        raise Refused(
            f"{s.AUTHENTICATION} must say how clients get in: enable sasl.iam, sasl.scram or tls, "
            f"or set {s.ANONYMOUS} to true to let in anyone who can reach the brokers"
        )
    if s.has_plaintext(wanted):
        raise Refused(PLAINTEXT_IS_OPEN)


def anonymous_access(wanted: s.Settings, target: s.Settings, live: Observed, context: Context) -> bool | Step:
    """Whether the cluster is to admit anonymous clients, or the refusal that leaves it as it is.

    `target` is what the other settings become.
    """
    is_open: bool = s.from_reply(live.raw)[s.ANONYMOUS]
    dropped = s.ANONYMOUS in context.dropped
    if s.ANONYMOUS not in wanted and not s.has_scheme(wanted):
        if not dropped:
            return is_open
        why = "without it the spec does not say how clients get in; put it back, or enable a scheme"
        return refuse(Change(s.ANONYMOUS, is_open, None), why)
    if wanted.get(s.ANONYMOUS):
        return True
    if not is_open:
        return False
    closing = Change(s.ANONYMOUS, True, False)
    if not s.has_scheme(target):
        return refuse(closing, "no client could get in; enable sasl.iam, sasl.scram or tls as well")
    if s.has_plaintext(target):
        return refuse(closing, PLAINTEXT_IS_OPEN)
    # An older cluster that has a scheme is open only through the plaintext listener, which is to go.
    loses_plaintext = not is_reported(live) and s.has_scheme(s.from_reply(live.raw))
    if s.ANONYMOUS in wanted or dropped or loses_plaintext or context.notes(Notes).seen_closed:
        return False
    return refuse(
        closing,
        "the cluster admits anonymous clients, and the spec does not say so; "
        "set it to true to keep them, or to false to cut them off",
    )
