"""The in-place upgrade from Standard to Express brokers, from the developer guide.

UpdateBrokerType with a combined type adds an Express broker for each Standard one. The cluster is then ACTIVE
in mixed mode, until the same call with one half of that type completes the upgrade or rolls it back.
"""

from collections.abc import Iterator

from clusterwright_sandbox.aws.msk import catalogue, operations, rules
from clusterwright_sandbox.aws.msk import info as fields
from clusterwright_sandbox.aws.msk.store import Cluster, Msk, bad_request
from clusterwright_sandbox.core import Call, Json
from clusterwright_sandbox.core.documents import at, merge, nest

_ALLOWED_IN_MIXED_MODE = ("RebootBroker", "UpdateBrokerCount", "UpdateBrokerStorage", "UpdateStorage")


def check_allowed(call: Call, cluster: Cluster) -> None:
    if catalogue.is_combined(at(cluster.info, fields.TYPE)) and call.operation not in _ALLOWED_IN_MIXED_MODE:
        raise bad_request("This operation is blocked while the cluster is upgraded to Express brokers.")


def begin(msk: Msk, call: Call, cluster: Cluster) -> Json:
    info, target = cluster.info, call.params["TargetInstanceType"]
    for half in target.split("-", 1):
        rules.check_instance_type(half)
    for need in _unmet_needs(info, target):
        raise bad_request(f"An upgrade to Express brokers needs {need}.", "targetInstanceType")
    brokers = info["NumberOfBrokerNodes"] * _brokers_shown(msk)
    wanted = merge(info, nest(fields.TYPE, target), {"NumberOfBrokerNodes": brokers})

    def move_topics() -> None:
        cluster.topics_on_express = call.params.get("TopicReassignment") == "AUTO"

    return operations.begin(msk, call, cluster, "UPDATE_BROKER_TYPE", wanted, then=move_topics)


def _unmet_needs(info: Json, target: str) -> Iterator[str]:
    standard, express = target.split("-", 1)
    needs = {
        "the cluster's Standard type first": standard == at(info, fields.TYPE)
        and not catalogue.is_express(standard),
        "Express brokers of the same size": catalogue.size_rank(standard) == catalogue.size_rank(express),
        "Kafka 3.9 with KRaft": at(info, fields.VERSION) == "3.9.x.kraft",
        "three Availability Zones": len(at(info, fields.SUBNETS)) == 3,
        "tiered storage to be off": info.get("StorageMode") != "TIERED",
    }
    return (need for need, met in needs.items() if not met)


def end(msk: Msk, call: Call, cluster: Cluster) -> Json:
    info, target = cluster.info, call.params["TargetInstanceType"]
    if target not in (halves := at(info, fields.TYPE).split("-", 1)):
        raise bad_request(f"In mixed mode the target must be {' or '.join(halves)}.", "targetInstanceType")
    if call.params.get("TopicReassignment") == "AUTO":
        raise bad_request("Topic reassignment must be MANUAL to leave mixed mode.", "topicReassignment")
    completes = catalogue.is_express(target)
    if cluster.partitions and not cluster.drained and cluster.topics_on_express != completes:
        raise bad_request("The brokers to be removed still hold topics.", "targetInstanceType")
    brokers = info["NumberOfBrokerNodes"] // _brokers_shown(msk)
    wanted = merge(info, nest(fields.TYPE, target), {"NumberOfBrokerNodes": brokers})
    if completes:
        no_storage = {"BrokerNodeGroupInfo": {"StorageInfo": None}, "StorageMode": None}
        wanted = merge(wanted, no_storage, nest("Rebalancing.Status", "PAUSED"))
    return operations.begin(msk, call, cluster, "UPDATE_BROKER_TYPE", wanted)


def _brokers_shown(msk: Msk) -> int:
    """How many brokers mixed mode reports for each Standard one."""
    return 2 if msk.switch("mixed_mode_counts_both") else 1
