"""A configuration: each real change of its properties is a new revision."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from clusterwright.clouds.aws.calls import kafka
from clusterwright.engine.cloud import Call, Json, Listing
from clusterwright.engine.context import Context
from clusterwright.engine.errors import CloudError, Fault, Refused
from clusterwright.engine.reader import Reader
from clusterwright.engine.resource import Health, Observed, Resource
from clusterwright.engine.steps import Change, Step, immutable, refuse
from clusterwright.kinds.msk_configuration.revisions import Description, followed_revision

CONFIGURATIONS = Listing(kafka.list_configurations(MaxResults=100), "Configurations", lambda c: [c["Name"]])
HEALTH = {"DELETING": Health.LEAVING, "DELETE_FAILED": Health.FAILED}
REVISION_MAX_AGE = 24 * 3600  # Revisions never change.
# A line that is no comment, with the lines that a closing backslash joins to it.
ENTRY = re.compile(r"^[ \t]*(?![#!\s])((?:\\.|[^\\\n])+)", re.MULTILINE | re.DOTALL)
NO_PROPERTIES = "it needs at least one key=value line"


def parse_properties(lines: Iterable[str]) -> dict[str, str]:
    """As Java reads a properties file: comments and spacing mean nothing, and the last value wins."""
    text = re.sub(r"\r\n?", "\n", "\n".join(line.removeprefix("\ufeff") for line in lines))
    entries = (re.sub(r"\\\n[ \t]*", "", entry).strip() for entry in ENTRY.findall(text))
    pairs = (re.split(r"\s*[=:]\s*|\s+", entry, maxsplit=1) for entry in entries if entry)
    return {key: "".join(value) for key, *value in pairs}


def read_properties(reader: Reader, configuration: Json) -> dict[str, str]:
    call = kafka.describe_configuration_revision(
        Arn=configuration["Arn"], Revision=configuration["LatestRevision"]["Revision"]
    )
    return parse_properties(
        [reader.get(call, max_age=REVISION_MAX_AGE).get("ServerProperties", b"").decode(errors="replace")]
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Configuration(Resource):
    name: str
    description: str | None
    kafka_versions: Sequence[str]
    properties: Mapping[str, str]

    tags_field = "description"

    def observe(self, context: Context) -> Observed | None:
        reader = context.reader
        found = reader.lookup(
            CONFIGURATIONS, self.name, lambda: reader.items(CONFIGURATIONS.call, CONFIGURATIONS.items)
        )
        if not found:
            return None
        configuration, state = found[0], found[0]["State"]
        marker = _latest_marked(reader, configuration).marker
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
        return kafka.create_configuration(
            Name=self.name,
            Description=str(Description(self.description or "", context.claim.marker)),
            KafkaVersions=self.kafka_versions or None,
            ServerProperties=_render(self.properties),
        )

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        versions = sorted(live.raw.get("KafkaVersions", ()))
        managed = self.kafka_versions or "kafkaVersions" in context.dropped
        if managed and sorted(set(self.kafka_versions)) != versions:
            yield immutable(Change("kafkaVersions", versions, self.kafka_versions or None))
        current = read_properties(context.reader, live.raw)
        if not self.properties:
            yield refuse(Change("properties", current, None), NO_PROPERTIES)
            return
        changes = [
            Change(f"properties.{key}", current.get(key), self.properties.get(key))
            for key in sorted({*current, *self.properties})
            if current.get(key) != self.properties.get(key)
        ]
        text = Description.parse(live.raw["LatestRevision"].get("Description")).text
        wanted = "" if "description" in context.dropped else self.description
        if wanted not in (None, text):
            changes.append(Change("description", text, wanted))
        if changes:
            call = self._revise(live, context, text if wanted is None else wanted, self.properties)
            yield Step(call, changes)

    def retag(self, live: Observed, put: Mapping[str, str], remove: Sequence[str], context: Context) -> Call:
        text = Description.parse(live.raw["LatestRevision"].get("Description")).text
        return self._revise(live, context, text, read_properties(context.reader, live.raw))

    def delete(self, live: Observed, context: Context) -> Iterator[Call]:
        yield kafka.delete_configuration(Arn=live.id)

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
        unchanged = properties == read_properties(context.reader, live.raw)
        same_as = followed_revision(live.raw["LatestRevision"]) if unchanged else None
        description = Description(text, context.claim.marker, same_as)
        return kafka.update_configuration(
            Arn=live.id, Description=str(description), ServerProperties=_render(properties)
        )


def _latest_marked(reader: Reader, configuration: Json) -> Description:
    """A revision made by hand has no marker, and does not change the owner."""
    latest = configuration["LatestRevision"]
    if (description := Description.parse(latest.get("Description"))).marker:
        return description
    revisions = [latest]
    if latest["Revision"] > 1:
        revisions = reader.items(kafka.list_configuration_revisions(Arn=configuration["Arn"]), "Revisions")
    newest_first = sorted(revisions, key=lambda revision: -revision["Revision"])
    descriptions = (Description.parse(item.get("Description")) for item in (*newest_first, configuration))
    return next((found for found in descriptions if found.marker), description)


def _render(properties: Mapping[str, str]) -> str:
    return "".join(f"{key}={value}\n" for key, value in properties.items())
