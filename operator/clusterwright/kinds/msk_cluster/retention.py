"""What brokers would delete under another configuration. Topics without limits of their own follow it."""

import math
from collections.abc import Mapping

from clusterwright.clouds.aws.msk.revisions import properties_of
from clusterwright.engine.errors import CloudError, Fault
from clusterwright.engine.observed import UNKNOWN
from clusterwright.engine.reader import Reader
from clusterwright.kinds.msk_cluster import settings as s

Properties = Mapping[str, str]

MINUTE = 60_000
WEEK = 7 * 24 * 60 * MINUTE
# Each limit's properties with their units, in Kafka's order of precedence, and its default.
LIMITS = (
    ({"log.retention.ms": 1, "log.retention.minutes": MINUTE, "log.retention.hours": 60 * MINUTE}, WEEK),
    ({"log.retention.bytes": 1}, math.inf),
    ({"offsets.retention.minutes": MINUTE}, WEEK),
)
CLEANUP = "log.cleanup.policy"
UNREADABLE = "the configuration cannot be read, so it may keep data for a shorter time"


def data_loss(live: s.Settings, target: s.Settings, reader: Reader) -> str:
    """As in `Step.loss`. It names no revision, so a plan can give it before the revision exists."""
    try:
        old, new = _properties(live, reader), _properties(target, reader)
    except CloudError as error:
        if error.fault is Fault.DENIED or target.get(s.CONFIGURATION_ARN) == UNKNOWN:
            return UNREADABLE
        if error.fault is Fault.NOT_FOUND or error.fault.needs_human:
            return ""  # The update is refused for the same cause.
        raise
    stricter = [
        _setting(new, names)
        for names, default in LIMITS
        if _limit(new, names, default) < _limit(old, names, default)
    ]
    if _cleanups(new) - _cleanups(old):
        stricter.append(_setting(new, {CLEANUP: 1}))
    return f"brokers delete stored data under {' and '.join(stricter)}" if stricter else ""


def _properties(settings: s.Settings, reader: Reader) -> Properties:
    arn = settings.get(s.CONFIGURATION_ARN)
    return properties_of(reader, arn, settings[s.REVISION]) if arn else {}


def _limit(properties: Properties, units: Mapping[str, int], default: float) -> float:
    for name, unit in units.items():
        if name in properties:
            # A negative number lifts the limit, and brokers do not start with anything else.
            return int(properties[name]) * unit if properties[name].lstrip("+").isdecimal() else math.inf
    return default


def _cleanups(properties: Properties) -> set[str]:
    return {policy.strip() for policy in properties.get(CLEANUP, "delete").split(",")}


def _setting(properties: Properties, names: Mapping[str, int]) -> str:
    written = (f"{name}={properties[name]}" for name in names if name in properties)
    return next(written, f"the default of {[*names][-1]}")
