from tests.subjects import Edit, Subject
from tests.support.google import cluster_name, example, existing, fail_next_update, put, stored

KEY = {"kmsKeyArn": "arn:aws:kms:us-east-1:111122223333:key/1"}
NAME = cluster_name()
INTRUDERS = {"adminUsers": [{"username": "someone@example.com"}]}

SUBJECT = Subject(
    manifest=example("aws-cluster"),
    minimal={
        "location": "us-west1",
        "awsRegion": "us-west-2",
        "fleet": {"project": "123"},
        "authorization": {"adminUsers": [{"username": "ada@example.com"}]},
        "networking": {
            "vpcId": "vpc-1",
            "podAddressCidrBlocks": ["10.2.0.0/16"],
            "serviceAddressCidrBlocks": ["10.1.0.0/16"],
        },
        "controlPlane": {
            "version": "1.30.3-gke.100",
            "subnetIds": ["subnet-1"],
            "iamInstanceProfile": "profile",
            "configEncryption": KEY,
            "databaseEncryption": KEY,
            "awsServicesAuthentication": {"roleArn": "arn:aws:iam::111122223333:role/gke"},
        },
    },
    named_by_object=True,
    create_call="CreateAwsCluster",
    update_call="UpdateAwsCluster",
    delete_call="DeleteAwsCluster",
    roots=lambda cloud: existing(cloud, "awsClusters"),
    stored=lambda cloud: stored(cloud, NAME),
    edit={"controlPlane": {"version": "1.33.4-gke.900"}},
    has_edit=lambda stored: stored["controlPlane"]["version"] == "1.33.4-gke.900",
    edits=[
        Edit({"description": "The shop"}),
        Edit({"annotations": {"team": "shop"}}),
        Edit({"controlPlane": {"version": "1.33.4-gke.900"}}, lasts=True),
        Edit({"controlPlane": {"instanceType": "m5.xlarge"}}, lasts=True),
        Edit({"controlPlane": {"tags": {"tier": "gold"}}}),
        Edit({"authorization": {"adminUsers": [{"username": "ops@example.com"}]}}),
    ],
    note=lambda word: {"annotations": {word: "set"}},
    bulk=lambda text: {"annotations": {"bulk": text}},
    more_to_create={"annotations": {"leaving": "yes"}},
    more_to_edit={
        "annotations": {"leaving": None, "arriving": "yes"},
        "description": "arriving",
        "controlPlane": {"instanceType": "m5.xlarge", "tags": {"arriving": "yes"}},
    },
    drift=lambda cloud: put(cloud, NAME, authorization=INTRUDERS),
    drifted=lambda cloud: stored(cloud, NAME)["authorization"] == INTRUDERS,
    vanish=lambda cloud: cloud.delete("/google/resource", name=NAME),
    fail_next_update=fail_next_update,
    failure_degrades=True,
    echo_switch="google.clusters_linger",
)
