"""The revision of its configuration that a cluster runs when its spec names none."""

from clusterwright.clouds.aws.calls import kafka
from clusterwright.clouds.aws.msk import NO_REVISION
from clusterwright.clouds.aws.msk.revisions import Revisions
from clusterwright.engine.errors import CloudError, Fault, Refused
from clusterwright.engine.reader import Reader
from clusterwright.kinds.msk_cluster import settings as s


def revision_to_run(wanted: s.Settings, live: s.Settings, reader: Reader) -> int:
    arn, named = wanted[s.CONFIGURATION_ARN], wanted.get(s.REVISION)
    running: int | None = live.get(s.REVISION) if live.get(s.CONFIGURATION_ARN) == arn else None
    if named == NO_REVISION:
        if running is None:
            raise Refused(
                f"{arn} does not have the properties of its MskConfiguration yet "
                f"(bring that object into sync, or set {s.REVISION})"
            )
        return running
    if named is not None:
        return int(named)
    try:
        return _followed(Revisions(reader, reader.get(kafka.describe_configuration(Arn=arn))), running)
    except CloudError as error:
        if error.fault in (Fault.THROTTLED, Fault.UNAVAILABLE):
            raise
        raise Refused(
            f"the revision of {arn} to follow is unknown, as {error} "
            f"(check the ARN and the permissions, or set {s.REVISION})"
        ) from None


def _followed(revisions: Revisions, running: int | None) -> int:
    latest = revisions.latest
    if running and running > latest:
        return running  # The reply is older than the cluster's last update.
    try:
        managed = revisions.last_managed()
    except CloudError as error:
        # A role that may not read revisions can still tell that there is nothing newer.
        if error.fault is Fault.DENIED and running == revisions.original(latest):
            return running
        raise
    followed = revisions.original(managed) if managed else latest
    if running is None or running == followed:
        return followed
    if revisions.properties(running) == revisions.properties(followed):
        return running
    if managed and running > managed:
        # The configuration may have passed to another tool. If not, its repair ends this refusal.
        raise Refused(
            f"the brokers run revision {running}, which no MskConfiguration made; "
            f"set {s.REVISION} to {running} to keep it, or to {followed} to go back"
        )
    return followed
