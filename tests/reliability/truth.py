"""What the simulators hold for each subject, read without any of the operator's code."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.support import eks, google

LARGE = "eks_cluster_config"  # Its lifecycle costs as much as dozens of the others'.


@dataclass(frozen=True)
class Truth:
    stored: Callable  # The root resource.
    has_edit: Callable  # Whether that holds the subject's edit.
    note: Callable  # A merge patch for forProvider that sets one word somewhere removable.
    fail_next_update: Callable = lambda cloud: None
    echo_switch: str = ""  # Under it, reads miss an outsider's change for a moment.
    failure_degrades: bool = False  # After a failed update, it is unhealthy until one succeeds.


def _configuration(cloud):
    kafka = cloud.aws("kafka")
    [found] = kafka.list_configurations()["Configurations"]
    return kafka.describe_configuration_revision(
        Arn=found["Arn"], Revision=found["LatestRevision"]["Revision"]
    )


def _fail_google(cloud):
    cloud.post("/google/failures", verb="update")


TRUTHS = {
    "msk_cluster": Truth(
        lambda cloud: cloud.msk.stored("orders"),
        lambda stored: stored["NumberOfBrokerNodes"] == 6,
        lambda word: {"tags": {word: "set"}},
        lambda cloud: cloud.msk.fail_next("Update"),
        "msk.lists_lag",
    ),
    "msk_configuration": Truth(
        _configuration,
        lambda stored: b"num.partitions=6" in stored["ServerProperties"],
        lambda word: {"description": word},
    ),
    "aws_cluster": Truth(
        lambda cloud: google.stored(cloud, google.cluster_name()),
        lambda stored: stored["controlPlane"]["version"] == "1.33.4-gke.900",
        lambda word: {"annotations": {word: "set"}},
        _fail_google,
        "google.clusters_linger",
        failure_degrades=True,
    ),
    "hub_feature": Truth(
        lambda cloud: google.stored(cloud, google.feature_name("configmanagement")),
        lambda stored: "'preventDrift': True" in str(stored),
        lambda word: {"labels": {word: "set"}},
        _fail_google,
    ),
    "eks_cluster_config": Truth(
        eks.described,
        lambda stored: stored["resourcesVpcConfig"]["endpointPrivateAccess"],
        lambda word: {"metadata": {"tags": {word: "set"}}},
        lambda cloud: cloud.post("/eks/fail-next", cluster="shop"),
    ),
}
