"""The cluster itself."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from clusterwright.clouds.aws.calls import kafka, kms
from clusterwright.engine.cloud import Call, Listing, Watch
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Fault, OperationFailed, Refused
from clusterwright.engine.guards import Guard
from clusterwright.engine.memory import Operation
from clusterwright.engine.observed import UNKNOWN, Health, Observed
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Step, refuse, removal
from clusterwright.jsontypes import Json
from clusterwright.kinds.msk_cluster import access, express
from clusterwright.kinds.msk_cluster import settings as s
from clusterwright.kinds.msk_cluster.following import revision_to_run
from clusterwright.kinds.msk_cluster.model import Notes
from clusterwright.kinds.msk_cluster.updates import Updates

PAGE_SIZE = 100
CLUSTERS = Listing(
    kafka.list_clusters_v2(MaxResults=PAGE_SIZE), "ClusterInfoList", lambda c: [c["ClusterName"]]
)
# Every other state still serves clients.
HEALTH = {"CREATING": Health.STARTING, "DELETING": Health.LEAVING, "FAILED": Health.FAILED}
# Each of these protects nothing at this value.
OPEN_VALUES: s.Settings = {
    **dict.fromkeys(s.SCHEMES, False),
    s.AUTHORITIES: [],
    s.CLIENT_BROKER: "PLAINTEXT",
}


def find_cluster(reader: Reader, name: str, arn: str = "") -> Json | None:
    def narrow() -> list[Json]:
        if arn and (reply := reader.find(kafka.describe_cluster_v2(ClusterArn=arn))):
            return [reply["ClusterInfo"]]
        # The filter matches prefixes; `lookup` keeps the exact name.
        named = reader.items(
            kafka.list_clusters_v2(ClusterNameFilter=name, MaxResults=PAGE_SIZE), CLUSTERS.items
        )
        return [cluster for cluster in named if cluster["ClusterArn"] != arn]

    found = reader.lookup(CLUSTERS, name, narrow)
    # A cluster that is being deleted can share its name with its successor.
    return min(found, key=lambda cluster: cluster["State"] == "DELETING", default=None)


def describe_key(reader: Reader, key: str) -> Json:
    return dict(reader.get(kms.describe_key(KeyId=key))["KeyMetadata"])


def flattened(cluster: Json) -> Json:
    return cluster | dict(cluster.get("Provisioned", {}))


@dataclass(frozen=True, eq=False, kw_only=True)
class KafkaCluster(Resource):
    name: str
    settings: s.Settings

    id_path = "ClusterArn"
    tags_while_busy = True

    def observe(self, context: Context) -> Observed | None:
        known = context.last_id
        # An id from another account or region must not be asked about here: AWS answers 403.
        here = f":{context.cloud.region}:{context.cloud.account}:cluster/{self.name}/" in known
        if (cluster := find_cluster(context.reader, self.name, known if here else "")) is None:
            return None
        state = cluster["State"]
        if "Serverless" in cluster and not context.deleting:
            raise Refused(f"clusterName: {cluster['ClusterArn']} is serverless, and MskCluster is not")
        return Observed(
            id=cluster["ClusterArn"],
            raw=flattened(cluster),
            tags=cluster.get("Tags", {}),
            state=state,
            health=HEALTH.get(state, Health.USABLE),
            busy=state not in ("ACTIVE", "FAILED"),
            message=_message(flattened(cluster)),
            revision=cluster.get("CurrentVersion", ""),
            watch=Watch(CLUSTERS, self.name, "State", state),
        )

    def create(self, context: Context) -> Call:
        for path in (s.SUBNETS, s.INSTANCE_TYPE):
            if not self.settings.get(path):
                raise Refused(f"{path} is needed to create a cluster")
        if self.settings[s.COUNT] % len(self.settings[s.SUBNETS]):
            raise Refused(f"{s.COUNT} must be a multiple of the {len(self.settings[s.SUBNETS])} subnets")
        if express.is_combined(self.settings[s.INSTANCE_TYPE]):
            raise Refused(f"{s.INSTANCE_TYPE}: {express.COMBINED_TYPE}")
        if express.is_express(self.settings[s.INSTANCE_TYPE]) and any(
            s.within(path, s.STORAGE) for path in self.settings
        ):
            raise Refused(f"{s.STORAGE} must be removed: Express brokers manage their own storage")
        access.check_creation(self.settings)
        settings = self._initial()
        if s.CONFIGURATION_ARN in settings:
            settings[s.REVISION] = revision_to_run(settings, {}, context.reader)
        return kafka.create_cluster(ClusterName=self.name, Tags=context.tags, **s.request(settings))

    def expected(self, context: Context) -> Observed:
        request = s.request(self._initial())
        software = {
            f"Configuration{name}": value for name, value in request.get("ConfigurationInfo", {}).items()
        }
        software["KafkaVersion"] = request["KafkaVersion"]
        return Observed(id=UNKNOWN, raw=request | {"CurrentBrokerSoftwareInfo": software}, revision=UNKNOWN)

    def remember(self, live: Observed | None, context: Context) -> Notes:
        before, alias = context.notes(Notes), self.settings.get(s.KMS_KEY, "")
        if live is None:
            return Notes(kmsAlias=alias if "alias/" in alias else None)
        now, known_alias = s.from_reply(live.raw), before.kms_alias
        with suppress(Refused):  # `update` reports it.
            known_alias = alias if _names_key(alias, live, context) else known_alias
        # Once the listener has closed, only this note tells a dropped open value from a dropped protection.
        was_open = s.CLIENT_BROKER in (before.closing or ()) or s.has_plaintext(now)
        seen_closed = access.implies_closed(self.settings) and (before.seen_closed or not now[s.ANONYMOUS])
        return Notes(
            kmsAlias=known_alias,
            closing=[s.CLIENT_BROKER] if was_open and s.CLIENT_BROKER in context.dropped else None,
            seenClosed=seen_closed or None,
        )

    def inputs(self, context: Context) -> object:
        if (live := context.find(self)) and s.CONFIGURATION_ARN in self.settings:
            with suppress(Refused):  # `update` reports it.
                return revision_to_run(self.settings, s.from_reply(live.raw), context.reader)
        return None

    def guards(self, live: Observed, context: Context) -> Iterator[Guard]:
        if dropped := (context.dropped & OPEN_VALUES.keys()) - {*(context.notes(Notes).closing or ())}:
            # The authorities go when TLS authentication is switched off in so many words.
            target = s.target_of(s.from_reply(live.raw), self.settings)
            for path in sorted(path for path in OPEN_VALUES if path in dropped):
                if not s.same(path, target.get(path), OPEN_VALUES[path]):
                    yield Guard(path, target.get(path), OPEN_VALUES[path])

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        if live.health is Health.FAILED:
            return
        wanted, unknown = dict(self.settings), []
        if live.id != UNKNOWN:
            # A setting that cannot be looked up is set aside, so that it holds up no other.
            for path, look_up in ((s.CONFIGURATION_ARN, _follow_revision), (s.KMS_KEY, _resolve_alias)):
                try:
                    look_up(wanted, live, context)
                except Refused as error:
                    unknown.append(Change(path, s.from_reply(live.raw).get(path), wanted.pop(path)))
                    yield refuse(unknown[-1], str(error))
        yield from Updates(wanted, live, context, unknown)

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield removal(kafka.delete_cluster(ClusterArn=live.id), loss="every topic is deleted")

    def retag(self, live: Observed, put: Mapping[str, str], remove: Sequence[str], context: Context) -> Call:
        if put:
            return kafka.tag_resource(ResourceArn=live.id, Tags=put)
        return kafka.untag_resource(ResourceArn=live.id, TagKeys=remove)

    def managed_fields(self) -> Iterable[str]:
        return self.settings.keys() - {s.COUNT, s.VERSION, s.INSTANCE_TYPE, s.VOLUME_SIZE, s.SUBNETS}

    def operation_id(self, reply: Json) -> str | None:
        return reply.get("ClusterOperationArn")

    def finished(self, operation: Operation, context: Context) -> bool:
        reply = context.reader.find(kafka.describe_cluster_operation(ClusterOperationArn=operation.id))
        if reply is None or context.find(self) is None:
            return True
        info = reply["ClusterOperationInfo"]
        state: str = info.get("OperationState", "")
        if state.endswith("FAILED"):
            code, reason = dig(info, "ErrorInfo.ErrorCode"), dig(info, "ErrorInfo.ErrorString")
            name = info.get("OperationType", "the operation")
            raise OperationFailed(Fault.REJECTED, name, code or state, reason or "no reason given")
        # The states are an open set, so an end time counts too.
        return state.endswith("COMPLETE") or "EndTime" in info

    def explain(self, error: CloudError, context: Context) -> CloudError:
        if error.fault in (Fault.REJECTED, Fault.CONFLICT) and "optimiz" in error.message.lower():
            # The pause after a volume has grown ends by itself, within about a day.
            return replace(error, fault=Fault.CONFLICT, lasting=True)
        return error

    def _initial(self) -> s.Settings:
        """MSK creates every cluster closed; connectivity follows as an update."""
        settings = {s.ANONYMOUS: False} | self.settings
        return {path: value for path, value in settings.items() if not s.within(path, s.CONNECTIVITY)}


def _follow_revision(wanted: s.Settings, live: Observed, context: Context) -> None:
    if s.CONFIGURATION_ARN not in wanted:
        return
    try:
        wanted[s.REVISION] = revision_to_run(wanted, s.from_reply(live.raw), context.reader)
    except Refused:
        wanted.pop(s.REVISION, None)
        raise


def _resolve_alias(wanted: s.Settings, live: Observed, context: Context) -> None:
    if _names_key(wanted.get(s.KMS_KEY, ""), live, context):
        wanted[s.KMS_KEY] = dig(live.raw, s.api_path(s.KMS_KEY))


def _names_key(alias: str, live: Observed, context: Context) -> bool:
    """MSK reports the key that an alias named at creation. The alias may since have moved to another."""
    key = dig(live.raw, s.api_path(s.KMS_KEY))
    if "alias/" not in alias or alias == key:
        return False
    try:
        return context.notes(Notes).kms_alias == alias or describe_key(context.reader, alias)["Arn"] == key
    except CloudError as error:
        raise Refused(f"the alias cannot be checked, as {error} (or set it to {key})") from None


def _message(cluster: Json) -> str:
    if cluster["State"] != "FAILED":
        upgrading = express.is_combined(dig(cluster, s.api_path(s.INSTANCE_TYPE)) or "")
        return express.UPGRADING if upgrading else ""
    reason = ": ".join(filter(None, (dig(cluster, "StateInfo.Code"), dig(cluster, "StateInfo.Message"))))
    return f"{reason or 'AWS gives no reason'} (a failed cluster can only be deleted and created again)"
