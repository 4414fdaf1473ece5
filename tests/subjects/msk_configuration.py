import re

from tests.subjects import Edit, Subject
from tests.support import eventually
from tests.support.msk import configuration


def arns(cloud):
    return [found["Arn"] for found in cloud.aws("kafka").list_configurations()["Configurations"]]


def drift(cloud):
    cloud.aws("kafka").update_configuration(Arn=arns(cloud)[0], ServerProperties=b"num.partitions=99")


def latest_revision(cloud):
    kafka, [arn] = cloud.aws("kafka"), arns(cloud)
    latest = kafka.describe_configuration(Arn=arn)["LatestRevision"]["Revision"]
    return kafka.describe_configuration_revision(Arn=arn, Revision=latest)


def vanish(cloud):
    [arn] = arns(cloud)
    cloud.aws("kafka").delete_configuration(Arn=arn)
    eventually(lambda: arn not in arns(cloud))


SUBJECT = Subject(
    manifest=configuration("tuning", ["num.partitions=3"]),
    minimal={"region": "us-east-1", "properties": ["num.partitions=3"]},
    protected=False,
    named_by_object=True,
    create_call="CreateConfiguration",
    update_call="UpdateConfiguration",
    delete_call="DeleteConfiguration",
    roots=arns,
    stored=latest_revision,
    edit={"properties": ["num.partitions=6"]},
    has_edit=lambda stored: b"num.partitions=6" in stored["ServerProperties"],
    edits=[
        Edit({"properties": ["num.partitions=6", "log.retention.hours=24"]}),
        Edit({"description": "Tuned"}),
    ],
    note=lambda word: {"description": word},
    bulk=lambda text: {"properties": [f"k={part}" for part in re.findall(".{1,4000}", text)]},
    more_to_create={"description": "leaving"},
    more_to_edit={"description": None},
    drift=drift,
    drifted=lambda cloud: b"99" in latest_revision(cloud)["ServerProperties"],
    vanish=vanish,
)
