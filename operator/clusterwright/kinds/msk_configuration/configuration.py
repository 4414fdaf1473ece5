"""A configuration: each real change of its properties is a new revision."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from clusterwright.clouds.aws.calls import kafka
from clusterwright.clouds.aws.msk.properties import checksum, render
from clusterwright.clouds.aws.msk.revisions import Description, Revisions
from clusterwright.engine.cloud import Call, Listing
from clusterwright.engine.context import Context
from clusterwright.engine.errors import CloudError, Fault, Refused
from clusterwright.engine.observed import Health, Observed
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Impact, Step, immutable, refuse, removal
from clusterwright.jsontypes import Json

CONFIGURATIONS = Listing(kafka.list_configurations(MaxResults=100), "Configurations", lambda c: [c["Name"]])
HEALTH = {"DELETING": Health.LEAVING, "DELETE_FAILED": Health.FAILED}
NO_PROPERTIES = "it needs at least one key=value line"


@dataclass(frozen=True, eq=False, kw_only=True)
class Configuration(Resource):
    description: str | None
    kafka_versions: Sequence[str]
    properties: Mapping[str, str]

    tags_field = "description"

    def observe(self, context: Context) -> Observed | None:
        reader = context.reader
        found = reader.lookup(CONFIGURATIONS, context.name)
        if not found:
            return None
        configuration, state = found[0], found[0]["State"]
        marker = Revisions(reader, configuration).owner()
        return Observed(
            id=configuration["Arn"],
            raw=configuration,
            tags=marker.tags if marker else {},
            state=state,
            health=HEALTH.get(state, Health.USABLE),
            busy=state == "DELETING",
        )

    def create(self, context: Context) -> Call:
        if not self.properties:
            raise Refused(f"properties: {NO_PROPERTIES}")
        description = Description(
            self.description or "", context.claim.marker, checksum=checksum(self.properties)
        )
        return kafka.create_configuration(
            Name=context.name,
            Description=str(description),
            KafkaVersions=self.kafka_versions or None,
            ServerProperties=render(self.properties),
        )

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        versions = sorted(live.raw.get("KafkaVersions", ()))
        managed = self.kafka_versions or "kafkaVersions" in context.dropped
        if managed and sorted(set(self.kafka_versions)) != versions:
            yield immutable(Change("kafkaVersions", versions, self.kafka_versions or None))
        revisions = Revisions(context.reader, live.raw)
        current = revisions.properties(revisions.latest)
        if not self.properties:
            yield refuse(Change("properties", current, None), NO_PROPERTIES)
            return
        if current == self.properties:
            # The spec may have caught up with a revision made by hand, which clusters follow once it is ours.
            current = revisions.properties(revisions.last_managed() or revisions.latest)
        changes = [
            Change(f"properties.{key}", current.get(key), self.properties.get(key))
            for key in sorted({*current, *self.properties})
            if current.get(key) != self.properties.get(key)
        ]
        text = revisions.description(revisions.latest).text
        wanted = "" if "description" in context.dropped else self.description
        if wanted not in (None, text):
            changes.append(Change("description", text, wanted))
        if changes:
            call = self._revise(live, context, text if wanted is None else wanted, self.properties)
            yield Step(call, changes, impact=Impact.IN_PLACE)

    def retag(self, live: Observed, put: Mapping[str, str], remove: Sequence[str], context: Context) -> Call:
        revisions = Revisions(context.reader, live.raw)
        # Our marker on properties that someone set by hand would send them to the brokers.
        properties = revisions.properties(revisions.last_managed() or revisions.latest)
        return self._revise(live, context, revisions.description(revisions.latest).text, properties)

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield removal(kafka.delete_configuration(Arn=live.id))

    def managed_fields(self) -> Iterable[str]:
        if self.description is not None:
            yield "description"
        if self.kafka_versions:
            yield "kafkaVersions"

    def created_id(self, reply: Json) -> str | None:
        return reply.get("Arn")

    def explain(self, error: CloudError, context: Context) -> CloudError:
        if error.operation == "delete_configuration" and "in use" in error.message.lower():
            # Usually its cluster was pruned with it, and is still being deleted.
            return CloudError(Fault.CONFLICT, error.operation, error.code, error.message)
        return error

    def _revise(self, live: Observed, context: Context, text: str, properties: Mapping[str, str]) -> Call:
        same_as = Revisions(context.reader, live.raw).holding(properties)
        description = Description(text, context.claim.marker, same_as, checksum(properties))
        return kafka.update_configuration(
            Arn=live.id, Description=str(description), ServerProperties=render(properties)
        )
