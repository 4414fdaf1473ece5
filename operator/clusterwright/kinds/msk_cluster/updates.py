"""The steps that take a live cluster to its spec, in an order that AWS accepts and that is safe."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypedDict

from clusterwright.clouds.aws.calls import kafka
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError
from clusterwright.engine.observed import UNKNOWN, Observed
from clusterwright.engine.steps import Change, Impact, Step, as_text, immutable, refuse
from clusterwright.kinds.msk_cluster import access, express
from clusterwright.kinds.msk_cluster import settings as s
from clusterwright.kinds.msk_cluster.model import FieldPath
from clusterwright.kinds.msk_cluster.retention import data_loss

LEAST_GROWTH_GIB = 10
DEFAULT_THROUGHPUT = 250
MONITORING: tuple[FieldPath, ...] = ("enhancedMonitoring", "openMonitoring", "loggingInfo")

# No call takes these back.
IRREVERSIBLE = (*s.IMMUTABLE, s.STORAGE_MODE, s.CONFIGURATION_ARN)
# What other dropped settings return to. Those not listed, such as sizes, stay as they are.
UNDONE: s.Settings = dict.fromkeys(s.SWITCH_OF) | s.DEFAULTS | {s.VOLUME_THROUGHPUT: DEFAULT_THROUGHPUT}


class _Lock(TypedDict):
    """Every update names the version of the cluster that it was worked out for."""

    ClusterArn: str
    CurrentVersion: str


class Updates:
    def __init__(
        self, wanted: s.Settings, live: Observed, context: Context, unknown: Sequence[Change]
    ) -> None:
        """`unknown` holds the settings whose wanted value could not be looked up."""
        self.observed, self.context, self.unknown = live, context, unknown
        self.lock = _Lock(ClusterArn=live.id, CurrentVersion=live.revision)
        self.live = s.from_reply(live.raw)
        self.dropped = sorted(path for path in s.PATHS if path in context.dropped)
        self.target = s.target_of(self.live, self._undone() | wanted)
        anonymous = access.anonymous_access(wanted, self.target, live, context)
        self.refused_access = [anonymous] if isinstance(anonymous, Step) else []
        self.target[s.ANONYMOUS] = self.live[s.ANONYMOUS] if self.refused_access else anonymous
        self.changes = [
            Change(path, self.live.get(path), value)
            for path, value in sorted(self.target.items())
            if not s.same(path, self.live.get(path), value)
        ]

    def _undone(self) -> s.Settings:
        """Dropped settings return to what a new cluster would have."""
        kept = {s.ANONYMOUS, s.AUTHORITIES, *IRREVERSIBLE}
        return {path: UNDONE[path] for path in self.dropped if path in UNDONE and path not in kept}

    def __iter__(self) -> Iterator[Step]:
        yield from self.refused_access
        yield from self._refused_removals()
        if express.is_combined(self.live.get(s.INSTANCE_TYPE, "")):
            # The spec's type would end the upgrade, its count would remove brokers, and AWS blocks the rest.
            if changes := [change for change in self.changes if not _is_met(change)]:
                yield Step(None, changes, impact=Impact.IN_PLACE, refusal=express.UPGRADING)
            return
        if self.changes:
            yield from self._in_order()

    def _in_order(self) -> Iterator[Step]:
        yield from map(immutable, self._changed(*s.IMMUTABLE))
        yield from self._connectivity(opening=False)
        yield from self._capacity(growing=True)
        yield from self._software()
        yield from self._tiering()
        yield from self._security()
        yield from self._monitoring()
        # Access opens only once the authentication and broker properties that guard it are in place.
        guards = self._changed(s.AUTHENTICATION, s.CLIENT_BROKER, s.CONFIGURATION)
        guards += [change for change in self.unknown if change.field == s.CONFIGURATION_ARN]
        guards += [change for step in self.refused_access for change in step.changes]
        for step in self._connectivity(opening=True):
            yield replace(step, waits_for=f"{guards[0].field} to be applied") if guards else step
        yield from self._capacity(growing=False)

    def _changed(self, *blocks: FieldPath) -> list[Change]:
        return [change for change in self.changes if s.within(change.field, *blocks)]

    def _refused_removals(self) -> Iterator[Step]:
        for path in self.dropped:
            change = Change(path, self.live.get(path), None)
            if path in IRREVERSIBLE and (path == s.IN_CLUSTER or change.live != s.DEFAULTS.get(path)):
                yield refuse(change, f"MSK cannot undo it; set it to {as_text(change.live)} again")

    def _connectivity(self, *, opening: bool) -> Iterator[Step]:
        """Public access closes first and opens last. One request may carry only one of the two."""
        steps = []
        if changes := [c for c in self._changed(s.MULTI_VPC) if c.wanted is opening]:
            closing = {change.field for change in changes}
            state = (
                self.target if opening else self.live | {path: False for path in s.PATHS if path in closing}
            )
            info: kafka.ConnectivityInfo = {"VpcConnectivity": s.request(state, s.MULTI_VPC)}
            steps.append(_step(kafka.update_connectivity(**self.lock, ConnectivityInfo=info), changes))
        if changes := [c for c in self._changed(s.PUBLIC_ACCESS) if (c.wanted != "DISABLED") is opening]:
            info = {"PublicAccess": {"Type": changes[0].wanted}}
            steps.append(_step(kafka.update_connectivity(**self.lock, ConnectivityInfo=info), changes))
        yield from steps if opening else reversed(steps)

    def _capacity(self, *, growing: bool) -> Iterator[Step]:
        if growing:
            yield from self._volume()
            yield from self._broker_count(growing)
            yield from self._broker_type(growing)
            yield from self._throughput(growing)
        else:
            yield from self._throughput(growing)
            yield from self._broker_count(growing)  # First, as T3 brokers cannot be removed.
            yield from self._broker_type(growing)

    def _volume(self) -> Iterator[Step]:
        """The size is a minimum, for autoscaling's sake."""
        for change in self._changed(s.VOLUME_SIZE):
            if change.live is None:
                yield refuse(change, "Express brokers manage their own storage; remove storageInfo")
            elif change.wanted >= change.live + LEAST_GROWTH_GIB:
                call = kafka.update_broker_storage(
                    **self.lock,
                    TargetBrokerEBSVolumeInfo=[{"KafkaBrokerNodeId": "All", "VolumeSizeGB": change.wanted}],
                )
                yield replace(_step(call, [change], disruptive=False), irreversible=True)
            elif change.wanted > change.live:
                least = change.live + LEAST_GROWTH_GIB
                yield refuse(
                    change, f"volumes grow by at least {LEAST_GROWTH_GIB} GiB; ask for {least} or more"
                )

    def _broker_count(self, growing: bool) -> Iterator[Step]:
        zones = len(self.live[s.SUBNETS])
        for change in self._changed(s.COUNT):
            if (change.wanted > change.live) is not growing:
                continue
            if change.wanted % zones:
                yield refuse(change, f"it must be a multiple of the cluster's {zones} subnets")
                continue
            # Brokers leave one per zone at a time.
            counts = [change.wanted] if growing else range(change.live - zones, change.wanted - 1, -zones)
            for index, count in enumerate(counts):
                hop = Change(s.COUNT, change.live if growing else count + zones, count)
                call = kafka.update_broker_count(**self.lock, TargetNumberOfBrokerNodes=count)
                step = _step(call, [hop], disruptive=not growing)
                yield replace(step, waits_for="the brokers before these to be removed") if index else step

    def _broker_type(self, growing: bool) -> Iterator[Step]:
        for change in self._changed(s.INSTANCE_TYPE):
            # Families of one size differ in the throughput that they allow, so that breaks a tie.
            if (
                (_size(change.wanted), _throughput(self.target))
                >= (_size(change.live), _throughput(self.live))
            ) is not growing:
                continue
            if why := express.why_not_type(change.live, change.wanted):
                yield refuse(change, why)
            else:
                yield _step(kafka.update_broker_type(**self.lock, TargetInstanceType=change.wanted), [change])

    def _throughput(self, growing: bool) -> Iterator[Step]:
        enabled = self.target[s.THROUGHPUT_ENABLED]
        if (changes := self._changed(s.THROUGHPUT)) and enabled is growing:
            wanted = s.request(self.target, s.THROUGHPUT)
            call = kafka.update_storage(**self.lock, ProvisionedThroughput=wanted)
            yield _step(call, changes, disruptive=False)

    def _software(self) -> Iterator[Step]:
        configuration = self._changed(s.CONFIGURATION)
        info = s.request(self.target, s.CONFIGURATION)
        for change in self._changed(s.VERSION):
            offered = self._upgrades()
            if offered is None or change.wanted in offered:
                call = kafka.update_cluster_kafka_version(
                    **self.lock,
                    TargetKafkaVersion=change.wanted,
                    ConfigurationInfo=info if configuration else None,
                )
                yield replace(self._reconfiguring(call, [change, *configuration]), irreversible=True)
                return
            choices = ", ".join(sorted(offered)) or "no other version"
            yield refuse(change, f"MSK never downgrades, and from {change.live} it offers {choices}")
        if configuration:
            call = kafka.update_cluster_configuration(**self.lock, ConfigurationInfo=info)
            yield self._reconfiguring(call, configuration)

    def _reconfiguring(self, call: Call, changes: list[Change]) -> Step:
        loss = self._changed(s.CONFIGURATION) and data_loss(self.live, self.target, self.context.reader)
        if not loss:
            return _step(call, changes)
        return Step(call, changes, impact=Impact.DESTRUCTIVE, loss=loss, approves=loss, slow=True)

    def _upgrades(self) -> list[str] | None:
        """None when the answer cannot be had. The upgrade call itself then judges."""
        if self.observed.busy or self.observed.id == UNKNOWN:
            return None
        try:
            reply = self.context.reader.get(kafka.get_compatible_kafka_versions(ClusterArn=self.observed.id))
        except CloudError as error:
            if error.fault.needs_human:
                return None
            raise
        offers = reply.get("CompatibleKafkaVersions", ())
        return [version for offer in offers for version in offer.get("TargetVersions", ())]

    def _tiering(self) -> Iterator[Step]:
        for change in self._changed(s.STORAGE_MODE):
            if change.wanted != "TIERED":
                yield refuse(change, "tiered storage cannot be switched off; set it to TIERED")
            else:
                call = kafka.update_storage(**self.lock, StorageMode=change.wanted)
                yield replace(_step(call, [change]), irreversible=True)

    def _security(self) -> Iterator[Step]:
        authentication, encryption = self._changed(s.AUTHENTICATION), self._changed(s.CLIENT_BROKER)
        if authentication or encryption:
            in_transit: kafka.EncryptionInfo = {
                "EncryptionInTransit": {"ClientBroker": self.target[s.CLIENT_BROKER]}
            }
            # Where AWS does not report anonymous access, a change of listeners alone could flip it.
            implied = s.has_scheme(self.live) and not access.is_reported(self.observed)
            schemes = s.request(self.target, s.AUTHENTICATION) if authentication or implied else None
            call = kafka.update_security(
                **self.lock,
                # Every scheme is spelled out, since AWS does not say what leaving one out means.
                ClientAuthentication=schemes,
                EncryptionInfo=in_transit if encryption else None,
            )
            yield _step(call, [*authentication, *encryption])

    def _monitoring(self) -> Iterator[Step]:
        if not (changes := self._changed(*MONITORING)):
            return
        logging: kafka.LoggingInfo = {
            "BrokerLogs": s.request(self.target, s.LOGS),
            "AuthorizerLogs": dig(self.observed.raw, "LoggingInfo.AuthorizerLogs"),
        }
        call = kafka.update_monitoring(
            **self.lock,
            EnhancedMonitoring=self.target["enhancedMonitoring"],
            OpenMonitoring=s.request(self.target, "openMonitoring"),
            LoggingInfo=logging if "LoggingInfo" in self.observed.raw or self._changed(s.LOGS) else None,
        )
        yield _step(call, changes, disruptive=False)


