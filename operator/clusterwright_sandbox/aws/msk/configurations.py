"""Configurations: named broker properties, with revisions that never change."""

import base64
import re

from clusterwright_sandbox.aws.msk import catalogue
from clusterwright_sandbox.aws.msk.store import NAME, Configuration, Msk, bad_request, page_start
from clusterwright_sandbox.core import Call, Json
from clusterwright_sandbox.core.documents import at


def create_configuration(msk: Msk, call: Call) -> Json:
    name, versions = call.params["Name"], call.params.get("KafkaVersions", [])
    held = msk.region(call).configurations
    if not NAME.fullmatch(name) or len(name) > 64:
        raise bad_request("A name holds up to 64 letters, digits and hyphens.", "name")
    if unknown := set(versions) - {*catalogue.ACTIVE_VERSIONS, *catalogue.DEPRECATED_VERSIONS}:
        raise bad_request(f"Unsupported KafkaVersion [{min(unknown)}].", "kafkaVersions")
    if any(each.info["Name"] == name for each in held.values()):
        raise bad_request("A resource with this name already exists.", "name", conflict=True)
    if msk.world.quotas.exceeded("msk.configurations", len(held) + 1):
        raise bad_request("The request exceeds the quota of configurations per account.")
    arn = msk.new_arn(call, "configuration", name)
    reply = {"Arn": arn, "CreationTime": msk.world.now(), "Name": name, "State": "ACTIVE"}
    details = {"Description": call.params.get("Description"), "KafkaVersions": versions}
    configuration = Configuration(reply | details, [], [])
    latest = _add_revision(msk, call, configuration)
    held[arn] = configuration
    return reply | {"LatestRevision": latest}


def update_configuration(msk: Msk, call: Call) -> Json:
    configuration = _active(msk, call)
    latest = _add_revision(msk, call, configuration)
    if msk.switch("revision_rewrites_description"):
        configuration.info["Description"] = call.params.get("Description")
    return {"Arn": call.params["Arn"], "LatestRevision": latest}


def _add_revision(msk: Msk, call: Call, configuration: Configuration) -> Json:
    configuration.properties.append(_parse(msk, call.params["ServerProperties"]))
    latest = {
        "CreationTime": msk.world.now(),
        "Description": call.params.get("Description"),
        "Revision": len(configuration.properties),
    }
    configuration.revisions.append(latest | {"ServerProperties": call.params["ServerProperties"]})
    configuration.info["LatestRevision"] = latest
    return latest


def _parse(msk: Msk, encoded: str) -> dict[str, str]:
    try:
        text = base64.b64decode(encoded, validate=True).decode()
    except ValueError:
        raise bad_request("The server properties are not base64 of UTF-8 text.", "serverProperties") from None
    properties = dict(re.findall(r"^[ \t]*([^#!\s=:][^\s=:]*)[ \t]*[=:]?[ \t]*(.*?)[ \t\r]*$", text, re.M))
    for key, value in properties.items():
        if key not in catalogue.PROPERTIES and msk.switch("refuses_unlisted_properties"):
            message = f"Key '{key}' is not supported by at least one Apache Kafka version."
            raise bad_request(message, "serverProperties")
        if key in catalogue.PROPERTY_RANGES:
            least, most = catalogue.PROPERTY_RANGES[key]
            if not (re.fullmatch(r"[0-9]{1,9}", value) and least <= int(value) <= most):
                raise bad_request(f"The value of '{key}' must be from {least} to {most}.", "serverProperties")
    return properties


def _named(msk: Msk, call: Call) -> Configuration:
    msk.lookup(call, "Arn")
    if configuration := msk.region(call).configurations.get(call.params["Arn"]):
        return configuration
    # Not a 404, unlike a missing cluster. Terraform matches on this text.
    raise bad_request("Configuration ARN does not exist.", "arn")


def _active(msk: Msk, call: Call) -> Configuration:
    configuration = _named(msk, call)
    if configuration.info["State"] == "DELETING":
        raise bad_request("This operation is valid only for a configuration in the ACTIVE state.")
    return configuration


def delete_configuration(msk: Msk, call: Call) -> Json:
    configuration, region, arn = _active(msk, call), msk.region(call), call.params["Arn"]
    if any(at(each.info, "CurrentBrokerSoftwareInfo.ConfigurationArn") == arn for each in region.live()):
        raise bad_request("Configuration is in use by one or more clusters. Dissociate it from them first.")
    configuration.info["State"] = "DELETING"
    msk.world.durations.after("msk.configuration_delete", lambda: region.configurations.pop(arn, None))
    return {"Arn": arn, "State": "DELETING"}


def describe_configuration(msk: Msk, call: Call) -> Json:
    return _named(msk, call).info


def describe_configuration_revision(msk: Msk, call: Call) -> Json:
    revisions, number = _named(msk, call).revisions, int(call.params["Revision"])
    if not 1 <= number <= len(revisions):
        raise bad_request("Configuration ARN does not exist.", "revision")
    return revisions[number - 1] | {"Arn": call.params["Arn"]}


def list_configurations(msk: Msk, call: Call) -> Json:
    held, start = msk.region(call).configurations, page_start(call)
    page, token = msk.page(call, ((arn, held[arn].info) for arn in sorted(held) if arn > start))
    return {"Configurations": page, "NextToken": token}


def list_configuration_revisions(msk: Msk, call: Call) -> Json:
    summaries = [
        {name: value for name, value in revision.items() if name != "ServerProperties"}
        for revision in _named(msk, call).revisions
    ]
    return msk.listing(call, "Revisions", summaries)


HANDLERS = {
    "CreateConfiguration": create_configuration,
    "DeleteConfiguration": delete_configuration,
    "DescribeConfiguration": describe_configuration,
    "DescribeConfigurationRevision": describe_configuration_revision,
    "ListConfigurationRevisions": list_configuration_revisions,
    "ListConfigurations": list_configurations,
    "UpdateConfiguration": update_configuration,
}