def _step(call: Call, changes: list[Change], *, disruptive: bool = True) -> Step:
    """Disruptive means that brokers restart one by one."""
    impact = Impact.of(disrupts=disruptive)
    return Step(call, changes, impact=impact, widens_access=any(map(_widens, changes)), slow=True)


def _widens(change: Change) -> bool:
    if change.field == s.CLIENT_BROKER:
        return bool(change.live == "TLS")
    if change.field == s.AUTHORITIES:
        return bool({*change.wanted} - {*(change.live or ())})
    opens = change.wanted not in (False, "DISABLED")
    return opens and s.within(change.field, s.AUTHENTICATION, s.CONNECTIVITY)


def _is_met(change: Change) -> bool:
    """A volume may be larger than the spec says."""
    return change.field == s.VOLUME_SIZE and change.live is not None and change.live > change.wanted


def _throughput(settings: s.Settings) -> int:
    enabled = settings[s.THROUGHPUT_ENABLED]
    return int(settings.get(s.VOLUME_THROUGHPUT, DEFAULT_THROUGHPUT)) if enabled else 0


def _size(instance_type: str) -> int:
    """Orders types by their size's name: small, large, xlarge, 2xlarge and so on."""
    size = re.search(r"\.(\d*)(x?)large$", instance_type)
    return 0 if size is None else 2 * int(size[1] or 1) if size[2] else 1
